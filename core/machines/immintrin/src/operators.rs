//! GCC's operators on vectors, as in `a * b + 1.0f`. Each is an intrinsic under another name.

use crate::table::Entry;
use crate::{Intrinsic, Kind};
use lockstep_simd::Extension;
use std::collections::BTreeMap;

/// The symbols of some operators, each with the stem of the intrinsics that it stands for.
type Operators = &'static [(&'static str, &'static str)];

const ARITHMETIC: Operators = &[("+", "add"), ("-", "sub"), ("*", "mul"), ("/", "div")];
const SUMS: Operators = &[("+", "add"), ("-", "sub")];
const BITWISE: Operators = &[("&", "and"), ("|", "or"), ("^", "xor")];

/// The operators whose intrinsics end with `suffix`, and the intrinsic that fills a vector of
/// their type from one number.
struct Family {
    operators: Operators,
    suffix: &'static str,
    broadcast: &'static str,
}

const FAMILIES: [Family; 5] = [
    Family {
        operators: ARITHMETIC,
        suffix: "ps",
        broadcast: "set1_ps",
    },
    Family {
        operators: ARITHMETIC,
        suffix: "pd",
        broadcast: "set1_pd",
    },
    Family {
        operators: SUMS,
        suffix: "epi64",
        broadcast: "set1_epi64x",
    },
    Family {
        operators: BITWISE,
        suffix: "si128",
        broadcast: "set1_epi64x",
    },
    Family {
        operators: BITWISE,
        suffix: "si256",
        broadcast: "set1_epi64x",
    },
];

/// Declares the operators whose instructions a processor has. Also returns the intrinsics that they
/// call, which must be declared before them.
pub fn declare(entries: &BTreeMap<String, Entry>, generation: Extension) -> (String, Vec<String>) {
    let find = |name: String| {
        let intrinsic = Intrinsic::of(entries.get(&name)?)?;
        (intrinsic.extension <= generation).then_some(intrinsic)
    };
    let mut source = String::new();
    let mut called = Vec::new();
    for family in FAMILIES {
        for prefix in ["_mm", "_mm256"] {
            let Some(broadcast) = find(format!("{prefix}_{}", family.broadcast)) else {
                continue;
            };
            for (symbol, stem) in family.operators {
                if let Some(intrinsic) = find(format!("{prefix}_{stem}_{}", family.suffix)) {
                    source += &intrinsic.declaration(&format!("operator{symbol}"));
                    source += &other_forms(symbol, &broadcast);
                }
            }
            called.push(broadcast.name);
        }
    }
    (source, called)
}

/// The operator with a number on either side, as an assignment, and as a sign.
fn other_forms(symbol: &str, broadcast: &Intrinsic) -> String {
    let vector = broadcast.result.spelled();
    let lane = broadcast.parameters.first().copied();
    let lane = lane.unwrap_or(Kind::Nothing).spelled();
    let fill = &broadcast.name;
    let mut source = format!(
        "{vector} operator{symbol}(const {vector}& a, {lane} b) {{ return a {symbol} {fill}(b); }}
         {vector} operator{symbol}({lane} a, const {vector}& b) {{ return {fill}(a) {symbol} b; }}
         {vector}& operator{symbol}=({vector}& a, const {vector}& b) {{ return a = a {symbol} b; }}
         {vector}& operator{symbol}=({vector}& a, {lane} b) {{ return a = a {symbol} b; }}\n"
    );
    // Subtracting from a negative zero gives every zero the other sign too.
    if symbol == "-" {
        source += &format!("{vector} operator-(const {vector}& a) {{ return -({lane})0 - a; }}\n");
    }
    source
}
