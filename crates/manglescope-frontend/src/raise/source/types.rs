//! Terms as C++ text that reads back as the same terms.

use manglescope_symbols::model::{Builtin, FunctionFlags, Keyword, Qualifiers};
use manglescope_symbols::msvc::shape::convention_keyword;
use rustc_hash::FxHashMap;

use crate::declaration::{Decl, DeclId, Origin, Template};
use crate::failure::{Cause, MapEach, Recover, Result};
use crate::form::Form;
use crate::library::vectors::TargetBuiltin;
use crate::parse::EmptyUnit;
use crate::sema::Prototype;
use crate::sema::neon::NeonShape;
use crate::term::{AddressSpace, Kind, Name, Term, VectorKind};

/// Substitutions can make the text of a short symbol vast, and nobody edits so much.
const MOST_TERMS: usize = 4000;

pub(super) struct Printer<'u, 'o> {
    pub unit: &'u mut EmptyUnit<'o>,
    /// The undeclared names that were written, and the scopes that hold them.
    pub needed: Vec<DeclId>,
    /// One specialization of each of those that is a template.
    pub specializations: FxHashMap<DeclId, Term>,
    /// The scopes around the function, whose members need no qualifier.
    open_scopes: Vec<Term>,
    is_rooted: bool,
    /// All those of the symbol.
    identifiers: Vec<&'u str>,
    parameter_names: FxHashMap<Term, String>,
    written: usize,
}

impl<'u, 'o> Printer<'u, 'o> {
    pub fn new(
        unit: &'u mut EmptyUnit<'o>,
        function: Term,
        identifiers: Vec<&'u str>,
        is_rooted: bool,
    ) -> Self {
        let around = unit.lineage(function).skip(1).map(|(term, _)| term);
        let is_plain = |&scope: &Term| {
            let mut outward = unit.lineage(scope).filter(|&(term, _)| term != unit.global());
            outward.all(|(term, decl)| {
                decl.origin != Origin::Library && unit.arguments_of(term).is_none()
            })
        };
        let open_scopes = around.filter(|scope| !is_rooted && is_plain(scope)).collect();
        Self {
            unit,
            needed: Vec::new(),
            specializations: FxHashMap::default(),
            open_scopes,
            is_rooted,
            identifiers,
            parameter_names: FxHashMap::default(),
            written: 0,
        }
    }

    fn cannot<T>(&self, what: &str) -> Result<T> {
        Cause::Unsupported.at(0..0, format!("source cannot be written for {what}"))
    }

    /// Gives each parameter a name that nothing else in the symbol has.
    pub fn name_parameters(&mut self, head: &Template) {
        for parameter in &head.parameters {
            let stems: &[&str] = match self.unit.terms.kind(parameter.term) {
                Kind::ValueParameter(_) => &["N", "M"],
                _ if self.unit.is_pack(parameter.term) => &["Ts", "Us"],
                _ => &["T", "U", "V"],
            };
            let numbered = (2..).map(|number| format!("{}{number}", stems[0]));
            let is_free = |name: &String| {
                !self.identifiers.contains(&name.as_str())
                    && self.parameter_names.values().all(|taken| taken != name)
            };
            let name = stems.iter().map(|&stem| stem.to_owned()).chain(numbered).find(is_free);
            self.parameter_names.insert(parameter.term, name.unwrap_or_default());
        }
    }

    /// `class... Ts` or `int N`. One that was given no name has none.
    pub fn template_parameter(&mut self, parameter: Term) -> Result<String> {
        let sort = match self.unit.terms.form(parameter) {
            Form::ValueParameter { ty, .. } => self.ty(ty)?,
            Form::TemplateParameter { .. } => "template <class...> class".into(),
            _ => "class".into(),
        };
        let dots = if self.unit.is_pack(parameter) { "..." } else { "" };
        Ok(spaced(&(sort + dots), self.parameter_names.get(&parameter).map_or("", String::as_str)))
    }

    pub fn abi_tags(&self, decl: &Decl) -> Option<String> {
        let tags: Vec<_> =
            decl.abi_tags.iter().map(|&tag| format!("\"{}\"", &self.unit.terms[tag])).collect();
        (!tags.is_empty()).then(|| format!("[[gnu::abi_tag({})]]", tags.join(", ")))
    }

    /// As the keys of assumptions have it.
    pub fn template_name(&mut self, specialization: Term) -> String {
        let Form::Entity { id, parent: Some(scope), .. } = self.unit.terms.form(specialization)
        else {
            return String::new();
        };
        let template = self.unit.terms.entity(id, scope);
        self.unit.describe(template)
    }

