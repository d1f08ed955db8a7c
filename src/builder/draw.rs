//! Draws blocks. A type reads from left to right as it is spoken, each block over its own bytes.

use manglescope_protocol::builder::{Block, Bytes, Edit, Kind, Path, Sheet, Slot};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::keys::path_attribute;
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

pub fn child(path: &[usize], index: usize) -> Path {
    [path, &[index]].concat()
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
    send.reform(move |_| message.clone())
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

    fn classes(&self, block: &Block, path: &[usize], is_name: bool) -> Classes {
        let role = match block.kind {
            _ if is_name => "role-name",
            Kind::Value => "role-value",
            Kind::Absent | Kind::Verbatim | Kind::Ellipsis => "role-structure",
            Kind::Name | Kind::Call if !block.children.is_empty() => "role-template",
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
    pub fn chip(&self, block: &Block, path: &[usize], slot: Slot) -> Html {
        let is_name = slot == Slot::Name;
        html! {
            <button type="button" class={self.classes(block, path, is_name)} data-path={path_attribute(path)} data-name={is_name.then_some("")} aria-haspopup="listbox"
                onclick={self.on(Message::Open(path.to_vec(), slot, String::new()))}>
                <span>{shortened(&block.label, LABEL_BYTES)}</span>{" "}{self.bytes(path)}
            </button>
        }
    }

    /// The text of a block, which changes the source as it is typed.
    pub fn field(
        &self,
        block: &Block,
        path: &[usize],
        name: &str,
        placeholder: &'static str,
    ) -> Html {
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
    pub fn named(&self, block: &Block, path: &[usize], name: &str) -> Html {
        html! { <label class={self.classes(block, path, true)}>{self.field(block, path, name, "unnamed")}{self.bytes(path)}</label> }
    }

    /// A block's children from `first` on, between brackets.
    pub fn list(
        &self,
        block: &Block,
        path: &[usize],
        first: usize,
        [open, close]: [&str; 2],
    ) -> Html {
        let mut content = vec![word(open)];
        for (index, item) in block.children.iter().enumerate().skip(first) {
            content.extend((index > first).then(|| word(",")));
            self.block(item, &child(path, index), &mut content);
        }
        content.push(match block.kind {
            Kind::Head => self.opener("+", "Add a template parameter", path, Slot::Head),
            Kind::Function => self.adder("+", "Add a parameter to this function type", path),
            _ => self.adder("+", &format!("Add an argument to {}", block.text), path),
        });
        content.push(word(close));
        span("nest", content)
    }

    /// The words of a function or a declaration. Pressing one takes it away.
    pub fn words(&self, block: &Block, path: &[usize], into: &mut Vec<Html>) {
        for own in &block.words {
            let message = Message::Edit(path.to_vec(), Edit::Toggle(own.clone()));
            into.push(self.button(
                "trait",
                &shortened(own, LABEL_BYTES),
                &format!("Remove {own}"),
                message,
            ));
        }
    }

    pub fn block(&self, block: &Block, path: &[usize], into: &mut Vec<Html>) {
        let inner = |index: usize, into: &mut Vec<Html>| {
            self.block(&block.children[index], &child(path, index), into)
        };
        match block.kind {
            Kind::Parameter => return inner(0, into),
            Kind::Nested => {
                for index in 0..block.children.len() {
                    into.extend((index > 0).then(|| word("::")));
                    inner(index, into);
                }
                return;
            }
            Kind::TemplateParameter => {
                into.push(control(
                    "trait",
                    &block.text,
                    &format!("Remove {}", block.text),
                    Some(path),
                    Some(self.on(Message::Edit(path.to_vec(), Edit::Remove))),
                ));
                into.extend(block.children.first().map(|_| word("=")));
                return block.children.iter().for_each(|_| inner(0, into));
            }
            _ => into.push(self.chip(block, path, Slot::Type)),
        }
        match block.kind {
            Kind::Array | Kind::Attribute => {
                into.push(self.field(
                    &block.children[1],
                    &child(path, 1),
                    if block.kind == Kind::Array { "Bound" } else { "Number" },
                    "any",
                ));
                into.extend((!block.unit.is_empty()).then(|| word(&block.unit)));
            }
            Kind::MemberPointer => {
                inner(1, into);
                into.push(word("of type"));
            }
            Kind::Function => {
                into.push(self.list(block, path, 1, ["(", ")"]));
                self.words(block, path, into);
                into.push(word("returning"));
            }
            Kind::Name if !block.children.is_empty() => {
                into.push(self.list(block, path, 0, ["<", ">"]))
            }
            Kind::Call => into.push(self.list(block, path, 0, ["(", ")"])),
            _ => {}
        }
        if block.is_layer {
            inner(0, into);
        }
    }
}
