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

/// How many blocks one pool allows, and why.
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
    let message = match claim.pool {
        Pool::Warps if resident.rounds() => {
            msg!("occupancy.work.warps", threads = resident.kernel.threads)
        }
        Pool::Warps => msg!("occupancy.work.threads"),
        Pool::Registers => registers(resident, claim),
        Pool::Shared => shared(resident),
        Pool::Blocks => msg!("occupancy.work.blocks"),
    };
    message
        .with("each", claim.allocated)
        .with("all", claim.capacity)
        .with("limit", limit)
}

fn registers(resident: &Resident, claim: &Claim) -> Msg {
    let sm = &resident.sm;
    let Kernel {
        threads, registers, ..
    } = resident.kernel;
    let warps = threads.div_ceil(WARP);
    let unit = sm.register_unit;
    let parts = sm.warp_unit;
    match sm.granularity {
        Granularity::Thread => {
            msg!("occupancy.work.registers-plain", threads, registers)
        }
        Granularity::Block => {
            msg!(
                "occupancy.work.registers-block",
                warps = warps.next_multiple_of(parts),
                registers,
                unit
            )
        }
        Granularity::Warp => {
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
    }
}

fn shared(resident: &Resident) -> Msg {
    let shared = resident.kernel.shared;
    let reserved = resident.sm.shared_reserved;
    let unit = resident.sm.shared_unit;
    if !resident.rounds() {
        msg!("occupancy.work.shared-plain")
    } else if reserved == 0 {
        msg!("occupancy.work.shared", shared, unit)
    } else {
        msg!("occupancy.work.shared-reserved", shared, reserved, unit)
    }
}
