//! The Learn view.

use yew::prelude::*;

use crate::app::ViewProps;

#[component]
pub fn Learn(_: &ViewProps) -> Html {
    Html::default()
}
