//! The types of a function as LLVM IR has them, on targets that pass each argument as it is.

use std::ops::Range;

use manglescope_symbols::model::{Builtin, FunctionFlags};

use crate::declaration::DeclKind;
use crate::failure::Result;
use crate::form::Form;
use crate::sema::Sema;
use crate::term::{AddressSpace, Term};
use crate::{Options, SourceCache, parse};

/// A function's types in IR, each with the attribute that widens it in a call.
pub struct IrSignature {
    /// Such as `zeroext i8`.
    pub result: String,
    /// Such as `i8 zeroext` or `ptr addrspace(1)`.
    pub parameters: Vec<String>,
}

/// The signature of each function of a source by its place, or why it has none.
pub fn ir_signatures(
    source: &str,
    options: &Options,
) -> Vec<(Range<usize>, std::result::Result<IrSignature, String>)> {
    let (mut sema, unit) = parse::parse(
        parse::Text::new(source, &Default::default()),
        options,
        &mut SourceCache::default(),
    );
    let described = |root: &crate::unit::Root| {
        let signature = signature(&mut sema, root.term).map_err(|failure| failure.error.message);
        (root.span.clone(), signature)
    };
    unit.roots.iter().map(described).collect()
}

fn signature(sema: &mut Sema, function: Term) -> Result<IrSignature> {
    match sema.function_of(function) {
        None => return sema.ill_formed("only a function has one"),
        Some(declared) if declared.kernel => {
            return sema.ill_formed("a kernel is launched, not called");
        }
        Some(_) => {}
    }
    let ty = sema.declared_type(function)?;
    let Some(prototype) = sema.prototype(ty) else { return sema.ill_formed("this is no function") };
    let mut parameters = Vec::new();
    for parameter in prototype.parameters {
        let parameter = sema.parameter_type(parameter);
        let (ty, extension) = passed(sema, parameter)?;
        parameters.push(extension.map_or(ty.clone(), |extension| format!("{ty} {extension}")));
    }
    if prototype.traits.flags.contains(FunctionFlags::VARIADIC) {
        parameters.push("...".into());
    }
    let (ty, extension) = passed(sema, prototype.result)?;
    let result = extension.map_or(ty.clone(), |extension| format!("{extension} {ty}"));
    Ok(IrSignature { result, parameters })
}

/// A type, and the attribute that widens it.
fn passed(sema: &mut Sema, ty: Term) -> Result<(String, Option<&'static str>)> {
    use Builtin::*;
    let ty = sema.unqualified(ty);
    let target = sema.options.target;
    let text = match sema.terms.form(ty) {
        Form::Builtin(Bool) => return Ok(("i1".into(), Some("zeroext"))),
        Form::Builtin(narrow @ (Char | SignedChar | UnsignedChar | Short | UnsignedShort)) => {
            let extension = if target.is_signed(narrow) { "signext" } else { "zeroext" };
            return Ok((format!("i{}", 8 * target.size_of(narrow)), Some(extension)));
        }
        Form::Builtin(Int | UnsignedInt) => "i32".into(),
        Form::Builtin(Long | UnsignedLong) => "i64".into(),
        Form::Builtin(Void) => "void".into(),
        Form::Builtin(Half | Float16) => "half".into(),
        Form::Builtin(Float) => "float".into(),
        Form::Builtin(Double) => "double".into(),
        Form::Entity { id, .. } if matches!(sema.decls[id].kind, DeclKind::Enum { .. }) => {
            "i32".into()
        }
        Form::Vector { element, length, .. } => {
            format!("<{} x {}>", sema.integer_value(length)?, passed(sema, element)?.0)
        }
        Form::Pointer { pointee, .. } => {
            let number = match sema.address_space(pointee) {
                Some(AddressSpace::OpenCl(space)) => target.opencl_address_space(space),
                Some(AddressSpace::Numbered(number)) => number,
                None => 0,
            };
            if number == 0 { "ptr".into() } else { format!("ptr addrspace({number})") }
        }
        form => {
            let name = match form {
                Form::Opaque { name, .. } => sema.terms[name].to_owned(),
                _ => sema.describe(ty),
            };
            return sema.ill_formed(format!("`{name}` is not a scalar, a vector or a pointer"));
        }
    };
    Ok((text, None))
}
