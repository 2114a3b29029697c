//! A map keyed by small integers, such as step numbers, where few keys may have a value.

use alloc::boxed::Box;
use alloc::vec::Vec;

/// It takes a pointer for each number up to the highest, and far less code than a tree.
#[derive(Clone, Debug)]
pub struct Sparse<T>(Vec<Option<Box<T>>>);

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Sparse<T> {
    pub fn get(&self, number: u32) -> Option<&T> {
        self.0.get(number as usize)?.as_deref()
    }

    pub fn has(&self, number: u32) -> bool {
        self.get(number).is_some()
    }

    /// What it has at `number`, which is at first the default.
    pub fn at(&mut self, number: u32) -> &mut T
    where
        T: Default,
    {
        self.0.resize_with(self.0.len().max(number as usize + 1), || None);
        self.0[number as usize].get_or_insert_default()
    }

    pub fn insert(&mut self, number: u32, value: T) {
        self.0.resize_with(self.0.len().max(number as usize + 1), || None);
        self.0[number as usize] = Some(Box::new(value));
    }

    pub fn remove(&mut self, number: u32) -> Option<T> {
        self.0.get_mut(number as usize)?.take().map(|it| *it)
    }

    /// Takes out all from the number `first` on, in order.
    pub fn take_from(&mut self, first: u32) -> impl Iterator<Item = (u32, T)> {
        let later = self.0.drain(self.0.len().min(first as usize)..);
        (first..).zip(later).filter_map(|(number, it)| Some((number, *it?)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(&self.0).filter_map(|(number, it)| Some((number, it.as_deref()?)))
    }
}
