//! What the compiler needs to know to act as gcc does with `-fopenmp -pthread`.

use lockstep_cc::{Header, Platform, Pos, Problem};
use lockstep_protocol::msg;

const LIBRARY: &str = crate::headers::PRELUDE;

pub struct Multicore;

impl Platform for Multicore {
    fn macros(&self) -> String {
        include_str!("../library/thread-macros.h").to_owned()
    }

    fn optional_header(&self, path: &str) -> Option<Header> {
        crate::optional_header(path)
    }

    fn has_openmp(&self) -> bool {
        true
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        // The other platforms ignore `_Pragma`, but here it may hold an OpenMP directive.
        if let Some((name, pos)) = tokens.filter(|(name, _)| *name == "_Pragma").last() {
            return Err(vec![Problem {
                code: "unsupported",
                pos,
                message: msg!("cc.unsupported", name),
            }]);
        }
        Ok(LIBRARY.to_owned())
    }
}
