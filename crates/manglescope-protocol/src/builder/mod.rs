//! One declaration as blocks, and changes to it. The source is the only state.

mod parts;
pub mod paths;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use self::parts::Parts;
use crate::{Language, Options};

/// The index of each child on the way from the root to a block.
pub type Path = Vec<usize>;

/// The builder's part of an analysis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blocks {
    /// The labels of what can be added to the source.
    pub starters: Vec<String>,
    /// Of the entity in focus or, where that has no blocks, of one soon after it.
    pub sheet: Option<Sheet>,
    /// For each pane, what the blocks give to its symbol.
    pub bytes: Vec<Option<Bytes>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    /// Its first child is the subject.
    pub root: Block,
    /// The byte of the source that it was read from.
    pub start: usize,
    pub language: Language,
    /// The declaration, read aloud.
    pub sentence: String,
    /// Whether the subject has a result that can be chosen.
    pub has_result: bool,
    /// Whether the name is a plain identifier, and not that of a constructor, say.
    pub has_ordinary_name: bool,
    /// Of a function that is declared in its class.
    pub access: Option<Access>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub kind: Kind,
    pub text: String,
    pub words: Vec<String>,
    pub children: Vec<Block>,
    /// Its own tokens in the source, such as the `*` of a pointer.
    pub anchor: Range<usize>,
    /// What it says before its children.
    pub label: String,
    /// What an attribute's value counts.
    pub unit: String,
    /// A parameter's default argument and comments.
    pub remainder: String,
    /// Whether it modifies a type.
    pub is_layer: bool,
    /// Whether it is a word such as `const`, or an address space.
    pub is_qualifier: bool,
}

impl Block {
    pub fn at(&self, path: &[usize]) -> Option<&Self> {
        path.iter().try_fold(self, |block, &index| block.children.get(index))
    }
}

/// What a block is, and what its `text` holds. [`Parts`] names its children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// The result of a constructor, or of a fragment that gives none.
    #[default]
    Absent,
    /// `unsigned long` or `std::vector`, over its template arguments.
    Name,
    /// Names, with the text between them.
    Nested,
    /// `_Atomic` or Numba's `Tuple`, over what is in its parentheses.
    Call,
    /// A bound, a size or an argument that is no type.
    Value,
    /// A parameter that blocks cannot show, as it was written.
    Verbatim,
    Ellipsis,
    /// `*`, `&` or `&&`, over a type.
    Pointer,
    /// Over the member's type and the class.
    MemberPointer,
    /// A word such as `const` or `__global`, over a type.
    Qualifier,
    /// `vector_size`, `ext_vector_type` or `address_space`, over a type and a value.
    Attribute,
    /// Over the element and the bound.
    Array,
    /// Over the result and the parameters. The words are those that follow them, and the convention.
    Function,
    /// Its name, over its type.
    Parameter,
    /// The name of a conversion function, over the type.
    Conversion,
    /// Over a nested name and a function. The words are those before it, such as `static`.
    Declaration,
    /// The same for Numba. The words are the settings after it.
    Signature,
    /// Over template parameters. With none, there is no template.
    Head,
    /// `class T`, over its default if it has one.
    TemplateParameter,
    /// A namespace or a class around the declaration, over its head. The one word is its keyword.
    Scope,
    /// The root: over the subject, its head, and its scopes from the outermost in.
    Sheet,
}

/// What a palette is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Slot {
    /// A type or an argument.
    Type,
    /// The declared name.
    Name,
    /// The words of the subject.
    Traits,
    /// A new scope.
    Scope,
    /// A new parameter of a head.
    Head,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Access {
    Public,
    Protected,
    Private,
}

impl Access {
    pub const ALL: [Self; 3] = [Self::Public, Self::Protected, Self::Private];

    pub fn keyword(self) -> &'static str {
        ["public", "protected", "private"][self as usize]
    }
}

/// A symbol, shared out among blocks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bytes {
    pub symbol: String,
    pub contributions: Vec<Contribution>,
}

/// What one block gives to a symbol.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contribution {
    pub path: Path,
    /// With those of its children.
    pub whole: Range<usize>,
    /// Without them.
    pub own: String,
}

/// A block of a source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub source: String,
    pub language: Language,
    /// [`Sheet::start`].
    pub start: usize,
    pub path: Path,
}

/// Lists what a palette offers at a block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListOffers {
    pub place: Place,
    pub slot: Slot,
    pub query: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offers {
    /// By group or, for a query, the best first.
    pub offers: Vec<Offer>,
    /// Those of removing and shifting that the block allows.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub group: String,
    pub label: String,
    /// What it would write, where the label does not say.
    pub code: String,
    /// Why it cannot be chosen here.
    pub refusal: Option<String>,
    /// For a word, whether the function has it.
    pub is_on: bool,
}

/// Changes a block, unless the blocks' rules or the front end refuse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EditBlocks {
    pub place: Place,
    pub edit: Edit,
    /// The panes in which the result must have a symbol.
    pub panes: Vec<Options>,
    /// The entity in focus.
    pub entity: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    /// Takes an offer of a query: the one with this group and label, or else the best.
    Choose {
        slot: Slot,
        query: String,
        offer: Option<(String, String)>,
    },
    /// Gives a list a new item.
    Add,
    /// Gives it another text.
    Rename(String),
    /// Gives a function or a declaration a word, or takes the word away.
    Toggle(String),
    /// Peels a layer off its type, or else takes it out of its list.
    Remove,
    /// Swaps the item of a list that it is in with the one before or after.
    Shift {
        forward: bool,
    },
    /// Puts a Numba function in one more module.
    AddModule,
    Access(Access),
    /// Puts a lambda that only the device sees before this one.
    DeviceLambda,
}

/// Adds one of [`Blocks::starters`] to a source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StartDeclaration {
    pub source: String,
    pub language: Language,
    pub starter: usize,
    pub panes: Vec<Options>,
}

/// A source after a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edited {
    pub source: String,
    /// The entity that was changed.
    pub entity: usize,
    pub sheet: Option<Sheet>,
    /// The block to go on from.
    pub focus: Path,
}

/// Finds a source that blocks can show for a symbol.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenSymbol {
    pub symbol: String,
    /// For a target of the symbol's own scheme.
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub source: String,
    /// Those that the symbol needs.
    pub options: Options,
    /// Which of the source's entities has the symbol.
    pub entity: usize,
    /// Which of that entity's symbols it is.
    pub variant: usize,
    /// The symbol of the source, where it is not the one that was opened.
    pub differs: Option<String>,
}
