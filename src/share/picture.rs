//! The diagram as a file, for slides and bug reports.

use std::rc::Rc;

use gloo::utils::document;
use manglescope_protocol::picture::{Sight, svg};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, HtmlImageElement};
use yew::prelude::*;

use super::Staged;
use crate::browser::is_dark;
use crate::learn::stepper::stepping_look;
use crate::state::Document;
use crate::widgets::controls::{Choice, button};
use crate::widgets::prose::{Tone, message};

/// Pixels for each of the SVG's, and the widest canvas that every browser gives.
const SCALE: f64 = 2.0;
const WIDEST: f64 = 16_000.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Rc<Document>,
    pub staged: Staged,
}

#[component]
pub fn Picture(Props { document, staged: Staged { explained, read } }: &Props) -> Html {
    let (dark, has_failed) = (use_state(is_dark), use_state(|| false));
    let look = if read.is_some() { Rc::new(stepping_look()) } else { document.look.clone() };
    let sight = Sight::new(&explained.explanation, &look, document.readable);
    let svg::Picture { svg, width, height } =
        svg::draw(&sight, &document.caption, *dark, read.as_ref());
    let address = AttrValue::from(format!(
        "data:image/svg+xml,{}",
        utf8_percent_encode(&svg, NON_ALPHANUMERIC)
    ));

    let (vector, raster, failure) = (address.clone(), address.clone(), has_failed.setter());
    let save_svg = Callback::from(move |()| {
        download(&vector, "symbol-tree.svg");
    });
    let save_png = Callback::from(move |()| {
        let (address, failure) = (raster.clone(), failure.clone());
        spawn_local(async move {
            let png = as_png(&address, width as f64, height as f64).await;
            failure.set(png.and_then(|png| download(&png, "symbol-tree.png")).is_none());
        })
    });
    let (setter, name) =
        (dark.setter(), |&dark: &bool| if dark { "Dark" } else { "Light" }.to_owned());
    let themes =
        Choice::new([false, true], &*dark, name, Callback::from(move |dark| setter.set(dark)));
    html! {
        <div class="stack exported">
            <img src={address} alt="The diagram as it will be saved" />
            <div class="cluster">{themes.buttons("Theme of the picture")}{button("push", "Save as SVG", save_svg)}{button("", "Save as PNG", save_png)}</div>
            if *has_failed { {message(Tone::Error, "This browser could not make the PNG. Save the SVG, or fold or zoom to make the picture smaller.")} }
        </div>
    }
}

async fn as_png(svg_address: &str, width: f64, height: f64) -> Option<String> {
    let image = HtmlImageElement::new().ok()?;
    image.set_src(svg_address);
    JsFuture::from(image.decode()).await.ok()?;
    let scale = SCALE.min(WIDEST / width);
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width((width * scale) as u32);
    canvas.set_height((height * scale) as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context
        .draw_image_with_html_image_element_and_dw_and_dh(
            &image,
            0.0,
            0.0,
            width * scale,
            height * scale,
        )
        .ok()?;
    canvas.to_data_url().ok().filter(|address| address.starts_with("data:image/png"))
}

fn download(address: &str, name: &str) -> Option<()> {
    let link: HtmlElement = document().create_element("a").ok()?.unchecked_into();
    link.set_attribute("href", address).ok()?;
    link.set_attribute("download", name).ok()?;
    link.click();
    Some(())
}

#[cfg(test)]
mod tests {
    use manglescope_protocol::picture::svg::COLOURS;

    #[test]
    fn the_colours_are_those_of_the_page() {
        for (name, [light, dark]) in COLOURS {
            let token = format!("--{name}: light-dark({light}, {dark});");
            assert!(include_str!("../../styles/tokens.css").contains(&token), "{token}");
        }
    }
}
