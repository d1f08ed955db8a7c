//! The page's one door to the engine, which runs in a worker.
//!
//! A view asks with [`use_answer`], and an event handler with [`ask`].

mod channel;

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use manglescope_protocol::{Ask, Progress, Request, Response};
use yew::prelude::*;

use crate::widgets::controls::button;
use crate::widgets::prose::{Tone, callout};
use channel::{GARBLED, ask_any};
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

/// What a component has asked. It hides the types of keys and answers, so that the module holds its
/// code only once.
struct Line {
    key: RefCell<Option<Box<dyn Any>>>,
    pending: RefCell<Option<Pending>>,
    work: RefCell<Work>,
    last: RefCell<Option<Rc<dyn Any>>>,
    redraw: UseForceUpdateHandle,
}

/// Makes what a component keeps of a response, unless that is to another kind of request.
type Join = Box<dyn Fn(Response) -> Option<Rc<dyn Any>>>;

impl Line {
    fn ask(self: &Rc<Self>, key: Box<dyn Any>, question: Option<(Request, Join)>) {
        self.key.replace(Some(key));
        self.pending.take();
        let Some((request, join)) = question else {
            self.last.take();
            self.work.replace(Work::Done);
            return;
        };
        let hear = self.callback(move |line, news| line.hear(news, &join));
        self.pending.replace(Some(ask_any(request, Rc::new(move |news| hear.emit(news)))));
        self.work.replace(Work::Sent);
    }

    fn hear(&self, news: News<Response>, join: &Join) {
        match news {
            News::Working(progress) => drop(self.work.replace(Work::Long(progress))),
            News::Failed(reason) => self.finish(Work::Failed(reason)),
            News::Answered(response) => match join(response) {
                Some(answer) => {
                    self.last.replace(Some(answer));
                    self.finish(Work::Done);
                }
                None => self.finish(Work::Failed(GARBLED.into())),
            },
        }
    }

    fn finish(&self, work: Work) {
        self.pending.take();
        self.work.replace(work);
    }

    /// A callback that changes the line and redraws, if its component is still there.
    fn callback<T>(self: &Rc<Self>, change: impl Fn(&Self, T) + 'static) -> Callback<T> {
        let line = Rc::downgrade(self);
        Callback::from(move |value| {
            if let Some(line) = line.upgrade() {
                change(&line, value);
                line.redraw.force_update();
            }
        })
    }

    fn status(self: &Rc<Self>) -> Status {
        Status {
            work: self.work.borrow().clone(),
            on_stop: self.callback(|line, ()| line.finish(Work::Stopped)),
            // With no key, any is new.
            on_retry: self.callback(|line, ()| drop(line.key.take())),
        }
    }
}

#[hook]
fn use_line() -> Rc<Line> {
    let redraw = use_force_update();
    let (key, pending, work, last) = Default::default();
    use_ref(|| Line { key, pending, work, last, redraw })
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
    let line = use_line();
    let is_new = line.key.borrow().as_ref().and_then(|old| old.downcast_ref()) != Some(&key);
    // Asking here and not in an effect lets the worker start while the page is still being drawn.
    if is_new {
        let question = request(&key).map(|(request, join)| {
            let join: Join = Box::new(move |response| Some(Rc::new(join(R::answer(response)?))));
            (request.into(), join)
        });
        line.ask(Box::new(key), question);
    }
    let last = line.last.borrow().clone();
    Asked { last: last.and_then(|last| last.downcast().ok()), status: line.status() }
}
