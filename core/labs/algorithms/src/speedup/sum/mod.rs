//! Recursive doubling, with its speedup, work and efficiency counted from the run.

mod config;
mod findings;
mod tree;

pub use config::declare;

use config::Config;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, figures, object};
use lockstep_parts::Machine;
use lockstep_protocol::{Arg, Figure, Msg, Named, Panel, msg, number};
use lockstep_speedup::reduction::{Phase, Problem, RECORDED, Reduction};
use serde_json::Value;
use std::rc::Rc;

pub struct Sum {
    problem: Rc<Problem>,
    /// This is more than the plan's PEs if some processors have no value to hold.
    processors: u32,
    log: bool,
}

impl Sum {
    fn serial_steps(&self) -> u32 {
        self.problem.plan.serial_steps(self.problem.plan.values)
    }

    fn speedup(&self, end: &Reduction) -> f64 {
        f64::from(self.serial_steps()) / f64::from(end.steps)
    }

    fn efficiency(&self, end: &Reduction) -> f64 {
        self.speedup(end) / f64::from(self.processors)
    }

    fn result(&self, end: &Reduction) -> Msg {
        let result = end.result();
        // A maximum is one of the values. A sum has rounding errors in its last digits.
        let is_given =
            self.problem.values.len() <= RECORDED as usize && self.problem.values.contains(&result);
        let value = if is_given {
            number::as_typed(result)
        } else {
            number::typeset(&number::exact(result))
        };
        Msg::within("speedup.result", self.problem.plan.operation.name()).with("value", value)
    }
}

/// The textbook's N / log₂N, which counts N serial steps for N − 1 and ignores rounding up.
fn textbook_speedup(values: f64) -> f64 {
    values / libm::log2(values)
}

impl Model for Sum {
    type Config = Config;
    type Machine = Reduction;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let Config {
            processors, log, ..
        } = config;
        Ok(Self {
            problem: Rc::new(config.problem()?),
            processors,
            log,
        })
    }

    fn start(&self) -> Reduction {
        Reduction::new(self.problem.clone())
    }

    fn figures(&self, end: &Reduction) -> Vec<Figure> {
        figures(vec![
            ("speedup", self.speedup(end).into()),
            ("efficiency", Arg::Percent(self.efficiency(end))),
            ("steps", end.steps.into()),
            ("work", end.work.into()),
            ("processors", self.processors.into()),
        ])
    }

    fn results(&self, end: &Reduction) -> Value {
        object(vec![
            ("speedup", self.speedup(end).into()),
            ("efficiency", self.efficiency(end).into()),
            ("result", end.result().into()),
            ("parallel_steps", end.steps.into()),
            ("serial_steps", self.serial_steps().into()),
            ("work", end.work.into()),
            ("processors", self.processors.into()),
            (
                "textbook_speedup",
                textbook_speedup(self.problem.plan.values.into()).into(),
            ),
        ])
    }
}

impl View for Sum {
    fn narration(&self, now: &Reduction) -> Vec<Msg> {
        let plan = self.problem.plan;
        let message = match now.steps.checked_sub(1).map(|step| plan.phase(step)) {
            None if plan.pes == plan.values => msg!("speedup.sum.start", values = plan.values),
            None => msg!(
                "speedup.sum.start-blocks",
                values = plan.values,
                block = plan.longest_block()
            ),
            Some(Phase::Multiply(offset)) => msg!("speedup.sum.multiply", nth = offset + 1),
            Some(Phase::Local(offset)) => msg!("speedup.sum.local", nth = offset + 1),
            Some(Phase::Round(round)) => {
                let covered = plan.values - plan.block(plan.pes.saturating_sub(2 << round)).start;
                msg!("speedup.sum.round", distance = 1 << round, covered)
            }
        };
        let message = message
            .with("active", now.active)
            .with("processors", self.processors);
        let mut sentences = vec![message];
        if now.halted() {
            sentences.push(msg!("speedup.sum.done", result = self.result(now)));
        }
        sentences
    }

    fn pictures(&self, now: &Reduction, end: &Reduction, _: &Lens) -> Vec<Panel> {
        let mut panel = tree::panel(&self.problem, now, end);
        panel.headline = Some(self.result(end));
        vec![panel]
    }

    fn findings(&self, end: &Reduction) -> Vec<Panel> {
        findings::panels(self, end)
    }
}
