//! Says what a symbol names: its kind, its own name and its parameters.

use std::ops::Range;

use manglescope_protocol::explanation::{Explanation, Notation};
use manglescope_protocol::overview::{Phrase, Summary};
use manglescope_symbols::print::{abridge, lists};

use super::costs::CLASS_NAMES;
use crate::demangled::{Outline, Role};
use crate::{Demangler, Scheme, Style};

/// The rest are given as one `…`.
const MOST_PARAMETERS: usize = 24;
const PHRASE_BYTES: usize = 400;
/// What MSVC's text has before a result.
const KEYWORDS: [&str; 7] =
    ["[thunk]: ", "public: ", "protected: ", "private: ", "static ", "virtual ", "extern \"C\" "];

pub(super) fn of(explanation: &Explanation) -> Option<Summary> {
    let is_cxx = matches!(explanation.notation, Notation::Itanium | Notation::Msvc);
    if !is_cxx || explanation.error.is_some() || explanation.exact.text.is_empty() {
        return None;
    }
    let text = explanation.exact.text.as_str();
    let outline = Outline::of(text);
    let words = &text[..text.len() - outline.subject.len()];
    let is_type = Scheme::of(&explanation.symbol).is_none();
    let has_two_names = words == "construction vtable for ";
    let entity =
        (!is_type && !has_two_names).then(|| entity(explanation, &outline, words)).flatten();
    Some(entity.unwrap_or_else(|| {
        Summary {
            kind: match words.trim_end() {
                "" if is_type => "type",
                "" => "symbol",
                words => words,
            }
            .to_owned(),
            name: phrase(explanation, words.len()..text.len()),
            scope: None,
            parameters: None,
            qualifiers: String::new(),
            result: None,
        }
    }))
}

/// `None` if the text is more than a name with its type, as for the typeinfo of a pointer.
fn entity(explanation: &Explanation, outline: &Outline, words: &str) -> Option<Summary> {
    let text = explanation.exact.text.as_str();
    let place = |part: &str| part.as_ptr().addr().checked_sub(text.as_ptr().addr());
    let own = place(outline.own.name).filter(|_| !outline.own.name.is_empty())?;
    let start = place(outline.steps().next()?.name)?;
    let end = match outline.is_function() {
        true => text.len() - outline.signature.len(),
        // Only a clone's suffix can follow the name of a variable.
        false => text.rfind(" (.").filter(|&suffix| suffix > own).unwrap_or(text.len()),
    };
    // The model has the last word on what the name is.
    let mut demangler = Demangler::new(Style::NameOnly);
    let name = demangler.demangle(&explanation.symbol).ok()?;
    // The name of a thunk is all of its text, but for a clone's suffix.
    let is_whole = name.len() == text.len()
        || text.strip_prefix(name).is_some_and(|suffix| suffix.starts_with(" (."));
    let ends_at_name = || name.ends_with(&text[start..end]) && text[..end].ends_with(name);
    if outline.is_table() && !is_for_class(explanation) || !is_whole && !ends_at_name() {
        return None;
    }
    // A local name begins with the result of the function around it, which is not its own.
    let result_end = match explanation.notation {
        Notation::Itanium if is_whole => words.len(),
        _ if is_whole => start,
        _ => end - name.len(),
    };

    let (mut parameters, mut after) = (None, &text[end..]);
    if outline.is_function() {
        let list = lists(text).into_iter().find(|list| list.span.start == end)?;
        let items = list.items.iter().filter(|item| text[(*item).clone()] != *"void");
        let mut shown: Vec<_> =
            items.take(MOST_PARAMETERS).map(|item| phrase(explanation, item.clone())).collect();
        if let Some(next) = list.items.get(MOST_PARAMETERS) {
            shown.push(Phrase { text: "…".to_owned(), ..phrase(explanation, next.clone()) });
        }
        (parameters, after) = (Some(shown), &text[list.span.end..]);
    }
    // A result such as `void (*)(int)` stands on both sides of the name.
    let is_split = after.starts_with(')');
    let qualifiers = after.split(" requires ").next().filter(|_| !is_split).unwrap_or_default();
    let is_generated = outline.own.name.starts_with('`') && !outline.is_function();
    Some(Summary {
        kind: kind(outline, words),
        name: phrase(explanation, own..end),
        scope: (start < own).then(|| scope(explanation, start..own)),
        parameters,
        qualifiers: qualifiers.to_owned(),
        result: result(explanation, words.len()..result_end).filter(|_| !is_split && !is_generated),
    })
}

