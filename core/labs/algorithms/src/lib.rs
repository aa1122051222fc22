//! The labs on parallel algorithms and speedup.

pub mod sort;
pub mod speedup;
pub mod systolic;
