//! Functions and variables.

use manglescope_symbols::model::{
    Builtin, Convention, EntityTraits, FunctionFlags, List, MicrosoftSpelling, Node, NodeId,
    Operator, Placement, PointerKind,
};
use manglescope_symbols::msvc::shape::layers;

use super::names::Unwrapped;
use super::{CONSTRAINT, Context, GENERATED, Raiser};
use crate::declaration::{Affects, DeclId, DeclKind, Function, Guess, Linkage, Template, Variable};
use crate::failure::Result;
use crate::lower::REGCALL_PREFIX;
use crate::parse::Evidence;
use crate::sema::{Argument, Sort};
use crate::term::{Kind, Name, Term};
use crate::{Stdlib, Topic};

/// All of an entity's name, and what MSVC adds to it.
struct Named {
    scope: Term,
    name: Name,
    last: Unwrapped,
    arguments: Option<List>,
    local_number: Option<u32>,
    is_regcall: bool,
    traits: EntityTraits,
}

/// The head and arguments of a specialization, with what was guessed about them.
struct Specialization {
    head: Template,
    arguments: Vec<Argument>,
    guesses: Vec<Guess>,
}

impl Raiser<'_, '_> {
    pub(super) fn entity(&mut self, id: NodeId) -> Result<Term> {
        let Node::Entity { name, ty, requires: None, traits } = self.node(id) else {
            let is_constrained = matches!(self.node(id), Node::Entity { .. });
            return self.lacks(if is_constrained { CONSTRAINT } else { GENERATED });
        };
        let named = self.named(name, traits)?;
        let outer = std::mem::take(&mut self.context);
        let entity = match ty {
            Some(ty) if matches!(self.node(ty), Node::Function { .. }) => self.function(named, ty),
            _ => self.variable(named, ty),
        };
        self.context = outer;
        entity
    }

    pub(super) fn variable_named(&mut self, name: NodeId) -> Result<Term> {
        let named = self.named(name, EntityTraits::default())?;
        self.variable(named, None)
    }

    /// Around a local name, `main` and an `extern "C"` function have no type.
    pub(super) fn enclosing_function(&mut self, id: NodeId) -> Result<Term> {
        let Node::Entity { name, ty: None, traits, .. } = self.node(id) else {
            let function = self.entity(id)?;
            // Only then does MSVC number a local by its block, as its symbol has it.
            let is_inline = self.is_from_msvc();
            if let Some(id) = self.unit.decl_of(function) {
                self.unit.set_inline(id, is_inline);
            }
            return Ok(function);
        };
        let named = self.named(name, traits)?;
        let ty = self.unit.void_function(Vec::new());
        let linkage = Linkage { extern_c: true, inline: true, ..Linkage::of(Placement::Global) };
        let key = (named.scope, named.name, Vec::new(), ty);
        if let Some(&known) = self.functions.get(&key) {
            return Ok(known);
        }
        let (_, function) =
            self.declare(&named, DeclKind::Function(Function::new(ty, linkage)), None)?;
        self.functions.insert(key, function);
        Ok(function)
    }

