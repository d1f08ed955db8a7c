#!/usr/bin/env python3
"""Compare the command with Clang on every type of the four headers of vector types.

Each type is passed twice by pointer, which shows its spelling and whether it takes a slot. A type
that another target has, and this one lacks, must be refused.
"""

import argparse
import re
import sys

from measure_types import VECTOR_FLAGS, Compiler, compile_what_is_valid, find_compilers
from toolbox import Case, build_command, report, run
from vector_headers import FREESTANDING, declared_name, headers, inclusion, type_declarations

# What the headers take from <stdint.h> and <stddef.h>, and x86's private helpers such as `__v4sf`.
NOT_THEIRS = re.compile(
    r"u?int(\d+|_least\d+|_fast\d+|ptr|max)_t|size_t|ptrdiff_t|max_align_t|__v\d|__mm_|__x86"
)
# Other libraries have these names too, so they are guessed at where a target lacks them.
COMMON = re.compile(r"[bm]?(float|poly)\d+_t|fpm_t|svpattern|svprfop")


def flag_sets(triple: str, header: str) -> list[list[str]]:
    return [flags.split() for flags in ["", *VECTOR_FLAGS[f"{triple.split('-')[0]} {header}"]]]


def declared(command: list[str], triple: str, header: str) -> set[str]:
    lines = (own for flags in flag_sets(triple, header) for own in type_declarations(command + flags, header))
    names = {declared_name(line) for line in lines if not line.startswith("#")}
    return {name for name in names if not NOT_THEIRS.match(name)}


def probe(name: str) -> str:
    return f"void of_{name}_0({name}*, {name}*) {{}}"


def real_symbols(command: list[str], triple: str, names: set[str]) -> dict[str, str]:
    """The symbol of each probe that compiles with any flags."""
    symbols: dict[str, str] = {}
    for header in headers(triple):
        for flags in flag_sets(triple, header):
            if first := inclusion(command + flags, header):
                lines = [first, *map(probe, sorted(names - symbols.keys()))]
                output = compile_what_is_valid([*command, *flags, *FREESTANDING], lines) or ""
                symbols |= {
                    own[2]: own[0] for own in re.finditer(r'(_Z\d+|\?)of_(\w+?)_0[P@][^"(\s,:]+', output)
                }
    return symbols


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="clang-22")
    parser.add_argument("--targets", default="", help="a pattern for their triples")
    arguments = parser.parse_args()
    family, version = arguments.compiler.split("-")
    ours, commands, results = build_command(), find_compilers(), []
    names_by_header = {
        header: declared(commands[triple][Compiler("clang", 22)], triple, header)
        for triple in ["aarch64-linux-gnu", "riscv64-linux-gnu", "x86_64-linux-gnu"]
        for header in headers(triple)
    }
    everywhere = set().union(*names_by_header.values())
    for triple, own in commands.items():
        command = own.get(Compiler(family, int(version)))
        if not command or not re.search(arguments.targets, triple):
            continue
        possible = set().union(*(names_by_header[h] | declared(command, triple, h) for h in headers(triple)))
        real = real_symbols(command, triple, possible)
        names = sorted(name for name in everywhere | possible if name in real or not COMMON.fullmatch(name))
        mangle = [ours, "mangle", "--lines", f"--target={triple}", f"--compiler={arguments.compiler}"]
        symbols = run(mangle, "\n".join(map(probe, names))).stdout.splitlines()
        cases = [(name, real.get(name, ""), symbol) for name, symbol in zip(names, symbols, strict=True)]
        results.append(report(f"{triple}, {len(real)} types and {len(names) - len(real)} refusals", cases))
        if real:
            results.append(report("  read back", read_back(ours, list(real.values()))))
    sys.exit(not all(results))


def read_back(ours: str, symbols: list[str]) -> list[Case]:
    """The second parameter is a substitution for the first, so their texts must be equal."""
    texts = run([ours, "demangle"], "\n".join(symbols)).stdout.splitlines()
    pairs = (re.search(r"_0\((.*\*), (.*)\)$", text) for text in texts)
    return [
        (own, pair[1], pair[2]) if pair else (own, "a pair", "")
        for own, pair in zip(symbols, pairs, strict=True)
    ]


if __name__ == "__main__":
    main()
