//! Controls for the engine's options.

use manglescope_protocol::target::{Compiler, Target};
use manglescope_protocol::{Bf16, Language, Options, Stdlib};
use yew::prelude::*;

use super::controls::Choice;
use crate::state::{Action, Dispatch};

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
    let (offered, current) = (options.compilers(), options.compiler);
    Compiler::all().filter(move |&own| own == current || offered.clone().any(|other| other == own))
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

pub fn library_menu(name: &str, current: Stdlib, on_choose: Callback<Stdlib>) -> Html {
    let offered = Stdlib::all().filter(|&library| library != Stdlib::Msvc);
    Choice::new(offered, &current, |library| library.name().to_owned(), on_choose).menu(name)
}

pub fn mentions_bf16(input: &str) -> bool {
    ["bf16", "bfloat16", "DF16b"].iter().any(|spelling| input.contains(spelling))
}

/// Makes callbacks that change one of the document's options.
pub struct Edit<'a> {
    pub options: &'a Options,
    pub dispatch: &'a Dispatch,
}

impl Edit<'_> {
    fn with<T: 'static>(&self, change: impl Fn(&mut Options, T) + 'static) -> Callback<T> {
        let options = self.options.clone();
        self.dispatch.reform(move |value| {
            let mut options = options.clone();
            change(&mut options, value);
            Action::Options(options)
        })
    }

    /// For C++, the menu keeps to the scheme of `current`. For CUDA and HIP it has the hosts.
    pub fn target(&self, name: &str, current: &'static Target) -> Html {
        let is_cxx = self.options.language == Language::Cxx;
        let offered = Target::all().filter(|target| match self.options.language.platform() {
            Some(_) => target.can_host(),
            None => !is_cxx || target.is_msvc() == current.is_msvc(),
        });
        target_menu(name, offered, current, self.with(|options, target| options.target = target))
    }

    /// The target, the compiler, the library, and the spelling of `__bf16` if `input` has that type.
    pub fn all(&self, target_name: &str, input: &str) -> Html {
        let options = self.options;
        let is_cxx = options.language == Language::Cxx;
        let has_library = options.language.platform().is_some()
            && !options.target.is_msvc()
            && input.contains("std::");
        let own_library = options.target.default_stdlib();
        let libraries = library_menu(
            "Standard library",
            options.effective_stdlib(),
            self.with(move |options, library| {
                options.stdlib = Some(library).filter(|&library| library != own_library)
            }),
        );
        html! {
            <>
                {self.target(target_name, options.target)}
                {compiler_menu("Compiler", options, self.with(|options, compiler| options.compiler = compiler))}
                if is_cxx || has_library { {libraries} }
                if is_cxx && mentions_bf16(input) { {bf16_toggle("Spelling of __bf16", options, self.with(|options, bf16| options.bf16 = bf16))} }
            </>
        }
    }
}
