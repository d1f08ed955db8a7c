//! The builder: the declaration in focus, as blocks.
//!
//! The source is its only state. Blocks are read from the source, and a change to one is a change
//! to the source.

mod draw;
mod history;
mod keys;
mod palette;
mod panel;
mod pasted;
mod rows;

use std::rc::Rc;

use manglescope::Language;
use manglescope::blocks::{Change, Contribution, Kind, Path, Sheet, Slot, contributions, starters};
use manglescope::scan::Input;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::app::ViewProps;
use crate::explore::analysis::Analysis;
use crate::explore::sides::sides;
use crate::selection::{Explained, Selection};
use crate::state::{Action, Focus};
use history::History;
use palette::Palette;
use pasted::Opening;

/// How many entities after the one in focus are tried, where that has no blocks.
const MOST_TRIED: usize = 4;

#[derive(Properties)]
pub struct Props {
    pub view: ViewProps,
    /// The one whose symbols show. It may be of an earlier text.
    pub analysis: Rc<Analysis>,
    /// The symbol in focus.
    pub explained: Option<Explained>,
}

/// The page is drawn only when its state has changed, and the builder follows it.
impl PartialEq for Props {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[derive(Clone)]
pub enum Message {
    Change(Path, Change),
    /// Gives a list a new item, and opens the palette on it.
    Add(Path),
    /// Text was typed in the field of a block.
    Type(Path, String),
    /// The focus has left a field.
    Leave,
    Open(Path, Slot, String),
    Search(String),
    Highlight(usize),
    Choose(usize),
    /// Closes the palette, and says whether the focus returns to its block.
    Close(bool),
    /// Redoes, or undoes.
    Go(bool),
    /// Adds one of the language's starters to the source.
    Start(usize),
    OpenPasted,
    Point(Path),
}

#[derive(Default)]
pub struct Builder {
    node: NodeRef,
    sheet: Option<Sheet>,
    /// The analysis and the entity that the sheet was read for.
    read_for: Option<(Rc<Analysis>, usize)>,
    /// The sheet's own symbol, where the entity in focus has no blocks: a class, say.
    stand_in: Option<Explained>,
    contributions: Vec<Contribution>,
    opening: Option<Opening>,
    history: History,
    palette: Option<Palette>,
    /// The page's source, then each that the builder has sent it since. Keys can come faster than
    /// the page is drawn.
    unconfirmed: Vec<Rc<str>>,
    /// What a field holds that the source could not take.
    draft: Option<(Path, String)>,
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
        builder.follow(context.props());
        builder
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if old.view.document.options.language != context.props().view.document.options.language {
            self.history = History::default();
        }
        self.follow(context.props());
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        if let Message::Point(path) = message {
            self.point(props, &path);
            return false;
        }
        self.refusal = self.handle(props, message).err();
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        panel::panel(self, context.props(), context.link().callback(|message| message))
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if let Some(palette) = &mut self.palette {
            palette.reveal(&self.node);
        } else if let Some(path) = self.wanted_focus.take_if(|_| self.unconfirmed.is_empty()) {
            focus(&self.node, &path);
        }
    }
}

impl Builder {
    /// Brings the blocks up to date with the page.
    fn follow(&mut self, props: &Props) {
        let (document, analysis) = (&props.view.document, &props.analysis);
        if self.unconfirmed.contains(&document.input)
            && self.unconfirmed.last() != Some(&document.input)
        {
            return;
        }
        self.unconfirmed.clear();
        if analysis.kind != Input::Log {
            self.history
                .record((document.input.clone(), document.focus.entity), Some("source".into()));
        }
        // A long source is mangled slowly, and meanwhile the blocks of the last change stay.
        if analysis.input != document.input && self.is_live(&document.input) {
            return self.contributions.clear();
        }
        let entity = analysis.clamp(document.focus.entity);
        if self
            .read_for
            .as_ref()
            .is_none_or(|(old, old_entity)| !Rc::ptr_eq(old, analysis) || *old_entity != entity)
        {
            let language = document.options.language;
            let read = |entity| {
                let own = analysis.entity(entity);
                let sheet = Sheet::read(&analysis.input, own.span.start, language)?;
                (!sheet.is_neighbour_of(&own.name)).then_some((sheet, entity))
            };
            let count = if analysis.pasted.is_some() { 0 } else { analysis.entity_count() };
            let (sheet, own) = (entity..count).take(MOST_TRIED).find_map(read).unzip();
            if sheet.as_ref().map(|sheet| &sheet.root)
                != self.sheet.as_ref().map(|sheet| &sheet.root)
            {
                (self.palette, self.draft, self.refusal) = (None, None, None);
            }
            self.stand_in = own.filter(|&own| own != entity).and_then(|own| {
                Some(Explained::produced(analysis.entity(own).symbols.first()?, language))
            });
            (self.sheet, self.opening) = (sheet, pasted::opening(analysis));
            self.read_for = Some((analysis.clone(), entity));
        }
        let linked = self.sheet.as_ref().zip(self.explained(props));
        self.contributions = linked
            .map(|(sheet, own)| contributions(&sheet.root, &own.symbol, &own.source_links))
            .unwrap_or_default();
    }

