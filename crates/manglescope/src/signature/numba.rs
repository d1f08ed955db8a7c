//! A signature as Numba's types.

use manglescope_symbols::model::PointerKind;

use super::{Function, Node, Outcome, Scalar, Type, terms};
use crate::Options;
use crate::numba::{self, Form, Piece};

pub(super) fn mangle(function: &Function, options: &Options) -> Outcome<String> {
    if function.class.is_some()
        || !function.arguments.is_empty()
        || function.is_constant
        || function.is_variadic
    {
        return Err("a Numba function has only a name, tags and parameters".into());
    }
    let parameters =
        function.parameters.iter().map(|own| ty(own, options)).collect::<Outcome<Vec<_>>>()?;
    numba::symbol(name(&function.name)?, &function.tags, &parameters, options)
        .map_err(|error| error.message)
}

fn name(text: &str) -> Outcome<&str> {
    if text.is_empty() || text.contains(char::is_whitespace) {
        Err(format!("`{text}` is not a name"))
    } else {
        Ok(text)
    }
}

fn ty<'a>(given: &'a Type, options: &Options) -> Outcome<numba::Type<'a>> {
    let parts = given.parts.iter().map(|part| ty(part, options)).collect::<Outcome<Vec<_>>>()?;
    let form = match (&given.node, &parts[..]) {
        (&Node::Scalar(scalar), _) => Form::Named(scalar_name(scalar)?.into()),
        (Node::Known(known), []) => {
            Form::Named(numba::printed(name(known)?, options.target).unwrap_or(known).into())
        }
        (Node::Known(own) | Node::Tagged(_, own), _) => {
            Form::ManglingArgs { name: name(own)?, values: parts }
        }
        (&Node::Integer(value), _) => Form::Integer(value.into()),
        (Node::Text(text), _) => Form::String(text),
        // A pointer is mangled as its printed name, which only these types have here.
        (Node::Pointer(PointerKind::Pointer), [numba::Type { form: Form::Named(pointee), .. }]) => {
            Form::Named(format!("{pointee}*"))
        }
        (&Node::Invalid(reason), _) => return Err(reason.into()),
        _ => {
            return Err("Numba has only scalars, named types with their arguments, and pointers to plain types".into());
        }
    };
    Ok(numba::Type { form, text: Piece::whole("") })
}

fn scalar_name(scalar: Scalar) -> Outcome<&'static str> {
    Ok(match scalar {
        Scalar::Void => "none",
        Scalar::Bool => "bool",
        Scalar::SignedChar => "int8",
        Scalar::UnsignedChar => "uint8",
        Scalar::Short => "int16",
        Scalar::UnsignedShort => "uint16",
        Scalar::Int => "int32",
        Scalar::UnsignedInt => "uint32",
        Scalar::LongLong => "int64",
        Scalar::UnsignedLongLong => "uint64",
        Scalar::Half => "float16",
        Scalar::Float => "float32",
        Scalar::Double => "float64",
        Scalar::BFloat16 => return Err("Numba has no `__bf16`".into()),
        _ => return Err(format!("Numba has no `{}`", terms::builtin(scalar).spelling())),
    })
}
