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

/// Each name with its spellings, which spaces divide. A hyphen in a spelling stands for a hyphen, a
/// space or nothing.
const NAMES: [(Name, &str); 10] = [
    (Name::Identity, "identity id i 恒等 恆等"),
    (Name::Cube, "cube c 立方体 立方體 方体 方體"),
    (Name::Exchange, "exchange e ε 交换 交換"),
    (Name::Flip, "flip"),
    (Name::Pm2, "pm2 pm2i plus-minus-2i 加减2i 加減2i"),
    (
        Name::Shift,
        "shift cyclic-shift circular-shift barrel-shift α alpha \
         移数 移數 移位 循环移位 循環移位 循环移数 循環移數",
    ),
    (
        Name::Reorder(Reordering::Shuffle),
        "shuffle perfect-shuffle sh s σ sigma \
         混洗 全混洗 全混 完全混洗 完美混洗 均匀混洗 均勻混洗 \
         洗牌 均匀洗牌 均勻洗牌 完美洗牌 完全洗牌",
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
        "reverse reversal bit-reverse bit-reversal bit-reversed r ρ rho \
         反位序 位序颠倒 位序顛倒 位序反转 位序反轉 位反转 位反轉 位反序 位逆序 位倒序 倒位序 \
         比特反转 比特逆序 位元反轉 位元反序 位元倒序 码位倒置 碼位倒置",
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

/// The longest name that `text` starts with, unless more letters follow it, and its length in
/// characters.
pub fn starting(text: &str) -> Option<(Name, usize)> {
    let spellings = NAMES
        .iter()
        .flat_map(|(name, all)| all.split(' ').map(|spelling| (*name, spelling)));
    let found = spellings.filter_map(|(name, spelling)| Some((name, length_of(spelling, text)?)));
    found.max_by_key(|(_, length)| *length)
}

/// How many characters at the start of `text` this spelling takes, if it is there as a whole word.
fn length_of(spelling: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    for (index, word) in spelling.split('-').enumerate() {
        if index > 0 {
            rest = rest.trim_start_matches([' ', '-', '_']);
        }
        rest = rest.strip_prefix(word)?;
    }
    if spelling.is_ascii() && rest.starts_with(|next: char| next.is_ascii_alphabetic()) {
        return None;
    }
    Some(text[..text.len() - rest.len()].chars().count())
}

// The characters that have small forms, and those forms in the same order.
pub const PLAIN: &str = "0123456789+-()";
pub const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₍₎";
pub const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾";

/// The character of `to` that stands where `character` does in `from`.
pub fn translate(character: char, from: &str, to: &str) -> Option<char> {
    let index = from.chars().position(|known| known == character)?;
    to.chars().nth(index)
}

fn in_script(text: &str, script: &str) -> String {
    let small = |plain| translate(plain, PLAIN, script).unwrap_or(plain);
    text.chars().map(small).collect()
}

pub fn lowered(text: impl ToString) -> String {
    in_script(&text.to_string(), LOWERED)
}

/// A function's name as a book would print it. It can be typed back in.
pub fn written(function: Function, bits: u32, subscripts: Subscripts) -> String {
    match function {
        Function::Identity => "I".to_owned(),
        Function::Cube(bit) => format!("Cube{}", lowered(bit)),
        Function::Flip(width) => format!("Flip{}", lowered(1 << width)),
        Function::Pm2 { plus: true, bit } => format!("PM2₊{}", lowered(bit)),
        Function::Pm2 { plus: false, bit } => format!("PM2₋{}", lowered(bit)),
        Function::Shift { by, width } if width == bits => format!("Shift{by:+}"),
        Function::Shift { by, width } => format!("Shift{by:+} mod {}", 1 << width),
        Function::Reorder { how, low, width } => {
            let k = format!("({})", width - subscripts.offset());
            let form = if width == bits {
                String::new()
            } else if low == 0 {
                in_script(&k, LOWERED)
            } else {
                in_script(&k, RAISED)
            };
            match how {
                Reordering::Shuffle => format!("σ{form}"),
                Reordering::Unshuffle => format!("σ{form}⁻¹"),
                Reordering::Butterfly => format!("β{form}"),
                Reordering::Reverse => format!("ρ{form}"),
            }
        }
    }
}
/// `f(g(x))`, for functions in the order in which they apply.
pub fn nested(names: impl Iterator<Item = String>, argument: &str) -> String {
    names.fold(argument.to_owned(), |inner, name| {
        format!("{name}({inner})")
    })
}
