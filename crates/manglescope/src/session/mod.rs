//! Answers the protocol's requests. Each module serves the protocol's module of the same name.

mod alignment;
mod analysis;
mod binaries;
mod builder;
mod builtins;
mod compilers;
mod diff;
mod differences;
mod explanation;
mod included;
mod layout;
mod learn;
mod log;
mod marking;
mod opening;
mod why;

use std::rc::Rc;

use manglescope_frontend::SourceCache;
use manglescope_protocol::analysis::Included;
use manglescope_protocol::{Ask, Progress, Remark, Request, Response};

use crate::{Error, Mangled, Options};

/// Enough for one source on every compiler, or on every row of a comparison of targets.
const KEPT_RESULTS: usize = 64;

/// Answers requests, and keeps what makes the next one quicker. No answer depends on an earlier one.
///
/// ```
/// use manglescope::protocol::explanation::Explain;
///
/// let mut session = manglescope::Session::new();
/// let explanation = session.ask(Explain { symbol: "_Z1fi".into(), language: Default::default() });
/// assert_eq!(explanation.exact.text, "f(int)");
/// ```
#[derive(Default)]
pub struct Session {
    library: SourceCache,
    /// The source and the files that `results` are of.
    source: String,
    included: Included,
    results: Vec<(Options, Rc<Mangled>)>,
    on_progress: Option<Box<dyn Fn(Progress)>>,
}

impl Session {
    pub fn new() -> Self {
        Self::default()
    }

    /// A session that tells how far it is with a long request.
    pub fn with_progress(on_progress: impl Fn(Progress) + 'static) -> Self {
        Self { on_progress: Some(Box::new(on_progress)), ..Self::default() }
    }

    /// Answers any request.
    pub fn answer(&mut self, request: Request) -> Response {
        macro_rules! served_by {
            ($($name:ident => $serve:path,)*) => {
                match request {
                    $(Request::$name(request) => Response::$name(Box::new($serve(self, request))),)*
                }
            };
        }
        served_by! {
            Analyze => analysis::analyze,
            CheckAnswer => marking::check,
            Compare => diff::compare,
            CompareCompilers => compilers::compare,
            DemangleLines => log::demangle_lines,
            DemangleText => log::demangle_text,
            DescribeBuiltin => builtins::describe,
            Diagnose => why::diagnose,
            EditBlocks => builder::edit,
            Explain => explanation::explain,
            FindReaders => learn::find_readers,
            LayOut => layout::lay_out,
            ListOffers => builder::list_offers,
            ListRules => learn::list_rules,
            ListSymbols => binaries::list,
            OpenSymbol => opening::open,
            PickExercise => learn::pick_exercise,
            ReadBinary => binaries::read,
            SearchBuiltins => builtins::search,
            StartDeclaration => builder::start,
        }
    }

    /// Answers a request of a known kind with an answer of its own type.
    pub fn ask<R: Ask>(&mut self, request: R) -> R::Answer {
        R::answer(self.answer(request.into())).expect("a response has the name of its request")
    }

    /// The same as [`mangle`](crate::mangle()), but the standard library is not read again for
    /// each source.
    pub fn mangle(&mut self, source: &str, options: &Options) -> Mangled {
        crate::mangle::mangle_with(source, options, &mut self.library)
    }

    /// As [`convert`](crate::convert()), but sooner for each symbol after the first.
    pub fn convert(&mut self, symbol: &str, options: &Options) -> Mangled {
        crate::convert::convert_with(symbol, options, &mut self.library)
    }

    /// The default compiler, unless only another can have written the symbol.
    pub fn likely_compiler(&mut self, symbol: &str) -> crate::Compiler {
        crate::convert::likely_compiler(symbol, &mut self.library)
    }

    /// The symbols of a source that several requests in a row are likely to be about.
    fn mangled(&mut self, source: &str, options: &Options) -> Rc<Mangled> {
        self.mangled_with(source, &Included::default(), options)
    }

    fn mangled_with(&mut self, source: &str, files: &Included, options: &Options) -> Rc<Mangled> {
        if self.source != source || self.included != *files || self.results.len() > KEPT_RESULTS {
            source.clone_into(&mut self.source);
            self.included = files.clone();
            self.results.clear();
        }
        if let Some((_, known)) = self.results.iter().find(|(known, _)| known == options) {
            return known.clone();
        }
        let mangled = Rc::new(match files.files.is_empty() {
            true => self.mangle(source, options),
            false => {
                let headers = included::headers(files);
                crate::headers::mangle_with(source, &headers, options, &mut self.library)
            }
        });
        self.results.push((options.clone(), mangled.clone()));
        mangled
    }

    fn report(&self, done: usize, all: usize) {
        if let Some(on_progress) = &self.on_progress {
            on_progress(Progress { done, all });
        }
    }
}

fn remark(error: &Error) -> Remark {
    Remark { message: error.message.clone(), span: error.span.clone() }
}
