"""The answers, with the keys of the command's JSON as their fields.

Offsets index Python's strings. Sentences have code between backticks.
"""

from __future__ import annotations

import html
from dataclasses import dataclass, field
from typing import Literal

from . import _native

Certainty = Literal["certain", "likely", "possible", "unknown"]


@dataclass(frozen=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True)
class Place(Span):
    """Lines and columns count from 1. `file` is `None` for the source itself."""

    file: str | None
    line: int
    column: int


@dataclass(frozen=True)
class Remark:
    message: str
    place: Place


@dataclass(frozen=True)
class Guess:
    """Something that the input does not say. `choices={key: value}` overrules it."""

    key: str
    message: str
    chosen: str
    alternatives: list[str]
    open_ended: bool


@dataclass(frozen=True)
class Assumption(Guess):
    place: Place


@dataclass(frozen=True)
class Symbol:
    text: str
    kind: str
    declaration: str


@dataclass(frozen=True)
class Entity:
    name: str
    linkage: str
    proposed: bool
    place: Place
    symbols: list[Symbol]


@dataclass(frozen=True)
class Mangled:
    symbols: list[str]
    entities: list[Entity]
    assumptions: list[Assumption]
    notes: list[Remark]
    errors: list[Remark]


@dataclass(frozen=True)
class Node(Span):
    """One use of a grammar rule."""

    rule: str
    meaning: str
    children: list[Node]


@dataclass(frozen=True)
class Problem(Span):
    message: str


@dataclass(frozen=True)
class Explanation:
    """A symbol, taken apart. A notebook shows it as its diagram."""

    symbol: str
    tree: Node = field(repr=False)
    text: str | None
    error: Problem | None
    canonical: str | None
    other_reading: str | None

    def svg(self, *, dark: bool = False, unfolded: bool = False, caption: str = "") -> str:
        """The diagram, as an SVG that needs nothing else."""
        return _native.diagram(self.symbol, dark, unfolded, caption)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str:
        problem = f"<p>{html.escape(self.error.message)}</p>" if self.error else ""
        return f'<div style="overflow-x: auto">{self.svg()}</div>{problem}'


@dataclass(frozen=True)
class SideAssumption(Guess):
    span: Span


@dataclass(frozen=True)
class Side:
    symbol: str
    text: str
    is_msvc: bool
    symbol_marks: list[Span]
    text_marks: list[Span]
    note: str | None
    is_declaration: bool
    assumptions: list[SideAssumption]


@dataclass(frozen=True)
class Difference:
    place: str
    labels: list[str]


@dataclass(frozen=True)
class Cause:
    id: str
    title: str
    explanation: str
    remedy: str


@dataclass(frozen=True)
class Candidate:
    symbol: str
    text: str
    file: str


@dataclass(frozen=True)
class Comparison:
    is_match: bool
    sides: list[Side]
    differences: list[Difference]
    causes: list[Cause]
    candidates: list[Candidate]


@dataclass(frozen=True)
class Found(Candidate):
    line: str


@dataclass(frozen=True)
class Finding:
    name: str
    text: str
    symbol: str | None
    causes: list[str]
    certainty: Certainty
    group: int
    evidence: list[str]
    files: list[str]
    found: Found | None
    line: str


@dataclass(frozen=True)
class Group:
    cause: str
    title: str
    certainty: Certainty
    explanation: str | None
    remedy: str
    wanted: str | None
    count: int


@dataclass(frozen=True)
class Verdict:
    summary: str
    groups: list[Group]
    missing: list[Finding]
    duplicates: list[Finding]
    notes: list[str]
