//! The lab's fields.

use super::{Design, Task, requests};
use crate::network::{declare_nodes, declare_subscripts, line_number};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{self as protocol, msg, named};
use lockstep_switching::fabric::{Control, Fabric, Kind};

const MOST_NODES: u32 = 1024;
const SHAPE: &[&str] = &["network", "nodes", "control", "switch"];

named! {
    enum Mode { Route = "route", Switches = "switches" }
}

named! {
    enum Functions { Two = "two-function", Four = "four-function" }
}

named! {
    /// The number of the stage at the inputs, or at the outputs.
    pub enum Numbering { From0 = "from-0", From1 = "from-1", To0 = "to-0", To1 = "to-1" }
}

impl Numbering {
    pub fn rises(self) -> bool {
        matches!(self, Self::From0 | Self::From1)
    }

    pub fn number(self, stage: u32, stages: u32) -> u32 {
        self as u32 % 2
            + if self.rises() {
                stage
            } else {
                stages - 1 - stage
            }
    }
}

named! {
    /// Whether a line keeps its input's number, or is named for where it is drawn.
    pub enum Labels { Carried = "carried", Position = "position" }
}

pub fn declare(fields: &mut Fields) -> (Design, Task) {
    let kind = fields
        .field("network")
        .choice("multistage.network", Kind::Omega);
    let (bits, staged) = (declare_nodes(fields, 8, MOST_NODES), kind != Kind::Crossbar);
    let mode = fields.when(staged, |fields| {
        fields.field("mode").choice("multistage.mode", Mode::Route)
    });
    let controls: &[Control] = match kind {
        Kind::Cube => &[Control::Unit, Control::Partial, Control::Stage],
        _ => &[Control::Unit, Control::Stage],
    };
    let banyan = matches!(kind, Kind::Omega | Kind::Cube);
    let control = fields.when(banyan, |fields| {
        let field = fields
            .field("control")
            .folded_if(kind == Kind::Omega)
            .follows(&["network"]);
        field.choice_among("multistage.control", controls, Control::Unit)
    });
    let usual = if kind == Kind::Omega {
        Functions::Four
    } else {
        Functions::Two
    };
    let offered = banyan && control == Control::Unit;
    let functions = fields.when(offered, |fields| {
        fields
            .field("switch")
            .folded()
            .preset_by(&["network"])
            .choice("multistage.switch", usual)
    });
    let fabric = Fabric {
        kind,
        bits,
        control,
        broadcasts: offered && functions == Functions::Four,
    };
    let (numbering, labels) = fields.when(staged, |fields| {
        let usual = if kind == Kind::Cube {
            Labels::Carried
        } else {
            Labels::Position
        };
        (
            fields
                .field("numbering")
                .folded()
                .choice("multistage.numbering", Numbering::From0),
            fields
                .field("labels")
                .folded()
                .preset_by(&["network"])
                .choice("multistage.labels", usual),
        )
    });
    let design = Design {
        fabric,
        numbering,
        labels,
    };
    let input = fields.field("input").lens().folded().follows(SHAPE);
    fields.lens.input = input.parsed(protocol::Control::Number(None), |text| {
        line_number(text, bits).map(Some)
    });

    let requests = fields.when(mode == Mode::Route, |fields| {
        let subscripts = declare_subscripts(fields);
        let usual = if bits == 3 {
            "(0 7 6 4 2)(1 3)(5)"
        } else {
            "shuffle"
        };
        // What was typed for one size seldom fits another, but only our own text is ours to replace.
        let ours = super::LAB
            .examples
            .iter()
            .flat_map(|(_, values)| *values)
            .map(|(_, text)| *text)
            .chain(["(0 7 6 4 2)(1 3)(5)"]);
        let replaceable = ours
            .into_iter()
            .any(|text| fields.text("permutation") == Some(text));
        let follows: &[&str] = if replaceable { &["nodes"] } else { &[] };
        let read = |text: &str| requests::parse(text, bits, subscripts);
        let mut requests = fields.data("permutation", usual, |field| field.follows(follows), read);
        if !fields.field("fixed_points").folded().toggle(true) {
            requests.retain(|request| request.from != request.to);
        }
        requests
    });
    let signals = fields.when(mode == Mode::Switches, |fields| {
        let field = fields
            .field("signals")
            .follows(SHAPE)
            .placeholder(msg!("multistage.all-straight"));
        field.parsed(protocol::Control::List, |text| design.read(text).map(Some))
    });
    let task = match mode {
        Mode::Route => Task::Route(requests),
        Mode::Switches => Task::Set(signals.unwrap_or_else(|| fabric.unset())),
    };
    (design, task)
}
