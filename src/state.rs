//! All of the page's state, and the one reducer that changes it.

use std::rc::Rc;

use manglescope_protocol::analysis::ReadAs;
use manglescope_protocol::diff::NAME_KEY;
use manglescope_protocol::picture::Look;
use manglescope_protocol::target::ExtendedType;
use manglescope_protocol::{Language, Options};
use yew::prelude::*;

pub use crate::document::{Document, Focus, MOST_ROWS, Row, View, as_typed};
use crate::files::{self, Files};
use crate::selection::Selection;
use crate::share::Staged;
use crate::text::Splice;
use crate::undo::{Field, History, Join, Way};

/// Whether a change gets its own entry in the browser's history.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Change {
    /// The document came from the address, which is left as it is.
    #[default]
    Loaded,
    /// A run of these shares one entry.
    Typed,
    Chosen,
    /// Only the way of looking has changed, which rewrites the present entry.
    Looked,
}

#[derive(Clone, Debug, Default)]
pub struct State {
    pub document: Rc<Document>,
    pub change: Change,
    pub selection: Selection,
    /// Where the input was last edited. The focus goes there once the engine has read the text.
    pub caret: Option<usize>,
    pub history: History,
    pub staged: Option<Staged>,
    /// Whether the results on screen are those of an earlier text.
    pub is_stale: bool,
    pub files: Rc<Files>,
    /// What was wrong with the link.
    pub notice: Option<String>,
}

pub enum Action {
    Load(Box<Document>, Option<String>),
    DismissNotice,
    Go(Way),
    Select(Selection),
    /// The pointer has left all that can be pointed at, so the pinned bytes are selected again.
    Unpoint,
    Look(Look),
    Stage(Option<Staged>),
    Stale(bool),
    Caption(String),
    /// Opens an exercise on a symbol.
    Quiz(Rc<str>),
    Show(View),
    /// The input was edited by hand.
    Input(String),
    /// The builder changed the input, by typing in the field of a block or otherwise.
    Built {
        text: Rc<str>,
        entity: usize,
        field: Option<Vec<usize>>,
    },
    /// Takes a source with the options and the focus that it needs, in one step.
    Open {
        text: String,
        options: Options,
        entity: usize,
        variant: usize,
    },
    /// Shows a text in Explore.
    Explore(String),
    /// Shows the symbols of the names in a linker's message.
    Mangle(String),
    Files(files::Change),
    Language(Language),
    /// Replaces the input and its language together.
    Source(Language, String),
    ReadAs(ReadAs),
    Options(Options),
    /// Overrules an assumption, by its key.
    Choose(String, String),
    Focus(Focus),
    /// Moves the focus, and keeps what is pointed at.
    Follow(Focus),
    Readable(bool),
    NameRepeats(bool),
    ShowDiagram(bool),
    /// Replaces a row, adds one past the end, or with `None` removes one.
    Row(usize, Option<Row>),
    OpenRow(Row),
    Pair([usize; 2]),
    Chart(ExtendedType),
    DiffInput(usize, String),
    Diff([Rc<str>; 2]),
    DiffLanguage(Language),
    Candidate(usize),
    Learn {
        lesson: Option<String>,
        rule: Option<String>,
    },
}

pub type Dispatch = Callback<Action>;

/// A state that begins as `start` gives it, and the callback that changes it.
#[hook]
pub fn use_page_state(start: &dyn Fn() -> State) -> (UseReducerHandle<State>, Dispatch) {
    let state = use_reducer(start);
    let dispatcher = state.dispatcher();
    (state, use_callback((), move |action, ()| dispatcher.dispatch(action)))
}

/// What an edit by hand amounts to.
struct Edit {
    join: Join,
    change: Change,
    /// `None` if most of the text has gone, so that the new one has nothing to do with it.
    caret: Option<usize>,
}

