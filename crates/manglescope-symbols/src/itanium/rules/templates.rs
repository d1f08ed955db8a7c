rules! {
    TEMPLATE_ID {
        id: "template-id", title: "template instance", role: Template,
        production: "name <template-args>",
        explanation:
            "A template's name and its arguments. The name alone enters the substitution table \
            too, so another instance can reuse it.",
        example: "_Z4fill3BinIiES_IcE", anchor: "mangle.template-prefix",
    }

    TEMPLATE_ARGS {
        id: "template-args", title: "template arguments", role: Template,
        production: "I argument+ [<requires-clause>] E",
        explanation:
            "The arguments stand between `I` and `E`. Defaults are spelled out, which is why \
            standard containers make long symbols.",
        example: "_Z4fill3BinIiLi3EE", anchor: "mangle.template-args",
    }

    TEMPLATE_PARAM {
        id: "template-param", title: "template parameter", role: Reference,
        production: "T_\nT number _\nTL number _ [number] _",
        explanation:
            "A function template's signature is written as declared, with `T_` for its first \
            parameter and `T0_` for its second. That keeps `f(T)` apart from `f(int)` when `T` \
            is `int`. `TL` names a parameter of an inner template.",
        example: "_Z3maxIiET_S0_S0_", anchor: "mangle.template-param",
    }

    ARGUMENT_PACK {
        id: "argument-pack", title: "argument pack", role: Template,
        production: "J argument* E",
        explanation:
            "All the arguments of one parameter pack, between `J` and `E`. Old GCC wrote `I` for \
            `J`.",
        example: "_Z3logIJidEEvDpT_", anchor: "mangle.template-arg",
    }

    PACK_EXPANSION {
        id: "pack-expansion", title: "pack expansion", role: Template,
        production: "Dp type\nsp <expression>",
        explanation:
            "A pattern followed by `...` is written once, however many elements its pack has.",
        example: "_Z3logIJidEEvDpRKT_", anchor: "mangle.type",
    }

    PACK_INDEX {
        id: "pack-index", title: "pack index", role: Template,
        production: "Dy type <expression>\nsy <expression> <expression>",
        explanation:
            "C++26's `pack...[index]`, as GCC writes it.",
        example: "_Z5firstIJidEEDyT_Lm0EDpS0_", anchor: "",
    }

    EXPRESSION_ARGUMENT {
        id: "expression-argument", title: "expression argument", role: Template,
        production: "X <expression> E",
        explanation:
            "A template argument that is an expression, other than a plain literal, stands \
            between `X` and `E`. Clang leaves them out around `T::template X`.",
        example: "_Z4growILi2EEv3BinIXplT_Li1EEE", anchor: "mangle.template-arg",
    }

    DECLARED_ARGUMENT {
        id: "declared-argument", title: "declared argument", role: Template,
        production: "<template-param-decl> argument",
        explanation:
            "Where the argument alone does not tell what its parameter is, as for `auto` or a \
            concept, Clang 18 and later write the parameter's declaration first. Older compilers \
            do not, so such symbols do not link across them.",
        example: "_Z4sizeITnDaLi1EEvv", anchor: "",
    }

    TEMPLATE_PARAM_DECL {
        id: "template-param-decl", title: "parameter declaration", role: Template,
        production: "Ty\n\
            Tk name\n\
            Tn type\n\
            Tt <template-param-decl>* E\n\
            Tp <template-param-decl>",
        explanation:
            "Declares a template parameter: a type, a constrained type, a value, a template, or a \
            pack of one of those.",
        example: "_ZZ3runvENKUlTyT_E_clIiEEDaS_", anchor: "",
    }

    REQUIRES_CLAUSE {
        id: "requires-clause", title: "requires-clause", role: Template,
        production: "Q <expression>",
        explanation:
            "Two templates can differ by their constraints alone, so newer compilers write the \
            constraint after `Q`.",
        example: "_Z4fillIiEvT_Q5SmallIS0_E", anchor: "",
    }

    ENABLE_IF {
        id: "enable-if", title: "enable_if attribute", role: Modifier,
        production: "Ua9enable_if I argument+ E",
        explanation:
            "Clang can overload functions on `__attribute__((enable_if))`, so the conditions \
            stand between the name and the parameters.",
        example: "_Z4pickUa9enable_ifIXfL0p_EEb", anchor: "",
    }
}
