//! The one history of text and options, which Ctrl+Z, the builder's buttons and every view share.

use std::rc::Rc;

use crate::document::{Document, View};
use crate::text::Splice;

const MOST_STEPS: usize = 500;
/// Of the text in all steps together. The latest step is kept whatever its size.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Undo,
    Redo,
}

/// A change that the next one may go on from, in the same step.
#[derive(Clone, Debug, PartialEq)]
pub enum Run {
    /// A word is being typed in an editor, and ends at this byte.
    Typing(Field, usize),
    /// Characters are being deleted at this byte.
    Deleting(Field, usize),
    /// A field of the builder is being typed in.
    Renaming(Vec<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Input,
    Diff(usize),
}

/// How a change joins those around it.
#[derive(Default)]
pub struct Join {
    /// It belongs to the step before it, if that ended in one of these.
    follows: Vec<Run>,
    leaves: Option<Run>,
}

impl Join {
    /// Each word that is typed, and each run of deletions, is one step.
    pub fn of_edit(field: Field, splice: &Splice) -> Self {
        let Splice { start, removed, inserted } = *splice;
        let (follows, leaves) = match (removed.chars().count(), inserted.chars().count()) {
            (1, 0) => (
                vec![Run::Deleting(field, start), Run::Deleting(field, start + removed.len())],
                Run::Deleting(field, start),
            ),
            (count, 1) => {
                let goes_on = count == 0 && !inserted.starts_with(char::is_whitespace);
                let follows = Vec::from_iter(goes_on.then_some(Run::Typing(field, start)));
                (follows, Run::Typing(field, splice.end()))
            }
            _ => return Self::default(),
        };
        Self { follows, leaves: Some(leaves) }
    }

    pub fn of_renaming(path: Vec<usize>) -> Self {
        Self { follows: vec![Run::Renaming(path.clone())], leaves: Some(Run::Renaming(path)) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct History {
    /// The nearest comes last, in both.
    past: Vec<Rc<Document>>,
    future: Vec<Rc<Document>>,
    run: Option<Run>,
}

impl History {
    /// Notes a change, if it is one of text or options and not just of what is looked at.
    pub fn record(&mut self, before: &Rc<Document>, after: &Document, join: Join) {
        if before.has_content_of(after) {
            return;
        }
        if !self.run.as_ref().is_some_and(|run| join.follows.contains(run)) {
            self.past.push(before.clone());
        }
        self.future.clear();
        self.run = join.leaves;
        let mut bytes = 0;
        let fits = |step: &&Rc<Document>| {
            bytes += step.text_bytes();
            bytes <= MOST_BYTES
        };
        let kept = self.past.iter().rev().take(MOST_STEPS).take_while(fits).count().max(1);
        self.past.drain(..self.past.len().saturating_sub(kept));
    }

    pub fn can_go(&self, way: Way) -> bool {
        !if way == Way::Undo { &self.past } else { &self.future }.is_empty()
    }

    /// The document one step away. The view changes only if it would hide what the step does.
    pub fn go(&mut self, way: Way, present: &Rc<Document>) -> Option<Document> {
        let (from, to) = match way {
            Way::Undo => (&mut self.past, &mut self.future),
            Way::Redo => (&mut self.future, &mut self.past),
        };
        let step = Rc::unwrap_or_clone(from.pop()?);
        to.push(present.clone());
        self.run = None;
        let view = match (step.input != present.input, step.diff != present.diff) {
            (true, true) => step.view,
            (true, false) if present.view == View::Diff => View::Explore,
            (false, true) if step.view == View::Diff || present.view != View::Diff => View::Diff,
            (false, true) => step.view,
            _ => present.view,
        };
        // A caption is no step, so one that was written since must outlast this.
        let caption =
            if present.caption.is_empty() { &step.caption } else { &present.caption }.clone();
        let (lesson, rule, quiz) =
            (present.lesson.clone(), present.rule.clone(), present.quiz.clone());
        Some(Document { view, lesson, rule, quiz, caption, ..step })
    }
}
