//! Decides what a semicolon means in a MIPS listing.
//!
//! It starts a comment in the books, but another instruction in SPIM and in many exercises. To take
//! an instruction for a comment would give a wrong answer in silence, so doubt is an error.

use crate::Token;
use crate::line_numbers::circled;

pub enum Meaning {
    Comment,
    Separator,
    Ambiguous,
}

/// What kind of code comes before the semicolon in its row.
#[derive(Default)]
pub struct Before {
    pub has_arrow: bool,
    has_dollar: bool,
}

impl Before {
    pub fn note(&mut self, token: &Token) {
        self.has_arrow |= token.word == "←";
        self.has_dollar |= token.text.starts_with('$');
    }
}

/// The meaning of a semicolon. `after` is the rest of its row.
pub fn meaning(before: &Before, after: &str) -> Meaning {
    let next_statement = up_to(after, &[';', '#']);
    if before.has_arrow {
        if before_arrow(next_statement).is_some_and(is_target) {
            return Meaning::Separator;
        }
        if before_arrow(up_to(after, &['#'])).is_some() {
            return Meaning::Ambiguous;
        }
    } else if before.has_dollar && is_like_mips(next_statement) || is_like_vmips(next_statement) {
        return Meaning::Ambiguous;
    }
    Meaning::Comment
}

/// The text before the first of `marks`, or all of it.
fn up_to<'a>(text: &'a str, marks: &[char]) -> &'a str {
    text.split_once(marks).map_or(text, |(before, _)| before)
}

/// The text before the first arrow, if there is an arrow.
fn before_arrow(text: &str) -> Option<&str> {
    let arrows = ["←", "<-"].iter().filter_map(|arrow| text.find(arrow));
    Some(&text[..arrows.min()?])
}

/// Whether the text before an arrow is one name, perhaps after a number or a label.
fn is_target(head: &str) -> bool {
    let head = head.rsplit(':').next().unwrap_or(head);
    let ends_word = |next: char| circled(next).is_some() || !next.is_alphanumeric() && next != '_';
    let names = head
        .split(ends_word)
        .filter(|word| word.starts_with(char::is_alphabetic));
    names.count() == 1
}

/// Whether the text is an instruction that needs no register, or has one as its first operand.
fn is_like_mips(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let needs_no_register = |word: &str| ["syscall", "nop", "j", "jal", "b"].contains(&word);
    words.next().is_some_and(needs_no_register)
        || words.next().is_some_and(|word| word.starts_with('$'))
}

/// Whether the text is a mnemonic, and a list of operands with a vector register among them.
fn is_like_vmips(text: &str) -> bool {
    let Some((mnemonic, operands)) = text.trim().split_once(char::is_whitespace) else {
        return false;
    };
    let is_mnemonic_letter = |letter: char| letter.is_ascii_alphabetic() || letter == '.';
    if !mnemonic.chars().all(is_mnemonic_letter) || !mnemonic.contains(['V', 'v']) {
        return false;
    }
    let operands: Vec<&str> = operands.split(',').map(str::trim).collect();
    let is_one_word = |operand: &&str| operand.is_ascii() && !operand.contains(' ');
    let is_vector = |operand: &&str| {
        operand
            .strip_prefix(['V', 'v'])
            .is_some_and(|number| number.parse::<u8>().is_ok())
    };
    operands.len() > 1 && operands.iter().all(is_one_word) && operands.iter().any(is_vector)
}
