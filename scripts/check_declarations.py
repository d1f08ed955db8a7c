#!/usr/bin/env python3
"""Compare the command with real compilers on generated declarations."""

import argparse
import re
import sys
from functools import partial

from batches import by_line, compare_all, compile_batch
from compilers import Setup
from declarations import PRELUDE, program
from toolbox import Case, build_command

SETUPS = [
    *map(Setup, ["x86_64-linux-gnu", "x86_64-pc-windows-msvc", "i686-pc-windows-msvc"]),
    *(Setup(compiler=compiler) for compiler in ["clang-16", "gcc-16", "gcc-12"]),
]
BATCH = 250
VARIANT = re.compile(r"(?<=[CD])[0-2](?=[EIB])")
OWNER = re.compile(r"n(\d+)_")


def is_on_purpose(symbol: str, defined: set[str]) -> bool:
    """Whether we list a symbol although the compiler does not define it."""
    # We list all of a constructor's or a destructor's variants, and a compiler only those that it needs.
    return VARIANT.sub("", symbol) in {VARIANT.sub("", other) for other in defined}


def compare(command: str, setup: Setup, seed: int) -> list[Case]:
    """One case for each declaration that the compiler accepts."""
    lines, defined, listed = compile_batch(command, setup, PRELUDE, program(seed, BATCH))
    expected, ours, cases = by_line(defined, OWNER), by_line(listed, OWNER), []
    for number in sorted((expected.keys() | ours.keys()) & lines.keys()):
        wanted = expected.get(number, set())
        shown = {
            symbol
            for symbol in ours.get(number, set())
            if symbol in wanted or not is_on_purpose(symbol, wanted)
        }
        cases.append((f"seed {seed}: {lines[number]}", " ".join(sorted(wanted)), " ".join(sorted(shown))))
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="declarations for each compiler and target")
    parser.add_argument("--seed", type=int, default=0)
    arguments, command = parser.parse_args(), build_command()
    seeds = range(arguments.seed, arguments.seed + max(arguments.count // BATCH, 1))
    agreed = compare_all(partial(compare, command), SETUPS, seeds)
    sys.exit(not agreed or not all(agreed))


if __name__ == "__main__":
    main()
