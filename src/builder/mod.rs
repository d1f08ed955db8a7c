//! The builder: the declaration in focus, as blocks.
//!
//! The source is its only state. Blocks are read from the source, and a change to one is a change
//! to the source.

mod draw;
mod keys;
mod located;
mod palette;
mod panel;
mod rows;

use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use manglescope_protocol::builder::{
    Bytes, Edit, EditBlocks, Edited, Kind, ListOffers, Offers, OpenSymbol, Opening, Path, Place,
    Sheet, Slot, StartDeclaration, paths,
};
use manglescope_protocol::{Ask, Options};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::app::ViewProps;
use crate::browser::find;
use crate::engine::{News, Pending, ask};
use crate::explore::analysis::Analysis;
use crate::explore::sides::sides;
use crate::selection::Selection;
use crate::state::Action;
use palette::Palette;

#[derive(Properties)]
pub struct Props {
    pub view: ViewProps,
    /// The one whose symbols show. It may be of an earlier text.
    pub analysis: Rc<Analysis>,
    pub is_stale: bool,
    /// The pane in focus.
    pub pane: usize,
}

/// The page is drawn only when its state has changed, and the builder follows it.
impl PartialEq for Props {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[derive(Clone)]
pub enum Message {
    Edit(Path, Edit),
    /// Text was typed in the field of a block.
    Type(Path, String),
    /// The focus has left a field.
    Leave,
    Open(Path, Slot, String),
    Search(String),
    Highlight(usize),
    /// Chooses the active offer.
    Enter,
    /// Chooses an offer that is on screen.
    Pick(usize),
    /// Closes the palette, and says whether the focus returns to its block.
    Close(bool),
    /// Adds one of the language's starters to the source.
    Start(usize),
    OpenPasted,
    Point(Path),
    Edited(Box<Result<Edited, String>>),
    Listed(Offers),
    Opened(Box<Option<Opening>>),
    /// The engine gave no answer.
    Failed(String),
    /// What came of a request. It is void if that was withdrawn while this waited in the queue.
    Heard(Weak<()>, Box<Message>),
}

/// A request that is on its way. Dropping this also voids an answer that has come, but waits behind
/// the key that supersedes it.
pub struct Sent {
    _pending: Pending,
    _is_wanted: Rc<()>,
}

/// A change for the engine to make.
enum Job {
    Start(usize),
    /// With no path it is at the palette, wherever the jobs before it leave that.
    Edit(Option<Path>, Edit),
    /// What a field holds after a keystroke, which may be the first there.
    Type {
        path: Path,
        text: String,
        is_first: bool,
    },
}

#[derive(Default)]
pub struct Builder {
    node: NodeRef,
    sheet: Option<Sheet>,
    /// The text that the sheet is of. After a change it is ahead of the page's analysis.
    source: Rc<str>,
    /// The last analysis that was followed.
    followed: Option<Rc<Analysis>>,
    /// Keys can come faster than answers, so changes wait their turn. The first is under way.
    jobs: VecDeque<Job>,
    /// The request for the first job, and the text that it changes.
    running: Option<(Sent, Rc<str>)>,
    opening: Option<Opening>,
    opening_request: Option<Sent>,
    palette: Option<Palette>,
    /// What a field holds that the source has not taken.
    draft: Option<(Path, String)>,
    /// The text and the blocks before that field was typed in. Each keystroke changes these, so
    /// that nothing stays of a name that was only passed on the way to another.
    typed_over: Option<(Rc<str>, Sheet)>,
    /// Why the last change was not made.
    refusal: Option<String>,
    /// The block that takes the focus once it is drawn.
    wanted_focus: Option<Path>,
}

impl Component for Builder {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut builder = Self::default();
        builder.follow(context);
        builder
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let props = context.props();
        let is_new_text = !Rc::ptr_eq(&props.view.document.input, &old.view.document.input);
        if is_new_text && !self.is_live(props) {
            self.yield_to_page();
        }
        self.follow(context);
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let message = match message {
            Message::Point(path) => {
                self.point(context.props(), &path);
                return false;
            }
            Message::Heard(request, _) if request.strong_count() == 0 => return false,
            Message::Heard(_, answer) => *answer,
            other => other,
        };
        self.refusal = self.handle(context, message).err();
        self.run_next_job(context);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        panel::panel(self, context.props(), context.link().callback(|message| message))
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let is_ready = self.sheet.is_some() && self.is_live(context.props());
        if let Some(palette) = &mut self.palette {
            palette.reveal(&self.node);
        } else if let Some(path) = self.wanted_focus.take_if(|_| is_ready) {
            focus(&self.node, &path);
        }
    }
}

