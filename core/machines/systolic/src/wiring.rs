//! The four ways to wire the cells.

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

/// `make` for every index of a matrix, row by row or column by column.
fn lines<T>(
    [rows, columns]: [usize; 2],
    by_column: bool,
    make: &dyn Fn(Index) -> T,
) -> Vec<Vec<T>> {
    let (lines, length) = if by_column {
        (columns, rows)
    } else {
        (rows, columns)
    };
    let entry = |line, along| {
        make(if by_column {
            [along, line]
        } else {
            [line, along]
        })
    };
    (0..lines as u16)
        .map(|line| (0..length as u16).map(|along| entry(line, along)).collect())
        .collect()
}

fn data(matrix: &Rows, by_column: bool) -> Vec<Vec<Datum>> {
    let datum = |index: Index| Datum {
        index,
        value: matrix[usize::from(index[0])][usize::from(index[1])],
    };
    lines([matrix.len(), matrix[0].len()], by_column, &datum)
}

impl Array {
    /// `left` times `right`, or the samples `left` through the weights `right`. The result has `m` rows.
    pub fn wired(design: Design, left: &Rows, right: &Rows, m: usize) -> Self {
        let (k, n) = (right.len(), right[0].len());
        let (rows, columns) = (|matrix| data(matrix, false), |matrix| data(matrix, true));
        let zeros = |by_column| lines([m, n], by_column, &Sum::zero);
        let (shape, factors, sums) = match design {
            Design::MatrixVector => (
                [1, k],
                [
                    Channel::moving(Flow::South, 1, columns(left)),
                    Channel::staying(columns(right)),
                ],
                Channel::moving(Flow::East, k, zeros(true)),
            ),
            Design::Fir => (
                [1, k],
                [
                    Channel::moving(Flow::EastSlowly, k, columns(left)),
                    Channel::staying(columns(right)),
                ],
                Channel::moving(Flow::East, k, zeros(true)),
            ),
            Design::OutputStationary => (
                [m, n],
                [
                    Channel::moving(Flow::East, n, rows(left)),
                    Channel::moving(Flow::South, m, columns(right)),
                ],
                Channel::staying(zeros(false)),
            ),
            Design::WeightStationary => (
                [k, n],
                [
                    Channel::moving(Flow::East, n, columns(left)),
                    Channel::staying(rows(right)),
                ],
                Channel::moving(Flow::South, k, zeros(true)),
            ),
        };
        Self {
            shape,
            factors,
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
