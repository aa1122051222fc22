//! The network, with one round's requests on their way through it.

use super::narration;
use super::requests::arrow;
use super::rounds::{Moment, Multistage};
use super::signals::SYMBOLS;
use crate::network::notation::binary;
use crate::network::pictures::drawn_lines;
use lockstep_protocol::switching::{
    Board, Column, Crossbar, Crosspoint, CrosspointState, Hop, Switch, Trail, Wiring,
};
use lockstep_protocol::{Body, Edit, Msg, Named, Panel, Width, msg};
use lockstep_switching::fabric::{Control, Fabric, Kind, Setting};
use lockstep_switching::functions::inverse;
use lockstep_switching::routing::{self, Clash, Round};

/// Past this there is no room for tags beside the inputs.
const MOST_TAGGED: u32 = 32;

pub fn network(
    model: &Multistage,
    round: &Round,
    step: u32,
    followed: Option<&routing::Trail>,
) -> Panel {
    let fabric = &model.design.fabric;
    let moment = model.moment(step);
    let scene = Scene {
        model,
        fabric,
        round,
        reached: moment.reached,
        chosen: followed.map_or(0, |trail| trail.request.from),
    };
    let picture = match fabric.kind {
        Kind::Crossbar => Body::CrossbarSwitch(scene.crossbar()),
        _ => Body::Wiring(scene.wiring()),
    };
    let title = title(model, moment);
    let mut panel = Panel::new("network", title, Width::TwoThirds, picture);
    panel.headline = Some(headline(model));
    if fabric.kind != Kind::Crossbar {
        let hint = if scene.is_drawn_whole() {
            msg!("multistage.hint")
        } else {
            msg!("multistage.sample")
        };
        panel.notes.push(hint.into());
    }
    panel
}

fn title(model: &Multistage, moment: Moment) -> Msg {
    let name = Msg::within("multistage.network", model.design.fabric.kind.name());
    match model.pass_of(moment.round) {
        None => msg!("multistage.title-try", name),
        Some(pass) if model.blocked() => msg!("multistage.title-pass", name, pass),
        Some(_) => name,
    }
}

fn headline(model: &Multistage) -> Msg {
    let passes = model.schedule.passes.len();
    if passes > model.schedule.bound {
        msg!("multistage.answer.at-most", passes)
    } else if model.blocked() {
        msg!("multistage.answer.blocks", passes)
    } else if model.design.fabric.control == Control::Stage {
        let word = model.design.spell(&model.first_round.signals);
        msg!("multistage.answer.word", word)
    } else if !model.by_hand {
        msg!("multistage.answer.passes")
    } else if model.permutation().is_some() {
        msg!("multistage.answer.permutation")
    } else {
        msg!("multistage.answer.broadcast")
    }
}

/// One round, part of the way through the network. The outputs are drawn as one more stage, which
/// has wires but no switches.
struct Scene<'a> {
    model: &'a Multistage,
    fabric: &'a Fabric,
    round: &'a Round,
    /// How many stages the round has passed.
    reached: u32,
    /// The input whose request is highlighted.
    chosen: u32,
}

