use super::*;
use crate::model::Abbreviation;

impl Reader<'_> {
    // <reference> ::= <template-param> | <substitution>, but not St
    #[inline]
    pub fn reference(&mut self) -> Option<Kind> {
        let mut piece = match self.rest() {
            [b'T', ..] => self.template_parameter()?,
            [_, b'a'..=b'z', ..] => return self.abbreviation(),
            _ => {
                let entry = self.index(36)?;
                *self.tables.substitutions.get(entry)?
            }
        };
        if piece.kind == Kind::Parameter || piece.owner != 0 {
            piece = self.bound(piece)?;
        }
        (piece.kind != Kind::Scattered && self.here() < TEXT_BYTES).then_some(())?;
        self.out.text.extend_from_within(piece.start as usize..piece.end as usize);
        Some(piece.kind)
    }

    /// What a piece with a `T_` in it is here.
    fn bound(&mut self, mut piece: Piece) -> Option<Piece> {
        let Binding { owner, arguments, .. } = self.binding;
        self.binding.dependent_until = self.here() + 1;
        if piece.kind != Kind::Parameter {
            return (piece.owner == owner).then_some(piece);
        }
        piece =
            *self.tables.arguments.get(arguments + piece.start as usize).filter(|_| owner != 0)?;
        if piece.kind == Kind::Pack {
            let (index, count) = self.expansion.as_mut()?;
            let length = piece.end - piece.start;
            (*count.get_or_insert(length) == length).then_some(())?;
            if length == 0 {
                return Some(self.piece(Kind::Name, self.here()));
            }
            piece = self.tables.elements[(piece.start + *index) as usize];
        }
        Some(piece)
    }

    /// A letter, then `_` for 0 or `0_` for 1, with at most two digits.
    #[inline]
    fn index(&mut self, base: usize) -> Option<usize> {
        let digit = |byte: u8| {
            let value = match byte {
                b'0'..=b'9' => byte - b'0',
                b'A'..=b'Z' => byte - b'A' + 10,
                _ => return None,
            };
            Some(usize::from(value)).filter(|&value| value < base)
        };
        let (length, index) = match *self.rest() {
            [_, b'_', ..] => (2, 0),
            [_, only, b'_', ..] => (3, digit(only)? + 1),
            [_, high @ b'1'..=b'Z', low, b'_', ..] => (4, digit(high)? * base + digit(low)? + 1),
            _ => return None,
        };
        self.at += length;
        Some(index)
    }

    // <template-param> ::= T [<number>] _
    fn template_parameter(&mut self) -> Option<Piece> {
        let parameter =
            Piece { kind: Kind::Parameter, owner: 0, start: self.index(10)? as u32, end: 0 };
        self.tables.substitutions.push(parameter);
        Some(parameter)
    }

    fn abbreviation(&mut self) -> Option<Kind> {
        let abbreviation = codes::abbreviation(self.rest())?;
        self.at += 2;
        self.out.push(print::abbreviation_spellings(abbreviation)[0]);
        let is_template =
            matches!(abbreviation, Abbreviation::Allocator | Abbreviation::BasicString);
        Some(if is_template { Kind::Template } else { Kind::Name })
    }
}
