//! The panels under the two pictures.

use super::config::{Config, MAX_NODES, name};
use super::side::Side;
use super::working;
use lockstep_lab::joined;
use lockstep_parts::topology::{Sizes, Topology, Wiring};
use lockstep_protocol::{
    Arg, Axis, Body, Chart, Msg, Note, Panel, Series, Table, Tone, Width, msg,
};

pub fn panels(config: &Config, sides: &[Side]) -> Vec<Panel> {
    let mut panels = Vec::new();
    for (side, id) in sides.iter().zip(["working", "working-beside"]) {
        let title = msg!("routing.working", network = side.name());
        let lines = working::lines(side, config);
        let notes = lines.into_iter().map(Note::from).collect();
        panels.push(Panel::of_notes(id, title, config.panel_width(), notes));
    }
    panels.extend([figures(sides), diameters(sides), reach(config, sides)]);
    panels
}

/// A table's headings: one for the labels, and then one for each network.
fn headings(first: Msg, sides: &[Side]) -> Vec<Msg> {
    let mut headings = vec![first];
    headings.extend(sides.iter().map(Side::name));
    headings
}

fn figures(sides: &[Side]) -> Panel {
    let row = |label: Msg, cell: &dyn Fn(&Side) -> Arg| {
        let mut row = vec![label.into()];
        row.extend(sides.iter().map(cell));
        row
    };
    let distance = |side: &Side| match side.paths.distance() {
        Some(steps) => steps.into(),
        None => msg!("routing.no-route").into(),
    };
    let if_connected = |value: Option<f64>| match value {
        Some(value) => value.into(),
        None => msg!("routing.split").into(),
    };
    let degree = |side: &Side| side.graph.degree().into();
    let links = |side: &Side| side.graph.links().count().into();
    let diameter = |side: &Side| if_connected(side.census.diameter().map(f64::from));
    let mean = |side: &Side| if_connected(side.census.mean_distance());
    let table = Table {
        columns: headings(msg!("routing.figure"), sides),
        rows: vec![
            row(msg!("routing.figure.distance"), &distance),
            row(msg!("routing.figure.paths"), &|side| side.count().into()),
            row(msg!("routing.figure.degree"), &degree),
            row(msg!("routing.figure.links"), &links),
            row(msg!("routing.figure.diameter"), &diameter),
            row(msg!("routing.figure.mean"), &mean),
        ],
        row_per_step: false,
    };
    let title = msg!("routing.figures");
    Panel::new("figures", title, Width::Half, Body::Table(table))
}

/// The nodes that are first reached after each number of steps.
fn reach(config: &Config, sides: &[Side]) -> Panel {
    let lists: Vec<_> = sides
        .iter()
        .map(|side| side.paths.reached_by_step())
        .collect();
    let steps = lists.iter().map(Vec::len).max().unwrap_or(0);
    let mut rows = Vec::new();
    for index in 0..steps {
        let mut row = vec![(index + 1).into()];
        for list in &lists {
            let nodes = list.get(index).map_or(&[][..], Vec::as_slice);
            row.push(joined(nodes, " ").into());
        }
        rows.push(row);
    }
    let table = Table {
        columns: headings(msg!("routing.step"), sides),
        rows,
        row_per_step: true,
    };
    let title = msg!("routing.reached", from = config.from);
    Panel::new("reached", title, Width::Full, Body::Table(table))
}

/// The diameter against the size. Square networks are charted against their side, where the
/// spiral's n − 1 is a straight line.
fn diameters(sides: &[Side]) -> Panel {
    let nodes = sides[0].graph.wiring.nodes;
    let square = sides
        .iter()
        .all(|side| side.topology().sizes() == Sizes::Square);
    let sizes: Vec<u32> = if square {
        let longest_side = nodes.isqrt().max(16);
        (2..=longest_side).map(|side| side * side).collect()
    } else {
        let is_charted = |&size: &u32| size.is_power_of_two() || size == nodes;
        (2..=MAX_NODES).filter(is_charted).collect()
    };
    let curve = |topology: Topology, tone: Tone| {
        let point = |&size: &u32| {
            if !topology.allows(size) {
                return None;
            }
            let wiring = Wiring::new(topology, size);
            let x = if square { wiring.side } else { size };
            Some((f64::from(x), f64::from(wiring.diameter())))
        };
        let points = sizes.iter().filter_map(point).collect();
        Series {
            mark: point(&nodes),
            ..Series::new(name(topology), tone, points)
        }
    };

    let mut series = Vec::new();
    for side in sides {
        series.push(curve(side.topology(), side.tone));
    }
    let usual = if square {
        [Topology::Illiac, Topology::Torus, Topology::Mesh]
    } else {
        [Topology::Illiac, Topology::Hypercube, Topology::Ring]
    };
    for topology in usual {
        if sides.iter().all(|side| side.topology() != topology) {
            let others = series.len() - sides.len();
            series.push(curve(topology, Tone::Other(others as u8)));
        }
    }

    let x_label = if square {
        msg!("routing.axis.side")
    } else {
        msg!("routing.field.nodes")
    };
    let chart = Chart {
        x: Axis::new(x_label, !square),
        y: Axis::new(msg!("routing.figure.diameter"), !square),
        series,
        sets: None,
    };
    let title = msg!("routing.diameters");
    let mut panel = Panel::new("diameter", title, Width::Half, Body::Chart(chart));
    if square {
        panel.notes.push(worst_cases(nodes).into());
    }
    panel
}

fn worst_cases(nodes: u32) -> Msg {
    let diameter = |topology| Wiring::new(topology, nodes).diameter();
    msg!(
        "routing.worst-case",
        side = nodes.isqrt(),
        spiral = diameter(Topology::Illiac),
        torus = diameter(Topology::Torus),
        mesh = diameter(Topology::Mesh)
    )
}
