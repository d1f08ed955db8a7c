//! What `T_` stands for. The printer's `Scope` is the definition.

use super::*;

/// A range of [`Reader::arguments`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Arguments {
    pub start: u16,
    pub end: u16,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Meaning {
    /// Only the decoder can tell.
    #[default]
    Unknown,
    Arguments(Arguments),
    /// In a lambda's parameters, the first few are `$T`, `$T0` and so on, and the rest are `auto`.
    Lambda {
        declared: u16,
    },
    /// In a constraint, it is printed as it is spelled.
    Itself,
    /// The same, unless a substitution brings it from outside a constraint.
    ItselfOr(Arguments),
    /// The text is going to be erased, so it does not matter.
    Hidden,
}

/// Which element of its packs a pattern is being printed for.
#[derive(Clone, Copy)]
struct Expansion {
    index: u16,
    /// Known once the pattern has met a pack.
    length: Option<u16>,
}

#[derive(Clone, Copy, Default)]
pub struct Binding {
    /// Differs from that of every other binding in the symbol.
    pub id: u16,
    pub meaning: Meaning,
    expansion: Option<Expansion>,
    /// Where the last `T_` ended. What began before that and is not finished depends on it.
    pub last_use: usize,
}

impl Reader<'_> {
    /// Reads something under a binding of its own.
    #[inline(always)]
    pub fn binding<T>(
        &mut self,
        meaning: Meaning,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.bindings_made += 1;
        let inner = Binding { id: self.bindings_made, meaning, expansion: None, last_use: 0 };
        let outer = std::mem::replace(&mut self.binding, inner);
        let found = read(self)?;
        let inner = std::mem::replace(&mut self.binding, outer);
        if inner.last_use != 0 && meaning == outer.meaning {
            self.binding.last_use = self.at;
        }
        Some(found)
    }

    /// Reads something that takes entries but is not printed.
    #[inline(never)]
    pub fn hidden(&mut self, read: fn(&mut Self) -> Option<()>) -> Option<()> {
        let start = self.mark();
        // Gives every entry an end beyond the start, even one that prints nothing here.
        self.push(" ")?;
        self.binding(Meaning::Hidden, read)?;
        self.erase(start, start.text);
        Some(())
    }

    /// Reads a constraint, or a concept.
    pub fn constraint<T>(&mut self, read: fn(&mut Self) -> Option<T>) -> Option<()> {
        let outer = std::mem::replace(&mut self.in_constraint, true);
        read(self)?;
        self.in_constraint = outer;
        Some(())
    }

    // <template-param> ::= T [L <number> _] [<number>] _
    pub fn template_parameter(&mut self) -> Option<Shape> {
        let start = self.at;
        self.at += 1;
        let has_level = self.skip("L");
        if has_level {
            require(self.ordinal(10)? > 0)?;
        }
        let index = self.ordinal(10)?;
        self.binding.last_use = self.at;
        match self.binding.meaning {
            Meaning::Arguments(arguments) if !has_level => return self.bound(arguments, index),
            Meaning::ItselfOr(arguments) if !has_level && !self.in_constraint => {
                return self.bound(arguments, index);
            }
            Meaning::Unknown | Meaning::Arguments(_) => return None,
            Meaning::Lambda { declared } if index < declared.into() => self.invented_name(index)?,
            Meaning::Lambda { .. } => self.push("auto")?,
            Meaning::Itself | Meaning::ItselfOr(_) => {
                self.text.push(&self.input[start..self.at - 1])?
            }
            Meaning::Hidden => {}
        }
        Some(Shape { form: Form::Parameter, ..Shape::of(Kind::Name) })
    }

    /// The name of a lambda's type parameter.
    pub fn invented_name(&mut self, index: usize) -> Option<()> {
        self.push(["$T", "$T0", "$T1", "$T2", "$T3"].get(index)?)
    }

    /// Prints an argument. Of a pack, the element whose turn it is.
    #[inline(always)]
    fn bound(&mut self, arguments: Arguments, index: usize) -> Option<Shape> {
        let arguments = &self.arguments[arguments.start.into()..arguments.end.into()];
        let mut piece = *arguments.get(index)?;
        if piece.shape.kind == Kind::Pack {
            let elements = &self.elements[piece.range()];
            let (expansion, length) = (self.binding.expansion.as_mut()?, elements.len() as u16);
            require(*expansion.length.get_or_insert(length) == length)?;
            let nothing = Piece::new(Shape::of(Kind::Name), 0..0);
            piece = elements.get(usize::from(expansion.index)).copied().unwrap_or(nothing);
        }
        self.text.repeat(piece.range())?;
        Some(Shape { form: Form::Parameter, ..piece.shape })
    }

    /// Reads a pattern once for each element of its packs. With no pack, `...` follows it.
    #[inline(never)]
    pub fn expand(&mut self, pattern: fn(&mut Self) -> Option<()>) -> Option<()> {
        let (start, mut length) = (self.mark(), None);
        for index in 0.. {
            length = self.binding(self.binding.meaning, |this| {
                this.binding.expansion = Some(Expansion { index, length });
                pattern(this)?;
                Some(this.binding.expansion?.length)
            })?;
            match length {
                None => return self.push("..."),
                Some(0) => self.erase(start, start.text),
                Some(length) if index + 1 == length => {}
                Some(_) => {
                    self.push(", ")?;
                    self.spare_bytes = self.spare_bytes.checked_sub(self.at - start.at)?;
                    self.substitutions.truncate(start.entries);
                    self.at = start.at;
                    continue;
                }
            }
            break;
        }
        Some(())
    }
}
