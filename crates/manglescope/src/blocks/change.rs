//! What a user can do to a block.

use super::read::Reader;
use super::rules::{Declared, Special, allocation_signature, may_be_class};
use super::write::spaced;
use super::{Block, Kind, Parts, Path, is_among, is_convention, paths};

/// Stands for the block that is wrapped.
pub(super) const HOLE: &str = "$";

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Puts a block in its place. If that has a hole, the old block fills it.
    Put(Block),
    /// Gives its list a last item.
    Append(Block),
    /// Gives it another text.
    Rename(String),
    /// Gives a function or a declaration a word, or takes the word away.
    Toggle(String),
    /// Peels a layer off its type, or else takes it out of its list.
    Remove,
    /// Swaps the item of a list that it is in with the one before or after.
    Shift { forward: bool },
    /// Puts the declaration in a new namespace or class, by its keyword.
    Enclose(&'static str),
    /// Gives a member the access `public`, `protected` or `private`.
    Access(&'static str),
    /// Puts a lambda that only the device sees before this one.
    DeviceLambda,
}

impl Block {
    /// A block to change. The parameters around it are then written afresh.
    fn at_mut(&mut self, path: &[usize]) -> &mut Self {
        self.kept.spelling = None;
        match path.split_first() {
            Some((&index, rest)) => self.children[index].at_mut(rest),
            None => self,
        }
    }

    /// Where the hole is.
    pub(super) fn hole(&self) -> Option<Path> {
        if self.kind == Kind::Name && self.text == HOLE {
            return Some(Vec::new());
        }
        self.children
            .iter()
            .enumerate()
            .find_map(|(index, child)| Some([&[index], &child.hole()?[..]].concat()))
    }

    /// The path of the innermost item of a list that holds a block.
    fn item_around<'p>(&self, path: &'p [usize]) -> Option<&'p [usize]> {
        let is_item = |&length: &usize| {
            self.at(&path[..length - 1])
                .and_then(Self::first_item)
                .is_some_and(|first| path[length - 1] >= first)
        };
        (1..=path.len()).rev().find(is_item).map(|length| &path[..length])
    }

    /// Changes a block of this sheet, and gives the block to go on from.
    pub(super) fn change(&mut self, path: &[usize], change: &Change) -> Result<Path, &'static str> {
        let focus = self.change_one(path, change)?;
        let packs: Vec<_> =
            self.as_root().heads().flat_map(Self::items).filter_map(Self::pack_name).collect();
        if !packs.is_empty() {
            self.expand_packs(&packs);
        }
        Ok(focus)
    }

    /// The name that a template parameter gives to a pack.
    fn pack_name(&self) -> Option<String> {
        Some(self.text.rsplit_once("...")?.1.trim().to_owned())
    }

    /// Gives a changed parameter its dots just if its type names a pack. Says whether one is left
    /// for a parameter further out to expand.
    fn expand_packs(&mut self, packs: &[String]) -> bool {
        let mut names_pack = self.kind == Kind::Name && packs.contains(&self.text);
        for child in &mut self.children {
            names_pack |= child.expand_packs(packs);
        }
        if self.kind != Kind::Parameter {
            return names_pack;
        }
        let is_deduced = self.inner().is_some_and(|ty| ty.layers().any(|own| own.text == "auto"));
        if self.kept.spelling.is_none() && self.is_pack() != names_pack && !is_deduced {
            self.text = spaced(if names_pack { "..." } else { "" }, self.parameter_name());
        }
        false
    }

    fn change_one(&mut self, path: &[usize], change: &Change) -> Result<Path, &'static str> {
        let mut focus = path.to_vec();
        let was = Declared::of(self).map(|declared| declared.special());
        match change {
            Change::Put(new) => {
                let block = self.at_mut(path);
                let old = std::mem::replace(block, new.clone());
                if let Some(hole) = new.hole() {
                    *block.at_mut(&hole) = old;
                    focus.extend(hole);
                }
                self.fit_name(path, was);
            }
            Change::Append(child) => {
                let block = self.at_mut(path);
                // Default arguments and `...` must stay last.
                let comes_last = |item: &&Self| item.is_ellipsis() || item.has_default();
                let index = block.children.len()
                    - block.items().iter().rev().take_while(comes_last).count();
                block.children.insert(index, child.clone());
                focus.push(index);
                if child.kind == Kind::Parameter {
                    focus = paths::inner(&focus);
                }
            }
            Change::Rename(text) => self.at_mut(path).text.clone_from(text),
            Change::Toggle(word) => self.at_mut(path).toggle(word),
            Change::Remove => return self.remove(path),
            Change::Shift { forward } => {
                let (&index, list) = self
                    .item_around(path)
                    .and_then(<[_]>::split_last)
                    .ok_or("this is not in a list")?;
                let list_block = self.at_mut(list);
                let other = if *forward { index + 1 } else { index.wrapping_sub(1) };
                if !(list_block.first_item().unwrap_or(0)..list_block.children.len())
                    .contains(&other)
                {
                    return Err("it can go no further");
                }
                list_block.children.swap(index, other);
                focus[list.len()] = other;
            }
            Change::Enclose(keyword) => {
                let parts = &mut self.at_mut(paths::NAME).children;
                let (index, name) =
                    if *keyword == "namespace" { (0, "app") } else { (parts.len() - 1, "Widget") };
                parts.insert(index, Self::leaf(Kind::Name, name));
                return Ok(paths::name_part(index));
            }
            Change::Access(_) | Change::DeviceLambda => {}
        }
        Ok(focus)
    }

    fn remove(&mut self, path: &[usize]) -> Result<Path, &'static str> {
        let in_name = paths::is_name_part(path) && self.as_root().subject.kind != Kind::Parameter;
        let block = self.at_mut(path);
        let is_wrapper =
            block.is_layer() || matches!(block.kind, Kind::Name | Kind::Call) && !in_name;
        if let Some(index) =
            block.children.iter().position(|child| is_wrapper && child.kind != Kind::Value)
        {
            *block = block.children.swap_remove(index);
            return Ok(path.to_vec());
        }
        let is_parameter = |length: usize| {
            self.at(&path[..length]).is_some_and(|block| {
                matches!(block.kind, Kind::Parameter | Kind::TemplateParameter)
            })
        };
        let item = self.item_around(path).filter(|item| {
            item.len() == path.len() || item.len() + 1 == path.len() && is_parameter(item.len())
        });
        let (&index, list) = item
            .and_then(<[_]>::split_last)
            .ok_or("something must stand here: choose another type instead")?;
        let list_block = self.at_mut(list);
        if list_block.kind == Kind::Nested && index + 1 == list_block.children.len()
            || list_block.kind == Kind::Call && list_block.children.len() == 1
        {
            return Err("something must stand here");
        }
        list_block.children.remove(index);
        Ok(list.to_vec())
    }

    fn toggle(&mut self, word: &str) {
        let had = self.has(word);
        self.words.retain(|own| own != word && (had || !are_rivals(own, word)));
        match self.kind {
            _ if had => {}
            Kind::Function => self.add_trait(word.to_owned()),
            _ if word.starts_with("extern") || word.ends_with(':') => {
                self.words.insert(0, word.to_owned())
            }
            _ if word.starts_with("[[") => {
                let leads = |own: &&String| own.starts_with("extern") || own.ends_with(':');
                self.words.insert(self.words.iter().take_while(leads).count(), word.to_owned())
            }
            _ => self.words.push(word.to_owned()),
        }
    }

    /// If the declared name is what changed, gives the function the result and operands that it needs.
    fn fit_name(&mut self, changed: &[usize], was: Option<Special>) {
        let Some(declared) = Declared::of(self).filter(|_| paths::is_name_part(changed)) else {
            return;
        };
        let (special, (least, _), sign) = (
            declared.special(),
            declared.arity(),
            declared.name.operator_sign().unwrap_or_default(),
        );
        let (is_member, is_literal, allocation) =
            (declared.class.is_some(), sign.starts_with('"'), allocation_signature(sign));
        let ty = |text| Reader::whole_type(text, false).unwrap_or_default();
        let has_result = |special| matches!(special, Special::No | Special::Operator);
        let function = self.at_mut(paths::FUNCTION);
        let first_item = function.first_item().unwrap_or_default();
        if let Parts::Function { result, .. } = function.parts_mut() {
            match allocation {
                Some((wanted, _)) => *result = ty(wanted),
                None if !has_result(special) => *result = Self::default(),
                None if was.is_some_and(|was| !has_result(was)) => *result = ty("void"),
                None => {}
            }
        }
        if let Some((_, first)) = allocation
            && function.items().first().and_then(Self::inner) != Some(&ty(first))
        {
            function.children.insert(first_item, Self::parameter(ty(first)));
        }
        while function.items().len() < least {
            let lacks_class = !is_member && !function.items().iter().any(may_be_class);
            function.children.push(Self::parameter(ty(if is_literal {
                "unsigned long long"
            } else if lacks_class {
                "const Widget&"
            } else {
                "int"
            })));
        }
    }
}

/// Whether a function can have only one of two words.
fn are_rivals(first: &str, second: &str) -> bool {
    let both = |test: &dyn Fn(&str) -> bool| test(first) && test(second);
    let key = first.split_inclusive('=').next().filter(|key| key.ends_with('=') && *key != "tag=");
    both(&is_convention)
        || both(&|word| is_among(word, "& &&"))
        || both(&|word| is_among(word, "static virtual") || word.starts_with("extern"))
        || both(&|word| word.starts_with("noexcept") || word.starts_with("throw"))
        || both(&|word| word.ends_with(':'))
        || key.is_some_and(|key| second.starts_with(key))
}
