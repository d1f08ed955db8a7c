"""Mangle each signature of a live Numba function, and check it against Numba's own symbol."""

import sys
from typing import Any

import numba
import numpy as np
from numba.core import itanium_mangler

import manglescope


def first(items: Any) -> Any:
    return items[0]


def main() -> int:
    function = numba.njit(first)
    for items in [np.zeros(3), np.zeros((2, 2), np.float32).T, (1, 2), (1.5, 2j)]:
        function(items)

    wrong = 0
    for signature, compiled in function.overloads.items():
        own = compiled.fndesc
        # A symbol also records which compilation this is, and the compiler's flags.
        tag = itanium_mangler.mangle_abi_tag(own.abi_tags[0]).lstrip("B0123456789")
        flags = numba.core.compiler.Flags.demangle(tag)
        arguments = ", ".join(map(str, signature))
        source = f"{own.modname}.{own.qualname}({arguments}) uid={own.uid} flags={flags}"
        symbol = manglescope.mangle(source, language="numba").symbols[0]
        wrong += symbol != own.mangled_name
        print("same" if symbol == own.mangled_name else "DIFFERENT", f"({arguments})", symbol)
    return wrong


if __name__ == "__main__":
    sys.exit(main())
