//! Keeps an analysis up with the input: at once for a short one, in slices for a long one.

use std::rc::Rc;

use yew::prelude::*;

use super::analysis::{Analysis, Wanted};
use crate::same::{Same, same};
use crate::state::Document;
use crate::work::{Pause, use_work};

/// Mangling more than this, over all panes, would make a keystroke miss its frame.
const AT_ONCE_BYTES: usize = 24 << 10;

#[derive(Clone)]
pub struct Latest {
    /// Of the text as it stands. While work goes on, it has no panes.
    pub current: Rc<Analysis>,
    /// The last one that was finished.
    pub finished: Rc<Analysis>,
    /// The one whose symbols show: while the text is broken, the last good one.
    pub shown: Rc<Analysis>,
    /// While work goes on, how many panes are done, and of how many.
    pub progress: Option<(usize, usize)>,
}

impl Latest {
    pub fn is_stale(&self) -> bool {
        !Rc::ptr_eq(&self.finished, &self.shown)
    }
}

/// An analysis and the panes that it still lacks.
#[derive(Clone, PartialEq)]
struct Job(Same<Analysis>, Vec<Wanted>);

struct Report {
    job: Job,
    panes: usize,
    finished: Option<Rc<Analysis>>,
}

async fn finish(job: Job, pause: Pause, report: Callback<Report>) -> Option<()> {
    let mut analysis = (!job.1.is_empty()).then(|| Analysis::clone(&job.0))?;
    pause.until_idle().await?;
    for (panes, wanted) in job.1.iter().enumerate() {
        report.emit(Report { job: job.clone(), panes, finished: None });
        pause.briefly().await?;
        analysis.add_pane(wanted.clone());
    }
    pause.briefly().await?;
    report.emit(Report { panes: job.1.len(), job, finished: Some(Rc::new(analysis)) });
    Some(())
}

#[hook]
pub fn use_analysis(document: &Document, wanted: fn(&Document) -> Vec<Wanted>) -> Latest {
    let classified =
        use_memo((same(&document.input), document.options.language), |(input, language)| {
            Analysis::new(Rc::clone(input), *language)
        });
    let wanted = wanted(&classified.settings(document));
    let job = use_memo((same(&classified), wanted), |(classified, wanted)| {
        let mut analysis = Analysis::clone(classified);
        let mut wanted = if analysis.takes_panes() { wanted.clone() } else { Vec::new() };
        if analysis.input.len() * wanted.len() <= AT_ONCE_BYTES {
            wanted.drain(..).for_each(|wanted| analysis.add_pane(wanted));
        }
        Job(same(&Rc::new(analysis)), wanted)
    });
    let report =
        use_work(Job::clone(&job), |job, pause, report| Box::pin(finish(job, pause, report)));
    let report = report.as_deref().filter(|report| report.job == *job);
    let (begun, lacking) = (&*job.0, &job.1);
    let finished = if lacking.is_empty() {
        Some(begun)
    } else {
        report.and_then(|report| report.finished.as_ref())
    };

    let kept = use_mut_ref(|| (begun.clone(), begun.clone()));
    let (last_finished, shown) = &mut *kept.borrow_mut();
    if let Some(finished) = finished.filter(|finished| !Rc::ptr_eq(finished, last_finished)) {
        *last_finished = finished.clone();
        if !finished.is_slip_after(shown) {
            *shown = finished.clone();
        }
    } else if finished.is_none()
        && std::mem::discriminant(&shown.kind) != std::mem::discriminant(&begun.kind)
    {
        (*last_finished, *shown) = (begun.clone(), begun.clone());
    }
    Latest {
        current: finished.unwrap_or(begun).clone(),
        finished: last_finished.clone(),
        shown: shown.clone(),
        progress: finished
            .is_none()
            .then(|| (report.map_or(0, |report| report.panes), lacking.len())),
    }
}
