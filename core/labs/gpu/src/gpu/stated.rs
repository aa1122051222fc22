//! Finds the launch that a program with no `main` states in one of its host functions.
//!
//! The function is run without its kernels, with small and with large numbers for its parameters. What comes out the
//! same both times is stated by the program. What differs follows from the parameters, which only a caller could know.

use lockstep_cc::Pos;
use lockstep_cc::ir::{Function, Op, Program, Side, function_at};
use lockstep_cuda::{Passed, Rehearsal, Settings, Shape, rehearse};
use std::rc::Rc;

/// The sizes that are supposed when nothing gives one: of a row, and of each side of a matrix.
const USUAL_LENGTH: u32 = 256;
const USUAL_SIDE: u32 = 64;
/// Far enough from those to change a count of blocks. The later ones are for a function that is particular.
const OTHER_SIZES: [u32; 3] = [2115, 2048, 512];
/// How many callers of callers are tried.
const MOST_CALLERS: usize = 8;

/// A place in the program that launches a kernel.
#[derive(Clone, Copy)]
pub struct Site {
    pub kernel: u32,
    pub pos: Pos,
    host: u32,
}

pub struct Stated {
    pub shape: Shape,
    /// For each of the kernel's parameters: what the program passes, unless that is for the form to choose.
    pub arguments: Vec<Option<Passed>>,
    /// The size that the host function was given, if the launch depends on it.
    pub size: Option<u32>,
    pub has_others: bool,
}

/// What the user has said about the size of the problem.
#[derive(Clone, Copy)]
pub struct Size {
    /// The kernel's first whole number.
    pub argument: Option<u32>,
    pub elements: Option<u32>,
}

/// Every launch of a kernel by name, in the order of the kernels.
pub fn sites(program: &Program) -> Vec<Site> {
    let mut sites = Vec::new();
    for (host, function) in (0..).zip(&program.functions) {
        for instruction in function.blocks.iter().flat_map(|block| &block.instructions) {
            if let Op::Launch(kernel, _) = instruction.op
                && let Some(kernel) = kernel.bits().and_then(function_at)
            {
                sites.push(Site {
                    kernel,
                    pos: instruction.pos,
                    host,
                });
            }
        }
    }
    sites.sort_by_key(|site| (program.functions[site.kernel as usize].pos, site.pos));
    sites
}

/// `None` if the launch cannot be known. The outermost caller is tried first, since it may pass the sizes.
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
    callers.into_iter().rev().find_map(|entry| {
        Rc::get_mut(program)?.main = Some(entry);
        launch_from_main(program, settings, site.kernel, size)
    })
}

/// A host function that calls the last of these, and is none of them.
fn caller_of(program: &Program, chain: &[u32]) -> Option<u32> {
    let callee = chain.last().copied();
    let calls = |function: &Function| {
        let mut instructions = function.blocks.iter().flat_map(|block| &block.instructions);
        instructions.any(
            |own| matches!(own.op, Op::Call(to, _) if to.bits().and_then(function_at) == callee),
        )
    };
    let mut functions = (0..).zip(&program.functions);
    let (caller, _) = functions.find(|(index, function)| {
        function.side == Side::Host && !chain.contains(index) && calls(function)
    })?;
    Some(caller)
}

fn launch_from_main(
    program: &Rc<Program>,
    settings: &Rc<Settings>,
    kernel: u32,
    given: Size,
) -> Option<Stated> {
    let with = |size: u32| rehearse(program, settings, kernel, size);
    let small = with(USUAL_SIDE)?;
    // Work that grows with the size may be too much for a rehearsal of the largest.
    let (larger, large) = OTHER_SIZES
        .into_iter()
        .find_map(|size| Some((size, with(size)?)))?;
    let is_matrix =
        large.shape.grid[1] > small.shape.grid[1] || large.shape.block[1] > small.shape.block[1];
    let chosen = given.argument.or(given.elements.map(|elements| {
        if is_matrix {
            elements.isqrt()
        } else {
            elements
        }
    }));
    let size = chosen.unwrap_or(if is_matrix { USUAL_SIDE } else { USUAL_LENGTH });
    let own = with(size);
    if small.shape == large.shape && own.as_ref().is_none_or(|own| own.shape == small.shape) {
        let arguments = small
            .arguments
            .iter()
            .zip(&large.arguments)
            .map(|(small, large)| (small == large).then_some(*small))
            .collect();
        return settled(small, arguments, None);
    }
    // A count of blocks may follow from the size of the problem. But where the caller passes the count itself, or the
    // size of a block, nothing in the text says what it would be.
    let is_size_passed = large
        .arguments
        .iter()
        .any(|passed| passed.bits == u64::from(larger));
    if large.shape.grid[0] == larger && !is_size_passed
        || small.shape.block != large.shape.block && chosen.is_none()
    {
        return None;
    }
    let own = own?;
    let mut arguments = Vec::new();
    for (index, parameter) in program.functions[kernel as usize]
        .parameters
        .iter()
        .enumerate()
    {
        // A float that the host function only passes on is no size.
        let is_open =
            parameter.scalar.is_float() && small.arguments[index] != large.arguments[index];
        arguments.push((!is_open).then_some(own.arguments[index]));
    }
    settled(own, arguments, Some(size))
}

/// A size of 0 comes from something that was never set, such as input or a global that `main` would fill in.
fn settled(
    rehearsal: Rehearsal,
    arguments: Vec<Option<Passed>>,
    size: Option<u32>,
) -> Option<Stated> {
    let Rehearsal {
        shape, has_others, ..
    } = rehearsal;
    let is_empty = shape.grid.contains(&0) || shape.block.contains(&0);
    (!is_empty).then_some(Stated {
        shape,
        arguments,
        size,
        has_others,
    })
}
