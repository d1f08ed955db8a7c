//! From what people paste to two symbols.

use std::ops::Range;

use manglescope_frontend::SourceCache;
use manglescope_protocol::diff::NAME_KEY;
use manglescope_symbols::foreign::Foreign;

use super::binding::Surroundings;
use super::operand::{code, excerpt};
use super::side::{in_scheme, scheme_of};
use super::{Refusal, Side, declaration};
use crate::binary::Binding;
use crate::binary::listing::Lines;
use crate::demangled::Outline;
use crate::log::{Log, Name, Problem, is_c_name};
use crate::scan::{self, Input};
use crate::{Assumption, Error, Options, Scheme};

/// The one name that an input is about.
pub(super) struct Reading {
    /// What else a linker said. It is empty for other input.
    pub log: Log,
    pub problem: Problem,
    pub is_declaration: bool,
    binding: Option<Binding>,
    choice: Option<Assumption>,
}

impl Reading {
    /// Of a log's names, this takes the chosen one, or else the first namesake of `other`.
    pub fn new(input: &str, other: Option<&Self>, options: &Options) -> Result<Self, Error> {
        let log = Log::read(input);
        if log.named().next().is_some() {
            return Self::of_log(log, other, options);
        }
        let plain = |written: &str, binding, is_declaration| {
            let (text, ..) = Name::parts(written);
            let problem = Problem {
                name: Name::read(written),
                span: span_in(input, text),
                ..Problem::default()
            };
            Self { log: Log::default(), problem, is_declaration, binding, choice: None }
        };
        let text = input.trim_start_matches('\u{feff}').trim();
        let word = text.trim_matches(|c| "\"'`‘’“”".contains(c));
        let name = Name::parts(word).0;
        if word.is_empty() {
            return Err(Error::new("expected a symbol or a declaration", 0..input.len()));
        }
        // Whatever is glued to a symbol is a part of it, unless it is a tool's.
        let is_whole = !word.contains(|c: char| c.is_whitespace() || "+():,;".contains(c));
        if is_c_name(name)
            || is_whole && (Scheme::of(name).is_some() || Foreign::of(name).is_some())
        {
            return Ok(plain(word, None, false));
        }
        let kind = scan::classify(text);
        if let Input::Symbol(symbol) = kind {
            let is_import = text[..symbol.start].ends_with("__imp_");
            let start = symbol.start - if is_import { "__imp_".len() } else { 0 };
            return Ok(plain(&text[start..symbol.end], None, false));
        }
        let mut lines = Lines::default();
        let is_source = text.contains([';', '{']) && kind == Input::Source;
        let listed = input.lines().find_map(|line| lines.symbol(line)).filter(|_| !is_source);
        let Some(symbol) = listed else {
            // Only a linker writes this before a name with no semicolon.
            let is_import = text.starts_with("__declspec(dllimport) ") && !is_source;
            let mut reading = plain(text, None, true);
            if !is_import {
                (reading.problem.name.text, reading.problem.span) = (input.into(), 0..input.len());
                (reading.problem.name.version, reading.problem.name.is_import) = (None, false);
            }
            return Ok(reading);
        };
        let mut reading = plain(symbol.name, Some(symbol.binding), false);
        reading.problem.name.version = symbol.version.map(Into::into);
        reading.problem.name.is_import = symbol.is_import;
        Ok(reading)
    }

