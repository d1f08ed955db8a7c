#!/usr/bin/env python3
"""Compare the table of targets with Clang: typedefs, sizes, va_list and calling conventions."""

import re
import sys

from toolbox import build_command, report, run, triples

TYPEDEFS = "SIZE PTRDIFF INTPTR UINTPTR INTMAX UINTMAX INT8 INT16 INT32 INT64 UINT64 WCHAR WINT"
CONVENTIONS = "cdecl stdcall fastcall thiscall vectorcall ms_abi sysv_abi swiftcall"
PROBES = [
    *(f"void f(__{name}_TYPE__) {{}}" for name in TYPEDEFS.split()),
    *(
        f"template<int...> struct A; void f(A<sizeof({ty}), alignof({ty})>*, {ty}*, {ty}*) {{}}"
        for ty in ["long", "long long", "double", "long double", "wchar_t", "void*"]
    ),
    "void f(__builtin_va_list, __builtin_va_list*, __builtin_va_list*) {}",
    "template<bool...> struct A; void f(A<(char(-1) < 0), (wchar_t(-1) < 0)>*) {}",
    *(f"void f(void (__attribute__(({name})) *)(int)) {{}}" for name in CONVENTIONS.split()),
    *(f'extern "C" __attribute__(({name})) void f(char, double) {{}}' for name in CONVENTIONS.split()),
]


def main() -> None:
    command, cases = build_command(), []
    for triple in triples():
        clang = [
            "clang-22",
            f"--target={triple}",
            "-nogpulib",
            "-std=c++20",
            "-S",
            "-emit-llvm",
            "-o-",
            "-xc++",
            "-",
        ]
        symbols = run(
            [command, "mangle", "--lines", "--target", triple], "\n".join(PROBES)
        ).stdout.splitlines()
        for probe, symbol in zip(PROBES, symbols, strict=True):
            if defined := re.search(
                r'^define .*? @"?(?:\\01)?([^("]+)', run(clang, probe).stdout, re.MULTILINE
            ):
                cases.append((f"{triple}: {probe}", defined[1], symbol))
    sys.exit(not report("targets", cases))


if __name__ == "__main__":
    main()
