//! Keeps the symbols that an edit cannot have changed.
//!
//! A function is *standalone* if nothing else in its source depends on it: no other token spells
//! its name, and neither parsing it nor emitting it changes anything but itself. If an edit stays
//! within such a function and leaves it standalone, the other standalone functions are skipped and
//! keep their symbols. Whatever else the source has is read afresh.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::failure::Span;
use crate::sema::steps_for_constants;
use crate::term::Term;
use crate::text::Token;
use crate::{Entity, Mangled, Options, library};

/// Of all the versions together. It bounds their memory.
const MOST_TOKENS: usize = 500_000;
/// Enough for one source on every compiler, and on the targets of a comparison.
const MOST_VERSIONS: usize = 64;

/// Where a function is declared, and by what name.
pub(crate) struct Extent {
    pub tokens: Range<usize>,
    pub name: Rc<str>,
}

/// A function whose parsing changed nothing else.
pub(crate) struct Parsed {
    pub function: Term,
    pub extent: Extent,
    /// Of its entity's span.
    pub start: usize,
}

/// What the parser and then the emitter find out about standalone functions.
#[derive(Default)]
pub(crate) struct Findings {
    /// None, if nothing of this source may be kept or skipped.
    pub tokens: Option<Rc<[Token]>>,
    /// In source order.
    pub parsed: Vec<Parsed>,
    /// Those whose emission turned out to change something else.
    pub entangled: FxHashSet<Term>,
    pub skipped: usize,
    /// Of those that the limit on work counts.
    pub steps: usize,
}

struct Standalone {
    extent: Extent,
    entity: Entity,
}

/// A source as it last was.
pub(crate) struct Version {
    options: Options,
    source: String,
    tokens: Rc<[Token]>,
    /// In source order. Their names have yet to be checked.
    functions: Vec<Standalone>,
    /// At least as many as reading it whole would take.
    steps: usize,
}

/// The last version under each of some options. The latest comes last.
#[derive(Default)]
pub(crate) struct Versions(Vec<Version>);

/// A change within one standalone function.
pub(crate) struct Edit {
    earlier: Version,
    /// An index into the earlier functions.
    function: usize,
    added_bytes: isize,
}

impl Versions {
    /// How a source differs from its last version, if enough can be kept to be worth a try.
    pub fn take_edit(&mut self, source: &str, options: &Options) -> Option<Edit> {
        let at = self.0.iter().position(|version| version.options == *options)?;
        let mut earlier = self.0.remove(at);
        earlier.keep_unmentioned();
        let function = earlier.function_around_change(source)?;
        let added_bytes = source.len().checked_signed_diff(earlier.source.len())?;
        let edited = earlier.functions[function].extent.tokens.len();
        earlier.is_worth_a_try(edited).then_some(Edit { earlier, function, added_bytes })
    }

    pub fn keep(&mut self, version: Option<Version>) {
        self.0.extend(version.filter(|version| version.is_worth_a_try(0)));
        while self.0.len() > MOST_VERSIONS
            || self.0.iter().map(|version| version.tokens.len()).sum::<usize>() > MOST_TOKENS
        {
            self.0.remove(0);
        }
    }
}

impl Version {
    /// Recovery from an error may reach into any declaration, so a source with one has no version.
    pub fn of(source: &str, options: &Options, found: Findings, mangled: &Mangled) -> Option<Self> {
        let tokens = found.tokens.filter(|_| mangled.errors.is_empty())?;
        let mut functions = Vec::new();
        for Parsed { function, extent, start } in found.parsed {
            let at = mangled.entities.partition_point(|entity| entity.span.start < start);
            if let Some(entity) = mangled.entities.get(at)
                && entity.span.start == start
                && !found.entangled.contains(&function)
            {
                functions.push(Standalone { extent, entity: entity.clone() });
            }
        }
        let (options, source) = (options.clone(), source.into());
        Some(Self { options, source, tokens, functions, steps: found.steps })
    }

    /// An edit that turns out to reach further is read twice, so a try must skip much of the source.
    fn is_worth_a_try(&self, edited_tokens: usize) -> bool {
        let tokens = self.functions.iter().map(|function| function.extent.tokens.len());
        3 * (tokens.sum::<usize>() - edited_tokens) > self.tokens.len()
    }

    /// Drops each function that something else may find by name. The language and the library call
    /// some that the source never mentions, as `for (int i : range)` calls `begin`. So may a choice
    /// of template arguments.
    fn keep_unmentioned(&mut self) {
        let mut counts: FxHashMap<Rc<str>, usize> =
            self.functions.iter().map(|function| (function.extent.name.clone(), 0)).collect();
        for token in self.tokens.iter() {
            if let Some(count) = counts.get_mut(&token.text) {
                *count += 1;
            }
        }
        self.functions.retain(|Standalone { extent, .. }| {
            let is_chosen =
                self.options.choices.values().any(|value| value.contains(&*extent.name));
            counts[&extent.name] == 1 && !library::has_word(&extent.name) && !is_chosen
        });
    }

    fn bytes_of(&self, Extent { tokens, .. }: &Extent) -> Span {
        self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end
    }

