//! What the JavaScript API calls. It reads a config, and then writes its link or runs it as a job.

use crate::clock::deadline;
use crate::{LABS, report};
use lockstep_lab::Params;
use lockstep_protocol::Catalog;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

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

/// A lab's name and its parameters, not yet checked.
#[wasm_bindgen]
pub struct Config(Params);

#[wasm_bindgen]
impl Config {
    #[wasm_bindgen(constructor)]
    pub fn new(input: JsValue) -> Result<Self, JsValue> {
        let params = match serde_wasm_bindgen::from_value(input)? {
            Input::Link(link) => Params::from_link(&link),
            Input::Pairs(pairs) => Params::from_pairs(pairs),
        };
        Ok(Self(params))
    }

    /// The language that messages should be in.
    pub fn language(&self) -> String {
        self.0.language().to_owned()
    }

    /// The link that opens this config. The error has a line for each fault.
    pub fn link(self, messages: &Messages) -> Result<String, JsError> {
        lockstep_lab::spell_out(LABS.get(), self.0).map_err(|faults| {
            let lines: Vec<String> = faults
                .iter()
                .map(|fault| messages.0.text(&fault.message))
                .collect();
            JsError::new(&lines.join("\n"))
        })
    }

    pub fn start(self, max_steps: f64) -> Job {
        Job(lockstep_lab::Job::new(LABS.get(), self.0, max_steps as u64))
    }
}

/// A run that is not drawn.
#[wasm_bindgen]
pub struct Job(lockstep_lab::Job);

#[wasm_bindgen]
impl Job {
    /// Runs for about `milliseconds`. Returns true once the run is over.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        self.0.advance(&mut deadline(milliseconds))
    }

    /// The sentences of one panel, each followed by a line break.
    pub fn working(&self, panel: &str, messages: &Messages) -> String {
        let mut lines = String::new();
        for sentence in &self.0.working(panel) {
            lines += &messages.0.text(sentence);
            lines += "\n";
        }
        lines
    }

    pub fn finish(self, messages: &Messages) -> Result<JsValue, JsValue> {
        report::to_javascript(self.0.finish(), &messages.0)
    }
}
