use super::{Builtin, Convention, Expression, List, Microsoft, NodeId, Operator, Special, Text};

/// A name, a type, a template argument or a whole entity.
///
/// In Itanium a class type is just its name. MSVC also says which keyword declared it, so there the
/// name stands inside [`Node::Tagged`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)] // A plain tag is quicker to match than one hidden in a field.
pub enum Node {
    /// A function, whose `ty` is a [`Node::Function`], or a variable. Itanium omits a variable's
    /// type, and both schemes omit the type of an `extern "C"` function around a local name.
    Entity {
        name: NodeId,
        ty: Option<NodeId>,
        requires: Option<NodeId>,
        traits: EntityTraits,
    },
    Special(Special),
    Microsoft(Microsoft),

    Identifier(Text),
    /// The namespace `::std`, which Itanium writes as `St`.
    Std,
    Abbreviation(Abbreviation),
    /// `name` is unqualified and never a [`Node::Template`]: `a::b<int>::c` is
    /// `Nested(Template(Nested(a, b), int), c)`.
    Nested {
        scope: NodeId,
        name: NodeId,
    },
    Template {
        name: NodeId,
        arguments: List,
        requires: Option<NodeId>,
    },
    Operator(Operator),
    /// `operator T`. MSVC leaves the type to the function's result.
    Conversion(Option<NodeId>),
    LiteralOperator(Text),
    /// `variant` is the digit of `C1`. MSVC has none.
    Constructor {
        variant: Option<u8>,
        inherited_from: Option<NodeId>,
    },
    Destructor {
        variant: Option<u8>,
    },
    /// Wraps an unqualified name, once for each tag.
    AbiTagged {
        name: NodeId,
        tag: Text,
    },
    /// Wraps an unqualified name that has internal linkage: `L`.
    Internal(NodeId),
    /// Inside [`Node::Internal`]: a name with the `_2` that tells it from others, as it is written.
    Discriminated {
        name: NodeId,
        discriminator: Text,
    },
    /// Wraps the unqualified name of a constrained friend: `F`.
    Friend(NodeId),
    /// Holds `_GLOBAL__N_1`, or MSVC's `0x` and hash.
    AnonymousNamespace(Text),
    /// `ordinal` counts from 0, which is `Ut_`.
    UnnamedType {
        ordinal: u32,
    },
    /// An unnamed enumeration at namespace scope, as GCC 16 names it: `Ue`.
    UnnamedEnum {
        underlying: NodeId,
        enumerator: Text,
    },
    /// `signature` is a [`Node::Function`] with no result. `ordinal` counts from 0. A requires-clause
    /// is an [`Expression::NestedRequirement`], last in `template_parameters` or as the `exceptions`.
    Closure {
        template_parameters: List,
        signature: NodeId,
        ordinal: u32,
    },
    /// A lambda named by its place in the source, as SYCL did in 2020. `place` is `LINE_COLUMN`,
    /// then `mLINE_COLUMN` for each macro level; or 2019's `LINE->COLUMN` with `~` for `m`.
    PlacedClosure {
        signature: NodeId,
        place: Text,
    },
    /// An Objective-C block: `Ub`.
    Block {
        ordinal: u32,
    },
    /// An operator outside the standard, with its number of operands.
    VendorOperator {
        arity: u8,
        name: Text,
    },
    /// `name` continues the dotted name `parent`, or begins a partition of it.
    Module {
        parent: Option<NodeId>,
        name: Text,
        partition: bool,
    },
    /// Wraps an unqualified name that belongs to a named module.
    Attached {
        module: NodeId,
        name: NodeId,
    },
    /// Wraps the full name of a function with Clang's `enable_if` attribute.
    EnableIf {
        name: NodeId,
        conditions: List,
    },
    /// A local name as the Itanium decoder reads it. `name` is not rooted in `scope`, a
    /// [`Node::LocalScope`], since it may begin with a substitution that has a scope of its own.
    Local {
        scope: NodeId,
        name: NodeId,
    },
    /// Stands for `function` in a local scope within a default argument, counted from the last.
    DefaultArgument {
        function: NodeId,
        ordinal: u32,
    },
    /// The name of a string literal in a local scope.
    StringLiteral,
    StructuredBinding(List),
    /// The outermost scope of a name declared inside `function`, which is an [`Node::Entity`].
    /// In Itanium `number` counts earlier names like it, so 0 has no discriminator and 1 is `_0`.
    /// In MSVC it is the scope number, as the demangled text shows it.
    LocalScope {
        function: NodeId,
        number: u32,
    },
    /// The scope of a lambda in the initializer of `variable`, a full name: `M`.
    /// Clang gives the variable a substitution slot, and some releases of GCC do not.
    InitializerScope {
        variable: NodeId,
        takes_slot: bool,
    },

