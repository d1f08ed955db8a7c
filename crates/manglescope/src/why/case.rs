//! A link failure as a whole, one missing name of it, and what is concluded of that name.

use std::cell::RefCell;

use manglescope_frontend::SourceCache;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Certainty;
use super::catalog::{Catalog, Known, path};
use crate::Stdlib;
use crate::binary::{self, Binary};
use crate::demangled::{Outline, Spelling};
use crate::diff::{Cause, cause::Kind, code};
use crate::log::{Complaint, Log, Problem, base_name};
use crate::words::is_among;

/// What the words of a cause call the side that misses the name.
pub(super) const CALLER: &str = "the calling code";

/// One name of the log.
pub(super) struct Wanted<'a> {
    pub problem: &'a Problem,
    pub text: &'a str,
    pub outline: Outline<'a>,
    pub spelling: Spelling<'a>,
    pub path: String,
}

impl<'a> Wanted<'a> {
    pub fn new(problem: &'a Problem, text: &'a str) -> Self {
        let outline = Outline::of(text);
        let (spelling, path) = (Spelling::of(outline.subject), path(&outline));
        Self { problem, text, outline, spelling, path }
    }

    pub fn is_cut(&self) -> bool {
        self.problem.name.is_symbol() && self.problem.name.text == self.text
    }

    /// The outermost namespace or class, which usually stands for one library.
    pub fn family(&self) -> &str {
        self.path.split("::").next().unwrap_or_default()
    }

    /// Whether this belongs to the C++ standard library or to what supports the language.
    pub fn is_of_runtime(&self) -> bool {
        let name = self.outline.own.name;
        let bare = name.trim_start_matches('_');
        let is_support = name.starts_with('_')
            && ["cxa_", "gxx_personality", "dynamic_cast"].iter().any(|own| bare.starts_with(own));
        let is_allocation = name.starts_with("operator new") || name.starts_with("operator delete");
        ["std", "__cxxabiv1", "__gnu_cxx"].contains(&self.family())
            || self.path.is_empty() && (is_support || is_allocation)
            || self.is_fundamental_typeinfo()
    }

    /// The runtime has the typeinfo of each fundamental type, and of pointers to it (ABI 2.9.2).
    fn is_fundamental_typeinfo(&self) -> bool {
        const WORDS: &str = "void bool char wchar_t char8_t char16_t char32_t short int long signed \
                             unsigned __int128 float double __float128 decltype(nullptr) const";
        let ty = self.text.strip_prefix("typeinfo for ");
        ty.is_some_and(|ty| ty.trim_end_matches('*').split(' ').all(|word| is_among(word, WORDS)))
    }
}

/// All that is known of one failure.
pub(super) struct Case<'a> {
    pub log: &'a Log,
    /// Those that were given. The catalog also has the linker's hints.
    pub files: &'a [Binary],
    pub catalog: Catalog<'a>,
    pub library: RefCell<SourceCache>,
    /// The missing names by their scope.
    by_path: FxHashMap<&'a str, Vec<&'a Wanted<'a>>>,
    families: FxHashMap<&'a str, Family>,
    callers: FxHashSet<&'a str>,
    stdlibs: RefCell<FxHashMap<&'a str, Vec<Stdlib>>>,
    /// The standard libraries that the missing names show.
    pub callers_stdlibs: Vec<Stdlib>,
    /// Whether even `operator new` or the support for exceptions is missing.
    pub lacks_language_support: bool,
}

/// How many of the missing names of one namespace are of each kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Family {
    pub all: usize,
    /// Those that another standard library, or its other ABI, would spell in another way.
    pub with_library_types: usize,
    pub specializations: usize,
}

