//! How a lab runs. How it is drawn is a matter for [`View`](crate::View).

use lockstep_parts::Machine;
use lockstep_protocol::{Diagnostic, Figure, Refusal};
use serde_json::Value;

/// Builds a lab's machine, and reads the results from it.
pub trait Model: Sized + 'static {
    type Config;
    type Machine: Machine;

    /// This is called only if every field is valid. Slow results may be taken over from `previous`.
    fn build(config: Self::Config, previous: Option<&Self>) -> Result<Self, Refusal>;

    /// Does a little of any slow analysis. Returns the share done, or `None` when there is no more.
    fn prepare(&mut self) -> Option<f32> {
        None
    }

    /// The machine before its first step.
    fn start(&self) -> Self::Machine;

    /// What this run is compared with a pinned one by. The first figure that both have gives the
    /// ratio. It is not asked of a run that ended in a fault.
    fn figures(&self, end: &Self::Machine) -> Vec<Figure>;

    /// The API's `results`.
    fn results(&self, end: &Self::Machine) -> Value;

    /// Problems that did not halt the run. An error among them makes the API's status `fault`.
    fn reports(&self, _end: &Self::Machine) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// What went wrong, if that is why the machine halted.
    fn fault(&self, _end: &Self::Machine) -> Option<Diagnostic> {
        None
    }

    fn stdout(&self, _end: &Self::Machine) -> String {
        String::new()
    }

    /// Returns the warnings for the API. A reader of the page learns the same from the panels.
    fn warnings(&self) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// A JSON object, for [`Model::results`]. It makes far less code than `json!`.
pub fn object(entries: Vec<(&str, Value)>) -> Value {
    let mut object = serde_json::Map::new();
    for (key, value) in entries {
        object.insert(key.to_owned(), value);
    }
    Value::Object(object)
}
