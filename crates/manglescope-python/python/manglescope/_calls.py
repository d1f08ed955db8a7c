"""Between Python's values and the engine's JSON."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from . import _native
from .answers import Explanation, Node

Answer = TypeVar("Answer")
FilePath = str | os.PathLike[str]

fields_of = cache(get_type_hints)


def typed(kind: Any, value: Any) -> Any:
    """Turn each object of a JSON value into the dataclass that its type names."""
    if value is None:
        return None
    if get_origin(kind) is UnionType:
        return typed(get_args(kind)[0], value)
    if get_origin(kind) is list:
        return [typed(get_args(kind)[0], item) for item in value]
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: typed(own, value.get(name)) for name, own in fields_of(kind).items()})
    return value


def listed(items: Iterable[FilePath] | FilePath) -> list[str]:
    """One string or path is one item, and not a list of its letters."""
    return [os.fspath(item) for item in ([items] if isinstance(items, str | os.PathLike) else items)]


def defined(macros: Mapping[str, str] | Iterable[str]) -> list[str]:
    """Each macro as a compiler's `-D` takes it."""
    if isinstance(macros, Mapping):
        return [f"{name}={value}" for name, value in macros.items()]
    return listed(macros)


def given(options: Mapping[str, object]) -> dict[str, object]:
    """`None` stands for the default."""
    return {name: value for name, value in options.items() if value is not None}


def plain(value: object) -> object:
    """JSON takes no mapping but a `dict`."""
    if not isinstance(value, Mapping):
        raise TypeError(f"expected a string, not {type(value).__name__}")
    return dict(value)


def call(
    job: str, kind: type[Answer], files: Iterable[FilePath] | FilePath = (), **arguments: object
) -> Answer:
    contents = [(path, Path(path).read_bytes()) for path in listed(files)]
    answer = _native.call(job, json.dumps(arguments, ensure_ascii=False, default=plain), contents)
    return cast(Answer, typed(kind, json.loads(answer)))


def explained(symbol: str) -> Explanation:
    """A tree can be deeper than Python recurses, so its nodes come as rows, each after its children."""
    answer, rows = json.loads(_native.explain(symbol))
    explanation = cast(Explanation, typed(Explanation, answer))
    nodes = explanation.tree.children
    for rule, start, end, meaning, child_count in rows:
        first = len(nodes) - child_count
        nodes[first:] = [Node(start, end, rule, meaning, nodes[first:])]
    return explanation
