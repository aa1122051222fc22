//! Ranks against time, with every message as an arrow.

use super::config::{FOCUS, MAX_ZOOM, MESSAGE, ZOOM};
use super::wording::{duration, in_unit, unit_for, with_envelope};
use super::{MpiProgram, checks, contents};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::time::Unit;
use lockstep_mpi::{Effect, Envelope, LoggedCall, LoggedMessage, MpiMachine, RankId, Report};
use lockstep_protocol::timelines::{Arrow, Flag, Lane, LaneTime, Passage, Span, Timelines};
use lockstep_protocol::{Edit, Interval, Mark, Meaning, Msg, Note, Panel, Width, msg};
use std::ops::Range;

/// A click on a zoom button changes the zoom by this many levels.
const ZOOM_STEP: usize = 2;

pub struct MessageChart<'a> {
    model: &'a MpiProgram,
    now: &'a MpiMachine,
    /// The machine whose log is drawn, which is either `end` or `now`.
    drawn: &'a MpiMachine,
    end: &'a MpiMachine,
    zoom: usize,
    /// The times that there is something to draw for.
    extent: Range<u64>,
    /// The part of them that is in view.
    window: Range<u64>,
    unit: Unit,
}

impl<'a> MessageChart<'a> {
    pub fn new(
        model: &'a MpiProgram,
        now: &'a MpiMachine,
        drawn: &'a MpiMachine,
        end: &'a MpiMachine,
        lens: &Lens,
    ) -> Self {
        let extent = extent_of(drawn);
        let window = zoomed(&extent, present_time(now), lens.zoom);
        Self {
            model,
            now,
            drawn,
            end,
            zoom: lens.zoom,
            unit: unit_for(window.end - window.start),
            extent,
            window,
        }
    }

    pub fn panel(&self, in_focus: Option<&LoggedMessage>) -> Panel {
        let world = &self.end.world;
        let messages = self.drawn.world.network.log.messages.iter();
        let arrows: Vec<Arrow> = messages.map(|own| self.arrow(own, in_focus)).collect();
        let lanes = world.settings.rank_ids().map(|rank| self.lane(rank));
        let flags = world.reports.all().filter_map(|report| self.flag(report));
        let mut picture = Timelines {
            lanes: lanes.collect(),
            window: self.scale_range(&self.window),
            axis: Msg::within("mpi.axis", self.unit.name),
            unit: self.unit.nanoseconds,
            spans: self.spans(),
            legend: legend(&arrows),
            arrows,
            flags: flags.collect(),
            now: None,
        };
        if self.now.world.step < world.step {
            picture.now = Some(self.scale(present_time(self.now)));
        }

        let title = msg!("mpi.chart", messages = world.network.messages_sent);
        let mut panel = Panel::new("messages", title, Width::Half, picture.into());
        if world.reports.fatal.is_none() {
            panel.headline = Some(duration(self.end.time()));
        }
        panel.notes.push(self.hint());
        panel
    }

    fn scale(&self, time: u64) -> f64 {
        in_unit(time, &self.unit)
    }

    fn scale_range(&self, times: &Range<u64>) -> Interval<f64> {
        Interval::new(self.scale(times.start), self.scale(times.end))
    }

    fn lane(&self, rank: RankId) -> Lane {
        Lane {
            label: msg!("mpi.rank", rank),
            current: self.now.current_rank() == Some(rank),
            edits: vec![Edit::set(FOCUS, rank.0)],
        }
    }

    /// The log has only the calls. A rank was computing in the gaps between them.
    fn spans(&self) -> Vec<Span> {
        let mut spans = Vec::new();
        let mut drawn_until = vec![self.extent.start; self.drawn.ranks.len()];
        for call in self.calls() {
            spans.extend(self.computing_span(call.rank, drawn_until[call.rank]..call.start));
            spans.extend(self.call_span(&call));
            drawn_until[call.rank] = call.end.max(self.extent.start);
        }
        for rank in self.drawn.world.settings.rank_ids() {
            let clock = self.drawn.ranks[rank].clock;
            spans.extend(self.computing_span(rank, drawn_until[rank]..clock));
        }
        spans
    }

    /// The finished calls, and then those that are still open, which run to the chart's edge.
    fn calls(&self) -> impl Iterator<Item = LoggedCall> {
        let world = &self.drawn.world;
        let open = world.settings.rank_ids().filter_map(|rank| {
            let call = self.drawn.ranks[rank].open_call?;
            Some(LoggedCall {
                rank,
                site: call.site,
                start: call.start,
                end: self.extent.end,
                step: call.step,
            })
        });
        world.network.log.calls.iter().copied().chain(open)
    }

    fn computing_span(&self, rank: RankId, times: Range<u64>) -> Option<Span> {
        self.span(rank, times, Mark::Busy, msg!("mpi.chart.computes"))
    }

    fn call_span(&self, call: &LoggedCall) -> Option<Span> {
        let detail = self.model.with_call(msg!("mpi.chart.stays"), call.site);
        let mut span = self.span(call.rank, call.start..call.end, Mark::Waiting, detail)?;
        let name = self.model.call_name(call.site);
        span.label = Some(Msg::plain(name.trim_start_matches("MPI_")));
        span.edits.push(Edit::step(call.step));
        Some(span)
    }

    /// Makes a span, unless it would be empty.
    fn span(&self, rank: RankId, times: Range<u64>, mark: Mark, detail: Msg) -> Option<Span> {
        if times.is_empty() {
            return None;
        }
        let length = duration(times.end - times.start);
        Some(Span {
            lane: rank.0,
            time: self.scale_range(&times),
            mark,
            owner: None,
            label: None,
            detail: detail.with("rank", rank).with("time", length),
            edits: Vec::new(),
        })
    }

