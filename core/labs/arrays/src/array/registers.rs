//! The control unit's scalars, and all the registers of one PE.

use super::memory_table::MISSING;
use super::workload::Workload;
use lockstep_array::{ArrayMachine, Register};
use lockstep_lab::lens::Lens;
use lockstep_protocol::cells::Cells;
use lockstep_protocol::{Body, Named, Panel, Width, msg, number};

pub fn panel(workload: &Workload, now: &ArrayMachine, lens: &Lens) -> Panel {
    let pe = lens.pe as usize;
    let mut cells = Vec::new();
    for (index, &value) in now.state.scalars.iter().enumerate() {
        cells.push(workload.scalar(index).named_cell(now, &number::data(value)));
    }
    for &register in Register::ALL {
        let value = now.state.register(register)[pe];
        let text = if value.is_nan() {
            MISSING.to_owned()
        } else {
            number::data(value)
        };
        cells.push(workload.register(register, pe).named_cell(now, &text));
    }
    let title = msg!("array.registers", pe = pe.to_string());
    let picture = Body::Cells(Cells::flowing(cells));
    Panel::new("registers", title, Width::Full, picture)
}
