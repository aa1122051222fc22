//! What one instruction did to its lanes, as a picture and as a sentence.

use super::registers::HEX;
use super::{Shown, lanes};
use lockstep_lab::lens::Lens;
use lockstep_protocol::simd::{Moment, Origin, Overflow, Picture, Row, Wires};
use lockstep_protocol::{Msg, Named, Panel, Width, msg};
use lockstep_simd::{Lanes, Trace};

const FLAGS: [(&str, u32); 5] = [("OF", 11), ("SF", 7), ("ZF", 6), ("PF", 2), ("CF", 0)];

/// The operands cut into lanes, wired to the result. With `None`, no vector instruction has run yet.
/// `fresh` is false if it was an earlier step that ran it.
pub fn wires(shown: Option<&Shown>, fresh: bool, lens: &Lens, width: Width) -> Panel {
    panel(
        shown,
        if fresh { Moment::Now } else { Moment::Earlier },
        lens,
        width,
    )
}

/// The same picture before the instruction runs, with its result left blank.
pub fn operands(shown: &Shown, lens: &Lens, width: Width) -> Panel {
    panel(Some(shown), Moment::NotYet, lens, width)
}

fn panel(shown: Option<&Shown>, moment: Moment, lens: &Lens, width: Width) -> Panel {
    let roomy = width != Width::BesideEditor;
    let picture = Wires {
        roomy,
        ..shown
            .map(|shown| picture(shown, moment, lens))
            .unwrap_or_default()
    };
    let title = match shown.filter(|_| !roomy).map(|shown| shown.text.as_str()) {
        Some(text) if moment == Moment::Earlier => msg!("simd.wires.earlier", text),
        Some(text) => msg!("simd.wires.of", text),
        None => msg!("simd.wires"),
    };
    Panel {
        headline: shown
            .filter(|_| roomy)
            .map(|shown| Msg::plain(shown.text.as_str())),
        ..Panel::new("lanes", title, width, Picture::Wires(picture).into())
    }
}

fn picture(
    Shown {
        text,
        trace,
        sources,
        target,
    }: &Shown,
    moment: Moment,
    lens: &Lens,
) -> Wires {
    let in_hex = lens.lanes == HEX || trace.family == "logic";
    let source = |(index, value): (usize, &Lanes)| {
        let value = &Lanes {
            count: if compares_scalars(text) {
                1
            } else {
                value.count
            },
            ..*value
        };
        let row = lanes::row(sources.get(index).map_or("", String::as_str), value, in_hex);
        if trace.family == "string" && index < 2 {
            as_characters(row, value)
        } else {
            row
        }
    };
    let is_mask = matches!(trace.family, "compare" | "mask")
        || trace.family == "string" && trace.result.count > 1;
    let origin = |origin: &lockstep_simd::Origin| Origin {
        from: origin.from.clone(),
        overflow: origin
            .saturated
            .then_some(Overflow::Saturated)
            .or(origin.wrapped.then_some(Overflow::Wrapped)),
    };
    let contents = text
        .bytes()
        .chain(trace.sources.iter().flat_map(|source| source.value));
    Wires {
        sources: trace.sources.iter().enumerate().map(source).collect(),
        result: lanes::row(target, &trace.result, in_hex || is_mask),
        origins: trace.origins.iter().map(origin).collect(),
        symbols: symbols(text, trace)
            .into_iter()
            .map(str::to_owned)
            .collect(),
        control: control(text, trace),
        flags: flags(trace)
            .into_iter()
            .map(|(name, set)| (name.to_owned(), set))
            .collect(),
        moment,
        roomy: false,
        key: contents.fold(0, |hash: u32, byte| {
            hash.wrapping_mul(31).wrapping_add(byte.into())
        }),
    }
}

/// Whether the instruction's or the intrinsic's own name holds `part`.
fn is_named(text: &str, part: &str) -> bool {
    text.split([' ', '\t', '('])
        .next()
        .is_some_and(|name| name.to_ascii_lowercase().contains(part))
}

fn compares_scalars(text: &str) -> bool {
    is_named(text, "comi")
}

fn symbols(text: &str, trace: &Trace) -> Vec<&'static str> {
    if matches!(trace.family, "multiply-add" | "differences") {
        return vec![trace.symbol, "+"];
    }
    if trace.family != "fused" {
        return Vec::from_iter(Some(trace.symbol).filter(|symbol| !symbol.is_empty()));
    }
    let sum = match (is_named(text, "add"), is_named(text, "sub")) {
        (true, true) => "±",
        (false, true) => "−",
        _ => "+",
    };
    vec![
        if is_named(text, "fnm") {
            "× −"
        } else {
            "×"
        },
        sum,
    ]
}

/// No value of it reaches the result, so the trace does not mention it.
fn control(text: &str, trace: &Trace) -> Option<u8> {
    let has_control = match trace.family {
        "shuffle" => {
            trace.sources.len() == 2
                && !is_named(text, "2f128")
                && !is_named(text, "2i128")
                && !is_named(text, "2x128")
        }
        "blend" => trace.sources.len() == 3,
        _ => false,
    };
    let is_read = |source: &u8| {
        trace
            .origins
            .iter()
            .flat_map(|origin| &origin.from)
            .any(|read| read.0 == *source)
    };
    (0..trace.sources.len() as u8).rfind(|source| has_control && !is_read(source))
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

/// Empty if the instruction leaves the flags alone.
pub fn flags(trace: &Trace) -> Vec<(&'static str, bool)> {
    trace
        .flags
        .iter()
        .flat_map(|flags| FLAGS.map(|(name, bit)| (name, flags >> bit & 1 != 0)))
        .collect()
}

/// What the instruction did and why, with how many lanes wrapped or saturated.
pub fn sentence(Shown { text, trace, .. }: &Shown) -> Msg {
    let first = trace.sources.first().unwrap_or(&trace.result);
    let last = trace.sources.last().unwrap_or(&trace.result);
    let (subject, from) = match trace.family {
        "flags" | "string" | "mask" => (first, first),
        _ => (&trace.result, last),
    };
    // A scalar form works on its lowest lane, and only copies the others.
    let is_scalar = lanes::is_float(subject.lane)
        && !matches!(
            trace.family,
            "move" | "shuffle" | "unpack" | "blend" | "insert" | "broadcast"
        )
        && trace.sources.len() > 1
        && trace.origins.len() > 1
        && trace.origins[1..]
            .iter()
            .all(|origin| matches!(origin.from[..], [(0, _)]));
    let count = if is_scalar || compares_scalars(text) {
        1
    } else {
        subject.count
    };
    let lanes = msg!("simd.lanes", count, kind = subject.lane.name());
    let did = Msg::within("simd.say", trace.family)
        .with("lanes", lanes)
        .with("from", from.lane.name());
    let wrapped = trace.origins.iter().filter(|origin| origin.wrapped).count();
    match (
        trace
            .origins
            .iter()
            .filter(|origin| origin.saturated)
            .count(),
        wrapped,
    ) {
        (0, 0) => msg!("simd.said", text = &**text, did),
        (0, count) => msg!("simd.said.wrapped", text = &**text, did, count),
        (count, _) => msg!("simd.said.saturated", text = &**text, did, count),
    }
}
