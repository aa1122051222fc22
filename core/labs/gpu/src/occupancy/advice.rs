//! The answer, what limits it, and what to change.

use super::config::Config;
use super::resident::Resident;
use lockstep_gpu::capability::STATIC_SHARED_LIMIT;
use lockstep_gpu::occupancy::{Fit, Kernel, Knob, Pool, best_block_sizes, gains};
use lockstep_protocol::{Arg, Body, Edit, Figure, Msg, Named, Note, Panel, Verdict, Width, msg};

pub fn answer(resident: &Resident, config: &Config, width: Width) -> Panel {
    let Resident {
        fit, kernel, sm, ..
    } = resident;
    let figures = vec![
        Figure::new(fit.blocks, msg!("occupancy.figure.blocks")),
        Figure::new(
            fit.blocks * kernel.threads,
            msg!("occupancy.figure.threads"),
        ),
    ];
    let mut notes = limits(resident);
    // With every slot taken there is nothing to gain from one more block.
    if fit.occupancy() < 1.0 {
        notes.extend(
            gains(sm, *kernel)
                .into_iter()
                .map(|changed| gain(resident, changed)),
        );
    }
    notes.extend(best_size(resident));
    notes.extend(
        cautions(resident, config)
            .into_iter()
            .map(|text| Note::judged(Verdict::Caution, text)),
    );
    let panel = Panel::new(
        resident.id("answer", "answer-beside"),
        msg!("occupancy.answer"),
        width,
        Body::Figures(figures),
    );
    Panel {
        notes,
        tone: resident.tone,
        ..panel
    }
}

fn limits(resident: &Resident) -> Vec<Note> {
    let fit = &resident.fit;
    if fit.blocks == 0 {
        resident
            .obstacles()
            .map(|why| Note::judged(Verdict::Bad, why))
            .collect()
    } else if fit.occupancy() == 1.0 {
        vec![Note::judged(
            Verdict::Good,
            resident.about("full", Pool::Warps),
        )]
    } else {
        fit.limited_by()
            .map(|pool| Note::judged(Verdict::Caution, resident.about("limit", pool)))
            .collect()
    }
}

fn gain(resident: &Resident, changed: Kernel) -> Note {
    let turned: Vec<Knob> = Knob::ALL
        .iter()
        .copied()
        .filter(|knob| knob.of(changed) != knob.of(resident.kernel))
        .collect();
    let text = match turned[..] {
        [knob] => Msg::within("occupancy.gain", knob.name()).with("value", knob.of(changed)),
        _ => msg!(
            "occupancy.gain.several",
            threads = changed.threads,
            registers = changed.registers,
            shared = changed.shared
        ),
    };
    let fit = Fit::new(&resident.sm, changed);
    Note::from(
        text.with("blocks", fit.blocks)
            .with("occupancy", Arg::Percent(fit.occupancy())),
    )
    .offering(
        msg!("form.try"),
        turned
            .iter()
            .map(|knob| Edit::set(knob.name(), knob.of(changed)))
            .collect(),
    )
}

/// Of equally good sizes it names the largest, as `cudaOccupancyMaxPotentialBlockSize` does.
fn best_size(resident: &Resident) -> Option<Note> {
    let threads = *best_block_sizes(&resident.sm, resident.kernel).last()?;
    let best = Fit::new(
        &resident.sm,
        Kernel {
            threads,
            ..resident.kernel
        },
    );
    Some(if best.resident() <= resident.fit.resident() {
        msg!("occupancy.best.already", threads = resident.kernel.threads).into()
    } else {
        Note::from(msg!(
            "occupancy.best",
            threads,
            occupancy = Arg::Percent(best.occupancy())
        ))
        .offering(msg!("form.try"), vec![Edit::set("threads", threads)])
    })
}

fn cautions(resident: &Resident, config: &Config) -> Vec<Msg> {
    let mut cautions = Vec::new();
    if resident.fit.blocks > 0
        && resident.kernel.shared > STATIC_SHARED_LIMIT
        && resident.cc != "custom"
    {
        cautions.push(msg!("occupancy.opt-in"));
    }
    if let Some(entry) = config.compiled.get(config.chosen) {
        cautions.extend(entry.failed.then(|| msg!("occupancy.ptxas.failed")));
        let (stores, loads) = (entry.spill_stores, entry.spill_loads);
        cautions.extend(
            (stores > 0 || loads > 0).then(|| msg!("occupancy.ptxas.spills", stores, loads)),
        );
        cautions.push(msg!("occupancy.ptxas.dynamic"));
    }
    cautions
}
