//! Interning for rule definitions that are too large to copy. Each definition is kept once, for as
//! long as the program runs, so that a [`Rule`](super::Rule) stays a small `Copy` value that
//! compares by pointer.

use std::{
    collections::BTreeMap,
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
    ptr,
    sync::{Mutex, PoisonError},
};

/// A reference to an interned definition, and to the canonical text that it was made from.
pub(crate) struct Interned<T: 'static>(&'static (String, T));

pub(super) struct Pool<T: 'static>(Mutex<BTreeMap<&'static str, Interned<T>>>);

impl<T> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// Returns the definition for `text`, and calls `make` only if the pool does not have it yet.
    pub fn get<E>(
        &self,
        text: String,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Interned<T>, E> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&found) = known().get(&*text) {
            return Ok(found);
        }
        // The lock is not held here, since a rule table can take a second to compile.
        let made = make()?;
        let mut known = known();
        Ok(known.get(&*text).copied().unwrap_or_else(|| {
            let new = Interned(Box::leak(Box::new((text, made))));
            known.insert(new.text(), new);
            new
        }))
    }
}

impl<T> Interned<T> {
    pub fn text(self) -> &'static str {
        &self.0.0
    }

    pub fn get(self) -> &'static T {
        &self.0.1
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.get()
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        ptr::hash(self.0, hasher);
    }
}

impl<T> fmt::Debug for Interned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.80}", self.text().lines().next().unwrap_or(""))
    }
}
