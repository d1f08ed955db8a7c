//! What template parameters stand for where they are printed.
//!
//! A parameter is bound only here, because one table entry can be `T*` of two templates.

use crate::itanium::shape;
use crate::model::{Arena, ItaniumSpelling, List, Node, NodeId};

#[derive(Clone, Copy)]
pub(super) enum Binding {
    /// Those of an entity. They are themselves written in the outer scope.
    Arguments(List),
    /// In an entity's name, only a conversion operator sees the entity's arguments.
    Name(List),
    /// A lambda's declared parameters. Any beyond them are `auto`.
    Lambda {
        declarations: List,
        level: u16,
    },
    /// A constraint counts levels from the outermost template, whose parameters the symbol does
    /// not give if it is a partial specialization. So its parameters stay unbound, as in LLVM,
    /// but for those that it shares with the signature of an entity that has `one_level`.
    Constraint {
        one_level: bool,
    },
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct Scope<'s> {
    pub binding: Binding,
    pub outer: Option<&'s Scope<'s>>,
}

impl<'s> Scope<'s> {
    pub const NONE: Scope<'static> = Scope { binding: Binding::Nothing, outer: None };

    pub fn with(&'s self, binding: Binding) -> Self {
        Self { binding, outer: Some(self) }
    }

    pub fn of_entity(arena: &Arena, name: NodeId, outer: &'s Self) -> Self {
        outer.with(arena.bindings.get(&name).copied().map_or(Binding::Nothing, Binding::Arguments))
    }

    pub fn for_name(&self) -> Self {
        match self.binding {
            Binding::Arguments(arguments) => Self { binding: Binding::Name(arguments), ..*self },
            _ => *self,
        }
    }

    pub fn for_conversion(&self) -> Self {
        match self.binding {
            Binding::Name(arguments) => Self { binding: Binding::Arguments(arguments), ..*self },
            _ => *self,
        }
    }

    pub fn for_constraint(&'s self) -> Self {
        self.with(Binding::Constraint { one_level: false })
    }

    pub fn for_constraint_of(&'s self, arena: &Arena, name: NodeId) -> Self {
        let levels = shape::prefixes(arena, name)
            .filter(|&id| matches!(arena[id], Node::Template { .. } | Node::Local { .. }))
            .count();
        self.with(Binding::Constraint { one_level: levels == 1 })
    }

    /// The innermost scope that says anything about `level`.
    pub fn owner(&self, level: u16) -> Option<&Self> {
        std::iter::successors(Some(self), |scope| scope.outer).find(|scope| match scope.binding {
            Binding::Arguments(_) | Binding::Constraint { .. } => true,
            Binding::Lambda { level: own, .. } => level >= own,
            Binding::Name(_) | Binding::Nothing => false,
        })
    }

    /// The level of a lambda that is written as an expression in this scope.
    pub fn next_level(&self) -> u16 {
        match self.owner(u16::MAX).map(|scope| scope.binding) {
            Some(Binding::Lambda { level, .. }) => level.saturating_add(1),
            Some(_) => 1,
            None => 0,
        }
    }

    /// The argument of `parameter`, and the scope that it is written in.
    #[inline]
    pub fn argument(&self, arena: &Arena, parameter: NodeId) -> Option<(NodeId, &Self)> {
        let Node::TemplateParameter { level: 0, index, .. } = arena[parameter] else { return None };
        let mut owner = self.owner(0)?;
        if matches!(owner.binding, Binding::Constraint { one_level: true })
            && !arena.is_spelled(parameter, ItaniumSpelling::InConstraint)
        {
            owner = owner.outer?;
        }
        let Binding::Arguments(arguments) = owner.binding else { return None };
        let argument = *arena[arguments].get(index as usize)?;
        Some((
            if let Node::DeclaredArgument { argument, .. } = arena[argument] {
                argument
            } else {
                argument
            },
            owner.outer?,
        ))
    }
}

/// Calls `act` with the scope of `node`, which stands within the nodes `around`.
pub(super) fn within(arena: &Arena, around: &[NodeId], node: NodeId, act: &mut dyn FnMut(&Scope)) {
    descend(arena, around, node, &Scope::NONE, act);
}

fn descend(
    arena: &Arena,
    mut around: &[NodeId],
    node: NodeId,
    scope: &Scope,
    act: &mut dyn FnMut(&Scope),
) {
    while let [outer, inner @ ..] = around {
        around = inner;
        let next = *inner.first().unwrap_or(&node);
        let inside = match arena[*outer] {
            Node::Entity { name, ty, requires, .. } => {
                let own = Scope::of_entity(arena, name, scope);
                if Some(next) == requires {
                    return descend(arena, around, node, &own.for_constraint_of(arena, name), act);
                }
                if Some(next) == ty { own } else { own.for_name() }
            }
            Node::Template { requires, .. } if Some(next) == requires => scope.for_constraint(),
            Node::Conversion(_) => scope.for_conversion(),
            Node::ParameterDeclaration(_) if matches!(scope.binding, Binding::Name(_)) => {
                scope.for_conversion()
            }
            Node::Closure { template_parameters, .. } => {
                scope.with(Binding::Lambda { declarations: template_parameters, level: 0 })
            }
            _ => continue,
        };
        return descend(arena, around, node, &inside, act);
    }
    act(scope);
}
