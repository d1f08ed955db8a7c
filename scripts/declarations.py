"""A seeded generator of valid C++ declarations, one to a line."""

import random
from collections.abc import Callable
from typing import NamedTuple

PRELUDE = """\
struct Dot {}; class Task {}; union Bits {}; enum Tone { low }; enum class Step : short { one };
namespace map { struct Dot { struct Key {}; using type = int; }; namespace io { class Task {}; inline namespace v2 { struct Plan {}; } } }
struct [[gnu::abi_tag("next")]] Text {}; typedef struct {} Named; extern int cell; void act(int);
template <class T> struct Box { struct In {}; using type = T*; static const int size = 2; };
namespace map { template <class K, class V = Box<K>> class Table {}; template <class T, int N> union Grid {}; }
template <class... T> struct Row {}; template <template <class> class C, bool B> struct Kit {}; template <auto... V> struct Values {};
namespace std { template <class T> class allocator {}; template <class T, class A = allocator<T>> struct list {}; }
template <class T> using Id = T; template <class T> concept Any = true;
"""  # noqa: E501
BUILTINS = [
    *["bool", "char", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long"],
    *["unsigned long", "long long", "unsigned long long", "float", "double", "long double", "wchar_t"],
    *["char8_t", "char16_t", "char32_t", "decltype(nullptr)", "::Tone", "::Step"],
]
CLASSES = ["::Dot", "::Task", "::Bits", "::map::Dot", "::map::Dot::Key", "::map::io::Task", "::map::io::Plan"]
CLASSES += ["::Text", "::Named"]
VALUES = ["0", "7", "-1", "300u", "1L", "~0ull", "'a'", "true", "::low", "::Step::one", "&::cell", "&::act"]
ANY = "object array function reference"
SCOPES = ["", "", "map", "map::io", "app", "std"]
OPERATORS = ["+", "-", "*", "==", "<<=", "[]", "()", "->*", ",", "&", "<=>"]


class Type(NamedTuple):
    """Text to put before and after a name, and whether it is an object, array, function or reference."""

    before: str
    after: str = ""
    kind: str = "object"

    def __str__(self) -> str:
        return self.before + self.after

    def behind(self, operator: str, kind: str) -> "Type":
        grouped = self.kind in ("array", "function")
        return Type(f"{self.before} {'(' * grouped}{operator}", f"{')' * grouped}{self.after}", kind)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.earlier: list[Type] = []
        self.leaves: list[str] = []
        self.lengths: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def qualifiers(self) -> str:
        return self.pick(["", "", "", "", " const", " const", " volatile", " const volatile"])

    def type(self, depth: int, kinds: str = ANY) -> Type:
        """Earlier types come back often, since substitutions are where manglers go wrong."""
        while True:
            ty = self.pick(self.earlier) if self.earlier and self.chance(0.25) else self.new_type(depth)
            if ty.kind in kinds:
                self.earlier.append(ty)
                return ty

    def new_type(self, depth: int) -> Type:
        if depth == 0 or self.chance(0.2):
            return Type(self.pick(self.pick([BUILTINS, CLASSES, self.leaves or CLASSES])) + self.qualifiers())
        makers: list[Callable[[int], Type]] = [self.pointer, self.reference, self.array, self.member]
        return self.pick([*makers, self.pointer, self.function, self.template, self.template])(depth - 1)

    def pointer(self, depth: int) -> Type:
        pointee = Type("void") if self.chance(0.1) else self.type(depth, "object array function")
        return pointee.behind("*" + self.qualifiers(), "object")

    def reference(self, depth: int) -> Type:
        return self.type(depth, "object array function").behind(self.pick(["&", "&&"]), "reference")

    def array(self, depth: int) -> Type:
        element, length = self.type(depth, "object array"), self.pick(["1", "2", "17", *self.lengths])
        return Type(element.before, f"[{length}]{element.after}", "array")

    def member(self, depth: int) -> Type:
        member = (
            self.function(depth, self.of_this()) if self.chance(0.5) else self.type(depth, "object array")
        )
        # Before `::`, a class's name would continue the name of the member's type.
        return Type(*member._replace(kind="array")).behind(f"{self.pick(CLASSES)}::*", "object")

    def of_this(self) -> str:
        return self.qualifiers() + self.pick(["", "", " &", " &&"])

    def parameters(self, depth: int, most: int, kinds: str = ANY) -> str:
        types = [str(self.type(depth, kinds)) for _ in range(self.random.randint(0, most))]
        return ", ".join(types + ["..."] * self.chance(0.1))

    def result(self, depth: int) -> Type:
        return Type("void") if self.chance(0.4) else self.type(depth, "object reference")

    def function(self, depth: int, of_this: str = "") -> Type:
        result, noexcept = self.result(depth), " noexcept" * self.chance(0.2)
        # An array parameter of dependent length is refused here, so arrays come only without templates.
        kinds = "object function reference" + " array" * (not self.lengths)
        after = f"({self.parameters(depth, 3, kinds)}){of_this}{noexcept}{result.after}"
        return Type(result.before, after, "function")

    def template(self, depth: int) -> Type:
        def some(most: int, make: Callable[[], object]) -> str:
            return ", ".join(str(make()) for _ in range(self.random.randint(0, most)))

        def one() -> Type:
            return self.type(depth, "object array function")

        forms: list[Callable[[], str]] = [
            lambda: f"::Box<{one()}>",
            lambda: f"typename ::Box<{one()}>::{self.pick(['In', 'type'])}",
            lambda: f"::map::Table<{one()}>",
            lambda: f"::map::Grid<{one()}, {self.pick(['0', '-3', '256', *self.lengths])}>",
            lambda: f"::Row<{some(3, lambda: self.type(depth))}>",
            lambda: f"::Kit<::Box, {self.pick(['true', 'false'])}>",
            lambda: f"::Values<{some(2, lambda: self.pick(VALUES))}>",
            lambda: f"::std::list<{one()}>",
        ]
        return Type(self.pick(forms)() + self.qualifiers())

    def declaration(self, number: int) -> str:
        self.earlier, self.leaves, self.lengths = [], [], []
        makers = [self.free_function, self.method, self.variable, self.function_template, self.class_template]
        text, scope = self.pick(makers)(f"n{number}_"), self.pick(SCOPES)
        return f"namespace {scope} {{ {text} }}" if scope else text

    def free_function(self, name: str) -> str:
        return f"auto {name}({self.parameters(3, 5)}) -> {self.result(2)} {{}}"

    def method(self, name: str) -> str:
        access, signature = self.pick(["public", "protected", "private"]), f"({self.parameters(3, 4)})"
        word, own, result = "", "run", f" -> {self.result(2)}"
        match self.random.randrange(5):
            case 0:
                own, result = name, ""
            case 1:
                word = "static "
            case 2:
                own, signature = f"operator{self.pick(OPERATORS)}", f"({self.type(3)}){self.of_this()}"
            case 3:
                own, signature, result = f"operator ::Id<{self.type(2, 'object reference')}>", "() const", ""
            case _:
                signature += self.of_this()
        auto = "auto " * bool(result)
        inside = f"class {name} {{ {access}: {word}{auto}{own}{signature}{result}; }};"
        return f"{inside} {auto}{name}::{own}{signature}{result} {{}}"

    def variable(self, name: str) -> str:
        ty = f"::Id<{self.type(3, 'object array')}>"
        if self.chance(0.5):
            return f"extern {ty} {name}; {ty} {name}{{}};"
        return f"struct {name} {{ static {ty} kept; }}; {ty} {name}::kept{{}};"

    def function_template(self, name: str) -> str:
        arguments = f"{self.type(2, 'object')}, ::map::Dot, 3, {self.type(1, 'object')}, char"
        self.leaves = ["T", "T", "U", "typename U::type", "::Row<P...>", "::Row<::Box<P>..., T>"]
        self.lengths = ["N", "(N + 1)", "sizeof(U)", "::Box<U>::size", "sizeof...(P)", "(N > 2 ? N : 2)"]
        head = f"template <{self.pick(['class', '::Any'])} T, class U, int N, class... P>"
        parameters = ", ".join([str(self.type(3)) for _ in range(3)] + ["P&&..."] * self.chance(0.3))
        template = f"{head} auto {name}({parameters}) -> {self.result(2)} {{}}"
        return f"{template} void use_{name}() {{ auto kept = &{name}<{arguments}>; }}"

    def class_template(self, name: str) -> str:
        argument = self.type(2, "object")
        self.leaves, self.lengths = ["T", f"{name}<T, N>"], ["N"]
        method = f"auto run({self.parameters(3, 4)}){self.of_this()} -> {self.result(2)} {{}}"
        return (
            f"template <class T, int N> struct {name} {{ {method} }}; template struct {name}<{argument}, 5>;"
        )


def program(seed: int, count: int) -> list[str]:
    generator = Generator(seed)
    return [generator.declaration(number) for number in range(count)]
