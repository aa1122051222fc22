//! The lab's fields.

use lockstep_lab::fields::{Fields, whole};
use lockstep_protocol::{Control, Diagnostic, msg, named};
use lockstep_sorting::Algorithm;
use lockstep_typed::{List, Read, Rectangle, narrow};
use oorandom::Rand32;

const MOST_VALUES: u32 = 1 << 16;
pub const LONGEST_SIDE: usize = 256;

named! {
    pub enum Task { Auto = "auto", Sort = "sort", Merge = "merge" }
}

pub struct Config {
    pub algorithm: Algorithm,
    pub task: Task,
    pub values: Vec<f64>,
    /// The user gave a number of values, and not the values themselves.
    pub generated: bool,
    pub columns: Option<usize>,
    /// The time of a routing step, in compare steps.
    pub routing_time: f64,
}

pub fn declare(fields: &mut Fields) -> Config {
    let algorithm = fields
        .field("algorithm")
        .choice("sort.algorithm", Algorithm::Batcher);
    let task = fields.when(algorithm.can_merge(), |fields| {
        fields.field("task").choice("sort.task", Task::Auto)
    });

    // Values are typed or generated, and editing one field empties the other.
    let is_typing = fields.edited("values");
    let generated = !is_typing && fields.text("n").is_some_and(|text| !text.trim().is_empty());
    let list = declare_values(fields, algorithm, generated);
    let typed_columns = mesh_columns(&list);
    let count = fields
        .field("n")
        .reset_if(is_typing)
        .optional_int(1..=MOST_VALUES);
    let seed = fields.when(generated, |fields| {
        fields.field("seed").folded().int(1, 0..=u32::MAX)
    });
    let values = match count {
        Some(count) => shuffled(count, seed),
        None => list.values,
    };

    let columns = fields.when(algorithm == Algorithm::Mesh, |fields| {
        fields
            .field("columns")
            .folded()
            .placeholder(msg!("sort.hint.columns"))
            .parsed(Control::Number(None), read_columns)
    });
    let routing_time = fields.when(algorithm.sorts(), |fields| {
        fields
            .field("routing_time")
            .folded()
            .real(1.0, 0.0..=1000.0)
    });
    Config {
        algorithm,
        task,
        values,
        generated,
        columns: columns.or(typed_columns),
        routing_time,
    }
}

/// The field must be empty if the values are generated, and must not be if they are not.
fn declare_values(fields: &mut Fields, algorithm: Algorithm, generated: bool) -> List {
    let default = if generated { "" } else { "1 3 4 6 0 2 5 7" };
    let rectangle = match algorithm {
        Algorithm::Mesh => Rectangle::Grid,
        _ => Rectangle::Table,
    };
    let read = |text: &str| {
        let list = parse(text, rectangle)?;
        let is_empty = list.value.values.is_empty();
        if generated && !is_empty {
            return Err(Diagnostic::error("bad-value", msg!("sort.error.both")));
        }
        if !generated && is_empty {
            return Err(Diagnostic::error("bad-value", msg!("sort.error.none")));
        }
        Ok(list)
    };
    let hint = msg!("sort.hint.values");
    let clears = generated && fields.edited("n");
    fields.data(
        "values",
        default,
        |field| field.placeholder(hint).reset_if(clears),
        read,
    )
}

fn read_columns(text: &str) -> Result<Option<usize>, Diagnostic> {
    let columns = whole(text, 2..=LONGEST_SIDE as u32)?;
    if !columns.is_power_of_two() {
        let message = msg!("sort.error.columns", columns);
        return Err(Diagnostic::error("bad-value", message));
    }
    Ok(Some(columns as usize))
}

/// Reads a list in which a `/` may end a row.
fn parse(text: &str, rectangle: Rectangle) -> Result<Read<List>, Diagnostic> {
    let is_slash = |character| narrow(character) == '/';
    if !text.contains(is_slash) {
        return lockstep_typed::list_in_rows(text, MOST_VALUES as usize, rectangle);
    }
    let mut rows = text.to_owned();
    for entry in lockstep_typed::items(text, |_| false) {
        // Words and dates have slashes too: `N/A`, `km/h`, `2024/3/1`.
        if entry.text.contains(char::is_alphabetic) || entry.text.matches(is_slash).count() != 1 {
            continue;
        }
        // `1/2` could be a fraction, or the end of one row and the start of the next.
        if entry.text.trim_matches(is_slash).contains(is_slash) {
            return Err(entry.fault("ambiguous", msg!("sort.error.slash")));
        }
        for (offset, slash) in entry.text.match_indices(is_slash) {
            let start = entry.text.as_ptr().addr() - text.as_ptr().addr() + offset;
            rows.replace_range(start..start + slash.len(), &"\n".repeat(slash.len()));
        }
    }
    lockstep_typed::list_in_rows(&rows, MOST_VALUES as usize, rectangle)
}

/// The length of the list's rows, if a mesh can have them.
fn mesh_columns(list: &List) -> Option<usize> {
    let columns = list.width.filter(|columns| columns.is_power_of_two())?;
    let rows = list.values.len() / columns;
    let sides = 2..=LONGEST_SIDE;
    (sides.contains(&rows) && sides.contains(&columns)).then_some(columns)
}

/// The numbers from 1 to `count`, after a Fisher–Yates shuffle.
fn shuffled(count: u32, seed: u32) -> Vec<f64> {
    let mut values: Vec<f64> = (1..=count).map(f64::from).collect();
    let mut random = Rand32::new(seed.into());
    for index in 1..count {
        let other = random.rand_range(0..index + 1);
        values.swap(index as usize, other as usize);
    }
    values
}
