//! Matrices and vectors of numbers or symbols, as people type or paste them.

use super::grid::{self, Row};
use super::source::Source;
use super::words::{IDENTIFIERS, KEYS, TOTALS};
use super::{Read, Reading, excerpt, has_thousands, is_missing, items, list, literal, number};
use lockstep_protocol::{Diagnostic, Msg, msg};

const MAX_KILOBYTES: usize = 256;
/// Sums of 64 products of whole numbers up to this are exact.
const MAX_MAGNITUDE: f64 = 1e7;

/// A number, or ±1 times a symbol.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub factor: f64,
    /// Empty for a number.
    pub symbol: String,
}

#[derive(Default)]
pub struct Matrix {
    /// At least one, all of one length.
    pub rows: Vec<Vec<Entry>>,
    /// A row of symbols that was taken for the heading of the numbers under it.
    pub heading: Option<String>,
}

/// A matrix of at most `limit` rows and columns.
pub fn matrix(text: &str, limit: usize) -> Result<Read<Matrix>, Diagnostic> {
    let mut matrix = read(text)?;
    let (rows, columns) = (matrix.value.rows.len(), matrix.value.rows[0].len());
    if rows.max(columns) > limit {
        return Err(Diagnostic::error(
            "limit",
            msg!("matrix.too-large", rows, columns, limit),
        ));
    }
    matrix.reading.summarise(msg!("matrix.read", rows, columns));
    Ok(matrix)
}

/// A row or a column of at most `limit` entries, as one column.
pub fn vector(text: &str, limit: usize) -> Result<Read<Matrix>, Diagnostic> {
    let matrix = read(text);
    let has_symbols = matrix.as_ref().is_ok_and(|matrix| {
        let rows = &matrix.value.rows;
        (rows.len() == 1 || rows[0].len() == 1)
            && rows.iter().flatten().any(|entry| !entry.symbol.is_empty())
    });
    // Numbers with names, or in one column of a table, are read as any list is.
    if let Some(list) = list(text, limit)
        .ok()
        .filter(|list| list.value.is_labelled && !has_symbols)
    {
        let entry = |&factor: &f64| {
            Ok(vec![
                in_range(factor).map_err(|fault| quoting(fault, &factor.to_string()))?,
            ])
        };
        let rows: Vec<_> = list
            .value
            .values
            .iter()
            .map(entry)
            .collect::<Result<_, Diagnostic>>()?;
        let is_grid = list
            .value
            .width
            .is_some_and(|width| width > 1 && width < rows.len());
        if !rows.is_empty() && !is_grid {
            return Ok(list.map(|_| Matrix {
                rows,
                heading: None,
            }));
        }
    }
    let mut matrix = matrix?;
    let (rows, columns) = (matrix.value.rows.len(), matrix.value.rows[0].len());
    if rows > 1 && columns > 1 {
        return Err(bad(msg!("matrix.not-vector", rows, columns)));
    } else if rows * columns > limit {
        return Err(Diagnostic::error("limit", msg!("input.too-many", limit)));
    }
    matrix
        .reading
        .summarise(msg!("matrix.read-vector", count = rows * columns));
    Ok(matrix.map(|matrix| Matrix {
        rows: matrix
            .rows
            .into_iter()
            .flatten()
            .map(|entry| vec![entry])
            .collect(),
        ..matrix
    }))
}

fn bad(message: Msg) -> Diagnostic {
    Diagnostic::error("bad-value", message)
}

fn quoting(fault: Diagnostic, text: &str) -> Diagnostic {
    Diagnostic {
        message: fault.message.clone().with("text", excerpt(text)),
        ..fault
    }
}

fn read(text: &str) -> Result<Read<Matrix>, Diagnostic> {
    if text.len() > MAX_KILOBYTES << 10 {
        return Err(Diagnostic::error(
            "limit",
            msg!("matrix.too-long", limit = MAX_KILOBYTES),
        ));
    }
    let (text, mut reading) = prepared(text)?;
    let all = grid::rows(&text, &mut reading)?;
    let (headings, body) = all.split_at(heading_count(&all));
    let mut heading = None;
    for row in headings {
        let line = row.cells.join(" ");
        if row.cells.iter().all(|cell| symbol(cell).is_some()) {
            heading = Some(excerpt(&line));
        } else {
            reading.pass_over(&line);
        }
    }
    let mut body = body.to_vec();
    if let Some(totals) =
        body.pop_if(|last| filled(last).next().is_some_and(|name| TOTALS.is_in(name)))
    {
        reading.pass_over_data(&totals.cells.join(" "));
    }
    let used = data_columns(headings.last(), &body, &mut reading);
    if !used.contains(&true) {
        return Err(bad(msg!("matrix.empty")));
    }
    Ok(Read {
        value: Matrix {
            rows: entries(&body, &used)?,
            heading,
        },
        reading,
    })
}

