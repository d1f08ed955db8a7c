//! Which namespace or type each name in a source stands for.
//!
//! The front end cannot say: it skips what no symbol depends on, and keeps no place for a namespace.

use std::ops::Range;

use manglescope_frontend::{Class, is_type_keyword};
use rustc_hash::FxHashMap;

use super::tokens::{Token, Tokens};
use super::{NESTING, is_among};

type Id = usize;

const GLOBAL: Id = 0;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Namespace,
    Type,
    /// The parameters of a template, or a body. Nothing outside can name what is in it.
    Local,
}

struct Entity<'s> {
    name: &'s str,
    parent: Id,
    sort: Sort,
    /// Its bases, and the namespaces whose names it takes in.
    includes: Vec<Id>,
    /// Where the head of a template starts in the source.
    head: Option<usize>,
    is_pack: bool,
}

/// An open brace.
struct Frame {
    owner: Id,
    /// What only the present statement sees: its heads, and the `A` of `void A::f()`.
    opened: Vec<Id>,
    /// Where the present statement's last head starts.
    head: Option<usize>,
    /// What the next brace opens.
    awaited: Option<Id>,
    /// Whether the names so far are those of `awaited`'s bases.
    in_bases: bool,
    in_typedef: bool,
    parentheses: usize,
    /// How many `<` of a head are open.
    angles: usize,
}

impl Frame {
    fn of(owner: Id) -> Self {
        let (opened, head, awaited) = (Vec::new(), None, None);
        Self {
            owner,
            opened,
            head,
            awaited,
            in_bases: false,
            in_typedef: false,
            parentheses: 0,
            angles: 0,
        }
    }
}

/// A type that can be named.
pub(super) struct Visible {
    /// With as many scopes as it needs.
    pub name: String,
    /// Where the head of a template starts in the source.
    pub head: Option<usize>,
    pub is_parameter: bool,
    pub is_pack: bool,
}

pub(super) struct Names<'s> {
    /// Without comments.
    tokens: Tokens<'s>,
    entities: Vec<Entity<'s>>,
    members: FxHashMap<(Id, &'s str), Id>,
    /// For each token. A `>` has the meaning of the template that it closes.
    meanings: Vec<Option<Id>>,
    /// Those of the names before each open `<`.
    templates: Vec<Option<Id>>,
    frame: Frame,
    outer_frames: Vec<Frame>,
}

impl<'s> Names<'s> {
    /// Reads the source as far as a byte.
    pub fn up_to(tokens: &Tokens<'s>, end: usize) -> Self {
        let all: Vec<_> =
            tokens.all.iter().copied().filter(|own| own.class != Class::Comment).collect();
        let mut names = Self {
            meanings: vec![None; all.len()],
            tokens: Tokens { source: tokens.source, all, at: 0 },
            entities: Vec::new(),
            members: FxHashMap::default(),
            templates: Vec::new(),
            frame: Frame::of(GLOBAL),
            outer_frames: Vec::new(),
        };
        names.add(GLOBAL, "", Sort::Namespace);
        while names.tokens.peek().start < end {
            names.step();
        }
        names
    }

    /// Every token that stands for the same as the one at a byte, that one included.
    pub fn mentions(&self, byte: usize) -> impl Iterator<Item = Range<usize>> {
        let meant = self.tokens.all.iter().zip(&self.meanings);
        let own = meant.clone().find(|(token, _)| token.start == byte);
        let is_same = move |&(token, meaning): &(&Token, &Option<Id>)| {
            token.start == byte
                || own.is_some_and(|own| {
                    meaning.is_some() && (token.text, meaning) == (own.0.text, own.1)
                })
        };
        meant.filter(is_same).map(|(token, _)| token.span())
    }

    /// The types that can be named where the reading stopped, in the source's order.
    pub fn visible_types(&self) -> impl Iterator<Item = Visible> {
        let types = self.entities.iter().enumerate().filter(|(_, own)| own.sort == Sort::Type);
        types.filter_map(|(id, own)| {
            let is_parameter = self.entities[own.parent].sort == Sort::Local;
            Some(Visible {
                name: self.shortest_name(id)?,
                head: own.head,
                is_parameter,
                is_pack: own.is_pack,
            })
        })
    }

    fn shortest_name(&self, mut id: Id) -> Option<String> {
        let mut name = String::new();
        loop {
            let own = &self.entities[id];
            if id == GLOBAL {
                return Some(name);
            }
            if own.sort == Sort::Local || own.head.is_some() && !name.is_empty() {
                return None;
            }
            if !own.name.is_empty() {
                name.insert_str(0, own.name);
                if self.find(own.name) == Some(id) {
                    return Some(name);
                }
                name.insert_str(0, "::");
            }
            id = own.parent;
        }
    }

    fn add(&mut self, parent: Id, name: &'s str, sort: Sort) -> Id {
        let (includes, head) = (Vec::new(), None);
        self.entities.push(Entity { name, parent, sort, includes, head, is_pack: false });
        self.entities.len() - 1
    }

