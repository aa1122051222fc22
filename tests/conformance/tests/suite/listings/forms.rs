//! A listing gives the same result in every form that people save or type it.

use super::{assert_says, finished, rax};
use lockstep_conformance::{Page, cases, complaints, run};
use lockstep_core::Report;
use lockstep_protocol::Position;
use proptest::prelude::*;
use serde_json::json;

const LABS: [&str; 4] = ["array", "bsp", "vector", "x86"];
/// These take long, and have nothing that the others lack.
const SLOW: [&str; 4] = ["laplace-large", "peak", "textbook", "instructions"];
const ENDINGS: [&str; 6] = ["\r\n", "\r", "\u{2028}", "\u{2029}", "\u{85}", "\u{B}"];
const NUMBERINGS: [&str; 7] = ["N ", "  N\t", "N. ", "N: ", "(N) ", "N | ", "N） "];

#[derive(Clone, Copy, Debug)]
enum Form {
    FullWidth,
    OddSpaces,
    Invisible,
    LookAlikes,
    Subscripts,
    Capitals,
    SmallLetters,
}

const FORMS: [Form; 7] = [
    Form::FullWidth,
    Form::OddSpaces,
    Form::Invisible,
    Form::LookAlikes,
    Form::Subscripts,
    Form::Capitals,
    Form::SmallLetters,
];

/// One character of code, given the one before it.
fn respelt(form: Form, before: char, character: char) -> String {
    let shifted =
        |from: char, to: char| char::from_u32(character as u32 - from as u32 + to as u32).unwrap();
    match (form, character) {
        (Form::FullWidth, ' ') => '\u{3000}',
        (Form::FullWidth, '!'..='~') => shifted('!', '！'),
        (Form::OddSpaces, ' ') if before == ' ' => '\u{202F}',
        (Form::OddSpaces, ' ') => '\u{A0}',
        (Form::Invisible, _) if u32::from(character).is_multiple_of(3) => {
            return format!("\u{200B}{character}\u{2060}");
        }
        (Form::LookAlikes, '-') if before == ' ' => '–',
        (Form::LookAlikes, '-') => '−',
        (Form::LookAlikes, '←') => '⟵',
        (Form::LookAlikes, '*') => '∗',
        (Form::LookAlikes, '×') => '✕',
        (Form::Subscripts, '0'..='9') if matches!(before, 'V' | 'v' | 'F' | 'm') => {
            shifted('0', '₀')
        }
        (Form::Capitals, _) => character.to_ascii_uppercase(),
        (Form::SmallLetters, _) => character.to_ascii_lowercase(),
        _ => character,
    }
    .to_string()
}

/// Strings keep their contents, and get curly quotes among the look-alikes.
fn rewritten(line: &str, form: Form) -> String {
    let mut text = String::new();
    let mut quote = None;
    let mut before = ' ';
    let mut in_comment = false;
    for character in line.chars() {
        let is_curly = matches!(form, Form::LookAlikes) && character == '"';
        if quote == Some(character) && before != '\\' {
            quote = None;
            text.push(if is_curly { '”' } else { character });
        } else if quote.is_some() {
            text.push(character);
        } else if matches!(character, '"' | '\'' | '`') && !in_comment {
            quote = Some(character);
            text.push(if is_curly { '“' } else { character });
        } else {
            in_comment |= matches!(character, ';' | '#');
            text += &respelt(form, before, character);
        }
        before = character;
    }
    text
}

fn run_example(lab: &str, example: &str, program: &str) -> Report {
    run(&json!({"lab": lab, "example": example, "program": program}))
}

/// What a user would compare. Names come back in the case that they were typed in, and so in
/// another order.
fn outcome(report: &Report) -> (String, String, Vec<String>) {
    let results = report.results.to_string().to_lowercase();
    let mut parts: Vec<String> = results
        .split(['{', '}', '"'])
        .map(|part| part.trim_end_matches(',').to_owned())
        .collect();
    parts.retain(|part| !part.is_empty());
    parts.sort();
    (
        format!("{:?} after {}", report.status, report.steps),
        report.stdout.clone(),
        parts,
    )
}

fn examples(lab: &str) -> Vec<(String, String)> {
    let names = Page::at(lab)
        .form
        .examples
        .into_iter()
        .map(|choice| choice.value);
    let with_program = |name: String| {
        let page = Page::at(&format!("#/{lab}?example={name}&limit=1"));
        let program = page
            .form
            .fields
            .iter()
            .find(|field| field.key == "program")?
            .value
            .clone();
        Some((name, program))
    };
    names
        .filter(|name| !SLOW.contains(&name.as_str()))
        .filter_map(with_program)
        .collect()
}

