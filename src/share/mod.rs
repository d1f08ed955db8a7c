//! Share: the link, and the other ways of taking what is on screen elsewhere.

pub mod embed;
mod picture;
mod snippets;
mod stage;

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gloo::utils::document;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::address::address;
use crate::document::CAPTION_LETTERS;
use crate::learn::quiz::without_answer;
use crate::same::Same;
use crate::selection::Selection;
use crate::state::{Action, Dispatch, Document, State, View};
use crate::text::shortened;
use crate::widgets::controls::{copy_text, slow_copy_button};
use crate::widgets::popup::{Closers, closers};
use crate::widgets::prose::{Tone, message};
use crate::widgets::slot;
use crate::{examples, learn};
use picture::Picture;
pub use stage::{Stage, Staged};

const NAME: &str = "Manglescope";
const FIRST_TITLE: &str = "Manglescope: C++ name mangling, byte by byte";
const TITLE_BYTES: usize = 100;
/// A new title is slow to set, so it waits for a pause in the typing.
const TITLE_MILLISECONDS: u32 = 150;
const STALE: &str = "The result on screen is that of an earlier text, so there is no picture, and the Markdown has only the link. The link holds the text as it is now.";

/// What the page shows, in a few words. The first screen has nothing to say beyond the page's name.
fn subject(document: &Document, staged: Option<&Staged>) -> Option<String> {
    let is_first = *document.input == *examples::starter(document.options.language);
    let entity = staged.filter(|_| !is_first).map(|Staged { explained, .. }| {
        let summary = explained.explanation.summary.as_ref();
        summary.map_or_else(|| explained.symbol.to_string(), |own| own.qualified_name())
    });
    let subject = match document.view {
        _ if !document.caption.is_empty() => document.caption.clone(),
        View::Explore => entity?,
        View::Learn => entity.unwrap_or_else(|| learn::title(document)),
        view => view.title().to_owned(),
    };
    Some(shortened(&subject, TITLE_BYTES))
}

/// Names the tab, its entries in the history, and a preview that is made by running the page.
#[hook]
pub fn use_title(state: &State) {
    let subject = subject(&state.document, state.staged.as_ref());
    use_effect_with(subject, |subject| {
        let title =
            subject.as_ref().map_or(FIRST_TITLE.to_owned(), |own| format!("{own} · {NAME}"));
        let timer = Timeout::new(TITLE_MILLISECONDS, move || set_title(&title));
        || drop(timer)
    });
}

fn set_title(title: &str) {
    document().set_title(title);
    if let Ok(Some(tag)) = document().query_selector("meta[property='og:title']") {
        tag.set_attribute("content", title).ok();
    }
}

/// The caption that came with a link. It says so, since anyone can write one.
pub fn caption(document: &Document) -> Html {
    let text = &document.caption;
    slot((!text.is_empty()).then(|| html! { <p class="link-caption"><span>{"Caption"}</span><bdi data-testid="caption">{text}</bdi></p> }))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Same<Document>,
    pub selection: Selection,
    /// `None` too while the results are stale.
    pub staged: Option<Staged>,
    pub is_stale: bool,
    pub dispatch: Dispatch,
}

/// Pressing it copies the link at once, and offers the rest.
#[component]
pub fn Share(props: &Props) -> Html {
    let (node, is_open) = (use_node_ref(), use_state_eq(|| false));
    let on_press = {
        let (document, dispatch, is_open) =
            (props.document.clone(), props.dispatch.clone(), is_open.clone());
        // What is lit goes into the link, even if it was only pointed at.
        let staged = props
            .staged
            .as_ref()
            .filter(|own| own.read.is_none() && document.look.selected.is_none());
        let pointed = staged.and_then(|own| own.explained.selected(&props.selection));
        Callback::from(move |copy: Callback<String>| {
            let mut document = Document::clone(&document);
            if pointed.is_some() {
                Rc::make_mut(&mut document.look).selected = pointed.clone();
                dispatch.emit(Action::Look(Rc::unwrap_or_clone(document.look.clone())));
            }
            copy.emit(address(&without_answer(&document)));
            is_open.set(true);
        })
    };
    let setter = is_open.setter();
    let Closers { onkeydown, onfocusout, onclick } =
        closers(&node, Callback::from(move |()| setter.set(false)));
    let offers = is_open.then(|| html! { <><div class="backdrop" {onclick} />{offers(props)}</> });
    html! {
        <div class="share" ref={node} {onkeydown} {onfocusout}>
            {slow_copy_button("Share", "Share: copy a link to this state", on_press)}{slot(offers)}
        </div>
    }
}

fn offers(Props { document, staged, is_stale, dispatch, .. }: &Props) -> Html {
    let document = &Rc::new(without_answer(document));
    let link = address(document);
    let title = subject(document, staged.as_ref());
    let embedded = address(&Document { is_embedded: true, ..Document::clone(document) });
    let explanation = staged.as_ref().map(|own| &*own.explained.explanation);
    let rows = [
        ("Link", "Copy the link", link.clone()),
        (
            "Embed",
            "Copy the iframe snippet",
            snippets::iframe(&embedded, title.as_deref().unwrap_or(NAME)),
        ),
        ("Markdown", "Copy the Markdown", snippets::markdown(&link, document, explanation)),
    ];
    let row = |(name, action, text): (&'static str, &str, String)| {
        let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
        let shown = text.replace('\n', " ");
        html! { <><label>{name}<input type="text" readonly=true value={shown} onfocus={select} /></label>{copy_text(action, &text.into())}</> }
    };
    let oninput = dispatch.reform(|event: InputEvent| {
        Action::Caption(event.target_unchecked_into::<HtmlInputElement>().value())
    });
    let picture = staged
        .as_ref()
        .map(|staged| html! { <Picture document={document.clone()} staged={staged.clone()} /> });
    html! {
        <div class="offers panel" role="dialog" aria-label="Share">
            <div class="fields">
                <label class="whole">{"Caption"}<input type="text" value={document.caption.clone()} maxlength={CAPTION_LETTERS.to_string()} placeholder="Optional: what should the reader notice?" {oninput} /></label>
                {for rows.map(row)}
            </div>
            {slot(picture.or(is_stale.then(|| message(Tone::Warning, STALE))))}
        </div>
    }
}
