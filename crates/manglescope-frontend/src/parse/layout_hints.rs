//! What declarations say of layout: attributes, bit-fields and anonymous members.

use manglescope_symbols::model::{Builtin, Placement};

use super::Parser;
use super::attributes::Attributes;
use crate::declaration::{DeclId, DeclKind, Initializer, Linkage, Variable};
use crate::failure::Result;
use crate::form::Form;
use crate::layout_hints::{Hint, Inheritance, LayoutHints, Pragmas};
use crate::term::{Name, Term};

impl Parser<'_> {
    pub(super) fn pragmas(&self) -> Pragmas {
        if self.in_source() { self.layout_pragmas.at(self.input.at) } else { Pragmas::default() }
    }

    /// Reads the operands of the attribute whose name was just read, if it bears on layout.
    pub(super) fn layout_attribute(&mut self, name: &str, into: &mut LayoutHints) -> Result<()> {
        let is_microsoft = self.token(self.input.at.saturating_sub(3)).is("msvc");
        into.flags |= match name {
            "alignas" | "Alignas" | "aligned" | "align" => return self.alignment(into),
            "packed" => Hint::PACKED,
            // Each ABI ignores the other's spelling.
            "no_unique_address" if is_microsoft == self.sema.options.target.is_msvc() => {
                Hint::NO_UNIQUE_ADDRESS
            }
            "empty_bases" => Hint::EMPTY_BASES,
            "novtable" => Hint::NO_VTABLE,
            "interface" => Hint::INTERFACE,
            "property" => Hint::PROPERTY,
            "ms_struct" => Hint::MS_STRUCT,
            "gcc_struct" => Hint::GCC_STRUCT,
            "layout_version" | "randomize_layout" => Hint::NOT_UNDERSTOOD,
            _ => Hint::empty(),
        };
        Ok(())
    }

    /// alignment: (`(` (type-id | constant-expression) `...`? `)`)?
    fn alignment(&mut self, into: &mut LayoutHints) -> Result<()> {
        if !self.is("(") {
            let largest = self.sema.options.target.default_attribute_alignment();
            into.alignments.push(self.sema.terms.integer(largest.into(), Builtin::Int));
            return Ok(());
        }
        let operand = self.attempt(|parser| {
            parser.parenthesized(|parser| {
                let operand = parser.type_or(Self::conditional)?;
                Ok(parser.expanded(operand))
            })
        })?;
        into.alignments.extend(operand);
        if operand.is_none() {
            into.flags |= Hint::NOT_UNDERSTOOD;
        }
        Ok(())
    }

    /// As in `class __single_inheritance Widget;`.
    pub(super) fn inheritance_keyword(&mut self, into: &mut LayoutHints) {
        into.inheritance = Some(match self.text() {
            "__single_inheritance" => Inheritance::Single,
            "__multiple_inheritance" => Inheritance::Multiple,
            "__virtual_inheritance" => Inheritance::Virtual,
            "__unspecified_inheritance" => Inheritance::Unspecified,
            _ => return,
        });
        self.advance();
    }

    /// Types forget the typedefs that they were written with, so an aligned one is kept by name.
    pub(super) fn note_aligned_typedef(&mut self, name: Name, ty: Term, hints: &LayoutHints) {
        let alignment = hints.alignments.last().copied().or(hints.typedef_alignment);
        self.aligned_typedefs.extend(alignment.map(|alignment| ((name, ty), alignment)));
    }

    /// The alignment of the typedef whose name was just read.
    pub(super) fn typedef_alignment(&mut self, ty: Term) -> Option<Term> {
        if self.aligned_typedefs.is_empty() {
            return None;
        }
        let word = self.token_before(self.input.at).text.clone();
        self.aligned_typedefs.get(&(self.sema.terms.name(&word), ty)).copied()
    }

    /// bit-field: `:` constant-expression attributes
    pub(super) fn bit_field(&mut self, attributes: &mut Attributes) -> Result<Initializer> {
        self.advance();
        let bits = match self.attempt(Self::conditional)? {
            Some(bits) => Some(bits),
            None => self.expression_or_skim(Self::conditional)?,
        };
        self.attributes(attributes)?;
        Ok(bits.map_or(Initializer::NotUnderstood, Initializer::Value))
    }

    pub(super) fn unnamed_bit_field(&mut self, ty: Term, mut attributes: Attributes) -> Result<()> {
        let kind = DeclKind::UnnamedBitField { ty, bits: self.bit_field(&mut attributes)? };
        let id = self.create(self.input.context.owner, Name::Unnamed, kind, None);
        self.sema.add_layout_hints(id, attributes.layout);
        self.enter(id)
    }

    /// The field behind an anonymous struct or union.
    pub(super) fn anonymous_member(&mut self, class: DeclId) -> Result<()> {
        let ty = self.sema.decls[class].this;
        let field = Variable::new(Some(ty), Linkage::of(Placement::Instance));
        let owner = self.input.context.owner;
        let id = self.create(owner, Name::Unnamed, DeclKind::Variable(field), None);
        self.sema.set_place(id, self.sema.decls[class].place.clone());
        self.enter(id)
    }

    /// An assertion matters only if it takes the size of a pointer to member.
    pub(super) fn skip_assertion(&mut self) -> Result<()> {
        let end = self.after_group(self.input.at);
        if self.input.tokens[self.input.at..end]
            .windows(2)
            .any(|pair| pair[0].is("::") && pair[1].is("*"))
        {
            self.advance();
            self.attempt(Self::unevaluated)?;
        }
        self.input.at = end;
        Ok(())
    }

    /// MSVC settles how a class's pointers to members are represented when it first needs the size of
    /// one. `struct S; int S::*p;` gets the most general form, whatever `S` turns out to be.
    pub(super) fn settle_inheritance(&mut self, ty: Term) -> Result<()> {
        let ty = self.sema.innermost_element(ty);
        let Form::MemberPointer { class, .. } = self.sema.terms.form(ty) else { return Ok(()) };
        // A template is instantiated at this point, so it is complete.
        if self.sema.terms.is_dependent(class) || self.sema.arguments_of(class).is_some() {
            return Ok(());
        }
        let id = self.sema.defining_decl(class)?;
        let is_open = self.input.frames.iter().any(|frame| frame.entity == Some(class));
        let is_known = is_open || self.sema.decls[id].is_defined_class();
        let inheritance = self.pragmas().inheritance;
        let inheritance = inheritance.or((!is_known).then_some(Inheritance::Unspecified));
        self.sema.add_layout_hints(id, LayoutHints { inheritance, ..LayoutHints::default() });
        Ok(())
    }
}
