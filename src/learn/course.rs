//! The pages of the course: its start, a lesson, and a level of practice.

use gloo::utils::window;
use yew::prelude::*;

use super::elements::{Place, code_table, element, heading, link, navigation, text};
use super::example::{Mode, example};
use super::exercise::{Practice, exercise};
use super::failure::Failure;
use super::library::{Block, Library, Section};
use super::markup::paragraph;
use super::progress::{Progress, exercise_name};
use super::question::Question;
use crate::widgets::controls::button;
use crate::widgets::prose::{Tone, message};
use crate::widgets::slot;

pub struct Course<'a> {
    pub library: &'a Library,
    pub progress: UseStateHandle<Progress>,
}

impl Course<'_> {
    pub fn start(&self) -> Html {
        let Library { start, lessons, .. } = self.library;
        let mut parts = vec![heading(start.title)];
        parts.extend(start.blocks().map(|block| self.block(&block)));
        let unfinished = lessons.iter().find(|lesson| !self.is_finished(lesson));
        let verb = if self.progress.is_empty() { "Begin" } else { "Go on" };
        parts.extend(unfinished.map(|lesson| onward(verb, lesson)));
        parts.push(self.contents("cards", ""));
        let progress = self.progress.clone();
        let forget = Callback::from(move |()| {
            if window().confirm_with_message("Forget every solved exercise?") == Ok(true) {
                Progress::default().store();
                progress.set(Progress::default());
            }
        });
        if !self.progress.is_empty() {
            parts.push(element(
                "p",
                "hint",
                &[
                    "Your progress is kept in this browser. ".into(),
                    button("link", "Forget it", forget),
                ],
            ));
        }
        element("article", "lesson alone", &parts)
    }

    pub fn lesson(&self, index: usize) -> Html {
        let Library { lessons, levels, .. } = self.library;
        let lesson = &lessons[index];
        let mut parts = vec![
            text("p", "kicker", &format!("Lesson {} of {}", index + 1, lessons.len())),
            heading(lesson.title),
        ];
        parts.extend(lesson.blocks().skip(1).map(|block| self.block(&block)));
        parts.push(slot(self.is_finished(lesson).then(|| message(Tone::Good, "Lesson complete."))));
        parts.extend(match lessons.get(index + 1) {
            Some(next) => Some(onward("Next", next)),
            None => levels.first().map(|level| onward("Practice", level)),
        });
        element(
            "div",
            "learn-page",
            &[self.contents("contents wide-only", lesson.id), element("article", "lesson", &parts)],
        )
    }

    pub fn practice(&self, level: &Section) -> Html {
        let Library { levels, words, .. } = self.library;
        let item = |(index, other): (usize, &Section)| {
            let solved = self.progress.count(other.id);
            item(
                index,
                other,
                other == level,
                &if solved > 0 { format!("{solved} right") } else { String::new() },
            )
        };
        let levels: Vec<_> = levels.iter().enumerate().map(item).collect();
        let parts = [
            text("p", "kicker", "Practice"),
            heading(level.title),
            paragraph(level.summary()),
            html! { <Practice level={*level} words={*words} on_solved={self.counting(level.id.to_owned())} /> },
        ];
        element(
            "div",
            "learn-page",
            &[navigation("Levels", "contents", &levels), element("article", "lesson", &parts)],
        )
    }

    fn is_finished(&self, lesson: &Section) -> bool {
        let (solved, all) = self.progress.in_lesson(lesson);
        solved == all
    }

    fn contents(&self, class: &'static str, current: &str) -> Html {
        let item = |(index, lesson): (usize, &Section)| {
            let status = match self.progress.in_lesson(lesson) {
                (0, _) => String::new(),
                (solved, all) if solved == all => "✓ Done".to_owned(),
                (solved, all) => format!("{solved} of {all}"),
            };
            item(index, lesson, lesson.id == current, &status)
        };
        navigation(
            "Lessons",
            class,
            &self.library.lessons.iter().enumerate().map(item).collect::<Vec<_>>(),
        )
    }

    fn counting(&self, name: String) -> Callback<()> {
        let progress = self.progress.clone();
        Callback::from(move |()| {
            // Another tab may have solved something since.
            let counted = Progress::stored().as_ref().unwrap_or(&progress).with_one_more(&name);
            counted.store();
            progress.set(counted);
        })
    }

    fn block(&self, block: &Block) -> Html {
        let (keys, symbol) = (block.keys(), block.symbol());
        match block.kind {
            "" => paragraph(block.body),
            "show" if block.arguments.ends_with("layout") => {
                example(block.keys(), block.source(), block.symbol(), Mode::WithLayout)
            }
            "show" if block.arguments.ends_with("table") => {
                example(keys, block.source(), symbol, Mode::WithTable)
            }
            "show" => example(keys, block.source(), symbol, Mode::Plain),
            "symbol" => example("", symbol, symbol, Mode::Plain),
            "step" => example("", symbol, symbol, Mode::Stepping),
            "log" => {
                html! { <Failure key={block.body} log={block.source()} listing={block.listing()} /> }
            }
            "codes" => code_table(self.library.listed_codes(block)),
            "read" | "write" => {
                let name = exercise_name(block);
                exercise(
                    Question::new(block),
                    self.progress.count(&name) > 0,
                    self.counting(name),
                    None,
                )
            }
            _ => Html::default(),
        }
    }
}

fn item(index: usize, section: &Section, is_current: bool, status: &str) -> Html {
    let parts = [
        text("span", "number", &(index + 1).to_string()),
        text("span", "title", section.title),
        text("span", "status", status),
        text("span", "summary", section.summary()),
    ];
    link(Place::Lesson(section.id), "", is_current, &parts)
}

fn onward(verb: &str, section: &Section) -> Html {
    link(Place::Lesson(section.id), "onward", false, &[format!("{verb}: {}", section.title).into()])
}
