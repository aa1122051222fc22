//! Interconnection functions, multistage networks and routing.

use super::{Dice, Draft, Form, Generator, Why};

const SUBSCRIPTS: [char; 6] = ['₀', '₁', '₂', '₃', '₄', '₅'];

pub const GENERATORS: &[Generator] = &[
    ("function", "network", |dice| followed(dice, 1)),
    ("composition", "network", |dice| followed(dice, 3)),
    ("mapping", "network", |dice| {
        let apply = nested(dice, 3, 2, "x");
        Draft::new()
            .set("nodes", 8)
            .set("apply", apply)
            .ask("mapping", Form::List, Why::End)
    }),
    ("omega-switches", "multistage", |dice| {
        let nodes = dice.pick(&[8, 16, 32]);
        let from = dice.roll(0..=nodes - 1);
        let to = dice.other_than(from, nodes);
        let draft = omega(nodes, format!("{from}→{to}"))
            .set("input", from)
            .say("to", to);
        draft
            .ask("signals.0", Form::Bits, Why::FirstWrongEntry)
            .worked_in("request")
    }),
    ("omega-blocking", "multistage", |dice| {
        // Near outputs, from inputs that meet early, block about half of the time.
        let (from, to) = (dice.roll(0..=15), dice.roll(0..=15));
        let (other_from, other_to) = (from ^ dice.pick(&[2, 4, 8, 12]), to ^ dice.roll(1..=9));
        omega(16, format!("{from}→{to}, {other_from}→{other_to}")).ask(
            "blocked",
            Form::YesNo,
            Why::Opening,
        )
    }),
    ("cube-control", "multistage", |dice| {
        let (word, input) = (dice.roll(1..=15), dice.roll(0..=15));
        let cube = Draft::new()
            .set("network", "cube")
            .set("nodes", 16)
            .set("mode", "switches");
        let draft = cube
            .set("control", "stage")
            .set("signals", format!("{word:04b}"))
            .set("input", input);
        draft
            .ask(&format!("mapping.{input}"), Form::Whole, Why::End)
            .worked_in("request")
    }),
    ("illiac-route", "routing", |dice| route(dice, "illiac", 64)),
    ("hypercube-route", "routing", |dice| {
        let nodes = dice.pick(&[32, 64, 128]);
        route(dice, "hypercube", nodes)
    }),
];

/// `count` different functions of `argument`, on addresses of `bits` bits.
fn nested(dice: &mut Dice, bits: u32, count: usize, argument: &str) -> String {
    let mut kinds = vec!["Cube", "PM2₊", "PM2₋", "Shuffle", "Butterfly", "Reverse"];
    // With three bits, the butterfly is the reversal.
    kinds.truncate(if bits == 3 { 5 } else { 6 });
    (0..count).fold(argument.to_owned(), |inner, _| {
        match kinds.remove(dice.roll(0..=kinds.len() as u32 - 1) as usize) {
            kind @ ("Cube" | "PM2₊" | "PM2₋") => {
                format!("{kind}{}({inner})", dice.pick(&SUBSCRIPTS[..bits as usize]))
            }
            kind => format!("{kind}({inner})"),
        }
    })
}

fn followed(dice: &mut Dice, functions: usize) -> Draft {
    let bits = dice.roll(4..=6);
    let input = dice.roll(1..=(1 << bits) - 2);
    let draft = Draft::new()
        .set("nodes", 1 << bits)
        .set("apply", nested(dice, bits, functions, "x"));
    draft
        .set("input", input)
        .ask("output", Form::Whole, Why::End)
}

fn omega(nodes: u32, requests: String) -> Draft {
    Draft::new()
        .set("network", "omega")
        .set("nodes", nodes)
        .set("permutation", requests)
}

fn route(dice: &mut Dice, topology: &str, nodes: u32) -> Draft {
    let from = dice.roll(0..=nodes - 1);
    let draft = Draft::new()
        .set("topology", topology)
        .set("nodes", nodes)
        .set("beside", "none");
    draft
        .set("from", from)
        .set("to", dice.other_than(from, nodes))
        .ask("distance", Form::Whole, Why::StepGiven)
}