impl Scene<'_> {
    fn is_drawn_whole(&self) -> bool {
        self.fabric.lines() <= Wiring::MOST_DRAWN
    }

    fn crossbar(&self) -> Crossbar {
        let mut points = Vec::new();
        for routing::Trail { request, lines } in &self.round.trails {
            let got_through = lines.len() > 1;
            let state = if self.reached == 0 {
                CrosspointState::Requested
            } else if got_through {
                CrosspointState::Closed
            } else {
                CrosspointState::Refused
            };
            points.push(Crosspoint {
                input: request.from as u16,
                output: request.to as u16,
                state,
            });
        }
        Crossbar {
            lines: self.fabric.lines(),
            chosen: self.chosen,
            points,
        }
    }

    fn wiring(&self) -> Wiring {
        let lines = self.fabric.lines();
        let mut tags = Vec::new();
        if !self.model.by_hand && lines <= MOST_TAGGED {
            tags.extend((0..lines).map(|input| self.tag(input)));
        }
        let stages = 0..=self.fabric.stages();
        Wiring {
            lines,
            columns: stages.map(|stage| self.column(stage)).collect(),
            trails: self.trails(),
            reached: self.reached,
            chosen: self.chosen,
            tags,
            reading: self.tag_digit_read(),
            board: Some(self.board()),
        }
    }

    /// Where a line meets a stage, from the top.
    fn position(&self, stage: u32, line: u32) -> u16 {
        if stage == self.fabric.stages() {
            return line as u16;
        }
        self.fabric.position(stage, line) as u16
    }

    /// All the trails if they are few, or else a sample. A broadcast has many trails from one
    /// input, so the sample is taken by output.
    fn trails(&self) -> Vec<Trail> {
        let trails = &self.round.trails;
        let are_few = trails.len() <= 2 * Wiring::MOST_DRAWN as usize;
        let is_sampled = drawn_lines(self.fabric.lines(), self.chosen);
        let highlighted = trails
            .iter()
            .position(|trail| trail.request.from == self.chosen);
        let mut shown = Vec::new();
        for (index, trail) in trails.iter().enumerate() {
            if are_few || is_sampled(trail.request.to) || highlighted == Some(index) {
                shown.push(self.trail(trail));
            }
        }
        shown
    }

    fn trail(&self, trail: &routing::Trail) -> Trail {
        let mut way = Vec::new();
        for (stage, &line) in (0..).zip(&trail.lines) {
            let enters = self.position(stage, line);
            let leaves = if stage == self.fabric.stages() {
                Some(enters)
            } else {
                let next = trail.lines.get(stage as usize + 1);
                next.map(|&next| self.position(stage, next))
            };
            way.push(Hop { enters, leaves });
        }
        Trail {
            from: trail.request.from as u16,
            way,
            detail: Msg::plain(arrow(trail.request)),
        }
    }

    /// The routing tag beside an input. A broadcast has stars, and an idle input has none.
    fn tag(&self, input: u32) -> String {
        let bits = self.fabric.bits;
        let requests = self.round.trails.iter().map(|trail| trail.request);
        let mut requests = requests.filter(|request| request.from == input);
        let Some(request) = requests.next() else {
            return String::new();
        };
        if requests.next().is_some() {
            "*".repeat(bits as usize)
        } else if self.fabric.control == Control::Unit {
            binary(request.to, bits)
        } else {
            binary(input ^ request.to, bits)
        }
    }

    /// Which digit of the tags the last stage read, counting from the left.
    fn tag_digit_read(&self) -> Option<u32> {
        let stage = self.reached.checked_sub(1)?;
        if self.fabric.chooses_halves(stage) {
            return None;
        }
        Some(self.fabric.bits - 1 - self.fabric.bit(stage))
    }

    /// What the page needs in order to turn a click on a switch into new signals.
    fn board(&self) -> Board {
        let signals = if self.is_drawn_whole() {
            let spelled = self.model.design.spell(&self.round.signals);
            spelled.replace('-', "0")
        } else {
            String::new()
        };
        let settings = if self.fabric.broadcasts { 4 } else { 2 };
        Board {
            signals,
            symbols: SYMBOLS[..settings].to_owned(),
            edits: vec![Edit::set("mode", "switches")],
        }
    }

    /// The lines that meet a stage, from the top. A large network is drawn with none.
    fn lines_at(&self, stage: u32) -> Vec<u32> {
        if !self.is_drawn_whole() {
            return Vec::new();
        }
        let position = |line| u32::from(self.position(stage, line));
        let positions: Vec<u32> = (0..self.fabric.lines()).map(position).collect();
        inverse(&positions)
    }

    /// The clashes at a stage, once the round has passed it.
    fn clashes(&self, stage: u32) -> impl Iterator<Item = &Clash> {
        let is_passed = stage < self.reached;
        let clashes = self.round.clashes.iter();
        clashes.filter(move |clash| is_passed && clash.stage == stage)
    }

    /// A stage's switches, with the wires that lead to them.
    fn column(&self, stage: u32) -> Column {
        let design = &self.model.design;
        let lines = self.lines_at(stage);
        let arriving = match stage {
            0 => (0..lines.len() as u32).collect(),
            _ => self.lines_at(stage - 1),
        };
        let wire = |&line: &u32| self.position(stage, line);
        let switch_of = |clash| design.switch_of(clash) as u16;
        let mut column = Column {
            label: None,
            wires: arriving.iter().map(wire).collect(),
            switches: Vec::new(),
            names: Vec::new(),
            clashes: self.clashes(stage).map(switch_of).collect(),
        };
        if stage < self.fabric.stages() {
            column.label = Some(msg!("multistage.stage", stage = design.stage_number(stage)));
            for (number, pair) in (0..).zip(lines.chunks(2)) {
                column.switches.push(self.switch(stage, number, pair[0]));
            }
            for line in lines {
                column.names.push(design.line_name(stage, line) as u16);
            }
        }
        column
    }

    fn switch(&self, stage: u32, number: u32, upper_line: u32) -> Switch {
        let design = &self.model.design;
        let signal = self.fabric.signal(stage, upper_line);
        let is_set = stage < self.reached || self.model.by_hand;
        let setting = if is_set {
            self.round.signals[stage as usize][signal]
        } else {
            None
        };
        let mut clashes = self.clashes(stage);
        let detail = match clashes.find(|clash| design.switch_of(clash) == number) {
            Some(clash) => narration::clash(self.model, clash),
            None => msg!(
                "multistage.switch-detail",
                stage = design.stage_number(stage),
                number,
                state = setting_name(setting)
            ),
        };
        Switch {
            feeding: setting.map(|setting| [0, 1].map(|output| setting.feeding(output) as u8)),
            signal: design.first_symbol(stage) + signal as u32,
            detail,
        }
    }
}

fn setting_name(setting: Option<Setting>) -> Msg {
    let name = match setting {
        None => "unset",
        Some(Setting::Straight) => "straight",
        Some(Setting::Exchange) => "exchange",
        Some(Setting::Upper) => "upper",
        Some(Setting::Lower) => "lower",
    };
    Msg::within("multistage.state", name)
}
