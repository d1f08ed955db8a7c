//! Walks two models together and records where they part.

use std::mem::discriminant;

use manglescope_symbols::model::{
    Builtin, Expression, Microsoft, MicrosoftSpelling, Node, NodeId, Placement, Special,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::causes::{self, Kind};
use super::operand::{Operand, Spot, nothing};
use super::sequence::pair_up;
use super::shapes::{Shapes, parts};
use super::{Cause, Difference, Part};
use crate::Scheme;

/// Past this many differences, the symbols are simply unrelated.
const DIFFERENCES: usize = 40;
/// Below this depth, two nodes that differ are reported whole.
const DEPTH: usize = 100;
/// A longer text of a node is not compared.
const READ_BYTES: usize = 16 << 10;

pub(super) type Pair<T = Spot> = [T; 2];

/// Where in the symbol the walk is.
#[derive(Clone)]
pub(super) struct Place {
    pub words: String,
    /// To blame for a difference that has no cause of its own.
    pub fallback: &'static Kind,
    /// Whether this is still the outermost entity, its name or its signature.
    pub outermost: bool,
}

impl Place {
    /// A part of the outermost entity. Inside a type, the words of that type's place remain.
    pub fn part(&self, words: String, fallback: &'static Kind) -> Self {
        if self.outermost { Self { words, fallback, outermost: false } } else { self.clone() }
    }

    pub fn named(&self, words: &str) -> Self {
        if self.outermost { Self { words: words.into(), ..self.clone() } } else { self.clone() }
    }
}

pub(super) struct Aligner<'a> {
    pub sides: &'a Pair<Operand<'a>>,
    shapes: Shapes,
    visited: FxHashSet<Pair<NodeId>>,
    depth: usize,
    /// Whether a side was mangled from a demangler's text. What that text does not show, such as
    /// `T_` against its argument, was guessed, and so is no difference.
    is_by_text: bool,
    texts: FxHashMap<(usize, NodeId), String>,
    pub found: Vec<(Difference, Vec<Cause>)>,
}

impl<'a> Aligner<'a> {
    pub fn run(sides: &'a Pair<Operand<'a>>, is_by_text: bool) -> Vec<(Difference, Vec<Cause>)> {
        let mut aligner = Self {
            sides,
            shapes: Shapes::default(),
            visited: FxHashSet::default(),
            depth: 0,
            is_by_text,
            texts: FxHashMap::default(),
            found: Vec::new(),
        };
        aligner.compare(
            &sides.each_ref().map(Operand::root),
            &Place { words: "the symbol".into(), fallback: &causes::UNRELATED, outermost: true },
        );
        aligner.found
    }

    pub fn both<T>(&self, each: impl Fn(&'a Operand<'a>, usize) -> T) -> Pair<T> {
        [each(&self.sides[0], 0), each(&self.sides[1], 1)]
    }

    pub fn nodes(&self, spots: &Pair) -> Pair<Node> {
        self.both(|side, at| side.node(spots[at].id))
    }

    pub fn is_msvc(&self) -> bool {
        self.sides[0].scheme == Scheme::Msvc
    }

    pub fn same(&mut self, ids: Pair<NodeId>) -> bool {
        self.shapes.of(0, &self.sides[0].arena, ids[0])
            == self.shapes.of(1, &self.sides[1].arena, ids[1])
            || self.is_by_text && self.read_alike(ids)
    }

    fn read_alike(&mut self, ids: Pair<NodeId>) -> bool {
        for (at, side) in self.sides.iter().enumerate() {
            self.texts
                .entry((at, ids[at]))
                .or_insert_with(|| side.print_up_to(ids[at], READ_BYTES));
        }
        let [a, b] = [0, 1].map(|at| &self.texts[&(at, ids[at])]);
        // A constructor has no text of its own, and neither has a destructor.
        let [kind_a, kind_b] = self.both(|side, at| discriminant(&side.node(ids[at])));
        a == b && a.len() < READ_BYTES / 2 && (!a.is_empty() || kind_a == kind_b)
    }

