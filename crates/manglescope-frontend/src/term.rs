//! Types, names and expressions as interned trees of one shape, so that substitution and deduction
//! are each written once. Equal terms have equal ids.

use std::hash::BuildHasher;
use std::ops::Index;
use std::rc::Rc;

use manglescope_symbols::model::{
    Builtin, CastKind, FunctionTraits, Keyword, Operator, PointerKind, Qualifiers,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::declaration::DeclId;
use crate::target::OpenClSpace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term(u32);

/// An interned identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Identifier(Atom),
    /// An operator that can be unary or binary is always the binary one here.
    Operator(Operator),
    Conversion,
    Literal(Atom),
    Constructor,
    Destructor,
    #[default]
    Unnamed,
}

impl Name {
    pub fn is_constructor_or_destructor(self) -> bool {
        matches!(self, Self::Constructor | Self::Destructor)
    }

    /// Whether a function of this name is declared with no type before it.
    pub fn implies_result(self) -> bool {
        self.is_constructor_or_destructor() || self == Self::Conversion
    }

    /// Whether this is an `operator new` or `operator delete`, which as a member is always static.
    pub fn manages_storage(self) -> bool {
        use Operator::{Delete, DeleteArray, New, NewArray};
        matches!(self, Self::Operator(New | NewArray | Delete | DeleteArray))
    }
}

