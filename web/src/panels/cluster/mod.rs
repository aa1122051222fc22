//! A cluster's racks, a grid's sites, and policies side by side.

mod campus;
pub mod racks;
pub mod ranking;
mod room;
pub mod sites;
