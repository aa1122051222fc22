//! The network, with one round's requests on their way through it.

use super::signals::SYMBOLS;
use super::{Multistage, arrow, narration};
use crate::network::binary;
use crate::network::pictures::drawn_lines;
use lockstep_lab::lens::Lens;
use lockstep_protocol::schematics::switching::{
    Board, Column, Crossbar, Picture, Switch, Trail, Wiring,
};
use lockstep_protocol::{Edit, Msg, Named, Note, Panel, Width, msg};
use lockstep_switching::fabric::{Control, Kind};
use lockstep_switching::functions::inverse;
use lockstep_switching::routing::{self, Round};

/// Past this there is no room for tags beside the inputs.
const MOST_TAGGED: u32 = 32;

pub fn network(model: &Multistage, round: &Round, step: u32, lens: &Lens) -> Panel {
    let (fabric, (number, reached)) = (&model.design.fabric, model.place(step));
    let chosen = model
        .followed(round, lens)
        .map_or(0, |trail| trail.request.from);
    let picture = match fabric.kind {
        Kind::Crossbar => {
            let point = |trail: &routing::Trail| {
                (
                    trail.request.from as u16,
                    trail.request.to as u16,
                    (reached > 0).then_some(trail.lines.len() > 1),
                )
            };
            Picture::Crossbar(Crossbar {
                lines: fabric.lines(),
                chosen,
                points: round.trails.iter().map(point).collect(),
            })
        }
        _ => Picture::Wiring(wiring(model, round, step, chosen)),
    };
    let name = Msg::within("multistage.network", fabric.kind.name());
    let title = match model.pass_of(number) {
        None => msg!("multistage.title-try", name),
        Some(pass) if model.blocked() => msg!("multistage.title-pass", name, pass),
        Some(_) => name,
    };
    let hint = match fabric.kind {
        Kind::Crossbar => None,
        _ if fabric.lines() > Wiring::MOST_DRAWN => Some(msg!("multistage.sample")),
        _ => Some(msg!("multistage.hint")),
    };
    Panel {
        headline: Some(headline(model)),
        notes: Vec::from_iter(hint.map(Note::from)),
        ..Panel::new("network", title, Width::TwoThirds, picture.into())
    }
}

fn headline(model: &Multistage) -> Msg {
    let (passes, fabric) = (model.schedule.passes.len(), &model.design.fabric);
    match () {
        _ if passes > model.schedule.bound => msg!("multistage.answer.at-most", passes),
        _ if model.blocked() => msg!("multistage.answer.blocks", passes),
        _ if fabric.control == Control::Stage => {
            msg!(
                "multistage.answer.word",
                word = model.design.spell(&model.first.signals)
            )
        }
        _ if !model.by_hand => msg!("multistage.answer.passes"),
        _ if model.permutation().is_some() => msg!("multistage.answer.permutation"),
        _ => msg!("multistage.answer.broadcast"),
    }
}

