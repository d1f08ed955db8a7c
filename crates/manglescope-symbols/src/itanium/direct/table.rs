//! The substitution table, whose entries are pieces of the text so far.

use super::*;

/// What a text stands for, which decides how more is added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Can be a scope.
    Name,
    /// Needs arguments.
    Template,
    LvalueReference,
    RvalueReference,
    Array,
    Function,
    OtherType,
    Value(Precedence),
    /// Its range is of [`Reader::elements`], not of the text.
    Pack,
}

/// How a type is written in the symbol, which is all that the decoder's [`Evidence`] goes by.
/// In `_Z1fIRiEvOT_`, `T_` is of the kind of a reference and has the form of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Parameter,
    /// A `decltype`, or a parameter with template arguments.
    Computed,
    Reference,
    Qualified,
    ArrayOrFunction,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub kind: Kind,
    pub form: Form,
    /// How much of the text would follow a declared name: 6 bytes of `void (*)(int)`.
    pub right: u16,
}

impl Shape {
    pub const fn of(kind: Kind) -> Self {
        Self { kind, form: Form::Other, right: 0 }
    }
}

/// Where something begins, in the symbol, in the text and in the table.
#[derive(Clone, Copy)]
pub struct Mark {
    pub at: usize,
    pub text: usize,
    pub entries: usize,
}

/// A piece's text holds under any binding.
const ANYWHERE: u16 = 0;
/// A piece's text was erased or split.
const NOWHERE: u16 = u16::MAX;

/// A type, a prefix or an argument. Where its text does not hold, it is read again.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub shape: Shape,
    start: u16,
    end: u16,
    /// [`ANYWHERE`], [`NOWHERE`], or the [`Binding::id`] that gave its `T_` their text.
    holds: u16,
    /// Where it begins in the symbol, or 0 if it cannot be read again.
    at: u16,
    /// Where it ends in the symbol if it is a prefix, which has no terminator. Otherwise 0.
    prefix_end: u16,
    in_constraint: bool,
}

impl Piece {
    #[inline(always)]
    pub fn new(shape: Shape, range: Range<usize>) -> Self {
        let (start, end) = (range.start as u16, range.end as u16);
        Self { shape, start, end, holds: ANYWHERE, at: 0, prefix_end: 0, in_constraint: false }
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }
}

impl Reader<'_> {
    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark { at: self.at, text: self.text.len(), entries: self.substitutions.len() }
    }

    #[inline(always)]
    fn enter(&mut self, shape: Shape, start: Mark, prefix_end: usize) {
        let is_dependent = start.at < self.binding.last_use;
        self.substitutions.push(Piece {
            holds: if is_dependent { self.binding.id } else { ANYWHERE },
            at: start.at as u16,
            prefix_end: prefix_end as u16,
            in_constraint: self.in_constraint,
            ..Piece::new(shape, start.text..self.text.len())
        });
    }

    #[inline(always)]
    pub fn enter_type(&mut self, shape: Shape, start: Mark) {
        self.enter(shape, start, 0);
    }

    #[inline(always)]
    pub fn enter_prefix(&mut self, shape: Shape, start: Mark) {
        self.enter(shape, start, self.at);
    }

    /// Takes an entry that only the decoder may use.
    pub fn enter_unusable(&mut self) {
        self.substitutions
            .push(Piece { holds: NOWHERE, ..Piece::new(Shape::of(Kind::Template), 0..0) });
    }

    // <substitution> ::= S [<seq-id>] _ | Sa | Sb | Ss | Si | So | Sd
    #[inline(always)]
    pub fn substitution(&mut self) -> Option<Shape> {
        if self.rest()[1].is_ascii_lowercase() {
            return self.abbreviation();
        }
        let entry = self.entry()?;
        let piece = self.substitutions.get(entry)?;
        if piece.holds != ANYWHERE {
            if piece.holds != self.binding.id {
                return self.read_again(entry);
            }
            self.binding.last_use = self.at;
        }
        self.text.repeat(piece.range())?;
        Some(piece.shape)
    }

    /// Passes a substitution's code, and gives its place in the table.
    #[inline(always)]
    pub fn entry(&mut self) -> Option<usize> {
        self.at += 1;
        self.ordinal(36)
    }

    #[inline(never)]
    fn abbreviation(&mut self) -> Option<Shape> {
        let abbreviation = codes::abbreviation(self.rest())?;
        self.at += 2;
        self.push(print::abbreviation_spellings(abbreviation)[0])?;
        Some(Shape::of(if abbreviation.is_template() { Kind::Template } else { Kind::Name }))
    }

    #[inline(never)]
    fn read_again(&mut self, entry: usize) -> Option<Shape> {
        let piece = self.substitutions[entry];
        require(piece.at != 0)?;
        if self.binding.meaning == Meaning::Hidden {
            let kind = match piece.shape.kind {
                kind @ (Kind::Name | Kind::Template) => kind,
                _ => Kind::OtherType,
            };
            return Some(Shape { kind, right: 0, ..piece.shape });
        }
        let entries = self.substitutions.len();
        let in_constraint = std::mem::replace(&mut self.in_constraint, piece.in_constraint);
        let last_use = std::mem::take(&mut self.binding.last_use);
        let shape = self.revisit(piece.at.into(), |this| match piece.prefix_end {
            0 => this.ty(),
            _ if piece.shape.form == Form::Parameter => {
                this.template_parameter().map(|_| piece.shape)
            }
            end => this.prefix(&mut Name::default(), Some(end.into())).map(|()| piece.shape),
        })?;
        self.binding.last_use = if self.binding.last_use == 0 { last_use } else { self.at };
        self.in_constraint = in_constraint;
        self.substitutions.truncate(entries);
        Some(shape)
    }

    /// Takes back the text after `length`, which was all printed since `start`.
    pub fn erase(&mut self, start: Mark, length: usize) {
        self.text.truncate(length);
        for piece in &mut self.substitutions[start.entries..] {
            if piece.range().end > length {
                piece.holds = NOWHERE;
            }
        }
    }

    /// Moves the text in `moved` back to `place`. All of it was printed since `start`.
    pub fn move_back(&mut self, start: Mark, moved: Range<usize>, place: usize) -> Option<()> {
        self.text.swap(place, moved.start, moved.end)?;
        let follow = |piece: &mut Piece| {
            let range = piece.range();
            let new_start = if range.end <= place || range.start >= moved.end {
                return;
            } else if range.start >= place && range.end <= moved.start {
                range.start + moved.len()
            } else if range.start >= moved.start && range.end <= moved.end {
                range.start - (moved.start - place)
            } else {
                return piece.holds = NOWHERE;
            };
            (piece.start, piece.end) = (new_start as u16, (new_start + range.len()) as u16);
        };
        self.substitutions[start.entries..].iter_mut().for_each(follow);
        self.arguments.iter_mut().filter(|piece| piece.shape.kind != Kind::Pack).for_each(follow);
        self.elements.iter_mut().for_each(follow);
        Some(())
    }

    /// Puts `parts` at `place`, which is in the text printed since `start`.
    #[inline(never)]
    pub fn insert(&mut self, start: Mark, place: usize, parts: &[&[u8]]) -> Option<()> {
        let end = self.text.len();
        parts.iter().try_for_each(|part| self.text.push(part))?;
        if place < end { self.move_back(start, end..self.text.len(), place) } else { Some(()) }
    }
}
