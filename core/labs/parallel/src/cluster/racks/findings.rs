//! The working, and what the sending rack can reach.

use super::Room;
use super::config::Config;
use crate::cluster::{rate, seconds};
use lockstep_cluster::cluster::Line;
use lockstep_lab::joined;
use lockstep_protocol::{Arg, Body, Msg, Named, Note, Panel, Table, Verdict, Width, msg};

const MOST_RANGES: usize = 12;

pub fn working(room: &Room) -> Panel {
    let Config {
        design,
        ports,
        pcs,
        megabytes,
        ..
    } = room.config;
    let (racks, links, switches, each) = (
        design.racks,
        design.links,
        design.switches,
        design.link_rate,
    );
    let (total, flow) = (design.rack_rate(), room.flow.rate);
    let fit = if ports % links == 0 {
        msg!("cluster.working.ports")
    } else {
        msg!("cluster.working.ports-over")
    };
    let spare = match switches {
        1 => Note::judged(Verdict::Caution, msg!("cluster.working.no-spare")),
        _ => Note::judged(
            Verdict::Good,
            msg!("cluster.working.spare", links, each, rate = links * each),
        ),
    };
    let mut notes = vec![
        fit.with("ports", ports)
            .with("links", links)
            .with("most", ports / links)
            .into(),
        msg!(
            "cluster.working.links",
            switches,
            links,
            count = switches * links,
            each,
            total
        )
        .into(),
        msg!(
            "cluster.working.pcs",
            racks,
            pcs,
            all = racks * pcs,
            total,
            share = f64::from(total) / f64::from(pcs)
        )
        .into(),
        spare,
        msg!(
            "cluster.working.lines",
            internet = design.line_rates[0],
            partner = design.line_rates[1]
        )
        .into(),
        Note {
            verdict: (flow == 0).then_some(Verdict::Bad),
            ..room.bottleneck().into()
        },
    ];
    let time = |seconds| {
        msg!(
            "cluster.working.time",
            data = megabytes,
            rate = flow,
            seconds
        )
        .into()
    };
    notes.extend(room.seconds(flow).map(time));
    Panel::of_notes("working", msg!("network.working"), Width::Half, notes)
}

/// `2–5, 7`
fn ranges(numbers: &[usize]) -> String {
    let runs = || numbers.chunk_by(|&a, &b| a + 1 == b);
    let spelled = runs().take(MOST_RANGES).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    joined(
        spelled.chain(runs().nth(MOST_RANGES).map(|_| "…".to_owned())),
        ", ",
    )
}

pub fn reach(room: &Room) -> Panel {
    let row = |place: Msg, total: u32| -> Vec<Arg> {
        match room.seconds(total) {
            Some(time) => vec![place.into(), rate(total).into(), seconds(time).into()],
            None => vec![place.into(), msg!("cluster.unreachable").into(), "—".into()],
        }
    };
    let (mut rows, mut above) = (Vec::new(), u32::MAX);
    while let Some(total) = room
        .reach
        .iter()
        .flatten()
        .copied()
        .filter(|&total| total < above)
        .max()
    {
        let numbers: Vec<usize> = (1..=room.reach.len())
            .filter(|rack| room.reach[rack - 1] == Some(total))
            .collect();
        rows.push(row(
            msg!(
                "cluster.racks",
                count = numbers.len(),
                list = ranges(&numbers)
            ),
            total,
        ));
        above = total;
    }
    let lines = Line::ALL.iter().zip(room.outside);
    rows.extend(lines.map(|(line, total)| row(Msg::within("cluster.target", line.name()), total)));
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
    Panel {
        notes: vec![msg!("cluster.reach.alone").into()],
        ..Panel::new(
            "reach",
            msg!("cluster.reach", rack = room.config.from + 1),
            Width::Half,
            table,
        )
    }
}
