//! Random lists, matrices and tables, written in every form: each is read as itself, or is refused.

use super::*;
use proptest::collection::vec;
use proptest::prelude::*;

/// How a number is written: its mark for thousands, its decimal mark and its minus sign.
const NOTATIONS: [[&str; 3]; 8] = [
    ["", ".", "-"],
    ["", ".", "−"],
    ["", ".", "‐"],
    [",", ".", "-"],
    ["\u{a0}", ".", "–"],
    ["\u{202f}", ",", "-"],
    ["'", ".", "-"],
    ["", ",", "-"],
];

fn spelled(hundredths: i64, [thousands, point, minus]: [&str; 3]) -> String {
    let whole = hundredths.abs() / 100;
    let fraction = hundredths.abs() % 100;
    let sign = if hundredths < 0 { minus } else { "" };
    let whole = if whole < 1000 {
        whole.to_string()
    } else {
        format!("{}{thousands}{:03}", whole / 1000, whole % 1000)
    };
    if fraction == 0 {
        format!("{sign}{whole}")
    } else {
        format!("{sign}{whole}{point}{fraction:02}")
    }
}

/// The rows as a spreadsheet, a web page or a Markdown file would have them.
fn laid_out(rows: &[Vec<String>], layout: usize) -> String {
    let quoted = |cell: &String| {
        if cell.contains(',') || layout == 1 {
            format!("\"{cell}\"")
        } else {
            cell.clone()
        }
    };
    let line = |cells: &Vec<String>| match layout {
        0 | 1 => cells.iter().map(quoted).collect::<Vec<_>>().join(","),
        2 => cells.join("\t"),
        3 => format!("\t{}\t", cells.join("\t")),
        4 => cells.join(";"),
        _ => format!("| {} |", cells.join(" | ")),
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The text as an editor or an input method would leave it.
fn saved(text: &str, way: usize) -> String {
    let widened = |mark: char| {
        if mark.is_ascii_graphic() {
            char::from_u32(mark as u32 + 0xFEE0).unwrap()
        } else {
            mark
        }
    };
    match way {
        0 => format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
        1 => text.replace('\n', "\n\n"),
        2 => text.chars().map(widened).collect(),
        3 => format!("Results of week 3\n{text}"),
        4 => format!("\u{200e}{}", text.replace('\n', "\u{200f}\r")),
        _ => text.to_owned(),
    }
}

fn amounts() -> impl Strategy<Value = i64> + Clone {
    prop_oneof![
        (-99..1000_i64).prop_map(|whole| whole * 100),
        (1000..999_999_i64).prop_map(|whole| whole * 100),
        -999_999..9_999_999_i64
    ]
}

fn list_forms(cells: &[String]) -> Vec<String> {
    const NAMES: [&str; 6] = ["Alice", "李安", "Y Chen", "Bob", "张三", "Dee"];
    let each = |line: &dyn Fn(usize, &String) -> String| {
        cells
            .iter()
            .enumerate()
            .map(|(index, cell)| line(index, cell))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let mut forms = Vec::from([" ", "\n", "\t", ", ", "; "].map(|gap| cells.join(gap)));
    forms.extend([
        format!("Scores: {}", cells.join("\n")),
        format!("a = [{}]", cells.join(", ")),
        each(&|index, cell| format!("{}. {cell}", index + 1)),
        each(&|index, cell| format!("({}) {cell}", index + 1)),
        each(&|index, cell| format!("A{}: {cell}", index + 1)),
        each(&|index, cell| format!("{} {cell}", NAMES[index])),
    ]);
    for layout in 0..6 {
        for key in ["id", "name"] {
            let name = |index: usize| {
                if key == "id" {
                    (index + 1).to_string()
                } else {
                    NAMES[index].to_owned()
                }
            };
            let mut rows = vec![vec![key.to_owned(), "value".to_owned()]];
            rows.extend(
                cells
                    .iter()
                    .enumerate()
                    .map(|(index, cell)| vec![name(index), cell.clone()]),
            );
            forms.push(laid_out(&rows, layout));
            rows.push(vec!["Total".to_owned(), "7".to_owned()]);
            forms.push(laid_out(&rows, layout));
        }
    }
    forms
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_list_in_any_form_is_itself_or_is_refused(amounts in vec(amounts(), 2..7), notation in 0..NOTATIONS.len(), way in 0..6_usize) {
        let cells: Vec<String> = amounts.iter().map(|&amount| spelled(amount, NOTATIONS[notation])).collect();
        let expected: Vec<f64> = amounts.iter().map(|&amount| amount as f64 / 100.0).collect();
        for form in list_forms(&cells) {
            let text = saved(&form, way);
            match read(&text) {
                Ok(values) => prop_assert_eq!(&values, &expected, "{:?}", text),
                Err(message) => prop_assert!(notation > 2 && notation != 6 && message.contains("could"), "{:?}: {}", text, message),
            }
        }
    }

    #[test]
    fn a_matrix_in_any_form_is_itself_or_is_refused(amounts in vec(vec(amounts(), 3), 2..4), notation in 0..NOTATIONS.len(), way in 0..6_usize, layout in 0..6_usize, margins in 0..3_usize) {
        let mut rows: Vec<Vec<String>> = amounts.iter().map(|row| row.iter().map(|&amount| spelled(amount, NOTATIONS[notation])).collect()).collect();
        if margins > 0 {
            rows.insert(0, ["left", "middle", "right"].map(String::from).into());
        }
        if margins > 1 {
            for (row, name) in rows.iter_mut().zip(["id", "1", "2", "3"]) {
                row.insert(0, name.to_owned());
            }
        }
        let text = saved(&laid_out(&rows, layout), way);
        match typed::matrix(&text, 8) {
            Ok(matrix) => {
                let hundredths = |row: &Vec<typed::Entry>| row.iter().map(|entry| (entry.factor * 100.0).round() as i64).collect();
                prop_assert_eq!(matrix.value.rows.iter().map(hundredths).collect::<Vec<Vec<_>>>(), amounts, "{:?}", text);
            }
            Err(fault) => prop_assert!(notation > 2 && fault.code == "ambiguous", "{:?}: {}", text, CATALOGS[0].text(&fault.message)),
        }
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_table_in_any_form_is_itself_or_is_refused(amounts in vec([100..999_999_i64, 100..999_999], 2..4), notation in 0..NOTATIONS.len(), way in 0..6_usize, layout in 0..6_usize, has_margins: bool) {
        let rows = |notation| -> Vec<Vec<String>> {
            let job = |&[data, work]: &[i64; 2]| vec!["web sort".to_owned(), spelled(data, notation), spelled(work, notation), "A".to_owned()];
            amounts.iter().map(job).collect()
        };
        let expected = results(grid_of(&laid_out(&rows(NOTATIONS[0]), 0)));
        let mut rows = rows(NOTATIONS[notation]);
        if has_margins {
            rows.insert(0, ["Job", "Data", "Work", "Home"].map(String::from).into());
            rows.push(["Total", "7", "8", ""].map(String::from).into());
        }
        let text = saved(&laid_out(&rows, layout), way);
        let report = run(&grid_of(&text));
        match report.status {
            Status::Finished => prop_assert_eq!(report.results, expected, "{:?}", text),
            _ => prop_assert!(notation > 2 && complaints(&report).contains("ambiguous"), "{:?}: {}", text, complaints(&report)),
        }
    }

    /// `list` has a quick way through plain numbers, which `list_of` never takes.
    #[test]
    fn plain_numbers_are_read_alike_the_quick_way(rows in vec(vec(prop::sample::select(&["0", "1", "2", "3", "12", "500", "750", "-4", "2.5", "0.050", "050", "7."][..]), 1..4), 1..5)) {
        for heading in ["", "Exam marks\n", "NaN\n", "成绩\n", "id,value\n", "id\tvalue\r\n"] {
            for gap in [" ", "\t", ",", ", ", ";", "; "] {
                for end in ["\n", "\r\n", ",\n", " \n "] {
                    let text = heading.to_owned() + &rows.iter().map(|row| row.join(gap)).collect::<Vec<_>>().join(end);
                    let outcome = |read: Result<typed::Read<typed::List>, _>| {
                        let read = read.ok()?;
                        let notes: Vec<String> = read.reading.notes().iter().map(|note| CATALOGS[0].text(note)).collect();
                        Some((read.value.values, read.value.width, notes, read.reading.warnings().len()))
                    };
                    prop_assert_eq!(outcome(typed::list(&text, 99)), outcome(typed::list_of(&text, 99, &typed::number)), "{:?}", text);
                }
            }
        }
    }

    /// Whatever is typed, a reader answers.
    #[test]
    fn no_text_trips_a_reader(pieces in vec(prop::sample::select(&["1", "20", "000", "5.", ",", ";", " ", "\n", "\t", "\u{a0}", "、", ":", "=", "(", ")", "[", "]", "\"", "'", "-", "#", "/", "|", "id", "值", "total", "X", ".", "ns", "→", "$"][..]), 0..24)) {
        let text = pieces.concat();
        for config in [
            sum(&text),
            grid_of(&text),
            json!({"lab": "sort", "values": text}),
            json!({"lab": "systolic", "a": text, "x": text}),
            json!({"lab": "multistage", "permutation": text}),
            json!({"lab": "pipeline", "stages": text, "names": text, "tasks": 1}),
            json!({"lab": "pipeline", "mode": "reservation", "table": text}),
            json!({"lab": "pipeline", "mode": "multifunction", "add": text}),
        ] {
            let report = run(&config);
            prop_assert!(report.status == Status::Finished || !report.diagnostics.is_empty());
        }
    }
}
