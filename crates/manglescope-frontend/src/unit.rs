//! What the parser hands on: the things that have symbols.

use manglescope_symbols::Error;
use manglescope_symbols::model::Generated;

use crate::failure::Span;
use crate::reading::Looks;
use crate::reuse::Findings;
use crate::term::Term;
use crate::{Assumption, Note, Sources, Stdlib};

#[derive(Default)]
pub(crate) struct Unit {
    pub roots: Vec<Root>,
    /// Where each type and name was written, for linked highlighting.
    pub marks: Vec<(Span, Term)>,
    pub assumptions: Vec<Assumption>,
    pub notes: Vec<Note>,
    pub errors: Vec<Error>,
    /// The ABI of libstdc++ that the source chooses by its macro.
    pub stdlib: Option<Stdlib>,
    pub looks: Looks,
    /// Whether a limit ended the work. It is then the last of the errors.
    pub has_stopped: bool,
    pub sources: Sources,
    pub findings: Findings,
}

impl Unit {
    pub fn remark_count(&self) -> usize {
        self.errors.len() + self.notes.len() + self.assumptions.len()
    }
}

#[derive(Clone)]
pub(crate) struct Root {
    pub term: Term,
    pub kind: RootKind,
    pub span: Span,
    /// Those of a function that this declaration wrote out.
    pub parameters: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RootKind {
    /// A function, a variable or a class.
    Declared,
    /// An explicit instantiation, which for a class takes in its members.
    Instantiated,
    /// A lambda outside any function, which a compiler names only when it is first used.
    Closure,
    /// The same with arguments of our own, if the source uses the template nowhere.
    Proposed,
    /// A type written alone.
    Type,
    /// A type whose SYCL name is asked for outside any function.
    StableName,
    /// As in `vtable for Shape`.
    Generated(Generated),
}
