//! Attributes, qualifiers and calling conventions. Most attributes change no symbol and are skipped.

use manglescope_symbols::model::{Convention, Qualifiers};

use super::Parser;
use crate::Linkage;
use crate::declaration::DeclId;
use crate::failure::{Cause, Result, Span};
use crate::layout_hints::{Hint, LayoutHints};
use crate::marks::{Marks, Versions};
use crate::sema::Spaces;
use crate::target::{Habit, OpenClSpace};
use crate::term::{AddressSpace, Atom, Kind, Term, VectorKind};
use crate::text::Class;

#[derive(Clone, Default)]
pub(super) struct Attributes {
    pub qualifiers: Qualifiers,
    pub space: Option<AddressSpace>,
    pub convention: Option<Convention>,
    pub pointer_width: Option<u8>,
    pub vector: Option<(VectorKind, Term, Span)>,
    /// The first qualifier or address space.
    pub qualifier_span: Option<Span>,
    /// The bytes of an integer, from `mode`.
    pub mode: Option<u64>,
    pub tags: Vec<Atom>,
    /// `abi_tag` with no argument, which on a namespace is its name.
    pub tagged_by_name: bool,
    pub label: Option<Atom>,
    pub layout: LayoutHints,
    pub visibility: Option<Linkage>,
    pub spaces: Spaces,
    pub overloadable: bool,
    pub marks: Marks,
    pub uuid: Option<Atom>,
    pub versions: Versions,
    /// The conditions of `enable_if`.
    pub conditions: Vec<Term>,
    /// A parameter's `pass_object_size(1)`, as `pass_object_size1`.
    pub object_size: Option<Atom>,
    /// It shows only in the type of a pointer to the function.
    pub noescape: bool,
}

impl Attributes {
    /// Takes those that are about the thing declared, from wherever in the declarator they stand.
    pub fn take_declared(&mut self, other: &mut Self) {
        self.tags.append(&mut other.tags);
        self.conditions.append(&mut other.conditions);
        self.versions.merge(&other.versions);
        self.marks |= other.marks;
        self.overloadable |= other.overloadable;
        self.noescape |= other.noescape;
        self.visibility = other.visibility.or(self.visibility);
        self.object_size = other.object_size.or(self.object_size);
    }

    /// Notes an attribute that has no operand but perhaps one token.
    fn note_plain(&mut self, name: &str, operand: &str, knows_clang_attributes: bool) {
        self.convention = convention(name).or(self.convention);
        self.visibility = match (name, operand) {
            ("visibility", "\"hidden\"" | "\"internal\"") => Some(Linkage::Hidden),
            ("visibility" | "dllexport" | "dllimport", _) => Some(Linkage::Exported),
            _ => self.visibility,
        };
        self.spaces |= Spaces::of_attribute(name);
        self.overloadable |= name == "overloadable";
        self.noescape |= name == "noescape" && knows_clang_attributes;
        if knows_clang_attributes || matches!(name, "dllexport" | "dllimport") {
            self.marks |= Marks::of_attribute(name);
        }
    }
}

fn convention(name: &str) -> Option<Convention> {
    Some(match name {
        "cdecl" => Convention::Cdecl,
        "stdcall" => Convention::Stdcall,
        "fastcall" => Convention::Fastcall,
        "thiscall" => Convention::Thiscall,
        "vectorcall" => Convention::Vectorcall,
        "regcall" => Convention::Regcall,
        "pascal" => Convention::Pascal,
        "clrcall" => Convention::Clrcall,
        "swiftcall" => Convention::Swift,
        "swiftasynccall" => Convention::SwiftAsync,
        "preserve_most" => Convention::PreserveMost,
        "preserve_none" => Convention::PreserveNone,
        "ms_abi" => Convention::MsAbi,
        "sysv_abi" => Convention::SysvAbi,
        _ => return None,
    })
}

fn qualifier(word: &str) -> Option<Qualifiers> {
    Some(match word {
        "const" | "__const" => Qualifiers::CONST,
        "volatile" | "__volatile__" => Qualifiers::VOLATILE,
        "__restrict" | "__restrict__" => Qualifiers::RESTRICT,
        "__unaligned" => Qualifiers::UNALIGNED,
        "_Nullable" | "_Nonnull" | "_Null_unspecified" | "__extension__" => Qualifiers::empty(),
        _ => return None,
    })
}

/// The size of an integer in one of GCC's machine modes.
fn mode_bytes(mode: &str) -> Option<u64> {
    let power =
        ["QI", "HI", "SI", "DI", "TI"].iter().position(|&known| mode.trim_matches('_') == known)?;
    Some(1 << power)
}

