//! The lab's fields.

use super::design::{Design, Labels, Numbering};
use super::{LAB, requests};
use crate::network::config::{declare_nodes, declare_subscripts, line_number};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{msg, named};
use lockstep_switching::fabric::{Control, Fabric, Kind, Signals};
use lockstep_switching::routing::Request;

const MOST_NODES: u32 = 1024;
const BOOK_PERMUTATION: &str = "(0 7 6 4 2)(1 3)(5)";
/// The fields that decide which lines and switches there are.
const SHAPE: &[&str] = &["network", "nodes", "control", "switch"];

named! {
    enum Mode { Route = "route", Switches = "switches" }
}

named! {
    enum Functions { Two = "two-function", Four = "four-function" }
}

pub struct Config {
    pub design: Design,
    pub task: Task,
}

pub enum Task {
    /// Find the switch settings that carry these requests.
    Route(Vec<Request>),
    /// Find where the inputs go under these switch settings.
    Set(Signals),
}

pub fn declare(fields: &mut Fields) -> Config {
    let kind = fields
        .field("network")
        .choice("multistage.network", Kind::Omega);
    let bits = declare_nodes(fields, 8, MOST_NODES);
    let mode = fields.when(kind != Kind::Crossbar, |fields| {
        fields.field("mode").choice("multistage.mode", Mode::Route)
    });
    let fabric = declare_fabric(fields, kind, bits);
    let design = fields.when(kind != Kind::Crossbar, |fields| {
        declare_design(fields, fabric)
    });
    let input = fields.field("input").lens().folded().follows(SHAPE);
    fields.lens.input = input.parsed(lockstep_protocol::Control::Number(None), |text| {
        line_number(text, bits).map(Some)
    });

    let requests = fields.when(mode == Mode::Route, |fields| declare_requests(fields, bits));
    let signals = fields.when(mode == Mode::Switches, |fields| {
        fields
            .field("signals")
            .follows(SHAPE)
            .placeholder(msg!("multistage.all-straight"))
            .parsed(lockstep_protocol::Control::List, |text| {
                design.read(text).map(Some)
            })
    });
    let task = match mode {
        Mode::Route => Task::Route(requests),
        Mode::Switches => Task::Set(signals.unwrap_or_else(|| fabric.unset())),
    };
    Config { design, task }
}

/// Only the two banyan networks offer a choice of control and of switch.
fn declare_fabric(fields: &mut Fields, kind: Kind, bits: u32) -> Fabric {
    let is_banyan = matches!(kind, Kind::Omega | Kind::Cube);
    let controls: &[Control] = match kind {
        Kind::Cube => &[Control::Unit, Control::Partial, Control::Stage],
        _ => &[Control::Unit, Control::Stage],
    };
    let control = fields.when(is_banyan, |fields| {
        fields
            .field("control")
            .folded_if(kind == Kind::Omega)
            .follows(&["network"])
            .choice_among("multistage.control", controls, Control::Unit)
    });
    let may_broadcast = is_banyan && control == Control::Unit;
    let usual = match kind {
        Kind::Omega => Functions::Four,
        _ => Functions::Two,
    };
    let functions = fields.when(may_broadcast, |fields| {
        let field = fields.field("switch").folded().preset_by(&["network"]);
        field.choice("multistage.switch", usual)
    });
    Fabric {
        kind,
        bits,
        control,
        broadcasts: may_broadcast && functions == Functions::Four,
    }
}

fn declare_design(fields: &mut Fields, fabric: Fabric) -> Design {
    let numbering = fields
        .field("numbering")
        .folded()
        .choice("multistage.numbering", Numbering::From0);
    let usual = match fabric.kind {
        Kind::Cube => Labels::Carried,
        _ => Labels::Position,
    };
    let labels = fields
        .field("labels")
        .folded()
        .preset_by(&["network"])
        .choice("multistage.labels", usual);
    Design {
        fabric,
        numbering,
        labels,
    }
}

fn declare_requests(fields: &mut Fields, bits: u32) -> Vec<Request> {
    let subscripts = declare_subscripts(fields);
    let usual = if bits == 3 {
        BOOK_PERMUTATION
    } else {
        "shuffle"
    };
    // What was typed for one size seldom fits another, but only our own text is ours to replace.
    let is_replaceable = fields.text("permutation").is_some_and(is_our_text);
    let follows: &[&str] = if is_replaceable { &["nodes"] } else { &[] };
    let read = |text: &str| requests::parse(text, bits, subscripts);
    let mut requests = fields.data("permutation", usual, |field| field.follows(follows), read);
    if !fields.field("fixed_points").folded().toggle(true) {
        requests.retain(|request| request.from != request.to);
    }
    requests
}

fn is_our_text(text: &str) -> bool {
    let mut settings = LAB.examples.iter().flat_map(|(_, settings)| *settings);
    text == BOOK_PERMUTATION || settings.any(|(_, value)| *value == text)
}
