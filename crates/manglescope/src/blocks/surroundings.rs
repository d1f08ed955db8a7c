//! The namespaces, classes and access labels around a declaration, and edits to their text.

use std::ops::Range;

use manglescope_frontend::Class;

use super::read::Reader;
use super::tokens::Tokens;
use super::{Block, Kind, is_among};

/// Bytes of the source, and the text that takes their place.
pub(super) type Splice = (Range<usize>, String);

const INDENT: &str = "  ";
const ACCESS: &str = "public protected private";

/// Where a namespace or a class is.
#[derive(Clone, Debug, PartialEq)]
struct Extent {
    start: usize,
    /// That of its `{`.
    open: usize,
    /// Whether its header is only a keyword and a name.
    is_plain: bool,
    is_class: bool,
    /// That in force at the declaration.
    access: &'static str,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Surroundings {
    extents: Vec<Extent>,
    /// Where the declaration starts.
    start: usize,
}

impl Surroundings {
    /// What is around the token at the cursor, and a block for each scope. The cursor comes back.
    pub fn of(reader: &mut Reader) -> (Self, Vec<Block>) {
        let end = reader.tokens.at;
        // A brace that opens no scope, as that of a function's body, is `None`.
        let (mut open, mut statement) = (Vec::<Option<(Extent, Block)>>::new(), 0);
        for index in 0..end {
            let token = reader.tokens.token(index);
            match token.text {
                "{" => open.push(scope(reader, statement, index)),
                "}" => drop(open.pop()),
                ":" if let Some(access) = access(reader.tokens.token(statement).text) => {
                    open.last_mut()
                        .into_iter()
                        .flatten()
                        .for_each(|(extent, _)| extent.access = access);
                }
                _ if token.text == ";" || token.class == Class::Comment && statement == index => {}
                _ => continue,
            }
            statement = index + 1;
        }
        reader.tokens.at = end;
        let (extents, scopes) = open.into_iter().flatten().unzip();
        (Self { extents, start: reader.tokens.peek().start }, scopes)
    }

    /// The access of the declaration, if it is in a class.
    pub fn access(&self) -> Option<&'static str> {
        self.extents.last().filter(|extent| extent.is_class).map(|extent| extent.access)
    }

    /// A class goes around the declaration, and a namespace around any classes too.
    pub fn enclose(&self, tokens: &mut Tokens, keyword: &str, name: &str) -> Vec<Splice> {
        let is_namespace = keyword == "namespace";
        let class = self.extents.iter().find(|extent| is_namespace && extent.is_class);
        let span = statement(tokens, class.map_or(self.start, |class| class.start));
        let (source, indent) = (tokens.source, indentation(tokens.source, span.start));
        let mut splices =
            vec![(span.start..span.start, format!("{keyword} {name} {{\n{indent}{INDENT}"))];
        splices.extend(line_starts(source, &span).map(|start| (start..start, INDENT.to_owned())));
        let semicolon = if source[..span.end].ends_with([';', '}']) { "" } else { ";" };
        splices.push((
            span.end..span.end,
            format!("{semicolon}\n{indent}}}{}", if is_namespace { "" } else { ";" }),
        ));
        splices
    }

    /// Takes a scope away and leaves what is in it.
    pub fn unwrap(&self, tokens: &mut Tokens, index: usize) -> Result<Vec<Splice>, &'static str> {
        let (extent, source) = (&self.extents[index], tokens.source);
        if !extent.is_plain {
            return Err("its first line says more than its name, and that would be lost");
        }
        let whole = statement(tokens, extent.start);
        let close = whole.start + source[whole.clone()].rfind('}').ok_or("it is never closed")?;
        let mut kept = source.len() - source[extent.open + 1..].trim_start().len()
            ..source[..close].trim_end().len();
        if extent.is_class {
            let member = statement(
                tokens,
                self.extents.get(index + 1).map_or(self.start, |inner| inner.start),
            );
            let is_label = |text: &str| {
                text.split([':', ' ', '\n', '\t'])
                    .all(|word| word.is_empty() || is_among(word, ACCESS))
            };
            if member.end > kept.end
                || !is_label(&source[kept.start..member.start])
                || !is_label(&source[member.end..kept.end])
            {
                return Err(
                    "the class holds more than this function, and that would lose its home",
                );
            }
            kept = member;
        }
        let mut splices = vec![(whole.start..kept.start, String::new())];
        splices.extend(
            line_starts(source, &kept)
                .filter(|&start| source[start..].starts_with(INDENT))
                .map(|start| (start..start + INDENT.len(), String::new())),
        );
        // What follows the scope must not fall into a comment that ends it.
        let ends_line = source[whole.end..].is_empty() || source[whole.end..].starts_with('\n');
        splices.push((kept.end..whole.end, if ends_line { "" } else { "\n" }.to_owned()));
        Ok(splices)
    }

    /// Labels the declaration, and keeps the members after it as they were.
    pub fn relabel(&self, tokens: &mut Tokens, new: &str) -> Vec<Splice> {
        let (span, source) = (statement(tokens, self.start), tokens.source);
        tokens.skip_comments();
        let has_followers = !tokens.is("}") && access(tokens.ahead(0)).is_none();
        let indent = indentation(source, span.start);
        let outdent = indent.strip_suffix(INDENT).unwrap_or(indent);
        tokens.seek(span.start);
        let label = tokens.token(tokens.at.saturating_sub(2));
        let mut splices = vec![if access(label.text).is_some() {
            (label.span(), new.to_owned())
        } else {
            (tokens.reached()..tokens.reached(), format!("\n{outdent}{new}:"))
        }];
        splices.extend(
            self.access()
                .filter(|_| has_followers)
                .map(|old| (span.end..span.end, format!("\n{outdent}{old}:"))),
        );
        splices
    }
}

