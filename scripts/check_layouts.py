#!/usr/bin/env python3
"""Compare the command with real compilers on generated class hierarchies.

Sizes and offsets are compared through template arguments. Thunks and tables are compared both ways.
"""

import argparse
import re
import sys
from functools import partial

from batches import by_line, compare_all, compile_batch
from compilers import Setup, defined_symbols
from hierarchies import PRELUDE, program
from toolbox import Case, build_command, report, run

TARGETS = [
    *[
        "x86_64-linux-gnu",
        "i686-linux-gnu",
        "aarch64-linux-gnu",
        "armv7-linux-gnueabihf",
        "arm64-apple-macos",
    ],
    *["wasm32-unknown-unknown", "x86_64-w64-mingw32", "x86_64-pc-windows-msvc", "i686-pc-windows-msvc"],
]
SETUPS = [*map(Setup, TARGETS), Setup(compiler="gcc-16")]
BATCH = 50
OWNER = re.compile(r"tree(\d+)_")
# Sizes, pointers to members, thunks, construction vtables, and MSVC's tables.
COMPARED = re.compile(r".*(size|call)C\d|_ZT[hvcC]|\?\?_[78R]|\?.*_@@(W|\$[4R])|\?(make|clone)@.*_@@Q")
# An abstract class's tables are never called through in full, so compilers leave some thunks out.
UNUSED_IF_ABSTRACT = re.compile(r"\?.*_@@(W|\$[4R]|Q)|_ZT[hv].*D[01]Ev")

LIBRARY_CLASSES = """string wstring string_view exception runtime_error out_of_range bad_alloc error_code
exception_ptr mutex recursive_mutex locale ios_base ios istream ostream iostream streambuf chrono::seconds
vector<int> list<int> forward_list<int> deque<int> set<int> unordered_set<int> queue<int> stack<int>
atomic<int> unique_ptr<int> shared_ptr<int> weak_ptr<int> optional<int> initializer_list<int> allocator<int>
map<int,char> multimap<int,char> unordered_map<int,char> pair<int,char> vector<bool> complex<double>
array<short,3> function<void()> optional<std::string>"""
LIBRARY_HEADERS = """array atomic chrono complex deque forward_list functional istream list map memory mutex
optional queue set stack stdexcept string system_error unordered_map unordered_set vector"""


def compared(symbols: set[str]) -> dict[int, set[str]]:
    return by_line({own for own in symbols if COMPARED.match(own)}, OWNER)


def compare(command: str, setup: Setup, seed: int) -> list[Case]:
    """One case for each hierarchy that the compiler accepts."""
    lines, theirs, listed = compile_batch(
        command, setup, PRELUDE, program(seed, BATCH, "msvc" in setup.target)
    )
    ours, cases = compared(listed), []
    for number, wanted in compared(theirs).items():
        got = ours.get(number, set())
        if " = 0;" in lines[number]:
            got -= {symbol for symbol in got - wanted if UNUSED_IF_ABSTRACT.match(symbol)}
        missing, invented = " ".join(sorted(wanted - got)), " ".join(sorted(got - wanted))
        cases.append((f"seed {seed}: {lines[number]}", missing, invented))
    return cases


def library_sizes(command: str, setup: Setup) -> list[Case]:
    """One case for each class whose size the command claims to know."""
    text = (
        "".join(f"#include <{header}>\n" for header in LIBRARY_HEADERS.split())
        + "template <int...> struct N {};\n"
    )
    names = LIBRARY_CLASSES.split()
    for number, name in enumerate(names):
        text += f"void tree{number}_(N<sizeof(std::{name}), alignof(std::{name})>) {{}}\n"
    theirs = defined_symbols(setup, text)
    if isinstance(theirs, str):
        raise RuntimeError(f"{setup} fails: {theirs}")
    wanted, ours = (
        by_line(theirs, OWNER),
        set(run([command, "mangle", *setup.flags()], text).stdout.split()),
    )
    found = by_line(ours, OWNER).items()
    return [(names[number], min(wanted[number]), min(got)) for number, got in found if number in wanted]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="hierarchies for each compiler and target")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--library", action=argparse.BooleanOptionalAction, default=True, help="the sizes in `std` too"
    )
    arguments, command = parser.parse_args(), build_command()
    seeds = range(arguments.seed, arguments.seed + max(arguments.count // BATCH, 1))
    agreed = compare_all(partial(compare, command), SETUPS, seeds)
    for stdlib in ["libstdc++", "libstdc++-old", "libc++"] if arguments.library else []:
        agreed.append(report(f"Sizes in {stdlib}", library_sizes(command, Setup(stdlib=stdlib))))
    sys.exit(not agreed or not all(agreed))


if __name__ == "__main__":
    main()
