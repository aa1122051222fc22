//! The lab's fields.

use super::dims::{self, dimensions, index_value, size_text};
use lockstep_gpu::devices::{block_limits, grid_limits};
use lockstep_gpu::indexing::{Dim, Launch, is_within, volume};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{Control, Diagnostic, Msg, msg, named};
use std::array::from_fn;

/// Of elements, and of threads. Every count then stays exact in JavaScript.
const MAX_COUNT: u64 = 1 << 48;
pub const MAX_ZOOM: u32 = 24;
const SHAPE: &[&str] = &["size", "block_dim", "grid_dim", "limits"];

named! {
    /// The compute capabilities whose launch limits differ.
    enum Limits { Kepler = "3.0", Fermi = "2.x", Tesla = "1.x" }
}

impl Limits {
    fn capability(self) -> u32 {
        [30, 20, 10][self as usize]
    }

    fn block(self) -> Dim {
        block_limits(self.capability()).map(u64::from)
    }

    fn grid(self) -> Dim {
        grid_limits(self.capability()).map(u64::from)
    }
}

pub struct Config {
    pub launch: Launch,
    pub dimensions: usize,
    /// The position that the user picked. It has no thread if the grid stops short of it.
    pub chosen: Dim,
    pub zoom: u32,
}

pub fn declare(fields: &mut Fields) -> Config {
    let (launch, zoom) = (
        launch(fields),
        fields.field("zoom").folded().int(0, 0..=MAX_ZOOM),
    );
    let dimensions = dimensions(from_fn(|axis| launch.data[axis].max(launch.span()[axis])));
    Config {
        launch,
        dimensions,
        chosen: chosen(fields, &launch, dimensions),
        zoom,
    }
}

fn at_most(size: Dim, limit: u64, message: Msg) -> Result<Dim, Diagnostic> {
    match volume(size) <= limit {
        true => Ok(size),
        false => Err(Diagnostic::error(
            "limit",
            message
                .with("size", size_text(size, dimensions(size)))
                .with("limit", limit),
        )),
    }
}

fn launch(fields: &mut Fields) -> Launch {
    let limits = fields
        .field("limits")
        .folded()
        .choice("indexing.limits", Limits::Kepler);
    let data = fields.field("size").list("76 × 62", |text| {
        at_most(
            dims::parse(text, 1, [MAX_COUNT; 3])?,
            MAX_COUNT,
            msg!("indexing.input.elements"),
        )
    });
    let block = fields.field("block_dim").list(
        ["256", "16 × 16", "8 × 8 × 4"][dimensions(data) - 1],
        |text| {
            at_most(
                dims::parse(text, 1, limits.block())?,
                limits.block()[0],
                msg!("indexing.input.block"),
            )
        },
    );
    let ceiling = Launch::ceiling(data, block);
    let needed = size_text(ceiling, dimensions(ceiling));
    let given = fields
        .field("grid_dim")
        .placeholder(msg!("indexing.ceiling", grid = needed.as_str()))
        .parsed(Control::List, |text| {
            dims::parse(text, 1, limits.grid()).map(Some)
        });
    let launch = Launch {
        data,
        block,
        grid: given.unwrap_or(ceiling),
    };
    let fault = if (0..3).any(|axis| launch.grid[axis] > limits.grid()[axis]) {
        let message = msg!(
            "indexing.input.grid",
            needed,
            most = size_text(limits.grid(), 3)
        );
        Some(Diagnostic::error("out-of-range", message))
    } else {
        at_most(launch.span(), MAX_COUNT, msg!("indexing.input.threads")).err()
    };
    fault
        .into_iter()
        .for_each(|fault| fields.reject("grid_dim", fault));
    launch
}

/// An element, if one is given, picks the block and the thread. Editing either of those drops the element.
fn chosen(fields: &mut Fields, launch: &Launch, dimensions: usize) -> Dim {
    let last = |size: Dim| size.map(|length| length - 1);
    let by_thread = fields.edited("block_idx") || fields.edited("thread_idx");
    let reach = from_fn(|axis| launch.data[axis].max(launch.span()[axis]));
    let element = fields
        .field("element")
        .folded()
        .follows(SHAPE)
        .reset_if(by_thread)
        .parsed(Control::List, |text| {
            dims::parse(text, 0, last(reach)).map(Some)
        });
    let nearest = |position: Dim| from_fn(|axis| position[axis].min(launch.span()[axis] - 1));
    let (block, thread) = launch.owner(nearest(element.unwrap_or(last(launch.data))));
    let [block, thread] = [
        ("block_idx", block, launch.grid),
        ("thread_idx", thread, launch.block),
    ]
    .map(|(key, default, size)| {
        let field = fields.field(key).follows(SHAPE).reset_if(element.is_some());
        field.list(&index_value(default, dimensions), |text| {
            dims::parse(text, 0, last(size))
        })
    });
    element
        .filter(|&element| !is_within(element, launch.span()))
        .unwrap_or(launch.position(block, thread))
}
