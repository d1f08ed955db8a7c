//! Initializers of variables, and structured bindings.

use manglescope_symbols::model::{Placement, PointerKind};

use super::Parser;
use super::numbering::Counted;
use super::specifiers::Specifiers;
use crate::declaration::{DeclId, DeclKind, Initializer, Linkage, Variable};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Atom, Kind, Name, Term};
use crate::unit::RootKind;

impl Parser<'_> {
    /// initializer: `=` initializer-clause | braced-list | `(` arguments `)`
    pub(super) fn initializer(&mut self, id: DeclId) -> Result<()> {
        let is_direct = !self.eat("=");
        if is_direct && !self.is("{") && !self.is("(") {
            return Ok(());
        }
        let decl = &self.sema.decls[id];
        let declared = decl.variable().and_then(|variable| variable.ty);
        let class = decl.is_field().then(|| self.sema.decls[decl.parent].this);
        if self.sema.decls[decl.parent].function().is_none() {
            let context = &mut self.input.context;
            context.initializing = Some(id);
            context.template_depth =
                decl.template.as_ref().map_or(context.template_depth, |head| head.depth + 1);
        }
        if let Some(class) = class {
            self.declare_this(class, Default::default())?;
        }
        let in_parentheses = is_direct && self.is("(");
        let start = self.input.at + usize::from(in_parentheses);
        let read =
            if in_parentheses { Self::parenthesized_initializer } else { Self::initializer_clause };
        let Some(mut value) = self.expression_or_skim(read)? else {
            // `int f(&a, int b);` is more likely a function with a slip in it.
            if in_parentheses && self.owner().function().is_none() {
                let name = self.sema.describe(self.sema.decls[id].this);
                self.note(self.since(start), format!("`{name}` is read as a variable, since no type follows its `(`, but its initializer is not understood"));
            }
            return self.sema.initialize_variable(id, Initializer::NotUnderstood);
        };
        if declared.is_some_and(|ty| self.sema.find_auto(ty).is_some()) {
            value = self.auto_initializer(value, is_direct)?;
            value = self.for_deduction(start, declared, value)?;
        }
        self.sema.initialize_variable(id, Initializer::Value(value))
    }

    /// `auto n{1}` and `auto n(1)` are numbers, but `auto n = {1}` is a list.
    pub(super) fn auto_initializer(&mut self, value: Term, is_direct: bool) -> Result<Term> {
        match self.sema.terms.form(value) {
            Form::Braced(items) | Form::List(items) if is_direct && items.len() == 1 => {
                Ok(items[0])
            }
            Form::Braced(_) => self.load_standard("initializer_list").map(|()| value),
            _ => Ok(value),
        }
    }

    pub(super) fn parenthesized_initializer(&mut self) -> Result<Term> {
        let arguments = self.arguments("(", ")")?;
        Ok(self.sema.terms.list(&arguments))
    }

    pub(super) fn at_structured_binding(&self) -> bool {
        let open = usize::from(matches!(self.text(), "&" | "&&"));
        self.text_ahead(open) == "["
            && self.is_identifier(self.input.at + open + 1)
            && matches!(self.text_at(self.input.at - 1), "auto" | "const" | "volatile")
    }

    /// structured-binding: specifiers (`&` | `&&`)? `[` identifier , … `]` initializer
    pub(super) fn structured_binding(&mut self, specifiers: &Specifiers) -> Result<()> {
        let owner = self.input.context.owner;
        let mut ty = specifiers.ty.unwrap_or(self.sema.global());
        let references = [PointerKind::LvalueReference, PointerKind::RvalueReference];
        if let Some(kind) = references.into_iter().find(|kind| self.eat(kind.spelling())) {
            ty = self.sema.pointer(ty, kind)?;
        }
        self.advance();
        let bindings = self.separated("]", Self::identifier)?;
        let variable = Variable { bindings, ..self.new_variable(specifiers, owner, ty, false) };
        let id = self.create(owner, Name::Unnamed, DeclKind::Variable(variable.clone()), None);
        self.number(id, Counted::Static(owner, Name::Unnamed));
        self.sema.enter(id);
        self.sema.set_span(id, self.since(specifiers.start));
        self.load_standard("tuple_size")?;
        let (read, uses) =
            self.collecting_uses(|parser| parser.scoped(|parser| parser.initializer(id)));
        read?;
        self.use_variable(id, uses);
        for (index, &name) in variable.bindings.iter().enumerate() {
            self.binding_name(id, &variable, name, index as u16)?;
        }
        Ok(())
    }

    /// A name is a variable of its own only where `get` gives it its value. Otherwise it stands as
    /// an automatic reference, which has no symbol.
    fn binding_name(&mut self, id: DeclId, whole: &Variable, name: Atom, index: u16) -> Result<()> {
        let owner = self.input.context.owner;
        let this = self.sema.decls[id].this;
        let is_stored = whole.linkage.placement.is_some()
            && !self.sema.terms.is_dependent(this)
            && self.is_tuple_like(this).if_understood()? == Some(true);
        let placement = whole.linkage.placement.filter(|_| is_stored);
        let auto = self.sema.terms.auto();
        let variable = Variable {
            ty: Some(self.sema.pointer(auto, PointerKind::RvalueReference)?),
            linkage: Linkage { placement, ..whole.linkage },
            initializer: Initializer::Value(self.sema.terms.intern(Kind::Binding(index), &[this])),
            ..whole.clone()
        };
        let name = Name::Identifier(name);
        let value = variable.initializer;
        let binding = self.create(owner, name, DeclKind::Variable(variable), None);
        if placement == Some(Placement::Local) {
            self.number(binding, Counted::Static(owner, name));
        }
        self.sema.set_span(binding, self.sema.decls[id].place.whole.clone());
        self.enter(binding)?;
        if let Initializer::Value(value) = value
            && (is_stored || self.input.function.is_some())
        {
            self.use_variable(binding, vec![value]);
        }
        Ok(())
    }

    fn is_tuple_like(&mut self, variable: Term) -> Result<bool> {
        let ty = self.sema.deduced_type(variable)?;
        self.sema.is_tuple_like(self.sema.referent(ty))
    }

    /// A local's uses are its function's, and any other variable is a root.
    pub(super) fn use_variable(&mut self, id: DeclId, uses: Vec<Term>) {
        let decl = &self.sema.decls[id];
        let this = decl.this;
        let whole = decl.place.whole.clone();
        if self.input.function.is_some() {
            self.input.uses.extend(uses);
            self.input.uses.push(this);
        } else {
            self.sema.set_uses(id, uses);
            self.root(this, RootKind::Declared, whole, Vec::new());
        }
    }
}
