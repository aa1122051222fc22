use lockstep_conformance::*;
use serde_json::{Value, json};

fn kernels(text: &str) -> Value {
    results(json!({"lab": "occupancy", "ptxas": text}))["kernels"].clone()
}

#[test]
fn real_output_is_read() {
    let rows = table("ptxas/expected.csv");
    for rows in rows.chunk_by(|a, b| a["file"] == b["file"]) {
        let found = kernels(&data(&format!("ptxas/{}", rows[0]["file"])));
        assert_eq!(found.as_array().unwrap().len(), rows.len());
        for (kernel, row) in found.as_array().unwrap().iter().zip(rows) {
            let number = |column: &str| row[column].parse::<u32>().unwrap();
            let name = row["demangled"]
                .trim_start_matches("void ")
                .split(['<', '('])
                .next();
            let expected = json!({
                "symbol": row["kernel"], "name": name, "target": row["target"], "registers": number("registers"),
                "shared": number("static_shared_bytes"), "spill_stores": number("spill_store_bytes"), "spill_loads": number("spill_load_bytes"),
            });
            assert_eq!(*kernel, expected);
        }
    }
}

#[test]
fn the_way_it_was_copied_makes_no_difference() {
    let clean = data("ptxas/2-three-kernels-sm80.txt");
    for variant in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', " "),
        clean.replace('\n', "\n\n"),
        clean.replace("ptxas info    :", "1>  ptxas : info :"),
        clean.replace(',', "，").replace('\'', "’"),
        clean.replace("Used", "USED").replace(' ', "\u{a0}"),
        format!("\u{FEFF}$ nvcc -Xptxas -v -arch=sm_80 main.cu\n{clean}"),
    ] {
        assert_eq!(kernels(&variant), kernels(&clean), "{variant}");
    }
}

#[test]
fn a_single_line_and_the_old_sum_form_are_enough() {
    let found = &kernels("Used 13 registers, 1040+16 bytes smem")[0];
    assert_eq!([&found["registers"], &found["shared"]], [13, 1056]);
}

#[test]
fn a_paste_fills_the_form_and_the_user_can_still_overrule_it() {
    let mut page = Page::at("#/occupancy?threads=128");
    page.edit("ptxas", &data("ptxas/5-three-archs.txt"));
    let values = |page: &Page| {
        ["cc", "threads", "registers", "shared"].map(|key| page.value(key).to_owned())
    };
    assert_eq!(values(&page), ["7.5", "128", "14", "49152"]);
    page.edit("kernel", "6");
    assert_eq!(values(&page), ["12.0", "128", "162", "0"]);
    page.edit("shared", "2048");
    assert_eq!(
        values(&Page::at(&page.form.link)),
        ["12.0", "128", "162", "2048"]
    );
}

#[test]
fn what_the_compiler_complained_of_is_passed_on() {
    for (file, warning) in [
        ("7-error-too-much-shared", "did not compile"),
        ("3-spills-sm86", "608 bytes stored, 628 loaded"),
    ] {
        let mut page = Page::at("#/occupancy");
        page.edit("ptxas", &data(&format!("ptxas/{file}.txt")));
        assert!(page.notes("answer").contains(warning));
    }
}

#[test]
fn a_bad_paste_is_explained() {
    let refused = |text: &str, why| assert_refused(json!({"lab": "occupancy", "ptxas": text}), why);
    refused("hello", "no line says “Used … registers”");
    refused(
        "\nCompiling entry function '_Z3addPf' for 'sm_80'",
        "line 2 starts the kernel “add”",
    );
    refused("Used many registers", "line 1: “many” is not a count");
    refused(
        "Compiling entry function 'k' for 'sm_130' Used 8 registers",
        "capability 13.0, which Lockstep does not know",
    );
    refused(&"x ".repeat(600_000), "limit of 1 MB");
}

/// The names are those that `c++filt` prints, less the namespaces that the source does not name.
#[test]
fn a_kernel_that_is_private_to_its_file_has_its_name_in_the_source() {
    for (symbol, name) in [
        ("_ZL5scalePfi", "scale"),
        ("_ZN4demoL5scaleEPfi", "demo::scale"),
        ("_ZN12_GLOBAL__N_15scaleEPfi", "scale"),
        (
            "_ZN39_GLOBAL__N__6b1f3c2a_7_main_cu_1a2b3c4d5scaleEPfi",
            "scale",
        ),
        (
            "__nv_static_27__6b1f3c2a_7_main_cu_1a2b3c4d__Z5scalePfi",
            "scale",
        ),
    ] {
        let text = format!("Compiling entry function '{symbol}' for 'sm_80'\nUsed 8 registers");
        assert_eq!(kernels(&text)[0]["name"], name, "{symbol}");
    }
}
