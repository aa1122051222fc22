//! Ranks against time, with every message as an arrow.

use super::config::MAX_ZOOM;
use super::job::Job;
use super::{checks, duration, narration, unit_for};
use lockstep_lab::lens::Lens;
use lockstep_mpi::{Journey, MpiMachine, Report, Stay};
use lockstep_protocol::timelines::{Arrow, Flag, Lane, Span, Timelines};
use lockstep_protocol::{Edit, Mark, Msg, Note, Panel, Width, msg};

/// The clock of the rank that took the latest step, as it did so.
fn moment(now: &MpiMachine) -> u64 {
    let clock = now
        .latest
        .as_ref()
        .map_or(0, |latest| now.ranks[latest.0 as usize].clock);
    clock.max(now.world.network.now())
}

/// Each level of zoom halves it, about the present.
fn window((first, last): (u64, u64), present: u64, zoom: usize) -> (u64, u64) {
    let length = ((last - first) >> zoom).max(1);
    let start = present
        .saturating_sub(length / 2)
        .min(last.saturating_sub(length))
        .max(first);
    (start, start + length)
}

/// Its calls, and its computing between them.
fn spans(job: &Job, whole: &MpiMachine, (first, last): (u64, u64), unit: f64) -> Vec<Span> {
    let unfinished = (0..).zip(&whole.ranks).filter_map(|(rank, own)| {
        own.inside.map(|inside| Stay {
            rank,
            site: inside.site,
            time: (inside.since, last),
            step: inside.step,
        })
    });
    let (mut spans, mut reached) = (Vec::new(), vec![first; whole.ranks.len()]);
    let mut add = |lane: u32, (start, end): (u64, u64), stay: Option<&Stay>| {
        let (time, length) = (
            (start as f64 / unit, end as f64 / unit),
            duration(end.saturating_sub(start)),
        );
        let detail = stay.map_or(msg!("mpi.chart.computes"), |stay| {
            job.at(msg!("mpi.chart.stays"), stay.site)
        });
        spans.extend((end > start).then(|| Span {
            lane,
            time,
            mark: if stay.is_some() {
                Mark::Waiting
            } else {
                Mark::Busy
            },
            owner: None,
            label: stay.map(|stay| Msg::plain(job.call(stay.site).trim_start_matches("MPI_"))),
            detail: detail.with("rank", lane).with("time", length),
            edits: Vec::from_iter(stay.map(|stay| Edit::step(stay.step))),
        }));
    };
    for stay in whole
        .world
        .network
        .log
        .stays
        .iter()
        .copied()
        .chain(unfinished)
    {
        let from = std::mem::replace(&mut reached[stay.rank as usize], stay.time.1.max(first));
        add(stay.rank, (from, stay.time.0), None);
        add(stay.rank, stay.time, Some(&stay));
    }
    (0..)
        .zip(&whole.ranks)
        .for_each(|(lane, own)| add(lane, (reached[lane as usize], own.clock), None));
    spans
}

