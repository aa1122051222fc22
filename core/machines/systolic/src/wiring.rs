//! The four ways to wire the cells.
//!
//! Every design has the same cell and the same three channels. They differ only in which channel
//! stays put, which way the others flow, and whether a matrix is fed by rows or by columns.
//!
//! | Design            | Cells | Left factor | Right factor | Sums  |
//! |-------------------|-------|-------------|--------------|-------|
//! | Matrix-vector     | 1 × k | south       | stays        | east  |
//! | FIR filter        | 1 × k | east slowly | stays        | east  |
//! | Output-stationary | m × n | east        | south        | stays |
//! | Weight-stationary | k × n | east        | stays        | south |
//!
//! Each lane starts a step after the one before it, which is just the time that a value takes to
//! get from one lane to the next. So whatever crosses the lanes always meets its own partners. In
//! the filter, sums move twice as fast as samples, so each overtakes one older sample in each cell.

use super::Array;
use super::cell::{Datum, Index, Sum};
use super::channel::{Channel, Flow};
use lockstep_protocol::named;

named! {
    pub enum Design {
        MatrixVector = "matrix-vector",
        Fir = "fir",
        OutputStationary = "output-stationary",
        WeightStationary = "weight-stationary",
    }
}

/// Rows of equal length. A vector is one column.
pub type Rows = Vec<Vec<f64>>;

/// Which lines of a matrix become the lanes of a channel.
#[derive(Clone, Copy)]
enum By {
    Rows,
    Columns,
}

/// Calls `entry` for every index of a matrix, and gathers what it returns into lanes.
fn lanes<T>([rows, columns]: [usize; 2], by: By, entry: &dyn Fn(Index) -> T) -> Vec<Vec<T>> {
    let rows = rows as u16;
    let columns = columns as u16;
    let whole_row = |row| (0..columns).map(|column| entry([row, column])).collect();
    let whole_column = |column| (0..rows).map(|row| entry([row, column])).collect();
    match by {
        By::Rows => (0..rows).map(whole_row).collect(),
        By::Columns => (0..columns).map(whole_column).collect(),
    }
}

fn data(matrix: &Rows, by: By) -> Vec<Vec<Datum>> {
    let datum = |index: Index| Datum {
        index,
        value: matrix[usize::from(index[0])][usize::from(index[1])],
    };
    lanes([matrix.len(), matrix[0].len()], by, &datum)
}

impl Array {
    /// An array for `left` times `right`, or for the samples `left` through the weights `right`.
    /// The result has `m` rows.
    pub fn wired(design: Design, left: &Rows, right: &Rows, m: usize) -> Self {
        let k = right.len();
        let n = right[0].len();
        let zeros = |by| lanes([m, n], by, &Sum::zero);
        let shape = match design {
            Design::MatrixVector | Design::Fir => [1, k],
            Design::OutputStationary => [m, n],
            Design::WeightStationary => [k, n],
        };
        let left_factors = match design {
            Design::MatrixVector => Channel::moving(Flow::South, 1, data(left, By::Columns)),
            Design::Fir => Channel::moving(Flow::EastSlowly, k, data(left, By::Columns)),
            Design::OutputStationary => Channel::moving(Flow::East, n, data(left, By::Rows)),
            Design::WeightStationary => Channel::moving(Flow::East, n, data(left, By::Columns)),
        };
        let right_factors = match design {
            Design::MatrixVector | Design::Fir => Channel::staying(data(right, By::Columns)),
            Design::OutputStationary => Channel::moving(Flow::South, m, data(right, By::Columns)),
            Design::WeightStationary => Channel::staying(data(right, By::Rows)),
        };
        let sums = match design {
            Design::MatrixVector | Design::Fir => {
                Channel::moving(Flow::East, k, zeros(By::Columns))
            }
            Design::OutputStationary => Channel::staying(zeros(By::Rows)),
            Design::WeightStationary => Channel::moving(Flow::South, k, zeros(By::Columns)),
        };
        Self {
            shape,
            factors: [left_factors, right_factors],
            sums,
            step: 0,
            busy: 0,
            busy_cell_steps: 0,
            finished: Vec::new(),
            last_busy: vec![0; shape[0] * shape[1]],
            full_sum: k as u16,
            results: m * n,
        }
    }
}
