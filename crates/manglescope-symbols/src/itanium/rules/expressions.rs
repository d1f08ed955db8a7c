rules! {
    NUMBER {
        id: "number", title: "number", role: Value,
        production: "[n] digits\nhexadecimal digits",
        explanation:
            "Integers are in decimal, with `n` for a minus sign. A floating-point value is its \
            bytes in hexadecimal, so that it is exact.",
        example: "_Z4stepILin2EEvv", anchor: "mangle.number",
    }

    LITERAL {
        id: "literal", title: "literal", role: Value,
        production: "L type <number> E\nL type E",
        explanation:
            "A constant: its type and then its value, between `L` and `E`. Of a string or a \
            lambda only the type is written.",
        example: "_Z4stepILb1EEvv", anchor: "mangle.expr-primary",
    }

    ENTITY_LITERAL {
        id: "entity-literal", title: "named entity", role: Value,
        production: "L _Z <encoding> E",
        explanation:
            "A function or a variable in a template argument is its whole symbol. It shares the \
            substitution table of the symbol around it.",
        example: "_Z4callIXadL_Z4tillvEEEvv", anchor: "mangle.expr-primary",
    }

    EXPRESSION {
        id: "expression", title: "expression", role: Value,
        production: "<operator-name> <expression>+\n\
            <template-param>\n\
            <function-param>\n\
            <literal>\n\
            <unresolved-name>",
        explanation:
            "An expression that depends on a template parameter is kept as written, not \
            evaluated. Each operator comes before its operands, so it needs no parentheses.",
        example: "_Z5twiceIiEDTplfp_fp_ET_", anchor: "mangle.expression",
    }

    FUNCTION_PARAM {
        id: "function-param", title: "function parameter", role: Reference,
        production: "fp [<cv-qualifiers>] [number] _\n\
            fL number p [<cv-qualifiers>] [number] _\n\
            fpT",
        explanation:
            "A parameter is known by its position: `fp_` is the first and `fp0_` the second. `fL` \
            reaches out of a parameter list that is still open, and `fpT` is `this`.",
        example: "_Z4sameIiEDtfp_ET_", anchor: "mangle.function-param",
    }

    UNRESOLVED_NAME {
        id: "unresolved-name", title: "dependent name", role: Name,
        production: "[gs] name\nsr type name\nsrN type name+ E name\n[gs] sr name+ E name",
        explanation:
            "A name that can be looked up only once the arguments are known. Clang ends a named \
            scope with `E` and keeps it out of the substitution table, while GCC writes it as a \
            type.",
        example: "_Z4sizeI4SiloE3BinIXsrT_5countEEv", anchor: "mangle.unresolved-name",
    }

    CALL {
        id: "call", title: "call", role: Value,
        production: "cl <expression>+ E\ncp <expression>+ E",
        explanation:
            "The callee, then the arguments. `cp` is a callee in parentheses, which turns off \
            argument-dependent lookup.",
        example: "_Z4pokeIiEDTcl4tillfp_EET_", anchor: "mangle.expression",
    }

    CAST {
        id: "cast", title: "cast", role: Value,
        production: "cv type <expression>\n\
            cv type _ <expression>* E\n\
            sc type <expression>\n\
            dc type <expression>\n\
            cc type <expression>\n\
            rc type <expression>",
        explanation:
            "`cv` is a C-style or functional cast. The others are `static_cast`, `dynamic_cast`, \
            `const_cast` and `reinterpret_cast`.",
        example: "_Z5widenIiEDTsclfp_ET_", anchor: "mangle.expression",
    }

    KEYWORD_EXPRESSION {
        id: "keyword-expression", title: "keyword", role: Value,
        production: "st type\n\
            sz <expression>\n\
            at type\n\
            az <expression>\n\
            ti type\n\
            te <expression>\n\
            nx <expression>\n\
            sZ <expression>\n\
            sP argument* E\n\
            tw <expression>\n\
            tr",
        explanation:
            "`sizeof`, `alignof` and `typeid` each have one code for a type and one for an \
            expression. `nx` is `noexcept`, `sZ` and `sP` are `sizeof...`, and `tw` and `tr` are \
            `throw`.",
        example: "_Z4roomIiE3BinIXstT_EEv", anchor: "mangle.expression",
    }

    ALLOCATION {
        id: "allocation", title: "new or delete", role: Value,
        production: "[gs] nw <expression>* _ type E\n\
            [gs] nw <expression>* _ type pi <expression>* E\n\
            [gs] dl <expression>",
        explanation:
            "`new` has its placement arguments, `_`, the type and any initializer. `na` and `da` \
            are the array forms, and `gs` is a leading `::`.",
        example: "_Z4makeIiEDTnw_T_EEv", anchor: "mangle.expression",
    }

    BRACED_LIST {
        id: "braced-list", title: "braced list", role: Value,
        production: "tl type <expression>* E\nil <expression>* E",
        explanation:
            "Values in braces, with a type before them or not. A template argument of class type \
            is written this way, without its trailing zeros.",
        example: "_Z4gridIXtl3DimLi2ELi3EEEEvv", anchor: "mangle.expression",
    }

    DESIGNATOR {
        id: "designator", title: "designator", role: Value,
        production: "di <source-name> <expression>\n\
            dx <expression> <expression>\n\
            dX <expression> <expression> <expression>",
        explanation:
            "`.field = value`, `[index] = value` or `[first ... last] = value` in braces. It also \
            says which member of a union is active.",
        example: "_Z4gridIXtl4Celldi2idLi7EEEEvv", anchor: "mangle.braced-expression",
    }

    FOLD {
        id: "fold", title: "fold", role: Value,
        production: "fl <operator-name> <expression>\n\
            fr <operator-name> <expression>\n\
            fL <operator-name> <expression> <expression>\n\
            fR <operator-name> <expression> <expression>",
        explanation:
            "A fold from the left or the right. A capital letter means that it has an initial \
            value.",
        example: "_Z3sumIJiiEEDTfrplfp_EDpT_", anchor: "mangle.expression",
    }

    SUBOBJECT {
        id: "subobject", title: "subobject", role: Value,
        production: "so type <expression> [<number>] [p] E\n\
            mc type <expression> [<number>] E",
        explanation:
            "A template argument that points into an object gives the object and an offset in \
            bytes. `mc` does the same for a pointer to member that was converted to another \
            class.",
        example: "_Z4lookIXadsoiL_Z4gridE8EEEvv", anchor: "",
    }

    REQUIRES_EXPRESSION {
        id: "requires-expression", title: "requires-expression", role: Value,
        production: "rq <requirement>+ E\nrQ type+ _ <requirement>+ E",
        explanation:
            "`requires { … }`, with parameters after `rQ`.",
        example: "_Z4fillIiEvT_QrqTNS0_4typeEE", anchor: "",
    }

    REQUIREMENT {
        id: "requirement", title: "requirement", role: Value,
        production: "X <expression> [N] [R name]\nT type\nQ <expression>",
        explanation:
            "One line of a requires-expression: an expression that must be valid, a type that \
            must exist, or a constraint that must hold.",
        example: "_Z4fillIiEvT_QrqXppfp_E", anchor: "",
    }

    VENDOR_EXPRESSION {
        id: "vendor-expression", title: "built-in operation", role: Value,
        production: "u <source-name> argument* E\nv digit <source-name> <expression>*",
        explanation:
            "An operation that a compiler defines, such as a type trait: its name, then its \
            operands.",
        example: "_Z4sameIiE3BinIXu9__is_sameT_iEEEv", anchor: "mangle.expression",
    }
}
