//! The grid cut into waves, with the working.

use super::hardware::utilisation;
use super::parts::{Build, across, each, labelled, legend, use_of};
use lockstep_gpu::chip::Chip;
use lockstep_gpu::chip::launch::Launch;
use lockstep_gpu::occupancy::{Excess, Fit};
use lockstep_protocol::floorplan::{Floorplan, Inside, Part, Role, Slot, Use};
use lockstep_protocol::{Arg, Msg, Named, Note, Panel, Verdict, Width, msg};

/// So many waves are drawn, around the current one.
const MOST_WAVES: u32 = 4;
/// If they have more blocks than this, a slot stands for several.
const MOST_SLOTS: u32 = 1200;

/// Why not even one block fits. `None` if one does.
pub fn refusal(chip: &Chip, fit: Fit) -> Option<Msg> {
    let sm = &chip.device.sm;
    let exhausted = fit.claims.iter().find(|claim| claim.limit() == Some(0))?;
    let reason = match exhausted.excess {
        Some(Excess::BlockThreads) => {
            msg!("gpu-chip.refused.threads", limit = sm.block_threads)
        }
        Some(Excess::ThreadRegisters) => {
            msg!(
                "gpu-chip.refused.thread-registers",
                limit = sm.thread_registers
            )
        }
        Some(Excess::BlockRegisters { needed }) => {
            msg!(
                "gpu-chip.refused.registers",
                needed,
                limit = sm.block_registers
            )
        }
        Some(Excess::BlockShared) | None => {
            msg!("gpu-chip.refused.shared", limit = sm.block_shared)
        }
    };
    Some(reason)
}

pub fn panel(title: Msg, chip: &Chip, fit: Fit, now: &Launch, end: &Launch) -> Panel {
    if let Some(reason) = refusal(chip, fit) {
        return Panel::of_notes(
            "waves",
            title,
            Width::Half,
            vec![Note::judged(Verdict::Bad, reason)],
        );
    }
    let shown = end.wave.min(MOST_WAVES);
    let first = now.wave.saturating_sub(2).min(end.wave - shown);
    let per_slot = (shown * now.blocks_per_wave()).div_ceil(MOST_SLOTS);
    let waves = each(first..first + shown, &|index| wave(now, index, per_slot));
    let plan = Floorplan {
        whole: across(6.0, waves),
        legend: legend(
            "gpu-chip.block",
            &[Use::Queued, Use::Ready, Use::Running, Use::Done, Use::Empty],
        ),
        depth: 0,
        beat: now.dealt,
    };
    let mut notes = Vec::new();
    if per_slot > 1 {
        notes.push(msg!("gpu-chip.waves.scale", blocks = per_slot).into());
    }
    notes.extend(working(chip, fit, end).map(Note::from));
    Panel {
        headline: Some(msg!("gpu-chip.waves.count", waves = end.wave)),
        notes,
        ..Panel::new("waves", title, Width::Half, plan.into())
    }
}

/// The blocks of one wave, whose `index` counts from 0.
fn wave(now: &Launch, index: u32, per_slot: u32) -> Part {
    let slot = |block| {
        if block >= now.blocks {
            return Slot::EMPTY;
        }
        Slot::plain(now.block_progress(block).map_or(Use::Queued, use_of))
    };
    let blocks = index * now.blocks_per_wave()..(index + 1) * now.blocks_per_wave();
    let slots = blocks.step_by(per_slot as usize).map(slot).collect();
    let label = msg!("gpu-chip.waves.wave", wave = index + 1);
    labelled(label, Role::Region, 1.0).holding(Inside::Slots {
        columns: None,
        slots,
    })
}

fn working(chip: &Chip, fit: Fit, end: &Launch) -> [Msg; 4] {
    let Launch {
        blocks,
        threads,
        blocks_per_sm,
        cycles,
        ..
    } = *end;
    let per_wave = end.blocks_per_wave();
    let pool = fit.limited_by().next().map_or("blocks", Named::name);
    let busy = Arg::Percent(utilisation(chip, end));
    [
        msg!(
            "gpu-chip.waves.fit",
            blocks_per_sm,
            pool = Msg::within("gpu-chip.pool", pool),
            sms = chip.device.sms,
            per_wave
        ),
        msg!(
            "gpu-chip.waves.division",
            blocks,
            per_wave,
            waves = end.wave,
            last = (blocks - 1) % per_wave + 1
        ),
        msg!(
            "gpu-chip.waves.warp",
            threads,
            warps = end.warps_per_block(),
            lanes = chip.lanes(),
            passes = chip.cycles_per_warp(),
            schedulers = chip.schedulers()
        ),
        msg!(
            "gpu-chip.waves.busy",
            cycles,
            blocks,
            threads,
            cores = chip.cores(),
            busy
        ),
    ]
}
