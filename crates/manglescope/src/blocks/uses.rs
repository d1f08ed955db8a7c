//! The uses of a function or a parameter, which follow it when it is renamed.

use std::ops::Range;

use super::is_among;
use super::surroundings::Splice;
use super::tokens::Tokens;

/// One change of name, in a source where the declaration has its new name already.
pub(super) struct Renaming<'a> {
    pub tokens: Tokens<'a>,
    pub old: &'a str,
    pub new: &'a str,
}

impl Renaming<'_> {
    /// `function` is the declaration with its body.
    pub fn of_parameter(&self, function: Range<usize>) -> Result<Vec<Splice>, &'static str> {
        let within = |&index: &usize| function.contains(&self.tokens.token(index).start);
        let indices: Vec<_> = (0..self.tokens.all.len()).filter(within).collect();
        let in_bodies = self.in_bodies();
        // The first `n` of `Box(int n) : n(n) {}` is the member.
        let is_initialized = |index: usize| {
            !in_bodies[index]
                && is_among(self.before(index), ": ,")
                && is_among(self.tokens.token(index + 1).text, "( {")
        };
        let is_plain = |&index: &usize| {
            !self.is_member(index) && self.before(index) != "::" && !is_initialized(index)
        };
        self.rename(&indices.into_iter().filter(is_plain).collect::<Vec<_>>())
    }

    /// If the old name is declared again, as an overload or a definition, nothing tells whose a call is.
    pub fn of_function(&self, is_member: bool) -> Result<Vec<Splice>, &'static str> {
        let in_bodies = self.in_bodies();
        let indices: Vec<_> =
            (0..in_bodies.len()).filter(|&index| is_member || !self.is_member(index)).collect();
        if indices
            .iter()
            .any(|&index| !in_bodies[index] && self.tokens.token(index).text == self.old)
        {
            return Ok(Vec::new());
        }
        self.rename(&indices)
    }

    fn rename(&self, indices: &[usize]) -> Result<Vec<Splice>, &'static str> {
        let named = |name| {
            indices
                .iter()
                .map(|&index| self.tokens.token(index))
                .filter(move |token| token.text == name)
        };
        let splices: Vec<_> =
            named(self.old).map(|token| (token.span(), self.new.to_owned())).collect();
        match splices.is_empty() {
            false if self.new.is_empty() => Err("the function uses it, so it needs a name"),
            false if named(self.new).count() > 1 => Err("the source already uses that name"),
            _ => Ok(splices),
        }
    }

    fn before(&self, index: usize) -> &str {
        index.checked_sub(1).map_or("", |before| self.tokens.token(before).text)
    }

    fn is_member(&self, index: usize) -> bool {
        is_among(self.before(index), ". ->")
    }

    /// For each token, whether it is inside the braces of a function's body.
    fn in_bodies(&self) -> Vec<bool> {
        let (mut open, mut has_parameters) = (vec![false], false);
        let step = |text| {
            let in_body = open.last() == Some(&true);
            match text {
                "{" => open.push(in_body || has_parameters),
                "}" => drop(open.pop()),
                _ => {}
            }
            has_parameters = text == ")" || has_parameters && !is_among(text, "; { }");
            in_body
        };
        self.tokens.all.iter().map(|token| token.text).map(step).collect()
    }
}
