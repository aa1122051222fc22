//! How far a run has come, for the forecast of its length. A launch is described as a loop over its
//! blocks, around a loop over their warps.

use super::{CudaMachine, State};
use lockstep_vm::progress::{Budget, Level, Nest, Part, Progress};

impl Progress for CudaMachine {
    fn work(&self) -> Budget {
        Budget {
            spent: self.spent(),
            limit: self.settings.limit,
        }
    }

    /// The launch is also given by itself, for when the host's loops have no known count.
    fn nests(&self) -> [Nest; 2] {
        let mut whole = self.host.nest(&self.memory);
        let mut launch = Nest::new();
        if let Some(grid) = &self.grid {
            let pos = self.host.thread.pos(&self.host.image);
            let blocks = grid.shape.blocks() - grid.finished_blocks();
            launch.push(Level::new(
                Part::Launch,
                self.launch_count,
                pos,
                Some(blocks.max(1)),
            ));
            if let Some((block, warp)) = grid.running_if_begun() {
                let warps = block.count(State::New) as u64 + 1;
                launch.push(Level::new(
                    Part::Passage,
                    block.number.into(),
                    pos,
                    Some(warps),
                ));
                launch.append(&mut warp.thread.nest(&grid.kernel.image, &self.memory));
            }
        }
        whole.extend(&launch);
        [whole, launch]
    }
}
