//! A signature as the front end's terms.

use manglescope_frontend::{Builder, Built, FunctionToBuild};
use manglescope_symbols::model::Builtin;

use super::{Function, Node, Outcome, Scalar, Type};
use crate::blocks::is_identifier;
use crate::{Mangled, Options};

pub(super) fn builtin(scalar: Scalar) -> Builtin {
    match scalar {
        Scalar::Void => Builtin::Void,
        Scalar::Bool => Builtin::Bool,
        Scalar::Char => Builtin::Char,
        Scalar::SignedChar => Builtin::SignedChar,
        Scalar::UnsignedChar => Builtin::UnsignedChar,
        Scalar::Short => Builtin::Short,
        Scalar::UnsignedShort => Builtin::UnsignedShort,
        Scalar::Int => Builtin::Int,
        Scalar::UnsignedInt => Builtin::UnsignedInt,
        Scalar::Long => Builtin::Long,
        Scalar::UnsignedLong => Builtin::UnsignedLong,
        Scalar::LongLong => Builtin::LongLong,
        Scalar::UnsignedLongLong => Builtin::UnsignedLongLong,
        Scalar::Half => Builtin::Half,
        Scalar::BFloat16 => Builtin::BFloat16,
        Scalar::Float => Builtin::Float,
        Scalar::Double => Builtin::Double,
    }
}

pub(super) fn mangle(function: &Function, options: &Options) -> Outcome<Mangled> {
    let is_qualified = qualified(&function.name)?.contains("::");
    if function.class.is_some() && is_qualified {
        return Err("a member needs a class, and a name with no `::`".into());
    }
    if function.class.is_none() && function.is_constant {
        return Err("only a member function can be `const`".into());
    }
    if options.language.is_opencl()
        && (is_qualified || function.class.is_some() || !function.arguments.is_empty())
    {
        return Err("OpenCL C has no namespaces, members or templates".into());
    }
    let is_free_and_void = function.class.is_none() && function.result == Scalar::Void.into();
    if function.is_kernel && !is_free_and_void {
        return Err("a kernel returns `void` and is not a member".into());
    }
    function.tags.iter().try_for_each(|tag| qualified(tag).map(drop))?;
    let mut terms = Terms { builder: Builder::new(options)?, function, options };
    let parts = FunctionToBuild {
        class: function.class.as_ref().map(|class| terms.ty(class)).transpose()?,
        name: &function.name,
        arguments: &terms.all(&function.arguments)?,
        abi_tags: &function.tags,
        result: terms.ty(&function.result)?,
        parameters: &terms.all(&function.parameters)?,
        is_constant: function.is_constant,
        is_variadic: function.is_variadic,
        is_kernel: function.is_kernel,
    };
    terms.builder.mangle(&parts)
}

fn qualified(name: &str) -> Outcome<&str> {
    if name.split("::").all(is_identifier) {
        Ok(name)
    } else {
        Err(format!("`{name}` is not a name"))
    }
}

struct Terms<'a> {
    builder: Builder<'a>,
    function: &'a Function,
    options: &'a Options,
}

impl Terms<'_> {
    fn all(&mut self, types: &[Type]) -> Outcome<Vec<Built>> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    fn ty(&mut self, ty: &Type) -> Outcome<Built> {
        let parts = self.all(&ty.parts)?;
        let builder = &mut self.builder;
        match (&ty.node, &parts[..]) {
            (&Node::Scalar(scalar), _) => Ok(builder.builtin(builtin(scalar))),
            (Node::Known(name), arguments) => builder.known(qualified(name)?, arguments)?.ok_or_else(|| {
                let language = self.options.language.name();
                format!("`{name}` is not a known type of {language}: use `Type::class` for one of your own")
            }),
            (Node::Tagged(key, name), arguments) => builder.tagged(*key, qualified(name)?, arguments),
            (&Node::TemplateParameter(index), _) => match self.function.arguments.get(index).map(|own| &own.node) {
                Some(Node::Integer(_)) | None => {
                    Err(format!("the function has no type as its template argument {index}"))
                }
                Some(_) => Ok(builder.template_parameter(index as u16)),
            },
            (&Node::Integer(value), _) => Ok(builder.integer(value)),
            (&Node::Pointer(kind), &[pointee]) => builder.pointer(pointee, kind),
            (&Node::Qualifier(qualifiers), &[ty]) => Ok(builder.qualified(ty, qualifiers)),
            (&Node::Space(space), &[ty]) if self.options.language.is_opencl() => Ok(builder.in_space(ty, space)),
            (Node::Space(_), _) => Err("only OpenCL C has named address spaces".into()),
            (&Node::Array(length), &[element]) => builder.array(element, length),
            (&Node::Vector(lanes), &[element]) => builder.vector(element, lanes),
            (Node::Function, [result, parameters @ ..]) => builder.function_type(*result, parameters),
            (&Node::Invalid(reason), _) => Err(reason.into()),
            _ => Err("only Numba has strings as arguments".into()),
        }
    }
}
