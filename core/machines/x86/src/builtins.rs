//! The instructions and registers that the editor completes.

use crate::FUNCTIONS;
use crate::registers;

/// The scalar instructions. Those that end in a condition or a size are added to these.
const SCALAR: &str = "mov lea xchg bswap movzx movsx movsxd cbw cwde cdqe cwd cdq cqo add adc sub \
    sbb cmp inc dec neg imul mul div idiv and or xor not test bt shl sal shr sar rol ror bsf bsr \
    tzcnt lzcnt popcnt crc32 push pop leave call ret jmp loop loope loopne jecxz jrcxz cld std \
    vzeroupper vzeroall syscall int hlt nop emms";
const CONDITIONS: &str = "a ae b be c e g ge l le nc ne no np ns nz o p s z";
const STRINGS: [&str; 5] = ["movs", "stos", "lods", "scas", "cmps"];

fn scalar_mnemonics() -> Vec<String> {
    let mut names: Vec<String> = SCALAR.split(' ').map(str::to_owned).collect();
    for condition in CONDITIONS.split(' ') {
        names.extend(["j", "set", "cmov"].map(|stem| [stem, condition].concat()));
    }
    for size in ["b", "w", "d", "q"] {
        names.extend(STRINGS.map(|stem| [stem, size].concat()));
    }
    names
}

/// Returns a line for each name. That of a vector instruction goes on with a tab and its forms.
pub fn builtins() -> String {
    let mut lines = scalar_mnemonics();
    for (mnemonic, _) in lockstep_simd::catalogue() {
        if let Err(lockstep_simd::Misfit::Operands(forms)) = lockstep_simd::resolve(&mnemonic, &[])
        {
            lines.push(format!("{mnemonic}\t{}", forms.join("; ")));
        } else {
            lines.push(mnemonic);
        }
    }
    for number in 0..16 {
        let whole = registers::name(number, true);
        if number < registers::R8 {
            lines.push(registers::name(number, false));
        } else {
            lines.push(format!("{whole}d"));
        }
        lines.push(whole);
        lines.extend(["xmm", "ymm"].map(|file| format!("{file}{number}")));
    }
    lines.extend((0..8).map(|number| format!("mm{number}")));
    lines.extend(FUNCTIONS.iter().map(|name| name.to_string()));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_assembler_knows_every_scalar_mnemonic() {
        for name in super::scalar_mnemonics() {
            assert!(crate::is_scalar(&name), "{name}");
        }
    }
}
