//! Sorting machines and networks, and the steps of a recursive sort.

pub mod array;
pub mod comparators;
mod layout;
pub mod snapshots;
mod tabs;
mod values;
