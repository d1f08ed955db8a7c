//! The combinations that C++ and OpenCL C forbid, each with its reason.
//!
//! The front end takes fragments and demanglers' text, so it forgives much that a compiler refuses.

use manglescope_frontend::is_type_keyword;

use super::view::{Function, Root};
use super::{Block, Kind, NESTING, OPENCL_ACCESS, OPENCL_SPACES, Parts, is_among, is_among_opencl};
use crate::sorting::sort_by_key;

type Verdict = Result<(), &'static str>;

fn forbid(condition: bool, reason: &'static str) -> Verdict {
    if condition { Err(reason) } else { Ok(()) }
}

/// What a declared name makes of a function.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Special {
    No,
    Constructor,
    Destructor,
    Conversion,
    Operator,
}

/// A sheet's declaration, and what its scopes say of it.
pub(super) struct Declared<'b> {
    pub declaration: &'b Block,
    pub name: &'b Block,
    pub function: Function<'b>,
    /// The name of the class that it is, or may be, a member of.
    pub class: Option<&'b str>,
    /// Whether the class is around it, and not only in its name.
    pub in_class: bool,
    in_namespace: bool,
    pub is_qualified: bool,
    pub is_template: bool,
}

impl<'b> Declared<'b> {
    pub fn of(root: &'b Block) -> Option<Self> {
        let Root { subject: declaration, head, scopes } = root.as_root();
        let Parts::Declaration { name, function } = declaration.parts() else { return None };
        let (name, qualifiers) = name.items().split_last()?;
        let around = scopes.last().filter(|scope| !scope.has("namespace"));
        (declaration.kind == Kind::Declaration).then_some(Self {
            declaration,
            name,
            function: function.as_function()?,
            class: qualifiers.last().or(around).map(|class| class.text.as_str()),
            in_class: around.is_some(),
            in_namespace: around.is_none() && !scopes.is_empty() && qualifiers.is_empty(),
            is_qualified: !qualifiers.is_empty(),
            is_template: !head.items().is_empty(),
        })
    }

    pub fn special(&self) -> Special {
        match self.name.text.as_str() {
            _ if self.name.kind == Kind::Conversion => Special::Conversion,
            name if name.starts_with('~') => Special::Destructor,
            name if Some(name) == self.class => Special::Constructor,
            _ if self.name.operator_sign().is_some() => Special::Operator,
            _ => Special::No,
        }
    }

    /// The fewest and the most parameters that the name allows.
    pub fn arity(&self) -> (usize, usize) {
        let (least, most) = match (self.special(), self.name.operator_sign().unwrap_or_default()) {
            (Special::Destructor | Special::Conversion, _) => return (0, 0),
            (Special::No | Special::Constructor, _) | (_, "()") => return (0, usize::MAX),
            (_, sign) if is_allocation(sign) => return (1, usize::MAX),
            (_, sign) if sign.starts_with('"') => return (1, 2),
            (_, "!" | "~" | "->" | "co_await") => (1, 1),
            (_, "+" | "-" | "*" | "&" | "++" | "--") => (1, 2),
            _ => (2, 2),
        };
        // A qualified name may be a member's or a namespace's.
        (least - usize::from(self.class.is_some()), most - usize::from(self.in_class))
    }

