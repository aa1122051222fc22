//! What the whole run printed.

use lockstep_protocol::gpu::{MOST_OUTPUT_BYTES, Printed};
use lockstep_protocol::{Body, Diagnostic, Note, Panel, Verdict, Width, msg};
use lockstep_typed::excerpt;
use lockstep_vm::libc::Console;

/// The program found no input, or came to a stop in it with numbers still to come.
pub fn input_warning(console: &Console, input: &[u8]) -> Option<Diagnostic> {
    if console.starved && input.is_empty() {
        return Some(Diagnostic::warning("no-input", msg!("c.output.starved")));
    }
    let rest = console
        .refused()
        .filter(|rest| rest.iter().any(u8::is_ascii_digit))?;
    let line = 1 + input[..input.len() - rest.len()]
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count();
    let rest_of_line = rest.split(|&byte| byte == b'\n').next()?;
    let text = excerpt(&String::from_utf8_lossy(rest_of_line));
    Some(Diagnostic::warning(
        "unread-input",
        msg!("c.output.unread", line = line.to_string(), text),
    ))
}

/// Of a long output, the start and the end. `held` has been printed, but has not reached the console.
pub fn panel(
    console: &Console,
    held: &[u8],
    warnings: Vec<Diagnostic>,
    status: Option<i32>,
) -> Panel {
    let half = MOST_OUTPUT_BYTES / 2;
    let left_out = half..console.written.saturating_sub(half).max(half);
    let (mut pieces, mut position): (Vec<(Vec<u8>, bool)>, usize) = (Vec::new(), 0);
    for (bytes, stderr) in console
        .chunks()
        .chain([(&held[..held.len().min(half)], false)])
    {
        let [cut, resumed] = [left_out.start, left_out.end]
            .map(|edge| edge.saturating_sub(position).min(bytes.len()));
        let gap: &[u8] = if !left_out.is_empty()
            && (position..position + bytes.len()).contains(&left_out.start)
        {
            "\n…\n".as_bytes()
        } else {
            &[]
        };
        let kept = [&bytes[..cut], gap, &bytes[resumed..]].concat();
        match pieces.last_mut() {
            Some((text, stream)) if *stream == stderr => text.extend(kept),
            _ if kept.is_empty() => {}
            _ => pieces.push((kept, stderr)),
        }
        position += bytes.len();
    }
    let mut notes: Vec<Note> = warnings
        .into_iter()
        .map(|warning| Note::judged(Verdict::Caution, warning.message))
        .collect();
    notes.extend(
        (!left_out.is_empty()).then(|| msg!("c.output.cut", bytes = left_out.len()).into()),
    );
    notes.extend(pieces.is_empty().then(|| msg!("c.output.none").into()));
    notes.extend(
        status
            .filter(|&status| status != 0)
            .map(|status| Note::judged(Verdict::Caution, msg!("c.step.ended", status))),
    );
    let printed = pieces
        .into_iter()
        .map(|(bytes, stderr)| Printed {
            text: String::from_utf8_lossy(&bytes).into_owned(),
            stderr,
        })
        .collect();
    Panel {
        notes,
        ..Panel::new(
            "output",
            msg!("code.output"),
            Width::Half,
            Body::Output(printed),
        )
    }
}