    fn arrow(&self, message: &LoggedMessage, in_focus: Option<&LoggedMessage>) -> Arrow {
        let envelope = &message.envelope;
        let transit = self.drawn.world.settings.transit(envelope.items.bytes());
        let arrival = message.arrived.unwrap_or(message.departed + transit);
        let mut mistakes = self.end.world.reports.all().filter_map(Report::mistake);
        let mark = if mistakes.any(|mistake| mistake.message_number == Some(envelope.number)) {
            Mark::Conflict
        } else if message.arrived.is_some() || envelope.is_eager {
            Mark::Moving
        } else {
            // Its data is being held until a receive matches it.
            Mark::Plain
        };
        let detail = with_envelope(msg!("mpi.chart.message"), envelope);
        Arrow {
            from: LaneTime {
                lane: envelope.from.0,
                time: self.scale(message.departed),
            },
            to: LaneTime {
                lane: envelope.to.0,
                time: self.scale(arrival),
            },
            mark,
            chosen: in_focus.is_some_and(|focus| focus.envelope.number == envelope.number),
            passage: self.passage(envelope),
            detail: self.model.with_call(detail, envelope.site),
            edits: vec![Edit::set(MESSAGE, envelope.number)],
        }
    }

    /// A message that is sent eagerly goes half of its way at the send, and the rest at the
    /// receive. Any other is held until the receive.
    fn passage(&self, envelope: &Envelope) -> Option<Passage> {
        let in_flight = if envelope.is_eager { 0.5 } else { 0.0 };
        let is_this = |other: &Envelope| other.number == envelope.number;
        let part = match &self.now.latest.as_ref()?.effect {
            Effect::Sent(sent) if is_this(sent) && sent.is_eager => Interval::new(0.0, in_flight),
            Effect::Received(received) if is_this(received) => Interval::new(in_flight, 1.0),
            _ => return None,
        };
        Some(Passage {
            label: contents::label(envelope),
            part,
        })
    }

    fn flag(&self, report: &Report) -> Option<Flag> {
        let time = self.time_of(report)?;
        Some(Flag {
            at: LaneTime {
                lane: report.rank.0,
                time: self.scale(time),
            },
            detail: checks::explain(self.model, report).message,
            edits: checks::go_to(report),
        })
    }

    /// A report has only a step. Its time is known if that step ended the run or began a call.
    fn time_of(&self, report: &Report) -> Option<u64> {
        let world = &self.drawn.world;
        if let Some(fatal) = &world.reports.fatal
            && fatal.step == report.step
        {
            return Some(self.drawn.ranks[report.rank].clock);
        }
        let mut calls = world.network.log.calls.iter();
        let call = calls.find(|call| call.rank == report.rank && call.step == report.step)?;
        Some(call.start)
    }

    fn hint(&self) -> Note {
        let network = &self.end.world.network;
        let text = if network.log.horizon.is_some() {
            msg!("mpi.chart.cut")
        } else if network.messages_sent == 0 {
            msg!("mpi.chart.none")
        } else {
            msg!("mpi.chart.hint")
        };
        let mut note = Note::from(text);
        let closer = self.zoom + ZOOM_STEP;
        if closer <= MAX_ZOOM as usize {
            note = note.offering(msg!("mpi.chart.closer"), vec![Edit::set(ZOOM, closer)]);
        }
        if self.zoom > 0 {
            let further = self.zoom.saturating_sub(ZOOM_STEP);
            note = note.offering(msg!("mpi.chart.further"), vec![Edit::set(ZOOM, further)]);
        }
        note
    }
}

/// The time at which the latest step was taken.
fn present_time(now: &MpiMachine) -> u64 {
    let clock = now.current_rank().map_or(0, |rank| now.ranks[rank].clock);
    clock.max(now.world.network.now())
}

fn extent_of(drawn: &MpiMachine) -> Range<u64> {
    let network = &drawn.world.network;
    let first = network.log.horizon.unwrap_or(0);
    let reached = drawn.time().max(network.now());
    // A margin lets a rank be seen to go on waiting, and a message to be on its way.
    let mut margin = 1;
    if drawn.ranks.iter().any(|rank| rank.open_call.is_some()) {
        let quarter = (reached - first) / 4;
        margin = quarter.max(drawn.world.settings.latency).max(1);
    }
    first..reached + margin
}

/// Each level of zoom halves the window, about the present.
fn zoomed(extent: &Range<u64>, present: u64, zoom: usize) -> Range<u64> {
    let length = ((extent.end - extent.start) >> zoom).max(1);
    let centred = present.saturating_sub(length / 2);
    let latest = extent.end.saturating_sub(length);
    let start = centred.min(latest).max(extent.start);
    start..start + length
}

fn legend(arrows: &[Arrow]) -> Vec<Meaning> {
    let mut legend = vec![
        Mark::Busy.means(msg!("mpi.computing")),
        Mark::Waiting.means(msg!("mpi.in-mpi")),
    ];
    let is_drawn = |mark: Mark| arrows.iter().any(|arrow| arrow.mark == mark);
    if is_drawn(Mark::Moving) {
        legend.push(Mark::Moving.means(msg!("mpi.stride")));
    }
    if is_drawn(Mark::Plain) {
        legend.push(Mark::Plain.means(msg!("mpi.chart.held")));
    }
    legend
}
