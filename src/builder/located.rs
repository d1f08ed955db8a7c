//! A block with its path, so that its children come by name and with theirs.

use std::ops::Deref;

use manglescope_protocol::builder::{Block, Parts, Path, paths};

#[derive(Clone)]
pub struct Located<'a> {
    block: &'a Block,
    pub path: Path,
}

pub type List<'a> = std::vec::IntoIter<Located<'a>>;

impl<'a> Located<'a> {
    pub fn root(block: &'a Block) -> Self {
        Self { block, path: paths::ROOT.to_vec() }
    }

    pub fn parts(&self) -> Parts<List<'a>> {
        let locate = |(index, block)| Self { block, path: paths::child(&self.path, index) };
        let children: Vec<_> = self.block.children.iter().enumerate().map(locate).collect();
        Parts::of(self.kind, children.into_iter())
    }

    /// Its arguments, its parameters or the parts of its name.
    pub fn items(&self) -> List<'a> {
        self.parts().list().unwrap_or_default()
    }

    pub fn has_items(&self) -> bool {
        self.items().len() > 0
    }
}

impl Deref for Located<'_> {
    type Target = Block;

    fn deref(&self) -> &Block {
        self.block
    }
}
