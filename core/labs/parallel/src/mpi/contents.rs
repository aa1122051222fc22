//! One message: its envelope, its values and its time.

use super::MpiProgram;
use super::config::MESSAGE;
use super::wording::{duration, with_envelope};
use crate::common::reset;
use lockstep_cc::extended;
use lockstep_lab::lens::Lens;
use lockstep_labs_c::values;
use lockstep_mpi::{Effect, Envelope, Family, LoggedMessage, MpiMachine, Payload, widened};
use lockstep_protocol::{Body, Edit, Msg, Note, Panel, Variable, Width, msg};

const MOST_VALUES: usize = 24;
const MOST_LABEL_CHARACTERS: usize = 9;

/// The message that was clicked, or else the one that this step received, or else the last to be
/// sent. It is looked up in the log of `drawn`.
pub fn message_in_focus<'a>(
    now: &MpiMachine,
    drawn: &'a MpiMachine,
    lens: &Lens,
) -> Option<&'a LoggedMessage> {
    let log = &drawn.world.network.log;
    if let Some(number) = lens.message
        && let Some(clicked) = log.message(number.into())
    {
        return Some(clicked);
    }
    if let Some(step) = &now.latest
        && let Effect::Received(envelope) = &step.effect
    {
        return log.message(envelope.number);
    }
    log.message(now.world.network.messages_sent.max(1))
}

pub fn panel(model: &MpiProgram, now: &MpiMachine, message: &LoggedMessage, lens: &Lens) -> Panel {
    let envelope = &message.envelope;
    let mut note = Note::from(summary(model, now, envelope))
        .offering(msg!("mpi.message.to-send"), vec![Edit::step(envelope.step)]);
    if let Some(step) = message.received_in_step {
        note = note.offering(msg!("mpi.message.to-receive"), vec![Edit::step(step)]);
    }
    if lens.message.is_some() {
        note = note.offering(msg!("mpi.message.follow"), vec![reset(MESSAGE)]);
    }

    let body = Body::Variables(vec![Variable {
        name: format!("{} → {}", envelope.from.0, envelope.to.0),
        value: Some(format!("{{{}}}", first_values(envelope).join(", "))),
        changed: false,
    }]);
    let title = with_envelope(msg!("mpi.message"), envelope);
    let mut panel = Panel::new("message", title, Width::Half, body);
    panel.notes.push(note);
    panel
}

/// Says which call sent the message, and how its time follows from the network's figures.
fn summary(model: &MpiProgram, now: &MpiMachine, envelope: &Envelope) -> Msg {
    let settings = &now.world.settings;
    let sentence = if envelope.pattern.is_collective() {
        msg!("mpi.message.part")
    } else {
        msg!("mpi.message.own")
    };
    model
        .with_call(with_envelope(sentence, envelope), envelope.site)
        .with("latency", duration(settings.latency))
        .with("bandwidth", settings.bandwidth)
        .with("time", duration(settings.transit(envelope.items.bytes())))
}

/// The start of a message, in few enough characters to travel along its arrow.
pub fn label(envelope: &Envelope) -> String {
    let values = first_values(envelope).join(", ");
    match values.char_indices().nth(MOST_LABEL_CHARACTERS) {
        Some((end, _)) => [&values[..end], "…"].concat(),
        None => values,
    }
}

/// Characters are shown as one string, and a value that was never set as `?`.
fn first_values(envelope: &Envelope) -> Vec<String> {
    let preview = &envelope.preview;
    let mut shown = Vec::new();
    let mut offset = 0;
    for run in envelope.items.runs() {
        let scalar = run.basic.scalar;
        let size = run.basic.size() as usize;
        let run_end = offset + run.count as usize * size;
        while offset < run_end {
            if shown.len() == MOST_VALUES || offset + size > preview.bytes.len() {
                shown.push("…".to_owned());
                return shown;
            }
            if !preview.is_set(offset) {
                shown.push("?".to_owned());
                offset += size;
            } else if run.basic.family == Family::Text {
                shown.push(quoted(preview, offset, run_end));
                offset = run_end;
            } else if run.basic.family == Family::Extended {
                let rounded = extended::to_scalar(scalar, preview.extended(offset));
                shown.push(values::scalar(scalar, rounded));
                offset += size;
            } else {
                let bits = widened(scalar, preview.bits(offset, size));
                shown.push(values::scalar(scalar, bits));
                offset += size;
            }
        }
    }
    shown
}

/// The string among these bytes of the message, as far as its zero or the end of the preview.
fn quoted(preview: &Payload, start: usize, end: usize) -> String {
    let bytes = &preview.bytes[start..end.min(preview.bytes.len())];
    let zero = bytes.iter().position(|&byte| byte == 0);
    let text = String::from_utf8_lossy(&bytes[..zero.unwrap_or(bytes.len())]);
    if zero.is_none() && end > preview.bytes.len() {
        format!("\"{text}…\"")
    } else {
        format!("\"{text}\"")
    }
}
