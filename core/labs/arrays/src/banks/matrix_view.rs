//! Drawing the matrix mode: each element's bank, each line's cycles, and the skews that are free of
//! conflicts.

use super::chart;
use super::matrix::{Line, Matrix};
use lockstep_lab::lens::Lens;
use lockstep_lab::{View, joined};
use lockstep_parts::Machine;
use lockstep_parts::banks::{Banks, Skew, banks_visited};
use lockstep_protocol::cells::{Cell, Cells, Heading};
use lockstep_protocol::{Body, Edit, Mark, Msg, Named, Note, Panel, Table, Verdict, Width, msg};

const LISTED_SKEWS: usize = 12;
/// A larger matrix has shorter labels, so that all its columns and all its requests fit.
const LARGEST_SPELT_OUT: u32 = 8;

impl View for Matrix {
    fn narration(&self, now: &Banks) -> Vec<Msg> {
        let latest = chart::narration(now, &|nth| self.name(nth));
        let mut sentences = vec![latest.unwrap_or(msg!("banks.say.matrix", size = self.size))];
        if now.halted() {
            sentences.push(msg!("banks.say.matrix-done", cycles = now.cycles()));
        }
        sentences
    }

    fn pictures(&self, now: &Banks, end: &Banks, _: &Lens) -> Vec<Panel> {
        let schedule = chart::panel(now, end, Width::Half, &|nth| self.short_name(nth));
        vec![self.grid(now), schedule]
    }

    fn findings(&self, _: &Banks) -> Vec<Panel> {
        vec![self.line_table(), self.skew_search()]
    }
}

impl Matrix {
    fn short_name(&self, nth: u32) -> String {
        if self.size <= LARGEST_SPELT_OUT {
            return self.name(nth);
        }
        let (row, column) = self.place(self.line, nth);
        format!("{row},{column}")
    }

    fn grid(&self, now: &Banks) -> Panel {
        let banks_of_line = self.banks_of(self.line);
        let mut columns = Vec::new();
        let mut rows = Vec::new();
        for index in 0..self.size {
            let is_spelt_out = index == 0 || self.size <= LARGEST_SPELT_OUT;
            let letter = if is_spelt_out { "j=" } else { "" };
            columns.push(Heading {
                label: Msg::plain(format!("{letter}{index}")),
                edits: select_nth(Line::Column, index),
            });
            let heading = Heading {
                label: Msg::plain(format!("i={index}")),
                edits: select_nth(Line::Row, index),
            };
            let cell = |column| self.cell(now, &banks_of_line, index, column);
            rows.push((heading, (0..self.size).map(cell).collect()));
        }
        let picture = Body::Cells(Cells {
            columns,
            rows,
            legend: vec![
                Mark::Read.means(msg!("mark.alone")),
                Mark::Conflict.means(msg!("mark.shares")),
            ],
            ..Cells::default()
        });
        let Skew {
            banks,
            row_skew,
            column_skew,
        } = self.skew;
        let title = msg!("banks.matrix", banks, row_skew, column_skew);
        Panel {
            notes: vec![msg!("banks.matrix-hint").into()],
            ..Panel::new("matrix", title, Width::Half, picture)
        }
    }

    fn cell(&self, now: &Banks, banks_of_line: &[u32], row: u32, column: u32) -> Cell {
        let bank = self.skew.bank((row, column));
        let is_fetched = (0..now.sent).any(|nth| self.place(self.line, nth) == (row, column));
        let sharers = banks_of_line.iter().filter(|&&other| other == bank);
        let mark = if !is_fetched {
            Mark::Plain
        } else if sharers.count() > 1 {
            Mark::Conflict
        } else {
            Mark::Read
        };
        Cell {
            bank: Some(bank),
            detail: Some(msg!("banks.cell", row, column, bank)),
            edits: self.click(row, column),
            ..Cell::new(bank, mark)
        }
    }

    /// A click on an element selects its diagonal, if it is on one, or else its row or column.
    fn click(&self, row: u32, column: u32) -> Vec<Edit> {
        if row == column {
            vec![select(Line::Diagonal)]
        } else if row + column == self.size - 1 {
            vec![select(Line::Anti)]
        } else if self.line == Line::Row {
            select_nth(Line::Row, row)
        } else {
            select_nth(Line::Column, column)
        }
    }

    fn line_table(&self) -> Panel {
        let mut rows = Vec::new();
        for (&line, stride) in Line::ALL.iter().zip(self.skew.strides()) {
            let used = banks_visited(self.skew.banks, stride).min(self.size);
            rows.push(vec![
                Msg::within("banks.line", line.name()).into(),
                stride.into(),
                used.into(),
                self.cycles(line).into(),
            ]);
        }
        let body = Body::Table(Table {
            columns: vec![
                msg!("banks.field.line"),
                msg!("banks.column.stride"),
                msg!("banks.column.used"),
                msg!("banks.column.cycles"),
            ],
            rows,
            row_per_step: false,
        });
        Panel::new("lines", msg!("banks.lines"), Width::Half, body)
    }

    fn skew_search(&self) -> Panel {
        let mut notes = Vec::new();
        if Line::ALL.iter().all(|&line| self.cycles(line) == 1) {
            notes.push(Note::judged(Verdict::Good, msg!("banks.all-free")));
        }
        let skews = Skew::conflict_free(self.size);
        if let Some(&first) = skews.first() {
            notes.push(suggestion(self.size, first));
            notes.push(listing(&skews).into());
        }
        notes.push(msg!("banks.rule", size = self.size).into());
        Panel::of_notes("working", msg!("banks.search-title"), Width::Half, notes)
    }
}

fn select(line: Line) -> Edit {
    Edit::set("line", line.name())
}

fn select_nth(line: Line, index: u32) -> Vec<Edit> {
    vec![select(line), Edit::set("index", index)]
}

/// Names a conflict-free skew, with a button that tries it.
fn suggestion(size: u32, skew: Skew) -> Note {
    let Skew {
        banks,
        row_skew,
        column_skew,
    } = skew;
    let edits = vec![
        Edit::set("mapping", "skewed"),
        Edit::set("banks", banks),
        Edit::set("skew", row_skew),
        Edit::set("column_skew", column_skew),
    ];
    let text = msg!("banks.search", size, banks, row_skew, column_skew);
    Note::from(text).offering(msg!("form.try"), edits)
}

fn listing(skews: &[Skew]) -> Msg {
    let pair = |skew: &Skew| format!("({}, {})", skew.row_skew, skew.column_skew);
    let mut pairs = joined(skews.iter().take(LISTED_SKEWS).map(pair), " ");
    if skews.len() > LISTED_SKEWS {
        pairs += " …";
    }
    msg!("banks.skews", count = skews.len(), pairs)
}
