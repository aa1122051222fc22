//! A call stack, folded to a few rows however deep it is.

use lockstep_parts::calls::Calls;
use lockstep_protocol::debugging::StackRow;
use lockstep_protocol::{Body, Msg, Panel, Width, msg};
use std::collections::VecDeque;

const INNER_ROWS: usize = 8;
const OUTER_ROWS: usize = 3;

/// A function that has not returned, and the line that it has got to.
#[derive(Clone, Copy, PartialEq)]
pub struct Call<'a> {
    pub function: &'a str,
    pub line: u32,
    /// The file that has the line, unless the program itself does.
    pub file: Option<&'a str>,
}

/// Equal calls, one inside another.
struct Row<'a> {
    call: Call<'a>,
    count: usize,
}

#[derive(Default)]
pub struct Stack<'a> {
    inner: Vec<Row<'a>>,
    /// How many calls are left out between the inner rows and the outer.
    left_out: usize,
    outer: VecDeque<Row<'a>>,
}

impl<'a> Stack<'a> {
    /// The stack of an assembly program that began at `entry`, and has got to the instruction `at`.
    pub fn of_assembly(
        calls: &Calls,
        entry: u32,
        mut at: u32,
        describe: impl Fn(u32, u32) -> Option<Call<'a>>,
    ) -> Self {
        let mut stack = Self::default();
        for call in calls.open.iter().rev() {
            stack.extend(describe(call.target, at));
            at = call.site;
        }
        if calls.forgotten == 0 {
            stack.extend(describe(entry, at));
        } else {
            let outer: usize = stack.outer.drain(..).map(|row| row.count).sum();
            stack.left_out += outer + calls.forgotten as usize + 1;
        }
        stack
    }

    /// Adds the caller of the last call. The innermost call always has a row to itself.
    fn push(&mut self, call: Call<'a>) {
        let has_callers = self.has_callers();
        let last = self.outer.back_mut().or(self.inner.last_mut());
        if let Some(last) = last
            && has_callers
            && last.call == call
        {
            last.count += 1;
        } else if self.inner.len() < INNER_ROWS {
            self.inner.push(Row { call, count: 1 });
        } else {
            if self.outer.len() == OUTER_ROWS {
                self.left_out += self.outer.pop_front().map_or(0, |row| row.count);
            }
            self.outer.push_back(Row { call, count: 1 });
        }
    }

    pub(super) fn has_callers(&self) -> bool {
        self.inner.len() > 1
    }

    /// Just after a return, the next instruction may belong to a later line than the call does.
    pub(super) fn set_innermost_line(&mut self, line: u32) {
        if let Some(innermost) = self.inner.first_mut() {
            innermost.call.line = line;
        }
    }

    /// There is no panel while none of the user's code is running.
    pub(super) fn panel(&self, worker: Option<Msg>) -> Option<Panel> {
        if self.inner.is_empty() {
            return None;
        }
        let mut rows: Vec<StackRow> = self.inner.iter().map(Row::shown).collect();
        if self.left_out > 0 {
            rows.push(StackRow {
                text: msg!("stack.left-out", count = self.left_out),
                line: None,
                file: None,
            });
        }
        rows.extend(self.outer.iter().map(Row::shown));
        let title = match worker {
            Some(who) => msg!("stack.title-of", who),
            None => msg!("stack.title"),
        };
        Some(Panel::new("stack", title, Width::Half, Body::Stack(rows)))
    }
}

/// The calls come innermost first.
impl<'a> Extend<Call<'a>> for Stack<'a> {
    fn extend<Calls: IntoIterator<Item = Call<'a>>>(&mut self, calls: Calls) {
        for call in calls {
            self.push(call);
        }
    }
}

impl Row<'_> {
    fn shown(&self) -> StackRow {
        let Call {
            function,
            line,
            file,
        } = self.call;
        let place = match file {
            Some(file) => msg!("c.line-of", line = line.to_string(), file),
            None => msg!("c.line", line = line.to_string()),
        };
        let mut text = if function.is_empty() {
            place
        } else {
            msg!("stack.call", function, place)
        };
        if self.count > 1 {
            text = msg!("stack.repeated", call = text, count = self.count);
        }
        StackRow {
            text,
            line: Some(line),
            file: file.map(str::to_owned),
        }
    }
}
