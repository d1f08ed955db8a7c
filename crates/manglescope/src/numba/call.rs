//! The arguments of a Python call, by position or by keyword.

use super::Piece;
use crate::Error;

pub(super) struct Arguments<'s> {
    all: Piece<'s>,
    /// The call as it should look, for errors.
    example: &'static str,
    /// One for each parameter, in order.
    given: Vec<(&'static str, Option<Piece<'s>>)>,
}

impl<'s> Arguments<'s> {
    /// `parameters` are the names of the parameters, with spaces between them.
    pub fn bind(
        all: Piece<'s>,
        parameters: &'static str,
        example: &'static str,
    ) -> Result<Self, Error> {
        let mut given: Vec<_> = parameters.split(' ').map(|name| (name, None)).collect();
        for (position, item) in all.list()?.into_iter().enumerate() {
            let (parameter, value) = match item.split_once("=").filter(|(key, _)| is_word(key.text))
            {
                Some((key, value)) => (given.iter_mut().find(|(name, _)| *name == key.text), value),
                None => (given.get_mut(position), item),
            };
            match parameter {
                Some((_, slot @ None)) => *slot = Some(value),
                _ => {
                    return Err(
                        item.error(format!("this is no argument of a call like `{example}`"))
                    );
                }
            }
        }
        Ok(Self { all, example, given })
    }

    pub fn optional(&self, name: &str) -> Option<Piece<'s>> {
        self.given.iter().find(|(own, _)| *own == name).and_then(|(_, value)| *value)
    }

    pub fn required(&self, name: &str) -> Result<Piece<'s>, Error> {
        let missing = || self.all.error(format!("expected `{name}`, as in `{}`", self.example));
        self.optional(name).ok_or_else(missing)
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool, Error> {
        match self.optional(name) {
            None => Ok(default),
            Some(Piece { text: "True", .. }) => Ok(true),
            Some(Piece { text: "False", .. }) => Ok(false),
            Some(other) => Err(other.error("expected `True` or `False`")),
        }
    }

    pub fn count(&self, name: &str) -> Result<u64, Error> {
        let value = self.required(name)?;
        value.text.parse().map_err(|_| value.error("expected a number"))
    }

    pub fn string(&self, name: &str) -> Result<Piece<'s>, Error> {
        let value = self.required(name)?;
        match quoted(value.text) {
            Some(_) => Ok(value.part(1..value.text.len() - 1)),
            None => Err(value.error("expected a string in quotes")),
        }
    }
}

pub(super) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

pub(super) fn quoted(text: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

/// What is inside a Python tuple or list.
pub(super) fn sequence(piece: Piece<'_>) -> Option<Piece<'_>> {
    piece.inside("(", ")").or_else(|| piece.inside("[", "]"))
}