    fn of_log(log: Log, other: Option<&Self>, options: &Options) -> Result<Self, Error> {
        let count = log.named().count();
        let given = options.choices.get(NAME_KEY).filter(|_| count > 1);
        let number = match given {
            Some(given) => given.parse::<usize>().ok(),
            None => {
                let theirs = other.map(|other| other.problem.name.qualified());
                let is_namesake = |own: &Problem| {
                    theirs.as_ref().is_some_and(|theirs| own.name.qualified() == *theirs)
                };
                Some(log.named().position(is_namesake).unwrap_or(0) + 1)
            }
        };
        let Some(problem) = number.and_then(|number| log.named().nth(number.checked_sub(1)?))
        else {
            return Err(Error::new(format!("`{NAME_KEY}` must be from 1 to {count}"), 0..0));
        };
        let choice = (count > 1).then(|| {
            let compared = code(&excerpt(&problem.name.text));
            let message = format!("the log has {count} names, and only {compared} is compared");
            let chosen = number.unwrap_or(1).to_string();
            let mut choice =
                Assumption::new(NAME_KEY.into(), message, chosen, problem.span.clone());
            choice.alternatives = (1..=count).map(|number| number.to_string()).collect();
            choice
        });
        Ok(Self { problem: problem.clone(), log, is_declaration: false, binding: None, choice })
    }

    /// Whether the name needs no mangling.
    fn is_symbol(&self) -> bool {
        let text = &self.problem.name.text;
        let is_mangled = Scheme::of(text).is_some() || Foreign::of(text).is_some();
        !self.is_declaration && (is_mangled || Outline::of(text).is_bare())
    }

    /// A declaration is mangled to fit `other`.
    pub fn side(
        &self,
        other: Option<&Side>,
        options: &Options,
        library: &mut SourceCache,
    ) -> Result<Side, Error> {
        let Problem { name, span, .. } = &self.problem;
        let side = if self.is_symbol() {
            Side::of_symbol(self.c_name_beside(other))
        } else if self.is_declaration {
            let scheme = other.and_then(|other| Some((scheme_of(&other.symbol)?, other.is_x86())));
            let options = scheme
                .map_or(options.clone(), |(scheme, is_x86)| in_scheme(scheme, is_x86, options));
            declaration::fitted(&name.text, other, options, library)
        } else {
            Side::of_text(&name.text, other, options, library)
        };
        let mut side = side.map_err(|error| {
            let is_in_place = span.len() == name.text.len();
            let moved = span.start + error.span.start..span.start + error.span.end;
            Error::new(error.message, if is_in_place { moved } else { span.clone() })
        })?;
        side.assumptions.extend(self.choice.clone());
        let (is_import, version) = (name.is_import, name.version.clone());
        side.surroundings = Surroundings { is_import, version, binding: self.binding };
        Ok(side)
    }

    /// Apple's linker shows the underscore before a C name, which the other side may not.
    fn c_name_beside(&self, other: Option<&Side>) -> &str {
        let name = &self.problem.name.text;
        let bare = name.strip_prefix('_').filter(|_| self.log.is_apple);
        bare.filter(|&bare| other.is_some_and(|other| other.symbol == bare)).unwrap_or(name)
    }
}

fn span_in(input: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - input.as_ptr().addr();
    start..start + part.len()
}

pub(super) fn resolve(
    [a, b]: [&str; 2],
    options: &Options,
    library: &mut SourceCache,
) -> Result<[Side; 2], Refusal> {
    let blame = |side| move |error| Refusal { side, error };
    let b = Reading::new(b, None, options);
    let a = Reading::new(a, b.as_ref().ok(), options).map_err(blame(0))?;
    let b = b.map_err(blame(1))?;
    // The side that leaves less open goes first, and the other is made to fit it.
    let openness = |own: &Reading| u8::from(own.is_declaration) + u8::from(!own.is_symbol());
    let [first, second] = if openness(&b) <= openness(&a) { [1, 0] } else { [0, 1] };
    let readings = [a, b];
    let mut known = readings[first].side(None, options, library).map_err(blame(first))?;
    let fitted = readings[second].side(Some(&known), options, library).map_err(blame(second))?;
    // Of two declarations, either may have the guesses.
    if readings[first].is_declaration && !known.assumptions.is_empty() {
        known = readings[first].side(Some(&fitted), options, library).map_err(blame(first))?;
    }
    let fitted = fitted.settled_by(&known);
    let known = known.settled_by(&fitted);
    Ok(if first == 0 { [known, fitted] } else { [fitted, known] })
}
