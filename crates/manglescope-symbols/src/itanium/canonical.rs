//! Finds what a compiler would have written for a valid symbol.
//!
//! Equal bytes can be different entities, for reasons that the symbol does not spell. So only nodes
//! whose structure settles their identity are merged, and a real symbol is never flagged.

use rustc_hash::{FxHashMap, FxHashSet};

use super::encode::encode_merging;
use super::shape;
use crate::model::{
    Abbreviation, Arena, Builtin, ItaniumSpelling, List, Node, NodeId, ParameterDeclaration,
    Special,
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
    let is_rust_hash = |id| matches!(arena[id], Node::Identifier(name) if name.len() == 17 && arena[name].strip_prefix('h').is_some_and(|hash| u64::from_str_radix(hash, 16).is_ok()));
    if arena.ids().any(|id| has_declared_form(id) || is_rust_hash(id)) {
        return None;
    }
    let mut merger = Merger {
        arena: arena.clone(),
        distinct: distinct_nodes(arena),
        twins: Vec::new(),
        seen: FxHashMap::default(),
    };
    for id in arena.ids() {
        merger.normalize(id);
        let twin = match merger.key(id) {
            Some(key) => *merger.seen.entry(key).or_insert(id),
            None => id,
        };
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

/// A node with its parts blanked, then its text, then the twins of its parts.
type Key = (Node, Box<str>, Vec<NodeId>);

struct Merger {
    arena: Arena,
    distinct: FxHashSet<NodeId>,
    /// For each node so far, the first that is the same entity. Parts come before their whole.
    twins: Vec<NodeId>,
    seen: FxHashMap<Key, NodeId>,
}

impl Merger {
    fn key(&self, id: NodeId) -> Option<Key> {
        let (arena, blank, list) = (&self.arena, self.arena.ids().next()?, List::default());
        let (node, text, parts): (_, _, Vec<NodeId>) = match arena[id] {
            _ if self.distinct.contains(&id) => return None,
            Node::Builtin(Builtin::Auto | Builtin::DecltypeAuto) => return None,
            node @ (Node::Builtin(_) | Node::Std | Node::Abbreviation(_)) => (node, "", vec![]),
            Node::Identifier(text) => (Node::Identifier(Default::default()), &arena[text], vec![]),
            Node::AnonymousNamespace(text) | Node::Number(text) => {
                (Node::Number(Default::default()), &arena[text], vec![])
            }
            Node::AbiTagged { name, tag } => {
                (Node::AbiTagged { name: blank, tag: Default::default() }, &arena[tag], vec![name])
            }
            Node::Integer { ty: Some(ty), negative, digits } => (
                Node::Integer { ty: None, negative, digits: Default::default() },
                &arena[digits],
                vec![ty],
            ),
            Node::Nested { scope, name } => {
                (Node::Nested { scope: blank, name: blank }, "", vec![scope, name])
            }
            Node::Template { name, arguments, requires: None } => (
                Node::Template { name: blank, arguments: list, requires: None },
                "",
                [&[name], &arena[arguments]].concat(),
            ),
            Node::Pack(elements) => (Node::Pack(list), "", arena[elements].to_vec()),
            Node::Pointer { pointee, kind, wide } => {
                (Node::Pointer { pointee: blank, kind, wide }, "", vec![pointee])
            }
            Node::Qualified { ty, qualifiers } => {
                (Node::Qualified { ty: blank, qualifiers }, "", vec![ty])
            }
            Node::Array { element, length } => (
                Node::Array { element: blank, length: None },
                "",
                [&[element], length.as_slice()].concat(),
            ),
            Node::Vector { element, length } => (
                Node::Vector { element: blank, length: None },
                "",
                [&[element], length.as_slice()].concat(),
            ),
            Node::Complex(element) => (Node::Complex(blank), "", vec![element]),
            Node::Function { result: Some(result), parameters, exceptions: None, traits } => (
                Node::Function { result: None, parameters: list, exceptions: None, traits },
                "",
                [&[result], &arena[parameters]].concat(),
            ),
            _ => return None,
        };
        Some((node, text.into(), parts.into_iter().map(|part| self.twins[part.index()]).collect()))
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
                self.twins[scope.index()] =
                    *self.seen.entry((Node::Std, "".into(), vec![])).or_insert(scope);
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
