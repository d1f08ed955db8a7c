//! A block's children by name.

use super::Kind;

/// The children of a block, taken from an iterator over them. A list is the rest of that iterator.
#[derive(Clone, Debug)]
pub enum Parts<I: Iterator> {
    Leaf,
    Name {
        arguments: I,
    },
    Nested {
        parts: I,
    },
    Call {
        arguments: I,
    },
    Pointer {
        pointee: I::Item,
    },
    MemberPointer {
        member: I::Item,
        class: I::Item,
    },
    Qualifier {
        ty: I::Item,
    },
    Attribute {
        ty: I::Item,
        value: I::Item,
    },
    Array {
        element: I::Item,
        bound: I::Item,
    },
    Function {
        result: I::Item,
        parameters: I,
    },
    Parameter {
        ty: I::Item,
    },
    Conversion {
        ty: I::Item,
    },
    /// Also of a Numba signature.
    Declaration {
        name: I::Item,
        function: I::Item,
    },
    Head {
        parameters: I,
    },
    TemplateParameter {
        default: Option<I::Item>,
    },
    Scope {
        head: I::Item,
    },
    Sheet {
        subject: I::Item,
        head: I::Item,
        scopes: I,
    },
}

impl<I: Iterator> Parts<I> {
    /// A block that lacks a child counts as a leaf.
    pub fn of(kind: Kind, children: I) -> Self {
        Self::complete(kind, children).unwrap_or(Self::Leaf)
    }

    fn complete(kind: Kind, mut rest: I) -> Option<Self> {
        Some(match kind {
            Kind::Absent | Kind::Value | Kind::Verbatim | Kind::Ellipsis => Self::Leaf,
            Kind::Name => Self::Name { arguments: rest },
            Kind::Nested => Self::Nested { parts: rest },
            Kind::Call => Self::Call { arguments: rest },
            Kind::Pointer => Self::Pointer { pointee: rest.next()? },
            Kind::MemberPointer => {
                Self::MemberPointer { member: rest.next()?, class: rest.next()? }
            }
            Kind::Qualifier => Self::Qualifier { ty: rest.next()? },
            Kind::Attribute => Self::Attribute { ty: rest.next()?, value: rest.next()? },
            Kind::Array => Self::Array { element: rest.next()?, bound: rest.next()? },
            Kind::Function => Self::Function { result: rest.next()?, parameters: rest },
            Kind::Parameter => Self::Parameter { ty: rest.next()? },
            Kind::Conversion => Self::Conversion { ty: rest.next()? },
            Kind::Declaration | Kind::Signature => {
                Self::Declaration { name: rest.next()?, function: rest.next()? }
            }
            Kind::Head => Self::Head { parameters: rest },
            Kind::TemplateParameter => Self::TemplateParameter { default: rest.next() },
            Kind::Scope => Self::Scope { head: rest.next()? },
            Kind::Sheet => Self::Sheet { subject: rest.next()?, head: rest.next()?, scopes: rest },
        })
    }

    /// The type that a layer modifies, or that of a parameter or a conversion.
    pub fn inner(self) -> Option<I::Item> {
        match self {
            Self::Pointer { pointee: ty }
            | Self::MemberPointer { member: ty, .. }
            | Self::Qualifier { ty }
            | Self::Attribute { ty, .. }
            | Self::Array { element: ty, .. }
            | Self::Function { result: ty, .. }
            | Self::Parameter { ty }
            | Self::Conversion { ty } => Some(ty),
            _ => None,
        }
    }

    /// The children that can be added to, removed and moved.
    pub fn list(self) -> Option<I> {
        match self {
            Self::Name { arguments: list }
            | Self::Nested { parts: list }
            | Self::Call { arguments: list }
            | Self::Function { parameters: list, .. }
            | Self::Head { parameters: list } => Some(list),
            _ => None,
        }
    }
}
