//! The one traversal of the model, for work that treats every kind of node alike.

use super::{Expression, List, Microsoft, Node, NodeId, ParameterDeclaration, Special, Text};

/// A part of a node that points into its arena.
pub enum Field<'a> {
    Node(&'a mut NodeId),
    Optional(&'a mut Option<NodeId>),
    List(&'a mut List),
    Text(&'a mut Text),
}

trait Fields {
    fn fields(&mut self, visit: &mut dyn FnMut(Field));
}

macro_rules! leaves {
    ($($ty:ty => $variant:ident,)*) => {
        $(impl Fields for $ty {
            fn fields(&mut self, visit: &mut dyn FnMut(Field)) {
                visit(Field::$variant(self));
            }
        })*
    };
}

leaves! { NodeId => Node, Option<NodeId> => Optional, List => List, Text => Text, }

/// Lists the fields of each variant, in the order of the source that they stand for.
macro_rules! variants {
    ($ty:ident: $($pattern:pat => $($field:ident)*,)*) => {
        impl Fields for $ty {
            fn fields(&mut self, visit: &mut dyn FnMut(Field)) {
                use $ty::*;
                match self { $($pattern => { $(Fields::fields($field, visit);)* })* }
            }
        }
    };
}

impl Node {
    pub fn fields(&mut self, visit: &mut dyn FnMut(Field)) {
        Fields::fields(self, visit);
    }
}

variants! { Node:
    Entity { name, ty, requires, .. } => name ty requires,
    Special(special) => special,
    Microsoft(microsoft) => microsoft,
    Expression(expression) => expression,
    ParameterDeclaration(declaration) => declaration,
    Std | Abbreviation(_) | Operator(_) | Destructor { .. } | UnnamedType { .. } => ,
    Block { .. } | StringLiteral | Builtin(_) | FixedPoint { .. } | Pixel | Ellipsis => ,
    TemplateParameter { .. } => ,
    Identifier(text) | LiteralOperator(text) | AnonymousNamespace(text) | Number(text) => text,
    VendorOperator { name, .. } => name,
    Internal(a) | Friend(a) | Complex(a) | Imaginary(a) | PackExpansion(a) => a,
    TypeLiteral(a) | EntityLiteral(a) | ExpressionArgument(a) | BitInt { bits: a, .. } => a,
    LocalScope { function, .. } | DefaultArgument { function, .. } => function,
    InitializerScope { variable: a, .. } | Decltype { operand: a, .. } => a,
    Tagged { name, .. } | Elaborated { name, .. } | ConstrainedAuto { concept: name, .. } => name,
    Qualified { ty, .. } | Pointer { pointee: ty, .. } => ty,
    Conversion(a) | Noexcept(a) | Constructor { inherited_from: a, .. } => a,
    StructuredBinding(list) | Throws(list) | Pack(list) => list,
    Nested { scope, name } | Local { scope, name } | Attached { module: scope, name } => scope name,
    Template { name, arguments, requires } => name arguments requires,
    AbiTagged { name, tag } | UnnamedEnum { underlying: name, enumerator: tag } => name tag,
    Discriminated { name, discriminator } => name discriminator,
    Closure { template_parameters, signature, .. } => template_parameters signature,
    PlacedClosure { signature, place } => signature place,
    Module { parent, name, .. } => parent name,
    EnableIf { name, conditions } => name conditions,
    VendorType { name, arguments, .. } => name arguments,
    VendorQualified { ty, name, arguments, .. } => ty name arguments,
    MemberPointer { class, member, .. } => class member,
    Array { element, length } | Vector { element, length } => element length,
    Function { result, parameters, exceptions, .. } => result parameters exceptions,
    SizedParameter { ty, attribute: text } | Float { ty, bits: text } => ty text,
    PackIndex { pack, index } => pack index,
    Integer { ty, digits, .. } => ty digits,
    DeclaredArgument { declaration, argument } => declaration argument,
    ConceptApart(concept) => concept,
}

variants! { ParameterDeclaration:
    Type => ,
    Constrained(a) | Value(a) | Pack(a) => a,
    Template { parameters, requires } => parameters requires,
}

variants! { Special:
    For { subject, .. } | ReferenceTemporary { variable: subject, .. } => subject,
    WithoutUnderscore(symbol) => symbol,
    Thunk { this, result, target } => this result target,
    CallOffset { fixed, in_vtable } => fixed in_vtable,
    ConstructionVtable { derived, offset, base } => derived offset base,
    Decorated { prefix, symbol, suffix } => prefix symbol suffix,
    BlockInvocation { function, number } => function number,
}

variants! { Expression:
    FunctionParameter { .. } | This | Rethrow => ,
    Parameter(a) | Expansion(a) | DestructorName(a) | TypeRequirement(a) | NestedRequirement(a) => a,
    Prefix { operand, .. } | Postfix { operand, .. } => operand,
    Delete { operand, .. } | Keyword { operand, .. } => operand,
    Parenthesized(list) | SizeofArguments(list) => list,
    Binary { left, right, .. } | Designated { field: left, value: right } => left right,
    Conditional { condition, then, otherwise } => condition then otherwise,
    Call { callee, arguments, .. } | Vendor { name: callee, arguments } => callee arguments,
    Cast { ty, operand, .. } => ty operand,
    Construct { ty, arguments } => ty arguments,
    Braced { ty, elements } => ty elements,
    DesignatedIndex { first, last, value } => first last value,
    MemberConversion { ty, operand, offset } => ty operand offset,
    New { placement, ty, initializer, .. } => placement ty initializer,
    Fold { left, right, .. } => left right,
    Unresolved { ty, qualifiers, name, .. } => ty qualifiers name,
    Subobject { ty, object, offset, selectors, .. } => ty object offset selectors,
    Requires { parameters, requirements } => parameters requirements,
    CompoundRequirement { expression, concept, .. } => expression concept,
}

variants! { Microsoft:
    Generated(_) | Pack(_) | NullMember => ,
    Record(a) | TypeName(a) | TypeDescriptor(a) | ParameterObject(a) | Interface(a) => a,
    Respelled(a) | Slotted(a) | Recalled(a) | Bare(a) | Padded { number: a, .. } => a,
    Placeholder(a) | Block(a) | Alias(a) | Referent(a) | Address(a) => a,
    Initializer { variable, .. } | InitializerPointer(variable) => variable,
    BaseDescriptor(list) | DataMember(list) => list,
    Table { name, path, .. } => name path,
    Guard { name, depth } => name depth,
    Thunk { function, offsets } => function offsets,
    VirtualCall { name, offset, .. } => name offset,
    StringLiteral { length, checksum, characters, .. } => length checksum characters,
    Hashed { digest, suffix } => digest suffix,
    Thrown { count, ty, .. } => count ty,
    Catchable { descriptor, copier, layout } => descriptor copier layout,
    Handler { label, function } => label function,
    Keyed { spelling, key } => spelling key,
    Stored { ty, class, .. } => ty class,
    Typed { ty, value } => ty value,
    MemberFunction { function, offsets } => function offsets,
    Object { ty, members: list } | Elements { element: ty, values: list } => ty list,
    Union { ty, field, value } => ty field value,
    Field { object, field } | FieldPointer { class: object, field } => object field,
    Element { array, index } => array index,
}
