//! The labs on threads, messages and clusters.

pub mod cluster;
mod common;
pub mod mapreduce;
pub mod mpi;
pub mod threads;
