//! The native part of the Python package. python/manglescope/_native.pyi has its types.

use manglescope_json::{Failure, Fault};
use pyo3::prelude::*;

pyo3::import_exception!(manglescope.errors, InputError);
pyo3::import_exception!(manglescope.errors, UsageError);
pyo3::import_exception!(manglescope.errors, InternalError);

fn raised(Failure { fault, message, start, end, side }: Failure) -> PyErr {
    match fault {
        Fault::Input => InputError::new_err((message, start, end, side)),
        Fault::Usage => UsageError::new_err(message),
        Fault::Internal => InternalError::new_err(message),
    }
}

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use manglescope::DiagramOptions;
    use manglescope_json::demangle::{self as demangling, Filter};
    use manglescope_json::{File, Unit, native};
    use pyo3::prelude::*;
    use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
    use pyo3::types::PyString;

    use super::raised;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn call(
        py: Python<'_>,
        job: &str,
        arguments: &str,
        files: Vec<(String, PyBackedBytes)>,
    ) -> PyResult<String> {
        let files: Vec<_> = files.iter().map(|(name, bytes)| File { name, bytes }).collect();
        let answer = py.detach(|| {
            native::with_session(|session| {
                manglescope_json::call(session, job, arguments, &files, Unit::CodePoints)
            })
        });
        answer.map_err(raised)
    }

    /// Too quick to be worth releasing the interpreter's lock.
    #[pyfunction]
    fn demangle(symbol: &str, style: &str) -> PyResult<String> {
        let work = || demangling::symbol(symbol, demangling::style(style)?, Unit::CodePoints);
        native::demangling(work).map_err(raised)
    }

    #[pyfunction]
    fn demangle_all<'py>(
        py: Python<'py>,
        texts: Vec<PyBackedStr>,
        style: &str,
    ) -> PyResult<Vec<Bound<'py, PyString>>> {
        let work = || {
            let mut filter = Filter::new(demangling::style(style)?);
            Ok(texts.iter().map(|text| PyString::new(py, filter.replace(text))).collect())
        };
        native::demangling(work).map_err(raised)
    }

    #[pyfunction]
    fn explain(py: Python<'_>, symbol: &str) -> PyResult<String> {
        let flat = || manglescope_json::explain::flat_json(symbol, Unit::CodePoints);
        py.detach(|| native::with_session(|_| Ok(flat()))).map_err(raised)
    }

    #[pyfunction]
    fn diagram(symbol: &str, dark: bool, unfolded: bool, caption: String) -> PyResult<String> {
        let mut options = DiagramOptions::default();
        (options.dark, options.unfolded, options.caption) = (dark, unfolded, caption);
        native::with_session(|_| Ok(manglescope::diagram_svg(symbol, &options))).map_err(raised)
    }

    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| manglescope_cli::main(arguments))
    }
}
