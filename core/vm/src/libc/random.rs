//! glibc's `rand`, so that a program draws the same numbers here as on Linux.
//!
//! It is a lagged Fibonacci generator: each value is the sum of those 31 and 3 before it.

const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;
/// The first values are filled in by Park and Miller's "minimal standard" generator.
const SEED_MULTIPLIER: i64 = 16807;

#[derive(Clone)]
pub struct Random {
    /// The latest values, in a ring.
    recent: [u32; LONG_LAG],
    oldest: usize,
}

impl Default for Random {
    fn default() -> Self {
        Self::seeded(1)
    }
}

impl Random {
    pub fn seeded(seed: u32) -> Self {
        let mut recent = [seed.max(1); LONG_LAG];
        for index in 1..LONG_LAG {
            let product = SEED_MULTIPLIER * i64::from(recent[index - 1] as i32);
            recent[index] = product.rem_euclid(i32::MAX.into()) as u32;
        }
        let mut random = Self {
            recent,
            oldest: SHORT_LAG,
        };
        // glibc throws away ten turns of the ring.
        for _ in 0..10 * LONG_LAG {
            random.next();
        }
        random
    }

    pub fn next(&mut self) -> u32 {
        let lagged = (self.oldest + LONG_LAG - SHORT_LAG) % LONG_LAG;
        let sum = self.recent[self.oldest].wrapping_add(self.recent[lagged]);
        self.recent[self.oldest] = sum;
        self.oldest = (self.oldest + 1) % LONG_LAG;
        sum >> 1
    }
}
