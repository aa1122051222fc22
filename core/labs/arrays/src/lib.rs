//! The labs on array processors and their networks.
//!
//! Each module is one lab, and its `mod.rs` holds the lab's `LAB`: its name, its examples and its
//! fields. A lab runs through `impl Model`, and draws through `impl View`.

pub mod array;
pub mod banks;
pub mod bsp;
pub mod multistage;
pub mod network;
pub mod routing;

/// The first `most` different candidates, sorted. A picture picks its rows this way when it has
/// room for only a few.
fn first_distinct(candidates: impl Iterator<Item = u32>, most: usize) -> Vec<u32> {
    let mut chosen = Vec::new();
    for candidate in candidates {
        if chosen.len() == most {
            break;
        }
        if let Err(place) = chosen.binary_search(&candidate) {
            chosen.insert(place, candidate);
        }
    }
    chosen
}
