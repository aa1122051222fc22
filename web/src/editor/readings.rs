//! The values that the editor shows for the names in one file.

use crate::app::App;
use crate::panels::equation;
use serde::Serialize;

/// The `Reading` of hover.ts.
#[derive(PartialEq, Serialize)]
pub struct Reading {
    name: String,
    text: String,
    line: u32,
    column: u32,
}

/// There are none unless the frame is that of the text in the editor.
pub fn of(app: &App, file: Option<&str>) -> Vec<Reading> {
    let mut readings = Vec::new();
    if let Some(frame) = app.driver.drawn_frame()
        && app.driver.findings_are_fresh()
    {
        for reading in &frame.readings {
            if reading.file.as_deref() == file {
                readings.push(Reading {
                    name: reading.name.clone(),
                    text: equation(&reading.name, &app.words.text(&reading.value)),
                    line: reading.place.map_or(0, |place| place.line),
                    column: reading.place.map_or(0, |place| place.column),
                });
            }
        }
    }
    readings
}
