//! A class's marks as CSV.

use crate::mark::Verdict;
use lockstep_protocol::{Catalog, Msg};
use lockstep_typed::is_digits;
use serde::Deserialize;

/// A spreadsheet shows a number with this many digits, and saves it again, as 2.024E+11.
const ROUNDED_DIGITS: usize = 12;
/// Without a byte order mark, Excel misreads Chinese.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// One student's row.
#[derive(Deserialize)]
pub struct Marked {
    pub student: String,
    pub seed: String,
    /// There is a mark for each question, or none at all if the row could not be marked.
    pub marks: Vec<Scored>,
    pub note: String,
}

/// One answer, with its mark put into words.
#[derive(Deserialize)]
pub struct Scored {
    pub answer: String,
    pub verdict: Verdict,
    pub message: String,
    pub expected: String,
}

/// Writes a row for each student. `is_program` has an entry for each question.
///
/// A question has three columns: the answer, the verdict, and then the right answer or, for a
/// program, what happened to it.
pub fn gradebook(is_program: &[bool], students: &[Marked], catalog: &Catalog) -> String {
    let heading = heading(is_program, catalog);
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    let mut write = |row: &[String]| {
        let cells = row.iter().map(|cell| guarded(cell));
        writer.write_record(cells).expect("rows are equally long");
    };
    write(&heading);
    for student in students {
        let mut row = student.row(is_program, catalog);
        row.resize(heading.len(), String::new());
        write(&row);
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn heading(is_program: &[bool], catalog: &Catalog) -> Vec<String> {
    let column = |name| Msg::within("exercises.column", name);
    let mut heading = Vec::new();
    for name in ["student", "seed", "score", "out-of", "note"] {
        heading.push(catalog.text(&column(name)));
    }
    for (&is_program, number) in is_program.iter().zip(1..) {
        let third = if is_program { "detail" } else { "expected" };
        for name in ["answer", "verdict", third] {
            heading.push(catalog.text(&column(name).with("number", number)));
        }
    }
    heading
}

impl Marked {
    fn row(&self, is_program: &[bool], catalog: &Catalog) -> Vec<String> {
        let mut row = vec![
            self.student.clone(),
            self.seed.clone(),
            self.score(),
            is_program.len().to_string(),
            self.note.clone(),
        ];
        for (mark, &is_program) in self.marks.iter().zip(is_program) {
            let third = if is_program {
                &mark.message
            } else {
                &mark.expected
            };
            row.push(mark.answer.clone());
            row.push(catalog.text(&mark.verdict.message()));
            row.push(third.clone());
        }
        row
    }

    /// A row that could not be marked has an empty score, and not a 0.
    fn score(&self) -> String {
        if self.marks.is_empty() {
            return String::new();
        }
        let correct = self
            .marks
            .iter()
            .filter(|mark| mark.verdict == Verdict::Correct);
        correct.count().to_string()
    }
}

/// Puts an apostrophe before a cell that a spreadsheet would change. It runs a cell that starts
/// like a formula, and turns `0110` into 110 and `1/8` into a date.
fn guarded(cell: &str) -> String {
    let is_number = cell
        .parse::<f64>()
        .is_ok_and(|value| value.to_string() == cell);
    let is_formula = cell
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_reread = (cell.starts_with('0') || cell.contains('/')) && cell.split('/').all(is_digits);
    let is_long = is_digits(cell) && cell.len() >= ROUNDED_DIGITS;
    if is_long || (!is_number && (is_formula || is_reread)) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}
