//! The grammar of Numba's symbols.

use crate::grammar::{Role, Rule};

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    [
        &SYMBOL,
        &NAME,
        &IDENTIFIER,
        &WRAPPER,
        &UID,
        &FLAGS,
        &TAG,
        &SCALAR,
        &TYPE,
        &ARGUMENTS,
        &INTEGER,
    ]
    .into_iter()
}

pub(super) static SYMBOL: Rule = Rule {
    id: "numba-symbol",
    title: "Numba symbol",
    role: Role::Structure,
    production: "[<numba-wrapper>] _Z <numba-name> <numba-type>*",
    explanation: "Numba borrows the Itanium scheme for Python functions. It writes no result, no `v` for an empty list, and no substitutions: a repeated type is spelled again.",
    example: "_ZN8__main__3addExx",
    anchor: "",
};

pub(super) static NAME: Rule = Rule {
    id: "numba-name",
    title: "Python name",
    role: Role::Name,
    production: "<numba-identifier> [<numba-uid>] [<numba-flags>] <numba-tag>*\nN [<numba-wrapper>] <numba-identifier>+ [<numba-uid>] [<numba-flags>] <numba-tag>* E",
    explanation: "The module and the qualified name, cut at every dot.",
    example: "_ZN8__main__5Shape4areaEd",
    anchor: "",
};

pub(super) static IDENTIFIER: Rule = Rule {
    id: "numba-identifier",
    title: "escaped name",
    role: Role::Name,
    production: "length characters",
    explanation: "Each UTF-8 byte that C forbids in a name becomes `_xx`, and a leading digit gains `_`. An underscore is left alone, so undoing the escapes is a guess.",
    example: "_ZN8__main__5outer12_3clocals_3e5innerEx",
    anchor: "",
};

pub(super) static WRAPPER: Rule = Rule {
    id: "numba-wrapper",
    title: "wrapper",
    role: Role::Special,
    production: "cfunc.\n7cpython\n08NumbaEnv",
    explanation: "Beside each function Numba makes a wrapper for C callers, a wrapper for the interpreter, and a variable that holds the function's Python objects.",
    example: "_ZN7cpython8__main__3addExx",
    anchor: "",
};

pub(super) static UID: Rule = Rule {
    id: "numba-uid",
    title: "uid",
    role: Role::Modifier,
    production: "B length v number",
    explanation: "A counter of the compilations in the process. It keeps apart functions whose names and types are spelled alike, and it changes from run to run. Until Numba 0.55 it ended the name, after a `$`.",
    example: "_ZN8__main__3fooB2v1B38c8tJTIeFIjxB2IKSgI4CrvQClQZ6FczSBAA_3dE5TupleIifE",
    anchor: "",
};

pub(super) static FLAGS: Rule = Rule {
    id: "numba-flags",
    title: "flags tag",
    role: Role::Modifier,
    production: "B length base64",
    explanation: "The compiler flags that differ from their defaults, compressed against a dictionary of that release's option names, then written in base64 and escaped.",
    example: "_ZN8__main__3fooB2v1B38c8tJTIeFIjxB2IKSgI4CrvQClQZ6FczSBAA_3dE5TupleIifE",
    anchor: "",
};

pub(super) static TAG: Rule = Rule {
    id: "numba-tag",
    title: "other tag",
    role: Role::Modifier,
    production: "B length characters",
    explanation: "A tag that is not the flags of a known release. Extensions can add tags, and the CUDA target compresses its flags against a dictionary of its own.",
    example: "_ZN8__main__3fooB4mineEx",
    anchor: "",
};

pub(super) static SCALAR: Rule = Rule {
    id: "numba-scalar",
    title: "Numba scalar",
    role: Role::Type,
    production: "v | b | a | h | s | t | i | j | x | y | Dh | f | d",
    explanation: "Thirteen types have Itanium codes. `int64` is always `x`, the code of `long long`, and `none` is `v`.",
    example: "_ZN8__main__3addExx",
    anchor: "",
};

pub(super) static TYPE: Rule = Rule {
    id: "numba-type",
    title: "Numba type",
    role: Role::Type,
    production: "<numba-scalar>\n<numba-identifier> [<numba-arguments>]\nN <numba-identifier>+ [<numba-arguments>] E",
    explanation: "Any other type is written from its `mangling_args`: a name and a list of arguments. Most types give their whole printed name and no arguments, so a dot inside one splits it like a scope.",
    example: "_ZN8__main__3sumE5ArrayIdLi2E1C7mutable7alignedE",
    anchor: "",
};

pub(super) static ARGUMENTS: Rule = Rule {
    id: "numba-arguments",
    title: "mangling arguments",
    role: Role::Template,
    production: "I (<numba-type> | <numba-integer>)+ E",
    explanation: "Arrays, tuples and records list their parameters, which are written as template arguments. A string is written as a name. What a type leaves out of the list cannot tell two symbols apart.",
    example: "_ZN8__main__3sumE5ArrayIdLi2E1C7mutable7alignedE",
    anchor: "",
};

pub(super) static INTEGER: Rule = Rule {
    id: "numba-integer",
    title: "Numba integer",
    role: Role::Value,
    production: "Li number E",
    explanation: "An integer among a type's arguments, such as an array's rank. Numba writes a negative one with `-` where Itanium has `n`, and C++ demanglers refuse that.",
    example: "_ZN8__main__3sumE5ArrayIdLi2E1C7mutable7alignedE",
    anchor: "",
};
