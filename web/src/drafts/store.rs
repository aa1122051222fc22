//! Where drafts are kept.

use super::Draft;
use crate::host;

pub trait Store {
    fn load(&self, lab: &str) -> Vec<Draft>;
    /// Returns false unless the draft has been written, and will outlast the page.
    fn save(&mut self, lab: &str, draft: &Draft) -> bool;
    fn delete(&mut self, lab: &str, id: &str);
    /// The time, in milliseconds since 1970.
    fn now(&self) -> f64;
}

/// The browser's local storage.
#[derive(Default)]
pub struct Browser;

impl Store for Browser {
    fn load(&self, lab: &str) -> Vec<Draft> {
        let stored = host::list_drafts(lab).into_iter();
        stored
            .filter_map(|draft| serde_wasm_bindgen::from_value(draft).ok())
            .collect()
    }

    fn save(&mut self, lab: &str, draft: &Draft) -> bool {
        serde_wasm_bindgen::to_value(draft).is_ok_and(|draft| host::keep_draft(lab, draft))
    }

    fn delete(&mut self, lab: &str, id: &str) {
        host::delete_draft(lab, id);
    }

    fn now(&self) -> f64 {
        js_sys::Date::now()
    }
}
