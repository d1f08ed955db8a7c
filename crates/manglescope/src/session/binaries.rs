//! Reads binaries, and lists their symbols.

use manglescope_protocol::binaries::{Binary, Inventory, ListSymbols, ReadBinary};

use super::Session;
use crate::binary;

pub(super) fn read(_: &mut Session, request: ReadBinary) -> Result<Binary, String> {
    binary::read(&request.name, &request.bytes).map_err(|error| error.to_string())
}

pub(super) fn list(_: &mut Session, request: ListSymbols) -> Inventory {
    binary::list(&request)
}
