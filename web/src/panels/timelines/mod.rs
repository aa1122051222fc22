//! Charts of lanes against time.
//!
//! ```text
//!   name  ▇▇▇▇ ▇▇▇▇▇▇▇ │ ░░░░        `plot` places the lanes, and draws their names, the
//!   name     ▇▇▇▇  ▇▇▇▇│░░           axis, the cursor and the footer. `spans` draws the bars
//!         0    10    20    30        and their labels. Each chart adds only what is its own.
//!   ▇ legend             cycles
//! ```

mod arrows;
pub mod gantt;
mod plot;
pub mod space_time;
mod spans;
pub mod warps;
pub mod workers;
