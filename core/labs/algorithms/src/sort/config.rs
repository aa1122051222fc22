//! The lab's fields.

use lockstep_lab::fields::{Fields, whole};
use lockstep_protocol::{Control, Diagnostic, msg, named};
use lockstep_sorting::Algorithm;
use lockstep_typed::{self as typed, List, Read, Rectangle, narrow};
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
    let (typing, counting) = (fields.edited("values"), fields.edited("n"));
    let generated = !typing && fields.text("n").is_some_and(|text| !text.trim().is_empty());
    let default = if generated { "" } else { "1 3 4 6 0 2 5 7" };
    let rectangle = if algorithm == Algorithm::Mesh {
        Rectangle::Grid
    } else {
        Rectangle::Table
    };
    let read = |text: &str| match parse(text, rectangle)? {
        list if list.value.values.is_empty() == generated => Ok(list),
        _ if generated => Err(Diagnostic::error("bad-value", msg!("sort.error.both"))),
        _ => Err(Diagnostic::error("bad-value", msg!("sort.error.none"))),
    };
    let hint = msg!("sort.hint.values");
    let list = fields.data(
        "values",
        default,
        |field| field.placeholder(hint).reset_if(counting && generated),
        read,
    );
    let typed_columns = mesh_columns(&list);
    let mut values = list.values;
    let count = fields
        .field("n")
        .reset_if(typing)
        .optional_int(1..=MOST_VALUES);
    let seed = fields.when(generated, |fields| {
        fields.field("seed").folded().int(1, 0..=u32::MAX)
    });
    if let Some(count) = count {
        values = shuffled(count, seed);
    }
    let columns = fields.when(algorithm == Algorithm::Mesh, |fields| {
        fields
            .field("columns")
            .folded()
            .placeholder(msg!("sort.hint.columns"))
            .parsed(Control::Number(None), columns)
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

fn columns(text: &str) -> Result<Option<usize>, Diagnostic> {
    match whole(text, 2..=LONGEST_SIDE as u32)? {
        columns if columns.is_power_of_two() => Ok(Some(columns as usize)),
        columns => Err(Diagnostic::error(
            "bad-value",
            msg!("sort.error.columns", columns),
        )),
    }
}

/// A `/` may end a row.
fn parse(text: &str, rectangle: Rectangle) -> Result<Read<List>, Diagnostic> {
    let is_slash = |character| narrow(character) == '/';
    if !text.contains(is_slash) {
        return typed::list_in_rows(text, MOST_VALUES as usize, rectangle);
    }
    let mut rows = text.to_owned();
    for entry in typed::items(text, |_| false).filter(|entry| entry.text.contains(is_slash)) {
        // Words and dates have slashes too: `N/A`, `km/h`, `2024/3/1`.
        if entry.text.contains(char::is_alphabetic) || entry.text.matches(is_slash).count() > 1 {
            continue;
        } else if entry.text.trim_matches(is_slash).contains(is_slash) {
            return Err(entry.fault("ambiguous", msg!("sort.error.slash")));
        }
        for (offset, slash) in entry.text.match_indices(is_slash) {
            let start = entry.text.as_ptr().addr() - text.as_ptr().addr() + offset;
            rows.replace_range(start..start + slash.len(), &"\n".repeat(slash.len()));
        }
    }
    typed::list_in_rows(&rows, MOST_VALUES as usize, rectangle)
}

/// The length of the list's rows, if a mesh can have them.
fn mesh_columns(list: &List) -> Option<usize> {
    let columns = list.width.filter(|columns| columns.is_power_of_two())?;
    let sides = [list.values.len() / columns, columns];
    sides
        .iter()
        .all(|side| (2..=LONGEST_SIDE).contains(side))
        .then_some(columns)
}

/// 1 to `count` in a random order.
fn shuffled(count: u32, seed: u32) -> Vec<f64> {
    let (mut values, mut random) = (
        (1..=count).map(f64::from).collect::<Vec<_>>(),
        Rand32::new(seed.into()),
    );
    (1..count)
        .for_each(|index| values.swap(index as usize, random.rand_range(0..index + 1) as usize));
    values
}
