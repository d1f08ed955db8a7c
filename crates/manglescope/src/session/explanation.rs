//! An explanation as the protocol has it.

mod costs;
mod folds;
mod summary;

use manglescope_protocol::explanation::{
    Explain, Explanation, Link, Notation, NumbaFacts, Reading, Rule, Table, TableEntry, TreeNode,
    code_in,
};
use manglescope_symbols::print::{abridge, shorten};
use rustc_hash::FxHashMap;

use super::{Session, remark};
use crate::{Label, Language, Scheme, Symbol, demangle, explain as engine, numba};
use manglescope_symbols::foreign::Foreign;

pub(super) fn explain(_: &mut Session, Explain { symbol, language }: Explain) -> Explanation {
    in_language(&symbol, language)
}

/// A symbol that is plainly Numba's overrules the language.
pub(super) fn in_language(symbol: &str, language: Language) -> Explanation {
    if Foreign::of(symbol).is_some() {
        return exported(symbol, Notation::Foreign, engine::explain(symbol));
    }
    let is_python = language == Language::Numba || numba::is_numba(symbol);
    let Some(reading) = is_python.then(|| numba::read(symbol).ok()).flatten() else {
        let is_msvc = Scheme::of(symbol) == Some(Scheme::Msvc);
        let notation = if is_msvc { Notation::Msvc } else { Notation::Itanium };
        return exported(symbol, notation, engine::explain(symbol));
    };
    let facts = NumbaFacts {
        wrapper: reading.wrapper.map(|wrapper| wrapper.label().to_owned()),
        uid: reading.uid,
        flags: reading.flags,
        releases: reading.releases.map(str::to_owned),
        as_cxx: demangle(symbol).ok(),
        source: reading.source,
    };
    Explanation { numba: Some(facts), ..exported(symbol, Notation::Numba, reading.explanation) }
}

/// A symbol made from source. Only its kind tells the variable `x` from the type `long long`.
pub(super) fn of_produced(Symbol { text, kind, .. }: &Symbol, language: Language) -> Explanation {
    if Scheme::of(text).is_some() || *kind == Label::Type || language == Language::Numba {
        in_language(text, language)
    } else {
        unmangled(text)
    }
}

pub(super) fn unmangled(name: &str) -> Explanation {
    exported(name, Notation::Unmangled, engine::unmangled(name))
}

fn exported(symbol: &str, notation: Notation, own: engine::Explanation) -> Explanation {
    let can_shorten = own.error.is_none() && notation != Notation::Numba;
    let readable = can_shorten.then(|| shorten(&own.text)).filter(|text| *text != own.text);
    let readable = readable.map(|text| reading(own.links_in(&text), text));
    let (mut rules, mut briefs) = (Vec::new(), Briefs::default());
    let tree = node(own.tree, &mut rules, &mut briefs);
    let mut explanation = Explanation {
        symbol: symbol.to_owned(),
        notation,
        tree,
        rules: rules.into_iter().map(rule).collect(),
        exact: reading(own.links, own.text),
        readable,
        tables: own.tables.into_iter().map(|own| table(own, &mut briefs)).collect(),
        canonical: own.canonical,
        error: own.error.as_ref().map(remark),
        numba: None,
        summary: None,
        argument_lists: Vec::new(),
        costs: Default::default(),
    };
    folds::find(&mut explanation);
    explanation.summary = summary::of(&explanation);
    explanation.costs = costs::of(&explanation);
    explanation
}

fn reading(links: Vec<Link>, text: String) -> Reading {
    Reading { text, links, lists: Vec::new() }
}

/// Abridges each text once, though a type, its name, its entry and its repeats all have it.
#[derive(Default)]
struct Briefs(FxHashMap<String, String>);

impl Briefs {
    fn of_code(&mut self, code: &str) -> &str {
        self.0.entry(code.to_owned()).or_insert_with(|| abridge(code))
    }

    /// A meaning with its C++ abridged, if that changes it.
    fn of_meaning(&mut self, meaning: &str) -> Option<String> {
        let code = code_in(meaning).filter(|code| code.contains([':', '<', ' ']))?;
        let (before, after) = (meaning.split('`').next()?, meaning.rsplit('`').next()?);
        let short = self.of_code(code);
        (short != code).then(|| format!("{before}`{short}`{after}"))
    }
}

fn node(
    own: engine::TreeNode,
    rules: &mut Vec<&'static engine::Rule>,
    briefs: &mut Briefs,
) -> TreeNode {
    let rule = rules.iter().position(|&known| std::ptr::eq(known, own.rule)).unwrap_or_else(|| {
        rules.push(own.rule);
        rules.len() - 1
    });
    // A loop, since an iterator's frames would add up over a tree a thousand levels deep.
    let mut children = Vec::with_capacity(own.children.len());
    for child in own.children {
        children.push(node(child, rules, briefs));
    }
    TreeNode {
        rule,
        role: own.rule.role,
        span: own.span,
        brief: briefs.of_meaning(&own.meaning),
        meaning: own.meaning,
        table_note: own.table_note,
        refers_to: own.refers_to,
        children,
    }
}

pub(super) fn rule(rule: &engine::Rule) -> Rule {
    Rule {
        id: rule.id.into(),
        title: rule.title.into(),
        production: rule.production.into(),
        explanation: rule.explanation.into(),
        example: rule.example.into(),
        anchor: rule.anchor.into(),
    }
}

fn table(table: engine::Table, briefs: &mut Briefs) -> Table {
    let entry = |engine::TableEntry { code, text, span, uses, .. }| TableEntry {
        brief: briefs.of_code(&text).to_owned(),
        code,
        text,
        span,
        uses,
    };
    Table {
        title: table.title,
        span: table.span,
        entries: table.entries.into_iter().map(entry).collect(),
    }
}
