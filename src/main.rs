//! The Manglescope page. It draws what the engine says, and holds no mangling logic.

mod address;
mod app;
mod browser;
mod builder;
mod diff;
mod document;
mod engine;
mod examples;
mod explore;
mod files;
mod folders;
mod learn;
mod permalink;
mod same;
mod selection;
mod share;
mod state;
mod targets;
mod text;
mod undo;
mod why;
mod widgets;

/// An allocator made for small WebAssembly modules.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    // Yew's own hook would log the panic; static/boot.js shows it to the user once the module traps.
    yew::set_custom_panic_hook(Box::new(|panic| {
        gloo::utils::document_element().set_attribute("data-panic", &panic.to_string()).ok();
    }));
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
