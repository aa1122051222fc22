//! Keeps the program that calls every intrinsic in step with the table. The conformance suite runs
//! it.

use super::table::entries;
use super::{Intrinsic, Kind};
use std::{env, fs};

const PATH: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../../tests/conformance/data/intrinsics/every.c"
);

/// Whether the intrinsic's name contains one of these parts, which are separated by spaces.
fn is_any(intrinsic: &Intrinsic, parts: &str) -> bool {
    parts.split(' ').any(|part| intrinsic.name.contains(part))
}

/// Returns the immediates to try. gcc refuses one that is too large for its instruction.
fn immediates(intrinsic: &Intrinsic) -> &'static [u32] {
    const WHOLE_BYTE: &str = "str shuffle_ps shuffle_epi shufflel shuffleh permute2 permute4 \
        permute_ps dp_ insert_ps blend_epi16";
    const FOUR_BITS: &str = "_cmp_ lli_ rli_ alignr round mpsadbw";
    match intrinsic.parameters.last() {
        Some(Kind::Count) => &[3, 17, 200],
        Some(Kind::Immediate) if is_any(intrinsic, WHOLE_BYTE) => &[1, 0x39, 0x72],
        Some(Kind::Immediate) if is_any(intrinsic, FOUR_BITS) => &[1, 11],
        Some(Kind::Immediate) => &[0, 1],
        _ => &[0],
    }
}

/// Approximations differ between processors, and some bytes of a result are undefined.
fn bytes_compared(intrinsic: &Intrinsic) -> u8 {
    if is_any(intrinsic, "rcp rsqrt undefined") {
        0
    } else if is_any(intrinsic, "castps128_ castpd128_ castsi128_si") {
        16
    } else {
        intrinsic.result.bytes()
    }
}

fn call(intrinsic: &Intrinsic, immediate: u32) -> String {
    let mut arguments = Vec::new();
    for (index, kind) in intrinsic.parameters.iter().enumerate() {
        arguments.push(match kind {
            Kind::Immediate | Kind::Count => immediate.to_string(),
            Kind::Pointer { .. } => "MEMORY".to_owned(),
            _ => {
                let ty = kind.spelled().replace("long long", "int64");
                format!("ANY({ty}, {index})")
            }
        });
    }
    let arguments = arguments.join(", ");
    let name = &intrinsic.name;
    if intrinsic.result == Kind::Nothing {
        return format!("  STORES({name}, {arguments})\n");
    }
    let result = intrinsic.result.spelled();
    let compared = bytes_compared(intrinsic);
    format!("  RETURNS({result}, {compared}, \"{name}\", {name}({arguments}))\n")
}

/// `RENEW=1` writes the program again.
#[test]
fn the_recorded_program_calls_every_intrinsic() {
    let mut program = String::from(
        "// Written by core/machines/immintrin/src/every.rs.\n\
         #include \"every.h\"\n\nint main(void) {\n  fill();\n",
    );
    for entry in entries() {
        let Some(intrinsic) = Intrinsic::of(&entry) else {
            panic!("{} has no instruction", entry.name());
        };
        for &immediate in immediates(&intrinsic) {
            program += &call(&intrinsic, immediate);
        }
    }
    program += "}\n";
    if env::var("RENEW").is_ok() {
        fs::write(PATH, &program).unwrap();
    }
    assert!(
        fs::read_to_string(PATH).unwrap() == program,
        "every.c is out of date"
    );
}