    /// The symbol whose bytes the blocks show.
    fn explained<'a>(&'a self, props: &'a Props) -> Option<&'a Explained> {
        self.stand_in.as_ref().or(props.explained.as_ref())
    }

    /// Whether the blocks are those of the text as it stands. If not, a change would lose text.
    fn is_live(&self, input: &Rc<str>) -> bool {
        self.sheet
            .as_ref()
            .is_some_and(|sheet| *sheet.source() == **self.unconfirmed.last().unwrap_or(input))
    }

    fn handle(&mut self, props: &Props, message: Message) -> Result<(), String> {
        let document = &props.view.document;
        match message {
            Message::Change(path, change) => {
                self.wanted_focus = Some(self.change(props, &path, &change, None)?);
                self.palette = None;
            }
            Message::Add(path) => {
                let item = self
                    .sheet
                    .as_ref()
                    .and_then(|sheet| Some(sheet.new_item(sheet.root.at(&path)?)));
                let added =
                    self.change(props, &path, &Change::Append(item.unwrap_or_default()), None)?;
                self.open(added, Slot::Type, String::new());
            }
            Message::Type(path, text) => {
                let change = Change::Rename(text.trim().to_owned());
                self.draft = Some((path.clone(), text));
                self.change(props, &path, &change, Some(keys::path_attribute(&path)))?;
            }
            Message::Leave => self.draft = None,
            Message::Open(path, slot, query) => self.open(path, slot, query),
            Message::Search(query) => {
                if let Some(Palette { path, slot, .. }) = self.palette.take() {
                    self.open(path, slot, query);
                }
            }
            Message::Highlight(index) => {
                self.palette.iter_mut().for_each(|palette| palette.active = index)
            }
            Message::Choose(index) => self.choose(props, index)?,
            Message::Close(returns) => {
                if let Some(palette) = self.palette.take() {
                    self.wanted_focus = returns.then_some(palette.path);
                }
            }
            Message::Go(forward) => {
                if let Some((source, entity)) = self.history.go(forward) {
                    let has_focus = self.node.cast::<Element>().is_some_and(|node| {
                        node.matches(":has([data-path]:focus, .palette)") == Ok(true)
                    });
                    let path = self
                        .palette
                        .take()
                        .map(|palette| palette.path)
                        .or_else(|| keys::path_of(&gloo::utils::document().active_element()?));
                    (self.draft, self.wanted_focus) = (None, path.filter(|_| has_focus));
                    self.commit(props, &source, Focus { entity, ..document.focus }, None);
                }
            }
            Message::Start(index) => {
                let (source, start) =
                    starters(&document.input, document.options.language)[index].1();
                let entity = analyse(props, &source)
                    .entity_at(start)
                    .ok_or("mend the source first: nothing after its error can be read")?;
                self.commit(props, &source, Focus { entity, variant: 0, ..document.focus }, None);
                // A Numba function's name comes after that of its module.
                let part = usize::from(document.options.language == Language::Numba);
                self.wanted_focus = Some(vec![0, 0, part]);
            }
            Message::OpenPasted => {
                if let Some(Opening { source, focus, options, .. }) = self.opening.take() {
                    let page = props.analysis.settings(document);
                    // The MSVC pane's options are derived from the page's, and must not replace them.
                    let options =
                        if options.target.is_msvc() { page.options.clone() } else { options };
                    if options != document.options {
                        props.view.dispatch.emit(Action::Options(options));
                    }
                    self.commit(props, &source, focus, None);
                    self.wanted_focus = Some(vec![0, 1]);
                }
            }
            Message::Point(_) => {}
        }
        Ok(())
    }

