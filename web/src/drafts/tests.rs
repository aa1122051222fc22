use super::*;
use lockstep_protocol::Edit;
use std::collections::BTreeMap;

#[derive(Default)]
struct Memory {
    drafts: BTreeMap<String, Draft>,
    is_full: bool,
}

impl Store for Memory {
    fn load(&self, _: &str) -> Vec<Draft> {
        self.drafts.values().cloned().collect()
    }

    fn save(&mut self, _: &str, draft: &Draft) -> bool {
        if !self.is_full {
            self.drafts.insert(draft.id.clone(), draft.clone());
        }
        !self.is_full
    }

    fn delete(&mut self, _: &str, id: &str) {
        self.drafts.remove(id);
    }

    fn now(&self) -> f64 {
        1000.0
    }
}

const EXAMPLE: &str = "PRINT example";
const KEY: Cause = Cause::Typed { selected: 0 };

/// The link stands for the text, so that a test can read it back from a draft.
fn work(program: &str) -> Work {
    let mut work = Work {
        link: program.to_owned(),
        ..Work::default()
    };
    work.add_text("program", program, program != EXAMPLE);
    work
}

fn opened(program: &str) -> Drafts<Memory> {
    let mut drafts = Drafts::default();
    drafts.open("array", work(program), true);
    drafts
}

/// What a later visit would find, newest first.
fn stored(drafts: &mut Drafts<Memory>) -> Vec<&str> {
    drafts.reload();
    drafts
        .list
        .iter()
        .map(|draft| draft.link.as_str())
        .collect()
}

#[test]
fn typing_and_mending_slips_make_one_draft() {
    let mut drafts = opened(EXAMPLE);
    for text in [
        "PRINT example;",
        "PRINT example; x",
        "PRINT example; ",
        "PRINT example; y",
    ] {
        assert!(!drafts.observe(work(text), KEY));
    }
    assert_eq!(stored(&mut drafts), ["PRINT example; y"]);
}

#[test]
fn a_paste_over_a_like_text_leaves_that_in_the_history() {
    let mut drafts = opened(EXAMPLE);
    drafts.observe(work("PRINT 1"), Cause::Typed { selected: 13 });
    assert!(drafts.observe(work("PRINT 2"), Cause::Typed { selected: 7 }));
    assert_eq!(stored(&mut drafts), ["PRINT 2", "PRINT 1"]);
}

#[test]
fn text_that_came_with_a_link_is_kept_when_an_example_replaces_it() {
    let mut drafts = opened("PRINT example; from a classmate");
    assert!(drafts.observe(work(EXAMPLE), Cause::Replaced));
    assert_eq!(stored(&mut drafts), ["PRINT example; from a classmate"]);
}

#[test]
fn text_that_is_erased_key_by_key_is_kept_whole() {
    let mut drafts = opened(EXAMPLE);
    let text = "MOV A, ID\nROUTE A, +1\nPRINT A";
    drafts.observe(work(text), KEY);
    for length in (0..text.len()).rev() {
        drafts.observe(work(&text[..length]), KEY);
    }
    drafts.observe(work("P"), KEY);
    assert_eq!(stored(&mut drafts), ["P", text]);
}

#[test]
fn an_edit_that_is_taken_back_leaves_no_draft() {
    let mut drafts = opened(EXAMPLE);
    drafts.observe(work("PRINT example "), KEY);
    drafts.observe(work(EXAMPLE), KEY);
    assert!(stored(&mut drafts).is_empty());
}

#[test]
fn editing_a_restored_draft_loses_neither_it_nor_what_it_replaced() {
    let mut drafts = opened(EXAMPLE);
    drafts.observe(work("PRINT 1"), Cause::Replaced);
    drafts.observe(work("PRINT 2"), Cause::Replaced);
    let restored = drafts.restore(&drafts.list[1].id.clone()).unwrap();
    drafts.observe(work(&restored.link), Cause::Replaced);
    drafts.observe(work("PRINT 1 + 2"), KEY);
    assert_eq!(stored(&mut drafts), ["PRINT 1 + 2", "PRINT 1", "PRINT 2"]);
}