    fn check(&self) -> Verdict {
        let Self { declaration, function, .. } = *self;
        let (special, sign) = (self.special(), self.name.operator_sign().unwrap_or_default());
        let is_qualified = is_object_qualified(function.block);
        let (is_static, is_virtual) = (declaration.has("static"), declaration.has("virtual"));
        let is_structor = matches!(special, Special::Constructor | Special::Destructor);
        let needs_object =
            is_structor || special == Special::Conversion || is_among(sign, "= () [] ->");
        let is_member = self.class.is_some();
        forbid(needs_object && !is_member, "only a member can have this name: add a class first")?;
        forbid(
            is_qualified && !is_member,
            "only a member function has an object to qualify: add a class first",
        )?;
        forbid(
            is_virtual && !is_member,
            "only a member function can be virtual: add a class first",
        )?;
        forbid(is_static && is_qualified, "a static member has no object to qualify")?;
        forbid(is_structor && is_qualified, "a constructor or destructor takes no qualifier")?;
        forbid(
            is_static && is_member && special != Special::No && !is_allocation(sign),
            "a member with this name needs an object, so it cannot be static",
        )?;
        forbid(
            is_allocation(sign) && (is_virtual || is_qualified),
            "`new` and `delete` have no object",
        )?;
        forbid(is_virtual && special == Special::Constructor, "a constructor cannot be virtual")?;
        forbid(
            self.is_template && (is_virtual || special == Special::Destructor),
            "a destructor or a virtual function cannot be a template",
        )?;
        forbid(
            declaration.has("extern \"C\"") && (self.in_class || self.is_template),
            "a member or a template cannot have C linkage",
        )?;
        let is_global = declaration.has("__global__");
        forbid(
            is_global && (declaration.has("__device__") || declaration.has("__host__")),
            "a kernel has no other execution space",
        )?;
        forbid(
            is_global && self.in_class && !is_static,
            "a kernel has no object: make it `static`",
        )?;
        forbid(is_global && function.is_variadic(), "a kernel takes no `...`")?;
        forbid(
            (is_global || declaration.has("__kernel")) && !function.result.is_void(),
            "a kernel returns `void`",
        )?;
        forbid(
            function.block.convention() == Some("__thiscall") && (!is_member || is_static),
            "`__thiscall` needs an object",
        )?;
        self.check_operands()
    }

    fn check_operands(&self) -> Verdict {
        let (function, parameters) = (self.function, self.function.parameters);
        let ((least, most), sign) = (self.arity(), self.name.operator_sign().unwrap_or_default());
        let types: Vec<_> = function.parameter_types().map(Block::code).collect();
        forbid(
            most == 0 && !parameters.is_empty(),
            "a function with this name takes no parameters",
        )?;
        forbid(parameters.len() > most, "this operator has no more operands")?;
        forbid(parameters.len() < least, "this operator needs all its operands")?;
        forbid(most <= 2 && function.is_variadic(), "an operator has a fixed number of operands")?;
        if let Some((result, first)) = allocation_signature(sign) {
            let own_result = function.result.code();
            forbid(
                own_result != result && !own_result.is_empty(),
                "`new` returns `void*`, and `delete` returns `void`",
            )?;
            forbid(
                self.in_namespace,
                "`new` and `delete` are members or global, and cannot be in a namespace",
            )?;
            // Which unsigned type `size_t` is depends on the target.
            let is_size = types[0].ends_with("size_t")
                || matches!(&*types[0], "unsigned int" | "unsigned long" | "unsigned long long");
            return forbid(
                if first == "void*" { types[0] != first } else { !is_size },
                "the first parameter of `new` is a size, and that of `delete` a `void*`",
            );
        }
        let is_postfix = is_among(sign, "++ --") && types.len() == most;
        forbid(
            is_postfix && types[most - 1] != "int",
            "the second operand of `++` or `--` is an `int`, which makes it postfix",
        )?;
        if sign.starts_with('"') {
            let is_text =
                function.parameter_types().next().is_some_and(|ty| ty.kind == Kind::Pointer);
            let is_scalar = types.len() == 1
                && (is_among(&types[0], "char wchar_t char8_t char16_t char32_t")
                    || matches!(&*types[0], "unsigned long long" | "long double"));
            forbid(self.in_class, "a literal suffix cannot be a member")?;
            return forbid(
                !is_text && !is_scalar,
                "a literal is an `unsigned long long`, a `long double`, a character or a string",
            );
        }
        let is_free_operator = self.special() == Special::Operator && self.class.is_none();
        forbid(
            is_free_operator && !parameters.iter().any(may_be_class),
            "an operator needs an operand of class or enumeration type",
        )
    }
}

fn is_allocation(sign: &str) -> bool {
    allocation_signature(sign).is_some()
}

