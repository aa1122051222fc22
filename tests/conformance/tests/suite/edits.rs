//! Editing registers and memory in the assembly labs, and going back to what last wrote them. The
//! expected values are worked out by hand from the programs.

use lockstep_conformance::{
    CATALOGS, Page, assert_refused, assert_worded, cases, complaints, results, run,
};
use lockstep_core::Status;
use lockstep_protocol::cells::Slot;
use lockstep_protocol::{Body, Edit, Pin};
use proptest::prelude::*;
use serde_json::{Value, json};

/// Adds 3 + 2 + 1 to the word in `x`, and prints it. Step 3 is the first `add`.
const MIPS: &str = ".data\nx: .word 100\n.text\nmain: li $t0, 3\nlw $t1, x\n\
    again: add $t1, $t1, $t0\naddi $t0, $t0, -1\nbnez $t0, again\n\
    sw $t1, x\nmove $a0, $t1\nli $v0, 1\nsyscall\n";
const X86: &str = "section .data\nv: dd 1, 2, 3, 4\nsection .rodata\nk: dd 9\nsection .text\n\
    _start: movdqu xmm0, [v]\nmovdqu xmm1, [v]\npaddd xmm0, xmm1\nmovdqu [v], xmm0\n\
    mov ebx, [v+4]\ncmp ebx, 4\nsete cl\nmov ebx, ebx\nhlt\n";
const ARRAY: &str = ".array v[1]\n.input v\n.output v, N\n.scalar k\n\
    MOV k, 10\nLOAD A, v[0]\nADD A, k\nSTORE A, v[0]\n";
const BSP: &str = "ARRAY A(64) = I\nARRAY Z(64)\nZ = A + 1\nPRINT Z(0)\nPRINT Z(63)\n";

fn config(lab: &str, edits: &str) -> Value {
    match lab {
        "vector" => json!({"lab": lab, "program": MIPS, "edits": edits}),
        "x86" => json!({"lab": lab, "program": X86, "edits": edits}),
        "array" => json!({"lab": lab, "program": ARRAY, "pes": 4, "edits": edits}),
        _ => json!({"lab": lab, "program": BSP, "edits": edits}),
    }
}

fn page(lab: &str) -> Page {
    let mut page = Page::at(&format!("#/{lab}"));
    let config = config(lab, "");
    page.edit("program", config["program"].as_str().unwrap());
    page
}

fn step(page: &Page) -> u64 {
    page.frame.as_ref().unwrap().step
}

/// Types a value into a cell, as the page does.
fn enter(page: &mut Page, name: &str, value: &str) {
    let step = step(page);
    let entry = Edit::set(Edit::ENTRY, format!("{step}:{name}={value}"));
    page.send(vec![entry, Edit::step(step)]);
}

fn slots(page: &Page) -> Vec<Slot> {
    let mut slots = Vec::new();
    for panel in &page.frame.as_ref().unwrap().pictures {
        match &panel.body {
            Body::Cells(grid) => {
                let cells = grid.rows.iter().flat_map(|(_, cells)| cells);
                slots.extend(cells.filter_map(|cell| cell.slot.clone()));
            }
            Body::Registers(picture) => slots.extend(picture.slots.concat()),
            Body::Memory(picture) => slots.extend(picture.slots.iter().flatten().cloned()),
            _ => {}
        }
    }
    slots
}

#[track_caller]
fn slot(page: &Page, name: &str) -> Slot {
    let found = slots(page).into_iter().find(|slot| slot.name == name);
    found.unwrap_or_else(|| panic!("{name} is not in view"))
}

#[test]
fn the_rest_of_a_mips_run_follows_from_an_edit() {
    let printed = |edits| run(&config("vector", edits)).stdout;
    assert_eq!(printed(""), "106");
    assert_eq!(printed("1:$t0=4"), "110");
    assert_eq!(printed("0:i32[x]=0x10"), "22");
    assert_eq!(printed("2:i32[x]=0"), "106", "the word was already loaded");
    assert_eq!(printed("3:$9=-1; 0:u8[0x10010000]=7"), "2");
    assert_eq!(printed("off 1:$t0=4"), "106");
    // One more round is three instructions, and a taken branch that stalls for a cycle.
    let cycles = |edits| results(config("vector", edits))["cycles"].as_u64().unwrap();
    assert_eq!(cycles("1:$t0=4"), cycles("") + 4);
}

