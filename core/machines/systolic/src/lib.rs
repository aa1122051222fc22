//! A systolic array. At each step every moving value goes on to its neighbour, and each cell that
//! then holds an x, a y and a z computes z + x·y. A cell knows no indices: only the timing brings
//! the right values together.
//!
//! ```text
//!                       a₃₃
//!                a₃₂    a₂₃
//!         a₃₁    a₂₂    a₁₃
//!         a₂₁    a₁₂
//!         a₁₁
//!         ↓      ↓      ↓
//!   0 → [ x₁ ]→[ x₂ ]→[ x₃ ] → y₁, y₂, y₃
//! ```

mod cell;
mod channel;
mod wiring;

pub use cell::{Datum, Index, Product, Sum};
pub use channel::{Channel, Flow, Queue};
pub use wiring::{Design, Rows};

use lockstep_parts::Machine;

/// An entry of the result, with when and where it was finished.
#[derive(Clone)]
pub struct Finished {
    pub sum: Sum,
    pub step: u32,
    pub cell: Index,
}

#[derive(Clone)]
pub struct Array {
    /// Rows and columns of cells.
    pub shape: [usize; 2],
    pub factors: [Channel<Datum>; 2],
    pub sums: Channel<Sum>,
    pub step: u32,
    /// How many cells computed in this step.
    pub busy: u32,
    pub busy_cell_steps: u32,
    /// The finished entries of the result, in the order of their steps.
    pub finished: Vec<Finished>,
    /// For each cell, the last step in which it computed, or 0.
    last_busy: Vec<u32>,
    /// The terms after which a sum that stays in its cell is finished.
    full_sum: u16,
    /// How many entries the whole result has.
    results: usize,
}

impl Array {
    /// The row and the column of every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [rows, columns] = self.shape;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]))
    }

    pub fn cell_count(&self) -> u32 {
        self.last_busy.len() as u32
    }

    pub fn is_busy(&self, [row, column]: [usize; 2]) -> bool {
        self.step > 0 && self.last_busy[row * self.shape[1] + column] == self.step
    }

    /// How many cells have not computed yet.
    pub fn unreached(&self) -> u32 {
        self.last_busy.iter().filter(|&&step| step == 0).count() as u32
    }

    /// Whether the sum in `cell` has all its terms.
    pub fn holds_result(&self, cell: [usize; 2]) -> bool {
        let Some(sum) = self.sums.at(cell) else {
            return false;
        };
        match self.sums.flow {
            Flow::Stays => sum.terms == self.full_sum,
            _ => self.sums.ends_at(cell),
        }
    }

    pub fn just_finished(&self) -> &[Finished] {
        let earlier = self
            .finished
            .partition_point(|result| result.step < self.step);
        &self.finished[earlier..]
    }

    pub fn utilisation(&self) -> f64 {
        f64::from(self.busy_cell_steps) / f64::from(self.cell_count() * self.step)
    }

    /// The speedup over one cell that does a multiply-add in every step.
    pub fn speedup(&self) -> f64 {
        f64::from(self.busy_cell_steps) / f64::from(self.step)
    }
}

impl Machine for Array {
    fn halted(&self) -> bool {
        self.finished.len() == self.results
    }

    fn step(&mut self) -> u64 {
        for channel in &mut self.factors {
            channel.pulse();
        }
        self.sums.pulse();
        self.step += 1;
        self.busy = 0;
        for (number, cell) in self.cells().enumerate() {
            let Some(sum) = self.sums.at_mut(cell) else {
                continue;
            };
            if let Some(x) = self.factors[0].at(cell)
                && let Some(y) = self.factors[1].at(cell)
            {
                sum.multiply_add(x, y);
                self.last_busy[number] = self.step;
                self.busy += 1;
            } else if self.sums.flow == Flow::Stays {
                // A sum that stays can finish only in a step that adds to it.
                continue;
            }
            if self.holds_result(cell)
                && let Some(sum) = self.sums.at(cell)
            {
                self.finished.push(Finished {
                    sum: sum.clone(),
                    step: self.step,
                    cell: cell.map(|along| along as u16),
                });
            }
        }
        self.busy_cell_steps += self.busy;
        u64::from(4 * self.cell_count() + 16 * self.busy)
    }

    fn progress(&self) -> f32 {
        self.finished.len() as f32 / self.results as f32
    }

    fn bytes(&self) -> usize {
        let channels = 2 * self.factors[0].bytes() + self.sums.bytes();
        channels + size_of_val(&*self.finished) + size_of_val(&*self.last_busy)
    }
}
