//! What can be chosen at each place of a sheet.

use super::change::HOLE;
use super::entries::{Entry, entries};
use super::read::Reader;
use super::rules::{Declared, exclude_each_other};
use super::tokens::Tokens;
use super::{Block, Change, Kind, Path, Sheet, Slot, is_among, is_identifier, python};
use crate::Language;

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

    /// The types that the source declares before the subject, and its template parameters.
    fn own_types(&self) -> Vec<&str> {
        let before = &self.source[..self.root.children[0].anchor.start];
        if self.language == Language::Numba {
            return before
                .lines()
                .filter_map(|line| Some(line.split_once("= mangling_args")?.0.trim()))
                .collect();
        }
        let mut names = Vec::new();
        for pair in Tokens::new(before).all.windows(2) {
            if is_among(pair[0].text, "struct class union enum typename using")
                && pair[1].is_identifier()
                && !names.contains(&pair[1].text)
                && names.len() < 50
            {
                names.push(pair[1].text);
            }
        }
        names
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
            path.push(0);
        }
        (new.kind == Kind::Qualifier && new.hole().is_some()).then_some(path)
    }

    /// What can be done at a block, with the best matches for a query first.
    pub fn offers(&self, path: &[usize], slot: Slot, query: &str) -> Vec<Offer> {
        let parent_path = &path[..path.len().saturating_sub(1)];
        let (Some(block), Some(parent)) =
            (self.root.at(path), self.root.at(parent_path).map(|parent| parent.kind))
        else {
            return Vec::new();
        };
        // The parts of a nested name are one type.
        if slot == Slot::Type && parent == Kind::Nested {
            return self.offers(parent_path, slot, query);
        }
        let mut offers =
            Offers { sheet: self, path, query: query.trim(), ranked: Default::default() };
        let is_argument = matches!(parent, Kind::Name | Kind::TemplateParameter)
            || parent == Kind::Call && self.language == Language::Numba;
        let can_wrap =
            !matches!(block.kind, Kind::Absent | Kind::Value | Kind::Verbatim | Kind::Ellipsis);
        let class =
            Declared::of(&self.root).and_then(|declared| declared.class).unwrap_or("Widget");
        let own_types = if slot == Slot::Type { self.own_types() } else { Vec::new() };
        let subject = self.root.children[0].kind;
        let mut entries = entries(self.language);
        // Only a template of the user's own can take a type where it has a value.
        if block.kind == Kind::Value {
            let values = entries.iter().position(|entry| entry.usage == "value").unwrap_or(0);
            entries.rotate_left(values);
            entries.retain(|entry| entry.usage == "value" || parent == Kind::Name);
        }
        for Entry { group, usage, code, label, keywords } in entries {
            let code = code.replace('%', if code.starts_with("operator") { "%" } else { class });
            let mut add =
                |path: &[usize], change| offers.add(group, label, &code, keywords, path, change);
            match (slot, usage) {
                (Slot::Type, "type") if can_wrap || !code.contains(HOLE) => {
                    let new = self.parse(&code, false);
                    match new.as_ref().and_then(|new| Some((self.rival(path, new)?, new))) {
                        Some((rival, new)) => add(&rival, Some(Change::Rename(new.text.clone()))),
                        None => add(path, new.map(Change::Put)),
                    }
                }
                (Slot::Type, "value") if is_argument => {
                    add(path, self.parse(&code, true).map(Change::Put))
                }
                (Slot::Type, "dots") if parent == Kind::Parameter && path.len() > 2 => {
                    add(path, Some(Change::Put(Block::leaf(Kind::Ellipsis, &code))))
                }
                (Slot::Type, "own") => own_types.iter().for_each(|name| {
                    offers.add(group, "", name, "", path, self.parse(name, false).map(Change::Put))
                }),
                (Slot::Type, "trait") if block.kind == Kind::Function => {
                    add(path, Some(Change::Toggle(code.clone())))
                }
                (Slot::Traits, "trait") if subject == Kind::Declaration => {
                    add(&[0, 1], Some(Change::Toggle(code.clone())))
                }
                (Slot::Traits, "word") => add(&[0], Some(Change::Toggle(code.clone()))),
                (Slot::Name, "name") if code == "operator int" => add(
                    path,
                    Some(Change::Put(Block::new(
                        Kind::Conversion,
                        "operator",
                        vec![self.new_item(block)],
                    ))),
                ),
                (Slot::Name, "name")
                    if label == "constructor"
                        && Declared::of(&self.root)
                            .is_some_and(|declared| declared.class.is_none()) =>
                {
                    add(path, Some(Change::Put(Block::leaf(Kind::Name, "~"))))
                }
                (Slot::Name, "name") => add(
                    path,
                    Some(Change::Put(Block::leaf(
                        Kind::Name,
                        &code.replace('@', &self.unused("run")),
                    ))),
                ),
                (Slot::Scope, "scope") => add(
                    path,
                    ["namespace", "struct"]
                        .into_iter()
                        .find(|keyword| *keyword == code)
                        .map(Change::Enclose),
                ),
                (Slot::Head, "head") => {
                    let code = code.replace('@', &self.unused(keywords));
                    offers.add(
                        group,
                        label,
                        &code,
                        "",
                        path,
                        Some(Change::Append(Reader::new(&code, false).template_parameter())),
                    );
                }
                _ => {}
            }
        }
        offers.add_typed(block, slot, is_argument, can_wrap);
        offers.ranked.concat()
    }
}

