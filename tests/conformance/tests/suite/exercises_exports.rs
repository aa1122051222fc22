//! One class in every form of sheet, and the sheets that must not be guessed at.

use super::{english, named, outcome};
use lockstep_conformance::{CATALOGS, cases};
use lockstep_exercises::{Choice, ClassTable, ColumnName, Sheet, Verdict, read_class, seed_of};
use proptest::prelude::*;

const SHEET: &str = "#/exercises?q=amdahl+illiac-route";

/// In a layout, `{id}`, `{name}`, `{1}` and `{2}` stand for a student's number, name and answers,
/// and `{n}` counts the rows. `{Q1}` and `{Q2}` are the questions' texts in English, and `{问1}` and
/// `{问2}` in Chinese.
const LAYOUTS: &[(&str, &str)] = &[
    ("", "{id},{1},{2}"),
    ("", "{id},{name},{1},{2}"),
    ("", "{id}, {name}, {1}, {2}"),
    ("", "{name},{id},{1},{2}"),
    ("", "{n},{id},{name},{1},{2}"),
    ("", "{id},Y Chen,{1},{2}"),
    ("", "{id},N. O. Young,{1},{2}"),
    ("", "{id},Chen, Y,{1},{2}"),
    ("", "{id},\"Chen, Y\",{1},{2}"),
    ("", "Chen, Y;{id};{1,};{2}"),
    ("", "{id};{1,};{2}"),
    ("", "{id}\t{1,}\t{2}"),
    ("", "{id},\"{1,}\",{2}"),
    ("", "{id}，{name}，{1}，{2}"),
    ("", "{id},{name}，{1}，{2}"),
    ("", "{id}|{1}|{2}"),
    ("", "'{id},{1},{2}"),
    ("", "=\"{id}\",{1},{2}"),
    ("", "\"=\"\"{id}\"\"\",{1},{2}"),
    ("", "{id}李安,{1},{2}"),
    ("", "李安（{id}）,{1},{2}"),
    ("", "{id}-Ann Lee\t{1}\t{2}"),
    ("", "\u{202A}{id}\u{202C},\u{200E}{1},{2}\u{200F}"),
    ("", "{id}\t,{name},{1}\t,{2}"),
    ("", "\"\t{id}\",{name},{1},{2}"),
    ("", "{id},{name},3班,{1},{2}"),
    ("", "{id},{name},CS1,{1},{2}"),
    ("", "{id},计科2101,{name},{1},{2}"),
    ("", "计科2101,{id},{name},{1},{2}"),
    ("", "{id},{name},{1},{2},late"),
    ("", "{id},{name},{1},{2},,"),
    ("", "2024/10/8 9:05:11,{id},{1},{2}"),
    ("", "{id},s{n}@example.org,{1},{2}"),
    ("", "{id}: {1}, {2}"),
    ("", "{id} {name} {1} {2}"),
    ("", "{id} {1,} {2}"),
    ("", "{id} Q1: {1} Q2: {2}"),
    ("", "{id} 李安 (1) {1} (2) {2}"),
    ("", "{id} 李安：{1}；{2}"),
    ("OrgDefinedId,Name,Q1,Q2", "{id},{name},{1},{2}"),
    ("", "{n}. {name} {id} {1} {2}"),
    ("Homework 3", "{id},{1},{2}"),
    ("第3周作业，2024-10-08", "{id}\t{name}\t{1}\t{2}"),
    ("2024 秋 体系结构 作业3", "{id},{name},{1},{2}"),
    ("", "{id}、{1}、{2}"),
    (
        "课程号：0830101,,\nCourse,350123\n学号,第1题,第2题",
        "{id},{1},{2}",
    ),
    (
        "Your seed (student number),Speedup for your student number,Steps for your student number",
        "{id},{1},{2}",
    ),
    (
        "ID,What if it did not scale?,And for the matrices?",
        "{id},{1},{2}",
    ),
    ("ID number,Name,Q1,Q2", "{id},{name},{1},{2}"),
    ("学号/工号,姓名,第1题,第2题", "{id},{name},{1},{2}"),
    ("学生学号,学生姓名,第一题,第二题", "{id},{name},{1},{2}"),
    ("學號\t姓名\t問題 1\t問題 2", "{id}\t{name}\t{1}\t{2}"),
    ("Matric No,Name,Q1,Q2", "{id},{name},{1},{2}"),
    ("No.,Student #,Name,Q1,Q2", "{n},{id},{name},{1},{2}"),
    ("Reg. No.,Name,Answer 1,Answer 2", "{id},{name},{1},{2}"),
    ("Student,Q1,Q2", "{id} {name},{1},{2}"),
    ("姓名+学号,1,2", "{name}{id},{1},{2}"),
    ("ID,Name,Q1,Q2", "{id},Chen, Yu,{1},{2}"),
    ("ID,Name,Q2 (beats),Q1 (speedup)", "{id},{name},{2},{1}"),
    ("ID,Steps,Speedup", "{id},{2},{1}"),
    ("学号,步数,加速比", "{id},{2},{1}"),
    ("ID,illiac-route,amdahl", "{id},{2},{1}"),
    ("ID,Name,Class,Speedup,Hops", "{id},{name},3,{1},{2}"),
    (
        "ID,Q1 (2 points),Q1 score,Q2 (2 points),Q2 score",
        "{id},{1},1,{2},1",
    ),
    (
        "学号,班级,第1题（5分）,第2题（5分）,总分",
        "{id},2024031,{1},{2},10",
    ),
    ("Student ID Name Q1 Q2", "{id} {name} {1} {2}"),
    (
        "Name;Student number;Question 1;Question 2",
        "Chen, Y;{id};{1,};{2}",
    ),
    (
        "Student,Seed,Score,Out of,Note,Q1 answer,Q1 verdict,Q1 expected,Q2 answer,Q2 verdict,Q2 expected",
        "{name},{id},2,2,,{1},Correct,1,{2},Correct,1",
    ),
    // Moodle's responses report.
    (
        "Surname,First name,ID number,Response 1,Response 2",
        "Lee,Ann,{id},{1},{2-}",
    ),
    (
        "\u{FEFF}\"Last name\",\"First name\",\"ID number\",Institution,Department,\"Email address\",State,\"Started on\",\
         Completed,\"Time taken\",Grade/2.00,\"Question 1\",\"Response 1\",\"Right answer 1\",\"Question 2\",\"Response 2\",\
         \"Right answer 2\"",
        "Lee,Ann,{id},,,a{n}@example.org,Finished,\"8 October 2024  9:05 AM\",\"8 October 2024  9:15 AM\",\"10 mins 2 secs\",\
         0.00,\"Work question 1.\nGive the speedup; be exact\",{1},9.9,\"Work question 2\",{2-},99",
    ),
    (
        "姓,名,用户名,学号,电子邮件,状态,开始于,完成于,耗时,成绩/2.00,回答 1,回答 2",
        "李,安,li{n},{id},a@b.cn,完成,2024年10月8日 09:05,2024年10月8日 09:15,10 分钟,0.00,{1},{2-}",
    ),
    (
        "Surname,First name,Username,State,Started on,Response 1,Response 2",
        "Lee,Ann,{id},Finished,8 October 2024,{1},{2-}",
    ),
    // Canvas's student analysis, of a classic quiz and of a new one.
    (
        "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,\"4711902: {Q1}\",1.0,\"4711903: {Q2}\",1.0,\
         n correct,n incorrect,score",
        "\"{name}\",49403{n},{id},CS 350,385739,2024-CS350,2024-10-08 09:05:11 UTC,1,{1},0.0,{2},0.0,0,2,0.0",
    ),
    (
        "name,id,sis_id,section,section_id,section_sis_id,submitted,4711905: Your first answer,1.0,\"4711903: Your\nsecond\",1.0,\
         n correct,n incorrect,score",
        "{name},49403{n},{id},CS 350,385739,,2024-10-08 09:05:11 UTC,{1},0.0,{2},0.0,0,2,0.0",
    ),
    (
        "Name,ID,SISID,SectionIDs,SectionNames,SectionSISIDs,Submitted,ElapsedTime,Attempt,ItemID,ItemType,\"{Q2}\",EarnedPoints,\
         Status,ItemID,ItemType,\"{Q1}\",EarnedPoints,Status,NumberOfCorrect,NumberOfIncorrect,NoResponse,PointsPossible,OverallScore",
        "{name},49403{n},{id},385739,CS 350,,2024-10-08 09:05:11 UTC,00:10:02,1,81,numeric,{2},0,Graded,82,numeric,{1},0,Graded,0,2,0,2,0",
    ),
    // Microsoft Forms.
    (
        "ID,Start time,Email,Name,Student ID,Q1,Q2",
        "{n},10/8/24 9:05:11,a@example.org,{name},{id},{1},{2}",
    ),
    (
        "ID\tStart time\tCompletion time\tEmail\tName\tTotal points\tQuiz feedback\tLast modified time\t\
         What is your student number?\tPoints - What is your student number?\tFeedback - What is your student number?\t\
         {Q1}\tPoints - {Q1}\tFeedback - {Q1}\t{Q2}\tPoints - {Q2}\tFeedback - {Q2}",
        "{n}\t10/8/24 9:05:11\t10/8/24 9:15:11\tanonymous\t\t0\t\t\t{id}\t\t\t{1}\t0\t\t{2}\t0\t",
    ),
    // Google Forms, from its own download and from its sheet.
    (
        "\"Timestamp\",\"Username\",\"Total score\",\"Student ID\",\"Student ID [Score]\",\"Student ID [Feedback]\",\"{Q2}\",\
         \"{Q2} [Score]\",\"{Q2} [Feedback]\",\"{Q1}\",\"{Q1} [Score]\",\"{Q1} [Feedback]\"",
        "\"2024/10/08 9:05:11 AM GMT+8\",\"a@example.org\",\"0.00 / 2\",\"{id}\",\"-- / 0\",\"\",\"{2}\",\"0.00 / 1\",\"\",\"{1}\",\"0.00 / 1\",\"\"",
    ),
    (
        "時間戳記,電子郵件地址,分數,學號,姓名,第 1 題的答案,第 2 題的答案",
        "2024/10/8 上午 9:05:11,a@b.tw,0 / 2,{id},{name},{1},{2}",
    ),
    (
        "Timestamp,Your name,Student ID,What did you get first?,And then?,Any comments?",
        "10/8/2024 9:05:11,{name},{id},{1},{2},Too hard",
    ),
    // 问卷星.
    (
        "序号,提交答卷时间,所用时间,来源,来源详情,来自IP,总分,1、您的姓名：,2、您的学号：,3、{问1},4、{问2}",
        "{n},2024/10/8 9:05:11,62秒,微信,N/A,192.0.2.{n}(北京-北京),0,{name},{id},{1},{2空}",
    ),
    (
        "序号\t提交答卷时间\t所用时间\t1、您的 姓名 学号 是？\t2、第2题\t3、第1题",
        "{n}\t2024/10/8 9:05:11\t62秒\t{name} {id}\t{2空}\t{1}",
    ),
    (
        "序号,提交答卷时间,Q1_学号,Q2_姓名,Q3_甲,Q4_乙",
        "{n},2024/10/8 9:05:11,{id},{name},{1},{2}",
    ),
    // 学习通.
    (
        "第3周作业,,,,,,,,,\n课程：计算机体系结构,班级：1班,任课教师：王老师,导出时间：2024-10-08 09:05:11,,,,,,\n\
         学生姓名,学号/工号,院系,专业,班级,提交时间,第1题答案,第1题得分,第2题答案,第2题得分",
        "{name},{id}\t,计算机学院,计算机,2024031,2024-10-08 09:05,{1},0,{2},0",
    ),
    (
        "第3周作业\n学号/工号\t姓名\t班级\t1.(填空题){问1}\t\t\t2.(填空题){问2}\t\t\n\t\t\t学生答案\t正确答案\t得分\t学生答案\t正确答案\t得分",
        "{id}\t{name}\t1班\t{1}\t9.9\t0\t{2}\t99\t0",
    ),
    (
        "\t\t第1题\t\t第2题\t\n学号\t姓名\t答案\t得分\t答案\t得分",
        "{id}\t{name}\t{1}\t0\t{2}\t0",
    ),
];

