//! Checks that host code calls only what the host has, and device code only what the device has.

use super::extended;
use crate::ir::{Function, FunctionId, Op, Operand, Program, Side};
use crate::problems::{Pos, Problems};
use lockstep_protocol::msg;

const HEAP_FUNCTIONS: [&str; 7] = [
    "malloc",
    "calloc",
    "free",
    "operator new",
    "operator new[]",
    "operator delete",
    "operator delete[]",
];

struct Visit {
    function: usize,
    on_device: bool,
    /// The place in the user's code that leads to the function.
    called_at: Pos,
}

/// A `__host__ __device__` function is checked for the sides that it is really called from.
pub fn check(program: &Program, problems: &mut Problems) {
    let functions = &program.functions;
    let mut frontier = Vec::new();
    for (index, function) in functions.iter().enumerate() {
        if function.side != Side::Both && !function.pos.in_library() {
            frontier.push(Visit {
                function: index,
                on_device: function.side != Side::Host,
                called_at: function.pos,
            });
        }
    }
    let mut seen = vec![[false; 2]; functions.len()];
    while let Some(Visit {
        function,
        on_device,
        called_at,
    }) = frontier.pop()
    {
        if std::mem::replace(&mut seen[function][usize::from(on_device)], true) {
            continue;
        }
        let blocks = functions[function].blocks.iter();
        for instruction in blocks.flat_map(|block| &block.instructions) {
            let Op::Call(Operand::Wide(pointer), _) = instruction.op else {
                continue;
            };
            let Some(id) = FunctionId::at(pointer).filter(|id| id.index() < functions.len()) else {
                continue;
            };
            let callee = &functions[id.index()];
            let pos = if instruction.pos.in_library() {
                called_at
            } else {
                instruction.pos
            };
            match (callee.side, on_device) {
                (Side::Host, true) => report_host_function(callee, pos, problems),
                (Side::Device, false) => {
                    problems.note("compile", pos, msg!("cc.device-only", name = &*callee.name));
                }
                _ => frontier.push(Visit {
                    function: id.index(),
                    on_device,
                    called_at: pos,
                }),
            }
        }
    }
}

fn report_host_function(callee: &Function, pos: Pos, problems: &mut Problems) {
    let name = &*callee.name;
    if callee.pos.in_library() && HEAP_FUNCTIONS.contains(&name) {
        problems.unsupported_feature(pos, "device-heap");
    } else if name.starts_with(extended::NATIVE_PREFIX) {
        problems.unsupported(pos, "long double, __int128");
    } else {
        problems.note("compile", pos, msg!("cc.host-function", name));
    }
}
