//! The bar and the current view.

use std::rc::Rc;

use gloo::utils::{document_element, window};
use web_sys::Element;
use yew::prelude::*;

use crate::history::{address, from_address, use_history};
use crate::state::{Action, Dispatch, Document, State, View};
use crate::widgets::Examples;
use crate::widgets::controls::{button, copy_button, sign_button};
use crate::widgets::prose::{Tone, callout, message, prose};
use crate::{browser, diff::Diff, explore::Explore, learn::Learn, permalink, targets::Targets};

/// What every view takes.
#[derive(Clone, Properties)]
pub struct ViewProps {
    pub document: Rc<Document>,
    pub selection: crate::selection::Selection,
    pub dispatch: Dispatch,
}

impl PartialEq for ViewProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.document, &other.document)
            && self.selection == other.selection
            && self.dispatch == other.dispatch
    }
}

#[component]
pub fn App() -> Html {
    let state = use_reducer(|| {
        let (document, notice) = from_address();
        State { document: document.into(), notice, ..State::default() }
    });
    let dispatcher = state.dispatcher();
    let dispatch: Dispatch = use_callback((), move |action, ()| dispatcher.dispatch(action));
    use_history(&state, &dispatch);

    let document = state.document.clone();
    let props = ViewProps {
        document: document.clone(),
        selection: state.selection.clone(),
        dispatch: dispatch.clone(),
    };
    let view = match document.view {
        View::Explore => html! { <Explore ..props /> },
        View::Targets => html! { <Targets ..props /> },
        View::Diff => html! { <Diff ..props /> },
        View::Learn => html! { <Learn ..props /> },
    };
    let tabs = View::ALL.map(|view| {
        let onclick = dispatch.reform(move |event: MouseEvent| { event.prevent_default(); Action::Show(view) });
        html! { <a href={format!("#v=1&view={}", permalink::view_key(view))} aria-current={(view == document.view).then_some("page")} {onclick}>{view.title()}</a> }
    });
    let notice = state.notice.as_ref().map(|notice| {
        let dismiss = button("link", "Dismiss", dispatch.reform(|()| Action::DismissNotice));
        html! { <div role="alert">{callout(Tone::Warning, html! { <p>{prose(notice)}{" "}{dismiss}</p> })}</div> }
    });
    let too_long = (!permalink::fits(&document)).then(|| {
        message(
            Tone::Note,
            "This much text does not fit in a link: the address and Share hold only your settings.",
        )
    });
    html! {
        <>
            <header class="bar">
                <h1><img src="icon.svg" alt="" width="26" height="26" />{"Manglescope"}</h1>
                <nav aria-label="Views">{for tabs}</nav>
                <Examples />
                {copy_button("Share", "Share: copy a link to this state", move || address(&document))}
                {sign_button("◐", "Switch between light and dark".to_owned(), Callback::from(|()| switch_theme()))}
            </header>
            <main class="stack" onclick={move |event| open_rule(&event, &dispatch)}>{notice}{too_long}{view}</main>
            <footer class="footer">{"Everything runs in your browser. Nothing that you type leaves it."}</footer>
        </>
    }
}

/// A link with `data-rule` opens that rule and, unlike its address, keeps the user's input.
fn open_rule(event: &MouseEvent, dispatch: &Dispatch) {
    let link = event.target_unchecked_into::<Element>().closest("[data-rule]").ok().flatten();
    if let Some(link) = link.filter(|_| !event.ctrl_key() && !event.meta_key()) {
        event.prevent_default();
        dispatch.emit(Action::Learn { lesson: None, rule: link.get_attribute("data-rule") });
    }
}

fn switch_theme() {
    let root = document_element();
    let prefers_dark = || {
        window()
            .match_media("(prefers-color-scheme: dark)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches())
    };
    let theme =
        if root.get_attribute("data-theme").map_or_else(prefers_dark, |theme| theme == "dark") {
            "light"
        } else {
            "dark"
        };
    root.set_attribute("data-theme", theme).ok();
    browser::remember("manglescope.theme", theme);
}
