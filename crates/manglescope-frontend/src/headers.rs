//! The files and macros that a source is compiled with.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// What a compiler's command line says of files and macros. The default reads no file.
///
/// The standard headers are built in, so they are never looked for.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Headers {
    /// `--file`: read in this order, before the source.
    pub files: Vec<String>,
    /// `-I`: where included files are looked for, in this order.
    pub folders: Vec<String>,
    /// `-D`: each is `NAME`, `NAME=VALUE` or `NAME(PARAMETERS)=VALUE`.
    pub definitions: Vec<String>,
    /// Lists only what is declared in the source, in `files`, and in what the source itself includes.
    pub only_named: bool,
    storage: Option<Arc<dyn Storage>>,
}

impl Headers {
    /// Headers that are read from `storage`.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Some(Arc::new(storage)), ..Self::default() }
    }

    /// Headers that are read from these texts, by their paths in any spelling, such as `./a\b.h`.
    pub fn in_memory(texts: &BTreeMap<String, String>) -> Self {
        let mut files = BTreeMap::new();
        files.extend(texts.iter().map(|(path, text)| (normalized(path), text.clone())));
        Self::new(files)
    }

    pub(crate) fn read(&self, path: &str) -> Option<String> {
        self.storage.as_ref()?.read(path)
    }
}

impl fmt::Debug for Headers {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Headers");
        fields.field("files", &self.files).field("folders", &self.folders);
        fields.field("definitions", &self.definitions).field("only_named", &self.only_named);
        fields.finish_non_exhaustive()
    }
}

/// Where files are kept.
pub trait Storage: Send + Sync {
    /// The text of a file, if there is one at this path.
    fn read(&self, path: &str) -> Option<String>;
}

/// Texts by their paths, which have `/` between their parts and no `.` or `..`.
impl Storage for BTreeMap<String, String> {
    fn read(&self, path: &str) -> Option<String> {
        self.get(&normalized(path)).cloned()
    }
}

impl<S: Storage> Storage for Arc<S> {
    fn read(&self, path: &str) -> Option<String> {
        S::read(self, path)
    }
}

/// `a/./b/../c` is `a/c`.
pub(crate) fn normalized(path: &str) -> String {
    let mut parts = Vec::new();
    for (index, part) in path.split(['/', '\\']).enumerate() {
        match part {
            "" if index == 0 => parts.push(part),
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| !matches!(*last, "" | "..")) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
