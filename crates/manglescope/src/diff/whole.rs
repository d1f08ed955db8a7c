//! What can be said of two symbols as wholes, before and after aligning them.

use std::ops::Range;

use manglescope_frontend::SourceCache;
use manglescope_symbols::foreign::Foreign;
use manglescope_symbols::model::{Generated, Node, NodeId, Special};

use super::align::Aligner;
use super::names::steps;
use super::operand::{Operand, code, excerpt};
use super::platform::stub_among;
use super::{Cause, Difference, Part, Side};
use super::{binding, causes, schemes};
use crate::explain::explain;
use crate::{Demangler, Scheme, Style};

/// The differences between two sides, and their causes.
pub(crate) fn compare(
    sides: &[Side; 2],
    library: &mut SourceCache,
) -> (Vec<Difference>, Vec<Cause>) {
    let found = align(sides);
    match found.1.first().filter(|cause| cause.kind == &causes::SCHEMES) {
        Some(cause) => schemes::compare(sides, cause.subject, library).unwrap_or(found),
        None => found,
    }
}

/// The same, but of two schemes it says no more than that they are two.
pub(super) fn align(sides: &[Side; 2]) -> (Vec<Difference>, Vec<Cause>) {
    let symbols = sides.each_ref().map(|side| side.symbol.as_str());
    if symbols[0] == symbols[1] {
        return (Vec::new(), binding::obstacles(sides));
    }
    let labels = symbols.map(|symbol| code(&excerpt(symbol)));
    let blame =
        |kind: &'static causes::Kind, subject| vec![kind.cause(subject, [&labels[0], &labels[1]])];
    if let Some(found) = foreign(symbols) {
        return found;
    }
    // nvcc's stub has the kernel's whole symbol in its name.
    let [a, b] = symbols.map(|symbol| {
        let operand = symbol.contains("__device_stub_").then(|| Operand::new(symbol)).flatten();
        operand.map_or(symbol.into(), |own| own_name(&own))
    });
    let by_symbol = stub_among([&a, symbols[1]]).or(stub_among([symbols[0], &b]));
    if let Some(stub) = by_symbol {
        return (Vec::new(), blame(&causes::DEVICE_STUB, stub));
    }
    let is_by_text = sides.iter().any(|side| side.is_from_text);
    match symbols.map(Operand::new) {
        [Some(a), Some(b)] if is_typeinfo_beside_vtable(symbols) && a.scheme == b.scheme => {
            (Vec::new(), blame(&causes::NO_RTTI, 0))
        }
        [Some(a), Some(b)] if is_table_beside_member(&a, &b) || is_table_beside_member(&b, &a) => {
            (Vec::new(), blame(&causes::KEY_FUNCTION, 0))
        }
        [Some(a), Some(b)] if a.scheme == b.scheme => {
            // No text shows `static`, but no file asks for a symbol that has it either.
            let is_by_text = is_by_text && !is_internal(&a) && !is_internal(&b);
            aligned([a, b], is_by_text)
        }
        [Some(a), Some(_)] => {
            (Vec::new(), blame(&causes::SCHEMES, usize::from(a.scheme == Scheme::Msvc)))
        }
        [Some(mangled), None] | [None, Some(mangled)] => {
            let c_side = usize::from(mangled.symbol == symbols[0]);
            let same_name = c_names(symbols[c_side]).contains(&own_name(&mangled).as_str());
            (Vec::new(), blame(if same_name { &causes::LINKAGE } else { &causes::NAME }, c_side))
        }
        [None, None] => {
            let same_name =
                c_names(symbols[0]).iter().any(|name| c_names(symbols[1]).contains(name));
            let kind = if !same_name {
                &causes::NAME
            } else if symbols.iter().any(|symbol| symbol.contains('@')) {
                &causes::C_CONVENTION
            } else {
                &causes::UNDERSCORE
            };
            (vec![differing_bytes(symbols, "the name")], blame(kind, 0))
        }
    }
}

/// Where a side is in another language or in an older scheme.
fn foreign(symbols: [&str; 2]) -> Option<(Vec<Difference>, Vec<Cause>)> {
    let kinds = symbols.map(Foreign::of);
    let subject = kinds.iter().position(Option::is_some)?;
    let language = kinds[subject]?;
    let [a, b] = [0, 1].map(|at| match (kinds[at], Operand::new(symbols[at])) {
        (Some(kind), _) => kind.own_name(symbols[at]).unwrap_or_default(),
        (None, Some(operand)) => own_name(&operand),
        (None, None) => c_names(symbols[at])[1].into(),
    });
    let mut demangler = Demangler::new(Style::NameOnly);
    let paths = symbols.map(|symbol| demangler.demangle(symbol).ok().map(String::from));
    let is_one_language = kinds[1 - subject].map(Foreign::name) == Some(language.name());
    let labels = symbols.map(|symbol| code(&excerpt(symbol)));
    let (kind, labels) = if is_one_language && paths[0].is_some() && paths[0] == paths[1] {
        (&causes::RUST_BUILD, labels)
    } else if is_one_language || a != b {
        (&causes::NAME, labels)
    } else {
        let kind = if language.is_cxx() { &causes::OLD_SCHEME } else { &causes::OTHER_LANGUAGE };
        (kind, [language.name(); 2].map(String::from))
    };
    let differences = is_one_language.then(|| differing_bytes(symbols, "the symbol"));
    Some((differences.into_iter().collect(), vec![kind.cause(subject, [&labels[0], &labels[1]])]))
}

