#!/usr/bin/env python3
"""Ask every Clang and GCC on this machine about the extended types, and rewrite measured.tsv.

Compilers are looked for on PATH and in the tool cache. docs/targets.md says how to install them.
What the file has from a compiler that is not installed is kept.
"""

import argparse
import itertools
import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from toolbox import TARGETS, programs, run, triples
from vector_headers import FREESTANDING, headers, inclusion

MEASURED = TARGETS / "measured.tsv"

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

# One of each family that comes and goes together. library/vectors.rs says which are its members.
VECTORS = {
    "arm_neon.h": "int8x8_t int64x1_t poly64x2_t poly128_t float16x8_t float64x2_t bfloat16x8_t "
    "bfloat16x4_t mfloat8x8_t fpm_t",
    "arm_sve.h": "svint8_t svbfloat16_t svboolx2_t svboolx4_t svcount_t svmfloat8_t svpattern",
    "riscv_vector.h": "vint8m1_t vint8m1x2_t vfloat16m1_t vbfloat16m1_t vfloat8e4m3m1_t __RISCV_FRM",
    "immintrin.h": "__m128 __m64 __m32 __m128h __m128bh __m128bh_u __bfloat16 __tile1024i _mm_hint "
    "_CMPCCX_ENUM _MM_CMPINT_ENUM _MM_TERNLOG_ENUM",
}
NAMES = [*TYPES, *" ".join(VECTORS.values()).split()]

# Builds of Clang differ in the processor that they assume for these triples.
PROCESSORS = {"i686": "-march=i686", "armv7-linux-androideabi": "-mfloat-abi=softfp"}

# Tried in turn for a type that is rejected without them.
FLAGS = {
    "i686": ["-msse2", "-mavx512fp16"],
    "x86_64": ["-mavx512fp16"],
    "aarch64": ["-march=armv8.6-a+bf16"],
    "arm64": ["-march=armv8.6-a+bf16"],
    "armv7": ["-march=armv8.6-a+bf16 -mfpu=neon-fp-armv8", "-mfp16-format=ieee"],
    "arm": ["-march=armv8.6-a+bf16 -mfpu=neon-fp-armv8 -mfloat-abi=softfp", "-mfp16-format=ieee"],
    "powerpc64le": ["-mfloat128", "-mcpu=power9 -mfloat128"],
}
NEON = "-mfpu=neon -mfloat-abi=softfp"
VECTOR_FLAGS = {
    "i686 immintrin.h": ["-msse2", "-mavx512bf16", "-mavx512fp16"],
    "x86_64 immintrin.h": ["-mavx512bf16", "-mavx512fp16", "-mamx-int8"],
    "aarch64 arm_neon.h": FLAGS["aarch64"],
    "arm64 arm_neon.h": FLAGS["aarch64"],
    "aarch64 arm_sve.h": ["-march=armv8-a+sve", "-march=armv8.6-a+sve+bf16"],
    "arm64 arm_sve.h": ["-march=armv8-a+sve", "-march=armv8.6-a+sve+bf16"],
    "armv7 arm_neon.h": ["-mfpu=neon", FLAGS["armv7"][0], "-mfpu=neon -mfp16-format=ieee"],
    "arm arm_neon.h": [
        f"-march=armv7-a {NEON}",
        FLAGS["arm"][0],
        f"-march=armv7-a {NEON} -mfp16-format=ieee",
    ],
    "riscv64 riscv_vector.h": [
        "-march=rv64gcv",
        "-march=rv64gcv_zvfh",
        "-march=rv64gcv_zvfbfmin",
        *(
            f"-march=rv64gc{extensions} -menable-experimental-extensions"
            for extensions in [
                "v0p10",
                "v0p10_zfh0p1",
                "v_zfh",
                "v_zfh_zvfh0p1",
                "v_zvfbfmin1p0",
                "v_zvfofp8min0p2",
            ]
        ),
    ],
}


class Compiler(NamedTuple):
    family: str
    version: int


class Support(NamedTuple):
    spelling: str
    slot: str
    usage: str
    flags: str


Results = dict[Compiler, dict[str, Support]]


def find_compilers() -> dict[str, dict[Compiler, list[str]]]:
    """For each target, the command of one compiler of each version."""
    found: dict[str, dict[Compiler, list[str]]] = {triple: {} for triple in triples()}
    for path, triple in itertools.product(programs(r"clang-\d+"), found):
        command = [str(path), f"--target={triple}", "-nogpulib", "-emit-llvm", "-ferror-limit=0"]
        command += [flag for start, flag in PROCESSORS.items() if triple.startswith(start)]
        found[triple].setdefault(Compiler("clang", int(path.name.removeprefix("clang-"))), command)
    for path in programs(r".+-g\+\+(-\d+)?"):
        machine = run([str(path), "-dumpmachine"]).stdout.strip()
        triple = re.sub("^arm-linux", "armv7-linux", machine.replace("-conda", ""))
        compiler = Compiler("gcc", int(re.split(r"\D", run([str(path), "-dumpversion"]).stdout)[0]))
        found.get(triple, {}).setdefault(compiler, [str(path)])
        narrow = found.get(triple.replace("x86_64", "i686"), {})
        narrow.setdefault(compiler, [str(path), "-m32", PROCESSORS["i686"]])
    return found


