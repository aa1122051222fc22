//! Thread indices and occupancy.

use super::{Dice, Draft, Form, Generator, Why};

pub const GENERATORS: &[Generator] = &[
    Generator::new("thread-index", "indexing", thread_index),
    Generator::new("idle-threads", "indexing", idle_threads),
    Generator::new("divergent-warps", "indexing", divergent_warps),
    Generator::new("resident-blocks", "occupancy", resident_blocks),
    Generator::new("occupancy", "occupancy", occupancy),
];

fn thread_index(dice: &mut Dice) -> Draft {
    let (across, down) = dice.pick(&[(8, 8), (16, 8), (16, 16), (32, 4)]);
    let width = dice.roll(4 * across + 1..=6 * across);
    let height = dice.roll(4 * down + 1..=6 * down);
    picture(width, height, dim2(across, down))
        .set("block_idx", dim2(dice.roll(1..=3), dice.roll(1..=3)))
        .set("thread_idx", dim2(dice.below(across), dice.below(down)))
        .ask("thread.index", Form::Whole, Why::Opening)
        .worked_in("thread")
}

fn idle_threads(dice: &mut Dice) -> Draft {
    Draft::new()
        .set("size", dice.roll(1000..=9999))
        .set("block_dim", dice.pick(&[64, 128, 256, 512]))
        .ask("idle_threads", Form::Whole, Why::End)
}

fn divergent_warps(dice: &mut Dice) -> Draft {
    let width = dice.roll(33..=100);
    let height = dice.roll(33..=100);
    picture(width, height, dim2(16, 16)).ask("divergent_warps", Form::Whole, Why::End)
}

fn resident_blocks(dice: &mut Dice) -> Draft {
    kernel(dice).ask("blocks_per_sm", Form::Whole, Why::End)
}

fn occupancy(dice: &mut Dice) -> Draft {
    kernel(dice).ask("occupancy", Form::Share, Why::End)
}

fn dim2(x: u32, y: u32) -> String {
    format!("({x}, {y})")
}

/// A launch with a thread for each pixel of a picture.
fn picture(width: u32, height: u32, block_dim: String) -> Draft {
    Draft::new()
        .set("size", format!("{width} × {height}"))
        .set("block_dim", block_dim)
        .say("width", width)
        .say("height", height)
}

/// A kernel on a textbook's SM, which does not round its allocations up.
fn kernel(dice: &mut Dice) -> Draft {
    Draft::new()
        .set("cc", "custom")
        .set("rounding", 0)
        .set("sm_threads", dice.pick(&[1536, 2048]))
        .set("sm_blocks", dice.pick(&[8, 16, 32]))
        .set("sm_registers", 65_536)
        .set("sm_shared", 49_152)
        .set("threads", dice.pick(&[64, 128, 192, 256, 384, 512]))
        .set("registers", 4 * dice.roll(4..=16))
        .set("shared", 1024 * dice.roll(1..=12))
}
