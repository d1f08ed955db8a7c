//! What demanglers write that is not C++.

use super::Parser;
use crate::cxx::declaration::{DeclKind, Linkage, Variable};
use crate::cxx::failure::{Cause, Result};
use crate::cxx::term::{Atom, Kind, Name, Term};
use crate::cxx::unit::RootKind;
use crate::model::{Access, Generated, Placement};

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
        let parent = scope
            .and_then(|scope| self.sema.decl_of(scope))
            .unwrap_or(crate::cxx::declaration::DeclId::GLOBAL);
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
        let mut subject = self.type_id()?;
        if matches!(
            kind,
            Generated::Guard | Generated::ThreadLocalInit | Generated::ThreadLocalWrapper
        ) {
            subject = self.variable_named_like(subject);
        }
        self.root(subject, RootKind::Generated(kind), self.since(start), Vec::new());
        self.end_declaration().map(|()| true)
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
        let class = self.aside(tokens, crate::cxx::declaration::Origin::Source, |parser| {
            parser.sema.verbatim = true;
            parser.type_id()
        })?;
        self.input.at = word + 1;
        self.advance();
        self.root(class, RootKind::Generated(Generated::Vtable), self.since(start), Vec::new());
        self.end_declaration().map(|()| true)
    }

    /// A variable of unknown type, with the name that was read as a class's.
    pub(super) fn variable_named_like(&mut self, class: Term) -> Term {
        let Some(like) = self.sema.decl_of(class) else { return class };
        let variable = Variable::new(None, Linkage::of(Placement::Global));
        let id = self.create(
            self.sema.decls[like].parent,
            self.sema.decls[like].name,
            DeclKind::Variable(variable),
            None,
        );
        self.sema.decls[id].abi_tags = self.sema.decls[like].abi_tags.clone();
        self.sema.terms.intern(Kind::Entity(id), &self.sema.terms.parts(class))
    }
}
