//! How keys, values and stages are written in sentences and pictures.

use lockstep_lab::joined;
use lockstep_mapreduce::{Group, Pair, Stage, Text, Value};
use lockstep_protocol::{Msg, Named};
use lockstep_typed::excerpt;

/// An excerpt never needs more of a text than this, so the rest is not decoded.
const EXCERPT_BYTES: usize = 200;
const MOST_VALUES: usize = 8;

pub fn whole_text(text: &Text) -> String {
    String::from_utf8_lossy(text).into_owned()
}

pub fn short_text(text: &Text) -> String {
    let start = &text[..text.len().min(EXCERPT_BYTES)];
    excerpt(&String::from_utf8_lossy(start))
}

pub fn short_value(value: &Value) -> String {
    excerpt(&value.text())
}

pub fn pair_text(pair: &Pair) -> String {
    format!("({}, {})", short_text(&pair.key), short_value(&pair.value))
}

/// A key's values. A long list starts with its length, which is then the last thing to be clipped.
pub fn values_text(group: &Group) -> String {
    let first_pairs = group.pairs().take(MOST_VALUES);
    let values = joined(first_pairs.map(|pair| short_value(&pair.value)), " ");
    if group.count > MOST_VALUES as u64 {
        format!("×{} [{values} …]", group.count)
    } else {
        format!("[{values}]")
    }
}

pub fn stage_name(stage: Stage) -> Msg {
    Msg::within("mapreduce.stage", stage.name())
}
