#!/usr/bin/env python3
"""Build each package, install it into a scratch project outside the checkout, and run its main job.

usage: test_packages.py c | python | crates | git ...

All are debug builds in the workspace's own build folder. tests/package.spec.ts does the same for npm.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

from toolbox import ROOT

CRATES = ROOT / "crates"
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def expect(output: str, wanted: str) -> None:
    if wanted not in output:
        sys.exit(f"expected {wanted!r} in:\n{output}")


def test_c(project: Path) -> None:
    crate = CRATES / "manglescope-c"
    header = crate / "include/manglescope.h"
    generate = ["cbindgen", "--config", "cbindgen.toml", "src/lib.rs"]
    if run(crate, *generate) != header.read_text():
        sys.exit(f"The header is out of date. In {crate}, run: {' '.join(generate)} -o {header}")
    run(ROOT, "cargo", "build", "--locked", "--quiet", "--package", "manglescope-c")
    libraries = [file for file in TARGET.glob("debug/libmanglescope_c.*") if file.suffix != ".d"]
    for file in [header, crate / "examples/opencl_builtin.cpp", crate / "tests/calls.c", *libraries]:
        shutil.copy(file, project)
    flags = ["-I.", "-Wall", "-Wextra", "-Werror", "-pthread", "-o", "user"]
    static = ["libmanglescope_c.a", "-lm", "-ldl"]
    shared = ["-L.", "-lmanglescope_c", f"-Wl,-rpath,{project}"]
    for library in [static, shared]:
        run(project, "c++", "-std=c++11", "opencl_builtin.cpp", *flags, *library)
        expect(run(project, "./user"), "@_Z13get_global_idj(")
        run(project, "cc", "-std=c11", "calls.c", *flags, *library)
        expect(run(project, "./user"), VERSION)


def test_python(project: Path) -> None:
    """This Python has maturin, mypy and Numba. The project's own borrows Numba from it."""
    crate = CRATES / "manglescope-python"
    tools, python = Path(sys.executable).parent, project / "bin/python"
    build = ["build", "--locked", "--quiet", "--profile", "dev", "--compatibility", "linux"]
    run(crate, tools / "maturin", *build, "--out", project)
    run(project, sys.executable, "-m", "venv", "--without-pip", ".")
    wheel = next(project.glob("*.whl"))
    run(project, tools / "pip", "--python", python, "install", "--quiet", "--no-index", wheel)
    for file in [crate / "tests/test_package.py", crate / "examples/numba_symbols.py"]:
        shutil.copy(file, project)
    run(project, python, "test_package.py")

    user = "import manglescope\nreveal_type(manglescope.mangle('int f();', target='spir64').symbols)"
    expect(run(project, tools / "mypy", "--strict", "--python-executable", python, "-c", user), "list[")

    borrowed = next(tools.parent.glob("lib/*/site-packages"))
    (next(project.glob("lib/*/site-packages")) / "numba.pth").write_text(str(borrowed))
    expect(run(project, python, "numba_symbols.py"), "same (array(float64, 1d, C))")


def install_command(project: Path, *source: str | Path) -> None:
    run(project, "cargo", "install", "--quiet", "--debug", "--target-dir", TARGET, "--root", ".", *source)
    expect(run(project, "bin/manglescope", "mangle", "void till(std::string);"), "_Z4tillNSt7__cxx11")


def test_crates(project: Path) -> None:
    """The archives stand in for a registry, for the command and for a program that uses the library."""
    members = json.loads(run(ROOT, "cargo", "metadata", "--no-deps", "--format-version", "1"))["packages"]
    names = [member["name"] for member in members if member["publish"] is None]
    chosen = [f"--package={name}" for name in names]
    run(ROOT, "cargo", "package", "--locked", "--quiet", "--allow-dirty", "--no-verify", *chosen)
    for name in names:
        with tarfile.open(TARGET / f"package/{name}-{VERSION}.crate") as archive:
            archive.extractall(project)

    (project / "src").mkdir()
    shutil.copy(CRATES / "manglescope/examples/opencl_builtin.rs", project / "src/main.rs")
    shutil.copy(ROOT / "Cargo.lock", project)
    manifest = [
        '[package]\nname = "user"\nedition = "2024"',
        f'[dependencies]\nmanglescope = "{VERSION}"',
        f'[workspace]\nmembers = ["manglescope-cli-{VERSION}"]',
        "[profile.dev]\ndebug = false",
        "[patch.crates-io]",
        *(f'{name}.path = "{name}-{VERSION}"' for name in names if name != "manglescope-cli"),
    ]
    (project / "Cargo.toml").write_text("\n".join(manifest))
    run(project, "cargo", "build", "--quiet", "--target-dir", TARGET, "-p", "user", "-p", "manglescope-cli")
    expect(run(project, TARGET / "debug/user"), "_Z13get_global_idj")
    install_command(project, "--locked", "--path", f"manglescope-cli-{VERSION}")


def test_git(project: Path) -> None:
    """This installs the last commit, and not the files as they are now."""
    install_command(project, "--locked", "--git", ROOT.as_uri(), "manglescope-cli")


def main() -> None:
    tests = {"c": test_c, "python": test_python, "crates": test_crates, "git": test_git}
    if not sys.argv[1:] or not tests.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory(prefix="manglescope-") as project:
            tests[name](Path(project))
        print(f"{name}: installed and run")


if __name__ == "__main__":
    main()
