//! Judges a learner's answer, and says where a wrong one goes astray.

use std::ops::Range;

use manglescope_protocol::explanation::{Explanation, Role, TreeNode};
use manglescope_protocol::learn::{CheckAnswer, Mistake};
use manglescope_vocabulary::tokens::{Class, pieces};

use super::Session;
use super::explanation::in_language;
use crate::{Demangler, Label, Options, Scheme, Style};

const LONGEST_ANSWER: usize = 400;

pub(super) fn check(session: &mut Session, request: CheckAnswer) -> Option<Mistake> {
    let answer = request.answer.trim().trim_matches(['`', '\'', '"', '‘', '’', '“', '”', ';']);
    let wanted = in_language(&request.symbol, request.options.language);
    match answer.len() {
        0 => refused("Type an answer first."),
        length if length > LONGEST_ANSWER => refused("That is far longer than the answer."),
        _ if request.is_reading => misreading(session, answer, &wanted, &request.options),
        _ => {
            let symbol: String = answer.split_whitespace().collect();
            misspelling(&in_language(&symbol, request.options.language), &wanted)
        }
    }
}

fn refused(meaning: &str) -> Option<Mistake> {
    Some(Mistake { meaning: meaning.to_owned(), ..Mistake::default() })
}

fn spelled(symbol: &str, style: Style) -> String {
    Demangler::new(style).demangle(symbol).unwrap_or_default().to_owned()
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let visible = pieces(text, 0..text.len()).filter(|(class, _)| *class != Class::Space);
    visible.map(|(_, span)| &text[span])
}

/// How many bytes of an answer are right, and the piece that should have come next.
fn first_wrong_piece<'a>(answer: &str, wanted: &'a Explanation) -> (usize, Option<&'a TreeNode>) {
    let agreed = answer.bytes().zip(wanted.symbol.bytes()).take_while(|(a, b)| a == b).count();
    (agreed, (agreed < wanted.symbol.len()).then(|| wanted.tree.at(&(agreed..agreed + 1))))
}

fn misspelling(given: &Explanation, wanted: &Explanation) -> Option<Mistake> {
    let (answer, symbol) = (&given.symbol, &wanted.symbol);
    if answer == symbol {
        return None;
    }
    let text = &given.exact.text;
    let meaning = match &given.error {
        Some(error) => format!("That cannot be read: {}.", error.message),
        None if *text == wanted.exact.text => {
            "That means the right thing, but a compiler spells it differently.".to_owned()
        }
        None if spelled(answer, Style::Readable) == spelled(symbol, Style::Readable) => format!(
            "That says `{text}`, but a symbol also records what a source may leave out, such as default template arguments. In full, this is `{}`.",
            wanted.exact.text
        ),
        None => format!("That symbol means `{text}`."),
    };
    let (agreed, next) = first_wrong_piece(answer, wanted);
    let start = answer.floor_char_boundary(next.map_or(agreed, |piece| piece.span.start));
    let own = (start < answer.len()).then(|| given.tree.at(&(start..start + 1)));

    let wanted_piece = match next {
        Some(next) => format!("The next piece should say “{}”", next.meaning),
        None => "It should end there".to_owned(),
    };
    let own_piece = match own {
        None => ", but yours ends".to_owned(),
        Some(own) if own.role == Role::Unread || own.span.start != start => String::new(),
        Some(own) => format!(", but your `{}` says “{}”", &answer[own.span.clone()], own.meaning),
    };
    let astray = match next.filter(|_| start == 0) {
        Some(first) => {
            format!(
                "It goes astray at once: it should begin with `{}`.",
                &symbol[first.span.clone()]
            )
        }
        None => format!("It is right as far as `{}`. {wanted_piece}{own_piece}.", &answer[..start]),
    };
    let marked = Some((answer.clone(), start..own.map_or(start, |own| own.span.end)));
    Some(Mistake { meaning, astray, marked, rule: next.map(|piece| wanted.rule(piece).clone()) })
}

