//! Tells Share and the page's title which symbol is on screen.

use std::ops::Range;

use yew::prelude::*;

use crate::selection::Explained;
use crate::state::Action;
use crate::widgets::Linked;

/// The symbol that is shown in detail.
#[derive(Clone, Debug, PartialEq)]
pub struct Staged {
    pub explained: Explained,
    /// How far the stepper is.
    pub read: Option<Range<usize>>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub linked: Linked,
    #[prop_or_default]
    pub read: Option<Range<usize>>,
}

/// Draws nothing. Its symbol is staged for as long as it is in the page.
#[component]
pub fn Stage(Props { linked, read }: &Props) -> Html {
    let [arriving, leaving] = [(); 2].map(|()| linked.dispatch.clone());
    let staged = Staged { explained: linked.explained.clone(), read: read.clone() };
    use_effect_with(staged, move |staged| arriving.emit(Action::Stage(Some(staged.clone()))));
    use_effect_with((), |()| move || leaving.emit(Action::Stage(None)));
    Html::default()
}
