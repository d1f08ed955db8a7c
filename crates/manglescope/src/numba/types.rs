//! A type of Numba's, and the text that `str` gives for it.

use std::fmt;

use rustc_hash::FxHashMap;

use super::Piece;

/// The bytes of each type that the source describes by its `mangling_args`, by printed name.
pub(super) type Described<'s> = FxHashMap<&'s str, String>;

/// A type, or a value among `mangling_args`.
pub(crate) struct Type<'s> {
    pub form: Form<'s>,
    /// As the source has it.
    pub text: Piece<'s>,
}

pub(crate) enum Form<'s> {
    /// A scalar, or any type that is mangled as its printed name.
    Named(String),
    /// One that an earlier line describes.
    Described,
    Array(Array<'s>),
    NestedArray {
        element: Box<Type<'s>>,
        shape: Vec<&'s str>,
    },
    /// With `is_star`, it holds a function's `*args`.
    Tuple {
        is_star: bool,
        items: Vec<Type<'s>>,
    },
    UniTuple {
        is_star: bool,
        element: Box<Type<'s>>,
        count: u64,
    },
    /// As it is printed.
    Record(String),
    ManglingArgs {
        name: &'s str,
        values: Vec<Type<'s>>,
    },
    Integer(i128),
    String(&'s str),
    /// Any other Python value.
    Value,
}

pub(crate) struct Array<'s> {
    pub element: Box<Type<'s>>,
    pub rank: u64,
    pub layout: &'static str,
    pub is_readonly: bool,
    pub is_aligned: bool,
}

impl<'s> Array<'s> {
    pub fn new(element: Type<'s>, rank: u64, layout: &'static str) -> Self {
        let is_aligned = !element.is_packed_record();
        Self { element: element.into(), rank, layout, is_readonly: false, is_aligned }
    }
}

impl Type<'_> {
    /// An array of such a record is unaligned, whatever its constructor is asked.
    pub fn is_packed_record(&self) -> bool {
        matches!(&self.form, Form::Record(printed) if printed.ends_with(";False)"))
    }
}

pub(super) fn star(is_star: bool) -> &'static str {
    if is_star { "StarArg" } else { "" }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.form {
            Form::Named(printed) | Form::Record(printed) => out.write_str(printed),
            Form::Array(Array { element, rank, layout, is_readonly, is_aligned }) => {
                let alignment = if *is_aligned { "" } else { "unaligned " };
                let access = if *is_readonly { "readonly " } else { "" };
                write!(out, "{alignment}{access}array({element}, {rank}d, {layout})")
            }
            Form::NestedArray { element, shape } => {
                let comma = if shape.len() == 1 { "," } else { "" };
                write!(out, "nestedarray({element}, ({}{comma}))", shape.join(", "))
            }
            Form::Tuple { is_star, items } => {
                let items: Vec<_> = items.iter().map(Type::to_string).collect();
                write!(out, "{}Tuple({})", star(*is_star), items.join(", "))
            }
            Form::UniTuple { is_star, element, count } => {
                write!(out, "{}UniTuple({element} x {count})", star(*is_star))
            }
            _ => out.write_str(self.text.text),
        }
    }
}
