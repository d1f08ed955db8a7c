//! The names of classes and namespaces, and how one standard library's become another's.

use manglescope_symbols::model::{Abbreviation, Arena, Builtin, Node, NodeId};
use manglescope_symbols::msvc::shape::plain;

use super::{CONSTRAINT, GENERATED, Raiser};
use crate::Stdlib;
use crate::declaration::{DeclId, Origin};
use crate::failure::{Cause, Result};
use crate::sema::{Argument, Sort};
use crate::term::{Atom, Name, Term};

/// Namespaces that one library has and that source never names.
const HIDDEN_NAMESPACES: [&str; 8] =
    ["__cxx11", "__1", "__2", "__ndk1", "__fs", "_V2", "__n4861", "__exception_ptr"];

/// The classes behind the C library's typedefs, on any system.
const C_TYPEDEFS: [(&str, &str); 5] = [
    ("_IO_FILE", "FILE"),
    ("__sFILE", "FILE"),
    ("_iobuf", "FILE"),
    ("__mbstate_t", "mbstate_t"),
    ("_Mbstatet", "mbstate_t"),
];

const UNNAMED: &str = "a lambda or unnamed type";

/// An unqualified name without what is written around it.
pub(super) struct Unwrapped {
    pub name: NodeId,
    pub tags: Vec<Atom>,
    pub is_internal: bool,
}

pub(super) fn identifier(arena: &Arena, id: NodeId) -> Option<&str> {
    match arena[plain(arena, id)] {
        Node::Identifier(text) => Some(&arena[text]),
        Node::Std => Some("std"),
        _ => None,
    }
}

/// Whether names of one library become the other's by a change of inline namespace alone. From
/// libstdc++'s old ABI they do not, since only some of them move into `__cxx11`.
pub(super) fn are_alike(from: Stdlib, to: Stdlib) -> bool {
    from == to
        || libcxx_namespace(from).and(libcxx_namespace(to)).is_some()
        || (from, to) == (Stdlib::Libstdcxx, Stdlib::LibstdcxxOld)
}

fn libcxx_namespace(library: Stdlib) -> Option<&'static str> {
    match library {
        Stdlib::Libcxx => Some("__1"),
        Stdlib::Libcxx2 => Some("__2"),
        Stdlib::Ndk => Some("__ndk1"),
        _ => None,
    }
}

/// The names that stand directly in `std`, or in a namespace that it hides.
pub(super) fn names_in_std(arena: &Arena) -> Vec<&str> {
    let is_hidden =
        |id| identifier(arena, id).is_some_and(|name| HIDDEN_NAMESPACES.contains(&name));
    let name_in_std = |id| match arena[id] {
        Node::Abbreviation(abbreviation) => Some(expansion(abbreviation).0),
        Node::Nested { scope, name } => match arena[plain(arena, scope)] {
            Node::Nested { name: inner, .. } if is_hidden(inner) => identifier(arena, name),
            _ if identifier(arena, scope) == Some("std") => identifier(arena, name),
            _ => None,
        },
        _ => None,
    };
    arena.ids().filter_map(name_in_std).collect()
}

