//! How far a long run has got. The threads advance together, so the first and the last of them
//! stand for all.

use crate::services::Call;
use crate::{ThreadId, ThreadMachine, Worker};
use lockstep_cc::Pos;
use lockstep_vm::image::Opcode;
use lockstep_vm::progress::{Budget, Level, Nest, Part, Progress};

impl ThreadMachine {
    /// The loops and calls that a thread is inside, outermost first.
    fn nest_of(&self, worker: &Worker) -> Nest {
        let mut nest = worker.host.nest(&self.memory);

        // Only the runtime can count the rounds of a loop that asks it for chunks.
        let share = worker.memberships.iter().find_map(|member| member.share);
        let chunk_loop = nest
            .iter_mut()
            .find(|level| level.part == Part::Loop && self.asks_for_chunk(level.id));
        if let (Some(level), Some(share)) = (chunk_loop, share) {
            level.rounds = Some(share.rounds_left());
        }

        // A new thread under an old number is on a new passage through the program.
        let passage = Level::new(Part::Passage, worker.generation, Pos::default(), Some(1));
        nest.insert(0, passage);
        nest
    }

    /// Whether the loop whose test is at `test_pc` tests the answer to a request for a chunk.
    fn asks_for_chunk(&self, test_pc: u64) -> bool {
        let Some(before) = self.image.code[..test_pc as usize].last() else {
            return false;
        };
        before.op == Opcode::Native && self.calls[before.x as usize] == Some(Call::Chunk)
    }
}

impl Progress for ThreadMachine {
    fn work(&self) -> Budget {
        Budget {
            spent: self.instructions,
            limit: self.settings.limit,
        }
    }

    fn nests(&self) -> [Nest; 2] {
        let last = self.workers[1..].iter().rfind(|worker| worker.is_alive());
        [
            self.nest_of(&self.workers[ThreadId::MAIN]),
            last.map(|last| self.nest_of(last)).unwrap_or_default(),
        ]
    }
}
