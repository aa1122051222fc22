//! A warp's lanes against time, wired to the memory that they touch or the lanes that they shuffle
//! to.

use super::scene::{Cost, Scene, Shown};
use super::wording::thread_name;
use super::{arrays, unset};
use lockstep_cuda::traffic::{self, Transaction};
use lockstep_cuda::{Access, CudaMachine, Row, Shuffle, has_lane};
use lockstep_labs_c::values;
use lockstep_protocol::gpu::{Lane, LaneRow, Lanes, Target};
use lockstep_protocol::{Body, Chip, Edit, Mark, Msg, Note, Panel, Width, msg};
use lockstep_vm::fault::Touch;

/// With more segments than this, there is no room to label them by their offsets.
const MOST_OFFSETS: usize = 16;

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
    let row = |row: Row| LaneRow {
        label: msg!("c.line", line = shown.pos_of(row).line.to_string()),
        active: row.mask,
        present: shown.warp.log.present,
        diverged: row.diverged,
    };
    let access = scene.access();
    let (target_name, targets) = targets(scene, access);
    let lanes = Lanes {
        rows: shown.warp.log.rows().map(row).collect(),
        lanes: (0..shown.warp.log.present.count_ones())
            .map(|number| lane(scene, shown, access, number))
            .collect(),
        chosen: Some(shown.lane),
        accesses: access_chips(scene),
        is_write: access.is_none_or(|access| access.touch != Touch::Read),
        target_name,
        targets,
    };
    let title = msg!(
        "gpu.lanes",
        kernel = &*shown.grid.kernel.source().name,
        block = shown.block_name(),
        warp = shown.number
    );
    let mut panel = Panel::new("lanes", title, Width::Half, Body::WarpLanes(lanes));
    if !shown.running {
        let note = Note::from(msg!("gpu.following"));
        panel
            .notes
            .push(note.offering(msg!("gpu.unfollow"), vec![unset("thread")]));
    }
    panel
}

/// An empty picture, with buttons that go to the nearest launches.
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
    let empty = Body::WarpLanes(Lanes {
        rows: Vec::new(),
        lanes: Vec::new(),
        chosen: None,
        target_name: Msg::plain(""),
        targets: Vec::new(),
        is_write: false,
        accesses: Vec::new(),
    });
    Panel {
        notes: vec![note],
        ..Panel::new("lanes", msg!("gpu.lanes-idle"), Width::Half, empty)
    }
}

/// A button for each of this step's accesses.
fn access_chips(scene: &Scene) -> Vec<Chip> {
    let chosen = scene.access_index();
    let mut chips = Vec::new();
    for (index, access) in scene.accesses().iter().enumerate() {
        let mut label = scene.spelling(access);
        if access.touch == Touch::Write {
            label += " =";
        }
        chips.push(Chip {
            label,
            chosen: chosen == Some(index),
            edits: vec![Edit::set("access", index)],
        });
    }
    chips
}

fn lane(scene: &Scene, shown: &Shown, access: Option<&Access>, lane: u32) -> Lane {
    let id = shown.thread(lane);
    let detail = if let Some(access) = access
        && has_lane(access.mask, lane as usize)
        && let Some(element) = arrays::element(scene, access, lane)
    {
        match access.touch {
            Touch::Read => msg!("gpu.lane.reads", element = element.name),
            _ => msg!("gpu.lane.writes", element = element.name),
        }
    } else if shown
        .row()
        .is_some_and(|row| has_lane(row.mask, lane as usize))
    {
        msg!("gpu.lane.active")
    } else {
        msg!("gpu.lane.idle")
    };
    Lane {
        detail: detail
            .with("lane", lane)
            .with("thread", thread_name(id, &shown.grid.shape)),
        word: moved_word(scene, access, lane).unwrap_or_default(),
        edits: vec![Edit::set("thread", id.thread)],
    }
}

/// The shuffle that the shown warp made in this step.
fn shuffle<'a>(scene: &Scene<'a>) -> Option<&'a Shuffle> {
    let shown = scene.shown.as_ref().filter(|shown| shown.running)?;
    shown.warp.log.shuffle()
}

