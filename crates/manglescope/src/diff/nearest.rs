//! Finds what a library defines in place of a missing symbol.

use manglescope_frontend::SourceCache;

use super::input::Reading;
use super::side::in_scheme;
use super::{Cause, LETTERS, Refusal, Side};
use crate::binary::Binary;
use crate::{Options, Scheme, why};

/// What some files have in place of a missing symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nearest {
    pub missing: Side,
    /// The definitions that may have been meant, the likeliest first. A name that only looks alike
    /// is none of them.
    pub candidates: Vec<Candidate>,
    /// Why the symbol is missing, if there is no candidate. The texts call the files B.
    pub causes: Vec<Cause>,
}

/// A definition that may have been meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    pub symbol: String,
    /// The demangled text, or a C name as it stands.
    pub text: String,
    /// The file, with its member or slice: `libfarm.a(silo.o)`.
    pub file: String,
    /// Give this to [`diff`](super::diff), for it also has the version and says whether it is local.
    pub line: String,
}

/// Looks in `files` for what is `missing`, which is anything that [`diff`](super::diff) takes.
///
/// ```
/// use manglescope::{binary, diff};
///
/// let listing = b"0000000000001100 T _Z4telll\n0000000000001110 T _Z4seekx\n";
/// let files = [binary::read("libio.txt", listing)?];
/// let nearest = diff::nearest("_Z4seekl", &files, &Default::default())?;
/// assert_eq!(nearest.candidates[0].text, "seek(long long)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn nearest(missing: &str, files: &[Binary], options: &Options) -> Result<Nearest, Refusal> {
    let blame = |error| Refusal { side: 0, error };
    let mut reading = Reading::new(missing, None, options).map_err(blame)?;
    // A declaration is mangled as the first C++ symbol of the files was.
    let symbols = files.iter().flat_map(|file| file.symbols.iter());
    let sample = symbols.map(|symbol| symbol.name).find(|name| Scheme::of(name).is_some());
    let sample =
        sample.filter(|_| reading.is_declaration).and_then(|name| Side::of_symbol(name).ok());
    let options = match &sample {
        Some(own) => in_scheme(Scheme::to_read(&own.symbol), own.is_x86(), options),
        None => options.clone(),
    };
    let side = reading.side(None, &options, &mut SourceCache::default());
    // A text that cannot be mangled can still be looked up.
    let side = match side {
        Err(error) if reading.is_declaration || reading.problem.name.is_symbol() => {
            return Err(blame(error));
        }
        Err(_) => Side { text: reading.problem.name.text.clone(), ..Side::default() },
        Ok(side) => side,
    };
    if reading.is_declaration {
        reading.problem.name.text = side.symbol.clone();
    }
    let (found, causes) = why::candidates(&reading.log, &reading.problem, files);
    let candidate =
        |why::Found { symbol, text, file, line }| Candidate { symbol, text, file, line };
    let causes = causes.into_iter().filter(|_| found.is_empty()).map(|own| own.between(LETTERS));
    let causes = causes.collect();
    Ok(Nearest { missing: side, candidates: found.into_iter().map(candidate).collect(), causes })
}
