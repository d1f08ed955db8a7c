//! Spreads the first drawing of a large result over several frames.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::next_frame;

#[derive(PartialEq, Properties)]
struct Props {
    frames: usize,
    content: Html,
}

/// Content that first appears so many frames late. After that it changes at once.
pub fn delayed(frames: usize, content: Html) -> Html {
    html! { <Delayed {frames} {content} /> }
}

#[component]
fn Delayed(Props { frames, content }: &Props) -> Html {
    let is_due = use_state_eq(|| *frames == 0);
    let (setter, frames) = (is_due.setter(), *frames);
    use_effect_with((), move |()| {
        spawn_local(async move {
            for _ in 0..frames {
                next_frame().await;
            }
            setter.set(true);
        });
    });
    if *is_due {
        content.clone()
    } else {
        html! { <div aria-busy="true" /> }
    }
}
