#!/usr/bin/env python3
"""Compare the whole built-in library with real headers, name by name and member by member.

Every name that the library lists is tried with a range of template arguments, and every class that
results with every member name that the library knows of. Where the real headers accept such a type,
the command must give Clang's symbol or refuse. A name that they lack must be unknown to it too.
"""

import argparse
import itertools
import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from compilers import find
from toolbox import ROOT, build_command, run

LIBRARY = next(ROOT.glob("crates/*/src/**/library"))
NAMESPACES = ["std::chrono", "std::filesystem", "std::pmr", "std::ranges"]
ARGUMENTS = [
    *["", "<>", "<int>", "<char>", "<wchar_t>", "<char8_t>", "<char16_t>", "<char32_t>", "<bool>"],
    *["<double>", "<int*>", "<const int&>", "<int[3]>", "<int(long)>", "<std::string>", "<3>", "<true>"],
    *["<int, long>", "<std::string, int>", "<int, 3>", "<1, 2>", "<true, int, long>"],
    *["<0, std::tuple<int, long>>", "<0, std::variant<int, long>>", "<std::milli, std::kilo>"],
    *["<std::chrono::steady_clock>", "<std::chrono::seconds>", "<std::allocator<int>>", "<std::mutex>"],
    *["<std::vector<int>>", "<const char*>"],
]
# The members of a template are tried for this many of its argument lists, and always for these.
SPECIALIZATIONS = 2
ALWAYS = re.compile(r"std::(char_traits|vector)<(bool|w?char\w*)>|.*unordered.*map<std::string")
# Names that we know on every target, though a few C libraries lack them.
OFFERED_EVERYWHERE = ["nullptr_t", "ssize_t", "sig_atomic_t"]
MOST_ERRORS = 99  # The command stops reading a source that has more.
C_HEADERS = "limits.h setjmp.h signal.h stdarg.h stddef.h stdint.h stdio.h stdlib.h time.h wchar.h"
SYSTEM_HEADERS = "sys/types.h sys/socket.h netinet/in.h pthread.h semaphore.h windows.h"
NEWER_HEADERS = re.compile(r"execution|stdfloat|print|codecvt|syncstream")
# Just enough of Visual C++'s runtime, which is not public, for its STL to be read over MinGW's UCRT headers.
VCRUNTIME = """
#pragma once
#include <corecrt.h>
#include <sal.h>
#define _HAS_CXX17 1
#define _HAS_CXX20 1
#define _HAS_CXX23 1
#define _HAS_CXX26 0
#define _HAS_EXCEPTIONS 1
#define _HAS_NODISCARD 1
#define _NODISCARD
#define _STL_LANG 202302L
#define _VCRT_COMPILER_PREPROCESSOR 1
#define __CLR_OR_THIS_CALL
#define __CLRCALL_OR_CDECL
#define __CLRCALL_PURE_OR_CDECL
#define _CRT_STRINGIZE(x) ""
#define _Analysis_assume_(x)
#define _MSVC_CONSTEXPR
#define _CRT_SATELLITE_1
#define _CRT_SATELLITE_2
#define _CRT_GUARDOVERFLOW
typedef void (*terminate_handler)();
terminate_handler set_terminate(terminate_handler), _get_terminate();
void terminate();
class type_info { public: bool operator==(const type_info&) const; };
namespace std {
using ::type_info;
extern const struct nothrow_t {} nothrow;
enum class align_val_t : size_t {};
class exception { public: exception(const char* = 0, int = 0); virtual const char* what() const; };
class bad_exception : public exception {};
class bad_alloc : public exception {};
class bad_array_new_length : public bad_alloc {};
class bad_cast : public exception {};
class bad_typeid : public exception {};
}
void* operator new(size_t, void*) noexcept;
"""
STAND_INS = "vcruntime vcruntime_exception vcruntime_new vcruntime_typeinfo use_ansi ppltasks intrin intrin0"
# The C headers under the MSVC STL are MinGW's, which differ from Microsoft's in these.
NOT_AS_IN_MINGW = re.compile(r"int_fast16_t|lldiv_t|pid_t|mode_t|pthread_t")
# The library has these only for 64-bit glibc. Elsewhere they are undeclared, which is reported.
ONLY_IN_GLIBC = re.compile(
    r"::(pthread_\w+_t|u_(char|short|int|long)|fd_set|(sem|off64|ino|dev|useconds|sa_family|in_port|sigset|locale)_t)"
)
NEWLIB = "/usr/include/newlib"
NUMBERS = itertools.count()


