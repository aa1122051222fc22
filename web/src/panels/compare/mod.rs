//! One problem on every machine. These figures are text and links, and need no canvas.

mod anchor;
pub mod programs;
pub mod scoreboard;
