//! Which bytes of a symbol each block gave.

use std::ops::Range;

use super::{Block, Kind, Path};
use crate::explain::Link;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contribution {
    pub path: Path,
    /// The bytes of the block and all that is in it.
    pub whole: Range<usize>,
    /// Those that no block inside it gave, with `…` for the others. It may be empty.
    pub own: String,
}

fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The blocks of a sheet that have bytes in a symbol, each before those inside it.
pub fn contributions(root: &Block, symbol: &str, links: &[Link]) -> Vec<Contribution> {
    let mut finder = Finder { symbol, links, path: Vec::new(), found: Vec::new() };
    finder.visit(root, None, &(0..symbol.len()));
    finder.add_scopes(root);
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
            matches!(block.kind, Kind::Function | Kind::Nested) && self.path.len() <= 2;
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
        vec![whole]
    }

    /// Scopes lie outside the declaration and have no links, but both schemes spell them in its name.
    fn add_scopes(&mut self, root: &Block) -> Option<()> {
        (root.children.len() > 2 && root.at(&[0, 0])?.children.len() == 1).then_some(())?;
        let name = self.found.iter().position(|found| found.path == [0, 0, 0])?;
        let whole = self.found[name].whole.clone();
        let (bytes, mut taken) = (self.symbol.get(whole.clone())?, Vec::<Range<usize>>::new());
        for (index, scope) in root.children.iter().enumerate().skip(2) {
            let is_msvc = self.symbol.starts_with('?');
            let spelled = if is_msvc {
                format!("{}@", scope.text)
            } else {
                format!("{}{}", scope.text.len(), scope.text)
            };
            let is_whole = |&at: &usize| !is_msvc || bytes[..at].ends_with(['@', '$']);
            let mut places = bytes.match_indices(&spelled).map(|(at, _)| at).filter(is_whole);
            if let (Some(at), None) = (places.next(), places.next()) {
                let whole = whole.start + at..whole.start + at + spelled.len();
                taken.push(whole.clone());
                self.found.push(Contribution { path: vec![index], whole, own: spelled });
            }
        }
        self.found[name].own = self.own(&whole, &taken);
        Some(())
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
