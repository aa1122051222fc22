//! Hides the answer and shows it, and keeps the link in step.

use super::App;
use crate::command::Answering;

impl App {
    pub(super) fn obey_answering(&mut self, answering: Answering) {
        if self.driver.form.lab.is_none() {
            return;
        }
        match answering {
            Answering::Toggle if self.driver.is_answer_hidden() => self.driver.show_answer(),
            Answering::Toggle => {
                self.set_hides_answers(true);
                self.player.pause();
                self.driver.hide_answer();
            }
            Answering::Show => self.driver.show_answer(),
            Answering::StopHiding => {
                self.set_hides_answers(false);
                self.driver.show_answer();
            }
        }
    }

    /// The address follows when the engine has answered.
    fn set_hides_answers(&mut self, hides_answers: bool) {
        self.layout.set_hides_answer(hides_answers);
        self.driver.hides_answers = hides_answers;
    }
}