/// Settles what can be settled before the text is cut into cells.
fn prepared(text: &str) -> Result<(String, Reading), Diagnostic> {
    let mut source = Source::new(text);
    source.drop_latex();
    source.drop_numbering(|_| true)?;
    source.join_no_break_spaces()?;
    source.join_spaces()?;
    // Commas that could be inside numbers or between them are judged again, once the rows are known.
    drop(source.settle_commas());
    let labels: Vec<_> = source
        .text
        .lines()
        .filter_map(row_label)
        .map(|label| source.span(label))
        .collect();
    for label in labels {
        source.blank(label);
    }
    Ok(source.into_plain())
}

/// The `A =`, `row 1:` or `row 1` before a row.
fn row_label(line: &str) -> Option<&str> {
    let end = line
        .find([':', '='])
        .map(|mark| mark + 1)
        .or_else(|| numbered_row_length(line))?;
    let is_row = items(&line[end..], |_| false).nth(1).is_some();
    (line.trim_start().starts_with(char::is_alphabetic) && is_row).then(|| &line[..end])
}

fn numbered_row_length(line: &str) -> Option<usize> {
    let (word, rest) = line.trim_start().split_once(' ')?;
    let entries = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
    (word.eq_ignore_ascii_case("row") && entries.starts_with(' '))
        .then_some(line.len() - entries.len())
}

fn filled(row: &Row) -> impl Iterator<Item = &String> + Clone {
    row.cells.iter().filter(|cell| !cell.is_empty())
}

/// Whether each column holds entries, and is not a margin, the names of the rows, or their totals.
fn data_columns(header: Option<&Row>, body: &[Row], reading: &mut Reading) -> Vec<bool> {
    let mut used = vec![false; body.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
    for (column, cell) in body.iter().flat_map(|row| row.cells.iter().enumerate()) {
        used[column] |= !cell.is_empty();
    }
    let width = used.iter().filter(|used| **used).count();
    let (Some(first), Some(last)) = (
        used.iter().position(|used| *used),
        used.iter().rposition(|used| *used),
    ) else {
        return used;
    };
    if width < 2 {
        return used;
    }
    let is_name = |row: &Row| {
        let is_word = |cell: &String| {
            cell.starts_with(char::is_alphabetic) && !is_missing(cell) && value(cell).is_none()
        };
        let name = row.cells.get(first).filter(|cell| is_word(cell));
        name.is_some_and(|name| header.is_some() || symbol(name).is_none()) && is_numeric(row)
    };
    let headings: Vec<&String> = header.into_iter().flat_map(filled).collect();
    let says_key = headings.len() == width
        && (IDENTIFIERS.is_in(headings[0])
            || (KEYS.has(headings[0]) && symbol(headings[0]).is_none()));
    // Two words over three columns may be a title by chance, so an empty corner must be a cell of its own.
    let has_corner = header
        .is_some_and(|header| header.cells.len() > headings.len() || is_counting(filled(header)));
    let is_numbered = has_corner
        && headings.len() + 1 == width
        && is_counting(body.iter().filter_map(|row| row.cells.get(first)));
    if says_key || is_numbered || (body.len() > 1 && body.iter().all(is_name)) {
        used[first] = false;
        reading.remark(msg!("matrix.read-names"));
    }
    if let Some(name) = headings
        .last()
        .filter(|name| headings.len() > 1 && headings.len() + 1 >= width && TOTALS.has(name))
    {
        used[last] = false;
        reading.doubt(msg!("matrix.read-totals", text = excerpt(name)));
    }
    used
}

/// 0, 1, 2 and so on, or 1, 2, 3.
fn is_counting<'a>(cells: impl Iterator<Item = &'a String> + Clone) -> bool {
    [0, 1].into_iter().any(|start| {
        cells
            .clone()
            .zip(start..)
            .all(|(cell, count)| cell.parse() == Ok::<u32, _>(count))
    })
}

fn entries(body: &[Row], used: &[bool]) -> Result<Vec<Vec<Entry>>, Diagnostic> {
    let has_decimal_commas = body
        .iter()
        .flat_map(|row| &row.cells)
        .any(|cell| cell.contains(',') && !has_thousands(cell));
    let mut rows: Vec<Vec<Entry>> = Vec::new();
    for (index, Row { cells, .. }) in body.iter().enumerate() {
        let (row, end) = (
            index + 1,
            cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0),
        );
        let cells = cells[..=end]
            .iter()
            .zip(used)
            .filter(|(_, used)| **used)
            .enumerate();
        let entries = cells.map(|(index, (cell, _))| {
            entry(cell, has_decimal_commas).map_err(|fault| {
                let problem = fault.message.clone().with("text", excerpt(cell));
                Diagnostic {
                    message: msg!("matrix.at", row, column = index + 1, problem),
                    ..fault
                }
            })
        });
        rows.push(entries.collect::<Result<_, _>>()?);
        let (found, expected) = (rows[index].len(), rows[0].len());
        if found != expected {
            return Err(bad(msg!("matrix.ragged", row, found, expected)));
        }
    }
    Ok(rows)
}

