#!/usr/bin/env python3
"""Compare the command with real Numba, on random signatures, random flags and compiled functions."""

import itertools
import random
import re
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core import cpu_options, itanium_mangler, types
from numba.core.compiler import Flags
from numba.cuda.compiler import CUDAFlags
from toolbox import build_command, report, run

NAMES = ["__main__.foo", "kernel", "1st.größe", "m.outer.<locals>.<lambda>", "физика.İz", "a._c3_a9"]
SCALARS = [types.boolean, types.float16, *sorted(types.number_domain, key=str)]
LEAVES = [*SCALARS, types.none, types.unicode_type, types.ellipsis, types.NPDatetime("D"), types.voidptr]
NJIT_OPTIONS: list[dict[str, Any]] = [
    {},
    {"fastmath": True, "nogil": True},
    {"error_model": "numpy", "boundscheck": True},
]
LONGEST_TAG = 128  # The command refuses to compress longer flags.


class Case(NamedTuple):
    symbol: str
    flags: str


def random_type(rng: random.Random, depth: int) -> Any:
    def inner() -> Any:
        return random_type(rng, depth - 1)

    def array() -> Any:
        readonly, aligned = rng.random() < 0.3, rng.random() < 0.8
        return types.Array(
            rng.choice(SCALARS), rng.randrange(12), rng.choice("CFA"), readonly, aligned=aligned
        )

    makers: list[Callable[[], Any]] = [
        array,
        lambda: types.Tuple([inner() for _ in range(rng.randrange(4))]),
        lambda: types.StarArgTuple([inner() for _ in range(rng.randrange(1, 4))]),
        lambda: types.UniTuple(inner(), rng.randrange(1, 20)),
        lambda: types.NestedArray(rng.choice(SCALARS[2:]), (2, 3, 4)[: rng.randrange(1, 4)]),
        lambda: types.List(inner(), reflected=rng.random() < 0.5),
        lambda: types.DictType(types.unicode_type, array()),
        lambda: types.Optional(array()),
        lambda: types.CPointer(inner()),
        lambda: types.Omitted(rng.choice([None, 0.25, -1, 1e-8, "x.y"])),
        lambda: types.literal(rng.choice([3, -7, "né", "a, b", "data.csv"])),
    ]
    return rng.choice(makers)() if depth and rng.random() < 0.7 else rng.choice(LEAVES)


def random_flags(rng: random.Random) -> Any:
    flags, share = Flags(), rng.random()
    others = {
        "error_model": "numpy",
        "fastmath": cpu_options.FastMathOptions(rng.choice([True, {"nnan", "arcp"}])),
        "inline": "always",
        "auto_parallel": cpu_options.ParallelOptions(True),
    }
    for name, option in Flags.options.items():
        if rng.random() < share:
            setattr(flags, name, others.get(name, not option.default))
    return flags


def signature(name: str, arguments: Any) -> str:
    return f"{name}({', '.join(map(str, arguments))})"


def random_cases(count: int) -> dict[str, Case]:
    rng, cases = random.Random(0), {}
    for uid in range(count):
        name, flags = rng.choice(NAMES), random_flags(rng)
        arguments = [random_type(rng, 3) for _ in range(rng.randrange(4))]
        tag = flags.get_mangle_string()
        setting = f"flags={flags.summary()}" if len(tag) <= LONGEST_TAG else f"tag={tag}"
        symbol = itanium_mangler.mangle(name, arguments, abi_tags=[tag], uid=uid)
        cases[f"{signature(name, arguments)} uid={uid} {setting}"] = Case(symbol, flags.summary())
    return cases


def repr_cases(count: int) -> list[tuple[str, str]]:
    """Lists as `f.signatures` prints them. A `repr` does not tell `*args` from a tuple."""
    rng = random.Random(1)
    cases: list[tuple[str, str]] = []
    while len(cases) < count:
        arguments = tuple(random_type(rng, 3) for _ in range(rng.randrange(1, 4)))
        if "StarArg" not in signature("", arguments):
            cases.append((f"m.f: {[arguments]}", itanium_mangler.mangle("m.f", arguments)))
    return cases


