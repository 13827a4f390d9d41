//! Keeps each thread's freed blocks for its next allocations. Internal to hlslc: no stable interface.
//!
//! A typical compile is so short that the system allocator's searching and merging would take a fifth of it, and a
//! large one would fault in fresh pages each time. A block comes from the system allocator, and goes back to it when the
//! cache is full or its thread ends, unless the program has asked for a [`region`]. The allocators that do more than
//! this are written in C, which the library must not need.

#![expect(unsafe_code, reason = "an allocator deals in raw memory")]

mod region;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

/// Each doubling of the size has two to the power of this many classes.
const STEP_BITS: u32 = 2;
const LARGEST_BLOCK: usize = 4 << 20;
/// From this size on, the system may be able to grow a block without copying it.
const LARGE_BLOCK: usize = 64 << 10;
const CLASS_COUNT: usize = Class::holding(LARGEST_BLOCK).0 + 1;
const BLOCK_ALIGN: usize = 16;
const CACHE_BYTES: usize = 24 << 20;
/// MinGW has no native thread-locals. Its stand-ins allocate and reset `GetLastError`, which an allocator must not.
const HAS_CACHE: bool = !cfg!(all(windows, target_env = "gnu"));

/// The allocator to name in `#[global_allocator]`.
pub struct Recycler;

/// Blocks of one size. Sizes go 16, 32, 48, 64, 80, 96, 112, 128, 160, and so on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Class(usize);

impl Class {
    #[inline]
    const fn holding(size: usize) -> Class {
        let units = size.wrapping_sub(1) / BLOCK_ALIGN;
        let doublings = (units | 1 << STEP_BITS).ilog2() - STEP_BITS;
        Class(((doublings as usize) << STEP_BITS) + (units >> doublings))
    }

    #[inline]
    fn of(size: usize, align: usize) -> Option<Class> {
        Some(Class::holding(size)).filter(|class| HAS_CACHE && class.0 < CLASS_COUNT && align <= BLOCK_ALIGN)
    }

    #[inline]
    fn layout(self) -> Layout {
        let doublings = (self.0 >> STEP_BITS).saturating_sub(1);
        let size = ((self.0 - (doublings << STEP_BITS) + 1) << doublings) * BLOCK_ALIGN;
        // SAFETY: the size is at most `LARGEST_BLOCK`, and the alignment is a power of two.
        unsafe { Layout::from_size_align_unchecked(size, BLOCK_ALIGN) }
    }
}

/// It has no destructor, so that it can be reached at any moment of a thread's life.
struct Cache {
    /// The first free block of each class. A free block starts with the address of the next.
    free: [Cell<*mut u8>; CLASS_COUNT],
    /// How many more bytes it may keep: none before it is opened and after it is closed.
    room: Cell<usize>,
    was_opened: Cell<bool>,
    unused: region::Unused,
}

/// Empties the cache when its thread ends.
struct Closer;

thread_local! {
    static CACHE: Cache = const {
        Cache { free: [const { Cell::new(ptr::null_mut()) }; CLASS_COUNT], room: Cell::new(0), was_opened: Cell::new(false), unused: region::Unused::empty() }
    };
    static CLOSER: Closer = const { Closer };
}

impl Cache {
    #[inline]
    fn take(&self, class: Class) -> Option<*mut u8> {
        let block = self.free[class.0].get();
        if block.is_null() {
            return None;
        }
        // SAFETY: `keep` wrote an address there, and the block has been ours since.
        let next = unsafe { block.cast::<*mut u8>().read() };
        self.free[class.0].set(next);
        // SAFETY: any address may be prefetched.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(next.cast());
        }
        self.room.set(self.room.get() + class.layout().size());
        Some(block)
    }

    /// # Safety
    /// `block` must be of `class`, and be given up by its owner.
    #[inline]
    unsafe fn keep(&self, class: Class, block: *mut u8) {
        let Some(room) = self.room.get().checked_sub(class.layout().size()) else {
            // SAFETY: as the caller promises.
            return unsafe { release(class, block) };
        };
        self.room.set(room);
        // SAFETY: every block is large and aligned enough for an address.
        unsafe { block.cast::<*mut u8>().write(self.free[class.0].replace(block)) };
    }
}

/// # Safety
/// As for [`Cache::keep`].
#[cold]
unsafe fn release(class: Class, block: *mut u8) {
    if !region::holds(block) {
        // SAFETY: every other block of a class is the system's, with this layout.
        unsafe { System.dealloc(block, class.layout()) };
    }
}

impl Recycler {
    /// As [`Recycler::enable_for_thread`], for a thread that lasts as long as the process. It gets the
    /// [`region`], where the system has one.
    pub fn enable_for_main_thread() {
        CACHE.with(|cache| {
            if HAS_CACHE && !cache.was_opened.replace(true) {
                cache.room.set(CACHE_BYTES);
                cache.unused.claim();
            }
        });
    }

    /// Takes no more from the [`region`]. A program that goes on for long would in time lose all of it.
    pub fn leave_region() {
        CACHE.with(|cache| cache.unused.close());
    }

