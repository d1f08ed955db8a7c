//! From a Numba symbol to Python and a grammar tree.

use super::escape::{stays_raw, unescape, unescape_name};
use super::python::Value;
use super::{CFUNC_PREFIX, NESTING, Release, SCALARS, Wrapper, flags, rules};
use crate::explain::{Explanation, Link, Rule, TreeNode};
use crate::{Error, limits};

/// A symbol read as Numba's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// Its `text` is the Python signature, such as `__main__.foo(Tuple(int32, float32))`.
    pub explanation: Explanation,
    /// Which compilation of the process this was.
    pub uid: Option<String>,
    pub wrapper: Option<Wrapper>,
    /// The flags that differ from their defaults, such as `Flags(nrt=True)`.
    pub flags: Option<String>,
    /// The releases that write such a symbol, such as "0.55" or "0.60 or later".
    pub releases: Option<&'static str>,
    /// A source that mangles to this very symbol.
    pub source: Option<String>,
}

/// Whether the symbol reads as Numba's and has a mark that C++ would hardly give it.
pub fn is_numba(symbol: &str) -> bool {
    recognize(symbol).is_some()
}

fn recognize(symbol: &str) -> Option<Reading> {
    let marks = [
        CFUNC_PREFIX,
        "_ZN8__main__",
        "_ZN7cpython",
        "_ZN08NumbaEnv",
        "7mutable7aligned",
        "8readonly7aligned",
        "8UniTupleI",
        "12unicode_type",
        "_3clocals_3e",
        "_3civ_3d",
    ];
    let marked = marks.iter().any(|mark| symbol.contains(mark));
    let has_uid = symbol
        .as_bytes()
        .windows(4)
        .any(|bytes| matches!(bytes, [b'B', b'2'..=b'9', b'v', b'0'..=b'9']));
    (marked || has_uid || symbol.contains("_24"))
        .then(|| read(symbol, |_| false).ok())?
        .filter(|reading| marked || reading.flags.is_some())
}

/// Gives a Numba symbol Numba's tree. The C++ text stays, where there is one.
pub(crate) fn annotate(symbol: &str, as_cxx: Explanation) -> Explanation {
    match recognize(symbol) {
        Some(reading) if as_cxx.error.is_some() => reading.explanation,
        Some(reading) => {
            Explanation { text: as_cxx.text, links: as_cxx.links, ..reading.explanation }
        }
        None => as_cxx,
    }
}

/// Reads any symbol by Numba's grammar, whether or not it looks like Numba's.
///
/// `gives_symbol` says whether a source mangles to it, which this layer cannot work out.
pub fn read(symbol: &str, gives_symbol: impl Fn(&str) -> bool) -> Result<Reading, Error> {
    if symbol.len() > limits::SYMBOL_BYTES {
        return Err(Error::too_long(0..symbol.len()));
    }
    let mut decoder = Decoder { symbol, ..Decoder::default() };
    let (name, parameters) = decoder.symbol()?;
    let Decoder {
        mut nodes, text, links, uid, wrapper, flags, tags, release, is_numba_cuda, ..
    } = decoder;
    let settings = |flags: Option<&String>| {
        let uid = uid.iter().map(|uid| format!(" uid={uid}"));
        let tags = tags.iter().map(|tag| match flags {
            Some(flags) if flags::from_tag(tag).is_some() => format!(" flags={flags}"),
            _ => format!(" tag={tag}"),
        });
        let release = release
            .filter(|&release| release != Release::CURRENT)
            .map(|release| format!(" numba=0.{}", release.0));
        uid.chain(tags)
            .chain(release)
            .chain(is_numba_cuda.then(|| " cuda=numba-cuda".to_owned()))
            .chain(wrapper.map(|wrapper| format!(" wrapper={}", wrapper.keyword())))
            .collect::<String>()
    };
    let exact = || {
        format!("{name}({})", parameters.iter().map(Value::exact).collect::<Vec<_>>().join(", "))
    };
    let sources = [
        text.clone() + &settings(flags.as_ref()),
        text.clone() + &settings(None),
        exact() + &settings(None),
    ];
    let source = sources.into_iter().find(|source| gives_symbol(source));
    let releases = release.map(|release| match release.0 {
        54 => "0.54 or earlier",
        55 => "0.55",
        56 => "0.56",
        57 => "0.57 to 0.59",
        _ => "0.60 or later",
    });
    let explanation = Explanation { text, links, ..Explanation::of_tree(nodes.swap_remove(0)) };
    Ok(Reading { explanation, uid, wrapper, flags, releases, source })
}

#[derive(Default)]
struct Decoder<'s> {
    symbol: &'s str,
    at: usize,
    /// Finished rules that no other has adopted yet.
    nodes: Vec<TreeNode>,
    text: String,
    links: Vec<Link>,
    uid: Option<String>,
    wrapper: Option<Wrapper>,
    flags: Option<String>,
    /// Unescaped, and without the uid.
    tags: Vec<String>,
    release: Option<Release>,
    is_numba_cuda: bool,
}

