//! What a misspelt word was meant to be.

use lockstep_protocol::{Msg, msg};

pub const KEYWORDS: &str = "int float double unsigned short long void const return while struct \
    __global__ __device__ __shared__ __constant__ #include #define";
pub const HEADERS: &str = "stdio.h stdlib.h iostream cuda_runtime.h device_launch_parameters.h";

/// Returns the known word that takes the fewest edits to reach, if that is at most `most_slips`.
/// Capitals and the underscores at either end count for nothing.
pub fn nearest<'a>(
    word: &str,
    known: &mut dyn Iterator<Item = &'a str>,
    most_slips: usize,
) -> Option<&'a str> {
    let plain = |word: &str| word.trim_matches('_').to_ascii_lowercase();
    let written = plain(word);
    let close = known.filter(|known| known.len().abs_diff(word.len()) <= 4 && word.len() < 64);
    let distances = close.map(|known| (strsim::osa_distance(&plain(known), &written), known));
    let (distance, nearest) =
        distances.min_by_key(|(distance, known)| (*distance, known.len().abs_diff(word.len())))?;
    (distance <= most_slips).then_some(nearest)
}

/// How many slips a word of this length may have and still be recognised.
pub fn usual_slips(word: &str) -> usize {
    (word.len() / 4).min(2)
}

pub fn suggesting(problem: Msg, meant: Option<&str>) -> Msg {
    match meant {
        Some(meant) => msg!("cc.did-you-mean", problem, meant),
        None => problem,
    }
}
