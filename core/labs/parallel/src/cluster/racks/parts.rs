//! The names of the parts that can fail.
//!
//! `A` is a switch and `3A2` a link. `3A` is all the links from rack 3 to switch A, and `3` is all
//! that rack's links. A line goes by its own name or its carrier's.

use lockstep_cluster::racks::{Design, Line, Part};
use lockstep_lab::joined;
use lockstep_protocol::cluster::{link_name, switch_name};
use lockstep_protocol::{Diagnostic, Named, msg};
use lockstep_typed::{items, normalised};
use std::ops::Range;

const MOST_NAMES: usize = 10_000;

pub struct Carrier {
    pub name: &'static str,
    pub rate: u32,
}

/// The optical carrier that a line is, unless the user gives it another rate.
pub fn carrier(line: Line) -> Carrier {
    match line {
        Line::Internet => Carrier {
            name: "OC-48",
            rate: 2488,
        },
        Line::Partner => Carrier {
            name: "OC-12",
            rate: 622,
        },
    }
}

pub fn name(part: Part) -> String {
    match part {
        Part::Switch(switch) => switch_name(switch),
        Part::Link { rack, switch, link } => link_name(rack, switch, link),
        Part::Line(line) => line.name().to_owned(),
    }
}

/// Reads a list of names.
pub fn read(text: &str, design: &Design) -> Result<Vec<Part>, Diagnostic> {
    let mut parts = Vec::new();
    for (count, item) in items(text, |_| false).enumerate() {
        if count == MOST_NAMES {
            let message = msg!("input.too-many", limit = MOST_NAMES);
            return Err(Diagnostic::error("limit", message));
        }
        let Some(named) = named(item.text, design) else {
            let last = link_name(design.racks - 1, design.switches - 1, design.links - 1);
            return Err(item.fault("bad-value", msg!("cluster.error.part", last)));
        };
        parts.extend(named);
    }
    Ok(parts)
}

/// The names in a list that mean something in this design too.
pub fn remaining(text: &str, design: &Design) -> String {
    let names = items(text, |_| false).map(|item| item.text);
    joined(names.filter(|name| named(name, design).is_some()), " ")
}

/// The parts that one name stands for, if the design has them.
fn named(name: &str, design: &Design) -> Option<Vec<Part>> {
    let plain = |text: &str| normalised(text).replace('-', "");
    let name = plain(name);
    for &line in Line::ALL {
        if line.name() == name || plain(carrier(line).name) == name {
            return Some(vec![Part::Line(line)]);
        }
    }

    let (rack, link) = name
        .split_once(|letter: char| letter.is_ascii_lowercase())
        .unwrap_or((&name, ""));
    let switches = match name.bytes().find(u8::is_ascii_lowercase) {
        Some(letter) => only(u32::from(letter - b'a') + 1, design.switches)?,
        None if rack.is_empty() => return None,
        None => 0..design.switches,
    };
    if rack.is_empty() && link.is_empty() {
        return Some(vec![Part::Switch(switches.start)]);
    }
    let rack = only(rack.parse().ok()?, design.racks)?.start;
    let links = if link.is_empty() {
        0..design.links
    } else {
        only(link.parse().ok()?, design.links)?
    };
    let mut parts = Vec::new();
    for switch in switches {
        parts.extend(links.clone().map(|link| Part::Link { rack, switch, link }));
    }
    Some(parts)
}

/// The range that holds only the index of `number`, if that is from 1 to `count`.
fn only(number: u32, count: u32) -> Option<Range<u32>> {
    (1..=count).contains(&number).then(|| number - 1..number)
}
