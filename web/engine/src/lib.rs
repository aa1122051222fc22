//! The core as a WebAssembly module. It touches no DOM, so it runs in a worker and in Node.

use lockstep_lab::{Labs, Params, Status};
use lockstep_protocol::{Catalog, Diagnostic, Severity};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cell::Cell;
use wasm_bindgen::prelude::*;

thread_local! {
    static LABS: Cell<Labs> = const { Cell::new(&[]) };
}

/// Each engine's `main` names its labs here. It runs when the module is instantiated.
pub fn serve(labs: Labs) {
    LABS.set(labs);
}

/// Says whether `milliseconds` from now are still running.
fn deadline(milliseconds: f64) -> impl FnMut() -> bool {
    let end = js_sys::Date::now() + milliseconds;
    move || {
        #[cfg(target_arch = "wasm32")]
        grow_ahead();
        js_sys::Date::now() < end
    }
}

/// The allocator grows the memory 64 KB at a time, and each time costs the more the larger it is. So once it has
/// begun to, this takes a large piece and gives it back.
#[cfg(target_arch = "wasm32")]
fn grow_ahead() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    static PAGES: AtomicUsize = AtomicUsize::new(256);
    let pages = || std::arch::wasm32::memory_size(0);
    if pages() > PAGES.load(Relaxed) {
        let mut room = Vec::<u8>::new();
        if room.try_reserve((pages() / 2).min(1024) << 16).is_ok() {
            std::hint::black_box(room);
        }
        PAGES.store(pages(), Relaxed);
    }
}

/// Serves the page. Requests and replies are in the protocol's wire format.
#[wasm_bindgen]
pub struct Session(lockstep_lab::Session);

#[wasm_bindgen]
impl Session {
    pub fn open() -> Self {
        Self(lockstep_lab::Session::new(LABS.get()))
    }

    pub fn handle(&mut self, request: &[u8], milliseconds: f64) -> Option<Vec<u8>> {
        let reply = self.0.handle(
            lockstep_protocol::wire::decode(request)?,
            &mut deadline(milliseconds),
        );
        Some(lockstep_protocol::wire::encode(&reply))
    }
}

/// The templates of one language.
#[wasm_bindgen]
pub struct Messages(Catalog);

#[wasm_bindgen]
impl Messages {
    #[wasm_bindgen(constructor)]
    pub fn new(templates: JsValue) -> Result<Self, JsValue> {
        Ok(Self(serde_wasm_bindgen::from_value(templates)?))
    }
}

/// A link, or a config as pairs of texts.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Input {
    Link(String),
    Pairs(Vec<(String, String)>),
}

#[wasm_bindgen]
pub struct Config(Params);

#[wasm_bindgen]
impl Config {
    #[wasm_bindgen(constructor)]
    pub fn new(input: JsValue) -> Result<Self, JsValue> {
        Ok(Self(match serde_wasm_bindgen::from_value(input)? {
            Input::Link(link) => Params::from_link(&link),
            Input::Pairs(pairs) => Params::from_pairs(pairs),
        }))
    }

    /// The language that messages should be in.
    pub fn language(&self) -> String {
        self.0.language().to_owned()
    }

    pub fn link(self, messages: &Messages) -> Result<String, JsError> {
        lockstep_lab::spell_out(LABS.get(), self.0).map_err(|faults| {
            JsError::new(
                &faults
                    .iter()
                    .map(|fault| messages.0.text(&fault.message))
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        })
    }

    pub fn start(self, max_steps: f64) -> Job {
        Job(lockstep_lab::Job::new(LABS.get(), self.0, max_steps as u64))
    }
}

/// A JavaScript number cannot hold every whole number past 2⁵³, so those become text.
fn spell_out_large(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(spell_out_large),
        Value::Object(entries) => entries.values_mut().for_each(spell_out_large),
        Value::Number(number) => {
            let negative = number
                .as_i64()
                .filter(|&whole| whole < 0)
                .map(i64::unsigned_abs);
            if let Some(size @ 0x20_0000_0000_0000..) = negative.or(number.as_u64()) {
                *value = Value::String(
                    [if negative.is_some() { "-" } else { "" }, &size.to_string()].concat(),
                );
            }
        }
        _ => {}
    }
}

#[wasm_bindgen]
pub struct Job(lockstep_lab::Job);

#[derive(Serialize)]
struct Report<'a, Results> {
    status: Status,
    steps: f64,
    stdout: &'a str,
    diagnostics: Vec<Worded<'a>>,
    results: Results,
}

#[derive(Serialize)]
struct Worded<'a> {
    code: &'a str,
    severity: Severity,
    message: String,
    parameter: Option<&'a str>,
    file: Option<&'a str>,
    line: Option<u32>,
    column: Option<u32>,
}

impl<'a> Worded<'a> {
    fn new(diagnostic: &'a Diagnostic, catalog: &Catalog) -> Self {
        let (line, column) = diagnostic.place.unzip();
        let Diagnostic {
            code,
            severity,
            message,
            field,
            file,
            ..
        } = diagnostic;
        Self {
            code,
            severity: *severity,
            message: catalog.text(message),
            parameter: field.as_deref(),
            file: file.as_deref(),
            line,
            column,
        }
    }
}

#[wasm_bindgen]
impl Job {
    /// True once the run is over.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        self.0.advance(&mut deadline(milliseconds))
    }

    /// Each sentence ends in a line break.
    pub fn working(&self, panel: &str, messages: &Messages) -> String {
        let mut lines = String::new();
        for sentence in &self.0.working(panel) {
            lines += &messages.0.text(sentence);
            lines += "\n";
        }
        lines
    }

    pub fn finish(self, messages: &Messages) -> Result<JsValue, JsValue> {
        let mut report = self.0.finish();
        spell_out_large(&mut report.results);
        let worded = Report {
            status: report.status,
            steps: report.steps as f64,
            stdout: &report.stdout,
            diagnostics: report
                .diagnostics
                .iter()
                .map(|diagnostic| Worded::new(diagnostic, &messages.0))
                .collect(),
            results: &report.results,
        };
        Ok(worded.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
    }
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