fn misreading(
    session: &mut Session,
    answer: &str,
    wanted: &Explanation,
    options: &Options,
) -> Option<Mistake> {
    let is_spelled_in = |style| tokens(&spelled(&wanted.symbol, style)).eq(tokens(answer));
    if is_spelled_in(Style::Llvm) || is_spelled_in(Style::Readable) {
        return None;
    }
    if let Some(summary) = wanted.summary.as_ref().filter(|_| wanted.is_long()) {
        // Nobody would type a long text out, so the name is enough.
        let is_operator = summary.name.text.starts_with("operator");
        let name = summary.name.text.split('<').next().filter(|_| !is_operator);
        let name = name.unwrap_or(&summary.name.text).trim_matches(['`', '\'']);
        if tokens(name).eq(tokens(answer)) || tokens(&summary.qualified_name()).eq(tokens(answer)) {
            return None;
        } else if !answer.contains('(') {
            return refused(&format!("Its own name is not `{answer}`. Give it without its scope."));
        }
    }
    if Scheme::of(answer).is_some() {
        return refused("That is a symbol. Write what it means in C++, such as `f(int)`.");
    }
    let mangled = session.mangle(answer, options);
    if let Some(error) = mangled.errors.first() {
        let meaning = format!("That cannot be read as a declaration: {}.", error.message);
        let marked = Some((answer.to_owned(), error.span.clone()));
        return Some(Mistake { meaning, marked, ..Mistake::default() });
    }
    // The text, since C++ cannot say which variant of a constructor is meant.
    let text = spelled(&wanted.symbol, Style::Llvm);
    if mangled.symbols().any(|symbol| spelled(symbol, Style::Llvm) == text) {
        // A class may be declared on the way, and so may a function that the symbol's own name holds.
        let is_beside = |entity: &&crate::Entity| {
            let main = entity.symbols.first().filter(|main| main.kind == Label::Function);
            main.is_some_and(|main| !text.contains(&spelled(&main.text, Style::Llvm)))
        };
        let other = mangled.entities.iter().find(is_beside)?;
        return refused(&format!(
            "That also declares another `{}`. Write only what the symbol means.",
            other.name
        ));
    }
    let last = mangled.entities.last().and_then(|entity| entity.symbols.first());
    let Some(last) = last.filter(|last| Scheme::of(&last.text).is_some()) else {
        return refused(
            "That has no mangled name. Write what the symbol names, as in `f(int)` or `vtable for A`.",
        );
    };
    let given = in_language(&last.text, options.language);
    let (astray, piece) = first_difference(&given, wanted);
    Some(Mistake {
        meaning: format!("That is `{}`, whose symbol is `{}`.", given.exact.text, given.symbol),
        astray,
        rule: piece.clone().map(|piece| wanted.rule(wanted.tree.at(&piece)).clone()),
        marked: piece.map(|piece| (wanted.symbol.clone(), piece)),
    })
}

/// The parts of a demangled function that a learner reads in turn.
struct Outline<'a> {
    name: String,
    parameters: Vec<&'a str>,
    /// Such as the result and the calling convention.
    before: &'a str,
    /// Such as `const`.
    after: &'a str,
}

impl<'a> Outline<'a> {
    fn of(explanation: &'a Explanation) -> Self {
        let (name, text) = (spelled(&explanation.symbol, Style::NameOnly), &explanation.exact.text);
        let (before, list) = text.split_once(&format!("{name}(")).unwrap_or((text, ""));
        let (mut parameters, mut start, mut depth) = (Vec::new(), 0, 0);
        for (at, sign) in list.match_indices(['(', '<', ',', '>', ')']) {
            match sign {
                "(" | "<" => depth += 1,
                "," | ")" if depth == 0 => {
                    parameters.push(list[start..at].trim());
                    start = at + 1;
                    if sign == ")" {
                        break;
                    }
                }
                ")" | ">" => depth -= 1,
                _ => {}
            }
        }
        parameters.retain(|parameter| !matches!(*parameter, "" | "void"));
        Self { name, parameters, before: before.trim(), after: list[start..].trim() }
    }
}

/// Compares the names and then the parameters by position, and gives the piece to look at again.
/// Diff would align the two instead, and so call what is merely misplaced missing.
fn first_difference(given: &Explanation, wanted: &Explanation) -> (String, Option<Range<usize>>) {
    let (own, right) = (Outline::of(given), Outline::of(wanted));
    let piece = first_wrong_piece(&given.symbol, wanted).1.map(|piece| piece.span.clone());
    let shown = |part: Option<&&str>| part.map_or("nothing".to_owned(), |part| format!("`{part}`"));
    let count = own.parameters.len().max(right.parameters.len());
    let differing = (0..count).find(|&at| own.parameters.get(at) != right.parameters.get(at));
    let astray = match differing {
        _ if own.name != right.name => format!(
            "It first goes astray in the name: you have `{}` where the symbol has `{}`.",
            own.name, right.name
        ),
        Some(at) => format!(
            "It first goes astray in parameter {}: you have {} where the symbol has {}.",
            at + 1,
            shown(own.parameters.get(at)),
            shown(right.parameters.get(at))
        ),
        None => {
            let (place, own, right) = match own.before == right.before {
                true => ("after the parameters", own.after, right.after),
                false => ("before the name", own.before, right.before),
            };
            let [own, right] =
                [own, right].map(|part| shown(Some(&part).filter(|part| !part.is_empty())));
            format!("It first goes astray {place}: you have {own} where the symbol has {right}.")
        }
    };
    (astray, piece)
}
