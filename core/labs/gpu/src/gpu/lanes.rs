//! A warp's lanes against time, wired to the memory that they touch, and the figures under them.

use super::scene::{Price, Scene, Shown, coordinates, thread_name};
use super::{heat, profile};
use lockstep_cuda::traffic::{self, Transaction};
use lockstep_cuda::{Access, CudaMachine};
use lockstep_protocol::gpu::{Chip, Lane, LaneRow, Lanes, Picture, Target};
use lockstep_protocol::{Arg, Body, Edit, Figure, Mark, Msg, Note, Panel, Width, msg};
use lockstep_vm::fault::Touch;

pub fn mark(access: &Access) -> Mark {
    if access.touch == Touch::Read {
        Mark::Read
    } else {
        Mark::Written
    }
}

pub fn panel(scene: &Scene, end: &CudaMachine) -> Panel {
    let Some(shown) = &scene.shown else {
        return while_host_runs(scene, end);
    };
    let row = |row: lockstep_cuda::Row| LaneRow {
        label: msg!("c.line", line = shown.pos_of(row).line.to_string()),
        active: row.mask,
        present: shown.warp.log.present,
        diverged: row.diverged,
    };
    let (chosen, access) = scene.access().unzip();
    let (target_name, targets) = match access.map(|access| (access, scene.price(access))) {
        Some((access, Price::Passes(..))) => (msg!("gpu.bank"), banks(scene, access)),
        Some((access, Price::Transactions(all))) => (
            if scene.capability() < 30 {
                msg!("gpu.segment")
            } else {
                msg!("gpu.sector")
            },
            segments(access, &all),
        ),
        _ => (Msg::plain(""), Vec::new()),
    };
    let chip = |(index, access): (usize, &Access)| Chip {
        label: scene.spelling(access)
            + if access.touch == Touch::Write {
                " ="
            } else {
                ""
            },
        chosen: chosen == Some(index),
        edits: vec![Edit::set("access", index)],
    };
    let lanes = Lanes {
        rows: shown.warp.log.rows().map(row).collect(),
        lanes: (0..shown.warp.log.present.count_ones())
            .map(|number| lane(scene, shown, access, number))
            .collect(),
        chosen: Some(shown.lane),
        accesses: scene.accesses().iter().enumerate().map(chip).collect(),
        target_name,
        targets,
    };
    let block = coordinates(
        shown.grid.shape.block_index(shown.block.number),
        shown.grid.shape.grid,
    );
    let title = msg!(
        "gpu.lanes",
        kernel = &*shown.grid.kernel.source().name,
        block,
        warp = shown.number
    );
    let back = Note::from(msg!("gpu.following")).offering(
        msg!("gpu.unfollow"),
        vec![Edit {
            key: "thread".to_owned(),
            value: None,
        }],
    );
    Panel {
        notes: Vec::from_iter((!shown.running).then_some(back)),
        ..Panel::new(
            "lanes",
            title,
            Width::BesideEditor,
            Picture::Lanes(lanes).into(),
        )
    }
}

fn while_host_runs(scene: &Scene, end: &CudaMachine) -> Panel {
    let steps = || {
        end.launches
            .iter()
            .chain(&end.latest)
            .map(|launch| launch.first_step)
    };
    let mut note = Note::from(if end.latest.is_none() {
        msg!("gpu.no-launch")
    } else {
        msg!("gpu.idle")
    });
    if let Some(step) = steps().rfind(|&step| step <= scene.now.step) {
        note = note.offering(msg!("gpu.last-kernel"), vec![Edit::step(step)]);
    }
    if let Some(step) = steps().find(|&step| step > scene.now.step) {
        note = note.offering(msg!("gpu.next-kernel"), vec![Edit::step(step)]);
    }
    let (rows, lanes, chosen, targets, accesses) = Default::default();
    let empty = Picture::Lanes(Lanes {
        rows,
        lanes,
        chosen,
        target_name: Msg::plain(""),
        targets,
        accesses,
    });
    Panel {
        notes: vec![note],
        ..Panel::new(
            "lanes",
            msg!("gpu.lanes-idle"),
            Width::BesideEditor,
            empty.into(),
        )
    }
}