impl<'s> Decoder<'s> {
    fn rest(&self) -> &'s str {
        &self.symbol[self.at..]
    }

    fn expected<T>(&self, what: &str) -> Result<T, Error> {
        Err(Error::new(
            format!("expected {what}"),
            self.at..self.at + self.rest().chars().next().map_or(0, char::len_utf8),
        ))
    }

    /// Ends a rule that began at `start`, and adopts the rules inside it.
    fn finish(&mut self, rule: &'static Rule, start: usize, meaning: String) {
        let children =
            self.nodes.split_off(self.nodes.partition_point(|node| node.span.start < start));
        self.nodes.push(TreeNode { children, ..TreeNode::leaf(rule, start..self.at, meaning) });
    }

    fn eat(&mut self, bytes: &str, rule: &'static Rule, meaning: &str) -> bool {
        let found = self.rest().starts_with(bytes);
        if found {
            self.at += bytes.len();
            self.finish(rule, self.at - bytes.len(), meaning.to_owned());
        }
        found
    }

    fn print(&mut self, start: usize, text: &str) {
        self.links.push(Link::new(start..self.at, self.text.len()..self.text.len() + text.len()));
        self.text += text;
    }

    /// `<numba-symbol> ::= [cfunc.] _Z <name> <type>*`
    fn symbol(&mut self) -> Result<(String, Vec<Value<'s>>), Error> {
        if self.eat(CFUNC_PREFIX, &rules::WRAPPER, "the wrapper that C code calls") {
            self.wrapper = Some(Wrapper::CFunc);
        }
        if !self.eat("_Z", &rules::SYMBOL, "a mangled name begins") {
            return self.expected("`_Z`");
        }
        self.function_name()?;
        let name = self.text.clone();
        let mut parameters = Vec::new();
        self.text.push('(');
        while !self.rest().is_empty() {
            let start = self.at;
            let parameter = self.value(0)?;
            self.text += if parameters.is_empty() { "" } else { ", " };
            self.print(start, &parameter.printed());
            parameters.push(parameter);
        }
        self.text.push(')');
        self.finish(
            &rules::SYMBOL,
            0,
            format!(
                "Numba's {} for `{}`",
                self.wrapper.map_or("function", Wrapper::label),
                self.text
            ),
        );
        Ok((name, parameters))
    }

    /// `<name> ::= <identifier> <tag>* | N [<wrapper>] <identifier>+ <tag>* E`
    fn function_name(&mut self) -> Result<(), Error> {
        let start = self.at;
        let nested = self.eat("N", &rules::NAME, "a dotted name begins");
        if nested && self.wrapper.is_none() {
            let of_python = "the wrapper that the Python interpreter calls";
            let of_environment = "the variable that holds the function's environment: an empty part, then `NumbaEnv`";
            if self.eat("7cpython", &rules::WRAPPER, of_python) {
                self.wrapper = Some(Wrapper::CPython);
            } else if self.eat("08NumbaEnv", &rules::WRAPPER, of_environment) {
                self.wrapper = Some(Wrapper::Environment);
            }
        }
        while self.name_part(nested)? {
            self.text.push('.');
        }
        while self.rest().starts_with('B') {
            self.tag()?;
        }
        if nested && !self.eat("E", &rules::NAME, "the dotted name ends") {
            return self.expected("`E` to end the name");
        }
        self.finish(&rules::NAME, start, format!("the Python function `{}`", self.text));
        Ok(())
    }

    /// Whether another part follows.
    fn name_part(&mut self, nested: bool) -> Result<bool, Error> {
        let start = self.at;
        let mut part = self.identifier()?;
        let more = nested && self.rest().starts_with(|c: char| c.is_ascii_digit());
        // Until 0.55 the name ends in `$` and the uid. 0.55 is known by its flags, and 0.54 by its `$`.
        let (escape, release) = if part.contains('$') { ("$24", 54) } else { ("_24", 55) };
        let is_old = release == 54
            || self.rest().starts_with('B')
                && !self
                    .rest()
                    .trim_start_matches(|c: char| c == 'B' || c.is_ascii_digit())
                    .starts_with('v');
        let mut remark = String::new();
        if let Some((name, uid)) =
            part.rsplit_once(escape).filter(|(_, uid)| is_old && !more && is_number(uid))
        {
            (part, self.uid, self.release) = (name, Some(uid.to_owned()), Some(Release(release)));
            remark = format!(
                ", then `{escape}` for `$` and the uid {uid}: compilation number {uid} of its process"
            );
        }
        let text = unescape_name(part);
        self.print(start, &text);
        self.finish(
            &rules::IDENTIFIER,
            start,
            format!(
                "`{text}`{}{remark}",
                if text == part { "" } else { ", with its escapes undone" }
            ),
        );
        Ok(more)
    }

    /// `<tag> ::= B <identifier>`
    fn tag(&mut self) -> Result<(), Error> {
        let start = self.at;
        self.at += 1;
        let tag = unescape(self.identifier()?, |c| matches!(c, '+' | '/' | '='));
        if let Some(uid) = tag
            .strip_prefix('v')
            .filter(|uid| is_number(uid) && self.uid.is_none() && self.tags.is_empty())
        {
            self.finish(
                &rules::UID,
                start,
                format!("the uid: compilation number {uid} of its process"),
            );
            self.uid = Some(uid.to_owned());
            return Ok(());
        }
        match flags::from_tag(&tag) {
            Some((flags, flags::Dictionary { release, class })) => {
                self.is_numba_cuda = class == flags::Class::NumbaCuda;
                let dictionary = format!("the dictionary of Numba 0.{}", release.0);
                let meaning =
                    format!("the compiler's flags, inflated with {dictionary}: `{flags}`");
                self.finish(&rules::FLAGS, start, meaning);
                (self.flags, self.release) = (Some(flags), Some(release));
            }
            None => self.finish(
                &rules::TAG,
                start,
                format!("the ABI tag `{tag}`, which no known dictionary inflates to flags"),
            ),
        }
        self.tags.push(tag);
        Ok(())
    }

    /// `<identifier> ::= <length> <characters>`. A length of 0 is an empty part.
    fn identifier(&mut self) -> Result<&'s str, Error> {
        let digits = if self.rest().starts_with('0') {
            1
        } else {
            self.rest().bytes().take_while(u8::is_ascii_digit).count()
        };
        let Ok(length) = self.rest()[..digits].parse::<usize>() else {
            return self.expected("the length of a name");
        };
        self.at += digits;
        let start = self.at;
        for _ in 0..length {
            match self.rest().chars().next().filter(|&c| stays_raw(c) || c == '$') {
                Some(c) => self.at += c.len_utf8(),
                None => return self.expected(&format!("a name of {length} characters")),
            }
        }
        Ok(&self.symbol[start..self.at])
    }

    /// `<type> ::= <scalar> | <identifier> [<arguments>] | N <identifier>+ [<arguments>] E`
    fn value(&mut self, depth: usize) -> Result<Value<'s>, Error> {
        let start = self.at;
        if depth == NESTING {
            return self.expected(&format!("types nested no more than {NESTING} deep"));
        }
        if let Some((name, code)) = SCALARS.iter().find(|(_, code)| self.rest().starts_with(code)) {
            self.eat(code, &rules::SCALAR, &format!("`{name}`"));
            return Ok(Value::Scalar(name));
        }
        if depth > 0 && self.rest().starts_with("Li") {
            return self.integer();
        }
        let nested =
            self.eat("N", &rules::TYPE, "the name has a dot in it, which Numba takes for a scope");
        if !self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            return self.expected("a type");
        }
        let mut parts = Vec::new();
        while parts.is_empty() || nested && self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            let start = self.at;
            let part = self.identifier()?;
            self.finish(
                &rules::IDENTIFIER,
                start,
                format!("a name of {} characters, as escaped: `{part}`", part.chars().count()),
            );
            parts.push(part);
        }
        let value = Value::Named { parts, arguments: self.arguments(depth)? };
        if nested && !self.eat("E", &rules::TYPE, "the dotted name ends") {
            return self.expected("`E` to end the name");
        }
        let meaning = match &value {
            Value::Named { arguments, .. } if depth > 0 && arguments.is_empty() => {
                format!("`{}`, a string or a type's printed name", value.printed())
            }
            _ => format!(
                "`{}`, whose `mangling_args` are `{}`",
                value.printed(),
                value.mangling_args()
            ),
        };
        self.finish(&rules::TYPE, start, meaning);
        Ok(value)
    }

    /// `<arguments> ::= I <type or integer>+ E`
    fn arguments(&mut self, depth: usize) -> Result<Vec<Value<'s>>, Error> {
        let (start, mut arguments) = (self.at, Vec::new());
        if self.eat("I", &rules::ARGUMENTS, "the arguments begin") {
            while arguments.is_empty() || !self.eat("E", &rules::ARGUMENTS, "the arguments end") {
                arguments.push(self.value(depth + 1)?);
            }
            self.finish(&rules::ARGUMENTS, start, "the second half of `mangling_args`".to_owned());
        }
        Ok(arguments)
    }

    /// `<integer> ::= Li [-] <digits> E`
    fn integer(&mut self) -> Result<Value<'s>, Error> {
        let start = self.at;
        self.at += "Li".len();
        let Some((number, _)) = self
            .rest()
            .split_once('E')
            .filter(|(number, _)| is_number(number.strip_prefix('-').unwrap_or(number)))
        else {
            return self.expected("a number and `E`");
        };
        self.at += number.len() + 1;
        self.finish(&rules::INTEGER, start, format!("the integer {number}"));
        Ok(Value::Integer(number))
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
