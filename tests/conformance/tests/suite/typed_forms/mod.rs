//! Lists, matrices and tables in the forms that people type, paste and save.

mod properties;

use lockstep_conformance::*;
use lockstep_core::Status;
use lockstep_typed as typed;
use serde_json::{Value, json};

/// The values, or the message.
fn read(text: &str) -> Result<Vec<f64>, String> {
    typed::numbers(text, 1000).map_err(|fault| CATALOGS[0].text(&fault.message))
}

fn sum(values: &str) -> Value {
    json!({"lab": "speedup", "model": "sum", "values": values})
}

fn notes(page: &Page, key: &str) -> String {
    let field = page
        .form
        .fields
        .iter()
        .find(|field| field.key == key)
        .unwrap();
    field
        .notes
        .iter()
        .map(|note| CATALOGS[0].text(note))
        .collect::<Vec<_>>()
        .join("\n")
}

#[track_caller]
fn assert_all_read(texts: &[&str], expected: &[f64]) {
    let is_misread = |text: &&&str| read(text).as_deref() != Ok(expected);
    let misread: Vec<String> = texts
        .iter()
        .filter(is_misread)
        .map(|text| format!("{text:?}: {:?}", read(text)))
        .collect();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn ordinary_lists_are_summed_with_no_complaint() {
    for (values, result) in [
        ("Scores: 900\n5\n77\n3", 985.0),
        ("‐2\n1\n3", 2.0),
        ("1\u{a0}000\n2\u{a0}500", 3500.0),
        ("1. 10\n2. 20\n3. 30", 60.0),
        ("id,value\n1,10\n2,20\n3,30", 60.0),
        ("1 2\n3 4\n5 6", 21.0),
    ] {
        let report = run(&sum(values));
        assert_eq!(
            (&report.results["result"], complaints(&report)),
            (&json!(result), String::new()),
            "{values}"
        );
    }
}

#[test]
fn labels_and_numbering_are_no_values() {
    assert_all_read(
        &[
            "Scores: 90 85 77",
            "Scores 90 85 77",
            "Scores 90, 85, 77",
            "成绩：90，85，77。",
            "成绩90、85、77",
            "Week 3: 90 85 77",
            "Week 3 90 85 77",
            "3 values: 90, 85 and 77",
            "a = [90, 85, 77]",
            "int a[3] = {90, 85, 77};",
            "float a[] = {90.0f, 85.0f, 77.0f}; // 3 marks",
            "x = np.array([90., 85., 77.], dtype=float32)",
            "marks <- c(90, 85, 77)",
            "std::vector<int> v = {90, 85, 77};",
            "=\"90\",=\"85\",=\"77\"",
            "Test 1: 90\n85\n77",
            "Student ID: 2024001\n90 85 77",
            "IF: 90\nID: 85\nEX: 77",
            "IF ID EX\n90 85 77",
            "Room 101\t90\nRoom 107\t85\nRoom 103\t77",
            "[1] 90 85\n[3] 77",
            "a[0] = 90; a[1] = 85; a[2] = 77;",
            "c[0] = 90\nc[1] = 85\nc[2] = 77",
            "x(1) = 90\nx(2) = 85\nx(3) = 77",
            "A1: 90\nA2: 85\nA3: 77",
            "x1=90 x2=85 x3=77",
            "PE0 90\nPE1 85\nPE2 77",
            "Day 1: 90\nDay 2: 85\nDay 3: 77",
            "Week 1: 90\nWeek 2: 85\nWeek 3: 77",
            "Row 1: 90 85\nRow 2: 77",
            "Student 1 90\nStudent 2 85\nStudent 3 77",
            "张三 90\n李四 85\n王五 77",
            "张三90 李四85 王五77",
            "张三：90分\n李四：85分\n王五：77分",
            "第1组 90\n第2组 85\n第3组 77",
            "学生1，90\n学生2，85\n学生3，77",
            "Li An,90\nY Chen,85\n\"Smith, J\",77",
            "Alice 90, Bob 85, Carol 77",
            "90 Alice\n85 Bob\n77 Carol",
            "2024001 张三 90\n2024007 李四 85\n2024003 王五 77",
            "2024-03-01,90\n2024-03-02,85\n2024-03-03,77",
            "08:00 90\n09:00 85\n10:00 77",
            "{\"a\": 90, \"b\": 85, \"c\": 77}",
            "{0: 90, 1: 85, 2: 77}",
            "[{\"id\": 1, \"value\": 90},\n{\"id\": 2, \"value\": 85},\n{\"id\": 3, \"value\": 77}]",
            "1. 90\n2. 85\n3. 77",
            "1.\t90\n2.\t85\n3.\t77",
            "1. 90  2. 85  3. 77",
            "1) 90\n2) 85\n3) 77",
            "(1) 90 (2) 85 (3) 77",
            "（1）90\n（2）85\n（3）77",
            "1、90\n2、85\n3、77",
            "1：90\n2：85\n3：77",
            "0: 90\n1: 85\n2: 77",
            "#1 90\n#2 85\n#3 77",
            "① 90\n② 85\n③ 77",
            "- 90\n- 85\n- 77",
            "* 90\n* 85\n* 77",
            "• 90\n• 85\n• 77",
            "1. Alice 90\n2. Bob 85\n3. Carol 77",
            "90 kg\n85 kg\n77 kg",
            "$90, $85, $77",
            "n = 3\n90 85 77",
            "n = 3; a = [90, 85, 77]",
            "n=3, 90 85 77",
            "size: 90, 85, 77",
            "3个数：90 85 77",
            "90、85和77",
            "⟨90, 85, 77⟩",
            "1\t90\n2\t85\n3\t77",
            "1, 90\n2, 85\n3, 77",
            "   mark\n0    90\n1    85\n2    77",
            "处理器 数据\n4 90\n7 85\n2 77",
            "\u{200e}90\u{200e}\n8\u{200b}5\n\u{202a}77\u{202c}",
            "0    90\n1    85\n2    77\nName: mark, dtype: int64",
        ],
        &[90.0, 85.0, 77.0],
    );
}

#[test]
fn one_column_of_a_table_is_the_list() {
    assert_all_read(&["value,weight\n1,5\n2,7\n3,9"], &[1.0, 2.0, 3.0]);
    assert_all_read(
        &[
            "id,value\r\n1,90\r\n2,85\r\n3,77\r\n",
            "id, value\n7, 90\n3, 85\n9, 77",
            "id value\n1 90\n2 85\n3 77",
            "Student ID  Mark\n2024001  90\n2024005  85\n2024003  77",
            "name,value\nAlice,90\nStudent 2,85\nCarol,77",
            "value,name\n90,Alice\n85,Bob\n77,Carol",
            "\"id\",\"value\"\n\"1\",\"90\"\n\"2\",\"85\"\n\"3\",\"77\"",
            "sep=;\nid;value\n1;90\n;\n2;85\n3;77",
            ",mark\n0,90\n1,85\n2,77",
            "Year\tSales\n2021\t90\n2022\t85\n2023\t77",
            "name,2024\nAlice,90\nBob,85\nCarol,77",
            "name,age,score\nAlice,20,90\nBob,21,85\nCarol,19,77",
            "Class 3 marks\t\t\n\t\t\n学号\t姓名\t成绩\n2024001\t张三\t90\n2024002\t李四\t85\n2024003\t王五\t77\n合计\t\t252",
            "\tname\tmark\n\tAlice\t90\n\tBob\t85\n\tCarol\t77\n\t\t252",
            "| # | Name | Mark |\n|--:|:--|--:|\n| 1 | Alice | 90 |\n| 2 | Bob | 85 |\n| 3 | Carol | 77 |\n| | **Total** | 252 |",
            "序号，数值\n１，９０\n２，８５\n３，７７",
            "id,value\n1,90\n2,\n3,85\n4,77",
            "id\t1\t2\t3\nvalue\t90\t85\t77",
            "姓名 张三 李四 王五\n成绩 90 85 77",
            "item,cost\nTable,90\nSet,85\nPage,77",
            "a,b,c\n90,85,77",
            "Marks 2024\nAlice 90\nBob 85\nCarol 77\nAverage 84",
            "Week 3\nname score\nAlice 90\nBob 85\nCarol 77",
            "Date: 2024-03-01\nWeek: 3\n90\n85\n77\nTotal: 252",
            "2024年成绩\n90\n85\n77",
            "90 85 77 total: 252",
        ],
        &[90.0, 85.0, 77.0],
    );
}

#[test]
fn marks_within_numbers_are_read_where_the_text_shows_what_they_are() {
    assert_all_read(
        &[
            "1,000 12,500 950",
            "1,000\n12,500\n950",
            "1,000, 12,500, 950",
            "$1,000\n$12,500\n$950",
            "1，000\n12，500\n950",
            "1 000\n12 500\n950",
            "1\u{202f}000 12\u{202f}500 950",
            "1\u{2009}000; 12\u{2009}500; 950",
            "1'000 12’500 950",
            "1_000, 12_500, 950",
            "name,pay\nA,\"1,000\"\nB,\"12,500\"\nC,950",
            "Rent\t1,000\nCar\t12,500\nFood\t950",
            "1. 1,000\n2. 12,500\n3. 950",
        ],
        &[1000.0, 12_500.0, 950.0],
    );
    assert_all_read(
        &[
            "1,234\n950\n5,678",
            "1,234\t950\t5,678",
            "1\u{a0}234\n950\n5\u{a0}678",
        ],
        &[1234.0, 950.0, 5678.0],
    );
    assert_all_read(
        &[
            "1,5\t2\t−3,25",
            "1,5; 2; ‑3,25",
            "1,5\n2\n–3,25",
            "\"1,5\",\"2\",\"-3,25\"",
            "id;value\n1;1,5\n2;2\n3;-3,25",
            "a;1,5\nb;2\nc;-3,25",
        ],
        &[1.5, 2.0, -3.25],
    );
}

#[test]
fn plain_numbers_are_all_values() {
    assert_all_read(
        &[
            "100,200,300,400",
            "100 200\n300 400",
            "100, 200\n300, 400",
            "100\u{a0}200\u{a0}300\u{a0}400",
            "100\t200\n300\t400",
            "Exam marks\n100 200\n300 400",
            "my data\n100 200\n300 400",
            "c1,c2\n100,200\n300,400",
            "[[100,200],[300,400]]",
            "[100,200;300,400]",
            "[100. 200.\n 300. 400.]",
            "100. 200. 300. 400.",
            "100、200\n300、400",
            "A: 100 200\nB: 300 400",
            "\"100,200,300,400\"",
        ],
        &[100.0, 200.0, 300.0, 400.0],
    );
    assert_all_read(&["001 010 100", "001,010,100"], &[1.0, 10.0, 100.0]);
}

#[test]
fn what_is_ambiguous_is_named_with_its_place() {
    let mut missed = Vec::new();
    for (text, why) in [
        (
            "1,10\n2,20\n3,30",
            "line 1, column 1: “1,10” could be one number or several",
        ),
        ("10,000,20,000", "could be one number or several"),
        ("name,pay\nA,1,000\nB,2,500", "line 2"),
        (
            "name,pay\nA,950\nB,2,500",
            "line 3, column 1: “B,2,500” does not have one cell for each column",
        ),
        (
            "id;value\n1;1,234\n2;5,678",
            "for thousands or for decimals",
        ),
        ("100,200, 300", "could be one number or several"),
        (
            "成绩，单位：元\n1,200\n950\n3,400",
            "line 2, column 1: “1,200” could be one number or several",
        ),
        (
            "Scores 900\n5\n77",
            "could be a title, or a label and the first value",
        ),
        (
            "Mass: 5\n1 2 3",
            "could be a title, or a label and the first value",
        ),
        ("− 2\n− 3", "“− 2” is not a number"),
        ("- 2\n3", "“-” is not a number"),
        ("½ 1", "“½” is not a number"),
        ("张三-90\n李四-85", "is not a number"),
        ("Scores:", "has no value"),
        ("1 000 2 500", "could have spaces for thousands"),
        (
            "120\u{a0}500\n340\u{a0}250",
            "could have spaces for thousands",
        ),
        ("1. 10 20 30", "could be the number of the line"),
        ("x,y\n3,10\n7,20", "“x” and “y” both hold numbers"),
        (
            "name,maths,physics\nA,90,80\nB,70,60",
            "“maths” and “physics” both hold numbers",
        ),
        ("x=1, y=2\nx=3, y=4", "“x” and “y” both hold numbers"),
        ("Alice 90 80\nBob 70 60", "has words and several numbers"),
        (
            "张三 90\n李四 缺考\n王五 77",
            "line 2, column 1: “李四 缺考” has no value",
        ),
        ("Alice 90\nBob 85\n12", "has no name"),
        (
            "id,value\n1,90\n2,N/A\n3,77",
            "line 3, column 3: “N/A” is not a number",
        ),
        ("Scores: 9OO\n5\n77", "“9OO” is not a number"),
        ("n = 4\n1 2 3", "but 3 follow it"),
        ("n = 4; a = [1, 2, 3]", "but 3 follow it"),
        ("2021 90\n2022 85\n2023 70", "or only say which row it is"),
        (
            "2024001\t90\n2024007\t85\n2024013\t70",
            "or only say which row it is",
        ),
        ("1 4\n2 5\n3 6", "or only say which row it is"),
        (
            "weight height\n60 170\n70 180",
            "“weight” and “height” both hold numbers",
        ),
        ("12 500; 13 750; 9 800", "could have spaces for thousands"),
        ("12 500, 13 750", "could have spaces for thousands"),
        ("1 200\n3 400\n950", "could have spaces for thousands"),
        ("3万\n5000", "not in the unit of the first"),
        ("1 2 ... 10", "“...” is not a number"),
        ("1 to 10", "“to” is not a number"),
        ("1-3 5", "“1-3” is not a number"),
        ("5\n- 2\n7", "“-” is not a number"),
        ("range(1, 10)", "is not a number"),
        ("√2 3 4", "“√2” is not a number"),
        ("1 + 2 = 3", "is not a number"),
        ("9007199254740993 1", "more digits than can be held"),
    ] {
        if !read(text).is_err_and(|message| message.contains(why)) {
            missed.push(format!("{text:?}: {:?}", read(text)));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn the_field_says_what_was_read_and_the_report_what_was_passed_over() {
    let mut page = Page::at("#/speedup");
    page.edit("values", "Marks\nname,score\nAlice,90\nBob,85\nTotal,175");
    assert_eq!(
        notes(&page, "values"),
        "Read 2 values from the column “score”: 90  85\nPassed over “Marks”."
    );
    assert!(page.frame.is_some());
    assert_worded(&page);
    page.edit("values", "1 2 x");
    assert_eq!(notes(&page, "values"), "");

    for (values, warning) in [
        (
            "name,score\nAlice,90\nBob,85\nTotal,175",
            "“Total,175” was passed over",
        ),
        ("Week 3\n10\n20", "“Week 3” was passed over"),
        ("3\n10 20 30", "the 3 on the first line was read as a value"),
        ("10\n# 15\n20", "“# 15” was passed over"),
        (
            "name,score\nAlice,90\nBob,\nCarol,77",
            "“Bob,” was passed over",
        ),
        (
            "1\t10\n2\t20\n3\t30",
            "the first column was taken for the numbers of the rows",
        ),
    ] {
        let report = run(&sum(values));
        assert_eq!(report.status, Status::Finished);
        assert!(
            complaints(&report).contains(warning),
            "{}",
            complaints(&report)
        );
    }
}

#[test]
fn a_first_column_that_counts_is_values_only_in_a_mesh() {
    assert_all_read(&["1 100\n2 250\n3 175"], &[100.0, 250.0, 175.0]);
    let mesh = results(json!({"lab": "sort", "algorithm": "mesh", "values": "1 8\n2 7\n3 6\n4 5"}));
    assert_eq!(
        mesh["output"],
        json!([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0])
    );
}

#[test]
fn one_number_may_have_a_decimal_comma_or_a_raised_power() {
    for text in ["0,05", "0，050", "5,0 %", "5×10⁻²"] {
        let config = json!({"lab": "speedup", "model": "amdahl", "processors": "2¹⁰", "serial_fraction": text});
        let speedup = results(config)["speedup"].as_f64().unwrap();
        assert!(
            (speedup - 1.0 / (0.05 + 0.95 / 1024.0)).abs() < 1e-9,
            "{text}"
        );
    }
    assert_eq!(
        ["1,050", "7²", "1,2,3", "1,0000"].map(typed::number),
        [Some(1050.0), None, None, None]
    );
    assert_all_read(&["10% 20%", "10 % 20 %"], &[0.1, 0.2]);
}

#[test]
fn a_long_table_is_read_in_one_go() {
    let rows: String = (1..=100_000)
        .map(|row| format!("{row}. n{row}: 1,000\n"))
        .collect();
    assert_eq!(
        typed::numbers(&rows, 1 << 20).unwrap(),
        vec![1000.0; 100_000]
    );
    let labels: String = (1..=50_000).map(|row| format!("x{row} = 2, ")).collect();
    assert_eq!(typed::numbers(&labels, 1 << 20).unwrap(), vec![2.0; 50_000]);
}

fn product_with_identity(a: &str, columns: usize) -> Value {
    let row = |row| {
        (0..columns)
            .map(|column| u8::from(row == column))
            .collect::<Vec<_>>()
    };
    json!({"lab": "systolic", "design": "output-stationary", "a": a, "b": (0..columns).map(row).collect::<Vec<_>>()})
}

#[test]
fn a_matrix_loses_its_numbering_names_and_totals() {
    for text in [
        "1. 1000 -2\n2. 3 4",
        "r1: 1000 ‐2\nr2: 3 4",
        "A = 1000 -2; 3 4",
        "Row 1 1000 -2\nRow 2 3 4",
        "1\u{a0}000\t-2\n3\t4",
        "1,000\t-2\n3\t4",
        "1'000 -2; 3 4",
        "Alice 1000 -2\nBob 3 4",
        "id,p,q\n7,1000,-2\n9,3,4",
        ",0,1\n0,1000,-2\n1,3,4",
        "      0  1\n0  1000 -2\n1     3  4",
        "     [,1] [,2]\n[1,] 1000   -2\n[2,]    3    4",
        "name\tp\tq\tTotal\nAlice\t1000\t-2\t998\nBob\t3\t4\t7\nTotal\t1003\t2\t1005",
        "\\begin{bmatrix} 1000 & -2 \\\\ 3 & 4 \\end{bmatrix}",
        "⎡1000 −2⎤\n⎣3 4⎦",
    ] {
        assert_eq!(
            results(product_with_identity(text, 2))["output"],
            json!([[1000, -2], [3, 4]]),
            "{text}"
        );
    }
    for x in [
        "id,value\n1,1\n2,2\n3,3",
        "Weights: 1\n2\n3",
        "x1 = 1\nx2 = 2\nx3 = 3",
        "1. 1\n2. 2\n3. 3",
    ] {
        assert_eq!(
            results(json!({"lab": "systolic", "x": x}))["output"],
            json!([14, 32, 50]),
            "{x}"
        );
    }
    assert!(
        complaints(&run(&product_with_identity("Week 3\nA = [1 2; 3 4]", 2)))
            .contains("“Week 3” was passed over")
    );
    assert_eq!(notes(&Page::at("#/systolic"), "a"), "Read a 3 × 3 matrix.");
}

fn grid_of(jobs: &str) -> Value {
    json!({"lab": "cluster", "mode": "grid", "policy": "fastest", "jobs": jobs})
}

#[test]
fn a_table_of_records_loses_its_numbering_and_totals() {
    let expected = results(grid_of("sum, 2000, 120, A\nmean, 50, 600, B"));
    for text in [
        "1. sum 2000 120 A\n2. mean 50 600 B",
        "sum\t2\u{a0}000\t120\tA\u{200e}\nmean\t50\t600\tB\nTotal\t2\u{a0}050\t720\t",
        "No,Job,Data,Work,Home\n1,sum,2'000,120,A\n2,mean,50,600,B",
    ] {
        assert_eq!(results(grid_of(text)), expected, "{text}");
    }
    assert!(
        complaints(&run(&grid_of("sort 2000\nrender 50 600 B")))
            .contains("“sort 2000” was passed over")
    );
}

#[test]
fn values_are_shown_with_the_digits_that_were_typed() {
    let mut page = Page::at("#/sort");
    page.edit("values", "39.904211 39.904989 39.901235");
    assert!(
        page.notes("working")
            .contains("39.901235 39.904211 39.904989")
    );
    assert!(
        serde_json::to_string(&page.findings)
            .unwrap()
            .contains("39.904211 39.904989 39.901235")
    );

    let mut page = Page::at("#/systolic?a=0.1234567+2&x=1+1.000001");
    assert!(
        page.notes("working").contains("y = (2.1234587)"),
        "{}",
        page.notes("working")
    );
    assert!(
        CATALOGS[0]
            .text(&page.seek(1).narration[0])
            .contains("0.1234567 × 1")
    );

    let page = Page::at("#/speedup?model=amdahl&serial_fraction=0.0123456");
    assert!(page.notes("working").contains("0.0123456"));
}

#[test]
fn a_full_width_comma_never_marks_decimals() {
    assert_eq!(read("12，30 -7 5").unwrap(), [12.0, 30.0, -7.0, 5.0]);
}

#[test]
fn a_column_is_named_with_its_brackets() {
    let mut page = Page::at("#/speedup");
    page.edit("values", "id\tTime (s)\n1\t2.5\n2\t4");
    let note = notes(&page, "values");
    assert!(note.contains("“Time (s)”"), "{note}");
}
