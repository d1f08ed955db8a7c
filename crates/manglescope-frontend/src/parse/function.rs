//! Declaring and defining functions.

use manglescope_symbols::model::{FunctionFlags, Operator, Placement};

use super::declarator::Declarator;
use super::name::Named;
use super::parameters::Parameters;
use super::scope::Frame;
use super::specifiers::{Specifiers, Words};
use super::template::Heads;
use super::{Context, Parser};
use crate::declaration::{DeclId, DeclKind, Defaulted, Function, Linkage, Origin, Place, Template};
use crate::failure::{Cause, Result};
use crate::layout_hints::Hint;
use crate::marks::Marks;
use crate::term::{Name, Term};
use crate::unit::RootKind;

/// A member function's body, and the scopes that were open at it.
pub(super) struct Deferred {
    function: DeclId,
    at: usize,
    frames: Vec<Frame>,
    context: Context,
}

/// One declaration of a function, as far as its body.
pub(super) struct Declared<'d> {
    pub specifiers: &'d Specifiers,
    pub named: &'d Named,
    pub head: Option<Template>,
    pub function: Function,
    pub scope: Term,
    /// The declaration that defines `scope`.
    pub home: DeclId,
}

impl Parser<'_> {
    /// Says whether a body ended the declaration.
    pub(super) fn function_declaration(
        &mut self,
        specifiers: &Specifiers,
        heads: &Heads,
        mut declarator: Declarator,
        named: &Named,
        ty: Term,
    ) -> Result<bool> {
        if specifiers.ty.is_some_and(|ty| self.sema.terms.kind(ty) == crate::term::Kind::Deduced) {
            return self.sema.ill_formed("the result needs its template arguments");
        }
        let mut named = named.clone();
        let owner = &self.sema.decls[self.input.context.owner];
        let (is_friend, in_block) =
            (specifiers.words.contains(Words::FRIEND), owner.function().is_some());
        if named.scope.is_none()
            && owner.class().is_some()
            && specifiers.ty.is_none()
            && named.name == owner.name
        {
            (named.name, named.arguments) = (Name::Constructor, None);
        }
        let parameters = declarator.function.take().unwrap_or_default();
        let mut function = Function {
            defaults: parameters.defaults,
            array_spellings: parameters.array_spellings.clone(),
            explicit: specifiers.explicit,
            immediate: specifiers.words.contains(Words::CONSTEVAL),
            exceptions: parameters.exceptions,
            object_sizes: parameters.object_sizes.clone(),
            constant: specifiers.words.intersects(Words::CONSTEXPR | Words::CONSTEVAL),
            kernel: specifiers.words.contains(Words::KERNEL),
            ..Function::new(ty, Linkage::of(Placement::Global))
        };
        let overrides = self.function_tail(&mut function, &mut declarator, &parameters)?;
        (function.enable_if, function.versions) =
            (declarator.attributes.conditions.clone(), declarator.attributes.versions.clone());
        if named.name == Name::Operator(Operator::Spaceship) {
            self.load_orderings()?;
        }
        let place = Place {
            whole: self.since(specifiers.start),
            name: named.span.clone(),
            parameters: parameters.spans.clone(),
            positions: Vec::new(),
        };
        let has_body = matches!(self.text(), "{" | "try")
            || self.is(":") && (named.name == Name::Constructor || specifiers.ty.is_none());
        self.blame(specifiers.start);
        let is_dependent_friend = is_friend
            && (self.input.context.template_depth > u16::from(declarator.head.is_some())
                || named.scope.is_some()
                || named.arguments.is_some());
        let names_other =
            named.scope.is_some() || named.arguments.is_some() || declarator.head.is_some();
        if is_dependent_friend && !has_body && names_other {
            return Ok(false);
        }
        let (scope, home) = self.home(named.scope, is_friend || in_block)?;
        function.linkage =
            self.function_linkage(specifiers, &declarator, named.name, home, overrides);
        function.pure |= function.linkage.has_this() && self.sema.has_hint(home, Hint::INTERFACE);
        let of_member = overrides
            || self.has_object_qualifiers(ty)
            || named.name == Name::Destructor
            || specifiers.words.intersects(Words::VIRTUAL | Words::EXPLICIT);
        if of_member && self.sema.decls[home].class().is_none() {
            return Cause::IllFormed.at(named.span, "only a member function can be declared like this: put its class before the name, as in `Widget::`");
        }
        if named.name == Name::Conversion
            && let Some(own) = self.sema.prototype(ty)
            && own.parameters.len()
                > usize::from(own.traits.flags.contains(FunctionFlags::EXPLICIT_OBJECT))
        {
            return Cause::IllFormed.at(named.span, "a conversion function takes no parameters");
        }
        function.linkage.inline |= (has_body || function.defaulted != Defaulted::No)
            && self.sema.decls[self.input.context.owner].class().is_some();
        let declared = Declared {
            specifiers,
            named: &named,
            head: declarator.head.take(),
            function,
            scope,
            home,
        };
        let (id, entity) = if is_dependent_friend {
            let function = Function { friend: true, ..declared.function };
            let id = self.create(
                self.input.context.owner,
                named.name,
                DeclKind::Function(function),
                declared.head.map(Into::into),
            );
            self.sema.enter(id);
            (id, self.sema.decls[id].this)
        } else if heads.instantiates
            || declared.head.is_none()
                && (heads.specializes
                    || named.arguments.is_some()
                        && !matches!(named.name, Name::Constructor | Name::Destructor))
        {
            self.function_specialization(declared, has_body)?
        } else {
            self.declare_function(declared)?
        };
        self.take_attributes(id, &declarator);
        self.mark(named.span.clone(), entity);
        if in_block {
            self.bind(named.name, entity);
        }
        if !heads.instantiates {
            self.sema.set_place(id, place.clone());
        }
        self.default_arguments(id, &parameters)?;
        if self.is("::") && self.sema.is_demangled {
            return self.demangled_local(entity, specifiers.start).map(|()| false);
        }
        let awaits_arguments =
            self.sema.is_template_name(entity) || in_block && self.sema.terms.is_dependent(ty);
        if !awaits_arguments {
            self.root(
                entity,
                if heads.instantiates { RootKind::Instantiated } else { RootKind::Declared },
                place.whole,
                place.parameters,
            );
        }
        if has_body {
            self.input.frames.push(parameters.frame);
            self.declare_this(scope, parameters.traits)?;
            self.body_now_or_later(id)?;
        }
        Ok(has_body)
    }

    /// (`override` | `final`)* requires-clause? (`=` (`0` | `default` | `delete`))?, and whether it is marked as overriding.
    fn function_tail(
        &mut self,
        function: &mut Function,
        declarator: &mut Declarator,
        parameters: &Parameters,
    ) -> Result<bool> {
        let mut overrides = false;
        function.requires = self.scoped(|parser| {
            parser.input.frames.push(parameters.frame.clone());
            parser.input.context.parameter_depth += 1;
            parser.requires_clause()
        })?;
        loop {
            self.declarator_tail(&mut declarator.attributes)?;
            if !self.eat("override") && !self.eat("final") {
                break;
            }
            overrides = true;
        }
        if self.eat("=") {
            (function.pure, function.deleted) = (self.is("0"), self.is("delete"));
            if self.is("default") {
                function.defaulted = Defaulted::AtFirstDeclaration;
            } else if !function.pure && !function.deleted {
                return self.expected("`0`, `default` or `delete`");
            }
            self.advance();
            if function.deleted && self.is("(") {
                self.skip_group();
            }
        }
        Ok(overrides || function.pure)
    }

    fn function_linkage(
        &mut self,
        specifiers: &Specifiers,
        declarator: &Declarator,
        name: Name,
        home: DeclId,
        overrides: bool,
    ) -> Linkage {
        let words = specifiers.words;
        let allocates = matches!(
            name,
            Name::Operator(
                Operator::New | Operator::NewArray | Operator::Delete | Operator::DeleteArray
            )
        );
        let placement = match self.sema.decls[home].class() {
            None => Placement::Global,
            Some(_) if words.contains(Words::STATIC) || allocates => Placement::Static,
            Some(_) if words.contains(Words::VIRTUAL) || overrides => Placement::Virtual,
            Some(_) if self.sema.has_hint(home, Hint::INTERFACE) => Placement::Virtual,
            Some(_) => Placement::Instance,
        };
        let global = placement == Placement::Global;
        let c_linkage = if self.sema.is_opencl() {
            words.contains(Words::KERNEL)
        } else {
            self.input.context.extern_c
        };
        Linkage {
            extern_c: global && c_linkage,
            overloadable: declarator.attributes.overloadable,
            internal: global && words.contains(Words::STATIC)
                || declarator.attributes.marks.contains(Marks::INTERNAL),
            inline: words.intersects(Words::INLINE | Words::CONSTEXPR | Words::CONSTEVAL),
            label: declarator.attributes.label,
            ..Linkage::of(placement)
        }
    }

    /// Finds the earlier declaration of a function, or makes the first.
    pub(super) fn declare_function(&mut self, declared: Declared) -> Result<(DeclId, Term)> {
        let Declared { named, scope, home, .. } = declared;
        let ty = declared.function.ty;
        let known = match named.scope {
            // The members of a specialization have other types than those of its template.
            Some(_)
                if self.sema.decls[home].this != scope || self.sema.terms.is_dependent(scope) =>
            {
                self.sema.declared_in(home, named.name).to_vec()
            }
            Some(_) => {
                let homes = self.sema.with_inline_namespaces(home).into_iter();
                homes.flat_map(|home| self.sema.declared_like(home, named.name, ty)).collect()
            }
            None => self.sema.declared_like(home, named.name, ty),
        };
        for id in known {
            let in_class = self.sema.decls[home].namespace().is_none();
            let entity = self.sema.denoted(
                id,
                if in_class { scope } else { self.sema.decls[self.sema.decls[id].parent].this },
            )?;
            if self.redeclares(&declared, id, entity)? {
                self.sema.merge_head(id, declared.head.as_ref());
                self.sema.redeclare_function(id, &declared.function);
                return Ok((id, entity));
            }
        }
        let outside = named.scope.is_some()
            && self.input.context.owner != home
            && self.sema.decls[home].class().is_some();
        if outside
            && self.sema.decls[home].origin == Origin::Source
            && self.sema.decls[home].class().is_some_and(|class| class.defined)
        {
            return Cause::IllFormed.at(
                named.span.clone(),
                format!(
                    "`{}` declares no member with this name and these parameters",
                    self.sema.describe(scope)
                ),
            );
        }
        let id = self.create(
            home,
            named.name,
            DeclKind::Function(declared.function.clone()),
            declared.head.clone().map(Into::into),
        );
        let entity = self.sema.place_in(id, scope);
        if self.sema.decls[home].this == scope {
            self.sema.enter(id);
        }
        if outside {
            self.assume_membership(id, declared.specifiers, named.span.clone())?;
        }
        if declared.specifiers.ty.is_none()
            && !matches!(named.name, Name::Constructor | Name::Destructor | Name::Conversion)
        {
            self.assume_result(id, named.span.clone())?;
        }
        self.note_template(id);
        Ok((id, entity))
    }

    fn redeclares(&mut self, declared: &Declared, id: DeclId, entity: Term) -> Result<bool> {
        let decl = &self.sema.decls[id];
        let Some(known) =
            decl.function().filter(|_| decl.origin == Origin::Source || !self.sema.is_demangled)
        else {
            return Ok(false);
        };
        let shape = |head: &Template| {
            (
                head.parameters
                    .iter()
                    .map(|parameter| (parameter.term, parameter.constraint))
                    .collect::<Vec<_>>(),
                head.requires,
            )
        };
        if decl.template.as_deref().map(shape) != declared.head.as_ref().map(shape)
            || known.enable_if != declared.function.enable_if
            || known.object_sizes != declared.function.object_sizes
            || known.requires != declared.function.requires
        {
            return Ok(false);
        }
        let ty = match self.sema.function_template(entity)? {
            Some(template) => template.pattern,
            None => self.sema.declared_type(entity)?,
        };
        let new = declared.function.ty;
        // Before its qualifier, a result cannot yet see the members of the class.
        let unresolved =
            declared.named.scope.is_some_and(|scope| self.sema.terms.is_dependent(scope))
                && matches!(
                    self.sema.terms.kind(self.sema.result_of(new)),
                    crate::term::Kind::Member(_)
                );
        // A host function and a device function may differ only there.
        let is_for_gpu =
            self.sema.options.language.side().is_some() && declared.named.scope.is_none();
        let result_counts = (declared.head.is_some() || is_for_gpu) && !unresolved
            || declared.named.name == Name::Conversion;
        Ok(if result_counts {
            self.sema.signature(ty) == self.sema.signature(new)
        } else {
            self.sema.same_parameters(ty, new)
        })
    }

    pub(super) fn has_object_qualifiers(&self, ty: Term) -> bool {
        self.sema.prototype(ty).is_some_and(|own| {
            !own.traits.qualifiers.is_empty()
                || own.traits.flags.intersects(FunctionFlags::LVALUE | FunctionFlags::RVALUE)
        })
    }

    fn body_now_or_later(&mut self, function: DeclId) -> Result<()> {
        let in_class = self.sema.decls[self.input.context.owner].class().is_some();
        let Some(deferred) = self.input.deferred.as_mut().filter(|_| in_class) else {
            return self.function_body(function);
        };
        deferred.push(Deferred {
            function,
            at: self.input.at,
            frames: self.input.frames.clone(),
            context: self.input.context,
        });
        self.skip_body();
        Ok(())
    }

    pub(super) fn deferred_bodies(&mut self) -> Result<()> {
        let (at, frames, context) =
            (self.input.at, std::mem::take(&mut self.input.frames), self.input.context);
        let result =
            self.input.deferred.take().unwrap_or_default().into_iter().try_for_each(|body| {
                (self.input.at, self.input.frames, self.input.context) =
                    (body.at, body.frames, body.context);
                self.function_body(body.function)
            });
        (self.input.at, self.input.frames, self.input.context) = (at, frames, context);
        result
    }

    /// Says whether there was one.
    fn skip_body(&mut self) -> bool {
        let start = self.input.at;
        self.eat("try");
        if self.is(":") {
            while !self.at_end() && !self.is(";") && !self.at_body_after_initializers() {
                self.skip_group();
            }
        }
        while self.is("{") || self.input.at > start && self.eat("catch") {
            if self.is("(") {
                self.skip_group();
            }
            self.skip_group();
            if !self.is("catch") {
                break;
            }
        }
        self.input.at > start
    }

    /// A member's own braces follow its name, and the body's follow another initializer.
    pub(super) fn at_body_after_initializers(&self) -> bool {
        self.is("{") && matches!(&*self.token(self.input.at - 1).text, ")" | "}" | "...")
    }
}
