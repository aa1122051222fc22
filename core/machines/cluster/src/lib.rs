//! Two models of many computers: racks on switches that may fail, and a grid of distant sites.
//! In both, sizes are in MB and rates in Mb/s.

pub mod grid;
pub mod racks;

/// A megabyte is 8 megabits.
pub fn seconds_to_send(megabytes: f64, rate: f64) -> f64 {
    8.0 * megabytes / rate
}
