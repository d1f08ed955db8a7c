//! Buttons, menus and fields.

use std::rc::Rc;

use web_sys::{File, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::{browser, files};

pub fn button(class: &'static str, text: &str, on_press: Callback<()>) -> Html {
    html! { <button type="button" {class} onclick={on_press.reform(drop)}>{text}</button> }
}

/// A button that shows only a sign, and has `label` for its name.
pub fn sign_button(sign: &'static str, label: String, on_press: Callback<()>) -> Html {
    html! { <button type="button" class="quiet sign" aria-label={label.clone()} title={label} onclick={on_press.reform(drop)}>{sign}</button> }
}

/// One of several values, as the two lists that a control needs.
pub struct Choice {
    labels: Vec<String>,
    current: Option<usize>,
    on_choose: Callback<usize>,
}

impl Choice {
    pub fn new<T: Clone + PartialEq + 'static>(
        values: impl IntoIterator<Item = T>,
        current: &T,
        label: impl Fn(&T) -> String,
        on_choose: Callback<T>,
    ) -> Self {
        let values: Vec<T> = values.into_iter().collect();
        let labels = values.iter().map(label).collect();
        let current = values.iter().position(|value| value == current);
        Self {
            labels,
            current,
            on_choose: on_choose.reform(move |index: usize| values[index].clone()),
        }
    }

    /// Draws the choice as a drop-down menu.
    pub fn menu(self, name: &str) -> Html {
        html! { <Menu name={name.to_owned()} labels={self.labels} current={self.current} on_choose={self.on_choose} /> }
    }

    /// Draws every value as a button, with the current one pressed.
    pub fn buttons(self, name: &str) -> Html {
        let draw = |(index, label): (usize, &String)| {
            html! {
                <button type="button" aria-pressed={(self.current == Some(index)).to_string()} onclick={self.on_choose.reform(move |_| index)}>{label}</button>
            }
        };
        html! { <div class="segmented" role="group" aria-label={name.to_owned()}>{for self.labels.iter().enumerate().map(draw)}</div> }
    }
}

#[derive(PartialEq, Properties)]
struct MenuProps {
    name: AttrValue,
    labels: Vec<String>,
    current: Option<usize>,
    on_choose: Callback<usize>,
}

#[component]
fn Menu(MenuProps { name, labels, current, on_choose }: &MenuProps) -> Html {
    // Once a user has touched a menu, the browser ignores its `selected` attributes.
    let node = use_node_ref();
    let (menu, index) = (node.clone(), current.map_or(-1, |index| index as i32));
    use_effect(move || {
        let menu = menu.cast::<HtmlSelectElement>();
        if let Some(menu) = menu.filter(|menu| menu.selected_index() != index) {
            menu.set_selected_index(index)
        }
    });
    let onchange = on_choose.reform(|event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().selected_index().max(0) as usize
    });
    html! { <select ref={node} aria-label={name} title={name} {onchange}>{for labels.iter().map(|label| html! { <option>{label}</option> })}</select> }
}

/// A one-line field that reports every keystroke.
pub fn text_field(name: &str, value: &str, on_input: Callback<String>) -> Html {
    let oninput = on_input
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! { <input type="text" aria-label={name.to_owned()} placeholder={name.to_owned()} value={value.to_owned()} spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} /> }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Chooser {
    Files,
    Folder,
}

/// A button that opens the system's dialog. `hook` is its `data-testid`.
pub fn file_chooser(kind: Chooser, hook: &'static str, on_choose: &Callback<Vec<File>>) -> Html {
    let onchange = on_choose.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let chosen = files::listed(input.files());
        // The same file may be chosen again, after it was rebuilt.
        input.set_value("");
        chosen
    });
    let is_folder = kind == Chooser::Folder;
    html! {
        <label class="chooser">
            {if is_folder { "Add a folder" } else { "Add files" }}
            <input type="file" class="visually-hidden" multiple={!is_folder} webkitdirectory={is_folder} data-testid={hook} {onchange} />
        </label>
    }
}

/// A button that copies a text, which is made only when it is pressed.
pub fn copy_button(label: &'static str, name: &str, text: impl Fn() -> String + 'static) -> Html {
    slow_copy_button(label, name, Callback::from(move |copy: Callback<String>| copy.emit(text())))
}

/// The same for a text that takes a while. `on_press` gets the callback that copies it.
pub fn slow_copy_button(
    label: &'static str,
    name: &str,
    on_press: Callback<Callback<String>>,
) -> Html {
    html! { <CopyButton {label} name={name.to_owned()} {on_press} /> }
}

pub fn copy_text(name: &str, text: &Rc<str>) -> Html {
    let text = text.clone();
    copy_button("Copy", name, move || text.to_string())
}

#[derive(PartialEq, Properties)]
struct CopyProps {
    label: &'static str,
    name: AttrValue,
    on_press: Callback<Callback<String>>,
}

#[component]
fn CopyButton(CopyProps { label, name, on_press }: &CopyProps) -> Html {
    const OUTCOME_MILLISECONDS: i32 = 1600;
    let outcome = use_state(|| None);
    let shown = outcome.unwrap_or(*label);
    let copy = Callback::from(move |text: String| {
        let outcome = outcome.clone();
        wasm_bindgen_futures::spawn_local(async move {
            outcome.set(Some(if browser::copy(&text).await { "Copied" } else { "Not allowed" }));
            browser::sleep(OUTCOME_MILLISECONDS).await;
            outcome.set(None);
        });
    });
    let onclick = on_press.reform(move |_| copy.clone());
    html! { <button type="button" class="copy" aria-label={name} {onclick}><span aria-live="polite">{shown}</span></button> }
}
