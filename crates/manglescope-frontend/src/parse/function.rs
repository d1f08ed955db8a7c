//! Declaring and defining functions.

use std::rc::Rc;

use manglescope_symbols::model::{Operator, Placement};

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
use crate::sema::Activity;
use crate::term::{Kind, Name, Term};

/// A member function's body, and the scopes that were open at it.
pub(super) struct Deferred {
    function: DeclId,
    at: usize,
    frames: Vec<Rc<Frame>>,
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

/// A function as its specifiers and its parameters have it, before its scope is known.
fn new_function(specifiers: &Specifiers, parameters: &Parameters, ty: Term) -> Function {
    Function {
        defaults: parameters.defaults,
        array_spellings: parameters.array_spellings.clone(),
        explicit: specifiers.explicit,
        immediate: specifiers.words.contains(Words::CONSTEVAL),
        exceptions: parameters.exceptions,
        object_sizes: parameters.object_sizes.clone(),
        constant: specifiers.words.intersects(Words::CONSTEXPR | Words::CONSTEVAL),
        kernel: specifiers.words.contains(Words::KERNEL),
        ..Function::new(ty, Linkage::of(Placement::Global))
    }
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
        if specifiers.ty.is_some_and(|ty| self.sema.terms.kind(ty) == Kind::Deduced) {
            return self.sema.ill_formed("the result needs its template arguments");
        }
        let mut named = named.clone();
        let owner = self.owner();
        let is_friend = specifiers.words.contains(Words::FRIEND);
        let in_block = owner.function().is_some();
        if named.scope.is_none()
            && owner.class().is_some()
            && specifiers.ty.is_none()
            && named.name == owner.name
        {
            (named.name, named.arguments) = (Name::Constructor, None);
        }
        let parameters = declarator.function.take().unwrap_or_default();
        let mut function = new_function(specifiers, &parameters, ty);
        let overrides = self.function_tail(&mut function, &mut declarator, &parameters)?;
        function.enable_if = declarator.attributes.conditions.clone();
        function.versions = declarator.attributes.versions.clone();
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
        self.check_function(specifiers, &named, ty, home, overrides)?;
        function.linkage.inline |=
            (has_body || function.defaulted != Defaulted::No) && self.in_class();
        let declared = Declared {
            specifiers,
            named: &named,
            head: declarator.head.take(),
            function,
            scope,
            home,
        };
        let has_arguments = named.arguments.is_some() && !named.name.is_constructor_or_destructor();
        let is_specialization =
            heads.instantiates || declared.head.is_none() && (heads.specializes || has_arguments);
        let (id, entity) = if is_dependent_friend {
            self.declare_friend(declared)
        } else if is_specialization {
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
            self.root(entity, heads.root_kind(), place.whole, place.parameters);
        }
        if has_body {
            self.open(parameters.frame);
            self.declare_this(scope, parameters.traits)?;
            self.body_now_or_later(id)?;
        }
        Ok(has_body)
    }

    /// The two mistakes that would otherwise give a symbol.
    fn check_function(
        &self,
        specifiers: &Specifiers,
        named: &Named,
        ty: Term,
        home: DeclId,
        overrides: bool,
    ) -> Result<()> {
        let must_be_member = overrides
            || self.sema.has_object_qualifiers(ty)
            || named.name == Name::Destructor
            || specifiers.words.intersects(Words::VIRTUAL | Words::EXPLICIT);
        if must_be_member && self.sema.decls[home].class().is_none() {
            let message = "only a member function can be declared like this: put its class before the name, as in `Widget::`";
            return Cause::IllFormed.at(named.span.clone(), message);
        }
        if named.name == Name::Conversion
            && self.sema.parameters_of(ty).len() > usize::from(self.sema.has_explicit_object(ty))
        {
            return Cause::IllFormed
                .at(named.span.clone(), "a conversion function takes no parameters");
        }
        Ok(())
    }

    /// A friend that a class template declares stays with the class, whose arguments it needs.
    fn declare_friend(&mut self, declared: Declared) -> (DeclId, Term) {
        let kind = DeclKind::Function(Function { friend: true, ..declared.function });
        let head = declared.head.map(Into::into);
        let id = self.create(self.input.context.owner, declared.named.name, kind, head);
        self.sema.enter(id);
        (id, self.sema.decls[id].this)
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
            parser.open(parameters.frame.clone());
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

        let placement = match self.sema.decls[home].class() {
            None => Placement::Global,
            Some(_) if words.contains(Words::STATIC) || name.manages_storage() => Placement::Static,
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
                let mut known = Vec::new();
                for home in self.sema.with_inline_namespaces(home) {
                    known.extend(self.sema.declared_like(home, named.name, ty));
                }
                known
            }
            None => self.sema.declared_like(home, named.name, ty),
        };
        for id in known {
            let in_namespace = self.sema.decls[home].namespace().is_some();
            let parent = if in_namespace { self.sema.decls.parent(id).this } else { scope };
            let entity = self.sema.denoted(id, parent)?;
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
            && self.sema.decls[home].is_defined_class()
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
        if declared.specifiers.ty.is_none() && !named.name.implies_result() {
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
        if !Template::are_equivalent(decl.template.as_deref(), declared.head.as_ref())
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
                && matches!(self.sema.terms.kind(self.sema.result_of(new)), Kind::Member(_));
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

    fn body_now_or_later(&mut self, function: DeclId) -> Result<()> {
        let in_class = self.in_class();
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
        self.sema.spend_on(Activity::Lookup, self.input.frames.len())
    }

    pub(super) fn deferred_bodies(&mut self) -> Result<()> {
        let at = self.input.at;
        let frames = std::mem::take(&mut self.input.frames);
        let context = self.input.context;
        let bodies = self.input.deferred.take().unwrap_or_default();
        let result = bodies.into_iter().try_for_each(|body| {
            self.input.at = body.at;
            self.input.frames = body.frames;
            self.input.context = body.context;
            self.function_body(body.function)
        });
        self.input.at = at;
        self.input.frames = frames;
        self.input.context = context;
        result
    }

    fn skip_body(&mut self) {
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
    }

    /// A member's own braces follow its name, and the body's follow another initializer.
    pub(super) fn at_body_after_initializers(&self) -> bool {
        self.is("{") && matches!(self.text_at(self.input.at - 1), ")" | "}" | "...")
    }
}
