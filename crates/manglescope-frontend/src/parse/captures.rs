//! What a lambda captures. Each copy is a field of its class, and may be `const` in its body.

use std::rc::Rc;

use manglescope_symbols::model::{CastKind, Operator, Placement, PointerKind, Qualifiers};

use super::Parser;
use super::name::Named;
use crate::declaration::{DeclId, DeclKind, Initializer, Linkage, Variable};
use crate::failure::Result;
use crate::sema::Wanted;
use crate::term::{Kind, Name, Term};

#[derive(Clone, Default)]
pub(super) struct Captures {
    /// `[=]`
    copies_by_default: bool,
    /// Each name that is captured so far, and whether it is a copy.
    named: Vec<(Name, bool)>,
    /// The fields that wait for the class to be declared.
    fields: Vec<Variable>,
    closure: Option<DeclId>,
    is_const: bool,
}

impl Captures {
    fn is_listed(&self, name: Name) -> Option<bool> {
        self.named.iter().find(|(listed, _)| *listed == name).map(|&(_, is_copy)| is_copy)
    }
}

/// A field with no type has that of its value.
fn field(ty: Option<Term>, value: Term) -> Variable {
    Variable {
        initializer: Initializer::Value(value),
        ..Variable::new(ty, Linkage::of(Placement::Instance))
    }
}

impl Parser<'_> {
    /// captures: `[` capture , … `]`
    pub(super) fn captures(&mut self) -> Result<Captures> {
        self.advance();
        let mut captures = Captures { copies_by_default: self.is("="), ..Captures::default() };
        self.separated("]", |parser| parser.capture(&mut captures))?;
        Ok(captures)
    }

    /// capture: `&` | `=` | `*`? `this` | `&`? `...`? identifier (`...` | initializer)?
    fn capture(&mut self, captures: &mut Captures) -> Result<()> {
        if self.eat_all(&["*", "this"])
            && let Some(ty) = self.input.context.this
        {
            let this = self.sema.terms.intern(Kind::This, &[ty]);
            captures.fields.push(field(None, self.sema.terms.prefix(Operator::Dereference, this)));
        }
        let is_copy = !self.is("&");
        while matches!(self.text(), "&" | "=" | "this" | "...") {
            self.advance();
        }
        if !self.at_identifier() {
            return Ok(());
        }
        let name = Name::Identifier(self.identifier()?);
        captures.named.push((name, is_copy));
        let copy = if !self.eat("...") && matches!(self.text(), "=" | "{" | "(") {
            self.init_capture(name, is_copy)?
        } else {
            self.lookup_unqualified(name, Wanted::Anything)?
                .first()
                .map(|&value| field(None, value))
        };
        captures.fields.extend(copy.filter(|_| is_copy));
        Ok(())
    }

    /// Declares `auto name = value` or `auto& name = value`.
    fn init_capture(&mut self, name: Name, is_copy: bool) -> Result<Option<Variable>> {
        let is_direct = !self.eat("=");
        let value = self.expression_or_skim(Self::initializer_clause)?;
        let value = value.map(|value| self.auto_initializer(value, is_direct)).transpose()?;
        let auto = self.sema.terms.auto();
        let ty = if is_copy { auto } else { self.sema.lvalue(auto)? };
        let variable =
            Variable::automatic(ty, value.map_or(Initializer::NotUnderstood, Initializer::Value));
        let id = self.create(self.input.context.owner, name, DeclKind::Variable(variable), None);
        self.bind(name, self.sema.decls[id].this);
        Ok(value.map(|value| field(Some(auto), value)))
    }

    /// Gives the class its fields, and makes the captures those of the scope `frame`.
    pub(super) fn open_captures(
        &mut self,
        frame: usize,
        mut captures: Captures,
        closure: DeclId,
        is_const: bool,
    ) {
        for field in std::mem::take(&mut captures.fields) {
            self.add_copy(closure, field);
        }
        Rc::make_mut(&mut self.input.frames[frame]).captures =
            Some(Captures { closure: Some(closure), is_const, ..captures });
    }

    fn add_copy(&mut self, closure: DeclId, field: Variable) {
        let id = self.create(closure, Name::Unnamed, DeclKind::Variable(field), None);
        self.sema.enter_unnamed(id);
    }

    /// The `value` of a name as the lambdas between it and its declaration see it. Those with `[=]`
    /// now capture it.
    pub(super) fn as_captured(&mut self, start: usize, named: &Named, value: Term) -> Result<Term> {
        let is_automatic = |&found: &Term| {
            matches!(self.sema.terms.kind(found), Kind::FunctionParameter(_))
                || self.sema.variable_of(found).is_some_and(|variable| {
                    variable.linkage.placement.is_none() && !variable.constant
                })
        };
        if !named.found.first().is_some_and(is_automatic)
            || self.token(start.saturating_sub(2)).is("decltype")
        {
            return Ok(value);
        }
        let mut is_const = false;
        let mut closures = Vec::new();
        for frame in self.input.frames.iter_mut().rev() {
            if frame.captures.is_some()
                && let Some(captures) = &mut Rc::make_mut(frame).captures
            {
                if captures.copies_by_default && captures.is_listed(named.name).is_none() {
                    captures.named.push((named.name, true));
                    closures.extend(captures.closure);
                }
                is_const |= captures.is_const && captures.is_listed(named.name) == Some(true);
            }
            if frame.names.contains_key(&named.name) {
                break;
            }
        }
        for closure in closures {
            self.add_copy(closure, field(None, value));
        }
        if !is_const {
            return Ok(value);
        }
        let ty =
            self.object_type(start, value).map(|ty| self.sema.qualify(ty, Qualifiers::CONST))?;
        let ty = self.sema.pointer(ty, PointerKind::LvalueReference)?;
        self.sema.build(Kind::Cast(CastKind::Static), &[ty, value])
    }

    /// The type of an expression less any reference, which may have to wait for template arguments.
    pub(super) fn object_type(&mut self, start: usize, value: Term) -> Result<Term> {
        let ty = self.build(start, Kind::Decltype { of_name: false }, &[value])?;
        let name = self.sema.terms.atom("__remove_reference_t");
        self.sema.build(Kind::Trait(name), &[ty])
    }
}
