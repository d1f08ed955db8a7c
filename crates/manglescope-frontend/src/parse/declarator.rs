//! Declarators: what wraps a type around a name.

use manglescope_symbols::limits;
use manglescope_symbols::model::{Convention, PointerKind, Qualifiers};

use super::Parser;
use super::attributes::Attributes;
use super::name::Named;
use super::parameters::Parameters;
use super::specifiers::Specifiers;
use super::template::Heads;
use crate::declaration::Template;
use crate::failure::{Cause, Result, Span};
use crate::form::Form;
use crate::term::{Atom, Kind, Term};
use crate::text::Class;

#[derive(Clone, Copy)]
pub(super) enum Naming<'h> {
    /// A type-id.
    Abstract,
    /// A parameter, whose name is a plain identifier if it has one.
    Optional,
    Declaration(&'h Heads),
}

/// One step from the specifiers' type towards the name.
enum Chunk {
    Pointer(PointerKind, Attributes),
    Member(Term, Attributes),
    Array(Option<Term>),
    Function(Box<Parameters>),
    Convention(Convention),
}

#[derive(Default)]
pub(super) struct Declarator {
    pub named: Option<Named>,
    pub parameter_name: Option<Atom>,
    pub pack: bool,
    /// The parameters of the function that this declares.
    pub function: Option<Parameters>,
    /// The template parameters of the thing declared, those of its `auto` parameters included.
    pub head: Option<Template>,
    pub attributes: Attributes,
}

