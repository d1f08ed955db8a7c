//! Expressions that depend on a template's parameters.

use manglescope_symbols::model::{
    Expression as E, Keyword, List, Node, NodeId, Operator, Qualifiers,
};

use super::{Itanium, Place};
use crate::declaration::DeclKind;
use crate::failure::{Recover, Result};
use crate::target::Habit;
use crate::term::{Kind, Name, Position, Term};

impl Itanium<'_, '_, '_> {
    pub(super) fn expression(&mut self, expression: Term) -> Result<NodeId> {
        self.step()?;
        let (kind, parts) = self.sema.terms.view(expression);
        if let Some(value) = self.folded(expression)? {
            return self.constant(value);
        }
        let lowered = match kind {
            Kind::String | Kind::Designated(_) if !self.has(Habit::WritesStringsAndDesignators) => {
                return self
                    .sema
                    .unsupported("a string or a designator in an expression that GCC mangles");
            }
            Kind::New { .. }
                if !self.has(Habit::WritesArrayNew)
                    && self.sema.terms.kind(parts[1]) == Kind::Array =>
            {
                return self.sema.unsupported("`new[]` in an expression that GCC mangles");
            }
            Kind::Trait(name)
                if &self.sema.terms[name] == "__alignof__"
                    && !self.has(Habit::MarksPreferredAlignment) =>
            {
                self.keyword(Keyword::AlignofType, Some(parts[0]))?
            }
            Kind::Binary(operator @ (Operator::Dot | Operator::Arrow))
                if let Some(method) = self.resolved_method(operator, &parts)? =>
            {
                E::Binary {
                    operator,
                    left: self.expression(parts[0])?,
                    right: self.literal(method)?,
                }
            }

            Kind::Null if self.sema.builtin_of(parts[0]).is_some() => {
                let ty = self.ty(parts[0])?;
                return Ok(self.node(Node::TypeLiteral(ty)));
            }
            Kind::Integer(_) | Kind::Float(_) | Kind::Null | Kind::Aggregate | Kind::String => {
                return self.constant(expression);
            }
            Kind::Address => return self.address(expression, false),
            Kind::Into(_) => {
                return self
                    .sema
                    .unsupported("a pointer to part of an object as a template argument");
            }
            Kind::Entity(id) if self.sema.decls[id].is_field() => {
                let name = Kind::Segment(self.sema.decls[id].name);
                let name = self.sema.terms.intern(name, &[]);
                self.member_of_this(name)?
            }
            Kind::Entity(_) => return self.literal(expression),
            Kind::ValueParameter(position) => {
                let identity = if self.sema.terms.is_dependent(parts[0]) {
                    0
                } else {
                    self.canonical_type(parts[0])?.index() + 1
                };
                let parameter = self.template_parameter(position, identity);
                E::Parameter(self.node(parameter))
            }
            Kind::TypeParameter(_) | Kind::TemplateParameter(_) => {
                E::Parameter(self.ty(expression)?)
            }
            Kind::FunctionParameter(position) => self.function_parameter(position, parts[0]),
            Kind::This => E::This,
            Kind::Spelled { .. } if let Some(function) = self.lone_function(expression) => {
                return self.literal(function);
            }
            Kind::Spelled { global } => self.unresolved(global, &parts)?,
            Kind::Segment(_) => E::Unresolved {
                global: false,
                ty: None,
                qualifiers: List::default(),
                name: self.segment(expression)?,
            },
            Kind::Prefix(operator @ (Operator::Increment | Operator::Decrement))
                if self.has(Habit::ConfusesPrefixWithPostfix) =>
            {
                E::Postfix { operator, operand: self.expression(parts[0])? }
            }
            Kind::Prefix(operator @ Operator::AddressOf)
                if self.sema.decl_of(parts[0]).is_some() =>
            {
                E::Prefix { operator, operand: self.literal(parts[0])? }
            }
            Kind::Prefix(operator) => E::Prefix { operator, operand: self.expression(parts[0])? },
            Kind::Postfix(operator) => E::Postfix { operator, operand: self.expression(parts[0])? },
            Kind::Binary(operator) => E::Binary {
                operator,
                left: self.expression(parts[0])?,
                right: self.expression(parts[1])?,
            },
            Kind::Conditional => E::Conditional {
                condition: self.expression(parts[0])?,
                then: self.expression(parts[1])?,
                otherwise: self.expression(parts[2])?,
            },
            Kind::Call { parenthesized } => self.call(expression, parenthesized, &parts)?,
            Kind::Cast(kind) => E::Cast {
                kind,
                ty: self.canonical_type(if self.has(Habit::KeepsReferencesInCasts) {
                    parts[0]
                } else {
                    self.sema.referent(parts[0])
                })?,
                operand: self.expression(parts[1])?,
            },
            Kind::Construct { braced } => {
                let (ty, elements) = (
                    self.canonical_type(parts[0])?,
                    self.expressions(&self.sema.terms.parts(parts[1]))?,
                );
                if braced {
                    E::Braced { ty: Some(ty), elements }
                } else {
                    E::Construct { ty, arguments: elements }
                }
            }
            Kind::Braced => E::Braced { ty: None, elements: self.expressions(&parts)? },
            Kind::List => E::Parenthesized(self.expressions(&parts)?),
            Kind::Designated(field) => E::Designated {
                field: self.simple_name(Name::Identifier(field))?,
                value: self.expression(parts[0])?,
            },
            Kind::New { global } => {
                let array = self.sema.terms.kind(parts[1]) == Kind::Array;
                let ty = if array { self.sema.terms.parts(parts[1])[0] } else { parts[1] };
                E::New {
                    global,
                    array,
                    placement: self.expressions(&self.sema.terms.parts(parts[0]))?,
                    ty: self.canonical_type(ty)?,
                    initializer: parts
                        .get(2)
                        .map(|&initializer| self.expression(initializer))
                        .transpose()?,
                }
            }
            Kind::Delete { global, array } => {
                E::Delete { global, array, operand: self.expression(parts[0])? }
            }
            Kind::Keyword(keyword) => self.keyword(keyword, parts.first().copied())?,
            Kind::Expansion => E::Expansion(self.expression(parts[0])?),
            Kind::Fold { operator, from_left } => {
                let (pattern, initial) = (
                    Some(self.expression(parts[0])?),
                    parts.get(1).map(|&initial| self.expression(initial)).transpose()?,
                );
                let (left, right) = if from_left { (initial, pattern) } else { (pattern, initial) };
                E::Fold { operator, left, right, from_left }
            }
            Kind::Trait(name) => {
                let list = self.sema.terms.list(&parts);
                let arguments = self.written_arguments(list)?;
                E::Vendor {
                    name: self.simple_name(Name::Identifier(name))?,
                    arguments: self.nodes.list(&arguments),
                }
            }
            Kind::Requires { has_parameters } => self.requires(has_parameters, &parts)?,
            Kind::ExpressionRequirement { noexcept } => E::CompoundRequirement {
                expression: self.expression(parts[0])?,
                noexcept,
                concept: parts.get(1).map(|&concept| self.type_constraint(concept)).transpose()?,
            },
            Kind::TypeRequirement => E::TypeRequirement(self.canonical_type(parts[0])?),
            Kind::NestedRequirement => E::NestedRequirement(self.expression(parts[0])?),
            _ => return self.sema.unsupported("this kind of expression in a symbol"),
        };
        Ok(self.node(Node::Expression(lowered)))
    }

    /// The value of a part that the compiler works out although the whole is dependent.
    fn folded(&mut self, expression: Term) -> Result<Option<Term>> {
        let folds = !self.sema.terms.is_dependent(expression)
            && match self.sema.terms.kind(expression) {
                Kind::Entity(id) => matches!(self.sema.decls[id].kind, DeclKind::Enumerator(_)),
                Kind::Keyword(
                    Keyword::SizeofType
                    | Keyword::SizeofExpression
                    | Keyword::AlignofType
                    | Keyword::AlignofExpression,
                ) => self.has(Habit::FoldsSizeof),
                Kind::Prefix(Operator::Negate) => {
                    self.has(Habit::FoldsNegatedLiterals)
                        && matches!(
                            self.sema.terms.kind(self.sema.terms.parts(expression)[0]),
                            Kind::Integer(_)
                        )
                }
                _ => false,
            };
        if folds { self.sema.evaluate(expression).if_well_formed() } else { Ok(None) }
    }

    pub(super) fn canonical_type(&mut self, ty: Term) -> Result<NodeId> {
        let ty = self.sema.canonical(ty);
        self.ty(ty)
    }

    pub(super) fn expressions(&mut self, expressions: &[Term]) -> Result<List> {
        let lowered = expressions
            .iter()
            .map(|&expression| self.expression(expression))
            .collect::<Result<Vec<_>>>()?;
        Ok(self.nodes.list(&lowered))
    }

    fn function_parameter(&mut self, position: Position, ty: Term) -> E {
        let level =
            self.place.functions.saturating_sub(position.depth + u16::from(self.place.in_result));
        let ty = self.sema.parameter_type(ty);
        let qualifiers = if self.has(Habit::QualifiesFunctionParameters) {
            self.sema.qualifiers(ty)
        } else {
            Qualifiers::empty()
        };
        E::FunctionParameter { level: level.into(), index: position.index.into(), qualifiers }
    }

    fn keyword(&mut self, keyword: Keyword, operand: Option<Term>) -> Result<E> {
        let Some(operand) = operand else { return Ok(E::Rethrow) };
        let operand = match keyword {
            Keyword::SizeofType | Keyword::AlignofType | Keyword::TypeidType => {
                self.canonical_type(operand)?
            }
            Keyword::SizeofPack if self.sema.terms.kind(operand) == Kind::Pack => {
                let arguments = self.written_arguments(operand)?;
                return Ok(E::SizeofArguments(self.nodes.list(&arguments)));
            }
            _ => self.expression(operand)?,
        };
        Ok(E::Keyword { keyword, operand })
    }

    fn requires(&mut self, has_parameters: bool, parts: &[Term]) -> Result<E> {
        if !has_parameters {
            return Ok(E::Requires {
                parameters: None,
                requirements: self.expressions(&parts[1..])?,
            });
        }
        let (result, noexcept) = (
            self.sema.terms.builtin(manglescope_symbols::model::Builtin::Void),
            self.sema.terms.boolean(false),
        );
        let signature = self
            .sema
            .terms
            .intern(Kind::Function(Default::default()), &[result, noexcept, parts[0]]);
        let signature = self.sema.canonical(signature);
        let parameters = Some(self.function_type(signature, true, false)?);
        let inside = Place { functions: self.place.functions + 1, in_result: true, ..self.place };
        Ok(E::Requires {
            parameters,
            requirements: self.at(inside, |this| this.expressions(&parts[1..]))?,
        })
    }
}
