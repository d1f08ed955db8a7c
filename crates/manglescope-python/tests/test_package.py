"""The installed wheel. scripts/test_packages.py runs this outside the checkout."""

import dataclasses
import doctest
import json
import pickle
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from xml.etree import ElementTree

import manglescope

COMMAND = Path(sys.executable).with_name("manglescope")
LOG = "m.cpp:(.text+0x9): undefined reference to `seek(long)'"


def printed(*arguments: str) -> str:
    return subprocess.run([COMMAND, *arguments], input=LOG, capture_output=True, text=True).stdout


class Package(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.listing = self.folder / "farm.txt"
        self.listing.write_text("00001000 T _Z4seekx\n00001010 T _Z4stopv\n", "utf-16")

    def test_the_docstring_is_true(self) -> None:
        self.assertEqual(doctest.testmod(manglescope)[:2], (0, 2))

    def test_mangle_takes_options_and_choices(self) -> None:
        source, target = "void f(Pump);", "x86_64-pc-windows-msvc"
        guess = manglescope.mangle(source, target=target).assumptions[0]
        mangled = manglescope.mangle(source, target=target, choices={guess.key: "union"})
        self.assertEqual(mangled.symbols, ["?f@@YAXTPump@@@Z"])

    def test_mangle_reads_headers(self) -> None:
        (self.folder / "api.h").write_text("void open(ID);")
        mangled = manglescope.mangle("#include <api.h>", folders=self.folder, definitions=["ID=long"])
        self.assertEqual(mangled.symbols, ["_Z4openl"])

    def test_macros_may_be_a_mapping_and_options_none(self) -> None:
        mangled = manglescope.mangle("void open(ID);", definitions={"ID": "long"}, target=None)
        self.assertEqual(mangled.symbols, ["_Z4openl"])

    def test_a_source_error_has_its_place_and_the_rest(self) -> None:
        source = "/* 🦀 */ void f(); void g(int,,);"
        with self.assertRaises(manglescope.SourceError) as raised:
            manglescope.mangle(source)
        error = pickle.loads(pickle.dumps(raised.exception))
        self.assertEqual((error.start, error.mangled.symbols), (source.index(",,") + 1, ["_Z1fv"]))
        self.assertIn("<source>:1:30: ", str(error))

    def test_demangle(self) -> None:
        self.assertEqual(manglescope.demangle("_ZN4farm4tillEid", "name"), "farm::till")
        self.assertEqual(manglescope.demangle_text("call _Z1fi@plt"), "call f(int)@plt")
        self.assertEqual(manglescope.demangle_all(iter(["_Z1fi", "i", "_Z9"])), ["f(int)", "i", "_Z9"])
        with self.assertRaisesRegex(ValueError, r"only 4 are left \(at index 8\)"):
            manglescope.demangle("_ZN4farm9till")

    def test_bad_calls_raise(self) -> None:
        self.assertRaises(manglescope.UsageError, manglescope.mangle, "int x;", target="pdp11")
        self.assertRaises(manglescope.UsageError, manglescope.mangle, "int x;", taget="spir64")
        self.assertRaises(manglescope.InputError, manglescope.why, "Build finished.")
        self.assertRaises(FileNotFoundError, manglescope.why, LOG, ["absent.so"])
        self.assertRaises(TypeError, manglescope.mangle, b"int x;")

    def test_a_notebook_gets_the_diagram(self) -> None:
        explanation = manglescope.explain("_Z1fPiS_")
        self.assertTrue(ElementTree.fromstring(explanation._repr_svg_()).tag.endswith("svg"))
        self.assertIn("mangled name: f(int*, int*)", explanation._repr_html_())
        self.assertNotIn("<b>", manglescope.explain("_Z9<b>")._repr_html_())

    def test_answers_have_just_the_commands_keys(self) -> None:
        source, listing = "void seek(Pump);", str(self.listing)
        for answer, arguments in [
            (manglescope.mangle(source), ["mangle", source]),
            (manglescope.diff(source, "_Z4seekx"), ["diff", source, "_Z4seekx"]),
            (manglescope.diff(LOG, files=[listing]), ["diff", LOG, listing]),
            (manglescope.why(LOG, self.listing), ["why", "-", listing]),
        ]:
            self.assertEqual(dataclasses.asdict(answer), json.loads(printed(*arguments, "--json")))

    def test_the_tree_is_the_commands(self) -> None:
        for symbol in ["_ZN4farm4tillIiEEvPT_S2_", "_ZN4farm9till"]:
            tree = dataclasses.asdict(manglescope.explain(symbol).tree)
            self.assertEqual(tree, json.loads(printed("explain", "--json", symbol))["tree"])

    def test_a_tree_may_be_deeper_than_python_recurses(self) -> None:
        node, depth = manglescope.explain(f"_Z1f{'P' * 500}i").tree, 0
        while node.children:
            node, depth = node.children[-1], depth + 1
        self.assertEqual((node.start, node.end), (504, 505))
        self.assertGreater(depth, 500)

    def test_the_command_has_its_statuses(self) -> None:
        for arguments, status in [(["diff", "--exit-code", "_Z1fi", "_Z1fl"], 1), (["mingle"], 2)]:
            result = subprocess.run([sys.executable, "-m", "manglescope", *arguments], capture_output=True)
            self.assertEqual(result.returncode, status)

    def test_a_small_thread_takes_a_deep_symbol(self) -> None:
        texts: list[str] = []
        self.addCleanup(threading.stack_size, threading.stack_size(128 << 10))
        thread = threading.Thread(target=lambda: texts.append(manglescope.demangle(f"_Z1f{'A1_' * 500}i")))
        thread.start()
        thread.join()
        self.assertEqual(texts, [f"f(int {'[1]' * 500})"])


if __name__ == "__main__":
    unittest.main()
