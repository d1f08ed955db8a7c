"""Comparing the command with real compilers on generated programs, which have one case to a line."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from compilers import Setup, defined_symbols, find
from toolbox import Case, report, run


class Batch(NamedTuple):
    """The lines that a compiler accepts, by their numbers, and the symbols of them all."""

    lines: dict[int, str]
    theirs: set[str]
    ours: set[str]


def compile_batch(command: str, setup: Setup, prelude: str, program: list[str]) -> Batch:
    lines = dict(enumerate(program))

    def source() -> str:
        return prelude + "\n".join(lines.get(number, "") for number in range(len(program)))

    while isinstance(theirs := defined_symbols(setup, source()), str):
        blamed = {int(line) - 1 - prelude.count("\n") for line in re.findall(r"<stdin>:(\d+)", theirs)}
        if not blamed & lines.keys():
            raise RuntimeError(f"{setup} fails: {theirs}")
        lines = {number: line for number, line in lines.items() if number not in blamed}
    return Batch(lines, theirs, set(run([command, "mangle", *setup.flags()], source()).stdout.split()))


def by_line(symbols: set[str], owner: re.Pattern[str]) -> dict[int, set[str]]:
    """`owner` finds the number of a line in the names that it declares."""
    groups: dict[int, set[str]] = {}
    for symbol in symbols:
        if found := owner.search(symbol):
            groups.setdefault(int(found[1]), set()).add(symbol)
    return groups


def compare_all(compare: Callable[[Setup, int], list[Case]], setups: list[Setup], seeds: range) -> list[bool]:
    """For each setup that is installed, whether it agrees on the batch of every seed."""
    agreed = []
    for setup in (setup for setup in setups if find(setup.compiler)):
        with ThreadPoolExecutor(2) as pool:
            batches = pool.map(partial(compare, setup), seeds)
        agreed.append(report(str(setup), [case for batch in batches for case in batch]))
    return agreed
