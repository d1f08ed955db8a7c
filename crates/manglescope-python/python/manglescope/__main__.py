"""The `manglescope` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would not run until the command returns.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(sys.argv)


if __name__ == "__main__":
    sys.argv[0] = "manglescope"
    sys.exit(main())
