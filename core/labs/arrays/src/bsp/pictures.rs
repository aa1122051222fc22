//! The crossbars in the last clock, and the pipeline against time.

use super::BspLab;
use super::activity::{Access, Activity, current_statement};
use super::memory_map::element_name;
use lockstep_bsp::{Bsp, Group, Hardware, Pass};
use lockstep_protocol::crossbars::{BusyModule, Crossbar, Crossbars, Crosspoint};
use lockstep_protocol::gantt::{Gantt, Span};
use lockstep_protocol::{Body, Interval, Mark, Msg, Panel, Width, msg};

const STAGES: [&str; 5] = ["fetch", "align-in", "compute", "align-out", "store"];
pub const SHOWN_CLOCKS: u64 = 32;

/// The lanes of the chart, in the order of [`STAGES`].
enum Stage {
    Fetch,
    AlignIn,
    Compute,
    AlignOut,
    Store,
}

pub fn crossbars(lab: &BspLab, now: &Bsp, end: &Bsp) -> Panel {
    let Hardware {
        elements, modules, ..
    } = now.hardware;
    let activity = Activity::of(now);
    let groups = [
        activity.fetch.map(|access| access.group),
        activity.align_in.map(|access| access.group),
        activity.compute,
        activity.align_out.map(|access| access.group),
        activity.store.map(|access| access.group),
    ];
    let statement = current_statement(now).map_or("", |statement| lab.code(statement));
    let results = activity.compute.map(|group| group.results.clone());
    let picture = Body::Crossbars(Crossbars {
        clock: now.clocks as u32,
        statement: statement.to_owned(),
        modules,
        elements,
        stages: groups.map(|group| Some(group?.number as u32)),
        input: crossbar(now, activity.fetch, activity.align_in),
        output: crossbar(now, activity.store, activity.align_out),
        results: results.unwrap_or_default(),
    });
    let title = msg!("bsp.picture", elements, modules);
    let headline = if end.fault.is_some() {
        msg!("code.faulty")
    } else {
        msg!("bsp.clocks", clocks = end.clocks)
    };
    Panel {
        headline: Some(headline),
        ..Panel::new("machine", title, Width::TwoThirds, picture)
    }
}

/// One alignment network, with the access that is in the memory and the one that is crossing it.
fn crossbar(now: &Bsp, in_memory: Option<Access>, aligning: Option<Access>) -> Crossbar {
    let hardware = now.hardware;
    let crosspoints = |passes: &[Pass]| -> Vec<Crosspoint> {
        let words = passes.iter().flat_map(|pass| &pass.served);
        words
            .map(|word| Crosspoint {
                element: word.element,
                module: hardware.module(word.address),
            })
            .collect()
    };
    let mut crossbar = Crossbar::default();
    if let Some(access) = in_memory {
        let queued = crosspoints(access.later);
        for word in &access.pass.served {
            let module = hardware.module(word.address);
            let has_queue = queued.iter().any(|point| point.module == module);
            crossbar.modules.push(BusyModule {
                number: module,
                has_queue,
            });
        }
    }
    if let Some(access) = aligning {
        crossbar.closed = crosspoints(std::slice::from_ref(access.pass));
        for word in &access.pass.served {
            let name = element_name(now, word.address);
            crossbar.words.push(name.unwrap_or_default());
        }
        crossbar.waiting = crosspoints(access.later);
    }
    crossbar
}

pub fn pipeline(now: &Bsp) -> Panel {
    let groups = now.schedule.groups.iter();
    let spans = groups.flat_map(|group| spans(group, now.clocks)).collect();
    let lanes = STAGES.map(|stage| Msg::within("bsp.stage", stage)).into();
    let last = now.clocks.max(SHOWN_CLOCKS);
    let window = Interval::new(last - SHOWN_CLOCKS, last);
    let picture = Body::Gantt(Gantt {
        legend: vec![
            Mark::Busy.means(msg!("mark.busy")),
            Mark::Moving.means(msg!("mark.aligned")),
            Mark::Conflict.means(msg!("mark.extra-pass")),
        ],
        ..Gantt::new(lanes, window, msg!("bsp.pipeline-axis"), spans)
    });
    let title = msg!("bsp.pipeline");
    Panel::new("pipeline", title, Width::Full, picture)
}

/// A group's time in each stage, as far as the present. Its schedule reaches into the future.
fn spans(group: &Group, now: u64) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut add = |stage: Stage, start: u64, end: u64, mark| {
        if start < now {
            spans.push(Span {
                lane: stage as u32,
                time: Interval::new(start, end.min(now)),
                label: group.number.to_string().into(),
                mark,
                job: group.number as u32,
                newest: end >= now,
            });
        }
    };
    let mark = |pass: &Pass| match pass.nth {
        0 => Mark::Busy,
        _ => Mark::Conflict,
    };
    for pass in &group.fetches {
        add(Stage::Fetch, pass.clock, pass.clock + 1, mark(pass));
        add(Stage::AlignIn, pass.clock + 1, pass.clock + 2, Mark::Moving);
    }
    let compute = &group.compute;
    add(Stage::Compute, compute.start, compute.end, Mark::Busy);
    for pass in &group.stores {
        add(Stage::AlignOut, pass.clock - 1, pass.clock, Mark::Moving);
        add(Stage::Store, pass.clock, pass.clock + 1, mark(pass));
    }
    spans
}
