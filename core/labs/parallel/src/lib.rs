//! The labs on threads, messages and clusters.

pub mod cluster;
pub mod mapreduce;
pub mod mpi;
pub mod threads;
