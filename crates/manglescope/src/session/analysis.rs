//! Tells what a text is, and mangles or converts it for each pane.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::Remark;
use manglescope_protocol::analysis::{Analysis, Analyze, Entity, Kind, Pane, ReadAs, Shown};
use manglescope_protocol::explanation::{Link, Notation};
use rustc_hash::FxHashSet;

use super::alignment::{Aligned, aligned, converted};
use super::differences::differing_bytes;
use super::{Session, builder, explanation, included, log};
use crate::log::Log;
use crate::scan::{Input, classify, symbols};
use crate::{Language, Mangled, Options, Scheme};

/// Of notes, and of assumptions. Nobody reads more.
const MOST_REMARKS: usize = 200;

pub(super) fn analyze(session: &mut Session, request: Analyze) -> Analysis {
    let input = match request.read_as {
        Some(ReadAs::Source) => Input::Source,
        Some(ReadAs::Log) => Input::Log,
        None => match classify(&request.text) {
            // A linker that demangles its messages leaves no symbol in them.
            Input::Source if !Log::read(&request.text).problems.is_empty() => Input::Log,
            input => input,
        },
    };
    match input {
        // The one name that is a symbol as it stands, and cannot be that of a type.
        Input::Source if request.text.trim() == "main" => {
            let start = request.text.len() - request.text.trim_start().len();
            let (kind, pasted) = (Kind::Symbol(start..start + 4), explanation::unmangled("main"));
            Analysis { kind, pasted: Some(pasted), ..Analysis::default() }
        }
        Input::Source => of_source(session, &request),
        Input::Symbol(span) => of_symbol(session, &request, span),
        Input::Log => {
            Analysis { kind: Kind::Log(log::places(session, &request.text)), ..Analysis::default() }
        }
    }
}

fn of_source(session: &mut Session, request: &Analyze) -> Analysis {
    let options = &request.for_source;
    let mut results = Vec::new();
    for own in options {
        session.report(results.len(), options.len());
        let mangled = session.mangled_with(&request.text, &request.included, own);
        results.push(if own.language.is_sycl() {
            each_name_once(&mangled).into()
        } else {
            mangled
        });
    }
    let mut rows = aligned(&results);
    if request.language.is_sycl() {
        // The names that the source asks for come before those of its other lambdas.
        let unasked: Vec<_> = rows.extract_if(.., |row| row.first.proposed).collect();
        rows.extend(unasked);
    }
    let mut analysis = summary(request, options, &results, &rows);

    let is_everywhere =
        |error: &Remark| analysis.panes.iter().all(|pane| pane.errors.contains(error));
    let errors = analysis.panes.iter().take(1).flat_map(|pane| &pane.errors);
    analysis.errors = errors.filter(|error| is_everywhere(error)).cloned().collect();
    for pane in &mut analysis.panes {
        pane.errors.retain(|error| !analysis.errors.contains(error));
    }
    if let Some(entity) = request.caret.and_then(|at| analysis.entity_at(&request.text, at)) {
        analysis.entity = entity;
    }
    // The variants were chosen among the symbols of the entity that was in focus.
    let has_moved = analysis.entity != request.entity.min(rows.len().saturating_sub(1));
    let variants = if has_moved { &[] } else { &request.variants[..] };
    show(&mut analysis, &rows, variants, request);

    analysis.mentions_symbols = symbols(request.text.as_bytes()).next().is_some();
    let is_numba = request.language == Language::Cxx && reads_as_numba(&request.text, &analysis);
    analysis.likelier_language = is_numba.then_some(Language::Numba);
    let from_focus = &rows[analysis.entity..];
    let has_blocks = request.has_blocks && request.included.files.is_empty();
    analysis.blocks = has_blocks.then(|| builder::blocks(request, from_focus, variants));
    analysis
}

fn of_symbol(session: &mut Session, request: &Analyze, span: Range<usize>) -> Analysis {
    let symbol = &request.text[span.clone()];
    let pasted = explanation::in_language(symbol, request.language);
    let can_convert =
        !matches!(pasted.notation, Notation::Numba | Notation::Foreign) && pasted.error.is_none();
    let options = if can_convert { &request.for_symbol[..] } else { &[] };
    let mut results = Vec::new();
    for own in options {
        session.report(results.len(), options.len());
        results.push(Rc::new(session.convert(symbol, own)));
    }
    let rows = Vec::from_iter(converted(&results));
    let mut analysis = summary(request, options, &results, &rows);
    analysis.errors.extend(pasted.error.clone().map(|mut error| {
        error.span = span.start + error.span.start..span.start + error.span.end;
        error
    }));
    (analysis.kind, analysis.pasted) = (Kind::Symbol(span), Some(pasted));
    show(&mut analysis, &rows, request.variants.get(1..).unwrap_or_default(), request);
    analysis
}

/// In SYCL, a lambda whose name the source asks for is not listed again where it is written.
fn each_name_once(mangled: &Mangled) -> Mangled {
    let asked = mangled.entities.iter().filter(|entity| !entity.proposed);
    let asked: FxHashSet<_> =
        asked.flat_map(|entity| &entity.symbols).map(|own| &own.text).collect();
    let mut once = mangled.clone();
    once.entities.retain(|entity| {
        !entity.proposed || entity.symbols.first().is_some_and(|own| !asked.contains(&own.text))
    });
    once
}

