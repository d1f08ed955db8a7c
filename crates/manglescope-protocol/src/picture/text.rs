//! A demangled text with its folds closed, its repeated types named, and its long lists on lines of
//! their own. Places are of the text.

use std::ops::Range;

use super::Sight;
use crate::explanation::Reading;
use crate::overview::TextList;

/// Past this the text is cut short.
const SHOWN_BYTES: usize = 8192;
const HUGE_SHOWN_BYTES: usize = 1024;
/// A shorter type is as quick to read as its name would be to look up.
const SHORTEST_NAMED: usize = 28;
const NAMES: [&str; 12] = ["T", "U", "V", "W", "X", "Y", "Z", "A", "B", "C", "D", "F"];
/// Only this many long types are searched for repeats.
const MOST_CANDIDATES: usize = 500;
const DEEPEST_INDENT: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub enum Run {
    /// No link begins or ends within it.
    Text(Range<usize>),
    /// A `<` or `>` that folds this node of the symbol.
    Bracket { text: Range<usize>, node: Range<usize> },
    /// Arguments that show as `…`, because this node of the symbol is folded.
    Folded { text: Range<usize>, node: Range<usize> },
    /// A type that shows as its name.
    Named { text: Range<usize>, name: &'static str },
    /// A new line, indented by this many levels.
    Break(usize),
    /// The rest is too long to show.
    Cut,
}

pub struct Text {
    /// Unless they are cut, they cover the text exactly.
    pub runs: Vec<Run>,
    /// Where `T` is …
    pub definitions: Vec<(&'static str, Vec<Run>)>,
    /// Whether any type is repeated, named or not.
    pub has_repeats: bool,
}

impl Text {
    /// Only readable text has names and lines. `width` is in columns.
    pub fn new(sight: &Sight, width: usize, names_repeats: bool) -> Self {
        let Reading { text, links, lists } = sight.reading();
        let (room, linked_bytes) = match sight.explanation.is_huge() {
            true => (HUGE_SHOWN_BYTES, SHOWN_BYTES),
            false => (SHOWN_BYTES, text.len()),
        };
        let links = links.iter().filter(|own| own.text.start <= linked_bytes);
        let mut cuts: Vec<_> = links.flat_map(|own| [own.text.start, own.text.end]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let width = if sight.is_readable { width } else { usize::MAX };
        let mut writer = Writer { sight, text, lists, cuts, width, named: Vec::new() };
        let mut repeats = Vec::new();
        if sight.is_readable && sight.explanation.is_long() {
            writer.count_types(0..text.len(), &mut repeats);
            repeats.retain(|&(_, count)| count > 1);
        }
        let has_repeats = !repeats.is_empty();
        if names_repeats {
            let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
            let is_free = |name: &&str| !text.split(|own| !is_in_word(own)).any(|own| own == *name);
            let types = repeats.into_iter().map(|(ty, _)| ty);
            writer.named = types.zip(NAMES.into_iter().filter(is_free)).collect();
        }
        let runs = |span: &Range<usize>, column| {
            let mut out = Out { runs: Vec::new(), column, room };
            writer.write(span.clone(), 0, &mut out);
            out.runs
        };
        let definition = |(ty, name): &(Range<usize>, _)| (*name, runs(ty, "where T = ".len()));
        let definitions = writer.named.iter().map(definition).collect();
        Self { runs: runs(&(0..text.len()), 0), definitions, has_repeats }
    }
}

struct Writer<'a> {
    sight: &'a Sight<'a>,
    text: &'a str,
    lists: &'a [TextList],
    /// Where links begin and end.
    cuts: Vec<usize>,
    width: usize,
    /// Each type at its first place.
    named: Vec<(Range<usize>, &'static str)>,
}

struct Out {
    runs: Vec<Run>,
    column: usize,
    /// The bytes that may still be shown.
    room: usize,
}

impl<'a> Writer<'a> {
    /// The outermost lists within some text.
    fn lists_in(&self, span: Range<usize>) -> impl Iterator<Item = &'a TextList> + use<'a> {
        let lists = self.lists;
        let from = move |at: usize| lists.get(lists.partition_point(|list| list.span.start < at));
        let outermost = std::iter::successors(from(span.start), move |list| from(list.span.end));
        outermost.take_while(move |list| list.span.end <= span.end)
    }

    /// The node of the symbol that a list spells, and whether it is folded.
    fn fold(&self, list: &TextList) -> Option<(Range<usize>, bool)> {
        let node = &self.sight.explanation.argument_lists.get(list.arguments?)?.node;
        Some((node.clone(), self.sight.is_folded(node)))
    }

    fn is_folded(&self, list: &TextList) -> bool {
        self.fold(list).is_some_and(|(_, is_folded)| is_folded)
    }

    /// An item without the `const`, `*` and `&` after it. Those after a function's parameters stay.
    fn core(&self, item: &Range<usize>) -> Range<usize> {
        let whole = &self.text[item.clone()];
        let mut core = whole;
        while let Some(rest) =
            ["*", "&", " const", " "].iter().find_map(|end| core.strip_suffix(end))
        {
            core = rest;
        }
        let last = self.lists_in(item.clone()).last().filter(|_| core.ends_with(')'));
        let is_function =
            last.is_some_and(|list| !self.text[..list.span.start].ends_with(['\'', '>']));
        item.start..item.start + if is_function { whole.len() } else { core.len() }
    }

    /// Counts each long type that shows. What is inside a repeat shows only once, in its definition.
    fn count_types(&self, span: Range<usize>, counts: &mut Vec<(Range<usize>, usize)>) {
        for item in
            self.lists_in(span).filter(|list| !self.is_folded(list)).flat_map(|list| &list.items)
        {
            let core = self.core(item);
            if core.len() < SHORTEST_NAMED || counts.len() >= MOST_CANDIDATES {
                continue;
            }
            match counts
                .iter_mut()
                .find(|(known, _)| self.text[known.clone()] == self.text[core.clone()])
            {
                Some((_, count)) => *count += 1,
                None => {
                    counts.push((core.clone(), 1));
                    self.count_types(core, counts);
                }
            }
        }
    }

    /// The type that an item begins with, if it has a name.
    fn name(&self, item: &Range<usize>) -> Option<(Range<usize>, &'static str)> {
        let core = (!self.named.is_empty()).then(|| self.core(item))?;
        let is_same =
            |(known, _): &&(Range<usize>, _)| self.text[known.clone()] == self.text[core.clone()];
        self.named.iter().find(is_same).map(|&(_, name)| (core, name))
    }

    /// How many columns a list takes on one line, or any number past `most` if it is more.
    fn width_of(&self, list: &TextList, most: usize) -> usize {
        if self.is_folded(list) {
            return "<>".len() + 1;
        }
        let mut width = 0;
        for item in &list.items {
            let name = self.name(item);
            let rest = name.as_ref().map_or(item.start, |(core, _)| core.end)..item.end;
            let inner_bytes: usize =
                self.lists_in(rest.clone()).map(|inner| inner.span.len()).sum();
            width += ", ".len() + usize::from(name.is_some()) + rest.len() - inner_bytes;
            for inner in self.lists_in(rest) {
                if width > most {
                    return width;
                }
                width += self.width_of(inner, most - width);
            }
        }
        width
    }

    fn write(&self, span: Range<usize>, depth: usize, out: &mut Out) {
        let mut at = span.start;
        for list in self.lists_in(span.clone()) {
            self.plain(at..list.span.start, out);
            if out.room == 0 {
                return;
            }
            self.list(list, depth, out);
            at = list.span.end;
        }
        self.plain(at..span.end, out);
    }

    fn list(&self, list: &TextList, depth: usize, out: &mut Out) {
        let (inside, fold) = (list.span.start + 1..list.span.end - 1, self.fold(list));
        let bracket = |text: Range<usize>, out: &mut Out| match &fold {
            Some((node, _)) if out.room > 0 => {
                out.column += 1;
                out.runs.push(Run::Bracket { text, node: node.clone() });
            }
            _ => self.plain(text, out),
        };
        // A short list reads better whole, even on a long line.
        let room = self.width.saturating_sub(out.column).max(self.width / 3);
        let is_broken =
            self.width != usize::MAX && list.items.len() > 1 && self.width_of(list, room) > room;
        let new_line = |depth: usize, out: &mut Out| {
            if is_broken && out.room > 0 {
                out.column = 2 * depth.min(DEEPEST_INDENT);
                out.runs.push(Run::Break(depth.min(DEEPEST_INDENT)));
            }
        };
        bracket(list.span.start..inside.start, out);
        if let Some((node, true)) = &fold {
            out.column += 1;
            out.runs.push(Run::Folded { text: inside.clone(), node: node.clone() });
        } else {
            let (mut at, inner_depth) = (inside.start, depth + usize::from(is_broken));
            for item in &list.items {
                self.plain(at..item.start, out);
                if out.room == 0 {
                    return;
                }
                new_line(inner_depth, out);
                at = item.start;
                if let Some((text, name)) = self.name(item) {
                    (at, out.column) = (text.end, out.column + name.len());
                    out.runs.push(Run::Named { text, name });
                }
                self.write(at..item.end, inner_depth, out);
                at = item.end;
            }
            self.plain(at..inside.end, out);
            new_line(depth, out);
        }
        bracket(inside.end..list.span.end, out);
    }

    fn plain(&self, span: Range<usize>, out: &mut Out) {
        if span.is_empty() || out.room == 0 {
            return;
        }
        let is_cut = span.len() >= out.room;
        let end = self.text.floor_char_boundary(span.end.min(span.start + out.room));
        let inner = &self.cuts[self.cuts.partition_point(|&cut| cut <= span.start)..];
        let mut start = span.start;
        for cut in inner.iter().copied().take_while(|&cut| cut < end).chain([end]) {
            out.runs.push(Run::Text(start..cut));
            start = cut;
        }
        out.column += end - span.start;
        out.room = out.room.saturating_sub(span.len());
        if is_cut && end < self.text.len() {
            out.runs.push(Run::Cut);
        }
    }
}