#[test]
fn vector_elements_and_the_length_can_be_edited() {
    let exercise = json!({"lab": "vector", "program": "V2 ← V0 * V0", "n": 200,
        "convention": "chimes", "edits": "0:V0[150]=1.5"});
    assert_eq!(results(exercise)["vectors"]["V2"][150], 2.25);
    let program = "main: ADDV V2, V0, V1";
    let short = json!({"lab": "vector", "program": program, "edits": "0:VL=5"});
    assert_eq!(results(short)["flops"], 5);
}

#[test]
fn x86_lanes_flags_parts_of_registers_and_memory_can_be_edited() {
    let register = |edits, name: &str| {
        let found = results(config("x86", edits));
        u64::from_str_radix(found["registers"][name].as_str().unwrap(), 16).unwrap()
    };
    assert_eq!((register("", "rbx"), register("", "rcx")), (4, 1));
    assert_eq!(register("2:xmm1.i32[1]=40", "rbx"), 42);
    assert_eq!(register("2:xmm1.u8[5]=1", "rbx"), 260);
    assert_eq!(register("4:f32[v+4]=1", "rbx"), 0x3f80_0000);
    assert_eq!(register("6:ZF=0", "rcx"), 0);
    assert_eq!(register("5:bh=0xff", "rbx"), 0xff04);
    assert_eq!(register("5:ebx=-1", "rbx"), 0xffff_ffff);
}

#[test]
fn the_picture_of_an_instruction_keeps_the_operands_that_it_read() {
    let mut page = page("x86");
    page.edit("lanes", "i32");
    page.seek(3);
    let before = page.panel("lanes").clone();
    enter(&mut page, "xmm1.i32[0]", "77");
    assert_eq!(slot(&page, "xmm1.i32[0]").text, "77");
    assert_eq!(page.panel("lanes").body, before.body);
}

#[test]
fn an_array_machine_takes_edits_of_scalars_registers_and_memory() {
    let output = |edits| results(config("array", edits))["output"].clone();
    assert_eq!(output(""), json!([11.0, 12.0, 13.0, 14.0]));
    assert_eq!(output("1:k=20"), json!([21.0, 22.0, 23.0, 24.0]));
    assert_eq!(output("2:PE1.A=0"), json!([11.0, 10.0, 13.0, 14.0]));
    assert_eq!(output("0:PE3.v[0]=-4"), json!([11.0, 12.0, 13.0, 6.0]));
}

#[test]
fn an_edit_can_end_an_endless_loop() {
    let program = ".scalar k\nspin: IF k == 0 GOTO spin\nPRINT k\n";
    let report = run(&json!({"lab": "array", "program": program, "edits": "50:k=7"}));
    assert_eq!((report.status, &*report.stdout), (Status::Finished, "7\n"));
}

#[test]
fn an_edited_run_is_not_compared_with_an_unedited_one_that_differs() {
    let found = results(json!({"lab": "array", "edits": "0:PE0.v[0]=1001"}));
    assert_eq!(found["output"][63], 3080.0);
    assert_eq!(found["serial_measured"], false);
    let page = Page::at("#/vector?example=add-vector&edits=0:$s7=1");
    assert!(page.notes("beside").contains("only in your own program"));
}

#[test]
fn a_bsp_statement_sees_an_edit_only_in_words_that_it_has_yet_to_fetch() {
    let printed = |edits| run(&config("bsp", edits)).stdout;
    assert_eq!(printed(""), "1\n64\n");
    assert_eq!(printed("0:A(0)=5"), "6\n64\n");
    assert_eq!(printed("1:A(0)=5; 1:A(63)=0.5"), "1\n1.5\n");
}