/// Each variant's comment lists its parts. A part with `?` may be absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Builtin(Builtin),
    /// PowerPC's pair of doubles, which has no code of its own.
    Ibm128,
    /// `std::bfloat16_t`, which is not `__bf16` in every compiler.
    StandardBfloat16,
    /// `[type]`
    Qualified(Qualifiers, Option<AddressSpace>),
    /// `[pointee]`, with the width that `__ptr32` or `__ptr64` gave it.
    Pointer(PointerKind, Option<u8>),
    /// `[class, member]`
    MemberPointer,
    /// `[element, length?]`
    Array,
    /// The length of an array that is known only at run time. No two are the same, so each has the
    /// position of its token.
    VariableLength(u32),
    /// `[element, length]`
    Vector(VectorKind),
    /// `[element]`
    Complex,
    /// `[type]`
    Atomic,
    /// `[bits]`
    BitInt {
        signed: bool,
    },
    /// An OpenCL type under the name that Clang mangles, with `[element]` for a pipe.
    Opaque {
        name: Atom,
        writes: bool,
    },
    /// `[result, noexcept, List of parameters, declared result?]`. Parameters are as written, and so
    /// is a result that was deduced, since MSVC's scheme records both.
    Function(FunctionTraits),
    /// `[operand]`
    Decltype {
        of_name: bool,
    },
    /// `[constraint?]`
    Auto {
        decltype: bool,
    },
    /// `[class template]`, whose arguments an initializer gives.
    Deduced,
    /// `[type, List of arguments]`: an alias such as `void_t` that ignores dependent arguments,
    /// which must still be well formed.
    Checked,

    /// `[parent?, List of arguments?]`: anything declared, or a template if it lacks its arguments.
    Entity(DeclId),
    /// `[scope]`, which is dependent.
    Member(Name),
    /// `[Member]` after `struct` or the like.
    Elaborated(manglescope_symbols::model::ClassKey),
    /// `[template, List of arguments]`, where the arguments cannot be matched to parameters yet.
    Apply,
    TypeParameter(Position),
    /// `[index of its own pack?]`
    TemplateParameter(Position),
    /// `[type]`
    ValueParameter(Position),
    /// `[pattern]`
    Expansion,
    List,
    Pack,

    /// `[type]`. An unsigned value too large for `i128` wraps.
    Integer(i128),
    /// `[type]`, with the bits of an `f64`.
    Float(u64),
    /// `[type]`
    Null,
    /// `[type, entity]`: a pointer, a reference or a pointer to member.
    Address,
    /// `[type, indices…]`: a pointer into one of the objects that constants are worked out in.
    PointerInto(u32),
    /// `[type, bases…, fields or elements…]`. A union has only its active field, as a `Designated`.
    Aggregate,
    /// `[type, Braced characters?]`
    String,

    /// `[meaning, Segment or type…]`: a dependent name, which Clang mangles as it was written.
    Spelled {
        global: bool,
    },
    /// `[List of arguments?]`, or `[type]` for a destructor or a conversion.
    Segment(Name),
    /// `[functions…]`
    Overloads(Name),
    /// `[type, index in its pack?]`. The depth counts the parameter lists around this one.
    FunctionParameter(Position),
    /// An expression that was skipped. It has no type and no value.
    NotUnderstood,
    /// `[type]`
    This,
    /// `[variable]`: what one name of a structured binding stands for.
    Binding(u16),
    /// `[range]`: where a range-based `for` starts or ends.
    RangeBound {
        is_end: bool,
    },
    /// `[type, value]`: an implicit conversion, as in a `return`, which is among a body's uses.
    Conversion,
    /// `[operand]`
    Prefix(Operator),
    /// `[operand]`
    Postfix(Operator),
    /// `[left, right]`. After `.` or `->` the right is a `Segment`, or `Spelled` if it is qualified.
    /// That of `a[]` or `a[i, j]` is a `List`.
    Binary(Operator),
    /// `[condition, then, otherwise]`
    Conditional,
    /// `[callee, List of arguments]`
    Call {
        parenthesized: bool,
    },
    /// `[type, operand]`
    Cast(CastKind),
    /// `[type, List of arguments]`
    Construct {
        braced: bool,
    },
    /// `[elements…]`
    Braced,
    /// `[value]`
    Designated(Atom),
    /// `[List of placement arguments, type, List or Braced?]`
    New {
        global: bool,
    },
    /// `[operand]`
    Delete {
        global: bool,
        array: bool,
    },
    /// `[operand]`, which a bare `throw` lacks.
    Keyword(Keyword),
    /// `[pattern, initial value?]`
    Fold {
        operator: Operator,
        from_left: bool,
    },
    /// `[types…]`: a compiler intrinsic such as `__is_same`.
    Trait(Atom),
    /// `[List of parameter types, requirements…]`
    Requires {
        has_parameters: bool,
    },
    /// `[expression, constraint?]`
    ExpressionRequirement {
        noexcept: bool,
    },
    /// `[type]`
    TypeRequirement,
    /// `[constraint]`
    NestedRequirement,
    /// `[Spelled concept, List of arguments?]`: a concept less its first argument.
    TypeConstraint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub depth: u16,
    pub index: u16,
    pub pack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AddressSpace {
    Numbered(u32),
    OpenCl(OpenClSpace),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum VectorKind {
    /// `vector_size` whose element is still dependent, so that its length is in bytes.
    Bytes,
    Gnu,
    Extended,
    Neon,
    NeonPolynomial,
}

impl Kind {
    pub fn template_position(self) -> Option<Position> {
        match self {
            Self::TypeParameter(position)
            | Self::TemplateParameter(position)
            | Self::ValueParameter(position) => Some(position),
            _ => None,
        }
    }
}

bitflags::bitflags! {
    /// What a term holds anywhere inside it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Holds: u8 {
        const TEMPLATE_PARAMETER = 1;
        const UNEXPANDED_PACK = 2;
        const FUNCTION_TYPE = 4;
        const AUTO = 8;
    }
}

