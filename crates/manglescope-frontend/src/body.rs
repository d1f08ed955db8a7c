//! The little of a function's body that symbols depend on.

use std::ops::Range;

use crate::declaration::DeclId;
use crate::failure::Span;
use crate::term::Term;

#[derive(Debug, Default)]
pub(crate) struct Body {
    pub initializers: Vec<MemberInitializer>,
    /// The first declaration after the body.
    pub horizon: Option<DeclId>,
    pub statements: Vec<Statement>,
    pub branches: Vec<Branch>,
    /// Each use of SYCL's stable name, with its type.
    pub stable_names: Vec<(Term, Span)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MemberInitializer {
    /// A field, a base, or the class itself. It may be an expansion of bases.
    pub member: Term,
    /// The arguments with their brackets, as a `Kind::List` or a `Kind::Braced`.
    pub initializer: Term,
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
    Label,
    Return(Option<Term>),
    Break,
    Continue,
    Unknown,
}

impl Statement {
    /// Whether it is unknown, or a run of expressions of which one is.
    pub fn is_skipped(&self) -> bool {
        let is_unknown = |statement: &Self| matches!(statement, Self::Unknown);
        is_unknown(self) || matches!(self, Self::Block(parts) if parts.iter().any(is_unknown))
    }

    /// Whether it holds a label that belongs to a `switch` around it.
    pub fn holds_case(&self) -> bool {
        let is_or_holds =
            |inner: &Self| matches!(inner, Self::Case(_) | Self::Default) || inner.holds_case();
        match self {
            Self::Block(statements) => statements.iter().any(is_or_holds),
            Self::If { branches, .. } => branches.iter().any(is_or_holds),
            Self::Loop { body, .. } => is_or_holds(body),
            _ => false,
        }
    }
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
