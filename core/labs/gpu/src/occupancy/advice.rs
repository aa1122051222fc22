//! The answer, what limits it, and what to change.

use super::config::Config;
use super::devices::CUSTOM;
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
        for changed in gains(sm, *kernel) {
            notes.push(gain(resident, changed));
        }
    }
    if let Some(note) = best_size(resident) {
        notes.push(note);
    }
    for text in cautions(resident, config) {
        notes.push(Note::judged(Verdict::Caution, text));
    }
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

/// What keeps the SM from holding more.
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

/// Advice to change the kernel so, with a button that does it.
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
    let text = text
        .with("blocks", fit.blocks)
        .with("occupancy", Arg::Percent(fit.occupancy()));
    let edits = turned
        .iter()
        .map(|knob| Edit::set(knob.name(), knob.of(changed)));
    Note::from(text).offering(msg!("form.try"), edits.collect())
}

/// Of equally good sizes it names the largest, as `cudaOccupancyMaxPotentialBlockSize` does.
fn best_size(resident: &Resident) -> Option<Note> {
    let threads = *best_block_sizes(&resident.sm, resident.kernel).last()?;
    let best = Fit::new(&resident.sm, Knob::Threads.set(resident.kernel, threads));
    if best.resident() <= resident.fit.resident() {
        return Some(msg!("occupancy.best.already", threads = resident.kernel.threads).into());
    }
    let text = msg!(
        "occupancy.best",
        threads,
        occupancy = Arg::Percent(best.occupancy())
    );
    Some(Note::from(text).offering(msg!("form.try"), vec![Edit::set("threads", threads)]))
}

/// What could make the answer wrong on a real GPU.
fn cautions(resident: &Resident, config: &Config) -> Vec<Msg> {
    let mut cautions = Vec::new();
    if resident.fit.blocks > 0
        && resident.kernel.shared > STATIC_SHARED_LIMIT
        && resident.cc != CUSTOM
    {
        cautions.push(msg!("occupancy.opt-in"));
    }
    if let Some(entry) = config.compiled.get(config.chosen) {
        if entry.failed {
            cautions.push(msg!("occupancy.ptxas.failed"));
        }
        if entry.spill_stores > 0 || entry.spill_loads > 0 {
            cautions.push(msg!(
                "occupancy.ptxas.spills",
                stores = entry.spill_stores,
                loads = entry.spill_loads
            ));
        }
        cautions.push(msg!("occupancy.ptxas.dynamic"));
    }
    cautions
}
