//! A missing vtable or typeinfo. Nobody writes these, so the cause is in the class's other symbols.

use super::Certainty::{Certain, Likely, Possible};
use super::case::{Case, Judgement, Wanted, told};
use super::catalog::Known;
use super::causes;
use crate::demangled::{Outline, Role};
use crate::diff::{causes as pairs, code, excerpt};

/// How many functions are named that may be the key function.
const NAMED: usize = 4;

pub(super) fn judge<'c>(case: &'c Case, wanted: &Wanted) -> Judgement<'c> {
    let missing = case.missing_in(&wanted.path);
    let defined = || case.catalog.within(&wanted.path).filter(|known| known.is_defined());
    let is_same_class = |known: &&Known| Outline::of(&known.text).own == wanted.outline.own;
    let key_function =
        || Judgement::new(&pairs::KEY_FUNCTION, Likely).because(key_function(case, wanted));
    if !matches!(wanted.outline.role, Role::Typeinfo | Role::TypeinfoName) {
        return key_function();
    }
    if let Some(vtable) = defined().filter(|known| known.role == Role::Vtable).find(is_same_class) {
        return Judgement::beside(vtable, pairs::NO_RTTI.cause(0, ["", ""]), Certain);
    }
    // A file with the class's other functions would have its vtable, if it had the key function.
    let has_members = defined().any(|known| !known.symbol.is_weak && known.is_linkable());
    if missing.iter().any(|own| own.outline.role != wanted.outline.role) || has_members {
        return key_function();
    }
    Judgement::new(&causes::MAYBE_NO_RTTI, Possible).or([told(&pairs::KEY_FUNCTION, "", "")])
}

/// What the log and the files show of the key function. No symbol says that it is one.
fn key_function(case: &Case, wanted: &Wanted) -> Vec<String> {
    let may_be_virtual = |outline: &Outline| {
        outline.role == Role::Entity && outline.is_function() && !outline.is_constructor()
    };
    let within = || case.catalog.within(&wanted.path);
    let missing = case.missing_in(&wanted.path).iter().filter(|own| may_be_virtual(&own.outline));
    let used =
        within().filter(|known| !known.is_defined() && may_be_virtual(&Outline::of(&known.text)));
    let never_defined = used
        .take(64)
        .filter(|own| !within().any(|known| known.is_defined() && known.name == own.name));
    let in_vtable: Vec<_> = missing
        .clone()
        .filter(|own| own.problem.is_in_vtable)
        .map(|own| own.text)
        .take(NAMED)
        .collect();
    let mut suspects: Vec<&str> = Vec::new();
    for text in missing.map(|own| own.text).chain(never_defined.map(|own| &*own.text)) {
        if suspects.len() < NAMED && !suspects.contains(&text) {
            suspects.push(text);
        }
    }
    let list =
        |texts: &[&str]| Vec::from_iter(texts.iter().map(|text| code(&excerpt(text)))).join(", ");
    let mut evidence = Vec::new();
    evidence.extend(match (&in_vtable[..], &suspects[..]) {
        ([_], _) => Some(format!("{} is virtual and is defined nowhere, so it is probably the key function.", list(&in_vtable))),
        ([_, ..], _) => Some(format!("These are virtual and are defined nowhere, so the first of them in the class is probably the key function: {}.", list(&in_vtable))),
        ([], [_]) => Some(format!("{} is used and is defined nowhere. If it is virtual, it is probably the key function.", list(&suspects))),
        ([], [_, ..]) => Some(format!("These are used and are defined nowhere, so the key function may be among them: {}.", list(&suspects))),
        ([], []) => None,
    });
    let defined =
        within().find(|own| own.is_linkable() && !own.symbol.is_weak && own.role == Role::Entity);
    if let Some(member) = defined.filter(|_| evidence.is_empty()) {
        let sentence = member.sentence();
        evidence.push(format!("{sentence} It has no vtable, so the key function is another one, which no file calls by name."));
    }
    let is_of_qt = |name: &str| name == "staticMetaObject" || name.starts_with("qt_meta");
    if case.missing_in(&wanted.path).iter().any(|own| is_of_qt(own.outline.own.name)) {
        evidence.push("The class has `Q_OBJECT`, whose virtual functions Qt's moc writes: run it on the header.".into());
    }
    evidence
}
