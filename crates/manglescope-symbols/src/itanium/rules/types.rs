rules! {
    BUILTIN_TYPE {
        id: "builtin-type", title: "built-in type", role: Type,
        production: "one lower-case letter\nD letter\nDF bits _\nDF bits x\nDF16b",
        explanation:
            "Fundamental types have fixed codes: `i` is `int`, `j` is `unsigned`, `l` is `long`, \
            `x` is `long long`, `Dn` is `nullptr_t`. A typedef leaves no trace, so `size_t` \
            differs between targets. `v` alone means no parameters, and `z` is `...`.",
        example: "_Z3mixicdz", anchor: "mangle.builtin-type",
    }

    VENDOR_TYPE {
        id: "vendor-type", title: "vendor type", role: Type,
        production: "u <source-name> [<template-args>]",
        explanation:
            "A type that a compiler defines is `u` and its name. The ABI enters it in the \
            substitution table, but compilers leave out some, such as Arm's `__bf16`.",
        example: "_Z5blendu6__bf16", anchor: "mangle.builtin-type",
    }

    BIT_INT {
        id: "bit-int", title: "_BitInt", role: Type,
        production: "DB <number> _\nDU <number> _\nDB <expression> _",
        explanation:
            "An integer of an exact width: `DB` if signed, `DU` if not. Clang enters it in the \
            substitution table, though the ABI lists it among the built-in types, which stay out.",
        example: "_Z4wideDB24_", anchor: "mangle.builtin-type",
    }

    FIXED_POINT_TYPE {
        id: "fixed-point-type", title: "fixed-point type", role: Type,
        production: "[DS] DA letter\n[DS] DR letter",
        explanation:
            "Embedded C's `_Accum` is `DA` and `_Fract` is `DR`. The integer letter gives the \
            width and sign, and `DS` means `_Sat`.",
        example: "_Z4gainDAs", anchor: "mangle.builtin-type",
    }

    POINTER_TYPE {
        id: "pointer-type", title: "pointer or reference", role: Type,
        production: "P type\nR type\nO type",
        explanation:
            "`P` is a pointer, `R` a reference and `O` an rvalue reference. Types read from the \
            outside in: `PKc` is a pointer to const char.",
        example: "_Z4moveP4TileRiOd", anchor: "mangle.type",
    }

    QUALIFIED_TYPE {
        id: "qualified-type", title: "qualified type", role: Type,
        production: "<cv-qualifiers> type",
        explanation:
            "Qualifiers stand before the type that they qualify, and together they make one table \
            entry. Those on a parameter itself are dropped, since `f(const int)` is `f(int)`.",
        example: "_Z4showPKc", anchor: "mangle.qualified-type",
    }

    CV_QUALIFIERS {
        id: "cv-qualifiers", title: "qualifier", role: Modifier,
        production: "[r] [V] [K]",
        explanation:
            "`r` is `restrict`, `V` is `volatile` and `K` is `const`, always in that order.",
        example: "_Z4pollPVKi", anchor: "mangle.CV-qualifiers",
    }

    REF_QUALIFIER {
        id: "ref-qualifier", title: "ref-qualifier", role: Modifier,
        production: "R\nO\nH",
        explanation:
            "`R` is a member function's trailing `&` and `O` its `&&`. `H` says that its first \
            parameter is an explicit `this`.",
        example: "_ZNO4Silo4takeEv", anchor: "mangle.ref-qualifier",
    }

    EXTENDED_QUALIFIER {
        id: "extended-qualifier", title: "vendor qualifier", role: Modifier,
        production: "U <source-name> [<template-args>] type",
        explanation:
            "A qualifier that a compiler defines: an address space such as `AS1`, a calling \
            convention, or `_Atomic`. It shares one table entry with the `const` or `volatile` \
            after it.",
        example: "_Z4loadPU3AS1Kf", anchor: "mangle.extended-qualifier",
    }

    SIZED_PARAMETER {
        id: "sized-parameter", title: "object size", role: Modifier,
        production: "type U <source-name>",
        explanation:
            "Clang's `pass_object_size` adds a hidden size parameter, so it is part of the \
            symbol. Unlike a qualifier it follows its type.",
        example: "_Z4wipePvU17pass_object_size0", anchor: "",
    }

    BARE_FUNCTION_TYPE {
        id: "bare-function-type", title: "signature", role: Structure,
        production: "[<result-type>] type+",
        explanation:
            "The parameter types in order, with no separator. An ordinary function's result is \
            left out, since overloads cannot differ by it alone.",
        example: "_Z4tillid", anchor: "mangle.bare-function-type",
    }

    RESULT_TYPE {
        id: "result-type", title: "result", role: Type,
        production: "type",
        explanation:
            "A function type and a function template give their result before their parameters: \
            two templates can differ by it alone. Constructors, destructors and conversions have \
            none.",
        example: "_Z4pickIiEdT_", anchor: "mangle.bare-function-type",
    }

    FUNCTION_TYPE {
        id: "function-type", title: "function type", role: Type,
        production: "[<cv-qualifiers>] [<exception-spec>] [Dx] F [Y] <result-type> type+ [<ref-qualifier>] E",
        explanation:
            "A function as a type: its result and then its parameters, between `F` and `E`. `Dx` \
            means `transaction_safe`, and `Y` C linkage.",
        example: "_Z4eachPFviE", anchor: "mangle.function-type",
    }

    EXCEPTION_SPEC {
        id: "exception-spec", title: "exception specification", role: Modifier,
        production: "Do\nDO <expression> E\nDw type+ E",
        explanation:
            "Since C++17 `noexcept` is part of a function's type. It shows wherever that type is \
            used, but not in the function's own symbol.",
        example: "_Z4eachPDoFviE", anchor: "mangle.exception-spec",
    }

    ARRAY_TYPE {
        id: "array-type", title: "array", role: Type,
        production: "A [<number>] _ type\nA <expression> _ type",
        explanation:
            "The length, `_`, then the element. An array parameter decays to a pointer, so a \
            parameter's type never begins with `A`. Other types can, as in `_ZTSA3_i`.",
        example: "_Z3sumRA3_i", anchor: "mangle.array-type",
    }

    VECTOR_TYPE {
        id: "vector-type", title: "vector", role: Type,
        production: "Dv <number> _ type\nDv <expression> _ type",
        explanation:
            "A SIMD vector, such as `__m128` or OpenCL's `float4`: the number of elements, `_`, \
            then the element.",
        example: "_Z3dotDv4_fS_", anchor: "",
    }

    COMPLEX_TYPE {
        id: "complex-type", title: "complex", role: Type,
        production: "C type\nG type",
        explanation:
            "C's `_Complex` is `C` and `_Imaginary` is `G`. `std::complex` is an ordinary \
            template.",
        example: "_Z4normCd", anchor: "mangle.type",
    }

    POINTER_TO_MEMBER_TYPE {
        id: "pointer-to-member-type", title: "pointer to member", role: Type,
        production: "M type type",
        explanation:
            "The class, then the member's type. The qualifiers of a member function stand before \
            its `F`.",
        example: "_Z4bindM4SiloKFivE", anchor: "mangle.pointer-to-member-type",
    }

    ELABORATED_TYPE {
        id: "elaborated-type", title: "class key", role: Type,
        production: "Ts name\nTu name\nTe name",
        explanation:
            "A dependent name that was written after `struct`, `union` or `enum` keeps that \
            keyword, since it changes what the name can find.",
        example: "_Z4openI4SiloEvPTsNT_4DoorE", anchor: "mangle.class-enum-type",
    }

    DECLTYPE {
        id: "decltype", title: "decltype", role: Type,
        production: "Dt <expression> E\nDT <expression> E",
        explanation:
            "A `decltype` that depends on a template parameter keeps its expression. `Dt` is for \
            a plain name or member, and `DT` for anything else.",
        example: "_Z5twiceIiEDTplfp_fp_ET_", anchor: "mangle.decltype",
    }

    CONSTRAINED_AUTO {
        id: "constrained-auto", title: "constrained auto", role: Type,
        production: "Dk name\nDK name",
        explanation:
            "`Concept auto` is `Dk`, and `Concept decltype(auto)` is `DK`. Like plain `auto`, \
            neither enters the table.",
        example: "_Z4sizeITnDk5SmallLi1EEvv", anchor: "",
    }
}
