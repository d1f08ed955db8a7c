#!/usr/bin/env python3
"""Read the headers of Debian's libraries, and compare the symbols with those that the libraries export.

An export counts if Clang finds it in the same headers, or if it is a thunk or a table of one that does.
A symbol of the library's namespace is wrong if it is not inline or implicit, and neither knows it.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from compilers import find
from toolbox import CACHE, build_command, run

LEAST_SHARE = 0.99
ROUNDS = 5


class Library(NamedTuple):
    """The packages are those of Debian 12, which were built with GCC 12."""

    namespace: str
    packages: str
    headers: str
    folder: str = "usr/include"


LIBRARIES = {
    "protobuf": Library(
        "google",
        "libprotobuf-dev libprotobuf32",
        "google/protobuf/message.h google/protobuf/descriptor.h google/protobuf/text_format.h "
        "google/protobuf/io/zero_copy_stream_impl.h google/protobuf/util/json_util.h",
    ),
    "yaml-cpp": Library("YAML", "libyaml-cpp-dev libyaml-cpp0.7", "yaml-cpp/yaml.h"),
    "pugixml": Library("pugi", "libpugixml-dev libpugixml1v5", "pugixml.hpp"),
    "TagLib": Library(
        "TagLib",
        "libtag1-dev libtag1v5-vanilla",
        "fileref.h tag.h mpegfile.h id3v2tag.h flacfile.h mp4file.h tpropertymap.h vorbisfile.h",
        "usr/include/taglib",
    ),
    "SFML": Library("sf", "libsfml-dev libsfml-graphics2.5", "SFML/Graphics.hpp"),
    "POCO": Library(
        "Poco",
        "libpoco-dev libpocofoundation80",
        "Poco/Logger.h Poco/File.h Poco/Path.h Poco/URI.h Poco/DateTime.h Poco/Thread.h Poco/Base64Encoder.h "
        "Poco/FileStream.h Poco/Timer.h Poco/Dynamic/Var.h Poco/AsyncChannel.h Poco/DeflatingStream.h",
    ),
    "Xerces": Library(
        "xercesc",
        "libxerces-c-dev libxerces-c3.2",
        "xercesc/dom/DOM.hpp xercesc/parsers/XercesDOMParser.hpp xercesc/parsers/SAXParser.hpp "
        "xercesc/sax/HandlerBase.hpp xercesc/util/XMLString.hpp",
    ),
    "ICU": Library(
        "icu",
        "libicu-dev libicu72",
        "unicode/unistr.h unicode/calendar.h unicode/numfmt.h unicode/brkiter.h unicode/uniset.h "
        "unicode/regex.h unicode/numberformatter.h",
    ),
}


def unpacked(package: str) -> Path:
    folder = CACHE / "debian" / package
    if not (folder / "usr").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", next(folder.glob("*.deb")), folder], check=True)
    return folder


def exports(folder: Path) -> set[str]:
    files = [str(path) for path in folder.glob("usr/lib/**/*.so*") if not path.is_symlink()]
    return set(re.findall(r" (_Z\w+)", run(["nm", "--dynamic", "--defined-only", *files]).stdout))


def function_of(symbol: str) -> str:
    """Clang's syntax tree has neither thunks nor the variants of a constructor."""
    return re.sub(r"([CD])I?[0-2](?=[EIB\d])", r"\1", re.sub(r"^_ZT[hv][n\d_]*_", "_Z", symbol))


def declared(clang: list[str], library: Library, source: str) -> set[str]:
    dump = ["-Xclang", "-ast-dump=json", "-Xclang", f"-ast-dump-filter={library.namespace}"]
    named = set(re.findall(r'"mangledName": "(_Z\w+)"', run(clang + dump, source).stdout))
    classes = {found[1] for symbol in named if (found := re.match(r"_ZN(.*)[CD][12]E", symbol))}
    return {*map(function_of, named), *(f"_ZT{table}N{own}E" for own in classes for table in "VIST")}


def score(name: str, command: list[str], source: str, known: set[str], exported: set[str]) -> bool:
    entities = json.loads(run([*command, "--json"], source).stdout)["entities"]
    # Clang declares an implicit member only once it is used.
    listed = {
        own["text"]: entity["linkage"] == "inline" or bool(re.search("implicit|inherit", own["kind"]))
        for entity in entities
        for own in entity["symbols"]
    }
    wanted = {symbol for symbol in exported if function_of(symbol) in known}
    # A class without a vtable has typeinfo only where the library's own code throws it.
    wanted -= {own for own in wanted if own.startswith(("_ZTI", "_ZTS")) and f"_ZTV{own[4:]}" not in exported}
    missing = sorted(wanted - listed.keys())
    in_namespace = re.compile(rf"_Z(T[hv][n\d_]*)?N[A-Z]*\d+{LIBRARIES[name].namespace}")
    checked = (own for own, is_inline in listed.items() if not is_inline and in_namespace.match(own))
    wrong = sorted(own for own in checked if own not in exported and function_of(own) not in known)
    for kind, symbols in [("missing", missing), ("wrong", wrong)]:
        for symbol in symbols[:5]:
            print(f"  {kind} {symbol}")
    print(f"{name}: {len(wanted) - len(missing)}/{len(wanted)}, {len(wrong)} wrong")
    return not wrong and len(missing) <= len(wanted) * (1 - LEAST_SHARE)


def cost(command: list[str], source: str) -> tuple[float, float]:
    """The processor's milliseconds in the best round, and the peak resident megabytes."""
    measure = ["perf", "stat", "-x,", "-e", "task-clock", *command]
    best = min(float(run(measure, source).stderr.splitlines()[-1].split(",")[0]) for _ in range(ROUNDS))
    return best, int(run(["time", "--format=%M", *command], source).stderr.split()[-1]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="*", default=LIBRARIES, help="any of: " + ", ".join(LIBRARIES))
    parser.add_argument("--time", action="store_true", help="race `clang++ -fsyntax-only` instead")
    arguments, compiler = parser.parse_args(), find("clang-22")
    if not compiler or not shutil.which("apt-get"):
        print("Headers: skipped, for want of Clang 22 or of Debian's packages")
        return
    manglescope, passed = build_command(), []
    for name in arguments.libraries:
        library = LIBRARIES[name]
        development, runtime = map(unpacked, library.packages.split())
        source = "".join(f"#include <{header}>\n" for header in library.headers.split())
        command = [manglescope, "mangle", "--compiler=gcc-12", f"-I{development / library.folder}"]
        clang = [compiler, "-std=c++20", "-w", "-fsyntax-only", command[-1], "-xc++", "-"]
        if arguments.time:
            (ours, memory), (theirs, their_memory) = cost(command, source), cost(clang, source)
            times = f"{ours:.0f} | {theirs:,.0f} ({theirs / ours:.1f}x)"
            print(f"| {name} | {times} | {memory:.0f} | {their_memory:.0f} |")
        else:
            passed.append(score(name, command, source, declared(clang, library, source), exports(runtime)))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
