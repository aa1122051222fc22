//! The crossbars, the pipeline and the memory, in the last clock.

use super::BspLab;
use lockstep_bsp::{Bsp, Group, Pass};
use lockstep_protocol::diagrams::{Cell, Cells, Crossbar, Crossbars, Gantt, Mark, Picture, Span};
use lockstep_protocol::{Msg, Panel, Width, msg, number};

pub const STAGES: [&str; 5] = ["fetch", "align-in", "compute", "align-out", "store"];
const SHOWN_CLOCKS: u64 = 32;
const SHOWN_OFFSETS: u32 = 8;

/// A pass of the memory, with the later passes that the same access still needs.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    pub group: &'a Group,
    pub pass: &'a Pass,
    pub later: &'a [Pass],
}

/// The fetch or store that is `delay` clocks old in the last clock. A negative delay is one to come.
pub fn access(now: &Bsp, storing: bool, delay: i64) -> Option<Access<'_>> {
    let clock = now.clocks.checked_sub(1)?.checked_add_signed(-delay)?;
    now.schedule.groups.iter().find_map(|group| {
        let passes = if storing {
            &group.stores
        } else {
            &group.fetches
        };
        let [pass, rest @ ..] = &passes[passes.iter().position(|pass| pass.clock == clock)?..]
        else {
            return None;
        };
        Some(Access {
            group,
            pass,
            later: &rest[..rest
                .iter()
                .take_while(|later| later.operand == pass.operand)
                .count()],
        })
    })
}

pub fn computing(now: &Bsp) -> Option<&Group> {
    let clock = now.clocks.checked_sub(1)?;
    now.schedule
        .groups
        .iter()
        .find(|group| group.compute.contains(&clock))
        .map(|group| &**group)
}

pub fn current_statement(now: &Bsp) -> Option<usize> {
    now.fault
        .map(|(statement, _)| statement)
        .or(now.began)
        .or(now.schedule.groups.back().map(|group| group.statement))
}

fn crossbar(now: &Bsp, memory: Option<Access>, aligning: Option<Access>) -> Crossbar {
    let points = |passes: &[Pass]| -> Vec<(u32, u32)> {
        passes
            .iter()
            .flat_map(|pass| &pass.served)
            .map(|&(element, address)| (element, now.hardware.module(address)))
            .collect()
    };
    let split = |access: Option<Access>| {
        access
            .map(|access| {
                (
                    points(std::slice::from_ref(access.pass)),
                    points(access.later),
                )
            })
            .unwrap_or_default()
    };
    let ((served, queued), (closed, waiting)) = (split(memory), split(aligning));
    let modules = served
        .iter()
        .map(|&(_, module)| (module, queued.iter().any(|point| point.1 == module)))
        .collect();
    Crossbar {
        modules,
        closed,
        waiting,
    }
}

pub fn crossbars(lab: &BspLab, now: &Bsp, end: &Bsp) -> Panel {
    let [fetch, align_in, align_out, store] = [(false, 0), (false, 1), (true, -1), (true, 0)]
        .map(|(storing, delay)| access(now, storing, delay));
    let group = |access: Option<Access<'_>>| access.map(|access| access.group.number as u32);
    let picture = Crossbars {
        clock: now.clocks as u32,
        statement: current_statement(now)
            .map(|statement| lab.source[statement].0.clone())
            .unwrap_or_default(),
        modules: now.hardware.modules,
        elements: now.hardware.elements,
        stages: [
            group(fetch),
            group(align_in),
            computing(now).map(|group| group.number as u32),
            group(align_out),
            group(store),
        ],
        input: crossbar(now, fetch, align_in),
        output: crossbar(now, store, align_out),
        results: computing(now)
            .map(|group| group.results.clone())
            .unwrap_or_default(),
    };
    let title = msg!(
        "bsp.picture",
        elements = now.hardware.elements,
        modules = now.hardware.modules
    );
    let headline = if end.fault.is_some() {
        msg!("code.faulty")
    } else {
        msg!("bsp.clocks", clocks = end.clocks)
    };
    Panel {
        headline: Some(headline),
        ..Panel::new(
            "machine",
            title,
            Width::TwoThirds,
            Picture::Crossbars(picture).into(),
        )
    }
}

