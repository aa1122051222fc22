//! How a lab is drawn.

use crate::answer::Concealed;
use crate::debugger::Debugger;
use crate::last_write::Watch;
use crate::lens::Lens;
use crate::model::Model;
use crate::opening::{Interest, Mark, Opening};
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::outline::Reading;
use lockstep_protocol::{Cursor, Edit, Margin, Msg, Panel, Stride};

/// Turns a model's machine into sentences and panels. `now` is the machine at the step in view, and
/// `end` is the machine at the end of the run.
pub trait View: Model {
    /// Whether the lab has [`View::variables`], for which the step before is kept at hand.
    const HAS_VARIABLES: bool = false;

    /// The examples that need help to open at their point.
    const MARKS: &[Mark] = &[];

    /// The keys of the sentences, titles and labels that give the answer away. While the answer is
    /// hidden, the message `<key>.so-far` takes the place of each.
    const SPOILERS: &[&str] = &[];

    /// Like [`Model::prepare`], but for what only the findings show. It comes after the run, and
    /// the API skips it.
    fn survey(&mut self, _end: &Self::Machine) -> Option<f32> {
        None
    }

    /// What can be told of a run that is under way. It is asked only between slices.
    fn forecast(&mut self, _end: &Self::Machine) -> Option<Forecast> {
        None
    }

    /// Where a link opens if it names no step.
    fn opening(&self, _end: &Self::Machine) -> Opening {
        Opening::END
    }

    /// How much there is to see at one of the steps that [`View::opening`] offers.
    fn interest(&self, _now: &Self::Machine, _end: &Self::Machine) -> Interest {
        Interest::NONE
    }

    /// What the step that led to `now` did, and why.
    fn narration(&self, now: &Self::Machine) -> Vec<Msg>;

    /// The panels that change from step to step.
    fn pictures(&self, now: &Self::Machine, end: &Self::Machine, lens: &Lens) -> Vec<Panel>;

    /// A program's variables, with what has changed since `before`. Step 0 has no step before it.
    fn variables(
        &self,
        _now: &Self::Machine,
        _before: Option<&Self::Machine>,
        _lens: &Lens,
    ) -> Option<Panel> {
        None
    }

    /// The values that the editor shows for the names in the program.
    fn readings(&self, _now: &Self::Machine, _lens: &Lens) -> Vec<Reading> {
        Vec::new()
    }

    /// The panels that are the same at every step: answers, working, tables and charts.
    fn findings(&self, end: &Self::Machine) -> Vec<Panel>;

    /// Findings that depend on the lens, and are too large to send with every step.
    fn details(&self, _end: &Self::Machine, _lens: &Lens) -> Vec<Panel> {
        Vec::new()
    }

    /// Takes out of a step what only this lab knows to give its answer away, and adds the part of
    /// its findings that is known by now. It is called while the answer is hidden, before the
    /// rules that hold for every lab are applied.
    fn conceal(&self, _now: &Self::Machine, _step: &mut Concealed) {}

    /// The value of [`Edit::LANGUAGE`] for the language in which the program was read.
    fn language(&self) -> Option<&'static str> {
        None
    }

    /// Where the program has got to. For a machine with a probe, the debugger adds the next line.
    fn cursor(&self, _now: &Self::Machine) -> Cursor {
        Cursor::default()
    }

    /// Every lab with a program has a debugger.
    fn debugger(&self) -> Option<&dyn Debugger<Self::Machine>> {
        None
    }

    /// The count that [`Edit::reach`] searches by. It must never decrease along the run.
    fn measure(&self, _now: &Self::Machine, _which: u8) -> u64 {
        0
    }

    /// A watch on the place that [`Edit::last_write`] names at the step in view, if there is one.
    fn watch(&self, _now: &Self::Machine, _place: &str) -> Option<Box<dyn Watch<Self::Machine>>> {
        None
    }

    /// The ways to move by more than one step.
    fn strides(&self, _now: &Self::Machine) -> Vec<Stride> {
        Vec::new()
    }

    /// A jump in answer to an edit of the lens field `key`, unless the edit came with a jump of its
    /// own.
    fn follow(&self, _now: &Self::Machine, _lens: &Lens, _key: &str) -> Option<Edit> {
        None
    }

    /// The notes beside the program's lines.
    fn margins(&self, _end: &Self::Machine) -> Vec<Margin> {
        Vec::new()
    }
}
