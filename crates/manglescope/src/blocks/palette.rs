//! What can be chosen at each place of a sheet.

use super::change::HOLE;
use super::entries::{Entry, Usage, entries};
use super::names::{Names, Visible};
use super::ranking::{Rank, rank, rank_as_typed};
use super::read::Reader;
use super::rules::{Declared, exclude_each_other};
use super::tokens::Tokens;
use super::{Block, Change, Kind, Parts, Path, Sheet, Slot, is_identifier, paths, python};
use crate::Language;
use crate::sorting::sort_by_key;

/// Of the source's own types that match a query.
const MOST_OWN: usize = 50;
const TYPED: &str = "As typed";

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub group: &'static str,
    pub label: String,
    /// What it would write, where the label does not say.
    pub code: String,
    pub path: Path,
    pub change: Change,
    /// Why it cannot be chosen here.
    pub refusal: Option<&'static str>,
    /// For a word, whether the function has it.
    pub is_on: bool,
}

impl Sheet {
    fn parse(&self, code: &str, is_argument: bool) -> Option<Block> {
        if self.language == Language::Numba {
            return python::whole_item(code).filter(|item| is_argument || item.kind != Kind::Value);
        }
        let mut reader = Reader::new(code, self.language.is_opencl());
        let block = if is_argument { reader.argument("") } else { reader.type_id()? };
        (reader.tokens.at_end() && !code.is_empty()).then_some(block)
    }

    /// What a new parameter or argument is until another is chosen.
    pub fn new_item(&self, list: &Block) -> Block {
        let ty =
            Block::leaf(Kind::Name, if self.language == Language::Numba { "int64" } else { "int" });
        if list.kind == Kind::Function { Block::parameter(ty) } else { ty }
    }

    /// The label and the code of each type that the source has declared where the subject is.
    fn own_types(&self, is_argument: bool, query: &str) -> Vec<(String, String)> {
        let start = self.subject().anchor.start;
        if self.language == Language::Numba {
            let name = |line: &str| Some(line.split_once("= mangling_args")?.0.trim().to_owned());
            let names = self.source[..start].lines().filter_map(name);
            return names.map(|name| (name.clone(), name)).collect();
        }
        let mut reader = Reader::new(&self.source, false);
        let names = Names::up_to(&reader.tokens, start);
        let ranked = |own: Visible| Some((rank(query, &own.name, "", "In this source")?, own));
        let mut found: Vec<_> = names.visible_types().filter_map(ranked).collect();
        sort_by_key(&mut found, |(rank, own)| (*rank, !own.is_parameter));
        let mut types = Vec::new();
        for (_, Visible { name, head, is_pack, .. }) in found.into_iter().take(MOST_OWN) {
            let head = head.and_then(|start| {
                reader.tokens.seek(start);
                reader.head()
            });
            match head {
                Some(head) => types.extend(
                    first_arguments(&head).map(|own| (name.clone(), format!("{name}<{own}>"))),
                ),
                None if is_pack && is_argument => types.push((name.clone(), format!("{name}..."))),
                None => types.push((name.clone(), name)),
            }
        }
        types
    }

    /// Another address space or access that the type at a path has, which a new one replaces.
    fn rival(&self, path: &[usize], new: &Block) -> Option<Path> {
        let qualifier =
            |path: &[usize]| self.root.at(path).filter(|block| block.kind == Kind::Qualifier);
        let mut path = path.to_vec();
        while qualifier(path.split_last()?.1).is_some() {
            path.pop();
        }
        while qualifier(&path).map(|old| old.text == new.text || !exclude_each_other(old, new))? {
            path = paths::inner(&path);
        }
        (new.kind == Kind::Qualifier && new.hole().is_some()).then_some(path)
    }

