//! Vector exercises: the books' spellings, several instructions on a line, and slips that must not
//! become operands.

use super::{assert_says, finished};
use lockstep_conformance::{Page, assert_refused, assert_worded, complaints, results, run};
use serde_json::{Value, json};

/// On three elements. The inputs are 1 2 3, then 2 3 4, then 3 4 5.
fn short(program: &str) -> Value {
    results(json!({"lab": "vector", "program": program, "n": 3}))
}

#[test]
fn the_textbooks_chain_takes_80_beats_however_it_is_printed() {
    for program in [
        "V3←A\nV2←V0+V1\nV4←V2xV3",
        "V3←A\nV2←V0+V1\nV4←V2 X V3",
        "v3<-a\nv2<-v0+v1\nv4<-v2x v3",
        "V3⟵A\nV2<−V0＋V1\nV4\u{F0AC}V2·V3",
        "𝑉₃←𝐴\n𝑉₂←𝑉₀+𝑉₁\n𝑉₄←𝑉₂∗𝑉₃",
        "V3←A; V2←V0+V1; V4←V2×V3",
        "V3←A；V2←V0+V1；V4←V2×V3。",
        "V3←A, V2←V0+V1, V4←V2×V3.",
        "V3←A   V2←V0+V1   V4←V2×V3 ; 相乘",
        "①V3←A②V2←V0+V1③V4←V2×V3",
        "① V3←A；② V2←V0+V1；③ V4←V2×V3；",
        "(1) V3←A (2) V2←V0+V1 (3) V4←V2×V3",
        "（1）V3←A，（2）V2←V0+V1，（3）V4←V2×V3",
        "1. V3←A 2. V2←V0+V1 3. V4←V2×V3",
        "1.V3←A 2.V2←V0+V1\n3.V4←V2×V3",
        "1、V3←A 2、V2←V0+V1 3、V4←V2×V3",
        "1) V3←A; 2) V2←V0+V1; 3) V4←V2×V3",
        "• V3←A\n• V2←V0+V1\n(c) V4←V2×V3",
        "V3←A /访存取A/\nV2←V0+V1 /B+C/\nV4←V2×V3 ／浮点乘／",
        "V3←A（访存取A）\nV2←V0+V1 /* B+C */\nV4←V2×V3 (与前两条链接)",
        "I1: V3←A I2: V2←V0+V1; I3: V4←V2×V3",
    ] {
        let found = finished("vector", program).results;
        assert_eq!(
            (&found["cycles"], &found["instructions"]),
            (&json!(80), &json!(3)),
            "{program}"
        );
        let vectors = short(program)["vectors"].clone();
        assert_eq!(
            vectors.get("V4").or(vectors.get("v4")),
            Some(&json!([5.0, 14.0, 27.0])),
            "{program}"
        );
    }
}

#[test]
fn a_number_before_the_next_instruction_may_be_an_operand() {
    assert_eq!(
        short("V1←V0*2 V2←V1+2. V3←V2+1")["vectors"]["V3"],
        json!([5.0, 7.0, 9.0])
    );
    assert_says("vector", "V1←V0*2,5 V2←V1+V1", "left over");
    assert_says(
        "vector",
        "V2←V0+V1 ; V2←B+C",
        "a comment or another instruction",
    );
    assert_says(
        "vector",
        "V2←V0+V1 ; K←B+C",
        "a comment or another instruction",
    );
    assert_says(
        "vector",
        "LV V1,Rx; LV V2,Ry",
        "a comment or another instruction",
    );
}

