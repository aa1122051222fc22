//! One message: its envelope, its values and its time.

use super::job::Job;
use super::{duration, narration};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::values;
use lockstep_mpi::{BASICS, Effect, Envelope, Family, Journey, MpiMachine, widened};
use lockstep_protocol::gpu::Variable;
use lockstep_protocol::{Body, Edit, Note, Panel, Width, msg};

const MOST_VALUES: usize = 24;

/// The one that was clicked, or else the one that this step handled, or else the last to be sent.
pub fn chosen<'a>(now: &MpiMachine, whole: &'a MpiMachine, lens: &Lens) -> Option<&'a Journey> {
    let log = &whole.world.network.log;
    let latest = match &now.latest {
        Some((_, Effect::Received(envelope), _)) => envelope.number,
        _ => now.world.network.messages.max(1),
    };
    lens.message
        .and_then(|number| log.journey(number.into()))
        .or_else(|| log.journey(latest))
}

/// Characters are shown as a string, and a value that was never set as `?`.
fn text(envelope: &Envelope) -> String {
    let (preview, mut shown, mut at) = (&envelope.preview, Vec::new(), 0);
    let is_set = |at: usize| !preview.unset.iter().any(|gap| gap.contains(&(at as u32)));
    'runs: for run in envelope.items.runs() {
        let (_, scalar, family) = BASICS[run.basic];
        let (size, end) = (
            scalar.size() as usize,
            at + run.count as usize * scalar.size() as usize,
        );
        while at < end {
            if shown.len() == MOST_VALUES || at + size > preview.bytes.len() {
                shown.push("…".to_owned());
                break 'runs;
            }
            if family == Family::Text && is_set(at) {
                let bytes = &preview.bytes[at..end.min(preview.bytes.len())];
                let string = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
                let ending = if string.len() == bytes.len() && at + bytes.len() < end {
                    "…"
                } else {
                    ""
                };
                shown.push(["\"", &String::from_utf8_lossy(string), ending, "\""].concat());
                at = end;
                continue;
            }
            let value = values::scalar(scalar, widened(scalar, preview.bits(at, size)));
            shown.push(if is_set(at) { value } else { "?".to_owned() });
            at += size;
        }
    }
    ["{", &shown.join(", "), "}"].concat()
}

pub fn panel(job: &Job, now: &MpiMachine, journey: &Journey, lens: &Lens) -> Panel {
    let (envelope, settings) = (&journey.envelope, &now.world.settings);
    let summary = if envelope.pattern.is_collective() {
        msg!("mpi.message.part")
    } else {
        msg!("mpi.message.own")
    };
    let summary = job.at(narration::about(summary, envelope), envelope.site);
    let summary = summary
        .with("latency", duration(settings.latency))
        .with("bandwidth", settings.bandwidth);
    let mut note =
        Note::from(summary.with("time", duration(settings.transit(envelope.items.bytes()))))
            .offering(msg!("mpi.message.to-send"), vec![Edit::step(envelope.step)]);
    if let Some(step) = journey.received {
        note = note.offering(msg!("mpi.message.to-receive"), vec![Edit::step(step)]);
    }
    if lens.message.is_some() {
        note = note.offering(
            msg!("mpi.message.follow"),
            vec![Edit {
                key: "message".to_owned(),
                value: None,
            }],
        );
    }
    let name = format!("{} → {}", envelope.from, envelope.to);
    let body = Body::Variables(vec![Variable {
        name,
        value: Some(text(envelope)),
        changed: false,
    }]);
    let title = narration::about(msg!("mpi.message"), envelope);
    Panel {
        notes: vec![note],
        ..Panel::new("message", title, Width::BesideEditor, body)
    }
}
