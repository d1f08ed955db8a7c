//! From Numba signatures to symbols. Each line of a source is a comment, or one of:
//!
//! ```text
//! __main__.foo(Tuple(int32, float32)) uid=1 flags=Flags(nrt=True) numba=0.60 wrapper=cpython
//! __main__.foo: [(int64,), (Array(float64, 2, 'C', False, aligned=True),)]
//! Interval(float64) = mangling_args('Interval', float64, 'closed')
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::Piece;
use super::flags::{Class, Dictionary};
use super::lists::{self, List};
use super::types::{Described, Type};
use super::write::{Writer, count};
use super::{CFUNC_PREFIX, Release, Wrapper};
use crate::Label;
use crate::{Assumption, Entity, Error, Mangled, Note, Options, Symbol, Topic, limits};

/// The symbol of each signature in `source`.
pub fn mangle(source: &str, options: &Options) -> Mangled {
    let mut module = Module {
        options,
        described: Described::default(),
        seen: FxHashMap::default(),
        warned: FxHashSet::default(),
        asked_about: None,
        written: 0,
        result: Mangled::default(),
    };
    for line in lists::logical_lines(source) {
        if module.written > limits::OUTPUT_BYTES {
            module.result.errors.push(too_much(line));
            break;
        }
        if let Err(error) = module.line(line) {
            module.result.errors.push(error);
        }
    }
    module.result
}

/// The symbol of a function whose types were built and not read.
pub(crate) fn symbol(
    name: &str,
    tags: &[String],
    parameters: &[Type],
    options: &Options,
) -> Result<String, Error> {
    let (described, nowhere) = (Described::default(), Piece::whole(""));
    let mut settings = Settings::parse(nowhere)?;
    settings.tags = tags.iter().map(|tag| (tag.clone(), nowhere)).collect();
    let mut writer = Writer::new(options, &described, settings.release);
    write_name(&mut writer, Name { dotted: Piece::whole(name), is_written: false }, &settings);
    parameters.iter().try_for_each(|parameter| writer.linked(parameter))?;
    Ok(writer.symbol)
}

/// What follows a signature's parentheses.
struct Settings<'s> {
    uid: Option<(String, Piece<'s>)>,
    tags: Vec<(String, Piece<'s>)>,
    release: Release,
    wrapper: Option<Wrapper>,
    /// Whose `CUDAFlags` are meant, where the source says.
    cuda: Option<Class>,
    note: Option<Note>,
}

impl<'s> Settings<'s> {
    fn parse(tail: Piece<'s>) -> Result<Self, Error> {
        let mut words = tail.cut(b' ')?;
        words.retain(|word| !word.text.is_empty());
        words.truncate(
            words.iter().position(|word| word.text.starts_with('#')).unwrap_or(words.len()),
        );
        // The result, as in `(int32,) -> int32`, is not mangled.
        let is_setting = |word: &Piece| {
            ["uid=", "flags=", "tag=", "numba=", "cuda=", "wrapper="]
                .iter()
                .any(|key| word.text.starts_with(key))
        };
        let result = if tail.text.starts_with("->") {
            words.iter().position(is_setting).unwrap_or(words.len())
        } else {
            0
        };
        let mut settings = Self {
            uid: None,
            tags: Vec::new(),
            release: Release::CURRENT,
            wrapper: None,
            cuda: None,
            note: None,
        };
        let mut tags = Vec::new();
        for &word in &words[result..] {
            match word.split_once("=").map(|(key, value)| (key.text, value)) {
                Some(("uid", value)) => {
                    settings.uid = Some((
                        count(value.text).ok_or_else(|| value.error("expected a number"))?,
                        word,
                    ))
                }
                Some(("numba", value)) => {
                    settings.release = release(value.text).ok_or_else(|| {
                        value.error("expected a release of Numba from 0.54 on, such as `0.60`")
                    })?
                }
                Some(("wrapper", value)) => {
                    let wrapper =
                        Wrapper::ALL.into_iter().find(|wrapper| wrapper.keyword() == value.text);
                    settings.wrapper = Some(
                        wrapper
                            .ok_or_else(|| value.error("expected `cpython`, `cfunc` or `env`"))?,
                    );
                }
                Some(("cuda", value)) => {
                    settings.cuda = Some(match value.text {
                        "numba" => Class::Cuda,
                        "numba-cuda" => Class::NumbaCuda,
                        _ => return Err(value.error("expected `numba` or `numba-cuda`")),
                    })
                }
                Some((key @ ("tag" | "flags"), value)) => tags.push((key, value, word)),
                _ => {
                    return Err(word.error(
                        "expected `uid=`, `flags=`, `tag=`, `numba=`, `cuda=` or `wrapper=`",
                    ));
                }
            }
        }
        for (key, value, word) in tags {
            let tag = if key == "flags" { settings.flags_tag(value)? } else { value.text.into() };
            settings.tags.push((tag, word));
        }
        Ok(settings)
    }

    fn flags_tag(&mut self, flags: Piece) -> Result<String, Error> {
        if self.release < Release(55) {
            return Err(flags.error("Numba writes no flags before 0.55"));
        }
        let dictionary = |class| Dictionary { release: self.release, class };
        let class = match self.cuda {
            _ if !flags.text.starts_with("CUDA") => Class::Cpu,
            Some(class) => class,
            None if dictionary(Class::Cuda).normalize(flags).is_err() => Class::NumbaCuda,
            None => {
                let message = "these are taken for the flags of Numba's own CUDA target: with the package numba-cuda the tag is another, which `cuda=numba-cuda` gives";
                self.note = Some(Note::new(message, flags.span()));
                Class::Cuda
            }
        };
        let dictionary = dictionary(class);
        dictionary.tag(&dictionary.normalize(flags)?).ok_or_else(|| {
            flags.error("these flags are too long to compress exactly as Numba does; give their tag with `tag=`")
        })
    }
}

fn release(text: &str) -> Option<Release> {
    text.strip_prefix("0.")?
        .split('.')
        .next()?
        .parse()
        .ok()
        .filter(|&minor| minor >= 54)
        .map(Release)
}

struct Module<'s> {
    options: &'s Options,
    described: Described<'s>,
    /// For the bytes of each type so far: its identity and its text.
    seen: FxHashMap<String, (String, &'s str)>,
    /// The identities and unknown names that a note has already warned of.
    warned: FxHashSet<String>,
    /// The function whose signatures the line before asked for.
    asked_about: Option<Piece<'s>>,
    written: usize,
    result: Mangled,
}

/// A function's name with its module.
#[derive(Clone, Copy)]
struct Name<'s> {
    dotted: Piece<'s>,
    /// Whether it is part of the source, and not assumed.
    is_written: bool,
}

