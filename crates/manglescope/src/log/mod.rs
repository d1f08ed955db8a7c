//! Linkers' and loaders' words. This is the one place that knows them.

mod english;
mod lines;
mod microsoft;
mod name;
mod notes;
mod translated;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub(crate) use self::lines::without_escapes;
pub(crate) use self::name::{Name, base_name, is_c_name};
use crate::demangled::Spelling;

/// Of the files that use or define one name, and of a log's commands. Nobody reads more.
const KEPT: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Complaint {
    #[default]
    Undefined,
    /// Defined, but hidden from the shared library that needs it.
    NotExported,
    Duplicate,
    /// A library lacks a whole version, such as `GLIBCXX_3.4.29`, which is then the name.
    Version,
}

/// All that a log says of one name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Problem {
    pub complaint: Complaint,
    pub name: Name,
    /// The name in the log, or its line if escapes hide it there.
    pub span: Range<usize>,
    /// The files that use the name, or that define a duplicate.
    pub files: Vec<String>,
    /// The file that the log says has the definition, or should have it.
    pub library: Option<String>,
    /// Definitions that the linker offers in its place.
    pub hints: Vec<Hint>,
    pub is_at_run_time: bool,
    /// Whether the use has hidden visibility, so that no shared library can satisfy it.
    pub is_hidden: bool,
    /// Whether a vtable uses it, which shows that it is virtual.
    pub is_in_vtable: bool,
    /// Whether both definitions of a duplicate are in the same file.
    pub is_linked_twice: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub name: String,
    pub file: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    /// One for each distinct name, in the order of the log.
    pub problems: Vec<Problem>,
    pub is_apple: bool,
    /// What Apple's linker was linking for, in its own spelling.
    pub architecture: Option<String>,
    /// Files that the linker passed over for their architecture.
    pub ignored_files: Vec<String>,
    /// Shared libraries that GNU ld did not find, each with the one that needs it.
    pub unfound: Vec<[String; 2]>,
    /// Commands that link, where the build printed them.
    pub commands: Vec<String>,
}

impl Log {
    pub fn read(text: &str) -> Self {
        let has_gnu_linker =
            ["collect2", "ld:", "ld\u{a0}:", "ld :", "ld.bfd", "ld.gold", "ld.exe"]
                .iter()
                .any(|mark| text.contains(mark));
        let mut reader = Reader { text, has_gnu_linker, ..Reader::default() };
        lines::each(text, &mut |line, span| reader.line(lines::without_prefix(line), span));
        reader.log.merge_hidden();
        reader.log
    }

    /// The problems that are about a function or a variable.
    pub fn named(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.complaint != Complaint::Version)
    }

    /// GNU ld reports a hidden name twice: by its text, and then by its symbol.
    fn merge_hidden(&mut self) {
        let is_repeat = |problem: &Problem| problem.is_hidden && problem.name.is_symbol();
        let texts: Vec<_> = (self.problems.iter().enumerate())
            .filter(|(_, problem)| is_repeat(problem))
            .filter_map(|(at, problem)| Some((at, crate::demangle(&problem.name.text).ok()?)))
            .take(KEPT)
            .collect();
        for (at, text) in texts.into_iter().rev() {
            let spelling = Spelling::of(&text);
            let is_same = |earlier: &&mut Problem| Spelling::of(&earlier.name.text) == spelling;
            if let Some(earlier) = self.problems[..at].iter_mut().find(is_same) {
                earlier.is_hidden = true;
                self.problems.remove(at);
            }
        }
    }
}

/// One line that complains of a name.
#[derive(Default)]
struct Message<'a> {
    complaint: Complaint,
    name: &'a str,
    version: Option<&'a str>,
    files: Vec<&'a str>,
    library: Option<&'a str>,
    is_at_run_time: bool,
    is_hidden: bool,
    is_in_vtable: bool,
    /// Whether only its shape was read, so that the next line may yet make it a duplicate.
    is_translated: bool,
}

impl<'a> Message<'a> {
    fn new(complaint: Complaint, name: &'a str) -> Self {
        Self { complaint, name, ..Self::default() }
    }
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    has_gnu_linker: bool,
    log: Log,
    known: FxHashMap<(Complaint, Name), usize>,
    /// The object file that GNU ld last named, with its "in function".
    object: Option<String>,
    /// The last message, which the next lines may add to.
    open: Option<Open>,
}

struct Open {
    problem: usize,
    is_translated: bool,
    /// The files that this one message has named.
    files: Vec<String>,
    /// Whether link.exe has begun to list its hints.
    has_hints: bool,
}

impl Reader<'_> {
    fn line(&mut self, line: &str, span: Range<usize>) {
        let message = microsoft::message(line)
            .or_else(|| english::message(line))
            .or_else(|| translated::message(line, self.has_gnu_linker))
            .filter(|message| !message.name.is_empty());
        self.note_setting(line);
        match message {
            Some(message) => self.add(message, span),
            None => self.follow(line),
        }
    }

    fn add(&mut self, message: Message, line: Range<usize>) {
        let mut name = Name::read(message.name);
        name.version = name.version.or(message.version.map(Into::into));
        let next = self.log.problems.len();
        let at = *self.known.entry((message.complaint, name.clone())).or_insert(next);
        if at == next {
            // A line of JSON may hold a whole log, and is not searched again for each name.
            let written = &self.text[line.clone()];
            let found = (written.len() < 1 << 16).then(|| written.rfind(&name.text)).flatten();
            let span = found.map(|at| line.start + at..line.start + at + name.text.len());
            let span = span.unwrap_or(line);
            let complaint = message.complaint;
            self.log.problems.push(Problem { complaint, name, span, ..Problem::default() });
        }
        let problem = &mut self.log.problems[at];
        problem.is_at_run_time |= message.is_at_run_time;
        problem.is_hidden |= message.is_hidden;
        problem.is_in_vtable |= message.is_in_vtable;
        problem.library = problem.library.take().or(message.library.map(Into::into));
        let is_translated = message.is_translated;
        self.open = Some(Open { problem: at, is_translated, files: Vec::new(), has_hints: false });
        // After "in function", ld names only the source file.
        let expected = if message.complaint == Complaint::Duplicate { 2 } else { 1 };
        let object = self.object.clone().filter(|_| message.files.len() < expected);
        for file in object.as_deref().into_iter().chain(message.files) {
            self.add_file(file);
        }
    }

    fn add_file(&mut self, file: &str) {
        let Some(open) = self.open.as_mut().filter(|open| open.files.len() < KEPT) else { return };
        let problem = &mut self.log.problems[open.problem];
        problem.is_linked_twice |= open.files.iter().any(|known| known == file);
        open.files.push(file.into());
        if problem.files.len() < KEPT && problem.files.iter().all(|known| known != file) {
            problem.files.push(file.into());
        }
    }
}