pub fn pipeline(now: &Bsp) -> Panel {
    let mut spans = Vec::new();
    for group in &now.schedule.groups {
        let mut add = |lane, start: u64, end: u64, mark| {
            let (label, job) = (group.number.to_string().into(), group.number as u32);
            spans.extend((start < now.clocks).then(|| Span {
                lane,
                time: (start, end.min(now.clocks)),
                label,
                mark,
                job,
                newest: end >= now.clocks,
            }));
        };
        let mark = |pass: &Pass| {
            if pass.nth > 0 {
                Mark::Conflict
            } else {
                Mark::Busy
            }
        };
        for pass in &group.fetches {
            add(0, pass.clock, pass.clock + 1, mark(pass));
            add(1, pass.clock + 1, pass.clock + 2, Mark::Moving);
        }
        add(2, group.compute.start, group.compute.end, Mark::Busy);
        for pass in &group.stores {
            add(3, pass.clock - 1, pass.clock, Mark::Moving);
            add(4, pass.clock, pass.clock + 1, mark(pass));
        }
    }
    let last = now.clocks.max(SHOWN_CLOCKS);
    let gantt = Gantt {
        lanes: STAGES
            .iter()
            .map(|stage| Msg::within("bsp.stage", stage))
            .collect(),
        window: (last - SHOWN_CLOCKS, last),
        axis: msg!("bsp.pipeline-axis"),
        spans,
        legend: vec![
            (Mark::Busy, msg!("mark.busy")),
            (Mark::Moving, msg!("mark.aligned")),
            (Mark::Conflict, msg!("mark.extra-pass")),
        ],
        links: Vec::new(),
        now: None,
    };
    Panel::new(
        "pipeline",
        msg!("bsp.pipeline"),
        Width::Full,
        Picture::Gantt(gantt).into(),
    )
}

/// `A[1,2]` for the word at an address, if an array holds it.
fn element_name(now: &Bsp, address: u32) -> Option<String> {
    let array = now
        .program
        .arrays
        .iter()
        .find(|array| (array.base..array.base + array.words()).contains(&address))?;
    let (index, name) = (address - array.base, &array.name);
    Some(if array.columns.is_some() {
        format!("{name}{},{}", index % array.rows, index / array.rows)
    } else {
        format!("{name}{index}")
    })
}

pub fn memory(now: &Bsp) -> Panel {
    let hardware = now.hardware;
    let (store, fetch) = (access(now, true, 0), access(now, false, 0));
    let holds = |passes: &[Pass], address| {
        passes
            .iter()
            .flat_map(|pass| &pass.served)
            .any(|served| served.1 == address)
    };
    // The rows of this clock's access, or else of the latest one; and then the lowest, to fill the picture.
    let latest = (0..SHOWN_CLOCKS as i64)
        .find_map(|delay| access(now, true, delay).or(access(now, false, delay)));
    let wanted = latest
        .iter()
        .flat_map(|access| [access.pass].into_iter().chain(access.later))
        .flat_map(|pass| &pass.served);
    let words = now
        .program
        .arrays
        .last()
        .map_or(1, |array| array.base + array.words());
    let mut offsets: Vec<u32> = Vec::new();
    let nearby = latest.map_or(0, |access| {
        hardware.offset(access.pass.served[0].1) / SHOWN_OFFSETS * SHOWN_OFFSETS
    });
    for offset in wanted
        .map(|&(_, address)| hardware.offset(address))
        .chain((nearby..=hardware.offset(words - 1)).take(SHOWN_OFFSETS as usize))
    {
        if let (Err(place), true) = (
            offsets.binary_search(&offset),
            offsets.len() < SHOWN_OFFSETS as usize,
        ) {
            offsets.insert(place, offset);
        }
    }
    let cell = |offset: u32, module: u32| {
        let address = (offset * hardware.elements..(offset + 1) * hardware.elements)
            .find(|&address| hardware.module(address) == module);
        let Some(address) = address else {
            return Cell::new(String::new(), Mark::Masked);
        };
        let Some(name) = element_name(now, address) else {
            return Cell::new(String::new(), Mark::Unused);
        };
        let mark = match (store, fetch) {
            (Some(access), _) | (_, Some(access)) if holds(access.later, address) => Mark::Conflict,
            (Some(access), _) if holds(std::slice::from_ref(access.pass), address) => Mark::Written,
            (_, Some(access)) if holds(std::slice::from_ref(access.pass), address) => Mark::Read,
            _ => Mark::Plain,
        };
        let value = number::data(now.memory.row(address as usize)[0]);
        let detail = msg!(
            "bsp.cell",
            name = name.as_str(),
            value,
            address,
            modules = hardware.modules,
            module
        );
        Cell {
            detail: Some(detail),
            ..Cell::new(name, mark)
        }
    };
    let row = |&offset: &u32| {
        (
            msg!("bsp.offset", offset).into(),
            (0..hardware.modules)
                .map(|module| cell(offset, module))
                .collect(),
        )
    };
    let cells = Cells {
        columns: (0..hardware.modules)
            .map(|module| Msg::plain(format!("M{module}")).into())
            .collect(),
        rows: offsets.iter().map(row).collect(),
        legend: vec![
            (Mark::Read, msg!("mark.read")),
            (Mark::Written, msg!("mark.written")),
            (Mark::Conflict, msg!("mark.waits")),
            (Mark::Masked, msg!("mark.never-used")),
        ],
    };
    let title = msg!(
        "bsp.memory",
        modules = hardware.modules,
        elements = hardware.elements
    );
    Panel::new("memory", title, Width::Full, Picture::Cells(cells).into())
}
