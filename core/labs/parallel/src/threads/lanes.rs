//! A lane for each thread, against time.

use super::config::WINDOW;
use super::thread;
use lockstep_lab::lens::Lens;
use lockstep_labs_c::time::{Unit, unit_for};
use lockstep_protocol::timelines::{Arrow, Flag, Lane, MOST_SHAPES, Span, Timelines};
use lockstep_protocol::{Edit, Mark, Msg, Note, Panel, Width, msg};
use lockstep_threads::ThreadMachine;
use lockstep_threads::log::{Cause, Entry};
use lockstep_vm::fault::Fault;

/// In the order of `Activity`.
pub const ACTIVITIES: [(&str, Mark); 5] = [
    ("working", Mark::Busy),
    ("holding", Mark::Written),
    ("awaiting-lock", Mark::Held),
    ("awaiting-others", Mark::Waiting),
    ("asleep", Mark::Masked),
];
/// More than this at once would be a smear.
const COMFORTABLE: usize = 400;

pub fn activity(index: usize) -> Msg {
    Msg::within("threads.activity", ACTIVITIES[index].0)
}

/// The times shown: the page of the run that `time` is on.
fn window(end: &ThreadMachine, time: u64, lens: &Lens) -> (u64, u64) {
    let mut ends = end.log.entries().map(|entry| entry.time().1);
    let (count, last) = (
        ends.clone().count(),
        if end.log.is_full() {
            ends.next_back().unwrap_or(0)
        } else {
            end.time
        },
    );
    let pages = count
        .div_ceil(COMFORTABLE.max(6 * end.workers.len()))
        .max(1) as u64;
    let length = lens
        .cycles
        .unwrap_or(last.div_ceil(pages))
        .clamp(1, last.max(1));
    let start = (time / length * length).min(last.max(1) - length);
    (start, start + length)
}

pub fn panel(now: &ThreadMachine, end: &ThreadMachine, lens: &Lens) -> Panel {
    let (start, stop) = window(end, now.time, lens);
    let Unit {
        nanoseconds: scale,
        symbol: unit,
        ..
    } = unit_for(stop - start);
    let at = |time: u64| time as f64 / scale;
    let (mut spans, mut arrows, mut used, mut left_out) = (Vec::new(), Vec::new(), [false; 5], 0);
    for entry in end
        .log
        .entries()
        .filter(|entry| entry.time().1 >= start && entry.time().0 <= stop)
    {
        match *entry {
            _ if spans.len().max(arrows.len()) == MOST_SHAPES => left_out += 1,
            Entry::Span {
                thread: who,
                activity: kind,
                time,
                step,
                line,
            } => {
                used[kind as usize] = true;
                let (what, length) = (activity(kind as usize), time.1 - time.0);
                let detail = msg!(
                    "threads.span",
                    who = thread(who.into()),
                    what,
                    length,
                    line = line.to_string()
                );
                let (time, mark, edits) = (
                    (at(time.0), at(time.1)),
                    ACTIVITIES[kind as usize].1,
                    vec![Edit::step(step)],
                );
                spans.push(Span {
                    lane: who.into(),
                    time,
                    mark,
                    owner: None,
                    label: None,
                    detail,
                    edits,
                });
            }
            Entry::Arrow {
                from,
                to,
                cause,
                step,
            } => {
                let name = ["fork", "join", "lock", "signal", "task"][cause as usize];
                let detail = Msg::within("threads.arrow", name)
                    .with("from", thread(from.0.into()))
                    .with("to", thread(to.0.into()));
                let mark = if cause == Cause::Task {
                    Mark::Moving
                } else {
                    Mark::Plain
                };
                let [from, to] = [from, to].map(|(who, time)| (who.into(), at(time)));
                arrows.push(Arrow {
                    from,
                    to,
                    mark,
                    chosen: false,
                    detail,
                    edits: vec![Edit::step(step)],
                });
            }
        }
    }
    let races = end
        .reports
        .minor
        .iter()
        .filter(|report| matches!(report.fault, Fault::Race { .. }));
    let flags = races.filter_map(|race| {
        let (who, time) = (race.thread?.thread, end.log.time_of_report(race.step)?);
        Some(Flag {
            at: (who, at(time)),
            detail: msg!("threads.race-here"),
            edits: vec![Edit::step(race.step)],
        })
    });
    let lane = |who| Lane {
        label: Msg::plain(format!("T{who}")),
        current: who == now.current,
        edits: vec![Edit::set("thread", who)],
    };
    let picture = Timelines {
        lanes: (0..end.workers.len()).map(lane).collect(),
        window: (at(start), at(stop)),
        axis: msg!("threads.axis.time", unit),
        spans,
        arrows,
        flags: flags.collect(),
        legend: (0..5)
            .filter(|&index| used[index])
            .map(|index| (ACTIVITIES[index].1, activity(index)))
            .collect(),
        now: Some(at(now.time)),
    };
    let note = match () {
        _ if left_out > 0 => Some(msg!("threads.lanes.crowded")),
        _ if end.log.is_full() && now.time > stop => Some(msg!("threads.lanes.only-start")),
        _ => (stop - start < end.time).then(|| msg!("threads.lanes.part")),
    };
    let zoom = |length: u64| vec![Edit::set(WINDOW, length.max(1))];
    let notes = note.map(|text| {
        Note::from(text)
            .offering(msg!("threads.zoom-in"), zoom((stop - start) / 4))
            .offering(
                msg!("threads.zoom-out"),
                zoom((stop - start).saturating_mul(4).min(1 << 52)),
            )
    });
    let headline = Some(msg!("threads.lanes.headline", time = at(end.time), unit));
    Panel {
        headline,
        notes: Vec::from_iter(notes),
        ..Panel::new(
            "lanes",
            msg!("threads.lanes"),
            Width::BesideEditor,
            picture.into(),
        )
    }
}
