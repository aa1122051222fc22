//! What the debugger sees of the processor.

use super::workload::Workload;
use lockstep_lab::debugger::{Call, Debugger, Stack, Visit, VisitKind, instruction_visit};
use lockstep_lab::lens::Lens;
use lockstep_vector::{Op, VectorMachine};

impl Debugger<VectorMachine> for Workload {
    fn lines(&self) -> Vec<u32> {
        let sources = self.listing.source.iter();
        sources.map(|source| source.place.line).collect()
    }

    /// While the clock ticks, the machine is still at the instruction that holds it up.
    fn standing(&self, now: &VectorMachine, _: &Lens) -> Option<Visit> {
        if now.fault.is_some() {
            return None;
        }
        let visit_of = |pc| instruction_visit(pc, now.calls.depth(), |pc| self.line(pc));
        if now.is_ready() {
            return visit_of(now.pc);
        }
        Some(Visit {
            kind: VisitKind::Midway,
            ..visit_of(now.recent().next_back()?)?
        })
    }

    fn stack<'a>(&'a self, now: &'a VectorMachine, _: &Lens) -> Option<Stack<'a>> {
        if !self.program.ops.iter().any(Op::is_call) {
            return None;
        }
        let describe = |start, at: u32| {
            Some(Call {
                function: self
                    .listing
                    .code_labels
                    .get(&start)
                    .map_or("", String::as_str),
                line: self.line(at as usize)?,
                file: None,
            })
        };
        let entry = self.program.entry as u32;
        Some(Stack::of_assembly(
            &now.calls,
            entry,
            now.pc as u32,
            describe,
        ))
    }
}
