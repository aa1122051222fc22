//! The lab's fields. The `multistage` lab declares some of the same.

use super::expression::{self, Subscripts};
use super::notation::binary_address;
use lockstep_lab::fields::{Fields, whole};
use lockstep_protocol::{Diagnostic, msg};
use lockstep_switching::functions::Function;

const MOST_NODES: u32 = 4096;

pub struct Config {
    pub bits: u32,
    /// The functions, in the order in which they apply.
    pub functions: Vec<Function>,
    pub subscripts: Subscripts,
    pub input: u32,
}

pub fn declare(fields: &mut Fields) -> Config {
    let bits = declare_nodes(fields, 16, MOST_NODES);
    let subscripts = declare_subscripts(fields);
    let read = |text: &str| expression::parse(text, bits, subscripts);
    let expression = fields.field("apply").list("cube0 shuffle", read);
    let last = (1 << bits) - 1;
    let chosen = fields.when(expression.input.is_none(), |fields| {
        let field = fields.field("input").follows(&["nodes"]).slider(0, last, 1);
        field.int_where(13 & last, |text| line_number(text, bits))
    });
    Config {
        bits,
        functions: expression.functions,
        subscripts,
        input: expression.input.unwrap_or(chosen),
    }
}

/// Declares a number of nodes that must be a power of two, and returns the bits of an address.
pub fn declare_nodes(fields: &mut Fields, default: u32, most: u32) -> u32 {
    let read = |text: &str| {
        let nodes = whole(text, 2..=most)?;
        if nodes.is_power_of_two() {
            return Ok(nodes);
        }
        let above = nodes.next_power_of_two();
        let problem = msg!("network.error.nodes", nodes, below = above / 2, above);
        Err(Diagnostic::error("bad-value", problem))
    };
    fields.field("nodes").int_where(default, read).ilog2()
}

pub fn declare_subscripts(fields: &mut Fields) -> Subscripts {
    fields
        .field("subscripts")
        .label(msg!("network.field.subscripts"))
        .folded()
        .choice("network.subscripts", Subscripts::Bits)
}

/// Reads a field that names one line, in decimal or in binary.
pub fn line_number(text: &str, bits: u32) -> Result<u32, Diagnostic> {
    match binary_address(&lockstep_typed::normalised(text), bits) {
        Some(line) => Ok(line),
        None => whole(text, 0..=(1 << bits) - 1),
    }
}