class Headers(NamedTuple):
    """Real headers, with the command's options for them."""

    target: str
    stdlib: str
    preprocess: list[str]
    has_cxx: bool = True
    compiler: str = "clang-22"

    def __str__(self) -> str:
        return f"{self.target} {self.stdlib} {self.compiler}"


class Probe(NamedTuple):
    """A template argument, such as `std::vector<int>::iterator`, or with `<T>` in it a pattern."""

    text: str
    is_value: bool
    number: int

    def declaration(self) -> str:
        name, parameter = f"probe{self.number}_", f"{'Value' if self.is_value else 'Type'}<{self.text}>*"
        if "<T>" not in self.text:
            return f"void {name}({parameter});"
        instance = f"template <> void {name}<int>({parameter.replace('<T>', '<int>')});"
        return f"template <class T> void {name}({parameter}); {instance}"


def source(probes: list[Probe]) -> str:
    """One line for each probe."""
    declarations = (probe.declaration() for probe in probes)
    return "template <class> struct Type; template <auto> struct Value; " + "\n".join(declarations) + "\n"


def by_probe(symbols: list[str], probes: list[Probe]) -> dict[Probe, str]:
    numbered = {probe.number: probe for probe in probes}
    found = ((re.search(r"probe(\d+)_", symbol), symbol) for symbol in symbols)
    return {numbered[int(match[1])]: symbol for match, symbol in found if match}


def ours(command: str, headers: Headers, probes: list[Probe]) -> tuple[dict[Probe, str], set[str]]:
    """The command's symbols, and the names that it said it had guessed at."""
    mangle = [command, "mangle", "--target", headers.target, "--stdlib", headers.stdlib]
    mangle += ["--compiler", headers.compiler]
    symbols: dict[Probe, str] = {}
    guessed: set[str] = set()
    for start in range(0, len(probes), MOST_ERRORS):
        part = probes[start : start + MOST_ERRORS]
        result = run(mangle, source(part))
        symbols |= by_probe(result.stdout.split(), part)
        guessed.update(re.findall(r"--assume '(?:kind|standard):(.*)=", result.stderr))
    return symbols, guessed


def includes(headers: Headers) -> str:
    known = re.search(r'const HEADERS: &str = "(.*)"', (LIBRARY / "mod.rs").read_text())
    names = [*C_HEADERS.split(), *SYSTEM_HEADERS.split()]
    if known and headers.has_cxx:
        names += [name for name in known[1].split() if not NEWER_HEADERS.match(name)]
        names += [f"c{name.removesuffix('.h')}" for name in C_HEADERS.split()]
    lines = (f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in names)
    return "#define NOMINMAX\n#define WIN32_LEAN_AND_MEAN\n" + "".join(lines)


def dumped(text: str) -> Iterator[dict[str, Any]]:
    """Clang writes one JSON object for each declaration that its filter lets through."""
    at, decoder = 0, json.JSONDecoder()
    while (at := text.find("{", at)) >= 0:
        declaration, at = decoder.raw_decode(text, at)
        yield declaration


def clangs(clang: str, headers: Headers, probes: list[Probe]) -> dict[Probe, str]:
    language = ["-std=c++23", "-w", "-xc++"]
    text = f'{includes(headers)}#line 1 "probes"\n{source(probes)}'
    expanded = run([*headers.preprocess, *language, "-E", "-"], text).stdout
    quick = ["-ferror-limit=0", "-fno-spell-checking", "-fno-caret-diagnostics", "-undef", "-fsyntax-only"]
    dump = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=probe"]
    result = run([clang, f"--target={headers.target}", *language, *quick, *dump, "-"], expanded)
    rejected = {probes[int(line) - 1] for line in re.findall(r"^probes:(\d+):", result.stderr, re.MULTILINE)}
    valid = (own for own in dumped(result.stdout) if not own.get("isInvalid"))
    symbols = by_probe([own.get("mangledName", "") for own in valid], probes)
    # Clang's dump shows Mach-O's underscore.
    return {probe: re.sub("^__Z", "_Z", own) for probe, own in symbols.items() if probe not in rejected}


def library_text() -> str:
    return "".join(
        path.read_text()
        for path in sorted(LIBRARY.glob("*.hpp"))
        if path.stem not in ["opencl", "sycl", "torch"]
    )


def declared_words(text: str) -> list[str]:
    found = re.findall(r"\b(?:using |class |struct |enum |concept |clock\()([a-z]\w+)", text)
    return sorted(set(found) - {"class"})


