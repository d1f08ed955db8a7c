#!/usr/bin/env python3
"""Ask every Clang and GCC on this machine about the extended types, and rewrite measured.tsv.

Compilers are looked for on PATH and in the tool cache. docs/targets.md says how to install them.
"""

import itertools
import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from toolbox import ENGINE, programs, run, triples

TYPES = {
    name: name
    for name in [
        "__bf16",
        "std::bfloat16_t",
        "_Float16",
        "__fp16",
        "_Float32",
        "_Float64",
        "_Float128",
        "_Float32x",
        "_Float64x",
        "long double",
        "__float80",
        "__float128",
        "__ibm128",
        "__int128",
        "_BitInt(32)",
    ]
} | {"std::bfloat16_t": "decltype(0.0bf16)"}  # As <stdfloat> defines it; no header is needed.

# Builds of Clang differ in the processor that they assume for these triples.
PROCESSORS = {"i686": "-march=i686", "armv7-linux-androideabi": "-mfloat-abi=softfp"}

# Tried in turn for a type that is rejected without them.
FLAGS = {
    "i686": ["-msse2", "-mavx512fp16"],
    "x86_64": ["-mavx512fp16"],
    "aarch64": ["-march=armv8.6-a+bf16"],
    "arm64": ["-march=armv8.6-a+bf16"],
    "armv7": ["-march=armv8.6-a+bf16 -mfpu=neon-fp-armv8", "-mfp16-format=ieee"],
    "powerpc64le": ["-mfloat128", "-mcpu=power9 -mfloat128"],
}


class Compiler(NamedTuple):
    family: str
    version: int
    command: list[str]


class Support(NamedTuple):
    spelling: str
    slot: str
    usage: str
    flags: str


def find_compilers() -> dict[str, list[Compiler]]:
    """For each target, one compiler of each version, oldest first."""
    found: dict[str, dict[tuple[str, int], list[str]]] = {triple: {} for triple in triples()}
    for path, triple in itertools.product(programs(r"clang-\d+"), found):
        command = [str(path), f"--target={triple}", "-nogpulib", "-emit-llvm", "-ferror-limit=0"]
        command += [flag for start, flag in PROCESSORS.items() if triple.startswith(start)]
        found[triple].setdefault(("clang", int(path.name.removeprefix("clang-"))), command)
    for path in programs(r".+-g\+\+(-\d+)?"):
        machine = run([str(path), "-dumpmachine"]).stdout.strip()
        triple = re.sub("^arm-", "armv7-", machine.replace("-conda", ""))
        version = int(re.split(r"\D", run([str(path), "-dumpversion"]).stdout)[0])
        found.get(triple, {}).setdefault(("gcc", version), [str(path)])
    return {triple: [Compiler(*key, own[key]) for key in sorted(own)] for triple, own in found.items()}


def compile_what_is_valid(command: list[str], lines: list[str]) -> str | None:
    """Blank the lines with errors until the rest compiles. None if no line is to blame."""
    while (result := run([*command, "-w", "-S", "-o-", "-xc++", "-"], "\n".join(lines))).returncode:
        blamed = {int(line) for line in re.findall(r"<stdin>:(\d+):\d+: (?:error|sorry)", result.stderr)}
        kept = ["" if number in blamed else line for number, line in enumerate(lines, 1)]
        if kept == lines:
            return None
        lines = kept
    return result.stdout


def probe(compiler: Compiler, flags: str, names: list[str]) -> dict[str, Support] | None:
    lines = ["template<class, class> struct Same; template<class T> struct Same<T, T> {};"]
    for index, name in enumerate(names):
        ty = TYPES[name]
        lines += [
            f"void pointer{index}_({ty}* a, {ty}* b) {{}}",
            f"void value{index}_({ty} a) {{}}",
            f"void sum{index}_({ty}* a) {{ Same<decltype(*a + *a), {ty}> same; *a = *a + *a; }}",
        ]
    standard = "-std=c++23" if compiler.family == "gcc" else "-std=c++20"
    output = compile_what_is_valid([*compiler.command, standard, *flags.split()], lines)
    if output is None:
        return None
    accepted = {}
    for index, name in enumerate(names):
        itanium = rf"pointer{index}_P(\w+?)S(0?)_\b"
        msvc = rf"pointer{index}_@@YAXPE?A(\S+?)0()@Z"
        if symbol := re.search(itanium, output) or re.search(msvc, output):
            passed, summed = f"value{index}_" in output, f"sum{index}_" in output
            usage = "pointer" if not passed else "arithmetic" if summed else "storage"
            accepted[name] = Support(symbol[1], "slot" if symbol[2] else "-", usage, flags)
    return accepted


def measure(triple: str, compiler: Compiler) -> dict[str, Support] | None:
    """The accepted types, or None where the compiler does not know the target."""
    accepted = probe(compiler, "", list(TYPES))
    if accepted is not None:
        for flags in FLAGS.get(triple.split("-")[0], []):
            accepted |= probe(compiler, flags, [name for name in TYPES if name not in accepted]) or {}
    return accepted


def runs(compilers: list[Compiler]) -> Iterator[str]:
    """Consecutive versions, such as clang-15..16."""
    for _, group in itertools.groupby(enumerate(compilers), lambda at: (at[1].family, at[1].version - at[0])):
        own = [compiler for _, compiler in group]
        yield f"{own[0].family}-{own[0].version}..{own[-1].version}"


def section(triple: str, compilers: list[Compiler]) -> list[str]:
    results = [(own, types) for own in compilers if (types := measure(triple, own)) is not None]
    rows = [f"target\t{triple}\t{' '.join(runs([compiler for compiler, _ in results]))}"]
    for name in TYPES:
        column = [(compiler, types.get(name)) for compiler, types in results]
        for support, group in itertools.groupby(column, lambda cell: cell[1]):
            if support:
                rows += ["\t".join([name, own, *support]).rstrip() for own in runs([c for c, _ in group])]
    return rows


def main() -> None:
    compilers = find_compilers()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sections = pool.map(section, compilers.keys(), compilers.values())
    header = "# Written by scripts/measure_types.py: type, compilers, spelling, slot, usage, flags"
    (ENGINE / "target/measured.tsv").write_text("\n".join([header, *itertools.chain(*sections)]) + "\n")


if __name__ == "__main__":
    main()
