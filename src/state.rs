//! All of the page's state, and the one reducer that changes it.

use std::rc::Rc;

use manglescope::target::ExtendedType;
use manglescope::{Language, Options};
use yew::prelude::*;

pub use crate::document::{Document, Focus, MOST_ROWS, Row, View, as_typed};
use crate::selection::Selection;

/// Whether a change gets its own entry in the browser's history.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Change {
    /// The document came from the address, which is left as it is.
    #[default]
    Loaded,
    /// A run of these shares one entry.
    Typed,
    Chosen,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub document: Rc<Document>,
    pub change: Change,
    pub selection: Selection,
    /// What was wrong with the link.
    pub notice: Option<String>,
}

pub enum Action {
    Load(Box<Document>, Option<String>),
    DismissNotice,
    Select(Selection),
    Show(View),
    Input(String),
    /// Shows a text in Explore.
    Explore(String),
    Language(Language),
    /// Replaces the input and its language together.
    Source(Language, String),
    Options(Options),
    /// Overrules an assumption, by its key.
    Choose(String, String),
    Focus(Focus),
    Readable(bool),
    /// Replaces a row, adds one past the end, or with `None` removes one.
    Row(usize, Option<Row>),
    OpenRow(Row),
    Pair([usize; 2]),
    Chart(ExtendedType),
    DiffInput(usize, String),
    Diff([Rc<str>; 2]),
    Candidate(usize),
    Learn {
        lesson: Option<String>,
        rule: Option<String>,
    },
}

pub type Dispatch = Callback<Action>;

impl State {
    /// The document, for a change that starts the selection afresh.
    fn edit(&mut self, change: Change) -> &mut Document {
        (self.change, self.selection, self.notice) = (change, Selection::default(), None);
        Rc::make_mut(&mut self.document)
    }

    /// The document that an action would give.
    pub fn after(&self, action: Action) -> Rc<Document> {
        let mut state = self.clone();
        state.apply(action);
        state.document
    }

    fn apply(&mut self, action: Action) {
        use Change::{Chosen, Typed};
        match action {
            Action::Load(document, notice) => {
                *self = Self { document: document.into(), notice, ..Self::default() }
            }
            Action::DismissNotice => self.notice = None,
            Action::Select(selection) => self.selection = selection,
            Action::Show(view) => self.edit(Chosen).view = view,
            Action::Input(text) => {
                let document = self.edit(Typed);
                (document.input, document.focus.at) = (as_typed(&text), None);
            }
            Action::Explore(text) => {
                let document = self.edit(Chosen);
                (document.view, document.input, document.focus) =
                    (View::Explore, as_typed(&text), Focus::default());
            }
            Action::Language(language) => self.edit(Chosen).set_language(language),
            Action::Source(language, text) => {
                let document = self.edit(Chosen);
                document.set_language(language);
                document.input = as_typed(&text);
            }
            Action::Options(options) => self.edit(Chosen).adopt(options),
            Action::Choose(key, value) => {
                drop(self.edit(Chosen).options.choices.insert(key, value))
            }
            Action::Focus(focus) => self.edit(Typed).focus = focus,
            Action::Readable(readable) => self.edit(Chosen).readable = readable,
            Action::Row(index, row) => {
                let Document { rows, pair, .. } = self.edit(Chosen);
                match (row, index < rows.len()) {
                    (Some(row), true) => rows[index] = row,
                    (Some(row), false) if rows.len() < MOST_ROWS => rows.push(row),
                    (None, true) if rows.len() > 1 => {
                        rows.remove(index);
                        *pair = pair.map(|paired| {
                            (paired - usize::from(paired > index)).min(rows.len() - 1)
                        });
                    }
                    _ => {}
                }
            }
            Action::OpenRow(row) => {
                let document = self.edit(Chosen);
                (document.view, document.focus.pane, document.focus.variant) =
                    (View::Explore, 0, 0);
                document.open_row(&row);
            }
            Action::Pair(pair) => self.edit(Chosen).pair = pair,
            Action::Chart(charted) => self.edit(Chosen).charted = charted,
            Action::DiffInput(side, text) => {
                let document = self.edit(Typed);
                (document.diff[side], document.candidate) = (as_typed(&text), 0);
            }
            Action::Candidate(candidate) => self.edit(Chosen).candidate = candidate,
            Action::Diff(sides) => {
                let document = self.edit(Chosen);
                (document.view, document.diff, document.candidate) = (View::Diff, sides, 0);
            }
            Action::Learn { lesson, rule } => {
                let document = self.edit(Chosen);
                (document.view, document.lesson, document.rule) = (View::Learn, lesson, rule);
            }
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        // The pointer reports every pixel that it crosses; the same state redraws nothing.
        if !matches!(&action, Action::Select(selection) if *selection == self.selection) {
            Rc::make_mut(&mut self).apply(action);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use manglescope::target::Target;

    use super::*;
    use crate::examples;

    fn after(actions: impl IntoIterator<Item = Action>) -> Rc<Document> {
        actions.into_iter().fold(Rc::new(State::default()), State::reduce).document.clone()
    }

    #[test]
    fn removing_a_row_keeps_the_pair_on_the_same_targets() {
        let document = after([Action::Pair([1, 4]), Action::Row(2, None)]);
        assert_eq!(
            document.pair.map(|row| document.rows[row].target.triple()),
            ["aarch64-linux-gnu", "nvptx64-nvidia-cuda"]
        );
    }

    #[test]
    fn opening_a_windows_row_focuses_the_msvc_pane() {
        let target = Target::find("i686-pc-windows-msvc").unwrap();
        let document = after([Action::OpenRow(Row::new(target))]);
        assert_eq!((document.msvc_target, document.focus.pane), (target, 1));
        assert!(!document.options.target.is_msvc());
    }

    #[test]
    fn changing_language_replaces_only_an_untouched_source() {
        assert_eq!(
            &*after([Action::Language(Language::Numba)]).input,
            examples::starter(Language::Numba)
        );
        assert_eq!(
            &*after([Action::Input("mine\r\n".into()), Action::Language(Language::Numba)]).input,
            "mine\n"
        );
    }
}
