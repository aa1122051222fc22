//! One SM's warps against cycles, for the launch that took longest.

use super::metrics::resident_blocks;
use super::wording::whole_percent;
use lockstep_cuda::{CudaMachine, Profile, timing};
use lockstep_lab::lens::Lens;
use lockstep_protocol::gpu::{Cause, Schedule, ScheduleRow, Span};
use lockstep_protocol::{Body, Chip, Edit, Msg, Named, Note, Panel, Verdict, Width, msg};
use std::ops::Range;

/// The picture never shows fewer cycles than this.
pub const FEWEST_CYCLES: u64 = 8;

pub fn panel(end: &CudaMachine, lens: &Lens) -> Option<Panel> {
    let profile = end.profile.as_deref()?;
    let device = &end.settings.device;
    let total = profile.timing.sampled_cycles.max(FEWEST_CYCLES);
    // Unless the user has zoomed, it is wide enough for a few trips to memory.
    let usual_width = 4 * u64::from(device.memory_latency).next_multiple_of(100);
    let width = lens.cycles.unwrap_or(usual_width).min(total);
    let first = lens.cycle.unwrap_or(0).min(total - width);
    let at_once = resident_blocks(&profile.launch, device);
    let recording = Recording::of(profile, at_once, first..first + width);
    let schedule = Schedule {
        rows: recording.rows(profile.launch.shape.warps()),
        chips: recording.chips(total),
        cycles: recording.window,
        spans: recording.spans,
        breakdown: profile.timing.causes.map(|cycles| cycles as f64),
    };
    let title = msg!(
        "gpu.schedule",
        kernel = &*profile.launch.kernel.source().name
    );
    let mut panel = Panel::new("schedule", title, Width::Full, Body::WarpSchedule(schedule));
    if let Some(advice) = main_cause(profile) {
        panel.notes.push(advice.into());
    }
    panel
        .notes
        .push(Note::judged(Verdict::Caution, msg!("gpu.model")));
    Some(panel)
}

/// What the warps did during some cycles.
struct Recording {
    /// It is cut short if it would hold too much to draw.
    window: Range<u64>,
    spans: Vec<Span>,
    slots: Vec<Slot>,
}

/// One of the SM's warp slots, which is a row of the picture.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The first block to have a warp in it, within the window.
    block: Option<u32>,
    /// The cycle that the replay has got to, in this slot.
    reached: u64,
    /// The index of its latest span.
    latest: Option<usize>,
}

impl Recording {
    fn of(profile: &Profile, at_once: u32, window: Range<u64>) -> Self {
        let blocks = at_once.min(profile.sample.block_count() as u32);
        let slots = (blocks * profile.launch.shape.warps()) as usize;
        let mut recording = Self {
            window,
            spans: Vec::new(),
            slots: vec![Slot::default(); slots],
        };
        profile.sample.replay(at_once, &mut |span| {
            let pos = profile.launch.kernel.image.places[span.pc as usize].pos;
            let line = if pos.file == 0 { pos.line } else { 0 };
            recording.add(&span, line);
            let end = recording.window.end;
            span.end < end || recording.slots.iter().any(|slot| slot.reached < end)
        });
        recording
    }

    /// A span that carries on from the slot's last is joined to it.
    fn add(&mut self, span: &timing::Span, line: u32) {
        let slot = &mut self.slots[span.slot];
        slot.reached = span.end;
        if span.end <= self.window.start || span.start >= self.window.end {
            return;
        }
        slot.block.get_or_insert(span.block);
        if let Some(last) = slot.latest.map(|index| &mut self.spans[index])
            && last.end == span.start
            && last.cause == span.cause
            && last.line == line
        {
            last.end = span.end;
        } else {
            slot.latest = Some(self.spans.len());
            self.spans.push(Span {
                row: span.slot as u16,
                start: span.start,
                end: span.end,
                cause: span.cause,
                line,
            });
        }
        if self.spans.len() == Schedule::MOST_SPANS {
            let end = span.end.max(self.window.start + FEWEST_CYCLES);
            self.window.end = self.window.end.min(end);
        }
    }

    /// The slots of one block's warps are all named for the same block.
    fn rows(&self, warps_per_block: u32) -> Vec<ScheduleRow> {
        let mut rows = Vec::new();
        for slots in self.slots.chunks(warps_per_block as usize) {
            let block = slots.iter().find_map(|slot| slot.block).unwrap_or(0).into();
            rows.extend((0..warps_per_block).map(|warp| ScheduleRow { block, warp }));
        }
        rows
    }

    /// The buttons that move and zoom the window, in a sample of `total` cycles.
    fn chips(&self, total: u64) -> Vec<Chip<Msg>> {
        let Range { start, end } = self.window;
        let width = end - start;
        let can_zoom_out = width < total && self.spans.len() < Schedule::MOST_SPANS;
        vec![
            chip(
                msg!("gpu.earlier"),
                start > 0,
                start.saturating_sub(width),
                width,
            ),
            chip(msg!("gpu.later"), end < total, end, width),
            chip(
                msg!("gpu.zoom-in"),
                width > 2 * FEWEST_CYCLES,
                start,
                width / 2,
            ),
            chip(msg!("gpu.zoom-out"), can_zoom_out, start, 2 * width),
        ]
    }
}

/// A button that shows `width` cycles from `start`. One with no edits is drawn as disabled.
fn chip(label: Msg, is_enabled: bool, start: u64, width: u64) -> Chip<Msg> {
    let mut edits = Vec::new();
    if is_enabled {
        edits.push(Edit::set("cycle", start));
        edits.push(Edit::set("cycles", width.max(FEWEST_CYCLES)));
    }
    Chip {
        label,
        chosen: false,
        edits,
    }
}

/// What the warps spend most of their time waiting for, and what that suggests.
fn main_cause(profile: &Profile) -> Option<Msg> {
    let stalls = Cause::ALL.iter().filter(|&&cause| cause != Cause::Issuing);
    let &cause = stalls.max_by_key(|&&cause| profile.timing.causes[cause as usize])?;
    let share = profile.timing.share_of(cause);
    if share == 0.0 {
        return None;
    }
    Some(Msg::within("gpu.advice", cause.name()).with("share", whole_percent(share)))
}
