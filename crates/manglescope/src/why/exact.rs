//! A name that a given file has, exactly. Then something other than the name is in the way.

use super::Certainty::{Certain, Likely, Possible};
use super::case::{Case, Judgement, Wanted};
use super::catalog::Known;
use super::causes;
use crate::binary::{Binding, Format, Kind};
use crate::demangled::{Outline, Spelling};
use crate::diff::{Side, causes as pairs, code};
use crate::log::base_name;

/// The symbols of the given files that are a wanted name.
pub(super) struct Exact<'c> {
    /// The wanted symbol, if the log or a file that uses it has it.
    pub symbol: Option<&'c str>,
    pub uses: Vec<&'c Known<'c>>,
    pub definitions: Vec<&'c Known<'c>>,
}

impl<'c> Exact<'c> {
    pub fn find(case: &'c Case, wanted: &'c Wanted) -> Self {
        let (scope, fingerprint) =
            (case.catalog.number_of(&wanted.path), wanted.spelling.fingerprint());
        let is_same = |known: &&Known| {
            known.role == wanted.outline.role
                && known.scope == scope
                && if wanted.outline.is_bare() {
                    is_same_c_name(case, wanted.text, known)
                } else {
                    known.fingerprint() == fingerprint
                        && Spelling::of(Outline::of(&known.text).subject) == wanted.spelling
                }
        };
        let namesakes = case.catalog.named(wanted.outline.own.name).filter(is_same);
        let (mut definitions, mut uses): (Vec<_>, Vec<_>) =
            namesakes.partition(|known| known.is_defined());
        // Several symbols can have one text. The missing one is that which nothing defines.
        let is_open = |own: &&&Known| definitions.iter().all(|known| known.name != own.name);
        let used = uses.iter().find(is_open).or(uses.first()).filter(|known| known.is_symbol());
        let name = &wanted.problem.name;
        let symbol = name.is_symbol().then_some(&*name.text).or(used.map(|known| known.name));
        if !wanted.outline.is_bare() {
            let is_it =
                |known: &&Known| !known.is_symbol() || symbol.is_none_or(|own| own == known.name);
            definitions.retain(|known| is_it(known) || known.symbol.binding == Binding::Local);
            uses.retain(is_it);
        }
        Self { symbol, uses, definitions }
    }

    pub fn judge(&self, case: &'c Case, wanted: &Wanted) -> Option<Judgement<'c>> {
        // What is in the way of the definition that comes nearest to linking.
        let obstacle = |&known: &&'c Known<'c>| self.obstacle(case, wanted, known);
        let (_, judgement) =
            self.definitions.iter().take(64).map(obstacle).min_by_key(|own| own.0)?;
        Some(judgement)
    }

    /// Why a definition was not used, after a rank that is lower if less is wrong with it.
    fn obstacle(&self, case: &Case, wanted: &Wanted, known: &'c Known<'c>) -> (u8, Judgement<'c>) {
        let (name, symbol) = (&wanted.problem.name, &known.symbol);
        let is_shared = known.file.kind == Kind::SharedLibrary;
        let is_dll = is_shared && known.file.format == Format::Coff;
        let versions = [name.version.as_deref(), symbol.version].map(|own| own.map(code));
        let none = ["", ""];
        let (rank, cause, certainty) = if let Some([ours, theirs]) = self.platforms(case, known) {
            (4, causes::ARCHITECTURE.cause(0, [&ours, &theirs]), Certain)
        } else if symbol.binding == Binding::Local {
            // A local symbol may also be another function that happens to have the name.
            (3, local_kind(known).cause(1, none), Likely)
        } else if name.is_import && !symbol.is_import && !is_dll {
            (2, pairs::IMPORT.cause(0, none), Certain)
        } else if symbol.is_import && !name.is_import {
            (2, causes::NOT_IMPORTED.cause(0, none), Certain)
        } else if let [Some(ours), theirs] = &versions
            && versions[0] != versions[1]
            && (theirs.is_some() || is_shared)
        {
            (1, pairs::VERSION.cause(0, [ours, theirs.as_deref().unwrap_or("none")]), Certain)
        } else if let [None, Some(theirs)] = &versions
            && symbol.is_retired
            && !wanted.problem.is_at_run_time
        {
            (1, causes::RETIRED.cause(0, ["", theirs]), Certain)
        } else if wanted.problem.is_hidden && is_shared {
            (1, causes::HIDDEN_USE.cause(0, none), Certain)
        } else {
            return (0, self.not_linked(case, wanted, known));
        };
        (rank, Judgement::beside(known, cause, certainty))
    }

    /// What the calling code is for and what a definition is for, if they differ.
    fn platforms(&self, case: &Case, known: &Known) -> Option<[String; 2]> {
        let format_name = |format| match format {
            Format::Elf => Some("an ELF system"),
            Format::MachO => Some("an Apple system"),
            Format::Coff => Some("Windows"),
            Format::Wasm => Some("WebAssembly"),
            _ => None,
        };
        let format = self.uses.first().map(|user| user.file.format);
        let format = format.or(case.log.is_apple.then_some(Format::MachO)).and_then(format_name);
        let logged = case.log.architecture.as_deref().and_then(|own| match own {
            "x86_64" => Some("x86-64"),
            "arm64" | "arm64e" => Some("AArch64"),
            "i386" => Some("x86"),
            _ => None,
        });
        let theirs = known.architecture();
        let used = || self.uses.iter().filter_map(|user| user.architecture());
        let ours = logged.or(used().find(|&own| Some(own) == theirs)).or(used().next());
        [(format, format_name(known.file.format)), (ours, theirs)].into_iter().find_map(|pair| {
            match pair {
                (Some(ours), Some(theirs)) if ours != theirs => Some([ours.into(), theirs.into()]),
                _ => None,
            }
        })
    }

    fn not_linked(&self, case: &Case, wanted: &Wanted, known: &'c Known<'c>) -> Judgement<'c> {
        let file = known.file;
        let is_ordered = matches!(file.format, Format::Elf | Format::Unknown)
            || file.name.ends_with(".a") && file.format == Format::Coff;
        let (place, is_too_early) = place_in_command(case, wanted, known).unzip();
        let kind = match file.kind {
            Kind::Object => &causes::NOT_LINKED,
            _ if wanted.problem.is_at_run_time => &causes::NOT_LOADED,
            Kind::SharedLibrary if file.format == Format::Coff => &causes::NOT_LINKED_DLL,
            _ if is_ordered && is_too_early == Some(true) => &causes::TOO_EARLY,
            _ if is_ordered => &causes::NOT_LINKED_IN_TIME,
            _ => &causes::NOT_LINKED,
        };
        // Compilers differ on how to write some templates, with no sign of it in the text.
        // In MSVC's scheme, an array has the text of a pointer.
        let may_be_array = !wanted.outline.is_function() && wanted.text.contains(" *");
        let is_doubtful =
            self.symbol.is_none() && (may_be_array || !wanted.outline.own.arguments.is_empty());
        let doubt = "Only the texts were compared, and a template, or an array and a pointer, can \
                     have different symbols for one text. The object file that uses it would show \
                     that.";
        let certainty = if is_doubtful { Possible } else { Certain };
        Judgement::beside(known, kind.cause(0, ["", ""]), certainty)
            .because(is_doubtful.then(|| doubt.into()))
            .because(place)
            .because(self.request_to_loader(wanted, known))
    }