    fn named(&mut self, mut id: NodeId, traits: EntityTraits) -> Result<Named> {
        if let Node::Local { scope, name } = self.node(id) {
            self.enter_local(scope, name)?;
            id = name;
        }
        let (id, arguments) = match self.node(id) {
            Node::Template { requires: Some(_), .. } | Node::EnableIf { .. } => {
                return self.lacks(CONSTRAINT);
            }
            Node::Template { name, arguments, .. } => (name, Some(arguments)),
            _ => (id, None),
        };
        let (scope, last, local_number) = self.split_scope(id)?;
        if self.unit.decl_of(scope).is_none() {
            return self.lacks("a scope that is no class or namespace");
        }
        let is_in_std = self.unit.is_in_std(scope);
        let last = self.unwrapped(last, is_in_std);
        let regcall_name = self.identifier(last.name).filter(|_| !self.is_from_msvc());
        let regcall_name = regcall_name.and_then(|text| text.strip_prefix(REGCALL_PREFIX));
        let name = match self.node(last.name) {
            _ if let Some(text) = regcall_name => self.unit.terms.name(text),
            Node::Operator(operator) => Name::Operator(operator.as_name()),
            Node::Conversion(_) => Name::Conversion,
            Node::LiteralOperator(suffix) => {
                Name::Literal(self.unit.terms.atom(&self.arena[suffix]))
            }
            Node::Constructor { variant: None | Some(1 | 2), inherited_from: None } => {
                Name::Constructor
            }
            Node::Destructor { variant: None | Some(0..=2) } => Name::Destructor,
            _ => {
                let text = self.source_name(last.name)?;
                if is_in_std {
                    self.refuse_private(text)?;
                }
                self.unit.terms.name(text)
            }
        };
        if is_in_std && !self.keeps_library {
            self.unit.note("this is part of the standard library, and the other library may declare it in another way");
        }
        if last.is_internal || traits.placement == Some(Placement::Global) {
            self.unit.state_namespace(scope);
        }
        Ok(Named {
            scope: self.home_in_library(scope),
            name,
            last,
            arguments,
            local_number,
            is_regcall: regcall_name.is_some(),
            traits,
        })
    }

    /// Raises an entity's arguments. Its parameters are then in the context.
    fn specialization(&mut self, named: &Named) -> Result<Option<Specialization>> {
        let Some(list) = named.arguments else { return Ok(None) };
        self.context = Context { head: self.unit.empty_head(named.scope), ..Context::default() };
        let arena = self.arena;
        let mut arguments = Vec::new();
        let mut guesses = Vec::new();
        if self.is_from_msvc() {
            let guess;
            (arguments, guess) = self.msvc_arguments(&self.unit.describe_name(named.name), list)?;
            guesses.extend(guess);
            self.unit.add_parameters(&mut self.context.head, &arguments);
        } else {
            // One at a time, since a parameter's type can name those before it.
            for (index, &id) in arena[list].iter().enumerate() {
                let mut argument = self.argument(id)?;
                if self.is_given_arguments(index) {
                    argument.sort = Sort::Template;
                }
                self.unit.add_parameter(&mut self.context.head, argument);
                arguments.push(argument);
            }
        }
        Ok(Some(Specialization { head: self.context.head.clone(), arguments, guesses }))
    }

    /// Whether a parameter stands as `T<…>`.
    fn is_given_arguments(&self, parameter: usize) -> bool {
        let is_parameter = |name| match self.arena[name] {
            Node::TemplateParameter { index, .. } => index as usize == parameter,
            _ => false,
        };
        self.arena
            .ids()
            .any(|id| matches!(self.arena[id], Node::Template { name, .. } if is_parameter(name)))
    }

    fn linkage(&self, named: &Named, in_class: Placement) -> Linkage {
        let placement = named.traits.placement.unwrap_or(match self.unit.declared(named.scope) {
            Some(scope) if scope.class().is_some() => in_class,
            Some(scope) if scope.function().is_some() => Placement::Local,
            _ => Placement::Global,
        });
        let overloads_c = named.traits.spelling.contains(MicrosoftSpelling::EXTERN_C);
        Linkage {
            internal: named.last.is_internal,
            extern_c: overloads_c,
            overloadable: overloads_c,
            ..Linkage::of(placement)
        }
    }

    fn declare(
        &mut self,
        named: &Named,
        kind: DeclKind,
        specialization: Option<Specialization>,
    ) -> Result<(DeclId, Term)> {
        let template =
            specialization.as_ref().map(|known| (known.head.clone(), &known.arguments[..]));
        let (id, entity) = self.unit.declare_in(named.scope, named.name, kind, template)?;
        self.unit.add_tags(id, &named.last.tags);
        if let Some(access) = named.traits.access {
            self.unit.set_access(id, access);
        }
        self.unit.add_guesses(id, specialization.map(|known| known.guesses).unwrap_or_default());
        if let Some(number) = named.local_number {
            self.number_local(id, number);
        }
        Ok((id, entity))
    }

