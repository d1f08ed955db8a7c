//! Directives.

use std::sync::Arc;

use manglescope_symbols::limits;
use rustc_hash::FxHashSet;

use super::features::Features;
use super::includes::{File, Includes};
use super::lexer::{Class, Lines, Spellings, Token, tokens};
use super::macros::{Macros, closing};
use super::markers::Markers;
use super::{LayoutPragmas, condition, pasted};
use crate::failure::{Cause, Failure, Result, Span};
use crate::sources::Role;
use crate::{Headers, Note, Options, Sources, Stdlib};

/// The macros in force.
#[derive(Clone, Default)]
pub(crate) struct Preprocessor {
    pub(super) macros: Macros,
    pub(super) features: Features,
}

/// What a source comes to.
#[derive(Default)]
pub(crate) struct Preprocessed {
    pub tokens: Vec<Token>,
    pub sources: Sources,
    pub notes: Vec<Note>,
    /// Each costs only its own directive, or the lines up to the next.
    pub failures: Vec<Failure>,
    pub layout_pragmas: LayoutPragmas,
    /// The libstdc++ that a definition of `_GLIBCXX_USE_CXX11_ABI` asks for.
    pub stdlib: Option<Stdlib>,
}

impl Preprocessed {
    /// Whether a limit ended the work.
    pub fn has_stopped(&self) -> bool {
        self.failures.last().is_some_and(|failure| failure.cause == Cause::Limit)
    }
}

/// One pass over a source and the files that it includes.
pub(super) struct Pass<'r> {
    pub state: &'r mut Preprocessor,
    pub headers: &'r Headers,
    pub output: Preprocessed,
    pub includes: Includes,
    pub markers: Markers,
    spellings: Spellings,
    /// The messages of the notes.
    noted: FxHashSet<String>,
}

/// An open `#if`.
struct Conditional {
    span: Span,
    live: bool,
    decided: bool,
}

impl Preprocessor {
    pub fn new(options: &Options) -> Self {
        Self { macros: Macros::default(), features: Features::new(options) }
    }

    /// Reads what a user gave: the definitions, the named files, and then the source.
    pub fn read_source(mut self, source: &str, headers: &Headers) -> Preprocessed {
        let mut pass = Pass::new(&mut self, headers);
        if let Err(failure) = pass.source(source) {
            pass.output.failures.push(*failure);
        }
        pass.output
    }

    /// Reads a part of the library, and keeps its macros.
    pub fn read_library(&mut self, text: &str) -> Result<Vec<Token>> {
        let headers = Headers::default();
        let mut pass = Pass::new(self, &headers);
        pass.read(Lines::new(text, 0..text.len(), 0), &File::default())?;
        match pass.output.failures.into_iter().next() {
            Some(failure) => Err(failure.into()),
            None => Ok(pass.output.tokens),
        }
    }
}

impl<'r> Pass<'r> {
    fn new(state: &'r mut Preprocessor, headers: &'r Headers) -> Self {
        Self {
            state,
            headers,
            output: Preprocessed::default(),
            includes: Includes::default(),
            markers: Markers::default(),
            spellings: Spellings::default(),
            noted: FxHashSet::default(),
        }
    }

    fn source(&mut self, source: &str) -> Result<()> {
        let limit = limits::of_source(source.as_bytes());
        if source.len() > limit {
            return Cause::Limit
                .at(0..0, format!("the source is longer than the limit of {limit} bytes"));
        }
        self.output.sources.add(None, source.into(), Role::Main, &(0..0));
        self.command_line()?;
        for (index, range) in pasted::code_ranges(source).into_iter().enumerate() {
            if index > 0 {
                self.output.tokens.push(Token::new(
                    Class::Punctuation,
                    ";",
                    range.start..range.start,
                ));
            }
            self.read(Lines::new(source, range, 0), &File::default())?;
        }
        Ok(())
    }

    fn command_line(&mut self) -> Result<()> {
        for definition in &self.headers.definitions {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            let text: Arc<str> = format!("#define {name} {value}").replace('\n', " ").into();
            let start = self.output.sources.add(
                Some("<command line>".into()),
                text.clone(),
                Role::Main,
                &(0..0),
            );
            self.read(Lines::new(&text, 0..text.len(), start), &File::default())?;
        }
        self.headers.files.iter().try_for_each(|path| {
            let result = self.read_named(path);
            self.carry_on(result)
        })
    }

    /// Only a limit ends the work.
    fn carry_on(&mut self, result: Result<()>) -> Result<()> {
        match result {
            Err(failure) if failure.cause != Cause::Limit => {
                self.output.failures.push(*failure);
                Ok(())
            }
            other => other,
        }
    }

