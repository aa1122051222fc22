//! Keeps the machine of the step before the one in view, so that a view can tell what has changed.

use crate::timeline::Timeline;
use lockstep_parts::Machine;

pub struct Previous<M> {
    /// The machine that is on its way to the step before, with its own step.
    before: Option<(u64, M)>,
    /// A clone of the step in view, which is the step before after one step forwards.
    shown: Option<(u64, M)>,
}

impl<M> Default for Previous<M> {
    fn default() -> Self {
        Self {
            before: None,
            shown: None,
        }
    }
}

impl<M: Machine> Previous<M> {
    /// Spends `fuel` on reaching the step before the timeline's. Returns true once it is at hand.
    pub fn recall(&mut self, timeline: &Timeline<M>, fuel: u64) -> bool {
        if let Some(wanted) = timeline.step().checked_sub(1) {
            self.start_near(wanted, timeline);
            if let Some((step, machine)) = &mut self.before {
                *step += machine.run(wanted - *step, fuel).steps;
                if *step < wanted {
                    return false;
                }
            }
        }
        self.shown = Some((timeline.step(), timeline.now().clone()));
        true
    }

    /// Takes the latest machine at hand that is not past `wanted`.
    fn start_near(&mut self, wanted: u64, timeline: &Timeline<M>) {
        self.before.take_if(|(step, _)| *step > wanted);
        let shown = self.shown.iter().map(|(step, machine)| (*step, machine));
        let usable = timeline
            .kept()
            .chain(shown)
            .filter(|(step, _)| *step <= wanted);
        if let Some((step, machine)) = usable.max_by_key(|(step, _)| *step)
            && self.before.as_ref().is_none_or(|(own, _)| *own < step)
        {
            self.before = Some((step, machine.clone()));
        }
    }

    /// The machine one step before `step`, if it has been recalled.
    pub fn before(&self, step: u64) -> Option<&M> {
        let (own, machine) = self.before.as_ref()?;
        (own + 1 == step).then_some(machine)
    }
}
