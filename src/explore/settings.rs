//! The menus over a symbol: target, compiler, library and the spelling of `__bf16`.

use manglescope::target::Target;
use manglescope::{Language, Options, Stdlib};
use yew::prelude::*;

use super::analysis::Analysis;
use crate::state::{Action, Dispatch};
use crate::widgets::controls::Choice;
use crate::widgets::options::{bf16_toggle, compiler_menu, target_menu};

/// The first pane has them all. The others follow it, except that MSVC has its own target.
pub fn settings(analysis: &Analysis, pane: usize, dispatch: &Dispatch) -> Html {
    let (title, options) = (analysis.panes[pane].title, &analysis.panes[pane].options);
    let is_cxx = options.language == Language::Cxx;
    if options.language == Language::Numba || (pane > 0 && !is_cxx) {
        return Html::default();
    }
    let edit = Edit { options: analysis.panes[0].options.clone(), dispatch: dispatch.clone() };
    let targets = target_menu(
        &format!("{title} target"),
        Target::all().filter(|target| !is_cxx || target.is_msvc() == options.target.is_msvc()),
        options.target,
        edit.with(|options, target| options.target = target),
    );
    if pane > 0 {
        return targets;
    }
    let own_library = options.target.default_stdlib();
    let libraries = Choice::new(
        Stdlib::all().filter(|&library| library != Stdlib::Msvc),
        &options.effective_stdlib(),
        |library| library.name().to_owned(),
        edit.with(move |options, library| {
            options.stdlib = Some(library).filter(|&library| library != own_library)
        }),
    );
    html! {
        <>
            {targets}
            {compiler_menu("Compiler", options, edit.with(|options, compiler| options.compiler = compiler))}
            if is_cxx { {libraries.menu("Standard library")} }
            if is_cxx && mentions_bf16(&analysis.input) { {bf16_toggle("Spelling of __bf16", options, edit.with(|options, bf16| options.bf16 = bf16))} }
        </>
    }
}

fn mentions_bf16(input: &str) -> bool {
    ["bf16", "bfloat16", "DF16b"].iter().any(|spelling| input.contains(spelling))
}

/// Makes callbacks that change one option.
struct Edit {
    options: Options,
    dispatch: Dispatch,
}

impl Edit {
    fn with<T: 'static>(&self, change: impl Fn(&mut Options, T) + 'static) -> Callback<T> {
        let options = self.options.clone();
        self.dispatch.reform(move |value| {
            let mut options = options.clone();
            change(&mut options, value);
            Action::Options(options)
        })
    }
}
