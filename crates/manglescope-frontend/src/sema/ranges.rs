//! The bounds of a range-based `for` ([stmt.ranged]).

use manglescope_symbols::model::{Builtin, Operator, PointerKind, Qualifiers};

use super::{Sema, Wanted};
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    /// The expression that gives the start or the end of a range.
    pub(super) fn range_bound(&mut self, range: Term, is_end: bool) -> Result<Term> {
        let ty = self.type_of(range)?;
        let object = self.referent(ty);
        if let Form::Array { length: Some(length), .. } = self.terms.form(object) {
            let offset = if is_end { length } else { self.size_value(0) };
            return Ok(self.terms.binary(Operator::Add, range, offset));
        }
        let name = self.terms.name(if is_end { "end" } else { "begin" });
        if let Some(element) = self.library_element_type(object, name)? {
            let pointer = self.pointer(element, PointerKind::Pointer)?;
            return Ok(self.value_of_type(pointer));
        }
        self.member_or_free_call(range, name, None)
    }

    /// The library declares no `begin`. A pointer does as well, since only the elements' type can
    /// reach a symbol.
    fn library_element_type(&mut self, object: Term, name: Name) -> Result<Option<Term>> {
        if !self.has_unknown_members(object)?
            || !self.lookup(object, name, Wanted::Anything)?.is_empty()
        {
            return Ok(None);
        }
        let [value_type, key_type] = ["value_type", "key_type"].map(|name| self.terms.name(name));
        let Some(&element) = self.lookup(object, value_type, Wanted::Anything)?.first() else {
            return Ok(None);
        };
        let class = self.unqualified(object);
        let is_container =
            self.decl_of(class).and_then(|id| self.identifier(id)).is_some_and(|name| {
                matches!(
                    name,
                    "vector"
                        | "array"
                        | "list"
                        | "deque"
                        | "map"
                        | "unordered_map"
                        | "basic_string"
                )
            });
        let is_proxy = self.builtin_of(element) == Some(Builtin::Bool);
        let is_set = self.lookup(object, key_type, Wanted::Anything)? == [element];
        let is_constant = is_set || self.initializer_list_element(class).is_some();
        let qualifiers = if is_constant { Qualifiers::CONST } else { self.qualifiers(object) };
        Ok((is_constant || is_container && !is_proxy).then(|| self.qualify(element, qualifiers)))
    }

    /// `object.name()` if its class has such a member, or else `name(object)` by its type alone.
    pub(super) fn member_or_free_call(
        &mut self,
        object: Term,
        name: Name,
        explicit: Option<Term>,
    ) -> Result<Term> {
        let class = self.value_type(object)?;
        let segment = self.terms.segment(name, explicit);
        let (callee, arguments) = if self.lookup(class, name, Wanted::Anything)?.is_empty() {
            let mut meaning = self.terms.intern(Kind::Overloads(name), &[]);
            if let Some(explicit) = explicit {
                meaning = self.terms.apply(meaning, explicit);
            }
            (self.terms.intern(Kind::Spelled { global: false }, &[meaning, segment]), vec![object])
        } else {
            (self.terms.binary(Operator::Dot, object, segment), Vec::new())
        };
        Ok(self.terms.call(callee, &arguments))
    }
}