impl Edit {
    fn between(field: Field, old: &str, new: &str) -> Self {
        let splice = Splice::between(old, new);
        let is_replacement = splice.removed.len() * 2 >= old.len();
        let is_pasted_over = is_replacement && splice.inserted.chars().nth(1).is_some();
        Self {
            join: Join::of_edit(field, &splice),
            change: if is_pasted_over { Change::Chosen } else { Change::Typed },
            caret: (!is_replacement).then(|| splice.end()),
        }
    }
}

impl State {
    /// The document, for a change that starts the selection afresh.
    fn edit(&mut self, change: Change) -> &mut Document {
        (self.change, self.selection) = (change, Selection::default());
        (self.caret, self.notice) = (None, None);
        Rc::make_mut(&mut self.document)
    }

    /// The document, for a change that leaves the selection and the results as they are.
    fn adjust(&mut self) -> &mut Document {
        self.change = Change::Looked;
        Rc::make_mut(&mut self.document)
    }

    /// The document that an action would give.
    pub fn after(&self, action: Action) -> Rc<Document> {
        let mut state = Self { document: self.document.clone(), ..Self::default() };
        state.apply(action);
        state.document
    }

    fn apply(&mut self, action: Action) {
        let before = self.document.clone();
        if let Action::Go(way) = action {
            if let Some(document) = self.history.go(way, &before) {
                *self.edit(Change::Typed) = document;
            }
        } else {
            let is_load = matches!(action, Action::Load(..));
            let join = self.change(action);
            let is_same_symbol =
                before.focus == self.document.focus && before.has_content_of(&self.document);
            if !is_load && !is_same_symbol {
                Rc::make_mut(&mut self.document).look = Rc::default();
            }
            self.history.record(&before, &self.document, join);
        }
        // A new text has its own results to show.
        if self.files.browsed.is_some() && before.input != self.document.input {
            Rc::make_mut(&mut self.files).browsed = None;
        }
    }