#[test]
fn an_edit_is_offered_on_its_own_link_and_on_the_bare_lab_only() {
    let mut drafts = opened("the lecturer's");
    drafts.observe(work("the lecturer's, edited"), KEY);
    let mut offers = |link, is_bare| {
        drafts.open("array", work(link), is_bare);
        drafts.offered.is_some()
    };
    assert!(offers("the lecturer's", false));
    assert!(offers(EXAMPLE, true));
    assert!(!offers("another link", false));
    assert!(!offers("the lecturer's, edited", false));
}

#[test]
fn a_full_store_keeps_the_copy_that_it_has() {
    let mut drafts = opened(EXAMPLE);
    drafts.observe(work("PRINT 1"), KEY);
    drafts.store.is_full = true;
    drafts.open("array", work("PRINT 1"), false);
    drafts.observe(work("PRINT 2"), Cause::Replaced);
    assert_eq!(stored(&mut drafts), ["PRINT 1"]);
}

#[test]
fn settings_give_way_before_the_oldest_text() {
    let mut drafts = opened(EXAMPLE);
    drafts.observe(work("PRINT 0"), Cause::Replaced);
    drafts.observe(
        Work {
            settings: vec![Edit::set("pes", 8)],
            ..work(EXAMPLE)
        },
        Cause::Replaced,
    );
    drafts.branch();
    for number in 1..MOST_DRAFTS {
        drafts.observe(work(&format!("PRINT {number}")), Cause::Replaced);
    }
    let stored = stored(&mut drafts);
    assert_eq!(
        (stored.len(), stored[MOST_DRAFTS - 1]),
        (MOST_DRAFTS, "PRINT 0")
    );
}

#[test]
fn a_program_outlasts_any_number_of_short_lists() {
    let mut drafts = opened(EXAMPLE);
    let program = "MOV A, ID\nPRINT A";
    drafts.observe(work(program), Cause::Replaced);
    for number in 0..2 * MOST_DRAFTS {
        drafts.observe(work(&format!("{number} 1 2")), Cause::Replaced);
    }
    assert_eq!(stored(&mut drafts).last(), Some(&program));
}

#[test]
fn an_input_method_replaces_nothing() {
    let mut drafts = opened("");
    for text in ["b", "bing xing", "并行", "并行 ji suan ji", "并行计算机"] {
        assert!(!drafts.observe(work(text), Cause::Composing));
    }
    assert_eq!(stored(&mut drafts), ["并行计算机"]);
}

#[test]
fn a_draft_that_another_tab_has_gone_on_with_is_left_alone() {
    let mut drafts = opened(EXAMPLE);
    drafts.observe(work("PRINT 1"), Cause::Replaced);
    let id = drafts.list[0].id.clone();
    drafts.open("array", work(EXAMPLE), true);
    drafts.restore(&id);
    drafts
        .store
        .save("array", &Draft::new(id, 2000.0, &work("PRINT 1 + 2"), ""));
    drafts.observe(work("PRINT 1"), Cause::Replaced);
    assert_eq!(stored(&mut drafts), ["PRINT 1 + 2", "PRINT 1"]);
}

#[test]
fn settings_from_before_an_example_outlast_the_next_edit() {
    let set = |to: u32| Work {
        link: format!("to={to}"),
        settings: vec![Edit::set("to", to)],
        ..Work::default()
    };
    let mut drafts = opened(EXAMPLE);
    drafts.observe(set(27), Cause::Replaced);
    drafts.branch();
    drafts.observe(Work::default(), Cause::Replaced);
    drafts.observe(set(5), Cause::Replaced);
    assert_eq!(stored(&mut drafts), ["to=5", "to=27"]);
}

#[test]
fn drafts_that_start_alike_are_told_apart_by_a_line_of_their_own() {
    let mut drafts = opened(EXAMPLE);
    for operator in ["+", "-", "*"] {
        let program = format!(
            "#include <stdio.h>\n#define N 128\n\nint f(int a) {{\n  return a {operator} N;\n}}"
        );
        drafts.observe(work(&program), Cause::Replaced);
    }
    let excerpts = drafts.list.iter().flat_map(|draft| &draft.excerpt);
    let telling: Vec<&str> = excerpts
        .map(|excerpt| excerpt.lines[excerpt.telling].trim())
        .collect();
    assert_eq!(telling, ["return a * N;", "return a - N;", "return a + N;"]);
}
