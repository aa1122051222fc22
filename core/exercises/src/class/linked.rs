//! One student, from the link to their worksheet, which has their seed and their answers in it.

use super::{Setting, Student};
use crate::sheet::Sheet;
use crate::student_number::seed_of;
use crate::text::{has_digit, unguarded};
use lockstep_protocol::msg;
use lockstep_typed::{excerpt, normalised};

/// In a chat or a document, any of these ends a link.
const LINK_ENDS: [char; 8] = [' ', '\n', '>', '"', ')', ']', '。', '，'];

/// Reads a row whose cell at `column` has a link. `name` is who the columns say that it is, and is
/// empty if they do not tell.
pub fn student(row: &[String], column: usize, name: &str, setting: &Setting) -> Student {
    let (before_link, link) = row[column].split_once("#/").unwrap_or_default();
    let link = link.split(LINK_ENDS).next().unwrap_or_default();
    let mut name = name.to_owned();
    if name.is_empty() {
        name = name_before(&row[..column], before_link);
    }

    let questions = &setting.sheet.questions;
    let given = match Sheet::from_link(&format!("#/{link}")) {
        Ok(given) if questions.is_empty() || given.questions == *questions => given,
        Ok(_) => return Student::refused(name, msg!("exercises.class.other-sheet")),
        Err(problem) => return Student::refused(name, problem),
    };
    let seed = setting.common_seed.unwrap_or(&given.seed).to_owned();
    if unguarded(&seed).is_empty() {
        return Student::refused(name, msg!("exercises.class.seedless"));
    }

    let is_other_seed = match setting.common_seed {
        Some(common) => normalised(common) != normalised(&given.seed),
        None => has_digit(&name) && !has_number(&name, &given.seed),
    };
    let note =
        is_other_seed.then(|| msg!("exercises.class.other-seed", seed = excerpt(&given.seed)));
    if name.is_empty() {
        name = given.seed;
    }
    Student {
        name,
        seed,
        answers: Some(given.answers),
        note,
    }
}

/// All that a row has before its link. A name may share the link's cell, before the site's address.
fn name_before(earlier_cells: &[String], before_link: &str) -> String {
    let address = before_link
        .find("http")
        .or_else(|| before_link.find("file:"))
        .or_else(|| before_link.rfind(' '));
    let beside = &before_link[..address.unwrap_or(0)];
    let mut parts: Vec<&str> = earlier_cells.iter().map(String::as_str).collect();
    parts.push(beside.trim_matches([' ', ':', '：', '<', '(', '[', '"']));
    parts.retain(|part| !part.is_empty());
    parts.join(" ")
}

/// Whether a name, or any word of it, gives the same student's number as `seed`.
fn has_number(name: &str, seed: &str) -> bool {
    let number = |text: &str| normalised(&seed_of(text));
    let wanted = number(seed);
    number(name) == wanted || name.split(' ').any(|word| number(word) == wanted)
}
