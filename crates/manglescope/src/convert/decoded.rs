//! A symbol to convert, and what its compiler decides in it.

use manglescope_frontend::Given;
use manglescope_symbols::foreign::Foreign;
use manglescope_symbols::model::{
    Arena, Builtin, Field, Node, NodeId, ParameterDeclaration, Special::*,
};
use manglescope_symbols::print::Output;
use manglescope_symbols::{itanium, msvc};
use rustc_hash::FxHashSet;

use crate::{Error, Label, Options, Scheme, Style};
use manglescope_vocabulary::target::{Compiler, Habit};

/// An entity's name is for a list, where more would not fit.
const NAME_BYTES: usize = 1000;

pub(crate) struct Decoded {
    pub scheme: Scheme,
    /// Without Mach-O's underscore, and without the suffix.
    pub symbol: String,
    /// Such as `.cold`.
    pub suffix: String,
    pub(super) arena: Arena,
    root: NodeId,
}

impl Decoded {
    pub fn new(given: &str) -> Result<Self, Error> {
        if let Some(foreign) = Foreign::of(given) {
            let message = format!(
                "only Itanium and MSVC symbols convert, and this is a symbol of {}",
                foreign.name()
            );
            return Err(Error::new(message, 0..given.len()));
        }
        let (scheme, mut arena) = (Scheme::to_read(given), Arena::default());
        let mut root = scheme.decode(given, &mut arena)?;
        let (mut symbol, mut suffix) = (given, "");
        if let Node::Special(Decorated { prefix, symbol: inner, suffix: end }) = arena[root]
            && matches!(&arena[prefix], "" | "_")
        {
            (symbol, suffix) =
                given[prefix.len()..].split_at(given.len() - prefix.len() - end.len());
            root = inner;
        }
        Ok(Self { scheme, symbol: symbol.into(), suffix: suffix.into(), arena, root })
    }

    pub fn given<'a>(&'a self, origin: &'a Options) -> Given<'a> {
        Given { arena: &self.arena, root: self.root, origin }
    }

    /// Each before its parts. The arena also has nodes that the decoder made on its way.
    pub(super) fn nodes(&self) -> impl Iterator<Item = (NodeId, Node)> {
        let (mut pending, mut seen) = (vec![self.root], FxHashSet::default());
        std::iter::from_fn(move || {
            let id = pending.pop()?;
            let mut add =
                |ids: &[NodeId]| pending.extend(ids.iter().filter(|&&id| seen.insert(id)));
            { self.arena[id] }.fields(&mut |field| match field {
                Field::Node(id) => add(&[*id]),
                Field::Optional(id) => add(id.as_slice()),
                Field::List(list) => add(&self.arena[*list]),
                Field::Text(_) => {}
            });
            Some((id, self.arena[id]))
        })
    }

    pub(super) fn name(&self) -> String {
        let mut out = Output::with_limit(NAME_BYTES);
        self.scheme.print(&self.arena, self.root, Style::NameOnly, &mut out);
        out.text
    }

    pub(super) fn label(&self) -> Label {
        let Node::Entity { mut name, ty, .. } = self.arena[self.root] else { return Label::Symbol };
        while let Node::Template { name: inner, .. }
        | Node::Nested { name: inner, .. }
        | Node::Local { name: inner, .. }
        | Node::AbiTagged { name: inner, .. } = self.arena[name]
        {
            name = inner;
        }
        match self.arena[name] {
            Node::Constructor { variant: Some(1), .. } => Label::CompleteConstructor,
            Node::Constructor { variant: Some(2), .. } => Label::BaseConstructor,
            Node::Constructor { .. } => Label::Constructor,
            Node::Destructor { variant: Some(0) } => Label::DeletingDestructor,
            Node::Destructor { variant: Some(1) } => Label::CompleteDestructor,
            Node::Destructor { variant: Some(2) } => Label::BaseDestructor,
            Node::Destructor { .. } => Label::Destructor,
            _ if ty.is_some_and(|ty| matches!(self.arena[ty], Node::Function { .. })) => {
                Label::Function
            }
            _ => Label::Variable,
        }
    }

    /// Whether it takes every substitution that it could.
    pub(super) fn is_as_compilers_write(&self) -> bool {
        self.scheme == Scheme::Msvc
            || itanium::canonical(&self.arena, self.root).is_none_or(|usual| usual == self.symbol)
    }

