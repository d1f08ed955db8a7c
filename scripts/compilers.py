"""Real compilers, and the symbols that they define for a source."""

import functools
import re
from typing import NamedTuple

from toolbox import programs, run

LIBRARY_FLAGS = {"libstdc++-old": ["-D_GLIBCXX_USE_CXX11_ABI=0"], "libc++": ["-stdlib=libc++"]}
DEFINITION = re.compile(
    r'^(?:define [^@]*@|@(?=\S+ = (?!external|extern_weak|private)))(?:"(?:\\01)?([^"]+)"|([^ (]+))'
    r"|^\t\.(?:type|set|comm)\t([^,]+),",
    re.MULTILINE,
)
# What no declaration names: template parameter objects, literals, start-up code and the compiler's lists.
UNNAMED = re.compile(
    r"_ZTA|C\.\d|\?\?_C|\.|llvm\.|__(cxx|const|tls|clang_call)|"
    r"_GLOBAL__|DW\.|_Z41__static|.*\$initializer\$"
)


class Setup(NamedTuple):
    """Values for the command's options of the same names."""

    target: str = "x86_64-linux-gnu"
    compiler: str = "clang-22"
    stdlib: str = ""

    def flags(self) -> list[str]:
        return [f"--{name}={value}" for name, value in self._asdict().items() if value]

    def __str__(self) -> str:
        return " ".join(filter(None, self))


@functools.cache
def find(compiler: str) -> str | None:
    """The path of `clang-N` or of `gcc-N` for this machine, if it is installed."""
    family, version = compiler.split("-")
    if family == "clang":
        return next(map(str, programs(compiler)), None)
    found = map(str, programs(r"(x86_64-conda-linux-gnu-)?g\+\+(-\d+)?"))
    return next((path for path in found if run([path, "-dumpversion"]).stdout.startswith(version)), None)


def defined_symbols(
    setup: Setup, source: str, standard: str = "c++20", unused: bool = True
) -> set[str] | str:
    """The symbols, or else the compiler's errors. `unused` asks for inline functions that nothing calls."""
    command = [find(setup.compiler) or setup.compiler, f"-std={standard}", "-w", "-S", "-o-", "-xc++", "-"]
    if setup.compiler.startswith("gcc"):
        command += (
            ["-fkeep-inline-functions", "-fkeep-static-functions", "-fno-toplevel-reorder"] if unused else []
        )
        # Older releases add an alias for each name that has changed since GCC 8 or so.
        command += [] if setup.compiler == "gcc-16" else ["-fabi-compat-version=0"]
    else:
        command += [f"--target={setup.target}", "-emit-llvm", "-nogpulib", "-ferror-limit=0"]
        command += ["-femit-all-decls"] if unused and "#include" not in source else []
    result = run(command + LIBRARY_FLAGS.get(setup.stdlib, []), source)
    if result.returncode:
        return result.stderr
    names = (unescaped("".join(groups)) for groups in DEFINITION.findall(result.stdout))
    return {name for name in names if not UNNAMED.match(name)}


def unescaped(name: str) -> str:
    return re.sub(rb"\\([0-9A-F]{2})", lambda code: bytes.fromhex(code[1].decode()), name.encode()).decode()