fn lane(scene: &Scene, shown: &Shown, access: Option<&Access>, lane: u32) -> Lane {
    let (id, active) = (
        shown.thread(lane),
        shown.row().is_some_and(|row| row.mask >> lane & 1 != 0),
    );
    let element = access
        .filter(|access| access.mask >> lane & 1 != 0)
        .and_then(|access| Some((access, heat::element(scene, access, lane)?)));
    let detail = match element {
        Some((access, (element, _))) if access.touch == Touch::Read => {
            msg!("gpu.lane.reads", element)
        }
        Some((_, (element, _))) => msg!("gpu.lane.writes", element),
        None if active => msg!("gpu.lane.active"),
        None => msg!("gpu.lane.idle"),
    };
    Lane {
        detail: detail
            .with("lane", lane)
            .with("thread", thread_name(id, &shown.grid.shape)),
        edits: vec![Edit::set("thread", id.thread)],
    }
}

fn banks(scene: &Scene, access: &Access) -> Vec<Target> {
    let (capability, count) = (scene.capability(), traffic::banks(scene.capability()));
    let bank = |bank: u32| {
        let lanes = lockstep_vm::lanes(access.mask)
            .filter(|&lane| access.at[lane] / 4 % count == bank)
            .fold(0, |mask, lane| mask | 1 << lane);
        let words = |group: u32| traffic::spread(&access.at.map(|at| at / 4), group).0;
        let most = traffic::bank_groups(capability, lanes, access.size)
            .map(words)
            .max()
            .unwrap_or(0);
        let mark = [Mark::Unused, mark(access), Mark::Conflict][most.min(2) as usize];
        Target {
            label: bank.to_string(),
            mark,
            lanes,
            after_gap: false,
            detail: msg!("gpu.bank-detail", bank, words = most),
        }
    };
    (0..count).map(bank).collect()
}

fn segments(access: &Access, all: &[Transaction]) -> Vec<Target> {
    let segment = |(index, one): (usize, &Transaction)| {
        let (first, used) = (
            i64::from(one.start) - i64::from(access.object.start),
            access.size * traffic::spread(&access.at, one.lanes).0,
        );
        Target {
            label: if all.len() > 16 {
                index.to_string()
            } else {
                first.to_string()
            },
            mark: mark(access),
            lanes: one.lanes,
            after_gap: index > 0 && all[index - 1].start + all[index - 1].bytes < one.start,
            detail: msg!(
                "gpu.sector-detail",
                first = first as f64,
                last = (first + i64::from(one.bytes) - 1) as f64,
                used,
                bytes = one.bytes
            ),
        }
    };
    all.iter().enumerate().map(segment).collect()
}

pub fn figures(scene: &Scene, end: &CudaMachine) -> Panel {
    let device = &scene.now.settings.device;
    let active = match scene.shown.as_ref().and_then(Shown::row) {
        Some(row) => Figure::new(
            msg!("gpu.figure.of-32", active = row.mask.count_ones()),
            msg!("gpu.figure.active"),
        ),
        None => Figure::new(
            Arg::Percent(profile::total(end).lane_use()),
            msg!("gpu.figure.lane-use"),
        ),
    };
    let cost = match scene.access().map(|(_, access)| scene.price(access)) {
        Some(Price::Passes(passes, least)) if passes > least => Figure::new(
            msg!("gpu.figure.passes", passes),
            msg!("gpu.margin.conflict", ways = passes.div_ceil(least)),
        ),
        Some(Price::Passes(passes, _)) => Figure::new(
            msg!("gpu.figure.passes", passes),
            msg!("gpu.figure.no-conflict"),
        ),
        Some(Price::Addresses(passes)) => Figure::new(
            msg!("gpu.figure.passes", passes),
            msg!("gpu.figure.constant"),
        ),
        Some(Price::Transactions(all)) => Figure::new(
            profile::transactions(device, all.len() as f64),
            msg!("gpu.figure.global"),
        ),
        None => Figure::new("–", msg!("gpu.figure.no-access")),
    };
    let launch = scene.now.latest.as_ref().or(end.launches.first());
    let occupancy = launch.map_or(0.0, |launch| super::timing::occupancy(launch, device));
    let time = match scene.now.settings.timing {
        _ if end.launches.is_empty() => Figure::new("–", msg!("gpu.figure.no-kernel")),
        true => Figure::new(
            end.cycles,
            msg!(
                "gpu.figure.cycles",
                time = super::timing::time(end.cycles, device)
            ),
        ),
        false => Figure::new(end.cycles, msg!("gpu.figure.untimed")),
    };
    let figures = vec![
        active,
        cost,
        Figure::new(Arg::Percent(occupancy), msg!("gpu.figure.slots")),
        time,
    ];
    Panel::new(
        "figures",
        msg!("gpu.figures"),
        Width::Row,
        Body::Figures(figures),
    )
}
