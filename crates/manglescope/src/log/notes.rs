//! The lines around a message: who uses the name, what the linker suggests, and how it was run.

use super::english::mentions_vtable;
use super::name::{binary_files, first_quote, is_c_name, quoted};
use super::{Complaint, Hint, KEPT, Open, Reader, microsoft, translated};

/// What Apple's ld and link.exe say of a file for another architecture. GNU ld's "skipping
/// incompatible" is harmless, since it stops if it finds no other file.
const IGNORED: [&str; 3] = ["ignoring file ", "LNK4272", "LNK1112"];
const APPLE: [&str; 6] =
    ["ld64.lld", "dyld:", "dyld[", ", referenced from", "Symbol not found", "flat namespace"];

impl Reader<'_> {
    /// Reads what a line says of the whole link.
    pub(super) fn note_setting(&mut self, line: &str) {
        let log = &mut self.log;
        log.is_apple |= APPLE.iter().any(|mark| line.contains(mark));
        if line.ends_with(':')
            && let Some((_, rest)) = line.split_once("symbols for architecture ")
        {
            log.architecture = Some(rest.trim_end_matches(':').into());
        }
        if log.ignored_files.len() < KEPT && IGNORED.iter().any(|words| line.contains(words)) {
            let file = binary_files(line).next().map(String::from);
            log.ignored_files.extend(file.filter(|file| !log.ignored_files.contains(file)));
        }
        if log.unfound.len() < KEPT
            && let Some((before, rest)) = line.split_once(", needed by ")
            && let Some((user, _)) = rest.split_once(", not found")
            && let Some(library) = binary_files(before).next_back()
        {
            log.unfound.push([library.into(), user.into()]);
        }
        // With a response file, the command does not show all that it links.
        let is_command = line.contains(" -o ") && !line.contains(" -c ") && !line.contains(" @");
        if is_command && log.commands.len() < KEPT {
            log.commands.push(line.into());
        }
    }

    /// Reads a line that is no message, and may say more of the last one.
    pub(super) fn follow(&mut self, line: &str) {
        let is_heading = line.ends_with([':', '：']);
        if is_heading && let Some(quote) = first_quote(line) {
            self.object = binary_files(&line[..quote]).next_back().map(Into::into);
        } else if line.contains("collect2") {
            self.object = None;
        }
        let Some(open) = &mut self.open else { return };
        let (problem, text) = (&mut self.log.problems[open.problem], line.trim());
        let is_indented = line.starts_with([' ', '\t']) || text.starts_with(">>>");
        let text = text.trim_start_matches('>').trim_start();
        if let Some(hint) = hint(text, open.has_hints) {
            problem.hints.extend(Some(hint).filter(|_| problem.hints.len() < KEPT));
        } else if let (Some(file), Some(hint)) =
            (text.strip_prefix("defined in: "), problem.hints.last_mut())
        {
            hint.file = Some(file.into());
        } else if is_missing_library(line) || text.starts_with("Expected in:") {
            problem.library = binary_files(line).next().map(Into::into);
        } else if open.is_translated && translated::is_first_definition(line) {
            self.make_duplicate();
            self.add_first_file(line);
        } else if is_heading && first_quote(line).is_none() && !line.contains("architecture") {
            // link.exe's "Hint on symbols that are defined and could potentially match:"
            open.has_hints = true;
        } else if is_indented || text.ends_with(" here") {
            problem.is_in_vtable |= mentions_vtable(text) && !text.contains(".refptr.");
            self.add_first_file(text);
        } else if !text.is_empty() {
            self.open = None;
        }
    }

    /// Takes back the last message, which was taken for an undefined reference.
    fn make_duplicate(&mut self) {
        let problems = &mut self.log.problems;
        let is_new = |open: &&mut Open| open.problem + 1 == problems.len();
        let Some(open) = self.open.as_mut().filter(is_new) else { return };
        let problem = &mut problems[open.problem];
        self.known.remove(&(problem.complaint, problem.name.clone()));
        problem.complaint = Complaint::Duplicate;
        let key = (problem.complaint, problem.name.clone());
        let first = *self.known.entry(key).or_insert(open.problem);
        if first != open.problem {
            problems.pop();
            open.problem = first;
        }
    }

    fn add_first_file(&mut self, line: &str) {
        if let Some(file) = binary_files(line).next() {
            self.add_file(file);
        }
    }
}

/// GNU ld's "libm.so.6: error adding symbols: DSO missing from command line", in any language.
fn is_missing_library(line: &str) -> bool {
    line.split_whitespace().any(|word| word.trim_matches(['„', '“']) == "DSO")
}

/// A definition that a line offers.
fn hint(text: &str, is_in_list: bool) -> Option<Hint> {
    let alone = |name: &str| Hint { name: name.into(), file: None };
    // lld
    if let Some(name) = text.strip_prefix("did you mean: ") {
        return Some(alone(name.trim_start_matches("extern \"C\" ")));
    }
    if let Some(rest) = text.strip_prefix("did you mean to declare ") {
        return Some(alone(rest.strip_suffix(" as extern \"C\"?")?));
    }
    // Apple's ld
    if let Some(rest) = text.strip_prefix("NOTE: found ") {
        let (name, after) = quoted(rest)?;
        return Some(Hint { file: binary_files(after).next().map(Into::into), ..alone(name) });
    }
    // link.exe
    let name = match microsoft::declaration(text) {
        Some((symbol, _)) => symbol,
        None => Some(text).filter(|text| is_c_name(text))?,
    };
    is_in_list.then(|| alone(name))
}
