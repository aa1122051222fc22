//! What happened in the last clock, or what went wrong.

use super::BspLab;
use super::pictures::{Access, access, computing};
use lockstep_bsp::{Bsp, Fault, Kind, MAX_STATEMENT_WORDS};
use lockstep_parts::Machine;
use lockstep_parts::printer;
use lockstep_protocol::{Diagnostic, Msg, msg};

pub fn sentences(lab: &BspLab, now: &Bsp) -> Vec<Msg> {
    if let Some(fault) = fault(lab, now) {
        return vec![fault.message, msg!("code.step-back")];
    } else if now.clocks == 0 {
        return vec![msg!("bsp.say.start", elements = now.hardware.elements)];
    }
    let mut sentences = Vec::new();
    if let Some(statement) = now
        .began
        .filter(|&statement| !matches!(lab.program.statements[statement].kind, Kind::Assign(..)))
    {
        sentences.push(msg!(
            "bsp.say.control",
            code = lab.source[statement].0.as_str()
        ));
    }
    sentences.extend(access(now, false, 0).map(|fetch| {
        memory(
            now,
            fetch,
            msg!("bsp.say.fetch", operand = fetch.pass.operand + 1),
        )
    }));
    sentences.extend(access(now, true, 0).map(|store| memory(now, store, msg!("bsp.say.store"))));
    sentences.extend(computing(now).map(|group| msg!("bsp.say.compute", group = group.number)));
    if sentences.is_empty() {
        let aligning = access(now, false, 1).or(access(now, true, -1));
        sentences.push(aligning.map_or(msg!("bsp.say.wait"), |access| {
            msg!("bsp.say.align", group = access.group.number)
        }));
    }
    sentences.extend(
        now.halted()
            .then(|| msg!("bsp.say.done", clocks = now.clocks)),
    );
    sentences
}

fn memory(now: &Bsp, access: Access, doing: Msg) -> Msg {
    let Access { group, pass, later } = access;
    let what = doing.with("group", group.number);
    let shared = pass.served.len() > 1
        && pass
            .served
            .iter()
            .all(|served| served.1 == pass.served[0].1);
    match (pass.nth, later.last()) {
        (0, None) if shared => msg!("bsp.say.broadcast", what, count = pass.served.len()),
        (0, None) => msg!("bsp.say.spread", what, count = pass.served.len()),
        (nth, last) => {
            let module = now.hardware.module(last.unwrap_or(pass).served[0].1);
            msg!(
                "bsp.say.conflict",
                what,
                module,
                pass = nth + 1,
                passes = nth + 1 + later.len()
            )
        }
    }
}

pub fn fault(lab: &BspLab, machine: &Bsp) -> Option<Diagnostic> {
    let (statement, fault) = machine.fault?;
    let (code, problem) = match fault {
        Fault::Subscript {
            array,
            index,
            length,
        } => (
            "out-of-bounds",
            msg!(
                "bsp.fault.subscript",
                name = lab.program.arrays[array].name.as_str(),
                index,
                last = length - 1
            ),
        ),
        Fault::Stride(stride) => ("bad-stride", msg!("bsp.fault.stride", stride)),
        Fault::Lengths(one, other) => ("length-mismatch", msg!("bsp.fault.lengths", one, other)),
        Fault::Exchange(distance, length) => {
            ("bad-route", msg!("bsp.fault.exchange", distance, length))
        }
        Fault::Undefined(index) => ("arithmetic", msg!("bsp.fault.undefined", index)),
        Fault::TooLong => (
            "limit",
            msg!(
                "bsp.fault.too-long",
                clocks = machine.clocks - 1,
                limit = lab.limit
            ),
        ),
        Fault::TooWide => (
            "limit",
            msg!("bsp.fault.too-wide", limit = MAX_STATEMENT_WORDS),
        ),
        Fault::OutputFull => (
            "limit",
            msg!("code.output-full", limit = printer::MAX_VALUES),
        ),
    };
    Some(lab.source[statement].1.fault(code, problem))
}
