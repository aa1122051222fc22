//! gcc with `-fopenmp -pthread`.

use lockstep_cc::{Platform, Pos, Problem};
use lockstep_protocol::msg;

pub struct Multicore;

impl Platform for Multicore {
    fn macros(&self) -> String {
        include_str!("../library/thread-macros.h").to_owned()
    }

    fn has_header(&self, path: &str) -> bool {
        ["pthread.h", "semaphore.h", "sched.h"].contains(&path)
    }

    fn has_openmp(&self) -> bool {
        true
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        // The other platforms ignore it, but here it may hold a directive.
        if let Some((name, pos)) = tokens.filter(|(name, _)| *name == "_Pragma").last() {
            return Err(vec![Problem {
                code: "unsupported",
                pos,
                message: msg!("cc.unsupported", name),
            }]);
        }
        Ok(concat!(
            include_str!("../library/threads.h"),
            include_str!("../library/openmp.h")
        )
        .to_owned())
    }
}
