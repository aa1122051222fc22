//! Puts the values in the PEs, and decides whether a merge is all that they need.

use super::config::{Config, LONGEST_SIDE, Task};
use lockstep_protocol::{Diagnostic, Msg, msg, number};
use lockstep_sorting::{Algorithm, Key, Ranks, Shape};

pub struct Loaded {
    pub shape: Shape,
    /// Row by row.
    pub keys: Vec<Key>,
    pub only_merge: bool,
    /// The values were two sorted lists, and each was laid along its half of the machine.
    pub as_lists: bool,
}

pub fn load(config: &Config, keys: &[Key], ranks: &Ranks) -> Result<Loaded, Diagnostic> {
    let (algorithm, count) = (config.algorithm, keys.len());
    let shape = algorithm.shape(count, config.columns);
    let source = if config.generated { "n" } else { "values" };
    if !algorithm.sorts() && (count < 4 || count % 2 == 1) {
        return Err(Diagnostic::error("bad-value", msg!("sort.error.shuffle", count)).on(source));
    } else if shape.rows > LONGEST_SIDE {
        let message = msg!(
            "sort.error.rows",
            count,
            rows = shape.rows,
            limit = LONGEST_SIDE
        );
        return Err(Diagnostic::error("limit", message).on("columns"));
    }
    let mut loaded = Loaded {
        shape,
        keys: keys.to_vec(),
        only_merge: false,
        as_lists: false,
    };
    loaded.keys.resize(shape.pes(), ranks.padding());
    if !algorithm.can_merge() || config.task == Task::Sort {
        return Ok(loaded);
    }
    let halves = [0, 1].map(|half| {
        shape
            .snake(half * shape.columns / 2, shape.columns / 2)
            .collect::<Vec<_>>()
    });
    let is_full = count == shape.pes();
    let disorder_in_place = is_full.then(|| first_disorder(keys, &halves));
    loaded.only_merge = disorder_in_place == Some(None);
    if loaded.only_merge || config.task == Task::Auto {
        return Ok(loaded);
    }
    let lists = [0..count.div_ceil(2), count.div_ceil(2)..count].map(Vec::from_iter);
    if let Some(disorder) = first_disorder(keys, &lists) {
        let on_mesh = disorder_in_place
            .flatten()
            .filter(|_| algorithm == Algorithm::Mesh);
        let message = match on_mesh {
            Some(_) => msg!(
                "sort.error.unsorted-snake",
                rows = shape.rows,
                columns = shape.columns / 2
            ),
            None => msg!("sort.error.unsorted", half = lists[0].len()),
        };
        let message = naming(message, on_mesh.unwrap_or(disorder), &config.values);
        return Err(Diagnostic::error("unsorted", message).on(source));
    }
    loaded.keys.fill(ranks.padding());
    for (list, half) in lists.iter().zip(&halves) {
        list.iter()
            .zip(half)
            .for_each(|(&index, &pe)| loaded.keys[pe] = keys[index]);
    }
    Ok(Loaded {
        only_merge: true,
        as_lists: true,
        ..loaded
    })
}

/// The first two places that follow each other in one of `orders`, and whose keys descend.
fn first_disorder(keys: &[Key], orders: &[Vec<usize>]) -> Option<(usize, usize)> {
    let mut neighbours = orders.iter().flat_map(|order| order.windows(2));
    neighbours
        .find(|pair| keys[pair[0]] > keys[pair[1]])
        .map(|pair| (pair[0], pair[1]))
}

fn naming(message: Msg, (earlier, later): (usize, usize), values: &[f64]) -> Msg {
    let message = message
        .with("larger", number::as_typed(values[earlier]))
        .with("earlier", earlier + 1);
    message
        .with("smaller", number::as_typed(values[later]))
        .with("later", later + 1)
}
