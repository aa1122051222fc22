//! The fields of the rack view.

use super::parts;
use lockstep_cluster::racks::{Design, Line, Part, Stop};
use lockstep_lab::fields::{Fields, whole};
use lockstep_protocol::cluster::Racks;
use lockstep_protocol::{Control, Diagnostic, Named, msg, named};
use lockstep_typed::excerpt;
use lockstep_typed::quantity::Unit;

const MOST_RACKS: u32 = 512;
const MOST_PORTS: u32 = 4096;
const MOST_LINKS: u32 = 8;
const MOST_RATE: f64 = 1e6;

named! {
    enum Target { Rack = "rack", Internet = "internet", Partner = "partner" }
}

pub struct Config {
    pub design: Design,
    /// The ports on each switch.
    pub ports: u32,
    /// The PCs in each rack.
    pub pcs: u32,
    pub failures: Vec<Part>,
    /// The rack that sends, from 0.
    pub from: u32,
    pub to: Stop,
    pub megabytes: u32,
}

pub fn declare(fields: &mut Fields) -> Config {
    let ports = fields.field("ports").int(128, 2..=MOST_PORTS);
    let links = fields.field("links").folded().int(2, 1..=MOST_LINKS);
    let racks = declare_racks(fields, ports, links);
    let switches = fields.field("switches").int(2, 1..=2);
    let from = fields.field("from").follows(&["racks"]).int(1, 1..=racks);
    let to = declare_target(fields, from, racks);
    let megabytes = measured(fields, "data", 10_000, Unit::Megabytes, 1e9);
    let mut rate =
        |key, default| measured(fields, key, default, Unit::MegabitsPerSecond, MOST_RATE);
    let link_rate = rate("link_rate", 1000);
    let line_rates = [
        rate("internet_rate", parts::carrier(Line::Internet).rate),
        rate("partner_rate", parts::carrier(Line::Partner).rate),
    ];
    let pcs = fields.field("pcs").folded().int(80, 1..=1000);
    let relays = fields.field("relay").folded().toggle(false);
    let design = Design {
        racks,
        switches,
        links,
        link_rate,
        line_rates,
        relays,
    };
    let failures = fields
        .field(Racks::FAILED)
        .folded()
        .follows(&["racks", "switches", "links"])
        .salvaged_by(&|text| parts::remaining(text, &design))
        .placeholder(msg!("cluster.failed.hint"))
        .parsed(Control::List, |text| parts::read(text, &design));
    fields.show_first(&["mode", "racks", "switches"]);
    Config {
        design,
        ports,
        pcs,
        failures,
        from: from - 1,
        to,
        megabytes,
    }
}

/// By default there are as many racks as a switch has ports for.
fn declare_racks(fields: &mut Fields, ports: u32, links: u32) -> u32 {
    let most = ports / links;
    let racks = fields
        .field("racks")
        .int(most.clamp(2, MOST_RACKS), 2..=MOST_RACKS);
    let needed = racks * links;
    // A field with a mistake yields its default, which says nothing.
    if needed > ports && !fields.has_errors() {
        let message = msg!("cluster.error.ports", racks, links, needed, ports, most);
        fields.reject("racks", Diagnostic::error("out-of-range", message));
    }
    racks
}

/// `from` counts from 1, as the user does.
fn declare_target(fields: &mut Fields, from: u32, racks: u32) -> Stop {
    let target = fields
        .field("target")
        .choice("cluster.target", Target::Rack);
    let read = |text: &str| {
        let to = whole(text, 1..=racks)?;
        if to == from {
            let message = msg!("cluster.error.same-rack");
            return Err(Diagnostic::error("bad-value", message));
        }
        Ok(to)
    };
    let to = fields.when(target == Target::Rack, |fields| {
        let default = if from == racks { 1 } else { racks };
        let field = fields.field("to").follows(&["racks", "from", "target"]);
        field.int_where(default, read)
    });
    match Line::from_name(target.name()) {
        Some(line) => Stop::Outside(line),
        None => Stop::Rack(to - 1),
    }
}

/// A whole number of `unit`, which the user may type in a larger unit.
fn measured(fields: &mut Fields, key: &'static str, default: u32, unit: Unit, most: f64) -> u32 {
    fields.field(key).folded().int_where(default, |text| {
        let value = unit.read(text, 1.0, 1.0..=most)?;
        if (value - value.round()).abs() >= 1e-6 {
            let message = msg!("input.whole", text = excerpt(text));
            return Err(Diagnostic::error("bad-value", message));
        }
        Ok(value.round() as u32)
    })
}
