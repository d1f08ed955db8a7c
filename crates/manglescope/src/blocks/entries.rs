//! The entries of `palette.txt` for a language.

use manglescope_frontend::Class;
use manglescope_vocabulary::target::ExtendedType;

use super::sheet::unused;
use super::tokens::Tokens;
use crate::Language;

/// `[LANGUAGES USE: Title]` begins a group. An entry is `code | label | other words to find it by`,
/// or several codes with `;` between them. `$` is the block that is wrapped, `@` a new name, and `%`
/// the name of the class.
const PALETTE: &str = include_str!("palette.txt");

/// What the entries of a group are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Type,
    /// It stands for the types that the source declares.
    Own,
    /// An argument that is no type.
    Value,
    /// The parameter `...`.
    Dots,
    /// A word after a function's parameters, or its convention.
    Trait,
    /// A word before a declaration.
    Word,
    Name,
    Scope,
    /// A template parameter.
    Head,
    /// A whole declaration to start from.
    New,
}

impl Usage {
    fn named(word: &str) -> Self {
        match word {
            "type" => Self::Type,
            "own" => Self::Own,
            "value" => Self::Value,
            "dots" => Self::Dots,
            "trait" => Self::Trait,
            "word" => Self::Word,
            "name" => Self::Name,
            "scope" => Self::Scope,
            "head" => Self::Head,
            "new" => Self::New,
            _ => unreachable!("palette.txt has no other use"),
        }
    }
}

pub(super) struct Entry {
    pub group: &'static str,
    pub usage: Usage,
    pub code: &'static str,
    pub label: &'static str,
    pub keywords: &'static str,
}

pub(super) fn entries(language: Language) -> Vec<Entry> {
    let letters: &[char] = match language {
        Language::Numba => &['n'],
        _ if language.is_opencl() => &['o'],
        _ if language.is_sycl() => &['s'],
        Language::CudaHost | Language::CudaDevice => &['c', 'u'],
        Language::HipHost | Language::HipDevice => &['c', 'h'],
        _ => &['c'],
    };
    let (mut languages, mut usage, mut group, mut entries) = ("", Usage::Type, "", Vec::new());
    for line in PALETTE.lines().filter(|line| !line.is_empty()) {
        if let Some((kind, title)) =
            line.strip_prefix('[').and_then(|header| header.split_once(": "))
        {
            let (codes, word) = kind.split_once(' ').unwrap_or_default();
            (languages, usage, group) = (codes, Usage::named(word), title.trim_end_matches(']'));
        } else if languages.contains(letters) {
            let mut fields = line.split(" | ");
            let [codes, label, keywords] = [(); 3].map(|()| fields.next().unwrap_or_default());
            let add = |code| entries.push(Entry { group, usage, code, label, keywords });
            if usage == Usage::New {
                [codes].into_iter().for_each(add)
            } else {
                codes.split("; ").for_each(add)
            }
            if group == "Extended types" && keywords.is_empty() {
                entries.extend(ExtendedType::all().map(|ty| Entry {
                    group,
                    usage,
                    code: ty.name(),
                    label: "",
                    keywords: "float",
                }));
            }
        }
    }
    entries
}

/// What can be added to a source: the label of each, the new source, and where its entity starts.
pub fn starters(
    source: &str,
    language: Language,
) -> Vec<(&'static str, impl Fn() -> (String, usize))> {
    let starter = |entry: Entry| {
        (entry.label, move || {
            let mut text = source.trim_end().to_owned();
            if let Some(end) = open_end(&text).filter(|_| language != Language::Numba) {
                text.insert(end, ';');
            }
            let added =
                entry.code.replace('@', &unused(source, entry.keywords)).replace("\\n", "\n");
            text.extend([if text.is_empty() { "" } else { "\n" }, &added]);
            let start = text.len() - added.len() + added.find("__builtin").unwrap_or(0);
            (text, start)
        })
    };
    entries(language).into_iter().filter(|entry| entry.usage == Usage::New).map(starter).collect()
}

/// Where a fragment lacks its `;`, which it needs once something follows.
fn open_end(source: &str) -> Option<usize> {
    let last = Tokens::new(source).all.into_iter().rfind(|token| token.class != Class::Comment)?;
    (!matches!(last.text, ";" | "{" | "}")).then(|| last.end())
}
