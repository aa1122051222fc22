//! The parameters that say where to look in a run. Changing them does not run anything again.
//!
//! A lab fills these from fields that it declares with [`lens`](crate::fields::Declaration::lens).
//! Their names mean nothing special in any other lab.

use lockstep_protocol::folder::Wanted;

#[derive(Clone, Debug, Default)]
pub struct Lens {
    /// The lines of the program that have a breakpoint.
    pub breakpoints: Vec<u32>,
    /// The first PE that a memory shows.
    pub pe: u32,
    /// How far into a chip to look.
    pub zoom: usize,
    /// The SM of a chip that is shown.
    pub sm: u32,
    /// The input of a network whose request is followed.
    pub input: Option<u32>,
    /// The thread of a GPU that is shown. With none, the picture follows the program.
    pub thread: Option<u32>,
    /// The block of a GPU that is shown. With none, the picture follows the program.
    pub block: Option<u32>,
    /// The array that is shown.
    pub array: Option<u32>,
    /// The first element of that array that is shown.
    pub offset: Option<u64>,
    /// Which of a step's memory accesses is shown.
    pub access: Option<u32>,
    /// The first cycle of a GPU's schedule that is shown.
    pub cycle: Option<u64>,
    /// How many cycles of that schedule are shown.
    pub cycles: Option<u64>,
    /// The name of the way in which vector registers are cut into lanes. It may be automatic.
    pub lanes: &'static str,
    /// The label or the address at which memory is shown. With none, it follows the program.
    pub region: String,
    /// The name of the type that memory is shown as. It may be automatic.
    pub show: &'static str,
    /// The message whose contents are shown.
    pub message: Option<u32>,
    /// The task whose contents are shown.
    pub task: Option<u32>,
    /// The text that narrows a list of instructions.
    pub search: String,
    /// The keys of the variables that the user has unfolded. No field holds them.
    pub unfolded: Vec<u64>,
    /// What is shown of the program's files. No field holds this either.
    pub file: Wanted,
}

impl Lens {
    /// Unfolds a variable, or folds it again.
    pub(crate) fn toggle(&mut self, key: u64) {
        match self.unfolded.iter().position(|&known| known == key) {
            Some(position) => drop(self.unfolded.swap_remove(position)),
            None => self.unfolded.push(key),
        }
    }

    /// Whether two lenses agree in all that [`View::details`](crate::View::details) may depend on.
    pub fn has_same_details(&self, other: &Self) -> bool {
        self.cycle == other.cycle && self.cycles == other.cycles
    }
}