static EXAMPLES: std::sync::LazyLock<Vec<(&str, String, String)>> =
    std::sync::LazyLock::new(|| {
        LABS.into_iter()
            .flat_map(|lab| {
                examples(lab)
                    .into_iter()
                    .map(move |(name, program)| (lab, name, program))
            })
            .collect()
    });

#[test]
fn every_example_runs_the_same_in_each_form() {
    for (lab, name, program) in EXAMPLES.iter() {
        let expected = outcome(&run_example(lab, name, program));
        for form in FORMS {
            let text: String = program
                .lines()
                .map(|line| rewritten(line, form) + "\n")
                .collect();
            let report = run_example(lab, name, &text);
            assert!(
                outcome(&report) == expected,
                "{lab} {name} in {form:?}: {}",
                complaints(&report)
            );
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn forms_may_be_mixed_with_line_numbers_and_any_line_ending(
        example: prop::sample::Index,
        forms in prop::collection::vec(prop::sample::select(&FORMS[..5]), 1..8),
        ending in prop::sample::select(&ENDINGS[..]),
        numbering in prop::option::of(prop::sample::select(&NUMBERINGS[..])),
        first in 1..200usize,
    ) {
        let (lab, name, program) = example.get(&EXAMPLES);
        // An objdump listing has addresses of its own before its colons.
        prop_assume!(name != "listing" || numbering.is_none());
        let mut text = "\u{FEFF}".to_owned();
        for (index, line) in program.lines().enumerate() {
            text += &numbering.unwrap_or("").replace('N', &(first + index).to_string());
            text += &rewritten(line, forms[index % forms.len()]);
            text += ending;
        }
        let report = run_example(lab, name, &text);
        let expected = run_example(lab, name, program);
        // Lines that end in a soft break are all one line of the editor.
        let without_lines = |mut report: Report| {
            if let Some(schedule) = report.results.get_mut("schedule").and_then(|all| all.as_array_mut()) {
                for entry in schedule {
                    entry["line"] = 0.into();
                }
            }
            outcome(&report)
        };
        let said = complaints(&report);
        prop_assert!(without_lines(report) == without_lines(expected), "{} {}: {}", lab, name, said);
    }
}

#[test]
fn strings_keep_their_characters() {
    let text = "和，（１）– “x” ＃；";
    let mips = format!(
        "．data\ns： ．asciiz \"{text}\" ＃ it’s\n．text\nla ￥a0，s\nli ＄v0，４\nsyscall"
    );
    assert_eq!(finished("vector", &mips).stdout, text);
    let nasm = format!(
        "main： lea rdi，[s]\ncall puts\nret\nsection .data\ns： db \"\\\", \"{text}\"， ‘！’，0"
    );
    assert_eq!(finished("x86", &nasm).stdout, format!("\\{text}！\n"));
}

#[test]
fn x86_reads_dashes_quotes_and_ligatures_from_a_pdf() {
    assert_eq!(rax("%deﬁne K ‘a’\nmov rax, K – 100\nlea rax, [rax×2]"), -6);
}

#[test]
fn an_error_points_at_what_the_editor_shows() {
    for lab in LABS {
        let report = run(&json!({"lab": lab, "program": "1\r\n2\u{3000}ｗｈａ\u{200B}ｔ §"}));
        assert_eq!(
            report.diagnostics[0].place,
            Some(Position { line: 2, column: 9 }),
            "{lab}: {}",
            complaints(&report)
        );
    }
}

#[test]
fn what_could_be_either_is_asked_about() {
    for lab in LABS {
        assert_says(
            lab,
            "; one\n; two\u{2028}nop",
            "Line 2: this comment holds a line separator",
        );
        assert_says(lab, "12nop", "If that is a line number");
    }
    assert_says(
        "vector",
        "1 .data\n2 w: .word 1\n9 8 7\n3 .text",
        "Line 3: this listing has line numbers",
    );
    assert_says("bsp", "ARRAY X(2) = 101₂", "not a number");
}

#[test]
fn numbers_that_mean_something_are_kept() {
    let print = "lw $a0, w+8\nli $v0, 1\nsyscall";
    assert_eq!(
        finished(
            "vector",
            &format!(".data\nw: .word 5\n1\n2\n3\n.text\n{print}")
        )
        .stdout,
        "2"
    );
    assert_eq!(
        finished(
            "vector",
            &format!("1 .data\n2 w: .word 5\n3\n4 7 9\n5 .text\n{print}")
        )
        .stdout,
        "9"
    );
    assert_eq!(rax("1: inc %eax\n2: cmp $3, %eax\n3: jne 1b"), 3);
}
