//! Keeps the program that calls every intrinsic in step with the table. The conformance suite runs it.

use super::table::entries;
use super::{Intrinsic, Kind};
use std::{env, fs};

const PATH: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../tests/conformance/data/intrinsics/every.c"
);

/// gcc refuses an immediate that is too large for its instruction.
fn immediates(intrinsic: &Intrinsic) -> &'static [u32] {
    let is = |parts: &str| parts.split(' ').any(|part| intrinsic.name.contains(part));
    match intrinsic.parameters.last() {
        Some(Kind::Count) => &[3, 17, 200],
        Some(Kind::Immediate)
            if is(
                "str shuffle_ps shuffle_epi shufflel shuffleh permute2 permute4 permute_ps dp_ insert_ps blend_epi16",
            ) =>
        {
            &[1, 0x39, 0x72]
        }
        Some(Kind::Immediate) if is("_cmp_ lli_ rli_ alignr round mpsadbw") => &[1, 11],
        Some(Kind::Immediate) => &[0, 1],
        _ => &[0],
    }
}

fn calls(intrinsic: &Intrinsic) -> String {
    let is = |parts: &str| parts.split(' ').any(|part| intrinsic.name.contains(part));
    let line = |immediate: &u32| {
        let argument = |(index, kind): (usize, &Kind)| match kind {
            Kind::Immediate | Kind::Count => immediate.to_string(),
            Kind::Pointer { .. } => "MEMORY".to_owned(),
            _ => format!(
                "ANY({}, {index})",
                kind.spelled().replace("long long", "int64")
            ),
        };
        let arguments: Vec<String> = intrinsic
            .parameters
            .iter()
            .enumerate()
            .map(argument)
            .collect();
        let (name, result, arguments) = (
            &intrinsic.name,
            intrinsic.result.spelled(),
            arguments.join(", "),
        );
        // Approximations differ between processors, and some bytes are undefined.
        let compared = match () {
            _ if is("rcp rsqrt undefined") => 0,
            _ if is("castps128_ castpd128_ castsi128_si") => 16,
            _ => intrinsic.result.bytes(),
        };
        match intrinsic.result {
            Kind::Nothing => format!("  STORES({name}, {arguments})\n"),
            _ => format!("  RETURNS({result}, {compared}, \"{name}\", {name}({arguments}))\n"),
        }
    };
    immediates(intrinsic).iter().map(line).collect()
}

/// `RENEW=1` writes the program again.
#[test]
fn the_recorded_program_calls_every_intrinsic() {
    let unbound: Vec<String> = entries()
        .iter()
        .filter(|entry| Intrinsic::of(entry).is_none())
        .map(|entry| entry.name())
        .collect();
    let body: String = entries()
        .iter()
        .filter_map(Intrinsic::of)
        .map(|intrinsic| calls(&intrinsic))
        .collect();
    let program = format!(
        "// Written by core/machines/intrinsics/src/every.rs.\n#include \"every.h\"\n\nint main(void) {{\n  fill();\n{body}}}\n"
    );
    if env::var("RENEW").is_ok() {
        fs::write(PATH, &program).unwrap();
    }
    assert_eq!(unbound, Vec::<String>::new());
    assert!(
        fs::read_to_string(PATH).unwrap() == program,
        "every.c is out of date"
    );
}
