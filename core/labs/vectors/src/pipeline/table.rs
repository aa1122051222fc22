//! A reservation table as text: a word for each stage, or a grid of cells as books and spreadsheets have it.

use super::MAX_STAGES;
use lockstep_lab::joined;
use lockstep_pipelines::reservation::Table;
use lockstep_protocol::{Diagnostic, msg};
use lockstep_typed::Read;
use lockstep_typed::source::{NO_BREAK, PAUSE, Source};

pub const MAX_COLUMNS: u32 = 16;
const LONGEST_TEXT: usize = 1 << 14;
const USED: &str = "xX×√✓✔✕✖✗*●1";
const FREE: &str = ".0_-·○";
const DIVIDERS: [char; 5] = ['\t', '|', ';', ',', PAUSE];

/// Whether a stage is in use, for each cycle.
struct Row<'a> {
    text: &'a str,
    cycles: Vec<bool>,
}

pub fn read(text: &str) -> Result<Read<Table>, Diagnostic> {
    let too_many = || Diagnostic::error("limit", msg!("input.too-many", limit = MAX_STAGES));
    if text.len() > LONGEST_TEXT {
        return Err(too_many());
    }
    let mut source = Source::new(text);
    let mut reading = std::mem::take(&mut source.reading);
    let is_one_line = !source.text.trim().contains('\n');
    let lines = source
        .text
        .split(|mark| mark == '\n' || mark == ']' || (is_one_line && matches!(mark, ';' | '/')));
    let mut lines: Vec<&str> = lines.filter(|line| words(line).next().is_some()).collect();
    // Books number the cycles above the table, or under it.
    let footing = lines.pop_if(|line| numbers_cycles(line));
    let (titles, body) = lines.split_at(
        lines
            .iter()
            .take_while(|line| is_title(line))
            .count()
            .min(lines.len().saturating_sub(1)),
    );
    let heading = titles
        .last()
        .copied()
        .filter(|line| numbers_cycles(line))
        .or(footing);
    for title in titles.iter().filter(|line| !numbers_cycles(line)) {
        reading.pass_over(title);
    }

    let rows = if is_grid(body) {
        grid(body, heading, &source)?
    } else {
        worded(body, &source)?
    };
    if rows.len() > MAX_STAGES {
        return Err(too_many());
    }
    let mut table = Table::default();
    for row in rows {
        if row
            .cycles
            .iter()
            .skip(MAX_COLUMNS as usize)
            .any(|&used| used)
        {
            return Err(not_a_row(row.text, &source));
        }
        table.0.push(
            (0..MAX_COLUMNS)
                .zip(row.cycles)
                .map(|(cycle, used)| u32::from(used) << cycle)
                .sum(),
        );
    }
    if table.length() == 0 {
        return Err(Diagnostic::error("bad-value", msg!("pipeline.error.empty")));
    }
    reading.summarise(msg!(
        "pipeline.read.table",
        stages = table.0.len(),
        cycles = table.length()
    ));
    Ok(Read {
        value: table,
        reading,
    })
}

/// A word for each stage. It has at least two cycles, so that it is not taken for a cell.
pub fn written(table: &Table) -> String {
    let cycles = 0..table.length().max(2);
    let row = |row: &u32| {
        cycles
            .clone()
            .map(|at| if row >> at & 1 == 1 { 'X' } else { '.' })
            .collect::<String>()
    };
    let rows = table
        .0
        .iter()
        .rposition(|&row| row != 0)
        .map_or(0, |last| last + 1);
    joined(table.0[..rows].iter().map(row), " ")
}

fn not_a_row(text: &str, source: &Source) -> Diagnostic {
    source.fault(
        text,
        "bad-value",
        msg!("pipeline.error.row", most = MAX_COLUMNS),
    )
}

fn is_space(mark: char) -> bool {
    " /\"'`[](){}".contains(mark) || mark == NO_BREAK
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|mark| is_space(mark) || DIVIDERS.contains(&mark))
        .filter(|word| !word.is_empty())
}

fn marks(word: &str) -> Option<Vec<bool>> {
    word.chars()
        .map(|mark| (USED.contains(mark) || FREE.contains(mark)).then(|| USED.contains(mark)))
        .collect()
}

/// A stage's name, such as `S1`, `IF:` or `段2`, and not a row with a slip in it.
fn is_name(word: &str) -> bool {
    let is_numbered = word
        .trim_end_matches([':', '.', ')'])
        .parse::<u8>()
        .is_ok_and(|stage| stage <= MAX_STAGES as u8);
    let is_worded = word.starts_with(|first: char| first.is_alphabetic() && !USED.contains(first))
        && !word.contains(['.', '×']);
    marks(word).is_none() && (is_numbered || is_worded || word == "=")
}

/// `1 2 3 4` or `t0 t1 t2`, perhaps after a word for the corner.
fn numbers_cycles(line: &str) -> bool {
    let numbers: Vec<u8> = words(line).filter_map(cycle_number).collect();
    numbers.len() > 2
        && numbers
            .windows(2)
            .all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}

