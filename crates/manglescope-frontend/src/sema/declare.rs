//! Changing what is declared. The parser reads declarations, and only these functions write them.

use manglescope_symbols::model::{ClassKey, Keyword, Placement};

use super::Sema;
use crate::body::Body;
use crate::declaration::{
    Base, Class, DeclId, DeclKind, DefaultArgument, Defaulted, Function, Initializer,
};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Term};

impl Sema<'_> {
    /// Its members follow, and it is incomplete until they end.
    pub fn begin_class(&mut self, id: DeclId, key: ClassKey, bases: Vec<Base>) {
        let first_key = self.decls[id].class().map(|own| own.key).filter(|&first| first != key);
        self.decls[id].kind = DeclKind::Class(Class { bases, first_key, ..Class::declared(key) });
    }

    pub fn add_default_argument(&mut self, function: DeclId, argument: DefaultArgument) {
        if let Some(own) = self.decls[function].function_mut() {
            own.default_arguments.push(argument);
        }
    }

    /// An array with no bound takes it from its initializer.
    pub fn initialize_variable(&mut self, id: DeclId, initializer: Initializer) -> Result<()> {
        let declared = self.decls[id].variable().and_then(|variable| variable.ty);
        let completed = match (declared, initializer) {
            (Some(ty), Initializer::Value(value)) => {
                self.completed_array(ty, value).if_understood()?
            }
            _ => None,
        };
        if let Some(variable) = self.decls[id].variable_mut() {
            (variable.ty, variable.initializer) = (completed.or(declared), initializer);
            variable.defined |= variable.linkage.placement != Some(Placement::Static);
        }
        Ok(())
    }

    fn completed_array(&mut self, ty: Term, initializer: Term) -> Result<Term> {
        let Form::Array { element, length: None } = self.terms.form(ty) else { return Ok(ty) };
        let length = match self.terms.form(initializer) {
            Form::String { ty: string, .. } => match self.terms.form(string) {
                Form::Array { length, .. } => length,
                _ => None,
            },
            Form::Braced(items) | Form::List(items) => match *items {
                [only] if self.is_string_for(ty, only) => return self.completed_array(ty, only),
                _ if items.iter().any(|&item| self.pattern_of(item).is_some()) => {
                    let pack = self.terms.intern(Kind::Pack, &items);
                    Some(self.terms.intern(Kind::Keyword(Keyword::SizeofPack), &[pack]))
                }
                // Only an aggregate's braces can be left out.
                _ if self.terms.is_dependent(element) || !self.is_aggregate(element)? => {
                    Some(self.size_value(items.len() as i128))
                }
                _ => {
                    let count = self.aggregate_elements(ty, &items)?.len();
                    Some(self.size_value(count as i128))
                }
            },
            _ => None,
        };
        self.array(element, length)
    }

    /// Those of a variable's initializer or a function's body.
    pub fn set_uses(&mut self, id: DeclId, uses: Vec<Term>) {
        self.decls[id].uses = uses;
    }

    pub fn define_function(&mut self, id: DeclId, body: Body) {
        let horizon = Some(self.decls.next_id());
        if let Some(function) = self.decls[id].function_mut() {
            function.body = Some(Body { horizon, ..body }.into());
        }
    }

    /// Adds what a later declaration says.
    pub fn redeclare_function(&mut self, id: DeclId, later: &Function) {
        let Some(known) = self.decls[id].function_mut() else { return };
        known.linkage.inline |= later.linkage.inline;
        known.linkage.label = known.linkage.label.or(later.linkage.label);
        known.defaults = known.defaults.max(later.defaults);
        if later.defaulted != Defaulted::No && known.defaulted == Defaulted::No {
            known.defaulted = Defaulted::Later;
        }
        for version in &later.versions {
            if !known.versions.contains(version) {
                known.versions.push(*version);
            }
        }
    }
}
