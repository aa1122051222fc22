//! Pairs in short sorted runs, which checkpoints share, and the merge that reads them a key at a time.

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
    /// What `reduce` emits is filed under the key that it was given, so the output has one order for any reducers.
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

/// Values are equal if they print alike: adding doubles in another order moves their last bits.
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
    pub fn as_emitted(&self) -> &Self {
        if let Value::Output(pair) = &self.value {
            pair
        } else {
            self
        }
    }

    pub fn bytes(&self) -> u64 {
        let Self { key, value } = self.as_emitted();
        key.len() as u64
            + if let Value::Text(text) = value {
                text.len() as u64
            } else {
                NUMBER_BYTES
            }
    }
}

#[derive(Clone, Default)]
pub struct Pairs {
    runs: Vec<Run>,
    pub count: u64,
    pub bytes: u64,
}

impl Pairs {
    pub fn push(&mut self, mut pair: Pair) {
        self.count += 1;
        self.bytes += pair.bytes();
        let Some(run) = self.runs.last_mut().filter(|run| run.len() < RUN_PAIRS) else {
            return self.runs.push(Rc::new(vec![pair]));
        };
        let run = Rc::make_mut(run);
        let in_order = run[run.len() - 1].key <= pair.key;
        let place = if in_order {
            run.len()
        } else {
            run.partition_point(|earlier| earlier.key <= pair.key)
        };
        if let Some(twin) = run[..place]
            .last()
            .filter(|earlier| earlier.key == pair.key)
        {
            pair.key = twin.key.clone();
        }
        run.insert(place, pair);
    }

    pub fn append(&mut self, other: &Self) {
        self.runs.extend_from_slice(&other.runs);
        self.count += other.count;
        self.bytes += other.bytes;
    }

    pub fn groups(&self) -> Groups {
        let mut groups = Groups {
            runs: Rc::new(self.runs.clone()),
            cursors: Vec::new(),
        };
        (0..self.runs.len())
            .rev()
            .for_each(|run| groups.enter(run, 0));
        groups
    }

    /// The first so many, in the order of their keys.
    pub fn first(&self, most: usize) -> Vec<Pair> {
        let (mut pairs, mut groups) = (Vec::new(), self.groups());
        while pairs.len() < most
            && let Some(group) = groups.next()
        {
            pairs.extend(
                group
                    .pairs()
                    .take(most - pairs.len())
                    .map(|pair| pair.as_emitted().clone()),
            );
        }
        pairs
    }
}

/// Keys in the order of their bytes. The values of each are in the order in which they were added.
#[derive(Clone, Default)]
pub struct Groups {
    runs: Rc<Vec<Run>>,
    /// A run and a place in it. The one to read next is last.
    cursors: Vec<(usize, usize)>,
}

impl Groups {
    fn enter(&mut self, run: usize, at: usize) {
        let Some(pair) = self.runs[run].get(at) else {
            return;
        };
        let is_later =
            |&(other, at): &(usize, usize)| (&self.runs[other][at].key, other) > (&pair.key, run);
        self.cursors
            .insert(self.cursors.partition_point(is_later), (run, at));
    }

    fn key(&self) -> Option<&Text> {
        self.cursors
            .last()
            .map(|&(run, at)| &self.runs[run][at].key)
    }
}

impl Iterator for Groups {
    type Item = Group;

    fn next(&mut self) -> Option<Group> {
        let mut group = Group {
            key: self.key()?.clone(),
            count: 0,
            pieces: Vec::new(),
        };
        while self.key() == Some(&group.key) {
            let (run, at) = self.cursors.pop()?;
            let count = self.runs[run][at..]
                .iter()
                .take_while(|pair| pair.key == group.key)
                .count();
            group.pieces.push((self.runs[run].clone(), at..at + count));
            group.count += count as u64;
            self.enter(run, at + count);
        }
        Some(group)
    }
}

#[derive(Clone)]
pub struct Group {
    pub key: Text,
    pub count: u64,
    pieces: Vec<(Run, Range<usize>)>,
}

impl Group {
    pub fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.pieces
            .iter()
            .flat_map(|(run, range)| &run[range.clone()])
    }
}
