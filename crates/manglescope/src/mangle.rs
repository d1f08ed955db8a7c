//! From source text to symbols.

use std::ops::Range;

use crate::Error;
use crate::explain::Link;
use crate::{Language, Options};

/// The symbols of a source, which may be a whole file or a fragment.
///
/// ```
/// let mangled = manglescope::mangle("void foo(__bf16 b) {}", &Default::default());
/// assert!(mangled.symbols().eq(["_Z3fooDF16b"]));
/// ```
pub fn mangle(source: &str, options: &Options) -> Mangled {
    match options.language {
        Language::Numba => crate::numba::mangle(source, options),
        _ => crate::cxx::mangle(source, options),
    }
}

/// The symbols of a source. Whatever was understood is here, even when there are errors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mangled {
    /// In source order.
    pub entities: Vec<Entity>,
    /// What the source left open and the symbols depend on.
    pub assumptions: Vec<Assumption>,
    pub notes: Vec<Note>,
    pub errors: Vec<Error>,
}

impl Mangled {
    /// The text of every symbol, in source order.
    pub fn symbols(&self) -> impl Iterator<Item = &str> {
        self.entities.iter().flat_map(|entity| &entity.symbols).map(|symbol| symbol.text.as_str())
    }
}

/// A function, variable, class or type that has symbols.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entity {
    /// The qualified name, which is the same on every target. Overloads share it.
    pub name: String,
    /// The declaration in the source.
    pub span: Range<usize>,
    /// The main symbol, then its variants and the symbols generated for it.
    pub symbols: Vec<Symbol>,
    /// Whether this instantiates a template with arguments that the source does not give.
    pub proposed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// As in LLVM IR: without the underscore of Mach-O or x86 C names.
    pub text: String,
    /// What the symbol is, such as "function", "base-object constructor" or "vtable".
    pub label: &'static str,
    /// Which bytes of the source gave which bytes of the symbol.
    pub links: Vec<Link>,
}

/// A guess about something that the source does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assumption {
    /// Put this in `Options::choices`, with another value, to overrule the guess.
    pub key: String,
    /// Such as "`Foo` is not declared: taken as a class".
    pub message: String,
    pub chosen: String,
    /// The usual values, the chosen one included.
    pub alternatives: Vec<String>,
    /// Whether any C++ text is a valid choice, as for a return type or template arguments.
    pub open_ended: bool,
    pub span: Range<usize>,
}

/// Something worth knowing that is not an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    pub message: String,
    pub span: Range<usize>,
}
