//! What the debugger sees of the control unit. The language has no calls.

use super::workload::Workload;
use lockstep_array::ArrayMachine;
use lockstep_lab::debugger::{Debugger, Visit, instruction_visit};
use lockstep_lab::lens::Lens;
use lockstep_parts::Machine;

impl Debugger<ArrayMachine> for Workload {
    fn lines(&self) -> Vec<u32> {
        let instructions = self.program.instructions.iter();
        instructions.map(|instruction| instruction.line).collect()
    }

    fn standing(&self, now: &ArrayMachine, _: &Lens) -> Option<Visit> {
        if now.halted() {
            return None;
        }
        let line_of = |pc: usize| Some(now.program.instructions.get(pc)?.line);
        instruction_visit(now.state.pc, 0, line_of)
    }
}