fn cycle_number(word: &str) -> Option<u8> {
    word.trim_start_matches(char::is_alphabetic).parse().ok()
}

fn is_title(line: &str) -> bool {
    let has_marks =
        words(line).any(|word| word != "1" && marks(word).is_some()) || line.contains("..");
    numbers_cycles(line)
        || (!has_marks
            && words(line).next().is_some_and(is_name)
            && words(line).filter(|word| *word == "1").count() < 2)
}

/// Each mark is a word to itself. `X X` on one line is still two stages.
fn is_grid(lines: &[&str]) -> bool {
    let cells = || {
        lines
            .iter()
            .flat_map(|line| words(line).skip_while(|word| is_name(word)))
    };
    let has_free = cells().any(|cell| FREE.contains(cell))
        || lines
            .iter()
            .any(|line| line.contains(",,") || line.contains("\t\t"));
    cells().all(|cell| cell.chars().count() == 1) && (lines.len() > 1 || has_free)
}

fn worded<'a>(lines: &[&'a str], source: &Source) -> Result<Vec<Row<'a>>, Diagnostic> {
    let mut rows = Vec::new();
    for line in lines {
        let mut words = words(line).peekable();
        let (mut is_first, mut is_named) = (true, false);
        while let Some(text) = words.next() {
            // A word in the middle of a line names a stage only if the line began with a name.
            if is_name(text) && (is_first || is_named) && words.peek().is_some() {
                is_named = true;
            } else {
                let text = text.rsplit([':', '=']).next().unwrap_or(text);
                rows.push(Row {
                    text,
                    cycles: marks(text).ok_or_else(|| not_a_row(text, source))?,
                });
            }
            is_first = false;
        }
    }
    Ok(rows)
}

fn grid<'a>(
    lines: &[&'a str],
    heading: Option<&str>,
    source: &Source,
) -> Result<Vec<Row<'a>>, Diagnostic> {
    // A stage may be called 1, which is also a mark.
    let has_names = lines
        .iter()
        .any(|line| words(line).next().is_some_and(is_name));
    let has_free_marks = lines
        .iter()
        .flat_map(|line| words(line))
        .any(|word| FREE.contains(word));
    let divider = DIVIDERS
        .into_iter()
        .find(|&mark| lines.iter().any(|line| line.contains(mark)));
    let mut rows = Vec::new();
    for &text in lines {
        let names = match has_names {
            false => 0,
            true if is_numbered_name(text, lines) => 2,
            true => words(text).take_while(|word| is_name(word)).count().max(1),
        };
        let after_name = words(text)
            .take(names)
            .last()
            .map_or(0, |name| source.span(name).end - source.span(text).start);
        let cells = &text[after_name..];
        let is_used = |cell: &str| match words(cell).collect::<Vec<_>>()[..] {
            [] => Ok(false),
            [mark] if marks(mark).is_some() => Ok(USED.contains(mark)),
            _ => Err(not_a_row(text.trim(), source)),
        };
        let cycles = match divider {
            _ if has_free_marks && !text.contains("\t\t") => {
                words(cells).map(is_used).collect::<Result<_, _>>()?
            }
            Some(divider) => cells
                .split(divider)
                .map(is_used)
                .collect::<Result<_, _>>()?,
            None => {
                words(cells).try_for_each(|cell| is_used(cell).map(drop))?;
                let cycles = heading.and_then(|heading| aligned(text, after_name, heading));
                cycles.ok_or_else(|| {
                    source.fault(text.trim(), "ambiguous", msg!("pipeline.error.blanks"))
                })?
            }
        };
        rows.push(Row {
            text: text.trim(),
            cycles,
        });
    }
    // What comes before the first cycle in use is the table's margin.
    let margin = rows
        .iter()
        .filter_map(|row| row.cycles.iter().position(|&used| used))
        .min()
        .unwrap_or(0);
    for row in rows.iter_mut().filter(|_| !has_free_marks) {
        row.cycles.drain(..margin.min(row.cycles.len()));
    }
    Ok(rows)
}

/// `Stage 1 X . X`, where the 1 is no mark, since another line has `Stage 2`.
fn is_numbered_name(line: &str, lines: &[&str]) -> bool {
    let name = words(line).next();
    lines
        .iter()
        .any(|other| words(other).next() == name && words(other).nth(1) == Some("2"))
}

/// With only spaces for the free cycles, each mark must stand under its cycle's number.
fn aligned(line: &str, after_name: usize, heading: &str) -> Option<Vec<bool>> {
    let column = |line: &str, word: &str| {
        line[..word.as_ptr().addr() - line.as_ptr().addr()]
            .chars()
            .count()
    };
    let numbers = words(heading).filter(|word| cycle_number(word).is_some());
    let spans: Vec<_> = numbers
        .map(|word| column(heading, word)..column(heading, word) + word.chars().count())
        .collect();
    let mut cycles = vec![false; spans.len()];
    for mark in words(&line[after_name..]) {
        cycles[spans
            .iter()
            .position(|span| span.contains(&column(line, mark)))?] = true;
    }
    Some(cycles)
}
