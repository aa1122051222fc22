//! The first thread and the last stand for the run, since all advance together.

use super::services::Call;
use super::{ThreadMachine, Worker};
use lockstep_vm::image::Opcode;
use lockstep_vm::progress::{Level, Nest, Part, Progress};

impl ThreadMachine {
    fn nest_of(&self, worker: &Worker) -> Nest {
        let mut nest = worker.host.nest(&self.memory);
        let share = worker.seats.iter().find_map(|seat| seat.share);
        // Only the runtime can count the loop that asks it for chunks.
        let asking = nest
            .iter_mut()
            .find(|level| level.part == Part::Loop && self.asks_for_chunk(level.id));
        if let Some((level, share)) = asking.zip(share) {
            let round = (share.chunk.1 - share.chunk.0)
                .saturating_mul(share.plan.threads)
                .max(1);
            level.rounds = Some(
                share
                    .plan
                    .iterations
                    .saturating_sub(share.chunk.0)
                    .div_ceil(round)
                    .max(1),
            );
        }
        nest.insert(
            0,
            Level::new(
                Part::Passage,
                worker.generation,
                Default::default(),
                Some(1),
            ),
        );
        nest
    }

    /// The test at `last` is of the answer to that call.
    fn asks_for_chunk(&self, last: u64) -> bool {
        let before = self.image.code[..last as usize]
            .last()
            .filter(|code| code.op == Opcode::Native);
        before.is_some_and(|code| self.calls[code.x as usize] == Some(Call::Chunk))
    }
}

impl Progress for ThreadMachine {
    fn work(&self) -> (u64, u64) {
        (self.instructions, self.settings.limit)
    }

    fn nests(&self) -> [Nest; 2] {
        let last = self.workers[1..].iter().rfind(|worker| worker.is_alive());
        [
            self.nest_of(&self.workers[0]),
            last.map(|last| self.nest_of(last)).unwrap_or_default(),
        ]
    }
}