#[test]
fn hand_written_edits_are_refused_with_their_cause() {
    for (lab, edits, cause) in [
        ("vector", "$t0=1", "Write step:place=value"),
        ("vector", "1:$t99=1", "no register or cell called “$t99”"),
        ("vector", "1:$zero=1", "always holds 0"),
        ("vector", "1:pc=0", "program counter"),
        ("vector", "1:$t0=1.5", "not a whole number"),
        ("vector", "1:$t0=FF", "as in 0xFF"),
        ("vector", "1:$t0=4294967296", "-2147483648 to 4294967295"),
        ("vector", "1:i32[y]=1", "“y” is neither"),
        ("vector", "1:i32[8]=1", "no memory at address 0x8"),
        ("x86", "1:xmm0.i32[4]=1", "the last is number 3"),
        ("x86", "1:xmm0.f32[0]=1e39", "too large"),
        ("x86", "1:i32[k]=1", "read-only"),
        ("x86", "1:r8=1", "Only 64-bit code"),
        ("x86", "1:CF=2", "from 0 to 1"),
        ("array", "1:PE4.A=1", "the last is number 3"),
        ("array", "1:PE0.enabled=0", "WHERE"),
        ("array", "1:PE0.A=nan", "not a number"),
        ("bsp", "1:A(64)=1", "the last is number 63"),
    ] {
        assert_refused(config(lab, edits), cause);
    }
    for (edits, cause) in [
        ("900:$t0=1", "the run ends at step 15"),
        ("1:i32[0x20000000]=1", "no memory there"),
    ] {
        let report = run(&config("vector", edits));
        assert_eq!(report.status, Status::Fault);
        assert!(complaints(&report).contains(cause), "{report:?}");
    }
}

#[test]
fn an_entry_goes_into_the_link_and_a_slip_changes_nothing() {
    let mut page = page("vector");
    page.seek(2);
    enter(&mut page, "$t1", "5");
    enter(&mut page, "$t1", "7");
    assert_eq!((page.value("edits"), step(&page)), ("2:$t1=7", 2));
    assert!(slot(&page, "$t1").is_edited);
    assert_worded(&page);

    let (link, runs) = (page.form.link.clone(), page.runs);
    enter(&mut page, "$t1", "1; 3:$t0=9");
    assert_eq!((&page.form.link, page.runs, step(&page)), (&link, runs, 2));
    let refusal = page.form.diagnostics.last().unwrap();
    assert!(CATALOGS[0].text(&refusal.message).contains("not a number"));

    page.seek(1);
    assert_eq!(slot(&page, "$t1").text, "0");
    page.seek(3);
    assert_eq!(slot(&page, "$t1").text, "10");
    assert!(!slot(&page, "$t1").is_edited);
    assert_eq!(run(&json!(link)).stdout, "13");
}

#[test]
fn a_run_can_be_edited_beside_its_pinned_self() {
    let mut page = page("vector");
    page.edit(Pin::KEY, Pin::THIS);
    page.seek(1);
    enter(&mut page, "$t0", "x");
    assert_eq!(page.form.diagnostics.last().unwrap().code, Edit::ENTRY);
    enter(&mut page, "$t0", "4");
    assert_eq!((page.value("edits"), step(&page)), ("1:$t0=4", 1));
    assert_eq!(page.form.pin.as_ref().unwrap().changes.len(), 1);
}

#[test]
fn edits_are_kept_but_switched_off_when_the_run_changes() {
    let mut page = page("vector");
    page.seek(1);
    enter(&mut page, "$t0", "4");
    page.edit("address", "x");
    assert_eq!(page.value("edits"), "1:$t0=4");
    page.edit("program", &MIPS.replace("100", "200"));
    assert_eq!(page.value("edits"), "off 1:$t0=4");
    assert_eq!(page.form.diagnostics[0].code, "edits-off");
    assert_worded(&page);

    let press = |page: &mut Page, note: usize, action: usize| {
        page.send(
            page.panel("edits").notes[note].actions[action]
                .edits
                .clone(),
        );
    };
    press(&mut page, 0, 0);
    assert_eq!(run(&json!(page.form.link)).stdout, "210");
    press(&mut page, 1, 1);
    assert_eq!(page.value("edits"), "");
}