/// Numbers alone, but perhaps for a label at the start.
fn is_numeric(row: &Row) -> bool {
    let is_number = |cell: &String| value(cell).is_some();
    row.cells.iter().any(is_number) && filled(row).skip(1).all(is_number)
}

/// Titles are lines of words. A header may look like a row of symbols, but has only numbers under it.
fn heading_count(rows: &[Row]) -> usize {
    let numbers_start = rows.len() - rows.iter().rev().take_while(|row| is_numeric(row)).count();
    let numbers = |row: &Row| {
        row.cells
            .iter()
            .filter(|cell| value(cell).is_some())
            .count()
    };
    let is_title = |row: &Row| {
        let mut cells = filled(row);
        let starts_as_number = |cell: &String| {
            cell.trim_start_matches(['-', '+', '.', '('])
                .starts_with(char::is_numeric)
        };
        !cells
            .clone()
            .next()
            .is_some_and(|first| starts_as_number(first) || is_missing(first))
            && numbers(row) <= (cells.clone().count().saturating_sub(1) / 2).max(1)
            && cells.any(|cell| value(cell).is_none() && symbol(cell).is_none())
    };
    let above_last = &rows[..rows.len().saturating_sub(1)];
    let titles = above_last
        .iter()
        .take_while(|row| row.may_be_heading && is_title(row))
        .count();
    let is_header = |row: &Row| row.may_be_heading && numbers(row) == 0;
    let has_header = numbers_start == titles + 1 && above_last.get(titles).is_some_and(is_header);
    titles + usize::from(has_header || numbers_columns(&rows[titles..]))
}

/// Whether the first row only numbers the columns, as the first column does the rows. That is how pandas prints a table.
fn numbers_columns(rows: &[Row]) -> bool {
    let [top, body @ ..] = rows else { return false };
    let is_wider = |row: &Row| filled(row).count() == filled(top).count() + 1;
    let first_column = body.iter().filter_map(|row| filled(row).next());
    top.may_be_heading
        && body.len() > 1
        && is_counting(filled(top))
        && body.iter().all(is_wider)
        && is_counting(first_column)
}

fn entry(cell: &str, has_decimal_commas: bool) -> Result<Entry, Diagnostic> {
    match value(cell) {
        _ if cell.is_empty() => Err(bad(msg!("matrix.gap"))),
        Some(_) if has_thousands(cell) && cell.matches([',', '.']).count() == 1 => {
            Err(Diagnostic::error("ambiguous", msg!("matrix.comma")))
        }
        Some(_) if has_decimal_commas && has_thousands(&cell.replace('.', ",")) => {
            Err(Diagnostic::error("ambiguous", msg!("input.separator")))
        }
        Some(factor) => in_range(factor),
        None => symbol(cell).ok_or_else(|| bad(msg!("matrix.entry"))),
    }
}

fn in_range(factor: f64) -> Result<Entry, Diagnostic> {
    if factor.abs() > MAX_MAGNITUDE {
        return Err(Diagnostic::error(
            "out-of-range",
            msg!("input.range", min = -MAX_MAGNITUDE, max = MAX_MAGNITUDE),
        ));
    }
    Ok(Entry {
        factor,
        symbol: String::new(),
    })
}

/// Here `2k` and `2x3` are not numbers, since letters are symbols. A comma within a cell may be a decimal one.
fn value(cell: &str) -> Option<f64> {
    let c_float = || {
        literal(
            cell.strip_suffix('f')
                .filter(|digits| digits.contains('.'))?,
        )
    };
    literal(cell)
        .or_else(c_float)
        .or_else(|| (!cell.contains(char::is_alphabetic)).then(|| number(cell))?)
}

/// One Latin or Greek letter, perhaps with a sign and an index: `a`, `-b`, `x1`, `w_2`, `λ₁`.
fn symbol(cell: &str) -> Option<Entry> {
    let (factor, name) = cell
        .strip_prefix('-')
        .map_or((1.0, cell), |name| (-1.0, name));
    let index = name.strip_prefix(|letter| matches!(letter, 'a'..='z' | 'A'..='Z' | 'Α'..='ω'))?;
    let is_index = index
        .trim_start_matches('_')
        .chars()
        .all(|digit| matches!(digit, '0'..='9' | '₀'..='₉'));
    (is_index && index.chars().count() <= 5).then(|| Entry {
        factor,
        symbol: name.replace('_', ""),
    })
}
