"""A seeded generator of class hierarchies, one to a line, with every function defined."""

import random
from dataclasses import dataclass, field

PRELUDE = """\
template <unsigned long long... N> struct Sizes {}; template <auto V> struct Value {};
struct Empty {}; struct Hollow : Empty {}; struct Pod { int i; char c; }; struct Busy { Busy(); int i; char c; };
struct R0 { int r; }; struct R1 : R0 {}; struct R2 : Pod, R1 {}; struct R3 : virtual R2 {}; struct R4 : Busy, R3 {};
struct alignas(8) Aligned { char c; }; typedef int Loose __attribute__((aligned(2))); enum Tone { low };
"""  # noqa: E501
RESULTS = 5
FIELDS = [
    *["char {}", "short {}", "int {}", "long long {}", "double {}", "long double {}", "void* {}", "Tone {}"],
    *["char {}[3]", "Empty {}", "Empty {}[2]", "Hollow {}", "Pod {}", "Busy {}", "Aligned {}", "Loose {}"],
    *["alignas(16) char {}", "alignas(double) char {}", "int {} __attribute__((packed))", "int {} = 1"],
    *["[[no_unique_address]] Empty {}", "[[no_unique_address]] Busy {}", "union {{ int {}; char _{}[5]; }}"],
    *["int Pod::*{}", "void (R3::*{})()", "void (R2::*{})()"],
]
BIT_FIELDS = [
    *[
        "unsigned {} : 3",
        "unsigned {} : 30",
        "char {} : 5",
        "short {} : 9",
        "long long {} : 40",
        "bool {} : 1",
    ],
    *["int : 0", "char : 0", "long long : 0", "int : 4", "int {} : 7 __attribute__((packed))"],
]
ATTRIBUTES = ["alignas(32)", "__attribute__((packed))"]
SPECIAL = [
    "{0}() = default;",
    "{0}& operator=(const {0}&);",
    "{0}& operator=({0}&&);",
    "private: char hidden;",
]
# Their names and parameters. Several classes may introduce the same one.
FUNCTIONS = ["f()", "f(int)", "f() const", "g()", "h(char)", "operator()()"]


@dataclass
class Class:
    name: str
    # Every virtual function that it has, with the number of the class that it returns.
    functions: dict[str, int | None] = field(default_factory=dict)
    pure: set[str] = field(default_factory=set)
    clones: bool = False


