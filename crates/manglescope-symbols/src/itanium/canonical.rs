//! Finds what a compiler would have written for a valid symbol.
//!
//! Equal bytes can be different entities, for reasons that the symbol does not spell. So only nodes
//! whose structure settles their identity are merged, and a real symbol is never flagged.

use rustc_hash::FxHashSet;

use super::encode::encode_merging;
use super::shape;
use crate::model::{
    Abbreviation, Arena, Builtin, Field, Interner, ItaniumSpelling, Node, NodeId,
    ParameterDeclaration, Special,
};

pub fn canonical(arena: &Arena, root: NodeId) -> Option<String> {
    // A constraint names templates as declared, and those are spelled like their instances.
    // So is a value parameter's type, such as `void_t<T>*`.
    let has_declared_form = |id| {
        matches!(
            arena[id],
            Node::Entity { requires: Some(_), .. }
                | Node::Template { requires: Some(_), .. }
                | Node::ParameterDeclaration(
                    ParameterDeclaration::Constrained(_) | ParameterDeclaration::Value(_)
                )
        )
    };
    // Rust's older scheme borrows the syntax, and ends each name in a hash.
    let is_rust_hash = |id| {
        let Node::Identifier(name) = arena[id] else { return false };
        let hash = arena[name].strip_prefix('h');
        hash.is_some_and(|hash| hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok())
    };
    if arena.ids().any(|id| has_declared_form(id) || is_rust_hash(id)) {
        return None;
    }
    let mut merger = Merger {
        arena: arena.clone(),
        distinct: distinct_nodes(arena),
        twins: Vec::new(),
        shapes: Interner::default(),
        firsts: Vec::new(),
    };
    for id in arena.ids() {
        merger.normalize(id);
        let twin = if merger.may_merge(id) { merger.first_like(id) } else { id };
        merger.twins.push(twin);
    }
    encode_merging(&merger.arena, root, &merger.twins).ok().map(|encoded| encoded.symbol)
}

/// Nodes that may be spelled like another and yet be something else.
fn distinct_nodes(arena: &Arena) -> FxHashSet<NodeId> {
    let is_dependent = arena.ids().any(|id| matches!(arena[id], Node::TemplateParameter { .. }));
    arena
        .ids()
        .filter_map(|id| match arena[id] {
            Node::Local { name, .. } => shape::prefixes(arena, name).last(),
            Node::Special(Special::ConstructionVtable { derived, .. }) => Some(derived),
            // GCC leaves the arguments out of some dependent scopes.
            Node::Nested { scope, .. }
                if is_dependent && matches!(arena[scope], Node::Nested { .. }) =>
            {
                Some(scope)
            }
            // Function templates overload.
            Node::Entity { mut name, .. } => {
                while let Node::Local { name: inner, .. } | Node::EnableIf { name: inner, .. } =
                    arena[name]
                {
                    name = inner;
                }
                Some(shape::without_arguments(arena, name)).filter(|&template| template != name)
            }
            Node::MemberPointer { member, .. } | Node::VendorQualified { ty: member, .. }
                if matches!(arena[member], Node::Function { .. }) =>
            {
                Some(member)
            }
            // All pipes are spelled alike, and Clang numbers its `$_0` afresh in each function.
            Node::Identifier(name)
                if &arena[name] == "ocl_pipe" || arena[name].starts_with(['$', '.']) =>
            {
                Some(id)
            }
            _ => None,
        })
        .collect()
}

struct Merger {
    arena: Arena,
    distinct: FxHashSet<NodeId>,
    /// For each node so far, the first that is the same entity. Parts come before their whole.
    twins: Vec<NodeId>,
    /// Gives one id to nodes that are equal once their parts are replaced by twins.
    shapes: Interner,
    /// For each of those ids, the first such node.
    firsts: Vec<NodeId>,
}

impl Merger {
    fn may_merge(&self, id: NodeId) -> bool {
        match self.arena[id] {
            Node::Builtin(Builtin::Auto | Builtin::DecltypeAuto) => false,
            Node::Builtin(_)
            | Node::Std
            | Node::Abbreviation(_)
            | Node::Identifier(_)
            | Node::AnonymousNamespace(_)
            | Node::Number(_)
            | Node::AbiTagged { .. }
            | Node::Integer { ty: Some(_), .. }
            | Node::Nested { .. }
            | Node::Template { requires: None, .. }
            | Node::Pack(_)
            | Node::Pointer { .. }
            | Node::Qualified { .. }
            | Node::Array { .. }
            | Node::Vector { .. }
            | Node::Complex(_)
            | Node::Function { result: Some(_), exceptions: None, .. } => {
                !self.distinct.contains(&id)
            }
            _ => false,
        }
    }

