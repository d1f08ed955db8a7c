//! Gathers the names into groups, and sums them up.

use rustc_hash::FxHashMap;

use super::case::{CALLER, Case, Judgement, Wanted, file_name};
use super::{Certainty, Finding, Group, Verdict};
use crate::diff::{causes as pairs, code, excerpt};
use crate::log::Complaint;
use crate::sorting::sort_by_key;

/// How many groups the summary names.
const SUMMED_UP: usize = 3;

pub(super) struct Builder<'c> {
    case: &'c Case<'c>,
    verdict: Verdict,
    /// The groups by their title and remedy.
    known: FxHashMap<(&'static str, String), usize>,
}

impl<'c> Builder<'c> {
    pub fn new(case: &'c Case<'c>) -> Self {
        let mut notes = Vec::new();
        for file in case.files {
            let name = code(&file.name);
            notes.extend(file.symbols.is_empty().then(|| format!("{name} has no symbols.")));
            notes.extend(file.notes.iter().map(|note| format!("{name}: {note}")));
        }
        let (missing, duplicates) = Default::default();
        let verdict =
            Verdict { summary: String::new(), groups: Vec::new(), missing, duplicates, notes };
        Self { case, verdict, known: FxHashMap::default() }
    }

    pub fn add(&mut self, wanted: &Wanted, symbol: Option<&str>, judgement: Judgement) {
        let Words { id, explanation, remedy } = Words::of(&judgement);
        let Judgement { causes, certainty, mut evidence, candidates } = judgement;
        let (title, problem) = (causes[0].title, wanted.problem);
        let is_open = candidates.is_empty() && certainty < Certainty::Certain;
        let file = is_open.then(|| wanted_file(self.case, wanted)).flatten();
        let next = self.verdict.groups.len();
        let group = *self.known.entry((title, remedy.clone())).or_insert(next);
        if group == next {
            self.verdict.groups.push(Group {
                cause: id.into(),
                title: title.into(),
                certainty,
                explanation: Some(explanation.clone()),
                remedy,
                wanted: file.clone(),
                count: 0,
            });
        }
        let own = &mut self.verdict.groups[group];
        (own.count, own.certainty) = (own.count + 1, own.certainty.min(certainty));
        own.explanation.take_if(|shared| *shared != explanation);
        if own.wanted != file {
            own.wanted = Some("The files that should define these names would settle it.".into());
        }
        // It is taken out again if the whole group has it.
        evidence.insert(0, explanation);
        let is_duplicate = problem.complaint == Complaint::Duplicate;
        let list =
            if is_duplicate { &mut self.verdict.duplicates } else { &mut self.verdict.missing };
        list.push(Finding {
            name: problem.name.text.clone(),
            text: wanted.text.into(),
            symbol: symbol.map(Into::into),
            causes: causes.iter().map(|cause| cause.id.into()).collect(),
            certainty,
            group,
            evidence,
            files: problem.files.clone(),
            found: candidates.first().map(|known| known.found()),
            line: problem.name.line(symbol),
        });
    }

    pub fn finish(self) -> Verdict {
        let mut verdict = self.verdict;
        let mut groups: Vec<_> =
            std::mem::take(&mut verdict.groups).into_iter().enumerate().collect();
        sort_by_key(&mut groups, |(_, group)| std::cmp::Reverse((group.certainty, group.count)));
        let mut places = vec![0; groups.len()];
        for (place, (old, group)) in groups.into_iter().enumerate() {
            places[old] = place;
            verdict.groups.push(group);
        }
        for finding in verdict.missing.iter_mut().chain(&mut verdict.duplicates) {
            finding.group = places[finding.group];
            if verdict.groups[finding.group].explanation.is_some() {
                finding.evidence.remove(0);
            }
        }
        verdict.summary = summary(&verdict);
        verdict
    }
}

/// What the group of a name says.
struct Words {
    id: &'static str,
    explanation: String,
    remedy: String,
}

