rules! {
    MANGLED_NAME {
        id: "mangled-name", title: "mangled name", role: Structure,
        production: "_Z <encoding>\n[<decoration>] _Z <encoding> <clone-suffix>*\ntype",
        explanation:
            "A C++ symbol starts with `_Z`, which no C name may do: an underscore and a capital \
            are reserved. A type alone, as `typeid(T).name()` gives it, has no `_Z`.",
        example: "_ZN4farm4tillEid", anchor: "mangling-structure",
    }

    DECORATION {
        id: "decoration", title: "prefix", role: Structure,
        production: "_\ncfunc.",
        explanation:
            "Added outside the mangling. Mach-O and 32-bit Windows put an underscore before every \
            symbol, and Numba names its C wrappers `cfunc.`.",
        example: "__ZN4farm4tillEid", anchor: "",
    }

    ENCODING {
        id: "encoding", title: "function or variable", role: Structure,
        production: "<nested-name> [<bare-function-type>] [<requires-clause>]\n\
            <source-name> [<bare-function-type>]\nspecial-name",
        explanation:
            "A function is its name and then its parameter types, which is what lets overloads \
            share a name. A variable is its name alone, so the linker cannot check its type.",
        example: "_Z4tillid", anchor: "mangle.encoding",
    }

    NESTED_NAME {
        id: "nested-name", title: "nested name", role: Structure,
        production: "N [<cv-qualifiers>] [<ref-qualifier>] <prefix> <unqualified-name> E",
        explanation:
            "A name in a namespace or a class: its parts stand between `N` and `E`, outermost \
            first. Nothing says which parts are namespaces. The qualifiers of a member function \
            come right after the `N`.",
        example: "_ZNK4farm4Silo4sizeEv", anchor: "mangle.nested-name",
    }

    PREFIX {
        id: "prefix", title: "scope", role: Name,
        production: "<prefix> <unqualified-name>\n\
            <unqualified-name>\n\
            <template-id>\n\
            <template-param>\n\
            <decltype>\n\
            <substitution>",
        explanation:
            "The leading parts of a nested name. Each prefix enters the substitution table, so \
            `farm` and `farm::Silo` need never be spelled again.",
        example: "_ZN4farm4Silo4swapERS0_", anchor: "mangle.prefix",
    }

    UNSCOPED_NAME {
        id: "unscoped-name", title: "name in std", role: Name,
        production: "St <unqualified-name>",
        explanation:
            "A name directly in `std` is written after `St`, with no `N` and `E` around it.",
        example: "_ZSt9terminatev", anchor: "mangle.unscoped-name",
    }

    UNQUALIFIED_NAME {
        id: "unqualified-name", title: "marked name", role: Name,
        production: "[<module-name>] [<friend>] [<internal-linkage>] <source-name> <abi-tag>*\n\
            <operator-name>\n\
            <ctor-dtor-name>\n\
            <unnamed-type-name>",
        explanation:
            "One part of a name, together with the marks before it and the tags after it.",
        example: "_Z5labelB5cxx11v", anchor: "mangle.unqualified-name",
    }

    SOURCE_NAME {
        id: "source-name", title: "identifier", role: Name,
        production: "length identifier",
        explanation:
            "An identifier follows its length in bytes, so it needs no terminator and no escapes. \
            An anonymous namespace is written as if it were called `_GLOBAL__N_1`.",
        example: "_Z4tillv", anchor: "mangle.source-name",
    }

    ABI_TAG {
        id: "abi-tag", title: "ABI tag", role: Modifier,
        production: "B <source-name>",
        explanation:
            "A tag from `[[gnu::abi_tag]]` keeps two versions of a name from linking together. A \
            function also takes on the tags of its result, which is why one that returns \
            libstdc++'s `std::string` has `cxx11`.",
        example: "_Z5labelB5cxx11v", anchor: "mangle.abi-tag",
    }

    INTERNAL_LINKAGE {
        id: "internal-linkage", title: "internal linkage", role: Modifier,
        production: "L",
        explanation:
            "Marks a `static` function or variable, or a constant. The ABI does not ask for it, \
            since no other file can see such a name, but GCC and Clang both write it.",
        example: "_ZL5weighPKi", anchor: "",
    }

    FRIEND {
        id: "friend", title: "constrained friend", role: Modifier,
        production: "F",
        explanation:
            "A friend whose constraint depends on its class is a different function for each \
            class, so it is written as if it were a member, after `F`.",
        example: "_ZN3BinIiEF4sameES0_Q5SmallIT_E", anchor: "",
    }

    MODULE_NAME {
        id: "module-name", title: "module", role: Modifier,
        production: "W <source-name>\n<module-name> W [P] <source-name>\n<substitution>",
        explanation:
            "A name that belongs to a C++20 module follows the module's name, with one `W` for \
            each part between dots. `WP` starts a partition.",
        example: "_ZW4farmW5tools4tillv", anchor: "",
    }

    OPERATOR_NAME {
        id: "operator-name", title: "operator", role: Name,
        production: "two letters\nli <source-name>\nv digit <source-name>",
        explanation:
            "Each operator has a two-letter code, such as `pl` for `+`, `ix` for `[]` and `cl` \
            for `()`. A capital second letter marks an assignment: `pL` is `+=`. Unary and \
            binary forms have different codes.",
        example: "_ZplRK4TileS1_", anchor: "mangle.operator-name",
    }

    CONVERSION_OPERATOR {
        id: "conversion-operator", title: "conversion operator", role: Name,
        production: "cv type",
        explanation:
            "`operator T` is `cv` and the type. In a template, that type can name an argument \
            that the symbol has not given yet.",
        example: "_ZNK4SilocvbEv", anchor: "mangle.operator-name",
    }

    CTOR_DTOR_NAME {
        id: "ctor-dtor-name", title: "constructor or destructor", role: Name,
        production: "C1\nC2\nC3\nCI1 type\nCI2 type\nD0\nD1\nD2",
        explanation:
            "One constructor or destructor in the source gives several functions. Variant 1 is \
            for a complete object and variant 2 for a base, which must leave virtual bases \
            alone. `D0` destroys and then frees.",
        example: "_ZN4SiloC1Ev", anchor: "mangle.ctor-dtor-name",
    }

    UNNAMED_TYPE_NAME {
        id: "unnamed-type-name", title: "unnamed type", role: Name,
        production: "Ut [number] _\nUb [number] _\nUe type <source-name>",
        explanation:
            "A class or enumeration with no name is known by its place among the unnamed types of \
            its scope: `Ut_` is the first and `Ut0_` the second. `Ub` does the same for blocks. \
            GCC 16 names an enumeration at namespace scope by its first enumerator.",
        example: "_Z4takeN4SiloUt0_E", anchor: "mangle.unnamed-type-name",
    }

    CLOSURE_TYPE_NAME {
        id: "closure-type-name", title: "lambda", role: Name,
        production: "Ul <template-param-decl>* type+ E [number] _\n\
            Ul type+ E <closure-place>",
        explanation:
            "A lambda's type is known by its parameters and its place among the lambdas of the \
            same scope with those parameters. Captures and the result play no part. An `auto` \
            parameter is written as a template parameter.",
        example: "_ZZ3runvENKUliE0_clEi", anchor: "mangle.closure-type-name",
    }

    CLOSURE_PLACE {
        id: "closure-place", title: "line and column", role: Value,
        production: "line _ column (m line _ column)*",
        explanation:
            "SYCL compilers of 2020 named a lambda by where its `[` stands, so that host and \
            device agreed. Each `m` adds a place within a macro. This form is reconstructed from \
            LLVM's tests.",
        example: "_ZTSZ4mainEUlvE46_16", anchor: "",
    }

    CLOSURE_PREFIX {
        id: "closure-prefix", title: "initializer", role: Structure,
        production: "<prefix> M",
        explanation:
            "A lambda in the initializer of a variable or a data member has that variable as its \
            scope, marked with `M`.",
        example: "_ZNK4hookMUlvE_clEv", anchor: "mangle.closure-prefix",
    }

    STRUCTURED_BINDING {
        id: "structured-binding", title: "structured binding", role: Name,
        production: "DC <source-name>+ E",
        explanation:
            "`auto [x, y] = …` at namespace scope makes one hidden variable, which is named after \
            all of its bindings.",
        example: "_ZDC1x1yE", anchor: "mangle.unqualified-name",
    }

    LOCAL_NAME {
        id: "local-name", title: "local name", role: Structure,
        production: "Z <encoding> E [<default-argument>] name [<discriminator>]\n\
            Z <encoding> E s [<discriminator>]",
        explanation:
            "A name declared inside a function follows that function's whole encoding, between \
            `Z` and `E`. Block scopes are not recorded. `s` stands for a string literal.",
        example: "_ZZ4tillvE5count", anchor: "mangle.local-name",
    }

    DISCRIMINATOR {
        id: "discriminator", title: "discriminator", role: Value,
        production: "_ digit\n__ number _",
        explanation:
            "Tells apart local names that are spelled alike in one function. The first has none, \
            the second has `_0`, and from the twelfth the number stands between `__` and `_`.",
        example: "_ZZ4tillvE5count_0", anchor: "mangle.discriminator",
    }

    DEFAULT_ARGUMENT {
        id: "default-argument", title: "default argument", role: Structure,
        production: "d [number] _",
        explanation:
            "The scope of a lambda in a default argument. Parameters are counted from the last, \
            which is `d_`.",
        example: "_ZZN4Silo4fillEiEd_NKUlvE_clEv", anchor: "mangle.local-name",
    }

    SUBSTITUTION {
        id: "substitution", title: "substitution", role: Reference,
        production: "S_\nS base-36 number _",
        explanation:
            "Stands for a scope, a template or a type that the symbol has spelled already. Each \
            enters a table when it ends, inner ones first. `S_` is the first entry, `S0_` the \
            second, and after `S9_` comes `SA_`.",
        example: "_Z4swapP4TileS0_", anchor: "mangle.substitution",
    }

    ABBREVIATION {
        id: "abbreviation", title: "std abbreviation", role: Reference,
        production: "St\nSa\nSb\nSs\nSi\nSo\nSd",
        explanation:
            "Fixed short forms for `std`, `allocator`, `basic_string`, `string`, `istream`, \
            `ostream` and `iostream`. All but `St` apply only directly in `std`, so libc++'s \
            `std::__1` and the new `std::__cxx11::basic_string` miss them.",
        example: "_Z4dumpRSo", anchor: "mangling-compression",
    }
}
