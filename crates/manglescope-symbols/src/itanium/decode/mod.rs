//! From a symbol to the model.

mod cursor;
mod expressions;
mod literals;
mod names;
mod special;
mod substitutions;
mod templates;
mod types;
mod unnamed;
mod unresolved;

use super::dialect::{self, Dialect, Evidence};
use super::rules::*;
use super::shape;
use crate::grammar::{Silent, Sink, nth};
use crate::model::{
    Arena, EntityTraits, FunctionTraits, ItaniumSpelling, Node, NodeId, Special, Text,
};
use crate::{Error, Style, print::Output};

/// What may stand before `_Z`, with its meaning. A block's function has two underscores more.
const PREFIXES: [(&str, &str); 5] = [
    ("", ""),
    ("_", "the underscore that Mach-O and 32-bit Windows put before every symbol"),
    ("__", "marks the function of a block"),
    ("___", "Mach-O's underscore, then the mark of a block's function"),
    ("cfunc.", "Numba's wrapper for callers in C"),
];

#[inline(always)]
fn prefix(symbol: &str) -> Option<(&'static str, &'static str)> {
    if symbol.starts_with("_Z") { Some(PREFIXES[0]) } else { other_prefix(symbol) }
}

fn other_prefix(symbol: &str) -> Option<(&'static str, &'static str)> {
    PREFIXES
        .into_iter()
        .find(|(prefix, _)| symbol.strip_prefix(prefix).is_some_and(|rest| rest.starts_with("_Z")))
}

pub fn is_symbol(symbol: &str) -> bool {
    prefix(symbol).is_some()
}

/// Reads a whole symbol or a bare type into `arena`, which was reset with it.
pub fn decode<S: Sink>(symbol: &str, arena: &mut Arena, sink: &mut S) -> Result<NodeId, Error> {
    let (dialect, decoded) = dialect::search(|dialect| {
        if !arena.is_empty() {
            arena.reset(symbol);
        }
        Decoder::run(symbol, dialect, arena, &mut Silent::sink())
    });
    if !sink.listens() {
        return decoded;
    }
    arena.reset(symbol);
    Decoder::run(symbol, dialect, arena, sink).decoded
}

/// What the symbol means if it comes from each other compiler that could have written it.
pub fn rival_readings(symbol: &str) -> Vec<String> {
    let mut arena = Arena::default();
    let read = |dialect, arena: &mut Arena| {
        arena.reset(symbol);
        Decoder::run(symbol, dialect, arena, &mut Silent::sink())
    };
    let rivals = read(Dialect::empty(), &mut arena).forks & Dialect::rivals(symbol);
    let text = |dialect| {
        let reading = read(dialect, &mut arena);
        let (root, mut out) =
            (reading.decoded.ok().filter(|_| !reading.implausible)?, Output::default());
        super::print(&arena, root, Style::Llvm, &mut out);
        (!out.is_cut()).then_some(out.text)
    };
    rivals.iter().filter_map(text).collect()
}

/// Its methods give `None` after recording an error.
struct Decoder<'a, S> {
    input: &'a str,
    at: usize,
    arena: &'a mut Arena,
    sink: &'a mut S,
    error: Option<Error>,
    depth: usize,
    /// Of template argument lists alone, which take the most call stack to encode.
    template_depth: usize,
    table: usize,
    dialect: Dialect,
    evidence: Evidence,
    /// The name of the outermost function, while each `T_` must be one of its arguments.
    function: Option<NodeId>,
    /// In `operator T`, the arguments after `T_` are the operator's.
    in_conversion: bool,
    in_constraint: bool,
    /// Where the last template argument began: only there can a template stand alone.
    argument_at: usize,
    /// The template whose arguments are being read, which cannot be one of them.
    template: Option<NodeId>,
}

impl<'a, S: Sink> Decoder<'a, S> {
    fn run(
        input: &'a str,
        dialect: Dialect,
        arena: &'a mut Arena,
        sink: &'a mut S,
    ) -> dialect::Reading {
        let table = sink.begin_table("Substitutions", 0);
        let mut decoder = Self {
            input,
            at: 0,
            arena,
            sink,
            error: None,
            depth: 0,
            template_depth: 0,
            table,
            dialect,
            evidence: Evidence::default(),
            function: None,
            in_conversion: false,
            in_constraint: false,
            argument_at: 0,
            template: None,
        };
        let root = decoder.mangled_name();
        if root.is_none() && !input.is_ascii() && is_symbol(input) {
            decoder.evidence.forks |= Dialect::LENGTH_IN_CHARACTERS;
        }
        let decoded = root.ok_or_else(|| {
            decoder
                .error
                .take()
                .unwrap_or_else(|| Error::new("the symbol cannot be read", decoder.at..input.len()))
        });
        dialect::Reading {
            decoded,
            forks: decoder.evidence.forks,
            implausible: decoder.evidence.is_against(input),
        }
    }