    /// Lets the calling thread keep its freed blocks from now until it ends.
    ///
    /// The allocator cannot do this by itself, as registering a destructor for a thread may allocate.
    pub fn enable_for_thread() {
        if !CACHE.with(|cache| cache.was_opened.replace(true)) && CLOSER.try_with(|_| ()).is_ok() {
            CACHE.with(|cache| cache.room.set(CACHE_BYTES));
        }
    }
}

impl Drop for Closer {
    fn drop(&mut self) {
        CACHE.with(|cache| {
            for class in (0..CLASS_COUNT).map(Class) {
                while let Some(block) = cache.take(class) {
                    // SAFETY: the cache has given the block up.
                    unsafe { release(class, block) };
                }
            }
            cache.room.set(0);
        });
    }
}

// SAFETY: a request that has a class always gets a block of that class, and any other is the system's alone.
unsafe impl GlobalAlloc for Recycler {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let class = Class::of(layout.size(), layout.align());
        let kept = class.and_then(|class| {
            CACHE.with(|cache| cache.take(class).or_else(|| cache.unused.take(class.layout().size())))
        });
        // SAFETY: neither layout is empty.
        kept.unwrap_or_else(|| unsafe { System.alloc(class.map_or(layout, Class::layout)) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the layout tells how `alloc` got the block.
        match Class::of(layout.size(), layout.align()) {
            Some(class) => CACHE.with(|cache| unsafe { cache.keep(class, block) }),
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises a live block of `layout` and a valid size.
        unsafe {
            match (Class::of(layout.size(), layout.align()), Class::of(size, layout.align())) {
                (None, None) => System.realloc(block, layout, size),
                (old, new) if old == new => block,
                (Some(old), Some(new))
                    if layout.size() >= LARGE_BLOCK
                        && CACHE.with(|cache| cache.unused.extend(block, old.layout().size(), new.layout().size())) =>
                {
                    block
                }
                (Some(old), Some(new))
                    if layout.size() >= LARGE_BLOCK
                        && !region::holds(block)
                        && CACHE.with(|cache| cache.free[new.0].get().is_null()) =>
                {
                    System.realloc(block, old.layout(), new.layout().size())
                }
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, layout.size().min(size));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the layout is not empty, and a block that is not null has its size.
        unsafe {
            if Class::of(layout.size(), layout.align()).is_none() {
                return System.alloc_zeroed(layout);
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }
}

#[cfg(all(test, not(all(windows, target_env = "gnu"))))]
mod tests {
    use super::*;

    #[global_allocator]
    static ALLOCATOR: Recycler = Recycler;

    #[test]
    fn each_size_has_the_smallest_class_that_holds_it() {
        let sizes = Vec::from_iter((0..CLASS_COUNT).map(|index| Class(index).layout().size()));
        assert_eq!((&sizes[..9], sizes.last()), (&[16, 32, 48, 64, 80, 96, 112, 128, 160][..], Some(&LARGEST_BLOCK)));
        for size in sizes.iter().flat_map(|&size| [size - 1, size, size + 1]).chain([1, usize::MAX / 2]) {
            assert_eq!(Class::of(size, 1).map(|class| class.0), sizes.iter().position(|&block| block >= size));
        }
    }

    #[test]
    fn a_freed_block_is_used_again_and_zeroed_on_request() {
        Recycler::enable_for_thread();
        let first = vec![7u8; 300];
        let address = first.as_ptr();
        drop(first);
        let second = vec![0u8; 310];
        assert_eq!((second.as_ptr(), second.iter().max()), (address, Some(&0)));
    }

    #[test]
    fn contents_survive_growing_and_shrinking_through_every_class() {
        Recycler::enable_for_thread();
        let mut numbers = Vec::new();
        (0..2_000_000u32).for_each(|number| numbers.push(number));
        for length in [500_000, 50_000, 5000, 500, 5] {
            numbers.truncate(length as usize);
            numbers.shrink_to_fit();
            assert!(numbers.iter().copied().eq(0..length));
        }
    }

    #[test]
    fn blocks_of_the_region_grow_outlast_it_and_may_be_freed_by_any_thread() {
        let fill = || {
            Recycler::enable_for_main_thread();
            let mut grown = Vec::new();
            (0..500_000u32).for_each(|number| grown.push(number));
            (grown, Vec::from_iter((0..100).map(|number| vec![number; 1 << 20])))
        };
        let (mut grown, mut blocks) = std::thread::spawn(fill).join().unwrap();
        assert_eq!(region::holds(grown.as_mut_ptr().cast()), cfg!(target_os = "linux"));
        assert!(!region::holds(blocks[99].as_mut_ptr()));
        grown.extend(500_000..1_000_000);
        assert!(grown.into_iter().eq(0..1_000_000));
        assert!((0..).zip(blocks).all(|(number, block)| block == vec![number; 1 << 20]));
    }

    #[test]
    fn blocks_from_another_thread_fill_the_cache_only_to_its_limit() {
        let blocks = std::thread::spawn(|| vec![vec![1u8; 1024]; CACHE_BYTES / 512]).join().unwrap();
        Recycler::enable_for_thread();
        drop(blocks);
        assert!(CACHE.with(|cache| cache.room.get()) < 1024);
    }
}