#[test]
fn capitals_are_arrays_and_the_user_is_told() {
    let program = "V3←A\nV2←B+C\nV4←V2×V3";
    for spelling in [program.to_owned(), program.to_lowercase()] {
        let report = run(&json!({"lab": "vector", "program": spelling, "n": 3}));
        let vectors = &report.results["vectors"];
        assert_eq!(
            vectors.get("V2").or(vectors.get("v2")),
            Some(&json!([5.0, 7.0, 9.0]))
        );
        assert!(
            complaints(&report)
                .to_uppercase()
                .contains("REGISTERS ALREADY: B, C")
        );
    }
    assert_eq!(finished("vector", program).results["cycles"], 80);
    assert_eq!(short("V1←a×X")["vectors"]["V1"], json!([2.0, 4.0, 6.0]));
    assert_eq!(
        short("V0←X1\nV1←S1×V0")["vectors"]["V1"],
        json!([2.0, 4.0, 6.0])
    );
    assert_eq!(short("V3←V2<A3")["vectors"]["V3"], json!([4.0, 8.0, 12.0]));
    assert_eq!(short("V1←AxB")["vectors"]["V1"], json!([2.0, 6.0, 12.0]));
    assert_eq!(
        short("t←sum(V0)\nV1←t")["vectors"]["V1"],
        json!([6.0, 6.0, 6.0])
    );
    let mut page = Page::at("#/vector");
    page.edit("program", "V2←B+C\nV3←k×V2");
    assert!(page.notes("working").contains("Read as scalars: k"));
    assert_worded(&page);
}

#[test]
fn the_mask_is_the_mask_in_small_letters() {
    assert_eq!(
        short("v1←x\nvm←v1>1\nv1←v1+10\nx←v1")["arrays"]["x"],
        json!([1.0, 12.0, 13.0])
    );
}

#[test]
fn a_slip_never_becomes_an_operand() {
    for (program, expected) in [
        ("V2←VO+V1", "Did you mean V0?"),
        ("V2←V0+Vl", "Did you mean V1?"),
        ("V2←V0+W1", "Did you mean V1?"),
        ("V2←V0*O.5", "looks like the number 0.5"),
        ("V2←V0*l0", "looks like the number 10"),
        ("V2←l/V0", "looks like the number 1"),
        ("V2←V0+V32", "looks like a register"),
        ("V2←V0+V", "looks like a register"),
        ("LV V1, Rx\nSV V1, Rxy", "looks like a register"),
        ("V2←V0V1", "looks like a register"),
        ("V2←sV1", "looks like a register"),
        ("V2←VV1+V0", "looks like a register"),
        ("V2←V_1+V0", "looks like a register"),
        ("V2←V1a", "looks like a register"),
        ("V40←V1", "looks like a register"),
        ("V2←V0.V1", "an operator"),
        ("V3←A\nV4←A×V3", "Load an array into a register first"),
        ("total←sum(V1)\nV2←totl×V1", "nearly the same as “total”"),
        ("V1←data\ndtaa←V1", "nearly the same as “data”"),
        (".data\n.text\nV2←scale×V1", "“scale” is not a label"),
        ("V3 = A", "V2 ← V0 + V1"),
        ("V0+V1→V2", "V2 ← V0 + V1"),
        ("LV V1, R32", "looks like a register"),
        ("LV V1, Rx\nSV V1, Rxx", "looks like a register"),
        ("LV V1, R2\nSV V1, Rl", "Did you mean R1?"),
        ("LV V1, A+OFFSET", "“OFFSET” is not a label"),
        ("SIZE = 8\nlw $t0, SIZ($t1)", "nearly the same as “SIZE”"),
        ("lw $t0, t1", "Did you mean $t1?"),
    ] {
        assert_says("vector", program, expected);
    }
    finished(
        "vector",
        "V0←src1\nV1←src2\nV2←Xold\nV3←Yold\nV4←vecA\nV5←vecB\nVC←VA+VB",
    );
    assert_says(
        "x86",
        "movl $1, %eaxx\nmovl $1, %ebx",
        "no register “%eaxx”",
    );
    assert_says("x86", "movl $1, eax\nmovl $1, %ebx", "write %eax");
    assert_says("x86", "pusj dword 5\nnop", "“pusj” is not an instruction");
    assert_says(
        "array",
        ".scalar count\nADD cuont, 1",
        "Did you mean COUNT?",
    );
    assert_says("bsp", "ARRAY A(4)\nA = AxA", "has not been declared");
}

#[test]
fn families_of_names_are_not_slips() {
    for program in [
        "V0←dxdt\nV1←dydt",
        "V0←vec_a_in\nV1←vec_b_in\nV2←DIV2",
        "LV V1,Ra_re\nLV V2,Rb_re",
        "LV V1,Rx\nLV V2,Rx2",
        "V0←row\nV1←rows\nrow←V1\nrows←V0",
    ] {
        let arrays = short(program)["arrays"].clone();
        assert!(arrays.as_object().unwrap().len() >= 2, "{program}");
    }
    assert_says(
        "vector",
        "V0←rows\nrows←V0\nV1←row",
        "nearly the same as “rows”",
    );
    assert_says("vector", "V2←alphaV1", "looks like a register");
    assert_says("vector", "V2←V0+Y1", "If it is an array, load it");
}