    /// Itanium does not say whether a scope is a class, nor what kind of member a name is.
    fn assume_membership(&mut self, id: DeclId, has_this: bool) -> Result<()> {
        let parent = self.unit.decls[id].parent;
        if self.is_from_msvc() || self.unit.decls[parent].class().is_none() {
            return Ok(());
        }
        self.unit.assume_membership(
            id,
            Evidence { is_in_class: self.classes.contains(&parent), has_this },
        )
    }

    fn variable(&mut self, named: Named, ty: Option<NodeId>) -> Result<Term> {
        if !matches!(named.name, Name::Identifier(_) | Name::Unnamed) {
            return self.lacks("a function's name and no parameters");
        }
        let specialization = self.specialization(&named)?;
        let ty = ty.map(|ty| self.variable_type(ty)).transpose()?;
        let variable = Variable::new(ty, self.linkage(&named, Placement::Static));
        let (id, entity) = self.declare(&named, DeclKind::Variable(variable), specialization)?;
        self.assume_membership(id, false)?;
        if ty.is_none() {
            self.unit.assume_variable_type(id)?;
        }
        Ok(entity)
    }

    /// MSVC writes an array as a pointer, which on a 64-bit target alone lacks its `E`.
    fn variable_type(&mut self, id: NodeId) -> Result<Term> {
        let core = layers(self.arena, manglescope_symbols::msvc::shape::plain(self.arena, id)).core;
        match self.node(core) {
            Node::Pointer { pointee, kind: PointerKind::Pointer, wide: false }
                if self.origin.target.size_of(Builtin::Nullptr) == 8
                    && !matches!(self.node(pointee), Node::Function { .. }) =>
            {
                let element = self.ty(pointee)?;
                self.unit.array(element, None)
            }
            _ => self.ty(id),
        }
    }

    fn function(&mut self, named: Named, id: NodeId) -> Result<Term> {
        let Node::Function { result, parameters, traits, .. } = self.node(id) else {
            return self.lacks(GENERATED);
        };
        let mut specialization = self.specialization(&named)?;

        let stand_in = match self.node(named.last.name) {
            Node::Conversion(Some(ty)) => self.ty(ty)?,
            Node::Operator(Operator::New | Operator::NewArray) => {
                let void = self.unit.terms.void();
                self.unit.pointer(void, PointerKind::Pointer)?
            }
            _ if self.is_from_msvc() && !named.name.is_constructor_or_destructor() => {
                self.unit.terms.auto()
            }
            _ => self.unit.terms.void(),
        };
        let has_this =
            matches!(named.traits.placement, Some(Placement::Instance | Placement::Virtual))
                && !traits.flags.contains(FunctionFlags::EXPLICIT_OBJECT);
        let mut ty = self.function_type(id, Some(stand_in), has_this)?;
        if !self.is_restoring {
            ty = self.with_size_type(ty, named.name, named.scope);
        }
        if named.is_regcall {
            ty = self.unit.with_convention(ty, Some(Convention::Regcall));
        }
        let arguments = specialization.as_ref().map_or(&[][..], |known| &known.arguments);
        let arguments = arguments.iter().map(|argument| argument.term).collect();
        let key = (named.scope, named.name, arguments, ty);
        if let Some(&known) = self.functions.get(&key) {
            return Ok(known);
        }
        if let Some(specialization) = specialization.as_mut().filter(|_| self.is_from_msvc()) {
            ty = self.pattern(&named, ty, specialization)?;
        }

        // An operator's code tells its operands, and so whether `this` is one of them.
        let operands = match self.node(named.last.name) {
            Node::Operator(operator) if !self.is_from_msvc() => operands(operator),
            _ => None,
        };
        let count = self.arena[parameters].len();
        if operands == Some(count) && !traits.flags.contains(FunctionFlags::EXPLICIT_OBJECT) {
            self.unit.state_namespace(named.scope);
        }
        let allocates = named.name.manages_storage();
        let linkage =
            self.linkage(&named, if allocates { Placement::Static } else { Placement::Instance });
        let (id, entity) =
            self.declare(&named, DeclKind::Function(Function::new(ty, linkage)), specialization)?;
        self.assume_membership(id, operands == Some(count + 1))?;
        if self.node(named.last.name) == (Node::Destructor { variant: Some(0) }) {
            self.state_virtual(id);
        }
        if result.is_none() && !self.is_from_msvc() && !allocates && !named.name.implies_result() {
            self.unit.assume_result(id)?;
            if !self.keeps_library && self.unit.options.effective_stdlib() == Stdlib::Libstdcxx {
                self.unit.note("the result is not recorded: if it holds `std::string` or `std::list`, the symbol may also have the tag `B5cxx11`");
            }
        }
        self.functions.insert(key, entity);
        Ok(entity)
    }

