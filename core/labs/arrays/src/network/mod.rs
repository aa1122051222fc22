//! Interconnection functions and their compositions.

pub mod expression;
mod findings;
pub mod names;
pub mod pictures;

use expression::Subscripts;
use lockstep_lab::fields::{Fields, whole};
use lockstep_lab::joined;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Lab, Model, Refusal, View, object, setup};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Diagnostic, Msg, Panel, msg};
use lockstep_switching::functions::{self, Function};
use lockstep_typed as typed;
use serde_json::Value;

pub const LAB: Lab = Lab {
    name: "network",
    examples: &[
        ("cube-shuffle", &[]),
        ("book", &[("nodes", "32"), ("apply", "σ(Cube0(18))")]),
        (
            "cube",
            &[("nodes", "8"), ("apply", "cube1"), ("input", "5")],
        ),
        ("pm2i", &[("apply", "PM2+3")]),
        (
            "shuffles",
            &[
                ("nodes", "8"),
                ("apply", "shuffle shuffle shuffle"),
                ("input", "3"),
            ],
        ),
        ("butterfly-reverse", &[("apply", "butterfly reverse")]),
        (
            "sub-super",
            &[("apply", "subshuffle3 supershuffle3"), ("input", "6")],
        ),
        ("shift", &[("apply", "shift+1 mod 4"), ("input", "7")]),
        ("groups", &[("apply", "flip4 flip8 flip16")]),
    ],
    declare: |fields| setup::<Composition>(declare(fields)),
};

const MOST_NODES: u32 = 4096;
/// A longer list is cut short on the page.
const MOST_LISTED: usize = 128;

pub struct Composition {
    bits: u32,
    functions: Vec<Function>,
    subscripts: Subscripts,
    input: u32,
    mapping: Vec<u32>,
}

/// Returns the bits of an address.
pub fn declare_nodes(fields: &mut Fields, default: u32, most: u32) -> u32 {
    let read = |text: &str| match whole(text, 2..=most)? {
        nodes if nodes.is_power_of_two() => Ok(nodes),
        nodes => {
            let problem = msg!(
                "network.error.nodes",
                nodes,
                below = 1_u32 << nodes.ilog2(),
                above = nodes.next_power_of_two()
            );
            Err(Diagnostic::error("bad-value", problem))
        }
    };
    fields.field("nodes").int_where(default, read).ilog2()
}

pub fn declare_subscripts(fields: &mut Fields) -> Subscripts {
    let field = fields
        .field("subscripts")
        .label(msg!("network.field.subscripts"));
    field
        .folded()
        .choice("network.subscripts", Subscripts::Bits)
}

fn declare(fields: &mut Fields) -> Composition {
    let (bits, subscripts) = (
        declare_nodes(fields, 16, MOST_NODES),
        declare_subscripts(fields),
    );
    let expression = fields.field("apply").list("cube0 shuffle", |text| {
        expression::parse(text, bits, subscripts)
    });
    let last = (1 << bits) - 1;
    let chosen = fields.when(expression.input.is_none(), |fields| {
        fields
            .field("input")
            .follows(&["nodes"])
            .slider(0, last, 1)
            .int_where(13 & last, |text| line_number(text, bits))
    });
    let input = expression.input.unwrap_or(chosen);
    Composition {
        bits,
        functions: expression.functions,
        subscripts,
        input,
        mapping: Vec::new(),
    }
}

/// Digits are binary if they are as many 0s and 1s as an address has. As a decimal number, that would be no line's.
pub fn binary_address(digits: &str, bits: u32) -> Option<u32> {
    let is_binary =
        digits.len() == bits as usize && digits.bytes().all(|digit| matches!(digit, b'0' | b'1'));
    u32::from_str_radix(digits, 2).ok().filter(|_| is_binary)
}

