//! The examples, and the text that each language opens with.

use manglescope_protocol::Language;

/// `# group`, then for each example `## title | permalink keys` and its input.
/// A diff has a line `---` between its two sides.
const EXAMPLES: &str = include_str!("examples.txt");

pub const FIRST_DIFF: [&str; 2] =
    ["_Z4loadRKSs", "_Z4loadRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"];

pub struct Example {
    pub title: &'static str,
    keys: &'static str,
    text: &'static str,
}

pub fn groups() -> impl Iterator<Item = (&'static str, impl Iterator<Item = Example>)> {
    EXAMPLES["# ".len()..].split("\n# ").map(|group| {
        let mut parts = group.split("\n## ");
        (
            parts.next().unwrap_or_default(),
            parts.filter_map(|example| {
                let (heading, text) = example.split_once('\n')?;
                let (title, keys) = heading.split_once(" | ").unwrap_or((heading, ""));
                Some(Example { title, keys, text: text.trim_end() })
            }),
        )
    })
}

/// The first example in a language.
fn first_in(language: Language) -> Option<Example> {
    let key = match language {
        _ if language.is_opencl() => "lang=opencl",
        _ if language.is_sycl() => "lang=sycl",
        Language::CudaHost | Language::CudaDevice => "lang=cuda",
        Language::HipHost | Language::HipDevice => "lang=hip",
        Language::Numba => "lang=numba",
        _ => "",
    };
    groups().flat_map(|(_, examples)| examples).find(|example| example.keys.contains(key))
}

pub fn starter(language: Language) -> &'static str {
    first_in(language).map_or("", |example| example.text)
}

impl Example {
    pub fn link(&self) -> String {
        let (mut document, _) = crate::permalink::read(self.keys);
        match self.text.split_once("\n---\n") {
            Some((a, b)) => document.diff = [a.into(), b.into()],
            None => document.input = self.text.into(),
        }
        format!("#{}", crate::permalink::write(&document))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explore::analysis::Subject;
    use crate::explore::sides::sides;

    #[test]
    fn every_example_opens_without_an_error() {
        for example in groups().flat_map(|(_, examples)| examples) {
            assert_eq!(crate::permalink::read(example.keys).1, None, "{}", example.title);
            let (document, _) = crate::permalink::read(&example.link());
            let request = Subject::new(&document, &Default::default(), None, sides).request();
            let analysis = manglescope::Session::new().ask(request);
            let is_empty = analysis.kind == Default::default() && analysis.entities.is_empty();
            assert_eq!((is_empty, analysis.errors), (false, Vec::new()), "{}", example.title);
        }
    }
}
