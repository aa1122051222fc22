//! Finds the launch that a program with no `main` states in one of its host functions.
//!
//! The function is rehearsed, which is to run it without its kernels, with small and with large
//! numbers for its parameters. What comes out the same both times is stated by the program. What
//! differs follows from the parameters, which only a caller could know.

use lockstep_cc::Pos;
use lockstep_cc::ir::{Function, FunctionId, Instruction, Op, Program, Side};
use lockstep_cuda::{Passed, Rehearsal, Settings, Shape, rehearse};
use std::rc::Rc;

/// The sizes that are assumed when nothing gives one: of a row, and of each side of a matrix.
const USUAL_LENGTH: u32 = 256;
const USUAL_SIDE: u32 = 64;
/// These are far enough from the usual sizes to change a count of blocks. The later ones are for a
/// function that rejects the first, or takes too long over it.
const OTHER_SIZES: [u32; 3] = [2115, 2048, 512];
/// How many callers of callers are tried.
const MOST_CALLERS: usize = 8;

/// A place in the program that launches a kernel.
#[derive(Clone, Copy)]
pub struct Site {
    pub kernel: FunctionId,
    pub pos: Pos,
    /// This function launches the kernel.
    host: FunctionId,
}

/// The launch that a program states.
pub struct Stated {
    pub shape: Shape,
    /// What the program passes for each of the kernel's parameters. It is `None` where that is for
    /// the form to choose.
    pub arguments: Vec<Option<Passed>>,
    /// The size that the host function was given, if the launch depends on it.
    pub size: Option<u32>,
    /// Whether the host function makes other launches too.
    pub has_others: bool,
}

/// What the user has said about the size of the problem.
#[derive(Clone, Copy)]
pub struct Size {
    /// What they typed for the kernel's first whole number.
    pub argument: Option<u32>,
    pub elements: Option<u32>,
}

impl Size {
    /// The length of a row, or of a matrix's side.
    fn length(self, is_matrix: bool) -> Option<u32> {
        if self.argument.is_some() {
            return self.argument;
        }
        let elements = self.elements?;
        Some(if is_matrix {
            elements.isqrt()
        } else {
            elements
        })
    }
}

/// Every launch of a kernel by name, in the order of the kernels.
pub fn sites(program: &Program) -> Vec<Site> {
    let mut sites = Vec::new();
    for (host, function) in (0..).zip(&program.functions) {
        for instruction in instructions(function) {
            if let Op::Launch(kernel, _) = instruction.op
                && let Some(kernel) = kernel.bits().and_then(FunctionId::at)
            {
                sites.push(Site {
                    kernel,
                    pos: instruction.pos,
                    host: FunctionId(host),
                });
            }
        }
    }
    sites.sort_by_key(|site| (program.functions[site.kernel.index()].pos, site.pos));
    sites
}

fn instructions(function: &Function) -> impl Iterator<Item = &Instruction> {
    function.blocks.iter().flat_map(|block| &block.instructions)
}

/// The launch at a site, or `None` if it cannot be known. The outermost caller is tried first,
/// since it may pass the sizes. This leaves the program with another `main`.
pub fn launch_at(
    site: Site,
    program: &mut Rc<Program>,
    settings: &Rc<Settings>,
    size: Size,
) -> Option<Stated> {
    let mut callers = vec![site.host];
    while callers.len() < MOST_CALLERS
        && let Some(caller) = caller_of(program, &callers)
    {
        callers.push(caller);
    }
    for &entry in callers.iter().rev() {
        Rc::get_mut(program)?.main = Some(entry.0);
        if let Some(stated) = launch_from_main(program, settings, site.kernel, size) {
            return Some(stated);
        }
    }
    None
}

/// A host function that calls the last of this chain of functions, and is not in it.
fn caller_of(program: &Program, chain: &[FunctionId]) -> Option<FunctionId> {
    let callee = chain.last().copied();
    let is_call = |instruction: &Instruction| match instruction.op {
        Op::Call(to, _) => to.bits().and_then(FunctionId::at) == callee,
        _ => false,
    };
    for (index, function) in (0..).zip(&program.functions) {
        let id = FunctionId(index);
        if function.side == Side::Host
            && !chain.contains(&id)
            && instructions(function).any(is_call)
        {
            return Some(id);
        }
    }
    None
}

fn launch_from_main(
    program: &Rc<Program>,
    settings: &Rc<Settings>,
    kernel: FunctionId,
    given: Size,
) -> Option<Stated> {
    let rehearse_with = |size: u32| rehearse(program, settings, kernel, size);
    let small = rehearse_with(USUAL_SIDE)?;
    let (large_size, large) = OTHER_SIZES
        .into_iter()
        .find_map(|size| Some((size, rehearse_with(size)?)))?;
    let is_matrix =
        large.shape.grid[1] > small.shape.grid[1] || large.shape.block[1] > small.shape.block[1];
    let chosen = given.length(is_matrix);
    let size = chosen.unwrap_or(if is_matrix { USUAL_SIDE } else { USUAL_LENGTH });
    let own = rehearse_with(size);
    let varies = |index: usize| small.arguments[index] != large.arguments[index];

    let is_fixed =
        small.shape == large.shape && own.as_ref().is_none_or(|own| own.shape == small.shape);
    if is_fixed {
        return Stated::new(&small, None, &varies);
    }

    // A count of blocks may follow from the size of the problem. But where the caller passes the
    // count itself, or the size of a block, nothing in the text says what it would be.
    let is_size_passed = large
        .arguments
        .iter()
        .any(|passed| passed.bits == u64::from(large_size));
    let caller_gives_grid = large.shape.grid[0] == large_size && !is_size_passed;
    let caller_gives_block = small.shape.block != large.shape.block && chosen.is_none();
    if caller_gives_grid || caller_gives_block {
        return None;
    }

    // A float that the host function only passes on is no size.
    let parameters = &program.functions[kernel.index()].parameters;
    let is_open = |index: usize| {
        let is_float = parameters
            .get(index)
            .is_some_and(|parameter| parameter.scalar.is_float());
        is_float && varies(index)
    };
    Stated::new(&own?, Some(size), &is_open)
}

impl Stated {
    /// `is_open` says which arguments are left for the form to choose.
    fn new(
        rehearsal: &Rehearsal,
        size: Option<u32>,
        is_open: &dyn Fn(usize) -> bool,
    ) -> Option<Self> {
        let shape = rehearsal.shape;
        // A size of 0 comes from something that was never set, such as input, or a global that
        // `main` would fill in.
        if shape.grid.contains(&0) || shape.block.contains(&0) {
            return None;
        }
        let mut arguments = Vec::new();
        for (index, &passed) in rehearsal.arguments.iter().enumerate() {
            arguments.push(if is_open(index) { None } else { Some(passed) });
        }
        Some(Self {
            shape,
            arguments,
            size,
            has_others: rehearsal.has_others,
        })
    }
}