/// Sends a request whose answer comes back as a message.
fn send<R: Ask + 'static>(
    context: &Context<Builder>,
    request: R,
    message: impl Fn(R::Answer) -> Message + 'static,
) -> Sent {
    let is_wanted = Rc::new(());
    let asked = Rc::downgrade(&is_wanted);
    let hear = context.link().callback(move |own| Message::Heard(asked.clone(), Box::new(own)));
    let pending = ask(request, move |news| match news {
        News::Answered(answer) => hear.emit(message(answer)),
        News::Failed(reason) => hear.emit(Message::Failed(reason)),
        News::Working(_) => {}
    });
    Sent { _pending: pending, _is_wanted: is_wanted }
}

fn place(source: &str, sheet: &Sheet, path: Path) -> Place {
    Place { source: source.to_owned(), language: sheet.language, start: sheet.start, path }
}

impl Builder {
    /// Brings the blocks up to date with the page's analysis.
    fn follow(&mut self, context: &Context<Self>) {
        let props = context.props();
        let analysis = &props.analysis;
        let is_behind = self.is_live(props) && !Rc::ptr_eq(&analysis.input, &self.source);
        if is_behind || self.followed.as_ref().is_some_and(|old| Rc::ptr_eq(old, analysis)) {
            return;
        }
        let sheet = analysis.blocks.as_ref().and_then(|blocks| blocks.sheet.clone());
        if sheet.as_ref().map(|sheet| sheet.start) != self.sheet.as_ref().map(|sheet| sheet.start) {
            (self.palette, self.draft, self.refusal) = (None, None, None);
        }
        (self.sheet, self.source) = (sheet, analysis.input.clone());
        self.followed = Some(analysis.clone());

        let request = analysis.pasted.as_ref().and_then(|pasted| {
            let mut panes = analysis.panes.iter();
            let pane = panes.find(|pane| pane.options.target.is_msvc() == pasted.is_msvc())?;
            Some(OpenSymbol { symbol: pasted.symbol.to_string(), options: pane.options.clone() })
        });
        self.opening = None;
        self.opening_request =
            request.map(|request| send(context, request, |own| Message::Opened(own.into())));
    }

    /// The text has changed by other hands, so whatever was under way no longer applies.
    fn yield_to_page(&mut self) {
        // After an undo the keyboard stays where it was, though the blocks are drawn anew.
        let has_focus = self.node.cast::<Element>().is_some_and(|node| {
            node.matches(":has([data-path]:focus, .palette:focus-within)") == Ok(true)
        });
        let focused = || keys::path_of(&gloo::utils::document().active_element()?);
        if has_focus {
            self.wanted_focus = self.palette.as_ref().map(|own| own.path.clone()).or_else(focused);
        }
        (self.palette, self.draft, self.refusal, self.running) = (None, None, None, None);
        self.typed_over = None;
        self.jobs.clear();
    }

    /// Whether the blocks are those of the text as it stands. If not, a change would lose text.
    fn is_live(&self, props: &Props) -> bool {
        Rc::ptr_eq(&self.source, &props.view.document.input)
    }

