//! Builds a function's signature in code, with no source text, and mangles it for a target.
//!
//! ```
//! use manglescope::signature::{Function, Scalar};
//! use manglescope::{Language, Options};
//!
//! let mut options = Options::for_target("spir64")?;
//! options.language = Language::OpenCl;
//! let function = Function::new("get_global_id").parameter(Scalar::UnsignedInt);
//! assert_eq!(function.mangle(&options)?, "_Z13get_global_idj");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Options::language`] says whose rules apply: those of C++, CUDA, HIP, OpenCL C or Numba.
//! Building never fails. What a language or a target cannot have is an error from
//! [`Function::mangle`].

mod numba;
mod terms;
#[cfg(test)]
mod tests;

use manglescope_symbols::model::{ClassKey, PointerKind, Qualifiers};

use crate::{Error, Language, Options, limits};
#[doc(inline)]
pub use manglescope_vocabulary::target::OpenClSpace as AddressSpace;

/// The error is the reason for refusing.
type Outcome<T> = Result<T, String>;

/// A type that a keyword names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scalar {
    /// Numba's `none`.
    Void,
    Bool,
    Char,
    /// Numba's `int8`.
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    /// Numba's `int32`.
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    /// Numba's `int64`.
    LongLong,
    UnsignedLongLong,
    /// `__fp16`, OpenCL's `half` and Numba's `float16`.
    Half,
    /// `__bf16`, whose spelling follows the target and the compiler.
    BFloat16,
    Float,
    Double,
}

/// A type, built from the inside out: `Type::from(Scalar::Char).constant().pointer()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    node: Node,
    parts: Vec<Type>,
    depth: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Node {
    Scalar(Scalar),
    Known(String),
    /// A class key and a qualified name.
    Tagged(ClassKey, String),
    TemplateParameter(usize),
    Integer(i64),
    Text(String),
    Pointer(PointerKind),
    Qualifier(Qualifiers),
    Space(AddressSpace),
    Array(u64),
    Vector(u32),
    Function,
    Invalid(&'static str),
}

/// An argument of a template or of a Numba type: a [`Type`], a [`Scalar`], an `i64` or a `&str`.
///
/// An integer has the type `int` where it fits, unless the template is one of the standard
/// library's. Only Numba has strings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument(Type);

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Self {
        Self::leaf(Node::Scalar(scalar))
    }
}

impl From<Type> for Argument {
    fn from(ty: Type) -> Self {
        Self(ty)
    }
}

impl From<Scalar> for Argument {
    fn from(scalar: Scalar) -> Self {
        Self(scalar.into())
    }
}

impl From<i64> for Argument {
    fn from(integer: i64) -> Self {
        Self(Type::leaf(Node::Integer(integer)))
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self(Type::leaf(Node::Text(text.to_owned())))
    }
}

impl Type {
    fn leaf(node: Node) -> Self {
        Self { node, parts: Vec::new(), depth: 1 }
    }

    fn over(mut self, part: Self) -> Self {
        self.depth = self.depth.max(part.depth + 1);
        self.parts.push(part);
        if self.depth > limits::NESTING {
            Self {
                depth: limits::NESTING,
                ..Self::leaf(Node::Invalid("a type is nested past the limit"))
            }
        } else {
            self
        }
    }

    /// A type that the language or its library declares, such as `size_t`, `std::vector`, OpenCL's
    /// `image2d_t`, CUDA's `dim3`, `__m128` or Numba's `unicode_type`. Default arguments and inline
    /// namespaces are known.
    pub fn known(name: &str) -> Self {
        Self::leaf(Node::Known(name.to_owned()))
    }

    /// A class of your own, by its qualified name, such as `gfx::Shape`.
    ///
    /// For Numba, this name and the arguments are the type's `mangling_args`.
    pub fn class(name: &str) -> Self {
        Self::leaf(Node::Tagged(ClassKey::Class, name.to_owned()))
    }

    /// A `struct`, which MSVC tells from a class.
    pub fn structure(name: &str) -> Self {
        Self::leaf(Node::Tagged(ClassKey::Struct, name.to_owned()))
    }

    /// An `enum`, scoped or not.
    pub fn enumeration(name: &str) -> Self {
        Self::leaf(Node::Tagged(ClassKey::Enum, name.to_owned()))
    }

    /// The type that a function template calls `T`: that of [`Function::argument`], counting from 0.
    ///
    /// Itanium symbols tell `f<int>(T)` from `f<int>(int)`.
    pub fn template_parameter(index: usize) -> Self {
        Self::leaf(Node::TemplateParameter(index))
    }

    /// A function type. Call [`pointer`](Self::pointer) on it for a callback.
    pub fn function(result: impl Into<Self>, parameters: impl IntoIterator<Item = Self>) -> Self {
        parameters.into_iter().fold(Self::leaf(Node::Function).over(result.into()), Self::over)
    }

    /// Gives a class or a known template its next argument.
    #[must_use]
    pub fn argument(self, argument: impl Into<Argument>) -> Self {
        match self.node {
            Node::Known(_) | Node::Tagged(..) => self.over(argument.into().0),
            Node::Invalid(_) => self,
            _ => Self::leaf(Node::Invalid("only a class or a known template takes arguments")),
        }
    }

    /// `T*`
    #[must_use]
    pub fn pointer(self) -> Self {
        Self::leaf(Node::Pointer(PointerKind::Pointer)).over(self)
    }