impl Parser<'_> {
    /// type-id: specifiers abstract-declarator
    pub(super) fn type_id(&mut self) -> Result<Term> {
        let specifiers = self.specifiers(None)?;
        Ok(self.declarator(&specifiers, Naming::Abstract)?.0)
    }

    /// A type with no array or function part, as after `operator` and `new`.
    pub(super) fn conversion_type(&mut self) -> Result<Term> {
        let specifiers = self.specifiers(None)?;
        let mut chunks = Vec::new();
        self.pointers(&mut chunks)?;
        self.wrap(&specifiers, chunks, &mut Declarator::default())
    }

    /// A qualified name leaves its scopes open, for the initializer or the body.
    pub(super) fn declarator(
        &mut self,
        specifiers: &Specifiers,
        naming: Naming,
    ) -> Result<(Term, Declarator)> {
        let mut declarator =
            Declarator { attributes: specifiers.attributes.clone(), ..Declarator::default() };
        let chunks = self.chunks(naming, &mut declarator)?;
        self.attributes(&mut declarator.attributes)?;
        Ok((self.wrap(specifiers, chunks, &mut declarator)?, declarator))
    }

    /// ptr-operator: (`*` | `&` | `&&` | class `::*`) qualifiers
    fn pointers(&mut self, chunks: &mut Vec<(Chunk, Span)>) -> Result<()> {
        loop {
            let mut attributes = Attributes::default();
            self.attributes(&mut attributes)?;
            chunks.extend(
                attributes
                    .convention
                    .take()
                    .map(|convention| (Chunk::Convention(convention), 0..0)),
            );
            let kind =
                [PointerKind::Pointer, PointerKind::LvalueReference, PointerKind::RvalueReference]
                    .into_iter()
                    .find(|kind| self.is(kind.spelling()));
            let class = match kind {
                Some(_) => None,
                None if self.at_member_pointer(self.input.at) => self.name()?.scope,
                None => return Ok(()),
            };
            if chunks.len() > limits::NESTING {
                return self.too_deep();
            }
            if let Some((Chunk::Pointer(last, _), _)) = chunks.last()
                && *last != PointerKind::Pointer
            {
                return Cause::IllFormed
                    .at(self.span(), "nothing can point or refer to a reference");
            }
            let span = self.span();
            self.advance();
            self.qualifiers_and_attributes(&mut attributes)?;
            if kind.is_some_and(|kind| kind != PointerKind::Pointer)
                && attributes.qualifiers.intersects(Qualifiers::CONST | Qualifiers::VOLATILE)
                && !self.sema.is_demangled
            {
                return Cause::IllFormed.at(
                    span,
                    "a reference cannot be `const` or `volatile`: put that before the `&`",
                );
            }
            let convention = attributes.convention.take();
            let chunk = match class {
                Some(class) => Chunk::Member(class, attributes),
                None => Chunk::Pointer(kind.unwrap_or(PointerKind::Pointer), attributes),
            };
            chunks.push((chunk, span));
            chunks.extend(convention.map(|convention| (Chunk::Convention(convention), 0..0)));
            if self.at_identifier() && self.at_leading_macro(true)? {
                self.skip_macro();
            }
        }
    }

    /// declarator: ptr-operator* (name | `(` declarator `)`)? (parameters | `[` bound? `]`)*
    fn chunks(
        &mut self,
        naming: Naming,
        declarator: &mut Declarator,
    ) -> Result<Vec<(Chunk, Span)>> {
        let mut chunks = Vec::new();
        self.pointers(&mut chunks)?;
        let mut inner = Vec::new();
        if matches!(naming, Naming::Optional) && self.is("...") {
            declarator.pack = self.eat("...");
        }
        let has_macro = self.is("(") && self.at_macro_in_group()?;
        if has_macro || self.at_grouping(naming)? {
            inner = self.nested(|parser| {
                parser.parenthesized(|parser| {
                    if has_macro {
                        parser.skip_macro();
                    }
                    parser.chunks(naming, declarator)
                })
            })?;
        } else if let Naming::Declaration(heads) = naming {
            self.declared_name(heads, declarator)?;
        } else if matches!(naming, Naming::Optional) && self.at_identifier() {
            declarator.parameter_name = Some(self.identifier()?);
            if self.at_upper_case_macro()? && !self.peek().starts_line {
                self.skip_macro();
            }
        }
        let mut suffixes = Vec::new();
        loop {
            let start = self.input.at;
            let declares = declarator.named.is_some()
                && suffixes.is_empty()
                && inner.iter().all(|(chunk, _)| matches!(chunk, Chunk::Convention(_)));
            if self.sema.is_demangled && self.demangled_clone() {
                continue;
            }
            if self.is("[") && self.text_ahead(1) == "[" {
                self.attributes(&mut declarator.attributes)?;
            } else if self.is("[") {
                let bound = self.array_bound(
                    matches!(naming, Naming::Optional) && suffixes.is_empty() && inner.is_empty(),
                )?;
                suffixes.push((Chunk::Array(bound), self.since(start)));
            } else if self.is("(") && (!declares || self.at_parameters()?) {
                let declaring = declares.then_some(&mut *declarator);
                suffixes.push((
                    Chunk::Function(Box::new(self.function_suffix(declaring)?)),
                    self.since(start),
                ));
            } else {
                break;
            }
        }
        chunks.extend(suffixes.into_iter().rev().chain(inner));
        Ok(chunks)
    }

    fn declared_name(&mut self, heads: &Heads, declarator: &mut Declarator) -> Result<()> {
        if !self.at_name() && !self.is("~") {
            return Ok(());
        }
        // Looking up each of a name's overloads again would take quadratic time.
        let is_operator = self.is("operator")
            && self.token(self.input.at + 1).class == Class::Punctuation
            && !self.is_followed_by_arguments();
        let is_new = (is_operator || self.at_identifier() && self.text_ahead(1) == "(")
            && !heads.specializes
            && !heads.instantiates;
        let mut named = if is_new { self.new_name()? } else { self.name()? };
        named.scope = named.scope.map(|scope| self.declaring_scope(scope)).transpose()?;
        declarator.head = self.own_head(heads, named.scope)?;
        if let (None, Some(head), Some(scope)) = (&declarator.head, &heads.last, named.scope) {
            self.assume_class_template(scope, head, heads);
        }
        if let Some(scope) = named.scope.filter(|&scope| self.sema.decl_of(scope).is_some()) {
            self.open_qualified(scope);
        }
        declarator.attributes.tags.extend(&named.tags);
        declarator.named = Some(named);
        Ok(())
    }

    /// From `operator`: whether more stands before the parameters than `+=`, `>>` or the like.
    fn is_followed_by_arguments(&self) -> bool {
        let operator =
            (1..=3).take_while(|&ahead| ahead == 1 || matches!(self.text_ahead(ahead), ">" | "="));
        self.text_ahead(1) == "::" || self.text_ahead(operator.count() + 1) != "("
    }

    fn wrap(
        &mut self,
        specifiers: &Specifiers,
        chunks: Vec<(Chunk, Span)>,
        declarator: &mut Declarator,
    ) -> Result<Term> {
        let start = specifiers.start;
        let conversion = declarator.named.as_ref().and_then(|named| named.conversion);
        // llvm-undname also writes a conversion's type as its result.
        let skipped = if conversion.is_some() { chunks.len().saturating_sub(1) } else { 0 };
        let mut ty = conversion.or(specifiers.ty).unwrap_or_else(|| self.sema.terms.void());
        ty = self.vectorized(start, ty, &mut declarator.attributes)?;
        let mut pending = None;
        for (index, (chunk, span)) in chunks.into_iter().enumerate() {
            self.blame(start);
            ty = match chunk {
                Chunk::Convention(convention) if self.sema.is_function(ty) => {
                    self.sema.with_convention(ty, Some(convention))
                }
                Chunk::Convention(convention) => {
                    pending = Some(convention);
                    continue;
                }
                _ if index < skipped => continue,
                Chunk::Pointer(kind, mut attributes) => {
                    declarator.attributes.take_declared(&mut attributes);
                    let pointee = self.sema.in_default_space(ty, false);
                    let pointer = self
                        .sema
                        .build(Kind::Pointer(kind, attributes.pointer_width), &[pointee])?;
                    declarator.function = None;
                    self.mark(span, pointer);
                    self.attributed(start, pointer, &mut attributes)?
                }
                Chunk::Member(class, mut attributes) => {
                    let pointer = self.sema.build(Kind::MemberPointer, &[class, ty])?;
                    declarator.function = None;
                    self.mark(span, pointer);
                    self.attributed(start, pointer, &mut attributes)?
                }
                Chunk::Array(length) => {
                    let array =
                        self.sema.build(Kind::Array, &[&[ty], length.as_slice()].concat())?;
                    self.mark(span, array);
                    array
                }
                Chunk::Function(mut parameters) => {
                    parameters.traits.convention = parameters.traits.convention.or(pending.take());
                    let function = self.function_type(&parameters, ty)?;
                    declarator.function = Some(*parameters);
                    self.mark(span, function);
                    function
                }
            };
        }
        let is_special = declarator
            .named
            .as_ref()
            .is_some_and(|named| named.name.is_constructor_or_destructor());
        if is_special && !self.sema.is_function(ty) {
            return self.expected("`(`");
        }
        ty = self.sema.qualify_in(ty, Qualifiers::empty(), declarator.attributes.space.take());
        Ok(pending
            .or(declarator.attributes.convention)
            .map_or(ty, |convention| self.sema.with_convention(ty, Some(convention))))
    }

    /// A bound that `decays` away is in no symbol, so it may be anything.
    fn array_bound(&mut self, decays: bool) -> Result<Option<Term>> {
        let read = |parser: &mut Self| {
            parser.enclosed("[", "]", |parser| {
                (!parser.is("]")).then(|| parser.conditional()).transpose()
            })
        };
        let start = self.input.at;
        let end = self.after_group(self.input.at);
        if decays {
            let bound = self.attempt(read)?.flatten();
            self.input.at = end;
            return Ok(bound.filter(|&bound| {
                self.sema.terms.is_dependent(bound) || self.sema.evaluate(bound).is_ok()
            }));
        }
        if !self.eat_all(&["[", "*", "]"]) {
            let bound = read(self)?;
            if !bound.is_some_and(|bound| self.is_known_at_run_time(bound)) {
                return Ok(bound);
            }
        }
        Ok(Some(self.sema.terms.intern(Kind::VariableLength(start as u32), &[])))
    }

    fn reads_variable(&self, expression: Term) -> bool {
        match self.sema.terms.form(expression) {
            Form::FunctionParameter { .. } => true,
            Form::Entity { id, .. } => {
                self.sema.decls[id].variable().is_some_and(|variable| !variable.constant)
            }
            Form::Prefix { operand, .. } | Form::Cast { operand, .. } => {
                self.reads_variable(operand)
            }
            Form::Binary { left, right, .. } => {
                self.reads_variable(left) || self.reads_variable(right)
            }
            _ => false,
        }
    }

    /// Only a parameter or a local can have such a bound, as in `void f(int n, int (*rows)[n])`.
    fn is_known_at_run_time(&mut self, bound: Term) -> bool {
        (self.input.context.parameter_depth > 0 || self.input.function.is_some())
            && !self.sema.terms.is_dependent(bound)
            && self.reads_variable(bound)
            && self.sema.evaluate(bound).is_err_and(|failure| failure.cause == Cause::IllFormed)
    }
}
