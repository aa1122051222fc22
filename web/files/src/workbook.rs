//! A spreadsheet file as text. That is what Microsoft Forms, 学习通 and 问卷星 export.

use calamine::{Data, Reader};
use std::io::Cursor;
use wasm_bindgen::prelude::*;

/// The cells of the first sheet that has any, parted by tabs as if they had been pasted.
#[wasm_bindgen]
pub fn cells(bytes: &[u8]) -> Option<String> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok()?;
    let names = workbook.sheet_names();
    let mut sheets = names
        .iter()
        .filter_map(|name| workbook.worksheet_range(name).ok());
    let sheet = sheets.find(|sheet| !sheet.is_empty())?;
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b'\t')
        .from_writer(Vec::new());
    for row in sheet.rows() {
        writer.write_record(row.iter().map(text)).ok()?;
    }
    String::from_utf8(writer.into_inner().ok()?).ok()
}

fn text(cell: &Data) -> String {
    match cell {
        // As the number that it is stored as, a date could pass for a student's number or an
        // answer.
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        other => other.to_string(),
    }
}
