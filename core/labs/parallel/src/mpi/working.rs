//! The working: where each rank's time went, and the speedup that follows.

use super::MpiProgram;
use super::survey::Sample;
use super::wording::{duration, in_unit, unit_for};
use lockstep_labs_c::faults;
use lockstep_labs_c::time::Unit;
use lockstep_mpi::{Mistake, MpiMachine, World};
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};

pub fn panel(model: &MpiProgram, end: &MpiMachine) -> Panel {
    let mut panel = Panel::new("working", msg!("c.working"), Width::Half, Body::Empty);
    if let Some(report) = &end.world.reports.fatal {
        let is_deadlock = report.mistake().is_some_and(Mistake::is_deadlock);
        let sentence = faults::unfinished(&model.files, report.pos, is_deadlock);
        panel.notes.push(sentence.into());
        return panel;
    }

    let own = Sample::of(end);
    let mut sentences = vec![time_on_links(&end.world), time_of_run(&own)];
    if let Some(base) = model.survey.baseline(&own) {
        sentences.push(speedup(base, &own));
    }
    panel.notes = sentences.into_iter().map(Note::from).collect();
    panel.body = Body::Table(times_by_rank(end, &unit_for(own.time)));
    panel
}

fn times_by_rank(end: &MpiMachine, unit: &Unit) -> Table {
    let symbol = Msg::within("mpi.unit", unit.name);
    let heading = |name| Msg::within("mpi.column", name).with("unit", symbol.clone());
    let cell = |time: u64| Arg::from(in_unit(time, unit));
    let rows = end.ranks.iter().enumerate().map(|(number, rank)| {
        vec![
            number.into(),
            cell(rank.compute_time()),
            cell(rank.communication_time),
            cell(rank.clock),
        ]
    });
    Table {
        columns: ["rank", "computing", "in-mpi", "ends"].map(heading).into(),
        rows: rows.collect(),
        row_per_step: false,
    }
}

/// The sum over all messages of latency + bytes / bandwidth.
fn time_on_links(world: &World) -> Msg {
    let settings = &world.settings;
    let messages = world.network.messages_sent;
    let bytes = world.network.bytes_sent;
    let latencies = messages.saturating_mul(settings.latency);
    // `transit` includes one latency of its own.
    let total = settings.transit(bytes).saturating_add(latencies) - settings.latency;
    msg!(
        "mpi.working.links",
        messages,
        bytes,
        latency = duration(settings.latency),
        bandwidth = settings.bandwidth,
        time = duration(total)
    )
}

fn time_of_run(own: &Sample) -> Msg {
    msg!(
        "mpi.working.time",
        time = duration(own.time),
        compute = duration(own.mean_compute),
        communication = duration(own.mean_communication)
    )
}

fn speedup(base: &Sample, own: &Sample) -> Msg {
    let speedup = own.speedup_over(base);
    msg!(
        "mpi.working.speedup",
        base = base.ranks,
        ranks = own.ranks,
        before = duration(base.time),
        time = duration(own.time),
        speedup = (100.0 * speedup).round() / 100.0,
        efficiency = Arg::Percent(speedup * f64::from(base.ranks) / f64::from(own.ranks))
    )
}
