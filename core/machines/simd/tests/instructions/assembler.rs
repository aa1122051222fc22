//! The GNU assembler knows which extension each form needs.

use crate::entry;
use crate::machine::skip;
use lockstep_protocol::Named;
use lockstep_simd::{Extension, Written};
use std::collections::BTreeSet;
use std::process::Command;

#[test]
#[cfg_attr(
    not(all(target_arch = "x86_64", target_os = "linux")),
    ignore = "needs Linux on x86-64"
)]
fn each_form_needs_the_extension_that_the_assembler_says() {
    let entries = entry::all();
    let lines: String = entries.iter().map(|entry| entry.text(1) + "\n").collect();
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/simd-extensions.s");
    let mut heading = String::from(".intel_syntax noprefix; .arch generic64; .arch .nosse");
    let mut wrong = Vec::new();
    for &newest in Extension::ALL {
        heading += &format!("; .arch .{}", newest.name());
        std::fs::write(path, format!("{heading}\n{lines}")).unwrap();
        let Ok(output) = Command::new("as")
            .args([path, "-o", &format!("{path}.o")])
            .output()
        else {
            return skip("x86 extensions beside the assembler: there is no `as`");
        };
        let errors = String::from_utf8_lossy(&output.stderr);
        let line_of = |error: &str| {
            let (place, _) = error.split_once(": Error")?;
            place.rsplit(':').next()?.parse().ok()
        };
        let refused: BTreeSet<usize> = errors.lines().filter_map(line_of).collect();
        for (at, entry) in entries.iter().enumerate() {
            // Before SSE, it takes xmm1 for the name of a variable.
            let misread = newest == Extension::Mmx && entry.operands.contains(&Written::Xmm);
            if !misread && refused.contains(&(at + 2)) != (entry.form.extension > newest) {
                wrong.push(format!(
                    "{} ({:?}) with {newest:?}",
                    entry.text(1),
                    entry.form.extension
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
