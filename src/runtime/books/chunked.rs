//! A list that grows a chunk at a time, for history, which is nearly all of a long run's memory.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;
use core::ops::Index;

const CHUNK: usize = 64;

/// Grows a chunk at a time, so that it has little room to spare and no press copies all of it.
#[derive(Clone, Debug)]
pub struct Chunked<T> {
    full: Vec<Box<[T]>>,
    /// Empty only if the whole list is.
    last: Vec<T>,
}

impl<T> Default for Chunked<T> {
    fn default() -> Self {
        Self { full: Vec::new(), last: Vec::new() }
    }
}

impl<T> Chunked<T> {
    pub fn len(&self) -> usize {
        self.full.len() * CHUNK + self.last.len()
    }

    #[inline(always)]
    pub fn push(&mut self, entry: T) {
        match self.last.len() {
            length if length < CHUNK.min(self.last.capacity()) => self.last.push(entry),
            _ => self.grow_and_push(entry),
        }
    }

    #[cold]
    #[inline(never)]
    fn grow_and_push(&mut self, entry: T) {
        if self.last.len() >= CHUNK {
            self.full.push(mem::replace(&mut self.last, Vec::with_capacity(CHUNK)).into());
        }
        self.last.push(entry);
    }

    pub fn truncate(&mut self, length: usize) {
        let full = length.saturating_sub(1) / CHUNK;
        if let Some(chunk) = self.full.drain(full.min(self.full.len())..).next() {
            self.last = chunk.into();
        }
        self.last.truncate(length - self.full.len() * CHUNK);
    }

    pub fn get(&self, position: usize) -> Option<&T> {
        match position.checked_sub(self.full.len() * CHUNK) {
            Some(offset) => self.last.get(offset),
            None => Some(&self.full[position / CHUNK][position % CHUNK]),
        }
    }

    pub fn get_mut(&mut self, position: usize) -> Option<&mut T> {
        match position.checked_sub(self.full.len() * CHUNK) {
            Some(offset) => self.last.get_mut(offset),
            None => Some(&mut self.full[position / CHUNK][position % CHUNK]),
        }
    }

    pub fn last(&self) -> Option<&T> {
        self.last.last()
    }

    pub fn last_mut(&mut self) -> Option<&mut T> {
        self.last.last_mut()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        (0..self.len()).map(|position| &self[position])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.full.iter_mut().flatten().chain(&mut self.last)
    }
}

impl<T> Index<usize> for Chunked<T> {
    type Output = T;

    fn index(&self, position: usize) -> &T {
        let chunk = self.full.get(position / CHUNK).map_or(&self.last[..], |chunk| chunk);
        &chunk[position % CHUNK]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_a_list_wherever_it_is_cut() {
        for length in 0..=3 * CHUNK + 1 {
            let (mut list, mut expected) = (Chunked::default(), Vec::from_iter(0..3 * CHUNK));
            expected.iter().for_each(|&entry| list.push(entry));
            list.truncate(length);
            expected.truncate(length);
            assert_eq!((list.last(), list.get(expected.len())), (expected.last(), None));
            list.push(0);
            expected.push(0);
            assert_eq!(Vec::from_iter(list.iter().copied()), expected);
        }
    }
}
