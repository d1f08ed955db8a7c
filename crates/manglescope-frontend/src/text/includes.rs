//! Finding and reading included files.

use std::rc::Rc;
use std::sync::Arc;

use manglescope_symbols::limits;
use manglescope_symbols::scan::with_line_feeds;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{Lines, Token};
use super::predefined::header_macros;
use super::preprocess::Pass;
use crate::failure::{Cause, Result, Span};
use crate::headers::normalized;
use crate::library;
use crate::sources::Role;

/// In bytes. Without it, a few short files that each include the next twice would take too long.
const COST_OF_A_FILE: usize = 256;

/// The file that is being read. The default is the source itself.
#[derive(Clone, Default)]
pub(super) struct File {
    pub path: Option<Arc<str>>,
    text: Arc<str>,
    /// The index of the folder after the one that it was found in, for `#include_next`.
    next_folder: usize,
    depth: usize,
}

/// A file that has been read at least once.
#[derive(Clone)]
struct Known {
    start: usize,
    /// The macro whose definition leaves nothing of it.
    guard: Option<Arc<str>>,
}

#[derive(Default)]
pub(super) struct Includes {
    /// What the storage has at each path that was asked for.
    texts: FxHashMap<String, Option<Arc<str>>>,
    known: FxHashMap<Arc<str>, Known>,
    /// The texts with `#pragma once`. A copy at another path counts as the same file.
    once: FxHashSet<Arc<str>>,
    standard: FxHashSet<Rc<str>>,
    /// Each time that a file is read counts.
    bytes_read: usize,
}

impl Includes {
    pub fn read_once(&mut self, file: &File) {
        self.once.insert(file.text.clone());
    }
}

/// The name between `"` and `"`, or `<` and `>`, and whether it is the first kind.
fn header_name(written: &str) -> Option<(&str, bool)> {
    match written.strip_prefix('"') {
        Some(rest) => Some((rest.split_once('"')?.0, true)),
        None => Some((written.strip_prefix('<')?.split_once('>')?.0, false)),
    }
}

fn joined(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.text).collect()
}

