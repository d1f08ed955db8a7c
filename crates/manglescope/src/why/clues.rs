//! What a name suggests by itself, where no file has anything in its place.

use super::Certainty::{Likely, Possible, Unknown};
use super::case::{Case, Judgement, Wanted, told};
use super::catalog::Known;
use super::{causes, tables};
use crate::binary::{Format, Kind};
use crate::demangled::{Role, is_version};
use crate::diff::{Cause, code};
use crate::log::base_name;

/// `others` are definitions of the same name that were not meant, and `unlikely` their causes.
pub(super) fn judge<'c>(
    case: &'c Case,
    wanted: &Wanted,
    others: Vec<&'c Known<'c>>,
    unlikely: Vec<Cause>,
) -> Judgement<'c> {
    let outline = &wanted.outline;
    let suggestion = suggestion(case, wanted);
    let is_own_template = outline.is_specialization() && !is_library_specialization(wanted);
    let is_entry =
        ["main", "wmain", "WinMain", "wWinMain"].contains(&super::catalog::key(wanted.text));
    let mut judgement = if let Some(file) = case.log.ignored_files.first() {
        let label = code(file);
        Judgement::of(told(&causes::IGNORED, &label, &label), Possible)
    } else if let Some(judgement) = unfound_library(case, wanted) {
        judgement
    } else if let Some(option) = option_that_links(wanted) {
        Judgement::of(told(&causes::OPTION_RUNTIME, &code(option), ""), Likely)
    } else if let Some(option) = system_library(case, wanted) {
        Judgement::of(told(&causes::SYSTEM_LIBRARY, &code(option), ""), Likely)
    } else if outline.own.name == "staticMetaObject" && !wanted.problem.is_at_run_time {
        Judgement::new(&causes::MOC, Possible)
    } else if is_own_template {
        template(case, wanted, &others)
    } else if wanted.is_of_runtime() {
        runtime(case, wanted)
    } else if outline.is_table() {
        tables::judge(case, wanted)
    } else if is_entry {
        Judgement::new(&causes::ENTRY_POINT, Likely)
    } else if let Some(suggestion) = suggestion.as_ref().filter(|own| stands(case, own)) {
        Judgement::of(suggestion.causes[0].clone(), suggestion.certainty)
    } else if wanted.problem.is_at_run_time {
        Judgement::new(
            &causes::NOT_AT_RUN_TIME,
            if case.files.is_empty() { Possible } else { Likely },
        )
    } else if is_lone_variable(case, wanted) {
        Judgement::new(
            &causes::STATIC_MEMBER,
            if case.files.is_empty() { Possible } else { Likely },
        )
    } else if case.files.is_empty() && !wanted.path.is_empty() && case.family(wanted).all > 2 {
        Judgement::new(&causes::WHOLE_FILE, Possible)
    } else if case.files.is_empty() {
        Judgement::new(&causes::NO_CLUE, Unknown)
    } else {
        Judgement::new(&causes::NOT_DEFINED, if others.is_empty() { Likely } else { Possible })
    };
    if judgement.causes[0].id == causes::NOT_DEFINED.id && !wanted.is_of_runtime() {
        judgement.evidence.extend(overloads(&others));
        judgement.evidence.extend(unseen(case, wanted));
    }
    judgement.or(unlikely).or(suggestion.into_iter().flat_map(|own| own.causes))
}

/// A library that the user of the name needs, and that the linker did not find.
fn unfound_library<'c>(case: &Case, wanted: &Wanted) -> Option<Judgement<'c>> {
    let is_user =
        |user: &str| wanted.problem.files.iter().any(|own| base_name(own) == base_name(user));
    let unfound: Vec<_> = case.log.unfound.iter().filter(|[_, user]| is_user(user)).collect();
    let user = code(&unfound.first()?[1]);
    let libraries = Vec::from_iter(unfound.iter().map(|[library, _]| code(library))).join(" and ");
    let cause = causes::UNFOUND.cause(0, [&libraries, &libraries]).between([&user, "the library"]);
    Some(Judgement::of(cause, Likely))
}

/// The compiler's option that both calls a name and links the library that has it.
fn option_that_links(wanted: &Wanted) -> Option<&'static str> {
    const OPTIONS: [(&str, &str); 8] = [
        ("asan_", "-fsanitize=address"),
        ("tsan_", "-fsanitize=thread"),
        ("msan_", "-fsanitize=memory"),
        ("ubsan_", "-fsanitize=undefined"),
        ("gcov_", "--coverage"),
        ("GOMP_", "-fopenmp"),
        ("kmpc_", "-fopenmp"),
        ("omp_get_", "-fopenmp"),
    ];
    let name = Some(wanted.text.trim_start_matches('_')).filter(|_| wanted.outline.is_bare())?;
    OPTIONS.iter().find(|(prefix, _)| name.starts_with(prefix)).map(|own| own.1)
}

/// The option for a C function that ELF systems keep outside libc, or did before glibc 2.34.
fn system_library(case: &Case, wanted: &Wanted) -> Option<&'static str> {
    const MATH: &str = "sqrt cbrt pow exp exp2 log log2 log10 sin cos tan sincos asin acos atan \
                        atan2 sinh cosh tanh floor ceil round lround trunc fmod fmin fmax hypot";
    let (name, problem) = (wanted.text, wanted.problem);
    let is_windows = problem.files.iter().any(|file| file.contains(".obj"));
    let is_math = |own| name.strip_prefix(own).is_some_and(|rest| ["", "f", "l"].contains(&rest));
    if case.log.is_apple || is_windows || problem.is_at_run_time || !wanted.outline.is_bare() {
        None
    } else if name.starts_with("pthread_") {
        Some("-pthread")
    } else if ["dlopen", "dlsym", "dlclose", "dlerror", "dladdr"].contains(&name) {
        Some("-ldl")
    } else {
        MATH.split(' ').any(is_math).then_some("-lm")
    }
}

