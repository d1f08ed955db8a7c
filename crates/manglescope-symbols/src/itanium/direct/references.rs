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
            self.binding.dependent_until = self.here() + 1;
            if piece.kind == Kind::Parameter {
                let Some(arguments) = self.binding.arguments else { return self.auto() };
                piece = self.bound(arguments + piece.start)?;
            } else if piece.owner != self.binding.owner {
                return self.read_again(piece);
            }
        }
        if piece.kind == Kind::Scattered {
            return self.read_again(piece);
        }
        (self.here() < TEXT_BYTES).then_some(())?;
        self.out.text.extend_from_within(piece.start as usize..piece.end as usize);
        Some(piece.kind)
    }

    /// A `T_` with no arguments in force, which only a lambda's parameters can have.
    fn auto(&mut self) -> Option<Kind> {
        (self.binding.owner != 0).then(|| self.out.push("auto")).map(|()| Kind::Plain)
    }

    /// A type whose text cannot be copied, since it is in pieces or its `T_` is another here.
    #[inline(never)]
    fn read_again(&mut self, piece: Piece) -> Option<Kind> {
        let (spelled, at, entries) = (usize::from(piece.spelled), self.at, self.entries());
        (spelled != 0 && self.spare_bytes > 0).then_some(())?;
        self.spare_bytes -= 1;
        self.at = spelled;
        let kind = self.ty()?;
        self.spare_bytes = self.spare_bytes.checked_sub(self.at - spelled)?;
        self.tables.substitutions.truncate(entries);
        self.at = at;
        Some(kind)
    }

    /// The argument at a place in [`Tables::arguments`]. Of a pack, the element being printed.
    fn bound(&mut self, place: u32) -> Option<Piece> {
        let mut piece = *self.tables.arguments.get(place as usize)?;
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
        let start = self.index(10)? as u32;
        let parameter = Piece { kind: Kind::Parameter, owner: 0, spelled: 0, start, end: 0 };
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
