//! What the labs that run C have in common.

mod arguments;
pub mod elements;
pub mod faults;
pub mod files;
pub mod input;
pub mod outlook;
pub mod output;
mod pace;
pub mod time;
pub mod values;
