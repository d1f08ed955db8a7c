//! What comes before a declarator: the type, and words such as `static`.

use manglescope_symbols::model::Access;

use super::Parser;
use super::assume::class_key;
use super::attributes::Attributes;
use super::fundamental::TypeWords;
use super::name::Named;
use super::template::Heads;
use crate::declaration::{DeclId, DeclKind};
use crate::failure::{Cause, Result};
use crate::sema::{Spaces, yields_type};
use crate::term::{Kind, Term};
use crate::text::is_type_keyword;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Words: u16 {
        const STATIC = 1;
        const EXTERN = 2;
        const TYPEDEF = 4;
        const INLINE = 8;
        const VIRTUAL = 16;
        const EXPLICIT = 32;
        const FRIEND = 64;
        const CONSTEXPR = 128;
        const THREAD_LOCAL = 256;
        const KERNEL = 512;
        const CONSTEVAL = 1024;
        const CONSTINIT = 2048; const MUTABLE = 4096;
    }
}

#[derive(Clone, Default)]
pub(super) struct Specifiers {
    /// Absent for a constructor, and for a fragment with no return type.
    pub ty: Option<Term>,
    pub words: Words,
    pub attributes: Attributes,
    /// The condition of `explicit`.
    pub explicit: Option<Term>,
    /// The class or enumeration that these declare.
    pub declared: Option<DeclId>,
    pub start: usize,
    /// As llvm-undname writes it, outside any class.
    pub access: Option<Access>,
}

