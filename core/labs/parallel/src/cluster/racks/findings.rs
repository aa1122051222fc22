//! The working, and what the sending rack can reach.

use super::Room;
use super::config::Config;
use crate::cluster::{rate, seconds};
use lockstep_cluster::racks::{Design, Line};
use lockstep_protocol::{Arg, Body, Msg, Named, Note, Panel, Table, Verdict, Width, msg};

const MOST_RANGES: usize = 12;

pub fn working(room: &Room) -> Panel {
    let mut notes = design_notes(&room.config);
    let rate = room.flow.rate;
    let mut bottleneck = Note::from(room.bottleneck());
    if rate == 0 {
        bottleneck.verdict = Some(Verdict::Bad);
    }
    notes.push(bottleneck);
    if let Some(seconds) = room.seconds(rate) {
        let data = room.config.megabytes;
        notes.push(msg!("cluster.working.time", data, rate, seconds).into());
    }
    Panel::of_notes("working", msg!("network.working"), Width::Half, notes)
}

/// What follows from the design alone, whatever has failed.
fn design_notes(config: &Config) -> Vec<Note> {
    let Config {
        design, ports, pcs, ..
    } = *config;
    let Design {
        racks,
        links,
        switches,
        ..
    } = design;
    let each = design.link_rate;
    let total = design.rack_rate();

    let most = ports / links;
    let fit = if ports % links == 0 {
        msg!("cluster.working.ports", ports, links, most)
    } else {
        msg!("cluster.working.ports-over", ports, links, most)
    };
    let count = switches * links;
    let bandwidth = msg!("cluster.working.links", switches, links, count, each, total);
    let all = racks * pcs;
    let share = f64::from(total) / f64::from(pcs);
    let sharing = msg!("cluster.working.pcs", racks, pcs, all, total, share);
    let spare = if switches == 1 {
        Note::judged(Verdict::Caution, msg!("cluster.working.no-spare"))
    } else {
        let text = msg!("cluster.working.spare", links, each, rate = links * each);
        Note::judged(Verdict::Good, text)
    };
    let [internet, partner] = design.line_rates;
    let lines = msg!("cluster.working.lines", internet, partner);
    vec![
        fit.into(),
        bandwidth.into(),
        sharing.into(),
        spare,
        lines.into(),
    ]
}

/// Ascending numbers as `2–5, 7`.
fn ranges(numbers: &[usize]) -> String {
    let mut ranges = Vec::new();
    for run in numbers.chunk_by(|&a, &b| a + 1 == b) {
        if ranges.len() == MOST_RANGES {
            ranges.push("…".to_owned());
            break;
        }
        ranges.push(match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        });
    }
    ranges.join(", ")
}

/// A row for each rate at which some racks are reached, fastest first, and a row for each line.
pub fn reach(room: &Room) -> Panel {
    let row = |place: Msg, total: u32| -> Vec<Arg> {
        match room.seconds(total) {
            Some(time) => vec![place.into(), rate(total).into(), seconds(time).into()],
            None => vec![place.into(), msg!("cluster.unreachable").into(), "—".into()],
        }
    };
    let rates = || room.reach.iter().flatten().copied();
    let mut rows = Vec::new();
    let mut previous = u32::MAX;
    while let Some(total) = rates().filter(|&total| total < previous).max() {
        let racks: Vec<usize> = (1..=room.reach.len())
            .filter(|rack| room.reach[rack - 1] == Some(total))
            .collect();
        let place = msg!("cluster.racks", count = racks.len(), list = ranges(&racks));
        rows.push(row(place, total));
        previous = total;
    }
    for (line, total) in Line::ALL.iter().zip(room.outside) {
        rows.push(row(Msg::within("cluster.target", line.name()), total));
    }
    let columns = vec![
        msg!("cluster.column.to"),
        msg!("cluster.column.bandwidth"),
        msg!("cluster.column.time", data = room.config.megabytes),
    ];
    let table = Body::Table(Table {
        columns,
        rows,
        row_per_step: false,
    });
    let title = msg!("cluster.reach", rack = room.config.from + 1);
    Panel {
        notes: vec![msg!("cluster.reach.alone").into()],
        ..Panel::new("reach", title, Width::Half, table)
    }
}
