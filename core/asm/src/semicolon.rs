//! A semicolon starts a comment in the books' MIPS listings, but another instruction in SPIM and in many exercises.

use super::line_numbers::circled;

pub enum Meaning {
    Comment,
    Separator,
    Ambiguous,
}

/// What kind of code comes before the semicolon.
#[derive(Default)]
pub struct Before {
    pub has_arrow: bool,
    pub has_dollar: bool,
}

/// `after` is the rest of the row.
pub fn meaning(before: &Before, after: &str) -> Meaning {
    let next = &after[..after.find([';', '#']).unwrap_or(after.len())];
    if before.has_arrow {
        return match before_arrow(next) {
            Some(head) if is_target(head) => Meaning::Separator,
            _ if after.split('#').next().and_then(before_arrow).is_some() => Meaning::Ambiguous,
            _ => Meaning::Comment,
        };
    }
    if before.has_dollar && is_like_mips(next) || is_like_vmips(next) {
        return Meaning::Ambiguous;
    }
    Meaning::Comment
}

fn before_arrow(text: &str) -> Option<&str> {
    let arrow = [text.find('←'), text.find("<-")]
        .into_iter()
        .flatten()
        .min()?;
    Some(&text[..arrow])
}

/// One name, perhaps after a number or a label.
fn is_target(head: &str) -> bool {
    let head = head.rsplit(':').next().unwrap_or(head);
    let words =
        head.split(|next: char| circled(next).is_some() || !next.is_alphanumeric() && next != '_');
    words
        .filter(|word| word.starts_with(char::is_alphabetic))
        .count()
        == 1
}

fn is_like_mips(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let is_short = |word: &str| ["syscall", "nop", "j", "jal", "b"].contains(&word);
    words.next().is_some_and(is_short) || words.next().is_some_and(|word| word.starts_with('$'))
}

/// A mnemonic, and a list of operands with a numbered vector register among them.
fn is_like_vmips(text: &str) -> bool {
    let Some((mnemonic, operands)) = text.trim().split_once(char::is_whitespace) else {
        return false;
    };
    let operands: Vec<&str> = operands.split(',').map(str::trim).collect();
    let is_vector = |operand: &&str| {
        operand
            .strip_prefix(['V', 'v'])
            .is_some_and(|number| number.parse::<u8>().is_ok())
    };
    mnemonic
        .chars()
        .all(|letter| letter.is_ascii_alphabetic() || letter == '.')
        && mnemonic.contains(['V', 'v'])
        && operands.len() > 1
        && operands
            .iter()
            .all(|operand| operand.is_ascii() && !operand.contains(' '))
        && operands.iter().any(is_vector)
}