/// `whole` is the run that is drawn: its `end`, or only as far as `now`.
pub fn panel(
    job: &Job,
    now: &MpiMachine,
    whole: &MpiMachine,
    end: &MpiMachine,
    chosen: Option<&Journey>,
    lens: &Lens,
) -> Panel {
    let (log, settings, reports) = (
        &whole.world.network.log,
        &whole.world.settings,
        &end.world.reports,
    );
    let (first, reached) = (
        log.horizon.unwrap_or(0),
        whole.time().max(whole.world.network.now()),
    );
    // Ranks that wait for ever are seen to, and so are messages that are on their way.
    let is_open = whole.ranks.iter().any(|rank| rank.inside.is_some());
    let margin = if is_open {
        ((reached - first) / 4).max(settings.latency).max(1)
    } else {
        1
    };
    let (first, last) = (first, reached + margin);
    let shown = window((first, last), moment(now), lens.zoom);
    let (unit, unit_name) = unit_for(shown.1 - shown.0);
    let is_wrong = |number| {
        reports
            .all()
            .filter_map(Report::mistake)
            .any(|own| own.message_number == Some(number))
    };
    let arrow = |journey: &Journey| {
        let envelope = &journey.envelope;
        let arrived = journey
            .arrived
            .unwrap_or(journey.departed + settings.transit(envelope.items.bytes()));
        Arrow {
            from: (envelope.from, journey.departed as f64 / unit),
            to: (envelope.to, arrived as f64 / unit),
            mark: match () {
                _ if is_wrong(envelope.number) => Mark::Conflict,
                _ if journey.arrived.is_some() || envelope.eager => Mark::Moving,
                _ => Mark::Plain,
            },
            chosen: chosen.is_some_and(|chosen| chosen.envelope.number == envelope.number),
            detail: job.at(
                narration::about(msg!("mpi.chart.message"), envelope),
                envelope.site,
            ),
            edits: vec![Edit::set("message", envelope.number)],
        }
    };
    let flag = |report: &Report| {
        let own = &whole.ranks[report.rank as usize];
        let stay = log
            .stays
            .iter()
            .find(|stay| stay.rank == report.rank && stay.step == report.step);
        let time = if whole
            .world
            .reports
            .fatal
            .as_ref()
            .is_some_and(|fatal| fatal.step == report.step)
        {
            own.clock
        } else {
            stay?.time.0
        };
        let detail = checks::explain(job, report).message;
        Some(Flag {
            at: (report.rank, time as f64 / unit),
            detail,
            edits: checks::visit(report),
        })
    };
    let current = now.latest.as_ref().map(|latest| latest.0);
    let lane = |rank| Lane {
        label: msg!("mpi.rank", rank),
        current: current == Some(rank),
        edits: vec![Edit::set("rank", rank)],
    };
    let mut legend = vec![
        (Mark::Busy, msg!("mpi.computing")),
        (Mark::Waiting, msg!("mpi.in-mpi")),
    ];
    let arrows: Vec<Arrow> = log.journeys.iter().map(arrow).collect();
    for (mark, name) in [
        (Mark::Moving, msg!("mpi.stride")),
        (Mark::Plain, msg!("mpi.chart.held")),
    ] {
        legend.extend(
            arrows
                .iter()
                .any(|arrow| arrow.mark == mark)
                .then_some((mark, name)),
        );
    }
    let picture = Timelines {
        lanes: (0..settings.ranks).map(lane).collect(),
        window: (shown.0 as f64 / unit, shown.1 as f64 / unit),
        axis: Msg::within("mpi.axis", unit_name),
        spans: spans(job, whole, (first, last), unit),
        arrows,
        flags: reports.all().filter_map(flag).collect(),
        legend,
        now: (now.world.step < end.world.step).then(|| moment(now) as f64 / unit),
    };
    let title = msg!("mpi.chart", messages = end.world.network.messages);
    Panel {
        headline: reports.fatal.is_none().then(|| duration(end.time())),
        notes: vec![hint(end, lens)],
        ..Panel::new("messages", title, Width::BesideEditor, picture.into())
    }
}

fn hint(end: &MpiMachine, lens: &Lens) -> Note {
    let network = &end.world.network;
    let mut note = Note::from(match (network.log.horizon, network.messages) {
        (Some(_), _) => msg!("mpi.chart.cut"),
        (_, 0) => msg!("mpi.chart.none"),
        _ => msg!("mpi.chart.hint"),
    });
    if lens.zoom + 2 <= MAX_ZOOM as usize {
        note = note.offering(
            msg!("mpi.chart.closer"),
            vec![Edit::set("zoom", lens.zoom + 2)],
        );
    }
    if lens.zoom > 0 {
        note = note.offering(
            msg!("mpi.chart.further"),
            vec![Edit::set("zoom", lens.zoom.saturating_sub(2))],
        );
    }
    note
}
