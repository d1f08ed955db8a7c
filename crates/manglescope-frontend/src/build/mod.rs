//! Terms that a program builds, with no source to read.

use manglescope_symbols::model::{
    Builtin, ClassKey, FunctionFlags, FunctionTraits, Placement, PointerKind, Qualifiers,
};

use crate::declaration::{DeclKind, Function, Linkage, Origin, Template};
use crate::failure::{Failure, Result};
use crate::form::Form;
use crate::parse::EmptyUnit;
use crate::sema::{Argument, Prototype, Sort, Spaces};
use crate::target::OpenClSpace;
use crate::term::{AddressSpace, Kind, Position, Term, VectorKind};
use crate::unit::RootKind;
use crate::{Mangled, Options, SourceCache};

/// Deeper than any class template of the library, so that the function's parameters are its own.
const FUNCTION_DEPTH: u16 = 8;

/// Builds types, and then one function over them. An error is the rule that was broken.
pub struct Builder<'o> {
    unit: EmptyUnit<'o>,
}

/// A type or a value of the [`Builder`] that made it.
#[derive(Clone, Copy)]
pub struct Built(Term);

/// A function, by its parts.
pub struct FunctionToBuild<'a> {
    /// The class of a public member.
    pub class: Option<Built>,
    /// With its namespaces.
    pub name: &'a str,
    pub arguments: &'a [Built],
    pub abi_tags: &'a [String],
    pub result: Built,
    pub parameters: &'a [Built],
    pub is_constant: bool,
    pub is_variadic: bool,
    pub is_kernel: bool,
}

type Outcome<T = Built> = std::result::Result<T, String>;

fn reason(failure: impl AsRef<Failure>) -> String {
    failure.as_ref().error.message.clone()
}

fn built(term: Result<Term>) -> Outcome {
    term.map(Built).map_err(reason)
}

impl<'o> Builder<'o> {
    pub fn new(options: &'o Options) -> Outcome<Self> {
        let unit = EmptyUnit::new(options, &[], &mut SourceCache::default()).map_err(reason)?;
        Ok(Self { unit })
    }

    pub fn builtin(&mut self, builtin: Builtin) -> Built {
        Built(self.unit.terms.builtin(builtin))
    }

    /// An `int` if it fits, and else a `long long`.
    pub fn integer(&mut self, value: i64) -> Built {
        let ty = if i32::try_from(value).is_ok() { Builtin::Int } else { Builtin::LongLong };
        Built(self.unit.terms.integer(value.into(), ty))
    }

    /// A type parameter of the function, which is the only template in its scope.
    pub fn template_parameter(&mut self, index: u16) -> Built {
        let position = Position { depth: FUNCTION_DEPTH, index, pack: false };
        Built(self.unit.terms.intern(Kind::TypeParameter(position), &[]))
    }

    /// A type of the library by its qualified name, or `None` if there is no such name.
    pub fn known(&mut self, path: &str, arguments: &[Built]) -> Outcome<Option<Built>> {
        let mut found = self.unit.global();
        for part in path.split("::") {
            let name = self.unit.terms.name(part);
            let inner = if part == path {
                self.unit.find_global(part)
            } else {
                self.unit.find(found, name)
            };
            match inner.map_err(reason)? {
                Some(inner) => found = inner,
                None => return Ok(None),
            }
        }
        match self.unit.declared(found) {
            Some(decl) if decl.origin == Origin::Assumed || decl.namespace().is_some() => Ok(None),
            _ if arguments.is_empty() && !self.unit.is_template_name(found) => {
                Ok(Some(Built(found)))
            }
            _ => built(self.unit.specialize(found, &terms(arguments))).map(Some),
        }
    }

    /// A class or an enumeration of the user's, by its qualified name.
    pub fn tagged(&mut self, key: ClassKey, path: &str, arguments: &[Built]) -> Outcome {
        let (scope, name) = self.scope_of(path)?;
        let name = self.unit.terms.name(name);
        let mut class = self.unit.undeclared(scope, name).map_err(reason)?;
        if let Some(id) = self.unit.decl_of(class).filter(|_| !arguments.is_empty()) {
            let arguments = self.arguments(arguments);
            class = self.unit.with_arguments(id, scope, &arguments);
        }
        self.unit.state_key(class, key);
        Ok(Built(class))
    }

    pub fn pointer(&mut self, pointee: Built, kind: PointerKind) -> Outcome {
        let pointee = self.unit.in_default_space(pointee.0, false);
        built(self.unit.pointer(pointee, kind))
    }

    pub fn qualified(&mut self, ty: Built, qualifiers: Qualifiers) -> Built {
        Built(self.unit.qualify(ty.0, qualifiers))
    }

