//! A class's marks as CSV.

use crate::mark::Verdict;
use lockstep_protocol::{Catalog, Msg};
use lockstep_typed::is_digits;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Marked {
    pub student: String,
    pub seed: String,
    /// Empty if the row could not be marked.
    pub marks: Vec<Scored>,
    pub note: String,
}

#[derive(Deserialize)]
pub struct Scored {
    pub answer: String,
    pub verdict: Verdict,
    pub message: String,
    pub expected: String,
}

/// A spreadsheet runs a cell that starts like a formula, and turns `0110` into 110 and `1/8` into a date.
fn as_text(cell: &str) -> String {
    let is_number = cell
        .parse::<f64>()
        .is_ok_and(|value| value.to_string() == cell);
    let is_formula = cell
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_reread = (cell.starts_with('0') || cell.contains('/')) && cell.split('/').all(is_digits);
    // A student's number of twelve digits would be shown, and saved again, as 2.024E+11.
    let is_long = is_digits(cell) && cell.len() >= 12;
    if is_long || (!is_number && (is_formula || is_reread)) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}

/// `is_program` has an entry for each question. A program's third column says what happened to it.
pub fn gradebook(is_program: &[bool], students: &[Marked], catalog: &Catalog) -> String {
    let column = |name| Msg::within("exercises.column", name);
    let mut heading: Vec<Msg> = ["student", "seed", "score", "out-of", "note"]
        .map(column)
        .into();
    for (&is_program, number) in is_program.iter().zip(1..) {
        let third = if is_program { "detail" } else { "expected" };
        heading
            .extend(["answer", "verdict", third].map(|name| column(name).with("number", number)));
    }
    let mut rows: Vec<Vec<String>> =
        vec![heading.iter().map(|title| catalog.text(title)).collect()];
    for Marked {
        student,
        seed,
        marks,
        note,
    } in students
    {
        let score = marks
            .iter()
            .filter(|mark| mark.verdict == Verdict::Correct)
            .count();
        let score = if marks.is_empty() {
            String::new()
        } else {
            score.to_string()
        };
        let mut row = vec![
            student.clone(),
            seed.clone(),
            score,
            is_program.len().to_string(),
            note.clone(),
        ];
        for (mark, &is_program) in marks.iter().zip(is_program) {
            let third = if is_program {
                &mark.message
            } else {
                &mark.expected
            };
            row.extend([
                mark.answer.clone(),
                catalog.text(&mark.verdict.message()),
                third.clone(),
            ]);
        }
        row.resize(heading.len(), String::new());
        rows.push(row);
    }
    // Without the byte-order mark, Excel misreads Chinese.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    for row in rows {
        writer
            .write_record(row.iter().map(|cell| as_text(cell)))
            .expect("rows are equally long");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
