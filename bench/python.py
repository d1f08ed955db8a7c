"""Times the Python package beside the `cxxfilt` package, on the same Itanium symbols in one run.

usage: python bench/python.py SYMBOLS...
"""

import contextlib
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cxxfilt

import manglescope

ROUNDS = 7


def is_read_by_both(symbol: str) -> bool:
    with contextlib.suppress(cxxfilt.InvalidName, manglescope.InputError):
        return cxxfilt.demangle(symbol) != symbol and manglescope.demangle(symbol) != symbol
    return False


def race(file: str) -> None:
    # cxxfilt would pass a symbol with Mach-O's underscore through unread.
    lines = [line[1:] if line.startswith("__Z") else line for line in Path(file).read_text().splitlines()]
    symbols = list(filter(is_read_by_both, lines))
    contestants: dict[str, Callable[[], list[str]]] = {
        "manglescope.demangle_all": lambda: manglescope.demangle_all(symbols),
        "manglescope.demangle": lambda: [manglescope.demangle(symbol) for symbol in symbols],
        "cxxfilt.demangle": lambda: [cxxfilt.demangle(symbol) for symbol in symbols],
    }
    best = dict.fromkeys(contestants, float("inf"))
    for _ in range(ROUNDS):
        for name, demangle in contestants.items():
            start = time.process_time()
            demangle()
            best[name] = min(best[name], time.process_time() - start)
    print(f"\n{file}: {len(symbols)} symbols")
    first = best["manglescope.demangle_all"]
    for name, seconds in best.items():
        print(f"  {name:<28} {seconds * 1e9 / len(symbols):>6.0f} ns a symbol  {seconds / first:>5.2f}x")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        race(argument)
