//! Finds what a compiler would have written for a valid symbol.

use crate::model::{Arena, NodeId};

pub(crate) fn canonical(_: &Arena, _: NodeId) -> Option<String> {
    None
}