    /// Runs `write` as if outside every scope.
    fn outside(&mut self, write: impl FnOnce(&mut Self) -> Result<String>) -> Result<String> {
        let open = std::mem::take(&mut self.open_scopes);
        let text = write(self);
        self.open_scopes = open;
        text
    }

    pub fn in_full(&mut self, scope: Term) -> Result<String> {
        self.outside(|this| this.name(scope))
    }

    pub fn arguments_in_full(&mut self, arguments: &[Term]) -> Result<String> {
        self.outside(|this| this.arguments(arguments))
    }

    pub fn ty(&mut self, ty: Term) -> Result<String> {
        self.declare(ty, String::new())
    }

    /// Declares `inner`, which is a name or part of a declarator, to have the type.
    pub fn declare(&mut self, ty: Term, inner: String) -> Result<String> {
        self.written += 1;
        if self.written > MOST_TERMS {
            return self.cannot("so large a type");
        }
        let (ty, qualifiers) = match self.unit.terms.form(ty) {
            Form::Qualified { ty, qualifiers, space } => (ty, qualifier_words(qualifiers, space)),
            _ => (ty, String::new()),
        };
        let base = match self.unit.terms.form(ty) {
            Form::Pointer { pointee, kind, .. } => {
                return self.pointer(pointee, kind.spelling(), &qualifiers, inner);
            }
            Form::MemberPointer { class, member } => {
                let sign = self.name(class)? + "::*";
                return self.pointer(member, &sign, &qualifiers, inner);
            }
            Form::Array { element, length } => {
                let length =
                    length.map(|length| self.size(length)).transpose()?.unwrap_or_default();
                return self.declare(element, format!("{inner}[{length}]"));
            }
            _ if let Some(prototype) = self.unit.prototype(ty) => {
                let inner = self.function(&prototype, inner)?;
                return self.declare(prototype.result, inner);
            }
            Form::Expansion { pattern } => return self.declare(pattern, format!("...{inner}")),
            _ => spaced(&qualifiers, &self.specifier(ty)?),
        };
        Ok(if inner.starts_with(['*', '&', '[', '.']) {
            base + &inner
        } else {
            spaced(&base, &inner)
        })
    }

    fn pointer(
        &mut self,
        pointee: Term,
        sign: &str,
        qualifiers: &str,
        inner: String,
    ) -> Result<String> {
        let sign = spaced(sign, qualifiers);
        let is_tight = inner.starts_with(['*', '&', '[', '.']);
        let inner = if is_tight { sign + &inner } else { spaced(&sign, &inner) };
        let Some(mut prototype) = self.unit.prototype(pointee) else {
            let is_array = self.unit.is_array(pointee);
            return self.declare(pointee, if is_array { format!("({inner})") } else { inner });
        };
        let convention = convention_keyword(prototype.traits.convention.take()).trim();
        let inner = self.function(&prototype, format!("({})", spaced(convention, &inner)))?;
        self.declare(prototype.result, inner)
    }

    /// `inner`, then a function's parameters and what follows them.
    pub fn function(&mut self, prototype: &Prototype, inner: String) -> Result<String> {
        let flags = prototype.traits.flags;
        let mut parameters = prototype.parameters.map_each(&mut |ty| self.ty(ty))?;
        if let Some(first) =
            parameters.first_mut().filter(|_| flags.contains(FunctionFlags::EXPLICIT_OBJECT))
        {
            first.insert_str(0, "this ");
        }
        parameters.extend(flags.contains(FunctionFlags::VARIADIC).then(|| "...".to_owned()));
        let inner = spaced(convention_keyword(prototype.traits.convention).trim(), &inner);
        let text = format!("{inner}({})", parameters.join(", "));
        let mut text = spaced(&text, &qualifier_words(prototype.traits.qualifiers, None));
        for (word, is_present) in [
            ("&", flags.contains(FunctionFlags::LVALUE)),
            ("&&", flags.contains(FunctionFlags::RVALUE)),
            ("noexcept", self.unit.terms.kind(prototype.noexcept) == Kind::Integer(1)),
        ] {
            text = spaced(&text, if is_present { word } else { "" });
        }
        Ok(text)
    }

