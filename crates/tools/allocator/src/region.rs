//! One stretch of memory, mostly in huge pages, for a program that does little more than one compile.
//!
//! With large headers, such a program spends a fifth of its time on the first touch of each small page. The region is
//! never given back, so whatever is freed in it and not cached is lost: at most its size.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

const BYTES: usize = 64 << 20;
/// No block lies within `BYTES` of this.
const NOWHERE: usize = usize::MAX - BYTES;

static START: AtomicUsize = AtomicUsize::new(NOWHERE);

pub(crate) fn holds(block: *mut u8) -> bool {
    block.addr().wrapping_sub(START.load(Ordering::Relaxed)) < BYTES
}

/// The part of the region that has not been handed out. One thread has it, and for the others it is empty.
pub(crate) struct Unused {
    next: Cell<*mut u8>,
    left: Cell<usize>,
}

impl Unused {
    pub const fn empty() -> Self {
        Unused { next: Cell::new(std::ptr::null_mut()), left: Cell::new(0) }
    }

    /// Takes the whole region, if the system has one to give and no thread has taken it.
    pub fn claim(&self) {
        let Some(start) = (START.load(Ordering::Relaxed) == NOWHERE).then(map).flatten() else { return };
        if START.compare_exchange(NOWHERE, start.addr(), Ordering::Relaxed, Ordering::Relaxed).is_ok() {
            self.next.set(start);
            self.left.set(BYTES);
        }
    }

    pub fn close(&self) {
        self.left.set(0);
    }

    /// Blocks are as aligned as their sizes all are.
    #[inline]
    pub fn take(&self, size: usize) -> Option<*mut u8> {
        self.left.set(self.left.get().checked_sub(size)?);
        Some(self.next.replace(self.next.get().wrapping_add(size)))
    }

    /// Lengthens a block if it is the last that was taken.
    #[inline]
    pub fn extend(&self, block: *mut u8, old_size: usize, size: usize) -> bool {
        block.wrapping_add(old_size) == self.next.get()
            && size.checked_sub(old_size).and_then(|more| self.take(more)).is_some()
    }
}

#[cfg(target_os = "linux")]
fn map() -> Option<*mut u8> {
    const HUGE_PAGE: usize = 2 << 20;
    /// Most shaders need less, and clearing a huge page takes as long as faulting in this much.
    const SMALL_PAGES: usize = 512 << 10;
    let (access, kind) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE);
    // SAFETY: the mapping is new, and the advice is for a part of it. If that is refused, the pages are small ones.
    unsafe {
        let mapping = libc::mmap(std::ptr::null_mut(), BYTES + HUGE_PAGE, access, kind, -1, 0);
        if mapping == libc::MAP_FAILED {
            return None;
        }
        let huge = mapping.map_addr(|address| (address + SMALL_PAGES).next_multiple_of(HUGE_PAGE));
        libc::madvise(huge, BYTES - SMALL_PAGES, libc::MADV_HUGEPAGE);
        Some(huge.byte_sub(SMALL_PAGES).cast())
    }
}

#[cfg(not(target_os = "linux"))]
fn map() -> Option<*mut u8> {
    None
}