    /// Declares the name at the cursor, unless the scope has it, and passes it.
    fn declare(&mut self, parent: Id, sort: Sort) -> Id {
        let name = self.tokens.next().text;
        let id = self.members.get(&(parent, name)).copied().unwrap_or_else(|| {
            let id = self.add(parent, name, sort);
            self.entities[id].head = self.frame.head.filter(|_| self.frame.angles == 0);
            self.members.insert((parent, name), id);
            id
        });
        self.meanings[self.tokens.at - 1] = Some(id);
        id
    }

    fn member(&self, scope: Id, name: &'s str) -> Option<Id> {
        let (mut searched, mut next) = (vec![scope], 0);
        while let Some(&id) = searched.get(next).filter(|_| next < MOST_SEARCHED) {
            let own = &self.entities[id];
            // A class has its own name as a member, which is how constructors are named.
            let itself = (own.sort == Sort::Type && own.name == name).then_some(id);
            if let Some(found) = self.members.get(&(id, name)).copied().or(itself) {
                return Some(found);
            }
            searched.extend(own.includes.iter().take(MOST_SEARCHED));
            next += 1;
        }
        None
    }

    fn find(&self, name: &'s str) -> Option<Id> {
        let frames = [&self.frame].into_iter().chain(self.outer_frames.iter().rev());
        let scopes = frames.flat_map(|frame| frame.opened.iter().rev().chain([&frame.owner]));
        scopes.take(NESTING).find_map(|&scope| self.member(scope, name))
    }

