//! The last few instructions against time, which shows the control unit running ahead of the array.

use lockstep_array::ArrayMachine;
use lockstep_protocol::diagrams::{Gantt, Mark, Picture, Span};
use lockstep_protocol::{Panel, Width, msg};

const LEAST_CYCLES: u64 = 40;

pub fn panel(now: &ArrayMachine) -> Panel {
    let mut spans = Vec::new();
    for (age, event) in (0..).zip(now.recent.iter().rev()) {
        let label = now.program.instructions[event.pc].line.to_string();
        let job = (now.counts.instructions as u32).wrapping_sub(age);
        let span = |lane, time, mark| Span {
            lane,
            time,
            label: label.as_str().into(),
            mark,
            job,
            newest: age == 0,
        };
        spans.push(span(
            0,
            (
                event.issued,
                event.issued + u64::from(now.hardware.timing.control),
            ),
            Mark::Busy,
        ));
        spans.extend(event.array_time.map(|time| {
            span(
                1,
                time,
                if event.shift.is_some() {
                    Mark::Moving
                } else {
                    Mark::Busy
                },
            )
        }));
    }
    let first = now.recent.front().map_or(0, |event| event.issued);
    // Before the oldest instruction on show began there, the array was busy with still earlier ones.
    let backlog = now
        .recent
        .iter()
        .find_map(|event| event.array_time.map(|(start, _)| (start, event.issued)));
    if let Some((start, _)) =
        backlog.filter(|&(start, issued)| start > issued + u64::from(now.hardware.timing.control))
    {
        spans.push(Span {
            lane: 1,
            time: (first, start),
            label: "…".into(),
            mark: Mark::Masked,
            job: 0,
            newest: false,
        });
    }
    let gantt = Gantt {
        lanes: vec![msg!("array.control-unit"), msg!("array.pes")],
        window: (first, now.clock.cycles().max(first + LEAST_CYCLES)),
        axis: msg!("array.overlap-axis"),
        spans,
        legend: vec![
            (Mark::Busy, msg!("array.split.compute")),
            (Mark::Moving, msg!("array.split.routing")),
        ],
        links: Vec::new(),
        now: None,
    };
    Panel::new(
        "overlap",
        msg!("array.overlap"),
        Width::Full,
        Picture::Gantt(gantt).into(),
    )
}
