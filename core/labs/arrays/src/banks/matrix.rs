//! A square matrix spread over the banks, and one of its lines fetched all at once.

use super::prime_from;
use lockstep_lab::fields::Fields;
use lockstep_lab::{Model, Refusal, figures, object};
use lockstep_parts::Machine;
use lockstep_parts::banks::{Banks, Pattern, Setting, Skew};
use lockstep_protocol::{Figure, Named, named};
use serde_json::Value;

const MAX_SIZE: u32 = 32;

named! {
    enum Mapping { Straight = "straight", Skewed = "skewed", Prime = "prime" }
}

named! {
    /// The lines are in the order of [`Skew::strides`].
    pub enum Line { Row = "row", Column = "column", Diagonal = "diagonal", Anti = "antidiagonal" }
}

pub struct Matrix {
    pub size: u32,
    pub skew: Skew,
    pub line: Line,
    /// Which row or column is fetched.
    index: u32,
}

pub fn declare(fields: &mut Fields, banks: u32) -> Matrix {
    let size = fields.field("size").int(8, 2..=MAX_SIZE);
    let mapping = fields
        .field("mapping")
        .choice("banks.mapping", Mapping::Straight);
    let [row_skew, column_skew] = fields.when(mapping == Mapping::Skewed, |fields| {
        ["skew", "column_skew"].map(|key| fields.field(key).int(1, 0..=1024))
    });
    // Stored row by row, a matrix has a skew of its own size from one row to the next.
    let row_major = |banks| Skew {
        banks,
        row_skew: size,
        column_skew: 1,
    };
    let skew = match mapping {
        Mapping::Straight => row_major(banks),
        Mapping::Prime => row_major(prime_from(banks)),
        Mapping::Skewed => Skew {
            banks,
            row_skew,
            column_skew,
        },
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
        skew,
        line,
        index,
    }
}
impl Matrix {
    /// The row and column of a line's nth element.
    pub fn place(&self, line: Line, nth: u32) -> (u32, u32) {
        match line {
            Line::Row => (self.index, nth),
            Line::Column => (nth, self.index),
            Line::Diagonal => (nth, nth),
            Line::Anti => (nth, self.size - 1 - nth),
        }
    }

    pub fn name(&self, nth: u32) -> String {
        let (row, column) = self.place(self.line, nth);
        format!("a{row},{column}")
    }

    pub fn banks_of(&self, line: Line) -> Vec<u32> {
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

    /// The cycles that it takes to fetch a line.
    pub fn cycles(&self, line: Line) -> u64 {
        let mut machine = self.machine(line);
        machine.run(u64::MAX, u64::MAX);
        machine.cycles()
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

    fn figures(&self, end: &Banks) -> Vec<Figure> {
        figures(vec![
            ("cycles", end.cycles().into()),
            ("banks", self.skew.banks.into()),
        ])
    }

    fn results(&self, end: &Banks) -> Value {
        let cycles_of = |&line: &Line| (line.name(), self.cycles(line).into());
        let cycles_by_line = object(Line::ALL.iter().map(cycles_of).collect());
        let skews = Skew::conflict_free(self.size);
        let pair = |skew: &Skew| vec![skew.row_skew, skew.column_skew];
        object(vec![
            ("cycles", end.cycles().into()),
            ("banks", self.skew.banks.into()),
            ("cycles_by_line", cycles_by_line),
            ("fewest_banks", skews.first().map(|skew| skew.banks).into()),
            ("skews", skews.iter().map(pair).collect()),
        ])
    }
}