    Builtin(Builtin),
    /// `u6__bf16`. Compilers give some of these no substitution slot, against the ABI.
    VendorType {
        name: Text,
        arguments: List,
        takes_slot: bool,
    },
    /// `bits` is a [`Node::Number`] or an expression.
    BitInt {
        bits: NodeId,
        signed: bool,
    },
    Tagged {
        key: ClassKey,
        name: NodeId,
    },
    /// A dependent name after its keyword: Itanium's `Ts`, `Tu` and `Te`.
    Elaborated {
        key: ClassKey,
        name: NodeId,
    },
    /// `_Accum` or `_Fract`, as wide and as signed as `like`.
    FixedPoint {
        like: Builtin,
        fraction: bool,
        saturating: bool,
    },
    /// The element of AltiVec's `vector pixel`.
    Pixel,
    /// `...` where a type should be. After parameters it is [`FunctionFlags::VARIADIC`].
    Ellipsis,
    /// A parameter with Clang's `pass_object_size` attribute, which follows its type.
    SizedParameter {
        ty: NodeId,
        attribute: Text,
    },
    /// `pack...[index]`, of types or of values.
    PackIndex {
        pack: NodeId,
        index: NodeId,
    },
    /// Never directly around an array, whose element takes the qualifiers. With no qualifiers it
    /// writes nothing but takes a slot, as an OpenCL address space with no spelling does.
    Qualified {
        ty: NodeId,
        qualifiers: Qualifiers,
    },
    /// `U3AS1`. With `grouped`, it shares one slot with the qualifiers directly inside it.
    VendorQualified {
        ty: NodeId,
        name: Text,
        arguments: List,
        grouped: bool,
    },
    Pointer {
        pointee: NodeId,
        kind: PointerKind,
        wide: bool,
    },
    MemberPointer {
        class: NodeId,
        member: NodeId,
        wide: bool,
    },
    /// `length` is a [`Node::Number`] or an expression.
    Array {
        element: NodeId,
        length: Option<NodeId>,
    },
    Vector {
        element: NodeId,
        length: Option<NodeId>,
    },
    Complex(NodeId),
    Imaginary(NodeId),
    /// `result` is absent where the scheme omits it. `parameters` holds neither `void` nor `...`.
    Function {
        result: Option<NodeId>,
        parameters: List,
        exceptions: Option<NodeId>,
        traits: FunctionTraits,
    },
    /// `noexcept`, with its condition if that is dependent.
    Noexcept(Option<NodeId>),
    Throws(List),
    /// A position, bound to its argument only when printed. `level` 0 is `T_`, and 1 is `TL0__`.
    /// `identity` is never written: it tells apart parameters that a compiler does not merge.
    TemplateParameter {
        level: u16,
        index: u32,
        identity: u32,
    },
    PackExpansion(NodeId),
    /// `of_name` is `Dt`: the operand is a name or a member access, not in parentheses.
    Decltype {
        operand: NodeId,
        of_name: bool,
    },
    /// A concept's [`Node::Template`] as GCC writes it: the name takes no slot and ends before `I`.
    ConceptApart(NodeId),
    /// `Dk` and `DK`.
    ConstrainedAuto {
        concept: NodeId,
        decltype_auto: bool,
    },

    /// A bound or a width, in decimal.
    Number(Text),
    /// An integer, `bool`, character or enumerator. MSVC has the type only for an `auto` parameter.
    Integer {
        ty: Option<NodeId>,
        negative: bool,
        digits: Text,
    },
    /// The value's bytes in lower-case hexadecimal, high byte first.
    Float {
        ty: NodeId,
        bits: Text,
    },
    /// A literal that is only its type: a string, a lambda, or GCC's `LDnE`.
    TypeLiteral(NodeId),
    /// An [`Node::Entity`] named in a template argument or an expression: `L_Z…E`.
    EntityLiteral(NodeId),
    /// An expression as a template argument: `X…E`.
    ExpressionArgument(NodeId),
    Pack(List),
    /// An argument after the declaration of its parameter, as Clang writes since version 18.
    DeclaredArgument {
        declaration: NodeId,
        argument: NodeId,
    },
    ParameterDeclaration(ParameterDeclaration),
    Expression(Expression),
}

/// `Sa`, `Sb`, `Ss`, `Si`, `So` and `Sd`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Abbreviation {
    Allocator,
    BasicString,
    String,
    Istream,
    Ostream,
    Iostream,
}

impl Abbreviation {
    pub(crate) fn is_template(self) -> bool {
        matches!(self, Self::Allocator | Self::BasicString)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParameterDeclaration {
    Type,
    Constrained(NodeId),
    Value(NodeId),
    Template { parameters: List, requires: Option<NodeId> },
    Pack(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClassKey {
    Struct,
    Class,
    Union,
    Enum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointerKind {
    Pointer,
    LvalueReference,
    RvalueReference,
}

impl PointerKind {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Pointer => "*",
            Self::LvalueReference => "&",
            Self::RvalueReference => "&&",
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
        const RESTRICT = 4;
        const UNALIGNED = 8;
        /// C++/CX: the pointer is a `^`.
        const HANDLE = 16;
        /// C++/CX: the reference is a `%`.
        const TRACKING = 32;
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FunctionFlags: u8 {
        const VARIADIC = 1;
        /// The ref-qualifier `&`.
        const LVALUE = 2;
        /// The ref-qualifier `&&`.
        const RVALUE = 4;
        const EXTERN_C = 8;
        const TRANSACTION_SAFE = 16;
        /// The first parameter is `this`.
        const EXPLICIT_OBJECT = 32;
        /// MSVC: `this` is a 64-bit pointer.
        const WIDE_THIS = 64;
        /// MSVC: the second letter of the convention's pair, which once meant `__export`.
        const EXPORTED = 128;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FunctionTraits {
    /// Those of `this`.
    pub qualifiers: Qualifiers,
    pub flags: FunctionFlags,
    /// Unknown in Itanium, where only a vendor qualifier can give it.
    pub convention: Option<Convention>,
}

/// What MSVC records of an entity and Itanium does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EntityTraits {
    pub access: Option<Access>,
    pub placement: Option<Placement>,
    /// Bits that only MSVC's spelling tells apart, such as the far letters.
    pub spelling: super::MicrosoftSpelling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Private,
    Protected,
    Public,
}

impl Access {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Private => "private",
            Self::Protected => "protected",
            Self::Public => "public",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    Global,
    Instance,
    Static,
    Virtual,
    /// A static variable of a function.
    Local,
}