    fn change(&mut self, action: Action) -> Join {
        use Change::{Chosen, Loaded, Typed};
        match action {
            Action::Input(text) => {
                let text = as_typed(&text);
                let Edit { join, change, caret } =
                    Edit::between(Field::Input, &self.document.input, &text);
                let document = self.edit(change);
                match caret {
                    Some(_) => (document.input, document.focus.at) = (text, None),
                    None => document.replace_input(text),
                }
                self.caret = caret;
                return join;
            }
            Action::DiffInput(side, text) => {
                let text = as_typed(&text);
                let edit = Edit::between(Field::Diff(side), &self.document.diff[side], &text);
                let document = self.edit(edit.change);
                (document.diff[side], document.candidate) = (text, 0);
                if side == 0 {
                    document.options.choices.remove(NAME_KEY);
                }
                return edit.join;
            }
            Action::Built { text, entity, field } => {
                let document = self.edit(Typed);
                (document.input, document.focus) = (text, document.focus.on_entity(entity));
                return field.map(Join::of_renaming).unwrap_or_default();
            }
            Action::Open { text, options, entity, variant } => {
                let document = self.edit(Chosen);
                document.replace_input(as_typed(&text));
                let pane = document.adopt(options);
                document.focus = document.focus.on_entity(entity).on_symbol(pane, variant);
            }
            Action::Load(document, notice) => {
                *self.edit(Loaded) = *document;
                self.notice = notice;
            }
            Action::DismissNotice => self.notice = None,
            Action::Go(_) => {}
            Action::Select(selection) => self.selection = selection,
            Action::Unpoint => self.selection = Selection::default(),
            Action::Look(look) => self.adjust().look = look.into(),
            Action::Stage(staged) => {
                // Which symbol of a dropped binary is open is no part of the document.
                if self.files.browsed.is_some() && *self.document.look != Look::default() {
                    self.adjust().look = Rc::default();
                }
                self.staged = staged;
            }
            Action::Stale(is_stale) => self.is_stale = is_stale,
            Action::Caption(text) => self.adjust().set_caption(&text),
            Action::Quiz(symbol) => {
                let is_typed = self.document.view == View::Learn;
                let document = self.edit(if is_typed { Typed } else { Chosen });
                document.quiz = Some(symbol);
                if !is_typed {
                    (document.view, document.rule) = (View::Learn, None);
                    document.lesson = Some(crate::learn::quiz::MEANING.to_owned());
                }
            }
            Action::Show(view) => self.edit(Chosen).view = view,
            Action::Explore(text) => {
                let document = self.edit(Chosen);
                document.view = View::Explore;
                document.replace_input(as_typed(&text));
            }
            Action::Mangle(message) => {
                self.change(Action::Explore(message));
                let document = self.edit(Chosen);
                document.set_language(Language::Cxx);
                document.read_as = Some(ReadAs::Source);
            }
            Action::Files(change) => Rc::make_mut(&mut self.files).apply(change),
            Action::DiffLanguage(language) => self.edit(Chosen).diff_language = language,
            Action::Language(language) => self.edit(Chosen).set_language(language),
            Action::Source(language, text) => {
                let document = self.edit(Chosen);
                document.set_language(language);
                document.replace_input(as_typed(&text));
            }
            Action::ReadAs(kind) => self.edit(Chosen).read_as = Some(kind),
            Action::Options(options) => {
                self.edit(Chosen).adopt(options);
            }
            Action::Choose(key, value) => {
                self.edit(Chosen).options.choices.insert(key, value);
            }
            Action::Focus(focus) => self.edit(Typed).focus = focus,
            Action::Follow(focus) => {
                let (selection, notice) = (self.selection.clone(), self.notice.take());
                self.edit(Typed).focus = focus;
                (self.selection, self.notice) = (selection, notice);
            }
            Action::Readable(readable) => self.edit(Chosen).readable = Some(readable),
            Action::NameRepeats(names) => self.adjust().names_repeats = names,
            Action::ShowDiagram(shows) => self.adjust().shows_diagram = Some(shows),
            Action::Row(index, row) => {
                let Document { rows, pair, .. } = self.edit(Chosen);
                match (row, index < rows.len()) {
                    (Some(row), true) => rows[index] = row,
                    (Some(row), false) if rows.len() < MOST_ROWS => rows.push(row),
                    (None, true) if rows.len() > 1 => {
                        let was_second = pair[1] == index;
                        rows.remove(index);
                        *pair = pair.map(|paired| {
                            (paired - usize::from(paired > index)).min(rows.len() - 1)
                        });
                        // The row that took the place of the one removed may be its partner.
                        if pair[0] == pair[1] {
                            let side = usize::from(was_second);
                            pair[side] = (pair[side] + 1) % rows.len();
                        }
                    }
                    _ => {}
                }
            }
            Action::OpenRow(row) => {
                let document = self.edit(Chosen);
                document.view = View::Explore;
                document.open_row(&row);
            }
            Action::Pair(pair) => self.edit(Chosen).pair = pair,
            Action::Chart(charted) => self.edit(Chosen).charted = charted,
            Action::Candidate(candidate) => self.edit(Chosen).candidate = candidate,
            Action::Diff(sides) => {
                let document = self.edit(Chosen);
                (document.view, document.diff, document.candidate) = (View::Diff, sides, 0);
                document.options.choices.remove(NAME_KEY);
            }
            Action::Learn { lesson, rule } => {
                let document = self.edit(Chosen);
                (document.view, document.lesson, document.rule) = (View::Learn, lesson, rule);
            }
        }
        Join::default()
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        // The pointer reports every pixel that it crosses; the same state redraws nothing.
        let selected = self.selection.symbol.as_ref().map(|(_, span)| span);
        let is_idle = match &action {
            Action::Select(selection) => *selection == self.selection,
            Action::Unpoint => {
                let pinned = self.document.look.selected.as_ref();
                pinned.is_none() || pinned == selected || self.selection == Selection::default()
            }
            _ => false,
        };
        if !is_idle {
            Rc::make_mut(&mut self).apply(action);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use manglescope_protocol::target::Target;

    use super::*;
    use crate::examples;

    fn after(actions: impl IntoIterator<Item = Action>) -> Rc<Document> {
        actions.into_iter().fold(Rc::new(State::default()), State::reduce).document.clone()
    }

    /// Empties the input, and types a text key by key.
    fn typing(text: &str) -> Vec<Action> {
        (0..=text.len()).map(|end| Action::Input(text[..end].into())).collect()
    }

    #[test]
    fn undo_takes_back_a_word_at_a_time_and_a_new_edit_ends_redo() {
        let undone = |times, last: Vec<Action>| {
            let undo = std::iter::repeat_with(|| Action::Go(Way::Undo)).take(times);
            after(typing("void f();").into_iter().chain(undo).chain(last)).input.to_string()
        };
        assert_eq!([1, 2].map(|times| undone(times, Vec::new())), ["void", ""]);
        assert_eq!(undone(3, Vec::new()), examples::starter(Language::Cxx));
        assert_eq!(undone(2, vec![Action::Go(Way::Redo)]), "void");
        assert_eq!(undone(2, vec![Action::Input("x".into()), Action::Go(Way::Redo)]), "x");
    }

    #[test]
    fn undo_outlives_views_and_restores_options_with_their_text() {
        let options = Options::for_target("i686-pc-windows-msvc").unwrap();
        let open = Action::Open { text: "void f();".into(), options, entity: 0, variant: 0 };
        let rest = [open, Action::Show(View::Diff), Action::Go(Way::Undo)];
        let document = after(typing("?f@@YAXXZ").into_iter().chain(rest));
        assert_eq!(*document, Document { input: "?f@@YAXXZ".into(), ..Document::default() });
    }

    #[test]
    fn a_look_lasts_as_long_as_its_symbol_and_a_caption_as_long_as_its_text() {
        let look = Look { selected: Some(2..4), ..Look::default() };
        let then =
            |action| after([Action::Look(look.clone()), Action::Caption("See".into()), action]);
        assert_eq!(*then(Action::Show(View::Targets)).look, look);
        let refocused = then(Action::Focus(Focus::default().on_symbol(1, 0)));
        assert_eq!((&*refocused.look, &*refocused.caption), (&Look::default(), "See"));
        let replaced = then(Action::Input("_Z1fv".into()));
        assert_eq!((&*replaced.look, &*replaced.caption), (&Look::default(), ""));
    }

    #[test]
    fn another_text_does_not_inherit_the_focus() {
        let focus = || Action::Focus(Focus::default().on_entity(2).on_symbol(1, 1));
        assert_eq!(after([focus(), Action::Input("?f@@YAXXZ".into())]).focus, Focus::default());
        let longer = format!("{} ", examples::starter(Language::Cxx));
        assert_eq!(after([focus(), Action::Input(longer)]).focus.entity, 2);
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
    fn removing_a_row_never_pairs_a_row_with_itself() {
        for (pair, removed) in [([0, 1], 0), ([0, 1], 1), ([5, 6], 6), ([6, 5], 5)] {
            let document = after([Action::Pair(pair), Action::Row(removed, None)]);
            assert_ne!(document.pair[0], document.pair[1], "{pair:?} {removed}");
        }
    }

    #[test]
    fn opening_a_gpu_row_keeps_its_host() {
        let row = Row::new(Target::find("nvptx64").unwrap());
        let document = after([Action::Input("__global__ void k();".into()), Action::OpenRow(row)]);
        assert_eq!(document.options.language, Language::CudaDevice);
        assert_eq!(document.options.target.triple(), "aarch64-linux-gnu");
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
