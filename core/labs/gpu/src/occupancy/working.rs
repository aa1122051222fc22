//! The derivation of the occupancy, as a student would write it.

use super::resident::Resident;
use lockstep_gpu::capability::Granularity;
use lockstep_gpu::occupancy::{Claim, Kernel, Pool, WARP, registers_per_warp};
use lockstep_lab::joined;
use lockstep_protocol::{Arg, Msg, Note, Panel, Width, msg};

pub fn panel(resident: &Resident, width: Width) -> Panel {
    let fit = &resident.fit;
    let mut lines: Vec<Msg> = fit
        .claims
        .iter()
        .map(|claim| line(resident, claim))
        .collect();
    let slots = fit.claim(Pool::Warps);
    lines.push(msg!(
        "occupancy.work.result",
        limits = joined(fit.claims.iter().filter_map(Claim::limit), ", "),
        blocks = fit.blocks,
        each = slots.allocated,
        all = slots.capacity,
        occupancy = Arg::Percent(fit.occupancy()),
    ));
    let title = msg!("occupancy.working", device = resident.name.clone());
    Panel::of_notes(
        resident.id("working", "working-beside"),
        title,
        width,
        lines.into_iter().map(Note::from).collect(),
    )
}

fn line(resident: &Resident, claim: &Claim) -> Msg {
    let pool = resident.about("pool", claim.pool);
    let Some(limit) = claim.limit() else {
        return msg!("occupancy.work.unused", pool);
    };
    if claim.excess.is_some() {
        return msg!(
            "occupancy.work.over",
            pool,
            why = resident.shortage(claim, 0)
        );
    }
    let (
        sm,
        Kernel {
            threads,
            registers,
            shared,
        },
    ) = (&resident.sm, resident.kernel);
    let (warps, unit, parts) = (threads.div_ceil(WARP), sm.register_unit, sm.warp_unit);
    let message = match (claim.pool, sm.granularity) {
        (Pool::Warps, Granularity::Thread) => msg!("occupancy.work.threads"),
        (Pool::Warps, _) => msg!("occupancy.work.warps", threads),
        (Pool::Registers, Granularity::Thread) => {
            msg!("occupancy.work.registers-plain", threads, registers)
        }
        (Pool::Registers, Granularity::Block) => {
            msg!(
                "occupancy.work.registers-block",
                warps = warps.next_multiple_of(parts),
                registers,
                unit
            )
        }
        (Pool::Registers, Granularity::Warp) => {
            let per_warp = registers_per_warp(sm, resident.kernel);
            msg!(
                "occupancy.work.registers-warp",
                registers,
                unit,
                per_warp,
                parts,
                warps,
                fitting = claim.usable / per_warp
            )
        }
        (Pool::Shared, Granularity::Thread) => msg!("occupancy.work.shared-plain"),
        (Pool::Shared, _) if sm.shared_reserved == 0 => {
            msg!("occupancy.work.shared", shared, unit = sm.shared_unit)
        }
        (Pool::Shared, _) => msg!(
            "occupancy.work.shared-reserved",
            shared,
            reserved = sm.shared_reserved,
            unit = sm.shared_unit
        ),
        (Pool::Blocks, _) => msg!("occupancy.work.blocks"),
    };
    message
        .with("each", claim.allocated)
        .with("all", claim.capacity)
        .with("limit", limit)
}
