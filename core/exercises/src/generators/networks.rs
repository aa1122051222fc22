//! Interconnection functions, multistage networks and routing.

use super::{Dice, Draft, Form, Generator, Why};

const SUBSCRIPTS: [char; 6] = ['₀', '₁', '₂', '₃', '₄', '₅'];

pub const GENERATORS: &[Generator] = &[
    Generator::new("function", "network", |dice| followed_input(dice, 1)),
    Generator::new("composition", "network", |dice| followed_input(dice, 3)),
    Generator::new("mapping", "network", mapping),
    Generator::new("omega-switches", "multistage", omega_switches),
    Generator::new("omega-blocking", "multistage", omega_blocking),
    Generator::new("cube-control", "multistage", cube_control),
    Generator::new("illiac-route", "routing", |dice| route(dice, "illiac", 64)),
    Generator::new("hypercube-route", "routing", hypercube_route),
];

/// Asks where a composition of this many functions sends one input.
fn followed_input(dice: &mut Dice, functions: usize) -> Draft {
    let bits = dice.roll(4..=6);
    let input = dice.roll(1..=(1 << bits) - 2);
    Draft::new()
        .set("nodes", 1 << bits)
        .set("apply", composition(dice, bits, functions))
        .set("input", input)
        .ask("output", Form::Whole, Why::End)
}

fn mapping(dice: &mut Dice) -> Draft {
    Draft::new()
        .set("nodes", 8)
        .set("apply", composition(dice, 3, 2))
        .ask("mapping", Form::List, Why::End)
}

/// Composes `count` different functions of `x`, on addresses of `bits` bits.
fn composition(dice: &mut Dice, bits: u32, count: usize) -> String {
    let mut functions = vec!["Cube", "PM2₊", "PM2₋", "Shuffle", "Butterfly"];
    // With three bits, the butterfly is the reversal.
    if bits != 3 {
        functions.push("Reverse");
    }
    let mut expression = "x".to_owned();
    for _ in 0..count {
        let function = functions.remove(dice.index(functions.len()));
        expression = if matches!(function, "Cube" | "PM2₊" | "PM2₋") {
            let bit = dice.pick(&SUBSCRIPTS[..bits as usize]);
            format!("{function}{bit}({expression})")
        } else {
            format!("{function}({expression})")
        };
    }
    expression
}

fn omega_switches(dice: &mut Dice) -> Draft {
    let nodes = dice.pick(&[8, 16, 32]);
    let from = dice.below(nodes);
    let to = dice.other_than(from, nodes);
    omega(nodes, format!("{from}→{to}"))
        .set("input", from)
        .say("to", to)
        .ask("signals.0", Form::Bits, Why::FirstWrongEntry)
        .worked_in("request")
}

fn omega_blocking(dice: &mut Dice) -> Draft {
    let from = dice.below(16);
    let to = dice.below(16);
    // Near outputs, from inputs that meet early, block about half of the time.
    let other_from = from ^ dice.pick(&[2, 4, 8, 12]);
    let other_to = to ^ dice.roll(1..=9);
    let requests = format!("{from}→{to}, {other_from}→{other_to}");
    omega(16, requests).ask("blocked", Form::YesNo, Why::Opening)
}

fn omega(nodes: u32, requests: String) -> Draft {
    Draft::new()
        .set("network", "omega")
        .set("nodes", nodes)
        .set("permutation", requests)
}

fn cube_control(dice: &mut Dice) -> Draft {
    let signals = dice.roll(1..=15);
    let input = dice.below(16);
    Draft::new()
        .set("network", "cube")
        .set("nodes", 16)
        .set("mode", "switches")
        .set("control", "stage")
        .set("signals", format!("{signals:04b}"))
        .set("input", input)
        .ask(&format!("mapping.{input}"), Form::Whole, Why::End)
        .worked_in("request")
}

fn hypercube_route(dice: &mut Dice) -> Draft {
    let nodes = dice.pick(&[32, 64, 128]);
    route(dice, "hypercube", nodes)
}

fn route(dice: &mut Dice, topology: &str, nodes: u32) -> Draft {
    let from = dice.below(nodes);
    Draft::new()
        .set("topology", topology)
        .set("nodes", nodes)
        .set("beside", "none")
        .set("from", from)
        .set("to", dice.other_than(from, nodes))
        .ask("distance", Form::Whole, Why::StepGiven)
}