    /// `subject` is the side that the cause's words call `{1}`.
    pub fn record(
        &mut self,
        place: &Place,
        parts: Pair<Part>,
        kind: &'static Kind,
        subject: usize,
    ) {
        let labels = [parts[0].label.as_str(), &parts[1].label];
        let mut causes = vec![kind.cause(subject, labels)];
        // A slip in a result or a variable matters only because the scheme records their types.
        if [causes::RESULT.id, causes::VARIABLE_TYPE.id].contains(&place.fallback.id)
            && causes::SLIPS.contains(&kind.id)
        {
            causes.insert(0, place.fallback.cause(subject, labels));
        }
        let difference = Difference { place: place.words.clone(), parts };
        if self.found.len() < DIFFERENCES
            && self.found.iter().all(|(known, _)| known.parts != difference.parts)
        {
            self.found.push((difference, causes));
        }
    }

    /// The two nodes differ as wholes.
    pub fn mismatch(&mut self, spots: &Pair, place: &Place, kind: &'static Kind, subject: usize) {
        let mut parts = self.both(|side, at| side.part(&spots[at]));
        if parts[0].label == parts[1].label {
            parts = self.both(|side, at| side.bytes(&spots[at]));
        }
        self.record(place, parts, kind, subject);
    }

    /// Only side `owner` has `part`. `spots` are around it.
    pub fn extra(
        &mut self,
        spots: &Pair,
        owner: usize,
        part: Part,
        place: &Place,
        kind: &'static Kind,
    ) {
        let mut parts = spots.each_ref().map(nothing);
        parts[owner] = part;
        self.record(place, parts, kind, owner);
    }

    /// The two nodes differ in something that is one of `words` in the text.
    pub fn detail(
        &mut self,
        spots: &Pair,
        rules: &[&str],
        words: Pair<&str>,
        place: &Place,
        kind: &'static Kind,
    ) {
        if words[0] != words[1] {
            self.record(
                place,
                self.both(|side, at| side.detail(&spots[at], rules, words[at])),
                kind,
                usize::from(words[0].is_empty()),
            );
        }
    }

    pub fn descend(&mut self, spots: &Pair, ids: Pair<NodeId>, place: &Place) {
        self.compare(&self.both(|side, at| side.child(&spots[at], ids[at])), place);
    }

    /// Children that either side may lack, which is then blamed on `kind`.
    pub fn optional(
        &mut self,
        spots: &Pair,
        ids: Pair<Option<NodeId>>,
        place: &Place,
        kind: &'static Kind,
    ) {
        match ids {
            [Some(a), Some(b)] => self.descend(spots, [a, b], place),
            [Some(id), None] | [None, Some(id)] => {
                let owner = usize::from(ids[0].is_none());
                self.extra(
                    spots,
                    owner,
                    self.sides[owner].part(&self.sides[owner].child(&spots[owner], id)),
                    place,
                    kind,
                );
            }
            [None, None] => {}
        }
    }

    /// Aligns two lists, calling `pair` for the items that match and blaming `kind` for the others.
    pub fn lists(
        &mut self,
        spots: &Pair,
        ids: Pair<&[NodeId]>,
        place_of: &dyn Fn(usize) -> Place,
        kind: &'static Kind,
        pair: fn(&mut Self, &Pair, &Place),
    ) {
        let written = self.is_by_text.then(|| self.both(|side, at| side.as_written(ids[at])));
        let ids = written.as_ref().map_or(ids, |[a, b]| [&a[..], &b[..]]);
        // What a pack expands to follows from the template's arguments, which are compared anyway.
        let is_expansion =
            |at: usize, id| matches!(self.sides[at].node(id), Node::PackExpansion(_));
        if self.is_by_text && (0..2).any(|at| ids[at].iter().any(|&id| is_expansion(at, id))) {
            return;
        }
        let items = self.both(|side, at| side.children(&spots[at], ids[at]));
        let pairs = if ids[0].len() == ids[1].len() {
            (0..ids[0].len()).map(|at| [Some(at); 2]).collect()
        } else {
            pair_up(ids.map(<[_]>::len), &mut |i, j| self.likeness([ids[0][i], ids[1][j]]))
        };
        for indices in pairs {
            if self.found.len() >= DIFFERENCES {
                return;
            }
            match indices {
                [Some(i), Some(j)] => {
                    pair(self, &[items[0][i].clone(), items[1][j].clone()], &place_of(i + 1))
                }
                [Some(at), None] | [None, Some(at)] => {
                    let owner = usize::from(indices[0].is_none());
                    self.extra(
                        spots,
                        owner,
                        self.sides[owner].part(&items[owner][at]),
                        &place_of(at + 1),
                        kind,
                    );
                }
                [None, None] => {}
            }
        }
    }

