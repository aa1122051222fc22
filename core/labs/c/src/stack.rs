//! The call stack of a C thread, without the frames of the library.

use crate::files::Files;
use lockstep_lab::debugger::{Call, Stack};
use lockstep_vm::debugging::Debuggee;

/// The stack is empty if there is no thread.
pub fn of<'a, const N: usize>(thread: Option<Debuggee<'a, N>>, files: &'a Files) -> Stack<'a> {
    let mut stack = Stack::default();
    let Some(thread) = thread else {
        return stack;
    };
    let image = thread.image;
    stack.extend(thread.locations().filter_map(|location| {
        let pos = thread.listed_pos(location);
        files.is_in_editor(pos).then(|| Call {
            function: &image.function(image.routine_at(location.pc)).name,
            line: pos.line,
            file: files.other_file(pos),
        })
    }));
    stack
}
