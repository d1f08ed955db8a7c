//! What demanglers write that is not C++.

use manglescope_symbols::model::{Access, Generated, Placement};

use super::Parser;
use super::name::Named;
use crate::declaration::{DeclId, DeclKind, Linkage, Origin, Variable};
use crate::failure::{Cause, Result};
use crate::reading::is_abi_namespace;
use crate::term::{Atom, Name, Term};
use crate::text::{Class, Token};
use crate::unit::RootKind;

const GENERATED: [(&[&str], Generated); 9] = [
    (&["vtable", "for"], Generated::Vtable),
    (&["VTT", "for"], Generated::Vtt),
    (&["typeinfo", "for"], Generated::Typeinfo),
    (&["typeinfo", "name", "for"], Generated::TypeinfoName),
    (&["guard", "variable", "for"], Generated::Guard),
    (&["TLS", "init", "function", "for"], Generated::ThreadLocalInit),
    (&["TLS", "wrapper", "function", "for"], Generated::ThreadLocalWrapper),
    (&["thread", "-", "local", "initialization", "routine", "for"], Generated::ThreadLocalInit),
    (&["thread", "-", "local", "wrapper", "routine", "for"], Generated::ThreadLocalWrapper),
];

impl Parser<'_> {
    pub(super) fn at_anonymous_namespace(&self) -> bool {
        self.text_ahead(1) == "anonymous"
            && self.text_ahead(2) == "namespace"
            && matches!(self.text(), "(" | "`" | "{")
    }

    pub(super) fn demangled_anonymous_namespace(&mut self, scope: Option<Term>) -> Result<Term> {
        self.input.at += 3;
        self.advance();
        let parent = scope.and_then(|scope| self.sema.decl_of(scope)).unwrap_or(DeclId::GLOBAL);
        let id = self.open_namespace(parent, Name::Unnamed, false)?;
        Ok(self.sema.decls[id].this)
    }

    /// `[abi:cxx11]`
    pub(super) fn demangled_tags(&mut self) -> Result<Vec<Atom>> {
        let mut tags = Vec::new();
        while self.eat_all(&["[", "abi", ":"]) {
            tags.push(self.sema.terms.atom(&self.peek().text.clone()));
            self.advance();
            self.expect("]")?;
        }
        Ok(tags)
    }

    /// A class has the tags that the text gives it, though the chosen library declares it with none.
    pub(super) fn keep_written_tags(&mut self, named: &Named) {
        if let [class] = named.found[..]
            && !named.tags.is_empty()
            && self.sema.is_class(class)
            && let Some(id) = self.sema.decl_of(class)
        {
            self.sema.add_tags(id, &named.tags);
        }
    }

    /// `public:` outside any class, after the `__declspec(dllimport)` of a linker's message.
    pub(super) fn demangled_access(&mut self) -> Option<Access> {
        let start = self.input.at;
        self.eat_all(&["__declspec", "(", "dllimport", ")"]);
        let access = self.access().filter(|_| self.eat(":"));
        if access.is_none() {
            self.input.at = start;
        }
        access
    }

    /// Reads text such as `vtable for Shape`, and says whether it was there.
    pub(super) fn demangled_special(&mut self) -> Result<bool> {
        let start = self.input.at;
        let needs_layout = [
            &["non", "-", "virtual", "thunk"][..],
            &["virtual", "thunk", "to"],
            &["covariant", "return"],
            &["construction", "vtable"],
            &["[", "thunk", "]"],
        ];
        if needs_layout.iter().any(|words| self.eat_all(words)) {
            return Cause::Unsupported.at(
                self.since(start),
                "this symbol holds offsets from the class's layout, which its text does not give",
            );
        }
        let Some(&(_, kind)) = GENERATED.iter().find(|(words, _)| self.eat_all(words)) else {
            return self.demangled_vftable();
        };
        let roots = self.unit.roots.len();
        let subject = if matches!(
            kind,
            Generated::Guard | Generated::ThreadLocalInit | Generated::ThreadLocalWrapper
        ) {
            if self.sema.options.target.is_msvc() {
                return Cause::IllFormed.at(
                    self.since(start),
                    "MSVC's scheme has no symbol that corresponds to this one",
                );
            }
            self.declaration(&Default::default())?;
            let read = self.unit.roots.split_off(roots);
            match read.iter().find(|root| root.kind == RootKind::Declared).or(read.first()) {
                Some(root) => root.term,
                None => return self.expected("a variable"),
            }
        } else {
            self.type_id()?
        };
        self.root(subject, RootKind::Generated(kind), self.since(start), Vec::new());
        self.end_declaration().map(|()| true)
    }

    /// MSVC's library has no `std::__cxx11` or `std::__1`, which text from another toolchain spells out.
    pub(super) fn drop_foreign_namespaces(&self, tokens: &mut Vec<Token>) {
        let is_native = |token: &Token| {
            matches!(&*token.text, "class" | "namespace" | "__cdecl" | "__thiscall")
        };
        if !self.sema.options.target.is_msvc() || tokens.iter().any(is_native) {
            return;
        }
        let mut follows_namespace = false;
        tokens.retain(|token| {
            let is_namespace = is_abi_namespace(&token.text);
            // The `::` after it goes too.
            let is_dropped = is_namespace || follows_namespace;
            follows_namespace = is_namespace;
            !is_dropped
        });
    }

    /// ``const Shape::`vftable'``
    fn demangled_vftable(&mut self) -> Result<bool> {
        let start = self.input.at;
        let length = self.input.tokens[start..]
            .iter()
            .skip(1)
            .take_while(|token| !token.starts_line)
            .position(|token| token.is("vftable"));
        let Some(word) = length
            .map(|length| start + 1 + length)
            .filter(|&word| self.is("const") && word > start + 3)
        else {
            return Ok(false);
        };
        let tokens = self.input.tokens[start + 1..word - 2].to_vec();
        let class = self.aside(tokens, Origin::Source, |parser| {
            parser.sema.is_demangled = true;
            parser.type_id()
        })?;
        self.input.at = word + 1;
        self.advance();
        self.root(class, RootKind::Generated(Generated::Vtable), self.since(start), Vec::new());
        self.end_declaration().map(|()| true)
    }

    /// A variable of unknown type, with the name that was read as a class's.
    pub(super) fn variable_named_like(&mut self, class: Term) -> Result<Term> {
        let Some(like) = self.sema.decl_of(class) else { return Ok(class) };
        let parent = self.sema.decls[like].parent;
        let variable = Variable::new(None, Linkage::of(Placement::Global));
        let id =
            self.create(parent, self.sema.decls[like].name, DeclKind::Variable(variable), None);
        self.sema.add_tags(id, &self.sema.decls[like].abi_tags.clone());
        self.sema.place_in(id, self.sema.home_of(class));
        let span = self.sema.here.clone();
        if self.sema.decls[parent].class().is_some() {
            self.assume_membership(id, &Default::default(), span.clone())?;
        }
        self.assume_variable_type(id, span)?;
        Ok(self.sema.decls[id].this)
    }

    /// `::x` after a function: one of its static variables.
    pub(super) fn demangled_local(&mut self, function: Term, start: usize) -> Result<()> {
        self.advance();
        let ends = self.token(self.input.at + 1);
        if !self.at_identifier()
            || !(ends.class == Class::End || ends.starts_line || ends.is(";") || ends.is("["))
        {
            return Cause::Unsupported.at(self.span(), "a lambda or a local class cannot be mangled from a demangler's text: write the function with its body");
        }
        let name = Name::Identifier(self.identifier()?);
        let owner = self.sema.decl_of(function).unwrap_or(DeclId::GLOBAL);
        let id = self.create(
            owner,
            name,
            DeclKind::Variable(Variable::new(None, Linkage::of(Placement::Local))),
            None,
        );
        let tags = self.demangled_tags()?;
        self.sema.add_tags(id, &tags);
        let variable = self.sema.terms.entity(id, function);
        self.assume_variable_type(id, self.since(start))?;
        self.root(variable, RootKind::Declared, self.since(start), Vec::new());
        Ok(())
    }

    /// Skips `[clone .cold]` or `(.cold)`, and says whether it was there.
    pub(super) fn demangled_clone(&mut self) -> bool {
        let start = self.input.at;
        let found = self.is("[") && self.text_ahead(1) == "clone"
            || self.is("(") && self.text_ahead(1) == ".";
        if found {
            self.skip_group();
            self.note(self.since(start), "an optimizer made this copy: its symbol is the function's with this suffix after it".into());
        }
        found
    }
}
