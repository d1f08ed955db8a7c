//! What the user has given and chosen: all that a permalink holds.

use std::rc::Rc;

use manglescope_protocol::analysis::ReadAs;
use manglescope_protocol::picture::Look;
use manglescope_protocol::target::{Compiler, ExtendedType, Target};
use manglescope_protocol::{Bf16, Language, Options, Stdlib};

use crate::examples;
use crate::targets::sides::{Program, row_options};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Explore,
    Targets,
    Diff,
    Learn,
}

impl View {
    pub const ALL: [Self; 4] = [Self::Explore, Self::Targets, Self::Diff, Self::Learn];

    pub fn title(self) -> &'static str {
        ["Explore", "Targets", "Diff", "Learn"][self as usize]
    }
}

/// A row of the Targets view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub target: &'static Target,
    pub compiler: Compiler,
    /// `None` is what the compiler writes.
    pub bf16: Option<Bf16>,
    /// `None` follows the page's choice: see [`Document::library_for`].
    pub stdlib: Option<Stdlib>,
}

impl Row {
    pub fn new(target: &'static Target) -> Self {
        Self { target, compiler: Compiler::default(), bf16: None, stdlib: None }
    }
}

/// Which of the results Explore shows in detail.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    pub entity: usize,
    /// Among the symbols shown side by side.
    pub pane: usize,
    /// For each of those, which of the entity's symbols it is.
    pub variants: [usize; MOST_CARDS],
    /// In a log, the byte at which the open symbol begins.
    pub at: Option<usize>,
}

/// A pasted symbol and its two conversions.
pub const MOST_CARDS: usize = 3;

impl Focus {
    /// The same pane, on the main symbol of an entity.
    pub fn on_entity(self, entity: usize) -> Self {
        if entity == self.entity {
            self
        } else {
            Self { entity, pane: self.pane, ..Self::default() }
        }
    }

    /// The same entity, on one of its symbols in a pane.
    pub fn on_symbol(mut self, pane: usize, variant: usize) -> Self {
        self.pane = pane;
        self.variants.get_mut(pane).into_iter().for_each(|own| *own = variant);
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub view: View,
    pub input: Rc<str>,
    /// Overrules what the input looks like.
    pub read_as: Option<ReadAs>,
    /// Its target is always an Itanium one.
    pub options: Options,
    pub msvc_target: &'static Target,
    pub focus: Focus,
    /// Of the symbol in focus. It starts afresh whenever that may be another symbol.
    pub look: Rc<Look>,
    /// `None` is readable for a long symbol, and otherwise exact.
    pub readable: Option<bool>,
    /// Whether a long text says "where T = …".
    pub names_repeats: bool,
    /// `None` shows that of a long symbol only.
    pub shows_diagram: Option<bool>,
    pub rows: Vec<Row>,
    /// The two rows of "Do the names agree?".
    pub pair: [usize; 2],
    pub charted: ExtendedType,
    pub diff: [Rc<str>; 2],
    /// That of Diff's declarations. Explore's would change them with nothing on screen to say so.
    pub diff_language: Language,
    /// Which of a listing's nearest symbols is compared.
    pub candidate: usize,
    pub lesson: Option<String>,
    pub rule: Option<String>,
    /// The symbol that Learn makes an exercise of.
    pub quiz: Option<Rc<str>>,
    /// One line from whoever shared the link.
    pub caption: String,
    pub is_embedded: bool,
}

const FIRST_ROWS: [&str; 7] = [
    "x86_64-linux-gnu",
    "aarch64-linux-gnu",
    "arm64-apple-macos",
    "riscv64-linux-gnu",
    "nvptx64-nvidia-cuda",
    "amdgcn-amd-amdhsa",
    "x86_64-pc-windows-msvc",
];
/// Among those, the two whose names must agree and, with `__bf16`, do not.
const HOST_AND_GPU: [usize; 2] = [1, 4];
pub const MOST_ROWS: usize = 40;
pub const CAPTION_LETTERS: usize = 200;

impl Default for Document {
    fn default() -> Self {
        let targets = FIRST_ROWS.into_iter().filter_map(Target::find);
        Self {
            view: View::Explore,
            input: examples::starter(Language::Cxx).into(),
            read_as: None,
            options: Options::default(),
            msvc_target: targets.clone().find(|target| target.is_msvc()).unwrap_or_default(),
            focus: Focus::default(),
            look: Rc::default(),
            readable: None,
            names_repeats: true,
            shows_diagram: None,
            rows: targets.map(Row::new).collect(),
            pair: HOST_AND_GPU,
            charted: ExtendedType::default(),
            diff: examples::FIRST_DIFF.map(Rc::from),
            diff_language: Language::Cxx,
            candidate: 0,
            lesson: None,
            rule: None,
            quiz: None,
            caption: String::new(),
            is_embedded: false,
        }
    }
}

impl Document {
    pub fn text_bytes(&self) -> usize {
        [&self.input].into_iter().chain(&self.diff).chain(&self.quiz).map(|text| text.len()).sum()
    }

