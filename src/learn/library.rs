//! The texts of `texts/`, joined to the engine's rules. docs/learn.md has their format.

use manglescope_protocol::Options;
use manglescope_protocol::explanation::Rule;
use manglescope_protocol::learn::{ListRules, Rules};

use crate::permalink;
use crate::state::Document;

const LESSONS: &str = concat!(
    include_str!("texts/lessons.txt"),
    "\n",
    include_str!("texts/thunks.txt"),
    "\n",
    include_str!("texts/kernels.txt"),
    "\n",
    include_str!("texts/templates.txt"),
    "\n",
    include_str!("texts/link-errors.txt")
);
const PRACTICE: &str = include_str!("texts/practice.txt");
const SHEET: &str = include_str!("texts/sheet.txt");
const REFERENCE: &str = include_str!("texts/reference.txt");

/// A lesson, a level of practice, or a part of the reference's data.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Section {
    pub id: &'static str,
    pub title: &'static str,
    body: &'static str,
}

/// Lines between blank ones. A paragraph has no `kind`; any other block begins `@kind arguments`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Block {
    pub kind: &'static str,
    pub arguments: &'static str,
    pub body: &'static str,
}

/// One of a rule's fixed codes, and what the engine says of it.
pub struct Code {
    pub rule: &'static str,
    pub code: &'static str,
    pub meaning: String,
}

pub struct Library {
    pub start: Section,
    pub lessons: Vec<Section>,
    pub levels: Vec<Section>,
    /// The grammar that every level shares.
    pub words: Section,
    pub rules: Vec<Rule>,
    pub codes: Vec<Code>,
    pub choices: Section,
    pub sheet: Vec<Section>,
}

fn cut(text: &'static str, separator: &str) -> (&'static str, &'static str) {
    text.split_once(separator).unwrap_or((text, ""))
}

fn sections(text: &'static str) -> Vec<Section> {
    let section = |text| {
        let (heading, body) = cut(text, "\n");
        let (id, title) = cut(heading, " | ");
        Section { id, title, body: body.trim() }
    };
    text.trim_start_matches("# ").split("\n# ").map(section).collect()
}

/// The title of a lesson or a level.
pub fn title(id: &str) -> Option<&'static str> {
    let mut all = [LESSONS, PRACTICE].into_iter().flat_map(sections);
    all.find(|section| section.id == id).map(|section| section.title)
}

impl Section {
    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        self.body.split("\n\n").map(|text| match text.strip_prefix('@') {
            Some(text) => {
                let (heading, body) = cut(text, "\n");
                let (kind, arguments) = cut(heading, " ");
                Block { kind, arguments, body }
            }
            None => Block { body: text, ..Block::default() },
        })
    }

    pub fn summary(&self) -> &'static str {
        cut(self.body, "\n").0
    }

    pub fn exercises(&self) -> impl Iterator<Item = Block> + use<> {
        self.blocks().filter(|block| matches!(block.kind, "read" | "write"))
    }

    pub fn links_to(&self, rule: &str) -> bool {
        self.body.contains(&format!("]({rule})"))
    }
}

impl Block {
    pub fn source(&self) -> &'static str {
        cut(self.body, "\n= ").0
    }

    /// A block without a source is its symbol.
    pub fn symbol(&self) -> &'static str {
        cut(self.body.rsplit("\n= ").next().unwrap_or_default(), "\n").0
    }

    /// What follows the line of a `@log` that has its causes.
    pub fn listing(&self) -> &'static str {
        cut(cut(self.body, "\n= ").1, "\n").1
    }

    pub fn hint(&self) -> &'static str {
        cut(self.body, "\n? ").1
    }

    pub fn prompt(&self) -> &'static str {
        cut(self.arguments, "| ").1
    }

    /// Keys as a permalink has them.
    pub fn keys(&self) -> &'static str {
        self.arguments.split(' ').find(|word| word.contains('=')).unwrap_or_default()
    }
}

/// The options that some permalink keys give, for a target of either scheme.
pub fn options(keys: &str) -> Options {
    let Document { mut options, focus, msvc_target, .. } = permalink::read(keys).0;
    if focus.pane == 1 {
        options.target = msvc_target;
    }
    options
}

/// Each code of the reference, in the block of its rule.
fn codes() -> impl Iterator<Item = (Block, &'static str)> {
    let blocks = sections(REFERENCE)[0].blocks();
    blocks.flat_map(|block| block.body.split(' ').map(move |code| (block, code)))
}

impl Library {
    /// Asks for the rules, and for what each code means in the symbol that its block puts it in.
    pub fn request() -> ListRules {
        let piece = |(block, code): (Block, &str)| {
            let start = block.arguments.find("{}").unwrap_or_default();
            (block.arguments.replace("{}", code), start..start + code.len())
        };
        ListRules { pieces: codes().map(piece).collect() }
    }

    pub fn new(Rules { rules, meanings }: Rules) -> Self {
        let (mut lessons, mut levels) = (sections(LESSONS), sections(PRACTICE));
        let code = |((block, code), meaning): ((Block, _), String)| Code {
            rule: block.kind,
            code,
            meaning: meaning.trim_start_matches("the type ").to_owned(),
        };
        Self {
            start: lessons.remove(0),
            words: levels.pop().unwrap_or_default(),
            lessons,
            levels,
            rules,
            codes: codes().zip(meanings).map(code).collect(),
            choices: sections(REFERENCE)[1],
            sheet: sections(SHEET),
        }
    }

    /// The codes of a block `@codes RULE CODE...`.
    pub fn listed_codes(&self, block: &Block) -> impl Iterator<Item = &Code> + use<'_> {
        let (rule, words) = cut(block.arguments, " ");
        let find =
            move |word| self.codes.iter().find(|code| (code.rule, code.code) == (rule, word));
        words.split(' ').filter_map(find)
    }

    pub fn rule(&self, id: &str) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.id == id)
    }
}