/// The template, and those of its arguments after `char`, each of which is a template of `char`.
fn expansion(abbreviation: Abbreviation) -> (&'static str, Option<&'static [&'static str]>) {
    match abbreviation {
        Abbreviation::Allocator => ("allocator", None),
        Abbreviation::BasicString => ("basic_string", None),
        Abbreviation::String => ("basic_string", Some(&["char_traits", "allocator"])),
        Abbreviation::Istream => ("basic_istream", Some(&["char_traits"])),
        Abbreviation::Ostream => ("basic_ostream", Some(&["char_traits"])),
        Abbreviation::Iostream => ("basic_iostream", Some(&["char_traits"])),
    }
}

impl<'a> Raiser<'a, '_> {
    pub(super) fn identifier(&self, id: NodeId) -> Option<&'a str> {
        identifier(self.arena, id)
    }

    /// A class, a class template or a namespace.
    pub(super) fn name(&mut self, id: NodeId) -> Result<Term> {
        match self.node(id) {
            Node::Abbreviation(abbreviation) => self.abbreviated(abbreviation),
            Node::Template { requires: Some(_), .. } => self.lacks(CONSTRAINT),
            Node::Template { name, arguments, .. } => {
                let template = self.ty(name)?;
                let arguments = self.class_arguments(template, arguments)?;
                self.specialized(template, &arguments)
            }
            Node::Local { scope, name } => {
                self.enter_local(scope, name)?;
                self.scope(name)
            }
            _ => {
                let (scope, name, number) = self.split_scope(id)?;
                let member = self.member(scope, name)?;
                if let Some((number, id)) = number.zip(self.unit.decl_of(member)) {
                    self.number_local(id, number);
                }
                Ok(member)
            }
        }
    }

    /// The scope of a name that has no arguments, its last part, and its number if it is a local.
    pub(super) fn split_scope(&mut self, id: NodeId) -> Result<(Term, NodeId, Option<u32>)> {
        match self.node(id) {
            Node::Nested { scope, name } => match self.node(scope) {
                Node::LocalScope { function, number } => {
                    Ok((self.enclosing_function(function)?, name, Some(number)))
                }
                _ => Ok((self.scope(scope)?, name, None)),
            },
            _ => Ok(match self.locals.get(&id) {
                Some(&(function, number)) => (function, id, Some(number)),
                None => (self.unit.global(), id, None),
            }),
        }
    }

    /// Itanium's decoder leaves a local name unrooted, so its first part is given its function.
    pub(super) fn enter_local(&mut self, scope: NodeId, mut name: NodeId) -> Result<()> {
        let Node::LocalScope { function, number } = self.node(scope) else {
            return self.lacks(GENERATED);
        };
        let function = self.enclosing_function(function)?;
        while let Node::Nested { scope: first, .. } | Node::Template { name: first, .. } =
            self.node(name)
        {
            name = first;
        }
        self.locals.insert(name, (function, number));
        Ok(())
    }

    /// Itanium counts locals of one name, and MSVC counts blocks. Neither tells the other.
    pub(super) fn number_local(&mut self, id: DeclId, number: u32) {
        let is_from_msvc = self.is_from_msvc();
        let mut numbering = self.unit.decls[id].numbering;
        (numbering.block, numbering.same) =
            if is_from_msvc { (number, 0) } else { (number + 2, number) };
        self.unit.set_numbering(id, numbering);
        if self.changes_scheme() {
            self.unit.note(if is_from_msvc {
                "a local name is taken to be the first so named in its function: a later one has a discriminator such as `_0`"
            } else {
                "MSVC numbers a local name by its block, which the symbol does not record: the number is a guess"
            });
        }
    }

    pub(super) fn unwrapped(&mut self, mut id: NodeId, is_in_std: bool) -> Unwrapped {
        let mut tags = Vec::new();
        let mut is_internal = false;
        loop {
            id = match self.node(id) {
                Node::AbiTagged { name, tag } => {
                    let tag = &self.arena[tag];
                    let is_kept = match tag {
                        "cxx11" => self.unit.options.effective_stdlib() == Stdlib::Libstdcxx,
                        _ => self.keeps_library || !is_in_std,
                    };
                    if is_kept {
                        tags.push(self.unit.terms.atom(tag));
                    }
                    name
                }
                Node::Internal(name) => {
                    is_internal = true;
                    name
                }
                _ => return Unwrapped { name: id, tags, is_internal },
            };
        }
    }

    /// The text of an identifier that source could have written.
    pub(super) fn source_name(&self, id: NodeId) -> Result<&'a str> {
        let is_invented = |text: &str| text.starts_with(['<', '.']) || text.starts_with("$_");
        match (self.identifier(id), self.node(id)) {
            (Some(text), _) if is_invented(text) => self.lacks(UNNAMED),
            (Some(text), _) if !text.starts_with('$') => Ok(text),
            (
                None,
                Node::Closure { .. } | Node::PlacedClosure { .. } | Node::InitializerScope { .. },
            )
            | (None, Node::UnnamedType { .. } | Node::UnnamedEnum { .. }) => self.lacks(UNNAMED),
            (None, Node::Attached { .. }) => self.lacks("a module"),
            (None, Node::Friend(_) | Node::ConstrainedAuto { .. }) => self.lacks(CONSTRAINT),
            _ => self.lacks(GENERATED),
        }
    }

    fn member(&mut self, scope: Term, id: NodeId) -> Result<Term> {
        let Unwrapped { name, tags, .. } = self.unwrapped(id, self.unit.is_in_std(scope));
        if let Node::AnonymousNamespace(_) = self.node(name) {
            self.unit.state_namespace(scope);
            let parent = self.unit.decl_of(scope).unwrap_or(DeclId::GLOBAL);
            let id = self.unit.open_namespace(parent, Name::Unnamed)?;
            return Ok(self.unit.decls[id].this);
        }
        let member = self.member_named(scope, self.source_name(name)?)?;
        if let Some(id) = self.unit.assumed_id(member) {
            self.unit.add_tags(id, &tags);
        }
        Ok(member)
    }

    fn member_named(&mut self, scope: Term, text: &str) -> Result<Term> {
        let text = match (text, self.unit.options.effective_stdlib()) {
            ("__cxx11", Stdlib::LibstdcxxOld) if self.unit.is_in_std(scope) => return Ok(scope),
            ("__1" | "__2" | "__ndk1", library) if self.unit.is_in_std(scope) => {
                libcxx_namespace(library).unwrap_or(text)
            }
            _ => text,
        };
        let name = self.unit.terms.name(text);
        if self.unit.terms.is_dependent(scope) {
            return Ok(self.unit.terms.member(scope, name));
        }
        let found = if scope == self.unit.global() {
            self.global_of_library(text)?
        } else if !self.unit.is_in_std(scope) {
            None
        } else if self.keeps_library {
            self.declared_by_library(scope, name)?
        } else {
            self.in_other_library(scope, text)?
        };
        match found {
            Some(found) => Ok(found),
            None => {
                let scope = self.home_in_library(scope);
                self.unit.undeclared(scope, name)
            }
        }
    }

    /// What the wanted library has for a name in `std` of the symbol's library.
    fn in_other_library(&mut self, scope: Term, text: &str) -> Result<Option<Term>> {
        if HIDDEN_NAMESPACES.contains(&text) {
            return Ok(Some(scope));
        }
        self.refuse_private(text)?;
        let name = self.unit.terms.name(text);
        let found = self.unit.find(scope, name)?;
        if found.is_none_or(|found| self.unit.assumed_id(found).is_some()) {
            let owner = self.unit.describe(scope);
            let message = format!(
                "`{owner}::{text}` is not in the part of the library that is known here: it is taken to be a class in this library too"
            );
            self.unit.note(&message);
        }
        Ok(found)
    }

    fn global_of_library(&mut self, text: &str) -> Result<Option<Term>> {
        let typedef = C_TYPEDEFS.iter().find(|(class, _)| *class == text && !self.is_restoring);
        let is_intel_vector =
            text.strip_prefix("__m").is_some_and(|rest| rest.starts_with(char::is_numeric));
        let written = match text {
            "std" => text,
            "__gnu_cxx" => return self.refuse_private(text).map(|()| None),
            "type_info" if self.is_from_msvc() => {
                let std = self.std()?;
                let name = self.unit.terms.name(text);
                return self.unit.find(std, name);
            }
            _ if is_intel_vector && self.is_from_msvc() => text,
            _ if let Some((_, typedef)) = typedef => typedef,
            _ => return Ok(None),
        };
        let global = self.unit.global();
        let name = self.unit.terms.name(written);
        self.unit.find(global, name)
    }

    /// Neither a typedef nor a member of an inline namespace will do, since the spelling must stay.
    fn declared_by_library(&mut self, scope: Term, name: Name) -> Result<Option<Term>> {
        let parent = self.unit.defining_decl(scope)?;
        let found = self.unit.declared_in(parent, name).iter().copied().find(|&id| {
            let decl = &self.unit.decls[id];
            decl.origin == Origin::Library && (decl.is_tag() || decl.namespace().is_some())
        });
        Ok(found.map(|id| self.unit.terms.entity(id, scope)))
    }

    /// A reserved name is one library's own, and no other has it.
    pub(super) fn refuse_private(&self, text: &str) -> Result<()> {
        if text.starts_with('_') && !self.keeps_library {
            let message =
                format!("it names `{text}`, which is private to its own standard library");
            return Cause::Unsupported.at(0..0, message);
        }
        Ok(())
    }

    /// A name that stays as it is spelled already has its inline namespace.
    pub(super) fn home_in_library(&self, scope: Term) -> Term {
        if self.keeps_library { scope } else { self.unit.home_in_library(scope) }
    }

    fn std(&mut self) -> Result<Term> {
        self.member_named(self.unit.global(), "std")
    }

    fn abbreviated(&mut self, abbreviation: Abbreviation) -> Result<Term> {
        let (name, others) = expansion(abbreviation);
        let std = self.std()?;
        let template = self.member_named(std, name)?;
        let Some(others) = others else { return Ok(template) };
        let character = Argument { term: self.unit.terms.builtin(Builtin::Char), sort: Sort::Type };
        let mut arguments = vec![character];
        for other in others {
            let other = self.member_named(std, other)?;
            arguments
                .push(Argument { term: self.specialized(other, &[character])?, sort: Sort::Type });
        }
        self.specialized(template, &arguments)
    }
}
