//! Names are aligned as flat lists of steps, so that one missing namespace is one difference.

use manglescope_symbols::model::{Expression, Node, NodeId};

use super::align::{Aligner, Pair, Place};
use super::causes::{self, Kind};
use super::operand::{Operand, Spot};
use super::platform::stub_among;
use super::sequence::pair_up;
use crate::demangled::is_other_version;

/// One step of a qualified name.
#[derive(Clone)]
pub(super) struct Step {
    /// The unqualified name, without the wrappers below.
    pub name: Spot,
    /// The name with its tags and other marks.
    marked: Spot,
    tags: Vec<String>,
    pub internal: bool,
    template: Option<Spot>,
}

/// The steps of a name, outermost first. Anything else is one step.
pub(super) fn steps(side: &Operand, spot: &Spot) -> Vec<Step> {
    let (mut steps, mut pending) = (Vec::new(), vec![(spot.clone(), None)]);
    while let Some((spot, template)) = pending.pop() {
        let child = |id| side.child(&spot, id);
        match side.node(spot.id) {
            Node::Template { name, .. } if template.is_none() => {
                pending.push((child(name), Some(spot)))
            }
            Node::Nested { scope, name } | Node::Local { scope, name } => {
                pending.extend([(child(name), template), (child(scope), None)])
            }
            Node::Expression(Expression::Unresolved { ty, qualifiers, name, .. }) => {
                pending.push((child(name), template));
                pending.extend(
                    ty.iter().chain(&side.arena[qualifiers]).rev().map(|&id| (child(id), None)),
                );
            }
            _ => steps.push(step(side, spot, template)),
        }
    }
    steps
}

fn step(side: &Operand, marked: Spot, template: Option<Spot>) -> Step {
    let mut step =
        Step { name: marked.clone(), marked, tags: Vec::new(), internal: false, template };
    while let node @ (Node::AbiTagged { name, .. } | Node::Internal(name)) = side.node(step.name.id)
    {
        match node {
            Node::AbiTagged { tag, .. } => step.tags.insert(0, side.arena[tag].into()),
            _ => step.internal = true,
        }
        step.name = side.child(&step.name, name);
    }
    step
}

impl Step {
    pub fn identifier<'a>(&self, side: &'a Operand) -> &'a str {
        match side.node(self.name.id) {
            Node::Identifier(text) => &side.arena[text],
            _ => "",
        }
    }
}

fn is_name(node: Node) -> bool {
    matches!(
        node,
        Node::Identifier(_)
            | Node::Nested { .. }
            | Node::Local { .. }
            | Node::Template { .. }
            | Node::AbiTagged { .. }
            | Node::Internal(_)
            | Node::Operator(_)
            | Node::Expression(Expression::Unresolved { .. })
    )
}

/// The cause that an inline namespace of `std` points to, where the other side lacks it.
fn library(namespace: &str) -> Option<&'static Kind> {
    match namespace {
        "__1" | "__2" | "__Cr" => Some(&causes::LIBCXX),
        "__ndk1" => Some(&causes::NDK),
        "__cxx11" => Some(&causes::DUAL_ABI),
        "__debug" => Some(&causes::DEBUG_MODE),
        _ => None,
    }
}

/// The cause that two inline namespaces of `std` point to, and the side that it is about. A side
/// that has none is empty.
pub(crate) fn between_libraries(namespaces: Pair<&str>, is_msvc: bool) -> (&'static Kind, usize) {
    let kinds = namespaces.map(library);
    let is = |at: usize, kind: &Kind| kinds[at] == Some(kind);
    let (kind, subject) = [&causes::NDK, &causes::LIBCXX, &causes::DEBUG_MODE, &causes::DUAL_ABI]
        .into_iter()
        .flat_map(|kind| [(kind, 0), (kind, 1)])
        .find(|&(kind, at)| is(at, kind))
        .unwrap_or((&causes::NAMESPACE, 0));
    let kind = match (is(subject, &causes::NDK), is(1 - subject, &causes::LIBCXX)) {
        (true, true) => &causes::NDK_AND_LIBCXX,
        (false, true) => &causes::LIBCXX_VERSIONS,
        _ if is_msvc && is(subject, &causes::LIBCXX) => &causes::LIBCXX_AND_MSVC,
        _ => kind,
    };
    (kind, subject)
}

