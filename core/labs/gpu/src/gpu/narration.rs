//! What a step did, in words.

use super::checks;
use super::scene::{Price, Scene, Shown, coordinates, extent};
use lockstep_cuda::{Access, State};
use lockstep_protocol::{Msg, msg};

pub fn sentences(scene: &Scene) -> Vec<Msg> {
    let (now, files) = (scene.now, &scene.job.files);
    if let Some(report) = now
        .reports
        .fatal
        .iter()
        .chain(&now.reports.minor)
        .find(|report| report.step == now.step)
    {
        return vec![checks::explain(scene.job, report).message];
    }
    let mut sentences = scene
        .shown
        .as_ref()
        .map_or_else(|| of_host(scene), |shown| of_warp(scene, shown));
    if let Some(pos) = scene.pos().filter(|_| !now.host.has_ended()) {
        sentences[0] = files.at(pos, sentences[0].clone());
    }
    sentences
}

fn of_host(scene: &Scene) -> Vec<Msg> {
    let now = scene.now;
    vec![match now.latest.as_ref().filter(|_| now.grid.is_some()) {
        Some(launch) => msg!(
            "gpu.step.launch",
            kernel = &*launch.kernel.source().name,
            grid = extent(launch.shape.grid),
            block = extent(launch.shape.block),
            warps = launch.shape.warps(),
            resident = launch.blocks_per_sm
        ),
        None if now.step == 0 && !now.host.has_ended() => msg!("gpu.step.start"),
        None if now.host.has_ended() => msg!("c.step.ended", status = now.host.status.unwrap_or(0)),
        None if now
            .latest
            .as_ref()
            .is_some_and(|launch| launch.last_step + 1 == now.step) =>
        {
            msg!("gpu.step.back-on-host")
        }
        None if now.host.fast_forwarded => msg!("gpu.step.hurried"),
        None => msg!("gpu.step.host"),
    }]
}

fn of_warp(scene: &Scene, shown: &Shown) -> Vec<Msg> {
    let (log, shape, image) = (&shown.warp.log, &shown.grid.shape, &shown.grid.kernel.image);
    let Some(row) = shown.row() else {
        return vec![msg!("gpu.step.host")];
    };
    let line_at = |pc: u32| {
        image
            .statement_ahead(pc)
            .map(|statement| scene.job.files.line(statement.pos))
    };
    let named = |message: Msg| {
        message.with("warp", shown.number).with(
            "block",
            coordinates(shape.block_index(shown.block.number), shape.grid),
        )
    };
    let (active, (going, next)) = (row.mask.count_ones(), shown.warp.next());
    let held = shown
        .warp
        .held_back()
        .and_then(|(mask, pc)| Some((mask, line_at(pc)?)));
    let rejoined = log
        .rows()
        .nth_back(1)
        .is_some_and(|before| row.mask & !before.mask != 0 && before.mask & !row.mask == 0);
    let mut sentences = vec![named(match (held, line_at(next)) {
        (Some((_, other)), Some(first)) if row.diverged => {
            msg!(
                "gpu.step.diverges",
                going = going.count_ones(),
                first,
                waiting = (row.mask & !going).count_ones(),
                other
            )
        }
        _ if row.diverged => msg!("gpu.step.disagrees"),
        (Some((mask, other)), _) if mask & !row.mask != 0 => {
            msg!(
                "gpu.step.partly",
                active,
                waiting = (mask & !row.mask).count_ones(),
                other
            )
        }
        _ if rejoined => msg!("gpu.step.rejoined", active),
        _ if row.mask == log.present => msg!("gpu.step.together", active),
        _ if log.present & !row.mask & !log.ended == 0 => msg!("gpu.step.survivors", active),
        _ => msg!("gpu.step.some", active),
    })];
    sentences.extend(scene.access().map(|(_, access)| of_access(scene, access)));
    let (waiting, warps) = (
        shown.block.count(State::AtBarrier),
        shown.block.warps.len() - shown.block.count(State::Finished),
    );
    sentences.extend(match log.state {
        State::AtBarrier if waiting == warps => Some(msg!("gpu.step.opens")),
        State::AtBarrier => Some(msg!("gpu.step.waits", missing = warps - waiting)),
        State::Finished if warps == 0 => Some(msg!("gpu.step.block-done", sm = shown.block.sm)),
        State::Finished => Some(msg!("gpu.step.warp-done")),
        State::Yielded => Some(msg!("gpu.step.yields")),
        _ => None,
    });
    sentences
}

fn of_access(scene: &Scene, access: &Access) -> Msg {
    let message = match scene.price(access) {
        Price::Passes(passes, least) if passes > least => {
            msg!("gpu.access.conflict", passes, ways = passes.div_ceil(least))
        }
        Price::Passes(..) => msg!("gpu.access.no-conflict"),
        Price::Addresses(count) => msg!("gpu.access.constant", count),
        Price::Transactions(all) => {
            let (moved, wanted) = (
                all.iter().map(|one| one.bytes).sum::<u32>(),
                access.size * lockstep_cuda::traffic::spread(&access.at, access.mask).0,
            );
            let message = if scene.capability() < 30 {
                msg!("gpu.access.transactions")
            } else {
                msg!("gpu.access.sectors")
            };
            message
                .with("count", all.len())
                .with("moved", moved)
                .with("wanted", wanted)
        }
    };
    message.with("code", scene.spelling(access))
}
