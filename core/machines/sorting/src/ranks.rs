//! PEs hold small keys that compare just as the values do. That makes the largest machines four
//! times lighter.

pub type Key = u16;

/// The different values, in order. A key is an index into them, and the key after the last stands
/// for the ∞ that fills spare PEs.
pub struct Ranks(Vec<f64>);

impl Ranks {
    /// Ranks `values`, and returns the key of each too. There may be 2¹⁶ values, if no PE is spare.
    pub fn of(values: &[f64]) -> (Self, Vec<Key>) {
        let mut distinct = values.to_vec();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let keys = values
            .iter()
            .map(|value| distinct.partition_point(|known| known < value) as Key)
            .collect();
        (Self(distinct), keys)
    }

    pub fn padding(&self) -> Key {
        self.0.len() as Key
    }

    /// The value that a key stands for, or `None` for padding.
    pub fn value(&self, key: Key) -> Option<f64> {
        self.0.get(usize::from(key)).copied()
    }

    /// A shade for the picture, from 0 for the least value to 255 for the greatest.
    pub fn level(&self, key: Key) -> u8 {
        (255 * usize::from(key) / (self.0.len() - 1).max(1)).min(255) as u8
    }
}