/// Whether what a name suggests comes before the fact that no given file defines it. That takes a
/// strong sign, and no file that could be the library.
fn stands(case: &Case, suggestion: &Judgement) -> bool {
    let has_library = case.files.iter().any(|file| !case.is_caller(file));
    case.files.is_empty() || suggestion.certainty >= Likely && !has_library
}

/// A specialization of the standard library's that has only its own and built-in types.
fn is_library_specialization(wanted: &Wanted) -> bool {
    let is_users_type = |token: &&str| token.starts_with(char::is_uppercase);
    wanted.is_of_runtime() && !wanted.spelling.tokens.iter().any(is_users_type)
}

/// A variable with a scope, where no function of that scope is missing too.
fn is_lone_variable(case: &Case, wanted: &Wanted) -> bool {
    let is_variable = |own: &Wanted| own.outline.role == Role::Entity && !own.outline.is_function();
    let has_members = case.catalog.within(&wanted.path).any(|known| known.is_defined());
    is_variable(wanted)
        && !wanted.path.is_empty()
        && (has_members
            || case.missing_in(&wanted.path).iter().take(64).all(|own| is_variable(own)))
}

fn template<'c>(case: &'c Case, wanted: &Wanted, others: &[&'c Known<'c>]) -> Judgement<'c> {
    // If names that are no templates are missing too, their whole library may be.
    let family = case.family(wanted);
    let is_alone = family.specializations == family.all || !others.is_empty();
    let judgement = Judgement::new(&causes::TEMPLATE, if is_alone { Likely } else { Possible });
    Judgement { candidates: others.to_vec(), ..judgement }
}

fn overloads(others: &[&Known]) -> Option<String> {
    let first = others.first()?.sentence();
    let which =
        if others.len() > 1 { "That is one of several overloads" } else { "That is an overload" };
    Some(format!("{first} {which}, with no sign that it was meant."))
}

fn runtime<'c>(case: &Case, wanted: &Wanted) -> Judgement<'c> {
    let is_linked = !case.lacks_language_support;
    let kind = match wanted.spelling.namespace() {
        Some("__1") if !case.log.is_apple && is_linked => &causes::MAYBE_LIBCXX,
        Some("__cxx11") if case.log.is_apple => &causes::MAYBE_LIBSTDCXX,
        _ if wanted.problem.is_at_run_time => &causes::OLD_RUNTIME,
        // link.exe adds Microsoft's library by itself.
        _ if wanted.outline.is_msvc() => return Judgement::new(&causes::NO_CLUE, Unknown),
        _ => &causes::RUNTIME,
    };
    Judgement::new(kind, if is_linked { Possible } else { Likely })
}

/// The cause that a mark in the name points to.
fn suggestion<'c>(case: &Case, wanted: &Wanted) -> Option<Judgement<'c>> {
    let (spelling, family) = (&wanted.spelling, case.family(wanted));
    if wanted.problem.name.is_import {
        return Some(Judgement::new(&causes::MAYBE_IMPORT, Possible));
    }
    if let Some(version) = &wanted.problem.name.version {
        let library = wanted.problem.library.as_deref().map_or("the library".into(), code);
        let judgement = Judgement::of(told(&causes::NO_SUCH_VERSION, "", &library), Likely);
        return Some(
            judgement.because([format!("It is needed in the version {}.", code(version))]),
        );
    }
    // `v8::` and `v2::` are as often a plain namespace, so only a longer name counts.
    let is_versioned =
        |pair: &&[&str]| pair[1] == "::" && pair[0].contains('_') && is_version(pair[0]);
    if let Some(pair) = spelling.tokens.windows(2).find(is_versioned) {
        return Some(Judgement::of(told(&causes::MAYBE_VERSION, &code(pair[0]), ""), Possible));
    }
    // Another ABI spares the names with no string in them. If those are missing too, so is the
    // library. In the old ABI a string that is returned leaves no mark.
    let are_all_marked = family.with_library_types == family.all;
    let are_most_marked = 2 * family.with_library_types >= family.all;
    let is_old = spelling.has_plain_string_or_list && !wanted.outline.is_msvc();
    let (kind, certainty) =
        match spelling.namespace().or(spelling.has_cxx11_tag.then_some("__cxx11")) {
            None if is_old && are_most_marked => (&causes::MAYBE_OLD_ABI, Likely),
            _ if !are_all_marked => return None,
            Some("__debug") => (&causes::MAYBE_DEBUG_MODE, Likely),
            Some("__1") if !case.log.is_apple => (&causes::MAYBE_LIBCXX, Possible),
            Some("__cxx11") if case.log.is_apple => (&causes::MAYBE_LIBSTDCXX, Likely),
            Some("__cxx11") => (&causes::MAYBE_NEW_ABI, Possible),
            _ => return None,
        };
    Some(Judgement::new(kind, certainty))
}

/// A library of the name's class or namespace that would not show a hidden definition.
fn unseen(case: &Case, wanted: &Wanted) -> Option<String> {
    let is_opaque =
        |known: &&Known| known.file.is_stripped && known.file.kind == Kind::SharedLibrary;
    let mut kin = case.catalog.within(&wanted.path).filter(|known| known.is_linkable());
    let file = kin.find(is_opaque).filter(|_| !wanted.path.is_empty())?.file;
    let mark = if file.format == Format::Coff { "`dllexport`" } else { "default visibility" };
    let (name, scope) = (code(&file.name), code(wanted.path.trim_end_matches(':')));
    Some(format!(
        "{name} exports other names of {scope}. If it defines this one without {mark}, that would not show."
    ))
}
