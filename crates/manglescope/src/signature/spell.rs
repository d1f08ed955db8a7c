//! Spells a signature in its language, so that the front ends do all the mangling.

use super::{Function, Node, Type, numba};
use crate::blocks::{Block, Kind, check_type, is_identifier};

use crate::{Language, Options};

pub(super) type Result<T> = std::result::Result<T, String>;

/// Each scalar in C and in Numba, in the order of the enum.
pub(super) const SCALARS: [(&str, Option<&str>); 17] = [
    ("void", Some("none")),
    ("bool", Some("bool")),
    ("char", None),
    ("signed char", Some("int8")),
    ("unsigned char", Some("uint8")),
    ("short", Some("int16")),
    ("unsigned short", Some("uint16")),
    ("int", Some("int32")),
    ("unsigned int", Some("uint32")),
    ("long", None),
    ("unsigned long", None),
    ("long long", Some("int64")),
    ("unsigned long long", Some("uint64")),
    ("__fp16", Some("float16")),
    ("__bf16", None),
    ("float", Some("float32")),
    ("double", Some("float64")),
];

pub(super) fn mangle(function: &Function, options: &Options) -> Result<String> {
    let mut speller = Speller { function, language: options.language, known: Vec::new() };
    let source = match options.language {
        Language::Numba => numba::signature(function)?,
        language if language.is_sycl() => {
            return Err("SYCL names types and not functions: mangle this as C++".into());
        }
        _ => speller.declaration()?,
    };
    let mangled = crate::mangle(&source, options);
    if let Some(error) = mangled.errors.first() {
        return Err(error.message.clone());
    }
    let is_guessed = |name: &&&str| {
        mangled.assumptions.iter().any(|guess| guess.key.strip_prefix("kind:") == Some(name))
    };
    if let Some(name) = speller.known.iter().find(is_guessed) {
        return Err(format!(
            "`{name}` is not a known type of {}: use `Type::class` for one of your own",
            options.language.name()
        ));
    }
    let reason = || {
        mangled
            .assumptions
            .iter()
            .map(|guess| &guess.message)
            .chain(mangled.notes.iter().map(|note| &note.message))
            .next_back()
            .cloned()
    };
    mangled
        .symbols()
        .next()
        .map(str::to_owned)
        .ok_or_else(|| reason().unwrap_or_else(|| "the function has no symbol".into()))
}

fn qualified(name: &str) -> Result<&str> {
    if name.split("::").all(is_identifier) {
        Ok(name)
    } else {
        Err(format!("`{name}` is not a name"))
    }
}

struct Speller<'f> {
    function: &'f Function,
    language: Language,
    /// The names that the language is expected to declare.
    known: Vec<&'f str>,
}

impl<'f> Speller<'f> {
    /// A template's arguments are written as its defaults, which the front end instantiates it with.
    fn declaration(&mut self) -> Result<String> {
        let function = self.function;
        let mut text = String::new();
        for (index, argument) in function.arguments.iter().enumerate() {
            let kind = match argument.node {
                Node::Integer(value) if i32::try_from(value).is_ok() => "int",
                Node::Integer(_) => "long long",
                _ => "class",
            };
            let opening = if index == 0 { "template <" } else { ", " };
            text += &format!("{opening}{kind} __T{index} = {}", self.argument(argument)?.code());
        }
        text += if text.is_empty() { "" } else { "> " };
        let (namespace, name) =
            qualified(&function.name)?.rsplit_once("::").unwrap_or(("", &function.name));
        let name = match &function.class {
            Some(class)
                if namespace.is_empty()
                    && matches!(class.node, Node::Known(_) | Node::Tagged(..)) =>
            {
                text += "public: ";
                let class = self.ty(class)?.code();
                format!(
                    "{}::{name}",
                    class
                        .split_once(" ::")
                        .filter(|(key, _)| !key.contains('<'))
                        .map_or(class.trim_start_matches("::"), |(_, name)| name)
                )
            }
            Some(_) => return Err("a member needs a class, and a name with no `::`".into()),
            None if function.is_constant => {
                return Err("only a member function can be `const`".into());
            }
            None => name.to_owned(),
        };
        if self.language.is_opencl() && (!text.is_empty() || !namespace.is_empty()) {
            return Err("OpenCL C has no namespaces, members or templates".into());
        }
        for tag in &function.tags {
            text += &format!("[[gnu::abi_tag(\"{}\")]] ", qualified(tag)?);
        }
        let mut ty = self.function_type(&function.result, &function.parameters)?;
        ty.children.extend(
            function.is_variadic.then(|| Block::parameter(Block::leaf(Kind::Ellipsis, "..."))),
        );
        ty.words.extend(function.is_constant.then(|| "const".to_owned()));
        let declaration =
            Block::new(Kind::Declaration, "", vec![Block::leaf(Kind::Name, &name), ty]);
        check_type(&declaration)?;
        text += &declaration.code();
        Ok(if namespace.is_empty() {
            text + ";"
        } else {
            format!("namespace {namespace} {{ {text}; }}")
        })
    }

