//! The general registers by each of their names, for the editor to show.

use lockstep_protocol::Msg;
use lockstep_protocol::outline::Reading;
use lockstep_x86::Cpu;
use lockstep_x86::registers::{self, Register};

/// Every name of a general register, and some words such as `sih` that are none.
fn candidates(number: u8) -> Vec<String> {
    let whole = registers::name(number, true);
    if number >= registers::R8 {
        return ["", "d", "w", "b"]
            .map(|ending| format!("{whole}{ending}"))
            .into();
    }
    let word = &whole[1..];
    let stem = word.trim_end_matches('x');
    vec![
        format!("e{word}"),
        word.to_owned(),
        format!("{stem}l"),
        format!("{stem}h"),
        whole,
    ]
}

pub fn all(now: &Cpu) -> Vec<Reading> {
    let mut readings = Vec::new();
    for name in (0..16).flat_map(candidates) {
        let register = match Register::named(&name) {
            Some(register) if now.program.long || !register.needs_64_bits() => register,
            _ => continue,
        };
        let bits = match register {
            Register::General { number, .. } => now.general[usize::from(number)],
            Register::High(number) => now.general[usize::from(number)] >> 8,
            _ => continue,
        };
        let unused = 64 - 8 * register.bytes();
        let signed = (bits << unused) as i64 >> unused;
        let value = format!("{signed} ({:#x})", bits << unused >> unused);
        readings.push(Reading::of_register(name, Msg::plain(value)));
    }
    readings
}
