//! Lambdas, and the numbers that tell local and unnamed things apart.

use manglescope_symbols::model::{
    Access, ClassKey, FunctionFlags, Operator, Placement, Qualifiers,
};

use super::Parser;
use super::attributes::Attributes;
use super::parameters::Parameters;
use crate::declaration::{Class, DeclId, DeclKind, Function, Linkage, Numbering, Place};
use crate::failure::Result;
use crate::term::{Kind, Name, Term};

/// What is counted, and within which declaration.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Counted {
    Tag(DeclId, Name),
    Static(DeclId, Name),
    /// Lambdas with one list of parameters.
    Closure(DeclId, Term),
    Sibling(DeclId),
    /// The lambdas of one default argument, with any one list of parameters.
    Default(DeclId, u32, Option<Term>),
    Unnamed,
}

impl Parser<'_> {
    fn count(&mut self, counted: Counted) -> u32 {
        let count = self.counts.entry(counted).or_default();
        *count += 1;
        *count - 1
    }

    pub(super) fn number(&mut self, id: DeclId, counted: Counted) {
        let unnamed = if self.sema.decls[id].name == Name::Unnamed && self.sema.decls[id].is_tag() {
            self.count(Counted::Unnamed)
        } else {
            0
        };
        let (same, block) = (
            self.count(counted),
            self.input.function.as_ref().map_or(0, |function| function.block),
        );
        self.sema
            .set_numbering(id, Numbering { same, block, unnamed, ..self.sema.decls[id].numbering });
    }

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
        let (start, owner, initializes) =
            (self.input.at, self.input.context.owner, self.input.context.initializing);
        // A variable template's lambda has the variable's arguments.
        let home = initializes.map_or(owner, |id| {
            if self.sema.decls[id].template.is_some() { id } else { self.sema.decls[id].parent }
        });
        let (default_argument, captureless) =
            (self.input.context.default_argument.take(), self.text_ahead(1) == "]");
        self.open_block();
        let (frame, captures) = (self.input.frames.len() - 1, self.captures()?);
        let mut head = self.is("<").then(|| self.template_head()).transpose()?;
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        self.input.context.parameter_depth = 0;
        let mut parameters = if self.is("(") {
            self.parameter_list(Some(&mut head))?
        } else {
            Parameters::default()
        };
        let placement = self.lambda_specifiers(&mut parameters)?;

        let auto = self.sema.terms.intern(Kind::Auto { decltype: false }, &[]);
        self.blame(start);
        let ty = self.function_type(&parameters, auto)?;
        let function = Function {
            requires: self.requires_clause()?,
            defaults: parameters.defaults,
            object_sizes: parameters.object_sizes.clone(),
            constant: true,
            ..Function::new(ty, Linkage { inline: true, ..Linkage::of(placement) })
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
        let (this, whole, positions) =
            (self.sema.decls[closure].this, self.since(start), self.positions(start));
        self.sema.set_place(closure, Place { whole: whole.clone(), positions, ..Place::default() });
        self.sema.set_place(
            call,
            Place { whole: whole.clone(), parameters: parameters.spans, ..Place::default() },
        );
        if self.sema.decls[home].function().is_none() {
            self.root(this, crate::unit::RootKind::Closure, whole, Vec::new());
        }
        // A lambda takes the call stack of two levels.
        self.bracketed(false, |parser| parser.function_body(call))?;
        let none = self.sema.terms.list(&[]);
        Ok(self.sema.terms.intern(Kind::Construct { braced: true }, &[this, none]))
    }

    /// A lambda is counted within the variable that it initializes, its default argument or its scope.
    fn number_closure(
        &mut self,
        closure: DeclId,
        call: DeclId,
        initializes: Option<DeclId>,
        default_argument: Option<u32>,
    ) {
        let (home, function) = (self.sema.decls[closure].parent, self.sema.decls[call].function());
        let Some(ty) = function.map(|function| function.ty) else { return };
        let within =
            initializes.filter(|&variable| self.sema.numbers_own_lambdas(variable)).unwrap_or(home);
        let signature = self.sema.signature(ty);
        let signature = self.sema.lambda_signature(signature);
        let signature = self.sema.with_lambda_head(signature, call);
        let (same, siblings) = match default_argument {
            Some(place) => (
                Counted::Default(within, place, Some(signature)),
                Counted::Default(within, place, None),
            ),
            None => (Counted::Closure(within, signature), Counted::Sibling(within)),
        };
        self.number(closure, same);
        let is_in_member = self.sema.decls[self.sema.decls[home].parent].class().is_some();
        let numbering = Numbering {
            sibling: self.count(siblings),
            initializes,
            default_argument: default_argument.filter(|_| is_in_member),
            is_file_local: default_argument.is_some() && !is_in_member,
            ..self.sema.decls[closure].numbering
        };
        self.sema.set_numbering(closure, numbering);
    }

    fn positions(&self, at: usize) -> Vec<(usize, usize)> {
        let token = self.token(at);
        let offsets = [token.span.start]
            .into_iter()
            .chain(token.trail.iter().flat_map(|trail| trail.iter().copied()));
        let position = |offset: usize| {
            let place = self.unit.sources.place(offset);
            (place.line, place.column)
        };
        offsets.map(position).collect()
    }

    fn lambda_specifiers(&mut self, parameters: &mut Parameters) -> Result<Placement> {
        let mut placement = Placement::Instance;
        parameters.traits.qualifiers.set(
            Qualifiers::CONST,
            !parameters.traits.flags.contains(FunctionFlags::EXPLICIT_OBJECT),
        );
        loop {
            self.attributes(&mut Attributes::default())?;
            match self.text() {
                "mutable" => parameters.traits.qualifiers = Qualifiers::empty(),
                "static" => {
                    (parameters.traits.qualifiers, placement) =
                        (Qualifiers::empty(), Placement::Static)
                }
                "noexcept" if self.text_ahead(1) == "(" => {
                    self.input.at = self.after_group(self.input.at + 1) - 1
                }
                "noexcept" => parameters.noexcept = Some(self.sema.terms.boolean(true)),
                "constexpr" | "consteval" => {}
                _ => break,
            }
            self.advance();
        }
        parameters.result = self.eat("->").then(|| self.type_id()).transpose()?;
        Ok(placement)
    }
}