    /// `T&`
    #[must_use]
    pub fn reference(self) -> Self {
        Self::leaf(Node::Pointer(PointerKind::LvalueReference)).over(self)
    }

    /// `T&&`
    #[must_use]
    pub fn rvalue_reference(self) -> Self {
        Self::leaf(Node::Pointer(PointerKind::RvalueReference)).over(self)
    }

    /// `const T`
    #[must_use]
    pub fn constant(self) -> Self {
        Self::leaf(Node::Qualifier(Qualifiers::CONST)).over(self)
    }

    /// `volatile T`
    #[must_use]
    pub fn volatile(self) -> Self {
        Self::leaf(Node::Qualifier(Qualifiers::VOLATILE)).over(self)
    }

    /// `__global T` and the like, in OpenCL C.
    #[must_use]
    pub fn in_space(self, space: AddressSpace) -> Self {
        Self::leaf(Node::Space(space)).over(self)
    }

    /// `T[length]`
    #[must_use]
    pub fn array(self, length: u64) -> Self {
        Self::leaf(Node::Array(length)).over(self)
    }

    /// A SIMD vector of scalars, such as OpenCL's `float4`.
    #[must_use]
    pub fn vector(self, lanes: u32) -> Self {
        Self::leaf(Node::Vector(lanes)).over(self)
    }
}

/// A function. It returns `void` and has no parameters until it is given others.
///
/// ```
/// use manglescope::signature::{Function, Scalar, Type};
/// use manglescope::Options;
///
/// // template <class U> U la::Vec<float, 3>::dot(const U*) const, with U = double
/// let vec = Type::structure("la::Vec").argument(Scalar::Float).argument(3);
/// let u = Type::template_parameter(0);
/// let dot = Function::member(vec, "dot")
///     .argument(Scalar::Double)
///     .returning(u.clone())
///     .parameter(u.constant().pointer())
///     .constant();
/// assert_eq!(dot.mangle(&Options::default())?, "_ZNK2la3VecIfLi3EE3dotIdEET_PKS3_");
/// # Ok::<(), manglescope::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    class: Option<Type>,
    name: String,
    arguments: Vec<Type>,
    tags: Vec<String>,
    result: Type,
    parameters: Vec<Type>,
    is_constant: bool,
    is_variadic: bool,
    is_kernel: bool,
}

impl Function {
    /// A function in no class, by its qualified name: `gfx::draw`, or for Numba `__main__.foo`.
    pub fn new(name: &str) -> Self {
        Self {
            class: None,
            name: name.to_owned(),
            arguments: Vec::new(),
            tags: Vec::new(),
            result: Scalar::Void.into(),
            parameters: Vec::new(),
            is_constant: false,
            is_variadic: false,
            is_kernel: false,
        }
    }

    /// A public member function that is neither static nor virtual.
    pub fn member(class: Type, name: &str) -> Self {
        Self { class: Some(class), ..Self::new(name) }
    }

    /// Adds the next parameter.
    #[must_use]
    pub fn parameter(mut self, ty: impl Into<Type>) -> Self {
        self.parameters.push(ty.into());
        self
    }

    /// Sets the result, which MSVC's symbols and those of templates hold.
    #[must_use]
    pub fn returning(self, ty: impl Into<Type>) -> Self {
        Self { result: ty.into(), ..self }
    }

    /// Adds the next template argument.
    #[must_use]
    pub fn argument(mut self, argument: impl Into<Argument>) -> Self {
        self.arguments.push(argument.into().0);
        self
    }

    /// Adds an ABI tag. Numba's uid is the tag `v1`, `v2` and so on.
    #[must_use]
    pub fn abi_tag(mut self, tag: &str) -> Self {
        self.tags.push(tag.to_owned());
        self
    }

    /// Makes a member function `const`.
    #[must_use]
    pub fn constant(self) -> Self {
        Self { is_constant: true, ..self }
    }

    /// Ends the parameters with `...`.
    #[must_use]
    pub fn variadic(self) -> Self {
        Self { is_variadic: true, ..self }
    }

    /// Makes it `__global__`, in CUDA or HIP. On the host its symbol is then the name that it is
    /// registered under, which is an Itanium name even on Windows.
    #[must_use]
    pub fn kernel(self) -> Self {
        Self { is_kernel: true, ..self }
    }

    /// The symbol, as in LLVM IR.
    ///
    /// # Errors
    ///
    /// If the language or the target has no such function. There is no text for the error to point
    /// into, so its span is empty.
    pub fn mangle(&self, options: &Options) -> Result<String, Error> {
        self.symbol(options).map_err(|message| Error::new(message, 0..0))
    }

    fn symbol(&self, options: &Options) -> Outcome<String> {
        if self.is_kernel && options.language.platform().is_none() {
            return Err("only a kernel of CUDA or HIP can be built".into());
        }
        if options.language == Language::Numba {
            return numba::mangle(self, options);
        }
        if options.language.is_sycl() {
            return Err("SYCL names types and not functions: mangle this as C++".into());
        }
        let mangled = terms::mangle(self, options)?;
        match (mangled.errors.first(), mangled.symbols().next()) {
            (Some(error), _) => Err(error.message.clone()),
            (None, symbol) => {
                symbol.map(str::to_owned).ok_or_else(|| "the function has no symbol".into())
            }
        }
    }
}
