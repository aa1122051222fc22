//! Cuts typed or pasted text into rows of cells: a table from a spreadsheet, or a literal from a
//! program.

use crate::errors::{ambiguous, bad_value};
use crate::source::is_zero_filled;
use crate::text::{ends_with_digit, starts_with_digit};
use crate::{Reading, excerpt};
use lockstep_protocol::{Diagnostic, msg};

pub struct Row {
    /// The cells are trimmed and unquoted. Some may be empty.
    pub cells: Vec<String>,
    /// The row has a line to itself, outside any brackets.
    pub may_be_heading: bool,
}

/// Cuts up the text of a [`Source`](crate::source::Source). Rows with nothing in them are left out.
pub fn rows(text: &str, reading: &mut Reading) -> Result<Vec<Row>, Diagnostic> {
    let has_content = |line: &str| line.contains(|mark| !" \t,;|\"".contains(mark));
    let lines: Vec<&str> = text.lines().filter(|line| has_content(line)).collect();
    let text = lines.join("\n");
    let mut rows = match literal_start(&text) {
        Some(start) => {
            if let Some((titles, _)) = text[..start].rsplit_once('\n') {
                for title in titles.lines() {
                    reading.pass_over(title);
                }
            }
            literal_rows(&text[start..])?
        }
        None => table_rows(&lines)?,
    };
    rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
    Ok(rows)
}

/// Finds the bracket that opens a program's literal, unless there is data above it.
fn literal_start(text: &str) -> Option<usize> {
    let start = (0..text.len()).find(|&index| opens_literal(text, index))?;
    let is_data = |line: &str| line.trim().starts_with(char::is_numeric);
    if text[..start].lines().any(is_data) {
        return None;
    }
    Some(start)
}

/// Whether `index` is at the bracket that opens `[1 2; 3 4]`, `a[2][2] = {{…}}`, `array([[…]])` or
/// `(1, 2)`. The bracket of `mass [kg]` opens nothing.
fn opens_literal(text: &str, index: usize) -> bool {
    let bracket = text.as_bytes()[index];
    if !matches!(bracket, b'[' | b'{' | b'(') {
        return false;
    }
    let before = text[..index].trim_end_matches([' ', '\t']);
    let begins_value = before.is_empty() || before.ends_with(['\n', '=', ':']);
    if bracket != b'(' {
        return begins_value || before.ends_with('(');
    }
    // Accounts write −5 as (5), so a tuple needs more than one entry.
    let inside = text[index..].split(')').next().unwrap_or_default();
    begins_value && inside.contains([',', ' '])
}

fn literal_rows(text: &str) -> Result<Vec<Row>, Diagnostic> {
    let is_tuple = text.starts_with('(');
    let opening: &[char] = if is_tuple { &['('] } else { &['[', '{'] };
    let closing: &[char] = if is_tuple { &[')'] } else { &[']', '}'] };
    if text.matches(opening).count() != text.matches(closing).count() {
        return Err(bad_value(msg!("matrix.unclosed")));
    }
    let (inside, after) = text.rsplit_once(closing).unwrap_or((text, ""));
    let after = after.trim_matches([' ', '\t', '\n', ';', ',', ')']);
    if !after.is_empty() && !after.starts_with("dtype") {
        return Err(ambiguous(msg!("matrix.after", text = excerpt(after))));
    }

    // NumPy wraps long rows, so where rows have brackets of their own, a line break means nothing.
    let is_nested = inside.contains(closing);
    let ends_row = |mark| closing.contains(&mark) || mark == ';' || (mark == '\n' && !is_nested);
    let mut rows = Vec::new();
    for row in inside.split(ends_row) {
        let row = row.replace(opening, " ");
        rows.push(Row {
            cells: loose_cells(row.trim_matches([' ', '\t', '\n', ',']))?,
            may_be_heading: false,
        });
    }
    Ok(rows)
}

fn table_rows(lines: &[&str]) -> Result<Vec<Row>, Diagnostic> {
    let separator = cell_separator(lines);
    let mut rows = Vec::new();
    for line in lines {
        if let Some(separator) = separator
            && line.contains(separator)
        {
            let cells = split_outside_quotes(line, &|mark| mark == separator);
            rows.push(Row {
                cells: cells.into_iter().map(unquoted).collect(),
                may_be_heading: true,
            });
        } else {
            let may_be_heading = !is_divided_by(line, ';');
            for row in line.split(';') {
                rows.push(Row {
                    cells: loose_cells(row)?,
                    may_be_heading,
                });
            }
        }
    }
    Ok(rows)
}

/// The mark between a table's cells, if it is something other than commas and spaces.
fn cell_separator(lines: &[&str]) -> Option<char> {
    // Titles come first, so the last line shows how the data is written.
    let (last, above) = lines.split_last()?;
    if is_divided_by(last, ';') {
        // If only one line has semicolons, they end rows, as in MATLAB.
        let is_in_other_lines = above.iter().any(|line| is_divided_by(line, ';'));
        return is_in_other_lines.then_some(';');
    }
    ['\t', '|']
        .into_iter()
        .find(|&mark| is_divided_by(last, mark))
}

/// Whether `separator` is within the line, and not merely at its ends.
fn is_divided_by(line: &str, separator: char) -> bool {
    line.trim().trim_matches(separator).contains(separator)
}

fn split_outside_quotes<'a>(text: &'a str, separates: &dyn Fn(char) -> bool) -> Vec<&'a str> {
    let mut is_quoted = false;
    let pieces = text.split(|mark| {
        is_quoted ^= mark == '"';
        !is_quoted && separates(mark)
    });
    pieces.collect()
}

fn words(text: &str) -> Vec<&str> {
    let mut words = split_outside_quotes(text, &char::is_whitespace);
    words.retain(|word| !word.is_empty());
    words
}

fn unquoted(cell: &str) -> String {
    cell.trim()
        .trim_end_matches([',', ';'])
        .trim_matches(['"', '\'', ' '])
        .to_owned()
}

/// Cuts a row into the cells between commas, spaces or both.
fn loose_cells(row: &str) -> Result<Vec<String>, Diagnostic> {
    let pieces = split_outside_quotes(row, &|mark| mark == ',');
    if !row.contains(char::is_alphabetic) {
        refuse_commas_within_numbers(&pieces)?;
    }
    let mut cells = Vec::new();
    for piece in pieces {
        if piece.trim().is_empty() {
            cells.push(String::new());
        }
        for word in words(piece) {
            cells.push(unquoted(word));
        }
    }
    Ok(cells)
}

/// A comma between digits may be part of a number if spaces divide the row too, as in `1,5 2,5`, or
/// if zeros follow it, as in `1,000`. `pieces` are what lies between the commas.
fn refuse_commas_within_numbers(pieces: &[&str]) -> Result<(), Diagnostic> {
    let is_spaced = pieces.iter().any(|piece| words(piece).len() > 1);
    for pair in pieces.windows(2) {
        let is_between_digits = ends_with_digit(pair[0]) && starts_with_digit(pair[1]);
        if is_between_digits && (is_spaced || is_zero_filled(pair[1])) {
            let left = words(pair[0]).pop().unwrap_or_default();
            let right = words(pair[1]).first().copied().unwrap_or_default();
            let number = [left, right].join(",");
            return Err(ambiguous(msg!("input.comma", text = excerpt(&number))));
        }
    }
    Ok(())
}
