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
    let width = if sides.len() == 1 {
        Width::Full
    } else {
        Width::Half
    };
    let workings = sides
        .iter()
        .zip(["working", "working-beside"])
        .map(|(side, id)| {
            let notes = working::lines(side, config)
                .into_iter()
                .map(Note::from)
                .collect();
            Panel::of_notes(
                id,
                msg!("routing.working", network = side.name()),
                width,
                notes,
            )
        });
    workings
        .chain([figures(sides), diameters(sides), reach(config, sides)])
        .collect()
}

fn figures(sides: &[Side]) -> Panel {
    let known = |value: Option<f64>| value.map_or(msg!("routing.split").into(), Arg::from);
    let row = |label: Msg, cell: &dyn Fn(&Side) -> Arg| {
        [label.into()]
            .into_iter()
            .chain(sides.iter().map(cell))
            .collect()
    };
    let rows = vec![
        row(msg!("routing.figure.distance"), &|side| {
            side.paths
                .distance()
                .map_or(msg!("routing.no-route").into(), Arg::from)
        }),
        row(msg!("routing.figure.paths"), &|side| side.count().into()),
        row(msg!("routing.figure.degree"), &|side| {
            side.graph.degree().into()
        }),
        row(msg!("routing.figure.links"), &|side| {
            side.graph.links().count().into()
        }),
        row(msg!("routing.figure.diameter"), &|side| {
            known(side.census.diameter().map(f64::from))
        }),
        row(msg!("routing.figure.mean"), &|side| {
            known(side.census.mean_distance())
        }),
    ];
    let table = Table {
        columns: headings(msg!("routing.figure"), sides),
        rows,
        row_per_step: false,
    };
    Panel::new(
        "figures",
        msg!("routing.figures"),
        Width::Half,
        Body::Table(table),
    )
}

fn headings(first: Msg, sides: &[Side]) -> Vec<Msg> {
    [first]
        .into_iter()
        .chain(sides.iter().map(Side::name))
        .collect()
}

fn reach(config: &Config, sides: &[Side]) -> Panel {
    let lists: Vec<_> = sides
        .iter()
        .map(|side| side.paths.reached_by_step())
        .collect();
    let row = |index: usize| {
        let nodes = lists
            .iter()
            .map(|list| joined(list.get(index).into_iter().flatten(), " ").into());
        [(index + 1).into()].into_iter().chain(nodes).collect()
    };
    let rows = (0..lists.iter().map(Vec::len).max().unwrap_or(0))
        .map(row)
        .collect();
    let table = Table {
        columns: headings(msg!("routing.step"), sides),
        rows,
        row_per_step: true,
    };
    Panel::new(
        "reached",
        msg!("routing.reached", from = config.from),
        Width::Full,
        Body::Table(table),
    )
}

/// Square networks are charted against their side, where the spiral's n − 1 is a straight line.
fn diameters(sides: &[Side]) -> Panel {
    let nodes = sides[0].graph.wiring.nodes;
    let mut curves: Vec<(Topology, Tone)> = sides
        .iter()
        .map(|side| (side.graph.wiring.topology, side.tone))
        .collect();
    let square = curves
        .iter()
        .all(|(topology, _)| topology.sizes() == Sizes::Square);
    let usual: &[Topology] = if square {
        &[Topology::Illiac, Topology::Torus, Topology::Mesh]
    } else {
        &[Topology::Illiac, Topology::Hypercube, Topology::Ring]
    };
    for &topology in usual {
        if curves.iter().all(|(charted, _)| *charted != topology) {
            curves.push((topology, Tone::Other((curves.len() - sides.len()) as u8)));
        }
    }
    let sizes: Vec<u32> = if square {
        (2..=nodes.isqrt().max(16))
            .map(|side| side * side)
            .collect()
    } else {
        (2..=MAX_NODES)
            .filter(|&size| size.is_power_of_two() || size == nodes)
            .collect()
    };
    let series = |&(topology, tone): &(Topology, Tone)| {
        let point = |&size: &u32| {
            let wiring = topology.allows(size).then(|| Wiring::new(topology, size))?;
            Some((
                f64::from(if square { wiring.side } else { size }),
                f64::from(wiring.diameter()),
            ))
        };
        Series {
            mark: point(&nodes),
            ..Series::new(
                name(topology),
                tone,
                sizes.iter().filter_map(point).collect(),
            )
        }
    };
    let chart = Chart {
        x: Axis::new(
            if square {
                msg!("routing.axis.side")
            } else {
                msg!("routing.field.nodes")
            },
            !square,
        ),
        y: Axis::new(msg!("routing.figure.diameter"), !square),
        series: curves.iter().map(series).collect(),
        sets: None,
    };
    let diameter = |topology| Wiring::new(topology, nodes).diameter();
    let summary = square.then(|| {
        let (spiral, torus, mesh) = (
            diameter(Topology::Illiac),
            diameter(Topology::Torus),
            diameter(Topology::Mesh),
        );
        msg!(
            "routing.worst-case",
            side = nodes.isqrt(),
            spiral,
            torus,
            mesh
        )
        .into()
    });
    Panel {
        notes: summary.into_iter().collect(),
        ..Panel::new(
            "diameter",
            msg!("routing.diameters"),
            Width::Half,
            Body::Chart(chart),
        )
    }
}
