//! Finds text that the compiler would read in one way, and someone looking at the editor in
//! another.

use crate::characters::{
    code_point, is_invisible, latin_twin, ligature, plain_form, reverses_text, shapes_text,
};
use crate::lexer::{Kind, Piece, Token};
use crate::problems::{Pos, Problems};
use lockstep_protocol::{Msg, msg};
use std::cell::OnceCell;
use std::collections::BTreeSet;

const HIDDEN: &str = "hidden-text";

/// Checks the lines of one file.
pub struct Checker<'a> {
    tokens: &'a [Token],
    /// Every token's text. They are gathered only if some name could be mistaken for another.
    words: OnceCell<BTreeSet<&'a str>>,
}

impl<'a> Checker<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self {
            tokens,
            words: OnceCell::new(),
        }
    }

    /// Returns false if the line has a name that is surely mistyped.
    pub fn check(&self, line: &[Token], problems: &mut Problems) -> bool {
        let mut is_sound = true;
        for token in line.iter().filter(|token| !token.text.is_ascii()) {
            if token.kind == Kind::Word {
                let is_directive = line[0].is("#") && token.pos == line[1].pos;
                is_sound &= self.check_name(token, is_directive, problems);
            }
            let is_hidden = |&character: &char| is_invisible(character) && !shapes_text(character);
            if let Some(character) = token.text.chars().find(is_hidden) {
                problems.warn(
                    HIDDEN,
                    token.pos,
                    msg!("cc.invisible-in-string", code = code_point(character)),
                );
            }
        }
        is_sound
    }

    /// A name may be in any alphabet. One that passes for another is a mistake if that other is
    /// used too.
    fn check_name(&self, name: &Token, is_directive: bool, problems: &mut Problems) -> bool {
        let Some(Disguise { plain, message }) = disguise(&name.text) else {
            return true;
        };
        let words = self
            .words
            .get_or_init(|| self.tokens.iter().map(|token| &*token.text).collect());
        let has_twin = words.contains(&*plain);
        // Russian has its own х and у, which a program may use beside x and y.
        let is_foreign = !name
            .text
            .contains(|letter: char| letter.is_ascii_alphabetic());
        let is_full_width = name.text.contains(|letter| ('！'..='～').contains(&letter));
        if is_directive || is_full_width || has_twin && !is_foreign {
            problems.note("syntax", name.pos, message);
            return false;
        }
        if has_twin {
            problems.warn(HIDDEN, name.pos, message.clone());
        }
        problems.suspect(name.pos, message);
        true
    }
}

struct Disguise {
    /// The name that this one looks like.
    plain: String,
    message: Msg,
}

/// Recognises a name that has typeset or foreign letters in place of plain ones.
fn disguise(word: &str) -> Option<Disguise> {
    let typeset = |letter: char| {
        ligature(letter)
            .map(str::to_owned)
            .or_else(|| plain_form(letter))
    };
    if let Some((letter, meant)) = word
        .chars()
        .find_map(|letter| Some((letter, typeset(letter)?)))
    {
        let found = letter.to_string();
        let message = match ligature(letter) {
            Some(_) => msg!("cc.ligature", name = word, found, meant),
            None => msg!("cc.full-width", found, meant),
        };
        let plain = word
            .chars()
            .map(|letter| typeset(letter).unwrap_or_else(|| letter.to_string()))
            .collect();
        return Some(Disguise { plain, message });
    }
    let latin = |letter: char| {
        if letter.is_ascii() {
            Some(letter)
        } else {
            latin_twin(letter)
        }
    };
    let plain: String = word.chars().map(latin).collect::<Option<_>>()?;
    let foreign = word.chars().find(|letter| !letter.is_ascii())?;
    let message = msg!(
        "cc.look-alike",
        found = foreign.to_string(),
        code = code_point(foreign),
        meant = plain.as_str()
    );
    Some(Disguise { plain, message })
}

/// A backslash at the end of a `//` comment takes the next line into it.
pub fn check_comment(comment: &Piece, problems: &mut Problems) {
    let Some(joint) = comment.joint else { return };
    if !comment.text.starts_with("//") {
        return;
    }
    let swallowed = comment.text[joint..].trim();
    if !swallowed.is_empty() && !swallowed.starts_with("//") {
        problems.warn(HIDDEN, comment.pos, msg!("cc.continued-comment"));
    }
}

/// Warns of the first mark that turns the text from right to left.
pub fn check_direction(text: &str, file: u16, problems: &mut Problems) {
    let Some((at, mark)) = text
        .char_indices()
        .find(|(_, character)| reverses_text(*character))
    else {
        return;
    };
    let mut pos = Pos::start_of(file);
    for character in text[..at].chars() {
        pos.pass(character);
    }
    problems.warn(
        HIDDEN,
        pos,
        msg!("cc.reversed-text", code = code_point(mark)),
    );
}