impl Pass<'_> {
    pub fn read_named(&mut self, path: &str) -> Result<()> {
        match self.open(path.to_owned(), 0, &File::default()) {
            Some(file) => self.enter(file, Role::Main, 0..0),
            None => Cause::IllFormed.at(0..0, format!("cannot read `{path}`")),
        }
    }

    pub fn has_include(&mut self, operand: &[Token], from: &File, is_next: bool) -> bool {
        let written = joined(operand);
        let Some((name, is_quoted)) = header_name(&written) else { return false };
        if library::has_header(name) || self.find(name, is_quoted, from, is_next).is_some() {
            return true;
        }
        super::system::has_header(name, &self.state.macros).unwrap_or_else(|| {
            let message = format!("`<{name}>` is taken as absent, though the system may have it");
            self.note(message, operand.first().map_or(0..0, |token| token.span.clone()));
            false
        })
    }

    /// The built-in headers have only the commonest of a system's macros.
    pub fn note_system_macros(&mut self, condition: &[Token]) {
        if self.includes.standard.is_empty() {
            return;
        }
        for Token { text, span, .. } in condition {
            if super::system::may_define(text) && !self.state.macros.has(text) {
                let message = format!(
                    "`{text}` is taken as undefined, though the system's headers may define it"
                );
                self.note(message, span.clone());
            }
        }
    }

    pub fn include(
        &mut self,
        written: &str,
        operand: &[Token],
        from: &File,
        is_next: bool,
        span: Span,
    ) -> Result<()> {
        let mut expanded = Vec::new();
        if header_name(written).is_none() {
            self.state.macros.expand(operand, &self.output.sources, &mut expanded)?;
        }
        let expanded = joined(&expanded);
        let (name, is_quoted) =
            header_name(written).or(header_name(&expanded)).unwrap_or((written, true));
        let is_standard = library::has_header(name);
        let found = (is_quoted || !is_standard).then(|| self.find(name, is_quoted, from, is_next));
        match found.flatten() {
            Some(file) => {
                let is_listed = !self.headers.only_named || from.path.is_none();
                self.enter(file, if is_listed { Role::Included } else { Role::Background }, span)
            }
            None if is_standard => self.include_standard(name),
            None => {
                self.state.read_library(&header_macros(name, false))?;
                let [open, close] = if is_quoted { ['"'; 2] } else { ['<', '>'] };
                self.note(
                    format!("`{open}{name}{close}` is not read: names from it are guessed"),
                    span,
                );
                Ok(())
            }
        }
    }

    /// Its declarations are read when they are first named, so only its macros are needed now.
    fn include_standard(&mut self, name: &str) -> Result<()> {
        if self.includes.standard.insert(name.into()) {
            let is_first = !std::mem::replace(&mut self.state.features.has_library, true);
            self.state.read_library(&header_macros(name, is_first))?;
        }
        Ok(())
    }

    fn find(&mut self, name: &str, is_quoted: bool, from: &File, is_next: bool) -> Option<File> {
        if name.starts_with('/') {
            return self.open(name.to_owned(), 0, from);
        }
        if is_quoted && !is_next {
            let path = from.path.as_deref().unwrap_or_default();
            let folder = &path[..path.rfind(['/', '\\']).map_or(0, |at| at + 1)];
            if let Some(file) = self.open(format!("{folder}{name}"), from.next_folder, from) {
                return Some(file);
            }
        }
        let mut folders = self.headers.folders.iter().enumerate().skip(if is_next {
            from.next_folder
        } else {
            0
        });
        folders.find_map(|(index, folder)| {
            let separator =
                if folder.is_empty() || folder.ends_with(['/', '\\']) { "" } else { "/" };
            self.open(format!("{folder}{separator}{name}"), index + 1, from)
        })
    }

    fn open(&mut self, path: String, next_folder: usize, from: &File) -> Option<File> {
        let read = || Some(with_line_feeds(&self.headers.read(&path)?).into());
        let text = self.includes.texts.entry(normalized(&path)).or_insert_with(read).clone()?;
        Some(File { path: Some(path.into()), text, next_folder, depth: from.depth + 1 })
    }

    fn enter(&mut self, file: File, role: Role, span: Span) -> Result<()> {
        let key: Arc<str> = normalized(file.path.as_deref().unwrap_or_default()).into();
        let known = self.includes.known.get(&key).cloned();
        if let Some(known) = &known {
            self.output.sources.promote(known.start, role);
        }
        let guard = known.as_ref().and_then(|known| known.guard.as_deref());
        if guard.is_some_and(|name| self.state.macros.has(name))
            || self.includes.once.contains(&file.text)
        {
            return Ok(());
        }
        self.includes.bytes_read += file.text.len() + COST_OF_A_FILE;
        if self.includes.bytes_read > limits::HEADER_BYTES {
            let message = format!(
                "the files are longer than the limit of {} bytes in all",
                limits::HEADER_BYTES
            );
            return Cause::Limit.at(span, message);
        }
        if file.depth > limits::INCLUDE_DEPTH {
            let message = format!(
                "files include each other past the limit of {} levels",
                limits::INCLUDE_DEPTH
            );
            return Cause::Limit.at(span, message);
        }
        let start = match known {
            Some(known) => known.start,
            None => {
                self.state.macros.allowance += file.text.len();
                self.output.sources.add(Some(key.clone()), file.text.clone(), role, &span)
            }
        };
        self.includes.known.insert(key.clone(), Known { start, guard: None });
        let guard = self.read(Lines::new(&file.text, 0..file.text.len(), start), &file)?;
        self.includes.known.insert(key, Known { start, guard });
        self.markers.is_in_built_in_header = false;
        Ok(())
    }
}
