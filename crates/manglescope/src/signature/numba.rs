//! Spells a signature as Numba prints it.

use super::spell::{Result, SCALARS};
use super::{Function, Node, Scalar, Type};

/// Numba escapes any character, but some would end the name in the text of a signature.
fn plain(text: &str) -> Result<&str> {
    let is_syntax = |letter: char| letter.is_whitespace() || "()[]{},'\"#=".contains(letter);
    if text.is_empty() || text.contains(is_syntax) {
        Err(format!("`{text}` is not a name"))
    } else {
        Ok(text)
    }
}

pub(super) fn signature(function: &Function) -> Result<String> {
    if function.class.is_some()
        || !function.arguments.is_empty()
        || function.is_constant
        || function.is_variadic
    {
        return Err("a Numba function has only a name, tags and parameters".into());
    }
    let parameters = function.parameters.iter().map(type_name).collect::<Result<Vec<_>>>()?;
    let mut text = format!("{}({})", plain(&function.name)?, parameters.join(", "));
    for tag in &function.tags {
        text += &format!(" tag={}", plain(tag)?);
    }
    Ok(text)
}

fn type_name(ty: &Type) -> Result<String> {
    Ok(match &ty.node {
        Node::Scalar(scalar) => scalar_name(*scalar)?.to_owned(),
        Node::Known(name) if ty.parts.is_empty() => plain(name)?.to_owned(),
        Node::Known(name) | Node::Tagged(_, name) => {
            let arguments = ty
                .parts
                .iter()
                .map(|part| Ok(format!(", {}", type_name(part)?)))
                .collect::<Result<String>>()?;
            format!("mangling_args('{}'{arguments})", plain(name)?)
        }
        Node::Integer(value) => value.to_string(),
        Node::Text(text) => format!("'{}'", plain(text)?),
        // A pointer is mangled as its printed name, which only these types have here.
        Node::Pointer("*")
            if ty.parts[0].parts.is_empty() && !matches!(ty.parts[0].node, Node::Tagged(..)) =>
        {
            type_name(&ty.parts[0])? + "*"
        }
        Node::Invalid(reason) => return Err((*reason).into()),
        _ => return Err(
            "Numba has only scalars, named types with their arguments, and pointers to plain types"
                .into(),
        ),
    })
}

fn scalar_name(scalar: Scalar) -> Result<&'static str> {
    let (c, numba) = SCALARS[scalar as usize];
    numba.ok_or_else(|| format!("Numba has no `{c}`"))
}
