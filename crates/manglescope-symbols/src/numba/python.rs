//! Prints a decoded type as Python.

use super::escape::unescape_type;

/// A type or a value of `mangling_args`, as a symbol has it.
pub(super) enum Value<'s> {
    Scalar(&'s str),
    Integer(&'s str),
    /// The parts are still escaped.
    Named {
        parts: Vec<&'s str>,
        arguments: Vec<Value<'s>>,
    },
}

impl Value<'_> {
    /// As Numba prints it. Where the symbol has lost too much for that, as its `mangling_args`.
    pub fn printed(&self) -> String {
        let Self::Named { parts, arguments } = self else { return self.exact() };
        let name = unescape_type(parts);
        let all: Vec<_> = arguments.iter().map(Self::printed).collect();
        match (
            name.as_str(),
            &arguments[..],
            &all.iter().map(String::as_str).collect::<Vec<_>>()[..],
        ) {
            (
                "Array",
                [_, Self::Integer(_), ..],
                [
                    element,
                    rank,
                    layout,
                    access @ ("mutable" | "readonly"),
                    alignment @ ("aligned" | "unaligned"),
                ],
            ) => {
                let alignment = if *alignment == "aligned" { "" } else { "unaligned " };
                let access = if *access == "mutable" { "" } else { "readonly " };
                format!("{alignment}{access}array({element}, {rank}d, {layout})")
            }
            ("UniTuple" | "StarArgUniTuple", [_, Self::Integer(_)], [element, length]) => {
                format!("{name}({element} x {length})")
            }
            ("Tuple" | "StarArgTuple", ..) => format!("{name}({})", all.join(", ")),
            (_, [], _) => name,
            _ => format!("mangling_args('{name}', {})", all.join(", ")),
        }
    }

    /// With no escape undone, so that it mangles to the same bytes whatever they are.
    pub fn exact(&self) -> String {
        match self {
            Self::Scalar(text) | Self::Integer(text) => (*text).to_owned(),
            Self::Named { parts, arguments } => {
                arguments
                    .iter()
                    .fold(format!("mangling_args('{}'", parts.join(".")), |text, argument| {
                        text + ", " + &argument.exact()
                    })
                    + ")"
            }
        }
    }

    /// What the type's `mangling_args` property returns.
    pub fn mangling_args(&self) -> String {
        let Self::Named { parts, arguments } = self else { return self.exact() };
        let name = unescape_type(parts);
        let is_string = |index| index >= 2 && matches!(name.as_str(), "Array" | "NestedArray");
        let arguments: Vec<_> = arguments
            .iter()
            .enumerate()
            .map(|(index, argument)| {
                if is_string(index) {
                    format!("'{}'", argument.printed())
                } else {
                    argument.printed()
                }
            })
            .collect();
        format!("('{name}', [{}])", arguments.join(", "))
    }
}
