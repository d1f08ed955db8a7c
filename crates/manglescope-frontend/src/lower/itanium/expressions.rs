//! Expressions that depend on a template's parameters.

use manglescope_symbols::model::{
    Expression as E, Keyword, List, Node, NodeId, Operator, Qualifiers,
};

use super::{Itanium, Nesting};
use crate::declaration::DeclKind;
use crate::failure::{MapEach, Recover, Result};
use crate::form::Form;
use crate::target::Habit;
use crate::term::{Atom, Kind, Name, Position, Term};

impl Itanium<'_, '_, '_> {
    pub(super) fn expression(&mut self, expression: Term) -> Result<NodeId> {
        self.step()?;
        if let Some(value) = self.folded(expression)? {
            return self.constant(value);
        }
        if let Some(construct) = self.beyond_compiler(expression) {
            return self.sema.unsupported(construct);
        }
        match self.sema.terms.form(expression) {
            Form::Null { ty } if self.sema.builtin_of(ty).is_some() => {
                let ty = self.ty(ty)?;
                Ok(self.node(Node::TypeLiteral(ty)))
            }
            Form::Integer { .. }
            | Form::Float { .. }
            | Form::Null { .. }
            | Form::Aggregate { .. }
            | Form::String { .. } => self.constant(expression),
            Form::Address { ty, entity } => self.address(ty, entity, false),
            Form::Entity { .. } if !self.sema.is_field(expression) => self.literal(expression),
            Form::Spelled { meaning, .. } if let Some(function) = self.lone_function(meaning) => {
                self.literal(function)
            }
            // Parameters of two lists can be written alike, and still make different types.
            Form::FunctionParameter { position, ty, .. } => {
                let parameter = Node::Expression(self.function_parameter(position, ty));
                let list = self.sema.size_value(position.depth.into());
                Ok(self.distinct(parameter, list))
            }
            _ => self.compound(expression).map(|compound| self.node(Node::Expression(compound))),
        }
    }

    /// What the compiler writes in a way that is not known here.
    fn beyond_compiler(&self, expression: Term) -> Option<&'static str> {
        let kind = |term| self.sema.terms.kind(term);
        Some(match self.sema.terms.form(expression) {
            Form::String { .. } | Form::Designated { .. }
                if !self.has(Habit::WritesStringsAndDesignators) =>
            {
                "a string or a designator in an expression that GCC mangles"
            }
            Form::New { ty, .. } if !self.has(Habit::WritesArrayNew) && kind(ty) == Kind::Array => {
                "`new[]` in an expression that GCC mangles"
            }
            Form::PointerInto { .. } => "a pointer to part of an object as a template argument",
            Form::Binary { right, .. } if kind(right) == Kind::List => {
                "`[]` with no index or with several, in a signature,"
            }
            _ => return None,
        })
    }

    /// An expression that is no literal.
    fn compound(&mut self, expression: Term) -> Result<E> {
        Ok(match self.sema.terms.form(expression) {
            Form::Entity { id, .. } => {
                let name = self.sema.decls[id].name;
                let name = self.sema.terms.segment(name, None);
                self.member_of_this(name)?
            }
            Form::ValueParameter { position, ty } => {
                let identity = if self.sema.terms.is_dependent(ty) {
                    0
                } else {
                    self.canonical_type(ty)?.index() + 1
                };
                let parameter = self.template_parameter(position, identity);
                E::Parameter(self.node(parameter))
            }
            Form::TypeParameter(_) | Form::TemplateParameter { .. } => {
                E::Parameter(self.ty(expression)?)
            }
            Form::This { .. } => E::This,
            Form::Spelled { global, meaning, segments } => {
                self.unresolved(global, meaning, &segments)?
            }
            Form::Segment { .. } => E::Unresolved {
                global: false,
                ty: None,
                qualifiers: List::default(),
                name: self.segment(expression)?,
            },
            Form::Prefix { operator, operand } => self.prefix(operator, operand)?,
            Form::Postfix { operator, operand } => {
                E::Postfix { operator, operand: self.expression(operand)? }
            }
            Form::Binary { operator, left, right } => {
                let right = self.resolved_method(operator, left, right)?.unwrap_or(right);
                E::Binary { operator, left: self.expression(left)?, right: self.expression(right)? }
            }
            Form::Conditional { condition, then, otherwise } => E::Conditional {
                condition: self.expression(condition)?,
                then: self.expression(then)?,
                otherwise: self.expression(otherwise)?,
            },
            Form::Call { callee, arguments, parenthesized } => {
                self.call(expression, callee, &arguments, parenthesized)?
            }
            Form::Cast { kind, ty, operand } => {
                let ty = if self.has(Habit::KeepsReferencesInCasts) {
                    ty
                } else {
                    self.sema.referent(ty)
                };
                E::Cast { kind, ty: self.canonical_type(ty)?, operand: self.expression(operand)? }
            }
            Form::Construct { ty, arguments, braced } => {
                let ty = self.canonical_type(ty)?;
                let elements = self.expressions(&arguments)?;
                if braced {
                    E::Braced { ty: Some(ty), elements }
                } else {
                    E::Construct { ty, arguments: elements }
                }
            }
            Form::Braced(items) => E::Braced { ty: None, elements: self.expressions(&items)? },
            Form::List(items) => E::Parenthesized(self.expressions(&items)?),
            Form::Designated { field, value } => E::Designated {
                field: self.simple_name(Name::Identifier(field))?,
                value: self.expression(value)?,
            },
            Form::New { global, placement, ty, initializer } => {
                let (array, ty) = match self.sema.terms.form(ty) {
                    Form::Array { element, .. } => (true, element),
                    _ => (false, ty),
                };
                E::New {
                    global,
                    array,
                    placement: self.expressions(&placement)?,
                    ty: self.canonical_type(ty)?,
                    initializer: self.any_expression(initializer)?,
                }
            }
            Form::Delete { global, array, operand } => {
                E::Delete { global, array, operand: self.expression(operand)? }
            }
            Form::Keyword { keyword, operand } => self.keyword(keyword, operand)?,
            Form::Expansion { pattern } => E::Expansion(self.expression(pattern)?),
            Form::Fold { operator, from_left, pattern, initial } => {
                let pattern = Some(self.expression(pattern)?);
                let initial = self.any_expression(initial)?;
                let (left, right) = if from_left { (initial, pattern) } else { (pattern, initial) };
                E::Fold { operator, left, right, from_left }
            }
            Form::Trait { name, types } => self.intrinsic(name, &types)?,
            Form::Requires { has_parameters, parameters, requirements } => {
                self.requires(has_parameters.then_some(parameters), &requirements)?
            }
            Form::ExpressionRequirement { expression, noexcept, constraint } => {
                E::CompoundRequirement {
                    expression: self.expression(expression)?,
                    noexcept,
                    concept: constraint.map(|concept| self.type_constraint(concept)).transpose()?,
                }
            }
            Form::TypeRequirement { ty } => E::TypeRequirement(self.canonical_type(ty)?),
            Form::NestedRequirement { constraint } => {
                E::NestedRequirement(self.expression(constraint)?)
            }
            _ => return self.sema.unsupported("this kind of expression in a symbol"),
        })
    }

    fn any_expression(&mut self, expression: Option<Term>) -> Result<Option<NodeId>> {
        expression.map(|expression| self.expression(expression)).transpose()
    }

    fn prefix(&mut self, operator: Operator, operand: Term) -> Result<E> {
        Ok(match operator {
            Operator::Increment | Operator::Decrement
                if self.has(Habit::ConfusesPrefixWithPostfix) =>
            {
                E::Postfix { operator, operand: self.expression(operand)? }
            }
            Operator::AddressOf if self.sema.decl_of(operand).is_some() => {
                E::Prefix { operator, operand: self.literal(operand)? }
            }
            _ => E::Prefix { operator, operand: self.expression(operand)? },
        })
    }

    fn intrinsic(&mut self, name: Atom, types: &[Term]) -> Result<E> {
        if &self.sema.terms[name] == "__alignof__" && !self.has(Habit::MarksPreferredAlignment) {
            return self.keyword(Keyword::AlignofType, types.first().copied());
        }
        let list = self.sema.terms.list(types);
        let arguments = self.written_arguments(list)?;
        Ok(E::Vendor {
            name: self.simple_name(Name::Identifier(name))?,
            arguments: self.nodes.list(&arguments),
        })
    }

    /// The value of a part that the compiler works out although the whole is dependent.
    fn folded(&mut self, expression: Term) -> Result<Option<Term>> {
        use Keyword::{AlignofExpression, AlignofType, SizeofExpression, SizeofType};
        let folds = !self.sema.terms.is_dependent(expression)
            && match self.sema.terms.form(expression) {
                Form::Entity { id, .. } => {
                    matches!(self.sema.decls[id].kind, DeclKind::Enumerator(_))
                }
                Form::Keyword {
                    keyword: SizeofType | SizeofExpression | AlignofType | AlignofExpression,
                    ..
                } => self.has(Habit::FoldsSizeof),
                Form::Prefix { operator: Operator::Negate, operand } => {
                    self.has(Habit::FoldsNegatedLiterals)
                        && matches!(self.sema.terms.kind(operand), Kind::Integer(_))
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
        let lowered = expressions.map_each(&mut |expression| self.expression(expression))?;
        Ok(self.nodes.list(&lowered))
    }

    fn function_parameter(&mut self, position: Position, ty: Term) -> E {
        let level = self
            .nesting
            .functions
            .saturating_sub(position.depth + u16::from(self.nesting.in_result));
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

    fn requires(&mut self, parameters: Option<Term>, requirements: &[Term]) -> Result<E> {
        let Some(parameters) = parameters else {
            return Ok(E::Requires {
                parameters: None,
                requirements: self.expressions(requirements)?,
            });
        };
        let parameters = self.sema.terms.parts(parameters).to_vec();
        let signature = self.sema.void_function(parameters);
        let signature = self.sema.canonical(signature);
        let parameters = Some(self.function_type(signature, true, false)?);
        let inside =
            Nesting { functions: self.nesting.functions + 1, in_result: true, ..self.nesting };
        Ok(E::Requires {
            parameters,
            requirements: self.at(inside, |this| this.expressions(requirements))?,
        })
    }
}