    fn open(&mut self, path: Path, slot: Slot, query: String) {
        self.palette = self.sheet.as_ref().map(|sheet| Palette::new(sheet, path, slot, query));
    }

    /// After a wrapper the palette stays on the same type, so that one can go on as one reads aloud.
    fn choose(&mut self, props: &Props, index: usize) -> Result<(), String> {
        let Some(palette) = &mut self.palette else { return Ok(()) };
        let offer = palette.offers.get(index).ok_or("nothing matches that")?.clone();
        let (opened_at, slot) = (palette.path.clone(), palette.slot);
        palette.active = index;
        let focus = self.change(props, &offer.path, &offer.change, None)?;
        let is_plain = |sheet: &Sheet| {
            sheet
                .root
                .at(&focus)
                .is_some_and(|block| block.kind == Kind::Name && block.children.is_empty())
        };
        if slot == Slot::Type
            && focus.len() > opened_at.len()
            && self.sheet.as_ref().is_some_and(is_plain)
        {
            self.open(focus, slot, String::new());
        } else {
            (self.palette, self.wanted_focus) = (
                None,
                Some(if matches!(slot, Slot::Scope | Slot::Head) { focus } else { opened_at }),
            );
        }
        Ok(())
    }

    /// Makes a change unless the blocks' rules or the front end refuse it.
    fn change(
        &mut self,
        props: &Props,
        path: &[usize],
        change: &Change,
        field: Option<String>,
    ) -> Result<Path, String> {
        let document = &props.view.document;
        let sheet = self
            .sheet
            .as_ref()
            .filter(|_| self.is_live(&document.input))
            .ok_or("mend the source first")?;
        let edited = sheet.apply(path, change)?;
        let (source, landmark) = (edited.sheet.source(), edited.sheet.landmark());
        let analysis = analyse(props, source);
        let known = props.analysis.errors();
        if let Some(error) = analysis
            .errors()
            .into_iter()
            .find(|error| known.iter().all(|old| old.message != error.message))
        {
            let advice = ". Its class and its definition both declare it, and blocks change only one: change both in the text";
            return Err(error.message + if sheet.is_defined_apart() { advice } else { "" });
        }
        let why_none = || {
            analysis
                .errors_of(0)
                .next()
                .map_or("that would leave no symbol to show".to_owned(), |error| {
                    error.message.clone()
                })
        };
        let innermost = analysis.entity_at(landmark).ok_or_else(why_none)?;
        // The instantiations of a template share its text.
        let same = analysis.clamp(document.focus.entity);
        let entity = if analysis.entity(same).span == analysis.entity(innermost).span {
            same
        } else {
            innermost
        };
        self.commit(props, source, Focus { entity, ..document.focus }, field);
        self.sheet = Some(edited.sheet);
        self.contributions.clear();
        Ok(edited.focus)
    }

    fn commit(&mut self, props: &Props, source: &str, focus: Focus, field: Option<String>) {
        let shared = Rc::<str>::from(source);
        self.unconfirmed.extend([props.view.document.input.clone(), shared.clone()]);
        self.history.record((shared, focus.entity), field);
        props.view.dispatch.emit(Action::Input(source.to_owned()));
        props.view.dispatch.emit(Action::Focus(focus));
    }

    fn point(&self, props: &Props, path: &[usize]) {
        let Some(block) = self.sheet.as_ref().and_then(|sheet| sheet.root.at(path)) else { return };
        let own = self.contributions.iter().find(|contribution| contribution.path == path);
        let symbol = self
            .explained(props)
            .zip(own)
            .map(|(explained, own)| (explained.symbol.clone(), own.whole.clone()));
        if block.kind != Kind::Function || path.len() > 2 {
            props
                .view
                .dispatch
                .emit(Action::Select(Selection { source: Some(block.anchor.clone()), symbol }));
        }
    }
}

fn analyse(Props { view, .. }: &Props, source: &str) -> Analysis {
    let mut analysis = Analysis::new(source.into(), view.document.options.language);
    sides(&view.document).into_iter().for_each(|side| analysis.add_pane(side));
    analysis
}

fn find(node: &NodeRef, selector: &str) -> Option<HtmlElement> {
    node.cast::<Element>()?.query_selector(selector).ok()??.dyn_into().ok()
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
