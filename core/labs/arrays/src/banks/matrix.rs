//! A square matrix spread over the banks, and one of its lines fetched all at once.

use super::chart;
use lockstep_lab::fields::Fields;
use lockstep_lab::joined;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, object};
use lockstep_parts::Machine;
use lockstep_parts::banks::{Banks, Pattern, Setting, Skew};
use lockstep_protocol::diagrams::{Cell, Cells, Heading, Mark, Picture};
use lockstep_protocol::{
    Arg, Body, Edit, Msg, Named, Note, Panel, Table, Verdict, Width, msg, named,
};
use serde_json::Value;

const MAX_SIZE: u32 = 32;
const LISTED_SKEWS: usize = 12;

named! {
    enum Mapping { Straight = "straight", Skewed = "skewed", Prime = "prime" }
}

named! {
    enum Line { Row = "row", Column = "column", Diagonal = "diagonal", Anti = "antidiagonal" }
}

pub struct Matrix {
    size: u32,
    skew: Skew,
    line: Line,
    /// Which row or column.
    index: u32,
}

pub fn prime_from(least: u32) -> u32 {
    (least.max(2)..)
        .find(|number| (2..=number.isqrt()).all(|factor| number % factor != 0))
        .unwrap_or(2)
}

pub fn declare(fields: &mut Fields, banks: u32) -> Matrix {
    let size = fields.field("size").int(8, 2..=MAX_SIZE);
    let mapping = fields
        .field("mapping")
        .choice("banks.mapping", Mapping::Straight);
    let skews = fields.when(mapping == Mapping::Skewed, |fields| {
        ["skew", "column_skew"].map(|key| fields.field(key).int(1, 0..=1024))
    });
    let [row_skew, column_skew] = if mapping == Mapping::Skewed {
        skews
    } else {
        [size, 1]
    };
    let banks = if mapping == Mapping::Prime {
        prime_from(banks)
    } else {
        banks
    };
    let line = fields.field("line").choice("banks.line", Line::Column);
    let index = fields.when(matches!(line, Line::Row | Line::Column), |fields| {
        fields
            .field("index")
            .follows(&["size"])
            .int(0, 0..=size - 1)
    });
    Matrix {
        size,
        skew: Skew {
            banks,
            row_skew,
            column_skew,
        },
        line,
        index,
    }
}

impl Matrix {
    /// The row and column of a line's nth element.
    fn place(&self, line: Line, nth: u32) -> (u32, u32) {
        match line {
            Line::Row => (self.index, nth),
            Line::Column => (nth, self.index),
            Line::Diagonal => (nth, nth),
            Line::Anti => (nth, self.size - 1 - nth),
        }
    }

    fn name(&self, nth: u32) -> String {
        let (row, column) = self.place(self.line, nth);
        format!("a{row},{column}")
    }

    fn banks_of(&self, line: Line) -> Vec<u32> {
        (0..self.size)
            .map(|nth| self.skew.bank(self.place(line, nth)))
            .collect()
    }

    fn machine(&self, line: Line) -> Banks {
        Banks::new(Setting {
            banks: self.skew.banks,
            busy: 1,
            latency: 0,
            ports: self.size,
            pattern: Pattern::AtOnce(self.banks_of(line).into()),
        })
    }

    fn cycles(&self, line: Line) -> u64 {
        let mut machine = self.machine(line);
        machine.run(u64::MAX, u64::MAX);
        machine.cycles()
    }

    fn cells(&self, now: &Banks) -> Panel {
        let select = |line: Line, index: Option<u32>| {
            [Edit::set("line", line.name())]
                .into_iter()
                .chain(index.map(|index| Edit::set("index", index)))
                .collect()
        };
        let banks = self.banks_of(self.line);
        let cell = |row: u32, column: u32| {
            let bank = self.skew.bank((row, column));
            let mark = match (0..now.sent).any(|nth| self.place(self.line, nth) == (row, column)) {
                true if banks.iter().filter(|&&other| other == bank).count() > 1 => Mark::Conflict,
                true => Mark::Read,
                false => Mark::Plain,
            };
            let edits = match () {
                () if row == column => select(Line::Diagonal, None),
                () if row + column == self.size - 1 => select(Line::Anti, None),
                () if self.line == Line::Row => select(Line::Row, Some(row)),
                () => select(Line::Column, Some(column)),
            };
            Cell {
                value: bank.into(),
                mark,
                bank: Some(bank),
                detail: Some(msg!("banks.cell", row, column, bank)),
                edits,
            }
        };
        let heading = |line, label: String, index| Heading {
            label: Msg::plain(label),
            edits: select(line, Some(index)),
        };
        let row = |row| {
            (
                heading(Line::Row, format!("i={row}"), row),
                (0..self.size).map(|column| cell(row, column)).collect(),
            )
        };
        let cells = Cells {
            columns: (0..self.size)
                .map(|column| heading(Line::Column, format!("j={column}"), column))
                .collect(),
            rows: (0..self.size).map(row).collect(),
            legend: vec![
                (Mark::Read, msg!("mark.alone")),
                (Mark::Conflict, msg!("mark.shares")),
            ],
        };
        let Skew {
            banks,
            row_skew,
            column_skew,
        } = self.skew;
        let title = msg!("banks.matrix", banks, row_skew, column_skew);
        Panel {
            notes: vec![msg!("banks.matrix-hint").into()],
            ..Panel::new("matrix", title, Width::Half, Picture::Cells(cells).into())
        }
    }

