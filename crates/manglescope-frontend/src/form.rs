//! Terms read and made by name. A term is stored as a kind and a row of parts, which suits work
//! that treats all kinds alike, such as substitution. Everything else reads it as a [`Form`].

use std::ops::Deref;
use std::rc::Rc;

use manglescope_symbols::model::{
    Builtin, CastKind, ClassKey, FunctionTraits, Keyword, Operator, PointerKind, Qualifiers,
};

use crate::declaration::DeclId;
use crate::term::{AddressSpace, Atom, Kind, Name, Position, Term, Terms, VectorKind};

/// A run of a term's parts.
#[derive(Clone, Default)]
pub(crate) struct Parts {
    all: Rc<[Term]>,
    start: usize,
}

impl Deref for Parts {
    type Target = [Term];

    fn deref(&self) -> &[Term] {
        &self.all[self.start..]
    }
}

/// A typed view of a term. [`Kind`] says what each variant means.
pub(crate) enum Form {
    Builtin(Builtin),
    /// A floating type that [`Builtin`] lacks.
    ExtendedFloat,
    Qualified {
        ty: Term,
        qualifiers: Qualifiers,
        space: Option<AddressSpace>,
    },
    Pointer {
        pointee: Term,
        kind: PointerKind,
        width: Option<u8>,
    },
    MemberPointer {
        class: Term,
        member: Term,
    },
    Array {
        element: Term,
        length: Option<Term>,
    },
    Vector {
        kind: VectorKind,
        element: Term,
        length: Term,
    },
    Complex {
        element: Term,
    },
    Atomic {
        value: Term,
    },
    BitInt {
        signed: bool,
        bits: Term,
    },
    Opaque {
        name: Atom,
        writes: bool,
        element: Option<Term>,
    },
    Function {
        traits: FunctionTraits,
        result: Term,
        noexcept: Term,
        parameters: Parts,
        /// The result as it was declared, if it has since been deduced.
        placeholder: Option<Term>,
    },
    Decltype {
        operand: Term,
        of_name: bool,
    },
    Auto {
        decltype: bool,
        constraint: Option<Term>,
    },
    Deduced {
        template: Term,
    },
    Checked {
        ty: Term,
    },
    Entity {
        id: DeclId,
        parent: Option<Term>,
        arguments: Option<Term>,
    },
    Member {
        scope: Term,
        name: Name,
    },
    Elaborated {
        key: ClassKey,
        ty: Term,
    },
    Apply {
        template: Term,
        arguments: Term,
    },
    TypeParameter(Position),
    TemplateParameter {
        position: Position,
        own_pack: Option<Term>,
    },
    ValueParameter {
        position: Position,
        ty: Term,
    },
    Expansion {
        pattern: Term,
    },
    List(Parts),
    Pack(Parts),
    Integer {
        value: i128,
        ty: Term,
    },
    Float {
        bits: u64,
        ty: Term,
    },
    Null {
        ty: Term,
    },
    Address {
        ty: Term,
        entity: Term,
    },
    PointerInto {
        object: u32,
        ty: Term,
        path: Parts,
    },
    Aggregate {
        ty: Term,
        members: Parts,
    },
    String {
        ty: Term,
        characters: Option<Term>,
    },
    Spelled {
        global: bool,
        meaning: Term,
        segments: Parts,
    },
    Segment {
        name: Name,
        operand: Option<Term>,
    },
    Overloads {
        functions: Parts,
    },
    FunctionParameter {
        position: Position,
        ty: Term,
        element: Option<Term>,
    },
    This {
        ty: Term,
    },
    Binding {
        variable: Term,
        index: usize,
    },
    RangeBound {
        range: Term,
        is_end: bool,
    },
    Conversion {
        ty: Term,
        value: Term,
    },
    Prefix {
        operator: Operator,
        operand: Term,
    },
    Postfix {
        operator: Operator,
        operand: Term,
    },
    Binary {
        operator: Operator,
        left: Term,
        right: Term,
    },
    Conditional {
        condition: Term,
        then: Term,
        otherwise: Term,
    },
    Call {
        callee: Term,
        arguments: Parts,
        parenthesized: bool,
    },
    Cast {
        kind: CastKind,
        ty: Term,
        operand: Term,
    },
    Construct {
        ty: Term,
        arguments: Parts,
        braced: bool,
    },
    Braced(Parts),
    Designated {
        field: Atom,
        value: Term,
    },
    New {
        global: bool,
        placement: Parts,
        ty: Term,
        initializer: Option<Term>,
    },
    Delete {
        global: bool,
        array: bool,
        operand: Term,
    },
    Keyword {
        keyword: Keyword,
        operand: Option<Term>,
    },
    Fold {
        operator: Operator,
        from_left: bool,
        pattern: Term,
        initial: Option<Term>,
    },
    Trait {
        name: Atom,
        types: Parts,
    },
    Requires {
        has_parameters: bool,
        parameters: Term,
        requirements: Parts,
    },
    ExpressionRequirement {
        expression: Term,
        noexcept: bool,
        constraint: Option<Term>,
    },
    TypeRequirement {
        ty: Term,
    },
    NestedRequirement {
        constraint: Term,
    },
    TypeConstraint {
        concept: Term,
        arguments: Option<Term>,
    },
    /// A kind with no parts to name.
    Other,
}