impl<'s> Name<'s> {
    fn written(dotted: Piece<'s>) -> Result<Self, Error> {
        if dotted.text.is_empty() || dotted.text.contains(char::is_whitespace) {
            return Err(dotted.error("expected a function's name, such as `__main__.foo`"));
        }
        Ok(Self { dotted, is_written: true })
    }
}

fn too_much(at: Piece) -> Error {
    at.error(format!("the symbols come to more than {} MiB", limits::OUTPUT_BYTES >> 20))
}

/// A type of a line: its text, its bytes and its identity.
type Written<'s> = (Piece<'s>, String, String);

impl<'s> Module<'s> {
    fn line(&mut self, line: Piece<'s>) -> Result<(), Error> {
        let asked_about = std::mem::replace(&mut self.asked_about, lists::asked_about(line));
        if self.asked_about.is_some() {
            return Ok(());
        }
        if let Some(list) = List::of(line)? {
            return self.list(list, line, asked_about);
        }
        let mut signs = line.outermost(|byte| byte == b'=')?.into_iter();
        match signs.find(|&at| line.text[at + 1..].trim_start().starts_with("mangling_args(")) {
            Some(at) => self.description(line.part(0..at), line.after(at + 1)),
            None => {
                let (name, parameters, tail) = line.call()?;
                self.signature(Name::written(name)?, parameters, tail, line)
            }
        }
    }

    fn list(
        &mut self,
        list: List<'s>,
        line: Piece,
        asked_about: Option<Piece>,
    ) -> Result<(), Error> {
        let assumed;
        let name = if list.name.text.is_empty() {
            assumed = self.assume_name(asked_about.map_or("f", |name| name.text), line);
            Name { dotted: Piece::whole(&assumed), is_written: false }
        } else {
            Name::written(list.name)?
        };
        for (signature, parameters) in list.signatures {
            self.signature(name, parameters, list.settings, signature)?;
            if self.written > limits::OUTPUT_BYTES {
                return Err(too_much(signature));
            }
        }
        Ok(())
    }

    /// A printed list does not name its function, nor does `f.signatures` name the module.
    fn assume_name(&mut self, called: &str, line: Piece) -> String {
        let key = Topic::NumbaFunction.key(called);
        let usual =
            if called.contains('.') { called.to_owned() } else { format!("__main__.{called}") };
        let chosen = self.options.choices.get(&key).unwrap_or(&usual).clone();
        if self.warned.insert(key.clone()) {
            let message = format!("the function's full name is not given: taken as `{chosen}`");
            let mut assumption = Assumption::new(key, message, chosen.clone(), line.span());
            assumption.open_ended = true;
            if chosen != usual {
                assumption.alternatives.insert(0, usual);
            }
            self.result.assumptions.push(assumption);
        }
        chosen
    }