    /// What can be done at a block, with the best matches for a query first.
    pub fn offers(&self, path: &[usize], slot: Slot, query: &str) -> Vec<Offer> {
        let parent_path = &path[..path.len().saturating_sub(1)];
        let (Some(block), Some(parent)) = (self.root.at(path), self.root.at(parent_path)) else {
            return Vec::new();
        };
        // The parts of a nested name are one type.
        if slot == Slot::Type && parent.kind == Kind::Nested {
            return self.offers(parent_path, slot, query);
        }
        let (query, parent) = (query.trim(), parent.kind);
        let mut offers =
            Offers { sheet: self, path, block, parent, slot, query, found: Vec::new() };
        let mut entries = entries(self.language);
        // Only a template of the user's own can take a type where it has a value.
        if block.kind == Kind::Value {
            let values = entries.iter().position(|entry| entry.usage == Usage::Value).unwrap_or(0);
            entries.rotate_left(values);
            entries.retain(|entry| entry.usage == Usage::Value || parent == Kind::Name);
        }
        entries.iter().for_each(|entry| offers.add_entry(entry));
        offers.add_typed();
        sort_by_key(&mut offers.found, |(rank, _)| *rank);
        offers.found.into_iter().map(|(_, offer)| offer).collect()
    }
}

/// Arguments for a template of the user's, around the block that it is chosen at.
fn first_arguments(head: &Block) -> Option<String> {
    let mut arguments = Vec::new();
    for parameter in head.items() {
        let has_default =
            matches!(parameter.parts(), Parts::TemplateParameter { default: Some(_) });
        if !arguments.is_empty() && (has_default || parameter.text.contains("...")) {
            break;
        }
        arguments.push(match Tokens::new(&parameter.text).ahead(0) {
            "template" => return None,
            "class" | "typename" if arguments.contains(&HOLE) => "int",
            "class" | "typename" => HOLE,
            "bool" => "true",
            _ => "4",
        });
    }
    Some(arguments.join(", "))
}

/// The offers at one block.
struct Offers<'a> {
    sheet: &'a Sheet,
    path: &'a [usize],
    block: &'a Block,
    parent: Kind,
    slot: Slot,
    query: &'a str,
    found: Vec<(Rank, Offer)>,
}

/// How an offer is shown.
struct Shown<'a> {
    group: &'static str,
    /// If it is empty, the code stands for it.
    label: &'a str,
    code: &'a str,
}

