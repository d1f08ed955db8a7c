//! Judges an answer with the engine, and says where a wrong one goes astray.

use std::ops::Range;
use std::rc::Rc;

use manglescope::diff::diff;
use manglescope::explain::{Role, Rule, explain};
use manglescope::{Demangler, Scheme, Style, demangle, mangle};

use super::library::{Block, options};
use crate::selection::Explained;
use crate::text::slice;

const LONGEST_ANSWER: usize = 400;

#[derive(Clone, PartialEq)]
pub struct Question {
    /// Whether the symbol is given and its declaration wanted, or the other way round.
    pub is_reading: bool,
    pub source: Rc<str>,
    pub symbol: Rc<str>,
    /// The options, as permalink keys.
    pub keys: &'static str,
    pub prompt: &'static str,
    pub hint: &'static str,
}

/// Why an answer is wrong. The sentences have code between backticks.
#[derive(Debug, Default, PartialEq)]
pub struct Mistake {
    /// What the answer means, or why it means nothing.
    pub meaning: String,
    /// Where it first goes astray.
    pub astray: String,
    /// The text to look at again, and the place in it.
    pub marked: Option<(String, Range<usize>)>,
    pub rule: Option<&'static Rule>,
}

fn refused(meaning: &str) -> Option<Mistake> {
    Some(Mistake { meaning: meaning.to_owned(), ..Mistake::default() })
}

fn without_blanks(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Whether a symbol refers to an entry of a table.
pub fn has_substitution(symbol: &str) -> bool {
    let tables = explain(symbol).tables;
    tables.iter().flat_map(|table| &table.entries).any(|entry| !entry.uses.is_empty())
}

impl Question {
    pub fn new(block: &Block) -> Self {
        Self {
            is_reading: block.kind == "read",
            source: block.source().into(),
            symbol: block.symbol().into(),
            keys: block.keys(),
            prompt: block.prompt(),
            hint: block.hint(),
        }
    }

    /// `None` if the answer is right.
    pub fn mistake(&self, answer: &str) -> Option<Mistake> {
        let answer = answer.trim().trim_matches(['`', '\'', '"', '‘', '’', '“', '”', ';']);
        match answer.len() {
            0 => refused("Type an answer first."),
            length if length > LONGEST_ANSWER => refused("That is far longer than the answer."),
            _ if self.is_reading => self.misreading(answer),
            _ => self.misspelling(&without_blanks(answer)),
        }
    }

    fn misspelling(&self, answer: &str) -> Option<Mistake> {
        if *answer == *self.symbol {
            return None;
        }
        let language = options(self.keys).language;
        let [given, wanted] =
            [answer, &self.symbol].map(|symbol| Explained::in_language(symbol, language));
        let meaning = match &given.explanation.error {
            Some(error) => format!("That cannot be read: {}.", error.message),
            None if given.explanation.text == wanted.explanation.text => {
                "That means the right thing, but a compiler spells it differently.".to_owned()
            }
            None => format!("That symbol means `{}`.", given.explanation.text),
        };
        let agreed = answer.bytes().zip(self.symbol.bytes()).take_while(|(a, b)| a == b).count();
        let next = (agreed < self.symbol.len()).then(|| wanted.node(&(agreed..agreed + 1)));
        let start = next.map_or(agreed, |piece| piece.span.start);
        let own = (start < answer.len()).then(|| given.node(&(start..start + 1)));

        let wanted_piece = match next {
            Some(next) => format!("The next piece should say “{}”", next.meaning),
            None => "It should end there".to_owned(),
        };
        let own_piece = match own {
            None => ", but yours ends".to_owned(),
            Some(own) if own.rule.role == Role::Unread || own.span.start != start => String::new(),
            Some(own) => {
                format!(", but your `{}` says “{}”", slice(answer, &own.span), own.meaning)
            }
        };
        let astray = match next.filter(|_| start == 0) {
            Some(first) => format!(
                "It goes astray at once: it should begin with `{}`.",
                slice(&self.symbol, &first.span)
            ),
            None => {
                format!("It is right as far as `{}`. {wanted_piece}{own_piece}.", &answer[..start])
            }
        };
        let marked = Some((answer.to_owned(), start..own.map_or(start, |own| own.span.end)));
        Some(Mistake { meaning, astray, marked, rule: next.map(|piece| piece.rule) })
    }

    fn misreading(&self, answer: &str) -> Option<Mistake> {
        let is_spelled_in = |style| {
            Demangler::new(style)
                .demangle(&self.symbol)
                .is_ok_and(|text| without_blanks(text) == without_blanks(answer))
        };
        if is_spelled_in(Style::Llvm) || is_spelled_in(Style::Readable) {
            return None;
        }
        if Scheme::of(answer).is_some() {
            return refused("That is a symbol. Write what it means in C++, such as `f(int)`.");
        }
        let options = options(self.keys);
        let mangled = mangle(answer, &options);
        if let Some(error) = mangled.errors.first() {
            let meaning = format!("That cannot be read as a declaration: {}.", error.message);
            let marked = Some((answer.to_owned(), error.span.clone()));
            return Some(Mistake { meaning, marked, ..Mistake::default() });
        }
        // The text, since C++ cannot say which variant of a constructor is meant.
        let text = demangle(&self.symbol);
        if mangled.symbols().any(|symbol| demangle(symbol) == text) {
            return None;
        }
        let last = mangled.entities.last().and_then(|entity| entity.symbols.first());
        let Some(comparison) = last
            .filter(|last| Scheme::of(&last.text).is_some())
            .and_then(|last| diff(&last.text, &self.symbol, &options).ok())
        else {
            return refused(
                "That has no mangled name. Write a name and its parameters, such as `f(int)`.",
            );
        };
        let given = &comparison.sides[0];
        let meaning = format!("That is `{}`, whose symbol is `{}`.", given.text, given.symbol);
        let Some(first) = comparison.differences.first() else { return refused(&meaning) };
        let [own, wanted] = &first.parts;
        let is_spelled = !wanted.symbol.is_empty();
        let piece = wanted.symbol.start..wanted.symbol.start + 1;
        Some(Mistake {
            meaning,
            astray: format!(
                "It first goes astray in {}: you have {} where the symbol has {}.",
                first.place, own.label, wanted.label
            ),
            marked: is_spelled.then(|| (self.symbol.to_string(), wanted.symbol.clone())),
            rule: is_spelled.then(|| Explained::new(&self.symbol).node(&piece).rule),
        })
    }
}
