rules! {
    VTABLE {
        id: "vtable", title: "vtable", role: Special,
        production: "TV type\nTT type",
        explanation:
            "`TV` is a class's table of virtual functions. It is emitted with the first virtual \
            function that is not inline, so an undefined vtable usually means that function has \
            no body. `TT` lists the vtables used while virtual bases are built.",
        example: "_ZTV4Silo", anchor: "mangling-special-vtables",
    }

    CONSTRUCTION_VTABLE {
        id: "construction-vtable", title: "construction vtable", role: Special,
        production: "TC type <number> _ type",
        explanation:
            "The vtable that a base has while its constructor runs within a derived object: the \
            derived class, the base's offset, then the base.",
        example: "_ZTC4Barn0_4Silo", anchor: "",
    }

    TYPEINFO {
        id: "typeinfo", title: "type information", role: Special,
        production: "TI type\nTS type",
        explanation:
            "`TI` is the object behind `typeid`, `dynamic_cast` and exceptions, and `TS` is its \
            name as a string. Code built with `-fno-rtti` leaves them out.",
        example: "_ZTI4Silo", anchor: "mangling-special-vtables",
    }

    THUNK {
        id: "thunk", title: "thunk", role: Special,
        production: "T <call-offset> <encoding>\n\
            Tc <call-offset> <call-offset> <encoding>",
        explanation:
            "When a virtual function is called through a base that is not at the start of the \
            object, a thunk moves `this` and jumps to the real function. `Tc` also moves a \
            covariant result.",
        example: "_ZThn8_N4Barn4openEv", anchor: "mangling-special-thunks",
    }

    CALL_OFFSET {
        id: "call-offset", title: "adjustment", role: Value,
        production: "h <number> _\nv <number> _ <number> _",
        explanation:
            "`h` moves a pointer by a fixed number of bytes. `v` then adds an amount read from \
            the vtable, since a virtual base has no fixed place.",
        example: "_ZTv0_n24_N4BarnD1Ev", anchor: "mangle.call-offset",
    }

    GUARD_VARIABLE {
        id: "guard-variable", title: "guard variable", role: Special,
        production: "GV name",
        explanation:
            "The flag that makes sure that a static variable is initialized once, even across \
            threads.",
        example: "_ZGVZ4tillvE5count", anchor: "mangling-special-guards",
    }

    REFERENCE_TEMPORARY {
        id: "reference-temporary", title: "reference temporary", role: Special,
        production: "GR name [base-36 number] _",
        explanation:
            "A temporary whose life is extended because a static reference is bound to it.",
        example: "_ZGR5limit_", anchor: "mangling-special-temporaries",
    }

    THREAD_LOCAL {
        id: "thread-local", title: "thread-local helper", role: Special,
        production: "TH name\nTW name",
        explanation:
            "A `thread_local` variable is reached through the wrapper `TW`, which calls the \
            initializer `TH` on first use in each thread.",
        example: "_ZTW5depth", anchor: "",
    }

    TEMPLATE_OBJECT {
        id: "template-object", title: "template parameter object", role: Special,
        production: "TA argument",
        explanation:
            "A template argument of class type is one constant object in the whole program, named \
            after its value.",
        example: "_ZTAXtl3DimLi2ELi3EEE", anchor: "",
    }

    FUNCTION_COPY {
        id: "function-copy", title: "function copy", role: Special,
        production: "GTt <encoding>\nGTn <encoding>\nGA <encoding>",
        explanation:
            "`GTt` is the entry to a function for transactional memory and `GTn` the one outside \
            it. `GA` is a hidden alias.",
        example: "_ZGTtNKSt9exception4whatEv", anchor: "mangling-transaction-safe",
    }

    MODULE_INITIALIZER {
        id: "module-initializer", title: "module initializer", role: Special,
        production: "GI <module-name>",
        explanation:
            "The function that initializes a module's variables. Each file that imports the \
            module calls it.",
        example: "_ZGIW4farm", anchor: "",
    }

    BLOCK_INVOCATION {
        id: "block-invocation", title: "block", role: Special,
        production: "__ _Z <encoding> _block_invoke [_ number]",
        explanation:
            "Clang names the body of a block after the function that it stands in.",
        example: "___Z4tillv_block_invoke", anchor: "",
    }

    CLONE_SUFFIX {
        id: "clone-suffix", title: "suffix", role: Special,
        production: ". word (. number)*",
        explanation:
            "An optimizer that copies or splits a function adds a suffix after a dot. A copy may \
            take other parameters than its name says.",
        example: "_Z4tillv.constprop.0", anchor: "mangling-structure",
    }
}
