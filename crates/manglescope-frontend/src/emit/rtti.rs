//! The type information that `typeid`, `throw`, `catch` and `dynamic_cast` need.

use manglescope_symbols::model::{Generated, PointerKind};

use super::{Emitter, Task};
use crate::declaration::Origin;
use crate::failure::{MapEach, Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Term};
use crate::unit::{Root, RootKind};

impl Emitter<'_> {
    /// Itanium's also leads to that of a class's bases, and of what a pointer points to.
    pub(super) fn typeinfo(&mut self, ty: Term) -> Result<()> {
        let is_msvc = self.sema.options.target.is_msvc();
        let mut pending = vec![self.sema.referent(ty)];
        while let Some(ty) = pending.pop() {
            let ty = self.sema.unqualified(ty);
            let ty = self.sema.canonical(ty);
            if self.is_in_runtime(ty) || !self.first_time(Task::Typeinfo, ty) {
                continue;
            }
            if self.sema.is_polymorphic(ty)? || !is_msvc && self.sema.is_dynamic(ty)? {
                self.class_itself(ty)?;
                continue;
            }
            let span = self.sema.here.clone();
            let root = Root { term: ty, kind: RootKind::Type, span, parameters: Vec::new() };
            self.entity(&root, &|scheme| {
                let kinds = [Generated::Typeinfo, Generated::TypeinfoName];
                let kinds = if is_msvc { &kinds[..1] } else { &kinds };
                kinds.map_each(&mut |kind| scheme.generated(kind, ty))
            })?;
            match self.sema.terms.form(ty) {
                _ if is_msvc => {}
                Form::Pointer { pointee, .. } => pending.push(self.sema.without_noexcept(pointee)),
                Form::MemberPointer { class, member } => {
                    pending.extend([class, self.sema.without_noexcept(member)]);
                }
                _ => pending.extend(self.sema.bases(ty)?.iter().map(|base| base.ty)),
            }
        }
        Ok(())
    }

    /// The runtime has the type information of the fundamental types and, in Itanium's ABI, of
    /// pointers to them. The library has that of its own dynamic classes.
    fn is_in_runtime(&mut self, ty: Term) -> bool {
        let pointee = self.sema.pointee(ty).filter(|_| !self.sema.options.target.is_msvc());
        let is_guessed = self.sema.has_origin(ty, Origin::Assumed);
        self.sema.options.language.is_sycl()
            || self.sema.builtin_of(pointee.unwrap_or(ty)).is_some()
            || is_guessed
    }

    pub(super) fn thrown(&mut self, operand: Term) -> Result<()> {
        let ty = self.sema.value_type(operand)?;
        self.typeinfo(ty)?;
        self.initialize(ty, operand).if_understood()?;
        self.destroy(ty)?;
        if !self.sema.options.target.is_msvc() {
            return Ok(());
        }
        // MSVC lists each type that can catch the object, with the constructor that copies it.
        let pointee = self.sema.pointee(ty);
        for class in self.sema.ancestors(pointee.unwrap_or(ty))? {
            if pointee.is_some() {
                let pointer = self.sema.terms.intern(self.sema.terms.kind(ty), &[class]);
                self.typeinfo(pointer)?;
            } else if matches!(self.sema.terms.kind(class), Kind::Entity(_)) {
                self.typeinfo(class)?;
                let object = self.sema.lvalue(class)?;
                let object = self.sema.value_of_type(object);
                self.initialize(class, object).if_understood()?;
            }
        }
        if pointee.is_some_and(|pointee| !self.sema.is_function(pointee)) {
            let void = self.sema.terms.void();
            let any = self.sema.pointer(void, PointerKind::Pointer)?;
            self.typeinfo(any)?;
        }
        Ok(())
    }
}
