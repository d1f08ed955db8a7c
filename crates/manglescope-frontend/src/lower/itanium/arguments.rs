//! Template arguments, and the declarations and constraints that go with a function template's.

use std::mem::discriminant;

use manglescope_symbols::model::{Node, NodeId, ParameterDeclaration};

use super::{Itanium, Nesting};
use crate::declaration::{DeclId, Template, TemplateParameter};
use crate::failure::{MapEach, Result};
use crate::form::Form;
use crate::target::Habit;
use crate::term::{Holds, Kind, Position, Term};

impl Itanium<'_, '_, '_> {
    pub(super) fn specialization(
        &mut self,
        entity: Term,
        id: DeclId,
        name: NodeId,
        arguments: &[Term],
    ) -> Result<NodeId> {
        let decl = &self.sema.decls[id];
        // Only templates that can be overloaded say more about themselves than their arguments.
        let overloadable =
            decl.function().is_some() && self.sema.decls[decl.parent].closure().is_none();
        let Some(head) = decl.template.clone().filter(|_| overloadable) else {
            let lowered = self.plain_arguments(id, arguments)?;
            return Ok(self.template(name, &lowered));
        };
        let is_nested = match self.nodes.arena[name] {
            Node::Nested { scope, .. } => self.nodes.arena[scope] != Node::Std,
            _ => false,
        };
        let shows_head = !is_nested || !self.has(Habit::DropsNestedHeads);
        let shows_clause =
            shows_head && !(self.sema.decls[id].is_friend() && self.has(Habit::DropsFriendClauses));
        let mut lowered = Vec::new();
        for (parameter, &given) in head.parameters.iter().zip(arguments) {
            let argument = self.argument(given, true)?;
            lowered.push(if shows_head && self.needs_declaration(entity, parameter, given)? {
                let declaration = self.parameter_declaration(entity, parameter)?;
                self.node(Node::DeclaredArgument { declaration, argument })
            } else {
                argument
            });
        }
        let arguments = self.nodes.list(&lowered);
        let requires = if shows_clause { self.head_constraint(&head)? } else { None };
        Ok(self.node(Node::Template { name, arguments, requires }))
    }

    /// Those of a template that cannot be overloaded.
    fn plain_arguments(&mut self, template: DeclId, arguments: &[Term]) -> Result<Vec<NodeId>> {
        let mut lowered = Vec::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let head = self.sema.decls[template].template.as_ref();
            let parameter = head.and_then(|head| head.parameters.get(index));
            if parameter.is_some_and(|parameter| parameter.inner.is_some())
                && !self.has(Habit::NestsDependentTemplates)
                && matches!(self.sema.terms.kind(argument), Kind::Member(_))
            {
                return self.sema.unsupported("a dependent member template as an argument");
            }
            lowered.push(if self.awaits_conversion(template, arguments, index) {
                self.unconverted(argument)?
            } else {
                self.argument(argument, false)?
            });
        }
        Ok(lowered)
    }

    /// Constraints are never substituted, so they count template depths from the outermost.
    pub(super) fn head_constraint(&mut self, head: &Template) -> Result<Option<NodeId>> {
        let functions = self.has(Habit::NestsHeadConstraints).into();
        let nesting = Nesting { functions, ..Nesting::default() };
        self.requires_clause(head.requires, nesting)
    }

    pub(super) fn requires_clause(
        &mut self,
        constraint: Option<Term>,
        nesting: Nesting,
    ) -> Result<Option<NodeId>> {
        let requires = constraint.filter(|_| self.has(Habit::ManglesConstraints));
        requires.map(|requires| self.at(nesting, |this| this.expression(requires))).transpose()
    }

    fn value_type(&mut self, entity: Term, parameter: Term) -> Result<Term> {
        let depth = self
            .sema
            .terms
            .kind(parameter)
            .template_position()
            .map_or(0, |position| position.depth);
        let outer = self.sema.outer_bindings(entity)?.outside(depth);
        let declared = self.sema.type_of_value(parameter);
        let ty = self.sema.substitute(declared, &outer)?;
        Ok(self.sema.canonical(ty))
    }

    /// Whether the parameter differs from the one that its argument suggests.
    fn needs_declaration(
        &mut self,
        entity: Term,
        parameter: &TemplateParameter,
        argument: Term,
    ) -> Result<bool> {
        let first = self.sema.flatten(&[argument]).first().copied();
        Ok(self.has(Habit::DeclaresParameters)
            && match (self.sema.terms.kind(parameter.term), first) {
                (Kind::TypeParameter(_), _) => parameter.constraint.is_some(),
                (_, None) => self.has(Habit::DeclaresEmptyPacks),
                (Kind::ValueParameter(_), _) => {
                    let ty = self.value_type(entity, parameter.term)?;
                    self.sema.terms.holds(ty, Holds::AUTO)
                        || self.sema.terms.is_dependent(ty)
                            && self.has(Habit::DeclaresDependentParameters)
                }
                (_, Some(template)) => {
                    let given =
                        self.sema.declared(template).and_then(|decl| decl.template.as_deref());
                    parameter
                        .inner
                        .as_deref()
                        .zip(given)
                        .is_none_or(|(wanted, given)| self.heads_differ(wanted, given))
                }
            })
    }

    /// Between a template template parameter and its argument.
    fn heads_differ(&self, wanted: &Template, given: &Template) -> bool {
        let terms = &self.sema.terms;
        let always_declares = self.has(Habit::DeclaresConstrainedTemplates);
        let differ = |(one, other): (&TemplateParameter, &TemplateParameter)| {
            // The parts are a value's type, or the place of a template's own pack.
            discriminant(&terms.kind(one.term)) != discriminant(&terms.kind(other.term))
                || self.sema.is_pack(one.term) != self.sema.is_pack(other.term)
                || terms.parts(one.term) != terms.parts(other.term)
                || one.constraint != other.constraint && !always_declares
                || one.constraint.is_some() && always_declares
        };
        wanted.parameters.len() != given.parameters.len()
            || wanted.parameters.iter().zip(&given.parameters).any(differ)
    }

    pub(super) fn parameter_declaration(
        &mut self,
        entity: Term,
        parameter: &TemplateParameter,
    ) -> Result<NodeId> {
        let writes_constraints = self.sema.options.compiler.has(Habit::ManglesConstraints);
        let constraint = parameter.constraint.filter(|_| writes_constraints);
        let declaration = match (&parameter.inner, constraint) {
            (Some(inner), _) => {
                let parameters = inner
                    .parameters
                    .iter()
                    .map(|nested| self.parameter_declaration(entity, nested))
                    .collect::<Result<Vec<_>>>()?;
                ParameterDeclaration::Template {
                    parameters: self.nodes.list(&parameters),
                    requires: self.head_constraint(inner)?,
                }
            }
            (None, Some(constraint)) => ParameterDeclaration::Constrained(
                self.at(Nesting::default(), |this| this.type_constraint(constraint))?,
            ),
            _ if self.sema.is_expression(parameter.term) => {
                let ty = self.value_type(entity, parameter.term)?;
                ParameterDeclaration::Value(self.value_parameter_type(ty)?)
            }
            _ => ParameterDeclaration::Type,
        };
        let declaration = self.node(Node::ParameterDeclaration(declaration));
        Ok(if self.sema.is_pack(parameter.term) {
            self.node(Node::ParameterDeclaration(ParameterDeclaration::Pack(declaration)))
        } else {
            declaration
        })
    }

    pub(super) fn type_constraint(&mut self, constraint: Term) -> Result<NodeId> {
        let Form::TypeConstraint { concept, arguments: written } = self.sema.terms.form(constraint)
        else {
            return self.sema.ill_formed("this is not a concept");
        };
        let concept = self.name(self.sema.terms.unspelled(concept))?;
        let arguments = if self.has(Habit::CompletesConceptArguments) {
            // Any dependent type will do for the first, which is not written.
            let first = self.sema.terms.intern(
                Kind::TypeParameter(Position { depth: u16::MAX, index: 0, pack: false }),
                &[],
            );
            let applied = self.sema.apply_constraint(constraint, first)?;
            let all = self.sema.arguments_of(applied).unwrap_or_default();
            self.arguments(all.get(1..).unwrap_or_default())?
        } else {
            written.map_or(Ok(Vec::new()), |list| self.written_arguments(list))?
        };
        if arguments.is_empty() {
            return Ok(concept);
        }
        let concept = self.template(concept, &arguments);
        Ok(if self.has(Habit::SetsConceptsApart) {
            self.node(Node::ConceptApart(concept))
        } else {
            concept
        })
    }

    pub(super) fn arguments(&mut self, arguments: &[Term]) -> Result<Vec<NodeId>> {
        arguments.map_each(&mut |argument| self.argument(argument, false))
    }

    /// A list that was never matched to parameters.
    pub(super) fn written_arguments(&mut self, list: Term) -> Result<Vec<NodeId>> {
        let list = self.sema.canonical(list);
        self.arguments(&self.sema.terms.parts(list))
    }

    /// With `exact`, a pointer that was converted says so.
    fn argument(&mut self, argument: Term, exact: bool) -> Result<NodeId> {
        if let Form::Pack(elements) = self.sema.terms.form(argument) {
            let elements = elements.map_each(&mut |element| self.argument(element, exact))?;
            let elements = self.nodes.list(&elements);
            return Ok(self.node(Node::Pack(elements)));
        }
        if !self.sema.is_expression(argument) {
            let bounds_apart = self.has(Habit::SetsArgumentBoundsApart);
            return self.at(Nesting { bounds_apart, ..self.nesting }, |this| this.ty(argument));
        }
        let value = match self.sema.terms.form(argument) {
            Form::Address { ty, entity } => self.address(ty, entity, exact)?,
            Form::Null { .. } => self.constant(argument)?,
            _ => self.expression(argument)?,
        };
        Ok(if matches!(self.nodes.arena[value], Node::Expression(_)) {
            self.node(Node::ExpressionArgument(value))
        } else {
            value
        })
    }

    /// Whether an argument is a constant for a parameter whose type is still dependent.
    fn awaits_conversion(&self, template: DeclId, arguments: &[Term], index: usize) -> bool {
        let is_constant =
            matches!(self.sema.terms.kind(arguments[index]), Kind::Integer(_) | Kind::Null);
        let Some(head) = self.sema.decls[template].template.clone().filter(|_| is_constant) else {
            return false;
        };
        let Some(Form::ValueParameter { ty, .. }) =
            head.parameters.get(index).map(|parameter| self.sema.terms.form(parameter.term))
        else {
            return false;
        };
        let uses = |(parameter, &given): (&TemplateParameter, &Term)| {
            self.sema.terms.is_dependent(given) && self.sema.terms.contains(ty, parameter.term)
        };
        head.parameters.iter().zip(arguments).any(uses)
    }

    fn unconverted(&mut self, constant: Term) -> Result<NodeId> {
        let value = self.expression(constant)?;
        Ok(if self.has(Habit::WrapsUnconvertedConstants) {
            self.node(Node::ExpressionArgument(value))
        } else {
            value
        })
    }
}
