//! Draws blocks. A type reads from left to right as it is spoken, each block over its own bytes.

use manglescope_protocol::builder::{Bytes, Edit, Kind, Parts, Path, Sheet, Slot};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::keys::path_attribute;
use super::located::Located;
use super::{Builder, Message};
use crate::text::shortened;

const LABEL_BYTES: usize = 60;

pub struct Drawing<'a> {
    pub builder: &'a Builder,
    pub sheet: &'a Sheet,
    pub bytes: Option<&'a Bytes>,
    pub send: Callback<Message>,
    /// The block that the page's selection lights up.
    pub selected: Option<Path>,
}

pub fn span(class: &'static str, content: Vec<Html>) -> Html {
    html! { <span {class}>{content}</span> }
}

pub fn word(text: &str) -> Html {
    span("word", vec![text.into()])
}

/// A button. One that shows only a sign needs a `name`.
pub fn control(
    class: &'static str,
    text: &str,
    name: &str,
    path: Option<&[usize]>,
    onclick: Option<Callback<MouseEvent>>,
) -> Html {
    let name = (!name.is_empty()).then(|| AttrValue::from(name.to_owned()));
    html! { <button type="button" {class} aria-label={name.clone()} title={name} data-path={path.map(path_attribute)} disabled={onclick.is_none()} {onclick}>{text}</button> }
}

pub fn on(send: &Callback<Message>, message: Message) -> Callback<MouseEvent> {
    // By the second click of a double click, the next thing has moved under the pointer.
    let takes_away = matches!(message, Message::Edit(_, Edit::Remove | Edit::Toggle(_)));
    let send = send.clone();
    Callback::from(move |event: MouseEvent| {
        if !takes_away || event.detail() <= 1 {
            send.emit(message.clone());
        }
    })
}

