//! Microsoft's scheme.

use crate::explain::{Rule, sink::Sink};
use crate::model::{Arena, Encoded, NodeId};
use crate::{Error, Style, print::Output};

pub(crate) fn is_symbol(symbol: &str) -> bool { symbol.starts_with('?') }
pub(crate) fn decode(_: &str, _: &mut Arena, _: &mut impl Sink) -> Result<NodeId, Error> { Err(Error::new("not written yet", 0..0)) }
pub(crate) fn encode(_: &Arena, _: NodeId) -> Result<Encoded, Error> { Err(Error::new("not written yet", 0..0)) }
pub(crate) fn print(_: &Arena, _: NodeId, _: Style, _: &mut Output) {}
pub(crate) fn canonical(_: &Arena, _: NodeId) -> Option<String> { None }
pub(crate) fn rules() -> impl Iterator<Item = &'static Rule> { [].into_iter() }
