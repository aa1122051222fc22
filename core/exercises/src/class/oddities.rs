//! What looks wrong only when the whole class is seen together.

use super::Student;
use lockstep_protocol::msg;
use lockstep_typed::normalised;
use std::collections::BTreeMap;

/// Shorter numbers differ in length by themselves, as 9 and 10 do.
const SHORTEST_FIXED_LENGTH: usize = 5;
/// A length is not usual until this many students have it.
const FEWEST_ALIKE: usize = 4;

/// Notes a student who comes twice, numbers that only count the rows, and a number that is not as
/// long as nearly all the others.
pub fn note(students: &mut [Student], has_common_seed: bool) {
    let usual_length = usual_length(students);
    let counts_rows = !has_common_seed && seeds_count_rows(students);
    let mut first_places = BTreeMap::new();
    for (student, place) in students.iter_mut().zip(1_usize..) {
        if student.answers.is_none() {
            continue;
        }
        let who = if has_common_seed {
            &student.name
        } else {
            &student.seed
        };
        let first = *first_places.entry(normalised(who)).or_insert(place);
        if student.note.is_some() {
            continue;
        }
        if first < place {
            student.note = Some(msg!("exercises.class.repeated", first));
        } else if counts_rows {
            student.note = Some(msg!("exercises.class.counter"));
        } else if let Some(length) = usual_length
            && length != student.seed.len()
        {
            student.note = Some(msg!("exercises.class.length", length));
        }
    }
}

/// The length that at least four in five of the marked students' seeds have.
fn usual_length(students: &[Student]) -> Option<usize> {
    let mut lengths: BTreeMap<usize, usize> = BTreeMap::new();
    for student in students.iter().filter(|student| student.answers.is_some()) {
        *lengths.entry(student.seed.len()).or_default() += 1;
    }
    let marked: usize = lengths.values().sum();
    let (length, _) = lengths.into_iter().find(|&(length, count)| {
        length >= SHORTEST_FIXED_LENGTH && count >= FEWEST_ALIKE && 5 * count >= 4 * marked
    })?;
    Some(length)
}

/// Whether the seeds are 1, 2, 3 and so on, beside names.
fn seeds_count_rows(students: &[Student]) -> bool {
    let mut numbered = students.iter().zip(1_usize..);
    numbered
        .all(|(student, place)| student.seed == place.to_string() && student.name != student.seed)
}