#[test]
fn signs_and_divisions_are_not_arrows_or_remarks() {
    assert_eq!(short("V1←-V0")["vectors"]["V1"], json!([-1.0, -2.0, -3.0]));
    assert_eq!(
        short("V1←0-V0\nVM<-V1<-1\nV1←V1*10")["vectors"]["V1"],
        json!([-1.0, -20.0, -30.0])
    );
    assert_eq!(
        short("V1←V0/2 /除以2/")["vectors"]["V1"],
        json!([0.5, 1.0, 1.5])
    );
    assert_eq!(
        short("V1←V0/2 // a/b")["vectors"]["V1"],
        json!([0.5, 1.0, 1.5])
    );
    for program in [
        "V4←V3×(V0+V1)",
        "V4←V0+V1+V2",
        "V0←A(I)",
        "V3←A 访存",
        "V1←V0/2/4",
        "V1←V0/2/",
    ] {
        assert_says("vector", program, "or has one operator");
    }
    assert_says("vector", "V3←A /* load\nA */", "does not end on its line");
}

#[test]
fn no_value_or_weight_is_made_up_in_silence() {
    for program in ["V2←V0+V1", "V2←B+C", "V0←A\nV2←V0+V1", "ADDV V2,V0,V1"] {
        let config =
            json!({"lab": "vector", "program": program, "values": "1 2 3", "weights": "4 5"});
        assert_refused(config, "takes 3 of these values, and you gave 2");
    }
    let strided = run(&json!({"lab": "vector", "program": "LVWS V1, (R1, R2)", "values": "1 2 3"}));
    assert!(complaints(&strided).contains("The first 3 are yours"));
}

#[test]
fn dlxv_runs_as_the_books_print_it() {
    let daxpy = "LD F0,a ;load scalar a\nLV V1,Rx ;load vector X\nMULTSV V2,F0,V1 ;vector-scalar multiply\n\
        LV V3,Ry ;load vector Y\nADDV V4,V2,V3 ;add\nSV Ry,V4 ;store the result";
    assert_eq!(short(daxpy)["arrays"]["Ry"], json!([4.0, 7.0, 10.0]));
    let scalar = "LD F0,a\nADDI R4,Rx,#24\nloop: LD F2,0(Rx)\nMULTD F2,F0,F2\nLD F4,0(Ry)\nADDD F4,F2,F4\nSD 0(Ry),F4\n\
        ADDI Rx,Rx,#8\nADDI Ry,Ry,#8\nSUB R20,R4,Rx\nBNEZ R20,loop";
    assert_eq!(short(scalar)["taken_branches"], 2);
    for (instruction, expected) in [
        ("ADDSV V3,F0,V1", [3.0, 4.0, 5.0]),
        ("SUBV V3,V1,V2", [-1.0, -1.0, -1.0]),
        ("SUBVS V3,V1,F0", [-1.0, 0.0, 1.0]),
        ("SUBSV V3,F0,V1", [1.0, 0.0, -1.0]),
        ("MULTV V3,V1,V2", [2.0, 6.0, 12.0]),
        ("MULTVS.D V3,V1,F0", [2.0, 4.0, 6.0]),
        ("DIVVS V3,V1,F0", [0.5, 1.0, 1.5]),
        (
            "MULV V3,V1,V1\nSNESV F0,V1\nADDV V3,V3,V3",
            [2.0, 4.0, 18.0],
        ),
    ] {
        assert_eq!(
            short(instruction)["vectors"]["V3"],
            json!(expected),
            "{instruction}"
        );
    }
    assert_eq!(
        short("ADDI R1,R0,#2\nMOVI2S VLR,R1\nMOVS2I R2,VLR")["registers"]["R2"],
        2.0
    );
    assert_says("vector", "ld $t0, 0($sp)", "unsupported");
}
