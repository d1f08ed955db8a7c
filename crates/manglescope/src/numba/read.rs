//! Reads a type in any of its three spellings: as `str` prints it, as `repr` prints it, and as
//! source constructs it.

use super::call::{Arguments, is_word, quoted, sequence};
use super::types::{Array, Described, Form, Type};
use super::{NESTING, Piece, names};
use crate::{Error, Note, Target};

pub(super) struct Reader<'a> {
    target: &'a Target,
    described: &'a Described<'a>,
    depth: usize,
    /// What was read in a way that may not be meant.
    pub doubts: Vec<Note>,
}

type Read<'s> = Result<Form<'s>, Error>;

impl<'a> Reader<'a> {
    pub fn new(target: &'a Target, described: &'a Described<'a>) -> Self {
        Self { target, described, depth: 0, doubts: Vec::new() }
    }

    pub fn ty<'s>(&mut self, text: Piece<'s>) -> Result<Type<'s>, Error> {
        if self.depth == NESTING {
            return Err(text.error(format!("types are nested more than {NESTING} deep")));
        }
        self.depth += 1;
        let form = self.form(text)?;
        self.depth -= 1;
        Ok(Type { form, text })
    }

    fn types<'s>(&mut self, list: Piece<'s>) -> Result<Vec<Type<'s>>, Error> {
        list.list()?.into_iter().map(|item| self.ty(item)).collect()
    }

    fn printed(&mut self, text: Piece) -> Result<String, Error> {
        Ok(self.ty(text)?.to_string())
    }

    fn form<'s>(&mut self, ty: Piece<'s>) -> Read<'s> {
        if ty.text.is_empty() {
            return Err(ty.error("expected a type"));
        }
        if self.described.contains_key(ty.text) {
            return Ok(Form::Described);
        }
        if let Some(printed) = names::printed(ty.text, self.target) {
            return Ok(Form::Named(printed.into()));
        }
        if let Some((element, rank, layout)) = sliced(ty) {
            return Ok(Form::Array(Array::new(self.ty(element)?, rank, layout)));
        }
        if let Some(pointee) = ty.text.strip_suffix('*') {
            return Ok(Form::Named(self.printed(ty.part(0..pointee.len()))? + "*"));
        }
        if ty.text.starts_with('(') || ty.text.starts_with("[(") {
            return Err(ty.error("expected a type: a tuple's is `Tuple(…)`"));
        }
        let is_name = |text: &str| text.split(['.', ' ']).all(is_word);
        match ty.call() {
            Ok((head, inner, Piece { text: "", .. })) if is_name(head.text) => {
                return self.call(ty, head, inner);
            }
            _ if is_name(ty.text) => self.doubt(ty, "is not a known type: mangled as a name"),
            _ => {}
        }
        Ok(Form::Named(ty.text.into()))
    }

    fn doubt(&mut self, about: Piece, words: &str) {
        self.doubts.push(Note::new(format!("`{}` {words}", about.text), about.span()));
    }

    fn call<'s>(&mut self, whole: Piece<'s>, head: Piece<'s>, inner: Piece<'s>) -> Read<'s> {
        match names::unqualified(head.text) {
            "array" | "readonly array" | "unaligned array" | "unaligned readonly array" => {
                self.printed_array(head.text, inner)
            }
            "Array" => self.array(inner),
            "nestedarray" | "NestedArray" => self.nested_array(inner),
            class @ ("Tuple" | "StarArgTuple") => self.tuple(class != "Tuple", inner),
            class @ ("UniTuple" | "StarArgUniTuple") => self.uniform(class != "UniTuple", inner),
            "Record" => self.record(whole, inner).map(Form::Record),
            "mangling_args" => self.mangling_args(inner),
            _ if names::is_printed_call(head.text) => Ok(Form::Named(whole.text.into())),
            class => match self.constructed(class, inner)? {
                Some(printed) => Ok(Form::Named(printed)),
                None => self.named_tuple(head, inner).map(Form::Named),
            },
        }
    }

    /// `array(float64, 2d, C)`
    fn printed_array<'s>(&mut self, head: &str, inner: Piece<'s>) -> Read<'s> {
        let given = Arguments::bind(inner, "dtype ndim layout", "array(float64, 2d, C)")?;
        let (element, rank) = (self.ty(given.required("dtype")?)?, given.required("ndim")?);
        let digits = rank.text.strip_suffix('d').and_then(|digits| digits.parse().ok());
        let rank = digits.ok_or_else(|| rank.error("expected a rank such as `2d`"))?;
        Ok(Form::Array(Array {
            is_readonly: head.contains("readonly"),
            is_aligned: !head.contains("unaligned"),
            ..Array::new(element, rank, layout(given.required("layout")?)?)
        }))
    }

    fn array<'s>(&mut self, inner: Piece<'s>) -> Read<'s> {
        let example = "Array(float64, 2, 'C', False, aligned=True)";
        let given = Arguments::bind(inner, "dtype ndim layout readonly name aligned", example)?;
        let element = self.ty(given.required("dtype")?)?;
        Ok(Form::Array(Array {
            is_readonly: given.flag("readonly", false)?,
            is_aligned: given.flag("aligned", true)? && !element.is_packed_record(),
            ..Array::new(element, given.count("ndim")?, layout(given.string("layout")?)?)
        }))
    }

    fn nested_array<'s>(&mut self, inner: Piece<'s>) -> Read<'s> {
        let given = Arguments::bind(inner, "dtype shape", "NestedArray(float32, (2, 3))")?;
        let shape = given.required("shape")?;
        let extents =
            sequence(shape).ok_or_else(|| shape.error("expected a shape, as `(2, 3)`"))?;
        Ok(Form::NestedArray {
            element: self.ty(given.required("dtype")?)?.into(),
            shape: extents.list()?.iter().map(|extent| extent.text).collect(),
        })
    }

    /// `Tuple(int32, float32)` or `Tuple((int32, float32))`. One of equal types is a `UniTuple`.
    fn tuple<'s>(&mut self, is_star: bool, inner: Piece<'s>) -> Read<'s> {
        let is_characters =
            ["[char x ", "[unichr x "].iter().any(|own| inner.text.starts_with(own));
        let mut items = self.types(sequence(inner).filter(|_| !is_characters).unwrap_or(inner))?;
        if !are_alike(&items) {
            return Ok(Form::Tuple { is_star, items });
        }
        let count = items.len() as u64;
        Ok(Form::UniTuple { is_star, element: items.swap_remove(0).into(), count })
    }

    /// `UniTuple(int32 x 2)` or `UniTuple(int32, 2)`
    fn uniform<'s>(&mut self, is_star: bool, inner: Piece<'s>) -> Read<'s> {
        let (element, count) = match repeated(inner) {
            Some(printed) => printed,
            None => {
                let given = Arguments::bind(inner, "dtype count", "UniTuple(int32, 2)")?;
                (given.required("dtype")?, given.count("count")?)
            }
        };
        Ok(Form::UniTuple { is_star, element: self.ty(element)?.into(), count })
    }

    /// The printed form of `Record([('x', {'type': float64, 'offset': 0})], 8, False)`.
    fn record(&mut self, whole: Piece, inner: Piece) -> Result<String, Error> {
        if !inner.text.starts_with('[') {
            return Ok(whole.text.into());
        }
        let example = "Record([('x', {'type': float64, 'offset': 0})], 8, False)";
        let given = Arguments::bind(inner, "fields size aligned", example)?;
        let misshapen = |piece: Piece| piece.error(format!("expected fields as in `{example}`"));
        let (list, mut fields) = (given.required("fields")?, Vec::new());
        for field in sequence(list).ok_or_else(|| misshapen(list))?.list()? {
            let pair = sequence(field).ok_or_else(|| misshapen(field))?;
            let pair = Arguments::bind(pair, "name facts", example)?;
            let facts = pair.required("facts")?.inside("{", "}").ok_or_else(|| misshapen(field))?;
            let mut printed = Vec::new();
            for fact in facts.list()? {
                let (key, value) = fact.split_once(":").ok_or_else(|| misshapen(fact))?;
                match quoted(key.text).ok_or_else(|| misshapen(key))? {
                    "type" => printed.push(format!("type={}", self.printed(value)?)),
                    _ if value.text == "None" => {}
                    key => printed.push(format!("{key}={}", value.text)),
                }
            }
            fields.push(format!("{}[{}]", pair.string("name")?.text, printed.join(";")));
        }
        let aligned = if given.flag("aligned", false)? { "True" } else { "False" };
        Ok(format!("Record({};{};{aligned})", fields.join(","), given.count("size")?))
    }

    /// `mangling_args('Interval', float64, 2, 'closed')`
    fn mangling_args<'s>(&mut self, inner: Piece<'s>) -> Read<'s> {
        let items = inner.list()?;
        let name = items.first().and_then(|name| quoted(name.text)).ok_or_else(|| {
            inner.error("expected a name in quotes, as in `mangling_args('Interval', float64)`")
        })?;
        let values = items[1..].iter().map(|&item| self.value(item)).collect::<Result<_, _>>()?;
        Ok(Form::ManglingArgs { name, values })
    }

    fn value<'s>(&mut self, text: Piece<'s>) -> Result<Type<'s>, Error> {
        let is_numeric =
            text.text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        let form = match text.text {
            value if let Some(string) = quoted(value) => Form::String(string),
            "True" => Form::Integer(1),
            "False" => Form::Integer(0),
            value if let Ok(integer) = value.parse() => Form::Integer(integer),
            value if is_numeric || value.starts_with('(') || value == "None" => Form::Value,
            _ => return self.ty(text),
        };
        Ok(Type { form, text })
    }

    /// The printed form of a type that is mangled as that text, from the call that makes it.
    fn constructed(&mut self, class: &str, inner: Piece) -> Result<Option<String>, Error> {
        let bind = |parameters, example| Arguments::bind(inner, parameters, example);
        let reflected = |given: &Arguments| {
            given.flag("reflected", false).map(|flag| if flag { "reflected " } else { "" })
        };
        Ok(Some(match class {
            "List" => {
                let given = bind("dtype reflected", "List(int64, True)")?;
                let element = self.printed(given.required("dtype")?)?;
                format!("{}list({element})<iv=None>", reflected(&given)?)
            }
            "Set" => {
                let given = bind("dtype reflected", "Set(int64, True)")?;
                format!("{}set({})", reflected(&given)?, self.printed(given.required("dtype")?)?)
            }
            "DictType" => {
                let given = bind("keyty valty", "DictType(unicode_type, int64)")?;
                let key = self.printed(given.required("keyty")?)?;
                format!("DictType[{key},{}]<iv=None>", self.printed(given.required("valty")?)?)
            }
            "UnicodeCharSeq" => {
                format!("[unichr x {}]", bind("count", "UnicodeCharSeq(8)")?.count("count")?)
            }
            "CharSeq" => format!("[char x {}]", bind("count", "CharSeq(8)")?.count("count")?),
            "NPDatetime" => {
                format!("datetime64[{}]", bind("unit", "NPDatetime('D')")?.string("unit")?.text)
            }
            "NPTimedelta" => {
                format!("timedelta64[{}]", bind("unit", "NPTimedelta('D')")?.string("unit")?.text)
            }
            "Omitted" => match quoted(inner.text) {
                Some(string) if !string.contains('\'') => format!("omitted(default='{string}')"),
                _ => format!("omitted(default={})", inner.text),
            },
            "literal" | "IntegerLiteral" | "StringLiteral" | "BooleanLiteral" => match inner.text {
                "True" | "False" => format!("Literal[bool]({})", inner.text),
                text if let Some(string) = quoted(text) => format!("Literal[str]({string})"),
                text if let Ok(integer) = text.parse::<i128>() => {
                    format!("Literal[int]({integer})")
                }
                _ => return Err(inner.error("expected an integer, a string, `True` or `False`")),
            },
            _ => {
                let (before, after) = match class {
                    "ListType" => ("ListType[", "]"),
                    "SetType" => ("SetType[", "]<iv=None>"),
                    "Optional" | "optional" => ("OptionalType(", ")"),
                    "CPointer" => ("", "*"),
                    "NumberClass" => ("class(", ")"),
                    "DType" => ("dtype(", ")"),
                    "TypeRef" => ("typeref[", "]"),
                    _ => return Ok(None),
                };
                let [element] = inner.list()?[..] else {
                    return Err(inner.error(format!("expected one type, as in `{class}(int64)`")));
                };
                format!("{before}{}{after}", self.printed(element)?)
            }
        }))
    }

    /// `Point(int64, float64)` or `Point(int64 x 2)`: the one call that may have any name.
    fn named_tuple(&mut self, head: Piece, inner: Piece) -> Result<String, Error> {
        let unknown = || {
            head.error(format!(
                "`{0}(…)` is not a known type: give one of your own as `mangling_args('{0}', …)`",
                head.text
            ))
        };
        if !is_word(head.text)
            || names::is_other_class(head.text)
            || names::printed(head.text, self.target).is_some()
        {
            return Err(unknown());
        }
        let doubts = self.doubts.len();
        let fields = match repeated(inner) {
            Some((element, count)) => format!("{} x {count}", self.printed(element)?),
            None => {
                let fields = self.types(inner)?;
                let is_argument = |field: &Type| {
                    let is_keyword = |(key, _): (Piece, Piece)| is_word(key.text);
                    quoted(field.text.text).is_some()
                        || field.text.split_once("=").is_some_and(is_keyword)
                };
                if fields.is_empty() || are_alike(&fields) || fields.iter().any(is_argument) {
                    return Err(unknown());
                }
                fields.iter().map(Type::to_string).collect::<Vec<_>>().join(", ")
            }
        };
        if self.doubts[doubts..].iter().any(|doubt| !doubt.message.ends_with(NAMED_TUPLE)) {
            return Err(unknown());
        }
        self.doubt(head, NAMED_TUPLE);
        Ok(format!("{}({fields})", head.text))
    }
}

