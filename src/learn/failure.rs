//! A lesson's link error, which can be edited, over the verdict on it.

use std::rc::Rc;

use manglescope_protocol::binaries::ReadBinary;
use yew::prelude::*;

use crate::engine::use_answer_as;
use crate::same::same;
use crate::why::use_why;
use crate::widgets::Editor;
use crate::widgets::prose::{Tone, message};

/// What the verdict calls the listing.
pub const LIBRARY: &str = "libmill.a";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub log: &'static str,
    /// What `nm` says of the library, or nothing.
    pub listing: &'static str,
}

#[component]
pub fn Failure(&Props { log, listing }: &Props) -> Html {
    let log = use_state(|| Rc::<str>::from(log));
    let library = use_answer_as(listing, |listing: &&str| {
        let request = ReadBinary { name: LIBRARY.into(), bytes: listing.as_bytes().to_vec() };
        (!listing.is_empty()).then_some((request, |read: Result<_, _>| read.ok().map(Rc::new)))
    });
    let files = Vec::from_iter(library.last.as_deref().and_then(Option::as_ref).map(same));
    let why = use_why(library.status.is_done().then_some(&*log), files);
    let setter = log.setter();
    let on_input = Callback::from(move |text: String| setter.set(text.into()));
    html! {
        <div class="panel example failure">
            <Editor text={Rc::clone(&log)} label="A linker's log" hook="failure" is_shared=false {on_input} />
            if !listing.is_empty() { <pre><span class="hint">{format!("$ nm {LIBRARY}\n")}</span>{listing}</pre> }
            {why.draw(None)}
            if why.is_blank() { {message(Tone::Note, "There is no linker's complaint in this text.")} }
        </div>
    }
}
