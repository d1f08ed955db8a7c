//! The catalogue of OpenCL's built-ins.

use manglescope_protocol::builtins::{Builtin, DescribeBuiltin, Description, SearchBuiltins};

use super::Session;
use crate::{Target, opencl};

pub(super) fn search(_: &mut Session, request: SearchBuiltins) -> Vec<Builtin> {
    let found = opencl::search(&request.query, request.language).into_iter();
    found.map(|own| Builtin { group: own.group.into(), prototype: own.prototype }).collect()
}

pub(super) fn describe(_: &mut Session, request: DescribeBuiltin) -> Description {
    let portability = opencl::portability(&request.prototype, &request.options);
    let named = |(symbol, targets): (String, Vec<&Target>)| {
        (symbol, targets.iter().map(|target| target.name().to_owned()).collect())
    };
    Description {
        symbols: portability.symbols.into_iter().map(named).collect(),
        reasons: portability.reasons.into_iter().map(str::to_owned).collect(),
        declaration: opencl::declaration(&request.prototype, &request.options),
    }
}
