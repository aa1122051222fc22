//! The latest scalar instructions going through the five stages, with their stalls.

use super::workload::Workload;
use lockstep_protocol::gantt::{Gantt, Span};
use lockstep_protocol::{Arg, Body, Interval, Mark, Msg, Panel, Width, msg};
use lockstep_vector::{Code, DRAIN_CYCLES, VectorMachine};

const SHOWN: usize = 10;

struct Issue {
    pc: usize,
    /// The cycle of its issue slot.
    slot: u64,
    /// The cycles that it costs the next instruction.
    stalls: Stalls,
}

#[derive(Clone, Copy, Default)]
struct Stalls {
    load_use: u64,
    branch: u64,
}

impl Stalls {
    fn total(self) -> u64 {
        self.load_use + self.branch
    }
}

pub fn panel(workload: &Workload, now: &VectorMachine) -> Panel {
    let issues = latest_issues(workload, now);
    let mut lanes = Vec::new();
    let mut spans = Vec::new();
    let mut suffered = Stalls::default();
    for (lane, issue) in (0..).zip(&issues) {
        lanes.push(Msg::plain(workload.code(issue.pc)));
        spans.extend(stages(workload, issue, suffered, lane));
        suffered = issue.stalls;
    }
    lanes.resize(SHOWN, Msg::plain(""));

    let present = now.counts.scalar_cycles;
    let first = issues.first().map_or(present, |issue| issue.slot);
    let last = present.max(first + SHOWN as u64) + DRAIN_CYCLES;
    let picture = Body::Gantt(Gantt {
        legend: vec![Mark::Waiting.means(msg!("vector.legend.stall"))],
        ..Gantt::new(lanes, Interval::new(first, last), msg!("banks.axis"), spans)
    });
    let title = msg!("vector.stages");
    Panel::new("stages", title, Width::TwoThirds, picture)
}

/// The latest instructions, oldest first. The machine keeps no times for them, so they are worked
/// out backwards from the present: each slot is the next one, less the instruction's own cost.
fn latest_issues(workload: &Workload, now: &VectorMachine) -> Vec<Issue> {
    let mut issues = Vec::new();
    let mut slot = now.counts.scalar_cycles;
    let mut next_pc = now.pc;
    for pc in now.recent().rev().take(SHOWN) {
        let op = &workload.program.ops[pc];
        let jumped = match op.code {
            Code::Syscall => false,
            Code::Jump | Code::JumpRegister => true,
            _ => next_pc != pc + 1,
        };
        let mut stalls = Stalls::default();
        if op.stalls {
            stalls.load_use = workload.rules.load_stall.into();
        }
        if jumped {
            stalls.branch = workload.rules.branch_stall.into();
        }
        slot = slot.saturating_sub(u64::from(op.weight) + stalls.total());
        issues.push(Issue { pc, slot, stalls });
        next_pc = pc;
    }
    issues.reverse();
    issues
}

/// One instruction's way down the pipeline. `suffered` is what the instruction before it cost it.
fn stages(workload: &Workload, issue: &Issue, suffered: Stalls, lane: u32) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut start = issue.slot - suffered.total();
    let mut add = |cycles: u64, label: Arg, mark| {
        if cycles > 0 {
            spans.push(Span {
                lane,
                time: Interval::new(start, start + cycles),
                label,
                mark,
                job: lane,
                newest: false,
            });
        }
        start += cycles;
    };
    let fetches = workload.program.ops[issue.pc].weight.into();
    let taken = msg!("vector.short.taken");
    let load_use = msg!("vector.short.load-use");
    add(suffered.branch, taken.into(), Mark::Waiting);
    add(fetches, "IF".into(), Mark::Busy);
    add(1, "ID".into(), Mark::Busy);
    add(suffered.load_use, load_use.into(), Mark::Waiting);
    for stage in ["EX", "MEM", "WB"] {
        add(1, stage.into(), Mark::Busy);
    }
    spans
}