    fn search(&self) -> Panel {
        let skews = Skew::conflict_free(self.size);
        let mut notes = Vec::new();
        if Line::ALL.iter().all(|&line| self.cycles(line) == 1) {
            notes.push(Note::judged(Verdict::Good, msg!("banks.all-free")));
        }
        if let Some(&Skew {
            banks,
            row_skew,
            column_skew,
        }) = skews.first()
        {
            let settings = [
                ("banks", banks),
                ("skew", row_skew),
                ("column_skew", column_skew),
            ]
            .map(|(key, value)| Edit::set(key, value));
            let edits = [Edit::set("mapping", "skewed")]
                .into_iter()
                .chain(settings)
                .collect();
            notes.push(
                Note::from(msg!(
                    "banks.search",
                    size = self.size,
                    banks,
                    row_skew,
                    column_skew
                ))
                .offering(msg!("form.try"), edits),
            );
            let pairs = skews
                .iter()
                .take(LISTED_SKEWS)
                .map(|skew| format!("({}, {})", skew.row_skew, skew.column_skew));
            let more = if skews.len() > LISTED_SKEWS {
                " …"
            } else {
                ""
            };
            notes.push(
                msg!(
                    "banks.skews",
                    count = skews.len(),
                    pairs = joined(pairs, " ") + more
                )
                .into(),
            );
        }
        notes.push(msg!("banks.rule", size = self.size).into());
        Panel::of_notes("working", msg!("banks.search-title"), Width::Half, notes)
    }
}

impl Model for Matrix {
    type Config = Self;
    type Machine = Banks;

    fn build(config: Self, _: Option<&Self>) -> Result<Self, Refusal> {
        Ok(config)
    }

    fn start(&self) -> Banks {
        self.machine(self.line)
    }

    fn results(&self, end: &Banks) -> Value {
        let skews = Skew::conflict_free(self.size);
        object(vec![
            ("cycles", end.cycles().into()),
            ("banks", self.skew.banks.into()),
            (
                "cycles_by_line",
                object(
                    Line::ALL
                        .iter()
                        .map(|&line| (line.name(), self.cycles(line).into()))
                        .collect(),
                ),
            ),
            ("fewest_banks", skews.first().map(|skew| skew.banks).into()),
            (
                "skews",
                skews
                    .iter()
                    .map(|skew| vec![skew.row_skew, skew.column_skew])
                    .collect(),
            ),
        ])
    }
}

impl View for Matrix {
    fn narration(&self, now: &Banks) -> Vec<Msg> {
        let start = || msg!("banks.say.matrix", size = self.size);
        let done = now
            .halted()
            .then(|| msg!("banks.say.matrix-done", cycles = now.cycles()));
        [chart::narration(now, &|nth| self.name(nth)).unwrap_or_else(start)]
            .into_iter()
            .chain(done)
            .collect()
    }

    fn pictures(&self, now: &Banks, end: &Banks, _: &Lens) -> Vec<Panel> {
        vec![
            self.cells(now),
            chart::panel(now, end, Width::Half, &|nth| self.name(nth)),
        ]
    }

    fn findings(&self, _: &Banks) -> Vec<Panel> {
        let Skew {
            banks,
            row_skew,
            column_skew,
        } = self.skew;
        let strides = [
            column_skew,
            row_skew,
            row_skew + column_skew,
            row_skew.abs_diff(column_skew),
        ];
        let row = |(&line, stride): (&Line, u32)| {
            let used = lockstep_parts::banks::banks_visited(banks, stride).min(self.size);
            vec![
                Arg::from(Msg::within("banks.line", line.name())),
                stride.into(),
                used.into(),
                self.cycles(line).into(),
            ]
        };
        let table = Table {
            columns: vec![
                msg!("banks.field.line"),
                msg!("banks.column.stride"),
                msg!("banks.column.used"),
                msg!("banks.column.cycles"),
            ],
            rows: Line::ALL.iter().zip(strides).map(row).collect(),
            row_per_step: false,
        };
        vec![
            Panel::new(
                "lines",
                msg!("banks.lines"),
                Width::Half,
                Body::Table(table),
            ),
            self.search(),
        ]
    }
}
