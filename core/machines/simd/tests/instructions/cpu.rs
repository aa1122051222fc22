//! Builds a program that has every form with every immediate, and compares what it prints with the
//! table.

use crate::cases::{CASES, Case, Pools};
use crate::entry::{self, Entry, Outcome};
use crate::machine::{has_avx2, skip};
use crate::recorded::{self, Digests};
use lockstep_simd::{Place, Written};
use std::process::Command;
use std::{env, fs};

const OUTCOME_BYTES: usize = 36;

fn program(entries: &[Entry], pools: &Pools) -> String {
    let mut code = include_str!("harness.s").to_string();
    let mut table = format!(
        ".data\n.globl forms, form_count, cases_per_form\n\
         form_count: .quad {}\ncases_per_form: .quad {CASES}\nforms:\n",
        entries.len()
    );
    for (number, entry) in entries.iter().enumerate() {
        code += &format!("form{number}: call load\n");
        for (at, written) in entry.operands.iter().enumerate() {
            let value = format!("[rdi + {}]", 32 * (at + 1));
            match written {
                Written::General(_) => code += &format!("mov r8, {value}\n"),
                Written::Memory(_) => {
                    code += &format!("vmovdqu ymm5, {value}\nvmovdqu [rsi], ymm5\n")
                }
                _ => {}
            }
        }
        code += "call r9\n";
        code += match (entry.form.target, entry.written(entry.form.target)) {
            (Place::Xmm0, _) => "vmovdqu [rsi], ymm0",
            (Place::Ecx, _) => "call clear\nmov [rsi], rcx",
            (_, None) => "call clear",
            (_, Some(Written::Mm)) => "call clear\nmovq [rsi], mm1",
            (_, Some(Written::General(_))) => "call clear\nmov [rsi], r8",
            (_, Some(Written::Memory(_))) => "",
            _ => "vmovdqu [rsi], ymm1",
        };
        code += &format!("\njmp finish\n.balign 8\ninstructions{number}:\n");
        for immediate in 0..=if entry.has_immediate() { 255 } else { 0 } {
            code += &format!("{}\nret\n.balign 8\n", entry.text(immediate));
        }
        let stride = if entry.has_immediate() { 8 } else { 0 };
        table += &format!(
            ".quad form{number}, instructions{number}, {stride}, {}\n",
            pools.first_case(number)
        );
    }
    code + &table
}

fn ask_the_cpu(entries: &[Entry], pools: &Pools) -> Vec<u8> {
    let path = |name| format!("{}/simd-{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(path("forms.s"), program(entries, pools)).unwrap();
    fs::write(path("cases"), pools.cases.as_flattened().as_flattened()).unwrap();
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/instructions/driver.c");
    let built = Command::new("gcc")
        .args(["-O1", driver, &path("forms.s"), "-o", &path("driver")])
        .output()
        .unwrap();
    assert!(
        built.status.success(),
        "{:.3000}",
        String::from_utf8_lossy(&built.stderr)
    );
    let ran = Command::new(path("driver"))
        .arg(path("cases"))
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", ran.status);
    assert_eq!(
        ran.stdout.len(),
        entries.len() * (1 + CASES * OUTCOME_BYTES)
    );
    ran.stdout
}

/// Intel's manual lets CPUs differ in some results. Where this CPU's lane is within what it allows,
/// our lane is taken for the CPU's.
fn forgive(entry: &Entry, case: &Case, ours: &Outcome, theirs: &mut Outcome) {
    let name = entry.mnemonic.trim_start_matches('v');
    let single = |bytes: &[u8]| f32::from_le_bytes(bytes.try_into().unwrap());
    let double = |bytes: &[u8]| f64::from_le_bytes(bytes.try_into().unwrap());
    let bytes = if name == "dppd" { 8 } else { 4 };
    let input = &case[entry.operands.len()];
    for (at, (our, their)) in ours
        .target
        .chunks(bytes)
        .zip(theirs.target.chunks_mut(bytes))
        .enumerate()
    {
        let allowed = match name {
            "rcpss" | "rsqrtss" if at > 0 => false,
            "rcpps" | "rcpss" | "rsqrtps" | "rsqrtss" => {
                let error = (f64::from(single(their)) / f64::from(single(our)) - 1.0).abs();
                let near_underflow =
                    (single(&input[4 * at..][..4]).abs() / 2f32.powi(126) - 1.0).abs() < 0.0005;
                error <= 1.5 / 4096.0 + f64::from(f32::EPSILON)
                    || near_underflow && name.starts_with("rcp")
            }
            "dpps" => single(our).is_nan() && single(their).is_nan(),
            "dppd" => double(our).is_nan() && double(their).is_nan(),
            _ => false,
        };
        if allowed {
            their.copy_from_slice(our);
        }
    }
}

#[test]
#[cfg_attr(
    not(all(target_arch = "x86_64", target_os = "linux")),
    ignore = "needs Linux on x86-64"
)]
fn every_form_does_what_the_cpu_does() {
    let has_gcc = Command::new("gcc").arg("--version").output().is_ok();
    if !has_avx2() || !has_gcc {
        return skip("vector instructions beside the CPU: that needs AVX2, FMA and gcc");
    }
    let seed = env::var("SIMD_SEED").map_or(recorded::SEED, |seed| seed.parse().unwrap());
    let entries = entry::all();
    let pools = Pools::new(&entries, seed);
    let answers = ask_the_cpu(&entries, &pools);
    let mut failures = Vec::new();
    let mut digests = Digests::default();
    // Each answer is the alignment that the form needs, and then the outcome of each case.
    let answers = answers.chunks(1 + CASES * OUTCOME_BYTES);
    for (number, (entry, answer)) in entries.iter().zip(answers).enumerate() {
        if answer[0] != entry.form.alignment {
            failures.push(format!(
                "{}: the CPU wants an alignment of {}",
                entry.text(0),
                answer[0]
            ));
        }
        for ((case, immediate), bytes) in pools.of(number).zip(answer[1..].chunks(OUTCOME_BYTES)) {
            let flags = u32::from_le_bytes(bytes[32..].try_into().unwrap());
            let mut theirs = Outcome {
                target: bytes[..32].try_into().unwrap(),
                flags,
            };
            let ours = entry.run(case, immediate);
            if ours != theirs {
                forgive(entry, case, &ours, &mut theirs);
            }
            digests.add(&entry.mnemonic, &theirs);
            if ours != theirs {
                let text = entry.text(immediate);
                let operands = &case[1..=entry.operands.len()];
                failures.push(format!(
                    "{text}\n  on {operands:02x?}\n  ours {ours:02x?}\n  CPU's {theirs:02x?}"
                ));
                break;
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{} forms differ:\n{}",
        failures.len(),
        failures.join("\n")
    );
    println!("{} forms, {} cases", entries.len(), entries.len() * CASES);
    if env::var_os("SIMD_RECORD").is_some() && seed == recorded::SEED {
        fs::write(recorded::PATH, digests.text()).unwrap();
    }
}
