//! Pipelines of stages, and reservation tables.
//!
//! ```text
//! S3 │       1  2  3        A schedule is a space-time diagram:
//! S2 │    1  2  3           which task is in which stage, and when.
//! S1 │ 1  2  3
//!    └────────────────▶ time
//! ```
//!
//! [`stages`] schedules linear and multifunction pipelines. [`reservation`] schedules non-linear
//! ones, in which a task comes back to stages that it has already used.

mod cycles;
pub mod reservation;
pub mod stages;
