//! Which bytes of a symbol each block gave.

use std::ops::Range;

use super::rules::{Declared, Special, is_space};
use super::{Block, Contribution, Kind, Path, paths};
use crate::explain::Link;

fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The blocks of a sheet that have bytes in a symbol.
pub fn contributions(root: &Block, symbol: &str, links: &[Link]) -> Vec<Contribution> {
    let mut finder = Finder { symbol, links, path: Vec::new(), found: Vec::new() };
    finder.visit(root, None, &(0..symbol.len()));
    finder.add_names(root);
    finder.found
}

struct Finder<'a> {
    symbol: &'a str,
    links: &'a [Link],
    path: Path,
    found: Vec<Contribution>,
}

impl Finder<'_> {
    /// A parameter's bytes go to its outermost block, whose own tokens may have given none.
    fn bytes(
        &self,
        block: &Block,
        parent: Option<&Block>,
        within: &Range<usize>,
    ) -> Option<Range<usize>> {
        let parameter = parent.filter(|parent| parent.kind == Kind::Parameter);
        let find = |matches: &dyn Fn(&Link) -> bool| {
            self.links
                .iter()
                .find(|link| holds(within, &link.symbol) && matches(link))
                .map(|link| link.symbol.clone())
        };
        let is_drawn = block.is_layer()
            || matches!(
                block.kind,
                Kind::Name | Kind::Nested | Kind::Call | Kind::Value | Kind::Conversion
            );
        let own =
            || find(&|link| is_drawn && !block.anchor.is_empty() && link.text == block.anchor);
        parameter.and_then(|parameter| find(&|link| link.text == parameter.anchor)).or_else(own)
    }

    /// Gives the outermost bytes found at or under the block.
    fn visit(
        &mut self,
        block: &Block,
        parent: Option<&Block>,
        within: &Range<usize>,
    ) -> Vec<Range<usize>> {
        let is_declared =
            matches!(block.kind, Kind::Function | Kind::Nested) && paths::is_outermost(&self.path);
        let (whole, index) =
            (self.bytes(block, parent, within).filter(|_| !is_declared), self.found.len());
        let mut inner = Vec::new();
        for (position, child) in block.children.iter().enumerate() {
            self.path.push(position);
            inner.extend(self.visit(child, Some(block), whole.as_ref().unwrap_or(within)));
            self.path.pop();
        }
        let Some(whole) = whole else { return inner };
        // The bytes of a part of a name hold those of the parts before it.
        if parent.is_some_and(|parent| parent.kind == Kind::Nested) {
            let name = &self.path[..self.path.len() - 1];
            let earlier = self.found[..index].iter().filter(|found| found.path.starts_with(name));
            inner.extend(earlier.map(|found| found.whole.clone()));
        }
        let own = self.own(&whole, &inner);
        // A nested name is drawn as its parts, and its last part stands for it.
        let mut path = self.path.clone();
        path.extend((block.kind == Kind::Nested).then(|| block.children.len() - 1));
        self.found.insert(index, Contribution { path, whole: whole.clone(), own });
        if block.is_qualifier() {
            self.share_out(index, block);
        }
        vec![whole]
    }

    /// The qualifiers of a type have one link, but Itanium gives each its own bytes.
    fn share_out(&mut self, index: usize, first: &Block) {
        let Contribution { mut path, whole, own } = self.found[index].clone();
        let space = own.trim_end_matches(['r', 'V', 'K']);
        if self.is_msvc() || !(space.is_empty() || space.starts_with('U')) {
            return;
        }
        for qualifier in first.qualifiers().skip(1) {
            path = paths::inner(&path);
            let bytes = match qualifier.text.trim_matches('_') {
                "const" => "K",
                "volatile" => "V",
                "restrict" => "r",
                _ if is_space(qualifier) => space,
                _ => "",
            };
            if let Some(at) = own.rfind(bytes).filter(|_| !bytes.is_empty()) {
                self.found[index].own = self.found[index].own.replacen(bytes, "", 1);
                let whole = whole.start + at..whole.start + at + bytes.len();
                self.found.push(Contribution { path: path.clone(), whole, own: bytes.to_owned() });
            }
        }
    }

    /// Scopes have no links, nor has the name of a template, but both schemes spell them out.
    fn add_names(&mut self, root: &Block) -> Option<()> {
        let declared = Declared::of(root).filter(|own| !own.is_qualified)?;
        let name = paths::name_part(0);
        let linked = self.found.iter().position(|found| found.path == name);
        let within = linked.map_or(0..self.symbol.len(), |name| self.found[name].whole.clone());
        if linked.is_none() && declared.special() == Special::No {
            self.add_spelled(name, declared.name, &within);
        }
        let scopes = root.as_root().scopes.iter().enumerate();
        let taken: Vec<_> = scopes
            .filter_map(|(index, scope)| self.add_spelled(paths::scope(index), scope, &within))
            .collect();
        self.found[linked?].own = self.own(&within, &taken);
        Some(())
    }

    /// Gives a block the bytes that spell its name, if they occur just once.
    fn add_spelled(
        &mut self,
        path: Path,
        block: &Block,
        within: &Range<usize>,
    ) -> Option<Range<usize>> {
        let (bytes, name) = (self.symbol.get(within.clone())?, &block.text);
        let own = if self.is_msvc() { format!("{name}@") } else { format!("{}{name}", name.len()) };
        let is_whole = |&at: &usize| !self.is_msvc() || bytes[..at].ends_with(['@', '$', '?']);
        let places: Vec<_> = bytes.match_indices(&own).map(|(at, _)| at).filter(is_whole).collect();
        let [at] = places[..] else { return None };
        let whole = within.start + at..within.start + at + own.len();
        self.found.push(Contribution { path, whole: whole.clone(), own });
        Some(whole)
    }

    fn is_msvc(&self) -> bool {
        self.symbol.starts_with('?')
    }

    fn own(&self, whole: &Range<usize>, inner: &[Range<usize>]) -> String {
        let mut own = String::new();
        for (offset, character) in self.symbol.get(whole.clone()).unwrap_or_default().char_indices()
        {
            if !inner.iter().any(|span| span.contains(&(whole.start + offset))) {
                own.push(character);
            } else if !own.is_empty() && !own.ends_with('…') {
                own.push('…');
            }
        }
        own.trim_end_matches('…').to_owned()
    }
}
