//! Racks of servers, and a grid of sites.

pub mod cluster;
pub mod grid;
