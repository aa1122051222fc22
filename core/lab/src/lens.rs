//! The parameters that say where to look in a run. Changing them does not run anything again.
//!
//! A lab fills these from fields that it declares with [`lens`](crate::fields::Declaration::lens). Their names mean
//! nothing special in any other lab.

#[derive(Clone, Debug, Default)]
pub struct Lens {
    pub breakpoints: Vec<u32>,
    /// The first PE and the first address that a memory shows. Without an address, it follows the program.
    pub pe: u32,
    pub address: Option<u32>,
    /// How far into a chip to look, and at which SM.
    pub zoom: usize,
    pub sm: u32,
    /// The input of a network whose request is followed.
    pub input: Option<u32>,
    /// In a GPU. Each follows the program while it is left empty.
    pub thread: Option<u32>,
    pub block: Option<u32>,
    /// Which array is shown, and from which element.
    pub array: Option<u32>,
    pub offset: Option<u64>,
    /// Which of a step's memory accesses is shown.
    pub access: Option<u32>,
    /// The first cycle of a GPU's schedule that is shown, and how many.
    pub cycle: Option<u64>,
    pub cycles: Option<u64>,
    pub pinned: Option<Summary>,
    /// How vector registers are cut up, which region of memory is shown, and as what. Each is a name, or automatic.
    pub lanes: &'static str,
    pub region: String,
    pub show: &'static str,
    /// The message or the task whose contents are shown.
    pub message: Option<u32>,
    pub task: Option<u32>,
    /// Narrows a list of instructions.
    pub search: String,
}

/// A run's name and main figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub label: String,
    pub figures: Vec<f64>,
}

impl Lens {
    /// In what [`View::details`](crate::View::details) may depend on.
    pub fn has_same_details(&self, other: &Self) -> bool {
        (self.cycle, self.cycles, &self.pinned) == (other.cycle, other.cycles, &other.pinned)
    }
}
