use super::scope::Binding;
use super::*;
use crate::model::{Expression, ParameterDeclaration};

/// How many parameters of each kind have a name so far: types, values and templates.
pub(super) type NameCounts = [u32; 3];

fn kind(arena: &Arena, mut declaration: NodeId) -> Option<usize> {
    loop {
        match arena[declaration] {
            Node::ParameterDeclaration(ParameterDeclaration::Pack(element)) => {
                declaration = element
            }
            Node::ParameterDeclaration(ParameterDeclaration::Value(_)) => return Some(1),
            Node::ParameterDeclaration(ParameterDeclaration::Template { .. }) => return Some(2),
            Node::ParameterDeclaration(_) => return Some(0),
            _ => return None,
        }
    }
}

impl Printer<'_> {
    #[inline]
    pub fn template_arguments(&mut self, arguments: List, scope: &Scope) {
        self.bracketed(["<", ">"], |this| this.list(arguments, scope));
    }

    /// One step from a template parameter to what it is here: of a pack, the current element.
    #[inline]
    pub fn bound<'s>(
        &mut self,
        id: NodeId,
        scope: &'s Scope<'s>,
    ) -> Option<(NodeId, &'s Scope<'s>)> {
        if !matches!(self.arena[id], Node::TemplateParameter { .. }) {
            return None;
        }
        self.dependent += 1;
        let (argument, scope) = scope.argument(self.arena, id)?;
        let (Node::Pack(elements), Some(expansion)) = (self.arena[argument], &mut self.expansion)
        else {
            return Some((argument, scope));
        };
        expansion.length.get_or_insert(self.arena[elements].len());
        Some((*self.arena[elements].get(expansion.index).unwrap_or(&argument), scope))
    }

    #[inline]
    pub fn resolved<'s>(
        &mut self,
        mut id: NodeId,
        mut scope: &'s Scope<'s>,
    ) -> (NodeId, &'s Scope<'s>) {
        while let Some(next) = self.bound(id, scope) {
            (id, scope) = next;
        }
        (id, scope)
    }

    pub fn template_parameter(&mut self, id: NodeId, scope: &Scope) -> Rest {
        if let Some((argument, scope)) = self.bound(id, scope) {
            return self.left(argument, scope);
        }
        let Node::TemplateParameter { level, index, .. } = self.arena[id] else {
            return Rest::Nothing;
        };
        match scope.owner(level).map(|owner| owner.binding) {
            Some(Binding::Lambda { declarations, .. }) => {
                let (declarations, arena) = (&self.arena[declarations], self.arena);
                match declarations
                    .get(index as usize)
                    .and_then(|&declaration| kind(arena, declaration))
                {
                    Some(own) => {
                        let earlier =
                            declarations[..index as usize].iter().take_while(|_| self.out.step());
                        let ordinal =
                            earlier.filter(|&&earlier| kind(arena, earlier) == Some(own)).count();
                        self.invented_name(own, ordinal as u32)
                    }
                    None => self.push("auto"),
                }
            }
            _ => {
                self.push("T");
                if level > 0 {
                    self.push("L");
                    self.ordinal(level.into());
                    self.push("_");
                }
                self.ordinal(index);
            }
        }
        Rest::Nothing
    }

    fn invented_name(&mut self, kind: usize, ordinal: u32) {
        self.push(["$T", "$N", "$TT"][kind]);
        self.ordinal(ordinal);
    }

    /// Prints `pattern` once for each element of the packs in it.
    pub fn expand(&mut self, pattern: NodeId, scope: &Scope) {
        if !self.repeat(pattern, scope) {
            self.push("...");
        }
    }

    /// Prints a pattern for each element of its pack. If it has none, prints it once and gives false.
    pub fn repeat(&mut self, pattern: NodeId, scope: &Scope) -> bool {
        let start = self.out.text.len();
        let outer = self.expansion.replace(Expansion { index: 0, length: None });
        self.print(pattern, scope);
        let length = self.expansion.and_then(|expansion| expansion.length);
        match length {
            None => {}
            Some(0) => self.out.truncate(start),
            Some(count) => {
                for index in 1..count {
                    if self.out.is_cut() {
                        break;
                    }
                    self.expansion = Some(Expansion { index, length });
                    self.join(&[(", ", pattern)], "", scope);
                }
            }
        }
        self.expansion = outer;
        length.is_some()
    }

    pub fn pack_index(&mut self, pack: NodeId, index: NodeId, scope: &Scope) {
        let outer = self.expansion.take();
        if scope.argument(self.arena, pack).is_some() {
            self.in_parentheses(pack, scope)
        } else {
            self.print(pack, scope)
        }
        self.expansion = outer;
        self.join(&[("...[", index)], "]", scope);
    }

    /// `<typename $T, int $N>`, then any requires-clause.
    pub fn parameter_declarations(
        &mut self,
        declarations: List,
        counts: &mut NameCounts,
        scope: &Scope,
    ) {
        let arena = self.arena;
        let (declared, clause) = arena[declarations]
            .split_at(arena[declarations].partition_point(|&id| kind(arena, id).is_some()));
        if !declared.is_empty() {
            self.bracketed(["<", ">"], |this| {
                for (index, &id) in declared.iter().enumerate() {
                    this.push_if(index > 0, ", ");
                    this.parameter_declaration(id, counts, false, scope);
                }
            });
        }
        for &requirement in clause {
            self.lambda_constraint(requirement, scope);
            self.push(" ");
        }
    }

    pub fn lambda_constraint(&mut self, requirement: NodeId, scope: &Scope) {
        if let Node::Expression(Expression::NestedRequirement(constraint)) = self.arena[requirement]
        {
            self.join(&[(" requires ", constraint)], "", &scope.for_constraint());
        }
    }

    pub fn parameter_declaration(
        &mut self,
        id: NodeId,
        counts: &mut NameCounts,
        is_pack: bool,
        scope: &Scope,
    ) {
        let (Node::ParameterDeclaration(declaration), Some(kind)) =
            (self.arena[id], kind(self.arena, id))
        else {
            return;
        };
        if let ParameterDeclaration::Pack(element) = declaration {
            return self.parameter_declaration(element, counts, true, scope);
        }
        let Some(start) = self.out.enter() else { return };
        let ordinal = counts[kind];
        counts[kind] += 1;
        match declaration {
            ParameterDeclaration::Constrained(concept) => {
                self.join(&[("", concept)], " ", &scope.for_constraint())
            }
            ParameterDeclaration::Value(ty) => {
                if self.left(ty, scope) == Rest::Nothing {
                    self.push(" ")
                }
            }
            ParameterDeclaration::Template { parameters, .. } => {
                self.push("template");
                // These names are not counted on, so that the lambda's own stay as `T_` finds them.
                self.parameter_declarations(parameters, &mut { *counts }, scope);
                self.push(" typename ");
            }
            _ => self.push("typename "),
        }
        self.push_if(is_pack, "...");
        self.invented_name(kind, ordinal);
        match declaration {
            ParameterDeclaration::Value(ty) => self.right(ty, scope),
            ParameterDeclaration::Template { requires: Some(constraint), .. } => {
                self.join(&[(" requires ", constraint)], "", &scope.for_constraint())
            }
            _ => {}
        }
        self.out.leave(id, start);
    }
}
