//! Why a link or an import failed: from the log, and any files that are at hand, to the fix.
//!
//! ```
//! use manglescope::{binary, why};
//!
//! let log = "m.cpp:(.text+0x9): undefined reference to `seek(long)'";
//! let files = [binary::read("libio.txt", b"0000000000001110 T _Z4seekx\n")?];
//! let verdict = why::why(log, &files).expect("the log has a complaint");
//! assert_eq!(verdict.missing[0].causes, ["int64"]);
//! # Ok::<(), binary::Unreadable>(())
//! ```

mod case;
mod catalog;
mod causes;
mod clues;
mod exact;
mod likeness;
mod near;
mod tables;
mod verdict;

pub use manglescope_protocol::why::{Certainty, Finding, Found, Group, Verdict};

use self::Certainty::{Certain, Likely};
use self::case::{Case, Judgement, Wanted, told};
use self::exact::Exact;
use self::near::{Outcome, Search};
use crate::binary::{self, Binary, Kind, Symbol, split_version};
use crate::diff::{Cause, causes as pairs, code};
use crate::log::{Complaint, Log, Name, Problem, base_name};

/// How many of a log's hints are read. Each may have to be compared with every name.
const HINTS: usize = 1000;

/// Explains each complaint in a linker's or a loader's log. `None` if it has none.
///
/// `files` are the libraries and objects that should define the names, and those that use them.
/// With none, the answer is what the log alone suggests.
pub fn why(log: &str, files: &[Binary]) -> Option<Verdict> {
    let log = Log::read(log);
    (!log.problems.is_empty()).then(|| {
        with_case(&log, &log.problems, files, |case, wanted| {
            let mut verdict = verdict::Builder::new(case);
            for own in wanted {
                let exact = Exact::find(case, own);
                verdict.add(own, exact.symbol, judge(case, own, &exact));
            }
            verdict.finish()
        })
    })
}

/// The definitions that may have been meant for one name, and the causes that it has.
pub(crate) fn candidates(
    log: &Log,
    problem: &Problem,
    files: &[Binary],
) -> (Vec<Found>, Vec<Cause>) {
    with_case(log, std::slice::from_ref(problem), files, |case, wanted| {
        let exact = Exact::find(case, &wanted[0]);
        let mut judgement = judge(case, &wanted[0], &exact);
        judgement.causes.truncate(1);
        (judgement.candidates.iter().map(|known| known.found()).collect(), judgement.causes)
    })
}

fn with_case<T>(
    log: &Log,
    problems: &[Problem],
    files: &[Binary],
    work: impl for<'c> FnOnce(&'c Case<'c>, &'c [Wanted<'c>]) -> T,
) -> T {
    let texts: Vec<_> = problems.iter().map(|problem| problem.name.demangled()).collect();
    let wanted: Vec<_> =
        problems.iter().zip(&texts).map(|(own, text)| Wanted::new(own, text)).collect();
    let hints = hints(problems);
    work(&Case::new(log, &wanted, files, &hints), &wanted)
}

/// What the linker offers as definitions, as if each came from a file that was given. Its guess at
/// what was meant is then judged as any other is.
fn hints(problems: &[Problem]) -> Vec<Binary> {
    let hints = problems.iter().flat_map(|problem| &problem.hints).take(HINTS);
    let as_file = |hint: &crate::log::Hint| {
        let mut file = binary::empty(hint.file.as_deref().unwrap_or_default(), Kind::Listing);
        let (name, version, is_import) = Name::parts(&hint.name);
        file.symbols.push(Symbol { name, version, is_import, ..Symbol::default() });
        file
    };
    hints.map(as_file).collect()
}

fn judge<'c>(case: &'c Case<'c>, wanted: &'c Wanted<'c>, exact: &Exact<'c>) -> Judgement<'c> {
    let problem = wanted.problem;
    let library = problem.library.as_deref().map(code);
    let named = library.as_deref().unwrap_or("the library");
    match problem.complaint {
        Complaint::Duplicate => return duplicate(wanted, exact),
        Complaint::Version => {
            let judgement = Judgement::of(told(&causes::NO_SUCH_VERSION, "", named), Certain);
            return judgement.because(newest_version(case, wanted));
        }
        Complaint::NotExported => {
            let cause = pairs::LOCAL.cause(1, ["", ""]).between([case::CALLER, named]);
            return Judgement::of(cause, Certain);
        }
        Complaint::Undefined if wanted.is_cut() => return Judgement::new(&causes::CUT, Certain),
        Complaint::Undefined => {}
    }
    if let Some(judgement) = exact.judge(case, wanted) {
        return judgement;
    }
    // "DSO missing from command line": the linker itself has seen the definition.
    if library.is_some() && !problem.is_at_run_time {
        return Judgement::of(told(&causes::NOT_LINKED, "", named), Certain);
    }
    match (Search { case, wanted, exact }).run() {
        Outcome::Meant(judgement) => judgement,
        Outcome::Unrelated(others, causes) => clues::judge(case, wanted, others, causes),
    }
}

fn duplicate<'c>(wanted: &Wanted, exact: &Exact) -> Judgement<'c> {
    let (outline, known) = (&wanted.outline, exact.definitions.first());
    let is_variable = !outline.is_function() && !outline.is_bare() && !outline.is_table();
    // A log cannot tell apart two members of an archive that have one name.
    let is_in_archive = wanted.problem.files.iter().any(|file| file.contains('('));
    let has_two_members = known.is_some_and(|first| {
        exact.definitions[1..].iter().any(|other| {
            std::ptr::eq(first.file, other.file)
                && (first.name, first.architecture()) == (other.name, other.architecture())
                && other.is_linkable()
        })
    });
    let (kind, certainty) = if wanted.problem.is_linked_twice && !is_in_archive {
        (&causes::LINKED_TWICE, Certain)
    } else if wanted.problem.is_linked_twice && !has_two_members {
        (&causes::MEMBER_TWICE, Likely)
    } else if catalog::key(wanted.text) == "main" {
        (&causes::TWO_PROGRAMS, Certain)
    } else if outline.is_function() {
        (&causes::FUNCTION_TWICE, Likely)
    } else if is_variable || known.is_some_and(|known| known.symbol.is_data) {
        (&causes::VARIABLE_TWICE, Likely)
    } else {
        (&causes::NAME_TWICE, Likely)
    };
    Judgement::new(kind, certainty)
}

/// The newest version of the wanted one's family that the given copy of the library has.
fn newest_version(case: &Case, wanted: &Wanted) -> Option<String> {
    let stem = |name| base_name(name).split('.').next();
    let library = wanted.problem.library.as_deref()?;
    let file = case.files.iter().find(|file| stem(&file.name) == stem(library))?;
    let (family, _) = split_version(wanted.text)?;
    let defined = file.symbols.iter().filter(|symbol| symbol.binding != binary::Binding::Undefined);
    let versions =
        defined.filter_map(|symbol| Some((split_version(symbol.version?)?, symbol.version?)));
    let (_, newest) = versions.filter(|((own, _), _)| *own == family).max()?;
    Some(format!("The newest that {} has is {}.", code(&file.name), code(newest)))
}