impl<'a> Case<'a> {
    pub fn new(
        log: &'a Log,
        wanted: &'a [Wanted<'a>],
        files: &'a [Binary],
        hints: &'a [Binary],
    ) -> Self {
        let outlines: Vec<_> = wanted.iter().map(|own| &own.outline).collect();
        let mut case = Self {
            log,
            files,
            catalog: Catalog::new(&Vec::from_iter(files.iter().chain(hints)), &outlines),
            library: RefCell::default(),
            by_path: FxHashMap::default(),
            families: FxHashMap::default(),
            callers: FxHashSet::default(),
            stdlibs: RefCell::default(),
            callers_stdlibs: Vec::new(),
            lacks_language_support: false,
        };
        for own in wanted.iter().filter(|own| own.problem.complaint == Complaint::Undefined) {
            case.by_path.entry(&own.path).or_default().push(own);
            case.callers.extend(own.problem.files.iter().map(|file| base_name(file)));
            case.lacks_language_support |= own.is_of_runtime() && own.family() != "std";
            let stdlib = binary::stdlib_of(&own.problem.name.text, own.text);
            let is_new = stdlib.is_some_and(|stdlib| !case.callers_stdlibs.contains(&stdlib));
            case.callers_stdlibs.extend(stdlib.filter(|_| is_new));
            if !own.outline.is_bare() {
                let family = case.families.entry(own.family()).or_default();
                family.all += 1;
                family.with_library_types +=
                    usize::from(stdlib.is_some() || own.spelling.namespace().is_some());
                family.specializations += usize::from(own.outline.is_specialization());
            }
        }
        case
    }

    /// The missing names of one scope.
    pub fn missing_in(&self, path: &str) -> &[&'a Wanted<'a>] {
        self.by_path.get(path).map_or(&[], |names| names)
    }

    /// Whether the log names a file as one that misses a name.
    pub fn is_caller(&self, file: &Binary) -> bool {
        self.callers.contains(base_name(&file.name))
    }

    pub fn family(&self, wanted: &Wanted) -> Family {
        self.families.get(wanted.family()).copied().unwrap_or_default()
    }

    /// Whether any symbol of a file shows this standard library. The old ABI is not looked for.
    pub fn shows(&self, file: &'a Binary, stdlib: Stdlib) -> bool {
        const MARKS: [(&str, Stdlib); 4] = [
            ("cxx11", Stdlib::Libstdcxx),
            ("St3__1", Stdlib::Libcxx),
            ("std::__1", Stdlib::Libcxx),
            ("__ndk1", Stdlib::Ndk),
        ];
        let is_there = |mark| file.symbols.iter().any(|symbol| symbol.name.contains(mark));
        let find = || MARKS.iter().filter(|own| is_there(own.0)).map(|own| own.1).collect();
        self.stdlibs.borrow_mut().entry(&file.name).or_insert_with(find).contains(&stdlib)
    }
}

/// What is concluded of one name.
pub(super) struct Judgement<'c> {
    /// The likeliest first. There is always one.
    pub causes: Vec<Cause>,
    pub certainty: Certainty,
    pub evidence: Vec<String>,
    /// The definitions that may have been meant, the likeliest first.
    pub candidates: Vec<&'c Known<'c>>,
}

impl<'c> Judgement<'c> {
    /// A cause that names no file.
    pub fn new(kind: &'static Kind, certainty: Certainty) -> Self {
        Self::of(told(kind, "", "the library"), certainty)
    }

    pub fn of(cause: Cause, certainty: Certainty) -> Self {
        Self { causes: vec![cause], certainty, evidence: Vec::new(), candidates: Vec::new() }
    }

    /// A cause whose words call the sides A and B, where B is `known`.
    pub fn beside(known: &'c Known<'c>, cause: Cause, certainty: Certainty) -> Self {
        let judgement = Self::of(cause.between([CALLER, &file_name(known)]), certainty);
        Self { candidates: vec![known], ..judgement }
    }

    pub fn because(mut self, evidence: impl IntoIterator<Item = String>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    /// Adds causes that are less likely.
    pub fn or(mut self, causes: impl IntoIterator<Item = Cause>) -> Self {
        for cause in causes {
            if self.causes.iter().all(|known| known.id != cause.id) {
                self.causes.push(cause);
            }
        }
        self
    }
}

/// A cause of the calling code, with one label for both sides.
pub(super) fn told(kind: &'static Kind, label: &str, library: &str) -> Cause {
    kind.cause(0, [label; 2]).between([CALLER, library])
}

/// A hint of link.exe's names no file.
pub(super) fn file_name(known: &Known) -> String {
    if known.file.name.is_empty() { "another linked file".into() } else { code(&known.file.name) }
}
