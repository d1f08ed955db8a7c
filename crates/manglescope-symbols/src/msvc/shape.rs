//! Questions about nodes that reading, writing and printing must answer alike.

use super::codes::{CLASS_KEYS, CONVENTIONS, CV, row_of};
use crate::model::{
    Arena, Builtin, ClassKey, Convention, FunctionFlags, FunctionTraits, List, Microsoft, Node,
    NodeId, Qualifiers,
};

/// One step of a qualified name.
#[derive(Clone, Copy, PartialEq)]
pub struct Component {
    pub name: NodeId,
    pub arguments: Option<List>,
}

/// Splits a name into its innermost step and its scope.
#[inline]
pub fn split_name(arena: &Arena, id: NodeId) -> (Component, Option<NodeId>) {
    let (name, arguments) = match arena[id] {
        Node::Template { name, arguments, .. } => (name, Some(arguments)),
        _ => (id, None),
    };
    match arena[name] {
        Node::Nested { scope, name } => (Component { name, arguments }, Some(scope)),
        _ => (Component { name, arguments }, None),
    }
}

/// A type under its qualifiers. Two layers differ only on a pointer, whose qualifiers are
/// written twice: by whatever holds it (`outer`) and in its first letter (`own`).
#[derive(Clone, Copy)]
pub struct Layers {
    pub core: NodeId,
    pub outer: Qualifiers,
    pub own: Qualifiers,
    pub count: u8,
}

#[inline]
pub fn layers(arena: &Arena, id: NodeId) -> Layers {
    let Node::Qualified { ty, qualifiers: outer } = arena[id] else {
        return Layers { core: id, outer: Qualifiers::empty(), own: Qualifiers::empty(), count: 0 };
    };
    match arena[ty] {
        Node::Qualified { ty, qualifiers: own } => Layers { core: ty, outer, own, count: 2 },
        _ => Layers { core: ty, outer, own: outer, count: 1 },
    }
}

pub(super) fn is_pointer(node: &Node) -> bool {
    matches!(node, Node::Pointer { .. } | Node::MemberPointer { .. })
}

/// Whether a result of this type has `?A` even with no qualifiers.
pub(super) fn is_marked_result(node: &Node) -> bool {
    matches!(
        node,
        Node::Tagged { .. }
            | Node::Builtin(Builtin::Auto | Builtin::DecltypeAuto)
            | Node::Microsoft(Microsoft::Placeholder(_))
    )
}

/// The qualifiers of a type, where an array has those of its elements.
pub(super) fn deep_qualifiers(arena: &Arena, mut id: NodeId) -> Qualifiers {
    while let Node::Array { element, .. } = arena[id] {
        id = element;
    }
    layers(arena, id).outer
}

/// What follows the type of a variable.
#[derive(Clone, Copy)]
pub(super) struct Storage {
    pub wide: bool,
    pub qualifiers: Qualifiers,
    pub class: Option<NodeId>,
}

/// After a pointer come its pointee's qualifiers once more, and after any other type its own.
pub(super) fn usual_storage(arena: &Arena, ty: NodeId) -> Storage {
    let Layers { core, own, .. } = layers(arena, ty);
    let of_pointer = |pointee| (own - CV) | (deep_qualifiers(arena, pointee) & CV);
    match arena[core] {
        Node::Pointer { pointee, wide, .. } => {
            Storage { wide, qualifiers: of_pointer(pointee), class: None }
        }
        Node::MemberPointer { class, member, wide } => {
            Storage { wide, qualifiers: of_pointer(member), class: Some(class) }
        }
        _ => Storage { wide: false, qualifiers: own & CV, class: None },
    }
}

/// How many letters the shortest hexadecimal form of a number has.
pub(super) fn nibble_count(value: u128) -> u32 {
    value.checked_ilog2().unwrap_or(0) / 4 + 1
}

/// Whether a template argument is a value rather than a type or a template.
pub fn is_value(node: &Node) -> bool {
    use Microsoft::*;
    matches!(
        node,
        Node::Integer { .. }
            | Node::Float { .. }
            | Node::EntityLiteral(_)
            | Node::Microsoft(
                Typed { .. }
                    | Referent(_)
                    | DataMember(_)
                    | MemberFunction { .. }
                    | Object { .. }
                    | Elements { .. }
                    | Union { .. }
                    | Address(_)
                    | Field { .. }
                    | Element { .. }
                    | FieldPointer { .. }
                    | NullMember
                    | Padded { .. }
            )
    )
}

/// A node without the wrappers that record only how it was spelled.
#[inline]
pub fn plain(arena: &Arena, mut id: NodeId) -> NodeId {
    use Microsoft::*;
    while let Node::Microsoft(
        Respelled(inner)
        | Slotted(inner)
        | Recalled(inner)
        | Bare(inner)
        | Keyed { spelling: inner, .. }
        | Stored { ty: inner, .. }
        | Padded { number: inner, .. },
    ) = arena[id]
    {
        id = inner;
    }
    id
}

/// The low 64 bits of a number.
pub(super) fn integer(arena: &Arena, id: NodeId) -> i64 {
    let Node::Integer { negative, digits, .. } = arena[plain(arena, id)] else { return 0 };
    let magnitude = arena[digits].parse::<u128>().unwrap_or(0) as i64;
    if negative { magnitude.wrapping_neg() } else { magnitude }
}

/// Whether a function type on its own has something to say of `this`.
pub(super) fn has_this(traits: FunctionTraits) -> bool {
    !traits.qualifiers.is_empty()
        || traits.flags.intersects(FunctionFlags::LVALUE | FunctionFlags::RVALUE)
}

#[inline]
pub fn class_keyword(key: ClassKey) -> &'static str {
    row_of(CLASS_KEYS, key).map_or("", |row| row.2)
}

#[inline]
pub fn convention_keyword(convention: Option<Convention>) -> &'static str {
    convention.and_then(|convention| row_of(CONVENTIONS, convention)).map_or("", |row| row.2)
}

/// `dtor$0` and `catch$0` are put before a function's finished symbol, so they take no slot.
#[inline]
pub(super) fn is_funclet(identifier: &str) -> bool {
    identifier
        .strip_prefix("dtor$")
        .or_else(|| identifier.strip_prefix("catch$"))
        .is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}
