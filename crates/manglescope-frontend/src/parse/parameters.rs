//! A function's parameter list and what follows it.

use std::ops::Range;

use manglescope_symbols::model::{FunctionFlags, FunctionTraits, PointerKind};

use super::Parser;
use super::attributes::Attributes;
use super::declarator::{Declarator, Naming};
use super::scope::Frame;
use crate::declaration::{Exceptions, Template, TemplateParameter};
use crate::failure::{Cause, Result, Span};
use crate::form::Form;
use crate::sema::Prototype;
use crate::term::{Atom, Holds, Kind, Name, Position, Term};
use crate::text::is_keyword;

#[derive(Clone, Default)]
pub(super) struct Parameters {
    pub types: Vec<Term>,
    pub spans: Vec<Span>,
    pub defaults: usize,
    /// The tokens of each default argument, with its parameter's index.
    pub default_tokens: Vec<(Range<usize>, usize)>,
    pub array_spellings: Vec<(usize, Term)>,
    pub object_sizes: Vec<(usize, Atom)>,
    pub has_noescape: bool,
    pub traits: FunctionTraits,
    pub noexcept: Option<Term>,
    pub exceptions: Exceptions,
    /// A trailing return type.
    pub result: Option<Term>,
    /// The parameters' names, for a requires-clause and the body.
    pub frame: Frame,
}

