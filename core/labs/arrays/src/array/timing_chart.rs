//! The last few instructions against time, which shows the control unit running ahead of the array.

use lockstep_array::ArrayMachine;
use lockstep_protocol::gantt::{Gantt, Span};
use lockstep_protocol::{Body, Interval, Mark, Panel, Width, msg};

const LEAST_CYCLES: u64 = 40;

const CONTROL_LANE: u32 = 0;
const ARRAY_LANE: u32 = 1;

pub fn panel(now: &ArrayMachine) -> Panel {
    let first = now.recent.front().map_or(0, |event| event.issued);
    let mut spans = instruction_spans(now);
    spans.extend(backlog(now, first));
    let lanes = vec![msg!("array.control-unit"), msg!("array.pes")];
    let window = Interval::new(first, now.clock.cycles().max(first + LEAST_CYCLES));
    let picture = Body::Gantt(Gantt {
        legend: vec![
            Mark::Busy.means(msg!("array.split.compute")),
            Mark::Moving.means(msg!("array.split.routing")),
        ],
        ..Gantt::new(lanes, window, msg!("array.overlap-axis"), spans)
    });
    let title = msg!("array.overlap");
    Panel::new("overlap", title, Width::Full, picture)
}

fn instruction_spans(now: &ArrayMachine) -> Vec<Span> {
    let mut spans = Vec::new();
    for (age, event) in (0..).zip(now.recent.iter().rev()) {
        let line = now.program.instructions[event.pc].line;
        let span = |lane, time, mark| Span {
            lane,
            time,
            label: line.to_string().into(),
            mark,
            job: (now.counts.instructions as u32).wrapping_sub(age),
            newest: age == 0,
        };
        let queued = event.issued + u64::from(now.hardware.timing.control);
        spans.push(span(
            CONTROL_LANE,
            Interval::new(event.issued, queued),
            Mark::Busy,
        ));
        if let Some(time) = event.array_time {
            let mark = match event.shift {
                Some(_) => Mark::Moving,
                None => Mark::Busy,
            };
            spans.push(span(ARRAY_LANE, Interval::new(time.start, time.end), mark));
        }
    }
    spans
}

/// If the oldest array instruction on show had to wait, the array was busy with still earlier ones.
fn backlog(now: &ArrayMachine, first: u64) -> Option<Span> {
    let oldest = now.recent.iter().find(|event| event.array_time.is_some())?;
    let began = oldest.array_time?.start;
    if began <= oldest.issued + u64::from(now.hardware.timing.control) {
        return None;
    }
    Some(Span {
        lane: ARRAY_LANE,
        time: Interval::new(first, began),
        label: "…".into(),
        mark: Mark::Masked,
        job: 0,
        newest: false,
    })
}
