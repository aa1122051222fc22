//! The vector instructions against time, each with its wait, its start-up and its flow of results.

use super::narration::{cause_label, cause_sentence};
use super::workload::Workload;
use lockstep_protocol::gantt::{Gantt, Link, Span};
use lockstep_protocol::{Arg, Body, Interval, Mark, Msg, Note, Panel, Verdict, Width, msg};
use lockstep_vector::VectorMachine;
use lockstep_vector::timing::Timed;

const SHOWN: usize = 10;
/// In a short run, this many waits are explained under the chart.
const EXPLAINED: usize = 3;

pub fn panel(workload: &Workload, now: &VectorMachine, end: &VectorMachine) -> Panel {
    // A short run is drawn whole from the start, so that the chart holds still.
    let last = end.timer.recent.back();
    let is_short = last.is_none_or(|last| last.number <= SHOWN as u64);
    let timer = if is_short { &end.timer } else { &now.timer };
    let hidden = timer.recent.len().saturating_sub(SHOWN);
    let shown: Vec<&Timed> = timer.recent.iter().skip(hidden).collect();

    let earliest = shown.iter().map(|timed| timed.ready).min();
    let first = if is_short { 0 } else { earliest.unwrap_or(0) };
    let window = Interval::new(first, timer.end().max(first + 1));
    let picture = Body::Gantt(Gantt {
        now: Some(now.clock),
        ..chart(workload, &shown, window)
    });
    let title = msg!("speedup.pipeline.picture");
    Panel {
        notes: latest_waits(workload, &shown, if is_short { EXPLAINED } else { 1 }),
        ..Panel::new("space-time", title, Width::TwoThirds, picture)
    }
}

/// A span is labelled with its length, which is not known until it is over.
pub fn conceal(panel: &mut Panel, now: &VectorMachine) {
    let Body::Gantt(gantt) = &mut panel.body else {
        return;
    };
    for span in &mut gantt.spans {
        if span.time.end > now.clock {
            span.label = "".into();
        }
    }
}

fn chart(workload: &Workload, shown: &[&Timed], window: Interval<u64>) -> Gantt {
    let mut gantt = Gantt::new(Vec::new(), window, msg!("vector.axis"), Vec::new());
    for (lane, timed) in (0..).zip(shown) {
        gantt.lanes.push(Msg::plain(workload.code(timed.demand.pc)));
        gantt.spans.extend(spans(workload, timed, lane));
        for (from, producer) in (0..).zip(shown) {
            if timed.chained.contains(&Some(producer.number)) {
                gantt.links.push(Link {
                    from,
                    to: lane,
                    cycle: timed.start,
                });
            }
        }
    }
    if shown.is_empty() {
        gantt.lanes.push(Msg::plain(""));
    }
    gantt.legend = vec![
        Mark::Waiting.means(msg!("vector.legend.wait")),
        Mark::Written.means(msg!("vector.legend.startup")),
        Mark::Busy.means(msg!("vector.legend.results")),
    ];
    gantt
}

fn spans(workload: &Workload, timed: &Timed, lane: u32) -> Vec<Span> {
    let Timed {
        ready,
        start,
        first,
        end,
        ..
    } = *timed;
    let span = |from, until, label: Arg, mark| Span {
        lane,
        time: Interval::new(from, until),
        label,
        mark,
        job: 2 * timed.number as u32,
        newest: false,
    };
    let waits_for = match timed.cause {
        Some(cause) => Some(cause_label(workload, cause)),
        None if timed.chained[0].is_some() => Some(msg!("vector.short.chain")),
        None => None,
    };
    let mut spans = Vec::new();
    if let Some(label) = waits_for {
        spans.push(span(ready, start, label.into(), Mark::Waiting));
    }
    spans.push(span(start, first, (first - start).into(), Mark::Written));
    spans.push(span(first, end, (end - first).into(), Mark::Busy));
    spans
}

/// Explains the last few waits, oldest first.
fn latest_waits(workload: &Workload, shown: &[&Timed], most: usize) -> Vec<Note> {
    let mut notes = Vec::new();
    for timed in shown {
        let Some(cause) = timed.cause else { continue };
        let code = workload.code(timed.demand.pc);
        let why = cause_sentence(workload, cause);
        let text = msg!("vector.waits", code, start = timed.start, why);
        notes.push(Note::judged(Verdict::Caution, text));
    }
    notes.split_off(notes.len().saturating_sub(most))
}