    /// Whether the library that fails to load asks for the one that has the definition.
    fn request_to_loader(&self, wanted: &Wanted, known: &Known) -> Option<String> {
        let user = self.uses.first().filter(|_| wanted.problem.is_at_run_time)?.file;
        let stem = |name| base_name(name).split('.').next();
        let is_needed = user.needs.iter().any(|need| stem(need) == stem(&known.file.name));
        let (user, library) = (code(&user.name), code(&known.file.name));
        Some(if is_needed {
            format!(
                "{user} asks for a library of that name, so another copy than {library} was loaded."
            )
        } else {
            format!("{user} does not ask the loader for {library}.")
        })
    }
}

/// A log and a file may each show the platform's underscore, or not.
fn is_same_c_name(case: &Case, ours: &str, known: &Known) -> bool {
    let is_marked = |long: &str, short: &str| long.strip_prefix('_') == Some(short);
    let theirs = &*known.text;
    ours == theirs
        || is_marked(ours, theirs) && (known.has_underscore() || case.log.is_apple)
        || is_marked(theirs, ours) && known.has_underscore() && known.file.format != Format::MachO
}

/// In an object file only `static` makes a C++ symbol local. A linker also makes hidden ones so.
fn local_kind(known: &Known) -> &'static pairs::Kind {
    let is_unlinked = matches!(known.file.kind, Kind::Object | Kind::Archive);
    let is_static = Side::of_symbol(known.name).is_ok_and(|side| side.is_static());
    if is_static || is_unlinked && known.name != known.text {
        &pairs::INTERNAL
    } else {
        &pairs::LOCAL
    }
}

/// What the link command shows, if the log has it, and whether the library comes too early.
fn place_in_command(case: &Case, wanted: &Wanted, known: &Known) -> Option<(String, bool)> {
    let position = |command: &str, file: &str| {
        let file = base_name(file);
        let stem = file.strip_prefix("lib").and_then(|rest| rest.split('.').next());
        let names = |word: &str| {
            base_name(word) == file || stem.is_some() && word.strip_prefix("-l") == stem
        };
        command.split_whitespace().enumerate().filter(|own| names(own.1)).map(|own| own.0).last()
    };
    let user = wanted.problem.files.first()?;
    let command = case.log.commands.iter().rfind(|command| position(command, user).is_some())?;
    let library = code(&known.file.name);
    match position(command, &known.file.name) {
        None if known.file.kind == Kind::Listing => None,
        None => Some((format!("The link command in the log does not name {library}."), false)),
        at if at < position(command, user) && known.file.kind != Kind::Object => {
            let user = code(base_name(user));
            Some((format!("The link command in the log has {library} before {user}."), true))
        }
        Some(_) => Some((
            format!("The link command names {library}, so it may have found another copy."),
            false,
        )),
    }
}