#[derive(Clone)]
struct Data {
    kind: Kind,
    parts: Rc<[Term]>,
    holds: Holds,
    height: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Terms {
    data: Vec<Data>,
    /// By hash, so that looking one up copies nothing. If a hash is taken, the next number serves.
    ids: FxHashMap<u64, Term>,
    texts: Vec<Rc<str>>,
    atoms: FxHashMap<Rc<str>, Atom>,
}

impl Terms {
    pub fn intern(&mut self, kind: Kind, parts: &[Term]) -> Term {
        let mut key = FxBuildHasher.hash_one((kind, parts));
        while let Some(&known) = self.ids.get(&key) {
            if self.data(known).kind == kind && *self.data(known).parts == *parts {
                return known;
            }
            key = key.wrapping_add(1);
        }
        let held_by =
            |parts: &[Term]| parts.iter().map(|&part| self.data(part).holds).collect::<Holds>();
        let inside = held_by(parts);
        let holds = match kind {
            Kind::Expansion | Kind::Keyword(Keyword::SizeofPack) | Kind::Fold { .. } => {
                inside - Holds::UNEXPANDED_PACK
            }
            Kind::Function(_) => held_by(&parts[..3]) | Holds::FUNCTION_TYPE,
            Kind::Auto { .. } | Kind::Deduced => inside | Holds::AUTO,
            _ => match kind.template_position() {
                Some(Position { pack: true, .. }) => {
                    Holds::TEMPLATE_PARAMETER | Holds::UNEXPANDED_PACK
                }
                Some(_) => Holds::TEMPLATE_PARAMETER,
                None => inside,
            },
        };
        let height = 1 + parts.iter().map(|&part| self.data(part).height).max().unwrap_or(0);
        let term = Term(self.data.len() as u32);
        self.data.push(Data { kind, parts: parts.into(), holds, height });
        self.ids.insert(key, term);
        term
    }

    fn data(&self, term: Term) -> &Data {
        &self.data[term.0 as usize]
    }

    pub fn kind(&self, term: Term) -> Kind {
        self.data(term).kind
    }

    pub fn shared_parts(&self, term: Term) -> &Rc<[Term]> {
        &self.data(term).parts
    }

    pub fn parts(&self, term: Term) -> Rc<[Term]> {
        self.data(term).parts.clone()
    }

    pub fn part(&self, term: Term, index: usize) -> Option<Term> {
        self.data(term).parts.get(index).copied()
    }

    pub fn holds(&self, term: Term, what: Holds) -> bool {
        self.data(term).holds.intersects(what)
    }

    pub fn is_dependent(&self, term: Term) -> bool {
        self.holds(term, Holds::TEMPLATE_PARAMETER)
    }

    /// Whether a template parameter occurs in a term.
    pub fn contains(&self, term: Term, parameter: Term) -> bool {
        self.any_dependent(term, |inner| inner == parameter)
    }

    /// Whether a term, or any dependent one inside it, passes a test.
    pub fn any_dependent(&self, term: Term, test: impl Fn(Term) -> bool) -> bool {
        let mut pending = vec![term];
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(term) = pending.pop() {
            if self.is_dependent(term) && seen.insert(term) {
                if test(term) {
                    return true;
                }
                pending.extend(self.data(term).parts.iter());
            }
        }
        false
    }

    pub fn height(&self, term: Term) -> usize {
        self.data(term).height as usize
    }

    pub fn list(&mut self, items: &[Term]) -> Term {
        self.intern(Kind::List, items)
    }

    pub fn builtin(&mut self, builtin: Builtin) -> Term {
        self.intern(Kind::Builtin(builtin), &[])
    }

    pub fn integer(&mut self, value: i128, ty: Builtin) -> Term {
        let ty = self.builtin(ty);
        self.intern(Kind::Integer(value), &[ty])
    }

    pub fn boolean(&mut self, value: bool) -> Term {
        self.integer(value.into(), Builtin::Bool)
    }

    pub fn atom(&mut self, text: &str) -> Atom {
        if let Some(&known) = self.atoms.get(text) {
            return known;
        }
        let atom = Atom(self.texts.len() as u32);
        let text: Rc<str> = text.into();
        self.texts.push(text.clone());
        self.atoms.insert(text, atom);
        atom
    }

    pub fn name(&mut self, text: &str) -> Name {
        Name::Identifier(self.atom(text))
    }
}

impl Index<Atom> for Terms {
    type Output = str;

    fn index(&self, atom: Atom) -> &str {
        &self.texts[atom.0 as usize]
    }
}
