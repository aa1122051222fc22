//! What one instruction did to its lanes, as a picture with a wire from each lane that was read.

use super::registers::HEX;
use super::{Shown, lanes};
use lockstep_lab::lens::Lens;
use lockstep_protocol::simd::{Flag, Moment, Origin, Overflow, Row, Wires};
use lockstep_protocol::{Body, Msg, Panel, Width, msg};
use lockstep_simd::{Lanes, Trace};

/// The flags that vector instructions set, each with its bit in EFLAGS.
const FLAGS: [(&str, u32); 5] = [("OF", 11), ("SF", 7), ("ZF", 6), ("PF", 2), ("CF", 0)];

/// The operands cut into lanes, wired to the result. With `None`, no vector instruction has run
/// yet.
pub fn wires(shown: Option<&Shown>, moment: Moment, lens: &Lens, width: Width) -> Panel {
    let roomy = width != Width::Half;
    let mut title = msg!("simd.wires");
    let mut headline = None;
    let mut wires = Wires::default();
    if let Some(shown) = shown {
        wires = picture(shown, moment, lens);
        // With no room for a headline, the instruction goes in the title.
        let text = shown.text.as_str();
        if roomy {
            headline = Some(Msg::plain(text));
        } else if moment == Moment::Earlier {
            title = msg!("simd.wires.earlier", text);
        } else {
            title = msg!("simd.wires.of", text);
        }
    }
    wires.roomy = roomy;
    Panel {
        headline,
        ..Panel::new("lanes", title, width, Body::Instruction(wires))
    }
}

/// The same picture before the instruction runs, with its result left blank.
pub fn operands(shown: &Shown, lens: &Lens, width: Width) -> Panel {
    wires(Some(shown), Moment::NotYet, lens, width)
}

fn picture(shown: &Shown, moment: Moment, lens: &Lens) -> Wires {
    let trace = &shown.trace;
    let in_hex = lens.lanes == HEX || trace.family == "logic";
    let is_mask = match trace.family {
        "compare" | "mask" => true,
        "string" => trace.result.count > 1,
        _ => false,
    };
    let sources = (0..trace.sources.len()).map(|index| source_row(shown, index, in_hex));
    let flags = flags(trace).into_iter().map(|(name, is_set)| Flag {
        name: name.to_owned(),
        is_set,
    });
    Wires {
        sources: sources.collect(),
        result: lanes::row(&shown.target, &trace.result, in_hex || is_mask),
        origins: trace.origins.iter().map(origin).collect(),
        symbols: symbols(shown).into_iter().map(str::to_owned).collect(),
        control: control(shown),
        flags: flags.collect(),
        moment,
        roomy: false,
        key: fingerprint(shown),
    }
}

fn source_row(shown: &Shown, index: usize, in_hex: bool) -> Row {
    let mut value = shown.trace.sources[index].clone();
    if shown.compares_scalars() {
        value.count = 1;
    }
    let name = shown.sources.get(index).map_or("", String::as_str);
    let row = lanes::row(name, &value, in_hex);
    // A string instruction's other sources are lengths.
    if shown.trace.family == "string" && index < 2 {
        as_characters(row, &value)
    } else {
        row
    }
}

fn origin(origin: &lockstep_simd::Origin) -> Origin {
    let overflow = if origin.saturated {
        Some(Overflow::Saturated)
    } else if origin.wrapped {
        Some(Overflow::Wrapped)
    } else {
        None
    };
    Origin {
        from: origin.from.clone(),
        overflow,
    }
}

/// A hash of the instruction and its operands, by which the page tells one picture from the next.
fn fingerprint(shown: &Shown) -> u32 {
    let operands = shown.trace.sources.iter().flat_map(|source| source.value);
    let mut hash: u32 = 0;
    for byte in shown.text.bytes().chain(operands) {
        hash = hash.wrapping_mul(31).wrapping_add(byte.into());
    }
    hash
}

/// The operators between the sources, in the order in which they are applied.
fn symbols(shown: &Shown) -> Vec<&'static str> {
    let symbol = shown.trace.symbol;
    match shown.trace.family {
        "multiply-add" | "differences" => vec![symbol, "+"],
        "fused" => fused_symbols(shown),
        _ if symbol.is_empty() => Vec::new(),
        _ => vec![symbol],
    }
}

fn fused_symbols(shown: &Shown) -> Vec<&'static str> {
    let is_negated = shown.is_named("fnm");
    let product = if is_negated { "× −" } else { "×" };
    let sum = match (shown.is_named("add"), shown.is_named("sub")) {
        (true, true) => "±",
        (false, true) => "−",
        _ => "+",
    };
    vec![product, sum]
}

/// The source that steers a shuffle or a blend. None of its values reaches the result, so it is the
/// one that the trace does not mention.
fn control(shown: &Shown) -> Option<u8> {
    let trace = &shown.trace;
    // `vperm2f128` and its kin have two sources of data, and may leave one of them unread.
    let picks_halves = ["2f128", "2i128", "2x128"]
        .iter()
        .any(|part| shown.is_named(part));
    let has_control = match trace.family {
        "shuffle" => trace.sources.len() == 2 && !picks_halves,
        "blend" => trace.sources.len() == 3,
        _ => false,
    };
    if !has_control {
        return None;
    }
    let reads = || trace.origins.iter().flat_map(|origin| &origin.from);
    (0..trace.sources.len() as u8).rfind(|&source| reads().all(|read| read.source != source))
}

fn as_characters(mut row: Row, value: &Lanes) -> Row {
    for (cell, bits) in row.cells.iter_mut().zip(lanes::each_lane(value)) {
        match bits {
            0x20 => cell.short = "␣".to_owned(),
            0x21..0x7f => cell.short = char::from(bits as u8).into(),
            _ => cell.short.insert(0, '\\'),
        }
    }
    row
}

/// The value of each flag. There are none if the instruction leaves the flags alone.
pub fn flags(trace: &Trace) -> Vec<(&'static str, bool)> {
    let Some(flags) = trace.flags else {
        return Vec::new();
    };
    FLAGS
        .map(|(name, bit)| (name, flags >> bit & 1 != 0))
        .into()
}