    fn likeness(&mut self, ids: Pair<NodeId>) -> u32 {
        let [a, b] = self.both(|side, at| discriminant(&side.node(ids[at])));
        if self.same(ids) { 4 } else { 1 + u32::from(a == b) }
    }

    pub fn compare(&mut self, spots: &Pair, place: &Place) {
        let ids = [spots[0].id, spots[1].id];
        if self.found.len() >= DIFFERENCES || self.same(ids) || !self.visited.insert(ids) {
            return;
        }
        self.depth += 1;
        if self.depth > DEPTH {
            self.mismatch(spots, place, place.fallback, 0);
        } else if !(self.habits(spots, place)
            || self.entities(spots, place)
            || self.target_types(spots, place)
            || self.types(spots, place)
            || self.names(spots, place))
        {
            self.fields(spots, place);
        }
        self.depth -= 1;
    }

    /// Nodes of a kind that has no causes of its own.
    fn fields(&mut self, spots: &Pair, place: &Place) {
        let [a, b] = self.both(|side, at| parts(&side.arena, spots[at].id));
        let is_literal = matches!(a.shell, Node::Integer { .. } | Node::Float { .. });
        if a.shell != b.shell || a.texts != b.texts {
            return self.mismatch(spots, place, place.fallback, 0);
        }
        let place =
            if is_literal { Place { outermost: false, ..place.clone() } } else { place.clone() };
        for (a, b) in a.groups.iter().zip(&b.groups) {
            self.lists(spots, [a, b], &|_| place.clone(), place.fallback, Self::compare);
        }
    }

    /// One meaning that compilers or tools write in two ways.
    fn habits(&mut self, spots: &Pair, place: &Place) -> bool {
        let nodes = self.nodes(spots);
        for (own, other) in [(0, 1), (1, 0)] {
            let (side, is_nullptr) = (&self.sides[own], |at: usize, ty| {
                self.sides[at].node(ty) == Node::Builtin(Builtin::Nullptr)
            });
            if self.is_by_text
                && let Some(argument) = side.argument(spots[own].id)
            {
                let mut inside = spots.clone();
                inside[own].id = argument;
                self.compare(&inside, place);
                return true;
            }
            let (inner, part, kind) = match (nodes[own], nodes[other]) {
                (Node::DeclaredArgument { .. }, Node::DeclaredArgument { .. }) => return false,
                (Node::DeclaredArgument { declaration, argument }, _) => (
                    argument,
                    side.bytes(&side.child(&spots[own], declaration)),
                    &causes::DECLARED_PARAMETER,
                ),
                (Node::Special(Special::Decorated { prefix, symbol, suffix }), _) => {
                    let (label, start) = (
                        super::operand::code(&[&side.arena[prefix], &side.arena[suffix]].concat()),
                        side.symbol.len() - side.arena[suffix].len(),
                    );
                    let bytes = if side.arena[suffix].is_empty() {
                        0..side.arena[prefix].len()
                    } else {
                        start..side.symbol.len()
                    };
                    (symbol, Part { label, symbol: bytes, text: 0..0 }, &causes::DECORATION)
                }
                (Node::Integer { ty: Some(a), .. }, Node::TypeLiteral(b))
                    if is_nullptr(own, a) && is_nullptr(other, b) =>
                {
                    self.record(
                        place,
                        self.both(|side, at| side.bytes(&spots[at])),
                        &causes::NULLPTR,
                        own,
                    );
                    return true;
                }
                (
                    Node::Expression(Expression::FunctionParameter { level: a, index: i, .. }),
                    Node::Expression(Expression::FunctionParameter { level: b, index: j, .. }),
                ) if a > b && i == j => {
                    self.mismatch(spots, place, &causes::PARAMETER_LEVEL, own);
                    return true;
                }
                (
                    Node::Microsoft(Microsoft::Typed { .. }),
                    Node::Microsoft(Microsoft::Typed { .. }),
                ) => return false,
                (Node::Microsoft(Microsoft::Typed { ty, value }), _)
                    if manglescope_symbols::msvc::shape::is_value(&nodes[other]) =>
                {
                    (value, side.part(&side.child(&spots[own], ty)), &causes::TYPED_VALUE)
                }
                (Node::Microsoft(Microsoft::Hashed { .. }), _) => {
                    self.mismatch(spots, place, &causes::HASHED, own);
                    return true;
                }
                _ => continue,
            };
            self.extra(spots, own, part, place, kind);
            let mut inside = spots.clone();
            inside[own] = side.child(&spots[own], inner);
            self.compare(&inside, place);
            return true;
        }
        false
    }

