//! Opens the tab that shows an example's point.

use super::CODE_TAB;
use lockstep_protocol::Form;

#[derive(Default)]
pub struct ExampleTab {
    /// The user has asked for an example. Edits that merely amount to one must not move the tab.
    pub is_awaited: bool,
    /// The example that was opened last.
    example: Option<String>,
    /// The tab that it asked for.
    tab: Option<String>,
}

impl ExampleTab {
    /// Takes the form of a link that says where to look, and so is left as it is.
    pub fn of(form: &Form) -> Self {
        let workbench = form.workbench.as_ref();
        Self {
            is_awaited: false,
            example: form.program_example.clone(),
            tab: workbench.and_then(|workbench| workbench.example_tab.clone()),
        }
    }

    /// Moves `linked`, the tab in the link, if the form is of another example. A tab that the user
    /// chose stays unless the example asks for one, and a phone stays on the code.
    pub fn follow(&mut self, form: &Form, linked: &mut Option<String>) {
        let is_another = form.program_example.is_some() && form.program_example != self.example;
        if !self.is_awaited || !is_another {
            return;
        }
        let is_users_choice = *linked != self.tab;
        *self = Self::of(form);
        let is_on_code = linked.as_deref() == Some(CODE_TAB);
        if !is_on_code && (self.tab.is_some() || !is_users_choice) {
            linked.clone_from(&self.tab);
        }
    }
}