    fn specifier(&mut self, ty: Term) -> Result<String> {
        Ok(match self.unit.terms.form(ty) {
            Form::Builtin(Builtin::BFloat16) => "__bf16".into(),
            Form::Builtin(Builtin::Half) => "__fp16".into(),
            Form::Builtin(builtin) => builtin.spelling().into(),
            Form::Auto { decltype, .. } => if decltype { "decltype(auto)" } else { "auto" }.into(),
            Form::Complex { element } => format!("_Complex {}", self.ty(element)?),
            Form::Atomic { value } => format!("_Atomic({})", self.ty(value)?),
            Form::BitInt { signed, bits } => {
                format!("{}_BitInt({})", if signed { "" } else { "unsigned " }, self.size(bits)?)
            }
            Form::Vector { kind: VectorKind::Gnu, element, length } => {
                let lanes = self.unit.integer_value(length)?;
                let bytes = lanes * i128::from(self.unit.layout(element)?.size);
                format!("{} __attribute__((vector_size({bytes})))", self.ty(element)?)
            }
            Form::Vector {
                kind: kind @ (VectorKind::Neon | VectorKind::NeonPolynomial),
                element,
                length,
            } => {
                let NeonShape { family, bits, lanes } =
                    self.unit.neon_shape(kind, element, length)?;
                format!("{}{bits}x{lanes}_t", family.to_ascii_lowercase())
            }
            Form::Opaque { name, .. }
                if let Some(builtin) = TargetBuiltin::named(&self.unit.terms[name]) =>
            {
                builtin.name
            }
            Form::Vector { element, length, .. } => {
                format!(
                    "{} __attribute__((ext_vector_type({})))",
                    self.ty(element)?,
                    self.size(length)?
                )
            }
            _ if self.is_dependent_member(ty) => format!("typename {}", self.name(ty)?),
            _ => self.name(ty)?,
        })
    }

    fn is_dependent_member(&self, ty: Term) -> bool {
        match self.unit.terms.form(ty) {
            Form::Apply { template, .. } => self.is_dependent_member(template),
            form => matches!(form, Form::Member { .. }),
        }
    }

    fn size(&mut self, size: Term) -> Result<String> {
        match self.unit.terms.kind(size) {
            Kind::Integer(size) => Ok(size.to_string()),
            _ => self.value(size),
        }
    }

    fn name(&mut self, term: Term) -> Result<String> {
        if let Some(name) = self.parameter_names.get(&term) {
            return Ok(name.clone());
        }
        let (id, scope, arguments) = match self.unit.terms.form(term) {
            Form::Entity { id, parent: Some(scope), arguments } => (id, scope, arguments),
            Form::Member { scope, name } => {
                return Ok(format!("{}::{}", self.name(scope)?, self.unit.describe_name(name)));
            }
            Form::Apply { template, arguments } => {
                let mut name = self.name(template)?;
                if let Some(at) = name.rfind("::").filter(|_| self.is_dependent_member(template)) {
                    name.insert_str(at + "::".len(), "template ");
                }
                return Ok(format!(
                    "{name}<{}>",
                    self.arguments(&self.unit.terms.parts(arguments))?
                ));
            }
            _ => return self.cannot("this kind of type"),
        };
        let decl = &self.unit.decls[id];
        if decl.linkage().is_some() {
            return self.cannot("a local name, or an argument that is an address");
        }
        let name = self.unit.describe_name(decl.name);
        let is_library = decl.origin == Origin::Library;
        if !is_library {
            self.need(term, id);
        }
        let qualifier = self.qualifier(scope)?;
        let Some(arguments) = arguments.map(|list| self.unit.terms.parts(list)) else {
            return Ok(qualifier + &name);
        };
        if !is_library {
            return Ok(format!("{qualifier}{name}<{}>", self.arguments(&arguments)?));
        }
        if let Some(typedef) = self.typedef(term, &name)? {
            return Ok(qualifier + &typedef);
        }
        let arguments = self.without_defaults(term, id, scope)?;
        Ok(format!("{qualifier}{name}<{}>", self.arguments(&arguments)?))
    }

    fn need(&mut self, term: Term, id: DeclId) {
        if self.unit.arguments_of(term).is_some() {
            // An empty pack does not show what its elements are.
            let is_telling = |arguments: &[Term]| {
                arguments.iter().all(|&argument| !self.unit.flatten(&[argument]).is_empty())
            };
            if self.unit.arguments_of(term).is_some_and(|arguments| is_telling(&arguments))
                || !self.specializations.contains_key(&id)
            {
                self.specializations.insert(id, term);
            }
        }
        let around: Vec<_> = self.unit.lineage_ids(term).collect();
        // The library's class cannot be given more members.
        let is_library_class = |&id: &DeclId| {
            self.unit.decls[id].origin == Origin::Library && self.unit.decls[id].class().is_some()
        };
        if !around.iter().any(is_library_class) {
            for id in around {
                if !self.needed.contains(&id) {
                    self.needed.push(id);
                }
            }
        }
    }

