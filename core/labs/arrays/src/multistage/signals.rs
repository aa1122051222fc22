//! Control signals as text.
//!
//! Stages go from the inputs to the outputs, with commas between them, and signals from the top.
//! Under stage control there is also the control word: one digit a stage, with the highest-numbered
//! stage on the left.

use super::design::Design;
use lockstep_lab::joined;
use lockstep_protocol::{Diagnostic, msg};
use lockstep_switching::fabric::{Control, Setting, Signals};
use lockstep_typed::{self as typed, Item, excerpt};

/// The symbol for each setting, in the order of [`Setting::ALL`].
pub const SYMBOLS: &str = "01ul";
const UNSET: char = '-';

impl Design {
    fn has_control_word(&self) -> bool {
        self.fabric.control == Control::Stage
    }

    /// The stages in the order in which they are written.
    fn written_order(&self) -> Vec<u32> {
        let mut stages: Vec<u32> = (0..self.fabric.stages()).collect();
        if self.has_control_word() && self.numbering.rises() {
            stages.reverse();
        }
        stages
    }

    fn separator(&self) -> &'static str {
        if self.has_control_word() { "" } else { "," }
    }

    pub fn spell(&self, signals: &Signals) -> String {
        let symbol = |signal: &Option<Setting>| match signal {
            Some(setting) => SYMBOLS.as_bytes()[*setting as usize].into(),
            None => UNSET,
        };
        let group = |stage: u32| -> String { signals[stage as usize].iter().map(symbol).collect() };
        let groups = self.written_order().into_iter().map(group);
        joined(groups, self.separator())
    }

    /// Where a stage's first signal is in the text that [`Self::spell`] gives.
    pub fn first_symbol(&self, stage: u32) -> u32 {
        let order = self.written_order().into_iter();
        let before = order.take_while(|&other| other != stage);
        let gap = self.separator().len() as u32;
        before.map(|other| self.fabric.signals(other) + gap).sum()
    }

    /// Reads a group of signals for each stage, or else a control word.
    pub fn read(&self, text: &str) -> Result<Signals, Diagnostic> {
        let stages = self.fabric.stages() as usize;
        let groups = typed::items(text, |mark| mark == '/');
        let groups: Vec<Item> = groups.take(stages + 1).collect();
        let mut signals = self.fabric.unset();
        if self.has_control_word()
            && let [word] = &groups[..]
        {
            let settings = self.read_group(word, stages)?;
            for (stage, setting) in self.written_order().into_iter().zip(settings) {
                signals[stage as usize][0] = setting;
            }
            return Ok(signals);
        }
        if groups.len() != stages {
            let problem = msg!("multistage.error.stages", stages);
            return Err(Diagnostic::error("bad-value", problem));
        }
        for (stage_signals, group) in signals.iter_mut().zip(&groups) {
            *stage_signals = self.read_group(group, stage_signals.len())?;
        }
        Ok(signals)
    }

    fn read_group(&self, group: &Item, wanted: usize) -> Result<Vec<Option<Setting>>, Diagnostic> {
        let refuse = |problem| Err(group.fault("bad-value", problem));
        let symbols = typed::normalised(group.text);
        let given = symbols.chars().count();
        if given != wanted {
            return refuse(msg!("multistage.error.signals", wanted, given));
        }
        let mut settings = Vec::new();
        for symbol in symbols.chars() {
            let setting = SYMBOLS.find(symbol).map(|index| Setting::ALL[index]);
            if setting.is_none() && symbol != UNSET {
                let symbol = excerpt(&symbol.to_string());
                return refuse(msg!("multistage.error.symbol", symbol));
            }
            if matches!(setting, Some(Setting::Upper | Setting::Lower)) && !self.fabric.broadcasts {
                return refuse(msg!("multistage.error.two-function"));
            }
            settings.push(setting);
        }
        Ok(settings)
    }
}
