//! Comparison by identity, for the keys of memos and effects.

use std::ops::Deref;
use std::rc::Rc;

/// Equal only to its own clones. `Rc<str>` compares every byte, even with itself.
pub struct Same<T: ?Sized>(Rc<T>);

pub fn same<T: ?Sized>(value: &Rc<T>) -> Same<T> {
    Same(value.clone())
}

impl<T: ?Sized> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Clone for Same<T> {
    fn clone(&self) -> Self {
        same(&self.0)
    }
}

impl<T: ?Sized> Deref for Same<T> {
    type Target = Rc<T>;

    fn deref(&self) -> &Rc<T> {
        &self.0
    }
}