impl Terms {
    #[inline]
    pub fn form(&self, term: Term) -> Form {
        let parts = self.shared_parts(term);
        let optional = |index: usize| parts.get(index).copied();
        let from = |start: usize| Parts { all: parts.clone(), start };
        let items = |index: usize| Parts { all: self.parts(parts[index]), start: 0 };
        match self.kind(term) {
            Kind::Builtin(builtin) => Form::Builtin(builtin),
            Kind::Ibm128 | Kind::StandardBfloat16 => Form::ExtendedFloat,
            Kind::Qualified(qualifiers, space) => {
                Form::Qualified { ty: parts[0], qualifiers, space }
            }
            Kind::Pointer(kind, width) => Form::Pointer { pointee: parts[0], kind, width },
            Kind::MemberPointer => Form::MemberPointer { class: parts[0], member: parts[1] },
            Kind::Array => Form::Array { element: parts[0], length: optional(1) },
            Kind::Vector(kind) => Form::Vector { kind, element: parts[0], length: parts[1] },
            Kind::Complex => Form::Complex { element: parts[0] },
            Kind::Atomic => Form::Atomic { value: parts[0] },
            Kind::BitInt { signed } => Form::BitInt { signed, bits: parts[0] },
            Kind::Opaque { name, writes } => Form::Opaque { name, writes, element: optional(0) },
            Kind::Function(traits) => Form::Function {
                traits,
                result: parts[0],
                noexcept: parts[1],
                parameters: items(2),
                placeholder: optional(3),
            },
            Kind::Decltype { of_name } => Form::Decltype { operand: parts[0], of_name },
            Kind::Auto { decltype } => Form::Auto { decltype, constraint: optional(0) },
            Kind::Deduced => Form::Deduced { template: parts[0] },
            Kind::Checked => Form::Checked { ty: parts[0] },
            Kind::Entity(id) => Form::Entity { id, parent: optional(0), arguments: optional(1) },
            Kind::Member(name) => Form::Member { scope: parts[0], name },
            Kind::Elaborated(key) => Form::Elaborated { key, ty: parts[0] },
            Kind::Apply => Form::Apply { template: parts[0], arguments: parts[1] },
            Kind::TypeParameter(position) => Form::TypeParameter(position),
            Kind::TemplateParameter(position) => {
                Form::TemplateParameter { position, own_pack: optional(0) }
            }
            Kind::ValueParameter(position) => Form::ValueParameter { position, ty: parts[0] },
            Kind::Expansion => Form::Expansion { pattern: parts[0] },
            Kind::List => Form::List(from(0)),
            Kind::Pack => Form::Pack(from(0)),
            Kind::Integer(value) => Form::Integer { value, ty: parts[0] },
            Kind::Float(bits) => Form::Float { bits, ty: parts[0] },
            Kind::Null => Form::Null { ty: parts[0] },
            Kind::Address => Form::Address { ty: parts[0], entity: parts[1] },
            Kind::PointerInto(object) => Form::PointerInto { object, ty: parts[0], path: from(1) },
            Kind::Aggregate => Form::Aggregate { ty: parts[0], members: from(1) },
            Kind::String => Form::String { ty: parts[0], characters: optional(1) },
            Kind::Spelled { global } => {
                Form::Spelled { global, meaning: parts[0], segments: from(1) }
            }
            Kind::Segment(name) => Form::Segment { name, operand: optional(0) },
            Kind::Overloads(_) => Form::Overloads { functions: from(0) },
            Kind::FunctionParameter(position) => {
                Form::FunctionParameter { position, ty: parts[0], element: optional(1) }
            }
            Kind::This => Form::This { ty: parts[0] },
            Kind::Binding(index) => Form::Binding { variable: parts[0], index: index.into() },
            Kind::RangeBound { is_end } => Form::RangeBound { range: parts[0], is_end },
            Kind::Conversion => Form::Conversion { ty: parts[0], value: parts[1] },
            Kind::Prefix(operator) => Form::Prefix { operator, operand: parts[0] },
            Kind::Postfix(operator) => Form::Postfix { operator, operand: parts[0] },
            Kind::Binary(operator) => Form::Binary { operator, left: parts[0], right: parts[1] },
            Kind::Conditional => {
                Form::Conditional { condition: parts[0], then: parts[1], otherwise: parts[2] }
            }
            Kind::Call { parenthesized } => {
                Form::Call { callee: parts[0], arguments: items(1), parenthesized }
            }
            Kind::Cast(kind) => Form::Cast { kind, ty: parts[0], operand: parts[1] },
            Kind::Construct { braced } => {
                Form::Construct { ty: parts[0], arguments: items(1), braced }
            }
            Kind::Braced => Form::Braced(from(0)),
            Kind::Designated(field) => Form::Designated { field, value: parts[0] },
            Kind::New { global } => {
                Form::New { global, placement: items(0), ty: parts[1], initializer: optional(2) }
            }
            Kind::Delete { global, array } => Form::Delete { global, array, operand: parts[0] },
            Kind::Keyword(keyword) => Form::Keyword { keyword, operand: optional(0) },
            Kind::Fold { operator, from_left } => {
                Form::Fold { operator, from_left, pattern: parts[0], initial: optional(1) }
            }
            Kind::Trait(name) => Form::Trait { name, types: from(0) },
            Kind::Requires { has_parameters } => {
                Form::Requires { has_parameters, parameters: parts[0], requirements: from(1) }
            }
            Kind::ExpressionRequirement { noexcept } => Form::ExpressionRequirement {
                expression: parts[0],
                noexcept,
                constraint: optional(1),
            },
            Kind::TypeRequirement => Form::TypeRequirement { ty: parts[0] },
            Kind::NestedRequirement => Form::NestedRequirement { constraint: parts[0] },
            Kind::TypeConstraint => {
                Form::TypeConstraint { concept: parts[0], arguments: optional(1) }
            }
            _ => Form::Other,
        }
    }

