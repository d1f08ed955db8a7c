#!/usr/bin/env python3
"""Compile each case in the engine's tests/cases, and write what the compilers defined beside it.

Cases are separated by blank lines and start with `// NAME`. After the name, `:` and a pattern may
narrow the setups. A setup that rejects a case records nothing for it.
"""

import re
import string
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from compilers import Setup, defined_symbols
from toolbox import CASES, triples

WINDOWS = [Setup("x86_64-pc-windows-msvc"), Setup("i686-pc-windows-msvc")]
USUAL = [Setup(), Setup(compiler="clang-16"), Setup(compiler="gcc-16"), *WINDOWS]
SETUPS = {
    "layout": [*USUAL, *map(Setup, ["i686-linux-gnu", "arm64-apple-macos", "x86_64-w64-mingw32"])],
    "library": [Setup(stdlib=name) for name in ["libstdc++", "libstdc++-old", "libc++"]],
    "targets": [*map(Setup, triples()), Setup(compiler="clang-16"), Setup(compiler="gcc-16")],
    "versions": [
        *(Setup(compiler=f"clang-{version}") for version in range(11, 24)),
        *(Setup(compiler=f"gcc-{version}") for version in range(12, 17)),
        *(Setup("x86_64-pc-windows-msvc", f"clang-{version}") for version in range(11, 24)),
    ],
}
# What the headers define, as opposed to the case.
FROM_HEADERS = re.compile(r"_Z(GV|T[ISV])?Z?N?K?(St|S[absiod]|9__gnu_cxx)|_Z(nw|dl)")
# What no declaration gives: MSVC's records of thrown and fundamental types, and the parts of a coroutine.
NOT_SHOWN = re.compile(r"_CT|_TI|\?\?_R0[C-O]@8|.*\.(resume|destroy|cleanup|actor|__await)")
# Clang 16 knows C++23 only by this name.
STANDARDS = {"modern": "c++2b"}
# These are about what a program uses, so a compiler is not asked for more.
ONLY_USED = {"calls", "modern"}


def record(cases: Path) -> None:
    setups, standard = SETUPS.get(cases.stem, USUAL), STANDARDS.get(cases.stem, "c++20")
    lines = [f"{letter}\t{setup}" for letter, setup in zip(string.ascii_letters, setups, strict=False)]
    for source in cases.read_text().split("\n\n"):
        name, _, pattern = source.partition("\n")[0].removeprefix("// ").partition(": ")
        chosen = [setup for setup in setups if re.search(pattern, str(setup))]
        letters: dict[str, str] = {}
        with ThreadPoolExecutor(2) as pool:
            compile_on = partial(
                defined_symbols, source=source, standard=standard, unused=cases.stem not in ONLY_USED
            )
            results = list(pool.map(compile_on, chosen))
        for setup, result in zip(chosen, results, strict=True):
            for symbol in [] if isinstance(result, str) else result:
                if not NOT_SHOWN.match(symbol) and not ("#include" in source and FROM_HEADERS.match(symbol)):
                    letters[symbol] = letters.get(symbol, "") + string.ascii_letters[setups.index(setup)]
        if not letters:
            print(f"{cases.name}: no symbols for {name}\n{results[0]}", file=sys.stderr)
        lines += ["", name, *(f"{letters[symbol]}\t{symbol}" for symbol in sorted(letters))]
    cases.with_suffix(".tsv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else CASES.glob("*.cpp"):
        record(path)
