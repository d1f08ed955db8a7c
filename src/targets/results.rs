//! One entity's symbol on every row's target.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::Options;

use crate::explore::analysis::Analysis;
use crate::state::Document;
use crate::widgets::options::own_bf16;

pub struct Outcome {
    pub options: Options,
    /// Its place in the analysis.
    pub pane: Option<usize>,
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
        format!("{}, {}", self.options.target.name(), self.toolchain())
    }

    /// The compiler, and the library unless it is the target's own.
    fn toolchain(&self) -> String {
        let library = self.options.stdlib.map(|library| format!(", {}", library.name()));
        self.options.compiler.name() + &library.unwrap_or_default()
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

fn why_no_symbol(analysis: &Analysis, pane: usize) -> String {
    let start = analysis.entities.get(analysis.entity).map_or(0, |entity| entity.span.start);
    let mut errors = analysis.panes[pane].errors.iter().chain(&analysis.errors);
    let error = errors.clone().find(|error| error.span.end > start).or(errors.next());
    error.map_or("there is no symbol on this target".into(), |error| error.message.clone())
}

/// Each row's result for the entity in focus.
pub fn outcomes(document: &Document, analysis: &Analysis) -> Vec<Outcome> {
    let mut distinct: Vec<Rc<str>> = Vec::new();
    let mut outcomes = Vec::new();
    for row in &document.rows {
        let options = document.options_for(row);
        // Until the engine has answered, the analysis may be of other rows.
        let pane = analysis.panes.iter().position(|pane| pane.options == options);
        let shown = pane.and_then(|pane| analysis.panes[pane].shown.as_ref());
        let symbol = match (shown, pane) {
            (Some(shown), _) => Ok(Rc::from(shown.symbol.as_str())),
            (_, Some(pane)) => Err(why_no_symbol(analysis, pane)),
            _ if analysis.panes.is_empty() => {
                Err("this symbol cannot be written for another target".into())
            }
            _ => Err("not mangled yet".into()),
        };
        let group = symbol.as_ref().ok().map(|symbol| {
            distinct.iter().position(|known| known == symbol).unwrap_or_else(|| {
                distinct.push(symbol.clone());
                distinct.len() - 1
            })
        });
        let notes = pane.into_iter().flat_map(|pane| &analysis.panes[pane].notes);
        let notes = notes.map(|note| note.message.clone()).collect();
        let differences = shown.map(|shown| shown.differences.clone()).unwrap_or_default();
        outcomes.push(Outcome { options, pane, symbol, group, differences, notes });
    }
    outcomes
}

/// The table, over the notes that all rows share and what was assumed.
pub fn markdown(outcomes: &[Outcome], analysis: &Analysis) -> String {
    let mut table =
        "| Target | Compiler | Symbol | Group | Notes |\n|---|---|---|---|---|\n".to_owned();
    for outcome in outcomes {
        let compiler = outcome.options.compiler.name();
        let overridden = outcome
            .is_overridden()
            .then(|| format!("bf16 spelling overridden: not what {compiler} emits"));
        let notes: Vec<_> = outcome
            .symbol
            .as_ref()
            .err()
            .into_iter()
            .chain(&overridden)
            .chain(&outcome.notes)
            .map(|note| sentence(note))
            .collect();
        let symbol = outcome.symbol.as_ref().map(|symbol| code_span(symbol)).unwrap_or_default();
        let group = outcome.group.map(group_letter).unwrap_or_default();
        table += &format!(
            "| {} | {} | {symbol} | {group} | {} |\n",
            outcome.options.target.name(),
            outcome.toolchain(),
            notes.join("; ")
        );
    }
    let notes = analysis.notes.iter().map(|note| ("Note", &note.message));
    let assumed = analysis.assumptions.iter().map(|own| ("Assumed", &own.message));
    let premises: String = notes
        .chain(assumed)
        .map(|(kind, text)| format!("- {kind}: {}\n", sentence(text)))
        .collect();
    if premises.is_empty() { table } else { format!("{table}\n{premises}") }
}

fn sentence(message: &str) -> String {
    escaped(&message.replace('`', ""))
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