    fn entities(&mut self, spots: &Pair, place: &Place) -> bool {
        let [
            Node::Entity { name: name_a, ty: ty_a, requires: requires_a, traits: a },
            Node::Entity { name: name_b, ty: ty_b, requires: requires_b, traits: b },
        ] = self.nodes(spots)
        else {
            return false;
        };
        self.descend(
            spots,
            [name_a, name_b],
            &Place {
                fallback: if place.outermost { &causes::NAME } else { place.fallback },
                ..place.named("the name")
            },
        );
        let (class, kind_place) =
            (["msvc-function-class", "msvc-storage-class"], place.named("the declaration"));
        if let (Some(a), Some(b)) = (a.access, b.access) {
            self.detail(spots, &class, [a.keyword(), b.keyword()], &kind_place, &causes::ACCESS);
        }
        if a.access.is_some() == b.access.is_some() {
            let words = [a, b].map(|traits| match traits.placement {
                Some(Placement::Static) => "static",
                Some(Placement::Virtual) => "virtual",
                _ => "",
            });
            self.detail(spots, &class, words, &kind_place, &causes::PLACEMENT);
        } else {
            let parts = self.both(|side, at| Part {
                label: if [a, b][at].access.is_some() { "a member" } else { "not a member" }.into(),
                ..side.detail(&spots[at], &class, "")
            });
            self.record(&kind_place, parts, &causes::MEMBERSHIP, usize::from(b.access.is_some()));
        }
        for (flag, rule, word, kind) in [
            (MicrosoftSpelling::ARM64EC, "msvc-arm64ec", "$$h", &causes::ARM64EC),
            (MicrosoftSpelling::EXTERN_C, "msvc-extern-c", "extern \"C\"", &causes::LINKAGE),
        ] {
            self.detail(
                spots,
                &[rule],
                [a, b].map(|traits| if traits.spelling.contains(flag) { word } else { "" }),
                &kind_place,
                kind,
            );
        }
        let tys = [ty_a, ty_b];
        match self.both(|side, at| {
            tys[at].is_some_and(|ty| matches!(side.node(ty), Node::Function { .. }))
        }) {
            [true, true] => {
                if let [Some(a), Some(b)] = tys {
                    self.functions(spots, [a, b], place)
                }
            }
            [false, false] if self.array_for_pointer(spots, tys, place) => {}
            [false, false] => self.optional(
                spots,
                tys,
                &place.part("the variable's type".into(), &causes::VARIABLE_TYPE),
                &causes::UNRELATED,
            ),
            _ => self.mismatch(spots, place, &causes::UNRELATED, 0),
        }
        self.optional(
            spots,
            [requires_a, requires_b],
            &place.part("the requires-clause".into(), &causes::TEMPLATE_ARGUMENTS),
            &causes::CONSTRAINT,
        );
        true
    }
}
