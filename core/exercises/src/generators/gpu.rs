//! Thread indices and occupancy.

use super::{Dice, Draft, Form, Generator, Why};

pub const GENERATORS: &[Generator] = &[
    ("thread-index", "indexing", |dice| {
        let (across, down) = dice.pick(&[(8, 8), (16, 8), (16, 16), (32, 4)]);
        let (width, height) = (
            dice.roll(4 * across + 1..=6 * across),
            dice.roll(4 * down + 1..=6 * down),
        );
        let block = format!("({}, {})", dice.roll(1..=3), dice.roll(1..=3));
        let thread = format!(
            "({}, {})",
            dice.roll(0..=across - 1),
            dice.roll(0..=down - 1)
        );
        let draft = picture(width, height, format!("({across}, {down})"));
        draft
            .set("block_idx", block)
            .set("thread_idx", thread)
            .ask("thread.index", Form::Whole, Why::Opening)
            .worked_in("thread")
    }),
    ("idle-threads", "indexing", |dice| {
        let draft = Draft::new().set("size", dice.roll(1000..=9999));
        draft.set("block_dim", dice.pick(&[64, 128, 256, 512])).ask(
            "idle_threads",
            Form::Whole,
            Why::End,
        )
    }),
    ("divergent-warps", "indexing", |dice| {
        let draft = picture(
            dice.roll(33..=100),
            dice.roll(33..=100),
            "(16, 16)".to_owned(),
        );
        draft.ask("divergent_warps", Form::Whole, Why::End)
    }),
    ("resident-blocks", "occupancy", |dice| {
        kernel(dice).ask("blocks_per_sm", Form::Whole, Why::End)
    }),
    ("occupancy", "occupancy", |dice| {
        kernel(dice).ask("occupancy", Form::Share, Why::End)
    }),
];

fn picture(width: u32, height: u32, block: String) -> Draft {
    let draft = Draft::new()
        .set("size", format!("{width} × {height}"))
        .set("block_dim", block);
    draft.say("width", width).say("height", height)
}

fn kernel(dice: &mut Dice) -> Draft {
    let sm = Draft::new()
        .set("cc", "custom")
        .set("rounding", 0)
        .set("sm_threads", dice.pick(&[1536, 2048]));
    let sm = sm
        .set("sm_blocks", dice.pick(&[8, 16, 32]))
        .set("sm_registers", 65_536)
        .set("sm_shared", 49_152);
    let draft = sm.set("threads", dice.pick(&[64, 128, 192, 256, 384, 512]));
    draft
        .set("registers", 4 * dice.roll(4..=16))
        .set("shared", 1024 * dice.roll(1..=12))
}
