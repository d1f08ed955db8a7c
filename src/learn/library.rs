//! The texts of `static/learn/`, which are fetched when the view first opens. docs/learn.md has
//! their format.

use std::cell::Cell;

use gloo::utils::window;
use manglescope::Options;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

use crate::permalink;
use crate::selection::Explained;
use crate::state::Document;

/// A lesson, a level of practice, or a part of the reference's data.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Section {
    pub id: &'static str,
    pub title: &'static str,
    body: &'static str,
}

/// Lines between blank ones. A paragraph has no `kind`; any other block begins `@kind arguments`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Block {
    pub kind: &'static str,
    pub arguments: &'static str,
    pub body: &'static str,
}

/// One of a rule's fixed codes, and what the engine says of it.
pub struct Code {
    pub rule: &'static str,
    pub code: &'static str,
    pub meaning: String,
}

pub struct Library {
    pub start: Section,
    pub lessons: Vec<Section>,
    pub levels: Vec<Section>,
    /// The grammar that every level shares.
    pub words: Section,
    pub codes: Vec<Code>,
    pub choices: Section,
}

fn cut(text: &'static str, separator: &str) -> (&'static str, &'static str) {
    text.split_once(separator).unwrap_or((text, ""))
}

fn sections(text: &'static str) -> Vec<Section> {
    let section = |text| {
        let (heading, body) = cut(text, "\n");
        let (id, title) = cut(heading, " | ");
        Section { id, title, body: body.trim() }
    };
    text.trim_start_matches("# ").split("\n# ").map(section).collect()
}

impl Section {
    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        self.body.split("\n\n").map(|text| match text.strip_prefix('@') {
            Some(text) => {
                let (heading, body) = cut(text, "\n");
                let (kind, arguments) = cut(heading, " ");
                Block { kind, arguments, body }
            }
            None => Block { body: text, ..Block::default() },
        })
    }

    pub fn summary(&self) -> &'static str {
        cut(self.body, "\n").0
    }

    pub fn exercises(&self) -> impl Iterator<Item = Block> + use<> {
        self.blocks().filter(|block| matches!(block.kind, "read" | "write"))
    }

    pub fn links_to(&self, rule: &str) -> bool {
        self.body.contains(&format!("]({rule})"))
    }
}

impl Block {
    pub fn source(&self) -> &'static str {
        cut(self.body, "\n= ").0
    }

    /// A block without a source is its symbol.
    pub fn symbol(&self) -> &'static str {
        cut(self.body.rsplit("\n= ").next().unwrap_or_default(), "\n").0
    }

    pub fn hint(&self) -> &'static str {
        cut(self.body, "\n? ").1
    }

    pub fn prompt(&self) -> &'static str {
        cut(self.arguments, "| ").1
    }

    /// Keys as a permalink has them.
    pub fn keys(&self) -> &'static str {
        self.arguments.split(' ').find(|word| word.contains('=')).unwrap_or_default()
    }
}

/// The options that some permalink keys give, for a target of either scheme.
pub fn options(keys: &str) -> Options {
    let Document { mut options, focus, msvc_target, .. } = permalink::read(keys).0;
    if focus.pane == 1 {
        options.target = msvc_target;
    }
    options
}

impl Code {
    fn new(block: &Block, code: &'static str) -> Self {
        let start = block.arguments.find("{}").unwrap_or_default();
        let explained = Explained::new(&block.arguments.replace("{}", code));
        let meaning = &explained.node(&(start..start + code.len())).meaning;
        Self { rule: block.kind, code, meaning: meaning.trim_start_matches("the type ").to_owned() }
    }
}

impl Library {
    pub fn new(
        lessons: &'static str,
        practice: &'static str,
        reference: &'static str,
    ) -> Option<Self> {
        let (mut lessons, mut levels) = (sections(lessons), sections(practice));
        let [codes, choices] = sections(reference)[..] else { return None };
        let codes = codes
            .blocks()
            .flat_map(|block| block.body.split(' ').map(move |code| Code::new(&block, code)))
            .collect();
        Some(Self {
            start: lessons.remove(0),
            words: levels.pop()?,
            lessons,
            levels,
            codes,
            choices,
        })
    }

    /// The library, if it has been loaded.
    pub fn get() -> Option<&'static Self> {
        LOADED.get()
    }

    /// Tells whether the files could be had.
    pub async fn load() -> bool {
        let mut texts = [""; 3];
        let requests = ["learn/lessons.txt", "learn/practice.txt", "learn/reference.txt"]
            .map(|file| JsFuture::from(window().fetch_with_str(file)));
        for (text, request) in texts.iter_mut().zip(requests) {
            let Some(body) = body_of(request).await else { return false };
            *text = body.leak();
        }
        let [lessons, practice, reference] = texts;
        LOADED.set(
            Self::new(lessons, practice, reference).map(|library| &*Box::leak(library.into())),
        );
        Self::get().is_some()
    }
}

thread_local! {
    static LOADED: Cell<Option<&'static Library>> = const { Cell::new(None) };
}

async fn body_of(request: JsFuture) -> Option<String> {
    let response = request.await.ok().map(Response::unchecked_from_js).filter(Response::ok)?;
    JsFuture::from(response.text().ok()?).await.ok()?.as_string()
}