/// What a lane read, wrote or offered to a shuffle. Memory is seen as the step left it, so a word
/// that the step went on to overwrite is not known.
fn moved_word(scene: &Scene, access: Option<&Access>, lane: u32) -> Option<String> {
    let Some(access) = access else {
        let shuffle = shuffle(scene)?;
        return Some(values::scalar(shuffle.scalar, shuffle.words[lane as usize]));
    };
    let is_plain = matches!(access.touch, Touch::Read | Touch::Write);
    if !is_plain || !has_lane(access.mask, lane as usize) {
        return None;
    }
    let address = access.at[lane as usize];
    for other in scene.accesses() {
        let mut writers = lockstep_vm::lanes(other.mask).filter(|&one| other.at[one] == address);
        let is_own = |writer| std::ptr::eq(other, access) && writer == lane as usize;
        if other.touch != Touch::Read && !writers.all(is_own) {
            return None;
        }
    }
    let element = arrays::element(scene, access, lane)?;
    let bits = element.place.read(&scene.now.memory, 0, element.scalar)?;
    Some(values::scalar(element.scalar, bits))
}

/// Each lane, wired to the lane that a shuffle gave it a word from.
fn receivers(shuffle: &Shuffle) -> Vec<Target> {
    let mut targets = Vec::new();
    for (lane, &source) in shuffle.sources.iter().enumerate() {
        let mut target = Target {
            label: lane.to_string(),
            mark: Mark::Unused,
            lanes: 0,
            after_gap: false,
            detail: msg!("gpu.shuffle.absent", lane),
        };
        if let Some(source) = source.map(usize::from) {
            let word = values::scalar(shuffle.scalar, shuffle.words[source]);
            target.mark = Mark::Written;
            target.lanes = 1 << source;
            target.detail = msg!("gpu.shuffle.gets", lane, source, word);
        }
        targets.push(target);
    }
    targets
}

/// What the lanes are wired to, and the word for one of them.
fn targets(scene: &Scene, access: Option<&Access>) -> (Msg, Vec<Target>) {
    let nothing = (Msg::plain(""), Vec::new());
    let Some(access) = access else {
        return match shuffle(scene) {
            Some(shuffle) => (msg!("gpu.shuffle.to"), receivers(shuffle)),
            None => nothing,
        };
    };
    match scene.cost(access) {
        Cost::Shared(_) => (msg!("gpu.bank"), banks(scene, access)),
        Cost::Global(all) if traffic::uses_sectors(scene.capability()) => {
            (msg!("gpu.sector"), segments(access, &all))
        }
        Cost::Global(all) => (msg!("gpu.segment"), segments(access, &all)),
        Cost::Constant { .. } => nothing,
    }
}

fn banks(scene: &Scene, access: &Access) -> Vec<Target> {
    let capability = scene.capability();
    let count = traffic::banks(capability);
    let words = access.at.map(|address| address / 4);
    let bank = |bank: u32| {
        let lanes = lockstep_vm::lanes(access.mask)
            .filter(|&lane| words[lane] % count == bank)
            .fold(0, |mask, lane| mask | 1 << lane);
        // Lanes conflict if they are served together and want different words of the bank.
        let most = traffic::bank_groups(capability, lanes, access.size)
            .map(|group| traffic::spread(&words, group).distinct)
            .max()
            .unwrap_or(0);
        let mark = match most {
            0 => Mark::Unused,
            1 => mark(access),
            _ => Mark::Conflict,
        };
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
        let first = i64::from(one.start) - i64::from(access.object.start);
        let last = first + i64::from(one.bytes) - 1;
        let used = access.size * traffic::spread(&access.at, one.lanes).distinct;
        Target {
            label: if all.len() > MOST_OFFSETS {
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
                last = last as f64,
                used,
                bytes = one.bytes
            ),
        }
    };
    all.iter().enumerate().map(segment).collect()
}
