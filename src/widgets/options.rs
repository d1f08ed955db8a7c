//! Controls for the engine's options.

use manglescope::target::{Compiler, Target};
use manglescope::{Bf16, Options};
use yew::prelude::*;

use super::controls::Choice;

pub fn target_menu(
    name: &str,
    offered: impl Iterator<Item = &'static Target>,
    current: &'static Target,
    on_choose: Callback<&'static Target>,
) -> Html {
    Choice::new(offered, &current, |target| target.name().to_owned(), on_choose).menu(name)
}

/// The compilers that there are for a language and target.
pub fn compilers(options: &Options) -> impl Iterator<Item = Compiler> + use<> {
    let Options { target, language, compiler: current, .. } = *options;
    let has_gcc = !target.is_msvc() && !language.is_opencl() && !language.is_sycl();
    Compiler::all().filter(move |&compiler| {
        compiler == current
            || ((has_gcc || !compiler.is_gcc()) && (language.is_opencl() || !compiler.is_khronos()))
    })
}

pub fn compiler_menu(name: &str, options: &Options, on_choose: Callback<Compiler>) -> Html {
    Choice::new(compilers(options), &options.compiler, |compiler| compiler.name(), on_choose)
        .menu(name)
}

/// The spelling that the compiler itself writes, if it has the type.
pub fn own_bf16(options: &Options) -> Option<Bf16> {
    let mut own = options.clone();
    own.bf16 = None;
    own.bf16_spelling().ok()
}

/// Choosing the compiler's own spelling removes the override.
pub fn bf16_toggle(name: &str, options: &Options, on_choose: Callback<Option<Bf16>>) -> Html {
    let own = own_bf16(options);
    let label = |bf16: &Option<Bf16>| bf16.map_or("", Bf16::as_str).to_owned();
    let choice = Choice::new(
        Bf16::all().map(Some),
        &options.bf16.or(own),
        label,
        on_choose.reform(move |chosen: Option<Bf16>| chosen.filter(|_| chosen != own)),
    );
    html! { <span class="bf16">{choice.buttons(name)}</span> }
}
