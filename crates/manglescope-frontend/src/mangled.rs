//! What mangling a source gives.

use std::ops::Range;

use manglescope_symbols::Error;
use manglescope_symbols::explain::Link;
use manglescope_vocabulary::{Assumption, Label};

use crate::{Linkage, Sources};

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
    /// Tells the file and the line of each span.
    pub sources: Sources,
}

impl Mangled {
    /// A result with nothing left open.
    pub fn new(entities: Vec<Entity>, errors: Vec<Error>) -> Self {
        Self { entities, errors, ..Self::default() }
    }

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
    /// Its other declarations, such as the definition of a member outside its class.
    pub redeclarations: Vec<Range<usize>>,
    /// The main symbol, then its variants and the symbols generated for it.
    pub symbols: Vec<Symbol>,
    /// Whether this instantiates a template with arguments that the source does not give.
    pub proposed: bool,
    /// Whether a library exports it, or each user gets a copy.
    pub linkage: Linkage,
    /// Whether this is a function or a variable whose definition is in another file.
    pub declared_only: bool,
    /// Whether this is a class, or lies within one.
    pub in_class: bool,
}

impl Entity {
    /// Whether this is a `__global__` function of CUDA or HIP.
    pub fn is_kernel(&self) -> bool {
        self.symbols.iter().any(|symbol| matches!(symbol.kind, Label::Kernel | Label::DeviceStub))
    }

    pub fn new(name: String, span: Range<usize>, symbols: Vec<Symbol>) -> Self {
        Self { name, span, symbols, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// As in LLVM IR: without the underscore of Mach-O or x86 C names.
    pub text: String,
    pub kind: Label,
    /// The kind in words, such as "function", "base-object constructor" or "vtable".
    pub label: &'static str,
    /// Which bytes of the source gave which bytes of the symbol.
    pub links: Vec<Link>,
}

impl Symbol {
    pub fn new(text: String, kind: Label, links: Vec<Link>) -> Self {
        Self { text, kind, label: kind.as_str(), links }
    }
}

/// Something worth knowing that is not an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    pub message: String,
    pub span: Range<usize>,
}

impl Note {
    pub fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span }
    }
}
