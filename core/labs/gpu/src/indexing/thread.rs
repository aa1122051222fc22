//! The chosen thread's arithmetic, from its indices to its element.

use super::Indexing;
use super::dims::AXES;
use lockstep_gpu::indexing::{Dim, WARP, flatten};
use lockstep_protocol::{Msg, Note, Panel, Verdict, Width, msg};

pub fn panel(lab: &Indexing) -> Panel {
    let (title, notes) = match lab.chosen_thread() {
        Some((block, thread)) => {
            let title = msg!(
                "indexing.thread",
                thread = lab.index(thread),
                block = lab.index(block)
            );
            (title, working(lab, block, thread))
        }
        None => (msg!("indexing.field.element"), vec![no_thread(lab)]),
    };
    Panel {
        headline: Some(Msg::plain(lab.index(lab.chosen))),
        ..Panel::of_notes("thread", title, Width::Third, notes)
    }
}

/// The grid stops short of the chosen element.
fn no_thread(lab: &Indexing) -> Note {
    let (block, _) = lab.launch.owner(lab.chosen);
    let message = msg!(
        "indexing.no-thread",
        position = lab.index(lab.chosen),
        grid = lab.size(lab.launch.grid),
        block = lab.index(block)
    );
    Note::judged(Verdict::Bad, message)
}

fn working(lab: &Indexing, block: Dim, thread: Dim) -> Vec<Note> {
    let launch = &lab.launch;
    let mut notes = vec![Note::from(msg!("indexing.formula"))];
    for axis in 0..lab.dimensions {
        let sum = msg!(
            "indexing.axis-sum",
            axis = AXES[axis],
            block = block[axis],
            size = launch.block[axis],
            thread = thread[axis],
            position = lab.chosen[axis]
        );
        notes.push(sum.into());
    }

    let number = flatten(thread, launch.block);
    if lab.dimensions > 1 {
        let sum = flattening(thread, launch.block, lab.dimensions);
        notes.push(msg!("indexing.number", sum, number).into());
    }
    let warp = number / WARP;
    notes.push(msg!("indexing.lane", number, warp, lane = number % WARP).into());
    notes.push(element(lab));

    let warp = launch.warps_of(block)[warp as usize];
    if warp.diverges() {
        let message = msg!(
            "indexing.warp-diverges",
            working = warp.working,
            threads = warp.threads
        );
        notes.push(Note::judged(Verdict::Caution, message));
    }
    notes
}

/// Which element the thread has, or why it has none.
fn element(lab: &Indexing) -> Note {
    let position = lab.chosen;
    let data = lab.launch.data;
    if let Some(axis) = (0..3).find(|&axis| position[axis] >= data[axis]) {
        let why = msg!(
            "indexing.is-idle",
            axis = AXES[axis],
            position = position[axis],
            size = data[axis]
        );
        return Note::judged(Verdict::Caution, why);
    }
    let message = if lab.dimensions == 1 {
        msg!("indexing.has-element", index = position[0])
    } else {
        let sum = flattening(position, data, lab.dimensions);
        msg!("indexing.has-index", sum, index = flatten(position, data))
    };
    Note::judged(Verdict::Good, message)
}

/// [`flatten`] with the user's numbers, kept on one line.
fn flattening([x, y, z]: Dim, [width, height, _]: Dim, dimensions: usize) -> String {
    let sum = match dimensions {
        2 => format!("{y} × {width} + {x}"),
        _ => format!("({z} × {height} + {y}) × {width} + {x}"),
    };
    sum.replace(' ', "\u{a0}")
}