    /// `std::`, or nothing where the scope's members are visible.
    fn qualifier(&mut self, scope: Term) -> Result<String> {
        if scope == self.unit.global() || self.open_scopes.contains(&scope) {
            return Ok(if self.is_rooted { "::" } else { "" }.into());
        }
        let is_transparent = self.unit.declared(scope).is_some_and(|decl| {
            decl.namespace().is_some_and(|namespace| namespace.inline || decl.name == Name::Unnamed)
        });
        match self.unit.parent_of(scope).filter(|_| is_transparent) {
            Some(outer) => self.qualifier(outer),
            None => Ok(self.name(scope)? + "::"),
        }
    }

    /// `string` for `basic_string<char>`.
    fn typedef(&mut self, class: Term, name: &str) -> Result<Option<String>> {
        let (Some(plain), std) = (name.strip_prefix("basic_"), self.unit.terms.name("std")) else {
            return Ok(None);
        };
        let global = self.unit.global();
        let Some(std) = self.unit.find(global, std)? else { return Ok(None) };
        for prefix in ["", "w", "u8", "u16", "u32"] {
            let typedef = format!("{prefix}{plain}");
            let name = self.unit.terms.name(&typedef);
            if self.unit.find(std, name)? == Some(class) {
                return Ok(Some(typedef));
            }
        }
        Ok(None)
    }

    fn without_defaults(&mut self, class: Term, id: DeclId, scope: Term) -> Result<Vec<Term>> {
        let template = self.unit.terms.entity(id, scope);
        let mut arguments = self.unit.flatten(&self.unit.arguments_of(class).unwrap_or_default());
        while let Some((_, fewer)) = arguments.split_last()
            && self.unit.specialize(template, fewer).if_understood()? == Some(class)
        {
            arguments.pop();
        }
        Ok(arguments)
    }

    pub fn arguments(&mut self, arguments: &[Term]) -> Result<String> {
        let arguments =
            self.unit.flatten(arguments).into_iter().map(|argument| self.argument(argument));
        Ok(arguments.collect::<Result<Vec<_>>>()?.join(", "))
    }

    pub fn argument(&mut self, argument: Term) -> Result<String> {
        if self.unit.is_expression(argument) { self.value(argument) } else { self.ty(argument) }
    }

    fn value(&mut self, value: Term) -> Result<String> {
        Ok(match self.unit.terms.form(value) {
            Form::Integer { value, ty } => match self.unit.builtin_of(ty) {
                Some(Builtin::Bool) => (value != 0).to_string(),
                Some(Builtin::Int) => value.to_string(),
                Some(Builtin::UnsignedInt) => format!("{value}u"),
                Some(Builtin::Long) => format!("{value}l"),
                Some(Builtin::UnsignedLong) => format!("{value}ul"),
                Some(Builtin::LongLong) => format!("{value}ll"),
                Some(Builtin::UnsignedLongLong) => format!("{value}ull"),
                _ => format!("({}){value}", self.ty(ty)?),
            },
            Form::Float { bits, ty } => {
                let suffix =
                    if self.unit.builtin_of(ty) == Some(Builtin::Float) { "f" } else { "" };
                format!("{:?}{suffix}", f64::from_bits(bits))
            }
            Form::Null { .. } => "nullptr".into(),
            Form::ValueParameter { .. } | Form::TypeParameter(_) => self.name(value)?,
            Form::Expansion { pattern } => self.value(pattern)? + "...",
            Form::Prefix { operator, operand } => {
                format!("{}{}", operator.spelling(), self.value(operand)?)
            }
            Form::Binary { operator, left, right } => {
                format!("({} {} {})", self.value(left)?, operator.spelling(), self.value(right)?)
            }
            Form::Keyword { keyword, operand: Some(operand) } => {
                let word = match keyword {
                    Keyword::SizeofPack => "sizeof...",
                    Keyword::AlignofType => "alignof",
                    _ => "sizeof",
                };
                format!("{word}({})", self.argument(operand)?)
            }
            _ => return self.cannot("an argument that is an address"),
        })
    }
}

fn qualifier_words(qualifiers: Qualifiers, space: Option<AddressSpace>) -> String {
    let all = [
        (Qualifiers::CONST, "const"),
        (Qualifiers::VOLATILE, "volatile"),
        (Qualifiers::RESTRICT, "__restrict"),
        (Qualifiers::UNALIGNED, "__unaligned"),
    ];
    let present = all.into_iter().filter(|&(qualifier, _)| qualifiers.contains(qualifier));
    let mut words: Vec<_> = present.map(|(_, word)| word.to_owned()).collect();
    if let Some(AddressSpace::Numbered(number)) = space {
        words.push(format!("__attribute__((address_space({number})))"));
    }
    words.join(" ")
}

/// Two texts, with a space between them unless one is empty.
fn spaced(first: &str, second: &str) -> String {
    [first, if first.is_empty() || second.is_empty() { "" } else { " " }, second].concat()
}
