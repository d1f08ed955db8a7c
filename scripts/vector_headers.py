"""The headers of vector types, and what they declare."""

import re

from toolbox import run

# By the first part of a triple.
HEADERS = {
    "aarch64": ["arm_neon.h", "arm_sve.h"],
    "arm64": ["arm_neon.h", "arm_sve.h"],
    "armv7": ["arm_neon.h"],
    "arm": ["arm_neon.h"],
    "riscv64": ["riscv_vector.h"],
    "x86_64": ["immintrin.h"],
    "i686": ["immintrin.h"],
}

# GCC's <immintrin.h> would otherwise need a C library.
FREESTANDING = ["-ffreestanding", "-D_MM_MALLOC_H_INCLUDED"]

TYPE = re.compile(r"^typedef\s(?:[^;{]|\{[^}]*\})*;|^enum\s[^;{(]*\{[^}]*\};|^#pragma GCC aarch64.*", re.M)


def headers(triple: str) -> list[str]:
    return HEADERS.get(triple.split("-")[0], [])


def type_declarations(command: list[str], header: str) -> list[str]:
    """Those of a header, one to a line. Its thousands of functions would take most of the time."""
    result = run([*command, *FREESTANDING, "-E", "-P", "-xc++", "-"], f"#include <{header}>")
    text = "" if result.returncode else result.stdout
    return [" ".join(declaration.split()) for declaration in TYPE.findall(text)]


def declared_name(declaration: str) -> str:
    if declaration.startswith("enum"):
        return declaration.split()[1]
    plain = re.sub(r"__attribute__ ?\(\(.*?\)\)+", "", declaration)
    return str(re.findall(r"(\w+)\s*;$", plain)[0])


def inclusion(command: list[str], header: str) -> str:
    """One line that declares the header's types. GCC declares some by a pragma, so it reads all."""
    if "clang" in command[0]:
        return " ".join(type_declarations(command, header))
    return f"#include <{header}>"
