//! Puts the values in the PEs, and decides whether a merge is all that they need.

use super::config::{Config, LONGEST_SIDE, Task};
use lockstep_protocol::{Diagnostic, Msg, msg, number};
use lockstep_sorting::{Algorithm, Key, Ranks, Shape};

pub struct Loaded {
    pub shape: Shape,
    /// A key for each PE, row by row.
    pub keys: Vec<Key>,
    /// Each half of the machine is sorted already.
    pub only_merge: bool,
    /// The values were two sorted lists, and each was laid along its half of the machine.
    pub as_lists: bool,
}

/// Two values that follow each other where the order should ascend, and that descend.
#[derive(Clone, Copy)]
struct Disorder {
    earlier: usize,
    later: usize,
}

pub fn load(config: &Config, keys: &[Key], ranks: &Ranks) -> Result<Loaded, Diagnostic> {
    let count = keys.len();
    let shape = checked_shape(config)?;
    let mut loaded = Loaded {
        shape,
        keys: keys.to_vec(),
        only_merge: false,
        as_lists: false,
    };
    loaded.keys.resize(shape.pes(), ranks.padding());
    if !config.algorithm.can_merge() || config.task == Task::Sort {
        return Ok(loaded);
    }

    // If the values fill the machine, its halves may be sorted just as they lie.
    let half_width = shape.columns / 2;
    let halves = [0, half_width].map(|left| Vec::from_iter(shape.snake(left, half_width)));
    let mut disorder_in_place = None;
    if count == shape.pes() {
        disorder_in_place = first_disorder(keys, &halves);
        loaded.only_merge = disorder_in_place.is_none();
    }
    if loaded.only_merge || config.task == Task::Auto {
        return Ok(loaded);
    }

    // The user insists on a merge, so the values must be two sorted lists, one after the other.
    let half = count.div_ceil(2);
    let lists = [0..half, half..count].map(Vec::from_iter);
    if let Some(disorder) = first_disorder(keys, &lists) {
        return Err(match disorder_in_place {
            Some(in_place) if config.algorithm == Algorithm::Mesh => {
                let rows = shape.rows;
                let message = msg!("sort.error.unsorted-snake", rows, columns = half_width);
                unsorted(config, message, in_place)
            }
            _ => unsorted(config, msg!("sort.error.unsorted", half), disorder),
        });
    }
    loaded.keys.fill(ranks.padding());
    for (list, pes) in lists.iter().zip(&halves) {
        for (&index, &pe) in list.iter().zip(pes) {
            loaded.keys[pe] = keys[index];
        }
    }
    loaded.only_merge = true;
    loaded.as_lists = true;
    Ok(loaded)
}

/// The field that is to blame for a fault in the values.
fn source_field(config: &Config) -> &'static str {
    if config.generated { "n" } else { "values" }
}

fn checked_shape(config: &Config) -> Result<Shape, Diagnostic> {
    let count = config.values.len();
    if !config.algorithm.sorts() && (count < 4 || count % 2 == 1) {
        let message = msg!("sort.error.shuffle", count);
        return Err(Diagnostic::error("bad-value", message).on(source_field(config)));
    }
    let shape = config.algorithm.shape(count, config.columns);
    let rows = shape.rows;
    if rows > LONGEST_SIDE {
        let message = msg!("sort.error.rows", count, rows, limit = LONGEST_SIDE);
        return Err(Diagnostic::error("limit", message).on("columns"));
    }
    Ok(shape)
}

/// Each of `orders` lists places whose keys should ascend.
fn first_disorder(keys: &[Key], orders: &[Vec<usize>]) -> Option<Disorder> {
    let mut neighbours = orders.iter().flat_map(|order| order.windows(2));
    let pair = neighbours.find(|pair| keys[pair[0]] > keys[pair[1]])?;
    Some(Disorder {
        earlier: pair[0],
        later: pair[1],
    })
}

fn unsorted(config: &Config, message: Msg, Disorder { earlier, later }: Disorder) -> Diagnostic {
    let message = message
        .with("larger", number::as_typed(config.values[earlier]))
        .with("earlier", earlier + 1)
        .with("smaller", number::as_typed(config.values[later]))
        .with("later", later + 1);
    Diagnostic::error("unsorted", message).on(source_field(config))
}
