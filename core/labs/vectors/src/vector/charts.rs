//! Instructions against time: the vector units' space-time chart, and the five scalar stages.

use super::job::Job;
use super::narration::cause;
use lockstep_protocol::diagrams::{Gantt, Mark, Picture, Span};
use lockstep_protocol::{Arg, Msg, Note, Panel, Verdict, Width, msg};
use lockstep_vector::timing::Timed;
use lockstep_vector::{Code, VectorMachine};

const SHOWN: usize = 10;
const EXPLAINED: usize = 3;

pub fn panel(job: &Job, now: &VectorMachine, end: &VectorMachine) -> Panel {
    let chart = if job.program.vector_ops.is_empty() {
        five_stages(job, now)
    } else {
        space_time(job, now, end)
    };
    let headline = if end.fault.is_some() {
        msg!("code.faulty")
    } else {
        msg!("vector.cycles", cycles = end.cycles())
    };
    Panel {
        headline: Some(headline),
        ..chart
    }
}

fn space_time(job: &Job, now: &VectorMachine, end: &VectorMachine) -> Panel {
    // A short run is drawn whole from the start, so that the chart holds still.
    let whole = end
        .timer
        .recent
        .back()
        .is_none_or(|last| last.number <= SHOWN as u64);
    let timer = if whole { &end.timer } else { &now.timer };
    let shown: Vec<&Timed> = timer
        .recent
        .iter()
        .skip(timer.recent.len().saturating_sub(SHOWN))
        .collect();
    let (mut spans, mut links) = (Vec::new(), Vec::new());
    for (lane, timed) in (0..).zip(&shown) {
        let span = |time, label: Arg, mark| Span {
            lane,
            time,
            label,
            mark,
            job: 2 * timed.number as u32,
            newest: false,
        };
        let waits_for = timed
            .cause
            .map(|why| cause(job, why, "short"))
            .or(timed.chained[0].map(|_| msg!("vector.short.chain")));
        spans.extend(
            waits_for.map(|label| span((timed.ready, timed.start), label.into(), Mark::Waiting)),
        );
        spans.push(span(
            (timed.start, timed.first),
            (timed.first - timed.start).into(),
            Mark::Written,
        ));
        spans.push(span(
            (timed.first, timed.end),
            (timed.end - timed.first).into(),
            Mark::Busy,
        ));
        let producers = (0..)
            .zip(&shown)
            .filter(|(_, producer)| timed.chained.contains(&Some(producer.number)));
        links.extend(producers.map(|(from, _)| (from, lane, timed.start)));
    }
    let first = shown
        .iter()
        .map(|timed| timed.ready)
        .min()
        .filter(|_| !whole)
        .unwrap_or(0);
    let mut lanes: Vec<Msg> = shown
        .iter()
        .map(|timed| Msg::plain(job.code(timed.demand.pc)))
        .collect();
    lanes.extend(lanes.is_empty().then(|| Msg::plain("")));
    let gantt = Gantt {
        legend: vec![
            (Mark::Waiting, msg!("vector.legend.wait")),
            (Mark::Written, msg!("vector.legend.startup")),
            (Mark::Busy, msg!("vector.legend.results")),
        ],
        now: Some(now.clock),
        links,
        ..Gantt::new(
            lanes,
            (first, timer.end().max(first + 1)),
            msg!("vector.axis"),
            spans,
        )
    };
    let waits = shown.iter().rev().filter_map(|timed| {
        let text = msg!(
            "vector.waits",
            code = job.code(timed.demand.pc),
            start = timed.start,
            why = cause(job, timed.cause?, "why")
        );
        Some(Note::judged(Verdict::Caution, text))
    });
    let mut notes: Vec<Note> = waits.take(if whole { EXPLAINED } else { 1 }).collect();
    notes.reverse();
    Panel {
        notes,
        ..Panel::new(
            "space-time",
            msg!("speedup.pipeline.picture"),
            Width::TwoThirds,
            Picture::Gantt(gantt).into(),
        )
    }
}

fn five_stages(job: &Job, now: &VectorMachine) -> Panel {
    let (ops, rules) = (&job.program.ops, &job.rules);
    // Backwards from the present: each instruction's slot is where the next one's began, less its own cost.
    let (mut slot, mut next) = (now.counts.scalar_cycles, now.pc);
    let mut issued = Vec::new();
    for pc in now.recent().rev().take(SHOWN) {
        let op = &ops[pc];
        let jumped = op.code != Code::Syscall
            && (next != pc + 1 || matches!(op.code, Code::Jump | Code::JumpRegister));
        let lost = [
            u32::from(op.stalls) * rules.load_stall,
            u32::from(jumped) * rules.branch_stall,
        ]
        .map(u64::from);
        slot = slot.saturating_sub(u64::from(op.weight) + lost[0] + lost[1]);
        issued.insert(0, (pc, slot, lost));
        next = pc;
    }
    let (mut spans, mut lost_before) = (Vec::new(), [0, 0]);
    for (lane, &(pc, slot, lost)) in (0..).zip(&issued) {
        let mut at = slot - lost_before[0] - lost_before[1];
        let [load_use, branch] = std::mem::replace(&mut lost_before, lost);
        let stages = [
            (branch, None),
            (ops[pc].weight.into(), Some("IF")),
            (1, Some("ID")),
            (load_use, None),
            (1, Some("EX")),
            (1, Some("MEM")),
            (1, Some("WB")),
        ];
        for (index, (cycles, name)) in stages
            .into_iter()
            .enumerate()
            .filter(|(_, (cycles, _))| *cycles > 0)
        {
            let stall = || {
                if index == 0 {
                    msg!("vector.short.taken")
                } else {
                    msg!("vector.short.load-use")
                }
            };
            let (label, mark) = name.map_or_else(
                || (stall().into(), Mark::Waiting),
                |name| (name.into(), Mark::Busy),
            );
            spans.push(Span {
                lane,
                time: (at, at + cycles),
                label,
                mark,
                job: lane,
                newest: false,
            });
            at += cycles;
        }
    }
    let first = issued
        .first()
        .map_or(now.counts.scalar_cycles, |&(_, slot, _)| slot);
    let mut lanes: Vec<Msg> = issued
        .iter()
        .map(|&(pc, ..)| Msg::plain(job.code(pc)))
        .collect();
    lanes.resize(SHOWN, Msg::plain(""));
    let gantt = Gantt {
        legend: vec![(Mark::Waiting, msg!("vector.legend.stall"))],
        ..Gantt::new(
            lanes,
            (first, (now.counts.scalar_cycles + 4).max(first + 14)),
            msg!("banks.axis"),
            spans,
        )
    };
    Panel::new(
        "stages",
        msg!("vector.stages"),
        Width::TwoThirds,
        Picture::Gantt(gantt).into(),
    )
}