    /// What the blocks give to the symbol in focus, once the analysis has caught up with them.
    fn bytes<'a>(&self, props: &'a Props) -> Option<&'a Bytes> {
        let is_current = Rc::ptr_eq(&props.analysis.input, &self.source);
        props.analysis.blocks.as_ref().filter(|_| is_current)?.bytes.get(props.pane)?.as_ref()
    }

    fn handle(&mut self, context: &Context<Self>, message: Message) -> Result<(), String> {
        let props = context.props();
        match message {
            Message::Edit(path, edit) => {
                self.draft = None;
                self.jobs.push_back(Job::Edit(Some(path), edit));
            }
            Message::Type(path, text) => {
                let earlier = self.draft.replace((path.clone(), text.clone()));
                let is_first = earlier.is_none_or(|(own, _)| own != path);
                self.jobs.push_back(Job::Type { path, text: text.trim().to_owned(), is_first });
            }
            Message::Leave => self.draft = None,
            Message::Open(path, slot, query) => self.open(context, path, slot, query),
            Message::Search(query) => {
                if let Some(Palette { path, slot, .. }) = &self.palette {
                    self.open(context, path.clone(), *slot, query);
                }
            }
            Message::Highlight(index) => {
                self.palette.iter_mut().for_each(|palette| palette.active = index)
            }
            Message::Enter => self.choose(None),
            Message::Pick(index) => self.choose(Some(index)),
            Message::Close(returns) => self.close(returns),
            Message::Start(index) => self.jobs.push_back(Job::Start(index)),
            Message::OpenPasted => self.open_pasted(props),
            Message::Point(_) | Message::Heard(..) => {}
            Message::Edited(outcome) => return self.finish_job(context, *outcome),
            Message::Listed(offers) => {
                if let Some(palette) = &mut self.palette {
                    (palette.offers, palette.listing) = (offers, None);
                }
                // A refusal stays until the user does something.
                return self.refusal.take().map_or(Ok(()), Err);
            }
            Message::Opened(opening) => (self.opening, self.opening_request) = (*opening, None),
            Message::Failed(reason) => {
                self.yield_to_page();
                self.opening_request = None;
                return Err(reason);
            }
        }
        Ok(())
    }

    fn place(&self, path: Path) -> Option<Place> {
        Some(place(&self.source, self.sheet.as_ref()?, path))
    }

    fn open(&mut self, context: &Context<Self>, path: Path, slot: Slot, query: String) {
        let request =
            self.place(path.clone()).map(|place| ListOffers { place, slot, query: query.clone() });
        let mut palette = Palette::new(path, slot, query, self.palette.take());
        palette.listing = request.map(|request| send(context, request, Message::Listed));
        self.palette = Some(palette);
    }

    fn close(&mut self, returns: bool) {
        let Some(palette) = self.palette.take() else { return };
        // What was chosen in it still happens.
        for job in &mut self.jobs {
            if let Job::Edit(path @ None, _) = job {
                *path = Some(palette.path.clone());
            }
        }
        self.wanted_focus = returns.then_some(palette.path);
    }

    /// Takes an offer on screen or else the active one, and clears the search for the next word.
    fn choose(&mut self, picked: Option<usize>) {
        let Some(palette) = &mut self.palette else { return };
        // Offers that are still those of an earlier query say nothing of what Enter means.
        let is_current = palette.listing.is_none() && self.jobs.is_empty();
        let index = picked.or(is_current.then_some(palette.active));
        let offer = index.and_then(|index| palette.offers.offers.get(index));
        let offer = offer.map(|offer| (offer.group.clone(), offer.label.clone()));
        let query = std::mem::take(&mut palette.query);
        self.jobs.push_back(Job::Edit(None, Edit::Choose { slot: palette.slot, query, offer }));
    }

    fn open_pasted(&mut self, props: &Props) {
        let Some(Opening { source, mut options, entity, variant, .. }) = self.opening.take() else {
            return;
        };
        // The MSVC pane's compiler and library are derived from the page's, and must not replace them.
        if options.target.is_msvc() {
            let page = &props.analysis.settings(&props.view.document).options;
            (options.compiler, options.stdlib) = (page.compiler, page.stdlib);
        }
        props.view.dispatch.emit(Action::Open { text: source, options, entity, variant });
        self.wanted_focus = Some(paths::FUNCTION.to_vec());
    }

    fn run_next_job(&mut self, context: &Context<Self>) {
        let Some(job) = self.jobs.front().filter(|_| self.running.is_none()) else { return };
        let Props { view, analysis, .. } = context.props();
        let panes: Vec<Options> = sides(&view.document).into_iter().map(|(_, own)| own).collect();
        let done = |outcome| Message::Edited(Box::new(outcome));
        let change = |place, edit| {
            let request = EditBlocks { place, edit, panes: panes.clone(), entity: analysis.entity };
            (send(context, request, done), self.source.clone())
        };
        self.running = match job {
            &Job::Start(starter) => {
                let (text, language) = (&view.document.input, view.document.options.language);
                let request =
                    StartDeclaration { source: text.to_string(), language, starter, panes };
                Some((send(context, request, done), text.clone()))
            }
            Job::Edit(path, edit) => {
                let path = path.clone().or(self.palette.as_ref().map(|own| own.path.clone()));
                path.and_then(|path| self.place(path)).map(|place| change(place, edit.clone()))
            }
            Job::Type { path, text, is_first } => {
                if *is_first || self.typed_over.is_none() {
                    self.typed_over = self.sheet.clone().map(|sheet| (self.source.clone(), sheet));
                }
                self.typed_over.as_ref().map(|(source, sheet)| {
                    change(place(source, sheet, path.clone()), Edit::Rename(text.clone()))
                })
            }
        };
        if self.running.is_none() {
            self.jobs.clear();
        }
    }

    fn finish_job(
        &mut self,
        context: &Context<Self>,
        outcome: Result<Edited, String>,
    ) -> Result<(), String> {
        let (Some(job), Some((_, text))) = (self.jobs.pop_front(), self.running.take()) else {
            return Ok(());
        };
        let view = &context.props().view;
        if !Rc::ptr_eq(&text, &view.document.input) {
            return Err("mend the source first".into());
        }
        let Edited { source, entity, sheet, focus } =
            outcome.inspect_err(|_| self.take_back(context.props(), &job))?;
        (self.source, self.sheet) = (source.into(), sheet);
        let mut field = None;
        match job {
            Job::Type { path, .. } => field = Some(path),
            Job::Edit(_, Edit::Add) => self.open(context, focus, Slot::Type, String::new()),
            Job::Edit(None, _) => self.go_on_from(context, focus),
            // Its palette was closed meanwhile, and another may be open by now.
            Job::Edit(Some(_), Edit::Choose { .. }) => {}
            _ => (self.palette, self.wanted_focus) = (None, Some(focus)),
        }
        view.dispatch.emit(Action::Built { text: self.source.clone(), entity, field });
        Ok(())
    }

    /// A choice that is refused leaves its query to be mended, and a name leaves the old name.
    fn take_back(&mut self, props: &Props, job: &Job) {
        match job {
            Job::Edit(_, Edit::Choose { query, .. }) => {
                if let Some(palette) = self.palette.as_mut().filter(|own| own.query.is_empty()) {
                    palette.query.clone_from(query);
                }
            }
            Job::Type { path, .. } => {
                let old = self.typed_over.clone().filter(|(text, _)| *text != self.source);
                let Some((text, sheet)) = old else { return };
                (self.source, self.sheet) = (text.clone(), Some(sheet));
                let (entity, field) = (props.analysis.entity, Some(path.clone()));
                props.view.dispatch.emit(Action::Built { text, entity, field });
            }
            _ => {}
        }
    }

    /// After a wrapper the palette stays on the same type, so that one can go on as one reads aloud.
    fn go_on_from(&mut self, context: &Context<Self>, focus: Path) {
        let Some(Palette { path, slot, query, .. }) = &self.palette else { return };
        let (opened_at, slot, query) = (path.clone(), *slot, query.clone());
        let block = self.sheet.as_ref().and_then(|sheet| sheet.root.at(&focus));
        let is_plain =
            block.is_some_and(|block| block.kind == Kind::Name && block.children.is_empty());
        if slot == Slot::Type && focus.len() > opened_at.len() && is_plain {
            self.open(context, focus, slot, query);
        } else if slot == Slot::Type && !query.is_empty() {
            // Letters typed at a type start a new search there.
            self.open(context, opened_at, slot, query);
        } else {
            self.close(true);
            self.wanted_focus =
                Some(if matches!(slot, Slot::Scope | Slot::Head) { focus } else { opened_at });
        }
    }

    fn point(&self, props: &Props, path: &[usize]) {
        let Some(block) = self.sheet.as_ref().and_then(|sheet| sheet.root.at(path)) else { return };
        let symbol = self.bytes(props).and_then(|bytes| {
            let own = bytes.contributions.iter().find(|contribution| contribution.path == path)?;
            Some((bytes.symbol.as_str().into(), own.whole.clone()))
        });
        if block.kind != Kind::Function || !paths::is_outermost(path) {
            let selection = Selection { source: Some(block.anchor.clone()), symbol };
            props.view.dispatch.emit(Action::Select(selection));
        }
    }
}

/// Focuses a block or else the nearest one around it, and selects the text of a field.
fn focus(node: &NodeRef, path: &[usize]) {
    let at = |length: usize| {
        find(node, &format!("[data-path='{}']", keys::path_attribute(&path[..length])))
    };
    if let Some(element) = (0..=path.len()).rev().find_map(at).or_else(|| find(node, "[data-path]"))
    {
        element.focus().ok();
        if let Some(field) = element.dyn_ref::<web_sys::HtmlInputElement>() {
            field.select();
        }
    }
}
