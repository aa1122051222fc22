//! A class's rows as they are pasted, and the CSV.

use super::english;
use lockstep_conformance::{CATALOGS, cases};
use lockstep_exercises::{Marked, Scored, Sheet, Student, Verdict, gradebook, read_class};
use proptest::prelude::*;

const SHEET: &str = "#/exercises?q=amdahl+mapping";

fn students(rows: &str) -> Vec<Student> {
    read_class(&Sheet::from_link(SHEET).unwrap(), rows, None)
        .unwrap()
        .students
}

fn notes(rows: &str) -> Vec<String> {
    students(rows)
        .iter()
        .map(|student| student.note.as_ref().map(english).unwrap_or_default())
        .collect()
}

#[test]
fn every_way_of_pasting_gives_the_same_class() {
    let links = ["&seed=101&a1=2.5&a2=0+2+1", "&seed=102&a2=3+1"]
        .map(|rest| format!("https://example.org/{SHEET}{rest}"));
    for rows in [
        "101,2.5,0 2 1\n102,,3 1",
        "\u{FEFF}Student ID,Q1,Q2\r\n101,2.5,\"0 2 1\"\r\n,,\r\n102,,3 1\r\n",
        "Homework 3, week 5\n\n学号\t姓名\t第1题\t第2题\n101\t张三\t2.5\t0 2 1\n102\t李四\t\t3 1\t\n",
        "Homework 3\n101\tAnn Lee\t2.5\t0 2 1\r102\tBo\t\t3 1",
        "Time,Name,ID,Q2,Q1,Remark\n9:00,Ann,101,0 2 1,2.5,late\n9:05,Bo,102,3 1,,",
        "101.0,2.5,0 2 1\n102.0,,3 1\nTotal,2.5,",
        "ID,Q1,Q2\n,(times),(list)\n101,2.5,0 2 1\n102,,3 1",
        "学号\t第1题\t第2题\n单位\t倍\t\n101.00\t2.5\t0 2 1\n102.00\t\t3 1",
        "sep=;\nAnn;101;2.5;0 2 1\nBo;102;;3 1",
        "101，2.5，0 2 1\n102, ，3 1",
        "```\n| ID | 1 | 2 |\n|---|:--|--:|\n| 101 | 2.5 | 0 2 1 |\n| 102 | | 3 1 |\n```",
        &links.join("\n"),
        &format!("Ann Lee: {}\n102 <{}>", links[0], links[1]),
        &format!(
            "Name,Link\nAnn,{}\nBo,\"{}\"",
            links[0],
            links[1].replace('&', "&amp;")
        ),
    ] {
        let read: Vec<_> = students(rows)
            .into_iter()
            .map(|row| (row.seed, row.answers.map(|all| all.join("¦")), row.note))
            .collect();
        let wanted = [("101", "2.5¦0 2 1"), ("102", "¦3 1")]
            .map(|(seed, all)| (seed.to_owned(), Some(all.to_owned()), None));
        assert_eq!(read, wanted, "{rows}");
    }
    assert_eq!(
        students("101 张三 2.5 0,2,1")[0].answers,
        Some(vec!["2.5".into(), "0,2,1".into()])
    );
    assert_eq!(
        students("101,\"a, b;\n\tc;\nd;\",1")[0].answers,
        Some(vec!["a, b;\n\tc;\nd;".into(), "1".into()])
    );
}

#[test]
fn a_number_with_thousands_separators_is_the_same_seed() {
    for rows in [
        "2,024,001\t2.5\t1",
        "ID,Q1,Q2\n\"2,024,001.00\",2.5,1",
        "ID;Q1;Q2\n2\u{A0}024\u{A0}001;2.5;1",
    ] {
        assert_eq!(students(rows)[0].seed, "2024001", "{rows}");
    }
}

#[test]
fn a_blank_last_answer_does_not_turn_a_name_into_an_answer() {
    for rows in ["20241\tAnn Lee\t2.5\t", "Ann Lee,20241,2.5,", "20241,2.5,,"] {
        let student = students(rows).remove(0);
        assert_eq!(
            (&*student.seed, student.answers),
            ("20241", Some(vec!["2.5".into(), "".into()])),
            "{rows}"
        );
    }
}

#[test]
fn a_doubtful_row_gets_a_note_and_spoils_no_other() {
    for (row, note) in [
        ("102,2.5,0,2,1", "5 cells"),
        ("2.024E+11,2.5,1", "shortened"),
        ("102,2.5", "fewer answers"),
        (",2.5,1", "no student number"),
        ("１０１,2,1", "same seed"),
        ("102,#/exercises?q=amdahl&seed=102", "other questions"),
        (&format!("102,{SHEET}&seed=7"), "seed is “7”"),
        (&format!("102,{SHEET}&seed=102&a1.z=eJ"), "cut off"),
    ] {
        let notes = notes(&format!("101,2.5,1\n{row}\n103,2.5,1"));
        assert!(
            notes[0].is_empty() && notes[1].contains(note) && notes[2].is_empty(),
            "{row}: {notes:?}"
        );
    }
}

#[test]
fn rows_that_cannot_be_read_are_refused() {
    let sheet = Sheet::from_link(SHEET).unwrap();
    for (rows, cause) in [
        ("ID,Q1,Q2", "no row"),
        ("1,\"2,3\n4,5,6", "never closed"),
        (&"1,2,3\n".repeat(2001), "2000"),
    ] {
        assert!(
            english(&read_class(&sheet, rows, None).unwrap_err()).contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn a_class_list_is_rows_with_no_answers() {
    for rows in [
        "101\n102",
        "No.,Name,Student ID\n1,Ann,101\n2,Bo,102",
        "Ann Lee 101\nBo 102",
        "101\t张三\t3班\n102\t李四\t3班",
    ] {
        let class = read_class(&Sheet::default(), rows, None).unwrap();
        assert!(
            class
                .students
                .iter()
                .map(|student| &student.seed)
                .eq(["101", "102"]),
            "{rows}"
        );
    }
}

#[test]
fn a_formula_stays_text_in_the_csv() {
    let answers = ["=1+1", "@a", "+1", "-7", "1/8", "0110", "a \"b\",\nc"];
    let scored = |answer: &str| Scored {
        answer: answer.into(),
        verdict: Verdict::Correct,
        message: "".into(),
        expected: "7".into(),
    };
    let student = Marked {
        student: "=A1".into(),
        seed: "007".into(),
        marks: answers.map(scored).into(),
        note: "".into(),
    };
    let text = gradebook(&[false; 7], &[student], &CATALOGS[0]);
    assert!(
        text.starts_with(
            "\u{FEFF}Student,Seed,Score,Out of,Note,Q1 answer,Q1 verdict,Q1 expected,"
        )
    );
    let row = csv::Reader::from_reader(text.as_bytes())
        .records()
        .next()
        .unwrap()
        .unwrap();
    assert!(row.iter().take(4).eq(["'=A1", "'007", "7", "7"]));
    assert!(
        row.iter()
            .skip(5)
            .step_by(3)
            .eq(["'=1+1", "'@a", "'+1", "-7", "'1/8", "'0110", answers[6]])
    );
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn any_paste_gives_each_student_every_answer_or_a_note(rows in "(ID|Q1|name|[ \t\n,;|，\"1a张-]|#/exercises\\?){0,30}") {
        let class = read_class(&Sheet::from_link(SHEET).unwrap(), &rows, None).unwrap_or_default();
        for student in class.students {
            prop_assert!(student.answers.map_or(student.note.is_some(), |answers| answers.len() == 2));
        }
    }
}
