//! Defining and expanding macros.

use std::rc::Rc;

use manglescope_symbols::limits;
use rustc_hash::FxHashMap;

use super::lexer::{Class, Token, tokens};
use crate::failure::{Cause, Result};

struct Macro {
    /// Nothing for an object-like macro.
    parameters: Option<Vec<Rc<str>>>,
    variadic: bool,
    body: Vec<Token>,
}

#[derive(Clone, Default)]
pub(super) struct Macros {
    defined: FxHashMap<Rc<str>, Rc<Macro>>,
    produced: usize,
    /// For `__COUNTER__` and `__LINE__`.
    counter: usize,
    pub line_starts: Vec<usize>,
}

/// What is still to be scanned, last first.
enum Pending {
    Token(Token),
    EndOfMacro,
}

impl Macros {
    pub fn has(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    /// `line` follows `#define`.
    pub fn define(&mut self, line: &[Token]) -> Option<()> {
        let (name, mut body) = line.split_first().filter(|(name, _)| name.class == Class::Word)?;
        let (mut parameters, mut variadic) = (None, false);
        if body.first().is_some_and(|open| open.is("(") && !open.after_space) {
            let close = body.iter().position(|token| token.is(")"))?;
            let mut names: Vec<_> = body[..close]
                .iter()
                .filter(|token| token.class == Class::Word)
                .map(|token| token.text.clone())
                .collect();
            variadic = body[close - 1].is("...");
            if variadic && body[close - 2].class != Class::Word {
                names.push("__VA_ARGS__".into());
            }
            (parameters, body) = (Some(names), &body[close + 1..]);
        }
        self.defined.insert(
            name.text.clone(),
            Rc::new(Macro { parameters, variadic, body: body.to_vec() }),
        );
        Some(())
    }

    pub fn expand(&mut self, input: &[Token], output: &mut Vec<Token>) -> Result<()> {
        self.scan(input, &mut Vec::new(), 0, output)
    }

    fn scan(
        &mut self,
        input: &[Token],
        active: &mut Vec<Rc<str>>,
        depth: usize,
        output: &mut Vec<Token>,
    ) -> Result<()> {
        let mut pending: Vec<_> = input.iter().rev().cloned().map(Pending::Token).collect();
        while let Some(mut token) = next(&mut pending, active) {
            let definition = self
                .defined
                .get(&token.text)
                .filter(|_| token.class == Class::Word && !active.contains(&token.text))
                .cloned();
            let following = pending
                .iter()
                .rev()
                .find_map(|one| if let Pending::Token(token) = one { Some(token) } else { None });
            let called = following.is_some_and(|open| open.is("("));
            let Some(definition) = definition.filter(|own| own.parameters.is_none() || called)
            else {
                output.push(self.built_in(token));
                continue;
            };
            let arguments = match &definition.parameters {
                Some(parameters) => arguments(
                    &mut token,
                    parameters.len(),
                    definition.variadic,
                    &mut pending,
                    active,
                )?,
                None => Vec::new(),
            };
            self.produced += definition.body.len() + arguments.iter().map(Vec::len).sum::<usize>();
            if depth + active.len() > limits::NESTING {
                return Cause::Limit.at(
                    token.span,
                    format!("macros nest deeper than the limit of {}", limits::NESTING),
                );
            }
            let replacement = self.replace(&token, &definition, &arguments, active, depth)?;
            active.push(token.text);
            pending.push(Pending::EndOfMacro);
            pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(())
    }

    fn built_in(&mut self, token: Token) -> Token {
        let value = match &*token.text {
            "__LINE__" => self.line_starts.partition_point(|&start| start <= token.span.start),
            "__COUNTER__" => {
                self.counter += 1;
                self.counter - 1
            }
            _ => return token,
        };
        Token { class: Class::Number, text: value.to_string().into(), ..token }
    }

    fn replace(
        &mut self,
        name: &Token,
        definition: &Macro,
        arguments: &[Vec<Token>],
        active: &mut Vec<Rc<str>>,
        depth: usize,
    ) -> Result<Vec<Token>> {
        let argument = |token: &Token| {
            definition
                .parameters
                .iter()
                .flatten()
                .position(|parameter| *parameter == token.text)
                .map(|index| &arguments[index])
        };
        let mut output: Vec<Token> = Vec::new();
        let (mut body, mut pasting, mut last_was_empty) = (&definition.body[..], false, false);
        let mut optional_end = None;
        while let Some(token) = body.split_off_first() {
            let start = output.len();
            match argument(token) {
                _ if optional_end == Some(body.len()) => continue,
                _ if token.is("##") => {
                    pasting = true;
                    continue;
                }
                _ if token.is("__VA_OPT__")
                    && let Some(close) = closing(body) =>
                {
                    optional_end = Some(body.len() - close - 1);
                    body = &body
                        [if arguments.last().is_some_and(Vec::is_empty) { close } else { 1 }..];
                    continue;
                }
                _ if token.is("#")
                    && let Some(tokens) = body.first().and_then(argument) =>
                {
                    let spaced = tokens
                        .iter()
                        .flat_map(|token| [if token.after_space { " " } else { "" }, &token.text]);
                    let text = spaced
                        .collect::<String>()
                        .trim_start()
                        .replace('\\', "\\\\")
                        .replace('"', "\\\"");
                    output.push(Token::new(
                        Class::String,
                        &format!("\"{text}\""),
                        name.span.clone(),
                    ));
                    body = &body[1..];
                }
                Some(tokens) if pasting || body.first().is_some_and(|next| next.is("##")) => {
                    output.extend_from_slice(tokens)
                }
                Some(tokens) => self.scan(tokens, active, depth + 1, &mut output)?,
                None => {
                    let trail = (&*token.text == "[" || self.has(&token.text)).then(|| {
                        [token.span.start]
                            .into_iter()
                            .chain(name.trail.iter().flat_map(|trail| trail.iter().copied()))
                            .collect()
                    });
                    output.push(Token {
                        span: name.span.clone(),
                        trail,
                        starts_line: false,
                        ..token.clone()
                    });
                }
            }
            let is_empty = output.len() == start;
            self.produced += output.len() - start;
            if pasting && !last_was_empty && start > 0 {
                self.produced += paste(&mut output, start, name);
            }
            if self.produced > limits::MACRO_TOKENS {
                return Cause::Limit.at(
                    name.span.clone(),
                    format!("macros expand past the limit of {} tokens", limits::MACRO_TOKENS),
                );
            }
            (last_was_empty, pasting) = (is_empty && (last_was_empty || !pasting), false);
        }
        Ok(output)
    }
}

/// Joins the tokens on either side of `at`, and returns the length of what it made.
fn paste(output: &mut Vec<Token>, at: usize, name: &Token) -> usize {
    let Some(right) = output.get(at) else {
        // `, ## __VA_ARGS__` drops the comma when there are no arguments.
        output.pop_if(|last| last.is(","));
        return 0;
    };
    let text = format!("{}{}", output[at - 1].text, right.text);
    output.splice(
        at - 1..=at,
        tokens(&text, 0..text.len()).into_iter().map(|token| Token {
            span: name.span.clone(),
            starts_line: false,
            ..token
        }),
    );
    text.len()
}

pub(super) fn closing(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth <= 0
    })
}