struct Pupil {
    id: String,
    name: &'static str,
    answers: [String; 2],
}

fn sheet() -> Sheet {
    Sheet::from_link(SHEET).unwrap()
}

fn written(heading: &str, layout: &str, class: &[Pupil], line_end: &str) -> String {
    let mut heading = heading.to_owned();
    for (question, number) in sheet().pose().unwrap().iter().zip(1..) {
        heading = heading.replace(&format!("{{Q{number}}}"), &CATALOGS[0].text(&question.text));
        heading = heading.replace(
            &format!("{{问{number}}}"),
            &CATALOGS[1].text(&question.text),
        );
    }
    let mut lines = vec![heading];
    for (
        Pupil {
            id,
            name,
            answers: [first, second],
        },
        count,
    ) in class.iter().zip(1_u32..)
    {
        let or = |blank| {
            if second.is_empty() {
                blank
            } else {
                second.as_str()
            }
        };
        let fields = [
            ("{id}", &**id),
            ("{name}", name),
            ("{n}", &count.to_string()),
            ("{1}", first),
            ("{1,}", &first.replace('.', ",")),
            ("{2}", second),
            ("{2-}", or("-")),
            ("{2空}", or("(空)")),
        ];
        lines.push(
            fields
                .iter()
                .fold(layout.to_owned(), |line, (field, text)| {
                    line.replace(field, text)
                }),
        );
    }
    lines.join(line_end)
}

