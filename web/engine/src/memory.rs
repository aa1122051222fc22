//! Grows the module's memory in large pieces.
//!
//! The allocator grows the memory a page at a time, and the larger the memory is, the more each
//! growth costs. So once a run has begun to grow it, we allocate one large piece and free it at
//! once. The allocator then serves later requests from that piece.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const PAGE_BYTES: usize = 64 << 10;
/// A memory of up to this many pages is cheap to grow, and is left alone.
const SMALL_MEMORY_PAGES: usize = 256;
const MOST_PAGES_AHEAD: usize = 1024;

/// The size that the memory must pass before it is grown ahead again.
static THRESHOLD_PAGES: AtomicUsize = AtomicUsize::new(SMALL_MEMORY_PAGES);

fn pages() -> usize {
    std::arch::wasm32::memory_size(0)
}

pub fn grow_ahead() {
    if pages() <= THRESHOLD_PAGES.load(Relaxed) {
        return;
    }
    let pages_ahead = (pages() / 2).min(MOST_PAGES_AHEAD);
    let mut piece = Vec::<u8>::new();
    if piece.try_reserve(pages_ahead * PAGE_BYTES).is_ok() {
        // The optimiser would remove an allocation that nothing uses.
        std::hint::black_box(piece);
    }
    THRESHOLD_PAGES.store(pages(), Relaxed);
}
