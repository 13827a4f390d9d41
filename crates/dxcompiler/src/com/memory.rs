//! The memory behind a blob, whoever owns it. Callers may write to it, so it is held as a raw pointer.

use std::any::Any;
use std::ops::Range;
use std::slice;

use super::{Allocator, AnyBlob, Array, Count, Kept, platform};
use crate::status::{Failure, Fallible};

/// # Safety
/// Unless `start` is null, it points to `length` elements that last for `'a`.
pub unsafe fn elements<'a, T>(start: *const T, length: usize) -> &'a [T] {
    if start.is_null() { &[] } else { unsafe { slice::from_raw_parts(start, length) } }
}

pub struct Memory {
    start: *mut u8,
    length: usize,
    /// Whatever keeps the memory, unless that is the caller.
    _owner: Option<Box<dyn Any>>,
}

/// Frees the memory at an address when it is dropped.
struct Allocation(Allocator, *mut u8);

// SAFETY: the pointer and length never change, and the memory belongs to no thread.
unsafe impl Send for Memory {}
// SAFETY: as above.
unsafe impl Sync for Memory {}

impl Memory {
    /// A copy that is aligned for wide characters and followed by a NUL, since many callers assume one.
    fn copy(bytes: &[u8]) -> Memory {
        let mut words = vec![0u32; bytes.len().div_ceil(size_of::<u32>()) + 1];
        let start = words.as_mut_ptr().cast::<u8>();
        // SAFETY: the words are new, and have room.
        unsafe { start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        Memory { start, length: bytes.len(), _owner: Some(Box::new(words)) }
    }

    /// As [`Memory::copy`], but usually without copying.
    pub fn take(mut bytes: Vec<u8>) -> Memory {
        let length = bytes.len();
        bytes.reserve_exact(2 * size_of::<u32>());
        bytes.resize(length.next_multiple_of(size_of::<u32>()) + size_of::<u32>(), 0);
        let start = bytes.as_mut_ptr();
        if !start.cast::<u32>().is_aligned() {
            return Memory::copy(&bytes[..length]);
        }
        Memory { start, length, _owner: Some(Box::new(bytes)) }
    }

    /// The caller's memory, which it either hands over with its allocator or promises to keep.
    pub fn adopt(data: Array<u8, Kept>, size: Count<u8, Kept>, allocator: Option<Allocator>) -> Fallible<Memory> {
        let (start, length) = (data.0.cast_mut(), data.with(size)?.len());
        Ok(Memory { start, length, _owner: allocator.map(|allocator| Box::new(Allocation(allocator, start)) as _) })
    }

    pub fn within(parent: &AnyBlob, range: Range<usize>) -> Fallible<Memory> {
        let (start, length) = parent.extent();
        if range.start > range.end || range.end > length {
            return Err(Failure::INVALID_ARGUMENT);
        }
        Ok(Memory {
            start: start.wrapping_add(range.start),
            length: range.len(),
            _owner: Some(Box::new(parent.clone())),
        })
    }

    /// Only the last bytes.
    pub fn into_last(mut self, length: usize) -> Memory {
        let skipped = self.length.saturating_sub(length);
        (self.start, self.length) = (self.start.wrapping_add(skipped), self.length - skipped);
        self
    }

    pub fn start(&self) -> *const u8 {
        self.start
    }

    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the owner keeps the memory.
        unsafe { elements(self.start, self.length) }
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: the caller handed over both together.
        unsafe { self.0.free(self.1) }
    }
}

/// A C string that the caller frees with `CoTaskMemFree`.
pub fn task_string(text: &str) -> Fallible<*mut u8> {
    task_copy(&[text.as_bytes(), &[0]].concat())
}

/// A copy of `units` that the caller frees with `CoTaskMemFree`.
pub fn task_copy<T: Copy>(units: &[T]) -> Fallible<*mut T> {
    let start = platform::allocate_for_caller(size_of_val(units)).cast::<T>();
    if start.is_null() {
        return Err(Failure::OUT_OF_MEMORY);
    }
    // SAFETY: the memory is new, has room, and is aligned for any character.
    unsafe { start.copy_from_nonoverlapping(units.as_ptr(), units.len()) }
    Ok(start)
}
