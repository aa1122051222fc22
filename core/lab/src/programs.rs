//! The fields and panels that every lab with a program has.

use super::joined;
use crate::fields::{Fields, whole};
use crate::workbench::Arrangement;
use lockstep_parts::printer::Printer;
use lockstep_protocol::{
    Arg, Body, Control, Diagnostic, Edit, Keyword, Msg, Panel, Syntax, Table, Width, msg, number,
};
use lockstep_typed as typed;

const MAX_BREAKPOINTS: usize = 100;
const LAST_LINE: u32 = 1 << 20;
const TABLE_VALUES: usize = 1 << 16;

/// Declares the program, its breakpoints and its workbench. Returns the program's text.
pub fn declare(
    syntax: Syntax,
    fields: &mut Fields,
    default: &str,
    keywords: Vec<Keyword>,
    arrangement: &Arrangement,
) -> String {
    fields.workbench = Some(arrangement.workbench());
    fields.lens.breakpoints = fields
        .field(Edit::BREAKPOINTS)
        .lens()
        .label(msg!("code.breakpoints"))
        .folded()
        .parsed(Control::List, parse_breakpoints);
    fields
        .field(Edit::PROGRAM)
        .label(msg!("code.program"))
        .program(default, syntax, keywords)
}

/// Declares a C program. Returns its text, and its other files: sources, headers and data.
pub fn declare_c(
    syntax: Syntax,
    fields: &mut Fields,
    default: &str,
    keywords: Vec<Keyword>,
    arrangement: &Arrangement,
) -> (String, Vec<typed::File>) {
    let program = declare(syntax, fields, default, keywords, arrangement);
    let files = fields
        .field(Edit::FILES)
        .label(msg!("files.label"))
        .parsed(Control::Files, typed::files);
    (program, files)
}

fn parse_breakpoints(text: &str) -> Result<Vec<u32>, Diagnostic> {
    let mut lines = Vec::new();
    for item in typed::items(text, |_| false) {
        lines.push(whole(item.text, 1..=LAST_LINE)?);
        if lines.len() > MAX_BREAKPOINTS {
            let message = msg!("input.too-many", limit = MAX_BREAKPOINTS);
            return Err(Diagnostic::error("limit", message));
        }
    }
    Ok(lines)
}

/// What a teaching machine printed, as the API's `stdout`.
pub fn stdout(printer: &Printer) -> String {
    let mut text = String::new();
    for line in printer.lines() {
        text += &joined(line.iter().map(|&value| number::exact(value)), " ");
        text.push('\n');
    }
    text
}

/// A table of a program's results, with `across` values in a row.
pub fn table_panel(id: &'static str, title: Msg, values: &[f64], across: usize) -> Panel {
    let shown = &values[..values.len().min(TABLE_VALUES)];
    let body = Body::Table(table(shown, across.min(values.len()).max(1)));
    let mut panel = Panel::new(id, title, Width::Full, body);
    if shown.len() < values.len() {
        let note = msg!("code.truncated", shown = shown.len(), all = values.len());
        panel.notes.push(note.into());
    }
    panel
}

/// Each row starts with the index of its first value.
fn table(values: &[f64], across: usize) -> Table {
    let mut columns = vec![msg!("code.index")];
    for column in 0..across {
        columns.push(Msg::plain(format!("+{column}")));
    }
    let mut rows = Vec::new();
    for (index, values) in values.chunks(across).enumerate() {
        let mut cells = vec![Arg::from(index * across)];
        for &value in values {
            cells.push(Msg::datum(value).into());
        }
        cells.resize(1 + across, Arg::from(""));
        rows.push(cells);
    }
    Table {
        columns,
        rows,
        row_per_step: false,
    }
}