class Generator:
    def __init__(self, seed: int, is_microsoft: bool) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.is_microsoft = is_microsoft
        self.classes: list[Class] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def hierarchy(self, number: int) -> str:
        self.classes = []
        richness = self.pick([0.0, 0.3, 0.7, 1.0])
        classes = [self.new_class(f"C{index}", richness) for index in range(self.random.randint(2, 7))]
        return f"namespace tree{number}_ {{ {' '.join(classes)} }}"

    def new_class(self, name: str, richness: float) -> str:
        bases = self.random.sample(self.classes, min(len(self.classes), self.pick([0, 1, 1, 2, 2, 3])))
        own, fields = Class(name), self.fields(richness)
        members, definitions = self.virtual_functions(own, bases)
        # An abstract class has no objects, so only a key function makes a compiler emit its tables.
        if own.pure:
            members.append(f"virtual void key{name}();")
            definitions.append(f"void {name}::key{name}() {{}}")
        if own.pure or self.chance(0.6):
            members.append(f"{name}();")
            definitions.append(f"{name}::{name}() {{}}")
        elif self.chance(0.3):
            members.append(self.pick(SPECIAL).format(name) + " public:")
        if self.chance(0.25):
            members.append(f"{self.pick(['virtual ', 'virtual ', ''])}~{name}();")
            definitions.append(f"{name}::~{name}() {{}}")
        members += [f"{declaration};" for declaration, _ in fields]
        heads = [self.pick(["", "", "virtual "]) + "protected " * self.chance(0.1) + b.name for b in bases]
        heads += [f"::{self.pick(['Empty', 'Hollow', 'Pod', 'Busy'])}"] * self.chance(0.15 * richness)
        self.random.shuffle(heads)
        self.classes.append(own)
        head = f"struct {self.attribute(richness)} {name}{' : ' * bool(heads)}{', '.join(heads)}"
        definitions += self.probes(own, [member for _, member in fields if member])
        return " ".join([self.packed(f"{head} {{ {' '.join(members)} }};", richness), *definitions])

    def attribute(self, richness: float) -> str:
        choices = ATTRIBUTES + ["__declspec(empty_bases)"] * 2 * self.is_microsoft
        return self.pick(choices) if self.chance(0.15 * richness) else ""

    def packed(self, definition: str, richness: float) -> str:
        pragma = self.pick([("pack", "124"), ("vtordisp", "02")][: 1 + self.is_microsoft])
        if not self.chance(0.15 * richness):
            return definition
        return (
            f'_Pragma("{pragma[0]}(push, {self.pick(pragma[1])})") {definition} _Pragma("{pragma[0]}(pop)")'
        )

    def fields(self, richness: float) -> list[tuple[str, str]]:
        """Each declaration, and the field's name if it has an address."""
        fields = []
        for index in range(self.pick([0, 0, 1, 2, 5]) if self.chance(0.3 + richness) else 0):
            is_bit_field = self.chance(0.35)
            name, form = f"m{index}", self.pick(BIT_FIELDS if is_bit_field else FIELDS)
            fields.append((form.format(name, name), "" if is_bit_field else name))
        return fields

    def virtual_functions(self, own: Class, bases: list[Class]) -> tuple[list[str], list[str]]:
        arrivals = [function for base in bases for function in base.functions]
        for base in bases:
            own.pure |= base.pure
            for function, result in base.functions.items():
                own.functions[function] = result and max(result, own.functions.get(function) or 0)
        # A function that arrives twice is overridden, so that it has one final overrider.
        chosen = [one for one in own.functions if arrivals.count(one) > 1 or self.chance(0.4)]
        chosen += self.random.sample([*FUNCTIONS, "make()"], self.pick([0, 0, 1, 1, 2]))
        members, definitions = [], []
        for function in dict.fromkeys(chosen):
            least = own.functions.get(function) or 1
            result = min(least + self.pick([0, 1, 1, 2]), RESULTS) if function == "make()" else None
            own.functions[function], ty = result, f"R{result - 1}*" if result else "void"
            is_pure = self.chance(0.08)
            own.pure = own.pure | {function} if is_pure else own.pure - {function}
            members.append(f"virtual {ty} {function}{' = 0' * is_pure};")
            definitions += [f"{ty} {own.name}::{function} {{ throw 0; }}"] * (not is_pure)
        own.clones = any(base.clones for base in bases) or self.chance(0.05)
        if own.clones:
            members.append(f"virtual {own.name}* clone();")
            definitions.append(f"{own.name}* {own.name}::clone() {{ return this; }}")
        if "g()" in chosen:
            definitions.append(f"void call{own.name}(Value<&{own.name}::g>) {{}}")
        return members, definitions

    def probes(self, own: Class, fields: list[str]) -> list[str]:
        """Functions whose symbols show the layout, and one that makes the compiler emit the tables."""
        name = own.name
        numbers = [f"sizeof({name})", f"alignof({name})", f"sizeof(int {name}::*)"]
        numbers += [f"__builtin_offsetof({name}, {member})" for member in fields]
        probes = [f"void size{name}(Sizes<{', '.join(numbers)}>) {{}}"]
        return probes + [f"void use{name}() {{ {name} object; }}"] * (not own.pure)


def program(seed: int, count: int, is_microsoft: bool) -> list[str]:
    generator = Generator(seed, is_microsoft)
    return [generator.hierarchy(number) for number in range(count)]
