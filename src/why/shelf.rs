//! The list of the dropped files.

use yew::prelude::*;

use crate::files::{self, Change, Dropped, Files};
use crate::state::{Action, Dispatch, View};
use crate::widgets::controls::{Chooser, button, file_chooser, sign_button};
use crate::widgets::prose::{Tone, message, panel};

/// `invitation` shows while there is no file.
pub fn shelf(files: &Files, invitation: &str, dispatch: &Dispatch) -> Html {
    let own = dispatch.clone();
    let on_choose = Callback::from(move |files| files::add(files, &own));
    let chooser = html! { <span class="cluster push">{file_chooser(Chooser::Files, "add-files", &on_choose)}</span> };
    let body = html! {
        <>
            if files.all.is_empty() { <p class="hint">{invitation}</p> }
            {for files.all.iter().map(|own| row(own, dispatch))}
            <p class="hint">{"Files are read in this browser, and no link holds them."}</p>
        </>
    };
    panel("shelf", "Files", chooser, body)
}

fn row(Dropped { name, read }: &Dropped, dispatch: &Dispatch) -> Html {
    let change = |change: fn(String) -> Change| {
        let name = name.clone();
        dispatch.reform(move |()| Action::Files(change(name.clone())))
    };
    let (browse, own) = (change(|name| Change::Browse(Some(name))), dispatch.clone());
    let browse = browse.reform(move |()| own.emit(Action::Show(View::Explore)));
    let state = match read {
        None => {
            html! { <><code>{name}</code><progress aria-label={format!("Reading {name}")} /></> }
        }
        Some(Ok(_)) => html! { <><code>{name}</code>{button("link", "Symbols", browse)}</> },
        Some(Err(reason)) => message(Tone::Error, &format!("{reason}.")),
    };
    html! { <div class="file" data-testid="file">{state}{sign_button("×", format!("Remove {name}"), change(Change::Remove))}</div> }
}
