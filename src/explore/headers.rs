//! The headers that were dropped on the page, for the input to include.

use std::collections::BTreeMap;
use std::rc::Rc;

use manglescope_protocol::analysis::Kind;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::prelude::*;

use super::analysis::Analysis;
use crate::app::ViewProps;
use crate::browser::read_file;
use crate::files::Change;
use crate::folders::Placed;
use crate::state::{Action, Dispatch};
use crate::text::counted;
use crate::widgets::controls::{Choice, Chooser, button, file_chooser};
use crate::widgets::prose::{Tone, message, panel, prose};

const HEADERS: [&str; 6] = ["h", "hh", "hpp", "hxx", "h++", "cuh"];
/// What headers include, but what cannot be read alone. Qt's `QString` has no extension.
const FRAGMENTS: [&str; 7] = ["", "def", "inc", "inl", "ipp", "tcc", "tpp"];
const SOURCES: [&str; 7] = ["c", "cc", "cl", "cpp", "cu", "cxx", "hip"];
/// All the texts go to the engine with each request.
const MOST_BYTES: f64 = 32e6;
const INVITATION: &str = "Drop the headers that this source includes, or their folder.";
const ADVICE: &str = "Every folder is searched. Put any `#define` above the `#include` lines. Files are read in this browser, and no link holds them.";

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// Whether the input that is written for some files includes this one. Of a folder, only the
/// headers are wanted.
fn is_whole(path: &str) -> bool {
    let extension = extension(path);
    HEADERS.contains(&extension) || !path.contains('/') && SOURCES.contains(&extension)
}

/// What follows each `#include` of a text.
fn includes(input: &str) -> impl Iterator<Item = &str> {
    input.lines().filter_map(|line| {
        Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim())
    })
}

fn includes_any<'a>(input: &str, mut paths: impl Iterator<Item = &'a str>) -> bool {
    let names = includes(input).filter_map(|operand| operand.split(['"', '<', '>']).nth(1));
    let names: Vec<_> = names.map(file_name).collect();
    paths.any(|path| names.contains(&file_name(path)))
}

/// Whether files are for the input to include. One file alone takes its place, unless it is named.
pub fn are_headers(files: &[Placed], input: &str) -> bool {
    let whole = files.iter().map(|own| own.path.as_str()).filter(|path| is_whole(path));
    whole.clone().count() > 1
        || whole.clone().any(|path| path.contains('/'))
        || includes_any(input, whole)
}

/// Reads the files. Unless the input includes one of them, a new one includes them all.
pub fn add(mut files: Vec<Placed>, input: Rc<str>, dispatch: Dispatch) {
    files.retain(|own| is_whole(&own.path) || FRAGMENTS.contains(&extension(&own.path)));
    // A program has no extension either, and is far larger than a header that only forwards.
    files.retain(|own| !extension(&own.path).is_empty() || own.file.size() < 1e5);
    let refusal = if files.is_empty() {
        Some("There is no header among these files.")
    } else if files.iter().map(|own| own.file.size()).sum::<f64>() > MOST_BYTES {
        Some("These headers are larger than 32 MB in all. Choose fewer, or use the command.")
    } else {
        None
    };
    spawn_local(async move {
        if let Some(refusal) = refusal {
            return dispatch.emit(Action::Files(Change::RefuseHeaders(refusal)));
        }
        let mut texts = BTreeMap::new();
        for Placed { path, file } in files {
            texts.extend(read_file(&file).await.map(|text| (path, text)));
        }
        let paths = texts.keys().map(String::as_str);
        let written = (!includes_any(&input, paths.clone())).then(|| {
            let whole = paths.filter(|path| is_whole(path));
            whole.flat_map(|path| ["#include \"", path, "\"\n"]).collect()
        });
        dispatch.emit(Action::Files(Change::AddHeaders(texts)));
        written.into_iter().for_each(|text| dispatch.emit(Action::Explore(text)));
    });
}

/// Shows once there are headers, or the input asks for one of its own.
pub fn headers_panel(
    analysis: &Analysis,
    ViewProps { document, files, dispatch, .. }: &ViewProps,
) -> Option<Html> {
    let (count, refusal) = (files.headers.files.len(), files.refusal);
    let is_wanted = || includes(&analysis.input).any(|operand| operand.starts_with('"'));
    if analysis.kind != Kind::Source || count == 0 && refusal.is_none() && !is_wanted() {
        return None;
    }
    let (text, own) = (document.input.clone(), dispatch.clone());
    let on_choose = Callback::from(move |files: Vec<File>| {
        add(files.into_iter().map(Placed::from).collect(), text.clone(), own.clone())
    });
    let choosers = html! {
        <span class="cluster push">
            {file_chooser(Chooser::Files, "add-headers", &on_choose)}{file_chooser(Chooser::Folder, "add-folder", &on_choose)}
        </span>
    };
    let change = dispatch.reform(Action::Files);
    let listed = Choice::new(
        [false, true],
        &files.headers.only_named,
        |&only_named| if only_named { "Only named files" } else { "All that is included" }.into(),
        change.reform(Change::OnlyNamed),
    );
    let body = html! {
        <>
            {refusal.map(|refusal| message(Tone::Error, refusal))}
            if count == 0 { <p class="hint">{INVITATION}</p> } else {
                <div class="cluster file">
                    <span data-testid="header-count">{counted(count, "file")}</span>
                    {listed.buttons("What is listed")}
                    {button("quiet push", "Remove all", change.reform(|()| Change::RemoveHeaders))}
                </div>
                <p class="hint">{prose(ADVICE)}</p>
            }
        </>
    };
    Some(panel("shelf", "Headers", choosers, body))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_names_a_file_by_its_last_part() {
        let input = "#include <vector>\n  # include \"lib/api.h\" // why\n";
        assert!(includes_any(input, ["v2/include/lib/api.h"].into_iter()));
        assert!(!includes_any(input, ["my_api.h", "why"].into_iter()));
    }

    #[test]
    fn only_the_headers_of_a_folder_are_included() {
        let whole = ["a.cpp", "lib/a.h", "lib/a.cpp", "lib/a.inl", "lib.h/QString"].map(is_whole);
        assert_eq!(whole, [true, true, false, false, false]);
    }
}
