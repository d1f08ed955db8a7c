"""Exact C++ name mangling and demangling for the Itanium and MSVC ABIs.

>>> mangle("namespace farm { void till(int, double); }").symbols
['_ZN4farm4tillEid']
>>> demangle("?till@farm@@YAXHN@Z")
'void __cdecl farm::till(int, double)'
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _native
from ._calls import FilePath, call, defined, explained, given, listed
from .answers import Comparison, Explanation, Mangled, Verdict
from .errors import Error, InputError, InternalError, SourceError, UsageError

if TYPE_CHECKING:
    from typing_extensions import Unpack  # `typing` has it only from Python 3.11.

__version__: str = _native.VERSION
__all__ = [
    "Comparison",
    "Error",
    "Explanation",
    "InputError",
    "InternalError",
    "Mangled",
    "Options",
    "SourceError",
    "Style",
    "UsageError",
    "Verdict",
    "demangle",
    "demangle_all",
    "demangle_text",
    "diff",
    "explain",
    "mangle",
    "why",
]

Style = Literal["llvm", "readable", "folded", "name"]


class Options(TypedDict, total=False):
    """What a symbol depends on besides its source. The values are those of the command's flags."""

    target: str | None
    compiler: str | None
    stdlib: str | None
    bf16: str | None
    language: str | None
    choices: Mapping[str, str] | None


def mangle(
    source: str,
    *,
    folders: Iterable[FilePath] | FilePath = (),
    definitions: Mapping[str, str] | Iterable[str] = (),
    headers: Mapping[str, str] | None = None,
    **options: Unpack[Options],
) -> Mangled:
    """Give the symbols of a source, with whatever had to be assumed, or raise `SourceError`.

    `folders` and `definitions` are a compiler's `-I` and `-D`. `headers` has texts by their paths, and
    takes the place of the file system.
    """
    files = {"folders": listed(folders), "definitions": defined(definitions), "headers": headers}
    mangled = call("mangle", Mangled, (), input=source, options=given(options), **files)
    if mangled.errors:
        raise SourceError(mangled)
    return mangled


def demangle(symbol: str, style: Style = "llvm") -> str:
    """Give the text of one symbol, or of a type as `typeid` names it, or raise `InputError`."""
    return _native.demangle(symbol, style)


def demangle_text(text: str, style: Style = "llvm") -> str:
    """Replace each symbol in a text, as `c++filt` does. All else stays as it is."""
    return _native.demangle_all([text], style)[0]


def demangle_all(texts: Iterable[str], style: Style = "llvm") -> list[str]:
    """Do `demangle_text` to each item, so that a C name among symbols stays as it is."""
    return _native.demangle_all([texts] if isinstance(texts, str) else list(texts), style)


def explain(symbol: str) -> Explanation:
    """Tell what each part of a symbol means. A broken one gets an `error`, and the tree up to there."""
    return explained(symbol)


def diff(
    a: str, b: str = "", *, files: Iterable[FilePath] | FilePath = (), **options: Unpack[Options]
) -> Comparison:
    """Tell why two symbols, linker's lines or declarations differ. `files` are searched in place of `b`."""
    return call("diff", Comparison, files, input=a, other=b, options=given(options))


def why(log: str, files: Iterable[FilePath] | FilePath = ()) -> Verdict:
    """Tell why a link or an import failed, from its message and any libraries and object files."""
    return call("why", Verdict, files, input=log)
