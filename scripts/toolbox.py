"""What the measuring and checking scripts share."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENGINE = ROOT / "crates/manglescope/src"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "manglescope"


def run(command: list[str], source: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


def triples() -> list[str]:
    """The engine's targets, in the order of its table."""
    table = (ENGINE / "target/table.rs").read_text().partition("static TARGETS")[2]
    return re.findall(r'\("([^"]+)", "', table)
