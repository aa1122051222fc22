//! What `resolve` makes of other spellings, and of mistakes.

use lockstep_simd::Written::*;
use lockstep_simd::{Misfit, Slots, resolve};

#[test]
fn wrong_operands_are_answered_with_the_right_ones() {
    let forms = Misfit::Operands(vec!["mm, mm/m64".into(), "xmm, xmm/m128".into()]);
    for operands in [
        &[Xmm, Ymm][..],
        &[Xmm, Memory(Some(8))],
        &[Memory(None), Xmm],
        &[],
        &[Xmm; 6],
    ] {
        assert_eq!(resolve("paddb", operands).err(), Some(forms.clone()));
    }
}

#[test]
fn what_is_left_out_is_told_from_what_does_not_exist() {
    for mnemonic in [
        "vpgatherdd",
        "maskmovdqu",
        "ldmxcsr",
        "aesenc",
        "vcvtph2ps",
        "vpternlogd",
        "vfmaddps",
        "pfadd",
    ] {
        assert_eq!(
            resolve(mnemonic, &[]).err(),
            Some(Misfit::LeftOut),
            "{mnemonic}"
        );
    }
    for mnemonic in [
        "", "v", "c", "cmp", "cmpé", "add", "push", "popcnt", "paddx", "cmpgtps", "vpshufw",
        "permq",
    ] {
        assert_eq!(
            resolve(mnemonic, &[]).err(),
            Some(Misfit::Unknown),
            "{mnemonic}"
        );
    }
}

#[test]
fn memory_takes_its_size_from_the_form() {
    for mnemonic in ["pmovzxbd", "cvtsi2sd"] {
        let form = resolve(mnemonic, &[Xmm, Memory(None)]).unwrap();
        assert_eq!(form.memory_bytes, 4, "{mnemonic}");
    }
}

#[test]
fn a_predicate_may_be_spelled_in_full() {
    let symbol = |mnemonic| {
        resolve(mnemonic, &[Ymm; 3])
            .unwrap()
            .operation
            .trace(&[[0; 32]; 4], 0)
            .symbol
    };
    assert_eq!([symbol("vcmpge_osps"), symbol("vcmpgeps")], ["≥", "≥"]);
}

#[test]
fn a_fused_single_is_not_rounded_twice() {
    // The product is just short of half of the addend's last place, by less than a double can hold
    // beside it.
    let terms = [
        1.0 + f32::EPSILON,
        1.0 + f32::EPSILON,
        (1.0 - f32::EPSILON) * f32::EPSILON / 2.0,
    ];
    let mut file = [[0; 32]; 32];
    for (slot, term) in file.iter_mut().zip(terms) {
        slot[..4].copy_from_slice(&term.to_le_bytes());
    }
    let slots = Slots {
        target: 3,
        sources: [0, 1, 2, 0],
        immediate: 0,
    };
    resolve("vfmadd231ss", &[Xmm; 3])
        .unwrap()
        .operation
        .run(&mut file, &slots);
    assert_eq!(file[3][..4], terms[0].to_le_bytes());
}