/// A missing typeinfo, and the vtable of its class. The two are emitted together or with no RTTI.
fn is_typeinfo_beside_vtable([a, b]: [&str; 2]) -> bool {
    a.strip_prefix("_ZTI").is_some_and(|class| b.strip_prefix("_ZTV") == Some(class))
}

/// Whether an Itanium symbol says that its entity is `static`.
pub(super) fn is_internal(side: &Operand) -> bool {
    let Node::Entity { name, .. } = side.node(side.subject()) else { return false };
    steps(side, &side.child(&side.root(), name)).iter().any(|step| step.internal)
}

/// The names in the source that a C symbol may have, given the marks of x86 and of Mach-O.
fn c_names(symbol: &str) -> [&str; 2] {
    let name = symbol.split('@').find(|part| !part.is_empty()).unwrap_or(symbol);
    [name, name.strip_prefix('_').unwrap_or(name)]
}

/// The class of an Itanium vtable or typeinfo.
fn table_owner(side: &Operand) -> Option<NodeId> {
    match side.node(side.subject()) {
        Node::Special(Special::For { kind: Generated::Vtable | Generated::Typeinfo, subject }) => {
            Some(subject)
        }
        _ => None,
    }
}

/// Whether `member` is of the class that `table` is for.
fn is_table_beside_member(table: &Operand, member: &Operand) -> bool {
    let Node::Entity { name, .. } = member.node(member.subject()) else { return false };
    let is_owner = |class| member.print(name).starts_with(&(table.print(class) + "::"));
    member.scheme == Scheme::Itanium && table_owner(table).is_some_and(is_owner)
}

/// The last step of the name of an entity or of a table's class, without its arguments.
fn own_name(side: &Operand) -> String {
    let name = match (side.node(side.subject()), table_owner(side)) {
        (Node::Entity { name, .. }, _) | (_, Some(name)) => name,
        _ => return String::new(),
    };
    let mut steps = steps(side, &side.child(&side.root(), name));
    steps.pop_if(|last| {
        matches!(side.node(last.name.id), Node::Constructor { .. } | Node::Destructor { .. })
    });
    steps.pop().map_or(String::new(), |step| side.print(step.name.id))
}

fn aligned(mut operands: [Operand; 2], is_by_text: bool) -> (Vec<Difference>, Vec<Cause>) {
    operands.iter_mut().for_each(Operand::expand_abbreviations);
    let (differences, found): (Vec<_>, Vec<_>) =
        Aligner::run(&operands, is_by_text).into_iter().unzip();
    let ids: Vec<_> = found.iter().flatten().map(|cause| cause.id).collect();
    let implied = |cause: &Cause| {
        causes::IMPLIED.iter().any(|(by, implied)| *implied == cause.id && ids.contains(by))
    };
    let mut causes: Vec<Cause> = Vec::new();
    for cause in found.iter().flatten() {
        if !implied(cause) && causes.iter().all(|known| known.title != cause.title) {
            causes.push(cause.clone());
        }
    }
    if differences.is_empty() && !is_by_text { respelled(&operands) } else { (differences, causes) }
}

/// Two symbols with one structure.
fn respelled(operands: &[Operand; 2]) -> (Vec<Difference>, Vec<Cause>) {
    let symbols = operands.each_ref().map(|operand| operand.symbol);
    let difference = differing_bytes(symbols, "the spelling");
    let non_canonical = |side: usize| {
        Some(
            causes::NON_CANONICAL
                .cause(side, [&code(&excerpt(&explain(symbols[side]).canonical?)); 2]),
        )
    };
    let mut causes: Vec<_> = (0..2).filter_map(non_canonical).collect();
    if causes.is_empty() {
        let kind = if operands[0].scheme == Scheme::Msvc {
            &causes::MSVC_SPELLING
        } else {
            &causes::SUBSTITUTIONS
        };
        causes.push(kind.cause(0, [&difference.parts[0].label, &difference.parts[1].label]));
    }
    (vec![difference], causes)
}

/// What lies between the common start and the common end.
fn differing_bytes([a, b]: [&str; 2], place: &str) -> Difference {
    let start = a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count());
    let end: usize = a[start..]
        .chars()
        .rev()
        .zip(b[start..].chars().rev())
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len_utf8())
        .sum();
    let part = |symbol: &str| {
        let range: Range<usize> = start..symbol.len() - end;
        Part {
            label: if range.is_empty() {
                "nothing".into()
            } else {
                code(&excerpt(&symbol[range.clone()]))
            },
            symbol: range,
            text: 0..0,
        }
    };
    Difference { place: place.into(), parts: [part(a), part(b)] }
}
