//! Control signals as text.
//!
//! Stages go from the inputs to the outputs, with commas between them, and signals from the top. Under stage control
//! there is also the control word: one digit a stage, with the highest-numbered stage on the left.

use super::Design;
use lockstep_protocol::{Diagnostic, msg};
use lockstep_switching::fabric::{Control, Setting, Signals};
use lockstep_typed::{self as typed, excerpt};

/// In the order of [`Setting::ALL`].
pub const SYMBOLS: &str = "01ul";
const UNSET: char = '-';

impl Design {
    /// The stages in the order in which they are written.
    fn written_order(&self, as_word: bool) -> Vec<u32> {
        let mut stages: Vec<u32> = (0..self.fabric.stages()).collect();
        if as_word && self.numbering.rises() {
            stages.reverse();
        }
        stages
    }

    pub fn spell(&self, signals: &Signals) -> String {
        let as_word = self.fabric.control == Control::Stage;
        let symbol = |signal: &Option<Setting>| {
            signal.map_or(UNSET, |setting| SYMBOLS.as_bytes()[setting as usize].into())
        };
        let stage = |stage: u32| {
            signals[stage as usize]
                .iter()
                .map(symbol)
                .collect::<String>()
        };
        lockstep_lab::joined(
            self.written_order(as_word).into_iter().map(stage),
            if as_word { "" } else { "," },
        )
    }

    /// Where a stage's first signal is in that text.
    pub fn place(&self, stage: u32) -> u32 {
        let as_word = self.fabric.control == Control::Stage;
        let before = self
            .written_order(as_word)
            .into_iter()
            .take_while(|&other| other != stage);
        before
            .map(|other| self.fabric.signals(other) + u32::from(!as_word))
            .sum()
    }

    pub fn read(&self, text: &str) -> Result<Signals, Diagnostic> {
        let (fabric, stages) = (&self.fabric, self.fabric.stages() as usize);
        let groups: Vec<_> = typed::items(text, |mark| mark == '/')
            .take(stages + 1)
            .collect();
        let as_word = fabric.control == Control::Stage && groups.len() == 1;
        if !as_word && groups.len() != stages {
            return Err(Diagnostic::error(
                "bad-value",
                msg!("multistage.error.stages", stages),
            ));
        }
        let (mut signals, order) = (fabric.unset(), self.written_order(as_word));
        for (stage, group) in (0..).zip(&groups) {
            let wanted = if as_word {
                stages
            } else {
                fabric.signals(stage) as usize
            };
            let symbols: Vec<char> = typed::normalised(group.text).chars().collect();
            if symbols.len() != wanted {
                return Err(group.fault(
                    "bad-value",
                    msg!("multistage.error.signals", wanted, given = symbols.len()),
                ));
            }
            for (index, symbol) in symbols.into_iter().enumerate() {
                let setting = match (SYMBOLS.find(symbol), fabric.broadcasts) {
                    _ if symbol == UNSET => None,
                    (Some(2..), false) => {
                        return Err(group.fault("bad-value", msg!("multistage.error.two-function")));
                    }
                    (Some(known), _) => Some(Setting::ALL[known]),
                    (None, _) => {
                        let problem = msg!(
                            "multistage.error.symbol",
                            symbol = excerpt(&symbol.to_string())
                        );
                        return Err(group.fault("bad-value", problem));
                    }
                };
                let (stage, signal) = if as_word {
                    (order[index], 0)
                } else {
                    (stage, index)
                };
                signals[stage as usize][signal] = setting;
            }
        }
        Ok(signals)
    }
}