impl Offers<'_> {
    fn is_argument(&self) -> bool {
        matches!(self.parent, Kind::Name | Kind::TemplateParameter)
            || self.parent == Kind::Call && self.sheet.language == Language::Numba
    }

    fn can_wrap(&self) -> bool {
        !matches!(self.block.kind, Kind::Absent | Kind::Value | Kind::Verbatim | Kind::Ellipsis)
    }

    fn add_entry(&mut self, entry: &Entry) {
        let (sheet, &Entry { group, label, keywords, .. }) = (self.sheet, entry);
        if (self.slot, entry.usage) == (Slot::Type, Usage::Own) {
            for (label, code) in sheet.own_types(self.is_argument(), self.query) {
                let code = if self.can_wrap() { code } else { code.replace(HOLE, "int") };
                let change = sheet.parse(&code, code.ends_with("...")).map(Change::Put);
                self.add_matching(
                    Shown { group, label: &label, code: &code },
                    "",
                    self.here(change),
                );
            }
            return;
        }
        let class = Declared::of(&sheet.root).and_then(|declared| declared.class);
        let code = match entry.usage {
            Usage::Head => entry.code.replace('@', &sheet.unused(keywords)),
            _ if entry.code.starts_with("operator") => entry.code.to_owned(),
            _ => entry.code.replace('%', class.unwrap_or("Widget")),
        };
        let change = self.change_for(entry, &code, class.is_some());
        let keywords = if entry.usage == Usage::Head { "" } else { keywords };
        self.add_matching(Shown { group, label, code: &code }, keywords, change);
    }

    fn here(&self, change: Option<Change>) -> Option<(Path, Change)> {
        Some((self.path.to_vec(), change?))
    }

    /// What an entry does, and to which block, if it belongs here.
    fn change_for(&self, entry: &Entry, code: &str, is_member: bool) -> Option<(Path, Change)> {
        let (sheet, toggle) = (self.sheet, || Change::Toggle(code.to_owned()));
        let put = |kind, text| Change::Put(Block::leaf(kind, text));
        self.here(Some(match (self.slot, entry.usage) {
            (Slot::Type, Usage::Type) if self.can_wrap() || !code.contains(HOLE) => {
                let new = sheet.parse(code, false)?;
                match sheet.rival(self.path, &new) {
                    Some(rival) => return Some((rival, Change::Rename(new.text))),
                    None => Change::Put(new),
                }
            }
            (Slot::Type, Usage::Value) if self.is_argument() => {
                Change::Put(sheet.parse(code, true)?)
            }
            (Slot::Type, Usage::Dots)
                if self.parent == Kind::Parameter && !paths::is_outermost(self.path) =>
            {
                put(Kind::Ellipsis, code)
            }
            (Slot::Type, Usage::Trait) if self.block.kind == Kind::Function => toggle(),
            (Slot::Traits, Usage::Trait) if sheet.subject().kind == Kind::Declaration => {
                return Some((paths::FUNCTION.to_vec(), toggle()));
            }
            (Slot::Traits, Usage::Word) => return Some((paths::SUBJECT.to_vec(), toggle())),
            (Slot::Name, Usage::Name) if entry.label == "conversion" => Change::Put(Block::new(
                Kind::Conversion,
                "operator",
                vec![sheet.new_item(self.block)],
            )),
            // With no class to take its name from, it is refused as a destructor is.
            (Slot::Name, Usage::Name) if entry.label == "constructor" && !is_member => {
                put(Kind::Name, "~")
            }
            (Slot::Name, Usage::Name) => {
                Change::Put(Block::leaf(Kind::Name, &code.replace('@', &sheet.unused("run"))))
            }
            (Slot::Scope, Usage::Scope) => Change::Enclose(entry.code),
            (Slot::Head, Usage::Head) => {
                Change::Append(Reader::new(code, false).template_parameter())
            }
            _ => return None,
        }))
    }

    fn add_matching(&mut self, shown: Shown, keywords: &str, change: Option<(Path, Change)>) {
        // The hole is shown as `T`, but is not found by that.
        let code = shown.code.replace(HOLE, "");
        let label = if shown.label.is_empty() { &code } else { shown.label };
        let whole = if code == shown.code { &code } else { "" };
        let others = [&code, keywords, shown.group].join(" ");
        if let Some(rank) = rank(self.query, label, whole, &others) {
            self.add(rank, shown, change);
        }
    }

    fn add(&mut self, rank: Rank, shown: Shown, change: Option<(Path, Change)>) {
        let Some((path, change)) = change else { return };
        if let Some((known, _)) = self.found.iter_mut().find(|(_, offer)| offer.change == change) {
            return *known = rank.min(*known);
        }
        let refusal = match change {
            Change::Enclose(_) => self.sheet.apply(&path, &change).err(),
            _ => self.sheet.changed(&path, &change).err(),
        };
        let has = |word: &str| self.sheet.root.at(&path).is_some_and(|block| block.has(word));
        let is_on = matches!(&change, Change::Toggle(word) if has(word));
        let code = shown.code.replace(HOLE, "T");
        let (label, code) = match shown.label {
            label if label.is_empty() || label == code => (code, String::new()),
            label => (label.to_owned(), code),
        };
        self.found
            .push((rank, Offer { group: shown.group, label, code, path, change, refusal, is_on }));
    }

    /// The query may itself be a type, a template's name or a setting.
    fn add_typed(&mut self) {
        let (sheet, query) = (self.sheet, self.query);
        let is_python = sheet.language == Language::Numba;
        let typed = |code| Shown { group: TYPED, label: "", code };
        if self.slot == Slot::Traits && is_python && query.contains('=') {
            let toggle = (paths::SUBJECT.to_vec(), Change::Toggle(query.to_owned()));
            self.add(Rank::Typed, typed(query), Some(toggle));
        }
        if self.slot != Slot::Type || query.contains(HOLE) {
            return;
        }
        if let Some(spelled) = sheet.parse(query, self.is_argument()) {
            self.add(
                rank_as_typed(query, &spelled),
                typed(query),
                self.here(Some(Change::Put(spelled))),
            );
        }
        if !query.split("::").all(is_identifier) || sheet.language.is_opencl() {
            return;
        }
        let template = match is_python {
            true => format!("mangling_args('{query}', {HOLE})"),
            false => format!("{query}<{HOLE}>"),
        };
        let wrap = sheet.parse(&template, false).filter(|_| self.can_wrap()).map(Change::Put);
        self.add(Rank::Typed, typed(&template), self.here(wrap));
        let is_template = self.block.kind == Kind::Name && !self.block.items().is_empty();
        let shown = Shown { group: TYPED, label: &format!("rename to {query}"), code: "" };
        self.add(
            Rank::Typed,
            shown,
            self.here(is_template.then(|| Change::Rename(query.to_owned()))),
        );
    }
}
