//! Tells an edit that takes much of a text away from ordinary typing.
//!
//! A paste over the text is such a loss, and so is a held Backspace: a run of deletions counts as
//! one edit. So does an input method's composition, because the letters that spell a Chinese word
//! are not text yet, and nothing is lost when the word replaces them.

use super::Typing;

/// To lose fewer characters than this is ordinary typing, however short the text.
const FEW: usize = 8;
/// To lose this many is a loss, however long the text.
const MANY: usize = 100;

pub struct Losses {
    /// The text after the last finished edit.
    last: String,
    run: Deletions,
    is_composing: bool,
}

/// The deletions since anything was last put in.
struct Deletions {
    text_before: String,
    removed: usize,
    is_reported: bool,
}

impl Deletions {
    fn starting_from(text: &str) -> Self {
        Self {
            text_before: text.to_owned(),
            removed: 0,
            is_reported: false,
        }
    }

    /// Whether the run is a loss if `more` characters go.
    fn is_loss_with(&self, more: usize) -> bool {
        let count = self.removed + more;
        count >= MANY || (count >= FEW && 4 * count > self.text_before.chars().count())
    }
}

/// How many characters one edit took out and put in.
struct Difference {
    removed: usize,
    added: usize,
}

impl Difference {
    fn between(before: &str, after: &str) -> Self {
        let is_same = |(old, new): &(char, char)| old == new;
        let from_start = before.chars().zip(after.chars());
        let from_end = before.chars().rev().zip(after.chars().rev());
        let same_ends =
            from_start.take_while(is_same).count() + from_end.take_while(is_same).count();
        let old_length = before.chars().count();
        let new_length = after.chars().count();
        // The two ends may overlap, as when "aa" becomes "aaa".
        let kept = same_ends.min(old_length).min(new_length);
        Self {
            removed: old_length - kept,
            added: new_length - kept,
        }
    }
}

impl Losses {
    pub fn new(text: &str) -> Self {
        Self {
            last: text.to_owned(),
            run: Deletions::starting_from(text),
            is_composing: false,
        }
    }

    /// Takes note that the field now holds `text`. After a loss, returns the text from before it.
    pub fn follow(&mut self, typing: Typing, text: &str) -> Option<String> {
        match typing {
            Typing::CompositionStart => {
                self.is_composing = true;
                return None;
            }
            Typing::CompositionEnd => self.is_composing = false,
            Typing::Input => {}
        }
        let edit = Difference::between(&self.last, text);
        let mut lost = None;
        if !self.run.is_reported && self.run.is_loss_with(edit.removed) {
            self.run.is_reported = true;
            lost = Some(self.run.text_before.clone());
        }
        if !self.is_composing {
            self.last = text.to_owned();
            if edit.added > 0 {
                self.run = Deletions::starting_from(text);
            } else {
                self.run.removed += edit.removed;
            }
        }
        lost
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANSWER: &str = "2.548, by the law of Amdahl";

    #[test]
    fn a_paste_over_the_text_is_a_loss_and_a_correction_is_not() {
        let mut losses = Losses::new("2.584, by the law of Amdahl");
        assert_eq!(losses.follow(Typing::Input, ANSWER), None);
        assert_eq!(losses.follow(Typing::Input, "6").as_deref(), Some(ANSWER));
    }

    #[test]
    fn a_held_backspace_is_one_loss() {
        let mut losses = Losses::new(ANSWER);
        let lost: Vec<String> = (0..ANSWER.len())
            .rev()
            .filter_map(|length| losses.follow(Typing::Input, &ANSWER[..length]))
            .collect();
        assert_eq!(lost, [ANSWER]);
    }

    #[test]
    fn the_spelling_of_a_word_is_no_loss() {
        let mut losses = Losses::new("");
        for (typing, text) in [
            (Typing::CompositionStart, ""),
            (Typing::Input, "jia su bi da yue shi"),
            (Typing::Input, "加速比大约是"),
            (Typing::CompositionEnd, "加速比大约是"),
        ] {
            assert_eq!(losses.follow(typing, text), None);
        }
    }
}
