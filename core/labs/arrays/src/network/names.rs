//! What the functions are called, in what users type and in what we write.

use super::expression::Subscripts;
use lockstep_switching::functions::{Function, Reordering};

#[derive(Clone, Copy)]
pub enum Name {
    Identity,
    Cube,
    Exchange,
    Flip,
    Pm2,
    Shift,
    Reorder(Reordering),
}

/// A hyphen stands for a hyphen, a space or nothing.
const NAMES: [(Name, &str); 10] = [
    (Name::Identity, "identity id i 恒等 恆等"),
    (Name::Cube, "cube c 立方体 立方體 方体 方體"),
    (Name::Exchange, "exchange e ε 交换 交換"),
    (Name::Flip, "flip"),
    (Name::Pm2, "pm2 pm2i plus-minus-2i 加减2i 加減2i"),
    (
        Name::Shift,
        "shift cyclic-shift circular-shift barrel-shift α alpha 移数 移數 移位 循环移位 循環移位 循环移数 循環移數",
    ),
    (
        Name::Reorder(Reordering::Shuffle),
        "shuffle perfect-shuffle sh s σ sigma 混洗 全混洗 全混 完全混洗 完美混洗 均匀混洗 均勻混洗 洗牌 均匀洗牌 均勻洗牌 完美洗牌 \
         完全洗牌",
    ),
    (
        Name::Reorder(Reordering::Unshuffle),
        "un-shuffle perfect-unshuffle 反混洗 反洗牌",
    ),
    (
        Name::Reorder(Reordering::Butterfly),
        "butterfly b β beta 蝶式 蝶形 蝶型 蝴蝶",
    ),
    (
        Name::Reorder(Reordering::Reverse),
        "reverse reversal bit-reverse bit-reversal bit-reversed r ρ rho 反位序 位序颠倒 位序顛倒 位序反转 位序反轉 位反转 位反轉 \
         位反序 位逆序 位倒序 倒位序 比特反转 比特逆序 位元反轉 位元反序 位元倒序 码位倒置 碼位倒置",
    ),
];

/// What books put after a name, as in "the shuffle permutation".
pub const NOUNS: [&str; 9] = [
    "permutation",
    "function",
    "置换",
    "置換",
    "函数",
    "函數",
    "排列",
    "变换",
    "變換",
];

/// The longest name that `text` starts with, unless more letters follow it, and its length in characters.
pub fn starting(text: &str) -> Option<(Name, usize)> {
    let spellings = NAMES
        .iter()
        .flat_map(|(name, all)| all.split(' ').map(|spelling| (*name, spelling)));
    let found = spellings.filter_map(|(name, spelling)| Some((name, length_of(spelling, text)?)));
    found.max_by_key(|(_, length)| *length)
}

fn length_of(spelling: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    for (index, word) in spelling.split('-').enumerate() {
        let start = if index == 0 {
            rest
        } else {
            rest.trim_start_matches([' ', '-', '_'])
        };
        rest = start.strip_prefix(word)?;
    }
    let goes_on = spelling.is_ascii() && rest.starts_with(|next: char| next.is_ascii_alphabetic());
    (!goes_on).then(|| text[..text.len() - rest.len()].chars().count())
}

fn in_script(text: &str, small: &str) -> String {
    let lookup = |plain: char| {
        "0123456789+-()"
            .chars()
            .zip(small.chars())
            .find(|pair| pair.0 == plain)
    };
    text.chars()
        .map(|plain| lookup(plain).map_or(plain, |pair| pair.1))
        .collect()
}

pub const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₍₎";
pub const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾";

pub fn lowered(text: impl ToString) -> String {
    in_script(&text.to_string(), LOWERED)
}

/// As a book would print it. It can be typed back in.
pub fn written(function: Function, bits: u32, subscripts: Subscripts) -> String {
    match function {
        Function::Identity => "I".to_owned(),
        Function::Cube(bit) => format!("Cube{}", lowered(bit)),
        Function::Flip(width) => format!("Flip{}", lowered(1 << width)),
        Function::Pm2 { plus, bit } => {
            format!(
                "PM2{}{}",
                lowered(if plus { '+' } else { '-' }),
                lowered(bit)
            )
        }
        Function::Shift { by, width } if width == bits => format!("Shift{by:+}"),
        Function::Shift { by, width } => format!("Shift{by:+} mod {}", 1 << width),
        Function::Reorder { how, low, width } => {
            let k = format!("({})", width - u32::from(subscripts == Subscripts::TopBit));
            let form = if width == bits {
                String::new()
            } else {
                in_script(&k, if low == 0 { LOWERED } else { RAISED })
            };
            let (letter, power) = [("σ", ""), ("σ", "⁻¹"), ("β", ""), ("ρ", "")][how as usize];
            [letter, &form, power].concat()
        }
    }
}

/// `f(g(x))`, for functions in the order in which they apply.
pub fn nested(names: impl Iterator<Item = String>, argument: &str) -> String {
    names.fold(argument.to_owned(), |inner, name| {
        format!("{name}({inner})")
    })
}
