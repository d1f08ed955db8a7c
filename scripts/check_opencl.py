#!/usr/bin/env python3
"""Compare the command with Clang on every overload in Clang's own opencl-c.h."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import Any

from toolbox import build_command, report, run

VERSIONS = {"opencl": "CL2.0", "opencl-1.2": "CL1.2"}
TARGETS = ["spir64", "spir", "spirv64", "amdgcn-amd-amdhsa", "nvptx64-nvidia-cuda", "x86_64-linux-gnu"]


def overloads(clang: str, target: str, standard: str) -> Iterator[tuple[str, str]]:
    """Each prototype as the header spells it, with the symbol that Clang gives it."""
    command = [clang, "-cc1", "-triple", target, f"-cl-std={standard}", "-cl-ext=+all", "-xcl"]
    headers = run([clang, "-print-resource-dir"]).stdout.strip() + "/include"
    source = run([*command, "-I", headers, "-E", "-P", "-"], "#include <opencl-c.h>").stdout
    declarations: list[dict[str, Any]] = json.loads(run([*command, "-ast-dump=json", "-"], source).stdout)[
        "inner"
    ]
    for declaration in declarations:
        if declaration["kind"] == "FunctionDecl" and declaration.get("mangledName", "").startswith("_Z"):
            start = declaration["range"]["begin"]["offset"]
            yield " ".join(source[start : source.index(";", start) + 1].split()), declaration["mangledName"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("targets", nargs="*", default=TARGETS)
    arguments = parser.parse_args()
    command, results = build_command(), []
    for target in arguments.targets:
        for language, standard in VERSIONS.items():
            cases = dict(overloads(arguments.clang, target, standard))
            mangle = [command, "mangle", "--lines", "--lang", language, "--target", target]
            symbols = run(mangle, "\n".join(cases)).stdout.splitlines()
            results.append(
                report(f"{target} {standard}", list(zip(cases, cases.values(), symbols, strict=True)))
            )
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