    /// What a name means, however it was written.
    pub fn unspelled(&self, name: Term) -> Term {
        if let Form::Spelled { meaning, .. } = self.form(name) { meaning } else { name }
    }

    /// The type of a constant, or of a template parameter that stands for one.
    pub fn constant_type(&self, value: Term) -> Option<Term> {
        match self.form(value) {
            Form::Integer { ty, .. }
            | Form::Float { ty, .. }
            | Form::Null { ty }
            | Form::Address { ty, .. }
            | Form::PointerInto { ty, .. }
            | Form::Aggregate { ty, .. }
            | Form::ValueParameter { ty, .. } => Some(ty),
            _ => None,
        }
    }

    /// The items of a list that may be absent.
    pub fn items(&self, list: Option<Term>) -> Rc<[Term]> {
        list.map(|list| self.parts(list)).unwrap_or_default()
    }
}

/// Terms just as they are given. `Sema::build` also checks them, and works out what it can.
impl Terms {
    pub fn void(&mut self) -> Term {
        self.builtin(Builtin::Void)
    }

    pub fn auto(&mut self) -> Term {
        self.intern(Kind::Auto { decltype: false }, &[])
    }

    pub fn array(&mut self, element: Term, length: Option<Term>) -> Term {
        match length {
            Some(length) => self.intern(Kind::Array, &[element, length]),
            None => self.intern(Kind::Array, &[element]),
        }
    }

    /// A declaration as a member of `parent`. For a template, this is its name.
    pub fn entity(&mut self, id: DeclId, parent: Term) -> Term {
        self.intern(Kind::Entity(id), &[parent])
    }

    pub fn specialization(&mut self, template: DeclId, parent: Term, arguments: Term) -> Term {
        self.intern(Kind::Entity(template), &[parent, arguments])
    }

    /// `scope::name`, where the scope is dependent.
    pub fn member(&mut self, scope: Term, name: Name) -> Term {
        self.intern(Kind::Member(name), &[scope])
    }

    pub fn apply(&mut self, template: Term, arguments: Term) -> Term {
        self.intern(Kind::Apply, &[template, arguments])
    }

    pub fn segment(&mut self, name: Name, operand: Option<Term>) -> Term {
        self.intern(Kind::Segment(name), operand.as_slice())
    }

    pub fn expansion(&mut self, pattern: Term) -> Term {
        self.intern(Kind::Expansion, &[pattern])
    }

    pub fn pack(&mut self, elements: &[Term]) -> Term {
        self.intern(Kind::Pack, elements)
    }

    pub fn braced(&mut self, items: &[Term]) -> Term {
        self.intern(Kind::Braced, items)
    }

    pub fn null(&mut self, ty: Term) -> Term {
        self.intern(Kind::Null, &[ty])
    }

    pub fn address(&mut self, ty: Term, entity: Term) -> Term {
        self.intern(Kind::Address, &[ty, entity])
    }

    pub fn prefix(&mut self, operator: Operator, operand: Term) -> Term {
        self.intern(Kind::Prefix(operator), &[operand])
    }

    pub fn binary(&mut self, operator: Operator, left: Term, right: Term) -> Term {
        self.intern(Kind::Binary(operator), &[left, right])
    }

    pub fn cast(&mut self, kind: CastKind, ty: Term, operand: Term) -> Term {
        self.intern(Kind::Cast(kind), &[ty, operand])
    }

    pub fn call(&mut self, callee: Term, arguments: &[Term]) -> Term {
        let arguments = self.list(arguments);
        self.intern(Kind::Call { parenthesized: false }, &[callee, arguments])
    }
}