#[test]
fn going_back_finds_the_last_write_even_of_the_same_value() {
    for (lab, name, writes) in [
        ("vector", "$t0", &[10, 7, 4, 1][..]),
        ("vector", "u8[x+3]", &[12]),
        ("x86", "ebx", &[8, 5]),
        ("x86", "xmm0.i32[2]", &[3, 1]),
        ("x86", "i32[v+8]", &[4]),
        ("x86", "OF", &[6]),
        ("array", "PE2.A", &[3, 2]),
        ("array", "k", &[1]),
    ] {
        let mut page = page(lab);
        page.seek(u64::MAX);
        for &write in writes {
            page.send(vec![Edit::last_write(name)]);
            assert_eq!(step(&page), write, "{name}");
        }
    }
    let mut page = page("bsp");
    page.seek(u64::MAX);
    page.send(vec![Edit::last_write("Z(20)")]);
    page.edit("address", "Z(20)");
    assert_eq!(slot(&page, "Z(20)").text, "21");
    page.seek(step(&page) - 1);
    assert_eq!(slot(&page, "Z(20)").text, "0");
}

#[test]
fn going_back_to_an_edit_says_that_the_user_made_it() {
    let link = "#/vector?program=li+$t0,3%0Ali+$t1,4%0Ali+$t2,5%0Aadd+$t3,$t0,$t1";
    let mut page = Page::at(&[link, "&edits=3:$t0%3D9&step=4"].concat());
    page.send(vec![Edit::last_write("$t0")]);
    assert_eq!(step(&page), 3);
    assert_eq!(page.frame.unwrap().narration[0].key, "last-write.edited");
}

#[test]
fn all_of_a_vector_register_can_be_seen_and_exported() {
    let page = Page::at("#/vector?example=chain&element=63&step=83");
    assert_eq!(slot(&page, "V0[63]").text, "65");
    let Body::Cells(cells) = &page.panel("vectors").body else {
        panic!("the registers are no grid");
    };
    let rows = &cells.whole_rows.as_ref().unwrap().values;
    assert!(rows.iter().all(|row| row.len() == 64));
}

#[test]
fn memory_goes_to_an_address_a_label_or_where_a_register_points() {
    for (lab, key, text, name) in [
        ("vector", "address", "$sp", "i32[0x7fffeffc]"),
        ("vector", "address", "x+400", "i32[x+400]"),
        ("x86", "memory", "k", "i32[k]"),
        ("x86", "memory", "0x7ffe0000", "u8[0x7ffe0000]"),
        ("array", "address", "2047", "PE0[2047]"),
        ("bsp", "address", "Z", "Z(0)"),
    ] {
        let mut page = page(lab);
        page.edit(key, text);
        slot(&page, name);
        page.edit(key, "nowhere");
        let id = if lab == "bsp" { "contents" } else { "memory" };
        assert!(page.notes(id).contains("“nowhere” is neither"), "{lab}");
    }
}

proptest! {
    #![proptest_config(cases(24))]

    /// Whatever cell a picture offers, its name leads the lab back to that same cell.
    #[test]
    fn any_cell_in_view_takes_an_edit(
        link in prop::sample::select(&[
            "array?example=skewed", "array?machine=mpp&pes=16", "bsp?example=matrix",
            "vector?example=daxpy-rv64v", "vector?example=mips", "vector?example=masked",
            "x86?show=bytes&limit=100",
        ][..]),
        at in 0..12_u64,
        which in any::<prop::sample::Index>(),
    ) {
        let mut page = Page::at(&format!("#/{link}&step={at}"));
        let mut open = slots(&page);
        open.retain(|slot| !slot.is_locked);
        let name = &which.get(&open).name;
        enter(&mut page, name, "1");
        prop_assert_eq!(page.value("edits"), format!("{at}:{name}=1"));
        let edited = slot(&page, name);
        prop_assert_eq!((&*edited.text, edited.is_edited), ("1", true));
        assert_worded(&page);
    }
}