    // <mangled-name> ::= _Z <encoding> [. <suffix>] | <type>
    fn mangled_name(&mut self) -> Option<NodeId> {
        self.open(&MANGLED_NAME);
        let root = match prefix(self.input) {
            Some(prefix) => self.symbol(prefix)?,
            None if self.peek() == b'Z' && self.follows(Dialect::NO_UNDERSCORE) => {
                self.part(1, "`_Z`, less the underscore that Windows debuggers remove");
                let symbol = self.encoding()?;
                self.add(Node::Special(Special::WithoutUnderscore(symbol)))
            }
            None => self.ty()?,
        };
        if self.at < self.input.len() {
            return self.expected("the end of the symbol");
        }
        Some(self.close(root, "`{}`"))
    }

    fn symbol(&mut self, (prefix, meaning): (&str, &'static str)) -> Option<NodeId> {
        if !prefix.is_empty() {
            self.leaf(&DECORATION, prefix.len(), meaning);
        }
        self.part(2, "starts a mangled C++ name");
        let mut symbol = self.encoding()?;
        let mut prefix = 0..prefix.len();
        if self.input.starts_with("___") {
            prefix.end -= 2;
            symbol = self.block_invocation(symbol)?;
        }
        let suffix = self.at;
        self.suffixes();
        let counts_characters = self.dialect.contains(Dialect::LENGTH_IN_CHARACTERS);
        if prefix.is_empty() && suffix == self.at && !counts_characters {
            return Some(symbol);
        }
        let id = self.add(Node::Special(Special::Decorated {
            prefix: Text::of_input(prefix),
            symbol,
            suffix: Text::of_input(suffix..self.at),
        }));
        self.spelled_if(counts_characters, id, ItaniumSpelling::LengthInCharacters)
    }

    #[inline]
    fn at_encoding_end(&self) -> bool {
        matches!(self.peek(), 0 | b'E' | b'.' | b'_' | b'$')
    }

    // <encoding> ::= <name> [<bare-function-type> [Q <expression>]] | <special-name>
    fn encoding(&mut self) -> Option<NodeId> {
        self.descend()?;
        let outer = (self.function.take(), self.in_conversion, self.in_constraint);
        (self.in_conversion, self.in_constraint) = (false, false);
        let id =
            if matches!(self.peek(), b'T' | b'G') { self.special_name() } else { self.entity() };
        (self.function, self.in_conversion, self.in_constraint) = outer;
        self.depth -= 1;
        id
    }

    /// Settles once what `T_` names in an entity, since an explanation asks at each of its parts.
    fn bind(&mut self, name: NodeId) {
        // A member of a local class sees the arguments of the function around it.
        let inherited =
            || self.arena.bindings.get(&shape::enclosing_function(self.arena, name)?).copied();
        if let Some(arguments) = shape::own_arguments(self.arena, name).or_else(inherited) {
            self.arena.bindings.insert(name, arguments);
        }
    }

    fn entity(&mut self) -> Option<NodeId> {
        self.open(&ENCODING);
        let mut traits = FunctionTraits::default();
        let mut name = self.name(Some(&mut traits))?;
        self.sink.not_entered("a function's or a variable's own name never does");
        self.bind(name);
        if self.at_encoding_end() && traits == FunctionTraits::default() {
            let meaning = if self.depth == 1 {
                "the variable `{}`, whose type is not recorded"
            } else {
                "`{}`, whose type is not recorded"
            };
            return self.finish(
                Node::Entity { name, ty: None, requires: None, traits: EntityTraits::default() },
                meaning,
            );
        }
        self.function = (self.depth == 1).then_some(name);
        if self.sees("Ua9enable_ifI") {
            self.begin(&ENABLE_IF, 13, "Clang's `enable_if` attribute");
            let conditions = self.list_to_end(Self::template_argument, "ends the conditions")?;
            self.sink
                .close(self.at, None, || "the conditions under which this overload exists".into());
            name = self.add(Node::EnableIf { name, conditions });
            self.bind(name);
        }
        self.open(&BARE_FUNCTION_TYPE);
        let result = if shape::has_result(self.arena, name) { Some(self.result()?) } else { None };
        let parameters =
            self.parameters(&mut traits, |this| this.at_encoding_end() || this.peek() == b'Q')?;
        if !self.evidence.forks.is_empty() {
            self.evidence.has_odd_type |= shape::contradicts_closure(self.arena, name, parameters);
        }
        let meaning = if result.is_some() {
            "the result and the parameters: `{}`"
        } else {
            "the parameters `{}`"
        };
        let ty =
            self.finish(Node::Function { result, parameters, exceptions: None, traits }, meaning);
        let requires = self.requires_clause()?;
        self.finish(
            Node::Entity { name, ty, requires, traits: EntityTraits::default() },
            "the function `{}`",
        )
    }
}
