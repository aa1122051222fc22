//! How a loop's iterations are cut into chunks. Where the standard leaves a choice, we make gcc's.

use lockstep_protocol::named;

named! {
    pub enum Schedule {
        Static = "static",
        Dynamic = "dynamic",
        Guided = "guided",
        /// A `sections` construct runs as a loop with an iteration for each section.
        Sections = "sections",
    }
}

/// A flag of an `omp_sched_t`. Every schedule here is monotonic.
const MONOTONIC: u64 = 1 << 31;

impl Schedule {
    /// Its `omp_sched_t`.
    pub(crate) fn code(self) -> u64 {
        self as u64 + 1
    }

    /// Decodes an `omp_sched_t`, to which the compiler adds 5 for sections. `auto` is static.
    pub(crate) fn from_code(code: u64) -> Self {
        match code & !MONOTONIC {
            2 => Self::Dynamic,
            3 => Self::Guided,
            5 => Self::Sections,
            _ => Self::Static,
        }
    }
}

/// All that decides how one loop is shared out.
#[derive(Clone, Copy)]
pub struct Plan {
    pub schedule: Schedule,
    /// The chunk size, or 0 if none was given.
    pub chunk: u64,
    pub iterations: u64,
    pub threads: u64,
}

/// Consecutive iterations that go to one thread.
pub(crate) struct Chunk {
    /// How many chunks come before it in the loop.
    pub place: u64,
    pub first: u64,
    pub count: u64,
}

/// How much of a loop has gone to whoever asked first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Dealt {
    chunks: u64,
    iterations: u64,
}

impl Plan {
    /// Whether the chunk that a thread gets after `round` earlier ones depends on who asks first.
    pub(crate) fn is_dynamic(&self, round: u64) -> bool {
        match self.schedule {
            Schedule::Static => false,
            Schedule::Dynamic | Schedule::Guided => true,
            // Each thread starts with a section of its own, so that a race between sections shows
            // in every run.
            Schedule::Sections => round > 0,
        }
    }

    /// What the team's thread with this `number` gets after `round` earlier chunks, if anything.
    pub(crate) fn next_chunk(&self, number: u64, round: u64, dealt: &mut Dealt) -> Option<Chunk> {
        let mut chunk = if self.is_dynamic(round) {
            self.deal(dealt)
        } else if self.schedule != Schedule::Static || self.chunk > 0 {
            self.cyclic_chunk(number, round)
        } else if round == 0 {
            self.block(number)
        } else {
            return None;
        };
        chunk.count = chunk.count.min(self.iterations.saturating_sub(chunk.first));
        if chunk.count == 0 {
            return None;
        }
        Some(chunk)
    }

    /// Each thread gets one block, and the first few get one of the spare iterations each.
    fn block(&self, number: u64) -> Chunk {
        let each = self.iterations / self.threads;
        let spare = self.iterations % self.threads;
        Chunk {
            place: number,
            first: number * each + number.min(spare),
            count: if number < spare { each + 1 } else { each },
        }
    }

    /// The chunks go round the team in turn.
    fn cyclic_chunk(&self, number: u64, round: u64) -> Chunk {
        let place = round * self.threads + number;
        Chunk {
            place,
            first: place.saturating_mul(self.chunk),
            count: self.chunk,
        }
    }

    /// Takes the next chunk from the front of what is left.
    fn deal(&self, dealt: &mut Dealt) -> Chunk {
        let mut count = self.chunk.max(1);
        if self.schedule == Schedule::Guided {
            let left = self.iterations.saturating_sub(dealt.iterations);
            count = count.max(left.div_ceil(self.threads));
        }
        let preassigned = match self.schedule {
            Schedule::Sections => self.threads,
            _ => 0,
        };
        let chunk = Chunk {
            place: preassigned + dealt.chunks,
            first: preassigned.saturating_add(dealt.iterations),
            count,
        };
        dealt.chunks += 1;
        dealt.iterations = dealt.iterations.saturating_add(count);
        chunk
    }
}
