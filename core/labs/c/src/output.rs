//! What the whole run printed.

use lockstep_protocol::{
    Body, Diagnostic, MOST_OUTPUT_BYTES, Note, Panel, Printed, Verdict, Width, msg,
};
use lockstep_typed::excerpt;
use lockstep_vm::libc::Console;
use std::ops::Range;

/// Warns if the program found no input, or came to a stop in it with numbers still to come.
pub fn input_warning(console: &Console, input: &[u8]) -> Option<Diagnostic> {
    if console.starved && input.is_empty() {
        return Some(Diagnostic::warning("no-input", msg!("c.output.starved")));
    }
    let rest = console.refused()?;
    if !rest.iter().any(u8::is_ascii_digit) {
        return None;
    }
    let taken = &input[..input.len() - rest.len()];
    let line = 1 + taken.iter().filter(|&&byte| byte == b'\n').count();
    let rest_of_line = rest.split(|&byte| byte == b'\n').next()?;
    let text = excerpt(&String::from_utf8_lossy(rest_of_line));
    Some(Diagnostic::warning(
        "unread-input",
        msg!("c.output.unread", line = line.to_string(), text),
    ))
}

/// Shows the output, or the start and the end of a long one. `held` has been printed, but has not
/// reached the console.
pub fn panel(
    console: &Console,
    held: &[u8],
    warnings: Vec<Diagnostic>,
    status: Option<i32>,
) -> Panel {
    let half = MOST_OUTPUT_BYTES / 2;
    let left_out = half..console.written.saturating_sub(half).max(half);
    let held = &held[..held.len().min(half)];
    let printed = abridged(console.chunks().chain([(held, false)]), &left_out);

    let mut notes = Vec::new();
    for warning in warnings {
        notes.push(Note::judged(Verdict::Caution, warning.message));
    }
    if !left_out.is_empty() {
        notes.push(msg!("c.output.cut", bytes = left_out.len()).into());
    }
    if printed.is_empty() {
        notes.push(msg!("c.output.none").into());
    }
    if let Some(status) = status
        && status != 0
    {
        notes.push(Note::judged(Verdict::Caution, msg!("c.step.ended", status)));
    }
    let body = Body::Output(printed);
    Panel {
        notes,
        ..Panel::new("output", msg!("code.output"), Width::Half, body)
    }
}

/// What a run that is under way has printed.
pub fn so_far(console: &Console) -> Panel {
    panel(console, &[], Vec::new(), None)
}

/// Joins the chunks that follow each other on one stream, with an ellipsis in place of the bytes
/// that are left out.
fn abridged<'a>(
    chunks: impl Iterator<Item = (&'a [u8], bool)>,
    left_out: &Range<usize>,
) -> Vec<Printed> {
    // A character may straddle two chunks, so they are joined as bytes.
    let mut runs: Vec<(Vec<u8>, bool)> = Vec::new();
    let mut position = 0;
    for (bytes, stderr) in chunks {
        let chunk = position..position + bytes.len();
        position = chunk.end;
        let within = |edge: usize| edge.clamp(chunk.start, chunk.end) - chunk.start;
        let mut kept = bytes[..within(left_out.start)].to_vec();
        if !left_out.is_empty() && chunk.contains(&left_out.start) {
            kept.extend("\n…\n".as_bytes());
        }
        kept.extend(&bytes[within(left_out.end)..]);
        match runs.last_mut() {
            Some((run, stream)) if *stream == stderr => run.extend(kept),
            _ if kept.is_empty() => {}
            _ => runs.push((kept, stderr)),
        }
    }
    let decode = |(bytes, stderr): (Vec<u8>, bool)| Printed {
        text: String::from_utf8_lossy(&bytes).into_owned(),
        stderr,
    };
    runs.into_iter().map(decode).collect()
}