    /// What is the same in every symbol that a C++ compiler writes for the declaration.
    pub(super) fn usual_form(&self) -> Option<String> {
        let (mut arena, is_msvc) = (self.arena.clone(), self.scheme == Scheme::Msvc);
        for id in arena.ids() {
            match arena[id] {
                // Its name is a hash of the file's path.
                Node::AnonymousNamespace(_) if is_msvc => {
                    arena[id] = Node::AnonymousNamespace(arena.add_text("0x0"));
                }
                // OpenCL's address spaces take a slot even where they write nothing.
                Node::Qualified { ty, qualifiers } if !is_msvc && qualifiers.is_empty() => {
                    arena[id] = arena[ty];
                }
                _ => {}
            }
        }
        if is_msvc {
            msvc::canonical(&arena, self.root)
        } else {
            itanium::canonical(&arena, self.root)
        }
    }

    /// The symbol without the parameter declarations and constraints, if `compiler` writes none.
    pub(super) fn for_older(&self, compiler: Compiler) -> Option<String> {
        if compiler.has(Habit::DeclaresParameters)
            || !self.nodes().any(|(_, node)| is_declaration(node))
        {
            return None;
        }
        let mut arena = self.arena.clone();
        for id in arena.ids() {
            match arena[id] {
                Node::Template { name, arguments, .. } => {
                    let plain = |&item: &NodeId| match arena[item] {
                        Node::DeclaredArgument { argument, .. } => argument,
                        _ => item,
                    };
                    let items: Vec<_> = arena[arguments].iter().map(plain).collect();
                    arena[id] =
                        Node::Template { name, arguments: arena.add_list(&items), requires: None };
                }
                Node::Entity { name, ty, traits, .. } => {
                    arena[id] = Node::Entity { name, ty, requires: None, traits };
                }
                _ => {}
            }
        }
        Some(self.scheme.encode(&arena, self.root).ok()?.symbol)
    }

    /// A part of an Itanium symbol that `compiler` may write in another way.
    pub(super) fn compiler_dependent(&self, compiler: Compiler) -> Option<&'static str> {
        if self.scheme == Scheme::Msvc {
            return None;
        }
        let is = |id, builtin| self.arena[id] == Node::Builtin(builtin);
        self.nodes().find_map(|(_, node)| match node {
            Node::DeclaredArgument { declaration, .. }
                if matches!(self.arena[declaration],
                    Node::ParameterDeclaration(ParameterDeclaration::Value(ty)) if is(ty, Builtin::Auto)) =>
            {
                None
            }
            _ if is_declaration(node) && !compiler.has(Habit::DeclaresDependentParameters) => Some(DECLARATION),
            Node::ConceptApart(_) | Node::ConstrainedAuto { .. } => Some(DECLARATION),
            Node::TypeLiteral(ty) | Node::Integer { ty: Some(ty), .. } if is(ty, Builtin::Nullptr) => {
                Some("`nullptr`")
            }
            Node::AnonymousNamespace(_) => Some("an anonymous namespace"),
            Node::Constructor { inherited_from: Some(_), .. }
            | Node::Constructor { variant: Some(3..), .. }
            | Node::Destructor { variant: Some(3..) }
            | Node::Special(ConstructionVtable { .. }) => Some("this kind of symbol"),
            Node::Expression(_) => Some(EXPRESSION),
            _ => self.is_unnamed(node).then_some(UNNAMED),
        })
    }

    fn is_unnamed(&self, node: Node) -> bool {
        match node {
            Node::Identifier(name) => self.arena[name].starts_with("$_"),
            Node::Closure { .. }
            | Node::PlacedClosure { .. }
            | Node::UnnamedType { .. }
            | Node::UnnamedEnum { .. } => true,
            _ => false,
        }
    }
}

const DECLARATION: &str = "a template parameter's type or constraint";
const EXPRESSION: &str = "an expression";
const UNNAMED: &str = "a lambda or unnamed type";

/// What Clang has recorded since version 18, and GCC since 14.
fn is_declaration(node: Node) -> bool {
    matches!(
        node,
        Node::DeclaredArgument { .. }
            | Node::Entity { requires: Some(_), .. }
            | Node::Template { requires: Some(_), .. }
    )
}
