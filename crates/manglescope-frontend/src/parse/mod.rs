//! The C++ parser. It resolves names as it reads, since the grammar depends on them.

mod ambiguity;
mod assume;
mod assume_kind;
mod assume_member;
mod attributes;
mod body;
mod captures;
mod class;
mod cursor;
mod declaration;
mod declarator;
mod default_arguments;
mod demangled;
mod enumeration;
mod expression;
mod function;
mod fundamental;
mod initializer;
mod keywords;
mod lambda;
mod launches;
mod layout_hints;
mod literal;
mod loading;
mod name;
mod namespace;
mod numbering;
mod parameters;
mod primary;
mod propose;
mod recovery;
mod requires;
mod scope;
mod skim;
mod source;
mod specialization;
mod specifiers;
mod standalone;
mod statement;
mod template;
mod unknown_macros;
mod variable;
mod vendors;
mod without_source;

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use manglescope_symbols::limits;
use manglescope_symbols::model::Access;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declaration::{DeclId, Origin};
use crate::declaration::{DeclKind, Template};
use crate::failure::{Cause, Result, Span};
use crate::sema::Sema;
use crate::term::{Name, Term};
use crate::text::{Class, LayoutPragmas, Preprocessor, Token};
use crate::unit::{Root, RootKind, Unit};
use crate::{Note, Options};

pub(crate) use assume_member::Evidence;
pub use loading::SourceCache;
pub(crate) use source::{MOST_ERRORS, Text};
pub(crate) use without_source::EmptyUnit;

/// What the enclosing declarations say of the next one.
#[derive(Clone, Copy)]
struct Context {
    /// The namespace, class or function that new declarations belong to.
    owner: DeclId,
    origin: Origin,
    access: Access,
    extern_c: bool,
    /// That of the namespace block which is open.
    visibility: Option<crate::Linkage>,
    /// How many template parameter lists are in force.
    template_depth: u16,
    /// How many function parameter lists are open.
    parameter_depth: u16,
    /// Whether a `>` would close template arguments.
    in_angles: bool,
    /// Whether this is an ordinary statement, where an unknown name need not be a type.
    in_statement: bool,
    this: Option<Term>,
    /// The variable whose initializer this is.
    initializing: Option<DeclId>,
    /// The parameter whose default argument this is, counted from the last.
    default_argument: Option<u32>,
}

impl Context {
    fn global(origin: Origin) -> Self {
        Self {
            owner: DeclId::GLOBAL,
            origin,
            access: Access::Public,
            extern_c: false,
            visibility: None,
            template_depth: 0,
            parameter_depth: 0,
            in_angles: false,
            in_statement: false,
            this: None,
            initializing: None,
            default_argument: None,
        }
    }
}

/// Where the parser is in one text. Reading a part of the library sets it aside.
struct Input {
    /// The last one is the end.
    tokens: Rc<[Token]>,
    /// For each token, the position after it or after the group that it opens.
    group_ends: Vec<usize>,
    at: usize,
    /// Shared with the bodies that wait for the end of their class.
    frames: Vec<Rc<scope::Frame>>,
    context: Context,
    /// What was read at a position, so that a second look costs nothing and declares nothing twice.
    names: FxHashMap<usize, Result<name::Named>>,
    lambdas: FxHashMap<usize, (Result<Term>, usize)>,
    /// Member functions' bodies, which wait for the outermost class to be complete.
    deferred: Option<Vec<function::Deferred>>,
    function: Option<body::OpenFunction>,
    /// Those of the body or the initializer being read.
    uses: Vec<Term>,
    /// The tokens of the standalone functions ahead that are known already. None, in a text where
    /// such functions are not looked for.
    skippable: Option<VecDeque<Range<usize>>>,
}

impl Input {
    fn new(mut tokens: Vec<Token>, global: Term, origin: Origin) -> Self {
        let end = tokens.last().map_or(0, |token| token.span.end);
        tokens.push(Token::new(Class::End, "", end..end));
        Self {
            group_ends: cursor::group_ends(&tokens),
            tokens: tokens.into(),
            at: 0,
            frames: vec![scope::Frame::of(global).into()],
            context: Context::global(origin),
            names: FxHashMap::default(),
            lambdas: FxHashMap::default(),
            deferred: None,
            function: None,
            uses: Vec::new(),
            skippable: None,
        }
    }
}