def compile_what_is_valid(command: list[str], lines: list[str]) -> str | None:
    """Blank the lines with errors until the rest compiles. None if no line is to blame."""
    while (result := run([*command, "-w", "-S", "-o-", "-xc++", "-"], "\n".join(lines))).returncode:
        blamed = {int(line) for line in re.findall(r"<stdin>:(\d+):\d+: (?:error|sorry)", result.stderr)}
        kept = ["" if number in blamed else line for number, line in enumerate(lines, 1)]
        if kept == lines:
            return None
        lines = kept
    return result.stdout


def probe(command: list[str], flags: str, names: list[str], header: str = "") -> dict[str, Support] | None:
    command = [*command, *flags.split(), "-std=c++20" if "clang" in command[0] else "-std=c++23"]
    lines = [
        inclusion(command, header) if header else "",
        "template<class, class> struct Same; template<class T> struct Same<T, T> {};",
    ]
    for index, name in enumerate(names):
        ty = TYPES.get(name, name)
        lines += [
            f"void pointer{index}_({ty}* a, {ty}* b) {{}}",
            f"void value{index}_({ty} a) {{}}",
            f"void sum{index}_({ty}* a) {{ Same<decltype(*a + *a), {ty}> same; *a = *a + *a; }}",
        ]
    output = compile_what_is_valid([*command, *FREESTANDING], lines)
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


def measure_vectors(command: list[str], header: str, attempts: list[str]) -> dict[str, Support]:
    """Flags are sought until a vector can be passed by value, as vectors usually are."""
    accepted: dict[str, Support] = {}
    for flags in ["", *attempts]:
        names = VECTORS[header].split()
        wanting = [name for name in names if name not in accepted or accepted[name].usage == "pointer"]
        for name, support in (wanting and probe(command, flags, wanting, header) or {}).items():
            if name not in accepted or support.usage != "pointer":
                accepted[name] = support
    return accepted


def measure(triple: str, command: list[str]) -> dict[str, Support] | None:
    """The accepted types, or None where the compiler does not know the target."""
    processor = triple.split("-")[0]
    accepted = probe(command, "", list(TYPES))
    if accepted is not None:
        for flags in FLAGS.get(processor, []):
            accepted |= probe(command, flags, [name for name in TYPES if name not in accepted]) or {}
        for header in headers(triple):
            accepted |= measure_vectors(command, header, VECTOR_FLAGS[f"{processor} {header}"])
    return accepted


def runs(compilers: list[Compiler]) -> Iterator[str]:
    """Consecutive versions, such as clang-15..16."""
    for _, group in itertools.groupby(enumerate(compilers), lambda at: (at[1].family, at[1].version - at[0])):
        own = [compiler for _, compiler in group]
        yield f"{own[0].family}-{own[0].version}..{own[-1].version}"


def members(versions: str) -> list[Compiler]:
    family, first, last = re.split(r"-|\.\.", versions)
    return [Compiler(family, version) for version in range(int(first), int(last) + 1)]


def recorded() -> dict[str, Results]:
    sections: dict[str, Results] = {}
    for text in MEASURED.read_text().split("\ntarget\t")[1:]:
        (triple, compilers), *rows = (line.split("\t") for line in text.splitlines())
        results = sections[triple] = {own: {} for versions in compilers.split() for own in members(versions)}
        for name, versions, spelling, slot, usage, *flags in rows:
            for compiler in members(versions):
                results[compiler][name] = Support(spelling, slot, usage, "".join(flags))
    return sections


def section(triple: str, results: Results) -> list[str]:
    compilers = sorted(results)
    rows = [f"target\t{triple}\t{' '.join(runs(compilers))}"]
    for name in NAMES:
        column = [(compiler, results[compiler].get(name)) for compiler in compilers]
        for support, group in itertools.groupby(column, lambda cell: cell[1]):
            if support:
                rows += ["\t".join([name, own, *support]).rstrip() for own in runs([c for c, _ in group])]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "only", nargs="?", default="", help="a pattern for `TRIPLE COMPILER`, as `^arm.* gcc`"
    )
    only = parser.parse_args().only
    sections: dict[str, Results] = {triple: {} for triple in triples()} | recorded()
    jobs = [
        (triple, compiler, command)
        for triple, commands in find_compilers().items()
        for compiler, command in commands.items()
        if re.search(only, f"{triple} {compiler.family}-{compiler.version}")
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        measured = pool.map(lambda job: measure(job[0], job[2]), jobs)
    for (triple, compiler, _), types in zip(jobs, measured, strict=True):
        if types is not None:
            sections[triple][compiler] = types
    lines = ["# Written by scripts/measure_types.py: type, compilers, spelling, slot, usage, flags"]
    lines += [line for triple in triples() for line in section(triple, sections[triple])]
    MEASURED.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
