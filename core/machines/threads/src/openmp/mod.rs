//! OpenMP's runtime. The compiler turns each directive into calls of `library/openmp.h`, and that
//! leaves to these modules whatever needs to know about other threads.

pub mod controls;
pub mod dependences;
pub mod loops;
pub mod schedule;
pub mod task_tree;
mod tasks;
pub mod team;
