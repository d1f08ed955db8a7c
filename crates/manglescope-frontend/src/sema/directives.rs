//! Using-directives ([namespace.udir]). Each namespace keeps all that it nominates, directly or
//! not, so that a lookup costs nothing for the directives that do not bear on its name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Sema;
use super::work::Activity;
use crate::declaration::DeclId;
use crate::failure::Result;
use crate::term::Name;

#[derive(Clone, Default)]
pub(super) struct Directives {
    nominated: FxHashMap<DeclId, FxHashSet<DeclId>>,
    /// The reverse of `nominated`.
    nominators: FxHashMap<DeclId, Vec<DeclId>>,
    /// The namespaces that declare each name.
    homes: FxHashMap<Name, Vec<DeclId>>,
}

impl Directives {
    pub fn note_declared(&mut self, namespace: DeclId, name: Name) {
        self.homes.entry(name).or_default().push(namespace);
    }
}

impl Sema<'_> {
    /// Makes a new namespace a member of its parent.
    pub fn enter_namespace(&mut self, id: DeclId) -> Result<()> {
        self.enter(id);
        let decl = &self.decls[id];
        let parent = decl.parent;
        let is_unnamed = decl.name == Name::Unnamed;
        let is_inline = decl.is_inline_namespace();
        if let Some(outer) = self.decls.edit(parent).namespace_mut().filter(|_| is_inline) {
            outer.inline_children.push(id);
        }
        if is_inline || is_unnamed { self.add_directive(parent, id) } else { Ok(()) }
    }

    /// Makes the names of `to` visible in `from`, as an inline or unnamed namespace also does.
    pub fn add_directive(&mut self, from: DeclId, to: DeclId) -> Result<()> {
        if self.nominates(from, to) {
            return Ok(());
        }
        let directives = &mut self.directives;
        let mut sources = directives.nominators.get(&from).cloned().unwrap_or_default();
        sources.push(from);
        let mut targets = vec![to];
        if let Some(further) = directives.nominated.get(&to) {
            targets.extend(further);
        }
        for &source in &sources {
            for &target in &targets {
                if source != target
                    && directives.nominated.entry(source).or_default().insert(target)
                {
                    directives.nominators.entry(target).or_default().push(source);
                }
            }
        }
        self.spend_on(Activity::Lookup, sources.len() * targets.len())
    }

    pub fn nominates(&self, from: DeclId, to: DeclId) -> bool {
        self.directives.nominated.get(&from).is_some_and(|nominated| nominated.contains(&to))
    }

    /// The namespaces that any of `from` nominates and that declare `name`, in source order.
    pub fn nominated_homes(&self, from: &[DeclId], name: Name) -> Vec<DeclId> {
        let Some(homes) = self.directives.homes.get(&name) else { return Vec::new() };
        let mut found = Vec::new();
        for nominated in from.iter().filter_map(|scope| self.directives.nominated.get(scope)) {
            if homes.len() < nominated.len() {
                found.extend(homes.iter().filter(|home| nominated.contains(home)));
            } else {
                let declares = |&&home: &&DeclId| !self.declared_in(home, name).is_empty();
                found.extend(nominated.iter().filter(declares));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