def name_cases() -> list[tuple[str, str]]:
    """Every type that the top of the package exports by name."""
    named = {name: getattr(types, name) for name in [*types.__all__, "string", "voidptr", "unicode_type"]}
    return [
        (f"m.f(types.{name})", itanium_mangler.mangle("m.f", [value]))
        for name, value in named.items()
        if isinstance(value, types.Type)
    ]


def cuda_cases() -> list[tuple[str, str]]:
    """The flags of kernels, for whichever CUDA target is installed."""
    cases, target = [], "numba-cuda" if "lto" in CUDAFlags.options else "numba"
    for capability, debug, fast in itertools.product([(7, 5), (12, 0)], [False, True], [False, True]):
        flags = CUDAFlags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.debuginfo, flags.fastmath, flags.error_model = debug, fast, "python" if debug else "numpy"
        flags.compute_capability, flags.nvvm_options = capability, {"fastmath": fast, "opt": 3}
        symbol = itanium_mangler.mangle("m.k", [types.int64], abi_tags=[flags.get_mangle_string()], uid=1)
        cases.append((f"m.k(int64) uid=1 flags={flags.summary()} cuda={target}", symbol))
    return cases


def check_written(command: str, title: str, cases: list[tuple[str, str]]) -> bool:
    sources, wanted = zip(*cases, strict=True)
    symbols = run([command, "mangle", "--lang", "numba", "--lines"], "\n".join(sources)).stdout.splitlines()
    return report(title, list(zip(sources, wanted, symbols, strict=True)))


def first(value: Any, scale: float = 0.5) -> Any:
    return value


def compiled_cases() -> dict[str, Case]:
    """Each function with its wrappers, named as in the code that Numba generates."""
    cases = {}
    for options in NJIT_OPTIONS:
        function = numba.njit(**options)(first)
        for value in [1, 2j, (1, 2.0), np.zeros((2, 2), np.float32).T]:
            function(value)
        for result in function.overloads.values():
            own = result.fndesc
            escaped = itanium_mangler.mangle_abi_tag(own.abi_tags[0]).lstrip("B0123456789")
            name = signature(f"{own.modname}.{own.qualname}", own.argtypes)
            flags = Flags.demangle(escaped)
            source = f"{name} uid={own.uid} flags={flags}"
            cases[source] = Case(own.mangled_name, flags)
            cases[f"{source} wrapper=cpython"] = Case(own.llvm_cpython_wrapper_name, flags)
            cases[f"{source} wrapper=cfunc"] = Case(own.llvm_cfunc_wrapper_name, flags)
            cases[f"{source} wrapper=env"] = Case(own.env_name, flags)
    return cases


def check(command: str, title: str, cases: dict[str, Case]) -> bool:
    wanted, flags = zip(*cases.values(), strict=True)
    symbols = run([command, "mangle", "--lang", "numba", "--lines"], "\n".join(cases)).stdout.splitlines()
    trees = run([command, "explain", "--json"], "\n".join(wanted)).stdout.splitlines()
    read = [match[0] if (match := re.search(r"Flags\([^`]*", tree)) else "" for tree in trees]
    written = report(f"{title}, written", list(zip(cases, wanted, symbols, strict=True)))
    return report(f"{title}, flags read", list(zip(wanted, flags, read, strict=True))) and written


def main() -> None:
    command = build_command()
    print(f"Numba {numba.__version__}")
    results = [check(command, "random", random_cases(3000)), check(command, "compiled", compiled_cases())]
    others = {"reprs": repr_cases(3000), "names": name_cases(), "CUDA flags": cuda_cases()}
    results += [check_written(command, title, cases) for title, cases in others.items()]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
