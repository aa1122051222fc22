//! What a step did, in words.

use super::diagnostics;
use super::scene::{Cost, Scene, Shown, bytes_moved};
use super::wording::extent;
use lockstep_cuda::{Access, CudaMachine, Row, State, traffic};
use lockstep_labs_c::threads::hosted;
use lockstep_protocol::{Msg, msg};

pub fn sentences(scene: &Scene) -> Vec<Msg> {
    let now = scene.now;
    if let Some(problem) = diagnostics::of_host_threads(scene.model, now).found_in(now.step) {
        return vec![problem];
    }
    let mut reports = now.reports.fatal.iter().chain(&now.reports.minor);
    if let Some(report) = reports.find(|report| report.step == now.step) {
        return vec![diagnostics::explain(scene.model, report).message];
    }
    let mut sentences = match &scene.shown {
        Some(shown) => of_warp(scene, shown),
        None => vec![hosted::in_thread(of_host(now), now.threads.as_ref())],
    };
    if !now.host.has_ended()
        && let Some(pos) = scene.pos()
    {
        sentences[0] = scene.model.files.at(pos, sentences[0].clone());
    }
    sentences
}

fn of_host(now: &CudaMachine) -> Msg {
    let latest = now.latest.as_ref();
    if now.grid.is_some()
        && let Some(launch) = latest
    {
        msg!(
            "gpu.step.launch",
            kernel = &*launch.kernel.source().name,
            grid = extent(launch.shape.grid),
            block = extent(launch.shape.block),
            warps = launch.shape.warps(),
            resident = launch.blocks_per_sm
        )
    } else if now.host.has_ended() {
        msg!("c.step.ended", status = now.host.status.unwrap_or(0))
    } else if now.step == 0 {
        msg!("gpu.step.start")
    } else if latest.is_some_and(|launch| launch.last_step + 1 == now.step) {
        msg!("gpu.step.back-on-host")
    } else if now.host.fast_forwarded {
        msg!("gpu.step.hurried")
    } else {
        msg!("gpu.step.host")
    }
}

fn of_warp(scene: &Scene, shown: &Shown) -> Vec<Msg> {
    let Some(row) = shown.row() else {
        return vec![msg!("gpu.step.host")];
    };
    let lanes = of_lanes(scene, shown, row);
    let mut sentences = vec![
        lanes
            .with("warp", shown.number)
            .with("block", shown.block_name()),
    ];
    if let Some(access) = scene.access() {
        sentences.push(of_access(scene, access));
    }
    if let Some(stop) = of_stop(shown) {
        sentences.push(stop);
    }
    sentences
}

/// Which lanes ran the step, and why the others did not.
fn of_lanes(scene: &Scene, shown: &Shown, row: Row) -> Msg {
    let log = &shown.warp.log;
    let line_at = |pc: u32| {
        let statement = shown.grid.kernel.image.statement_ahead(pc)?;
        Some(scene.model.files.line(statement.pos))
    };
    let held = shown.warp.held_back();
    let held_mask = held.map_or(0, |held| held.mask);
    let held_line = held.and_then(|held| line_at(held.pc));

    if row.diverged {
        let going = shown.warp.next();
        let (Some(first), Some(other)) = (line_at(going.pc), held_line) else {
            return msg!("gpu.step.disagrees");
        };
        return msg!(
            "gpu.step.diverges",
            going = going.mask.count_ones(),
            first,
            waiting = (row.mask & !going.mask).count_ones(),
            other
        );
    }

    let active = row.mask.count_ones();
    let waiting = (held_mask & !row.mask).count_ones();
    if waiting > 0
        && let Some(other) = held_line
    {
        return msg!("gpu.step.partly", active, waiting, other);
    }
    let before = log
        .rows()
        .nth_back(1)
        .map_or(row.mask, |before| before.mask);
    let has_grown = row.mask != before && before & !row.mask == 0;
    if has_grown {
        msg!("gpu.step.rejoined", active)
    } else if row.mask == log.present {
        msg!("gpu.step.together", active)
    } else if log.present & !row.mask & !log.ended == 0 {
        msg!("gpu.step.survivors", active)
    } else {
        msg!("gpu.step.some", active)
    }
}

/// Why the warp goes no further for now, if it does not.
fn of_stop(shown: &Shown) -> Option<Msg> {
    let waiting = shown.block.count(State::AtBarrier);
    let alive = shown.block.warps.len() - shown.block.count(State::Finished);
    match shown.warp.log.state {
        State::AtBarrier if waiting == alive => Some(msg!("gpu.step.opens")),
        State::AtBarrier => Some(msg!("gpu.step.waits", missing = alive - waiting)),
        State::Finished if alive == 0 => Some(msg!("gpu.step.block-done", sm = shown.block.sm)),
        State::Finished => Some(msg!("gpu.step.warp-done")),
        State::Yielded => Some(msg!("gpu.step.yields")),
        State::New | State::Ready => None,
    }
}

fn of_access(scene: &Scene, access: &Access) -> Msg {
    let message = match scene.cost(access) {
        Cost::Shared(passes) if passes.has_conflict() => {
            msg!(
                "gpu.access.conflict",
                passes = passes.taken,
                ways = passes.conflict_ways()
            )
        }
        Cost::Shared(_) => msg!("gpu.access.no-conflict"),
        Cost::Constant { addresses } => msg!("gpu.access.constant", count = addresses),
        Cost::Global(all) => {
            let wanted = access.size * traffic::spread(&access.at, access.mask).distinct;
            let message = if traffic::uses_sectors(scene.capability()) {
                msg!("gpu.access.sectors")
            } else {
                msg!("gpu.access.transactions")
            };
            message
                .with("count", all.len())
                .with("moved", bytes_moved(&all))
                .with("wanted", wanted)
        }
    };
    message.with("code", scene.spelling(access))
}