fn right_answers(seed: &str) -> [String; 2] {
    ["amdahl", "illiac-route"].map(|id| {
        let question = named(id, seed);
        english(
            &question
                .mark("", &[outcome(&question.runs("")[0])])
                .expected,
        )
    })
}

#[test]
fn the_right_answers_of_one_student_score_in_every_form() {
    let pupil = Pupil {
        id: "2024001".into(),
        name: "李安",
        answers: ["2.548".into(), "6".into()],
    };
    for (heading, layout) in LAYOUTS {
        let rows = written(heading, layout, std::slice::from_ref(&pupil), "\n");
        let class = read_class(&sheet(), &rows, None)
            .unwrap_or_else(|problem| panic!("{}\n{rows}", english(&problem)));
        let [student] = &class.students[..] else {
            panic!("{:?}\n{rows}", class.students)
        };
        assert_eq!(student.note.as_ref().map(english), None, "{rows}");
        let posed = Sheet {
            seed: student.seed.clone(),
            ..sheet()
        }
        .pose()
        .unwrap();
        for (question, answer) in posed.iter().zip(student.answers.as_ref().unwrap()) {
            let mark = question.mark(answer, &[outcome(&question.runs(answer)[0])]);
            assert_eq!(mark.verdict, Verdict::Correct, "{student:?}\n{rows}");
        }
    }
}

