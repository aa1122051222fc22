//! Where each rank's time went, and the speedup that follows.

use super::job::Job;
use super::survey::Sample;
use super::{duration, unit_for};
use lockstep_lab::object;
use lockstep_labs_c::faults;
use lockstep_mpi::{MpiMachine, Rank};
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};
use serde_json::Value;
use std::rc::Rc;

pub fn panel(job: &Job, end: &MpiMachine) -> Panel {
    if let Some(report) = &end.world.reports.fatal {
        let is_deadlock = report
            .mistake()
            .is_some_and(|mistake| !mistake.waits.is_empty());
        let note = faults::unfinished(&job.files, report.pos, is_deadlock).into();
        return Panel::of_notes("working", msg!("c.working"), Width::Half, vec![note]);
    }
    let (own, settings, network) = (Sample::of(end), &end.world.settings, &end.world.network);
    let (unit, unit_name) = unit_for(own.time);
    let row = |(number, rank): (u32, &Rc<Rank>)| {
        let times = [
            rank.clock - rank.communication,
            rank.communication,
            rank.clock,
        ];
        [Arg::from(number)]
            .into_iter()
            .chain(times.map(|time| (time as f64 / unit).into()))
            .collect()
    };
    let symbol = Msg::within("mpi.unit", unit_name);
    let columns = ["rank", "computing", "in-mpi", "ends"]
        .map(|name| Msg::within("mpi.column", name).with("unit", symbol.clone()));
    let table = Table {
        columns: columns.into(),
        rows: (0..).zip(&end.ranks).map(row).collect(),
        row_per_step: false,
    };
    let (messages, bytes, latency) = (network.messages, network.bytes, duration(settings.latency));
    let on_links = settings
        .transit(bytes)
        .saturating_add(messages.saturating_mul(settings.latency))
        - settings.latency;
    let (time, compute, communication) = (
        duration(own.time),
        duration(own.compute),
        duration(own.communication),
    );
    let mut steps = vec![
        msg!(
            "mpi.working.links",
            messages,
            bytes,
            latency,
            bandwidth = settings.bandwidth,
            time = duration(on_links)
        ),
        msg!(
            "mpi.working.time",
            time = time.clone(),
            compute,
            communication
        ),
    ];
    steps.extend(job.survey.baseline(own).map(|base| {
        let speedup = base.time as f64 / own.time as f64;
        let efficiency = Arg::Percent(speedup * f64::from(base.ranks) / f64::from(own.ranks));
        let (before, speedup) = (duration(base.time), (100.0 * speedup).round() / 100.0);
        msg!(
            "mpi.working.speedup",
            base = base.ranks,
            ranks = own.ranks,
            before,
            time,
            speedup,
            efficiency
        )
    }));
    let notes = steps.into_iter().map(Note::from).collect();
    Panel {
        notes,
        ..Panel::new(
            "working",
            msg!("c.working"),
            Width::Half,
            Body::Table(table),
        )
    }
}

pub fn results(end: &MpiMachine) -> Value {
    object(vec![
        ("cycles", end.time().into()),
        (
            "compute_cycles",
            end.ranks
                .iter()
                .map(|rank| rank.clock - rank.communication)
                .collect(),
        ),
        (
            "communication_cycles",
            end.ranks.iter().map(|rank| rank.communication).collect(),
        ),
        ("messages", end.world.network.messages.into()),
        ("bytes", end.world.network.bytes.into()),
        ("exit_code", end.exit_code().into()),
        ("stderr", end.world.console.text(true).into()),
    ])
}
