//! A definition that was meant for a missing name, and differs from it.
//!
//! A large library has a namesake for almost anything, so each rule here is a reason to refuse one.

use std::cmp::Reverse;

use super::Certainty::{Certain, Likely, Possible};
use super::case::{CALLER, Case, Judgement, Wanted, file_name};
use super::catalog::{Known, path, scopes};
use super::exact::Exact;
use super::{causes, likeness};
use crate::demangled::{Outline, Role, Spelling, is_other_version};
use crate::diff::{self, Cause, Side, causes as pairs, code};
use crate::sorting::sort_by_key;
use crate::{Options, Stdlib};

/// How many of a name's definitions are read, of those that start and end most like it.
const READ: usize = 48;
/// How many of the definitions with the most similar texts are aligned with the missing name.
const ALIGNED: usize = 3;
const RETURNED: usize = 10;
/// These show no more than that two functions have one name, as overloads have too.
const WEAK: [&str; 2] = ["parameter-type", "parameter-count"];
/// All that may differ, besides the scope, in a definition that is in the wrong one.
const WITH_SCOPE: [&str; 8] = [
    "namespace",
    "internal-linkage",
    "member-kind",
    "convention",
    "dual-abi",
    "dual-abi-tag",
    "standard-library",
    "schemes",
];
/// Template arguments that differ in one of these ways were written alike.
const SAME_SPECIALIZATION: [&str; 4] = ["language-standard", "bf16", "wchar", "class-key"];

pub(super) struct Search<'c, 'e> {
    pub case: &'c Case<'c>,
    pub wanted: &'c Wanted<'c>,
    pub exact: &'e Exact<'c>,
}

/// A definition with the wanted name, in a scope where it could have been meant.
struct Namesake<'c> {
    known: &'c Known<'c>,
    outline: Outline<'c>,
    spelling: Spelling<'c>,
    is_in_scope: bool,
    distance: usize,
}

/// What the definitions with the wanted name come to.
pub(super) enum Outcome<'c> {
    Meant(Judgement<'c>),
    /// None was meant. These are worth a mention, with the causes that they would have.
    Unrelated(Vec<&'c Known<'c>>, Vec<Cause>),
}

