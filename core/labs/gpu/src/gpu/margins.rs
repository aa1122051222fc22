//! The notes in the editor's margin, which say what each line of a kernel did over the whole run.

use super::metrics::{self, Line};
use super::wording::{tenths, transactions, whole_percent};
use lockstep_cuda::{Counts, CudaMachine};
use lockstep_protocol::{Margin, Msg, Verdict, msg};

/// A line that uses a smaller share of its lanes gets a caution.
const LOW_LANE_USE: f64 = 0.75;
/// Global accesses are called bad if they use less than this share of the bytes that they move, and
/// also take more than so many transactions each.
const LOW_EFFICIENCY: f64 = 0.6;
const FEW_TRANSACTIONS: f64 = 2.0;

pub fn all(end: &CudaMachine) -> Vec<Margin> {
    let capability = end.settings.device.capability;
    let mut margins = Vec::new();
    for Line { pos, counts } in metrics::lines(end) {
        if pos.file != 0 {
            continue;
        }
        let line = pos.line;
        let remarks = [
            lanes(line, &counts),
            global_memory(line, &counts, capability),
            bank_conflicts(line, &counts),
        ];
        let is_closing_brace = ends_kernel(end, line) && counts.shared.requests == 0;
        if remarks.iter().any(Option::is_some) {
            margins.extend(remarks.into_iter().flatten());
        } else if !is_closing_brace {
            margins.push(Margin {
                line,
                text: Msg::plain(whole_percent(counts.lane_use())),
                verdict: None,
                detail: lane_use(&counts),
            });
        }
    }
    margins
}

fn ends_kernel(end: &CudaMachine, line: u32) -> bool {
    end.kernels.iter().any(|launched| {
        let last = launched.kernel.source().statements.last();
        last.is_some_and(|pos| pos.line == line)
    })
}

fn lane_use(counts: &Counts) -> Msg {
    msg!(
        "gpu.detail.lanes",
        executions = counts.executions,
        lanes = tenths(32.0 * counts.lane_use())
    )
}

fn lanes(line: u32, counts: &Counts) -> Option<Margin> {
    let (text, detail) = if counts.divergences > 0 {
        let detail = msg!(
            "gpu.detail.diverges",
            divergent = counts.divergent_warps,
            warps = counts.warps,
            times = counts.divergences
        );
        (msg!("gpu.margin.diverges"), detail)
    } else if counts.lane_use() < LOW_LANE_USE {
        let share = whole_percent(counts.lane_use());
        (msg!("gpu.margin.lanes", share), lane_use(counts))
    } else {
        return None;
    };
    Some(Margin {
        line,
        text,
        verdict: Some(Verdict::Caution),
        detail,
    })
}

fn global_memory(line: u32, counts: &Counts, capability: u32) -> Option<Margin> {
    let global = counts.global;
    if global.requests == 0 {
        return None;
    }
    let each = transactions(capability, global.per_request());
    let is_wasteful =
        global.efficiency() < LOW_EFFICIENCY && global.per_request() > FEW_TRANSACTIONS;
    Some(Margin {
        line,
        text: each.clone(),
        verdict: is_wasteful.then_some(Verdict::Bad),
        detail: msg!(
            "gpu.detail.global",
            requests = global.requests,
            each,
            used = whole_percent(global.efficiency())
        ),
    })
}

fn bank_conflicts(line: u32, counts: &Counts) -> Option<Margin> {
    let shared = counts.shared;
    if shared.worst <= 1 {
        return None;
    }
    Some(Margin {
        line,
        text: msg!("gpu.margin.conflict", ways = shared.worst),
        verdict: Some(Verdict::Bad),
        detail: msg!(
            "gpu.detail.shared",
            requests = shared.requests,
            passes = shared.cost,
            least = shared.needed
        ),
    })
}
