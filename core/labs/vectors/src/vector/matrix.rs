//! A bidiagonal system as the partition method leaves it, read from the program's own memory.
//!
//! The method cuts the rows into blocks and eliminates the sub-diagonal within each. That fills in
//! the column just before each block.

use super::registers::number_or_text;
use super::workload::Workload;
use lockstep_protocol::cells::{Cell, Cells};
use lockstep_protocol::{Body, Mark, Msg, Panel, Width, msg};
use lockstep_vector::VectorMachine;

const MOST_ROWS: u32 = 18;

/// The addresses of the system's three columns of doubles, and the rows in a block.
struct System<'a> {
    machine: &'a VectorMachine,
    sub_diagonal: u32,
    fill_in: u32,
    right_side: u32,
    block: u32,
}

/// Returns `None` unless the program says where its system is.
pub fn panel(workload: &Workload, now: &VectorMachine) -> Option<Panel> {
    let [sub_diagonal, fill_in, right_side, block] = workload.listing.matrix?;
    let system = System {
        machine: now,
        sub_diagonal,
        fill_in,
        right_side,
        block,
    };
    let order = workload.program.elements;
    let shown = order.min(MOST_ROWS);
    let mut columns = Vec::new();
    let mut rows = Vec::new();
    for row in 0..shown {
        columns.push(Msg::plain(format!("x{}", row + 1)).into());
        let mut cells: Vec<Cell> = (0..shown).map(|column| system.cell(row, column)).collect();
        let right = system.entry(system.right_side, row);
        cells.push(Cell::new(number_or_text(right), Mark::Written));
        rows.push((Msg::plain(row + 1).into(), cells));
    }
    columns.push(Msg::plain("y").into());
    let picture = Body::Cells(Cells {
        columns,
        rows,
        legend: vec![
            Mark::Masked.means(msg!("vector.legend.gone")),
            Mark::Moving.means(msg!("vector.legend.fill")),
        ],
        ..Cells::default()
    });
    let title = msg!("vector.matrix", shown, order);
    Some(Panel::new("matrix", title, Width::Full, picture))
}

impl System<'_> {
    fn entry(&self, base: u32, row: u32) -> f64 {
        let address = base.wrapping_add(8 * row);
        self.machine.memory.load_double(address).unwrap_or(0.0)
    }

    fn cell(&self, row: u32, column: u32) -> Cell {
        let is_sub_diagonal = column + 1 == row;
        let is_before_block = column + 1 == row / self.block * self.block;
        let original = self.entry(self.sub_diagonal, row);
        let filled = self.entry(self.fill_in, row);
        if column == row {
            Cell::new(1, Mark::Plain)
        } else if is_sub_diagonal && original != 0.0 {
            Cell::new(number_or_text(original), Mark::Plain)
        } else if is_before_block && filled != 0.0 {
            Cell::new(number_or_text(filled), Mark::Moving)
        } else if is_sub_diagonal {
            Cell::new("", Mark::Masked)
        } else {
            Cell::new("", Mark::Unused)
        }
    }
}