    fn first_like(&mut self, id: NodeId) -> NodeId {
        let Self { arena, twins, shapes, firsts, .. } = self;
        let (mut node, twin) = (arena[id], |part: &NodeId| twins[part.index()]);
        node.fields(&mut |field| match field {
            Field::Node(part) => *part = twin(part),
            Field::Optional(part) => *part = part.as_ref().map(twin),
            Field::List(list) => {
                *list = shapes.list(&arena[*list].iter().map(twin).collect::<Vec<_>>())
            }
            Field::Text(text) => *text = shapes.text(&arena[*text]),
        });
        let shape = shapes.intern(node).index();
        if shape == firsts.len() {
            firsts.push(id);
        }
        firsts[shape]
    }

    fn is_named(&self, id: NodeId, wanted: &str) -> bool {
        matches!(self.arena[id], Node::Identifier(name) if &self.arena[name] == wanted)
    }

    fn is_in_std(&self, id: NodeId, wanted: &str) -> bool {
        matches!(self.arena[id], Node::Nested { scope, name } if self.arena[scope] == Node::Std && self.is_named(name, wanted))
    }

    /// The arguments after `char` of an instance of `char`.
    fn of_char(&self, id: NodeId) -> Option<(NodeId, &[NodeId])> {
        let Node::Template { name, arguments, .. } = self.arena[id] else { return None };
        let (&first, rest) = self.arena[arguments].split_first()?;
        (self.arena[first] == Node::Builtin(Builtin::Char)).then_some((name, rest))
    }

    fn abbreviation(&self, id: NodeId) -> Option<Abbreviation> {
        let named = |id, names: &[(&str, Abbreviation)]| {
            names
                .iter()
                .find(|(name, _)| self.is_in_std(id, name))
                .map(|&(_, abbreviation)| abbreviation)
        };
        let is = |id, abbreviation| self.arena[id] == Node::Abbreviation(abbreviation);
        let Some((template, [traits, rest @ ..])) = self.of_char(id) else {
            return named(
                id,
                &[
                    ("allocator", Abbreviation::Allocator),
                    ("basic_string", Abbreviation::BasicString),
                ],
            );
        };
        self.of_char(*traits)
            .filter(|(name, more)| more.is_empty() && self.is_in_std(*name, "char_traits"))?;
        match *rest {
            [] => named(
                template,
                &[
                    ("basic_istream", Abbreviation::Istream),
                    ("basic_ostream", Abbreviation::Ostream),
                    ("basic_iostream", Abbreviation::Iostream),
                ],
            ),
            [allocator] => self
                .of_char(allocator)
                .filter(|(name, more)| {
                    more.is_empty()
                        && is(*name, Abbreviation::Allocator)
                        && is(template, Abbreviation::BasicString)
                })
                .map(|_| Abbreviation::String),
            _ => None,
        }
    }

    /// Uses the abbreviations, and drops a needless `N…E` and the qualifiers of parameters.
    fn normalize(&mut self, id: NodeId) {
        match self.arena[id] {
            Node::Nested { scope, .. }
                if self.is_named(scope, "std") && !self.distinct.contains(&scope) =>
            {
                self.arena[scope] = Node::Std;
                self.twins[scope.index()] = self.first_like(scope);
            }
            Node::Function { result, parameters, exceptions, traits } => {
                let plain = |&id: &NodeId| {
                    if let Node::Qualified { ty, .. } = self.arena[id] { ty } else { id }
                };
                let parameters: Vec<NodeId> = self.arena[parameters].iter().map(plain).collect();
                self.arena[id] = Node::Function {
                    result,
                    parameters: self.arena.add_list(&parameters),
                    exceptions,
                    traits,
                };
            }
            _ => {}
        }
        if matches!(
            self.arena[id],
            Node::Identifier(_) | Node::Nested { .. } | Node::Template { .. }
        ) {
            let root = shape::prefixes(&self.arena, id).last().unwrap_or(id);
            if matches!(self.arena[root], Node::Identifier(_) | Node::Std)
                && !self.distinct.contains(&root)
            {
                self.arena.unspell(id, ItaniumSpelling::OtherNesting);
            }
            if let Some(abbreviation) = self.abbreviation(id) {
                self.arena[id] = Node::Abbreviation(abbreviation);
            }
        }
    }
}
