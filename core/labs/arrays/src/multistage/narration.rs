//! What a stage did, and one request's way in words.

use super::{Multistage, arrow};
use crate::network::binary;
use lockstep_lab::lens::Lens;
use lockstep_protocol::{Msg, Note, Panel, Verdict, Width, msg};
use lockstep_switching::fabric::{Control, Kind};
use lockstep_switching::routing::{Clash, Round, Trail};

/// The signals of more lines than this are left to the table.
const MOST_SPELLED: u32 = 16;

pub fn sentences(model: &Multistage, step: u32) -> Vec<Msg> {
    let ((round, reached), fabric) = (model.place(step), &model.design.fabric);
    let Some(stage) = reached.checked_sub(1) else {
        return vec![if model.by_hand {
            msg!("multistage.say.set")
        } else {
            msg!("multistage.say.start", count = model.requests.len())
        }];
    };
    let rule = match fabric.kind {
        _ if model.by_hand => msg!("multistage.say.obey"),
        Kind::Crossbar => msg!("multistage.say.crosspoints"),
        Kind::Benes if stage + 1 < fabric.bits => msg!("multistage.say.halves"),
        _ if fabric.control != Control::Unit => msg!("multistage.say.xor"),
        _ => msg!("multistage.say.tag"),
    };
    let rule = rule
        .with("stage", model.design.stage_number(stage))
        .with("bit", fabric.bit(stage));
    let pass = model.pass_of(round).filter(|_| model.blocked());
    let mut sentences = Vec::from_iter(pass.map(|pass| {
        msg!(
            "multistage.say.pass",
            pass,
            passes = model.schedule.passes.len()
        )
    }));
    let mut clashes = model
        .first
        .clashes
        .iter()
        .filter(|clash| round == 0 && clash.stage == stage);
    match clashes.next() {
        Some(first) => {
            sentences.push(clash(model, first));
            sentences.extend(
                Some(clashes.count())
                    .filter(|&more| more > 0)
                    .map(|more| msg!("multistage.say.more", more)),
            );
        }
        None => sentences.push(rule),
    }
    sentences
}

pub fn clash(model: &Multistage, clash: &Clash) -> Msg {
    let (fabric, stage) = (&model.design.fabric, clash.stage);
    let why = match fabric.kind {
        Kind::Crossbar => msg!("multistage.clash.output"),
        _ if fabric.control != Control::Unit => msg!("multistage.clash.signal"),
        _ if clash.winner.from == clash.loser.from => msg!("multistage.clash.fork"),
        _ if fabric.broadcasts || is_taken(model, clash) => msg!("multistage.clash.line"),
        _ => msg!("multistage.clash.setting"),
    };
    why.with("stage", model.design.stage_number(stage))
        .with("switch", model.switch_of(clash))
        .with("port", port(clash.wanted >> fabric.bit(stage) & 1))
        .with("winner", arrow(clash.winner))
        .with("loser", arrow(clash.loser))
}

/// The winner left by the very line that the loser wanted.
fn is_taken(model: &Multistage, clash: &Clash) -> bool {
    let winner = model
        .first
        .trails
        .iter()
        .find(|trail| trail.request == clash.winner);
    winner.is_some_and(|trail| trail.lines.get(clash.stage as usize + 1) == Some(&clash.wanted))
}

fn port(bit: u32) -> Msg {
    if bit == 0 {
        msg!("multistage.upper")
    } else {
        msg!("multistage.lower")
    }
}

/// A stage's sentence has a tick once the data is through it.
pub fn followed(model: &Multistage, round: &Round, reached: u32, lens: &Lens) -> Panel {
    let Some(trail) = model.followed(round, lens) else {
        return Panel::of_notes(
            "request",
            msg!("multistage.request-none"),
            Width::Third,
            Vec::new(),
        );
    };
    let (fabric, request) = (&model.design.fabric, trail.request);
    let [from, to] = [request.from, request.to].map(|line| binary(line, fabric.bits));
    let tag = match fabric.control {
        Control::Unit => msg!("multistage.way.tag", from, to),
        _ => msg!(
            "multistage.way.xor",
            from,
            to,
            word = binary(request.from ^ request.to, fabric.bits)
        ),
    };
    let mut notes = Vec::from_iter((fabric.kind != Kind::Crossbar).then(|| tag.into()));
    for stage in 0..(trail.lines.len() as u32).min(fabric.stages()) {
        let (verdict, text) = match round
            .clashes
            .iter()
            .find(|clash| clash.loser == request && clash.stage == stage)
        {
            Some(stopped) if fabric.kind == Kind::Crossbar => (Verdict::Bad, clash(model, stopped)),
            Some(stopped) => (
                Verdict::Bad,
                msg!(
                    "multistage.way.blocked",
                    stage = model.design.stage_number(stage),
                    winner = arrow(stopped.winner)
                ),
            ),
            None => (Verdict::Good, hop(model, trail, stage)),
        };
        notes.push(Note {
            verdict: (stage < reached).then_some(verdict),
            ..text.into()
        });
    }
    if fabric.kind != Kind::Crossbar && fabric.lines() <= MOST_SPELLED && round.clashes.is_empty() {
        let signals = model.design.spell(&round.signals).replace(',', ", ");
        notes.push(msg!("multistage.way.signals", signals).into());
    }
    Panel::of_notes(
        "request",
        msg!("multistage.request", request = arrow(request)),
        Width::Third,
        notes,
    )
}

fn hop(model: &Multistage, trail: &Trail, stage: u32) -> Msg {
    let (design, fabric) = (&model.design, &model.design.fabric);
    let [line, next] = [trail.lines[stage as usize], trail.lines[stage as usize + 1]];
    if fabric.kind == Kind::Crossbar {
        return msg!("multistage.way.crosspoint", row = line, column = next);
    }
    let value = next >> fabric.bit(stage) & 1;
    let chosen = fabric.kind == Kind::Benes && stage + 1 < fabric.bits;
    let text = if chosen {
        msg!("multistage.way.half")
    } else {
        msg!("multistage.way.bit", bit = fabric.bit(stage), value)
    };
    text.with("stage", design.stage_number(stage))
        .with("port", port(value))
        .with("line", design.line_name(stage, next).to_string())
}