fn wiring(model: &Multistage, round: &Round, step: u32, chosen: u32) -> Wiring {
    let (fabric, reached) = (&model.design.fabric, model.place(step).1);
    let (lines, stages, drawn) = (
        fabric.lines(),
        fabric.stages(),
        drawn_lines(fabric.lines(), chosen),
    );
    let trail = |trail: &routing::Trail| {
        let through = |stage: u32| {
            let [enters, leaves] = [stage, stage + 1].map(|after| {
                trail
                    .lines
                    .get(after as usize)
                    .map(|&line| position(model, stage, line))
            });
            Some((enters?, if stage == stages { enters } else { leaves }))
        };
        Trail {
            from: trail.request.from as u16,
            way: (0..=stages).map_while(through).collect(),
            detail: Msg::plain(arrow(trail.request)),
        }
    };
    let mut own = round
        .trails
        .iter()
        .filter(|trail| trail.request.from == chosen);
    let (first_chosen, sparse) = (
        own.next().map(|trail| trail.request),
        round.trails.len() <= 2 * Wiring::MOST_DRAWN as usize,
    );
    // A broadcast has many trails from one input, so the sample is taken by output.
    let shown = |trail: &&routing::Trail| {
        sparse || drawn(trail.request.to) || Some(trail.request) == first_chosen
    };
    let tag = |input: u32| {
        let mut own = round
            .trails
            .iter()
            .filter(|trail| trail.request.from == input)
            .map(|trail| trail.request.to);
        match (own.next(), own.next()) {
            (Some(to), None) if fabric.control == Control::Unit => binary(to, fabric.bits),
            (Some(to), None) => binary(input ^ to, fabric.bits),
            (Some(_), Some(_)) => "*".repeat(fabric.bits as usize),
            _ => String::new(),
        }
    };
    let reading = reached
        .checked_sub(1)
        .filter(|&stage| fabric.kind != Kind::Benes || stage + 1 >= fabric.bits);
    let board = Board {
        signals: if lines <= Wiring::MOST_DRAWN {
            model.design.spell(&round.signals).replace('-', "0")
        } else {
            String::new()
        },
        symbols: SYMBOLS[..if fabric.broadcasts { 4 } else { 2 }].to_owned(),
        edits: vec![Edit::set("mode", "switches")],
    };
    Wiring {
        lines,
        columns: (0..=stages)
            .map(|stage| column(model, round, stage, reached))
            .collect(),
        trails: round.trails.iter().filter(shown).map(trail).collect(),
        reached,
        chosen,
        tags: (0..lines)
            .filter(|_| !model.by_hand && lines <= MOST_TAGGED)
            .map(tag)
            .collect(),
        reading: reading.map(|stage| fabric.bits - 1 - fabric.bit(stage)),
        board: Some(board),
        key: step,
    }
}

/// The outputs count as one more stage.
fn position(model: &Multistage, stage: u32, line: u32) -> u16 {
    let fabric = &model.design.fabric;
    (if stage < fabric.stages() {
        fabric.position(stage, line)
    } else {
        line
    }) as u16
}

fn column(model: &Multistage, round: &Round, stage: u32, reached: u32) -> Column {
    let (design, fabric) = (&model.design, &model.design.fabric);
    let (is_stage, drawn) = (
        stage < fabric.stages(),
        if fabric.lines() <= Wiring::MOST_DRAWN {
            fabric.lines()
        } else {
            0
        },
    );
    let lines_at = |stage: u32| {
        inverse(
            &(0..drawn)
                .map(|line| position(model, stage, line).into())
                .collect::<Vec<_>>(),
        )
    };
    let (before, own) = (
        stage
            .checked_sub(1)
            .map_or_else(|| (0..drawn).collect(), lines_at),
        lines_at(stage),
    );
    let clashes = || {
        round
            .clashes
            .iter()
            .filter(move |clash| clash.stage == stage && stage < reached)
    };
    let switch = |(number, pair): (u32, &[u32])| {
        let signal = fabric.signal(stage, pair[0]);
        let setting =
            round.signals[stage as usize][signal].filter(|_| stage < reached || model.by_hand);
        let state = setting.map_or("unset", |setting| {
            ["straight", "exchange", "upper", "lower"][setting as usize]
        });
        let about = msg!(
            "multistage.switch-detail",
            stage = design.stage_number(stage),
            number,
            state = Msg::within("multistage.state", state)
        );
        Switch {
            feeding: setting.map(|setting| [0, 1].map(|output| setting.feeding(output) as u8)),
            signal: design.place(stage) + signal as u32,
            detail: clashes()
                .find(|clash| model.switch_of(clash) == number)
                .map_or(about, |clash| narration::clash(model, clash)),
        }
    };
    Column {
        label: is_stage.then(|| msg!("multistage.stage", stage = design.stage_number(stage))),
        wires: before
            .iter()
            .map(|&line| position(model, stage, line))
            .collect(),
        switches: (0..)
            .zip(own.chunks(2))
            .filter(|_| is_stage)
            .map(switch)
            .collect(),
        names: own
            .iter()
            .filter(|_| is_stage)
            .map(|&line| design.line_name(stage, line) as u16)
            .collect(),
        clashes: clashes()
            .map(|clash| model.switch_of(clash) as u16)
            .collect(),
    }
}
