use super::{List, NodeId, Operator, Qualifiers};

/// A dependent expression, which only Itanium records. Literals are nodes of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expression {
    /// A value template parameter: a `Node::TemplateParameter` that takes no slot here.
    Parameter(NodeId),
    /// `level` 0 is `fp_`, and 1 is `fL0p_`.
    FunctionParameter {
        level: u32,
        index: u32,
        qualifiers: Qualifiers,
    },
    This,
    Prefix {
        operator: Operator,
        operand: NodeId,
    },
    Postfix {
        operator: Operator,
        operand: NodeId,
    },
    /// Subscripts and `.*` too. After `.` and `->`, `right` is an unresolved name.
    Binary {
        operator: Operator,
        left: NodeId,
        right: NodeId,
    },
    Conditional {
        condition: NodeId,
        then: NodeId,
        otherwise: NodeId,
    },
    /// `parenthesized` is `cp`: the callee was in parentheses, which stops argument-dependent lookup.
    Call {
        callee: NodeId,
        arguments: List,
        parenthesized: bool,
    },
    Cast {
        kind: CastKind,
        ty: NodeId,
        operand: NodeId,
    },
    /// `T(a, b)`: `cv <type> _ … E`.
    Construct {
        ty: NodeId,
        arguments: List,
    },
    /// `tl`, or `il` with no type.
    Braced {
        ty: Option<NodeId>,
        elements: List,
    },
    /// `.field = value`.
    Designated {
        field: NodeId,
        value: NodeId,
    },
    /// `[first] = value`, or `[first ... last] = value`.
    DesignatedIndex {
        first: NodeId,
        last: Option<NodeId>,
        value: NodeId,
    },
    /// `mc`: a pointer to member converted to `ty`, which moves it by a `Node::Integer` of bytes.
    MemberConversion {
        ty: NodeId,
        operand: NodeId,
        offset: Option<NodeId>,
    },
    /// `initializer` is a [`Expression::Parenthesized`] or an untyped [`Expression::Braced`].
    New {
        global: bool,
        array: bool,
        placement: List,
        ty: NodeId,
        initializer: Option<NodeId>,
    },
    Parenthesized(List),
    Delete {
        global: bool,
        array: bool,
        operand: NodeId,
    },
    Keyword {
        keyword: Keyword,
        operand: NodeId,
    },
    Rethrow,
    /// `pattern...`
    Expansion(NodeId),
    /// `left op ... op right`, where a unary fold lacks one side.
    Fold {
        operator: Operator,
        left: Option<NodeId>,
        right: Option<NodeId>,
        from_left: bool,
    },
    /// `sizeof...` of a pack that is already substituted: `sP`.
    SizeofArguments(List),
    /// `ty::qualifiers::name`. Each qualifier and the name is an unqualified name, alone or in a
    /// `Node::Template`, and takes no slot. Clang puts only a template parameter or a `decltype` in
    /// `ty`; GCC puts the whole scope there.
    Unresolved {
        global: bool,
        ty: Option<NodeId>,
        qualifiers: List,
        name: NodeId,
    },
    /// `~T` as an unresolved name.
    DestructorName(NodeId),
    /// `u <source-name> <template-arg>* E`, as for `__is_same(T, U)`.
    Vendor {
        name: NodeId,
        arguments: List,
    },
    /// `so`: `object` seen as `ty`, at a byte offset that is a `Node::Integer`.
    Subobject {
        ty: NodeId,
        object: NodeId,
        offset: Option<NodeId>,
        selectors: List,
        past_end: bool,
    },
    /// `parameters` is a `Node::Function` with no result.
    Requires {
        parameters: Option<NodeId>,
        requirements: List,
    },
    CompoundRequirement {
        expression: NodeId,
        noexcept: bool,
        concept: Option<NodeId>,
    },
    TypeRequirement(NodeId),
    NestedRequirement(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastKind {
    /// `(T)x` or `T(x)`.
    Plain,
    Static,
    Dynamic,
    Const,
    Reinterpret,
}

/// A keyword with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keyword {
    SizeofType,
    SizeofExpression,
    /// The operand is an [`Expression::Parameter`] or an [`Expression::FunctionParameter`].
    SizeofPack,
    AlignofType,
    AlignofExpression,
    TypeidType,
    TypeidExpression,
    Noexcept,
    Throw,
}
