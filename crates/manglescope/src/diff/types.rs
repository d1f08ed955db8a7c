//! Differences between two types, and between two signatures.

use manglescope_symbols::model::{
    Builtin, FunctionFlags, FunctionTraits, Node, NodeId, PointerKind, Qualifiers,
};
use manglescope_symbols::msvc::shape::{Layers, class_keyword, convention_keyword, layers};

use super::Part;
use super::align::{Aligner, Pair, Place};
use super::causes::{self, Kind};
use super::operand::{Operand, Spot};

/// The rules whose bytes hold qualifiers, in either scheme.
const QUALIFIER_RULES: [&str; 3] = ["cv-qualifiers", "qualifier", "msvc-qualifiers"];

impl Aligner<'_> {
    /// Returns whether the nodes were types that it has dealt with.
    pub(super) fn types(&mut self, spots: &Pair, place: &Place) -> bool {
        let nodes = self.nodes(spots);
        let inside = Place { outermost: false, ..place.clone() };
        match nodes {
            [Node::VendorQualified { .. }, _] | [_, Node::VendorQualified { .. }] => {
                self.vendor_qualified(spots, place)
            }
            [Node::Qualified { .. }, _] | [_, Node::Qualified { .. }] => {
                self.qualified(spots, spots, place)
            }
            [Node::Tagged { key: a, name: name_a }, Node::Tagged { key: b, name: name_b }] => {
                let names = self.both(|side, at| side.child(&spots[at], [name_a, name_b][at]));
                if self.is_other_type(&names) {
                    self.mismatch(spots, place, place.fallback, 0);
                    return true;
                }
                self.detail(
                    spots,
                    &["msvc-class-type"],
                    [a, b].map(class_keyword),
                    place,
                    &causes::CLASS_KEY,
                );
                self.compare(&names, &inside);
            }
            [
                Node::Pointer { pointee: a, kind: kind_a, wide: wide_a },
                Node::Pointer { pointee: b, kind: kind_b, wide: wide_b },
            ] => {
                if kind_a != kind_b {
                    self.mismatch(spots, place, &causes::INDIRECTION, 0);
                }
                self.pointees(spots, [a, b], [wide_a, wide_b], &inside);
            }
            [
                Node::MemberPointer { class: class_a, member: a, wide: wide_a },
                Node::MemberPointer { class: class_b, member: b, wide: wide_b },
            ] => {
                self.descend(spots, [class_a, class_b], &inside);
                self.pointees(spots, [a, b], [wide_a, wide_b], &inside);
            }
            [Node::Pointer { pointee, .. }, _] | [_, Node::Pointer { pointee, .. }] => {
                let owner = usize::from(!matches!(nodes[0], Node::Pointer { .. }));
                let mut ids = [spots[0].id, spots[1].id];
                ids[owner] = layers(&self.sides[owner].arena, pointee).core;
                let kind = if self.same(ids) { &causes::INDIRECTION } else { place.fallback };
                self.mismatch(spots, place, kind, 0);
            }
            [Node::Function { .. }, Node::Function { .. }] => {
                self.functions(spots, [spots[0].id, spots[1].id], &inside)
            }
            _ => return self.fundamental(spots, place),
        }
        true
    }

    /// Records two variables that may be an array and a pointer, and says whether they were. MSVC
    /// writes an array as a 32-bit pointer on every target: `int a[2]` is `?a@@3PAHA`.
    pub(super) fn array_for_pointer(
        &mut self,
        variables: &Pair,
        types: Pair<Option<NodeId>>,
        place: &Place,
    ) -> bool {
        let [Some(a), Some(b)] = types else { return false };
        let spots = self.both(|side, at| side.child(&variables[at], [a, b][at]));
        let pointers =
            self.both(|side, at| match side.node(layers(&side.arena, spots[at].id).core) {
                Node::Pointer { pointee, wide, kind: PointerKind::Pointer } => {
                    Some((layers(&side.arena, pointee).core, wide))
                }
                _ => None,
            });
        let [Some((a, wide_a)), Some((b, wide_b))] = pointers else { return false };
        let is_it = wide_a != wide_b && self.same([a, b]);
        if is_it {
            let place = place.part("the variable's type".into(), &causes::VARIABLE_TYPE);
            self.mismatch(&spots, &place, &causes::ARRAY_OR_WIDTH, usize::from(wide_a));
        }
        is_it
    }

    fn pointees(&mut self, pointers: &Pair, ids: Pair<NodeId>, wide: Pair<bool>, place: &Place) {
        let spots = self.both(|side, at| side.child(&pointers[at], ids[at]));
        let nodes = self.nodes(&spots);
        if !nodes.iter().any(|node| matches!(node, Node::Function { .. })) {
            self.width(pointers, wide, place);
        }
        // MSVC's letter for the pointee's qualifiers belongs to the pointer.
        if self.is_msvc() {
            self.qualified(&spots, pointers, place)
        } else {
            self.compare(&spots, place)
        }
    }

    fn width(&mut self, spots: &Pair, wide: Pair<bool>, place: &Place) {
        if wide[0] == wide[1] {
            return;
        }
        let parts = self.both(|side, at| Part {
            label: if wide[at] { "a 64-bit pointer" } else { "a 32-bit pointer" }.into(),
            ..side.detail(&spots[at], if wide[at] { &["msvc-pointer-modifier"] } else { &[] }, "")
        });
        self.record(place, parts, &causes::POINTER_WIDTH, usize::from(wide[1]));
    }

    /// Compares qualifiers, which are written within `holders`, and then what they qualify.
    fn qualified(&mut self, spots: &Pair, holders: &Pair, place: &Place) {
        let layers = self.both(|side, at| layers(&side.arena, spots[at].id));
        let cores = self.both(|side, at| side.child(&spots[at], layers[at].core));
        let qualifiers = layers.map(|Layers { outer, own, .. }| outer | own);
        if qualifiers[0] != qualifiers[1] {
            let parts = self.both(|side, at| {
                let (all, own) = (
                    side.part(&spots[at]),
                    side.detail(
                        &Spot { symbol: holders[at].symbol.clone(), ..spots[at].clone() },
                        &QUALIFIER_RULES,
                        &qualifier_words(qualifiers[at] - qualifiers[1 - at]),
                    ),
                );
                Part {
                    label: all.label,
                    symbol: match (self.is_msvc(), qualifiers[at].is_empty()) {
                        (true, _) if holders[at].id == spots[at].id => all.symbol,
                        (false, true) => 0..0,
                        _ => own.symbol,
                    },
                    text: own.text,
                }
            });
            self.record(place, parts, &causes::QUALIFIERS, 0);
        }
        self.compare(&cores, place);
    }

    fn vendor_qualified(&mut self, spots: &Pair, place: &Place) {
        let split = self.both(|side, at| match side.node(spots[at].id) {
            Node::VendorQualified { ty, name, .. } => (ty, &side.arena[name]),
            _ => (spots[at].id, ""),
        });
        let words = split.map(|(_, word)| word);
        let is_convention =
            words.iter().any(|word| word.ends_with("call") || word.ends_with("_abi"));
        let is_address_space = words
            .iter()
            .any(|word| word.starts_with("AS") || word.starts_with("CL") || word.starts_with("SY"));
        let kind = if is_convention {
            &causes::CONVENTION
        } else if is_address_space {
            &causes::ADDRESS_SPACE
        } else {
            &causes::QUALIFIERS
        };
        if words[0] != words[1] {
            let parts = self.both(|side, at| {
                let (start, inner) =
                    (spots[at].symbol.start, side.child(&spots[at], split[at].0).symbol.start);
                Part { symbol: start..inner.max(start), ..side.detail(&spots[at], &[], words[at]) }
            });
            self.record(place, parts, kind, usize::from(words[0].is_empty()));
        }
        let ids = split.map(|(ty, _)| ty);
        if words[0] == words[1] && self.same(ids) {
            self.mismatch(spots, place, &causes::QUALIFIERS, 0);
        }
        self.descend(spots, ids, place);
    }

    /// `holders` are the entities or the types that have these signatures.
    pub(super) fn functions(&mut self, holders: &Pair, ids: Pair<NodeId>, place: &Place) {
        let spots = self.both(|side, at| side.child(&holders[at], ids[at]));
        let [
            Node::Function {
                result: result_a,
                parameters: list_a,
                exceptions: exceptions_a,
                traits: a,
            },
            Node::Function {
                result: result_b,
                parameters: list_b,
                exceptions: exceptions_b,
                traits: b,
            },
        ] = self.nodes(&spots)
        else {
            return;
        };
        let (results, lists) =
            ([result_a, result_b], self.both(|side, at| &side.arena[[list_a, list_b][at]]));
        // In Itanium only a template has a result, and its name shows that it is one.
        if self.is_msvc() || results.iter().all(Option::is_some) {
            self.optional(
                holders,
                results,
                &place.part("the return type".into(), &causes::RESULT),
                if place.outermost { &causes::RESULT } else { place.fallback },
            );
        }
        let after_result = self.both(|side, at| {
            results[at].map_or(spots[at].clone(), |id| Spot {
                text: spots[at].text.clone(),
                ..spots[at].after(&side.child(&spots[at], id))
            })
        });
        let count = if place.outermost { &causes::PARAMETER_COUNT } else { place.fallback };
        self.lists(
            &after_result,
            lists,
            &|number| place.part(format!("parameter {number}"), &causes::PARAMETER_TYPE),
            count,
            Self::parameters,
        );
        let flag =
            |flag, word| [a, b].map(|traits| if traits.flags.contains(flag) { word } else { "" });
        self.detail(
            &spots,
            &[],
            flag(FunctionFlags::VARIADIC, "..."),
            &place.named("the parameters"),
            count,
        );
        self.detail(
            &spots,
            &[],
            flag(FunctionFlags::EXTERN_C, "extern \"C\""),
            place,
            &causes::LINKAGE,
        );
        self.detail(
            &spots,
            &[],
            flag(FunctionFlags::EXPLICIT_OBJECT, "this"),
            &place.named("the parameters"),
            &causes::THIS_QUALIFIERS,
        );
        self.this(holders, &spots, [a, b], place);
        self.optional(&spots, [exceptions_a, exceptions_b], place, &causes::NOEXCEPT);
    }

    fn this(
        &mut self,
        holders: &Pair,
        signatures: &Pair,
        traits: Pair<FunctionTraits>,
        place: &Place,
    ) {
        // Itanium has the qualifiers of `this` in the name, and both schemes print them last.
        let spots = self.both(|_, at| Spot {
            symbol: if self.is_msvc() { signatures } else { holders }[at].symbol.clone(),
            ..holders[at].clone()
        });
        let place_of_this = place.named("the qualifiers of `this`");
        let words = traits.map(|traits| qualifier_words(traits.qualifiers));
        let rules = |word: &str| {
            if word.is_empty() && !self.is_msvc() { &[][..] } else { &QUALIFIER_RULES }
        };
        if words[0] != words[1] {
            self.record(
                &place_of_this,
                self.both(|side, at| side.detail(&spots[at], rules(&words[at]), &words[at])),
                &causes::THIS_QUALIFIERS,
                0,
            );
        }
        let references = traits.map(|traits| {
            if traits.flags.contains(FunctionFlags::LVALUE) {
                "&"
            } else if traits.flags.contains(FunctionFlags::RVALUE) {
                "&&"
            } else {
                ""
            }
        });
        self.detail(
            &spots,
            &["ref-qualifier", "msvc-this"],
            references,
            &place_of_this,
            &causes::THIS_QUALIFIERS,
        );
        let has_this = self.both(|side, at| {
            let this = side.detail(&spots[at], &["msvc-this"], "").symbol;
            !this.is_empty() && this.start == spots[at].symbol.start
        });
        if has_this == [true; 2] {
            self.width(
                &spots,
                traits.map(|traits| traits.flags.contains(FunctionFlags::WIDE_THIS)),
                &place.named("the `this` pointer"),
            );
        }
        // A static member has another convention on x86 for that reason alone.
        if has_this[0] == has_this[1] {
            self.detail(
                &spots,
                &["msvc-convention"],
                traits.map(|traits| convention_keyword(traits.convention)),
                &place.named("the calling convention"),
                &causes::CONVENTION,
            );
        }
    }

    /// MSVC writes an array parameter as a `const` pointer.
    fn parameters(&mut self, spots: &Pair, place: &Place) {
        let layers = self.both(|side, at| layers(&side.arena, spots[at].id));
        let is_const = layers.map(|layers| layers.own.contains(Qualifiers::CONST));
        let cores = self.both(|_, at| Spot { id: layers[at].core, ..spots[at].clone() });
        if !self.is_msvc()
            || is_const[0] == is_const[1]
            || !matches!(self.nodes(&cores), [Node::Pointer { .. }, Node::Pointer { .. }])
        {
            return self.compare(spots, place);
        }
        let parts = self.both(|side, at| Part {
            symbol: side.detail(&spots[at], &["msvc-pointer"], "").symbol,
            ..side.part(&spots[at])
        });
        self.record(place, parts, &causes::ARRAY_PARAMETER, usize::from(is_const[1]));
        self.compare(&cores, place);
    }

    /// Pairs of fundamental types that one source can give.
    fn fundamental(&mut self, spots: &Pair, place: &Place) -> bool {
        use Builtin::*;
        for own in [0, 1] {
            let (side, other) = (&self.sides[own], self.sides[1 - own].node(spots[1 - own].id));
            let kind: &Kind = match (side.node(spots[own].id), other) {
                (node, Node::Builtin(BFloat16)) if is_vendor_bf16(side, node) => {
                    self.record(
                        place,
                        self.both(|side, at| side.bytes(&spots[at])),
                        &causes::BF16,
                        own,
                    );
                    return true;
                }
                (Node::Builtin(WChar), Node::Builtin(UnsignedShort)) if self.is_msvc() => {
                    &causes::WCHAR
                }
                (Node::Builtin(a), Node::Builtin(b)) => match (a, b) {
                    (Long, LongLong) | (UnsignedLong, UnsignedLongLong) if !self.is_msvc() => {
                        &causes::INT64
                    }
                    (Int, Long | LongLong)
                    | (UnsignedInt, UnsignedLong | UnsignedLongLong)
                    | (Long, LongLong)
                    | (UnsignedLong, UnsignedLongLong) => &causes::INTEGER_TYPEDEF,
                    (Char, SignedChar | UnsignedChar) => &causes::CHAR,
                    _ => continue,
                },
                _ => continue,
            };
            self.mismatch(spots, place, kind, own);
            return true;
        }
        false
    }
}

fn is_vendor_bf16(side: &Operand, node: Node) -> bool {
    matches!(node, Node::VendorType { name, .. } if &side.arena[name] == "__bf16")
}

fn qualifier_words(qualifiers: Qualifiers) -> String {
    let words = [
        (Qualifiers::CONST, "const"),
        (Qualifiers::VOLATILE, "volatile"),
        (Qualifiers::RESTRICT, "restrict"),
        (Qualifiers::UNALIGNED, "__unaligned"),
    ];
    words
        .iter()
        .filter(|(qualifier, _)| qualifiers.contains(*qualifier))
        .map(|&(_, word)| word)
        .collect::<Vec<_>>()
        .join(" ")
}
