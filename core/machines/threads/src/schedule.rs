//! How a loop's iterations are cut into chunks. Where the standard leaves a choice, this makes gcc's.

use lockstep_protocol::named;

named! {
    pub enum Schedule { Static = "static", Dynamic = "dynamic", Guided = "guided", Sections = "sections" }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub schedule: Schedule,
    /// 0 if none was given.
    pub chunk: u64,
    pub iterations: u64,
    pub threads: u64,
}

/// The chunks that have gone to whoever asked first.
#[derive(Clone, Copy, Default)]
pub struct Dealt {
    chunks: u64,
    iterations: u64,
}

impl Plan {
    /// The chunk depends on who asks first.
    pub fn is_dynamic(&self, round: u64) -> bool {
        // Each thread starts with a section of its own, so that a race between sections shows in every run.
        self.schedule != Schedule::Static && (self.schedule != Schedule::Sections || round > 0)
    }

    /// The place in order, the first iteration and the size of what a thread gets after `round` earlier chunks.
    pub fn chunk(&self, thread: u64, round: u64, dealt: &mut Dealt) -> Option<(u64, u64, u64)> {
        let (place, first, size) = match self.schedule {
            Schedule::Static if self.chunk == 0 => {
                let (each, spare) = (
                    self.iterations / self.threads,
                    self.iterations % self.threads,
                );
                (
                    thread,
                    thread * each + thread.min(spare),
                    (each + u64::from(thread < spare)) * u64::from(round == 0),
                )
            }
            _ if !self.is_dynamic(round) => {
                let place = round * self.threads + thread;
                (place, place.saturating_mul(self.chunk), self.chunk)
            }
            schedule => {
                let share = self
                    .iterations
                    .saturating_sub(dealt.iterations)
                    .div_ceil(self.threads);
                let size = self
                    .chunk
                    .max(if schedule == Schedule::Guided {
                        share
                    } else {
                        1
                    })
                    .max(1);
                let skipped = if schedule == Schedule::Sections {
                    self.threads
                } else {
                    0
                };
                let chunk = (
                    skipped + dealt.chunks,
                    skipped.saturating_add(dealt.iterations),
                    size,
                );
                *dealt = Dealt {
                    chunks: dealt.chunks + 1,
                    iterations: dealt.iterations.saturating_add(size),
                };
                chunk
            }
        };
        Some((
            place,
            first,
            size.min(self.iterations.saturating_sub(first)),
        ))
        .filter(|chunk| chunk.2 > 0)
    }
}