impl Parser<'_> {
    pub(super) fn at_qualifier(&self) -> bool {
        qualifier(self.text()).is_some() || self.at_opencl_space().is_some()
    }

    fn at_opencl_space(&self) -> Option<OpenClSpace> {
        match self.text().strip_prefix("__").unwrap_or(self.text()) {
            _ if !self.sema.is_opencl() => None,
            "global" => Some(OpenClSpace::Global),
            "constant" => Some(OpenClSpace::Constant),
            "local" => Some(OpenClSpace::Local),
            "generic" => Some(OpenClSpace::Generic),
            "private" => Some(OpenClSpace::Private),
            _ => None,
        }
    }

    pub(super) fn at_attribute(&self) -> bool {
        matches!(self.text(), "__attribute__" | "__attribute" | "__declspec" | "alignas")
            || self.is("[") && self.text_ahead(1) == "["
            || self.at_convention().is_some()
    }

    fn at_convention(&self) -> Option<Convention> {
        convention(self.text().strip_prefix("__")?)
    }

    /// Reads qualifiers and attributes in any order, and says whether there were any.
    pub(super) fn qualifiers_and_attributes(&mut self, into: &mut Attributes) -> Result<bool> {
        let start = self.input.at;
        loop {
            self.attributes(into)?;
            match (qualifier(self.text()), self.at_opencl_space(), self.text()) {
                (Some(qualifier), ..) => into.qualifiers |= qualifier,
                (_, Some(space), _) => into.space = Some(AddressSpace::OpenCl(space)),
                (.., "__ptr32") => into.pointer_width = Some(4),
                (.., "__ptr64") => into.pointer_width = Some(8),
                // C has the keyword, and so has a demangler's text.
                (.., "restrict")
                    if self.sema.is_demangled
                        || self.sema.is_opencl()
                        || self.is_identifier(self.input.at + 1) =>
                {
                    into.qualifiers |= Qualifiers::RESTRICT
                }
                _ => return Ok(self.input.at > start),
            }
            into.qualifier_span.get_or_insert(self.span());
            self.advance();
        }
    }

    /// attribute: `[[` list `]]` | `__attribute__((` list `))` | `__declspec(…)` | `alignas(…)` | calling-convention
    pub(super) fn attributes(&mut self, into: &mut Attributes) -> Result<()> {
        while self.at_attribute() {
            if let Some(convention) = self.at_convention() {
                into.convention = Some(convention);
                self.advance();
            } else if self.eat_all(&["[", "["]) {
                if self.eat("using") {
                    self.advance();
                    self.expect(":")?;
                }
                self.separated("]", |parser| parser.attribute(into))?;
                self.expect("]")?;
            } else if self.eat("__attribute__") || self.eat("__attribute") {
                self.expect("(")?;
                self.expect("(")?;
                self.separated(")", |parser| parser.attribute(into))?;
                self.expect(")")?;
            } else if self.eat("__declspec") {
                self.declspec(into)?;
            } else {
                self.attribute(into)?;
            }
        }
        Ok(())
    }

    /// `(` attribute* `)`, with no commas.
    fn declspec(&mut self, into: &mut Attributes) -> Result<()> {
        let end = self.after_group(self.input.at);
        let alignments = into.layout.alignments.len();
        self.expect("(")?;
        while self.peek().class == Class::Word {
            self.attribute(into)?;
        }
        if into.layout.alignments.len() > alignments {
            into.layout.flags |= Hint::DECLSPEC;
        }
        self.input.at = end;
        Ok(())
    }

    fn attribute(&mut self, into: &mut Attributes) -> Result<()> {
        if self.text_ahead(1) == "::" {
            self.input.at += 2;
        }
        if self.peek().class != Class::Word {
            return Ok(());
        }
        let start = self.input.at;
        let word = self.peek().text.clone();
        self.advance();
        let clang_attributes =
            !self.in_source() || self.sema.options.compiler.has(Habit::KnowsClangAttributes);
        let name = word.trim_matches('_');
        let vector = match name {
            "vector_size" => Some(VectorKind::Bytes),
            "ext_vector_type" if clang_attributes => Some(VectorKind::Extended),
            "neon_vector_type" if clang_attributes => Some(VectorKind::Neon),
            "neon_polyvector_type" if clang_attributes => Some(VectorKind::NeonPolynomial),
            _ => None,
        };
        if let Some(kind) = vector {
            into.vector = Some((kind, self.parenthesized(Self::conditional)?, self.since(start)));
            return Ok(());
        }
        match name {
            "abi_tag" if self.eat("(") => {
                for tag in self.separated(")", Self::string)? {
                    into.tags.push(self.sema.terms.atom(&tag));
                }
            }
            "abi_tag" => into.tagged_by_name = true,
            "mode" if let Some(bytes) = mode_bytes(self.text_ahead(1)) => {
                into.mode = Some(bytes);
                self.skip_group();
            }
            name if name.starts_with("opencl_") && !name.contains("unroll") => {
                let message = "an OpenCL address space as an attribute is not supported: use its keyword, such as `__global`";
                return Cause::Unsupported.at(self.since(start), message);
            }
            "address_space" if clang_attributes => {
                into.qualifier_span.get_or_insert(self.since(start));
                let number = self.parenthesized(Self::conditional)?;
                self.blame(start);
                if self.sema.terms.is_dependent(number) {
                    return self
                        .sema
                        .unsupported("an address space that depends on a template parameter");
                }
                into.space = Some(AddressSpace::Numbered(self.sema.integer_value(number)? as u32));
            }
            "uuid" if self.is("(") => {
                let uuid = self.parenthesized(Self::string)?;
                into.uuid = Some(self.sema.terms.atom(&uuid));
            }
            "target" | "target_clones" if self.eat("(") => {
                self.versions(name == "target_clones", &mut into.versions)?
            }
            "enable_if" if clang_attributes && self.eat("(") => {
                let operands = self.separated(")", Self::conditional)?;
                into.conditions.extend(operands.first());
            }
            "pass_object_size" | "pass_dynamic_object_size" if clang_attributes => {
                let mode = self.parenthesized(Self::conditional)?;
                let mode = self.sema.integer_value(mode)?;
                into.object_size = Some(self.sema.terms.atom(&format!("{name}{mode}")));
            }
            "mode"
            | "matrix_type"
            | "target_version"
            | "cpu_specific"
            | "cpu_dispatch"
            | "arm_sve_vector_bits"
            | "riscv_rvv_vector_bits" => {
                return Cause::Unsupported.at(
                    self.since(start),
                    format!("the attribute `{name}`, which changes the symbol, is not supported"),
                );
            }
            _ => {
                self.layout_attribute(name, &mut into.layout)?;
                into.note_plain(name, self.text_ahead(1), clang_attributes);
                if self.is("(") {
                    self.skip_group();
                }
            }
        }
        Ok(())
    }

    /// The operands of `target`, which make one version, or of `target_clones`, which make many.
    fn versions(&mut self, are_clones: bool, into: &mut Versions) -> Result<()> {
        let text = self.separated(")", Self::string)?.join(",");
        let texts =
            if are_clones { text.split(',').map(str::trim).collect() } else { vec![&*text] };
        let targets = texts.into_iter().map(|text| self.sema.terms.atom(text)).collect();
        into.merge(&Versions { targets, are_clones });
        Ok(())
    }

    /// Gives a declaration those that are about it, not about its type or its layout.
    pub(super) fn apply_attributes(&mut self, id: DeclId, attributes: &Attributes) {
        self.sema.add_tags(id, &attributes.tags);
        self.sema.add_marks(id, attributes.marks, attributes.uuid);
        // A member takes after its class, and not after what is around that.
        let is_free = self.sema.decls.parent(id).namespace().is_some();
        let around = self.input.context.visibility.or(self.pragmas().visibility);
        let around = around.filter(|_| is_free && self.sema.decls[id].visibility.is_none());
        self.sema.set_visibility(id, attributes.visibility.or(around));
    }

    /// Applies and uses up whatever attributes make a new type.
    pub(super) fn attributed(
        &mut self,
        start: usize,
        ty: Term,
        attributes: &mut Attributes,
    ) -> Result<Term> {
        let ty = self.vectorized(start, ty, attributes)?;
        let qualified = self.sema.qualify_in(
            ty,
            std::mem::take(&mut attributes.qualifiers),
            attributes.space.take(),
        );
        if let Some(span) = attributes.qualifier_span.take().filter(|_| qualified != ty) {
            self.mark(span, qualified);
        }
        Ok(qualified)
    }

    /// The attributes that apply to the innermost type, wherever they stand.
    pub(super) fn vectorized(
        &mut self,
        start: usize,
        mut ty: Term,
        attributes: &mut Attributes,
    ) -> Result<Term> {
        if let Some(bytes) = attributes.mode.take() {
            ty = self.sema.integer_of_size(ty, bytes)?;
        }
        let Some((kind, length, span)) = attributes.vector.take() else { return Ok(ty) };
        let vector = self.build(start, Kind::Vector(kind), &[ty, length])?;
        self.mark(span, vector);
        Ok(vector)
    }
}
