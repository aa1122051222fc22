//! A student's seed and answers.

/// The seed of a student who has typed no number.
pub const FIRST_SEED: &str = "1";

/// The seed whose questions are shown.
pub fn seed_or_first(seed: &str) -> &str {
    if seed.is_empty() { FIRST_SEED } else { seed }
}

#[derive(Clone, Default)]
pub struct Work {
    /// Empty until there is a number or an answer.
    pub seed: String,
    pub answers: Vec<String>,
}

impl Work {
    pub fn is_answered(&self) -> bool {
        self.answers.iter().any(|answer| !answer.trim().is_empty())
    }
}
