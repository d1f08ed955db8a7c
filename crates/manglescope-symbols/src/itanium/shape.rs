//! Questions about nodes on which the decoder, the encoder and the printer must agree.

use crate::limits;
use crate::model::{Arena, ItaniumSpelling, Keyword, List, Node, NodeId, Operator};

/// Substitutions can chain a name without end. One with more parts than this is never printed.
const PARTS: usize = limits::MODEL_DEPTH;

/// The name without its last template arguments.
#[inline]
pub(super) fn without_arguments(arena: &Arena, id: NodeId) -> NodeId {
    if let Node::Template { name, .. } = arena[id] { name } else { id }
}

/// Whether a compiler writes the name between `N` and `E`.
#[inline]
pub(super) fn is_nested(arena: &Arena, id: NodeId) -> bool {
    matches!(arena[without_arguments(arena, id)], Node::Nested { scope, .. } if !matches!(arena[scope], Node::Std | Node::LocalScope { .. }))
}

/// The last part of a name, with nothing around it: `c` in `a::b<int>::c[abi:x]<char>`.
pub(super) fn last_part(arena: &Arena, mut id: NodeId) -> NodeId {
    for _ in 0..PARTS {
        let (Node::Template { name, .. }
        | Node::Nested { name, .. }
        | Node::Local { name, .. }
        | Node::AbiTagged { name, .. }
        | Node::Attached { name, .. }
        | Node::Discriminated { name, .. }
        | Node::EnableIf { name, .. }
        | Node::Internal(name)
        | Node::Friend(name)) = arena[id]
        else {
            break;
        };
        id = name;
    }
    id
}

/// A name, then each of its prefixes, longest first.
pub(super) fn prefixes(arena: &Arena, id: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(id), |&id| match arena[id] {
        Node::Template { name: prefix, .. }
        | Node::Local { name: prefix, .. }
        | Node::EnableIf { name: prefix, .. }
        | Node::Nested { scope: prefix, .. }
        | Node::InitializerScope { variable: prefix, .. } => Some(prefix),
        _ => None,
    })
    .take(PARTS)
}

/// The arguments that `T_` names in the type of the entity called `name`: the last in that name.
pub(super) fn own_arguments(arena: &Arena, name: NodeId) -> Option<List> {
    prefixes(arena, name).find_map(|id| match arena[id] {
        Node::Template { arguments, .. } => Some(arguments),
        _ => None,
    })
}

/// The name of the function that holds a local name.
pub(super) fn enclosing_function(arena: &Arena, name: NodeId) -> Option<NodeId> {
    let Node::Local { scope, .. } = arena[name] else { return None };
    let Node::LocalScope { function, .. } = arena[scope] else { return None };
    if let Node::Entity { name, .. } = arena[function] { Some(name) } else { None }
}

/// Only a function template's symbol has its result, and not one with no result of its own.
pub(super) fn has_result(arena: &Arena, mut id: NodeId) -> bool {
    while let Node::Local { name, .. } | Node::EnableIf { name, .. } = arena[id] {
        id = name;
    }
    matches!(arena[id], Node::Template { .. })
        && !matches!(
            arena[last_part(arena, id)],
            Node::Constructor { .. } | Node::Destructor { .. } | Node::Conversion(_)
        )
}

/// Clang does not take an inherited constructor for a template, so its name takes no entry.
#[inline]
pub(super) fn is_inherited_like_clang(arena: &Arena, id: NodeId) -> bool {
    let Node::Nested { mut name, .. } = arena[id] else { return false };
    while let Node::AbiTagged { name: untagged, .. } = arena[name] {
        name = untagged;
    }
    matches!(arena[name], Node::Constructor { inherited_from: Some(_), .. })
        && !arena.is_spelled(name, ItaniumSpelling::BaseIsType)
}

/// Whether `name` is the `operator()` of a lambda whose type has other `parameters`.
pub(super) fn contradicts_closure(arena: &Arena, name: NodeId, parameters: List) -> bool {
    let name = if let Node::Local { name, .. } = arena[name] { name } else { name };
    if let Node::Nested { scope, name } = arena[name]
        && arena[last_part(arena, name)] == Node::Operator(Operator::Call)
        && let Node::Closure { signature, .. } = arena[last_part(arena, scope)]
        && let Node::Function { parameters: declared, .. } = arena[signature]
    {
        let nodes = |list: List| arena[list].iter().map(|&id| arena[id]);
        return !nodes(declared).eq(nodes(parameters));
    }
    false
}

pub(super) fn takes_type(keyword: Keyword) -> bool {
    matches!(keyword, Keyword::SizeofType | Keyword::AlignofType | Keyword::TypeidType)
}

/// The prefix forms of these two have `_` after their code.
pub(super) fn is_step(operator: Operator) -> bool {
    matches!(operator, Operator::Increment | Operator::Decrement)
}
