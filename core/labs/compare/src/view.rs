//! Which panels the lab shows, and in what order.

use super::model::Comparison;
use super::{charts, pictures, sentences};
use lockstep_lab::lens::Lens;
use lockstep_lab::{Concealed, View};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Msg, Panel};

impl View for Comparison {
    fn narration(&self, now: &Counter) -> Vec<Msg> {
        sentences::narration(&self.trials, now.at)
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        vec![pictures::scoreboard(self, now.at)]
    }

    /// The programs are the question.
    fn conceal(&self, _: &Counter, step: &mut Concealed) {
        step.pictures.push(pictures::programs(self));
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        let mut panels = vec![pictures::programs(self)];
        if self.trials.config.has_several_sizes() {
            panels.push(charts::speedups(&self.trials));
            panels.push(charts::efficiencies(&self.trials));
            panels.push(charts::crossover_table(&self.trials));
        }
        panels.push(sentences::working(&self.trials));
        panels
    }
}