    fn before(&self, count: usize) -> Token<'s> {
        self.tokens.token(self.tokens.at.checked_sub(count).unwrap_or(usize::MAX))
    }

    fn step(&mut self) {
        if self.tokens.peek().is_identifier() {
            return self.name();
        }
        let (token, frame) = (self.tokens.next(), &mut self.frame);
        match token.text {
            "{" => self.open(),
            "}" => self.close(),
            ";" => self.end_statement(),
            "(" => frame.parentheses += 1,
            ")" => frame.parentheses = frame.parentheses.saturating_sub(1),
            "<" => {
                frame.angles += usize::from(frame.angles > 0);
                self.templates.push(self.tokens.at.checked_sub(2).and_then(|at| self.meanings[at]));
            }
            ">" => {
                frame.angles = frame.angles.saturating_sub(1);
                self.meanings[self.tokens.at - 1] = self.templates.pop().flatten();
            }
            ":" => frame.in_bases = frame.awaited.is_some(),
            "typedef" => frame.in_typedef = true,
            "template" if self.tokens.is("<") && frame.angles == 0 => {
                self.tokens.at += 1;
                (frame.head, frame.angles) = (Some(token.start), 1);
                let head = self.add(self.frame.owner, "", Sort::Local);
                self.frame.opened.push(head);
            }
            "class" | "typename" if frame.angles > 0 => self.type_parameter(),
            "struct" | "class" | "union" | "enum" => self.tag(),
            "namespace" => self.namespace(),
            "using" => self.using(),
            _ => {}
        }
    }

    fn open(&mut self) {
        let awaited = self.frame.awaited.take();
        let owner = awaited.unwrap_or_else(|| self.add(self.frame.owner, "", Sort::Local));
        self.outer_frames.push(std::mem::replace(&mut self.frame, Frame::of(owner)));
    }

    fn close(&mut self) {
        if let Some(outer) = self.outer_frames.pop() {
            self.frame = outer;
        }
        // More can follow a member initializer's braces, or a typedef's.
        if !self.frame.in_typedef
            && self.frame.parentheses == 0
            && !is_among(self.tokens.ahead(0), ", {")
        {
            self.end_statement();
        }
    }

    fn end_statement(&mut self) {
        self.frame = Frame::of(self.frame.owner);
        self.templates.clear();
    }

    /// A name that no keyword introduces.
    fn name(&mut self) {
        let (before, next) = (self.before(1), self.tokens.ahead(1));
        let is_outside = self.frame.parentheses == 0 && self.templates.is_empty();
        let is_in_grouping = before.text == "*" && self.before(2).text == "(" && next == ")";
        if self.frame.in_typedef && (is_outside && is_among(next, "; , [") || is_in_grouping) {
            self.declare(self.frame.owner, Sort::Type);
            return;
        }
        let is_member = before.text == "." || before.text == "->" && self.before(2).is_identifier();
        if is_member || is_type_keyword(before.text) && next != "::" {
            self.tokens.at += 1;
            return;
        }
        let Some(id) = self.resolve() else { return };
        if self.entities[id].sort == Sort::Namespace && next != "::" {
            self.meanings[self.tokens.at - 1] = None;
        } else if let Some(class) = self.frame.awaited.filter(|_| self.frame.in_bases) {
            self.entities[class].includes.extend((is_outside && next != "::").then_some(id));
        } else if is_outside && self.entities[self.frame.owner].sort == Sort::Namespace {
            self.open_qualifier(id);
        }
    }

    /// In `void A::f(…) {…}`, what follows the name is looked up in `A` too.
    fn open_qualifier(&mut self, id: Id) {
        let tokens = &self.tokens;
        let mut rest = (0..NESTING).map(|count| tokens.token(tokens.at + count));
        let (mut angles, mut after_word) = (0, true);
        let end = rest.find(|token| {
            angles += i32::from(token.text == "<");
            let goes_on =
                angles > 0 || is_among(token.text, ":: ~") || token.is_identifier() && !after_word;
            angles -= i32::from(token.text == ">");
            after_word = token.is_identifier() || token.text == ">";
            !goes_on
        });
        if is_among(tokens.ahead(0), ":: <")
            && end.is_some_and(|end| is_among(end.text, "( operator ="))
        {
            self.frame.opened.push(id);
        }
    }

    /// Looks up the name at the cursor, and passes it.
    fn resolve(&mut self) -> Option<Id> {
        let colons = 1 + usize::from(self.before(1).text == "~");
        let (scope, name) = (self.before(colons + 1), self.tokens.ahead(0));
        let found = match self.before(colons).text {
            "::" if scope.is_identifier() || scope.text == ">" => {
                self.meanings[self.tokens.at - colons - 1].and_then(|id| self.member(id, name))
            }
            "::" => self.member(GLOBAL, name),
            _ => self.find(name),
        };
        self.meanings[self.tokens.at] = found;
        self.tokens.at += 1;
        found
    }

    /// Looks up `a::b::c`, and passes it.
    fn resolve_path(&mut self) -> Option<Id> {
        let mut found = None;
        self.tokens.eat("::");
        while self.tokens.peek().is_identifier() {
            found = self.resolve();
            if !self.tokens.eat("::") {
                break;
            }
        }
        found
    }

    fn type_parameter(&mut self) {
        let is_pack = self.tokens.eat("...");
        let is_declared =
            self.tokens.peek().is_identifier() && is_among(self.tokens.ahead(1), ", = >");
        if let Some(&head) =
            self.frame.opened.last().filter(|_| is_declared && self.frame.angles == 1)
        {
            let id = self.declare(head, Sort::Type);
            self.entities[id].is_pack = is_pack;
        }
    }

    /// What follows `struct`, `class`, `union` or `enum`.
    fn tag(&mut self) {
        let is_friend = self.before(2).text == "friend";
        let tokens = &mut self.tokens;
        loop {
            let has_arguments = tokens.peek().class == Class::Word && tokens.ahead(1) == "(";
            let is_macro = tokens.token(tokens.at + 1).is_identifier()
                && tokens.ahead(1) != "final"
                && is_among(tokens.ahead(2), "{ : final");
            if !(has_arguments || is_macro || is_among(tokens.ahead(0), "[ class struct")) {
                break;
            }
            tokens.at += usize::from(has_arguments);
            tokens.skip_group();
        }
        let is_declared = tokens.peek().is_identifier() && is_among(tokens.ahead(1), "{ : ; final");
        let id = if is_declared && !is_friend {
            Some(self.declare(self.frame.owner, Sort::Type))
        } else {
            self.resolve_path()
        };
        // Arguments here are a specialization's, whose body is still to come.
        let stands_first = self.frame.parentheses == 0 && self.templates.is_empty();
        if is_among(self.tokens.ahead(0), "{ : final")
            || self.tokens.is("<") && self.frame.head.is_some() && stands_first
        {
            self.frame.awaited = id;
            self.frame.opened.extend(
                id.map(|id| self.entities[id].parent).filter(|&own| own != self.frame.owner),
            );
        }
    }

    fn namespace(&mut self) {
        let (mut is_inline, mut id) = (self.before(2).text == "inline", self.frame.owner);
        if self.tokens.peek().is_identifier() && self.tokens.ahead(1) == "=" {
            let alias = self.declare(id, Sort::Namespace);
            self.tokens.at += 1;
            let target = self.resolve_path();
            return self.entities[alias].includes.extend(target);
        }
        loop {
            let parent = id;
            is_inline |= self.tokens.eat("inline");
            if self.tokens.peek().is_identifier() {
                id = self.declare(parent, Sort::Namespace);
            } else {
                (id, is_inline) = (self.add(parent, "", Sort::Namespace), true);
            }
            self.entities[parent].includes.extend(std::mem::take(&mut is_inline).then_some(id));
            if !self.tokens.eat("::") {
                return self.frame.awaited = Some(id);
            }
            self.frame.opened.push(id);
        }
    }

    fn using(&mut self) {
        let owner = self.frame.owner;
        if self.tokens.peek().is_identifier() && self.tokens.ahead(1) == "=" {
            self.declare(owner, Sort::Type);
            return;
        }
        let is_directive = self.tokens.eat("namespace");
        let Some(id) = self.resolve_path() else { return };
        if is_directive {
            self.entities[owner].includes.push(id);
        } else if self.tokens.is(";") {
            self.members.insert((owner, self.entities[id].name), id);
        }
    }
}

/// Of the bases and namespaces of one scope. They may form a circle.
const MOST_SEARCHED: usize = 64;
