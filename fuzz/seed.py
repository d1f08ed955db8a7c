"""Fills fuzz/corpus with the project's test cases, one a file."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).parent.parent
ENGINE = ROOT / "crates/manglescope"


def symbols(table: str) -> list[str]:
    rows = (ENGINE / "tests/data" / table).read_text("utf-8").splitlines()
    return [row.split("\t")[0] for row in rows if not row.startswith("#")]


def sources() -> list[str]:
    files = sorted((ENGINE / "tests/cases").glob("*.cpp"))
    return [case for file in files for case in file.read_text("utf-8").split("\n\n")]


def string_literals(file: Path) -> list[str]:
    return re.findall(r'"((?:[^"\\\n]|\\.)+)"', file.read_text("utf-8"))


def fragments() -> list[str]:
    links = json.loads((ROOT / "tests/fixtures/permalinks.json").read_text("utf-8"))
    return [entry["link"] for entry in links.values()]


def logs() -> list[str]:
    """Each log of the tests, and each pair of Diff's as a log and a listing."""
    pairs = (row.split("\t") for row in (ENGINE / "tests/data/diff.tsv").read_text("utf-8").splitlines()[1:])
    whole = (ENGINE / "tests/data/logs.txt").read_text("utf-8").split("\n=")
    return whole + [f"undefined symbol: {a}\f00001000 T {b}" for a, b, _ in pairs]


def write(target: str, seeds: Iterable[str]) -> None:
    corpus = ROOT / "fuzz/corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(seed, "utf-8")


def includes() -> list[str]:
    """Each source as a guarded header that is included twice, and by way of another."""
    main = '#include "a.h"\n#if __has_include(<c.h>)\n#include NAME\n#endif'
    others = '#pragma once\n#include_next <a.h>\f#include <b.h>\f#include "../a.h"\fNAME=<c.h>'
    return [f"{main}\f#ifndef A\n#define A\n{source}\n#endif\f{others}" for source in sources()]


def calls() -> list[str]:
    inputs = {"mangle": sources(), "explain": symbols("itanium.tsv"), "diff": logs(), "why": logs()}
    rest = {"other": "_Z4seekl", "options": {"target": "spir64", "choices": {"kind:A": "enum"}}}
    return [f"{job} {json.dumps({'input': text, **rest})}" for job in inputs for text in inputs[job][::4]]


def requests() -> list[str]:
    """In postcard: the number of each kind of request, a short text, and zeros for all else."""
    texts = ["_Z1fPiS_", "void f(int* a);", "undefined symbol: f(int)"]
    return [f"{chr(kind)}{chr(len(text))}{text}" + "\0" * 40 for kind in range(32) for text in texts]


write("itanium", symbols("itanium.tsv"))
write("msvc", symbols("msvc.tsv"))
write("cxx", sources())
write("numba", string_literals(ENGINE / "src/numba/tests.rs"))
write("permalink", fragments())
write("log", logs())
write("includes", includes())
write("protocol", calls() + requests())
