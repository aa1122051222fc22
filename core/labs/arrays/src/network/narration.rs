//! What each function does to the chosen input.

use super::Composition;
use super::notation::binary;
use lockstep_protocol::{Msg, msg};
use lockstep_switching::functions::{Function, Reordering};

pub fn sentence(model: &Composition, step: usize) -> Msg {
    if step > 0 {
        return explain(model, step - 1);
    }
    msg!(
        "network.say.start",
        input = model.input.to_string(),
        binary = binary(model.input, model.bits)
    )
}

/// Explains the function with this index.
pub fn explain(model: &Composition, index: usize) -> Msg {
    let function = model.functions[index];
    let way = model.way(model.input);
    let from = way[index];
    let to = way[index + 1];
    msg!(
        "network.say.function",
        name = model.name(function),
        rule = rule(function, model.bits),
        from = from.to_string(),
        to = to.to_string(),
        before = binary(from, model.bits),
        after = binary(to, model.bits)
    )
}

fn rule(function: Function, bits: u32) -> Msg {
    let nodes = 1_u32 << bits;
    match function {
        Function::Identity => msg!("network.rule.identity"),
        Function::Cube(bit) => msg!("network.rule.cube", bit),
        Function::Flip(width) => msg!("network.rule.flip", size = 1_u32 << width, width),
        Function::Pm2 { plus: true, bit } => msg!("network.rule.plus", by = 1_u32 << bit, nodes),
        Function::Pm2 { plus: false, bit } => msg!("network.rule.minus", by = 1_u32 << bit, nodes),
        Function::Shift { by, width } => msg!("network.rule.shift", by, size = 1_u32 << width),
        Function::Reorder { how, low, width } => {
            let name = match how {
                Reordering::Shuffle => "shuffle",
                Reordering::Unshuffle => "unshuffle",
                Reordering::Butterfly => "butterfly",
                Reordering::Reverse => "reverse",
            };
            Msg::within("network.rule", name)
                .with("high", low + width - 1)
                .with("low", low)
        }
    }
}
