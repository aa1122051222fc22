//! Checks that host code calls only what the host has, and device code only what the device has.

use super::Compiler;
use crate::ir::{Op, Operand, Side, function_at};
use lockstep_protocol::msg;

impl Compiler<'_> {
    /// A `__host__ __device__` function is checked for the sides that it is really called from.
    pub(super) fn check_sides(&mut self) {
        let functions = &self.program.functions;
        let own = functions
            .iter()
            .enumerate()
            .filter(|(_, function)| function.side != Side::Both && !function.pos.in_library());
        let mut frontier: Vec<_> = own
            .map(|(index, function)| (index, function.side != Side::Host, function.pos))
            .collect();
        let mut seen = vec![[false; 2]; functions.len()];
        while let Some((index, on_device, called_at)) = frontier.pop() {
            if std::mem::replace(&mut seen[index][usize::from(on_device)], true) {
                continue;
            }
            for instruction in functions[index]
                .blocks
                .iter()
                .flat_map(|block| &block.instructions)
            {
                let Op::Call(Operand::Wide(pointer), _) = instruction.op else {
                    continue;
                };
                let Some(callee) = function_at(pointer)
                    .and_then(|index| Some((index as usize, functions.get(index as usize)?)))
                else {
                    continue;
                };
                let (pos, name) = (
                    if instruction.pos.in_library() {
                        called_at
                    } else {
                        instruction.pos
                    },
                    &*callee.1.name,
                );
                match (callee.1.side, on_device) {
                    (Side::Host, true)
                        if callee.1.pos.in_library()
                            && ["malloc", "free", "calloc"].contains(&name) =>
                    {
                        self.problems.unsupported_feature(pos, "device-heap");
                    }
                    (Side::Host, true) => {
                        _ = self
                            .problems
                            .note("compile", pos, msg!("cc.host-function", name))
                    }
                    (Side::Device, false) => {
                        _ = self
                            .problems
                            .note("compile", pos, msg!("cc.device-only", name))
                    }
                    _ => frontier.push((callee.0, on_device, pos)),
                }
            }
        }
    }
}
