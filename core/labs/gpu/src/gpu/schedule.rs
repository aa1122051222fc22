//! One SM's warps against cycles, for the launch that took longest.

use super::profile::whole_percent;
use super::timing::resident_blocks;
use lockstep_cuda::{CudaMachine, Profile};
use lockstep_lab::lens::Lens;
use lockstep_protocol::gpu::{Cause, Chip, Picture, Schedule, ScheduleRow, Span};
use lockstep_protocol::{Edit, Msg, Named, Note, Panel, Verdict, Width, msg};

pub fn panel(end: &CudaMachine, lens: &Lens) -> Option<Panel> {
    let (profile, device) = (end.profile.as_deref()?, &end.settings.device);
    let (total, at_once) = (
        profile.timing.sampled_cycles.max(8),
        resident_blocks(&profile.launch, device),
    );
    let width = lens
        .cycles
        .unwrap_or(4 * u64::from(device.memory_latency).next_multiple_of(100))
        .min(total);
    let first = lens.cycle.unwrap_or(0).min(total - width);
    let (rows, spans, last) = record(profile, at_once, first..first + width);
    let width = last - first;
    let chip = |label, possible: bool, start: u64, length: u64| Chip {
        label,
        chosen: false,
        edits: if possible {
            vec![
                Edit::set("cycle", start),
                Edit::set("cycles", length.max(8)),
            ]
        } else {
            Vec::new()
        },
    };
    let chips = vec![
        chip(
            msg!("gpu.earlier"),
            first > 0,
            first.saturating_sub(width),
            width,
        ),
        chip(msg!("gpu.later"), last < total, last, width),
        chip(msg!("gpu.zoom-in"), width > 16, first, width / 2),
        chip(
            msg!("gpu.zoom-out"),
            width < total && spans.len() < Schedule::MOST_SPANS,
            first,
            2 * width,
        ),
    ];
    let breakdown = profile.timing.causes.map(|cycles| cycles as f64);
    let schedule = Schedule {
        rows,
        cycles: first..last,
        spans,
        breakdown,
        chips,
    };
    let title = msg!(
        "gpu.schedule",
        kernel = &*profile.launch.kernel.source().name
    );
    let notes = main_cause(profile)
        .into_iter()
        .map(Note::from)
        .chain([Note::judged(Verdict::Caution, msg!("gpu.model"))])
        .collect();
    Some(Panel {
        notes,
        ..Panel::new(
            "schedule",
            title,
            Width::Full,
            Picture::Schedule(schedule).into(),
        )
    })
}

/// The window is cut short if it holds too much to draw. A row is a warp slot, named for its first occupant there.
fn record(
    profile: &Profile,
    at_once: u32,
    window: std::ops::Range<u64>,
) -> (Vec<ScheduleRow>, Vec<Span>, u64) {
    let (warps, image) = (profile.launch.shape.warps(), &profile.launch.kernel.image);
    let slots = (warps * at_once.min(profile.sample.block_count() as u32)) as usize;
    let (mut spans, mut end, mut owners, mut reached) = (
        Vec::<Span>::new(),
        window.end,
        vec![None; slots],
        vec![0; slots],
    );
    let mut latest = vec![usize::MAX; slots];
    profile.sample.replay(at_once, &mut |span| {
        let pos = image.places[span.pc as usize].pos;
        let line = if pos.file == 0 { pos.line } else { 0 };
        reached[span.slot] = span.end;
        if span.end > window.start && span.start < end {
            owners[span.slot].get_or_insert(span.block);
            match spans.get_mut(latest[span.slot]) {
                Some(last)
                    if (last.end, last.cause, last.line) == (span.start, span.cause, line) =>
                {
                    last.end = span.end
                }
                _ => {
                    latest[span.slot] = spans.len();
                    spans.push(Span {
                        row: span.slot as u16,
                        start: span.start,
                        end: span.end,
                        cause: span.cause,
                        line,
                    });
                }
            }
            if spans.len() == Schedule::MOST_SPANS {
                end = end.min(span.end.max(window.start + 8));
            }
        }
        span.end < end || reached.iter().any(|&cycle| cycle < end)
    });
    let row = |(slot, owner): (u32, Option<u32>)| {
        let neighbour = || {
            owners
                .iter()
                .skip((slot - slot % warps) as usize)
                .take(warps as usize)
                .find_map(|owner| *owner)
        };
        ScheduleRow {
            block: neighbour().or(owner).unwrap_or(0).into(),
            warp: slot % warps,
        }
    };
    (
        (0..).zip(owners.iter().copied()).map(row).collect(),
        spans,
        end,
    )
}

/// What the warps spend most of their time on, and what that suggests.
fn main_cause(profile: &Profile) -> Option<Msg> {
    let causes = profile.timing.causes;
    let (cause, cycles) = Cause::ALL
        .iter()
        .zip(causes)
        .skip(1)
        .max_by_key(|(_, cycles)| *cycles)
        .filter(|(_, cycles)| *cycles > 0)?;
    Some(Msg::within("gpu.advice", cause.name()).with(
        "share",
        whole_percent(cycles as f64 / causes.iter().sum::<u64>() as f64),
    ))
}
