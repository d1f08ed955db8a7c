//! Endless questions, from the grammars of `texts/practice.txt`.

use manglescope_protocol::learn::{Exercise, PickExercise};

use super::library::{Block, Section, options};
use super::question::Question;

/// A level may want a substitution, or none, so not every source will do.
const TRIES: usize = 100;

struct Generator {
    /// The level's rules, and then the shared ones.
    rules: Vec<(&'static str, &'static str)>,
    state: u32,
    /// What each `{Name}` with a capital has become.
    bound: Vec<(&'static str, String)>,
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        // SplitMix32, which scatters even neighbouring seeds.
        self.state = self.state.wrapping_add(0x9e37_79b9);
        let mixed = (self.state ^ self.state >> 16).wrapping_mul(0x21f0_aaad);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x735a_2d97);
        (mixed ^ mixed >> 15) as usize % limit
    }

    fn expand(&mut self, name: &'static str) -> Option<String> {
        if name == "blank" {
            return Some(" ".to_owned());
        }
        if let Some((_, text)) = self.bound.iter().find(|(bound, _)| *bound == name) {
            return Some(text.clone());
        }
        let (_, alternatives) =
            *self.rules.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        let chosen = self.below(alternatives.split('|').count());
        let mut parts = alternatives.split('|').nth(chosen)?.trim().split('{');
        let mut text = parts.next()?.to_owned();
        for part in parts {
            match part
                .split_once('}')
                .filter(|_| part.starts_with(|first: char| first.is_ascii_alphabetic()))
            {
                Some((inner, after)) => text.extend([self.expand(inner)?.as_str(), after]),
                None => text.extend(["{", part]),
            }
        }
        if name.starts_with(|first: char| first.is_ascii_uppercase()) {
            self.bound.push((name, text.clone()));
        }
        Some(text)
    }
}

fn grammar(section: &Section) -> Block {
    section.blocks().find(|block| block.kind == "grammar").unwrap_or_default()
}

/// The request for a level's exercise, and the function that makes a question of its answer. Even
/// seeds ask for a reading, and odd ones for a symbol.
pub fn question(
    level: &Section,
    words: &Section,
    seed: u32,
) -> (PickExercise, impl Fn(Option<Exercise>) -> Option<Question> + use<>) {
    let own = grammar(level);
    let lines = own.body.lines().chain(grammar(words).body.lines());
    let rules = lines.filter_map(|line| line.split_once(" = ")).collect();
    let mut generator = Generator { rules, state: seed, bound: Vec::new() };
    let sources = (0..TRIES).filter_map(|_| {
        generator.bound.clear();
        Some(generator.expand("source")?.replace("\\n", "\n"))
    });
    let has_substitution = match own.arguments {
        "with substitution" => Some(true),
        "without substitution" => Some(false),
        _ => None,
    };
    let request =
        PickExercise { sources: sources.collect(), options: options(own.keys()), has_substitution };
    let question = move |exercise: Exercise| Question {
        is_reading: seed.is_multiple_of(2),
        source: exercise.source.into(),
        symbol: exercise.symbol.into(),
        keys: own.keys(),
        prompt: "",
        hint: "",
    };
    (request, move |exercise| exercise.map(question))
}