/// Whether a vtable or typeinfo is that of a class, and so of a name.
fn is_for_class(explanation: &Explanation) -> bool {
    let subject = explanation.tree.children.last().and_then(|table| table.children.last());
    subject.is_some_and(|node| CLASS_NAMES.contains(&explanation.rule(node).id.as_str()))
}

/// `text` ends in `::`, by which `abridge` knows a function that is only a scope.
fn scope(explanation: &Explanation, text: Range<usize>) -> Phrase {
    let span = phrase(explanation, text.start..text.end - "::".len()).span;
    Phrase { text: phrase(explanation, text).text.trim_end_matches("::").to_owned(), span }
}

fn kind(outline: &Outline, words: &str) -> String {
    let name = outline.own.name;
    let is_in_lambda = outline.scopes.last().is_some_and(|scope| {
        ["'lambda", "<lambda_", "$_"].iter().any(|start| scope.name.starts_with(start))
    });
    let noun = match name {
        _ if outline.is_table() => return words.trim_end().to_owned(),
        _ if name.starts_with('`') && !outline.is_function() => "generated data",
        _ if name.starts_with('`') => "generated function",
        _ if !outline.is_function() => "variable",
        _ if outline.is_constructor() => "constructor",
        _ if outline.is_destructor() => "destructor",
        "operator()" if is_in_lambda => "body of a lambda",
        _ if outline.is_surely_member() => "member function",
        _ => "function",
    };
    let is_template =
        !outline.own.arguments.is_empty() && !is_in_lambda && !outline.is_destructor();
    // MSVC's text repeats the class's arguments in a constructor's name.
    let is_repeat = outline.is_constructor()
        && outline.scopes.last().is_some_and(|class| class.arguments == outline.own.arguments);
    let template = if is_template && !is_repeat { " template" } else { "" };
    match outline.role {
        Role::Entity if outline.subject.starts_with("[thunk]") => format!("thunk to {noun}"),
        Role::Other => words.trim_end().to_owned(),
        _ => format!("{words}{noun}{template}"),
    }
}

/// The type in the text before a name.
fn result(explanation: &Explanation, before: Range<usize>) -> Option<Phrase> {
    let mut ty = explanation.exact.text[before.clone()].trim_start();
    while let Some(rest) = KEYWORDS.iter().find_map(|keyword| ty.strip_prefix(keyword)) {
        ty = rest;
    }
    let start = before.end - ty.len();
    ty = ty.trim_end();
    let last_word = ty.rsplit([' ', '*', '&']).next().unwrap_or_default();
    if last_word == "__cdecl" || last_word.starts_with("__") && last_word.ends_with("call") {
        ty = ty[..ty.len() - last_word.len()].trim_end();
    }
    (!ty.is_empty()).then(|| phrase(explanation, start..start + ty.len()))
}

fn phrase(explanation: &Explanation, text: Range<usize>) -> Phrase {
    let links = explanation.exact.links.iter();
    let around = links.filter(|link| link.text.start <= text.start && text.end <= link.text.end);
    let narrowest = around.min_by_key(|link| link.text.len());
    let span = narrowest.map_or(&explanation.tree.span, |link| &link.symbol).clone();
    let mut text = abridge(&explanation.exact.text[text]);
    if text.len() > PHRASE_BYTES {
        text.replace_range(text.floor_char_boundary(PHRASE_BYTES).., "…");
    }
    Phrase { text, span }
}