struct Parser<'o> {
    sema: Sema<'o>,
    unit: Unit,
    input: Input,
    depth: usize,
    brackets: usize,
    /// Holds the target's macros and none of the user's.
    predefined: Preprocessor,
    loaded: FxHashSet<usize>,
    layout_pragmas: LayoutPragmas,
    /// The alignment that each typedef asks for, by its name and its type.
    aligned_typedefs: FxHashMap<(Name, Term), Term>,
    errors_in_main: usize,
    counts: FxHashMap<numbering::Counted, u32>,
    /// Templates of the source, which may need arguments proposed.
    templates: Vec<DeclId>,
    /// The words of declarations that failed. One of them may be a typedef, so none is guessed at.
    broken: FxHashSet<Rc<str>>,
    /// Whose headers a source for a GPU reads.
    platform: Option<crate::target::Platform>,
}

pub(super) fn parse<'o>(
    text: Text,
    options: &'o Options,
    cache: &mut SourceCache,
) -> (Sema<'o>, Unit) {
    let mut parser = Parser::new(Sema::new(options));
    if let Err(failure) = parser.translation_unit(text, cache) {
        parser.unit.errors.push(failure.error);
        parser.unit.has_stopped = true;
    }
    (parser.sema, parser.unit)
}

impl<'o> Parser<'o> {
    fn new(sema: Sema<'o>) -> Self {
        let input = Input::new(Vec::new(), sema.global(), Origin::Source);
        let predefined = Preprocessor::new(sema.options);
        Self {
            sema,
            unit: Unit::default(),
            input,
            depth: 0,
            brackets: 0,
            predefined,
            loaded: FxHashSet::default(),
            layout_pragmas: LayoutPragmas::default(),
            aligned_typedefs: FxHashMap::default(),
            errors_in_main: 0,
            counts: FxHashMap::default(),
            templates: Vec::new(),
            broken: FxHashSet::default(),
            platform: None,
        }
    }

    /// Runs `work` on other tokens, at global scope.
    fn aside<T>(
        &mut self,
        tokens: Vec<Token>,
        origin: Origin,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let saved =
            std::mem::replace(&mut self.input, Input::new(tokens, self.sema.global(), origin));
        let here = self.sema.here.clone();
        let is_demangled = std::mem::take(&mut self.sema.is_demangled);
        let result = work(self);
        (self.input, self.sema.here, self.sema.is_demangled) = (saved, here, is_demangled);
        result
    }

    /// Runs `work` one level deeper, then closes the scopes that it opened.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let frames = self.input.frames.len();
        let context = self.input.context;
        let result = self.nested(work);
        self.input.frames.truncate(frames);
        self.input.context = context;
        result
    }

    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        // One level of the source passes through up to five levels of the grammar.
        if self.depth >= 5 * limits::NESTING + 16 {
            return self.too_deep();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    #[cold]
    fn too_deep<T>(&self) -> Result<T> {
        Cause::Limit
            .at(self.span(), format!("this nests deeper than the limit of {}", limits::NESTING))
    }

    /// Reads something that may turn out not to be there, and steps back if so.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let start = self.input.at;
        match self.scoped(work) {
            Err(failure) if failure.cause != Cause::Limit => {
                self.input.at = start;
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    fn in_source(&self) -> bool {
        self.input.context.origin == Origin::Source
    }

    fn mark(&mut self, span: Span, term: Term) {
        if self.in_source() {
            self.unit.marks.push((span, term));
        }
    }

    fn note(&mut self, span: Span, message: String) {
        let note = Note { message, span };
        if self.in_source() && self.unit.notes.last() != Some(&note) {
            self.unit.notes.push(note);
        }
    }

    fn root(&mut self, term: Term, kind: RootKind, span: Span, parameters: Vec<Span>) {
        if self.in_source() && !self.sema.terms.is_dependent(term) {
            self.unit.roots.push(Root { term, kind, span, parameters });
        }
    }

    /// Makes a declaration in the present context. Lookup does not find it yet.
    fn create(
        &mut self,
        parent: DeclId,
        name: Name,
        kind: DeclKind,
        template: Option<Rc<Template>>,
    ) -> DeclId {
        let id = self.sema.create(parent, name, kind, template, self.input.context.origin);
        self.sema.set_access(id, self.input.context.access);
        id
    }

    /// The result of `work`, and the uses that it meets.
    fn collecting_uses<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Term>) {
        let outer = std::mem::take(&mut self.input.uses);
        let result = work(self);
        (result, std::mem::replace(&mut self.input.uses, outer))
    }
}
