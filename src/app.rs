//! The bar and the current view.

use std::rc::Rc;

use gloo::utils::{document_element, window};
use web_sys::Element;
use yew::prelude::*;

use crate::address::{address, from_address, use_address};
use crate::files::Files;
use crate::same::same;
use crate::selection::Selection;
use crate::share::embed::{Embed, full_address};
use crate::share::{Share, caption, use_title};
use crate::state::{Action, Dispatch, Document, State, View, use_page_state};
use crate::undo::Way;
use crate::widgets::Examples;
use crate::widgets::controls::{button, sign_button};
use crate::widgets::prose::{Tone, callout, message, prose};
use crate::widgets::undoing::use_undo_keys;
use crate::{browser, diff::Diff, explore::Explore, learn::Learn, permalink, targets::Targets};

/// The parts of the page in which the pointer selects.
const POINTABLE: &str =
    ".symbol, .spelled-text, .entity, .diagram, .tree, .tables, .costs, .editor, .builder";

/// What every view takes.
#[derive(Clone, Properties)]
pub struct ViewProps {
    pub document: Rc<Document>,
    pub selection: Selection,
    /// [`State::caret`].
    pub caret: Option<usize>,
    pub files: Rc<Files>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub dispatch: Dispatch,
}

impl ViewProps {
    pub fn new(state: &State, dispatch: Dispatch) -> Self {
        Self {
            document: state.document.clone(),
            selection: state.selection.clone(),
            caret: state.caret,
            files: state.files.clone(),
            can_undo: state.history.can_go(Way::Undo),
            can_redo: state.history.can_go(Way::Redo),
            dispatch,
        }
    }
}

/// The caret and the history change only with the document.
impl PartialEq for ViewProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.document, &other.document)
            && Rc::ptr_eq(&self.files, &other.files)
            && self.selection == other.selection
            && self.dispatch == other.dispatch
    }
}

#[component]
pub fn App() -> Html {
    let start = || {
        let (document, notice) = from_address();
        State { document: document.into(), notice, ..State::default() }
    };
    let (state, dispatch) = use_page_state(&start);
    use_address(&state, &dispatch);
    use_undo_keys(&dispatch);
    use_title(&state);

    let document = state.document.clone();
    let props = ViewProps::new(&state, dispatch.clone());
    let view = match document.view {
        _ if document.is_embedded => html! { <Embed ..props /> },
        View::Explore => html! { <Explore ..props /> },
        View::Targets => html! { <Targets ..props /> },
        View::Diff => html! { <Diff ..props /> },
        View::Learn => html! { <Learn ..props /> },
    };
    let follower = dispatch.clone();
    let tabs = View::ALL.map(|view| {
        let key = permalink::view_key(view);
        html! { <a href={format!("#v=1&view={key}")} data-view={key} aria-current={(view == document.view).then_some("page")}>{view.title()}</a> }
    });
    let follow = Callback::from(move |event| follow_link(&event, &follower));
    let complete = {
        let state = state.clone();
        Callback::from(move |event: Event| {
            complete_link(&event, &state);
        })
    };
    let notice = state.notice.as_ref().map(|notice| {
        let dismiss = button("link", "Dismiss", dispatch.reform(|()| Action::DismissNotice));
        html! { <div role="alert">{callout(Tone::Warning, html! { <p>{prose(notice)}{" "}{dismiss}</p> })}</div> }
    });
    let unpoint = dispatch.filter_reform(|event: PointerEvent| {
        let pointable = event.target_unchecked_into::<Element>().closest(POINTABLE).ok()?;
        pointable.is_none().then_some(Action::Unpoint)
    });
    let onpointerover = Callback::from(move |event| {
        unpoint.emit(event);
    });
    if document.is_embedded {
        let onclick = move |event: MouseEvent| {
            open_outside(&event, &state);
        };
        return html! { <main class="embedded" {onclick} {onpointerover}>{notice}{view}</main> };
    }
    let too_long = (!permalink::fits(&document)).then(|| {
        message(
            Tone::Note,
            "This much text does not fit in a link: the address and Share hold only your settings.",
        )
    });
    html! {
        <>
            <header class="bar" onpointerover={&onpointerover}>
                <h1><img src="icon.svg" alt="" width="26" height="26" />{"Manglescope"}</h1>
                <nav aria-label="Views" onclick={&follow} onpointerdown={complete.reform(Into::into)} onfocusin={complete.reform(Into::into)}>{for tabs}</nav>
                <p class="introduction">if document.view == View::Explore { {"C++ name mangling, byte by byte. "}<span>{"Type a declaration, or paste a symbol. "}</span><a href="manual/page.html">{"Manual"}</a> }</p>
                <Examples />
                <Share document={same(&document)} selection={state.selection.clone()} staged={state.staged.clone().filter(|_| !state.is_stale)} is_stale={state.is_stale} {dispatch} />
                {sign_button("◐", "Switch between light and dark".to_owned(), Callback::from(|()| switch_theme()))}
            </header>
            <main class="stack" {onpointerover} onclick={follow} onpointerdown={complete.reform(Into::into)} onfocusin={complete.reform(Into::into)}>{notice}{too_long}{caption(&document)}{view}</main>
            <footer class="footer">{"Everything runs in your browser. Nothing that you type leaves it."}</footer>
        </>
    }
}

/// The link within the page at which an event happened, and what following it does.
fn link_at(event: &Event) -> Option<(Element, Action)> {
    let target = event.target_unchecked_into::<Element>();
    let link = target.closest("[data-view], [data-lesson], [data-rule]").ok()??;
    let [view, lesson, rule] =
        ["data-view", "data-lesson", "data-rule"].map(|name| link.get_attribute(name));
    let view = View::ALL.into_iter().find(|&own| Some(permalink::view_key(own)) == view);
    Some((link, view.map_or(Action::Learn { lesson, rule }, Action::Show)))
}

fn follow_link(event: &MouseEvent, dispatch: &Dispatch) {
    let opens_elsewhere = event.ctrl_key() || event.meta_key() || event.shift_key();
    if let Some((_, action)) = link_at(event).filter(|_| !opens_elsewhere) {
        event.prevent_default();
        dispatch.emit(action);
    }
}

/// In a frame, a link within the page opens in a new tab.
fn open_outside(event: &MouseEvent, state: &State) -> Option<()> {
    let address = match link_at(event) {
        Some((_, action)) => full_address(&state.after(action)),
        None => {
            let link = event.target_unchecked_into::<Element>().closest("a[href]:not([target])");
            link.ok()??.get_attribute("href")?
        }
    };
    event.prevent_default();
    window().open_with_url_and_target_and_features(&address, "_blank", "noopener").ok().map(drop)
}

/// Puts the whole state in a link that is about to be used, perhaps for another tab. Doing so for
/// every link would slow each keystroke.
fn complete_link(event: &Event, state: &State) -> Option<()> {
    let (link, action) = link_at(event).filter(|(link, _)| link.has_attribute("href"))?;
    link.set_attribute("href", &address(&state.after(action))).ok()
}

fn switch_theme() {
    let theme = if browser::is_dark() { "light" } else { "dark" };
    document_element().set_attribute("data-theme", theme).ok();
    browser::remember("manglescope.theme", theme);
}
