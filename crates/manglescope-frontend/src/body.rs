//! The little of a function's body that symbols depend on.

use std::ops::Range;

use crate::declaration::DeclId;
use crate::failure::Span;
use crate::term::Term;

#[derive(Debug, Default)]
pub(crate) struct Body {
    /// A constructor's: each field or base, with its arguments as a `Kind::Braced`.
    pub initializers: Vec<(Term, Term)>,
    pub statements: Vec<Statement>,
    pub branches: Vec<Branch>,
    /// Each use of SYCL's stable name, with its type.
    pub stable_names: Vec<(Term, Span)>,
}

/// An expression that is `None` was not understood.
#[derive(Debug)]
pub(crate) enum Statement {
    Block(Vec<Statement>),
    Expression(Term),
    Local(DeclId),
    If { constant: bool, condition: Option<Term>, branches: Box<[Statement; 2]> },
    Loop { tests_first: bool, condition: Option<Term>, step: Box<Statement>, body: Box<Statement> },
    Switch { value: Option<Term>, body: Box<Statement> },
    Case(Option<Term>),
    Default,
    Return(Option<Term>),
    Break,
    Continue,
    Unknown,
}

/// One side of an `if constexpr`, which has symbols only where it is kept.
#[derive(Debug)]
pub(crate) struct Branch {
    pub condition: Option<Term>,
    pub kept_if: bool,
    /// Among the function's uses and its members.
    pub uses: Range<usize>,
    pub members: Range<usize>,
}
