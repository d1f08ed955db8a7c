//! The page's one door to the engine, which runs in a worker.
//!
//! A view asks with [`use_answer`], and an event handler with [`ask`].

mod channel;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use manglescope_protocol::{Ask, Progress};
use yew::prelude::*;

use crate::widgets::controls::button;
use crate::widgets::prose::{Tone, callout};
pub use channel::{News, Pending, ask, ask_with_bytes};

/// How the latest request stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Work {
    /// It is answered, or there was nothing to ask.
    #[default]
    Done,
    /// It was sent so lately that nothing should show.
    Sent,
    Long(Option<Progress>),
    Stopped,
    Failed(String),
}

/// The state of a request, with the controls for it.
#[derive(Clone)]
pub struct Status {
    pub work: Work,
    on_stop: Callback<()>,
    on_retry: Callback<()>,
}

impl Status {
    pub fn is_done(&self) -> bool {
        self.work == Work::Done
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.work, Work::Sent | Work::Long(_))
    }

    /// Whether an earlier answer has been out of date for long enough that it should look so.
    pub fn is_overdue(&self) -> bool {
        !matches!(self.work, Work::Done | Work::Sent)
    }

    /// While long work goes on, a bar with this name and the button that stops the work.
    pub fn progress(&self, name: &'static str) -> Option<Html> {
        let Work::Long(progress) = self.work else { return None };
        let (max, value) = progress.map(|own| (own.all.to_string(), own.done.to_string())).unzip();
        Some(
            html! { <span class="cluster"><progress aria-label={name} {max} {value} />{button("quiet", "Stop", self.on_stop.clone())}</span> },
        )
    }

    /// Why there is no answer, with the button that asks again.
    pub fn failure(&self) -> Option<Html> {
        let (tone, reason) = match &self.work {
            Work::Stopped => (Tone::Note, "You stopped the work"),
            Work::Failed(reason) => (Tone::Error, reason.trim_end_matches('.')),
            _ => return None,
        };
        let retry = button("link", "Try again", self.on_retry.clone());
        Some(callout(
            tone,
            html! { <p data-testid="no-answer">{reason}{". Your text is unchanged. "}{retry}</p> },
        ))
    }
}

pub struct Asked<T> {
    /// The last answer that came. Unless the work is done, it is for an earlier key.
    pub last: Option<Rc<T>>,
    pub status: Status,
}

impl<T> Asked<T> {
    /// The answer for the key as it stands.
    pub fn current(&self) -> Option<&Rc<T>> {
        self.last.as_ref().filter(|_| self.status.is_done())
    }
}

/// What a component has asked. It is the same for all types, to keep the module small.
#[derive(Default)]
struct Line {
    pending: Option<Pending>,
    work: Work,
    /// Counts the times that the user has asked again.
    attempt: usize,
}

/// A callback that changes a line, if its component is still there, and redraws.
fn changing(line: &Rc<RefCell<Line>>, redraw: &UseForceUpdateHandle) -> Callback<Option<Work>> {
    let (line, redraw) = (Rc::downgrade(line), redraw.clone());
    Callback::from(move |work: Option<Work>| {
        let Some(line) = Weak::upgrade(&line) else { return };
        let mut line = line.borrow_mut();
        match work {
            Some(work @ Work::Long(_)) => line.work = work,
            Some(work) => (line.work, line.pending) = (work, None),
            None => line.attempt += 1,
        }
        drop(line);
        redraw.force_update();
    })
}

/// Asks anew whenever `key` changes, and withdraws the request before it. If `request` gives none,
/// there is no answer.
#[hook]
pub fn use_answer<K, R, F>(key: K, request: F) -> Asked<R::Answer>
where
    K: PartialEq + 'static,
    R: Ask + 'static,
    F: FnOnce(&K) -> Option<R>,
{
    use_answer_as(key, |key: &K| Some((request(key)?, |answer: R::Answer| answer)))
}

/// The same, where `request` also gives a function that joins the answer to what was asked.
#[hook]
pub fn use_answer_as<K, R, T, J, F>(key: K, request: F) -> Asked<T>
where
    K: PartialEq + 'static,
    R: Ask + 'static,
    T: 'static,
    J: Fn(R::Answer) -> T + 'static,
    F: FnOnce(&K) -> Option<(R, J)>,
{
    let (line, last) = (use_mut_ref(Line::default), use_mut_ref(|| None));
    let redraw = use_force_update();
    let change = changing(&line, &redraw);
    let attempt = line.borrow().attempt;
    // Asking here and not in an effect lets the worker start while the page is still being drawn.
    use_memo((key, attempt), |(key, _)| {
        line.borrow_mut().pending = None;
        let Some((request, join)) = request(key) else {
            last.take();
            return line.borrow_mut().work = Work::Done;
        };
        let (last, change) = (last.clone(), change.clone());
        let pending = ask(request, move |news| {
            change.emit(Some(match news {
                News::Working(progress) => Work::Long(progress),
                News::Failed(reason) => Work::Failed(reason),
                News::Answered(answer) => {
                    last.replace(Some(Rc::new(join(answer))));
                    Work::Done
                }
            }))
        });
        *line.borrow_mut() = Line { pending: Some(pending), work: Work::Sent, attempt };
    });
    let (last, work) = (last.borrow().clone(), line.borrow().work.clone());
    Asked { last, status: status(work, &change) }
}

fn status(work: Work, change: &Callback<Option<Work>>) -> Status {
    Status {
        work,
        on_stop: change.reform(|()| Some(Work::Stopped)),
        on_retry: change.reform(|()| None),
    }
}
