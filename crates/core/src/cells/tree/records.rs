//! A table of fixed-width records of atomic words, which several threads may read and add to.

use std::{
    ops::Range,
    sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use crate::cells::memory::{for_remapping, in_huge_pages, populate, prefer_huge_pages};

/// The number of words in a cache line.
const LINE: usize = 8;

/// A growable table of records. Record 0 is all zeros, and so is every record that is not in use.
pub(super) struct Records {
    /// The records are aligned by hand, because the allocator would copy an over-aligned type
    /// whenever it grew, whereas it can remap plain words.
    words: Vec<AtomicU64>,
    /// The index in `words` of the first record, which starts a cache line.
    start: usize,
    /// The number of words in a record.
    width: usize,
    len: AtomicU32,
    capacity: u32,
}

impl Records {
    pub fn new(width: usize, capacity: u32) -> Self {
        // The system supplies these zeroed pages lazily, when they are first touched.
        let words = capacity as usize * width + LINE;
        let mut zeros = vec![0; in_huge_pages::<u64>(words)];
        zeros.truncate(words);
        prefer_huge_pages(&zeros);
        let words: Vec<_> = zeros.into_iter().map(AtomicU64::new).collect();
        Self { start: first_aligned(&words), words, width, len: AtomicU32::new(1), capacity }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn len(&self) -> u32 {
        self.len.load(Relaxed)
    }

    pub fn capacity(&self) -> u32 {
        self.capacity
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// The words of all the records.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        &self.words[self.start..]
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &[AtomicU64] {
        &self.words()[number as usize * self.width..][..self.width]
    }

    /// Reserves up to `count` unused records with numbers below `end`, for the calling thread. The
    /// range is empty if there are none left.
    pub fn claim(&self, count: u32, end: u32) -> Range<u32> {
        let after = |len: u32| (len + count).min(end).max(len);
        let first = self.len.update(Relaxed, Relaxed, after);
        first..after(first)
    }

    /// Adds a record that starts with `words`, and returns its number.
    pub fn push(&mut self, words: impl IntoIterator<Item = u64>) -> u32 {
        let number = self.len();
        if number == self.capacity {
            self.set_capacity(number + (number / 4).clamp(16, 4096));
        }
        self.get(number).iter().zip(words).for_each(|(word, value)| word.store(value, Relaxed));
        *self.len.get_mut() += 1;
        number
    }

    /// Prefaults the memory for `more` records. The work is divided into `parts` so that threads
    /// can share it, and this call does only the given `part`.
    pub fn prepare(&self, more: u32, part: usize, parts: usize) {
        let words = more as usize * self.width / parts;
        populate(&self.words, part * words..(part + 1) * words);
    }

    /// Grows or shrinks the table to `capacity` records, dropping any that no longer fit.
    pub fn set_capacity(&mut self, capacity: u32) {
        let words = capacity as usize * self.width + LINE;
        if capacity <= self.capacity {
            self.words.truncate(words);
            self.words[self.start + words - LINE..].fill_with(AtomicU64::default);
            self.words.shrink_to_fit();
        }
        self.reserve_with(capacity, |words| words);
        self.words.resize_with(words, AtomicU64::default);
        self.capacity = capacity;
        self.len = self.len().min(capacity).into();
    }

    /// Reserves address space for at least `capacity` records, in a table that will go on growing.
    pub fn reserve(&mut self, capacity: u32) {
        self.reserve_with(capacity, for_remapping::<u64>);
    }

    /// Reserves room for `capacity` records and aligns them again. `enlarged` may raise the number
    /// of words that is asked of the allocator.
    fn reserve_with(&mut self, capacity: u32, enlarged: fn(usize) -> usize) {
        let words = capacity as usize * self.width + LINE;
        if words > self.words.capacity() {
            // The table grows by a quarter, since doubling could take far more memory than is
            // allowed.
            let words = in_huge_pages::<u64>(enlarged(words + words / 4));
            self.words.reserve_exact(words - self.words.len());
            prefer_huge_pages(&self.words);
        }
        let start = first_aligned(&self.words);
        if start > self.start {
            self.words.rotate_right(start - self.start);
        } else {
            self.words.rotate_left(self.start - start);
        }
        self.start = start;
    }
}

impl Clone for Records {
    fn clone(&self) -> Self {
        let copy = Self { len: self.len().into(), ..Self::new(self.width, self.len()) };
        let used = &self.words()[..self.len() as usize * self.width];
        copy.words().iter().zip(used).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
        copy
    }
}

fn first_aligned(words: &[AtomicU64]) -> usize {
    (words.as_ptr().addr() / size_of::<u64>()).wrapping_neg() % LINE
}
