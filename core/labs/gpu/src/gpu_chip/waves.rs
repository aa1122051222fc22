//! The grid cut into waves, with the working.

use super::hardware::utilisation;
use super::parts::{Build, across, each, labelled, legend, use_of};
use lockstep_gpu::chip::Chip;
use lockstep_gpu::chip::launch::Launch;
use lockstep_gpu::occupancy::{Excess, Fit};
use lockstep_protocol::schematics::floorplan::{Floorplan, Inside, Role, Slot, Use};
use lockstep_protocol::{Arg, Msg, Named, Note, Panel, Verdict, Width, msg};

const MOST_WAVES: u32 = 4;
const MOST_SLOTS: u32 = 1200;

/// Why not even one block fits.
pub fn refusal(chip: &Chip, fit: Fit) -> Option<Msg> {
    let sm = &chip.device.sm;
    Some(
        match fit
            .claims
            .iter()
            .find(|claim| claim.limit() == Some(0))?
            .excess
        {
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
        },
    )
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
    let (per_wave, shown) = (now.blocks_per_wave(), end.wave.min(MOST_WAVES));
    let (first, per_slot) = (
        now.wave.saturating_sub(2).min(end.wave - shown),
        (shown * per_wave).div_ceil(MOST_SLOTS),
    );
    let wave = |wave: u32| {
        let slot = |block| match now.block_progress(block) {
            _ if block >= now.blocks => Slot(Use::Empty, None),
            progress => Slot(progress.map_or(Use::Queued, use_of), None),
        };
        let slots = (wave * per_wave..(wave + 1) * per_wave)
            .step_by(per_slot as usize)
            .map(slot)
            .collect();
        labelled(
            msg!("gpu-chip.waves.wave", wave = wave + 1),
            Role::Region,
            1.0,
        )
        .holding(Inside::Slots(None, slots))
    };
    let plan = Floorplan {
        whole: across(6.0, each(first..first + shown, &wave)),
        legend: legend(
            "gpu-chip.block",
            &[Use::Queued, Use::Ready, Use::Running, Use::Done, Use::Empty],
        ),
        depth: 0,
        beat: now.dealt,
    };
    let scale = (per_slot > 1).then(|| msg!("gpu-chip.waves.scale", blocks = per_slot));
    Panel {
        headline: Some(msg!("gpu-chip.waves.count", waves = end.wave)),
        notes: scale
            .into_iter()
            .chain(working(chip, fit, end))
            .map(Note::from)
            .collect(),
        ..Panel::new("waves", title, Width::Half, plan.into())
    }
}

fn working(chip: &Chip, fit: Fit, end: &Launch) -> [Msg; 4] {
    let (
        &Launch {
            blocks,
            threads,
            blocks_per_sm,
            cycles,
            ..
        },
        per_wave,
    ) = (end, end.blocks_per_wave());
    let pool = fit.limited_by().next().map_or("blocks", Named::name);
    let (lanes, passes, sms) = (chip.lanes(), chip.cycles_per_warp(), chip.device.sms);
    let busy = Arg::Percent(utilisation(chip, end));
    [
        msg!(
            "gpu-chip.waves.fit",
            blocks_per_sm,
            pool = Msg::within("gpu-chip.pool", pool),
            sms,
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
            lanes,
            passes,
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
