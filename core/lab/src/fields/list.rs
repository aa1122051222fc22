//! Fields that say what was read from them.

use super::{Declaration, Fields};
use lockstep_protocol::Diagnostic;
use lockstep_typed::{Read, Reading, list};

impl<'a> Fields<'a> {
    /// Declares a list of at most `limit` numbers, which may be left empty. `style` may fold the
    /// field, or give it a placeholder.
    pub fn numbers(
        &mut self,
        key: &'static str,
        limit: usize,
        style: impl for<'f> FnOnce(Declaration<'f, 'a>) -> Declaration<'f, 'a>,
    ) -> Vec<f64> {
        self.data(key, "", style, |text| list(text, limit)).values
    }

    /// Declares a list, a matrix or a table that `read` understands. What was read is shown under
    /// the field, and a line that was passed over though it holds a number is a warning. After an
    /// error, it yields what `default` says.
    pub fn data<T: Default>(
        &mut self,
        key: &'static str,
        default: &str,
        style: impl for<'f> FnOnce(Declaration<'f, 'a>) -> Declaration<'f, 'a>,
        read: impl Fn(&str) -> Result<Read<T>, Diagnostic>,
    ) -> T {
        let fields_before = self.form.len();
        let faults_before = self.diagnostics.len();
        let Read { value, reading } = style(self.field(key)).list(default, read);
        let is_in_form = self.form.len() > fields_before;
        let is_valid = self.diagnostics.len() == faults_before;
        if is_in_form && is_valid {
            self.report(key, &reading);
        }
        value
    }

    fn report(&mut self, key: &str, reading: &Reading) {
        for note in reading.notes() {
            self.note(key, note);
        }
        for warning in reading.warnings() {
            self.warn(key, warning.code, warning.message);
        }
    }
}
