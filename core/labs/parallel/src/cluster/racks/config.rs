//! The fields of the rack view, and the names of the parts that can fail.

use lockstep_cluster::cluster::{Design, Line, Part, Stop};
use lockstep_lab::fields::{Fields, whole};
use lockstep_lab::joined;
use lockstep_protocol::schematics::cluster::{Racks, link_name, switch_name};
use lockstep_protocol::{Control, Diagnostic, Named, msg, named};
use lockstep_typed::quantity::Unit;
use lockstep_typed::{self as typed, Item, excerpt};

const MOST_RACKS: u32 = 512;
const MOST_PORTS: u32 = 4096;
const MOST_LINKS: u32 = 8;
const MOST_RATE: f64 = 1e6;
const MOST_NAMES: usize = 10_000;
/// In the order of [`Line`]: the carriers that the lines are by default, and their rates.
pub const CARRIERS: [(&str, u32); 2] = [("OC-48", 2488), ("OC-12", 622)];

named! {
    enum Target { Rack = "rack", Internet = "internet", Partner = "partner" }
}

pub struct Config {
    pub design: Design,
    pub ports: u32,
    pub pcs: u32,
    pub failures: Vec<Part>,
    pub from: u32,
    pub to: Stop,
    pub megabytes: u32,
}

pub fn declare(fields: &mut Fields) -> Config {
    let ports = fields.field("ports").int(128, 2..=MOST_PORTS);
    let links = fields.field("links").folded().int(2, 1..=MOST_LINKS);
    let racks = fields
        .field("racks")
        .int((ports / links).clamp(2, MOST_RACKS), 2..=MOST_RACKS);
    // A field with a mistake yields its default, which says nothing.
    if racks * links > ports && !fields.has_errors() {
        let message = msg!(
            "cluster.error.ports",
            racks,
            links,
            needed = racks * links,
            ports,
            most = ports / links
        );
        fields.reject("racks", Diagnostic::error("out-of-range", message));
    }
    let switches = fields.field("switches").int(2, 1..=2);
    let from = fields.field("from").follows(&["racks"]).int(1, 1..=racks);
    let target = fields
        .field("target")
        .choice("cluster.target", Target::Rack);
    let to = fields.when(target == Target::Rack, |fields| {
        let field = fields.field("to").follows(&["racks", "from", "target"]);
        field.int_where(if from == racks { 1 } else { racks }, |text| {
            match whole(text, 1..=racks)? {
                to if to == from => Err(Diagnostic::error(
                    "bad-value",
                    msg!("cluster.error.same-rack"),
                )),
                to => Ok(to),
            }
        })
    });
    let to = Line::from_name(target.name()).map_or(Stop::Rack(to - 1), Stop::Outside);
    let megabytes = measured(fields, "data", 10_000, Unit::Megabytes, 1e9);
    let mut rate =
        |key, default| measured(fields, key, default, Unit::MegabitsPerSecond, MOST_RATE);
    let link_rate = rate("link_rate", 1000);
    let line_rates = [
        rate("internet_rate", CARRIERS[0].1),
        rate("partner_rate", CARRIERS[1].1),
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
        .salvaged_by(&|text| remaining_parts(text, &design))
        .placeholder(msg!("cluster.failed.hint"))
        .parsed(Control::List, |text| parts(text, &design));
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

fn measured(fields: &mut Fields, key: &'static str, default: u32, unit: Unit, most: f64) -> u32 {
    fields.field(key).folded().int_where(default, |text| {
        match unit.read(text, 1.0, 1.0..=most)? {
            value if (value - value.round()).abs() < 1e-6 => Ok(value.round() as u32),
            _ => Err(Diagnostic::error(
                "bad-value",
                msg!("input.whole", text = excerpt(text)),
            )),
        }
    })
}

pub fn name(part: Part) -> String {
    match part {
        Part::Switch(switch) => switch_name(switch),
        Part::Link { rack, switch, link } => link_name(rack, switch, link),
        Part::Line(line) => line.name().to_owned(),
    }
}

fn parts(text: &str, design: &Design) -> Result<Vec<Part>, Diagnostic> {
    let mut parts = Vec::new();
    for (count, item) in typed::items(text, |_| false).enumerate() {
        if count == MOST_NAMES {
            return Err(Diagnostic::error(
                "limit",
                msg!("input.too-many", limit = MOST_NAMES),
            ));
        }
        parts.extend(named_parts(&item, design)?);
    }
    Ok(parts)
}

/// The names of the failed parts that this design has too.
fn remaining_parts(text: &str, design: &Design) -> String {
    let remaining = typed::items(text, |_| false).filter(|item| named_parts(item, design).is_ok());
    joined(remaining.map(|item| item.text), " ")
}

/// `A` is a switch and `3A2` a link. `3A` is all the links from rack 3 to switch A, and `3` all that rack's links.
fn named_parts(item: &Item, design: &Design) -> Result<Vec<Part>, Diagnostic> {
    let plain = |text: &str| typed::normalised(text).replace('-', "");
    let text = plain(item.text);
    let is_named = |line: &&Line| line.name() == text || plain(CARRIERS[**line as usize].0) == text;
    if let Some(&line) = Line::ALL.iter().find(is_named) {
        return Ok(vec![Part::Line(line)]);
    }
    let unknown = || {
        let last = link_name(design.racks - 1, design.switches - 1, design.links - 1);
        item.fault("bad-value", msg!("cluster.error.part", last))
    };
    // The one that is named, or all of them.
    let among = |given: Option<u32>, count: u32| match given {
        None => Ok(0..count),
        Some(number) if (1..=count).contains(&number) => Ok(number - 1..number),
        Some(_) => Err(unknown()),
    };
    let number = |digits: &str| (!digits.is_empty()).then(|| digits.parse().unwrap_or(0));
    let (rack, link) = text
        .split_once(|letter: char| letter.is_ascii_lowercase())
        .unwrap_or((&text, ""));
    let switch = text
        .bytes()
        .find(u8::is_ascii_lowercase)
        .map(|letter| u32::from(letter - b'a') + 1);
    let switches = among(switch, design.switches)?;
    let Some(rack) = number(rack) else {
        return switch
            .filter(|_| link.is_empty())
            .map(|_| vec![Part::Switch(switches.start)])
            .ok_or_else(unknown);
    };
    let (rack, links) = (
        among(Some(rack), design.racks)?.start,
        among(number(link), design.links)?,
    );
    Ok(switches
        .flat_map(|switch| {
            links
                .clone()
                .map(move |link| Part::Link { rack, switch, link })
        })
        .collect())
}
