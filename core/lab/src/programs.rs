//! The fields and panels that every lab with a program has.

use super::joined;
use crate::fields::{Fields, whole};
use lockstep_parts::printer::Printer;
use lockstep_protocol::{
    Arg, Body, Control, Diagnostic, Edit, Keyword, Msg, Note, Panel, Syntax, Table, Width, msg,
    number,
};
use lockstep_typed as typed;

const MAX_BREAKPOINTS: usize = 100;
const TABLE_VALUES: usize = 1 << 16;
const PRINTED_LINES: usize = 8;
const PRINTED_VALUES: usize = 24;

/// Declares the program and its breakpoints, and returns its text.
pub fn declare(fields: &mut Fields, default: &str, keywords: Vec<Keyword>) -> String {
    declare_in(Syntax::Assembly, fields, default, keywords)
}

/// The same for C, with the extra files that the program may include, each as its name and its text.
pub fn declare_c(
    syntax: Syntax,
    fields: &mut Fields,
    default: &str,
    keywords: Vec<Keyword>,
) -> (String, Vec<(String, String)>) {
    let program = declare_in(syntax, fields, default, keywords);
    (
        program,
        fields
            .field(Edit::FILES)
            .label(msg!("files.label"))
            .parsed(Control::Files, typed::files),
    )
}

/// Declares a program in any language, with no extra files.
pub fn declare_in(
    syntax: Syntax,
    fields: &mut Fields,
    default: &str,
    keywords: Vec<Keyword>,
) -> String {
    let lines = |text: &str| -> Result<Vec<u32>, Diagnostic> {
        let lines = typed::items(text, |_| false)
            .take(MAX_BREAKPOINTS + 1)
            .map(|item| whole(item.text, 1..=1 << 20));
        let lines: Vec<u32> = lines.collect::<Result<_, _>>()?;
        if lines.len() > MAX_BREAKPOINTS {
            Err(Diagnostic::error(
                "limit",
                msg!("input.too-many", limit = MAX_BREAKPOINTS),
            ))
        } else {
            Ok(lines)
        }
    };
    fields.lens.breakpoints = fields
        .field(Edit::BREAKPOINTS)
        .lens()
        .label(msg!("code.breakpoints"))
        .folded()
        .parsed(Control::List, lines);
    fields
        .field(Edit::PROGRAM)
        .label(msg!("code.program"))
        .program(default, syntax, keywords)
}

pub fn stdout(printer: &Printer) -> String {
    printer
        .lines()
        .map(|line| joined(line.iter().map(|&value| number::exact(value)), " ") + "\n")
        .collect()
}

/// A program's output, `across` values a row, over the last lines that it printed.
pub fn output_panel(
    values: &[f64],
    across: usize,
    printed: Option<&Printer>,
    width: Width,
) -> Panel {
    let across = across.min(values.len()).max(1);
    let row = |(index, values): (usize, &[f64])| {
        let cells = values
            .iter()
            .map(|&value| Arg::from(Msg::datum(value)))
            .chain(std::iter::repeat(Arg::from("")));
        [Arg::from(index * across)]
            .into_iter()
            .chain(cells.take(across))
            .collect()
    };
    let shown = &values[..values.len().min(TABLE_VALUES)];
    let table = Table {
        columns: [msg!("code.index")]
            .into_iter()
            .chain((0..across).map(|column| Msg::plain(format!("+{column}"))))
            .collect(),
        rows: shown.chunks(across).enumerate().map(row).collect(),
        row_per_step: false,
    };
    let mut notes: Vec<Note> = Vec::new();
    for line in printed
        .into_iter()
        .flat_map(|printer| printer.lines().rev().take(PRINTED_LINES))
    {
        let text = joined(
            line.iter()
                .take(PRINTED_VALUES)
                .map(|&value| number::data(value)),
            "  ",
        );
        notes.insert(
            0,
            msg!(
                "code.printed",
                text = text
                    + if line.len() > PRINTED_VALUES {
                        " …"
                    } else {
                        ""
                    }
            )
            .into(),
        );
    }
    notes.extend(
        (shown.len() < values.len())
            .then(|| msg!("code.truncated", shown = shown.len(), all = values.len()).into()),
    );
    if values.is_empty() && notes.is_empty() {
        notes.push(msg!("code.no-output").into());
    }
    let body = if values.is_empty() {
        Body::Empty
    } else {
        Body::Table(table)
    };
    Panel {
        notes,
        ..Panel::new("output", msg!("code.output"), width, body)
    }
}