def names() -> Iterator[str]:
    for section in library_text().split("//:")[1:]:
        listed, _, text = section.partition("\n")
        for name in listed.split():
            if f"std::{name}" in NAMESPACES:
                yield from (f"std::{name}::{word}" for word in declared_words(text.partition(name)[2]))
            elif not name.lstrip(":").startswith("_"):
                yield name if name.startswith("::") else f"std::{name}"


def member_names() -> list[str]:
    """What the library declares inside a class, or inside a macro that makes one."""
    bodies = re.findall(r"(?:class|struct) [^;{]*\{((?:[^{}]|\{\})*)\}", library_text())
    return declared_words(" ".join([*bodies, "using reverse_iterator using const_reverse_iterator"]))


def name_probes(headers: Headers) -> Iterator[Probe]:
    concepts = re.findall(r"concept (\w+)", library_text())
    for name in names():
        word = name.rpartition("::")[2]
        is_value = word in concepts or bool(re.fullmatch(r"\w+_v|dynamic_extent|\w+_(MAX|MIN|BIT)", word))
        if headers.stdlib == "msvc" and NOT_AS_IN_MINGW.search(name):
            continue
        if ONLY_IN_GLIBC.fullmatch(name) and not re.search(r"(64\w*|s390x)-linux-gnu$", headers.target):
            continue
        if name.startswith("::"):
            yield Probe(word, is_value, next(NUMBERS))
        elif headers.has_cxx:
            # The symbols are Clang's, and GCC writes patterns in its own way. In a pattern, Clang
            # writes an `index_sequence_for<T>` of one type as no pack, which we do not follow.
            has_pattern = headers.compiler.startswith("clang") and word != "index_sequence_for"
            lists = [*ARGUMENTS, "<T>"] if has_pattern else ARGUMENTS
            yield from (Probe(name + arguments, is_value, next(NUMBERS)) for arguments in lists)


def member_probes(accepted: list[Probe]) -> Iterator[Probe]:
    counts: Counter[str] = Counter()
    members = member_names()
    for probe in accepted:
        if probe.is_value or "<T>" in probe.text or not probe.text.startswith("std::"):
            continue
        if re.match(r".*unordered.*set<.*, int>", probe.text):
            continue  # An `int` is no hash function.
        template = probe.text.partition("<")[0]
        counts[template] += 1
        if counts[template] <= SPECIALIZATIONS or ALWAYS.match(probe.text):
            yield from (Probe(f"{probe.text}::{member}", False, next(NUMBERS)) for member in members)
        if counts[template] <= SPECIALIZATIONS or template.startswith("std::is_"):
            yield Probe(f"{probe.text}::value", True, next(NUMBERS))


def check(command: str, clang: str, headers: Headers, show: int) -> bool:
    probes = list(name_probes(headers))
    real = clangs(clang, headers, probes)
    if members := list(member_probes(list(real))):
        real |= clangs(clang, headers, members)
    global_types = [probe for probe in probes if "::" not in probe.text and not probe.is_value]
    absent = [probe for probe in global_types if probe not in real and probe.text not in OFFERED_EVERYWHERE]
    symbols, guessed = ours(command, headers, [*real, *absent])
    # A name that is only guessed at is no invention.
    wrong = [
        probe
        for probe, symbol in symbols.items()
        if (symbol != real[probe] if probe in real else probe.text not in guessed)
    ]
    refused = [probe for probe in real if probe not in symbols]
    for probe in wrong[:show]:
        print(f"  {probe.text}\n    want {real.get(probe, 'no such name')}\n    got  {symbols[probe]}")
    for probe in refused[: max(0, show - len(wrong))]:
        print(f"  refused {probe.text}, which is {real[probe]}")
    summary = f"{len(real)} types and values, {len(refused)} refused, {len(wrong)} wrong"
    print(f"{headers}: {summary}", flush=True)
    return bool(real) and not wrong


