//! How the I/O processor spreads a list of values over the PEs' memories, and collects it again.

use super::Hardware;
use lockstep_parts::formula::{Formula, index_below};
use lockstep_parts::memory::Memory;

/// The variables of [`Array::holds`], in order.
pub const LAYOUT_VARIABLES: [&str; 4] = ["ID", "ROW", "COL", "ADDR"];

/// A named run of rows, at the same addresses in every PE's memory.
#[derive(Clone, Debug)]
pub struct Array {
    pub name: String,
    pub base: usize,
    pub rows: usize,
    /// The index in the list of the value at each place. A place outside the list is padding.
    pub holds: Formula,
}

impl Array {
    /// Calls `visit` with the address, the PE and the list index of each place that holds one of
    /// `count` values. `Err` is the index of the first value that has no place.
    fn each_place(
        &self,
        hardware: &Hardware,
        count: usize,
        mut visit: impl FnMut(usize, usize, usize),
    ) -> Result<(), usize> {
        let [ids, rows, columns] = &hardware.coordinates;
        let mut placed = vec![false; count];
        for row in 0..self.rows {
            for pe in 0..hardware.pes() {
                let variables = [ids[pe], rows[pe], columns[pe], row as f64];
                if let Some(index) = index_below(self.holds.value(&variables), count) {
                    placed[index] = true;
                    visit(self.base + row, pe, index);
                }
            }
        }
        match placed.iter().position(|placed| !placed) {
            Some(index) => Err(index),
            None => Ok(()),
        }
    }

    /// Writes the values to their places. `Err` is the index of the first that has no place.
    pub fn load(
        &self,
        hardware: &Hardware,
        values: &[f64],
        memory: &mut Memory,
    ) -> Result<(), usize> {
        self.each_place(hardware, values.len(), |address, pe, index| {
            memory.row_mut(address)[pe] = values[index]
        })
    }

    /// Reads `count` values back. Of several copies of a value, the last counts.
    pub fn unload(
        &self,
        hardware: &Hardware,
        count: usize,
        memory: &Memory,
    ) -> Result<Vec<f64>, usize> {
        let mut values = vec![0.0; count];
        self.each_place(hardware, count, |address, pe, index| {
            values[index] = memory.row(address)[pe]
        })?;
        Ok(values)
    }
}
