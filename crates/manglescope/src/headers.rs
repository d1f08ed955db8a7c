//! Whole headers: a library's own files are read, and the standard ones are built in.
//!
//! ```
//! use std::collections::BTreeMap;
//!
//! use manglescope::headers::{self, Headers};
//!
//! let files = [("api/id.h", "typedef ID id_t;"), ("api/api.h", "#include \"id.h\"\nvoid open(id_t);")];
//! let files = BTreeMap::from(files.map(|(path, text)| (path.to_owned(), text.to_owned())));
//! let mut headers = Headers::new(files); // or Headers::new(headers::Disk)
//! headers.folders.push("api".into());
//! headers.definitions.push("ID=long".into());
//!
//! let mangled = headers::mangle("#include <api.h>", &headers, &Default::default());
//! assert!(mangled.symbols().eq(["_Z4openl"]));
//! assert_eq!(mangled.sources.place(mangled.entities[0].span.start).to_string(), "api/api.h:2");
//! ```

use std::fs::File;
use std::io::Read;
use std::path::Path;

use manglescope_frontend::SourceCache;
pub use manglescope_frontend::{Headers, Place, Sources, Storage};
use manglescope_symbols::scan::with_line_feeds;

use crate::mangle::refuse_impossible_choices;
use crate::{Mangled, Options, limits};

/// The file system. A file is UTF-8, unless its byte-order mark says otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &str) -> Option<String> {
        // To open a pipe or a device could wait for ever.
        let file = Path::new(path).is_file().then(|| File::open(path))?.ok()?;
        let mut bytes = Vec::new();
        file.take(limits::HEADER_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
        Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

/// The symbols of a source and of the files that it includes. The source may be empty.
///
/// A span can then lie past the end of the source: [`Mangled::sources`] tells its file and line.
pub fn mangle(source: &str, headers: &Headers, options: &Options) -> Mangled {
    mangle_with(source, headers, options, &mut SourceCache::default())
}

pub(crate) fn mangle_with(
    source: &str,
    headers: &Headers,
    options: &Options,
    library: &mut SourceCache,
) -> Mangled {
    let mut mangled =
        manglescope_frontend::mangle_files(&with_line_feeds(source), headers, options, library);
    refuse_impossible_choices(&mut mangled, options);
    mangled
}
