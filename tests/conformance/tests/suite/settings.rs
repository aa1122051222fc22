//! Changing one setting keeps the others that the user chose.

use lockstep_conformance::{CATALOGS, Page, assert_worded, run};
use lockstep_protocol::{Edit, LabId, Named};

const TWO_KERNELS: &str = "\
ptxas info    : Compiling entry function '_Z1av' for 'sm_80'
ptxas info    : Used 12 registers
ptxas info    : Compiling entry function '_Z1bv' for 'sm_75'
ptxas info    : Used 40 registers";

#[track_caller]
fn assert_runs_with<const N: usize>(page: &Page, expected: [(&str, &str); N]) {
    let complaints: Vec<_> = page
        .form
        .diagnostics
        .iter()
        .map(|fault| CATALOGS[0].text(&fault.message))
        .collect();
    assert!(page.frame.is_some(), "{complaints:?}");
    assert_eq!(expected.map(|(key, _)| (key, page.value(key))), expected);
    assert_worded(page);
}

fn remarks(page: &Page, key: &str) -> String {
    page.field(key)
        .notes
        .iter()
        .map(|note| CATALOGS[0].text(note))
        .collect()
}

/// As after a reload, the engine knows only the link.
fn reloaded(page: &Page) -> Page {
    Page::at(&page.form.link)
}

#[test]
fn the_chosen_gpu_and_the_pinned_run_outlast_examples() {
    let mut page = Page::at("#/gpu?example=daxpy");
    page.edit("device", "a100");
    let pin = page.panel("comparison").notes[0].actions[0].edits.clone();
    page.send(pin);
    for mut page in [reloaded(&page), page] {
        // The second example names a GPU of its own.
        for example in ["divergence", "reduce-1", "shuffle"] {
            page.edit("example", example);
            assert_runs_with(&page, [("device", "a100")]);
            let params = lockstep_core::Params::from_link(&page.form.link);
            assert!(params.get("pin").unwrap().contains("device=a100"));
            assert_eq!(page.form.example.as_deref(), Some(example));
            assert_eq!(remarks(&page, "device"), "Kept as you set it.");
        }
    }
}

#[test]
fn a_gpu_that_an_example_chose_goes_with_that_example() {
    let mut page = Page::at("#/gpu?example=reduce-1");
    assert_eq!(page.value("device"), "g80");
    page.edit("example", "daxpy");
    assert_runs_with(&page, [("device", "teaching")]);

    page.edit("example", "reduce-1");
    page.edit("program", &format!("{} // edited", page.value("program")));
    page.edit("example", "daxpy");
    assert_runs_with(&page, [("device", "teaching")]);
}

#[test]
fn a_pasted_launch_overrules_the_usual_sizes_but_not_the_users() {
    let kernel = "__global__ void add(float* a) { a[threadIdx.x] = 1; }";
    let launched = format!("{kernel} void run(float* a) {{ add<<<8, 128>>>(a); }}");
    let mut page = Page::at("#/gpu?example=kernel-only");
    page.edit("program", &launched);
    assert_runs_with(&page, [("grid", ""), ("threads", "")]);
    assert!(
        remarks(&page, "grid").contains("128"),
        "{}",
        remarks(&page, "grid")
    );
    page.edit("program", kernel);
    assert_runs_with(&page, [("grid", ""), ("threads", "")]);
    let launch = &run(&page.form.link.as_str().into()).results["kernels"][0];
    assert_eq!([&launch["grid"][0], &launch["block"][0]], [4, 64]);
    page.edit("grid", "2");
    page.edit("program", &launched);
    assert_runs_with(&page, [("grid", "2"), ("threads", "")]);
}

#[test]
fn a_described_gpu_outlasts_examples_whole() {
    let mut page = Page::at("#/gpu?example=daxpy&device=custom&sms=3");
    page.edit("example", "shuffle");
    assert_runs_with(&page, [("device", "custom"), ("sms", "3")]);
}

#[test]
fn the_chosen_gpu_outlasts_the_compilers_target() {
    for (key, value, cc) in [
        ("gpu", "h100", "9.0"),
        ("cc", "7.0", "7.0"),
        ("cc", "8.6", "8.6"),
        ("cc", "8.0", "8.0"),
    ] {
        let mut page = Page::at("#/occupancy");
        page.edit(key, value);
        page.edit("ptxas", TWO_KERNELS);
        assert_runs_with(&page, [(key, value), ("cc", cc), ("registers", "12")]);
        page.edit("kernel", "2");
        assert_runs_with(&page, [(key, value), ("cc", cc), ("registers", "40")]);
        assert!(remarks(&page, "kernel").starts_with("Compiled for 7.5"));
    }
}

#[test]
fn the_compilers_target_stands_in_for_a_gpu_that_was_not_chosen() {
    let mut page = Page::at("#/occupancy");
    page.edit("ptxas", TWO_KERNELS);
    assert_runs_with(&page, [("cc", "8.0")]);
    page.edit("kernel", "2");
    assert_runs_with(&page, [("cc", "7.5")]);
}

