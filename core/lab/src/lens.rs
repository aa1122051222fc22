//! The parameters that say where to look in a run. Changing them does not run anything again.
//!
//! A lab fills these from fields that it declares with [`lens`](crate::fields::Declaration::lens).
//! Their names mean nothing special in any other lab.

#[derive(Clone, Debug, Default)]
pub struct Lens {
    /// The lines of the program that have a breakpoint.
    pub breakpoints: Vec<u32>,
    /// The first PE that a memory shows.
    pub pe: u32,
    /// The first address that a memory shows. With none, the picture follows the program.
    pub address: Option<u32>,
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
    /// The name of the region of memory that is shown. It may be automatic.
    pub region: String,
    /// The name of the type that memory is shown as. It may be automatic.
    pub show: &'static str,
    /// The message whose contents are shown.
    pub message: Option<u32>,
    /// The task whose contents are shown.
    pub task: Option<u32>,
    /// The text that narrows a list of instructions.
    pub search: String,
}

impl Lens {
    /// Whether two lenses agree in all that [`View::details`](crate::View::details) may depend on.
    pub fn has_same_details(&self, other: &Self) -> bool {
        self.cycle == other.cycle && self.cycles == other.cycles
    }
}