/// The result and the first parameter of `operator new` and its relatives.
pub(super) fn allocation_signature(sign: &str) -> Option<(&'static str, &'static str)> {
    match sign.trim_end_matches(['[', ']', ' ']) {
        "new" => Some(("void*", "std::size_t")),
        "delete" => Some(("void", "void*")),
        _ => None,
    }
}

pub(super) fn may_be_class(ty: &Block) -> bool {
    let ty = ty.unqualified();
    if ty.kind == Kind::Parameter || ty.is_reference() {
        ty.inner().is_some_and(may_be_class)
    } else {
        !ty.is_layer() && ty.kind != Kind::Call && !is_fundamental(ty) && !is_number(ty)
    }
}

fn is_fundamental(ty: &Block) -> bool {
    ty.kind == Kind::Name
        && ty.text.split([' ', '(']).any(|word| word != "auto" && is_type_keyword(word))
}

/// Whether a type is arithmetic, as far as its name tells.
fn is_number(ty: &Block) -> bool {
    let is_sized =
        ty.text.strip_suffix("_t").is_some_and(|stem| stem.ends_with(['2', '4', '6', '8']));
    let is_typedef = ty.kind == Kind::Name
        && (is_sized || is_among(&ty.text, "uchar ushort uint ulong half size_t std::size_t"));
    is_typedef || is_fundamental(ty) && !is_among(&ty.text, "void bool")
}

fn is_object_qualified(function: &Block) -> bool {
    function.kind == Kind::Function
        && function.words.iter().any(|word| is_among(word, "const volatile & &&"))
}

pub(super) fn is_space(block: &Block) -> bool {
    block.is_qualifier()
        && (block.kind == Kind::Attribute || is_among_opencl(&block.text, OPENCL_SPACES))
}

fn is_access(block: &Block) -> bool {
    block.is_qualifier() && is_among_opencl(&block.text, OPENCL_ACCESS)
}

/// Whether a type can have only one of two qualifiers.
pub(super) fn exclude_each_other(first: &Block, second: &Block) -> bool {
    is_space(first) && is_space(second) || is_access(first) && is_access(second)
}

/// The first rule that a sheet breaks.
pub(super) fn check(root: &Block) -> Verdict {
    forbid(root.depth() > NESTING, "blocks nest no deeper: go on in the text")?;
    if root.as_root().subject.kind == Kind::Signature {
        return Ok(());
    }
    check_type(root)?;
    Declared::of(root).map_or(Ok(()), |declared| declared.check())
}

/// The first rule that the types in a block break.
fn check_type(block: &Block) -> Verdict {
    match block.parts() {
        Parts::Parameter { ty } => {
            forbid(
                ty.unqualified().is_void(),
                "a parameter cannot be `void`: remove it, or make it a pointer first",
            )?;
            forbid(
                ty.qualifiers().any(|own| is_space(own) && !own.text.ends_with("private")),
                "a parameter itself has no address space: put the space under a pointer",
            )?;
        }
        Parts::Call { mut arguments } => {
            let is_no_value = |ty: &Block| {
                ty.is_void()
                    || ty.is_reference()
                    || ty.is_qualifier()
                    || matches!(ty.kind, Kind::Array | Kind::Function | Kind::Call)
            };
            forbid(
                arguments.any(is_no_value),
                "`_Atomic` takes a plain value or a pointer, with no qualifier",
            )?;
        }
        Parts::Conversion { ty } => forbid(
            ty.layers().any(|layer| matches!(layer.kind, Kind::Array | Kind::Function)),
            "the name of a conversion cannot spell an array or a function",
        )?,
        _ => check_layer(block)?,
    }
    let takes_member = matches!(
        block.kind,
        Kind::MemberPointer | Kind::Declaration | Kind::Name | Kind::TemplateParameter
    );
    forbid(
        !takes_member && block.children.iter().any(is_object_qualified),
        "only a member function has an object to qualify: use a pointer to member",
    )?;
    block.children.iter().try_for_each(check_type)
}

