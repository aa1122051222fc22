//! A lane for each thread, against time.

use super::config::{FOCUS, LARGEST_COUNT, WINDOW};
use super::names;
use lockstep_lab::lens::Lens;
use lockstep_labs_c::time::{Unit, unit_for};
use lockstep_protocol::timelines::{
    Arrow, Flag, Lane, LaneTime, MOST_SHAPES, Passage, Span, Timelines,
};
use lockstep_protocol::{Edit, Interval, Mark, Meaning, Msg, Note, Panel, Width, msg};
use lockstep_threads::log::{self, Activity, Cause, Entry};
use lockstep_threads::{Moment, ThreadMachine};
use lockstep_vm::fault::Fault;

/// More entries of the log than this at once would be a smear, unless there are many lanes.
const ENTRIES_PER_PAGE: usize = 400;
const ENTRIES_PER_LANE: usize = 6;
const ZOOM_FACTOR: u64 = 4;

const LEGEND_ORDER: [Activity; 5] = [
    Activity::Working,
    Activity::Holding,
    Activity::AwaitingLock,
    Activity::AwaitingOthers,
    Activity::Asleep,
];

// An absent thread leaves no span in the log, so it needs no look of its own.

fn activity_name(activity: Activity) -> Msg {
    match activity {
        Activity::Working => msg!("threads.activity.working"),
        Activity::Holding => msg!("threads.activity.holding"),
        Activity::AwaitingLock => msg!("threads.activity.awaiting-lock"),
        Activity::AwaitingOthers => msg!("threads.activity.awaiting-others"),
        Activity::Asleep | Activity::Absent => msg!("threads.activity.asleep"),
    }
}

fn activity_mark(activity: Activity) -> Mark {
    match activity {
        Activity::Working => Mark::Busy,
        Activity::Holding => Mark::Written,
        Activity::AwaitingLock => Mark::Held,
        Activity::AwaitingOthers => Mark::Waiting,
        Activity::Asleep | Activity::Absent => Mark::Masked,
    }
}

/// The times that are shown, and the unit that they are shown in.
struct Window {
    start: u64,
    end: u64,
    unit: Unit,
}

impl Window {
    /// The run is cut into pages of equal length, and this is the one that `time` is on.
    fn around(time: u64, run: &ThreadMachine, lens: &Lens) -> Self {
        let logged_time = if run.log.is_full() {
            run.log.entries().next_back().map_or(0, Entry::end)
        } else {
            run.time
        };
        let per_page = ENTRIES_PER_PAGE.max(ENTRIES_PER_LANE * run.workers.len());
        let pages = run.log.entries().count().div_ceil(per_page).max(1);
        let wanted_length = lens.cycles.unwrap_or(logged_time.div_ceil(pages as u64));

        let whole = logged_time.max(1);
        let length = wanted_length.clamp(1, whole);
        let start = (time / length * length).min(whole - length);
        Self {
            start,
            end: start + length,
            unit: unit_for(length),
        }
    }

    fn length(&self) -> u64 {
        self.end - self.start
    }

    fn shows(&self, entry: &Entry) -> bool {
        entry.end() >= self.start && entry.start() <= self.end
    }

    fn scale(&self, nanoseconds: u64) -> f64 {
        nanoseconds as f64 / self.unit.nanoseconds
    }

    /// A moment's lane, and its place along that.
    fn point(&self, moment: Moment) -> LaneTime {
        LaneTime {
            lane: moment.thread.into(),
            time: self.scale(moment.time),
        }
    }
}

/// What the log has within a window.
#[derive(Default)]
struct Shapes {
    spans: Vec<Span>,
    arrows: Vec<Arrow>,
    /// There were too many for all to be drawn.
    is_cut_short: bool,
}

pub fn panel(now: &ThreadMachine, end: &ThreadMachine, lens: &Lens) -> Panel {
    let window = Window::around(now.time, end, lens);
    let unit = window.unit.symbol;
    let shapes = shapes(now, end, &window);
    let note = note(now, end, &window, &shapes);
    let lanes = end.threads().map(|thread| Lane {
        label: Msg::plain(format!("T{thread}")),
        current: thread == now.current,
        edits: vec![Edit::set(FOCUS, thread)],
    });
    let picture = Timelines {
        lanes: lanes.collect(),
        window: Interval::new(window.scale(window.start), window.scale(window.end)),
        axis: msg!("threads.axis.time", unit),
        unit: window.unit.nanoseconds,
        legend: legend(&shapes.spans),
        spans: shapes.spans,
        arrows: shapes.arrows,
        flags: race_flags(end, &window),
        now: Some(window.scale(now.time)),
    };

    let title = msg!("threads.lanes");
    let mut panel = Panel::new("lanes", title, Width::Half, picture.into());
    let time = window.scale(end.time);
    panel.headline = Some(msg!("threads.lanes.headline", time, unit));
    panel.notes.extend(note);
    panel
}

