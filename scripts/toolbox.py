"""What the measuring and checking scripts share."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "crates/manglescope/tests/cases"
TARGETS = ROOT / "crates/manglescope-vocabulary/src/target"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "manglescope"

# An input, what is wanted for it, and what was got.
Case = tuple[str, str, str]


def run(command: list[str], source: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


def programs(pattern: str) -> Iterator[Path]:
    folders = [*map(Path, os.get_exec_path()), *sorted(CACHE.glob("compilers/*/bin"))]
    for folder in filter(Path.is_dir, folders):
        yield from (path for path in sorted(folder.iterdir()) if re.fullmatch(pattern, path.name))


def triples() -> list[str]:
    """The engine's targets, in the order of its table."""
    table = (TARGETS / "table.rs").read_text().partition("static TARGETS")[2]
    return re.findall(r'\("([^"]+)", "', table)


def build_command() -> str:
    """Build the manglescope command and give its path, unless MANGLESCOPE names one."""
    if path := os.environ.get("MANGLESCOPE"):
        return path
    subprocess.run(["cargo", "build", "-q", "--release", "-p", "manglescope-cli"], cwd=ROOT, check=True)
    return str(ROOT / "target/release/manglescope")


def report(title: str, cases: list[Case]) -> bool:
    """Print how many cases agree, and the first few that do not."""
    wrong = [case for case in cases if case[1] != case[2]]
    for source, wanted, got in wrong[:10]:
        print(f"  {source}\n    want {wanted}\n    got  {got}")
    print(f"{title}: {len(cases) - len(wrong)}/{len(cases)}")
    return bool(cases) and not wrong
