//! A function's versions for x86 processors, by the attributes `target` and `target_clones`. Each
//! is the function's symbol with a suffix: `_Z1fv.avx2`.

use manglescope_symbols::model::Encoded;

use super::{Emitter, Task};
use crate::Label;
use crate::failure::Result;
use crate::lower::Labelled;
use crate::marks::Versions;
use crate::target::Habit;
use crate::term::Term;
use crate::unit::Root;

/// Clang lists the features of one version by its own priority, the highest first.
const PRIORITIES: [&str; 11] =
    ["avx512f", "avx2", "bmi2", "fma", "bmi", "avx", "popcnt", "sse4.2", "sse4.1", "ssse3", "sse3"];

fn suffixed(label: Label, symbol: &Encoded, suffix: &str) -> Labelled {
    (label, Encoded { symbol: format!("{}.{suffix}", symbol.symbol), ..symbol.clone() })
}

impl Emitter<'_> {
    fn versions_of(&self, function: Term) -> Option<Versions> {
        self.sema
            .function_of(function)
            .map(|function| function.versions.clone())
            .filter(Versions::are_several)
    }

    pub(super) fn versions(&mut self, root: &Root) -> Result<()> {
        let (Some(versions), options) = (self.versions_of(root.term), self.sema.options) else {
            return Ok(());
        };
        self.sema.here = root.span.clone();
        if !options.target.has_x86_versions()
            || versions.are_clones && !options.compiler.has(Habit::ClonesUnderOwnName)
        {
            return self.sema.unsupported(
                "a function with versions for processors, on this target or compiler,",
            );
        }
        let suffixes = self.suffixes(&versions)?;
        self.entity(root, &|scheme| {
            let mut symbols = scheme.function(root.term)?;
            let Some((_, plain)) = symbols.first().cloned() else { return Ok(symbols) };
            symbols.extend(
                suffixes.iter().map(|suffix| suffixed(Label::FunctionVersion, &plain, suffix)),
            );
            Ok(symbols)
        })?;
        if versions.are_clones { self.resolver(root.term) } else { Ok(()) }
    }

    /// With `target`, the default version has none.
    fn suffixes(&self, versions: &Versions) -> Result<Vec<String>> {
        let texts = versions.targets.iter().map(|&target| &self.sema.terms[target]);
        let mut suffixes = texts
            .filter(|&text| text != "default")
            .map(|text| self.suffix(text))
            .collect::<Result<Vec<_>>>()?;
        if versions.are_clones {
            suffixes.push("default".into());
            if !self.sema.options.compiler.has(Habit::SimplifiesVersionSuffixes) {
                suffixes = suffixes
                    .iter()
                    .enumerate()
                    .map(|(index, suffix)| format!("{suffix}.{index}"))
                    .collect();
            }
        }
        Ok(suffixes)
    }

    fn suffix(&self, target: &str) -> Result<String> {
        let mut features: Vec<_> = target.split(',').map(str::trim).collect();
        if self.sema.options.compiler.has(Habit::SimplifiesVersionSuffixes) {
            features.sort_unstable();
            return Ok(features.join("_").replace(['=', '.', '-'], "_"));
        }
        let priority = |feature: &&str| {
            if feature.starts_with("arch=") {
                Some(0)
            } else {
                PRIORITIES.iter().position(|known| known == feature).map(|at| at + 1)
            }
        };
        if features.len() > 1 && features.iter().any(|feature| priority(feature).is_none()) {
            return self.sema.unsupported(format!("the order of the features in `{target}`"));
        }
        features.sort_by_cached_key(|feature| priority(feature).unwrap_or(0));
        Ok(features.join("_").replace('=', "_"))
    }

    /// The function that picks a version, and the name under which the loader runs it.
    pub(super) fn resolver(&mut self, function: Term) -> Result<()> {
        let (Some(versions), options) = (self.versions_of(function), self.sema.options) else {
            return Ok(());
        };
        let is_own_resolver = versions.are_clones && !options.target.has_indirect_functions();
        if is_own_resolver
            || !options.target.has_x86_versions()
            || !self.first_time(Task::Dispatch, function)
        {
            return Ok(());
        }
        let habit = if versions.are_clones {
            Habit::SimplifiesVersionSuffixes
        } else {
            Habit::RemanglesDispatchers
        };
        let has_ifunc = options.target.has_indirect_functions() && !options.compiler.has(habit);
        self.entity(&self.root_of(function), &|scheme| {
            let Some((_, plain)) = scheme.function(function)?.into_iter().next() else {
                return Ok(Vec::new());
            };
            let mut symbols = vec![suffixed(Label::VersionResolver, &plain, "resolver")];
            if has_ifunc {
                symbols.push(suffixed(Label::VersionResolver, &plain, "ifunc"));
            }
            Ok(symbols)
        })
    }
}
