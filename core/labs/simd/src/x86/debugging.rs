//! What the debugger sees of the processor.

use super::Assembled;
use lockstep_lab::debugger::{Call, Debugger, Stack, Visit, instruction_visit};
use lockstep_lab::lens::Lens;
use lockstep_parts::Machine;
use lockstep_x86::Cpu;
use lockstep_x86::program::Kind;

impl Assembled {
    fn line(&self, index: usize) -> Option<u32> {
        Some(self.program.sources.get(index)?.line)
    }

    /// A function that is only called through a register has no name.
    fn function_name(&self, start: u32) -> &str {
        let functions = &self.program.functions;
        let found = functions.binary_search_by_key(&start, |function| function.start);
        found.map_or("", |index| &functions[index].name)
    }
}

impl Debugger<Cpu> for Assembled {
    fn lines(&self) -> Vec<u32> {
        let sources = self.program.sources.iter();
        sources.map(|source| source.line).collect()
    }

    fn standing(&self, now: &Cpu, _: &Lens) -> Option<Visit> {
        if now.halted() {
            return None;
        }
        instruction_visit(now.next as usize, now.calls.depth(), |index| {
            self.line(index)
        })
    }

    fn stack<'a>(&'a self, now: &'a Cpu, _: &Lens) -> Option<Stack<'a>> {
        let mut code = self.program.code.iter();
        if !code.any(|instruction| instruction.kind == Kind::Call) {
            return None;
        }
        let at = match now.last {
            Some(last) if now.halted() => last,
            _ => now.next,
        };
        let describe = |start, at: u32| {
            Some(Call {
                function: self.function_name(start),
                line: self.line(at as usize)?,
                file: None,
            })
        };
        Some(Stack::of_assembly(
            &now.calls,
            self.program.entry,
            at,
            describe,
        ))
    }
}
