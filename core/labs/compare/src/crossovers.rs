//! The sizes at which one machine's speedup passes another's for good.

use super::machines::Kind;
use super::trials::Trials;

/// A machine that has been overtaken, and the size from which it stays behind.
pub struct Crossover {
    pub other: Kind,
    pub n: u32,
}

/// The least size from which `kind` beats its own serial run. The scalar machine's speedup is
/// always 1, so that is the same as leading the scalar machine.
pub fn gains_from(trials: &Trials, kind: Kind) -> Option<u32> {
    leads_from(trials, kind, Kind::Scalar)
}

/// The parallel machines that `kind` was behind at some size, and ends ahead of.
pub fn overtaken(trials: &Trials, kind: Kind) -> Vec<Crossover> {
    let mut crossovers = Vec::new();
    for other in Kind::all_parallel() {
        let mut sizes = trials.config.sizes.iter();
        let was_behind = sizes.any(|&n| leads(trials, other, kind, n));
        if was_behind && let Some(n) = leads_from(trials, kind, other) {
            crossovers.push(Crossover { other, n });
        }
    }
    crossovers
}

/// The least size from which `kind` leads `other` at every size that was run.
fn leads_from(trials: &Trials, kind: Kind, other: Kind) -> Option<u32> {
    let largest_first = trials.config.sizes.iter().copied().rev();
    largest_first
        .take_while(|&n| leads(trials, kind, other, n))
        .last()
}

/// Whether `kind` has the greater speedup. A machine that did not finish trails every one that did.
fn leads(trials: &Trials, kind: Kind, other: Kind, n: u32) -> bool {
    trials.speedup_at(kind, n) > trials.speedup_at(other, n)
}