    fn function_type(&mut self, result: &'f Type, parameters: &'f [Type]) -> Result<Block> {
        let mut children = vec![self.ty(result)?];
        for parameter in parameters {
            children.push(Block::parameter(self.ty(parameter)?));
        }
        Ok(Block::new(Kind::Function, "", children))
    }

    fn argument(&mut self, argument: &'f Type) -> Result<Block> {
        match argument.node {
            // The least integer has no literal, and `long` may be too short for the others.
            Node::Integer(i64::MIN) => {
                Ok(Block::leaf(Kind::Value, &format!("{}ll - 1", i64::MIN + 1)))
            }
            Node::Integer(value) if i32::try_from(value).is_err() => {
                Ok(Block::leaf(Kind::Value, &format!("{value}ll")))
            }
            Node::Integer(value) => Ok(Block::leaf(Kind::Value, &format!("(int){value}"))),
            _ => self.ty(argument),
        }
    }

    fn ty(&mut self, ty: &'f Type) -> Result<Block> {
        let (kind, text, value) = match &ty.node {
            Node::Scalar(scalar) => (Kind::Name, SCALARS[*scalar as usize].0.to_owned(), None),
            Node::Known(name) => {
                self.known.push(qualified(name)?);
                (
                    Kind::Name,
                    format!("{}{name}", if self.language.is_opencl() { "" } else { "::" }),
                    None,
                )
            }
            Node::Tagged(key, name) => (Kind::Name, format!("{key} ::{}", qualified(name)?), None),
            Node::TemplateParameter(index) => {
                match self.function.arguments.get(*index).map(|argument| &argument.node) {
                    Some(Node::Integer(_)) | None => {
                        return Err(format!(
                            "the function has no type as its template argument {index}"
                        ));
                    }
                    Some(_) => (Kind::Name, format!("__T{index}"), None),
                }
            }
            Node::Pointer(sign) => (Kind::Pointer, (*sign).to_owned(), None),
            Node::Qualifier(word) => (Kind::Qualifier, (*word).to_owned(), None),
            Node::Space(space) if self.language.is_opencl() => {
                (Kind::Qualifier, space.keyword().to_owned(), None)
            }
            Node::Space(_) => return Err("only OpenCL C has named address spaces".into()),
            Node::Array(length) => (Kind::Array, String::new(), Some(length.to_string())),
            Node::Vector(lanes) if self.language.is_opencl() => {
                (Kind::Attribute, "ext_vector_type".to_owned(), Some(lanes.to_string()))
            }
            Node::Vector(lanes) => {
                let Node::Scalar(scalar) = ty.parts[0].node else {
                    return Err("a vector holds scalars".into());
                };
                (
                    Kind::Attribute,
                    "vector_size".to_owned(),
                    Some(format!("{lanes} * sizeof({})", SCALARS[scalar as usize].0)),
                )
            }
            Node::Function => return self.function_type(&ty.parts[0], &ty.parts[1..]),
            Node::Integer(_) | Node::Text(_) => {
                return Err("only Numba has strings as arguments".into());
            }
            Node::Invalid(reason) => return Err((*reason).into()),
        };
        let mut children = Vec::new();
        for part in &ty.parts {
            children.push(self.argument(part)?);
        }
        children.extend(value.map(|value| Block::leaf(Kind::Value, &value)));
        Ok(Block::new(kind, &text, children))
    }
}
