#!/usr/bin/env python3
"""Make real links fail and check the causes that `why` gives, then compare `symbols` with llvm-nm."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from toolbox import Case, build_command, report, run

# What only an assembler or a linker has a use for.
LABEL = re.compile(r"[.$\x7f]|ltmp|l_|@feat|GCC_except|__(NULL_)?IMPORT_DESCRIPTOR")


def cases() -> list[dict[str, Any]]:
    return list(tomllib.loads(Path(__file__).with_name("links.toml").read_text())["case"])


def lacks(case: dict[str, Any]) -> list[str]:
    """The programs and files that a case needs and this machine does not have."""
    programs = re.findall(r"\b(?:g\+\+|gcc|ar|mold|[\w.+-]+-22)(?= )", case["script"])
    needed = {*programs, *case.get("needs", [])}
    return sorted(name for name in needed if not shutil.which(name) and not Path(name).exists())


def fail_to_link(case: dict[str, Any], folder: Path) -> None:
    """Run a case's script, whose last line must fail, and keep that line's output in `log`."""
    for name, key in [("l.cpp", "library"), ("m.cpp", "user")]:
        (folder / name).write_text(case.get("both", "") + "\n" + case.get(key, "") + "\n")
    *steps, last = case["script"].strip().splitlines()
    subprocess.run(["bash", "-ec", "\n".join(steps)], cwd=folder, check=True)
    if subprocess.run(["bash", "-c", f"({last}) >log 2>&1"], cwd=folder, check=False).returncode == 0:
        sys.exit(f"{case['name']}: the link did not fail")


def check_causes(command: str, case: dict[str, Any], folder: Path) -> Case:
    files = [str(folder / name) for name in case.get("files", [])]
    result = run([command, "why", "--json", str(folder / "log"), *files])
    if result.returncode:
        return case["name"], " ".join(case["causes"]), result.stderr
    verdict = json.loads(result.stdout)
    causes = sorted(name["causes"][0] for name in verdict["missing"] + verdict["duplicates"])
    unsaid = [f"(and says: {words})" for words in case.get("says", []) if words not in result.stdout]
    return case["name"], " ".join(sorted(case["causes"]) + unsaid), " ".join(causes)


def check_symbols(command: str, path: Path) -> Case | None:
    """Both ways: the symbols that a file offers to others, and those that it needs."""
    listing = run([command, "symbols", "--json", str(path)])
    if listing.returncode:
        return path.name, "a list", listing.stderr
    inventory = json.loads(listing.stdout)
    file = inventory["files"][0]
    is_linked = file["kind"] in ("shared-library", "program")
    # llvm-nm shows neither a DLL's exports nor what GCC's `-flto` keeps.
    if file["notes"] or is_linked and file["format"] != "elf" or b".gnu.lto_" in path.read_bytes():
        return None
    flags = (
        ["--dynamic"] if is_linked else ["--extern-only", "--arch=all"][: 1 + (file["format"] == "mach-o")]
    )
    theirs = set()
    for line in run(["llvm-nm-22", *flags, str(path)]).stdout.splitlines():
        if (found := re.fullmatch(r"[\da-f ]{8,16} (\w) (\S+)", line)) and not LABEL.match(found[2]):
            name = found[2].split("@")[0] if file["format"] == "elf" else found[2]
            if not (found[1] == "A" and is_linked):
                theirs.add((name, found[1] in "Uwv"))
    ours = {
        ("__imp_" * symbol["is_import"] + symbol["symbol"], symbol["binding"] == "undefined")
        for symbol in inventory["symbols"]
        if symbol["binding"] != "local"
    }
    return f"{path.parent.name}/{path.name}", str(sorted(theirs - ours)[:5]), str(sorted(ours - theirs)[:5])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the cases whose names match")
    parser.add_argument("--keep", type=Path, help="build in this folder, and use what it has")
    arguments = parser.parse_args()
    command = str(Path(build_command()).resolve())
    causes: list[Case] = []
    symbols: list[Case | None] = []
    with tempfile.TemporaryDirectory() as scratch:
        for case in (case for case in cases() if re.search(arguments.only, case["name"])):
            if lacking := lacks(case):
                print(f"skipped {case['name']}: no {', '.join(lacking)}")
                continue
            folder = (arguments.keep or Path(scratch)) / case["name"].replace(" ", "-")
            if not (folder / "log").exists():
                folder.mkdir(parents=True, exist_ok=True)
                fail_to_link(case, folder)
            causes.append(check_causes(command, case, folder))
            if shutil.which("llvm-nm-22"):
                symbols += [check_symbols(command, folder / name) for name in case.get("files", [])]
    are_listed = not symbols or report("symbols", [check for check in symbols if check])
    sys.exit(not (report("links", causes) and are_listed))


if __name__ == "__main__":
    main()