impl Drawing<'_> {
    pub fn on(&self, message: Message) -> Callback<MouseEvent> {
        on(&self.send, message)
    }

    pub fn button(&self, class: &'static str, text: &str, name: &str, message: Message) -> Html {
        control(class, text, name, None, Some(self.on(message)))
    }

    /// A button that opens the palette, and to which the focus then returns.
    pub fn opener(&self, text: &str, name: &str, path: &[usize], slot: Slot) -> Html {
        control(
            "add",
            text,
            name,
            Some(path),
            Some(self.on(Message::Open(path.to_vec(), slot, String::new()))),
        )
    }

    pub fn adder(&self, text: &str, name: &str, path: &[usize]) -> Html {
        control(
            "add",
            text,
            name,
            Some(path),
            Some(self.on(Message::Edit(path.to_vec(), Edit::Add))),
        )
    }

    pub fn remover(&self, name: &str, path: &[usize]) -> Html {
        self.button(
            "quiet sign",
            "×",
            &format!("Remove {name}"),
            Message::Edit(path.to_vec(), Edit::Remove),
        )
    }

    fn classes(&self, block: &Located, is_name: bool) -> Classes {
        let path = &block.path[..];
        let role = match block.kind {
            _ if is_name => "role-name",
            Kind::Value => "role-value",
            Kind::Absent | Kind::Verbatim | Kind::Ellipsis => "role-structure",
            Kind::Name | Kind::Call if block.has_items() => "role-template",
            _ if block.is_qualifier => "role-modifier",
            _ => "role-type",
        };
        let is_open = self.builder.palette.as_ref().is_some_and(|palette| palette.path == path);
        classes!(
            "block",
            role,
            block.is_layer.then_some("spoken"),
            (self.selected.as_deref() == Some(path)).then_some("selected"),
            is_open.then_some("open")
        )
    }

    fn bytes(&self, path: &[usize]) -> Html {
        let own = self
            .bytes
            .iter()
            .flat_map(|bytes| &bytes.contributions)
            .find(|contribution| contribution.path == path);
        html! { <code class="own">{own.map(|own| shortened(&own.own, LABEL_BYTES)).unwrap_or_default()}</code> }
    }

    /// A block that opens the palette.
    pub fn chip(&self, block: &Located, slot: Slot) -> Html {
        let (path, is_name) = (&block.path, slot == Slot::Name);
        html! {
            <button type="button" class={self.classes(block, is_name)} data-path={path_attribute(path)} data-name={is_name.then_some("")} aria-haspopup="listbox"
                onclick={self.on(Message::Open(path.to_vec(), slot, String::new()))}>
                <span>{shortened(&block.label, LABEL_BYTES)}</span>{" "}{self.bytes(path)}
            </button>
        }
    }

    /// The text of a block, which changes the source as it is typed.
    pub fn field(&self, block: &Located, name: &str, placeholder: &'static str) -> Html {
        let path = &block.path;
        let draft =
            self.builder.draft.as_ref().filter(|(own, _)| own == path).map(|(_, text)| text);
        let (value, typed_at) = (draft.unwrap_or(&block.text), path.to_vec());
        let oninput = self.send.reform(move |event: InputEvent| {
            Message::Type(
                typed_at.clone(),
                event.target_unchecked_into::<HtmlInputElement>().value(),
            )
        });
        let width =
            if value.is_empty() { placeholder.chars().count() } else { value.chars().count() };
        html! {
            <input type="text" data-path={path_attribute(path)} aria-label={name.to_owned()} {placeholder} value={value.clone()} style={format!("--letters:{width}")}
                aria-invalid={draft.and(self.builder.refusal.as_ref()).map(|_| "true")} spellcheck="false" autocapitalize="off" autocomplete="off"
                {oninput} onblur={self.send.reform(|_| Message::Leave)} />
        }
    }

    /// A name in a field, over its bytes.
    pub fn named(&self, block: &Located, name: &str) -> Html {
        html! { <label class={self.classes(block, true)}>{self.field(block, name, "unnamed")}{self.bytes(&block.path)}</label> }
    }

    /// A block's items, between brackets.
    pub fn list(&self, block: &Located) -> Html {
        let is_angled = matches!(block.kind, Kind::Name | Kind::Head);
        let [open, close] = if is_angled { ["<", ">"] } else { ["(", ")"] };
        let (mut content, path) = (vec![word(open)], &block.path);
        self.items(block, ",", &mut content);
        content.push(match block.kind {
            Kind::Head => self.opener("+", "Add a template parameter", path, Slot::Head),
            Kind::Function => self.adder("+", "Add a parameter to this function type", path),
            _ => self.adder("+", &format!("Add an argument to {}", block.text), path),
        });
        content.push(word(close));
        span("nest", content)
    }

    fn items(&self, block: &Located, separator: &str, into: &mut Vec<Html>) {
        for (index, item) in block.items().enumerate() {
            into.extend((index > 0).then(|| word(separator)));
            self.block(&item, into);
        }
    }

    /// The words of a function or a declaration. Pressing one takes it away.
    pub fn words(&self, block: &Located, into: &mut Vec<Html>) {
        for own in &block.words {
            let message = Message::Edit(block.path.clone(), Edit::Toggle(own.clone()));
            into.push(self.button(
                "trait",
                &shortened(own, LABEL_BYTES),
                &format!("Remove {own}"),
                message,
            ));
        }
    }

    pub fn block(&self, block: &Located, into: &mut Vec<Html>) {
        match block.parts() {
            Parts::Parameter { ty } => self.block(&ty, into),
            Parts::Nested { .. } => self.items(block, "::", into),
            Parts::TemplateParameter { default } => {
                let remove = self.on(Message::Edit(block.path.clone(), Edit::Remove));
                let name = format!("Remove {}", block.text);
                into.push(control("trait", &block.text, &name, Some(&block.path), Some(remove)));
                if let Some(default) = default {
                    into.push(word("="));
                    self.block(&default, into);
                }
            }
            _ => self.ty(block, into),
        }
    }

    fn ty(&self, block: &Located, into: &mut Vec<Html>) {
        into.push(self.chip(block, Slot::Type));
        match block.parts() {
            Parts::Array { bound, .. } => into.push(self.field(&bound, "Bound", "any")),
            Parts::Attribute { value, .. } => {
                into.push(self.field(&value, "Number", "any"));
                into.extend((!block.unit.is_empty()).then(|| word(&block.unit)));
            }
            Parts::MemberPointer { class, .. } => {
                self.block(&class, into);
                into.push(word("of type"));
            }
            Parts::Function { .. } => {
                into.push(self.list(block));
                self.words(block, into);
                into.push(word("returning"));
            }
            _ => into.extend(block.has_items().then(|| self.list(block))),
        }
        if let Some(inner) = block.parts().inner() {
            self.block(&inner, into);
        }
    }
}
