//! Teams of threads or ranks: what each holds, which iterations it runs, and whom it waits for.

pub mod loops;
pub mod team;
pub mod waits;