impl Parser<'_> {
    /// parameters-and-qualifiers: `(` parameters `)` qualifiers ref-qualifier? exception-specification? (`->` type-id)?
    ///
    /// `own` is the declarator of the function that these belong to, unless this is only a type.
    pub(super) fn function_suffix(
        &mut self,
        mut declarator: Option<&mut Declarator>,
    ) -> Result<Parameters> {
        self.scoped(|parser| {
            let mut parameters = parser
                .parameter_list(declarator.as_deref_mut().map(|declarator| &mut declarator.head))?;
            let mut attributes = Attributes::default();
            parser.qualifiers_and_attributes(&mut attributes)?;
            if parser.eat("&") {
                parameters.traits.flags |= FunctionFlags::LVALUE;
            } else if parser.eat("&&") {
                parameters.traits.flags |= FunctionFlags::RVALUE;
            }
            parameters.traits.qualifiers = attributes.qualifiers;
            if let Some(declarator) = &declarator {
                let owner = parser.owner().this;
                let class =
                    declarator.named.as_ref().and_then(|named| named.scope).unwrap_or(owner);
                parser.declare_this(class, parameters.traits)?;
            }
            parser.exceptions(&mut parameters, declarator.is_some())?;
            parser.qualifiers_and_attributes(&mut attributes)?;
            parameters.traits.convention = attributes.convention;
            if let Some(declarator) = declarator {
                declarator.attributes.take_declared(&mut attributes);
            } else if parameters.has_noescape {
                return Cause::Unsupported
                    .at(parser.span(), "`noescape` in a function type is not supported");
            }
            if parser.eat("->") {
                parameters.result = Some(parser.type_id()?);
            }
            Ok(parameters)
        })
    }

    pub(super) fn declare_this(&mut self, class: Term, traits: FunctionTraits) -> Result<()> {
        if self.sema.is_class(class) {
            let object = self.sema.qualify(class, traits.qualifiers);
            self.input.context.this = Some(self.sema.pointer(object, PointerKind::Pointer)?);
        }
        Ok(())
    }

    /// Reads `(` parameters `)` and leaves their scope open. An `auto` among them adds to `head`.
    pub(super) fn parameter_list(
        &mut self,
        mut head: Option<&mut Option<Template>>,
    ) -> Result<Parameters> {
        self.open_block();
        self.input.context.parameter_depth += 1;
        self.input.context.in_statement = false;
        let mut parameters = Parameters::default();
        if !self.eat_all(&["(", "void", ")"]) {
            self.expect("(")?;
            self.separated(")", |parser| parser.parameter(&mut parameters, head.as_deref_mut()))?;
        }
        if let [only] = parameters.types[..]
            && self.sema.is_void(only)
            && self.input.frames.last().is_some_and(|frame| frame.names.is_empty())
        {
            parameters.types.clear();
            parameters.spans.clear();
        }
        parameters.frame =
            self.input.frames.last().map(|frame| Frame::clone(frame)).unwrap_or_default();
        Ok(parameters)
    }

    /// parameter: `this`? specifiers declarator (`=` initializer)? | `...`
    fn parameter(
        &mut self,
        parameters: &mut Parameters,
        head: Option<&mut Option<Template>>,
    ) -> Result<()> {
        if !self.is("...") {
            self.declared_parameter(parameters, head)?;
        }
        if self.eat("...") {
            parameters.traits.flags |= FunctionFlags::VARIADIC;
        }
        if parameters.traits.flags.contains(FunctionFlags::VARIADIC) && !self.is(")") {
            return self.expected("`)` after `...`");
        }
        Ok(())
    }

    fn declared_parameter(
        &mut self,
        parameters: &mut Parameters,
        head: Option<&mut Option<Template>>,
    ) -> Result<()> {
        let start = self.input.at;
        if self.eat("this") {
            parameters.traits.flags |= FunctionFlags::EXPLICIT_OBJECT;
        }
        let (mut ty, declarator) = self.parameter_declarator()?;
        parameters.has_noescape |= declarator.attributes.noescape;
        parameters
            .object_sizes
            .extend(declarator.attributes.object_size.map(|size| (parameters.types.len(), size)));
        if let Some(auto) = self.sema.find_auto(ty) {
            let Some(head) = head else {
                return Cause::IllFormed
                    .at(self.since(start), "only a declared function's parameter can be `auto`");
            };
            let invented = self.invent_parameter(head, auto, declarator.pack);
            ty = self.sema.replace_auto(ty, invented)?;
        }
        let expands = declarator.pack && self.sema.terms.holds(ty, Holds::UNEXPANDED_PACK);
        parameters.traits.flags.set(FunctionFlags::VARIADIC, declarator.pack && !expands);
        if self.sema.is_array(ty) {
            ty = self.sema.in_default_space(ty, true);
        }
        if self.sema.is_array(ty) && self.sema.terms.is_dependent(ty) {
            let spelling = self.element_spelling(start, declarator.parameter_name);
            parameters
                .array_spellings
                .extend(spelling.map(|spelling| (parameters.types.len(), spelling)));
        }
        if let Some(name) = declarator.parameter_name {
            let position = Position {
                depth: self.input.context.parameter_depth - 1,
                index: parameters.types.len() as u16,
                pack: expands,
            };
            let parameter = self.sema.terms.intern(Kind::FunctionParameter(position), &[ty]);
            self.bind(Name::Identifier(name), parameter);
        }
        parameters.types.push(if expands { self.sema.terms.expansion(ty) } else { ty });
        parameters.spans.push(self.since(start));
        if self.eat("=") {
            parameters.defaults += 1;
            let value = self.input.at;
            self.skip_default_argument()?;
            parameters.default_tokens.push((value..self.input.at, parameters.types.len() - 1));
        }
        Ok(())
    }

    /// The tokens since `at`, in any order, less the parameter's name and its lengths. Keywords alone
    /// are no spelling, and no two template-ids or `decltype`s are spelled alike.
    fn element_spelling(&mut self, mut at: usize, name: Option<Atom>) -> Option<Term> {
        let mut words = Vec::new();
        while at < self.input.at {
            let token = self.token(at);
            if token.is("[") {
                at = self.after_group(at);
                continue;
            }
            words.extend(
                name.is_none_or(|name| !token.is(&self.sema.terms[name])).then_some(&*token.text),
            );
            at += 1;
        }
        if words.iter().all(|&word| word == "*" || is_keyword(word)) {
            return None;
        }
        words.sort_unstable();
        let is_unique = words.iter().any(|&word| matches!(word, "<" | "decltype"));
        let spelling = if is_unique { at.to_string() } else { words.join(" ") };
        let spelling = self.sema.terms.name(&spelling);
        Some(self.sema.terms.segment(spelling, None))
    }

    pub(super) fn parameter_declarator(&mut self) -> Result<(Term, Declarator)> {
        let specifiers = self.specifiers(None)?;
        self.declarator(&specifiers, Naming::Optional)
    }

    fn invent_parameter(&mut self, head: &mut Option<Template>, auto: Term, pack: bool) -> Term {
        let head = head.get_or_insert_with(|| Template {
            depth: self.input.context.template_depth,
            ..Template::default()
        });
        let position = Position { depth: head.depth, index: head.parameters.len() as u16, pack };
        let term = self.sema.terms.intern(Kind::TypeParameter(position), &[]);
        let constraint = match self.sema.terms.form(auto) {
            Form::Auto { constraint, .. } => constraint,
            _ => None,
        };
        head.parameters.push(TemplateParameter {
            constraint,
            invented: true,
            ..TemplateParameter::plain(term)
        });
        term
    }

    /// Reads any exception specification. That of a function which `is_declared` need not be understood.
    pub(super) fn exceptions(
        &mut self,
        parameters: &mut Parameters,
        is_declared: bool,
    ) -> Result<()> {
        if matches!(self.text(), "noexcept" | "throw") {
            parameters.noexcept = self.exception_specification(is_declared)?;
            parameters.exceptions = match parameters.noexcept {
                Some(_) => Exceptions::Stated,
                None => Exceptions::NotUnderstood,
            };
        }
        Ok(())
    }

    /// exception-specification: `noexcept` (`(` expression `)`)? | `throw` `(` types `)`
    fn exception_specification(&mut self, is_declared: bool) -> Result<Option<Term>> {
        if self.eat("throw") {
            let nothing = self.text_ahead(1) == ")";
            self.skip_group();
            return Ok(Some(self.sema.terms.boolean(nothing)));
        }
        self.advance();
        if !self.is("(") {
            return Ok(Some(self.sema.terms.boolean(true)));
        }
        let condition = |parser: &mut Self| {
            let condition = parser.parenthesized(Self::unevaluated)?;
            if parser.sema.terms.is_dependent(condition) {
                Ok(condition)
            } else {
                parser.sema.evaluate(condition)
            }
        };
        if !is_declared {
            return condition(self).map(Some);
        }
        // A function's own exception specification is not in its symbol.
        let understood = self.attempt(condition)?;
        if understood.is_none() {
            self.skip_group();
        }
        Ok(understood)
    }

    pub(super) fn function_type(&mut self, parameters: &Parameters, result: Term) -> Result<Term> {
        let noexcept = parameters.noexcept.unwrap_or_else(|| self.sema.terms.boolean(false));
        self.sema.function(Prototype {
            traits: parameters.traits,
            result: parameters.result.unwrap_or(result),
            noexcept,
            parameters: parameters.types.clone(),
        })
    }
}
