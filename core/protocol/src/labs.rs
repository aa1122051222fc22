//! The table of labs. The build and the browser tests read the same file.

use crate::wire::Codec;
use crate::{Msg, Named};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// A heading, and then a row for each lab, in the order of the navigation.
const TABLE: &str = include_str!("../../labs/labs.csv");

const LAB_COUNT: usize = count_lines(TABLE) - 1;

/// A lab, as its row in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Codec, Serialize, Deserialize)]
pub struct LabId(u8);

struct Row {
    name: &'static str,
    group: &'static str,
    engine: &'static str,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let mut rows = Vec::new();
    for line in TABLE.lines().filter(|line| !line.is_empty()).skip(1) {
        let mut cells = line.split(',');
        let mut cell = || cells.next().unwrap_or_default();
        rows.push(Row {
            name: cell(),
            group: cell(),
            engine: cell(),
        });
    }
    rows
});

impl Named for LabId {
    const ALL: &'static [Self] = &{
        let mut labs = [Self(0); LAB_COUNT];
        let mut row = 0;
        while row < LAB_COUNT {
            labs[row] = Self(row as u8);
            row += 1;
        }
        labs
    };

    fn name(self) -> &'static str {
        self.row().name
    }
}

impl LabId {
    /// The message `<lab>.<part>`.
    pub fn message(self, part: &str) -> Msg {
        Msg::within(self.name(), part)
    }

    /// The heading that the lab is listed under.
    pub fn group(self) -> Msg {
        Msg::within("group", self.row().group)
    }

    /// The name of the engine that runs the lab.
    pub fn engine(self) -> &'static str {
        self.row().engine
    }

    fn row(self) -> &'static Row {
        &ROWS[usize::from(self.0)]
    }
}

/// Only lines that have text count, so the file may end with a line break or without one.
const fn count_lines(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut lines = 0;
    let mut index = 0;
    while index < bytes.len() {
        let starts_line = index == 0 || bytes[index - 1] == b'\n';
        if starts_line && !bytes[index].is_ascii_whitespace() {
            lines += 1;
        }
        index += 1;
    }
    lines
}