    fn description(&mut self, name: Piece<'s>, description: Piece) -> Result<(), Error> {
        if name.text.is_empty() {
            return Err(name.error("expected the type's name before `=`"));
        }
        let mut writer = Writer::new(self.options, &self.described, Release::CURRENT);
        writer.ty(description)?;
        let Writer { symbol: bytes, assumptions, .. } = writer;
        self.result.assumptions.extend(assumptions);
        self.written += bytes.len();
        self.note(
            name,
            format!(
                "`{}` adds {} bytes to a symbol each time it is used: Numba never substitutes",
                name.text,
                bytes.len()
            ),
        );
        self.check_collision((name, bytes.clone(), name.text.to_owned()));
        self.described.insert(name.text, bytes);
        Ok(())
    }

    /// `<numba-symbol> ::= [cfunc.] _Z <name> <type>*`
    fn signature(
        &mut self,
        name: Name,
        parameters: Piece<'s>,
        tail: Piece,
        whole: Piece,
    ) -> Result<(), Error> {
        let settings = Settings::parse(tail)?;
        let mut writer = Writer::new(self.options, &self.described, settings.release);
        write_name(&mut writer, name, &settings);
        writer.unknown.extend(settings.note.clone());
        let mut types = Vec::new();
        for parameter in parameters.list()? {
            let start = writer.symbol.len();
            writer.ty(parameter)?;
            types.push((
                parameter,
                writer.symbol[start..].to_owned(),
                std::mem::take(&mut writer.identity),
            ));
        }
        let Writer { symbol: text, links, assumptions, unknown, .. } = writer;
        self.written += text.len();
        self.result.assumptions.extend(assumptions);
        let is_new = |note: &Note| self.warned.insert(note.message.clone());
        self.result.notes.extend(unknown.into_iter().filter(is_new));
        self.note_repeats(&types);
        types.into_iter().for_each(|ty| self.check_collision(ty));
        let label = match settings.wrapper {
            None => Label::Function,
            Some(Wrapper::CPython) => Label::PythonWrapper,
            Some(Wrapper::CFunc) => Label::CWrapper,
            Some(Wrapper::Environment) => Label::Environment,
        };
        let symbols = vec![Symbol::new(text, label, links)];
        self.result.entities.push(Entity::new(name.dotted.text.to_owned(), whole.span(), symbols));
        Ok(())
    }

    /// Tells the cost of each type that C++ would have substituted.
    fn note_repeats(&mut self, types: &[Written]) {
        let mut uses = FxHashMap::<&str, usize>::default();
        types.iter().for_each(|(_, bytes, _)| *uses.entry(bytes).or_default() += 1);
        for (ty, bytes, _) in types.iter().filter(|(_, bytes, _)| bytes.len() > "S0_".len()) {
            if let Some(times @ 2..) = uses.remove(bytes.as_str()) {
                self.note(
                    *ty,
                    format!(
                        "`{}` is written {times} times, {} bytes each: Numba never substitutes",
                        ty.text,
                        bytes.len()
                    ),
                );
            }
        }
    }

    fn check_collision(&mut self, (ty, bytes, identity): Written<'s>) {
        match self.seen.get(&bytes) {
            Some((other_identity, other))
                if *other_identity != identity && self.warned.insert(identity.clone()) =>
            {
                let message = format!(
                    "collision: `{}` and `{other}` are different types with the same bytes, so only the uid keeps overloads on them apart",
                    ty.text
                );
                self.note(ty, message);
            }
            Some(_) => {}
            None => drop(self.seen.insert(bytes, (identity, ty.text))),
        }
    }

    fn note(&mut self, at: Piece, message: String) {
        self.written += message.len();
        self.result.notes.push(Note::new(message, at.span()));
    }
}

/// `<name> ::= <identifier> <tag>* | N <identifier>+ <tag>* E`, where the uid is the first tag.
fn write_name(writer: &mut Writer, name: Name, settings: &Settings) {
    let Name { dotted: name, is_written } = name;
    let scopes = settings.wrapper.map_or("", Wrapper::scopes);
    let nested = !scopes.is_empty() || name.text.contains('.');
    writer.symbol += if settings.wrapper == Some(Wrapper::CFunc) { CFUNC_PREFIX } else { "" };
    writer.symbol += if nested { "_ZN" } else { "_Z" };
    scopes.split_terminator('.').for_each(|scope| writer.identifier(scope));
    let (in_name, in_tag) = if settings.release.has_uid_in_name() {
        (settings.uid.as_ref(), None)
    } else {
        (None, settings.uid.as_ref())
    };
    for part in name.split('.') {
        let start = writer.symbol.len();
        match in_name.filter(|_| part.span().end == name.span().end) {
            Some((uid, _)) => writer.identifier(&format!("{}${uid}", part.text)),
            None => writer.identifier(part.text),
        }
        if is_written {
            writer.link(start, part.span());
        }
    }
    for (tag, word) in
        in_tag.map(|(uid, word)| (format!("v{uid}"), *word)).iter().chain(&settings.tags)
    {
        let start = writer.symbol.len();
        writer.symbol.push('B');
        writer.identifier(tag);
        writer.link(start, word.span());
    }
    writer.symbol += if nested { "E" } else { "" };
}