impl Words {
    fn of(judgement: &Judgement) -> Self {
        let cause = &judgement.causes[0];
        let is_dual_abi = [&pairs::DUAL_ABI, &pairs::CXX11_TAG].contains(&cause.kind);
        let Some(known) = judgement.candidates.first().filter(|_| is_dual_abi) else {
            return Self {
                id: cause.id,
                explanation: cause.explanation.clone(),
                remedy: cause.remedy.clone(),
            };
        };
        // Its two marks make one group. The library is usually the side that cannot be rebuilt.
        let (library, is_new) = (file_name(known), cause.subject == 1);
        let [ours, theirs] = if is_new { ["old", "new"] } else { ["new", "old"] };
        Self {
            id: pairs::DUAL_ABI.id,
            explanation: format!(
                "The calling code has the {ours} ABI of libstdc++, and {library} the {theirs} one. \
                 The new one has strings and lists in `std::__cxx11`, and tags what returns them \
                 with `[abi:cxx11]`."
            ),
            remedy: format!(
                "Rebuild {CALLER} with `-D_GLIBCXX_USE_CXX11_ABI={}`, as {library} was built.",
                u8::from(is_new)
            ),
        }
    }
}

fn wanted_file(case: &Case, wanted: &Wanted) -> Option<String> {
    if wanted.problem.complaint != Complaint::Undefined || wanted.is_of_runtime() {
        return None;
    }
    let own = if wanted.outline.is_table() { "" } else { wanted.outline.own.name };
    let what = code(&excerpt([&wanted.path, own].concat().trim_end_matches(':')));
    Some(match &wanted.problem.library {
        Some(library) => format!("{} would settle it.", code(library)),
        None if case.files.is_empty() => {
            format!("The library or object file that should define {what} would settle it.")
        }
        None => format!("If another file should define {what}, that file would settle it."),
    })
}

fn summary(verdict: &Verdict) -> String {
    let names = |count: usize, state: &str| match count {
        0 => None,
        1 => Some(format!("1 name is {state}")),
        _ => Some(format!("{count} names are {state}")),
    };
    let counts = [
        names(verdict.missing.len(), "missing"),
        names(verdict.duplicates.len(), "defined more than once"),
    ];
    let counts = Vec::from_iter(counts.into_iter().flatten()).join(" and ");
    let first = &verdict.groups[0];
    let hedge = match first.certainty {
        Certainty::Unknown | Certainty::Certain => "",
        Certainty::Possible => "possible ",
        Certainty::Likely => "likely ",
    };
    let (title, remedy) = (within_sentence(&first.title), &first.remedy);
    match (verdict.groups.len(), first.count) {
        (1, _) if first.certainty == Certainty::Unknown => {
            format!("{counts}, and the log alone does not show why.")
        }
        (1, 1) => format!("{counts}. The {hedge}cause: {title}. {remedy}"),
        (1, _) => format!("{counts}, all with one {hedge}cause: {title}. {remedy}"),
        _ => {
            let (unknown, known): (Vec<_>, Vec<_>) =
                verdict.groups.iter().partition(|group| group.certainty == Certainty::Unknown);
            let each =
                |group: &&Group| format!("{} ({})", within_sentence(&group.title), group.count);
            let causes = Vec::from_iter(known.iter().take(SUMMED_UP).map(each)).join("; ");
            let more = if known.len() > SUMMED_UP { "; and more" } else { "" };
            let plural = if known.len() > 1 { "s" } else { "" };
            let rest = match unknown.iter().map(|group| group.count).sum::<usize>() {
                0 => String::new(),
                count => format!(" The log does not show why for {count} of them."),
            };
            format!("{counts}. The likeliest cause{plural}: {causes}{more}.{rest}")
        }
    }
}

/// A title in lower case, unless it starts with a proper name.
fn within_sentence(title: &str) -> String {
    let is_proper =
        ["C ", "Clang", "Arm", "Abseil", "Qt"].iter().any(|name| title.starts_with(name));
    let (first, rest) = title.split_at(usize::from(!is_proper));
    first.to_ascii_lowercase() + rest
}
