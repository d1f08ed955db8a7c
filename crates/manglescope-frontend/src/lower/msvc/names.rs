//! The names of entities, and those that a compiler invents for what has none.

use manglescope_symbols::model::{Microsoft, Node, NodeId};

use super::Msvc;
use crate::declaration::{DeclId, DeclKind, Numbering};
use crate::failure::Result;
use crate::target::Habit;
use crate::term::{Name, Term};

/// A source has no path, so it has the one that Clang gives standard input.
const PATH: &[u8] = b"<stdin>";
const XXH3_OF_PATH: u32 = xxhash_rust::const_xxh3::xxh3_64(PATH) as u32;
const XXH64_OF_PATH: u32 = xxhash_rust::const_xxh64::xxh64(PATH, 0) as u32;

impl Msvc<'_, '_, '_> {
    pub(super) fn name(&mut self, entity: Term) -> Result<NodeId> {
        self.step()?;
        let Some(id) = self.sema.decl_of(entity) else {
            return self.sema.unsupported("this kind of name in a symbol");
        };
        if self.sema.decls[id].linkage().is_some() {
            self.dependencies.declarations.push(id);
        }
        let scope = self.scope(entity, id)?;
        let name = self.unqualified_name(entity, id)?;
        let decl = &self.sema.decls[id];
        let name = if decl.variable().is_some() && decl.template.is_some() {
            self.microsoft(Microsoft::Slotted(name))
        } else {
            name
        };
        let mut name = self.within(scope, name);
        // An inherited constructor is named as if it were no template: with
        // `template<class T> B(T);` and `using B::B;`, `D(1)` calls `??0D@@QEAA@H@Z`.
        let is_inherited =
            self.sema.function_of(entity).is_some_and(|function| function.inherited_from.is_some());
        if let Some(arguments) = self.sema.arguments_of(entity).filter(|_| !is_inherited) {
            let arguments = self.arguments(id, &arguments)?;
            name = self.template(name, &arguments);
        }
        self.origins.insert(name, entity);
        Ok(name)
    }

    pub(super) fn scope(&mut self, entity: Term, id: DeclId) -> Result<Option<NodeId>> {
        if let Some(variable) = self.sema.initialized_variable(entity) {
            return self.name(variable).map(Some);
        }
        let parent = self.sema.home_of(entity);
        let decl = &self.sema.decls[id];

        if self.sema.declared(parent).is_none_or(|parent| parent.function().is_none()) {
            return (parent != self.sema.global()).then(|| self.name(parent)).transpose();
        }
        let number = match decl.closure() {
            Some(_) => 1,
            None if self.sema.is_visible_scope(parent) => decl.numbering.block,
            None if decl.is_anonymous() => {
                return self.sema.unsupported(
                    "MSVC's name for an anonymous type in a function that is not inline",
                );
            }
            None => decl.numbering.same + 2,
        };
        let function = self.enclosing_function(parent)?;
        Ok(Some(self.node(Node::LocalScope { function, number })))
    }

    fn unqualified_name(&mut self, entity: Term, id: DeclId) -> Result<NodeId> {
        if let Some(union) = self.sema.anonymous_union_of(entity) {
            let scope = self.sema.home_of(entity);
            let union = self.sema.terms.entity(union, scope);
            let name = self.counted_name(union);
            return Ok(self.identifier(&name));
        }
        let name = self.sema.decls[id].name;
        let name = self.msvc_name(entity, name);
        let decl = &self.sema.decls[id];
        let node = match name {
            Name::Constructor => Node::Constructor { variant: None, inherited_from: None },
            Name::Destructor => Node::Destructor { variant: None },
            Name::Conversion => Node::Conversion(None),
            Name::Operator(operator) => Node::Operator(operator),
            Name::Literal(suffix) => {
                Node::LiteralOperator(self.common.nodes.text(&self.common.sema.terms[suffix]))
            }
            Name::Identifier(name) => {
                Node::Identifier(self.common.nodes.text(&self.common.sema.terms[name]))
            }
            Name::Unnamed if decl.namespace().is_some() => {
                let hash = if self.sema.options.compiler.has(Habit::HashesPathsWithXxh3) {
                    XXH3_OF_PATH
                } else {
                    XXH64_OF_PATH
                };
                self.dependencies.notes.push("an anonymous namespace is named by a hash of the file's path: this is Clang's for standard input".into());
                Node::AnonymousNamespace(self.nodes.text(&format!("0x{hash:X}")))
            }
            Name::Unnamed => {
                let numbering = self.sema.numbering(entity, id)?;
                let name = self.invented_name(entity, id, numbering);
                Node::Identifier(self.nodes.text(&name))
            }
        };
        Ok(self.node(node))
    }

    fn invented_name(&mut self, entity: Term, id: DeclId, numbering: Numbering) -> String {
        let decl = &self.sema.decls[id];
        let parent = self.sema.parent_of(entity).unwrap_or(entity);

        let first_member = decl.members.first().and_then(|&first| self.sema.identifier(first));
        match (&decl.kind, numbering.declarator, first_member) {
            _ if let Some(place) = numbering.default_argument => {
                format!("<lambda_{}_{}>", place + 1, numbering.sibling + 1)
            }
            _ if decl.closure().is_some() => {
                let numbered = self.sema.options.language.numbers_every_lambda()
                    || numbering.initializes.map_or(
                        !numbering.is_file_local && self.sema.is_inline_context(parent),
                        |variable| self.sema.numbers_own_lambdas(variable),
                    );
                self.dependencies.notes.push("lambdas are named as Clang names them for MSVC targets: Microsoft's compiler may use a hash".into());
                format!(
                    "<lambda_{}>",
                    if numbered {
                        numbering.sibling + 1
                    } else {
                        self.file.private.of(entity, None)
                    }
                )
            }
            (_, Some(declarator), _) => format!("<unnamed-type-{}>", &self.sema.terms[declarator]),
            (DeclKind::Enum { .. }, _, Some(first)) => format!("<unnamed-enum-{first}>"),
            (DeclKind::Variable(_), ..) => self.counted_name(entity),
            _ => format!("<unnamed-type-{}>", self.counted_name(entity)),
        }
    }

    /// `$S1`, `$S2` and so on, in the order that the file first names such things.
    fn counted_name(&mut self, entity: Term) -> String {
        let file = Some(self.sema.global());
        self.dependencies.notes.push("`$S1` and the like are Clang's count of unnamed things: Microsoft's compiler counts others too".into());
        format!("$S{}", self.file.private.of(entity, file) + 1)
    }
}
