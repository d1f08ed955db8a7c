//! The names of entities, with their scopes, ABI tags and numbers.

use manglescope_symbols::model::{
    Abbreviation, Builtin, Convention, Expression, ItaniumSpelling, Node, NodeId, Operator,
};

use super::{Itanium, Nesting};
use crate::Language;
use crate::declaration::{DeclId, DeclKind, Template};
use crate::failure::{MapEach, Result};
use crate::lower::{Lowering, REGCALL_PREFIX};
use crate::marks::Marks;
use crate::target::Habit;
use crate::term::{Atom, Kind, Name, Term};

impl Itanium<'_, '_, '_> {
    /// The name of anything but a function.
    pub(super) fn name(&mut self, entity: Term) -> Result<NodeId> {
        let Some(id) = self.sema.decl_of(entity) else { return self.ty(entity) };
        if let Some(abbreviation) = self.abbreviation(entity, id) {
            return Ok(self.node(abbreviation));
        }
        let name = self.unqualified_name(entity, id)?;
        let inherited = self.inherited_tags(entity, None)?;
        self.qualified(entity, id, name, inherited)
    }

    pub(super) fn function_name(&mut self, entity: Term, ty: Term, variant: u8) -> Result<NodeId> {
        let id = self.sema.decl_of(entity).unwrap_or(DeclId::GLOBAL);
        let name = match self.sema.decls[id].name {
            Name::Constructor => {
                let base =
                    self.sema.function_of(entity).and_then(|function| function.inherited_from);
                let inherited_from = base.map(|base| self.ty(base)).transpose()?;
                Node::Constructor { variant: Some(variant), inherited_from }
            }
            Name::Destructor => Node::Destructor { variant: Some(variant) },
            Name::Conversion => Node::Conversion(Some(self.ty(self.sema.result_of(ty))?)),
            Name::Operator(operator) => {
                let implicit_object =
                    self.sema.decls[id].linkage().is_some_and(|linkage| linkage.has_this())
                        && !self.sema.has_explicit_object(ty);
                Node::Operator(with_arity(
                    operator,
                    self.sema.parameters_of(ty).len() + usize::from(implicit_object),
                ))
            }
            Name::Identifier(name) if self.convention_of(entity) == Some(Convention::Regcall) => {
                let name = format!("{REGCALL_PREFIX}{}", &self.sema.terms[name]);
                Node::Identifier(self.nodes.text(&name))
            }
            _ => {
                let name = self.unqualified_name(entity, id)?;
                self.nodes.arena[name]
            }
        };
        let takes_slot = self.has(Habit::SlotsInheritedBase)
            && matches!(name, Node::Constructor { inherited_from: Some(_), .. });
        let name = self.node(name);
        let inherited = self.inherited_tags(entity, Some(ty))?;
        if takes_slot {
            self.nodes.arena.spell(name, ItaniumSpelling::BaseIsType);
        }
        self.qualified(entity, id, name, inherited)
    }

    /// Puts tags, scope and template arguments around an unqualified name.
    fn qualified(
        &mut self,
        entity: Term,
        id: DeclId,
        mut name: NodeId,
        inherited: Vec<Atom>,
    ) -> Result<NodeId> {
        self.dependencies.declarations.push(id);
        name = self.tagged(name, id, inherited);
        if self.is_member_like_friend(id) {
            name = self.node(Node::Friend(name));
        }
        let scope = self.scope(entity, id)?;
        let decl = &self.sema.decls[id];
        let is_class_template = decl.class().is_some()
            && (decl.template.is_some() || self.sema.arguments_of(entity).is_some());
        let class_template = self.sema.identifier(id).filter(|_| is_class_template);
        let mut name = match (scope.map(|scope| self.nodes.arena[scope]), class_template) {
            (Some(Node::Std), Some("allocator")) => {
                self.node(Node::Abbreviation(Abbreviation::Allocator))
            }
            (Some(Node::Std), Some("basic_string")) => {
                self.node(Node::Abbreviation(Abbreviation::BasicString))
            }
            _ => self.within(scope, name),
        };
        if self.sema.decls[id].function().is_some() {
            // Overloaded templates of one name are different entities.
            let node = self.nodes.arena[name];
            let template = self.sema.decls[id].this;
            name = self.distinct(node, template);
        }
        if let Some(arguments) = self.sema.arguments_of(entity) {
            name = self.specialization(entity, id, name, &arguments)?;
        }
        if scope.is_none()
            && self.has(Habit::NestsConstrainedFriends)
            && self.is_friend_with_clause(id)
        {
            self.nodes.arena.spell(name, ItaniumSpelling::OtherNesting);
        }
        self.origins.insert(name, entity);
        Ok(name)
    }

    /// A name with its declaration's ABI tags and these inherited ones, in alphabetical order.
    fn tagged(&mut self, mut name: NodeId, id: DeclId, mut tags: Vec<Atom>) -> NodeId {
        let decl = &self.sema.decls[id];
        let loses_tags = self.has(Habit::DropsTemplateTags)
            && decl.template.is_some()
            && decl.function().is_some();
        if !loses_tags && decl.namespace().is_none() {
            tags.extend(&decl.abi_tags);
        }
        let Lowering { sema, nodes, .. } = &mut *self.common;
        let mut texts: Vec<&str> = tags.into_iter().map(|tag| &sema.terms[tag]).collect();
        texts.sort_unstable();
        texts.dedup();
        for text in texts {
            let tag = nodes.text(text);
            name = nodes.intern(Node::AbiTagged { name, tag });
        }
        name
    }

    fn scope(&mut self, entity: Term, id: DeclId) -> Result<Option<NodeId>> {
        if let Some(variable) = self.sema.initialized_variable(entity) {
            if !self.has(Habit::MarksTemplateInitializers)
                && self.sema.arguments_of(variable).is_some()
            {
                return self.name(variable).map(Some);
            }
            let node = Node::InitializerScope {
                variable: self.name(variable)?,
                takes_slot: self.has(Habit::InitializerTakesSlot),
            };
            return Ok(Some(self.node(node)));
        }
        let names_class = self.has(Habit::NamesClassOfEveryFriend)
            || self.sema.decls[id].template.is_none()
            || self.has(Habit::NamesClassOfFriend) && self.is_friend_with_clause(id);
        let parent = if names_class && self.is_member_like_friend(id) {
            self.sema.parent_of(entity).unwrap_or(entity)
        } else {
            self.sema.home_of(entity)
        };
        if self.sema.function_of(parent).is_some() {
            return self.local_scope(entity, id, parent).map(Some);
        }
        (parent != self.sema.global()).then(|| self.ty(parent)).transpose()
    }

    /// The function `parent` as the scope of a local entity, with the entity's discriminator.
    fn local_scope(&mut self, entity: Term, id: DeclId, parent: Term) -> Result<NodeId> {
        let name = self.sema.decls[id].name;
        let number = if name == Name::Unnamed {
            0
        } else if self.sema.options.language.is_sycl() && !self.sema.is_visible_scope(parent) {
            // Clang counts such locals as it meets them, and starts afresh for each stable name.
            // So in `void f() { { class K; } { class K; } }` both are `_ZTSZ1fvE1K`.
            let namesakes = self.sema.terms.member(parent, name);
            self.file.private.of(entity, Some(namesakes))
        } else {
            self.sema.numbering(entity, id)?.same
        };
        let default_argument = self.sema.decls[id].numbering.default_argument;
        let variant = if self.has(Habit::UnifiesEnclosingStructors) { 4 } else { 1 };
        let mut function = self.encoding(parent, variant)?;
        if let Some(ordinal) = default_argument {
            function = self.node(Node::DefaultArgument { function, ordinal });
        }
        Ok(self.node(Node::LocalScope { function, number }))
    }

    fn is_friend_with_clause(&self, id: DeclId) -> bool {
        self.sema.decls[id]
            .function()
            .is_some_and(|function| function.friend && function.requires.is_some())
    }

    /// A constrained friend is a different function for each class, so it is named like a member.
    pub(super) fn is_member_like_friend(&self, id: DeclId) -> bool {
        let decl = &self.sema.decls[id];
        let Some(function) = decl.function().filter(|function| function.friend) else {
            return false;
        };
        // A template is one only if a constraint uses a parameter of the class.
        let constrained = decl.template.as_ref().map_or(function.requires.is_some(), |head| {
            let terms = &self.sema.terms;
            let is_outer =
                |term| terms.kind(term).template_position().is_some_and(|at| at.depth < head.depth);
            let of_parameters = head.parameters.iter().filter_map(|parameter| parameter.constraint);
            let mut constraints = of_parameters.chain(head.requires).chain(function.requires);
            constraints.any(|constraint| terms.any_dependent(constraint, is_outer))
        });
        constrained && self.sema.options.compiler.has(Habit::ManglesConstraints)
    }

    /// `St`, and the four specializations for `char` that have codes of their own.
    fn abbreviation(&self, entity: Term, id: DeclId) -> Option<Node> {
        if self.sema.is_std(id) {
            return Some(Node::Std);
        }
        let is_char = |ty: Term| self.sema.terms.kind(ty) == Kind::Builtin(Builtin::Char);
        let std_name = |ty: Term| {
            self.sema
                .decl_of(ty)
                .filter(|&id| self.sema.is_std(self.sema.decls[id].parent))
                .and_then(|id| self.sema.identifier(id))
        };
        let of_char = |ty: Term, name: &str| {
            std_name(ty) == Some(name)
                && self
                    .sema
                    .arguments_of(ty)
                    .is_some_and(|arguments| matches!(*arguments, [only] if is_char(only)))
        };
        let arguments = self.sema.arguments_of(entity)?;
        let [character, traits, ref rest @ ..] = *arguments else { return None };
        let abbreviation = match (std_name(entity)?, rest) {
            ("basic_string", &[allocator]) if of_char(allocator, "allocator") => {
                Abbreviation::String
            }
            ("basic_istream", []) => Abbreviation::Istream,
            ("basic_ostream", []) => Abbreviation::Ostream,
            ("basic_iostream", []) => Abbreviation::Iostream,
            _ => return None,
        };
        (is_char(character) && of_char(traits, "char_traits"))
            .then_some(Node::Abbreviation(abbreviation))
    }

    fn unqualified_name(&mut self, entity: Term, id: DeclId) -> Result<NodeId> {
        let decl = &self.sema.decls[id];
        let name = match (decl.name, &decl.kind) {
            (Name::Unnamed, DeclKind::Namespace(_)) => {
                Node::AnonymousNamespace(self.nodes.text("_GLOBAL__N_1"))
            }
            (Name::Unnamed, DeclKind::Variable(variable)) => {
                let bindings = variable.bindings.clone();
                let names =
                    bindings.map_each(&mut |name| self.simple_name(Name::Identifier(name)))?;
                Node::StructuredBinding(self.nodes.list(&names))
            }
            (Name::Unnamed, _) => return self.unnamed(entity, id),
            (name, _) => {
                let name = self.itanium_name(entity, name);
                let node = self.simple_name(name)?;
                if !matches!(name, Name::Identifier(_)) || !self.is_marked_internal(entity, id) {
                    return Ok(node);
                }
                Node::Internal(node)
            }
        };
        Ok(self.node(name))
    }

    /// Whether a name in a namespace has an `L` for its internal linkage.
    fn is_marked_internal(&self, entity: Term, id: DeclId) -> bool {
        let decl = &self.sema.decls[id];
        let is_internal = decl.linkage().is_some_and(|linkage| linkage.internal)
            || decl.marks.contains(Marks::INTERNAL);
        let is_global_template = decl.template.is_some() && decl.parent == DeclId::GLOBAL;
        let is_exempt = self.sema.decls[decl.parent].namespace().is_none()
            || is_global_template && !self.has(Habit::MarksStaticGlobalTemplates)
            || self.sema.anonymous_union_of(entity).is_some()
                && !self.has(Habit::MarksAnonymousUnions);
        !is_exempt
            && if self.sema.in_anonymous_namespace(entity) {
                decl.linkage().is_some() && self.has(Habit::MarksAnonymousMembers)
                    || is_internal && self.has(Habit::MarksAnonymousStatics)
            } else {
                is_internal
            }
    }

    pub(super) fn simple_name(&mut self, name: Name) -> Result<NodeId> {
        let common = &mut *self.common;
        let node = match name {
            Name::Identifier(atom) => Node::Identifier(common.nodes.text(&common.sema.terms[atom])),
            Name::Literal(atom) => {
                Node::LiteralOperator(common.nodes.text(&common.sema.terms[atom]))
            }
            Name::Operator(operator) => Node::Operator(operator),
            _ => return common.sema.unsupported("this kind of name in an expression"),
        };
        Ok(self.node(node))
    }

    fn unnamed(&mut self, entity: Term, id: DeclId) -> Result<NodeId> {
        let decl = &self.sema.decls[id];
        let parent = self.sema.parent_of(entity).unwrap_or(entity);
        let numbering = decl.numbering;
        let call = decl.closure();
        let in_namespace = self.sema.decls[decl.parent].namespace().is_some();
        let numbers_all = !self.has(Habit::DollarNames);
        let numbered = match (call, numbering.initializes) {
            (Some(_), _) if self.sema.options.language.numbers_every_lambda() => true,
            (Some(_), _) if numbering.is_file_local => numbers_all,
            (Some(_), Some(variable)) => numbers_all || self.sema.numbers_own_lambdas(variable),
            (Some(_), None) => {
                numbering.default_argument.is_some()
                    || self.sema.is_inline_context(parent)
                    || !in_namespace && numbers_all
            }
            (None, _) => !in_namespace && (numbers_all || self.sema.is_visible_scope(parent)),
        };
        if !numbered && self.has(Habit::DollarNames) {
            let function = Some(parent).filter(|_| {
                self.sema.function_of(parent).is_some() && self.has(Habit::CountsDollarsByFunction)
            });
            let number = match function {
                Some(_) => self.file.private.of(entity, function),
                None => self.file.private.in_file(entity),
            };
            self.dependencies.notes.push("Clang numbers `$_` names in the order that it meets them, so other code in the file can change this one".into());
            return Ok(self.identifier(&format!("$_{number}")));
        }
        match call {
            Some(call) => self.closure(entity, id, call),
            None if numbered => Ok(self.node(Node::UnnamedType { ordinal: numbering.same })),
            None if self.sema.is_enum(entity) && self.has(Habit::NamesEnumsByEnumerator) => {
                self.sema.unsupported("GCC 16's name for an unnamed enumeration")
            }
            None => {
                self.dependencies.notes.push("GCC counts every unnamed type of the file, headers included, in `._anon_` names".into());
                Ok(self.identifier(&format!("._anon_{}", numbering.unnamed)))
            }
        }
    }

    fn closure(&mut self, entity: Term, id: DeclId, call: DeclId) -> Result<NodeId> {
        let operator = self.sema.terms.entity(call, entity);
        let head = self.sema.decls[call].template.clone();
        let ty = self.signature_of(operator)?;
        let numbering = self.sema.numbering(entity, id)?;
        let nesting =
            Nesting { template: head.as_ref().map_or(0, |head| head.depth), ..Nesting::default() };
        let (declarations, signature) = self.at(nesting, |this| {
            let declarations = match &head {
                Some(head) => this.lambda_head(operator, head)?,
                None => Vec::new(),
            };
            Ok((declarations, this.function_type(ty, true, false)?))
        })?;
        let node = if self.sema.options.language == Language::Sycl2020 {
            let positions = self.sema.decls[id].place.positions.iter();
            let positions: Vec<_> =
                positions.map(|(line, column)| format!("{line}_{column}")).collect();
            Node::PlacedClosure { signature, place: self.nodes.text(&positions.join("m")) }
        } else {
            let by_signature = self.has(Habit::CountsLambdasBySignature);
            let ordinal = if by_signature { numbering.same } else { numbering.sibling };
            Node::Closure {
                template_parameters: self.nodes.list(&declarations),
                signature,
                ordinal,
            }
        };
        Ok(self.node(node))
    }

    /// The template parameters that a lambda declares, and their requires-clause.
    fn lambda_head(&mut self, operator: Term, head: &Template) -> Result<Vec<NodeId>> {
        let mut declarations = Vec::new();
        for parameter in &head.parameters {
            if !parameter.invented && self.has(Habit::DeclaresLambdaParameters) {
                declarations.push(self.parameter_declaration(operator, parameter)?);
            }
        }
        if let Some(requires) = self.head_constraint(head)? {
            declarations.push(self.node(Node::Expression(Expression::NestedRequirement(requires))));
        }
        Ok(declarations)
    }
}

pub(super) fn with_arity(operator: Operator, operands: usize) -> Operator {
    match (operator, operands) {
        (Operator::Add, 1) => Operator::Plus,
        (Operator::Subtract, 1) => Operator::Negate,
        (Operator::Multiply, 1) => Operator::Dereference,
        (Operator::BitAnd, 1) => Operator::AddressOf,
        _ => operator,
    }
}
