//! What a symbol holds that its text does not show.

use manglescope_symbols::grammar::Silent;
use manglescope_symbols::itanium;
use manglescope_symbols::model::{
    Arena, Builtin, Field, Microsoft, Node, NodeId, ParameterDeclaration, Special::*,
};
use manglescope_symbols::msvc::shape::plain;
use rustc_hash::FxHashSet;

use crate::{Error, Scheme};
use manglescope_vocabulary::target::{Compiler, Habit};

pub(super) struct Decoded {
    pub scheme: Scheme,
    arena: Arena,
    root: NodeId,
}

impl Decoded {
    pub fn new(symbol: &str) -> Result<Self, Error> {
        let (scheme, mut arena) = (Scheme::to_read(symbol), Arena::default());
        let root = scheme.decode(symbol, &mut arena, &mut Silent)?;
        Ok(Self { scheme, arena, root })
    }

    /// The arena also has nodes that the decoder made on its way.
    fn nodes(&self) -> impl Iterator<Item = Node> {
        let (mut pending, mut seen) = (vec![self.root], FxHashSet::default());
        std::iter::from_fn(move || {
            let node = self.arena[pending.pop()?];
            let mut add =
                |ids: &[NodeId]| pending.extend(ids.iter().filter(|&&id| seen.insert(id)));
            { node }.fields(&mut |field| match field {
                Field::Node(id) => add(&[*id]),
                Field::Optional(id) => add(id.as_slice()),
                Field::List(list) => add(&self.arena[*list]),
                Field::Text(_) => {}
            });
            Some(node)
        })
    }

    /// `symbol` without Mach-O's underscore, and apart from a suffix such as `.cold`.
    pub fn undecorated<'s>(&self, symbol: &'s str) -> (&'s str, &'s str) {
        match self.arena[self.root] {
            Node::Special(Decorated { prefix, suffix, .. }) => {
                let start = usize::from(&self.arena[prefix] == "_");
                symbol[start..].split_at(symbol.len() - suffix.len() - start)
            }
            _ => (symbol, ""),
        }
    }

    pub fn is_deleting_destructor(&self) -> bool {
        self.nodes().any(|node| node == Node::Destructor { variant: Some(0) })
    }

    pub fn has_vendor_qualifier(&self) -> bool {
        self.nodes().any(|node| matches!(node, Node::VendorQualified { .. }))
    }

    /// Gives each template the arguments that `rewrite` makes of its own.
    fn rewrite_arguments(&mut self, rewrite: fn(&Arena, &mut Vec<NodeId>)) {
        for id in self.arena.ids() {
            if let Node::Template { name, arguments, requires } = self.arena[id] {
                let mut items = self.arena[arguments].to_vec();
                rewrite(&self.arena, &mut items);
                let arguments = self.arena.add_list(&items);
                self.arena[id] = Node::Template { name, arguments, requires };
            }
        }
    }

    /// The symbol without the parameter declarations and constraints, if `compiler` writes none.
    pub fn for_older(mut self, compiler: Compiler) -> Option<String> {
        if compiler.has(Habit::DeclaresParameters) || !self.nodes().any(is_declaration) {
            return None;
        }
        self.rewrite_arguments(|arena, items| {
            for item in items {
                if let Node::DeclaredArgument { argument, .. } = arena[*item] {
                    *item = argument;
                }
            }
        });
        for id in self.arena.ids() {
            if let Node::Entity { requires, .. } | Node::Template { requires, .. } =
                &mut self.arena[id]
            {
                *requires = None;
            }
        }
        Some(self.scheme.encode(&self.arena, self.root).ok()?.symbol)
    }

    /// What two Itanium symbols share if they convert alike. MSVC's scheme shows neither internal
    /// linkage nor a last pack that has elements.
    pub fn essence(symbol: &str, for_msvc: bool) -> Option<String> {
        let mut own = Self::new(symbol).ok().filter(|own| own.scheme == Scheme::Itanium)?;
        for id in own.arena.ids() {
            match own.arena[id] {
                Node::Qualified { ty, qualifiers } if qualifiers.is_empty() => {
                    own.arena[id] = own.arena[ty]
                }
                Node::Internal(name) if for_msvc => own.arena[id] = own.arena[name],
                _ => {}
            }
        }
        if for_msvc {
            own.rewrite_arguments(|arena, items| {
                if let Some(Node::Pack(pack)) = items.last().map(|&last| arena[last])
                    && !pack.is_empty()
                {
                    items.pop();
                    items.extend(&arena[pack]);
                }
            });
        }
        itanium::canonical(&own.arena, own.root)
    }

    /// A part of an Itanium symbol that `compiler` may write in another way.
    pub fn compiler_dependent(&self, compiler: Compiler) -> Option<&'static str> {
        let is = |id, builtin| self.arena[id] == Node::Builtin(builtin);
        self.nodes().find_map(|node| match node {
            Node::DeclaredArgument { declaration, .. }
                if matches!(self.arena[declaration],
                    Node::ParameterDeclaration(ParameterDeclaration::Value(ty)) if is(ty, Builtin::Auto)) =>
            {
                None
            }
            _ if is_declaration(node) && compiler.is_gcc() => Some(DECLARATION),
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
            Node::Identifier(name) => ["$_", "<lambda", "<unnamed"]
                .iter()
                .any(|start| self.arena[name].starts_with(start)),
            Node::Closure { .. }
            | Node::PlacedClosure { .. }
            | Node::UnnamedType { .. }
            | Node::UnnamedEnum { .. } => true,
            _ => false,
        }
    }

    /// What may keep the text from declaring the symbol again, the surest first.
    pub fn obstacle(&self) -> Option<&'static str> {
        let rank = |node| match node {
            Node::Special(Thunk { .. } | ConstructionVtable { .. })
            | Node::Microsoft(Microsoft::Thunk { .. }) => Some((0, "offsets in a class")),
            _ if self.is_unnamed(node) => Some((1, UNNAMED)),
            _ if is_declaration(node) => Some((2, DECLARATION)),
            Node::VendorQualified { .. } => Some((3, "a vendor's qualifier")),
            Node::Expression(_) => Some((4, EXPRESSION)),
            Node::PackExpansion(_) | Node::Microsoft(Microsoft::Pack(_)) => Some((5, "a pack")),
            Node::TemplateParameter { .. } => Some((6, "dependent types")),
            Node::Pack(_) => Some((7, "a pack")),
            _ => None,
        };
        self.nodes().filter_map(rank).min().map(|(_, what)| what)
    }

    /// Whether each template, outside `std` unless `with_std`, has a value with no type.
    pub fn untyped_values(&self, with_std: bool) -> impl Iterator<Item = bool> {
        let node = |id| self.arena[plain(&self.arena, id)];
        self.nodes().filter_map(move |template| {
            let Node::Template { mut name, arguments, .. } = template else { return None };
            while let Node::Nested { scope: outer, .. } | Node::Template { name: outer, .. } =
                node(name)
            {
                name = outer;
            }
            let in_std = matches!(node(name), Node::Identifier(text) if &self.arena[text] == "std");
            let is_untyped = |&id| matches!(node(id), Node::Integer { ty: None, .. });
            (with_std || !in_std).then(|| self.arena[arguments].iter().any(is_untyped))
        })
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
