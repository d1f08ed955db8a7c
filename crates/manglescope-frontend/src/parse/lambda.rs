//! Lambdas, and the numbers that tell local and unnamed things apart.

use manglescope_symbols::model::{Access, ClassKey, Operator, Placement, Qualifiers};

use super::Parser;
use super::attributes::Attributes;
use super::parameters::Parameters;
use crate::declaration::{Class, DeclId, DeclKind, Function, Initializer, Linkage, Variable};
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

/// What a lambda captures by value.
#[derive(Clone, Default)]
pub(super) struct Copies {
    by_default: bool,
    /// Each name in the list, and whether it is a copy.
    named: Vec<(Name, bool)>,
}

impl Copies {
    pub fn has(&self, name: Name) -> bool {
        self.named
            .iter()
            .find(|(own, _)| *own == name)
            .map_or(self.by_default, |&(_, is_copy)| is_copy)
    }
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
        let numbering = &mut self.sema.decls[id].numbering;
        (numbering.same, numbering.block, numbering.unnamed) = (same, block, unnamed);
    }

    pub(super) fn lambda(&mut self) -> Result<Term> {
        let start = self.input.at;
        let (lambda, end) = match self.input.lambdas.get(&start) {
            Some(known) => known.clone(),
            None => (self.scoped(Self::lambda_expression), self.input.at),
        };
        self.input.lambdas.insert(start, (lambda.clone(), end));
        self.input.at = end;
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
        self.advance();
        let (by_default, captures) = (self.is("="), self.input.frames.len() - 1);
        let named = self.separated("]", Self::capture)?.into_iter().flatten().collect();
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
        self.input.frames[captures].copies =
            (!parameters.traits.qualifiers.is_empty()).then_some(Copies { by_default, named });
        let auto = self.sema.terms.intern(Kind::Auto { decltype: false }, &[]);
        self.blame(start);
        let ty = self.function_type(&parameters, auto)?;
        let function = Function {
            requires: self.requires_clause()?,
            defaults: parameters.defaults,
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
        self.sema.add_spaces(call, attributes.spaces);
        let (within, signature) = (
            initializes.filter(|&variable| self.sema.numbers_own_lambdas(variable)).unwrap_or(home),
            self.sema.signature(ty),
        );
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
        self.sema.decls[closure].numbering.default_argument = default_argument;
        let (sibling, whole, positions) =
            (self.count(siblings), self.since(start), self.positions(start));
        for id in [closure, call] {
            self.sema.decls[id].place.whole = whole.clone();
        }
        self.sema.decls[call].place.parameters = parameters.spans;
        let decl = &mut self.sema.decls[closure];
        (decl.numbering.sibling, decl.numbering.initializes, decl.place.positions) =
            (sibling, initializes, positions);
        decl.class_mut().into_iter().for_each(|class| class.closure = Some(call));
        let this = decl.this;
        if self.sema.decls[home].function().is_none() {
            self.root(this, crate::unit::RootKind::Closure, whole, Vec::new());
        }
        // A lambda takes the call stack of two levels.
        self.bracketed(false, |parser| parser.function_body(call))?;
        let none = self.sema.terms.list(&[]);
        Ok(self.sema.terms.intern(Kind::Construct { braced: true }, &[this, none]))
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

    /// capture: `&` | `=` | `*`? `this` | `&`? `...`? identifier (`...` | initializer)?
    fn capture(&mut self) -> Result<Option<(Name, bool)>> {
        let is_copy = !self.is("&");
        while matches!(self.text(), "&" | "=" | "*" | "this" | "...") {
            self.advance();
        }
        if !self.at_identifier() {
            return Ok(None);
        }
        let name = Name::Identifier(self.identifier()?);
        if !self.eat("...") && (self.eat("=") || self.is("{") || self.is("(")) {
            let initializer = self
                .expression_or_skim(Self::initializer_clause)?
                .map_or(Initializer::NotUnderstood, Initializer::Value);
            let ty = self.sema.terms.intern(Kind::Auto { decltype: false }, &[]);
            let variable = Variable {
                initializer,
                ..Variable::new(
                    Some(ty),
                    Linkage { placement: None, ..Linkage::of(Placement::Local) },
                )
            };
            let id =
                self.create(self.input.context.owner, name, DeclKind::Variable(variable), None);
            self.bind(name, self.sema.decls[id].this);
        }
        Ok(Some((name, is_copy)))
    }

    fn lambda_specifiers(&mut self, parameters: &mut Parameters) -> Result<Placement> {
        let mut placement = Placement::Instance;
        parameters.traits.qualifiers = Qualifiers::CONST;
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
