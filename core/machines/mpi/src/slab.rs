//! A table of things that come and go, each known by a small number while it lasts.

use std::ops::{Index, IndexMut};

/// The number of a slot in one kind of [`Slab`].
pub trait Key: Copy {
    fn from_slot(slot: usize) -> Self;
    fn slot(self) -> usize;
}

/// Declares a newtype that is a [`Key`].
macro_rules! slab_key {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $crate::slab::Key for $name {
            fn from_slot(slot: usize) -> Self {
                Self(slot as u32)
            }

            fn slot(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use slab_key;

const VACANT: &str = "a key is used only while its slot is";

#[derive(Clone)]
pub struct Slab<K, T> {
    slots: Vec<Option<T>>,
    free: Vec<K>,
}

impl<K, T> Default for Slab<K, T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<K: Key, T> Slab<K, T> {
    pub fn insert(&mut self, item: T) -> K {
        let key = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            K::from_slot(self.slots.len() - 1)
        });
        self.slots[key.slot()] = Some(item);
        key
    }

    pub fn remove(&mut self, key: K) -> T {
        self.free.push(key);
        self.slots[key.slot()].take().expect(VACANT)
    }

    pub fn get(&self, key: K) -> Option<&T> {
        self.slots.get(key.slot())?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().flatten()
    }

    pub fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }
}

impl<K: Key, T> Index<K> for Slab<K, T> {
    type Output = T;

    fn index(&self, key: K) -> &T {
        self.get(key).expect(VACANT)
    }
}

impl<K: Key, T> IndexMut<K> for Slab<K, T> {
    fn index_mut(&mut self, key: K) -> &mut T {
        self.slots[key.slot()].as_mut().expect(VACANT)
    }
}