fn check_layer(layer: &Block) -> Verdict {
    let Some(under) = layer.inner() else { return Ok(()) };
    if let Some(function) = layer.as_function() {
        return check_result(function).and(check_parameters(function));
    }
    let inner = under.unqualified();
    match layer.parts() {
        Parts::Pointer { .. } => {
            forbid(inner.is_reference(), "nothing can point or refer to a reference")?;
            forbid(layer.is_reference() && inner.is_void(), "there is no reference to `void`")
        }
        Parts::MemberPointer { class, .. } => {
            let is_name =
                matches!(class.kind, Kind::Name | Kind::Nested) && !class.text.contains(' ');
            forbid(
                !is_name || is_fundamental(class),
                "only the plain name of a class can stand here",
            )?;
            forbid(
                inner.is_reference() || inner.is_void(),
                "a pointer to member cannot point to a reference or to `void`",
            )
        }
        Parts::Array { .. } => {
            forbid(
                inner.kind == Kind::Function,
                "an array cannot hold functions: make them pointers first",
            )?;
            forbid(
                inner.is_reference() || inner.is_void(),
                "an array cannot hold references or `void`",
            )?;
            forbid(
                matches!(inner.parts(), Parts::Array { bound, .. } if bound.text.is_empty()),
                "only the outermost array can lack a bound",
            )
        }
        _ if layer.is_qualifier() => check_qualifier(layer, under),
        _ => forbid(!is_number(under), "a vector holds plain integers or floating-point numbers"),
    }
}

fn check_result(function: Function) -> Verdict {
    forbid(
        matches!(function.result.unqualified().kind, Kind::Function | Kind::Array),
        "a function cannot return a function or an array, only a pointer to one",
    )?;
    forbid(
        function.block.convention().is_some()
            && function.result.layers().any(|layer| layer.kind == Kind::Function),
        "a convention here would go to the function that is returned",
    )
}

fn check_parameters(function: Function) -> Verdict {
    let parameters = function.parameters;
    forbid(parameters.iter().rev().skip(1).any(Block::is_ellipsis), "`...` must come last")?;
    forbid(
        function.is_variadic() && function.block.convention().is_some_and(|own| own != "__cdecl"),
        "only `__cdecl` can pass any number of arguments",
    )?;
    let mut names: Vec<_> = parameters.iter().map(Block::parameter_name).collect();
    sort_by_key(&mut names, |&name| name);
    forbid(
        names.array_windows().any(|[first, second]| first == second && !first.is_empty()),
        "another parameter has that name",
    )?;
    let mut from_first_default = parameters.iter().skip_while(|own| !own.has_default());
    forbid(
        from_first_default.any(|own| !own.has_default() && !own.is_ellipsis() && !own.is_pack()),
        "a parameter with no default argument cannot follow one that has one",
    )
}

fn check_qualifier(qualifier: &Block, under: &Block) -> Verdict {
    let (word, inner) = (qualifier.text.as_str(), under.unqualified());
    let clashes = |other: &Block| other.text == word || exclude_each_other(qualifier, other);
    forbid(under.qualifiers().any(clashes), "the type already has such a qualifier")?;
    forbid(inner.kind == Kind::Array, "qualify an array's elements instead")?;
    forbid(inner.kind == Kind::Function, "a function type cannot be qualified in this way")?;
    if word.contains("restrict") || word.starts_with("__ptr") {
        return forbid(inner.kind != Kind::Pointer, "this qualifies only a pointer or a reference");
    }
    forbid(inner.is_reference(), "a reference cannot be qualified, only what it refers to")?;
    forbid(
        word == "_Complex" && !(is_number(inner) && is_fundamental(inner)),
        "a complex number is made of two plain numbers",
    )?;
    forbid(word == "pipe" && (inner.is_layer() || inner.is_void()), "a pipe carries plain values")?;
    let is_pipe = under.qualifiers().any(|own| own.text == "pipe");
    forbid(
        is_access(qualifier) && !inner.text.starts_with("image") && !is_pipe,
        "only an image or a pipe has an access qualifier",
    )
}
