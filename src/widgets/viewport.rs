//! Long lists of equal rows draw only what is in view.

use std::ops::Range;

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// No list is styled taller than this, unless it says so.
const TALLEST_PIXELS: usize = 560;
/// Rows drawn beyond each edge, at most. The window moves in steps of as many.
const SPARE_ROWS: usize = 8;
const PAGE_ROWS: usize = 10;

/// The scrolling element takes `node` and `onscroll`, and holds `rows` inside an element with `style`.
pub struct Viewport {
    pub node: NodeRef,
    pub onscroll: Callback<Event>,
    pub rows: Range<usize>,
    pub style: String,
    row_pixels: usize,
}

#[hook]
pub fn use_viewport(row_count: usize, row_pixels: usize) -> Viewport {
    use_viewport_up_to(TALLEST_PIXELS, row_count, row_pixels)
}

#[hook]
pub fn use_viewport_up_to(tallest_pixels: usize, row_count: usize, row_pixels: usize) -> Viewport {
    let node = use_node_ref();
    let top_row = use_state_eq(|| 0usize);
    let visible = tallest_pixels.div_ceil(row_pixels);
    let spare = SPARE_ROWS.min(visible.div_ceil(2));
    let drawn = visible + 3 * spare;
    let first = top_row.saturating_sub(spare).min(row_count.saturating_sub(drawn));
    let onscroll = Callback::from(move |event: Event| {
        let row =
            event.target_unchecked_into::<Element>().scroll_top().max(0) as usize / row_pixels;
        top_row.set(row / spare * spare);
    });
    let style = format!(
        "--row:{row_pixels}px;padding-top:{}px;min-height:{}px",
        first * row_pixels,
        row_count * row_pixels
    );
    Viewport { node, onscroll, rows: first..row_count.min(first + drawn), style, row_pixels }
}

impl Viewport {
    /// A listener that moves among `count` items. Tab could reach only the rows that are drawn, so a
    /// list is one stop for it.
    pub fn arrow_keys(
        &self,
        current: Option<usize>,
        count: usize,
        on_move: Callback<usize>,
    ) -> Callback<KeyboardEvent> {
        let node = self.node.clone();
        Callback::from(move |event: KeyboardEvent| {
            let (next, previous) = current.map_or((0, 0), |at| (at + 1, at.saturating_sub(1)));
            let to = match event.key().as_str() {
                "ArrowDown" => next,
                "ArrowUp" => previous,
                "PageDown" => next + PAGE_ROWS - 1,
                "PageUp" => previous.saturating_sub(PAGE_ROWS - 1),
                "Home" => 0,
                "End" => count,
                _ => return,
            };
            if let Some((last, list)) = count.checked_sub(1).zip(node.cast::<HtmlElement>()) {
                event.prevent_default();
                // A row that was clicked has the focus, and its element is about to show another.
                list.focus().ok();
                on_move.emit(to.min(last));
            }
        })
    }

    /// An effect that scrolls the list, and never the page, just enough to show a row.
    pub fn revealing(&self) -> impl FnOnce(&Option<usize>) + use<> {
        let (node, height) = (self.node.clone(), self.row_pixels as i32);
        move |row| {
            if let (Some(row), Some(list)) = (row, node.cast::<Element>()) {
                let top = *row as i32 * height;
                list.set_scroll_top(
                    list.scroll_top().max(top + height - list.client_height()).min(top),
                );
            }
        }
    }
}
