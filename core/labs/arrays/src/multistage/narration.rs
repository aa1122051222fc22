//! What a stage did, and one request's way in words.

use super::design::Design;
use super::requests::arrow;
use super::rounds::{Moment, Multistage};
use crate::network::notation::binary;
use lockstep_protocol::{Msg, Note, Panel, Verdict, Width, msg};
use lockstep_switching::fabric::{Control, Fabric, Kind};
use lockstep_switching::routing::{Clash, Request, Round, Trail};

/// The signals of more lines than this are left to the table.
const MOST_SPELLED: u32 = 16;

pub fn sentences(model: &Multistage, step: u32) -> Vec<Msg> {
    let Moment { round, reached } = model.moment(step);
    let Some(stage) = reached.checked_sub(1) else {
        return vec![opening(model)];
    };
    let mut sentences = Vec::new();
    if model.blocked()
        && let Some(pass) = model.pass_of(round)
    {
        let passes = model.schedule.passes.len();
        sentences.push(msg!("multistage.say.pass", pass, passes));
    }
    // Only the first round can have clashes.
    let clashes = model.first_round.clashes.iter();
    let mut clashes = clashes.filter(|clash| clash.stage == stage);
    if round == 0
        && let Some(first) = clashes.next()
    {
        sentences.push(clash(model, first));
        let more = clashes.count();
        if more > 0 {
            sentences.push(msg!("multistage.say.more", more));
        }
    } else {
        sentences.push(rule(model, stage));
    }
    sentences
}

fn opening(model: &Multistage) -> Msg {
    if model.by_hand {
        msg!("multistage.say.set")
    } else {
        msg!("multistage.say.start", count = model.requests.len())
    }
}

/// How a stage's switches decide.
fn rule(model: &Multistage, stage: u32) -> Msg {
    let fabric = &model.design.fabric;
    let rule = if model.by_hand {
        msg!("multistage.say.obey")
    } else if fabric.kind == Kind::Crossbar {
        msg!("multistage.say.crosspoints")
    } else if fabric.chooses_halves(stage) {
        msg!("multistage.say.halves")
    } else if fabric.control == Control::Unit {
        msg!("multistage.say.tag")
    } else {
        msg!("multistage.say.xor")
    };
    rule.with("stage", model.design.stage_number(stage))
        .with("bit", fabric.bit(stage))
}

/// Says what two requests fought over.
pub fn clash(model: &Multistage, clash: &Clash) -> Msg {
    let fabric = &model.design.fabric;
    let why = if fabric.kind == Kind::Crossbar {
        msg!("multistage.clash.output")
    } else if fabric.control != Control::Unit {
        msg!("multistage.clash.signal")
    } else if clash.winner.from == clash.loser.from {
        msg!("multistage.clash.fork")
    } else if fabric.broadcasts || winner_took_line(&model.first_round, clash) {
        msg!("multistage.clash.line")
    } else {
        msg!("multistage.clash.setting")
    };
    why.with("stage", model.design.stage_number(clash.stage))
        .with("switch", model.design.switch_of(clash))
        .with("port", port(clash.wanted >> fabric.bit(clash.stage) & 1))
        .with("winner", arrow(clash.winner))
        .with("loser", arrow(clash.loser))
}

/// Whether the winner left by the very line that the loser wanted.
fn winner_took_line(round: &Round, clash: &Clash) -> bool {
    let mut trails = round.trails.iter();
    let winner = trails.find(|trail| trail.request == clash.winner);
    winner.is_some_and(|trail| trail.lines.get(clash.stage as usize + 1) == Some(&clash.wanted))
}

fn port(bit: u32) -> Msg {
    if bit == 0 {
        msg!("multistage.upper")
    } else {
        msg!("multistage.lower")
    }
}

/// One request's way, with a sentence for each stage. A sentence gets its tick or its cross once
/// the round has passed that stage.
pub fn way(model: &Multistage, round: &Round, reached: u32, trail: Option<&Trail>) -> Panel {
    let Some(trail) = trail else {
        let title = msg!("multistage.request-none");
        return Panel::of_notes("request", title, Width::Third, Vec::new());
    };
    let fabric = &model.design.fabric;
    let has_switches = fabric.kind != Kind::Crossbar;
    let mut notes = Vec::new();
    if has_switches {
        notes.push(routing_tag(fabric, trail.request).into());
    }
    for stage in 0..fabric.stages().min(trail.lines.len() as u32) {
        let mut note = outcome(model, round, trail, stage);
        if stage >= reached {
            note.verdict = None;
        }
        notes.push(note);
    }
    if has_switches && fabric.lines() <= MOST_SPELLED && round.clashes.is_empty() {
        let signals = model.design.spell(&round.signals).replace(',', ", ");
        notes.push(msg!("multistage.way.signals", signals).into());
    }
    let title = msg!("multistage.request", request = arrow(trail.request));
    Panel::of_notes("request", title, Width::Third, notes)
}

/// A switch of its own reads the destination. A shared signal reads source XOR destination.
fn routing_tag(fabric: &Fabric, request: Request) -> Msg {
    let from = binary(request.from, fabric.bits);
    let to = binary(request.to, fabric.bits);
    if fabric.control == Control::Unit {
        return msg!("multistage.way.tag", from, to);
    }
    let word = binary(request.from ^ request.to, fabric.bits);
    msg!("multistage.way.xor", from, to, word)
}

/// Whether a request got through a stage, and how.
fn outcome(model: &Multistage, round: &Round, trail: &Trail, stage: u32) -> Note {
    let stops_it = |clash: &&Clash| clash.loser == trail.request && clash.stage == stage;
    let Some(lost) = round.clashes.iter().find(stops_it) else {
        return Note::judged(Verdict::Good, hop(&model.design, trail, stage));
    };
    let text = match model.design.fabric.kind {
        Kind::Crossbar => clash(model, lost),
        _ => msg!(
            "multistage.way.blocked",
            stage = model.design.stage_number(stage),
            winner = arrow(lost.winner)
        ),
    };
    Note::judged(Verdict::Bad, text)
}

fn hop(design: &Design, trail: &Trail, stage: u32) -> Msg {
    let fabric = &design.fabric;
    let line = trail.lines[stage as usize];
    let next = trail.lines[stage as usize + 1];
    if fabric.kind == Kind::Crossbar {
        return msg!("multistage.way.crosspoint", row = line, column = next);
    }
    let value = next >> fabric.bit(stage) & 1;
    let text = if fabric.chooses_halves(stage) {
        msg!("multistage.way.half")
    } else {
        msg!("multistage.way.bit", bit = fabric.bit(stage), value)
    };
    text.with("stage", design.stage_number(stage))
        .with("port", port(value))
        .with("line", design.line_name(stage, next).to_string())
}