    /// Returns the macro that guards the whole text, if one does.
    pub fn read(&mut self, mut lines: Lines, file: &File) -> Result<Option<Arc<str>>> {
        let mut open = Vec::<Conditional>::new();
        let mut run = Vec::new();
        let (mut guard, mut is_first) = (None, true);
        while let Some(is_directive) = lines.next_is_directive() {
            run.clear();
            let is_outermost = open.is_empty();
            let result = if is_directive {
                lines.read_line(&mut self.spellings, &mut run);
                self.directive(&lines, &run, &mut open, file)
            } else if open.last().is_none_or(|conditional| conditional.live)
                && !self.markers.is_in_built_in_header
            {
                while lines.next_is_directive() == Some(false) {
                    lines.read_line(&mut self.spellings, &mut run);
                }
                self.expand(&run)
            } else {
                lines.skip_line();
                Ok(())
            };
            self.carry_on(result)?;
            match &run[..] {
                [_, word, name] if is_first && is_directive && word.is("ifndef") => {
                    guard = Some((*name.text).into())
                }
                [_, word, ..] if is_directive && open.len() == 1 && word.text.starts_with("el") => {
                    guard = None
                }
                _ if is_outermost => guard = None,
                _ => {}
            }
            is_first = false;
        }
        if let Some(conditional) = open.pop() {
            self.carry_on(Cause::IllFormed.at(conditional.span, "this has no `#endif`"))?;
        }
        Ok(guard)
    }

    fn expand(&mut self, run: &[Token]) -> Result<()> {
        let start = self.output.tokens.len();
        self.state.macros.expand(run, &self.output.sources, &mut self.output.tokens)?;
        let is_special = |token: &Token| token.text.starts_with('_') && is_built_in(&token.text);
        if let Some(first) = self.output.tokens[start..].iter().position(is_special) {
            let rest = self.output.tokens.split_off(start + first);
            let mut output = std::mem::take(&mut self.output.tokens);
            self.replace_built_ins(&rest, None, &mut output);
            self.output.tokens = output;
        }
        Ok(())
    }

    /// Works out what no `#define` could: `_Pragma`, `__has_builtin` and their like.
    /// In the condition of a directive in some file, also `defined` and `__has_include`.
    fn replace_built_ins(
        &mut self,
        mut rest: &[Token],
        condition_in: Option<&File>,
        output: &mut Vec<Token>,
    ) {
        while let Some(token) = rest.split_off_first() {
            let close = rest.first().filter(|open| open.is("(")).and_then(|_| closing(rest));
            let operand = close.map_or(&rest[..rest.len().min(1)], |close| &rest[1..close]);
            let mut taken = close.map_or(operand.len(), |close| close + 1);
            let value = match (&*token.text, condition_in) {
                ("_Pragma" | "__pragma", _) if close.is_some() => {
                    match operand {
                        [text] if text.class == Class::String => self.pragma(
                            &tokens(&text.text.trim_matches('"').replace("\\\"", "\"")),
                            output.len(),
                        ),
                        line => self.pragma(line, output.len()),
                    }
                    rest = &rest[taken..];
                    continue;
                }
                ("defined", Some(_)) => {
                    operand.first().is_some_and(|name| self.is_defined(&name.text)).into()
                }
                ("__has_include", Some(file)) => self.has_include(operand, file, false).into(),
                ("__has_include_next", Some(file)) => self.has_include(operand, file, true).into(),
                (name, _)
                    if name.starts_with("__has_") && close.is_some() && self.is_defined(name) =>
                {
                    self.answer(token, operand)
                }
                (name, _) => {
                    taken = 0;
                    let Some(value) =
                        self.state.features.value(name).filter(|_| name.starts_with("__cpp_"))
                    else {
                        output.push(token.clone());
                        continue;
                    };
                    value as usize
                }
            };
            rest = &rest[taken..];
            output.push(Token {
                class: Class::Number,
                text: value.to_string().into(),
                ..token.clone()
            });
        }
    }

    fn answer(&mut self, question: &Token, operand: &[Token]) -> usize {
        let operand: String = operand.iter().map(|token| &*token.text).collect();
        let answer = self.state.features.answer(&question.text, &operand);
        if answer.is_none() {
            let message = format!("`{}({operand})` is not known here: taken as 0", question.text);
            self.note(message, question.span.clone());
        }
        answer.unwrap_or(0) as usize
    }

    /// Each message is given once.
    pub fn note(&mut self, message: String, span: Span) {
        if self.noted.insert(message.clone()) {
            self.output.notes.push(Note::new(message, span));
        }
    }

    fn is_defined(&self, name: &str) -> bool {
        let features = &self.state.features;
        self.state.macros.has(name)
            || matches!(name, "__LINE__" | "__COUNTER__")
            || features.value(name).is_some()
            || features.has_library && self.is_limit(name)
    }

    /// The library declares `INT_MAX` and its like as constants, and as macros whose names have a `$`.
    fn is_limit(&self, name: &str) -> bool {
        name.contains('_')
            && self.state.macros.has(&format!("${name}"))
            && !name.starts_with("NEW_")
    }

