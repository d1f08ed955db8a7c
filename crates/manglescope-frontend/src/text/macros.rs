//! Defining and expanding macros.

use std::rc::Rc;

use manglescope_symbols::limits;
use rustc_hash::FxHashMap;

use super::lexer::{Class, Token, tokens};
use crate::Sources;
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
    /// What `#pragma push_macro` saved.
    saved: Vec<(Rc<str>, Option<Rc<Macro>>)>,
    produced: usize,
    /// For `__COUNTER__`.
    counter: usize,
    /// Tokens that may be produced beyond the usual limit, for the sake of included files.
    pub allowance: usize,
}

/// What is still to be scanned.
struct Input<'t> {
    /// What macros gave, last first.
    pending: Vec<Pending>,
    rest: &'t [Token],
}

#[derive(Clone, Copy)]
struct Scan<'s> {
    /// How many macros' arguments this is in.
    depth: usize,
    is_condition: bool,
    sources: &'s Sources,
}

enum Pending {
    Token(Token),
    EndOfMacro,
}

impl Input<'_> {
    fn next(&mut self, active: &mut Vec<Rc<str>>) -> Option<Token> {
        loop {
            match self.pending.pop() {
                Some(Pending::Token(token)) => return Some(token),
                Some(Pending::EndOfMacro) => active.pop(),
                None => return self.rest.split_off_first().cloned(),
            };
        }
    }

    fn next_is(&self, text: &str) -> bool {
        let mut pending = self.pending.iter().rev();
        let first = pending
            .find_map(|item| if let Pending::Token(token) = item { Some(token) } else { None });
        first.or(self.rest.first()).is_some_and(|token| token.is(text))
    }
}

/// Whether the operand after a word is taken as it is written.
fn shields_operand(word: &str) -> bool {
    word == "defined" || word.starts_with("__has_")
}

impl Macros {
    pub fn has(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    pub fn push(&mut self, name: &str) {
        self.saved.push((name.into(), self.defined.get(name).cloned()));
    }

    pub fn pop(&mut self, name: &str) {
        let Some(latest) = self.saved.iter().rposition(|(saved, _)| &**saved == name) else {
            return;
        };
        match self.saved.remove(latest) {
            (name, Some(definition)) => self.defined.insert(name, definition),
            (name, None) => self.defined.remove(&name),
        };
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

    pub fn expand(
        &mut self,
        input: &[Token],
        sources: &Sources,
        output: &mut Vec<Token>,
    ) -> Result<()> {
        self.scan(input, &mut Vec::new(), Scan { depth: 0, is_condition: false, sources }, output)
    }

    /// The same for an `#if`, where `defined` takes a name and does not expand it.
    pub fn expand_condition(&mut self, input: &[Token], sources: &Sources) -> Result<Vec<Token>> {
        let mut output = Vec::new();
        self.scan(
            input,
            &mut Vec::new(),
            Scan { depth: 0, is_condition: true, sources },
            &mut output,
        )?;
        Ok(output)
    }

    fn scan(
        &mut self,
        tokens: &[Token],
        active: &mut Vec<Rc<str>>,
        scan: Scan,
        output: &mut Vec<Token>,
    ) -> Result<()> {
        let mut input = Input { pending: Vec::new(), rest: tokens };
        while let Some(mut token) = input.next(active) {
            let is_name = token.class == Class::Word && !token.is_final;
            let Some(definition) =
                is_name.then(|| self.defined.get(&token.text).cloned()).flatten()
            else {
                let mut is_shielded = scan.is_condition && shields_operand(&token.text);
                let is_group = is_shielded && input.next_is("(");
                output.push(self.numbered(token, scan.sources));
                while is_shielded && let Some(operand) = input.next(active) {
                    is_shielded = is_group && !operand.is(")");
                    output.push(Token { is_final: true, ..operand });
                }
                continue;
            };
            token.is_final = active.contains(&token.text);
            if token.is_final || definition.parameters.is_some() && !input.next_is("(") {
                output.push(token);
                continue;
            }
            let arguments = match &definition.parameters {
                Some(parameters) => arguments(
                    &mut token,
                    parameters.len(),
                    definition.variadic,
                    &mut input,
                    active,
                )?,
                None => Vec::new(),
            };
            self.produced += definition.body.len() + arguments.iter().map(Vec::len).sum::<usize>();
            if scan.depth + active.len() > limits::NESTING {
                let message = format!("macros nest deeper than the limit of {}", limits::NESTING);
                return Cause::Limit.at(token.span, message);
            }
            let mut replacement = self.replace(&token, &definition, &arguments, active, scan)?;
            if let Some(first) = replacement.first_mut() {
                first.after_space = token.after_space;
            }
            active.push(token.text);
            input.pending.push(Pending::EndOfMacro);
            input.pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(())
    }

    fn numbered(&mut self, token: Token, sources: &Sources) -> Token {
        let value = match &*token.text {
            "__LINE__" => sources.place(token.span.start).line,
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
        scan: Scan,
    ) -> Result<Vec<Token>> {
        let parameters = definition.parameters.as_deref().unwrap_or_default();
        let argument = |token: &Token| {
            let index = parameters.iter().position(|parameter| *parameter == token.text)?;
            Some(&arguments[index])
        };
        let mut output: Vec<Token> = Vec::new();
        let mut body = &definition.body[..];
        let mut pasting = false;
        let mut last_was_empty = false;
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
                    let is_left_out = arguments.last().is_some_and(Vec::is_empty);
                    body = &body[if is_left_out { close } else { 1 }..];
                    continue;
                }
                _ if token.is("#")
                    && let Some(tokens) = body.first().and_then(argument) =>
                {
                    output.push(Token::new(Class::String, &stringized(tokens), name.span.clone()));
                    body = &body[1..];
                }
                Some(tokens) if pasting || body.first().is_some_and(|next| next.is("##")) => {
                    output.extend_from_slice(tokens)
                }
                Some(tokens) => {
                    self.scan(tokens, active, Scan { depth: scan.depth + 1, ..scan }, &mut output)?
                }
                None => {
                    // Only a lambda's position is ever asked for.
                    let may_start_lambda = token.is("[") || self.has(&token.text);
                    let outer = name.trail.as_deref().unwrap_or_default();
                    let trail =
                        may_start_lambda.then(|| [&[token.span.start], outer].concat().into());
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
            let limit = limits::MACRO_TOKENS + self.allowance;
            if self.produced > limit {
                return Cause::Limit.at(
                    name.span.clone(),
                    format!("macros expand past the limit of {limit} tokens"),
                );
            }
            (last_was_empty, pasting) = (is_empty && (last_was_empty || !pasting), false);
        }
        Ok(output)
    }
}

/// The string literal that `#` makes of an argument.
fn stringized(argument: &[Token]) -> String {
    let mut text = String::new();
    for token in argument {
        if token.after_space && !text.is_empty() {
            text.push(' ');
        }
        if matches!(token.class, Class::String | Class::Character) {
            text += &token.text.replace('\\', "\\\\").replace('"', "\\\"");
        } else {
            text += &token.text;
        }
    }
    format!("\"{text}\"")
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
        tokens(&text).into_iter().map(|token| Token {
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

fn arguments(
    name: &mut Token,
    count: usize,
    variadic: bool,
    input: &mut Input,
    active: &mut Vec<Rc<str>>,
) -> Result<Vec<Vec<Token>>> {
    let mut arguments = Vec::new();
    let mut current = Vec::new();
    let mut depth = 0;
    input.next(active);
    loop {
        let Some(token) = input.next(active) else {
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
