//! One entity's symbol on every row's target.

use std::ops::Range;
use std::rc::Rc;

use manglescope::{Entity, Options};

use crate::diff::differing_bytes;
use crate::explore::analysis::{Analysis, counterpart, translate};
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
        format!("{} with {}", self.options.target.name(), self.options.compiler.name())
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

pub fn outcomes(document: &Document, analysis: &Analysis) -> Vec<Outcome> {
    let all_options: Vec<_> = document.rows.iter().map(|row| document.options_for(row)).collect();
    let all_mangled: Vec<_> = all_options
        .iter()
        .map(|options| translate(&analysis.input, &analysis.kind, options))
        .collect();
    let entities = analysis.entities();
    let wanted: Option<&Entity> = entities
        .get(document.focus.entity)
        .or(entities.last())
        .copied()
        .filter(|_| analysis.pasted.is_none());
    let mut distinct: Vec<Rc<str>> = Vec::new();
    let mut outcomes = Vec::new();
    for (options, mangled) in all_options.into_iter().zip(&all_mangled) {
        let entity = wanted.map_or(mangled.entities.first(), |wanted| counterpart(mangled, wanted));
        let symbol = entity
            .and_then(|entity| entity.symbols.first())
            .map(|symbol| Rc::<str>::from(symbol.text.as_str()));
        let group = symbol.as_ref().map(|symbol| {
            distinct.iter().position(|known| known == symbol).unwrap_or_else(|| {
                distinct.push(symbol.clone());
                distinct.len() - 1
            })
        });
        let own_error = mangled
            .errors
            .iter()
            .find(|error| wanted.is_none_or(|wanted| error.span.end > wanted.span.start))
            .or(mangled.errors.first());
        let symbol = symbol.ok_or_else(|| {
            own_error.map_or("there is no symbol on this target".to_owned(), |error| {
                error.message.clone()
            })
        });
        let is_own = |message: &&String| {
            all_mangled.len() == 1
                || !all_mangled
                    .iter()
                    .all(|other| other.notes.iter().any(|note| note.message == **message))
        };
        let notes = mangled
            .notes
            .iter()
            .map(|note| &note.message)
            .filter(is_own)
            .take(3)
            .cloned()
            .collect();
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