/// All that does not depend on the focus. Each pane has every error of its own.
fn summary(
    request: &Analyze,
    options: &[Options],
    results: &[Rc<Mangled>],
    rows: &[Aligned],
) -> Analysis {
    let notes: Vec<_> = results.iter().map(|result| distinct_notes(result)).collect();
    let is_shared = |note: &Remark| {
        notes.iter().all(|others| others.iter().any(|other| other.message == note.message))
    };
    let pane = |((options, result), notes): ((&Options, &Rc<Mangled>), &Vec<Remark>)| Pane {
        options: options.clone(),
        errors: result
            .errors
            .iter()
            .map(|own| included::remark(&result.sources, &own.message, &own.span))
            .collect(),
        notes: notes.iter().filter(|note| !is_shared(note)).cloned().collect(),
        has_assumptions: !result.assumptions.is_empty(),
        shown: None,
    };
    let mut keys = FxHashSet::default();
    let assumptions = results
        .iter()
        .flat_map(|result| result.assumptions.iter().map(|own| (own, &result.sources)));
    let assumptions = assumptions.filter(|(own, _)| keys.insert(&own.key)).take(MOST_REMARKS);
    let assumptions = assumptions.map(|(own, sources)| {
        let mut assumption = own.clone();
        assumption.span = sources.in_source(&own.span);
        assumption
    });
    Analysis {
        entities: rows.iter().map(entity).collect(),
        entity: request.entity.min(rows.len().saturating_sub(1)),
        panes: options.iter().zip(results).zip(&notes).map(pane).collect(),
        notes: notes.iter().take(1).flatten().filter(|note| is_shared(note)).cloned().collect(),
        assumptions: assumptions.collect(),
        ..Analysis::default()
    }
}

fn distinct_notes(Mangled { notes, sources, .. }: &Mangled) -> Vec<Remark> {
    let mut messages = FxHashSet::default();
    let distinct = notes.iter().filter(|note| messages.insert(&note.message)).take(MOST_REMARKS);
    distinct.map(|note| included::remark(sources, &note.message, &note.span)).collect()
}

fn entity(row: &Aligned) -> Entity {
    let texts = |own: &Option<&crate::Entity>| {
        own.iter().flat_map(|own| &own.symbols).map(|symbol| symbol.text.clone()).collect()
    };
    Entity {
        name: row.first.name.clone(),
        span: row.sources.in_source(&row.first.span),
        redeclarations: row
            .first
            .redeclarations
            .iter()
            .map(|span| row.sources.in_source(span))
            .collect(),
        place: included::place(row.sources, &row.first.span),
        linkage: row.first.linkage,
        symbols: row.panes.iter().map(texts).collect(),
        is_kernel: row.panes.iter().flatten().any(|own| own.is_kernel()),
        is_internal: row.first.linkage == crate::Linkage::Internal,
    }
}

/// The symbol that was chosen for a pane, or else the entity's first.
pub(super) fn variant_in(entity: &crate::Entity, variants: &[usize], pane: usize) -> usize {
    variants.get(pane).copied().filter(|&variant| variant < entity.symbols.len()).unwrap_or(0)
}

/// Gives each pane its symbol of the entity in focus.
fn show(analysis: &mut Analysis, rows: &[Aligned], variants: &[usize], request: &Analyze) {
    let Some(row) = rows.get(analysis.entity) else { return };
    let chosen = |pane: usize| {
        let entity = row.panes[pane]?;
        let variant = variant_in(entity, variants, pane);
        Some((entity, variant, entity.symbols.get(variant)?))
    };
    let pasted = analysis.pasted.as_ref().map(|pasted| &pasted.symbol);
    for (index, pane) in analysis.panes.iter_mut().enumerate() {
        let Some((entity, variant, symbol)) = chosen(index) else { continue };
        let text = &symbol.text;
        let mut others = (0..row.panes.len()).filter_map(chosen).map(|(.., other)| &other.text);
        let rival = others.find(|&other| other != text && Scheme::of(other) == Scheme::of(text));
        let is_explained = request.explains && pasted != Some(text);
        // The links of a conversion are not into the pasted text.
        let is_in_text = |link: &&Link| pasted.is_none() && link.text.end <= request.text.len();
        let source_links = symbol.links.iter().filter(is_in_text).cloned().collect();
        pane.shown = Some(Shown {
            symbol: text.clone(),
            labels: entity.symbols.iter().map(|symbol| symbol.kind).collect(),
            variant,
            is_proposed: entity.proposed,
            source_links,
            differences: rival.map(|rival| differing_bytes(text, rival)).unwrap_or_default(),
            explanation: is_explained
                .then(|| explanation::of_produced(symbol, pane.options.language)),
        });
    }
}

/// Whether a source that C++ can only stumble or guess at is sound as Numba's.
fn reads_as_numba(source: &str, as_cxx: &Analysis) -> bool {
    const SIGNATURE_BYTES: usize = 1024;
    const MARKS: [&str; 5] = ["__main__.", "int32", "int64", "float32", "float64"];
    let is_doubtful = !as_cxx.errors.is_empty()
        || !as_cxx.assumptions.is_empty() && MARKS.iter().any(|mark| source.contains(mark));
    if !is_doubtful || source.len() > SIGNATURE_BYTES {
        return false;
    }
    let mut options = Options::default();
    options.language = Language::Numba;
    let mangled = crate::mangle(source, &options);
    mangled.errors.is_empty() && mangled.assumptions.is_empty() && !mangled.entities.is_empty()
}
