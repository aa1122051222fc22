//! Pipelines of stages, and reservation tables.

pub mod reservation;
pub mod stages;
