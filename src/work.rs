//! Long work, done in slices between which the page stays alive.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use yew::prelude::*;

/// Long enough that the next keystroke comes first.
const IDLE_MILLISECONDS: u32 = 250;

/// Gives way to the page. Its waits end in `None` once the work is no longer wanted.
#[derive(Clone, Default)]
pub struct Pause {
    is_cancelled: Rc<Cell<bool>>,
}

impl Pause {
    pub async fn briefly(&self) -> Option<()> {
        self.wait(0).await
    }

    pub async fn until_idle(&self) -> Option<()> {
        self.wait(IDLE_MILLISECONDS).await
    }

    async fn wait(&self, milliseconds: u32) -> Option<()> {
        TimeoutFuture::new(milliseconds).await;
        (!self.is_cancelled.get()).then_some(())
    }
}

pub type Work = Pin<Box<dyn Future<Output = Option<()>>>>;

/// Starts `work` anew whenever `input` changes, and gives the last thing that any run reported.
#[hook]
pub fn use_work<I, T>(input: I, work: fn(I, Pause, Callback<T>) -> Work) -> Option<Rc<T>>
where
    I: Clone + PartialEq + 'static,
    T: 'static,
{
    let reported = use_state(|| None);
    let setter = reported.setter();
    use_effect_with(input, move |input| {
        let pause = Pause::default();
        let running = work(
            input.clone(),
            pause.clone(),
            Callback::from(move |value| setter.set(Some(Rc::new(value)))),
        );
        wasm_bindgen_futures::spawn_local(async {
            running.await;
        });
        move || pause.is_cancelled.set(true)
    });
    (*reported).clone()
}