def all_headers(arguments: argparse.Namespace, scratch: Path) -> Iterator[Headers]:
    clang = [arguments.clang]
    yield Headers("x86_64-linux-gnu", "libstdc++", clang)
    yield Headers("x86_64-linux-gnu", "libstdc++-old", [*clang, "-D_GLIBCXX_USE_CXX11_ABI=0"])
    if gcc := find("gcc-16"):
        folders = re.findall(r"^ (\S*c\+\+\S*)$", run([gcc, "-E", "-v", "-xc++", "-"]).stderr, re.MULTILINE)
        search = ["-nostdinc++", *(f"-isystem{folder}" for folder in folders)]
        yield Headers("x86_64-linux-gnu", "libstdc++", [*clang, *search], compiler="gcc-16")
    # Zig ships libc++ and the C headers of glibc, macOS, MinGW and WASI.
    for target, in_zig, has_cxx in [
        ("x86_64-linux-gnu", "x86_64-linux-gnu", True),
        ("i686-linux-gnu", "x86-linux-gnu", True),
        ("aarch64-linux-gnu", "aarch64-linux-gnu", False),
        ("armv7-linux-gnueabihf", "arm-linux-gnueabihf", False),
        ("riscv64-linux-gnu", "riscv64-linux-gnu", False),
        ("loongarch64-linux-gnu", "loongarch64-linux-gnu", False),
        ("powerpc64le-linux-gnu", "powerpc64le-linux-gnu", False),
        ("s390x-linux-gnu", "s390x-linux-gnu", False),
        ("arm64-apple-macos", "aarch64-macos", True),
        ("x86_64-apple-macos", "x86_64-macos", False),
        ("x86_64-w64-mingw32", "x86_64-windows-gnu", True),
        ("i686-w64-mingw32", "x86-windows-gnu", False),
        ("wasm32-unknown-unknown", "wasm32-wasi", False),
    ]:
        yield Headers(target, "libc++", [sys.executable, "-m", "ziglang", "c++", "-target", in_zig], has_cxx)
    # Debian has these in wasi-libc, libc++-22-dev-wasm32 and libnewlib-dev.
    if Path("/usr/include/wasm32-wasi/c++").exists():
        yield Headers("wasm32-wasi", "libc++-v2", [*clang, "--target=wasm32-wasi", "-D_WASI_EMULATED_SIGNAL"])
    if Path(NEWLIB).exists():
        search = ["--target=arm-none-eabi", "-nostdlibinc", f"-idirafter{NEWLIB}"]
        yield Headers("arm-none-eabi", "libstdc++", [*clang, *search], False)
    if arguments.emscripten:
        folders = ["lib/libcxx/include", "lib/libcxxabi/include", "include", "lib/libc/musl/include"]
        folders += ["lib/libc/musl/arch/emscripten", "lib/libc/musl/arch/generic"]
        search = [f"-isystem{arguments.emscripten}/system/{folder}" for folder in folders]
        target = "wasm32-unknown-emscripten"
        yield Headers(target, "libc++-v2", [*clang, f"--target={target}", "-nostdlibinc", *search])
    if arguments.bionic:
        for target, kernel in [("aarch64-linux-android", "arm64"), ("armv7-linux-androideabi", "arm")]:
            folders = ["include", "kernel/uapi", f"kernel/uapi/asm-{kernel}", "kernel/android/uapi"]
            search = [f"-idirafter{arguments.bionic}/libc/{folder}" for folder in folders]
            yield Headers(target, "ndk", [*clang, f"--target={target}24", "-nostdlibinc", *search], False)
    if arguments.msvc_stl:
        zig = run([sys.executable, "-c", "import ziglang; print(*ziglang.__path__)"]).stdout.strip()
        for name in STAND_INS.split():
            (scratch / f"{name}.h").write_text(VCRUNTIME if name == "vcruntime" else "")
        search = [f"-isystem{scratch}", f"-isystem{arguments.msvc_stl}/stl/inc"]
        search += [f"-idirafter{zig}/lib/libc/include/any-windows-any", "-fms-compatibility-version=19.51"]
        target = "x86_64-pc-windows-msvc"
        yield Headers(target, "msvc", [*clang, f"--target={target}", "-fgnuc-version=12", *search])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--bionic", help="a checkout of Android's C library")
    parser.add_argument("--emscripten", help="the folder that Emscripten is installed in")
    parser.add_argument("--msvc-stl", help="a checkout of microsoft/STL")
    parser.add_argument("--only", default="", help="a pattern for `TARGET STDLIB COMPILER`")
    parser.add_argument("--show", type=int, default=10, help="differences to print for each")
    arguments, command = parser.parse_args(), build_command()
    with tempfile.TemporaryDirectory() as scratch:
        results = [
            check(command, arguments.clang, headers, arguments.show)
            for headers in all_headers(arguments, Path(scratch))
            if re.search(arguments.only, str(headers))
        ]
    sys.exit(not results or not all(results))


if __name__ == "__main__":
    main()
