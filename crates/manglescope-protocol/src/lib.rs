//! The requests that the engine answers, and its answers, as plain serde data.
//!
//! A request holds all that its answer depends on, so any session can answer it, and a new one can
//! take the place of one that has died. Places are ranges of UTF-8 bytes. Sentences have code
//! between backticks.
//!
//! The page sends these as postcard, which does not describe itself. So no type here may use
//! serde's `flatten`, `untagged`, `tag` or `skip_serializing_if`.

pub mod analysis;
pub mod binaries;
pub mod builder;
pub mod builtins;
pub mod compilers;
pub mod diff;
pub mod explanation;
pub mod layout;
pub mod learn;
pub mod log;
pub mod overview;
pub mod picture;
pub mod why;

use std::ops::Range;

pub use manglescope_vocabulary::{
    Bf16, Label, Language, Linkage, Options, Stdlib, Topic, target, tokens,
};
use serde::{Deserialize, Serialize};

/// A request of one kind, which has an answer of one type.
pub trait Ask: Into<Request> {
    type Answer;

    /// The answer in a response, unless the response is to another kind of request.
    fn answer(response: Response) -> Option<Self::Answer>;
}

macro_rules! requests {
    ($($module:ident::$name:ident => $answer:ty,)*) => {
        /// Any request.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Request {
            $($name($module::$name),)*
        }

        /// The answer to the request of the same name.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Response {
            $($name(Box<$answer>),)*
        }

        $(
            impl From<$module::$name> for Request {
                fn from(request: $module::$name) -> Self {
                    Self::$name(request)
                }
            }

            impl Ask for $module::$name {
                type Answer = $answer;

                fn answer(response: Response) -> Option<$answer> {
                    let Response::$name(answer) = response else { return None };
                    Some(*answer)
                }
            }
        )*
    };
}

requests! {
    analysis::Analyze => analysis::Analysis,
    binaries::ListSymbols => binaries::Inventory,
    binaries::ReadBinary => Result<binaries::Binary, String>,
    builder::EditBlocks => Result<builder::Edited, String>,
    builder::ListOffers => builder::Offers,
    builder::OpenSymbol => Option<builder::Opening>,
    builder::StartDeclaration => Result<builder::Edited, String>,
    builtins::DescribeBuiltin => builtins::Description,
    builtins::SearchBuiltins => Vec<builtins::Builtin>,
    compilers::CompareCompilers => Vec<compilers::Run>,
    diff::Compare => Result<diff::Comparison, diff::Refusal>,
    explanation::Explain => explanation::Explanation,
    layout::LayOut => Option<layout::ClassLayout>,
    learn::CheckAnswer => Option<learn::Mistake>,
    learn::FindReaders => Vec<String>,
    learn::ListRules => learn::Rules,
    learn::PickExercise => Option<learn::Exercise>,
    log::DemangleLines => Vec<Vec<log::Stretch>>,
    log::DemangleText => String,
    why::Diagnose => Option<why::Verdict>,
}

/// An error or a note, with the bytes of the input that it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    /// In lower case, with no full stop.
    pub message: String,
    pub span: Range<usize>,
}

/// How much of a long request is done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub done: usize,
    pub all: usize,
}
