//! Directives.

use super::lexer::{Class, Token, tokens};
use super::macros::{Macros, closing};
use super::{LayoutPragmas, condition, pasted};
use crate::Note;
use crate::Stdlib;
use crate::failure::{Cause, Result, Span};
use crate::library;

#[derive(Clone, Default)]
pub(crate) struct Preprocessor {
    macros: Macros,
    pub notes: Vec<Note>,
    pub layout_pragmas: LayoutPragmas,
    /// The libstdc++ that a `#define _GLIBCXX_USE_CXX11_ABI` asks for.
    pub stdlib: Option<Stdlib>,
}

/// An open `#if`.
struct Conditional {
    span: Span,
    live: bool,
    decided: bool,
}

impl Preprocessor {
    /// Appends the tokens of what a user gave. After an error, those before it are there.
    pub fn read_pasted(&mut self, source: &str, output: &mut Vec<Token>) -> Result<()> {
        self.macros.line_starts =
            [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.stdlib = None;
        for (index, range) in pasted::code_ranges(source).into_iter().enumerate() {
            if index > 0 {
                output.push(Token::new(Class::Punctuation, ";", range.start..range.start));
            }
            self.read(source, range, output)?;
        }
        Ok(())
    }

    pub fn line_starts(&self) -> &[usize] {
        &self.macros.line_starts
    }

    pub fn read(&mut self, source: &str, range: Span, output: &mut Vec<Token>) -> Result<()> {
        let tokens = tokens(source, range);
        let mut open: Vec<Conditional> = Vec::new();
        let mut rest = &tokens[..];
        while let Some(first) = rest.first() {
            let is_directive = first.starts_line && first.is("#");
            let length = rest[1..]
                .iter()
                .position(|token| token.starts_line && (is_directive || token.is("#")))
                .map_or(rest.len(), |at| at + 1);
            let run;
            (run, rest) = rest.split_at(length);
            if is_directive {
                self.directive(source, run, &mut open, output.len())?;
            } else if open.last().is_none_or(|conditional| conditional.live) {
                let start = output.len();
                self.macros.expand(run, output)?;
                self.pragma_operators(output, start);
            }
        }
        open.pop().map_or(Ok(()), |conditional| {
            Cause::IllFormed.at(conditional.span, "this has no `#endif`")
        })
    }

    /// Takes `_Pragma("…")` and MSVC's `__pragma(…)` out of the tokens from `start`, and obeys them.
    fn pragma_operators(&mut self, output: &mut Vec<Token>, start: usize) {
        let is_operator = |token: &Token| token.is("_Pragma") || token.is("__pragma");
        let Some(first) = output[start..].iter().position(is_operator) else { return };
        let mut rest = &output.split_off(start + first)[..];
        while let Some(token) = rest.split_off_first() {
            let Some(close) =
                is_operator(token).then(|| closing(rest)).flatten().filter(|&at| at > 0)
            else {
                output.push(token.clone());
                continue;
            };
            match &rest[1..close] {
                [text] if text.class == Class::String => {
                    let text = text.text.trim_matches('"');
                    self.layout_pragmas.read(&tokens(text, 0..text.len()), output.len());
                }
                line => self.layout_pragmas.read(line, output.len()),
            }
            rest = &rest[close + 1..];
        }
    }

    fn directive(
        &mut self,
        source: &str,
        line: &[Token],
        open: &mut Vec<Conditional>,
        position: usize,
    ) -> Result<()> {
        let span = line[0].span.start..line[line.len() - 1].span.end;
        let [_, name, rest @ ..] = line else { return Ok(()) };
        let live = open.last().is_none_or(|conditional| conditional.live);
        let wrong = |message: &str| Cause::IllFormed.at(span.clone(), message);
        match &*name.text {
            kind @ ("if" | "ifdef" | "ifndef") => {
                let holds = live && self.holds(kind, rest, &span)?;
                open.push(Conditional { span, live: holds, decided: holds || !live });
            }
            kind @ ("elif" | "elifdef" | "elifndef" | "else" | "endif") => {
                let Some(conditional) = open.pop() else { return wrong("this has no `#if`") };
                if kind != "endif" {
                    let live = !conditional.decided
                        && (kind == "else" || self.holds(&kind[2..], rest, &span)?);
                    open.push(Conditional {
                        live,
                        decided: conditional.decided || live,
                        ..conditional
                    });
                }
            }
            _ if !live => {}
            "define" if rest.first().is_some_and(|name| name.is("_GLIBCXX_DEBUG")) => {
                return wrong("the debug mode of libstdc++ is not supported");
            }
            "define" => {
                if let [name, value] = rest
                    && name.is("_GLIBCXX_USE_CXX11_ABI")
                {
                    self.stdlib =
                        Some(if value.is("0") { Stdlib::LibstdcxxOld } else { Stdlib::Libstdcxx });
                }
                return self.macros.define(rest).map_or_else(
                    || wrong("`#define` needs a name, and any parameters in parentheses"),
                    Ok,
                );
            }
            "undef" => rest.iter().for_each(|name| self.macros.undefine(&name.text)),
            "include" | "include_next" | "import" => {
                let header = source[name.span.end..span.end].trim();
                if !library::has_header(header.trim_matches(['<', '>', '"'])) {
                    self.notes.push(Note {
                        message: format!("`{header}` is not read: names from it are guessed"),
                        span,
                    });
                }
            }
            "error" => return wrong(source[span.clone()].trim()),
            "pragma" => self.layout_pragmas.read(rest, position),
            "warning" | "line" => {}
            _ if name.class == Class::Number => {}
            _ => return wrong("this is not a preprocessor directive"),
        }
        Ok(())
    }

    fn holds(&mut self, kind: &str, mut line: &[Token], span: &Span) -> Result<bool> {
        if kind != "if" {
            return Ok(
                line.first().is_some_and(|name| self.macros.has(&name.text)) == (kind == "ifdef")
            );
        }
        let mut tested = Vec::new();
        while let Some(token) = line.split_off_first() {
            if !token.is("defined") && !token.is("__has_include") {
                // The library declares these as constants, which a condition cannot see.
                let limit = format!("${}", token.text);
                let is_limit = self.macros.has(&limit) && !self.macros.has(&token.text);
                tested.push(if is_limit {
                    Token { text: limit.into(), ..token.clone() }
                } else {
                    token.clone()
                });
                continue;
            }
            let parenthesized = line.first().is_some_and(|open| open.is("("));
            let length = line
                .iter()
                .position(|close| !parenthesized || close.is(")"))
                .map_or(line.len(), |at| at + 1);
            let operand: String = line[..length]
                .iter()
                .map(|token| token.text.trim_matches(['(', ')', '<', '>', '"']))
                .collect();
            let holds = if token.is("defined") {
                self.macros.has(&operand)
            } else {
                library::has_header(&operand)
            };
            tested.push(Token::new(Class::Number, if holds { "1" } else { "0" }, span.clone()));
            line = &line[length..];
        }
        let mut expanded = Vec::new();
        self.macros.expand(&tested, &mut expanded)?;
        let is_unknown = |token: &&Token| {
            token.class == Class::Word
                && !["$", "true", "false"].iter().any(|known| token.text.starts_with(known))
        };
        if let Some(word) =
            expanded.iter().take_while(|token| !token.text.starts_with("__has_")).find(is_unknown)
        {
            self.notes.push(Note {
                message: format!("`{}` is not defined: taken as 0", word.text),
                span: span.clone(),
            });
        }
        condition::value(&expanded).map_or_else(
            || {
                Cause::IllFormed.at(
                    span.clone(),
                    "this condition is not an integer constant, or it nests past the limit",
                )
            },
            |value| Ok(value != 0),
        )
    }
}
