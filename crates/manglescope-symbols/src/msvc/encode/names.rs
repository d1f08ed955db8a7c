use super::{Encoder, Written, refuse};
use crate::model::{Microsoft, Node, NodeId, Operator};
use crate::msvc::codes::{GENERATED_NAMES, OPERATORS, SLOTS};
use crate::msvc::shape::{Component, is_funclet, split_name};

impl Encoder<'_> {
    pub(super) fn name(&mut self, id: NodeId) -> Written {
        self.qualified_name(id, true)
    }

    // <name> ::= <component>+ @
    /// The template-id of a function or variable takes no slot, unlike a class's: `template_slot` says which.
    pub(super) fn qualified_name(&mut self, id: NodeId, template_slot: bool) -> Written {
        let id = match self.arena[id] {
            Node::Tagged { name, .. } => name,
            _ => id,
        };
        self.node(id, |this| {
            let (mut rest, mut template_slot) = (Some(id), template_slot);
            while let Some(name) = rest {
                let (component, scope) = split_name(this.arena, name);
                let owner = if component.arguments.is_some() { name } else { component.name };
                this.node(owner, |this| this.component(component, template_slot))?;
                (rest, template_slot) = (scope, true);
            }
            this.put("@");
            Ok(())
        })
    }

    pub(super) fn simple_name(&mut self, name: NodeId) -> Written {
        self.node(name, |this| this.component(Component { name, arguments: None }, true))
    }

    // <component> ::= <identifier> @  |  <digit>  |  ?$ <component> <template-argument>* @  |  ? <special>
    fn component(&mut self, mut component: Component, mut template_slot: bool) -> Written {
        let mut respelled = false;
        if let Node::Microsoft(Microsoft::Respelled(name)) = self.arena[component.name] {
            (component.name, respelled) = (name, !self.canonical);
        }
        if let Node::Microsoft(Microsoft::Recalled(name)) = self.arena[component.name] {
            (component.name, template_slot) = (name, true);
        }
        let takes_slot = match self.arena[component.name] {
            Node::Microsoft(Microsoft::Slotted(_)) => true,
            _ if component.arguments.is_some() => template_slot,
            Node::Identifier(text) => !is_funclet(&self.arena[text]),
            Node::Std => true,
            _ => false,
        };
        if !takes_slot || respelled {
            return self.spelled(component);
        }
        if let Some(slot) = self.tables.names.iter().position(|entry| entry.0 == component) {
            self.letter(b'0', slot);
            return Ok(());
        }
        let (start, spans) = (self.out.len(), self.spans.len());
        self.spelled(component)?;
        if let Some(slot) = self
            .tables
            .names
            .iter()
            .position(|entry| self.out[entry.1.clone()] == self.out[start..])
        {
            self.out.truncate(start);
            self.spans.truncate(spans);
            self.letter(b'0', slot);
        } else if self.tables.names.len() < SLOTS {
            self.tables.names.push((component, start..self.out.len()));
        }
        Ok(())
    }

    fn spelled(&mut self, Component { name, arguments }: Component) -> Written {
        let Some(arguments) = arguments else { return self.unqualified_name(name) };
        self.put("?$");
        self.with_fresh_tables(|this| {
            this.simple_name(name)?;
            this.each(arguments, Self::template_argument)
        })?;
        self.put("@");
        Ok(())
    }

    fn unqualified_name(&mut self, id: NodeId) -> Written {
        let arena = self.arena;
        match arena[id] {
            Node::Identifier(text) => self.out.extend([&arena[text], "@"]),
            Node::Std => self.put("std@"),
            Node::AnonymousNamespace(hash) => self.out.extend(["?A", &arena[hash], "@"]),
            Node::Microsoft(Microsoft::Slotted(name)) => self.unqualified_name(name)?,
            Node::LocalScope { function, number } => {
                self.put("?");
                // Zero is not `A@` here, since `?A` begins an anonymous namespace.
                match number {
                    0 => self.put("@"),
                    _ => self.unsigned(number.into()),
                }
                self.put("?");
                self.symbol(function)?;
            }
            Node::Constructor { .. } => self.put("?0"),
            Node::Destructor { .. } => self.put("?1"),
            Node::Conversion(_) => self.put("?B"),
            Node::Operator(operator) => self.operator(operator)?,
            Node::LiteralOperator(suffix) => self.out.extend(["?__K", &arena[suffix], "@"]),
            Node::Microsoft(Microsoft::Generated(name)) => {
                self.put("?");
                self.code(GENERATED_NAMES, name, "this generated name")?;
            }
            Node::Microsoft(Microsoft::TypeDescriptor(ty)) => {
                self.put("?_R0");
                self.result(ty)?;
            }
            Node::Microsoft(Microsoft::BaseDescriptor(numbers)) => {
                self.put("?_R1");
                self.each(numbers, Self::number)?;
            }
            Node::Microsoft(Microsoft::ParameterObject(value)) => {
                self.put("?__N");
                self.value(value)?;
            }
            Node::Microsoft(Microsoft::Interface(name)) => {
                self.put("?Q");
                self.name(name)?;
            }
            _ => return refuse("this kind of name"),
        }
        Ok(())
    }

    fn operator(&mut self, operator: Operator) -> Written {
        let Some((code, _)) = OPERATORS.iter().find(|row| row.1.spelling() == operator.spelling())
        else {
            return refuse("this operator");
        };
        self.out.extend(["?", code]);
        Ok(())
    }
}