fn next(pending: &mut Vec<Pending>, active: &mut Vec<Rc<str>>) -> Option<Token> {
    loop {
        match pending.pop()? {
            Pending::Token(token) => return Some(token),
            Pending::EndOfMacro => active.pop(),
        };
    }
}

fn arguments(
    name: &mut Token,
    count: usize,
    variadic: bool,
    pending: &mut Vec<Pending>,
    active: &mut Vec<Rc<str>>,
) -> Result<Vec<Vec<Token>>> {
    let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
    next(pending, active);
    loop {
        let Some(token) = next(pending, active) else {
            return Cause::IllFormed
                .at(name.span.clone(), format!("the arguments of `{}` have no `)`", name.text));
        };
        match &*token.text {
            ")" if depth == 0 => {
                name.span.end = name.span.end.max(token.span.end);
                break;
            }
            "," if depth == 0 && !(variadic && arguments.len() + 1 >= count) => {
                arguments.push(std::mem::take(&mut current))
            }
            text => {
                depth += i32::from(text == "(") - i32::from(text == ")");
                current.push(token);
            }
        }
    }
    if count > 0 || !current.is_empty() {
        arguments.push(current);
    }
    if variadic && arguments.len() + 1 == count {
        arguments.push(Vec::new());
    }
    if arguments.len() != count {
        return Cause::IllFormed.at(
            name.span.clone(),
            format!("`{}` takes {count} arguments, not {}", name.text, arguments.len()),
        );
    }
    Ok(arguments)
}