    /// Whether the two have the same texts and options, whatever is looked at in each.
    pub fn has_content_of(&self, other: &Self) -> bool {
        let is_same = |a: &Rc<str>, b: &Rc<str>| Rc::ptr_eq(a, b) || a == b;
        is_same(&self.input, &other.input)
            && self.diff.iter().zip(&other.diff).all(|(a, b)| is_same(a, b))
            && (&self.options, self.msvc_target, &self.rows, self.read_as)
                == (&other.options, other.msvc_target, &other.rows, other.read_as)
    }

    /// Takes a text that has nothing to do with the last, so what was chosen in that goes too.
    pub fn replace_input(&mut self, text: Rc<str>) {
        (self.input, self.read_as, self.focus) = (text, None, Focus::default());
        self.caption.clear();
    }

    pub fn set_caption(&mut self, text: &str) {
        let on_one_line = |letter: char| if letter.is_control() { ' ' } else { letter };
        self.caption = text.chars().take(CAPTION_LETTERS).map(on_one_line).collect();
    }

    /// Takes options for a target of either scheme, and gives the pane of a source that has them.
    pub fn adopt(&mut self, mut options: Options) -> usize {
        let is_msvc = options.target.is_msvc() && options.language == Language::Cxx;
        if is_msvc {
            self.msvc_target = std::mem::replace(&mut options.target, self.options.target);
        }
        // The targets that can have MSVC's library have it already.
        options.stdlib.take_if(|&mut library| library == Stdlib::Msvc);
        self.options = options;
        usize::from(is_msvc)
    }

    /// The same document for a pasted C++ symbol, which no other language can write again.
    pub fn as_cxx(&self) -> Self {
        let (mut document, mut options) = (self.clone(), self.options.clone());
        options.language = Language::Cxx;
        if options.compiler.is_khronos() {
            options.compiler = Compiler::default();
        }
        document.options = Options::default();
        document.adopt(options);
        document
    }

    /// The options for a declaration in Diff.
    pub fn diff_options(&self) -> Options {
        if self.diff_language == self.options.language {
            self.options.clone()
        } else {
            self.as_cxx().options.in_language(self.diff_language)
        }
    }

    /// The page's library also replaces the same default on other targets, unless a row has its own.
    pub fn library_for(&self, row: &Row) -> Stdlib {
        let own = row.target.default_stdlib();
        let chosen = self.options.stdlib.filter(|_| own == self.options.target.default_stdlib());
        row.stdlib.or(chosen).unwrap_or(own)
    }

    /// Takes a row's options for the page, and leaves every row the library that it had.
    pub fn open_row(&mut self, row: &Row) {
        let before = self.clone();
        let pane = self.adopt(row_options(&before, Program::of(&before), row));
        self.focus = Focus { entity: self.focus.entity, pane, ..Focus::default() };
        for (index, row) in before.rows.iter().enumerate() {
            if self.library_for(row) != before.library_for(row) {
                self.rows[index].stdlib = Some(before.library_for(row));
            }
        }
    }

    pub fn options_for(&self, row: &Row) -> Options {
        let mut options = self.options.clone();
        let stdlib = Some(self.library_for(row)).filter(|&own| own != row.target.default_stdlib());
        (options.target, options.compiler, options.bf16, options.stdlib) =
            (row.target, row.compiler, row.bf16, stdlib);
        options
    }

    pub fn set_language(&mut self, language: Language) {
        let old = self.options.language;
        if *self.input == *examples::starter(old) || self.input.is_empty() {
            self.input = examples::starter(language).into();
        }
        if language.is_opencl() != old.is_opencl() {
            let triple = if language.is_opencl() { "spir64" } else { FIRST_ROWS[0] };
            self.options = Options::for_target(triple).unwrap_or_default();
        }
        let mut options = self.options.in_language(language);
        if !language.has_compiler(options.compiler) {
            options.compiler = Compiler::default();
        }
        // A Windows host may have been chosen, which in C++ is the other pane's target.
        self.options.target = Default::default();
        self.adopt(options);
        self.focus = Focus::default();
    }
}

/// A textarea holds only line feeds, and offsets into the text must agree with it.
pub fn as_typed(text: &str) -> Rc<str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}
