"""Fills fuzz/corpus with the project's test cases, and with the logs and files of real failed links."""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "scripts"))

from check_links import cases, fail_to_link, lacks  # noqa: E402
from toolbox import run  # noqa: E402

ENGINE = ROOT / "crates/manglescope"
# libFuzzer would only cut a larger one short.
BINARY_BYTES = 32 << 10
LANGUAGES = {
    "cuda-device": "template <class T> __global__ void fill(T* p, float4 v) {}\n"
    "void f() { fill<int><<<1, 1>>>(0, {}); }",
    "opencl": "float4 fma(__global float4* a, __read_only image2d_t b);",
    "sycl-device": "void f() {\n  auto k = [=](int) {};\n__builtin_sycl_unique_stable_name(decltype(k));\n}",
    "numba": "kiln.fire(array(float64, 2d, C), UniTuple(int32 x 3))",
}


def rows(table: str) -> list[list[str]]:
    lines = (ENGINE / "tests/data" / table).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def symbols(table: str) -> list[str]:
    return [row[0] for row in rows(table)]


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
    whole = (ENGINE / "tests/data/logs.txt").read_text("utf-8").split("\n=")
    return whole + [f"undefined symbol: {a}\f00001000 T {b}" for a, b, _ in rows("diff.tsv")]


def failed_links() -> Iterator[tuple[str, list[bytes]]]:
    """The log of each link that this machine can make fail, with a listing, and the files that it made."""
    nm = shutil.which("llvm-nm-22") or "nm"
    for case in (case for case in cases() if not lacks(case)):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            fail_to_link(case, folder)
            files = [path for path in folder.iterdir() if path.is_file() and b"\0" in path.read_bytes()]
            listing = "".join(
                run([nm, str(path)]).stdout for path in files if path.name in case.get("files", [])
            )
            yield f"{(folder / 'log').read_text('utf-8')}\f{listing}", [path.read_bytes() for path in files]


def includes() -> list[str]:
    """Each source as a guarded header that is included twice, and by way of another."""
    main = '#include "a.h"\n#if __has_include(<c.h>)\n#include NAME\n#endif'
    others = '#pragma once\n#include_next <a.h>\f#include <b.h>\f#include "../a.h"\fNAME=<c.h>'
    macros = [
        "#define CAT(a, ...) a##__VA_ARGS__ __VA_OPT__(,)\n#define S(x) #x\n"
        "#include S(b.h)\nvoid CAT(f)(int);",
        "#if defined(B) && (1 << 2) / 3 > -1\n#error no\n#elif __LINE__\n"
        '#line 7 "z.h"\n#undef A\n#endif\nint x;',
        '#pragma push_macro("A")\n#pragma pack(push, 1)\n_Pragma("once")\n#include <list>\nstd::list<int> s;',
    ]
    return [f"{main}\f#ifndef A\n#define A\n{source}\n#endif\f{others}" for source in macros + sources()]


def declarations(source: str) -> Iterator[tuple[int, int]]:
    """Roughly where each declaration of a namespace starts and ends."""
    start, depth = 0, 0
    for token in re.finditer(r"//.*|#.*|\};|[{}();]", source):
        opens_scope = token[0] == "{" and re.match(r"\s*(inline )?namespace\b", source[start:])
        if depth == 0 and (opens_scope or token[0][0] in "/#}"):
            start = token.end()
            continue
        depth += (token[0] in "{(") - (token[0][0] in "})")
        if depth == 0 and token[0] in (";", "}", "};"):
            yield token.end() - len(source[start : token.end()].lstrip()), token.end()
            start = token.end()