impl Aligner<'_> {
    /// Whether two types' names end differently, so that their scopes and arguments are not worth aligning.
    pub(super) fn is_other_type(&mut self, spots: &Pair) -> bool {
        let [a, b] = self.both(|side, at| {
            steps(side, &spots[at]).pop().map_or("", |step| step.identifier(side))
        });
        a != b && !a.is_empty() && !b.is_empty()
    }

    /// Records a type that is Abseil's on one side and the standard's on the other.
    fn abseil_and_standard(&mut self, spots: &Pair, place: &Place) -> bool {
        let ends = self.both(|side, at| {
            let steps = steps(side, &spots[at]);
            let [first, last] = [steps.first(), steps.last()];
            [first, last].map(|step| step.map_or("", |step| step.identifier(side)))
        });
        let is_pair = |&at: &usize| match (ends[at], ends[1 - at]) {
            (["absl", name], ["std", standard]) => {
                ["string_view", "optional", "variant", "any"].contains(&name)
                    && standard.trim_start_matches("basic_") == name
            }
            _ => false,
        };
        let subject = (0..2).find(is_pair);
        subject.inspect(|&at| self.mismatch(spots, place, &causes::LANGUAGE_STANDARD, at)).is_some()
    }

    /// Returns whether the nodes were names.
    pub(super) fn names(&mut self, spots: &Pair, place: &Place) -> bool {
        let nodes = self.nodes(spots);
        if !nodes.into_iter().all(is_name) {
            return false;
        }
        if !place.outermost && self.abseil_and_standard(spots, place) {
            return true;
        }
        if !place.outermost && self.is_other_type(spots) {
            self.other_types(spots, place);
            return true;
        }
        let known = self.found.len();
        let mut steps = self.both(|side, at| steps(side, &spots[at]));
        self.libraries(spots, &mut steps, place);
        let (Some(a), Some(b)) = (steps[0].pop(), steps[1].pop()) else { return false };
        for indices in pair_up([steps[0].len(), steps[1].len()], &mut |i, j| {
            if self.same([steps[0][i].name.id, steps[1][j].name.id]) { 3 } else { 1 }
        }) {
            match indices {
                [Some(i), Some(j)] => {
                    let pair = [&steps[0][i], &steps[1][j]];
                    let [a, b] = self.both(|side, at| pair[at].identifier(side));
                    let is_version = is_other_version(a, b);
                    let kind =
                        if is_version { &causes::LIBRARY_VERSION } else { &causes::NAMESPACE };
                    self.step(pair, place, kind)
                }
                [Some(at), None] | [None, Some(at)] => {
                    let owner = usize::from(indices[0].is_none());
                    let spot = &steps[owner][at].name;
                    let kind = if let Node::AnonymousNamespace(_) = self.sides[owner].node(spot.id)
                    {
                        &causes::INTERNAL
                    } else {
                        &causes::NAMESPACE
                    };
                    self.extra(spots, owner, self.sides[owner].part(spot), place, kind);
                }
                [None, None] => {}
            }
        }
        self.step([&a, &b], place, place.fallback);
        if let [
            Node::Expression(Expression::Unresolved { qualifiers: a, .. }),
            Node::Expression(Expression::Unresolved { qualifiers: b, .. }),
        ] = nodes
            && self.found.len() == known
            && a.is_empty() != b.is_empty()
        {
            self.record(
                place,
                self.both(|side, at| side.bytes(&spots[at])),
                &causes::UNRESOLVED,
                usize::from(a.is_empty()),
            );
        }
        true
    }

    /// The two libraries have different names for what lies behind a typedef such as `iterator`.
    fn other_types(&mut self, spots: &Pair, place: &Place) {
        let steps = self.both(|side, at| steps(side, &spots[at]));
        let word = |at: usize, index: usize| {
            steps[at].get(index).map_or("", |step| step.identifier(&self.sides[at]))
        };
        let libcxx = (0..2).find(|&at| {
            word(at, 0) == "std" && word(at, 1) == "__1" && word(1 - at, 0) == "__gnu_cxx"
        });
        let Some(subject) = libcxx else { return self.mismatch(spots, place, place.fallback, 0) };
        let parts = self.both(|side, at| side.part(&steps[at][usize::from(at == subject)].name));
        self.record(place, parts, &causes::LIBCXX, subject);
    }

    /// Takes the inline namespaces out of two names in `std`, and compares them.
    fn libraries(&mut self, spots: &Pair, steps: &mut Pair<Vec<Step>>, place: &Place) {
        if self.both(|side, at| steps[at].len() > 1 && steps[at][0].identifier(side) == "std")
            != [true; 2]
        {
            return;
        }
        let inline = [0, 1].map(|at| {
            let side = &self.sides[at];
            // libc++ has `std::filesystem` within `__fs`.
            steps[at].retain(|step| step.identifier(side) != "__fs");
            let index =
                steps[at].iter().position(|step| library(step.identifier(side)).is_some())?;
            let step = steps[at].remove(index);
            Some((step.identifier(side), step.name))
        });
        let words = inline.each_ref().map(|found| found.as_ref().map_or("", |found| found.0));
        if words[0] == words[1] {
            return;
        }
        let (kind, subject) = between_libraries(words, self.is_msvc());
        let parts = self.both(|side, at| match &inline[at] {
            Some((_, spot)) => side.part(spot),
            None => super::Part {
                label: "plain `std`".into(),
                ..side.part(&steps[at].first().map_or(spots[at].clone(), |step| step.name.clone()))
            },
        });
        self.record(place, parts, kind, subject);
        // libstdc++ keeps its clocks in a further inline namespace.
        for (side, steps) in self.sides.iter().zip(steps) {
            steps.retain(|step| step.identifier(side) != "_V2");
        }
    }

    /// `renamed` is to blame if the two have different names.
    fn step(&mut self, steps: Pair<&Step>, place: &Place, renamed: &'static Kind) {
        let (names, marked) =
            (steps.map(|step| step.name.clone()), steps.map(|step| step.marked.clone()));
        if !self.same([names[0].id, names[1].id]) {
            self.unqualified(&names, &Place { fallback: renamed, ..place.clone() });
        }
        let tags = [0, 1].map(|at| {
            steps[at]
                .tags
                .iter()
                .find(|tag| !steps[1 - at].tags.contains(tag))
                .map_or("", String::as_str)
        });
        self.detail(
            &marked,
            &["abi-tag"],
            tags,
            place,
            if tags.contains(&"cxx11") && tags.contains(&"") {
                &causes::CXX11_TAG
            } else {
                &causes::ABI_TAG
            },
        );
        self.detail(
            &marked,
            &["internal-linkage"],
            steps.map(|step| if step.internal { "static" } else { "" }),
            place,
            &causes::INTERNAL,
        );
        let spots = steps.map(|step| step.template.clone().unwrap_or(step.marked.clone()));
        let [(list_a, requires_a), (list_b, requires_b)]: Pair<(&[NodeId], _)> =
            self.both(|side, at| match side.node(spots[at].id) {
                Node::Template { arguments, requires, .. } => (&side.arena[arguments], requires),
                _ => (&[][..], None),
            });
        let (kind, after_names) = (
            if place.outermost { &causes::TEMPLATE_ARGUMENTS } else { place.fallback },
            [0, 1].map(|at| spots[at].after(&marked[at])),
        );
        let place_of = |number| {
            let words = if place.words.starts_with("template") {
                place.words.clone()
            } else {
                format!("template argument {number} of {}", place.words)
            };
            Place { words, fallback: kind, outermost: false }
        };
        self.lists(&after_names, [list_a, list_b], &place_of, kind, Self::compare);
        self.optional(
            &spots,
            [requires_a, requires_b],
            &place.part("the requires-clause".into(), kind),
            &causes::CONSTRAINT,
        );
    }

    fn unqualified(&mut self, spots: &Pair, place: &Place) {
        let is_dollar = self.both(|side, at| matches!(side.node(spots[at].id), Node::Identifier(text) if side.arena[text].starts_with("$_")));
        let words = self.both(|side, at| match side.node(spots[at].id) {
            Node::Identifier(text) => &side.arena[text],
            _ => "",
        });
        if let Some(stub) = stub_among(words) {
            return self.mismatch(spots, place, &causes::DEVICE_STUB, stub);
        }
        match self.nodes(spots) {
            [
                Node::Constructor { variant: Some(a), .. },
                Node::Constructor { variant: Some(b), .. },
            ] if a != b => self.variants(spots, 'C', [a, b], place),
            [Node::Destructor { variant: Some(a) }, Node::Destructor { variant: Some(b) }] => {
                self.variants(spots, 'D', [a, b], place)
            }
            nodes if nodes.into_iter().all(is_msvc_destructor) => {
                let mut parts = self.both(|side, at| side.part(&spots[at]));
                if let Some(at) =
                    nodes.iter().position(|node| matches!(node, Node::Destructor { .. }))
                {
                    parts[at].label = "the destructor itself".into();
                }
                self.record(place, parts, &causes::MSVC_DESTRUCTOR, 0)
            }
            nodes @ ([Node::Constructor { .. }, other] | [other, Node::Constructor { .. }])
                if is_constructor_closure(other) =>
            {
                let subject = usize::from(is_constructor_closure(nodes[1]));
                self.mismatch(spots, place, &causes::CONSTRUCTOR_CLOSURE, subject)
            }
            [Node::AnonymousNamespace(_), _] => self.mismatch(spots, place, &causes::INTERNAL, 0),
            [_, Node::AnonymousNamespace(_)] => self.mismatch(spots, place, &causes::INTERNAL, 1),
            [Node::Closure { .. } | Node::UnnamedType { .. }, _]
            | [_, Node::Closure { .. } | Node::UnnamedType { .. }]
                if is_dollar.contains(&true) =>
            {
                self.mismatch(spots, place, &causes::DOLLAR_NAME, usize::from(is_dollar[1]))
            }
            [
                Node::LocalScope { function: a, number: i },
                Node::LocalScope { function: b, number: j },
            ] => {
                self.descend(
                    spots,
                    [a, b],
                    &Place {
                        outermost: false,
                        words: "the enclosing function".into(),
                        fallback: &causes::NAMESPACE,
                    },
                );
                if i != j {
                    self.mismatch(spots, place, &causes::NUMBERING, 0);
                }
            }
            // SYCL names a kernel by the typeinfo name of its lambda.
            [Node::Closure { ordinal: i, .. }, Node::Closure { ordinal: j, .. }]
                if i != j && self.sides[0].symbol.starts_with("_ZTS") =>
            {
                self.mismatch(spots, place, &causes::KERNEL_NAME, 0)
            }
            [Node::Closure { ordinal: i, .. }, Node::Closure { ordinal: j, .. }]
            | [Node::UnnamedType { ordinal: i }, Node::UnnamedType { ordinal: j }]
                if i != j =>
            {
                self.mismatch(spots, place, &causes::NUMBERING, 0)
            }
            nodes if nodes.into_iter().any(is_name) => {
                self.mismatch(spots, place, place.fallback, 0)
            }
            _ => self.compare(spots, &Place { outermost: false, ..place.clone() }),
        }
    }

    fn variants(&mut self, spots: &Pair, letter: char, digits: Pair<u8>, place: &Place) {
        let parts = self.both(|side, at| {
            let role = [
                "deleting",
                "complete-object",
                "base-object",
                "allocating",
                "unified",
                "section group of the",
            ]
            .get(usize::from(digits[at]))
            .unwrap_or(&"");
            super::Part {
                label: format!(
                    "the {role} {} (`{letter}{}`)",
                    if letter == 'C' { "constructor" } else { "destructor" },
                    digits[at]
                ),
                ..side.part(&spots[at])
            }
        });
        self.record(place, parts, &causes::VARIANT, 0);
    }
}

fn is_msvc_destructor(node: Node) -> bool {
    use manglescope_symbols::model::{GeneratedName::*, Microsoft};
    matches!(
        node,
        Node::Destructor { variant: None }
            | Node::Microsoft(Microsoft::Generated(
                VbaseDestructor | ScalarDeletingDestructor | VectorDeletingDestructor
            ))
    )
}

fn is_constructor_closure(node: Node) -> bool {
    use manglescope_symbols::model::{GeneratedName::*, Microsoft};
    matches!(
        node,
        Node::Microsoft(Microsoft::Generated(DefaultConstructorClosure | CopyConstructorClosure))
    )
}
