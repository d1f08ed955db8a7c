//! Names from the headers of vector types and of GPU libraries. A source's own come first.

use std::ops::Range;

use super::Parser;
use super::name::Named;
use crate::declaration::{DeclId, Origin};
use crate::failure::{Cause, Result};
use crate::library::vectors::{HeaderType, TargetBuiltin};
use crate::library::vendors::{self, NAMESPACES};
use crate::sema::Wanted;
use crate::target::Probe;
use crate::term::{Name, Term};

impl Parser<'_> {
    /// Declares what a vendor has under a name that was not found, and looks it up again.
    pub(super) fn lookup_vendors(&mut self, named: &Named, wanted: Wanted) -> Result<Vec<Term>> {
        let Name::Identifier(atom) = named.name else { return Ok(Vec::new()) };
        let word = self.sema.terms[atom].to_owned();
        let is_free = named.scope.is_none_or(|scope| scope == self.sema.global())
            && self.sema.declared_in(DeclId::GLOBAL, named.name).is_empty();
        let has_read = !self.sema.is_opencl()
            && (is_free && self.read_global(&word, &named.span)?
                || self.read_namespaces(&word, is_free, named)?);
        match named.scope {
            _ if !has_read => Ok(Vec::new()),
            Some(scope) => self.lookup_qualified(scope, named.name, wanted),
            None => self.lookup_unqualified(named.name, wanted),
        }
    }

    pub(super) fn read_global(&mut self, word: &str, span: &Range<usize>) -> Result<bool> {
        let options = self.sema.options;
        let declaration = match HeaderType::named(word, options) {
            Some(ty) => {
                let probe = Probe { measured: ty.family, shown: word };
                let host = options.target.host();
                if probe.support(host, options.compiler).is_err()
                    || self.sema.is_demangled && TargetBuiltin::named(word).is_none()
                {
                    return Ok(false);
                }
                if let Some(caveat) = probe.caveat(host, options.compiler) {
                    self.note(span.clone(), caveat);
                }
                Some(ty.declaration)
            }
            // A demangler's text has no typedefs, and spells out every namespace.
            None if self.sema.is_demangled => None,
            None => vendors::global(word, self.platform),
        };
        declaration.map_or(Ok(false), |text| self.read_library(&text).map(|()| true))
    }

    fn read_namespaces(&mut self, word: &str, is_free: bool, named: &Named) -> Result<bool> {
        let is_scope = self.is("::") || self.is(";");
        let Some(library) = NAMESPACES.iter().find(|library| {
            is_free && is_scope && library.names.contains(&word) || library.members.contains(&word)
        }) else {
            return Ok(false);
        };
        let is_taken = library.names.iter().any(|name| {
            let name = self.sema.terms.name(name);
            let known = self.sema.declared_in(DeclId::GLOBAL, name);
            known.iter().any(|&id| self.sema.decls[id].namespace().is_none())
        });
        if is_taken || self.sema.is_demangled {
            return Ok(false);
        }
        self.read_library(library.text)?;
        if let Some(note) = library.note {
            self.note(named.span.clone(), note.into());
        }
        Ok(true)
    }

    /// The vendor's type of a name that would otherwise be guessed at, or why the target lacks it.
    pub(super) fn vendor_type(&mut self, named: &Named) -> Result<Option<Term>> {
        let found = self.lookup_vendors(named, Wanted::TypeOrScope)?;
        if !found.is_empty() {
            return self.applied(&Named { found, ..named.clone() }).map(Some);
        }
        let word = self.sema.describe_name(named.name);
        let options = self.sema.options;
        let is_guessed = self.sema.is_demangled && TargetBuiltin::named(&word).is_none();
        let lacking = HeaderType::named(&word, options).filter(|ty| {
            named.scope.is_none() && !ty.is_common_name && !is_guessed && !self.sema.is_opencl()
        });
        let Some(lacking) = lacking else { return Ok(None) };
        let probe = Probe { measured: lacking.family, shown: &word };
        let host = options.target.host();
        let message = match probe.support(host, options.compiler) {
            Ok(_) => return Ok(None),
            Err(message) if probe.exists_on(host) => message,
            Err(_) => format!("{} has no `{word}`, a type of `<{}>`", host.name(), lacking.header),
        };
        Cause::IllFormed.at(named.span.clone(), message)
    }

    /// The namespace that an unknown member of a vendor's namespace is really in.
    pub(super) fn vendor_home(&self, scope: Term) -> Term {
        let is_sycl = |&id: &DeclId| {
            self.sema.decls[id].origin == Origin::Library
                && self.sema.identifier(id) == Some("sycl")
        };
        match self.sema.decl_of(scope).filter(is_sycl) {
            Some(_) => self.sema.inline_namespace_of(scope),
            None => scope,
        }
    }
}
