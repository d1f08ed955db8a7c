//! Files that come with a request. What is in one is shown at the `#include` that leads to it.

use std::ops::Range;

use manglescope_protocol::Remark;
use manglescope_protocol::analysis::Included;

use crate::headers::{Headers, Sources};
use crate::sorting::sort_by_key;

/// Every folder is searched, the outer ones first.
pub(super) fn headers(included: &Included) -> Headers {
    let paths = included.files.keys();
    let above = paths.flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]));
    let mut folders: Vec<_> = above.chain(["."]).collect();
    sort_by_key(&mut folders, |&folder| (folder != ".", folder.matches('/').count(), folder));
    folders.dedup();

    let mut headers = Headers::new(included.files.clone());
    headers.folders = folders.into_iter().map(str::to_owned).collect();
    headers.only_named = included.only_named;
    headers
}

/// Such as `api.h:12`, unless the span is in the source itself.
pub(super) fn place(sources: &Sources, span: &Range<usize>) -> Option<String> {
    let place = sources.place(span.start);
    place.path.is_some().then(|| place.to_string())
}

pub(super) fn remark(sources: &Sources, message: &str, span: &Range<usize>) -> Remark {
    let message = match place(sources, span) {
        Some(place) => format!("in `{place}`: {message}"),
        None => message.to_owned(),
    };
    Remark { message, span: sources.in_source(span) }
}
