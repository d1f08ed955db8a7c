//! What the engine makes of the input, for each of the panes that stand side by side.

use std::ops::Range;
use std::rc::Rc;

use manglescope::scan::{Input, classify};
use manglescope::target::{Compiler, Target};
use manglescope::{Assumption, Entity, Error, Language, Mangled, Note, Options};
use manglescope::{convert, mangle};

use crate::selection::Explained;
use crate::state::Document;
use crate::text::contains;

/// One way of mangling the input.
#[derive(PartialEq)]
pub struct Pane {
    pub title: &'static str,
    pub options: Options,
    pub mangled: Mangled,
}

#[derive(PartialEq)]
pub struct Analysis {
    pub input: Rc<str>,
    pub kind: Input,
    /// The input itself, if it is a symbol.
    pub pasted: Option<Explained>,
    pub panes: Vec<Pane>,
}

/// The symbols of a source, or a pasted symbol for other options.
pub fn translate(input: &str, kind: &Input, options: &Options) -> Mangled {
    match kind {
        Input::Source => mangle(input, options),
        Input::Symbol(span) => convert(&input[span.clone()], options),
        Input::Log => Mangled::default(),
    }
}

/// The entity of `mangled` that is the same as one from other options.
pub fn counterpart<'a>(mangled: &'a Mangled, entity: &Entity) -> Option<&'a Entity> {
    mangled.entities.iter().find(|other| other.span == entity.span && other.name == entity.name)
}

fn pane_options(document: &Document) -> Vec<(&'static str, Options)> {
    let with = |change: &dyn Fn(&mut Options)| {
        let mut options = document.options.clone();
        change(&mut options);
        options
    };
    let Options { language, compiler, .. } = document.options;
    match language {
        Language::Numba => vec![("Numba", document.options.clone())],
        Language::Sycl2020 => vec![
            ("2020 scheme", document.options.clone()),
            ("Today", with(&|options| options.language = Language::SyclHost)),
        ],
        Language::SyclHost | Language::SyclDevice => {
            let mut panes = vec![
                ("Host", with(&|options| options.language = Language::SyclHost)),
                ("Device", with(&|options| options.language = Language::SyclDevice)),
            ];
            panes.rotate_left(usize::from(language == Language::SyclDevice));
            panes
        }
        _ if language.is_opencl() => {
            let other = Compiler::all()
                .find(|other| other.is_khronos() && !compiler.is_khronos())
                .unwrap_or_default();
            let pane = |compiler: Compiler| {
                (
                    if compiler.is_khronos() { "Khronos" } else { "Clang" },
                    with(&|options| options.compiler = compiler),
                )
            };
            vec![pane(compiler), pane(other)]
        }
        _ => vec![
            ("Itanium", document.options.clone()),
            ("MSVC", with(&|options| for_msvc(options, document.msvc_target))),
        ],
    }
}

/// GCC has no MSVC target, and the library chosen for Itanium is not Windows' own.
fn for_msvc(options: &mut Options, target: &'static Target) {
    (options.target, options.stdlib) = (target, None);
    if options.compiler.is_gcc() {
        options.compiler = Compiler::default();
    }
}

pub fn hook(is_msvc: bool) -> &'static str {
    if is_msvc { "symbol-msvc" } else { "symbol-itanium" }
}

impl Analysis {
    pub fn new(document: &Document) -> Self {
        let input = document.input.clone();
        let kind = classify(&input);
        let pasted = match &kind {
            Input::Symbol(span) => Some(Explained {
                pasted_at: Some(span.start),
                ..Explained::in_language(&input[span.clone()], document.options.language)
            }),
            _ => None,
        };
        let is_inconvertible = pasted
            .as_ref()
            .is_some_and(|pasted| pasted.is_python || pasted.explanation.error.is_some());
        let wanted = if kind == Input::Log || is_inconvertible {
            Vec::new()
        } else {
            pane_options(document)
        };
        let panes = wanted
            .into_iter()
            .map(|(title, options)| Pane {
                title,
                mangled: translate(&input, &kind, &options),
                options,
            })
            .collect();
        Self { input, kind, pasted, panes }
    }

    /// Those of the first pane, and those that only a later one has, in source order.
    pub fn entities(&self) -> Vec<&Entity> {
        let mut entities: Vec<&Entity> = Vec::new();
        for (index, pane) in self.panes.iter().enumerate() {
            let is_new = |entity: &&Entity| {
                self.panes[..index]
                    .iter()
                    .all(|earlier| counterpart(&earlier.mangled, entity).is_none())
            };
            for entity in pane.mangled.entities.iter().filter(is_new) {
                let at = if index == 0 {
                    entities.len()
                } else {
                    entities
                        .iter()
                        .rposition(|known| known.span.start <= entity.span.start)
                        .map_or(0, |before| before + 1)
                };
                entities.insert(at, entity);
            }
        }
        entities
    }

    /// The index of the innermost entity declared around some bytes of the source.
    pub fn entity_at(&self, span: &Range<usize>) -> Option<usize> {
        let around = self
            .entities()
            .into_iter()
            .enumerate()
            .filter(|(_, entity)| contains(&entity.span, span));
        around.min_by_key(|(_, entity)| entity.span.len()).map(|(index, _)| index)
    }

    /// What is wrong with the input itself. An error that only a later pane has is shown there.
    pub fn errors(&self) -> Vec<Error> {
        let Some(pasted) = &self.pasted else {
            return self.panes.first().map(|pane| pane.mangled.errors.clone()).unwrap_or_default();
        };
        let start = pasted.pasted_at.unwrap_or(0);
        let in_input = |mut error: Error| {
            error.span = start + error.span.start..start + error.span.end;
            error
        };
        pasted.explanation.error.clone().map(in_input).into_iter().collect()
    }

    pub fn assumptions(&self) -> Vec<&Assumption> {
        first_of_each(self.panes.iter().flat_map(|pane| &pane.mangled.assumptions), |assumption| {
            &assumption.key
        })
    }

    pub fn notes(&self) -> Vec<&Note> {
        first_of_each(self.panes.iter().flat_map(|pane| &pane.mangled.notes), |note| &note.message)
    }

    /// Whether `earlier` should stay on screen, because this is the same source with a slip in it.
    pub fn is_slip_after(&self, earlier: &Self) -> bool {
        const SLIP_BYTES: usize = 80;
        let same_options = self
            .panes
            .iter()
            .map(|pane| &pane.options)
            .eq(earlier.panes.iter().map(|pane| &pane.options));
        if self.kind != Input::Source
            || earlier.kind != Input::Source
            || !same_options
            || self.errors().is_empty()
        {
            return false;
        }
        let (now, before) = (self.entities().len(), earlier.entities().len());
        now < before && (now == 0 || self.input.len().abs_diff(earlier.input.len()) <= SLIP_BYTES)
    }
}

fn first_of_each<'a, T>(items: impl Iterator<Item = &'a T>, key: fn(&T) -> &String) -> Vec<&'a T> {
    let mut seen = std::collections::BTreeSet::new();
    items.filter(|item| seen.insert(key(item))).collect()
}