impl Parser<'_> {
    pub(super) fn at_word(&self) -> Option<Words> {
        Some(match self.text() {
            "static" => Words::STATIC,
            "extern" => Words::EXTERN,
            "typedef" => Words::TYPEDEF,
            "inline" | "__inline" | "__inline__" | "__forceinline" => Words::INLINE,
            "virtual" => Words::VIRTUAL,
            "explicit" => Words::EXPLICIT,
            "friend" => Words::FRIEND,
            "constexpr" => Words::CONSTEXPR,
            "consteval" => Words::CONSTEVAL,
            "constinit" => Words::CONSTINIT,
            "thread_local" | "_Thread_local" | "__thread" => Words::THREAD_LOCAL,
            "kernel" | "__kernel" if self.sema.is_opencl() => Words::KERNEL,
            "mutable" => Words::MUTABLE,
            "register" => Words::empty(),
            _ => return None,
        })
    }

    /// Whether a keyword that only a type can start with is here.
    pub(super) fn at_type_word(&self) -> bool {
        is_type_keyword(self.text())
            || class_key(self.text()).is_some()
            || self.at_qualifier()
            || matches!(
                self.text(),
                "typename" | "_Atomic" | "__typeof" | "__typeof__" | "__attribute__"
            )
    }

    pub(super) fn at_specifier_word(&self) -> bool {
        self.at_word().is_some() || self.at_type_word()
    }

    /// decl-specifier-seq. Only a whole declaration, which has `heads`, may lack a type.
    pub(super) fn specifiers(&mut self, heads: Option<&Heads>) -> Result<Specifiers> {
        let mut type_span = 0..0;
        let mut specifiers = Specifiers { start: self.input.at, ..Specifiers::default() };
        let mut words = TypeWords::default();
        let mut type_start = self.input.at;
        let mut access = None;
        loop {
            let has_type = specifiers.ty.is_some() || !words.words.is_empty();
            type_start = if has_type { type_start } else { self.input.at };
            if self.qualifiers_and_attributes(&mut specifiers.attributes)?
                || self.opencl_access(&mut access)
            {
                continue;
            }
            if let Some(word) = self.at_word() {
                specifiers.words |= word;
                self.advance();
                if word == Words::EXPLICIT {
                    specifiers.explicit = Some(self.explicit_condition()?);
                }
            } else if is_type_keyword(self.text()) && specifiers.ty.is_none() {
                words.words.push(self.peek().text.clone());
                self.advance();
                if words.words.last().is_some_and(|word| &**word == "_BitInt") {
                    words.bits = Some(self.parenthesized(Self::conditional)?);
                }
                type_span = self.since(type_start);
            } else if (heads.is_some() || !has_type)
                && !(self.sema.is_opencl() && self.is("pipe"))
                && self.at_leading_macro(has_type)?
            {
                self.skip_macro();
            } else if has_type || heads.is_some() && self.at_typeless_declarator()? {
                break;
            } else if let Some(ty) = self.type_specifier(heads, &mut specifiers)? {
                (specifiers.ty, type_span) = (Some(ty), self.since(type_start));
                specifiers.attributes.layout.typedef_alignment = self.typedef_alignment(ty);
            } else {
                return self.expected(if heads.is_some() { "a declaration" } else { "a type" });
            }
        }
        // A `__shared__` local is one object for all the threads of a block.
        if specifiers.attributes.spaces.contains(Spaces::SHARED)
            && self.input.function.is_some()
            && !specifiers.words.contains(Words::EXTERN)
        {
            specifiers.words |= Words::STATIC;
        }
        if !words.words.is_empty() {
            specifiers.ty = Some(self.fundamental_type(type_start, &words)?);
        }
        if let Some(ty) = specifiers.ty {
            let ty = self.sema.with_access(ty, access);
            self.mark(type_span, ty);
            specifiers.ty =
                Some(self.attributed(specifiers.start, ty, &mut specifiers.attributes)?);
        }
        Ok(specifiers)
    }

    fn explicit_condition(&mut self) -> Result<Term> {
        if !self.is("(") {
            return Ok(self.sema.terms.boolean(true));
        }
        let condition = self.attempt(|parser| parser.parenthesized(Self::unevaluated))?;
        Ok(condition.unwrap_or_else(|| {
            self.skip_group();
            self.sema.terms.intern(Kind::NotUnderstood, &[])
        }))
    }

    fn opencl_access(&mut self, access: &mut Option<&'static str>) -> bool {
        let known = [("read_only", "ro"), ("write_only", "wo"), ("read_write", "rw")];
        let Some(&(_, suffix)) = known.iter().find(|(word, _)| {
            self.sema.is_opencl() && self.text().trim_start_matches("__") == *word
        }) else {
            return false;
        };
        *access = Some(suffix);
        self.advance();
        true
    }

    fn type_specifier(
        &mut self,
        heads: Option<&Heads>,
        specifiers: &mut Specifiers,
    ) -> Result<Option<Term>> {
        let start = self.input.at;
        let word = self.peek().text.clone();
        Ok(Some(match &*word {
            "enum" => self.enum_specifier(specifiers)?,
            "class" | "struct" | "union" => self.class_specifier(heads, specifiers)?,
            "__typeof" | "__typeof__" => {
                self.advance();
                let operand = self.parenthesized(|parser| parser.type_or(Self::unevaluated))?;
                // No compiler mangles one that depends on a template parameter.
                if self.sema.is_expression(operand) {
                    self.object_type(start, operand)?
                } else {
                    operand
                }
            }
            "_Atomic" => {
                self.advance();
                let value = self.parenthesized(Self::type_id)?;
                self.build(start, Kind::Atomic, &[value])?
            }
            "pipe" if self.sema.is_opencl() => {
                self.advance();
                let name = self.sema.terms.atom("ocl_pipe");
                let element = self.specifiers(None)?.ty;
                self.sema.terms.intern(Kind::Opaque { name, writes: false }, element.as_slice())
            }
            "__opaque_type" if !self.in_source() => {
                self.advance();
                let name = self.parenthesized(Self::identifier)?;
                self.sema.terms.intern(Kind::Opaque { name, writes: false }, &[])
            }
            "__standard_bfloat16" if !self.in_source() => {
                self.advance();
                self.sema.terms.intern(Kind::StandardBfloat16, &[])
            }
            word if yields_type(word) && self.text_ahead(1) == "(" => self.intrinsic()?,
            _ if self.eat("typename") || self.at_name() => {
                let named = self.name()?;
                self.blame(start);
                if self.names_concept(&named) {
                    self.constrained_auto(&named)?
                } else {
                    self.named_type(&named)?
                }
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn names_concept(&self, named: &Named) -> bool {
        named
            .found
            .first()
            .and_then(|&found| self.sema.declared(found))
            .is_some_and(|decl| matches!(decl.kind, DeclKind::Concept(_)))
    }

    /// placeholder: type-constraint (`auto` | `decltype(auto)`)
    fn constrained_auto(&mut self, concept: &Named) -> Result<Term> {
        let decltype = self.eat_all(&["decltype", "(", "auto", ")"]);
        if !decltype {
            self.expect("auto")?;
        }
        let constraint = self.type_constraint(concept);
        Ok(self.sema.terms.intern(Kind::Auto { decltype }, &[constraint]))
    }

    pub(super) fn named_type(&mut self, named: &Named) -> Result<Term> {
        let is_value = named.found.first().is_some_and(|&found| self.sema.is_expression(found));
        if named.member_pointer {
            return self.expected("a type before the class of this pointer to member");
        }
        if named.found.is_empty() && !self.has_dependent_scope(named)
            || is_value && self.sema.is_demangled
        {
            let class = self.assume_class(named)?;
            return Ok(self.used_as_type(class));
        }
        let is_namespace = named.found.first().is_some_and(|&found| self.sema.is_namespace(found));
        if is_value || is_namespace {
            return Cause::IllFormed.at(
                named.span.clone(),
                format!("`{}` is not a type", self.sema.describe_name(named.name)),
            );
        }
        let ty = self.applied(named)?;
        let context = self.input.context;
        let has_initializer = matches!(self.text(), "(" | "{")
            || self.at_identifier()
                && (context.in_angles
                    || matches!(self.text_ahead(1), "(" | "{" | "=")
                        && context.parameter_depth == 0);
        if self.sema.is_template_name(ty) && has_initializer && !self.sema.is_demangled {
            return Ok(self.sema.terms.intern(Kind::Deduced, &[ty]));
        }
        if self.sema.is_template_name(ty)
            && !(self.input.context.in_angles && matches!(self.text(), ">" | "," | "..."))
            && !matches!(self.text(), ";")
        {
            let cause = if self.at_identifier() { Cause::Unsupported } else { Cause::IllFormed };
            return cause.at(
                named.span.clone(),
                format!("`{}` needs its template arguments", self.sema.describe_name(named.name)),
            );
        }
        Ok(self.used_as_type(ty))
    }
}
