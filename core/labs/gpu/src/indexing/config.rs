//! The lab's fields.

use super::dims::{self, dimensions, index_value, size_text};
use lockstep_gpu::devices::{block_limits, grid_limits};
use lockstep_gpu::indexing::{Dim, Launch, is_within, volume};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{Control, Diagnostic, Msg, msg, named};

/// The most elements, and the most threads. Every count then stays exact in JavaScript.
const MAX_COUNT: u64 = 1 << 48;
pub const MAX_ZOOM: u32 = 24;
/// The fields that shape the launch. Editing one of them lets go of the chosen thread.
const SHAPE: &[&str] = &["size", "block_dim", "grid_dim", "limits"];

named! {
    /// The compute capabilities whose launch limits differ.
    enum Limits { Kepler = "3.0", Fermi = "2.x", Tesla = "1.x" }
}

impl Limits {
    fn capability(self) -> u32 {
        match self {
            Self::Kepler => 30,
            Self::Fermi => 20,
            Self::Tesla => 10,
        }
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
    let launch = launch(fields);
    let zoom = fields.field("zoom").folded().int(0, 0..=MAX_ZOOM);
    let dimensions = dimensions(launch.extent());
    Config {
        launch,
        dimensions,
        chosen: chosen(fields, &launch, dimensions),
        zoom,
    }
}

/// Refuses, with this message, a size whose volume is past the limit.
fn at_most(size: Dim, limit: u64, message: Msg) -> Result<Dim, Diagnostic> {
    if volume(size) <= limit {
        return Ok(size);
    }
    let message = message
        .with("size", size_text(size, dimensions(size)))
        .with("limit", limit);
    Err(Diagnostic::error("limit", message))
}

fn launch(fields: &mut Fields) -> Launch {
    let limits = fields
        .field("limits")
        .folded()
        .choice("indexing.limits", Limits::Kepler);
    let data = fields.field("size").list("76 × 62", |text| {
        let size = dims::parse(text, 1, [MAX_COUNT; 3])?;
        at_most(size, MAX_COUNT, msg!("indexing.input.elements"))
    });
    let usual_block = match dimensions(data) {
        1 => "256",
        2 => "16 × 16",
        _ => "8 × 8 × 4",
    };
    let block = fields.field("block_dim").list(usual_block, |text| {
        let size = dims::parse(text, 1, limits.block())?;
        at_most(size, limits.block()[0], msg!("indexing.input.block"))
    });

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

    // A grid that was typed has been checked already, but one that was worked out has not.
    if (0..3).any(|axis| launch.grid[axis] > limits.grid()[axis]) {
        let message = msg!(
            "indexing.input.grid",
            needed,
            most = size_text(limits.grid(), 3)
        );
        fields.reject("grid_dim", Diagnostic::error("out-of-range", message));
    } else if let Err(error) = at_most(launch.span(), MAX_COUNT, msg!("indexing.input.threads")) {
        fields.reject("grid_dim", error);
    }
    launch
}

/// The last index in a box of this size.
fn last(size: Dim) -> Dim {
    size.map(|length| length - 1)
}

/// The chosen position. An element, if one is given, picks the block and the thread. Editing either
/// of those drops the element.
fn chosen(fields: &mut Fields, launch: &Launch, dimensions: usize) -> Dim {
    let by_thread = fields.edited("block_idx") || fields.edited("thread_idx");
    let element = fields
        .field("element")
        .folded()
        .follows(SHAPE)
        .reset_if(by_thread)
        .parsed(Control::List, |text| {
            dims::parse(text, 0, last(launch.extent())).map(Some)
        });
    let target = element.unwrap_or(last(launch.data));
    let (usual_block, usual_thread) = launch.owner(launch.nearest_thread(target));
    let mut index = |key, default, size| {
        let field = fields.field(key).follows(SHAPE).reset_if(element.is_some());
        field.list(&index_value(default, dimensions), |text| {
            dims::parse(text, 0, last(size))
        })
    };
    let block = index("block_idx", usual_block, launch.grid);
    let thread = index("thread_idx", usual_thread, launch.block);
    match element {
        Some(element) if !is_within(element, launch.span()) => element,
        _ => launch.position(block, thread),
    }
}
