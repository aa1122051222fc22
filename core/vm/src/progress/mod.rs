//! Where a run stands: the loops, calls and launches that it is in, and how many rounds each has
//! left.
//!
//! It is all read from registers between steps, so running costs nothing more.

mod counting;

use crate::host::Host;
use crate::image::{Image, RoutineId, Value};
use crate::interpreter::{Group, Thread};
use crate::memory::Memory;
use counting::Loop;
use lockstep_cc::Pos;

/// Frames past these are not looked at.
const MOST_FRAMES: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Loop,
    Launch,
    Recursion,
    /// A call, a thread or a block's warps. It only tells one visit to what is inside it from
    /// another.
    Passage,
}

/// One of the things that a run is inside.
#[derive(Clone, Copy)]
pub struct Level {
    pub part: Part,
    /// Tells it from others of its kind. It is an instruction, or a count of what has been started.
    pub id: u64,
    pub pos: Pos,
    /// The rounds that are left, with the one that has begun. It is `None` if the program does not
    /// count them.
    pub rounds: Option<u64>,
    /// Whether it has a way out besides its count.
    pub may_end_early: bool,
}

impl Level {
    pub fn new(part: Part, id: u64, pos: Pos, rounds: Option<u64>) -> Self {
        Self {
            part,
            id,
            pos,
            rounds,
            may_end_early: false,
        }
    }
}

/// The levels that one thread is in, outermost first.
pub type Nest = Vec<Level>;

/// The work of a run so far, and its limit, in instructions.
pub struct Budget {
    pub spent: u64,
    pub limit: u64,
}

pub trait Progress {
    fn work(&self) -> Budget;

    /// Returns the nests of two threads, since the first may only be waiting for the second.
    fn nests(&self) -> [Nest; 2];
}

impl Host {
    pub fn nest(&self, memory: &Memory) -> Nest {
        self.thread.nest(&self.image, memory)
    }
}

impl<const N: usize> Thread<N> {
    /// Returns the nest of the first lane that has not ended.
    pub fn nest(&self, image: &Image, memory: &Memory) -> Nest {
        let group = match self.parked.first() {
            Some(&waiting) if self.mask == 0 => waiting,
            _ => self.running(),
        };
        if group.mask == 0 {
            return Nest::new();
        }
        let lane = group.mask.trailing_zeros() as usize % N;
        let witness = Witness {
            image,
            memory,
            lane,
            read: &|value| self.get(value, lane),
        };
        witness.nest(&self.call_stack(group))
    }

    /// Returns the calls that a group is in, outermost first.
    fn call_stack(&self, group: Group) -> Vec<ActiveCall> {
        let Group {
            mut pc, mut frame, ..
        } = group;
        let mut stack = Vec::new();
        while let Some(own) = self.frames.get(frame as usize) {
            stack.push(ActiveCall {
                routine: own.routine,
                pc,
            });
            if frame == 0 {
                break;
            }
            pc = own.call;
            frame = own.parent;
        }
        stack.reverse();
        stack
    }
}

/// A routine that is running, and the instruction that it has come to.
#[derive(Clone, Copy)]
struct ActiveCall {
    routine: RoutineId,
    pc: u32,
}

/// The lane whose registers stand for the whole run.
struct Witness<'a> {
    image: &'a Image,
    memory: &'a Memory,
    lane: usize,
    read: &'a dyn Fn(Value) -> u64,
}

impl Witness<'_> {
    fn nest(&self, stack: &[ActiveCall]) -> Nest {
        let mut nest = Nest::new();
        for (depth, &call) in stack.iter().enumerate().take(MOST_FRAMES) {
            let inner_calls = &stack[depth + 1..];
            // What the library does is put down to the line that called it.
            let caller = nest.last().map(|level| level.pos);
            let shown = |pos: Pos| match caller {
                Some(caller) if pos.in_library() => caller,
                _ => pos,
            };
            // A routine that was called again has that later call's registers, so its loops cannot
            // be counted.
            if inner_calls
                .iter()
                .any(|inner| inner.routine == call.routine)
            {
                let pos = shown(self.image.function(call.routine).pos);
                nest.push(Level::new(
                    Part::Recursion,
                    call.routine.index() as u64,
                    pos,
                    None,
                ));
                break;
            }
            for level in self.loops_around(call) {
                nest.push(Level {
                    pos: shown(level.pos),
                    ..level
                });
            }
            if !inner_calls.is_empty() {
                let pos = shown(self.image.places[call.pc as usize].pos);
                nest.push(Level::new(Part::Passage, call.pc.into(), pos, Some(1)));
            }
        }
        nest
    }

    /// Finds the loops of a routine that the call is in, outermost first, by the jumps that go back
    /// past it.
    fn loops_around(&self, call: ActiveCall) -> Vec<Level> {
        let pc = call.pc as usize;
        let next_routine = self.image.routines.get(call.routine.index() + 1);
        let end = next_routine.map_or(self.image.code.len(), |next| next.entry as usize);
        let mut levels = Vec::new();
        for last in (pc..end).rev() {
            let Some(around) = Loop::ending_at(last, self) else {
                continue;
            };
            if around.first > pc {
                continue;
            }
            let pos = self.image.places[last].pos;
            let rounds = around.rounds_left();
            // The library's own waiting is no loop that the user could look at.
            let part = if pos.in_library() && rounds.is_none() {
                Part::Passage
            } else {
                Part::Loop
            };
            levels.push(Level {
                part,
                id: last as u64,
                pos,
                rounds,
                may_end_early: around.has_other_exit(),
            });
        }
        levels
    }
}
