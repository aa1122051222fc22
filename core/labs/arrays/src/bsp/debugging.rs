//! What the debugger sees of the control processor. The language has no calls.

use super::BspLab;
use lockstep_bsp::Bsp;
use lockstep_lab::debugger::{Debugger, Visit, instruction_visit};
use lockstep_lab::lens::Lens;

impl Debugger<Bsp> for BspLab {
    fn lines(&self) -> Vec<u32> {
        let statements = self.program.statements.iter();
        statements.map(|statement| statement.line).collect()
    }

    /// A breakpoint stops in the clock in which its statement is taken up.
    fn standing(&self, now: &Bsp, _: &Lens) -> Option<Visit> {
        let line_of = |index: usize| Some(self.program.statements.get(index)?.line);
        instruction_visit(now.began?, 0, line_of)
    }
}
