//! One entity's symbol on every row's target.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::{Options, Remark};

use super::sides::{Program, role, row_options};
use crate::explore::analysis::Analysis;
use crate::explore::latest::Latest;
use crate::state::{Document, Row};
use crate::text::markdown_escaped;
use crate::widgets::options::own_bf16;

pub struct Outcome {
    pub row: Row,
    /// Those that its symbols are made with. The target of a device's is its host.
    pub options: Options,
    /// Those that its menus show.
    pub settings: Options,
    /// Which side of a CUDA or HIP program it is.
    pub role: Option<String>,
    /// Its place in the analysis.
    pub pane: Option<usize>,
    /// The symbol, or why there is none.
    pub symbol: Result<Rc<str>, String>,
    /// Rows with equal symbols share a group. Groups count from zero in order of appearance.
    pub group: Option<usize>,
    pub differences: Vec<Range<usize>>,
    /// Those that not every row has, such as a needed flag. Each is at the first row that has it.
    pub notes: Vec<String>,
}

impl Outcome {
    pub fn name(&self) -> String {
        format!("{}, {}", self.row.target.name(), self.toolchain())
    }

    /// The compiler, and the library unless it is the target's own.
    fn toolchain(&self) -> String {
        let library = self.options.stdlib.map(|library| format!(", {}", library.name()));
        self.options.compiler.name() + &library.unwrap_or_default()
    }

    /// Whether a symbol has a spelling of `__bf16` that this row's compiler would not give it.
    pub fn overrides(&self, symbol: &str) -> bool {
        let chosen = self.settings.bf16.filter(|&own| Some(own) != own_bf16(&self.settings));
        !self.row.target.is_msvc() && chosen.is_some_and(|own| symbol.contains(own.as_str()))
    }

    pub fn is_overridden(&self) -> bool {
        self.symbol.as_ref().is_ok_and(|symbol| self.overrides(symbol))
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
    let (mut outcomes, program) = (Vec::new(), Program::of(document));
    for row in &document.rows {
        let options = row_options(document, program, row);
        let (settings, role) = (document.options_for(row), program.map(|_| role(&options)));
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
        let is_new = |note: &&Remark| {
            outcomes.iter().all(|own: &Outcome| !own.notes.contains(&note.message))
        };
        let notes = notes.filter(is_new).map(|note| note.message.clone()).collect();
        let differences = shown.map(|shown| shown.differences.clone()).unwrap_or_default();
        outcomes.push(Outcome {
            row: *row,
            options,
            settings,
            role,
            pane,
            symbol,
            group,
            differences,
            notes,
        });
    }
    outcomes
}

/// The table, over whether it is out of date, the notes that all rows share and what was assumed.
pub fn markdown(outcomes: &[Outcome], latest: &Latest) -> String {
    let analysis = &latest.shown;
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
            .chain(&outcome.role)
            .chain(&overridden)
            .chain(&outcome.notes)
            .map(|note| sentence(note))
            .collect();
        let symbol = outcome.symbol.as_ref().map(|symbol| code_span(symbol)).unwrap_or_default();
        let group = outcome.group.map(group_letter).unwrap_or_default();
        table += &format!(
            "| {} | {} | {symbol} | {group} | {} |\n",
            outcome.row.target.name(),
            outcome.toolchain(),
            notes.join("; ")
        );
    }
    let notes = analysis.notes.iter().map(|note| ("Note", &note.message));
    let assumed = analysis.assumptions.iter().map(|own| ("Assumed", &own.message));
    let is_current = !latest.is_stale() && !latest.status.is_busy();
    let stale = (!is_current).then(|| "the table is that of an earlier text".to_owned());
    let errors = latest.finished.errors.iter().map(|error| ("Error", &error.message));
    let premises: String = stale
        .iter()
        .map(|words| ("Out of date", words))
        .chain(errors)
        .chain(notes)
        .chain(assumed)
        .map(|(kind, text)| format!("- {kind}: {}\n", sentence(text)))
        .collect();
    if premises.is_empty() { table } else { format!("{table}\n{premises}") }
}

fn sentence(message: &str) -> String {
    markdown_escaped(&message.replace('`', ""))
}

fn code_span(code: &str) -> String {
    if code.contains(['`', '|', '\n']) { markdown_escaped(code) } else { format!("`{code}`") }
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
