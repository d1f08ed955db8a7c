//! The binaries and headers that were dropped on the page. They are no part of the document, so no
//! link holds them, and they stay while the text and the view change.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use manglescope_protocol::analysis::Included;
use manglescope_protocol::binaries::{Binary, ReadBinary, is_binary};
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, FileList};
use yew::prelude::*;

use crate::browser::{bytes_of, read_file};
use crate::engine::{News, ask, ask_with_bytes};
use crate::folders::{self, Placed};
use crate::state::{Action, Dispatch};

/// The worker holds two copies of a file while it reads it, and has 4 GB at most.
const MOST_BYTES: f64 = 1e9;
/// Enough of a file to tell whether it is text.
const START_BYTES: i32 = 256;

#[derive(Clone, Debug, Default)]
pub struct Files {
    pub all: Vec<Dropped>,
    /// The name of the one whose symbols Explore shows.
    pub browsed: Option<String>,
    pub headers: Included,
    /// Why the last headers were not taken.
    pub refusal: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Dropped {
    pub name: String,
    /// `None` while it is being read. The error is a sentence without its full stop.
    pub read: Option<Result<Rc<Binary>, String>>,
}

pub enum Change {
    /// A file is being read, in place of any of the same name.
    Begin(String),
    Finish(String, Result<Rc<Binary>, String>),
    Remove(String),
    Browse(Option<String>),
    /// Texts by their paths.
    AddHeaders(BTreeMap<String, String>),
    RefuseHeaders(&'static str),
    RemoveHeaders,
    OnlyNamed(bool),
}

impl Files {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Begin(name) => {
                self.all.retain(|own| own.name != name);
                self.all.push(Dropped { name, read: None });
            }
            Change::Finish(name, read) => {
                if let Some(own) = self.all.iter_mut().find(|own| own.name == name) {
                    own.read = Some(read);
                }
            }
            Change::Remove(name) => {
                self.all.retain(|own| own.name != name);
                self.browsed.take_if(|browsed| *browsed == name);
            }
            Change::Browse(name) => self.browsed = name,
            Change::AddHeaders(texts) => {
                Arc::make_mut(&mut self.headers.files).extend(texts);
                self.refusal = None;
            }
            Change::RefuseHeaders(refusal) => self.refusal = Some(refusal),
            Change::RemoveHeaders => (self.headers, self.refusal) = Default::default(),
            Change::OnlyNamed(only_named) => self.headers.only_named = only_named,
        }
    }

    /// The headers, unless an input can have no use for them.
    pub fn included_by(&self, input: &str) -> Included {
        let is_used = !self.headers.files.is_empty() && input.contains("include");
        if is_used { self.headers.clone() } else { Included::default() }
    }

    /// Those that have been read. A key holds them as [`Same`](crate::same::Same).
    pub fn binaries(&self) -> impl Iterator<Item = &Rc<Binary>> {
        self.all.iter().filter_map(|own| own.read.as_ref()?.as_ref().ok())
    }

    pub fn browsed(&self) -> Option<&Rc<Binary>> {
        self.binaries().find(|own| Some(&own.name) == self.browsed.as_ref())
    }
}

/// The files of one drop.
pub struct Drop {
    /// The first that is text, such as a log.
    pub text: Option<String>,
    pub others: Vec<File>,
    /// Each of those, and all that is in the folders.
    pub placed: Vec<Placed>,
}

pub fn listed(files: Option<FileList>) -> Vec<File> {
    files.map_or(Vec::new(), |files| (0..files.length()).filter_map(|at| files.get(at)).collect())
}

/// Takes the files of an event, unless it has none or an inner element has taken them.
pub fn take_drop(event: &DragEvent, on_drop: Callback<Drop>) {
    let files = listed(event.data_transfer().and_then(|data| data.files()));
    if files.is_empty() || event.default_prevented() {
        return;
    }
    event.prevent_default();
    let dropped = event.data_transfer().map_or(Vec::new(), |data| folders::dropped(&data));
    spawn_local(async move {
        let mut placed = folders::walk(dropped).await;
        placed.extend(files.iter().cloned().map(Placed::from));
        let mut drop = Drop { text: None, others: Vec::new(), placed };
        for file in files {
            if drop.text.is_none() && is_text(&file).await {
                drop.text = read_file(&file).await;
            } else {
                drop.others.push(file);
            }
        }
        on_drop.emit(drop);
    });
}

/// Lets files be dropped on an element that is no field.
pub fn allow_drop(event: DragEvent) {
    if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}

async fn is_text(file: &File) -> bool {
    let Ok(start) = file.slice_with_i32_and_i32(0, START_BYTES) else { return false };
    bytes_of(&start).await.is_some_and(|start| !is_binary(&start.to_vec()))
}

/// Has the engine read each file.
pub fn add(files: Vec<File>, dispatch: &Dispatch) {
    for file in files {
        let (name, dispatch) = (file.name(), dispatch.reform(Action::Files));
        dispatch.emit(Change::Begin(name.clone()));
        let finish = dispatch.reform(move |read| Change::Finish(name.clone(), read));
        spawn_local(async move {
            if let Err(reason) = read(&file, finish.clone()).await {
                finish.emit(Err(format!("`{}` {reason}", file.name())));
            }
        });
    }
}

async fn read(
    file: &File,
    finish: Callback<Result<Rc<Binary>, String>>,
) -> Result<(), &'static str> {
    if file.size() > MOST_BYTES {
        return Err("is larger than 1 GB: give the page its `nm` listing, or use the command");
    }
    // The listener keeps its own request alive, until the last news.
    let pending = Rc::new(RefCell::new(None));
    let (own, name) = (pending.clone(), file.name());
    let listener = move |news: News<Result<Binary, String>>| {
        let read = match news {
            News::Working(_) => return,
            News::Answered(read) => read.map(Rc::new),
            News::Failed(reason) => Err(format!("`{name}` was not read. {reason}")),
        };
        finish.emit(read);
        own.take();
    };
    let mut request = ReadBinary { name: file.name(), bytes: Vec::new() };
    let asked = if is_text(file).await {
        request.bytes = read_file(file).await.ok_or("cannot be opened by the browser")?.into();
        ask(request, listener)
    } else {
        ask_with_bytes(request, file, listener)
    };
    pending.replace(Some(asked));
    Ok(())
}
