//! The table of labs. The build and the browser tests read the same file.

use crate::wire::Codec;
use crate::{Msg, Named};
use serde::{Deserialize, Serialize};

/// A heading, and then a row for each lab, in the order of the navigation.
const TABLE: &str = include_str!("../../labs/labs.csv");

const LAB_COUNT: usize = count_lines(TABLE) - 1;

/// A lab, as its row in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Codec, Serialize, Deserialize)]
pub struct LabId(u8);

#[derive(Clone, Copy)]
enum Column {
    Name,
    Group,
    Engine,
}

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
        self.cell(Column::Name)
    }
}

impl LabId {
    /// The message `<lab>.<part>`.
    pub fn message(self, part: &str) -> Msg {
        Msg::within(self.name(), part)
    }

    /// The heading that the lab is listed under.
    pub fn group(self) -> Msg {
        Msg::within("group", self.cell(Column::Group))
    }

    /// The name of the engine that runs the lab.
    pub fn engine(self) -> &'static str {
        self.cell(Column::Engine)
    }

    fn cell(self, column: Column) -> &'static str {
        let row = TABLE.lines().nth(1 + usize::from(self.0));
        let cell = row.and_then(|row| row.split(',').nth(column as usize));
        cell.unwrap_or_default()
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