#[test]
fn a_class_is_the_same_in_every_form() {
    let names = [
        "李安",
        "Ann Lee",
        "Y Chen",
        "欧阳一",
        "Jean-Luc O'Neil",
        "Nguyễn Văn An",
        "张三",
        "Will Do",
        "Mark No",
    ];
    for (round, size) in [2, 3, 5, 9, 30].into_iter().enumerate() {
        let pupil = |index: usize| {
            let id = match round % 3 {
                0 => format!("{}", 2_024_001 + 37 * index),
                1 => format!("PB{:08}", 24_000_001 + index),
                _ => format!("{:012}", 20_240_000_001 + index as u64),
            };
            let mut answers = right_answers(&id);
            if index % 4 == 1 {
                answers[1].clear();
            }
            Pupil {
                name: names[(round + index) % names.len()],
                id,
                answers,
            }
        };
        let class: Vec<Pupil> = (0..size).map(pupil).collect();
        for (heading, layout) in LAYOUTS {
            // A name runs into a number that starts with a letter.
            if layout.contains("{name}{id}") && round != 0 {
                continue;
            }
            let rows = written(heading, layout, &class, ["\n", "\r\n", "\n\n"][round % 3]);
            let read = read_class(&sheet(), &rows, None)
                .unwrap_or_else(|problem| panic!("{}\n{rows}", english(&problem)));
            assert_eq!(read.students.len(), size, "{rows}");
            for (student, pupil) in read.students.iter().zip(&class) {
                let answers = student
                    .answers
                    .as_ref()
                    .map(|all| all.join("¦").replace(',', "."));
                assert_eq!(
                    (&student.seed, answers),
                    (&pupil.id, Some(pupil.answers.join("¦"))),
                    "{student:?}\n{rows}"
                );
            }
        }
    }
}

