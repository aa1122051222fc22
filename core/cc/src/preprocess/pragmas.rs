//! The pragmas that have no effect. A compiler must pass over them, but a misspelt one deserves a
//! warning.

use super::macros::spelling;
use crate::lexer::Token;
use crate::library::among;
use crate::problems::{Pos, Problems};
use crate::spelling::{nearest, suggesting, usual_slips};
use lockstep_protocol::msg;

/// Hints to other compilers and to editors, which change no program's meaning.
const HINTS: &str = "once unroll nounroll GCC clang STDC ivdep vector novector loop simd optimize \
    intrinsic warning message comment region endregion mark hd_warning_disable diag_suppress \
    diag_default execution_character_set loop_count unroll_and_jam inline noinline forceinline \
    float_control fp_contract";
/// OpenMP's directives, to recognise one whose `omp` has been left out.
const OPENMP: &str =
    "parallel for sections section single master critical atomic barrier task taskwait ordered";

/// `words` is what follows `#pragma`.
pub fn pass_over(words: &[Token], pos: Pos, problems: &mut Problems) {
    let Some(first) = words.first() else { return };
    if first.is("omp") {
        return problems.warn("unknown-pragma", pos, msg!("cc.omp.elsewhere"));
    }
    if among(HINTS, &first.text) || first.text.starts_with("nv_") {
        return;
    }
    let problem = msg!("cc.unknown-pragma", name = spelling(&words[..1]));
    let meant = meant_by(&first.text).map(|meant| ["#pragma ", &meant].concat());
    problems.warn("unknown-pragma", pos, suggesting(problem, meant.as_deref()));
}

fn meant_by(word: &str) -> Option<String> {
    let lower = word.to_ascii_lowercase();
    let directive = lower
        .strip_prefix("omp")
        .unwrap_or(&lower)
        .trim_start_matches('_');
    if among(OPENMP, directive) {
        return Some(["omp ", directive].concat());
    }
    if lower == "openmp" {
        return Some("omp".to_owned());
    }
    let mut known = std::iter::once("omp").chain(HINTS.split(' '));
    nearest(word, &mut known, usual_slips(word).max(1)).map(str::to_owned)
}