struct Offers<'a> {
    sheet: &'a Sheet,
    path: &'a [usize],
    query: &'a str,
    /// Exact matches, those that begin with the query, the others, and the query itself.
    ranked: [Vec<Offer>; 4],
}

const TYPED: &str = "As typed";

impl Offers<'_> {
    fn add(
        &mut self,
        group: &'static str,
        label: &str,
        code: &str,
        keywords: &str,
        path: &[usize],
        change: Option<Change>,
    ) {
        let code = code.replace(HOLE, "T");
        let label = if label.is_empty() { &code } else { label };
        let (query, text) = (
            self.query.to_ascii_lowercase(),
            [label, &code, keywords, group].join(" ").to_ascii_lowercase(),
        );
        let name = label.trim_start_matches("std::").trim_start_matches('_').to_ascii_lowercase();
        let rank = match () {
            () if group == TYPED => 3,
            () if !query.split(' ').all(|word| text.contains(word)) => return,
            () if query.is_empty()
                || label == self.query
                || code == self.query
                || name == query =>
            {
                0
            }
            () if name.starts_with(&query) || text.starts_with(&query) => 1,
            () => 2,
        };
        let Some(change) = change
            .filter(|change| !self.ranked.iter().flatten().any(|offer| offer.change == *change))
        else {
            return;
        };
        let refusal = match change {
            Change::Enclose(_) => self.sheet.apply(path, &change).err(),
            _ => self.sheet.changed(path, &change).err(),
        };
        let is_on = matches!(&change, Change::Toggle(word) if self.sheet.root.at(path).is_some_and(|block| block.has(word)));
        let code = if code == label { String::new() } else { code.clone() };
        self.ranked[rank].push(Offer {
            group,
            label: label.to_owned(),
            code,
            path: path.to_vec(),
            change,
            refusal,
            is_on,
        });
    }

    /// The query may itself be a type, a template's name or a setting.
    fn add_typed(&mut self, block: &Block, slot: Slot, is_argument: bool, can_wrap: bool) {
        let (sheet, query, path) = (self.sheet, self.query, self.path);
        let is_python = sheet.language == Language::Numba;
        if slot == Slot::Traits && is_python && query.contains('=') {
            self.add(TYPED, "", query, "", &[0], Some(Change::Toggle(query.to_owned())));
        }
        if slot != Slot::Type || query.contains(HOLE) {
            return;
        }
        self.add(TYPED, "", query, "", path, sheet.parse(query, is_argument).map(Change::Put));
        if query.split("::").all(is_identifier) && !sheet.language.is_opencl() {
            let template = if is_python {
                format!("mangling_args('{query}', {HOLE})")
            } else {
                format!("{query}<{HOLE}>")
            };
            self.add(
                TYPED,
                "",
                &template,
                "",
                path,
                sheet.parse(&template, false).filter(|_| can_wrap).map(Change::Put),
            );
            let is_template = block.kind == Kind::Name && !block.children.is_empty();
            self.add(
                TYPED,
                &format!("rename to {query}"),
                "",
                "",
                path,
                is_template.then(|| Change::Rename(query.to_owned())),
            );
        }
    }
}