    /// Only a virtual destructor has a deleting variant.
    fn state_virtual(&mut self, id: DeclId) {
        self.unit
            .drop_guesses(id, |guess| matches!(guess.assumption.topic(), Some((Topic::Member, _))));
        self.unit.set_placement(id, Some(Placement::Virtual));
        if self.changes_scheme() {
            self.unit.note("this is the virtual destructor itself: MSVC deletes through a helper, `??_G` or `??_E`");
        }
    }

    /// MSVC shows a template's type with its arguments in place. Itanium shows where it said `T`.
    fn pattern(
        &mut self,
        named: &Named,
        concrete: Term,
        template: &mut Specialization,
    ) -> Result<Term> {
        let name = self.unit.describe_name(named.name);
        let message = format!(
            "MSVC's scheme does not show where `{name}` says `T`: where its type has an argument's type, it is taken to name {{}}"
        );
        let assumption = self.unit.choose(
            Topic::Pattern.key(&name),
            &message,
            &["the parameter", "the type itself"],
        );
        let all = template.arguments.iter().zip(&template.head.parameters);
        let types = all.filter(|(argument, _)| argument.sort == Sort::Type);
        let (packs, plain): (Vec<_>, Vec<_>) = types
            .map(|(argument, parameter)| (argument.term, parameter.term))
            .partition(|&(_, parameter)| self.unit.is_pack(parameter));
        let mut pattern = concrete;
        if assumption.is_default() {
            for (pack, parameter) in packs {
                pattern = self.with_expansion(pattern, pack, parameter)?;
            }
            pattern = self.unit.generalized(pattern, &plain)?;
        }
        // Its members are not known, so `T::inner` could not be worked out again.
        let names_member = |term| matches!(self.unit.terms.kind(term), Kind::Member(_));
        if self.unit.terms.any_dependent(pattern, names_member)
            && self.unit.options.target.is_msvc()
        {
            pattern = concrete;
        }
        template.guesses.push(Guess { assumption, affects: Affects::Itanium });
        Ok(pattern)
    }

    /// If the last parameters have one shape over each element of a pack, they are its expansion.
    fn with_expansion(&mut self, ty: Term, pack: Term, parameter: Term) -> Result<Term> {
        let (Some(mut prototype), elements) = (self.unit.prototype(ty), self.unit.flatten(&[pack]))
        else {
            return Ok(ty);
        };
        let Some(first) = prototype.parameters.len().checked_sub(elements.len()) else {
            return Ok(ty);
        };
        let mut patterns = Vec::new();
        for (&written, element) in prototype.parameters[first..].iter().zip(elements) {
            patterns.push(self.unit.generalized(written, &[(element, parameter)])?);
        }
        patterns.dedup();
        let pattern = match patterns[..] {
            [] => parameter,
            [pattern] if self.unit.terms.is_dependent(pattern) => pattern,
            _ => return Ok(ty),
        };
        prototype.parameters.truncate(first);
        prototype.parameters.push(self.unit.terms.expansion(pattern));
        self.unit.function(prototype)
    }
}

/// How many operands an operator has, where its code settles that.
fn operands(operator: Operator) -> Option<usize> {
    use Operator::*;
    match operator {
        New | NewArray | Delete | DeleteArray | Call | Subscript | Increment | Decrement => None,
        Plus | Negate | AddressOf | Dereference | Complement | Not | Arrow | CoAwait => Some(1),
        _ => Some(2),
    }
}