#[test]
fn a_sheet_that_cannot_be_placed_is_refused_with_the_cause() {
    for (rows, cause) in [
        ("Name,Q1,Q2\nAnn,2.548,6", "No column is headed"),
        (
            "ID,Start time,Email,Name,Q1,Q2\n1,10/8/24 9:05,a@b.org,Ann,2.548,6",
            "No column is headed",
        ),
        (
            "序号,姓名,手机号,第1题,第2题\n1,李安,13800000000,2.548,6",
            "No column is headed",
        ),
        (
            "name,id,sis_id,section_id,1: a,2: b\nAnn,4940301,,5,2.548,6",
            "No column is headed",
        ),
        (
            "Surname,First name,ID number,Response 1,Response 2\nLee,Ann,,2.548,6",
            "No column is headed",
        ),
        (
            "Kennung,Erste,Zweite\n2024001,2.548,6",
            "No column is headed",
        ),
        ("ID,Kennung,Q1,Q2\n1,2024001,2.548,6", "“ID” and “Kennung”"),
        (
            "Student ID,Matric No,Q1,Q2\n2024001,7770001,2.548,6",
            "“Student ID” and “Matric No”",
        ),
        (
            "ID,Q1,Q2\n2024001,2.548,6\nID,Q2,Q1\n2024002,6,2.548",
            "a second heading",
        ),
        ("ID,Q1,Q2,Q3\n2024001,2.548,6,80", "3 columns of answers"),
        ("ID,Q1\n2024001,2.548", "1 column of answers"),
        ("ID,Q1,Q3\n2024001,2.548,6", "as question 2"),
        (
            "ID,Room,First,Second\n2024001,12,2.548,6",
            "3 columns of answers",
        ),
        (
            "ID,Q1 (steps),Q2 (speedup)\n2024001,6,2.548",
            "but another number",
        ),
        ("ID,convoys,gustafson\n2024001,3,5.2", "“Convoys”"),
        (
            "ID,\"Taken in order, how many convoys do these instructions form?\",Steps\n2024001,3,6",
            "“Convoys”",
        ),
    ] {
        let problem = read_class(&sheet(), rows, None)
            .map(|class| class.students)
            .map_err(|problem| english(&problem));
        assert!(
            problem
                .as_ref()
                .is_err_and(|problem| problem.contains(cause)),
            "{rows}\n{problem:?}"
        );
    }
}