/// A field that names one line, in decimal or in binary.
pub fn line_number(text: &str, bits: u32) -> Result<u32, Diagnostic> {
    match binary_address(&typed::normalised(text), bits) {
        Some(line) => Ok(line),
        None => whole(text, 0..=(1 << bits) - 1),
    }
}

pub fn binary(value: u32, bits: u32) -> String {
    format!("{value:0width$b}", width = bits as usize)
}

/// With its fixed points, as textbooks write it.
pub fn cycle_notation(mapping: &[u32]) -> String {
    let text: String = functions::cycles(mapping)
        .iter()
        .map(|cycle| format!("({})", joined(cycle, " ")))
        .collect();
    cut_short(text)
}

/// Of a list with spaces in it.
pub fn cut_short(text: String) -> String {
    text.match_indices([' ', ')'])
        .nth(MOST_LISTED)
        .map_or_else(|| text.clone(), |(end, _)| [&text[..end], " …"].concat())
}

impl Composition {
    fn name(&self, function: Function) -> String {
        names::written(function, self.bits, self.subscripts)
    }

    fn formula(&self, argument: &str) -> String {
        names::nested(
            self.functions.iter().map(|&function| self.name(function)),
            argument,
        )
    }

    /// Where a word is at the start, and after each function.
    fn way(&self, input: u32) -> Vec<u32> {
        let mut way = vec![input];
        self.functions
            .iter()
            .for_each(|function| way.push(function.apply(way[way.len() - 1], self.bits)));
        way
    }

    /// What one function does to the chosen input.
    fn explain(&self, index: usize) -> Msg {
        let (function, way, bits) = (self.functions[index], self.way(self.input), self.bits);
        let rule = match function {
            Function::Identity => msg!("network.rule.identity"),
            Function::Cube(bit) => msg!("network.rule.cube", bit),
            Function::Flip(width) => msg!("network.rule.flip", size = 1_u32 << width, width),
            Function::Pm2 { plus: true, bit } => {
                msg!(
                    "network.rule.plus",
                    by = 1_u32 << bit,
                    nodes = 1_u32 << bits
                )
            }
            Function::Pm2 { bit, .. } => msg!(
                "network.rule.minus",
                by = 1_u32 << bit,
                nodes = 1_u32 << bits
            ),
            Function::Shift { by, width } => msg!("network.rule.shift", by, size = 1_u32 << width),
            Function::Reorder { how, low, width } => {
                let name = ["shuffle", "unshuffle", "butterfly", "reverse"][how as usize];
                Msg::within("network.rule", name)
                    .with("high", low + width - 1)
                    .with("low", low)
            }
        };
        let [from, to] = [way[index], way[index + 1]];
        msg!(
            "network.say.function",
            name = self.name(function),
            rule,
            from = from.to_string(),
            to = to.to_string(),
            before = binary(from, bits),
            after = binary(to, bits)
        )
    }
}

impl Model for Composition {
    type Config = Self;
    type Machine = Counter;

    fn build(config: Self, _: Option<&Self>) -> Result<Self, Refusal> {
        Ok(Self {
            mapping: functions::mapping(&config.functions, config.bits),
            ..config
        })
    }

    fn start(&self) -> Counter {
        Counter::up_to(self.functions.len() as u32)
    }

    fn results(&self, _: &Counter) -> Value {
        object(vec![
            ("mapping", self.mapping.as_slice().into()),
            ("inverse", functions::inverse(&self.mapping).into()),
            ("cycles", functions::cycles(&self.mapping).into()),
            ("input", self.input.into()),
            ("output", self.mapping[self.input as usize].into()),
        ])
    }
}

impl View for Composition {
    fn narration(&self, now: &Counter) -> Vec<Msg> {
        vec![match now.at {
            0 => msg!(
                "network.say.start",
                input = self.input.to_string(),
                binary = binary(self.input, self.bits)
            ),
            step => self.explain(step as usize - 1),
        }]
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        vec![pictures::wires(self, now.at), pictures::bits(self, now.at)]
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        vec![findings::working(self), findings::table(self)]
    }
}
