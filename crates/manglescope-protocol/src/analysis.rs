//! What a text is, and its symbols for several options side by side.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub use manglescope_vocabulary::Assumption;
use serde::{Deserialize, Serialize};

use crate::builder::Blocks;
use crate::explanation::{Explanation, Link};
use crate::{Label, Language, Linkage, Options, Remark};

/// Reads whatever was typed or pasted: source, one symbol or a log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Analyze {
    pub text: String,
    pub included: Included,
    pub language: Language,
    /// Overrules what the text looks like.
    pub read_as: Option<ReadAs>,
    /// The panes, if the text is source.
    pub for_source: Vec<Options>,
    /// The panes, if the text is a C++ symbol. It is converted for each.
    pub for_symbol: Vec<Options>,
    /// The entity in focus. The last stands in for one that is not there.
    pub entity: usize,
    /// Moves the focus to the entity that is declared around this byte, if one is.
    pub caret: Option<usize>,
    /// For each pane, which of the entity's symbols is shown. The default is the first. A pasted
    /// symbol counts as a pane before the others.
    pub variants: Vec<usize>,
    /// Whether the symbols that are shown are explained too.
    pub explains: bool,
    /// Whether the entity in focus is given as blocks too.
    pub has_blocks: bool,
}

/// The files that a source may include. Every folder among their paths is searched.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Included {
    /// Texts by their paths, which have `/` between their parts.
    pub files: Arc<BTreeMap<String, String>>,
    /// Lists only what is in the source and in the files that it includes itself.
    pub only_named: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReadAs {
    Source,
    Log,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub kind: Kind,
    /// Whether a text that was read as source holds symbols, and so could be a log.
    pub mentions_symbols: bool,
    /// The text itself, if it is a symbol.
    pub pasted: Option<Explanation>,
    /// Those that any pane has, in source order.
    pub entities: Vec<Entity>,
    /// The one in focus.
    pub entity: usize,
    /// None, for a log or a symbol that cannot be converted.
    pub panes: Vec<Pane>,
    /// What is wrong with the text, whatever the options.
    pub errors: Vec<Remark>,
    /// Those that every pane has.
    pub notes: Vec<Remark>,
    pub assumptions: Vec<Assumption>,
    /// Another language, in which a doubtful source would be sound.
    pub likelier_language: Option<Language>,
    pub blocks: Option<Blocks>,
}

/// What a text is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Source,
    /// One symbol, at these bytes.
    Symbol(Range<usize>),
    Log(Log),
}

/// The places in a log. [`crate::log`] has the requests for its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub line_starts: Vec<usize>,
    pub symbols: Vec<Range<usize>>,
}

/// A function, variable, class or type that has symbols.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    pub name: String,
    /// Its declaration, or the `#include` that leads to it.
    pub span: Range<usize>,
    /// Its later declarations and its definition.
    pub redeclarations: Vec<Range<usize>>,
    /// Such as `api.h:12`, if it is in an included file.
    pub place: Option<String>,
    pub linkage: Linkage,
    /// For each pane, its symbols there. The main one comes first.
    pub symbols: Vec<Vec<String>>,
    /// Whether it is a `__global__` function.
    pub is_kernel: bool,
    /// Whether no other file can refer to it.
    pub is_internal: bool,
}

/// One way of mangling the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pane {
    pub options: Options,
    /// Those that not every pane has.
    pub errors: Vec<Remark>,
    /// Those that not every pane has.
    pub notes: Vec<Remark>,
    pub has_assumptions: bool,
    /// The entity in focus, if it has a symbol here.
    pub shown: Option<Shown>,
}

/// One symbol of the entity in focus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub symbol: String,
    /// What each of the entity's symbols in this pane is.
    pub labels: Vec<Label>,
    /// Which of those this is.
    pub variant: usize,
    /// Whether this instantiates a template with arguments that the source does not give.
    pub is_proposed: bool,
    /// Which bytes of the source gave which bytes of the symbol.
    pub source_links: Vec<Link>,
    /// Where it differs from the first other symbol of its scheme that a pane shows.
    pub differences: Vec<Range<usize>>,
    /// If it was asked for, and the symbol is not the pasted one again.
    pub explanation: Option<Explanation>,
}

impl Analysis {
    /// The main symbol that a pane has for an entity.
    pub fn symbol(&self, pane: usize, entity: usize) -> Option<&str> {
        Some(self.entities.get(entity)?.symbols.get(pane)?.first()?)
    }

    /// The innermost entity declared around a byte of the source. The instantiations of a template
    /// share its text, and of those the one in focus stays.
    pub fn entity_at(&self, source: &str, at: usize) -> Option<usize> {
        // A declaration's span stops before its semicolon.
        let follows_semicolon = source.get(..at).is_some_and(|before| before.ends_with(';'));
        let at = at - usize::from(follows_semicolon);
        let spans = self.entities.iter().enumerate().flat_map(|(index, entity)| {
            [&entity.span].into_iter().chain(&entity.redeclarations).map(move |span| (index, span))
        });
        let around = spans.filter(|(_, span)| span.start <= at && at <= span.end);
        let innermost = around.min_by_key(|&(entity, span)| (span.len(), entity != self.entity));
        innermost.map(|(entity, _)| entity)
    }
}
