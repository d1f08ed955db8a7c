//! One entity's symbol on every row's target.

use std::ops::Range;
use std::rc::Rc;

use manglescope::Options;

use crate::diff::differing_bytes;
use crate::explore::analysis::Analysis;
use crate::state::Document;
use crate::widgets::options::own_bf16;

pub struct Outcome {
    pub options: Options,
    /// The symbol, or why there is none.
    pub symbol: Result<Rc<str>, String>,
    /// Rows with equal symbols share a group. Groups count from zero in order of appearance.
    pub group: Option<usize>,
    pub differences: Vec<Range<usize>>,
    /// Those that not every row has, such as a needed flag.
    pub notes: Vec<String>,
}

impl Outcome {
    pub fn name(&self) -> String {
        format!("{}, {}", self.options.target.name(), self.options.compiler.name())
    }

    pub fn is_overridden(&self) -> bool {
        !self.options.target.is_msvc()
            && self.options.bf16.is_some_and(|chosen| Some(chosen) != own_bf16(&self.options))
    }
}

pub fn group_letter(group: usize) -> String {
    let letter = char::from(b'A' + (group % 26) as u8);
    letter.to_string().repeat(1 + group / 26)
}

/// The symbol that a pane has for an entity, or why it has none.
fn symbol(analysis: &Analysis, pane: usize, entity: usize) -> Result<Rc<str>, String> {
    if let Some(symbol) = analysis.entity_in(pane, entity).and_then(|own| own.symbols.first()) {
        return Ok(symbol.text.as_str().into());
    }
    let start =
        if entity < analysis.entity_count() { analysis.entity(entity).span.start } else { 0 };
    let errors = &analysis.panes[pane].mangled.errors;
    let error = errors.iter().find(|error| error.span.end > start).or(errors.first());
    Err(error.map_or("there is no symbol on this target".into(), |error| error.message.clone()))
}

pub fn outcomes(document: &Document, analysis: &Analysis, entity: usize) -> Vec<Outcome> {
    let mut distinct: Vec<Rc<str>> = Vec::new();
    let mut outcomes = Vec::new();
    for row in &document.rows {
        let options = document.options_for(row);
        // While a long source is being mangled, the analysis may be of other rows.
        let pane = analysis.panes.iter().position(|pane| pane.options == options);
        let symbol = match pane {
            Some(pane) => symbol(analysis, pane, entity),
            None if analysis.takes_panes() => Err("not mangled yet".into()),
            None => Err("this symbol cannot be written for another target".into()),
        };
        let group = symbol.as_ref().ok().map(|symbol| {
            distinct.iter().position(|known| known == symbol).unwrap_or_else(|| {
                distinct.push(symbol.clone());
                distinct.len() - 1
            })
        });
        let notes = pane.into_iter().flat_map(|pane| analysis.notes(Some(pane)));
        let notes = notes.take(3).map(|note| note.message.clone()).collect();
        outcomes.push(Outcome { options, symbol, group, differences: Vec::new(), notes });
    }
    // Each symbol is marked against the first other one of its scheme.
    for outcome in &mut outcomes {
        let Ok(symbol) = &outcome.symbol else { continue };
        let rival = distinct.iter().find(|other| {
            *other != symbol && manglescope::Scheme::of(other) == manglescope::Scheme::of(symbol)
        });
        outcome.differences = rival.map(|rival| differing_bytes(symbol, rival)).unwrap_or_default();
    }
    outcomes
}

pub fn markdown(outcomes: &[Outcome]) -> String {
    let mut table =
        "| Target | Compiler | Symbol | Group | Notes |\n|---|---|---|---|---|\n".to_owned();
    for outcome in outcomes {
        let notes: Vec<_> = outcome
            .symbol
            .as_ref()
            .err()
            .into_iter()
            .chain(&outcome.notes)
            .map(|note| escaped(&note.replace('`', "")))
            .collect();
        let symbol = outcome.symbol.as_ref().map(|symbol| code_span(symbol)).unwrap_or_default();
        let group = outcome.group.map(group_letter).unwrap_or_default();
        table += &format!(
            "| {} | {} | {symbol} | {group} | {} |\n",
            outcome.options.target.name(),
            outcome.options.compiler.name(),
            notes.join("; ")
        );
    }
    table
}

/// Text that Markdown shows as it is.
fn escaped(text: &str) -> String {
    let escape = |character: char| {
        "\\`*_[]<>|&~!$@#"
            .contains(character)
            .then_some('\\')
            .into_iter()
            .chain([if character == '\n' { ' ' } else { character }])
    };
    text.chars().flat_map(escape).collect()
}

fn code_span(code: &str) -> String {
    if code.contains(['`', '|', '\n']) { escaped(code) } else { format!("`{code}`") }
}

#[cfg(test)]
mod tests {
    use super::code_span;

    #[test]
    fn markup_stays_text_in_markdown() {
        assert_eq!(code_span("?f@<lambda_1>@@"), "`?f@<lambda_1>@@`");
        assert_eq!(code_span("a`<img>|b"), r"a\`\<img\>\|b");
    }
}
