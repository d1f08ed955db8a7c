//! A long listing is searched in slices, and only the best of each are ranked.

use std::rc::Rc;

use manglescope::Options;
use manglescope::diff::{is_listing, nearest};
use yew::prelude::*;

use crate::same::same;
use crate::work::{Pause, use_work};

const SLICE_BYTES: usize = 128 << 10;

type Sides = [Rc<str>; 2];
/// Sides that are quick to compare, or how many bytes of the listing have been read, of how many.
pub type Short = Result<Sides, (usize, usize)>;

fn long_listing(sides: &Sides) -> Option<usize> {
    let is_long = |text: &str| {
        text.len() > SLICE_BYTES && is_listing(&text[..text.floor_char_boundary(SLICE_BYTES)])
    };
    [1, 0].into_iter().find(|&side| is_long(&sides[side]))
}

async fn shorten(
    mut sides: Sides,
    options: Options,
    pause: Pause,
    report: Callback<Short>,
) -> Option<()> {
    let side = long_listing(&sides)?;
    let (listing, mut best, mut read) = (sides[side].clone(), String::new(), 0);
    report.emit(Err((0, listing.len())));
    pause.until_idle().await?;
    while read < listing.len() {
        let least = listing.floor_char_boundary(read + SLICE_BYTES);
        let end = listing[least..].find('\n').map_or(listing.len(), |at| least + at);
        for candidate in
            nearest(&sides[1 - side], &listing[read..end], &options).unwrap_or_default()
        {
            best.extend([&candidate.line, "\n"]);
        }
        read = end;
        report.emit(Err((read, listing.len())));
        pause.briefly().await?;
    }
    // With no candidate, any slice serves to say why.
    sides[side] = if best.is_empty() {
        listing[..listing.floor_char_boundary(SLICE_BYTES)].into()
    } else {
        best.into()
    };
    report.emit(Ok(sides));
    Some(())
}

#[hook]
pub fn use_short_sides(sides: &Sides, options: &Options) -> Short {
    let report = use_work(
        (sides.each_ref().map(same), options.clone()),
        |(sides, options), pause, report| {
            Box::pin(shorten(sides.map(|side| Rc::clone(&side)), options, pause, report))
        },
    );
    match long_listing(sides) {
        Some(_) => report.map_or(Err((0, 1)), Rc::unwrap_or_clone),
        None => Ok(sides.clone()),
    }
}
