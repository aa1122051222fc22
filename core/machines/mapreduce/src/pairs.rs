//! Pairs of keys and values, and the merge that reads them a key at a time.
//!
//! This is an external sort in small. Pairs are kept in short sorted runs, and only the last run
//! ever changes, so checkpoints share the rest and a shuffle copies no pair. Reading is a k-way
//! merge of the runs. It is stable, so a key's values come in the order in which they were added.

use lockstep_protocol::number;
use std::ops::Range;
use std::rc::Rc;

const RUN_PAIRS: usize = 1024;
const NUMBER_BYTES: u64 = 8;

/// A C string's bytes, which need not be UTF-8.
pub type Text = Rc<[u8]>;
type Run = Rc<Vec<Pair>>;

#[derive(Clone)]
pub enum Value {
    Whole(i64),
    Real(f64),
    Text(Text),
    /// A pair that `reduce` emitted. It is filed under the key that `reduce` was given, so that the
    /// output has the same order for any number of reducers.
    Output(Rc<Pair>),
}

impl Value {
    pub fn text(&self) -> String {
        match self {
            Self::Whole(value) => value.to_string(),
            Self::Real(value) => number::exact(*value),
            Self::Text(text) => String::from_utf8_lossy(text).into_owned(),
            Self::Output(pair) => pair.value.text(),
        }
    }
}

/// Values are equal if they print alike, since adding doubles in another order moves their last
/// bits.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(ours), Self::Whole(theirs)) => ours == theirs,
            (Self::Text(ours), Self::Text(theirs)) => ours == theirs,
            (Self::Output(ours), Self::Output(theirs)) => ours == theirs,
            _ => self.text() == other.text(),
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Pair {
    pub key: Text,
    pub value: Value,
}

impl Pair {
    /// The pair as the user's code emitted it, without the wrapping of [`Value::Output`].
    fn as_emitted(&self) -> &Self {
        match &self.value {
            Value::Output(pair) => pair,
            _ => self,
        }
    }

    /// Its size on the network.
    fn bytes(&self) -> u64 {
        let Self { key, value } = self.as_emitted();
        let value_bytes = match value {
            Value::Text(text) => text.len() as u64,
            _ => NUMBER_BYTES,
        };
        key.len() as u64 + value_bytes
    }
}

#[derive(Clone, Default)]
pub struct Pairs {
    runs: Vec<Run>,
    pub count: u64,
    pub bytes: u64,
}

impl Pairs {
    pub(crate) fn push(&mut self, pair: Pair) {
        self.count += 1;
        self.bytes += pair.bytes();
        match self.runs.last_mut() {
            Some(run) if run.len() < RUN_PAIRS => insert_in_order(Rc::make_mut(run), pair),
            _ => self.runs.push(Rc::new(vec![pair])),
        }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.runs.extend_from_slice(&other.runs);
        self.count += other.count;
        self.bytes += other.bytes;
    }

    pub fn groups(&self) -> Groups {
        let mut groups = Groups {
            runs: Rc::new(self.runs.clone()),
            cursors: Vec::new(),
        };
        for run in (0..self.runs.len()).rev() {
            groups.add_cursor(Cursor { run, index: 0 });
        }
        groups
    }

    /// The first so many pairs, in the order of their keys.
    pub fn first(&self, most: usize) -> Vec<Pair> {
        let mut pairs = Vec::new();
        let mut groups = self.groups();
        while pairs.len() < most
            && let Some(group) = groups.next()
        {
            let wanted = group.pairs().take(most - pairs.len());
            pairs.extend(wanted.map(|pair| pair.as_emitted().clone()));
        }
        pairs
    }

    /// All the pairs, in the order of their keys.
    pub fn sorted(&self) -> Vec<Pair> {
        self.first(usize::MAX)
    }
}

/// Puts a pair in a run that is not empty, after any others that have its key.
fn insert_in_order(run: &mut Vec<Pair>, mut pair: Pair) {
    // Every stage but `map` reads its keys in order, so the pair usually goes at the end.
    let place = if run[run.len() - 1].key <= pair.key {
        run.len()
    } else {
        run.partition_point(|earlier| earlier.key <= pair.key)
    };
    // Equal keys share one copy of their text.
    if let Some(previous) = run[..place].last()
        && previous.key == pair.key
    {
        pair.key = previous.key.clone();
    }
    run.insert(place, pair);
}

/// The next pair to read in one run.
#[derive(Clone, Copy)]
struct Cursor {
    run: usize,
    index: usize,
}

/// The merge. It yields the keys in the order of their bytes, each with all its values.
#[derive(Clone, Default)]
pub struct Groups {
    runs: Rc<Vec<Run>>,
    /// There is one for each run that has pairs left. They are sorted by key and then by run, with
    /// the one to read next at the end.
    cursors: Vec<Cursor>,
}

impl Groups {
    fn key_at(&self, cursor: Cursor) -> &Text {
        &self.runs[cursor.run][cursor.index].key
    }

    fn next_key(&self) -> Option<&Text> {
        Some(self.key_at(*self.cursors.last()?))
    }

    /// Puts a cursor in its place, unless it is past the end of its run.
    fn add_cursor(&mut self, cursor: Cursor) {
        let Some(pair) = self.runs[cursor.run].get(cursor.index) else {
            return;
        };
        let is_later = |&other: &Cursor| (self.key_at(other), other.run) > (&pair.key, cursor.run);
        let place = self.cursors.partition_point(is_later);
        self.cursors.insert(place, cursor);
    }
}

impl Iterator for Groups {
    type Item = Group;

    fn next(&mut self) -> Option<Group> {
        let mut group = Group {
            key: self.next_key()?.clone(),
            count: 0,
            slices: Vec::new(),
        };
        while self.next_key() == Some(&group.key) {
            let mut cursor = self.cursors.pop()?;
            let run = self.runs[cursor.run].clone();
            let rest = run[cursor.index..].iter();
            let count = rest.take_while(|pair| pair.key == group.key).count();
            let range = cursor.index..cursor.index + count;
            cursor.index = range.end;
            group.slices.push(Slice { run, range });
            group.count += count as u64;
            self.add_cursor(cursor);
        }
        Some(group)
    }
}

/// Some consecutive pairs of a run.
#[derive(Clone)]
struct Slice {
    run: Run,
    range: Range<usize>,
}

/// All the pairs that have one key.
#[derive(Clone)]
pub struct Group {
    pub key: Text,
    pub count: u64,
    slices: Vec<Slice>,
}

impl Group {
    pub fn pairs(&self) -> impl Iterator<Item = &Pair> {
        let slices = self.slices.iter();
        slices.flat_map(|slice| &slice.run[slice.range.clone()])
    }
}
