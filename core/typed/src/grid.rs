//! Cuts typed or pasted text into rows of cells: a table from a spreadsheet, or a literal from a program.

use super::{Reading, excerpt};
use lockstep_protocol::{Diagnostic, msg};

#[derive(Clone)]
pub struct Row {
    /// Trimmed and unquoted. Some may be empty.
    pub cells: Vec<String>,
    /// It has a line to itself, outside any brackets.
    pub may_be_heading: bool,
}

/// `text` is that of a [`Source`](super::source::Source).
pub fn rows(text: &str, reading: &mut Reading) -> Result<Vec<Row>, Diagnostic> {
    let lines: Vec<&str> = text
        .lines()
        .filter(|line| line.contains(|mark| !" \t,;|\"".contains(mark)))
        .collect();
    let text = lines.join("\n");
    let mut rows = match literal_start(&text) {
        Some(start) => {
            let titles = text[..start]
                .rsplit_once('\n')
                .map_or("", |(titles, _)| titles);
            titles.lines().for_each(|title| reading.pass_over(title));
            literal(&text[start..])?
        }
        None => table(&lines)?,
    };
    rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
    Ok(rows)
}

/// The bracket that opens `[1 2; 3 4]`, `a[2][2] = {{…}}`, `array([[…]])` or `(1, 2)`, but not that of `mass [kg]`.
fn literal_start(text: &str) -> Option<usize> {
    let opens = |&(start, bracket): &(usize, &str)| {
        let before = text[..start].trim_end_matches([' ', '\t']);
        let begins = before.is_empty() || before.ends_with(['\n', '=', ':']);
        match bracket {
            // Accounts write −5 as (5).
            "(" => {
                begins
                    && text[start..]
                        .split(')')
                        .next()
                        .is_some_and(|inside| inside.contains([',', ' ']))
            }
            _ => begins || before.ends_with('('),
        }
    };
    let (start, _) = text.match_indices(['[', '{', '(']).find(opens)?;
    let follows_data = text[..start]
        .lines()
        .any(|line| line.trim().starts_with(char::is_numeric));
    (!follows_data).then_some(start)
}

fn literal(text: &str) -> Result<Vec<Row>, Diagnostic> {
    let (opening, closing): (&[char], &[char]) = if text.starts_with('(') {
        (&['('], &[')'])
    } else {
        (&['[', '{'], &[']', '}'])
    };
    if text.matches(opening).count() != text.matches(closing).count() {
        return Err(Diagnostic::error("bad-value", msg!("matrix.unclosed")));
    }
    let (inside, after) = text.rsplit_once(closing).unwrap_or((text, ""));
    let after = after.trim_matches([' ', '\t', '\n', ';', ',', ')']);
    if !after.is_empty() && !after.starts_with("dtype") {
        return Err(Diagnostic::error(
            "ambiguous",
            msg!("matrix.after", text = excerpt(after)),
        ));
    }
    // NumPy wraps long rows, so where rows have brackets of their own, a line break means nothing.
    let is_nested = inside.contains(closing);
    let ends_row =
        |found| closing.contains(&found) || found == ';' || (found == '\n' && !is_nested);
    let row = |text: &str| {
        let cells = loose_cells(
            text.replace(opening, " ")
                .trim_matches([' ', '\t', '\n', ',']),
        )?;
        Ok(Row {
            cells,
            may_be_heading: false,
        })
    };
    inside.split(ends_row).map(row).collect()
}

fn table(lines: &[&str]) -> Result<Vec<Row>, Diagnostic> {
    let divides = |line: &str, separator| line.trim().trim_matches(separator).contains(separator);
    // Titles come first, so the last line shows how the data is written.
    let last = lines.last().copied().unwrap_or_default();
    let separator = match divides(last, ';') {
        // On one line, semicolons end rows, as in MATLAB.
        true => (lines.iter().filter(|line| divides(line, ';')).count() > 1).then_some(';'),
        false => ['\t', '|']
            .into_iter()
            .find(|&separator| divides(last, separator)),
    };
    let mut rows = Vec::new();
    for line in lines {
        match separator.filter(|&separator| line.contains(separator)) {
            Some(separator) => {
                let cells = split(line, &|found| found == separator)
                    .map(unquoted)
                    .collect();
                rows.push(Row {
                    cells,
                    may_be_heading: true,
                });
            }
            None => {
                for row in line.split(';') {
                    rows.push(Row {
                        cells: loose_cells(row)?,
                        may_be_heading: !divides(line, ';'),
                    });
                }
            }
        }
    }
    Ok(rows)
}

/// Splits outside double quotes.
fn split<'a>(text: &'a str, separates: &'a dyn Fn(char) -> bool) -> impl Iterator<Item = &'a str> {
    let mut quoted = false;
    text.split(move |found| {
        quoted ^= found == '"';
        !quoted && separates(found)
    })
}

fn unquoted(cell: &str) -> String {
    cell.trim()
        .trim_end_matches([',', ';'])
        .trim_matches(['"', '\'', ' '])
        .to_owned()
}

/// Cells between commas, spaces or both.
fn loose_cells(row: &str) -> Result<Vec<String>, Diagnostic> {
    let pieces: Vec<&str> = split(row, &|found| found == ',').collect();
    let words = |piece| split(piece, &char::is_whitespace).filter(|word| !word.is_empty());
    let is_spaced = pieces.iter().any(|piece| words(piece).nth(1).is_some());
    let is_figures = !row.contains(char::is_alphabetic);
    let digit = |found: char| found.is_ascii_digit();
    for pair in pieces
        .windows(2)
        .filter(|pair| pair[0].ends_with(digit) && pair[1].starts_with(digit))
    {
        let is_padded = pair[1]
            .strip_prefix('0')
            .is_some_and(|rest| rest.starts_with(digit));
        if is_figures && (is_spaced || is_padded) {
            let number = [words(pair[0]).last(), words(pair[1]).next()]
                .map(Option::unwrap_or_default)
                .join(",");
            return Err(Diagnostic::error(
                "ambiguous",
                msg!("input.comma", text = excerpt(&number)),
            ));
        }
    }
    let mut cells = Vec::new();
    for piece in pieces {
        cells.extend(piece.trim().is_empty().then(String::new));
        cells.extend(words(piece).map(unquoted));
    }
    Ok(cells)
}