impl<'c> Search<'c, '_> {
    pub fn run(&self) -> Outcome<'c> {
        let namesakes = self.namesakes();
        let by_text = namesakes.iter().take(RETURNED).find_map(|own| self.by_text(own));
        let meant = by_text.or_else(|| self.by_linkage(&namesakes));
        let mut outcome = meant.map_or_else(|| self.by_alignment(&namesakes), Outcome::Meant);
        if let Outcome::Meant(Judgement { candidates, .. }) = &mut outcome {
            let first = candidates[0];
            let others = namesakes.iter().map(|own| own.known).filter(|own| own.text != first.text);
            candidates.extend(others.take(RETURNED - 1));
        } else if let Some(misspelt) = self.by_spelling() {
            return Outcome::Meant(misspelt);
        }
        outcome
    }

    /// The wanted symbol, if it is known. For a thunk it is that of the function.
    fn symbol(&self) -> Option<String> {
        match self.wanted.outline.role {
            Role::Thunk => diff::thunk_target(self.exact.symbol?),
            _ => self.exact.symbol.map(Into::into),
        }
    }

    /// The nearest by their texts first.
    fn namesakes(&self) -> Vec<Namesake<'c>> {
        let wanted = self.wanted;
        let ours: Vec<_> = scopes(&wanted.outline).collect();
        let role =
            if wanted.outline.role == Role::Thunk { Role::Entity } else { wanted.outline.role };
        let name = wanted.outline.own.name;
        let is_namesake =
            |own: &&Known| own.role == role && own.is_defined() && own.own_name() == name;
        let mut all: Vec<_> = self.case.catalog.named(name).filter(is_namesake).collect();
        if all.len() > READ {
            let scope = self.case.catalog.number_of(&wanted.path);
            sort_by_key(&mut all, |own| {
                let is_in_scope = scope.is_some() && own.scope == scope;
                Reverse((is_in_scope, likeness::shared_ends(wanted.outline.subject, &own.text)))
            });
        }
        let mut found = Vec::new();
        for known in all.into_iter().take(READ) {
            let outline = Outline::of(&known.text);
            let is_in_scope = scopes(&outline).eq(ours.iter().copied());
            let is_misplaced =
                || likeness::may_be_misplaced(&self.case.catalog, &wanted.outline, &outline);
            if outline.is_function() != wanted.outline.is_function()
                || !is_in_scope && !is_misplaced()
            {
                continue;
            }
            let spelling = Spelling::of(outline.subject);
            let distance = spelling.distance(&wanted.spelling);
            // Of a file's private functions, only one in an anonymous namespace can have been meant.
            if known.is_linkable() || known.text.contains("anonymous namespace") {
                found.push(Namesake { known, outline, spelling, is_in_scope, distance });
            }
        }
        // Constructors have variants, and an archive may have many copies of an inline function. Of
        // those with one text, the one is kept whose symbol starts most like the wanted one.
        let symbol = self.symbol().unwrap_or_default();
        sort_by_key(&mut found, |Namesake { known, is_in_scope, distance, .. }| {
            let shared = known.name.bytes().zip(symbol.bytes()).take_while(|(a, b)| a == b).count();
            (!is_in_scope, *distance, &*known.text, Reverse(shared), known.name)
        });
        found.dedup_by(|a, b| a.known.text == b.known.text);
        found
    }

    /// The differences that need no mangling: the standard library, and a library's version.
    fn by_text(&self, namesake: &Namesake<'c>) -> Option<Judgement<'c>> {
        let (ours, theirs, known) = (&self.wanted.spelling, &namesake.spelling, namesake.known);
        if ours.tokens.len() != theirs.tokens.len() {
            return None;
        }
        let mut differing =
            ours.tokens.iter().zip(&theirs.tokens).filter(|(a, b)| a != b).peekable();
        if let Some(&(a, b)) = differing.peek() {
            let cause = pairs::LIBRARY_VERSION.cause(0, [&code(a), &code(b)]);
            let is_version = differing.all(|(a, b)| is_other_version(a, b));
            return is_version.then(|| Judgement::beside(known, cause, Certain));
        }
        let namespaces = [ours.namespace_beyond(theirs), theirs.namespace_beyond(ours)];
        if namespaces != [None; 2] {
            return Some(self.between_libraries(known, namespaces));
        }
        if ours.has_cxx11_tag != theirs.has_cxx11_tag {
            return Some(self.with_tag(known, usize::from(theirs.has_cxx11_tag)));
        }
        (self.wanted.outline.role == Role::Thunk)
            .then(|| Judgement::beside(known, causes::BASES.cause(0, ["", ""]), Likely))
    }

    fn between_libraries(
        &self,
        known: &'c Known<'c>,
        namespaces: [Option<&str>; 2],
    ) -> Judgement<'c> {
        let namespaces = namespaces.map(Option::unwrap_or_default);
        let (kind, subject) = diff::between_libraries(namespaces, self.wanted.outline.is_msvc());
        let labels = namespaces.map(code);
        Judgement::beside(known, kind.cause(subject, [&labels[0], &labels[1]]), Certain)
    }

    /// Only the side `tagged` has `[abi:cxx11]`. The other side's other symbols may show why.
    fn with_tag(&self, known: &'c Known<'c>, tagged: usize) -> Judgement<'c> {
        let case = self.case;
        let other_has = |stdlib| match tagged {
            0 => case.shows(known.file, stdlib),
            _ => {
                case.callers_stdlibs.contains(&stdlib)
                    || self.exact.uses.iter().any(|user| case.shows(user.file, stdlib))
            }
        };
        for (stdlib, namespace) in [(Stdlib::Libcxx, "__1"), (Stdlib::Ndk, "__ndk1")] {
            if other_has(stdlib) {
                let mut namespaces = [Some(namespace); 2];
                namespaces[tagged] = None;
                return self.between_libraries(known, namespaces);
            }
        }
        let cause = pairs::CXX11_TAG.cause(tagged, ["", ""]);
        if other_has(Stdlib::Libstdcxx) && !case.callers_stdlibs.contains(&Stdlib::LibstdcxxOld) {
            let mut labels = ["another type"; 2];
            labels[tagged] = "a string or a list";
            let evidence =
                "Both sides have the new ABI of libstdc++, and only one has `[abi:cxx11]` here.";
            let changed = if self.wanted.outline.is_function() {
                &pairs::RESULT
            } else {
                &pairs::VARIABLE_TYPE
            };
            return Judgement::beside(known, changed.cause(tagged, labels), Possible)
                .because([evidence.into()])
                .or([cause]);
        }
        Judgement::beside(known, cause, Certain)
    }

    /// A C name against a C++ function, or against the same name with a platform's marks.
    fn by_linkage(&self, namesakes: &[Namesake]) -> Option<Judgement<'c>> {
        let wanted = self.wanted;
        let definitions = self.case.catalog.named(wanted.outline.own.name);
        let mut found = definitions.filter(|known| known.is_linkable()).filter_map(|known| {
            let (c_side, c, other) = match (wanted.outline.is_bare(), known.is_bare()) {
                (false, false) => return None,
                (true, true) => return self.by_decoration(known),
                (true, false) => (0, &wanted.outline, &Outline::of(&known.text)),
                (false, true) => (1, &Outline::of(&known.text), &wanted.outline),
            };
            let has_mark = known.has_underscore() || self.case.log.is_apple || other.is_msvc();
            let name = c.own.name.trim_start_matches('@').split('@').next()?;
            let is_same = name == other.own.name
                || has_mark && name.strip_prefix('_') == Some(other.own.name);
            // Only MSVC's scheme mangles a global variable.
            let has_linkage = other.is_function() || other.is_msvc();
            let is_free =
                !other.is_specialization() && !likeness::is_member(&self.case.catalog, other);
            let certainty = if other.scopes.is_empty() { Likely } else { Possible };
            let is_meant = is_same && has_linkage && is_free && other.role == Role::Entity;
            let is_standard = path(other).starts_with("std::");
            let is_other_kind = known.symbol.is_data && other.is_function();
            let is_misplaced_main = other.own.name == "main" && !other.scopes.is_empty();
            if !is_meant || is_standard || is_other_kind || is_misplaced_main {
                return None;
            }
            let linkage = pairs::LINKAGE.cause(c_side, ["", ""]);
            Some(if known.is_bare() && known.is_of_c_library() {
                Judgement::beside(known, causes::C_NAMESAKE.cause(0, ["", ""]), Possible)
                    .or([linkage])
            } else {
                Judgement::beside(known, linkage, certainty)
            })
        });
        // An overload in the same scope says more than a C function with no scope.
        let first = found.next()?;
        let best = found.find(|own| own.certainty > first.certainty).unwrap_or(first);
        let has_overload = namesakes.iter().any(|own| own.is_in_scope);
        (wanted.outline.is_bare() || !has_overload).then_some(best)
    }

    fn by_decoration(&self, known: &'c Known<'c>) -> Option<Judgement<'c>> {
        let names = [self.wanted.text, &known.text];
        let labels = names.map(code);
        // On ELF systems `_exit` and `exit` are two functions.
        let kind = if names.iter().any(|name| name.contains('@')) {
            &pairs::C_CONVENTION
        } else if known.file.format != crate::binary::Format::Elf
            && names[0].len().abs_diff(names[1].len()) == 1
        {
            &pairs::UNDERSCORE
        } else {
            return None;
        };
        Some(Judgement::beside(known, kind.cause(0, [&labels[0], &labels[1]]), Likely))
    }

    fn by_alignment(&self, namesakes: &[Namesake<'c>]) -> Outcome<'c> {
        let mentioned = namesakes.iter().filter(|own| own.is_in_scope).map(|own| own.known);
        let mentioned = mentioned.take(RETURNED).collect();
        // The standard library's overloads are never each other's mistakes.
        let plausible =
            namesakes.iter().filter(|own| !self.wanted.is_of_runtime() && !self.is_overload(own));
        let mut aligned: Vec<_> = (plausible.take(ALIGNED))
            .filter_map(|own| Some((own, self.align(own.known)?)))
            .filter(|(own, (_, causes))| {
                own.is_in_scope || causes.iter().all(|cause| WITH_SCOPE.contains(&cause.id))
            })
            .collect();
        sort_by_key(&mut aligned, |(own, (cost, _))| (!own.is_in_scope, *cost));
        let mut aligned = aligned.into_iter();
        let Some((best, (cost, causes))) = aligned.next() else {
            return Outcome::Unrelated(mentioned, Vec::new());
        };
        let has_rival =
            aligned.any(|(own, (rival, _))| own.is_in_scope == best.is_in_scope && rival == cost);
        if causes[0].kind == &pairs::ONLY_SCHEMES {
            return Outcome::Meant(Judgement::beside(best.known, causes[0].clone(), Certain));
        }
        // No other overload in that scheme would link either, so no difference speaks against one.
        let telling = if causes[0].id == pairs::SCHEMES.id { &causes[..1] } else { &causes };
        let is_weak = telling.iter().any(|cause| WEAK.contains(&cause.id));
        let is_ambiguous = has_rival && (is_weak || !best.is_in_scope);
        if is_ambiguous || self.is_another(best, telling, cost.1) {
            return Outcome::Unrelated(mentioned, causes);
        }
        let has_overloads = namesakes.iter().filter(|own| own.is_in_scope).nth(1).is_some();
        // `f()` and `f() const` are often both declared.
        let is_weak = is_weak || causes.iter().all(|cause| cause.id == pairs::THIS_QUALIFIERS.id);
        let certainty = if is_weak || has_overloads { Possible } else { Likely };
        let mut judgement = Judgement::beside(best.known, causes[0].clone(), certainty);
        // These all hold at once, so each is told.
        for cause in &causes[1..] {
            let cause = cause.clone().between([CALLER, &file_name(best.known)]);
            judgement = judgement.because([cause.explanation.clone()]).or([cause]);
        }
        Outcome::Meant(judgement.or(is_weak.then(|| causes::NOT_DEFINED.cause(0, ["", ""]))))
    }

    /// Whether a namesake that differs in these ways is more likely a function of its own.
    fn is_another(&self, namesake: &Namesake, causes: &[Cause], differences: usize) -> bool {
        let (ours, theirs) = (&self.wanted.outline, &namesake.outline);
        let has = |ids: &[&str]| causes.iter().any(|cause| ids.contains(&cause.id));
        if !likeness::have_same_arguments(ours, theirs) && !has(&SAME_SPECIALIZATION) {
            return true;
        }
        // A class of the same name in another scope is another class, if ours exists too.
        if !namesake.is_in_scope {
            let is_twin = scopes(ours).last() == scopes(theirs).last();
            let is_strong = |own: &Known| own.is_linkable() && !own.symbol.is_weak;
            return is_twin && self.case.catalog.within(&self.wanted.path).any(is_strong);
        }
        if likeness::copies_or_moves(ours) || likeness::copies_or_moves(theirs) {
            return has(&WEAK) || has(&["indirection"]);
        }
        // A signature seldom changes in several places at once, unless it grows or one word is
        // replaced throughout, as `c10::optional` by `std::optional`.
        let is_one_word = namesake.spelling.surpluses(&self.wanted.spelling).count() <= 2
            && namesake.distance >= 2 * differences;
        let has_only_grown = causes.iter().all(|cause| cause.id == pairs::PARAMETER_COUNT.id);
        // An inline function was compiled from the header, and so is not the one that is declared.
        let is_inline = namesake.known.symbol.is_weak && !theirs.is_specialization();
        has(&WEAK) && (is_inline || differences > 1 && !has_only_grown && !is_one_word)
    }

    /// Whether the calling code uses this too, which shows that both are declared.
    fn is_overload(&self, namesake: &Namesake) -> bool {
        let is_callers = |own: &Known| {
            let is_same_place = |user: &&Known| {
                std::ptr::eq(user.file, own.file) && user.symbol.member == own.symbol.member
            };
            self.exact.uses.iter().any(is_same_place)
        };
        let mut others = self.case.catalog.named(namesake.known.own_name());
        !self.exact.uses.is_empty()
            && others
                .any(|own| !own.is_defined() && own.name == namesake.known.name && is_callers(own))
    }

    /// The causes of the differences from a definition, after how grave they are.
    fn align(&self, known: &Known) -> Option<((usize, usize), Vec<Cause>)> {
        let (options, library) = (&Options::default(), &mut *self.case.library.borrow_mut());
        let mut side = |name: &str, is_symbol: bool, other: Option<&Side>| {
            if is_symbol {
                Side::of_symbol(name)
            } else {
                Side::of_text(name, other, options, library)
            }
            .ok()
        };
        let theirs = side(known.name, known.is_symbol(), None)?;
        let outline = &self.wanted.outline;
        let ours = match self.symbol() {
            Some(symbol) => side(&symbol, true, None)?,
            None if outline.role == Role::Thunk => side(outline.subject, false, Some(&theirs))?,
            None => side(self.wanted.text, outline.is_bare(), Some(&theirs))?,
        };
        let (differences, mut causes) = if outline.is_bare() || known.is_bare() {
            // Itanium leaves a global variable unmangled, so here only the scope can differ.
            let labels = [self.wanted.text, &known.text].map(|text| match text.rsplit_once("::") {
                Some((scope, _)) => code(scope),
                None => "nothing".into(),
            });
            (Vec::new(), vec![pairs::NAMESPACE.cause(0, [&labels[0], &labels[1]])])
        } else {
            diff::compare(&[ours, theirs], library)
        };
        causes.retain(|cause| cause.id != pairs::UNRELATED.id);
        // In two schemes, one that is shown to be the same declaration comes before any other.
        let weight = |cause: &Cause| match cause.kind == &pairs::ONLY_SCHEMES {
            true => 0,
            false => pairs::weight(cause.id),
        };
        let weight = causes.iter().map(weight).sum();
        (!causes.is_empty()).then_some(((weight, differences.len()), causes))
    }

    /// A definition that differs in nothing but a slip in its own name.
    fn by_spelling(&self) -> Option<Judgement<'c>> {
        let (wanted, name) = (self.wanted, self.wanted.outline.own.name);
        if wanted.is_of_runtime() || wanted.outline.role != Role::Entity {
            return None;
        }
        let known = self.case.catalog.within(&wanted.path).find(|known| {
            likeness::is_slip(name, known.own_name()) && known.is_linkable() && {
                let corrected = known.text.replacen(known.own_name(), name, 1);
                Spelling::of(&corrected) == wanted.spelling
            }
        })?;
        let cause = pairs::NAME.cause(0, [&code(name), &code(known.own_name())]);
        Some(Judgement::beside(known, cause, Possible).or([causes::NOT_DEFINED.cause(0, ["", ""])]))
    }
}