#[test]
fn a_row_that_cannot_be_placed_is_not_marked() {
    for (rows, cause) in [
        ("Ann,2.548,6", "no student number"),
        ("Ann,3,6", "no student number"),
        ("2024001,3,2.548,", "a blank last answer"),
        ("2024001,Ann,3,2.548", "a blank last answer"),
        ("2.548,6,2024001", "no cell of answers"),
        ("ID,Q1,Q2\n2024001,2,548,", "4 cells"),
        ("2024001,3,2.548,6", "4 cells"),
        ("2024001,2,548,6", "4 cells"),
        ("2024001,13800000000,2.548,6", "columns 1 and 2"),
        ("ID,Name,Q1,Q2\n2024001,2.548,6", "3 cells"),
        (
            "ID,Q1,Q2\n2024001/2024002 and 2024003,2.548,6",
            "several numbers",
        ),
        (
            "学号,姓名,Q1,Q2\n李安,2024001,2.548,6\n2024002,张三,1,1\n2024003,王五,1,1",
            "no student number",
        ),
        ("ID;Q1;Q2\n2,024E+11;2,548;6", "shortened"),
        (SHEET, "a blank one"),
    ] {
        let student = read_class(&sheet(), rows, None).unwrap().students.remove(0);
        let note = student.note.as_ref().map(english).unwrap_or_default();
        assert!(
            student.answers.is_none() && note.contains(cause),
            "{rows}\n{student:?}"
        );
    }
}

#[test]
fn the_columns_are_reported_and_can_be_chosen() {
    let rows =
        "ID,Start time,Email,Name,Q1,Q2,Q3\n1,10/8/24 9:05,2024001@example.org,Ann,80,6,2.548";
    let read = |student, answers: &[ColumnName]| {
        let choice = Choice {
            student: Some(student),
            answers: Some(answers.to_vec()),
        };
        ClassTable::read(&sheet(), rows, None, &choice)
    };
    let headed = |heading: &str| ColumnName::Heading(heading.to_owned());
    let table = read(headed("email"), &[ColumnName::Number(7), headed("Q2")]).unwrap();
    assert_eq!(
        (table.columns.student, &*table.columns.answers),
        (Some(2), &[Some(6), Some(5)][..])
    );
    assert_eq!(
        (&*table.headings[3], &*table.examples[3][0]),
        ("Name", "Ann")
    );
    let student = table.into_class().unwrap().students.remove(0);
    assert_eq!(
        (&*student.seed, student.answers),
        ("2024001", Some(vec!["2.548".into(), "6".into()]))
    );
    for (answers, cause) in [
        (vec![headed("Q1")], "you named 1"),
        (vec![headed("Q1"), headed("Q9")], "“Q9”"),
        (vec![headed("Q1"), ColumnName::Number(0)], "from 1 to 7"),
        (vec![headed("Q1"), ColumnName::Number(5)], "chosen twice"),
    ] {
        let problem = read(headed("Email"), &answers)
            .and_then(ClassTable::into_class)
            .unwrap_err();
        assert!(english(&problem).contains(cause), "{cause}");
    }
}

#[test]
fn answers_in_words_stay_whole_where_spaces_part_the_cells() {
    for (row, answers) in [
        (
            "2024001 Ann Lee 2.548 times 6 steps",
            ["2.548 times", "6 steps"],
        ),
        ("2024001 李安 2.548 倍 6 步", ["2.548 倍", "6 步"]),
        ("2024001 about 2.548 step 6", ["about 2.548", "step 6"]),
        ("2024001 \"S = 2.548\" 6", ["S = 2.548", "6"]),
    ] {
        assert_eq!(
            read_class(&sheet(), row, None).unwrap().students[0]
                .answers
                .as_ref()
                .unwrap(),
            &answers
        );
    }
}

#[test]
fn programs_and_links_are_found_in_an_export() {
    let programs = Sheet::from_link("#/exercises?q=gpu-reverse+omega-blocking").unwrap();
    let program = "// a, b; \"c\"\n\tif (i < n) y[i] = x[n - 1 - i];\n}";
    let rows = format!(
        "Timestamp,Student ID,Your kernel,Does it?\n9:05,2024001,\"{}\",Y",
        program.replace('"', "\"\"")
    );
    assert_eq!(
        read_class(&programs, &rows, None).unwrap().students[0].answers,
        Some(vec![program.into(), "Y".into()])
    );
    let rows = format!(
        "ID,Start time,Name,Student ID,Your link\n1,10/8/24 9:05,Ann,2024001,https://example.org/{SHEET}&seed=2024001&a2=6\n\
         2,10/8/24 9:06,Bo,2024002,I forgot"
    );
    let students = read_class(&sheet(), &rows, None).unwrap().students;
    assert_eq!(
        (&*students[0].name, &students[0].note, &students[1].answers),
        ("Ann 2024001", &None, &None)
    );
}

