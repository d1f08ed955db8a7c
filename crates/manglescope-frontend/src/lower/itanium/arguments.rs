//! Template arguments, and the declarations and constraints that go with a function template's.

use manglescope_symbols::model::{
    Builtin, CastKind, Expression, List, Node, NodeId, Operator, ParameterDeclaration,
};

use super::{Itanium, Place};
use crate::declaration::{DeclId, Template, TemplateParameter};
use crate::failure::Result;
use crate::target::Habit;
use crate::term::{Holds, Kind, Name, Position, Term};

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
            let mut lowered = Vec::new();
            for (index, &argument) in arguments.iter().enumerate() {
                let wants_template = self.sema.decls[id]
                    .template
                    .iter()
                    .any(|head| head.parameters.get(index).is_some_and(|own| own.inner.is_some()));
                if wants_template
                    && !self.has(Habit::NestsDependentTemplates)
                    && matches!(self.sema.terms.kind(argument), Kind::Member(_))
                {
                    return self.sema.unsupported("a dependent member template as an argument");
                }
                lowered.push(if self.awaits_conversion(id, arguments, index) {
                    self.unconverted(argument)?
                } else {
                    self.argument(argument, false)?
                });
            }
            return Ok(self.template(name, &lowered));
        };
        let mut lowered = Vec::new();
        for (parameter, &given) in head.parameters.iter().zip(arguments) {
            let argument = self.argument(given, true)?;
            lowered.push(if self.needs_declaration(entity, parameter, given)? {
                let declaration = self.parameter_declaration(entity, parameter)?;
                self.node(Node::DeclaredArgument { declaration, argument })
            } else {
                argument
            });
        }
        let (arguments, requires) = (self.nodes.list(&lowered), self.head_constraint(&head)?);
        Ok(self.node(Node::Template { name, arguments, requires }))
    }

    /// Constraints are never substituted, so they count template depths from the outermost.
    pub(super) fn head_constraint(&mut self, head: &Template) -> Result<Option<NodeId>> {
        let functions = self.has(Habit::NestsHeadConstraints).into();
        let place = Place { functions, ..Place::default() };
        let requires = head.requires.filter(|_| self.has(Habit::ManglesConstraints));
        requires.map(|requires| self.at(place, |this| this.expression(requires))).transpose()
    }

    fn value_type(&mut self, entity: Term, parameter: Term) -> Result<Term> {
        let depth = self
            .sema
            .terms
            .kind(parameter)
            .template_position()
            .map_or(0, |position| position.depth);
        let outer = self.sema.outer_bindings(entity)?.outside(depth);
        let declared = self.sema.terms.parts(parameter)[0];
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
        let first = if self.sema.terms.kind(argument) == Kind::Pack {
            self.sema.terms.part(argument, 0)
        } else {
            Some(argument)
        };
        Ok(self.has(Habit::DeclaresParameters)
            && match (self.sema.terms.kind(parameter.term), first) {
                // Once the class has its arguments, GCC keeps the constraint only for a plain friend.
                (Kind::TypeParameter(position), _)
                    if self.has(Habit::DropsMemberConstraints) && position.depth > 0 =>
                {
                    parameter.constraint.is_some()
                        && self.sema.decl_of(entity).is_some_and(|id| {
                            self.sema.decls[id].is_friend() && !self.is_member_like_friend(id)
                        })
                }
                (Kind::TypeParameter(_), _) => parameter.constraint.is_some(),
                (_, None) => self.has(Habit::DeclaresEmptyPacks),
                (Kind::ValueParameter(_), _) => {
                    let ty = self.value_type(entity, parameter.term)?;
                    self.sema.terms.holds(ty, Holds::AUTO)
                        || self.sema.terms.is_dependent(ty)
                            && self.has(Habit::DeclaresDependentParameters)
                }
                (_, Some(template)) => {
                    let shape = |head: Option<&Template>| {
                        head.map(|head| {
                            head.parameters
                                .iter()
                                .map(|own| {
                                    (
                                        std::mem::discriminant(&self.sema.terms.kind(own.term)),
                                        self.sema.is_pack(own.term),
                                        self.sema.terms.part(own.term, 0),
                                    )
                                })
                                .collect::<Vec<_>>()
                        })
                    };
                    shape(parameter.inner.as_deref())
                        != shape(
                            self.sema.declared(template).and_then(|decl| decl.template.as_deref()),
                        )
                }
            })
    }

    pub(super) fn parameter_declaration(
        &mut self,
        entity: Term,
        parameter: &TemplateParameter,
    ) -> Result<NodeId> {
        let declaration = match (
            &parameter.inner,
            parameter.constraint.filter(|_| self.has(Habit::ManglesConstraints)),
        ) {
            (Some(inner), _) => {
                let parameters = inner
                    .parameters
                    .iter()
                    .map(|own| self.parameter_declaration(entity, own))
                    .collect::<Result<Vec<_>>>()?;
                ParameterDeclaration::Template {
                    parameters: self.nodes.list(&parameters),
                    requires: self.head_constraint(inner)?,
                }
            }
            (None, Some(constraint)) => ParameterDeclaration::Constrained(
                self.at(Place::default(), |this| this.type_constraint(constraint))?,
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
        let parts = self.sema.terms.parts(constraint);
        let concept = self.name(self.sema.terms.parts(parts[0])[0])?;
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
            parts.get(1).map_or(Ok(Vec::new()), |&arguments| self.written_arguments(arguments))?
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
        arguments.iter().map(|&argument| self.argument(argument, false)).collect()
    }

    /// A list that was never matched to parameters.
    pub(super) fn written_arguments(&mut self, list: Term) -> Result<Vec<NodeId>> {
        let list = self.sema.canonical(list);
        self.arguments(&self.sema.terms.parts(list))
    }

    /// With `exact`, a pointer that was converted says so.
    fn argument(&mut self, argument: Term, exact: bool) -> Result<NodeId> {
        if let (Kind::Pack, elements) = self.sema.terms.view(argument) {
            let elements = elements
                .iter()
                .map(|&element| self.argument(element, exact))
                .collect::<Result<Vec<_>>>()?;
            let elements = self.nodes.list(&elements);
            return Ok(self.node(Node::Pack(elements)));
        }
        if !self.sema.is_expression(argument) {
            let bounds_apart = self.has(Habit::SetsArgumentBoundsApart);
            return self.at(Place { bounds_apart, ..self.place }, |this| this.ty(argument));
        }
        let value = match self.sema.terms.kind(argument) {
            Kind::Address => self.address(argument, exact)?,
            Kind::Null => self.constant(argument)?,
            _ => self.expression(argument)?,
        };
        Ok(if matches!(self.nodes.arena[value], Node::Expression(_)) {
            self.node(Node::ExpressionArgument(value))
        } else {
            value
        })
    }

    pub(super) fn constant(&mut self, value: Term) -> Result<NodeId> {
        let (kind, parts) = self.sema.terms.view(value);
        let canonical = self.sema.canonical(parts[0]);
        let ty = self.ty(canonical)?;
        let node = match kind {
            Kind::Integer(value) => {
                let negative =
                    value < 0 && self.sema.width(parts[0])?.is_none_or(|width| width.signed);
                return Ok(self.integer(
                    Some(ty),
                    negative,
                    if negative { value.unsigned_abs() } else { value as u128 },
                ));
            }
            Kind::Float(bits) => return self.float(bits, parts[0], ty),
            Kind::Null
                if self.has(Habit::ValuedNullptr)
                    || self.sema.builtin_of(parts[0]) != Some(Builtin::Nullptr) =>
            {
                return Ok(self.integer(Some(ty), false, 0));
            }
            Kind::Aggregate => {
                let kept =
                    parts.iter().rposition(|&field| !self.is_zero(field, parts[0])).unwrap_or(0);
                if !self.has(Habit::WritesEmptyMembers)
                    && parts[1..=kept].iter().any(|&own| {
                        self.sema.terms.kind(own) == Kind::Aggregate
                            && self.sema.terms.part(own, 1).is_none()
                    })
                {
                    return self
                        .sema
                        .unsupported("an empty class inside a constant that GCC mangles");
                }
                let elements = parts[1..=kept]
                    .iter()
                    .map(|&field| self.field_value(field))
                    .collect::<Result<Vec<_>>>()?;
                Node::Expression(Expression::Braced {
                    ty: Some(ty),
                    elements: self.nodes.list(&elements),
                })
            }
            _ => Node::TypeLiteral(ty),
        };
        Ok(self.node(node))
    }

    fn field_value(&mut self, field: Term) -> Result<NodeId> {
        let (Kind::Designated(name), value) = self.sema.terms.view(field) else {
            return self.expression(field);
        };
        let active = Expression::Designated {
            field: self.simple_name(Name::Identifier(name))?,
            value: self.expression(value[0])?,
        };
        Ok(self.node(Node::Expression(active)))
    }

    /// A union is zero only if its first field is the active one.
    fn is_zero(&self, value: Term, within: Term) -> bool {
        match self.sema.terms.view(value) {
            (Kind::Aggregate, parts) => {
                parts[1..].iter().all(|&field| self.is_zero(field, parts[0]))
            }
            (Kind::Designated(name), active) => {
                let fields = self.sema.declared(within).into_iter().flat_map(|decl| &decl.members);
                let first = fields.map(|&id| &self.sema.decls[id]).find(|decl| decl.is_field());
                first.is_some_and(|first| first.name == Name::Identifier(name))
                    && self.is_zero(active[0], within)
            }
            (kind, _) => matches!(kind, Kind::Integer(0) | Kind::Float(0) | Kind::Null),
        }
    }

    pub(super) fn address(&mut self, value: Term, exact: bool) -> Result<NodeId> {
        let parts = self.sema.terms.parts(value);
        let (ty, entity) = (self.sema.canonical(parts[0]), self.encoding(parts[1], 1)?);
        let mut node = self.node(Node::EntityLiteral(entity));
        let (actual, wanted) = (
            self.sema.deduced_type(parts[1])?,
            self.sema.pointee(ty).unwrap_or(self.sema.referent(ty)),
        );
        let converted = self.sema.terms.kind(ty) != Kind::MemberPointer
            && self.has(Habit::ShowsPointerConversions)
            && !self.sema.same(actual, wanted);
        let decayed = converted
            && self.sema.terms.kind(actual) == Kind::Array
            && self.sema.terms.kind(wanted) != Kind::Array;
        if decayed && self.has(Habit::ShowsArrayDecay) {
            let subobject = Expression::Subobject {
                ty: self.ty(wanted)?,
                object: node,
                offset: None,
                selectors: List::default(),
                past_end: false,
            };
            node = self.node(Node::Expression(subobject));
        }
        if self.sema.reference_kind(ty).is_none() {
            node = self.node(Node::Expression(Expression::Prefix {
                operator: Operator::AddressOf,
                operand: node,
            }));
        }
        if converted && exact && !decayed {
            let cast = Expression::Cast { kind: CastKind::Plain, ty: self.ty(ty)?, operand: node };
            node = self.node(Node::Expression(cast));
        }
        Ok(node)
    }

    /// Whether an argument is a constant for a parameter whose type is still dependent.
    fn awaits_conversion(&self, template: DeclId, arguments: &[Term], index: usize) -> bool {
        let is_constant =
            matches!(self.sema.terms.kind(arguments[index]), Kind::Integer(_) | Kind::Null);
        let Some(head) = self.sema.decls[template].template.clone().filter(|_| is_constant) else {
            return false;
        };
        let Some(ty) = head
            .parameters
            .get(index)
            .and_then(|parameter| self.sema.terms.part(parameter.term, 0))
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
