//! What the parser offers to declarations that come from no source: the library, and its guesses.

use std::ops::{Deref, DerefMut};

use manglescope_symbols::model::ClassKey;

use super::assume::{KEYS, class_key};
use super::assume_member::Evidence;
use super::{Parser, SourceCache};
use crate::declaration::{Affects, Class, DeclId, DeclKind, Origin};
use crate::failure::Result;
use crate::sema::{Sema, Wanted};
use crate::term::{Name, Term};
use crate::unit::RootKind;
use crate::{Assumption, Mangled, Options, Topic, emit, library};

/// A translation unit that holds only the library so far.
pub(crate) struct EmptyUnit<'o>(Parser<'o>);

impl<'o> Deref for EmptyUnit<'o> {
    type Target = Sema<'o>;

    fn deref(&self) -> &Sema<'o> {
        &self.0.sema
    }
}

impl<'o> DerefMut for EmptyUnit<'o> {
    fn deref_mut(&mut self) -> &mut Sema<'o> {
        &mut self.0.sema
    }
}

impl<'o> EmptyUnit<'o> {
    /// The parts of the library that declare `std_names` are read at once, and any other on demand.
    pub fn new(options: &'o Options, std_names: &[&str], cache: &mut SourceCache) -> Result<Self> {
        let mut parser = Parser::new(Sema::new(options));
        let sections = std_names.iter().filter_map(|name| library::section(options, name, true));
        parser.prepare_sections(sections.collect(), cache)?;
        parser.platform = options.language.platform();
        Ok(Self(parser))
    }

    /// The type, template or namespace that `scope::name` means.
    pub fn find(&mut self, scope: Term, name: Name) -> Result<Option<Term>> {
        Ok(self.0.lookup_qualified(scope, name, Wanted::TypeOrScope)?.first().copied())
    }

    /// A global name of the library, or else of a vendor's header, such as `__m128` or `dim3`.
    pub fn find_global(&mut self, word: &str) -> Result<Option<Term>> {
        let global = self.global();
        let name = self.terms.name(word);
        match self.find(global, name)? {
            None if !self.is_opencl() && self.0.read_global(word, &(0..0))? => {
                self.find(global, name)
            }
            found => Ok(found),
        }
    }

    pub fn open_namespace(&mut self, parent: DeclId, name: Name) -> Result<DeclId> {
        self.0.open_namespace(parent, name, false)
    }

    /// The user's choice under `key`, or else the first alternative. In `message`, `{}` is the outcome.
    pub fn choose(&self, key: String, message: &str, alternatives: &[&str]) -> Assumption {
        self.0.choose(key, message, alternatives, false, 0..0)
    }

    pub fn assume_membership(&mut self, id: DeclId, evidence: Evidence) -> Result<()> {
        self.0.assume_membership_from(id, &Default::default(), evidence, 0..0)
    }

    pub fn assume_result(&mut self, id: DeclId) -> Result<()> {
        self.0.assume_result(id, 0..0)
    }

    pub fn assume_variable_type(&mut self, id: DeclId) -> Result<()> {
        self.0.assume_variable_type(id, 0..0)
    }

    pub fn note(&mut self, message: &str) {
        if self.0.unit.notes.iter().all(|note| note.message != message) {
            self.0.note(0..0, message.into());
        }
    }

    /// The symbols of one thing.
    pub fn emit(mut self, root: Term, kind: RootKind) -> Mangled {
        self.0.root(root, kind, 0..0, Vec::new());
        let (mut mangled, _) = emit::emit(self.0.sema, self.0.unit);
        mangled.entities.truncate(1);
        mangled
    }

    /// A class, or perhaps a namespace, that is known only by its name.
    pub fn undeclared(&mut self, scope: Term, name: Name) -> Result<Term> {
        let parent = self.defining_decl(scope)?;
        let mut known = self.declared_in(parent, name).iter().copied();
        if let Some(id) = known.find(|&id| self.decls[id].origin == Origin::Assumed) {
            return Ok(self.terms.entity(id, scope));
        }
        let kind = DeclKind::Class(Class::declared(ClassKey::Class));
        let id = self.create(parent, name, kind, None, Origin::Assumed);
        self.enter(id);
        let class = self.terms.entity(id, scope);
        let name = self.describe(class);
        let message = format!("the symbol does not say what `{name}` is: taken as a {{}}");
        let assumption = self.choose(Topic::Kind.key(&name), &message, &KEYS.map(|(word, _)| word));
        if let Some(key) = class_key(&assumption.chosen) {
            self.set_key(id, key);
        }
        self.add_guess(id, assumption, Affects::Msvc);
        Ok(class)
    }
}
