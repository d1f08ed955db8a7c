//! What a compiler says that it has: `__has_builtin` and its like, and the `__cpp_` macros.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::Options;
use crate::target::{Compiler, Habit, Target};

/// For each question and operand, the answers of Clang and of GCC. `12=1 15=0` is 1 from 12 to 14.
type Answers = FxHashMap<(&'static str, &'static str), [&'static str; 2]>;

/// `scripts/measure_features.py` writes the file.
static ANSWERS: LazyLock<Answers> = LazyLock::new(|| {
    let mut answers = Answers::default();
    for line in include_str!("features.tsv").lines().filter(|line| !line.starts_with('#')) {
        if let [question, clang, gcc, operands] = line.split('\t').collect::<Vec<_>>()[..] {
            answers.extend(operands.split(' ').map(|operand| ((question, operand), [clang, gcc])));
        }
    }
    answers
});

#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    compiler: Compiler,
    target: &'static Target,
    is_cxx: bool,
    /// Whether a standard header has been included, which defines the `__cpp_lib_` macros.
    pub has_library: bool,
}

impl Features {
    pub fn new(options: &Options) -> Self {
        let compiler = options.compiler.front_end();
        let is_cxx = !options.language.is_opencl();
        Self { compiler, target: options.target, is_cxx, has_library: false }
    }

    /// The value of a `__cpp_` macro, or 1 for a question such as `__has_feature` that can be asked.
    pub fn value(&self, name: &str) -> Option<u32> {
        let is_feature_macro = self.is_cxx && name.starts_with("__cpp_");
        if !name.starts_with("__has_") && !is_feature_macro {
            return None;
        }
        if !name.starts_with("__cpp_lib_") {
            return measured("defined", name, self.compiler).filter(|&value| value != 0);
        }
        // Clang has no library of its own version, so it gets that of the newest GCC.
        let newest =
            Compiler::all().filter(|compiler| !compiler.has(Habit::DefinesClangMacros)).last()?;
        let library =
            if self.compiler.has(Habit::DefinesClangMacros) { newest } else { self.compiler };
        measured("defined", name, library).filter(|&value| value != 0 && self.has_library)
    }

    /// Nothing, for an operand that was not measured.
    pub fn answer(&self, question: &str, operand: &str) -> Option<u32> {
        let is_attribute = question.ends_with("attribute");
        let parts = operand.split("::").map(|part| match part.strip_prefix("__") {
            Some(rest) if is_attribute => rest.strip_suffix("__").unwrap_or(part),
            _ => part,
        });
        let operand = parts.collect::<Vec<_>>().join("::");
        match (question, operand.as_str()) {
            ("__has_declspec_attribute", _) | ("__has_attribute", "dllimport" | "dllexport") => {
                Some(self.target.is_windows().into())
            }
            ("__has_cpp_attribute", "no_unique_address") if self.target.is_msvc() => Some(0),
            ("__has_cpp_attribute", "msvc::no_unique_address") if self.target.is_msvc() => {
                Some(201803)
            }
            ("__has_warning", _) => Some(1),
            _ => measured(question, &operand, self.compiler),
        }
    }
}

fn measured(question: &str, operand: &str, compiler: Compiler) -> Option<u32> {
    let answers: &FxHashMap<(&str, &str), _> = &ANSWERS;
    let [clang, gcc] = answers.get(&(question, operand))?;
    let runs = if compiler.has(Habit::DefinesClangMacros) { clang } else { gcc };
    let runs = runs.split(' ').filter_map(|run| run.split_once('='));
    let mut runs =
        runs.filter_map(|(from, value)| Some((from.parse::<u8>().ok()?, value.parse().ok()?)));
    Some(runs.rfind(|&(from, _)| from <= compiler.version()).map_or(0, |(_, value)| value))
}