    fn pragma(&mut self, line: &[Token], position: usize) {
        match line {
            [word, _, name, _] if word.is("push_macro") => {
                self.state.macros.push(name.text.trim_matches('"'))
            }
            [word, _, name, _] if word.is("pop_macro") => {
                self.state.macros.pop(name.text.trim_matches('"'))
            }
            _ => self.output.layout_pragmas.read(line, position),
        }
    }

    fn directive(
        &mut self,
        lines: &Lines,
        line: &[Token],
        open: &mut Vec<Conditional>,
        file: &File,
    ) -> Result<()> {
        let span = line[0].span.start..line[line.len() - 1].span.end;
        let [_, name, rest @ ..] = line else { return Ok(()) };
        let live = open.last().is_none_or(|conditional| conditional.live);
        let wrong = |message: &str| Cause::IllFormed.at(span.clone(), message);
        match &*name.text {
            kind @ ("if" | "ifdef" | "ifndef") => {
                let holds = if live { self.holds(kind, rest, &span, file) } else { Ok(false) };
                let is_live = matches!(holds, Ok(true));
                open.push(Conditional { span, live: is_live, decided: is_live || !live });
                holds?;
            }
            "endif" => return open.pop().map_or_else(|| wrong("this has no `#if`"), |_| Ok(())),
            kind @ ("elif" | "elifdef" | "elifndef" | "else") => {
                let Some(conditional) = open.last_mut() else { return wrong("this has no `#if`") };
                conditional.live = false;
                conditional.live = !conditional.decided
                    && (kind == "else" || self.holds(&kind[2..], rest, &span, file)?);
                conditional.decided |= conditional.live;
            }
            _ if !live => {}
            "define" => return self.define(rest, span),
            "undef" => rest.iter().for_each(|name| self.state.macros.undefine(&name.text)),
            kind @ ("include" | "include_next" | "import") => {
                let written = lines.text_of(&(name.span.end..span.end)).trim();
                return self.include(written, rest, file, kind == "include_next", span);
            }
            "error" => return wrong(lines.text_of(&span).trim()),
            "pragma" if matches!(rest, [word] if word.is("once")) => self.includes.read_once(file),
            "pragma" => self.pragma(rest, self.output.tokens.len()),
            "warning" | "ident" => {}
            "line" => self.line_marker(rest, span),
            _ if name.class == Class::Number => self.line_marker(&line[1..], span),
            _ => return wrong("this is not a preprocessor directive"),
        }
        Ok(())
    }

    fn define(&mut self, line: &[Token], span: Span) -> Result<()> {
        match line {
            [name, ..] if name.is("_GLIBCXX_DEBUG") => {
                return Cause::Unsupported.at(span, "the debug mode of libstdc++ is not supported");
            }
            [name, value] if name.is("_GLIBCXX_USE_CXX11_ABI") => {
                self.output.stdlib =
                    Some(if value.is("0") { Stdlib::LibstdcxxOld } else { Stdlib::Libstdcxx });
            }
            _ => {}
        }
        let message = "`#define` needs a name, and any parameters in parentheses";
        self.state.macros.define(line).map_or_else(|| Cause::IllFormed.at(span, message), Ok)
    }

    fn holds(&mut self, kind: &str, line: &[Token], span: &Span, file: &File) -> Result<bool> {
        self.note_system_macros(line);
        if kind != "if" {
            return Ok(
                line.first().is_some_and(|name| self.is_defined(&name.text)) == (kind == "ifdef")
            );
        }
        let expanded = self.state.macros.expand_condition(line, &self.output.sources)?;
        let mut answered = Vec::new();
        self.replace_built_ins(&expanded, Some(file), &mut answered);
        for token in answered.iter_mut().filter(|token| token.class == Class::Word) {
            if self.is_limit(&token.text) {
                token.text = format!("${}", token.text).into();
            }
        }
        let tested = self.state.macros.expand_condition(&answered, &self.output.sources)?;
        // A header knows what it tests. A pasted part of one may have lost a definition.
        let is_unknown = |token: &&Token| {
            let is_known =
                ["$", "true", "false", "__cpp_"].iter().any(|start| token.text.starts_with(start));
            token.class == Class::Word && !is_known
        };
        if let Some(word) = tested.iter().find(is_unknown).filter(|_| file.path.is_none()) {
            self.note(format!("`{}` is not defined: taken as 0", word.text), span.clone());
        }
        let message = "this condition is not an integer constant, or it nests past the limit";
        condition::holds(&tested).map_or_else(|| Cause::IllFormed.at(span.clone(), message), Ok)
    }
}

fn is_built_in(word: &str) -> bool {
    matches!(word, "_Pragma" | "__pragma")
        || word.starts_with("__has_")
        || word.starts_with("__cpp_")
}
