//! Where the parts of a class lie, and what its tables hold.
//!
//! ```
//! let source = "struct A { virtual void f(); int a; }; struct B { virtual void g(); };
//!               struct C : A, B { void g() override; };";
//! let layouts = manglescope::layout::lay_out(source, &Default::default(), &Default::default());
//! let class = &layouts.classes[2];
//! assert_eq!((class.size, class.tables[1].pointer), (24, 16));
//! assert_eq!(class.tables[1].entries[2].thunk.as_deref(), Some("_ZThn16_N1C1gEv"));
//! ```

use manglescope_frontend::SourceCache;
pub use manglescope_frontend::class_layout::{
    ClassLayout, Entry, EntryKind, Number, Part, PartKind, Table,
};
use manglescope_symbols::scan::with_line_feeds;

use crate::headers::{Headers, Sources};
use crate::{Error, Options};

/// The classes of a source. Whatever was understood is here, even when there are errors.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layouts {
    /// Each that is defined or explicitly instantiated, in source order.
    pub classes: Vec<ClassLayout>,
    pub errors: Vec<Error>,
    /// Tells the file and the line of each span.
    pub sources: Sources,
}

/// Lays out the classes of a source and of the files that it includes.
pub fn lay_out(source: &str, headers: &Headers, options: &Options) -> Layouts {
    let source = with_line_feeds(source);
    let (classes, read) =
        manglescope_frontend::lay_out(&source, headers, options, &mut SourceCache::default());
    Layouts { classes, errors: read.errors, sources: read.sources }
}