fn access(word: &str) -> Option<&'static str> {
    ACCESS.split(' ').find(|known| *known == word)
}

/// scope: head? `inline`? (`namespace` | `struct` | `class` | `union`) name? … `{`
fn scope(reader: &mut Reader, start: usize, open: usize) -> Option<(Extent, Block)> {
    reader.tokens.at = start;
    if ["template", "<", ">"] == [0, 1, 2].map(|count| reader.tokens.ahead(count)) {
        reader.tokens.at += 3;
    }
    let head = reader.head()?;
    let tokens = &mut reader.tokens;
    tokens.eat("inline");
    let keyword = tokens.next().text;
    if !is_among(keyword, "namespace struct class union") {
        return None;
    }
    // The last name before the bases is the class's own: others are macros.
    let (mut first, mut anchor) = (tokens.at, tokens.reached()..tokens.reached());
    while tokens.at < open && !is_among(tokens.ahead(0), ": < final") {
        let token = tokens.peek();
        first = if token.text == "::" || tokens.token(tokens.at - 1).text == "::" {
            first
        } else {
            tokens.at
        };
        tokens.skip_group();
        if token.is_identifier() {
            anchor = tokens.since(first);
        }
    }
    let (start, open) = (tokens.token(start).start, tokens.token(open).start);
    let name = &tokens.source[anchor.clone()];
    let is_plain = tokens.source[start..open]
        .split_whitespace()
        .all(|word| word == keyword || word == name || word == "inline");
    let extent = Extent {
        start,
        open,
        is_plain,
        is_class: keyword != "namespace",
        access: if keyword == "class" { "private" } else { "public" },
    };
    Some((
        extent,
        Block {
            anchor,
            words: vec![keyword.to_owned()],
            ..Block::new(Kind::Scope, name, vec![head])
        },
    ))
}

/// The bytes of the declaration that starts at a byte, with its body. The cursor ends after it.
pub(super) fn statement(tokens: &mut Tokens, start: usize) -> Range<usize> {
    tokens.seek(start);
    let mut end = start;
    while !tokens.at_end() && !tokens.is("}") {
        let first = tokens.peek();
        tokens.skip_group();
        end = if first.class == Class::Comment { end } else { tokens.reached() };
        // More can follow a member initializer's braces, or a class's.
        if first.text == ";" || first.text == "{" && !is_among(tokens.ahead(0), "; , { catch") {
            break;
        }
    }
    start..end
}

/// The space at the start of the line that holds a byte.
pub(super) fn indentation(source: &str, at: usize) -> &str {
    let line = &source[source[..at].rfind('\n').map_or(0, |newline| newline + 1)..at];
    &line[..line.len() - line.trim_start().len()]
}

fn line_starts<'s>(source: &'s str, span: &Range<usize>) -> impl Iterator<Item = usize> + 's {
    let start = span.start;
    source[span.clone()].match_indices('\n').map(move |(newline, _)| start + newline + 1)
}