#[test]
fn a_number_with_a_digit_missing_gets_a_note() {
    let rows: String = ["2024001", "2024002", "202403", "2024004", "2024005"]
        .map(|id| format!("{id},1,1\n"))
        .concat();
    let students = read_class(&sheet(), &rows, None).unwrap().students;
    assert!(
        students
            .iter()
            .map(|student| student.note.is_some())
            .eq([false, false, true, false, false])
    );
}

#[test]
fn numbers_that_only_count_the_rows_get_a_note_and_a_closing_line_is_no_student() {
    let class = read_class(
        &sheet(),
        "ID,Name,Q1,Q2\n1,Ann,2,2\n2,Bo,2,2\nExported on 8 October 2024",
        None,
    )
    .unwrap();
    assert_eq!((class.students.len(), class.skipped.len()), (2, 1));
    assert!(english(class.students[0].note.as_ref().unwrap()).contains("1, 2, 3"));
}

#[test]
fn answers_that_a_student_numbered_go_to_their_questions() {
    let student = read_class(&sheet(), "2024001, Q2: 6, Q1: 2.548", None)
        .unwrap()
        .students
        .remove(0);
    assert_eq!(student.answers.unwrap(), ["Q1: 2.548", "Q2: 6"]);
}

#[test]
fn a_number_with_spaces_for_thousands_stays_one_cell() {
    let student = read_class(&sheet(), "2 024 001;Ann Lee;2,548;6", None)
        .unwrap()
        .students
        .remove(0);
    assert_eq!(student.seed, "2024001");
    assert_eq!(student.answers.unwrap(), ["2,548", "6"]);
}

#[test]
fn the_seed_is_the_number_without_the_name() {
    let typed = "2024001¦ ２０２４００１ ¦2024001李安¦李安 2024001¦Ann Lee (2024001)¦2024001_Ann¦Lee-2024001¦2024001Ann¦\
        学号：2024001¦'2024001¦\u{202D}2024001\u{202C}¦2024001 3班¦计科2101 2024001¦2,024,001¦2024001@example.org";
    for text in typed.split('¦') {
        assert_eq!(seed_of(text), "2024001", "{text}");
    }
    for whole in [
        "PB2024001",
        "Pb2024001",
        "A0123456X",
        "007",
        "CS-2024-001",
        "21/U/1234",
        "week 3",
        "张三",
        "2024001 2024002",
    ] {
        assert_eq!(seed_of(whole), whole);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn any_rows_and_any_choice_give_each_student_every_answer_or_a_note(
        rows in "(ID|学号|Name|Q1|第2题|答案|得分|Ann|李安|3班|2024001|2\\.5|6|round|#/exercises\\?|[ \t\n,,;|，：、\"'=(\\[é-]){0,40}",
        student in proptest::option::of(1..5_usize),
        answers in proptest::option::of(proptest::collection::vec(1..6_usize, 2)),
    ) {
        let answers = answers.map(|all| all.into_iter().map(ColumnName::Number).collect());
        let choice = Choice { student: student.map(ColumnName::Number), answers };
        let class = ClassTable::read(&sheet(), &rows, None, &choice).and_then(ClassTable::into_class);
        for student in class.unwrap_or_default().students {
            let is_placed = |answers: Vec<String>| answers.len() == 2 && !student.seed.is_empty();
            prop_assert!(student.answers.clone().map_or(student.note.is_some(), is_placed));
        }
    }
}