def edits() -> Iterator[str]:
    """Each function is typed over another. So is a copy with a new name, at the end and in the middle."""
    other = "void edited();"
    for source in sources():
        places = list(declarations(source))
        for start, end in places:
            text = source[start:end]
            if "(" not in text or re.match(r"template|struct|class|union|typedef|using", text):
                continue
            yield "\f".join([source[:start], text, other, source[end:]])
            copy = re.sub(r"(\w+::)*\w+\(", "edited(", text, count=1)
            for at in {len(source), places[len(places) // 2][0]}:
                yield "\f".join([source[:at] + "\n", other, copy, source[at:]])


def calls() -> list[str]:
    inputs = {"mangle": sources(), "explain": symbols("itanium.tsv"), "diff": logs(), "why": logs()}
    inputs |= {"demangle": symbols("msvc.tsv"), "demangle-text": logs()}
    options = {"target": "spir64", "choices": {"kind:A": "enum"}}
    rest = {"other": "_Z4seekl", "style": "readable", "options": options}
    return [f"{job} {json.dumps({'input': text, **rest})}" for job in inputs for text in inputs[job][::12]]


def builder_requests(source: str, language: str) -> Iterator[dict[str, Any]]:
    """The subject is a member, a lambda, or else the first declaration."""
    panes, start = [{"language": language}], max(source.find("int f("), source.find("[=]"), 0)
    edits = ["add", "remove", "add-module", "device-lambda", {"access": "private"}, {"rename": "n"}]
    edits += [{"toggle": "const"}, {"shift": {"forward": True}}, {"choose": {"slot": "type", "query": "*"}}]
    for number, path in enumerate([[0], [0, 0, 0], [0, 1], [0, 1, 0], [0, 1, 1], [0, 1, 1, 0], [1], [2]]):
        place = {"source": source, "language": language, "start": start, "path": path}
        slot = ["type", "name", "traits", "scope", "head"][number % 5]
        yield {"list-offers": {"place": place, "slot": slot, "query": "in"}}
        yield from (
            {"edit-blocks": {"place": place, "edit": own, "panes": panes, "entity": 0}} for own in edits
        )
    yield {"start-declaration": {"source": source, "language": language, "starter": 0, "panes": panes}}


def requests() -> Iterator[dict[str, Any]]:
    """Every kind of request that the page sends."""
    some_symbols = symbols("itanium.tsv")[::6] + symbols("msvc.tsv")[::6]
    texts = [(text, "c++") for text in sources()[::6] + some_symbols + logs()[::8]]
    for text, language in texts + [(text, language) for language, text in LANGUAGES.items()]:
        panes = [{"language": language}, {"language": language, "target": "x86_64-pc-windows-msvc"}]
        focus = {"caret": 9, "variants": [1], "explains": True, "has_blocks": True}
        yield {
            "analyze": {"text": text, "language": language, "for_source": panes, "for_symbol": panes, **focus}
        }
    member = "namespace n { template <class T> struct A { int f(const T*, int (&)[3]) const; }; }"
    for language, source in [("c++", member), ("c++", "static void f(int a, char* b);"), *LANGUAGES.items()]:
        yield from builder_requests(source, language)
    for symbol in some_symbols:
        yield {"explain": {"symbol": symbol, "language": "c++"}}
        yield {"open-symbol": {"symbol": symbol, "options": {}}}
    listing = {"name": "l.a", "format": "elf", "kind": "archive", "members": [{"name": "l.o"}], "needs": []}
    file = {**listing, "is_stripped": False, "notes": [], "symbols": "00\tV_1\t_ZN2io4seekEx\n`0\t\tstop\n"}
    for a, b, _ in rows("diff.tsv")[::3]:
        yield {"compare": {"sides": [a, b], "files": [], "candidate": 0, "options": {}}}
    log, classes = (
        "undefined symbol: io::seek(long)",
        "struct A { virtual ~A(); }; struct B : virtual A { void f(); };",
    )
    declared = {"source": classes, "options": {}, "symbol": "_ZN1B1fEv"}
    yield {"compare": {"sides": [log, ""], "files": [file], "candidate": 0, "options": {}}}
    yield {"diagnose": {"log": log, "files": [file], "most": 3}}
    yield {"list-symbols": {"files": [file], "query": "se", "scope": ["io"], "most": 3}}
    yield {"read-binary": {"name": "l.txt", "bytes": "00001000 T _Z4seekx\n"}}
    yield {"lay-out": {**declared, "included": {"files": {"a/b.h": classes}}}}
    yield {"compare-compilers": {**declared, "compilers": ["clang-16", "gcc-12"]}}
    yield {
        "describe-builtin": {
            "prototype": "float4 fract(float4, __global float4*)",
            "options": {"target": "spir"},
        }
    }
    yield {"search-builtins": {"query": "fma", "language": "opencl"}}
    for answer in ["f(char*, int)", "_Z1fPiPi"]:
        question = {"symbol": "_Z1fPiS_", "options": {}, "is_reading": answer[0] == "f"}
        yield {"check-answer": {**question, "answer": answer}}
    yield {"find-readers": {"piece": "S1_"}}
    yield {"list-rules": {"pieces": [["_Z1fPi", {"start": 4, "end": 5}]]}}
    yield {"pick-exercise": {"sources": ["void f(int*, int*);"], "options": {}, "has_substitution": True}}
    yield {"demangle-lines": {"lines": ["in _Z1fi and ?f@@YAXH@Z"], "is_readable": True}}
    yield {"demangle-text": {"text": "\x1b[1m_Z1fi\x1b[0m", "is_readable": False}}


def in_postcard() -> list[str]:
    """The number of each kind of request, a short text, and zeros for all else."""
    texts = ["_Z1fPiS_", "void f(int* a);", "undefined symbol: f(int)"]
    return [f"{chr(kind)}{chr(len(text))}{text}" + "\0" * 40 for kind in range(20) for text in texts]


def write(target: str, seeds: Iterable[str | bytes]) -> None:
    corpus = ROOT / "fuzz/corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed.encode() if isinstance(seed, str) else seed)


def main() -> None:
    links = list(failed_links())
    write("itanium", symbols("itanium.tsv"))
    write("msvc", symbols("msvc.tsv"))
    write("cxx", sources())
    write("numba", string_literals(ENGINE / "src/numba/tests.rs"))
    write("permalink", fragments())
    write("log", logs() + [log for log, _ in links])
    write("binary", (file for _, files in links for file in files if len(file) <= BINARY_BYTES))
    write("includes", includes())
    write("edit", edits())
    write("protocol", [*calls(), *map(json.dumps, requests()), *in_postcard()])


if __name__ == "__main__":
    main()