const NAMED_TUPLE: &str = "is taken for a named tuple";

/// Whether there are types, and all are the same.
fn are_alike(types: &[Type]) -> bool {
    let Some((first, rest)) = types.split_first() else { return false };
    let first = first.to_string();
    rest.iter().all(|other| other.to_string() == first)
}

/// `int32 x 2`
fn repeated(inner: Piece<'_>) -> Option<(Piece<'_>, u64)> {
    let (element, count) = inner.rsplit_once(" x ")?;
    Some((element, count.text.parse().ok()?))
}

fn layout(letter: Piece) -> Result<&'static str, Error> {
    let known = ["C", "F", "A"].into_iter().find(|&known| known == letter.text);
    known.ok_or_else(|| letter.error("expected the layout `C`, `F` or `A`"))
}

/// `float64[:, ::1]`, as signatures are written in a decorator: the element, rank and layout.
fn sliced(ty: Piece<'_>) -> Option<(Piece<'_>, u64, &'static str)> {
    let (element, slices) = ty.rsplit_once("[")?;
    let slices: Vec<_> = slices.text.strip_suffix(']')?.split(',').map(str::trim).collect();
    let layout = match slices[..] {
        [.., "::1"] => "C",
        ["::1", ..] => "F",
        _ => "A",
    };
    let are_slices = slices.iter().all(|slice| matches!(*slice, ":" | "::1"));
    are_slices.then_some((element, slices.len() as u64, layout))
}
