//! A job's report, as the object that the JavaScript API returns.

use lockstep_lab::Status;
use lockstep_protocol::{Catalog, Diagnostic, Severity};
use serde::Serialize;
use serde_json::{Number, Value};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

/// JavaScript's `Number.MAX_SAFE_INTEGER`.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

#[derive(Serialize)]
struct WordedReport<'a> {
    status: Status,
    steps: f64,
    stdout: &'a str,
    diagnostics: Vec<WordedDiagnostic<'a>>,
    results: &'a Value,
}

#[derive(Serialize)]
struct WordedDiagnostic<'a> {
    code: &'a str,
    severity: Severity,
    message: String,
    parameter: Option<&'a str>,
    file: Option<&'a str>,
    line: Option<u32>,
    column: Option<u32>,
}

impl<'a> WordedDiagnostic<'a> {
    fn new(diagnostic: &'a Diagnostic, catalog: &Catalog) -> Self {
        Self {
            code: &diagnostic.code,
            severity: diagnostic.severity,
            message: catalog.text(&diagnostic.message),
            parameter: diagnostic.field.as_deref(),
            file: diagnostic.file.as_deref(),
            line: diagnostic.place.map(|place| place.line),
            column: diagnostic.place.map(|place| place.column),
        }
    }
}

/// Converts a report, and puts its diagnostics into the words of `catalog`.
pub fn to_javascript(
    mut report: lockstep_lab::Report,
    catalog: &Catalog,
) -> Result<JsValue, JsValue> {
    spell_out_large(&mut report.results);
    let diagnostics = report
        .diagnostics
        .iter()
        .map(|diagnostic| WordedDiagnostic::new(diagnostic, catalog))
        .collect();
    let worded = WordedReport {
        status: report.status,
        steps: report.steps as f64,
        stdout: &report.stdout,
        diagnostics,
        results: &report.results,
    };
    Ok(worded.serialize(&Serializer::json_compatible())?)
}

/// Turns into text the whole numbers that a JavaScript number might not hold exactly.
fn spell_out_large(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(spell_out_large),
        Value::Object(entries) => entries.values_mut().for_each(spell_out_large),
        Value::Number(number) => {
            if let Some(digits) = digits_if_large(number) {
                *value = Value::String(digits);
            }
        }
        _ => {}
    }
}

fn digits_if_large(number: &Number) -> Option<String> {
    let (sign, magnitude) = match number.as_u64() {
        Some(magnitude) => ("", magnitude),
        None => ("-", number.as_i64()?.unsigned_abs()),
    };
    if magnitude <= MAX_SAFE_INTEGER {
        return None;
    }
    Some(format!("{sign}{magnitude}"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn only_whole_numbers_past_the_safe_range_become_text() {
        let safe = (1_i64 << 53) - 1;
        let mut results = json!({"output": [[safe, -safe, 1e300], [safe + 1, i64::MIN, u64::MAX]]});
        super::spell_out_large(&mut results);
        let large = [
            "9007199254740992",
            "-9223372036854775808",
            "18446744073709551615",
        ];
        assert_eq!(results, json!({"output": [[safe, -safe, 1e300], large]}));
    }
}
