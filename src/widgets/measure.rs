//! What a drawing must learn from the browser's layout.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

use crate::browser::find;

#[wasm_bindgen]
extern "C" {
    type IntersectionObserver;
    #[wasm_bindgen(constructor)]
    fn new(listener: &Closure<dyn Fn(Array)>) -> IntersectionObserver;
    #[wasm_bindgen(method)]
    fn observe(this: &IntersectionObserver, element: &Element);
    #[wasm_bindgen(method)]
    fn disconnect(this: &IntersectionObserver);

    type Intersection;
    #[wasm_bindgen(method, getter, js_name = isIntersecting)]
    fn is_intersecting(this: &Intersection) -> bool;
}

/// A node, and whether any of its element is in the window. Until that is known, it is taken to be.
#[hook]
pub fn use_is_in_view() -> (NodeRef, bool) {
    let (node, is_in_view) = (use_node_ref(), use_state_eq(|| true));
    let (own, setter) = (node.clone(), is_in_view.setter());
    use_effect_with((), move |()| {
        let listener = Closure::new(move |changes: Array| {
            setter.set(changes.at(-1).unchecked_ref::<Intersection>().is_intersecting())
        });
        let observer = IntersectionObserver::new(&listener);
        own.cast::<Element>().iter().for_each(|element| observer.observe(element));
        move || {
            observer.disconnect();
            drop(listener);
        }
    });
    (node, *is_in_view)
}

/// A node, and the width of its element, which must not depend on what is drawn in it. Until the
/// element has been laid out, which is before it is painted, the width is a guess.
#[hook]
pub fn use_width() -> (NodeRef, usize) {
    let (node, width) = (use_node_ref(), use_state_eq(|| 800));
    let (own, setter) = (node.clone(), width.setter());
    use_effect_with((), move |()| {
        let element = own.cast::<Element>();
        let measured = element.clone();
        let measure = move || {
            let width = measured.iter().map(Element::client_width).find(|&width| width > 0);
            width.into_iter().for_each(|width| setter.set(width as usize));
        };
        measure();
        // Redrawing within the observer's own round would make the browser report a loop.
        let listener = Closure::<dyn Fn()>::new(move || {
            gloo::timers::callback::Timeout::new(0, measure.clone()).forget();
        });
        let observer = ResizeObserver::new(listener.as_ref().unchecked_ref()).ok();
        observer.iter().zip(&element).for_each(|(observer, element)| observer.observe(element));
        move || {
            observer.iter().for_each(ResizeObserver::disconnect);
            drop(listener);
        }
    });
    (node, *width)
}

/// Scrolls a box, and never the page, to the first element in it that a selector matches, unless
/// some of that element shows already.
pub fn reveal(scroller: &NodeRef, selector: &str) -> Option<()> {
    let (inner, scroller) = (find(scroller, selector)?, scroller.cast::<Element>()?);
    let (inner, outer) = (inner.get_bounding_client_rect(), scroller.get_bounding_client_rect());
    if inner.right() <= outer.left() || inner.left() >= outer.right() {
        let shift = inner.left() - outer.left() - outer.width() / 3.0;
        scroller.set_scroll_left(scroller.scroll_left() + shift as i32);
    }
    if inner.bottom() <= outer.top() || inner.top() >= outer.bottom() {
        let shift = inner.top() - outer.top() - outer.height() / 3.0;
        scroller.set_scroll_top(scroller.scroll_top() + shift as i32);
    }
    Some(())
}