fn shapes(now: &ThreadMachine, end: &ThreadMachine, window: &Window) -> Shapes {
    let mut shapes = Shapes::default();
    for entry in end.log.entries().filter(|entry| window.shows(entry)) {
        if shapes.spans.len().max(shapes.arrows.len()) == MOST_SHAPES {
            shapes.is_cut_short = true;
            break;
        }
        match entry {
            Entry::Span(logged) => shapes.spans.push(span(logged, window)),
            Entry::Arrow(logged) => shapes.arrows.push(arrow(logged, now, window)),
        }
    }
    shapes
}

fn span(logged: &log::Span, window: &Window) -> Span {
    Span {
        lane: logged.thread.into(),
        time: Interval::new(window.scale(logged.start), window.scale(logged.end)),
        mark: activity_mark(logged.activity),
        owner: None,
        label: None,
        detail: msg!(
            "threads.span",
            who = names::thread(logged.thread),
            what = activity_name(logged.activity),
            length = logged.end - logged.start,
            line = logged.line.to_string()
        ),
        edits: vec![Edit::step(logged.step)],
    }
}

fn arrow(logged: &log::Arrow, now: &ThreadMachine, window: &Window) -> Arrow {
    let detail = match logged.cause {
        Cause::Fork => msg!("threads.arrow.fork"),
        Cause::Join => msg!("threads.arrow.join"),
        Cause::Lock => msg!("threads.arrow.lock"),
        Cause::Signal => msg!("threads.arrow.signal"),
        Cause::Task => msg!("threads.arrow.task"),
    };
    Arrow {
        from: window.point(logged.from),
        to: window.point(logged.to),
        mark: match logged.cause {
            Cause::Task => Mark::Moving,
            _ => Mark::Plain,
        },
        chosen: false,
        passage: (logged.step == now.step).then(|| Passage {
            label: String::new(),
            part: Interval::new(0.0, 1.0),
        }),
        detail: detail
            .with("from", names::thread(logged.from.thread))
            .with("to", names::thread(logged.to.thread)),
        edits: vec![Edit::step(logged.step)],
    }
}

fn race_flags(end: &ThreadMachine, window: &Window) -> Vec<Flag> {
    let mut flags = Vec::new();
    for report in &end.reports.minor {
        if matches!(report.fault, Fault::Race { .. })
            && let Some(thread) = report.thread
            && let Some(time) = end.log.time_of_report(report.step)
        {
            let thread = thread.into();
            flags.push(Flag {
                at: window.point(Moment { thread, time }),
                detail: msg!("threads.race-here"),
                edits: vec![Edit::step(report.step)],
            });
        }
    }
    flags
}

/// The legend has only the activities that are in view.
fn legend(spans: &[Span]) -> Vec<Meaning> {
    let entries =
        LEGEND_ORDER.map(|activity| activity_mark(activity).means(activity_name(activity)));
    let is_drawn = |entry: &Meaning| spans.iter().any(|span| span.mark == entry.mark);
    entries.into_iter().filter(is_drawn).collect()
}

/// Says why not all of the run is in view, and offers to zoom.
fn note(
    now: &ThreadMachine,
    end: &ThreadMachine,
    window: &Window,
    shapes: &Shapes,
) -> Option<Note> {
    let text = if shapes.is_cut_short {
        msg!("threads.lanes.crowded")
    } else if end.log.is_full() && now.time > window.end {
        msg!("threads.lanes.only-start")
    } else if window.length() < end.time {
        msg!("threads.lanes.part")
    } else {
        return None;
    };
    let zoom_to = |length: u64| vec![Edit::set(WINDOW, length.max(1))];
    let closer = window.length() / ZOOM_FACTOR;
    let further = window.length().saturating_mul(ZOOM_FACTOR);
    let note = Note::from(text)
        .offering(msg!("threads.zoom-in"), zoom_to(closer))
        .offering(
            msg!("threads.zoom-out"),
            zoom_to(further.min(LARGEST_COUNT)),
        );
    Some(note)
}
