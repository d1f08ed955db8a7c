#!/usr/bin/env python3
"""Compare the command with real compilers on generated declarations."""

import argparse
import re
import sys
from concurrent.futures import ThreadPoolExecutor

from compilers import Setup, defined_symbols, find
from declarations import PRELUDE, program
from toolbox import build_command, report, run

SETUPS = [
    *map(Setup, ["x86_64-linux-gnu", "x86_64-pc-windows-msvc", "i686-pc-windows-msvc"]),
    *(Setup(compiler=compiler) for compiler in ["clang-16", "gcc-16", "gcc-12"]),
]
BATCH = 250
VARIANT = re.compile(r"(?<=[CD])[0-2](?=[EIB])")
OWNER = re.compile(r"n(\d+)_")


def by_declaration(symbols: set[str], pattern: re.Pattern[str] = OWNER) -> dict[int, set[str]]:
    groups: dict[int, set[str]] = {}
    for symbol in symbols:
        if owner := pattern.search(symbol):
            groups.setdefault(int(owner[1]), set()).add(symbol)
    return groups


def is_on_purpose(symbol: str, defined: set[str]) -> bool:
    """Whether we list a symbol although the compiler does not define it."""
    # We list all of a constructor's or a destructor's variants, and a compiler only those that it needs.
    return VARIANT.sub("", symbol) in {VARIANT.sub("", other) for other in defined}


def compare(command: str, setup: Setup, seed: int) -> list[tuple[str, str, str]]:
    """One case for each declaration that the compiler accepts."""
    lines = dict(enumerate(program(seed, BATCH)))
    while isinstance(theirs := defined_symbols(setup, source(lines)), str):
        blamed = {int(line) - 1 - PRELUDE.count("\n") for line in re.findall(r"<stdin>:(\d+)", theirs)}
        if not blamed & lines.keys():
            raise RuntimeError(f"{setup} fails on seed {seed}: {theirs}")
        lines = {number: line for number, line in lines.items() if number not in blamed}
    ours = by_declaration(set(run([command, "mangle", *setup.flags()], source(lines)).stdout.split()))
    cases = []
    expected = by_declaration(theirs)
    for number in sorted((expected.keys() | ours.keys()) & lines.keys()):
        wanted = expected.get(number, set())
        shown = {
            symbol
            for symbol in ours.get(number, set())
            if symbol in wanted or not is_on_purpose(symbol, wanted)
        }
        cases.append((f"seed {seed}: {lines[number]}", " ".join(sorted(wanted)), " ".join(sorted(shown))))
    return cases


def source(lines: dict[int, str]) -> str:
    return PRELUDE + "\n".join(lines.get(number, "") for number in range(BATCH))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="declarations for each compiler and target")
    parser.add_argument("--seed", type=int, default=0)
    arguments, command, agreed = parser.parse_args(), build_command(), []
    seeds = range(arguments.seed, arguments.seed + max(arguments.count // BATCH, 1))
    for setup in (setup for setup in SETUPS if find(setup.compiler)):
        with ThreadPoolExecutor(2) as pool:
            batches = pool.map(compare, [command] * len(seeds), [setup] * len(seeds), seeds)
        agreed.append(report(str(setup), [case for batch in batches for case in batch]))
    sys.exit(not agreed or not all(agreed))


if __name__ == "__main__":
    main()