#[test]
fn the_default_occupancy_is_only_offered_what_raises_it() {
    // Five blocks of 256 threads fill 83% of an 8.6 SM. Six of 192 would fill 75%.
    let advice = Page::at("#/occupancy").notes("answer");
    assert!(
        !advice.contains("75%") && advice.contains("100%"),
        "{advice}"
    );
}

#[test]
fn a_size_that_is_still_being_typed_is_drawn() {
    let mut page = Page::at("#/routing");
    page.type_in("nodes", "16");
    assert_runs_with(&page, [("nodes", "16"), ("from", "0"), ("to", "9")]);

    let mut page = Page::at("#/indexing");
    page.type_in("size", "40x30\n");
    // Three blocks of 16 cover 40 columns, so the chosen block is the third.
    assert_runs_with(&page, [("block_dim", "16 × 16"), ("block_idx", "2, 1")]);
}

#[test]
fn the_sizes_on_the_way_to_the_one_meant_reset_nothing() {
    let mut page = Page::at("#/routing?topology=ring&nodes=64&from=40&to=50&cuts=44-45");
    page.type_in("nodes", "256");
    assert_runs_with(&page, [("from", "40"), ("to", "50"), ("cuts", "44-45")]);
    page.edit("nodes", "256");
    page.edit("to", "200");
    page.edit("nodes", "25b");
    page.edit("nodes", "256");
    assert_runs_with(&page, [("to", "200")]);
}

#[test]
fn a_choice_that_has_become_impossible_is_named() {
    let mut page = Page::at("#/routing?to=50");
    page.edit("nodes", "16");
    assert_runs_with(&page, [("to", "9")]);
    assert_eq!(remarks(&page, "to"), "“50” no longer fits.");
}

#[test]
fn a_list_keeps_what_still_fits() {
    let mut page = Page::at("#/cluster");
    page.edit("failed", "A 3B 5B1");
    page.edit("racks", "4");
    assert_runs_with(&page, [("failed", "A 3B")]);

    let mut page = Page::at("#/routing?topology=ring&beside=none&nodes=64&to=3&cuts=1-2+40-41");
    page.edit("nodes", "16");
    assert_runs_with(&page, [("cuts", "1-2")]);

    let mut page = Page::at("#/mapreduce?nodes=6&kill=1@30+5@10&slow=4x3+2x5");
    page.edit("nodes", "4");
    assert_runs_with(&page, [("kill", "1@30"), ("slow", "2x5")]);
}

#[test]
fn typed_data_outlasts_an_example_that_can_use_it() {
    let mut page = Page::at("#/array");
    page.edit("values", "31 41 59 26");
    page.edit("example", "max");
    assert_runs_with(&page, [("values", "31 41 59 26")]);
    assert_eq!(page.form.example, None);
    page.edit("example", "max");
    assert_runs_with(&page, [("values", "")]);

    let mut page = Page::at("#/mapreduce");
    page.edit("text", "to be or not to be");
    let other = page.form.examples[1].value.clone();
    page.edit("example", &other);
    assert_runs_with(&page, [("text", "to be or not to be")]);
}

#[test]
fn every_array_example_runs_whatever_was_typed_before() {
    let names: Vec<String> = Page::at("#/array")
        .form
        .examples
        .into_iter()
        .map(|example| example.value)
        .collect();
    for name in names.iter().filter(|name| !name.contains("large")) {
        let mut page = Page::at("#/array?values=3+1+4+1+5");
        page.edit("example", name);
        assert_eq!(page.frame.map(|frame| frame.fault), Some(None), "{name}");
    }
}

#[test]
fn a_machine_replaces_only_the_figures_that_were_left_alone() {
    let mut page = Page::at("#/vector");
    page.edit("fmul", "9");
    for mut page in [reloaded(&page), page] {
        page.edit("convention", "chimes");
        assert_runs_with(&page, [("fmul", "9"), ("load", "12")]);
    }
}

#[test]
fn new_ends_clear_a_traced_route() {
    let mut page = Page::at("#/routing?example=own-route");
    page.send(vec![Edit::set("from", 5), Edit::set("to", 9)]);
    assert_runs_with(&page, [("trace", "")]);
}

#[test]
fn no_example_has_a_value_of_the_users() {
    for lab in LabId::ALL {
        let mut page = Page::at(&format!("#/{}", lab.name()));
        let names: Vec<String> = page
            .form
            .examples
            .iter()
            .map(|example| example.value.clone())
            .collect();
        // The programs of a lab differ little in their fields, and take a while to run.
        for name in names.iter().take(12) {
            page.edit("example", name);
            let own: Vec<_> = page
                .form
                .fields
                .iter()
                .filter(|field| field.is_own)
                .map(|field| &field.key)
                .collect();
            assert!(own.is_empty(), "{lab:?}, {name}: {own:?}");
        }
    }
}
