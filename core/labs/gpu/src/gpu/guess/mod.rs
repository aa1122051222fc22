//! Guesses how a kernel with no `main` is meant to be run, from the words of its source.
//!
//! A guess only fills in what the launch form leaves empty, and the form says what was taken. The
//! sizes are multiples of the tiles, so that a correct kernel stays in bounds even with no guard.

mod constants;
mod shape;
mod sizes;
mod source;
pub mod template;

pub use sizes::{Given, Sizes};
pub use source::{Function, Source};

use super::driver::MOST_ELEMENTS;
use super::launch_form::USUAL_BLOCKS;
use constants::Constants;
use shape::Usage;
use source::{has, name_of};

/// A larger constant is not taken for the length of a row.
const LONGEST_ROW: u32 = 2048;

pub struct Guess {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub sizes: Sizes,
    pub array_length: u32,
}

impl Guess {
    /// For a host function, which chooses its own launches.
    pub fn for_host<'a>(source: &Source<'a>, host: &Function<'a>, given: Given) -> Self {
        let sizes = Sizes::new(
            host,
            &source.reached_from(host),
            given,
            largest_tile(source),
        );
        Self {
            grid: [1; 3],
            block: [1; 3],
            array_length: sizes.array_length(),
            sizes,
        }
    }

    /// `block` is the one that the user or the program has chosen.
    pub fn for_kernel<'a>(
        source: &'a Source<'a>,
        kernel: &'a Function<'a>,
        template_arguments: &[String],
        block: Option<[u32; 3]>,
        given: Given,
    ) -> Self {
        let code = source.reached_from(kernel);
        let mut constants = Constants::new(&code, &source.globals);
        for (parameter, argument) in kernel.template_parameters.iter().zip(template_arguments) {
            if let Ok(number) = argument.parse() {
                constants.known.push((name_of(parameter), number));
            }
        }
        let usage = Usage {
            kernel,
            code: &code,
            constants,
        };
        let written = || {
            let launch = source.launch_of(kernel)?;
            Constants::new(launch.host.body, &source.globals).block(launch.block)
        };
        let block = block.or_else(written).unwrap_or_else(|| usage.block());

        let mut tile = 1;
        if usage.uses("blockIdx", 1) {
            tile = usage.stride(0).max(usage.stride(1)).unwrap_or(1).min(256);
        }
        let mut sizes = Sizes::new(kernel, &code, given, tile);
        if sizes.rank == 1 && given.elements.is_none() && given.arguments.is_empty() {
            sizes.side = USUAL_BLOCKS.saturating_mul(block[0]);
        }
        let grid = [0, 1, 2].map(|axis| blocks_along(axis, &usage, &sizes, block));

        let mut array_length = sizes.array_length();
        if sizes.rank == 2 {
            let row = usage.largest_factor().filter(|row| *row <= LONGEST_ROW);
            let row = row.unwrap_or(0);
            let rows = if sizes.has_side() { sizes.side } else { row };
            array_length = array_length.max(row.saturating_mul(rows).min(MOST_ELEMENTS));
        }
        Self {
            grid,
            block,
            sizes,
            array_length,
        }
    }
}

/// The largest tile of a matrix product that the program names.
fn largest_tile(source: &Source) -> u32 {
    let scopes = source.functions.iter().map(|function| function.body);
    let tiles = scopes.filter_map(|body| Constants::new(body, &source.globals).value(&["BM"]));
    tiles.max().unwrap_or(1).min(256)
}

fn blocks_along(axis: usize, usage: &Usage, sizes: &Sizes, block: [u32; 3]) -> u32 {
    if sizes.is_plain() {
        return if axis == 0 { USUAL_BLOCKS } else { 1 };
    }
    if !usage.uses("blockIdx", axis) {
        return 1;
    }
    let is_only_axis = axis == 0 && !usage.uses("blockIdx", 1);
    let covered = match usage.stride(axis) {
        _ if usage.counts_threads(axis) && is_only_axis && block[1] > 1 => block[1],
        _ if usage.counts_threads(axis) => block[axis],
        Some(stride) => stride,
        // The index picks one of several matrices, or else a row.
        None if axis == 2 || axis == 1 && sizes.copies() > 1 => {
            return sizes.copies().min(sizes::COPIES);
        }
        None => 1,
    };
    // One index for a whole matrix is split by a remainder, or compared with a product.
    let is_flat = is_only_axis
        && usage.counts_threads(0)
        && block[1] == 1
        && !splits_into_warps(usage)
        && (usage.code.contains(&"%") || has_product_bound(usage));
    let elements = if is_flat || sizes.rank == 1 {
        sizes.total()
    } else if is_only_axis && splits_into_warps(usage) && usage.counts_threads(0) {
        sizes.side.saturating_mul(32)
    } else {
        sizes.side
    };
    elements.div_ceil(covered).max(1)
}

/// Whether each warp takes a row.
fn splits_into_warps(usage: &Usage) -> bool {
    has(usage.code, &["/", "32"]) || has(usage.code, &["/", "warpSize"])
}

fn has_product_bound(usage: &Usage) -> bool {
    let is_bound = |words: &[&str]| ["<", ">="].contains(&words[0]) && words[2] == "*";
    let is_total = |words: &[&str]| words[0] == "=" && words[2] == "*" && words[4] == ";";
    usage
        .code
        .windows(5)
        .any(|words| is_bound(words) || is_total(words))
}
