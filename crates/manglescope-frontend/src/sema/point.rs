//! The place in the program from which an expression is looked at.

use manglescope_symbols::model::Access;

use super::Sema;
use crate::declaration::{DeclId, Origin};
use crate::failure::Result;
use crate::term::Term;

#[derive(Clone, Copy, Default)]
pub(crate) struct Point {
    /// The entity whose namespaces are searched for operators.
    pub scope: Option<Term>,
    /// The first declaration that comes too late to be found.
    horizon: Option<DeclId>,
    /// Access matters only where it can make a concept or a trait false.
    pub(super) checks_access: bool,
    /// Whether the expression must be well formed, as in a body, and not only may be.
    pub(super) trusts_program: bool,
}

impl Point {
    pub(super) fn sees(self, declaration: DeclId) -> bool {
        self.horizon.is_none_or(|horizon| declaration < horizon)
    }
}

impl Sema<'_> {
    fn at<T>(&mut self, point: Point, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.point, point);
        let result = self.nested(work);
        self.point = outer;
        result
    }

    /// The point inside the body or the initializer of an entity. An instantiation sees the whole
    /// source.
    pub fn point_within(&mut self, entity: Term) -> Result<Point> {
        let body = self.body_of(entity)?.filter(|_| !self.is_instantiated(entity));
        let horizon = body.and_then(|body| body.horizon);
        Ok(Point { scope: Some(entity), horizon, checks_access: false, trusts_program: true })
    }

    pub(super) fn within<T>(
        &mut self,
        entity: Term,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let point = self.point_within(entity)?;
        self.at(point, work)
    }

    /// Runs `work` as a constraint or a trait does: outside any class, with failure as an answer.
    pub(super) fn as_outsider<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.at(Point { checks_access: true, trusts_program: false, ..self.point }, work)
    }

    /// Runs `work` on what a class does with its own members.
    pub(super) fn as_insider<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.at(Point { checks_access: false, trusts_program: false, ..self.point }, work)
    }

    /// Runs `work` where a failure is an answer, and need not mean that the program is wrong.
    pub(super) fn without_trust<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let trusts_program = std::mem::take(&mut self.point.trusts_program);
        let result = work(self);
        self.point.trusts_program = trusts_program;
        result
    }

    pub(super) fn is_hidden(&self, member: Term) -> bool {
        self.point.checks_access
            && self.declared(member).is_some_and(|decl| {
                decl.origin == Origin::Source
                    && decl.access != Access::Public
                    && self.decls[decl.parent].class().is_some()
                    && !decl.is_friend()
            })
    }
}
