//! Cuts a chart of lanes against time off at the present. Its axis must not end where the run
//! does, so it starts short, and doubles whenever the run outgrows it.

use super::untold;
use lockstep_protocol::SpaceTime;
use lockstep_protocol::gantt::Gantt;
use lockstep_protocol::timelines::Timelines;

const LEAST_CYCLES: u64 = 16;
/// A diagram that numbers each cycle grows by this many at a time.
const CYCLES_ADDED: usize = 8;

pub fn gantt(chart: &mut Gantt) {
    // A chart with no present has only what has been started.
    let latest = chart.spans.iter().map(|span| span.time.end).max();
    let now = chart.now.or(latest).unwrap_or(0);
    chart.spans.retain(|span| span.time.start < now);
    for span in &mut chart.spans {
        span.time.end = span.time.end.min(now);
    }
    chart.links.retain(|link| link.cycle <= now);

    let start = chart.window.start.min(now);
    chart.window.start = start;
    chart.window.end = start + (now - start).next_power_of_two().max(LEAST_CYCLES);
}

pub fn space_time(diagram: &mut SpaceTime) {
    let elapsed = (diagram.cycle + 1).saturating_sub(diagram.first_cycle) as usize;
    for row in &mut diagram.tasks {
        row.truncate(elapsed);
        row.resize((elapsed + 1).next_multiple_of(CYCLES_ADDED), None);
    }
}

pub fn workers(chart: &mut Timelines) {
    let Some(now) = chart.now else {
        return;
    };
    chart.spans.retain(|span| span.time.start < now);
    for span in &mut chart.spans {
        if span.time.end > now {
            span.time.end = now;
            span.detail = untold();
            span.edits.clear();
        }
    }
    chart
        .arrows
        .retain(|arrow| arrow.from.time < now && arrow.to.time <= now);
    chart.flags.retain(|flag| flag.at.time < now);
    chart.legend.retain(|meaning| {
        chart.spans.iter().any(|span| span.mark == meaning.mark)
            || chart.arrows.iter().any(|arrow| arrow.mark == meaning.mark)
    });

    let start = chart.window.start.min(now);
    let mut length = 1.0;
    while start + length < now {
        length *= 2.0;
    }
    chart.window.start = start;
    chart.window.end = start + length;
}