    pub fn in_space(&mut self, ty: Built, space: OpenClSpace) -> Built {
        Built(self.unit.qualify_in(ty.0, Qualifiers::empty(), Some(AddressSpace::OpenCl(space))))
    }

    pub fn array(&mut self, element: Built, length: u64) -> Outcome {
        let length = self.unit.size_value(length.into());
        built(self.unit.array(element.0, Some(length)))
    }

    pub fn vector(&mut self, element: Built, lanes: u32) -> Outcome {
        if self.unit.builtin_of(element.0).is_none_or(|builtin| builtin == Builtin::Void)
            || lanes == 0
        {
            return Err("a vector holds one or more scalars".into());
        }
        let kind = if self.unit.is_opencl() { VectorKind::Extended } else { VectorKind::Gnu };
        let lanes = self.unit.size_value(lanes.into());
        built(self.unit.build(Kind::Vector(kind), &[element.0, lanes]))
    }

    pub fn function_type(&mut self, result: Built, parameters: &[Built]) -> Outcome {
        built(self.prototype(result, parameters, FunctionTraits::default()))
    }

    pub fn mangle(mut self, function: &FunctionToBuild) -> Outcome<Mangled> {
        let mut traits = FunctionTraits::default();
        traits.qualifiers.set(Qualifiers::CONST, function.is_constant);
        traits.flags.set(FunctionFlags::VARIADIC, function.is_variadic);
        let ty = self.prototype(function.result, function.parameters, traits).map_err(reason)?;
        let (namespace, name) = self.scope_of(function.name)?;
        let name = self.unit.terms.name(name);
        let (scope, placement) = match function.class {
            Some(Built(class)) if self.unit.is_class(class) => (class, Placement::Instance),
            Some(_) => return Err("a member needs a class".into()),
            None => (namespace, Placement::Global),
        };
        let arguments = self.arguments(function.arguments);
        let mut head = Template { depth: FUNCTION_DEPTH, ..Template::default() };
        self.unit.add_parameters(&mut head, &arguments);
        let template = (!arguments.is_empty()).then_some((head, &arguments[..]));
        let kind = DeclKind::Function(Function::new(ty, Linkage::of(placement)));
        let (id, entity) = self.unit.declare_in(scope, name, kind, template).map_err(reason)?;
        let tags: Vec<_> = function.abi_tags.iter().map(|tag| self.unit.terms.atom(tag)).collect();
        self.unit.add_tags(id, &tags);
        let either_side = Spaces::HOST | Spaces::DEVICE;
        self.unit.add_spaces(id, if function.is_kernel { Spaces::GLOBAL } else { either_side });
        if self.unit.terms.is_dependent(entity) {
            return Err("a template parameter can be only in the result and the parameters".into());
        }
        Ok(self.unit.emit(entity, RootKind::Declared))
    }

    fn prototype(
        &mut self,
        result: Built,
        parameters: &[Built],
        traits: FunctionTraits,
    ) -> Result<Term> {
        let mut parameters = terms(parameters);
        for parameter in &mut parameters {
            if self.unit.is_void(*parameter) {
                return self.unit.ill_formed("a parameter cannot be `void`");
            }
            if self.unit.is_array(*parameter) {
                *parameter = self.unit.in_default_space(*parameter, true);
            }
        }
        let noexcept = self.unit.terms.boolean(false);
        self.unit.function(Prototype { traits, result: result.0, noexcept, parameters })
    }

    fn arguments(&self, arguments: &[Built]) -> Vec<Argument> {
        let argument = |&Built(term): &Built| match self.unit.terms.form(term) {
            Form::Integer { ty, .. } => Argument { term, sort: Sort::Value(ty) },
            _ => Argument { term, sort: Sort::Type },
        };
        arguments.iter().map(argument).collect()
    }

    /// The scope of a qualified name, and its last part.
    fn scope_of<'p>(&mut self, path: &'p str) -> Outcome<(Term, &'p str)> {
        let (qualifier, last) = path.rsplit_once("::").unwrap_or(("", path));
        let mut scope = self.unit.global();
        for part in qualifier.split_terminator("::") {
            let name = self.unit.terms.name(part);
            let found = self.unit.find(scope, name).map_err(reason)?;
            scope = match found.filter(|&found| self.unit.decl_of(found).is_some()) {
                Some(found) => found,
                None => self.unit.undeclared(scope, name).map_err(reason)?,
            };
        }
        Ok((scope, last))
    }
}

fn terms(built: &[Built]) -> Vec<Term> {
    built.iter().map(|built| built.0).collect()
}
