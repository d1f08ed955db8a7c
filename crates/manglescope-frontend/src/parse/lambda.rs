//! Lambda expressions.

use manglescope_symbols::model::{
    Access, ClassKey, FunctionFlags, Operator, Placement, Qualifiers,
};

use super::Parser;
use super::attributes::Attributes;
use super::parameters::Parameters;
use super::specifiers::Words;
use crate::declaration::{Class, DeclKind, Function, Linkage, Place};
use crate::failure::Result;
use crate::term::{Kind, Name, Term};
use crate::unit::RootKind;

impl Parser<'_> {
    pub(super) fn lambda(&mut self) -> Result<Term> {
        let start = self.input.at;
        let (lambda, end) = match self.input.lambdas.get(&start) {
            Some(known) => known.clone(),
            None => (self.scoped(Self::lambda_expression), self.input.at),
        };
        self.input.lambdas.insert(start, (lambda.clone(), end));
        self.input.at = end;
        // Making it copies what it captures.
        self.input.uses.extend(lambda.iter().filter(|_| !self.input.tokens[start + 1].is("]")));
        lambda
    }

    /// lambda: `[` captures `]` template-head? (`(` parameters `)`)? specifiers (`->` type-id)? requires-clause? body
    fn lambda_expression(&mut self) -> Result<Term> {
        let start = self.input.at;
        let owner = self.input.context.owner;
        let initializes = self.input.context.initializing;
        // A variable template's lambda has the variable's arguments.
        let home = initializes.map_or(owner, |id| {
            if self.sema.decls[id].template.is_some() { id } else { self.sema.decls[id].parent }
        });
        let default_argument = self.input.context.default_argument.take();
        let captureless = self.text_ahead(1) == "]";
        self.open_block();
        let frame = self.input.frames.len() - 1;
        let captures = self.captures()?;
        let mut head = self.is("<").then(|| self.template_head()).transpose()?;
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        self.input.context.parameter_depth = 0;
        let mut parameters = if self.is("(") {
            self.parameter_list(Some(&mut head))?
        } else {
            Parameters::default()
        };
        let words = self.lambda_specifiers(&mut parameters)?;
        let placement =
            if words.contains(Words::STATIC) { Placement::Static } else { Placement::Instance };

        let auto = self.sema.terms.auto();
        self.blame(start);
        let ty = self.function_type(&parameters, auto)?;
        let function = Function {
            requires: self.requires_clause()?,
            defaults: parameters.defaults,
            object_sizes: parameters.object_sizes.clone(),
            constant: true,
            immediate: words.contains(Words::CONSTEVAL),
            exceptions: parameters.exceptions,
            ..Function::new(ty, Linkage::inline(placement))
        };

        self.input.context.access = Access::Public;
        let closure = self.create(
            home,
            Name::Unnamed,
            DeclKind::Class(Class {
                defined: true,
                captureless,
                ..Class::declared(ClassKey::Class)
            }),
            None,
        );
        let call = self.create(
            closure,
            Name::Operator(Operator::Call),
            DeclKind::Function(function),
            head.map(Into::into),
        );
        self.sema.enter(closure);
        self.sema.enter(call);
        self.sema.set_call_operator(closure, call);
        self.sema.add_spaces(call, attributes.spaces);
        self.open_captures(frame, captures, closure, !parameters.traits.qualifiers.is_empty());
        self.number_closure(closure, call, initializes, default_argument);
        let this = self.sema.decls[closure].this;
        let whole = self.since(start);
        let positions = self.positions(start);
        self.sema.set_place(closure, Place { whole: whole.clone(), positions, ..Place::default() });
        self.sema.set_place(
            call,
            Place { whole: whole.clone(), parameters: parameters.spans, ..Place::default() },
        );
        if self.sema.decls[home].function().is_none() {
            self.root(this, RootKind::Closure, whole, Vec::new());
        }
        // A lambda takes the call stack of two levels.
        self.bracketed(false, |parser| parser.function_body(call))?;
        let none = self.sema.terms.list(&[]);
        Ok(self.sema.terms.intern(Kind::Construct { braced: true }, &[this, none]))
    }

    fn positions(&self, at: usize) -> Vec<(usize, usize)> {
        let position = |offset: usize| {
            let place = self.unit.sources.place(offset);
            (place.line, place.column)
        };
        self.token(at).offsets().into_iter().map(position).collect()
    }

    /// lambda-specifiers: (`mutable` | `static` | `constexpr` | `consteval`)* exception-specification? (`->` type-id)?
    fn lambda_specifiers(&mut self, parameters: &mut Parameters) -> Result<Words> {
        let mut words = Words::empty();
        self.attributes(&mut Attributes::default())?;
        while let Some(word) = self.at_word() {
            words |= word;
            self.advance();
            self.attributes(&mut Attributes::default())?;
        }
        self.exceptions(parameters, true)?;
        self.attributes(&mut Attributes::default())?;
        let is_const = !words.intersects(Words::MUTABLE | Words::STATIC)
            && !parameters.traits.flags.contains(FunctionFlags::EXPLICIT_OBJECT);
        parameters.traits.qualifiers.set(Qualifiers::CONST, is_const);
        parameters.result = self.eat("->").then(|| self.type_id()).transpose()?;
        Ok(words)
    }
}
