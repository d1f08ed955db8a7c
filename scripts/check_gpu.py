#!/usr/bin/env python3
"""Compare the command with Clang on both sides of CUDA and HIP, and with nvcc if it is installed.

The sources are the engine's tests/cases/kernels.cu. `--record` rewrites what its tests expect.
"""

import argparse
import itertools
import re
import sys
import tempfile
from pathlib import Path

from compilers import find, unescaped
from toolbox import CASES, ROOT, build_command, programs, report, run

KERNELS = CASES / "kernels.cu"
HOSTS = ["x86_64-linux-gnu", "aarch64-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"]
LANGUAGES = ["cuda-host", "cuda-device", "hip-host", "hip-device"]

# The least of the vendors' headers with which Clang compiles a launch.
STAND_INS = """
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
struct dim3 { unsigned x, y, z; dim3(unsigned x = 1); };
extern "C" int cudaConfigureCall(dim3, dim3, __SIZE_TYPE__ = 0, void* = 0);
extern "C" int __hipPushCallConfiguration(dim3, dim3, __SIZE_TYPE__ = 0, void* = 0);
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, __SIZE_TYPE__, void*);
extern "C" int cudaSetupArgument(const void*, __SIZE_TYPE__, __SIZE_TYPE__);
extern "C" int cudaLaunch(const void*);
"""
# What is defined, and the strings that are registered.
NAME = re.compile(
    r'^(?:define [^@]*@|@(?=\S+ = (?!external|private)))"?([^" (]+)|^@\d+ = .* c"(.*)\\00"', re.M
)
RUNTIME = re.compile(r"__(cuda|hip)_|llvm\.|\d+$")

# nvcc must name these as Clang does exactly where the command has no note on it.
FOR_NVCC = [
    "__global__ void k(float*, const float*, long) {}",
    'extern "C" __global__ void k(int) {}',
    "namespace a::b { __global__ void k(int) {} }",
    "template <class T, int N> __global__ void k(T*, T*) {} void f() { k<char, 2><<<1, 1>>>(0, 0); }",
    "template <class F> __global__ void k(F) {} void f() { k<<<1, 1>>>([] __device__ {}); }",
    "static __global__ void k() {} void f() { k<<<1, 1>>>(); }",
    "namespace { __global__ void k() {} } void f() { k<<<1, 1>>>(); }",
    "template <auto> __global__ void k() {} void f() { k<1><<<1, 1>>>(); }",
    "template <decltype(nullptr)> __global__ void k() {} void f() { k<nullptr><<<1, 1>>>(); }",
    "template <class T> __global__ void k(T) requires true {} void f() { k<<<1, 1>>>(1); }",
    "__global__ void k(__bf16*) {}",
    "__global__ void k(_Float16*) {}",
]
CUDA_HEADERS = "cuda.h cuComplex.h cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h"


def clang_names(compiler: str, language: str, host: str, source: str) -> set[str]:
    platform, side = language.split("-")
    with tempfile.NamedTemporaryFile() as binary:
        command = [find(compiler) or compiler, f"-x{platform}", f"--target={host}", f"--cuda-{side}-only"]
        command += ["-nogpuinc", "-nogpulib", "--cuda-path=/nonexistent", "-std=c++20", "-w"]
        # The host registers its kernels only if there is a binary of the device to embed.
        command += ["-Xclang", "-fcuda-include-gpubinary", "-Xclang", binary.name]
        result = run([*command, "-S", "-emit-llvm", "-o-", "-"], STAND_INS + source)
    names = (unescaped("".join(groups)) for groups in NAME.findall(result.stdout))
    return {name for name in names if not RUNTIME.match(name)}


def check_clang(ours: str, compiler: str, record: bool) -> bool:
    cases, recorded = [], []
    for source, host, language in itertools.product(KERNELS.read_text().split("\n\n"), HOSTS, LANGUAGES):
        title = source.partition("\n")[0].removeprefix("// ")
        real = clang_names(compiler, language, host, source)
        flags = [f"--lang={language}", f"--target={host}", f"--compiler={compiler}"]
        got = set(run([ours, "mangle", *flags], source).stdout.split())
        cases.append(
            (f"{title}: {language}, {host}", " ".join(sorted(real - got)), " ".join(sorted(got - real)))
        )
        recorded.append("\t".join([title, language, host, " ".join(sorted(real))]))
    if record:
        KERNELS.with_suffix(".tsv").write_text("\n".join(recorded) + "\n")
    return report(compiler, cases)


def nvcc_kernels(nvcc: Path, source: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        given, written = Path(folder, "source.cu"), Path(folder, "source.ptx")
        given.write_text(source)
        run([str(nvcc), "-std=c++20", "--extended-lambda", "-ptx", str(given), "-o", str(written)])
        return re.findall(r"\.entry (\w+)", written.read_text()) if written.exists() else []


def check_nvcc(ours: str, nvcc: Path) -> bool:
    mangle, cases = [ours, "mangle", "--lang=cuda-device"], []
    for source in FOR_NVCC:
        result, real = run(mangle, source), nvcc_kernels(nvcc, source)
        agrees = bool(real) and set(real) <= set(result.stdout.split())
        cases.append((source, str(agrees), str("nvcc" not in result.stderr)))

    table = (ROOT / "crates/manglescope-frontend/src/library/vendors.rs").read_text()
    lists = re.findall(r'^    \(.*, "([^"]+)"\),$', table, re.M)
    names = [name for name in " ".join(lists).split() if not re.search("hip|HIP|Idx|Dim", name)]
    stems = re.findall(r'^    \("([a-z]+)", "[a-z ]+"\),$', table, re.M)
    names = [name for name in names if name not in [*stems, "signed", "unsigned"]]
    names += [f"{stem}{count}" for stem in stems for count in range(1, 5)]
    source = "".join(f"#include <{header}>\n" for header in CUDA_HEADERS.split())
    source += "".join(f"__global__ void of_{name}({name}*) {{}}\n" for name in names)
    types = zip(names, nvcc_kernels(nvcc, source), run(mangle, source).stdout.split(), strict=True)
    return report("nvcc's kernels", cases) & report("CUDA's types", list(types))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="clang-22")
    parser.add_argument("--record", action="store_true")
    arguments = parser.parse_args()
    ours = build_command()
    results = [check_clang(ours, arguments.compiler, arguments.record)]
    if nvcc := next(programs("nvcc"), None):
        results.append(check_nvcc(ours, nvcc))
    else:
        print("nvcc: skipped, since it is not installed")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