    /// The function that holds every byte in which `source` differs, and no directive.
    fn function_around_change(&self, source: &str) -> Option<usize> {
        let same = std::iter::zip(self.source.bytes(), source.bytes());
        let change = same.take_while(|(earlier, now)| earlier == now).count();
        let index = self
            .functions
            .iter()
            .rposition(|function| self.bytes_of(&function.extent).start <= change)?;
        let bytes = self.bytes_of(&self.functions[index].extent);
        let now = source.get(bytes.start..)?.strip_suffix(self.source.get(bytes.end..)?)?;
        (!now.contains('#') && !self.source.get(bytes)?.contains('#')).then_some(index)
    }
}

impl Edit {
    /// The tokens of each function that need not be read, unless the edit has changed a token
    /// outside its own function. A new line does, if `__LINE__` comes later.
    pub fn skippable(&self, tokens: &[Token]) -> Option<Vec<Range<usize>>> {
        let earlier = &self.earlier.tokens;
        let edited = &self.earlier.functions[self.function].extent.tokens;
        let (before, after) = (&earlier[..edited.start], &earlier[edited.end..]);
        let now_after = tokens.get(edited.start..)?.len().checked_sub(after.len())? + edited.start;
        let is_same = |(earlier, now): (&Token, &Token)| {
            earlier.text == now.text && earlier.starts_line == now.starts_line
        };
        let is_confined = before.iter().zip(tokens).all(is_same)
            && after.iter().zip(&tokens[now_after..]).all(is_same);
        let others = self.earlier.functions.iter().map(|function| &function.extent.tokens);
        let others = others.filter(|&range| range != edited);
        is_confined.then(|| others.map(|range| self.moved_tokens(range, tokens)).collect())
    }

    fn moved_tokens(&self, range: &Range<usize>, tokens: &[Token]) -> Range<usize> {
        let edited = self.earlier.functions[self.function].extent.tokens.start;
        let moved = |at: usize| match at > edited {
            true => at + tokens.len() - self.earlier.tokens.len(),
            false => at,
        };
        moved(range.start)..moved(range.end)
    }

    /// Adds the skipped functions to what was read without them. Gives nothing if the edited
    /// function, or a skipped one, is no longer standalone, or if all together might meet a limit.
    pub fn complete(self, mut now: Version, mangled: &mut Mangled) -> Option<Version> {
        now.steps += self.earlier.steps;
        if now.steps > steps_for_constants(now.source.len()) {
            return None;
        }
        let functions = &self.earlier.functions;
        let extents: Vec<_> = functions
            .iter()
            .map(|function| self.moved_tokens(&function.extent.tokens, &now.tokens))
            .collect();
        let edited_at = self.earlier.bytes_of(&functions[self.function].extent).start;
        for (index, mut function) in self.earlier.functions.into_iter().enumerate() {
            if index != self.function {
                function.extent.tokens = extents[index].clone();
                move_spans(&mut function.entity, edited_at, self.added_bytes);
                mangled.entities.push(function.entity.clone());
                now.functions.push(function);
            }
        }
        mangled.entities.sort_by_cached_key(|entity| entity.span.start);
        now.functions.sort_by_cached_key(|function| function.extent.tokens.start);
        now.keep_unmentioned();
        // Both lists are in source order.
        let mut standalone = now.functions.iter().map(|function| &function.extent.tokens);
        extents.iter().all(|extent| standalone.any(|tokens| tokens == extent)).then_some(now)
    }

    pub fn skippable_count(&self) -> usize {
        self.earlier.functions.len() - 1
    }
}

fn move_spans(entity: &mut Entity, edited_at: usize, added_bytes: isize) {
    let links = entity.symbols.iter_mut().flat_map(|symbol| &mut symbol.links);
    for span in links.map(|link| &mut link.text).chain([&mut entity.span]) {
        if span.start > edited_at {
            *span = span.start.wrapping_add_signed(added_bytes)
                ..span.end.wrapping_add_signed(added_bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Options, SourceCache, mangle_with};

    /// Whether the second source is read with a function skipped.
    fn is_reused(before: &str, after: &str) -> bool {
        let (options, mut cache) = (Options::default(), SourceCache::default());
        mangle_with(before, &options, &mut cache);
        let headers = Default::default();
        let text = crate::Text::new(after, &headers);
        crate::read_edit(text, &options, &mut cache).is_some()
    }

    #[test]
    fn only_an_edit_within_a_standalone_function_skips_the_others() {
        let source = "namespace n { void one(std::string) {} int two(int a); void six(char*); }";
        let is_reused = |from, to| is_reused(source, &source.replace(from, to));
        assert!(is_reused("two", "twelve"));
        assert!(is_reused("int a", "const std::vector<int>& a,\nint b"));
        assert!(!is_reused("two", "six"));
        assert!(!is_reused("two", "begin"));
        assert!(!is_reused("int a", "struct S* a"));
        assert!(!is_reused("int a)", "int a"));
        assert!(!is_reused("namespace n", "namespace m"));
    }

    #[test]
    fn functions_that_only_name_library_types_are_standalone() {
        let source = "struct Item {};
            void one(std::unique_ptr<Item>, const std::string&, std::function<void(int)>) {}
            void two(std::optional<Item*>, std::vector<int>, std::map<std::string, double>) {}
            void six(std::size_t) {}";
        for name in ["one", "two", "six"] {
            assert!(is_reused(source, &source.replace(name, "edited")), "{name}");
        }
    }
}
