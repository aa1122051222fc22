//! Where a run stands: the loops, calls and launches that it is in, and how many rounds each has left.
//!
//! It is all read from registers between steps, so running costs nothing more.

mod counting;

use crate::host::Host;
use crate::image::{Image, Value};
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
    /// A call, a thread or a block's warps: it only tells one visit to what is inside it from another.
    Passage,
}

#[derive(Clone, Copy)]
pub struct Level {
    pub part: Part,
    /// An instruction, or the count of what has been started.
    pub id: u64,
    pub pos: Pos,
    /// With the round that has begun. `None` if the program does not count them.
    pub rounds: Option<u64>,
    /// It has a way out besides its count.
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

/// Outermost first.
pub type Nest = Vec<Level>;

pub trait Progress {
    /// The work so far and its limit, in instructions.
    fn work(&self) -> (u64, u64);

    /// Two witnesses, since the first may only be waiting for the second.
    fn nests(&self) -> [Nest; 2];
}

impl Host {
    pub fn nest(&self, memory: &Memory) -> Nest {
        self.thread.nest(&self.image, memory)
    }
}

impl<const N: usize> Thread<N> {
    /// Of its first lane that has not ended.
    pub fn nest(&self, image: &Image, memory: &Memory) -> Nest {
        let waiting = self.parked.first().filter(|_| self.mask == 0);
        let Group {
            mut pc,
            mut frame,
            mask,
            ..
        } = waiting.copied().unwrap_or(self.running());
        let mut stack = Vec::new();
        while let Some(own) = self.frames.get(frame as usize).filter(|_| mask != 0) {
            stack.push((own.routine, pc));
            (pc, frame) = (own.call, if frame == 0 { u32::MAX } else { own.parent });
        }
        let lane = mask.trailing_zeros() as usize % N;
        nest_of(
            stack,
            &Witness {
                image,
                memory,
                lane,
                read: &|value| self.get(value, lane),
            },
        )
    }
}

struct Witness<'a> {
    image: &'a Image,
    memory: &'a Memory,
    lane: usize,
    read: &'a dyn Fn(Value) -> u64,
}

/// `stack` has each frame's routine and instruction, innermost first.
fn nest_of(mut stack: Vec<(u32, u32)>, witness: &Witness) -> Nest {
    let (image, mut nest) = (witness.image, Nest::new());
    for _ in 0..MOST_FRAMES {
        let Some((routine, pc)) = stack.pop() else {
            break;
        };
        // What the library does is put down to the line that called it.
        let caller = nest.last().map(|call| call.pos);
        let own = |pos: Pos| caller.filter(|_| pos.in_library()).unwrap_or(pos);
        // Its registers are those of a later call.
        if stack.iter().any(|later| later.0 == routine) {
            nest.push(Level::new(
                Part::Recursion,
                routine.into(),
                own(image.function(routine).pos),
                None,
            ));
            break;
        }
        let end = image
            .routines
            .get(routine as usize + 1)
            .map_or(image.code.len(), |next| next.entry as usize);
        for last in (pc as usize..end).rev() {
            if let Some(around) =
                Loop::ending_at(last, witness).filter(|around| around.first <= pc as usize)
            {
                let (pos, rounds) = (image.places[last].pos, around.rounds_left());
                // The library's own waiting is no loop that the user could look at.
                let part = if pos.in_library() && rounds.is_none() {
                    Part::Passage
                } else {
                    Part::Loop
                };
                let level = Level::new(part, last as u64, own(pos), rounds);
                nest.push(Level {
                    may_end_early: around.has_other_exit(),
                    ..level
                });
            }
        }
        if !stack.is_empty() {
            nest.push(Level::new(
                Part::Passage,
                pc.into(),
                own(image.places[pc as usize].pos),
                Some(1),
            ));
        }
    }
    nest
}
