//! What happened in the last clock.

use super::activity::{Access, Activity};
use super::{BspLab, faults};
use lockstep_bsp::{Bsp, Kind};
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, msg};

pub fn sentences(lab: &BspLab, now: &Bsp) -> Vec<Msg> {
    if let Some(fault) = faults::explain(lab, now) {
        return vec![fault.message, msg!("code.step-back")];
    }
    if now.clocks == 0 {
        return vec![msg!("bsp.say.start", elements = now.hardware.elements)];
    }
    let mut sentences = Vec::new();
    if let Some(statement) = now.began
        && !matches!(lab.program.statements[statement].kind, Kind::Assign(..))
    {
        sentences.push(msg!("bsp.say.control", code = lab.code(statement)));
    }
    let activity = Activity::of(now);
    if let Some(fetch) = activity.fetch {
        let doing = msg!("bsp.say.fetch", operand = fetch.pass.operand + 1);
        sentences.push(memory_pass(now, fetch, doing));
    }
    if let Some(store) = activity.store {
        sentences.push(memory_pass(now, store, msg!("bsp.say.store")));
    }
    if let Some(group) = activity.compute {
        sentences.push(msg!("bsp.say.compute", group = group.number));
    }
    if sentences.is_empty() {
        sentences.push(match activity.align_in.or(activity.align_out) {
            Some(access) => msg!("bsp.say.align", group = access.group.number),
            None => msg!("bsp.say.wait"),
        });
    }
    if now.halted() {
        sentences.push(msg!("bsp.say.done", clocks = now.clocks));
    }
    sentences
}

/// Says whether a fetch or a store was a broadcast, was spread over the modules, or conflicted.
fn memory_pass(now: &Bsp, access: Access, doing: Msg) -> Msg {
    let Access { group, pass, later } = access;
    let what = doing.with("group", group.number);
    let passes = pass.nth + 1 + later.len();
    if passes > 1 {
        // Only the busiest modules are still at work in the last pass.
        let last_pass = later.last().unwrap_or(pass);
        let module = now.hardware.module(last_pass.served[0].address);
        return msg!(
            "bsp.say.conflict",
            what,
            module,
            pass = pass.nth + 1,
            passes
        );
    }
    let count = pass.served.len();
    if pass.is_broadcast() {
        msg!("bsp.say.broadcast", what, count)
    } else {
        msg!("bsp.say.spread", what, count)
    }
}
