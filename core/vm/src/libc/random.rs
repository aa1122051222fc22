//! glibc's `rand`: each value is the sum of those 31 and 3 before it.

#[derive(Clone)]
pub struct Random {
    recent: [u32; 31],
    oldest: usize,
}

impl Default for Random {
    fn default() -> Self {
        Self::seeded(1)
    }
}

impl Random {
    pub fn seeded(seed: u32) -> Self {
        let mut recent = [seed.max(1); 31];
        for index in 1..31 {
            recent[index] =
                (16807 * i64::from(recent[index - 1] as i32)).rem_euclid(i32::MAX.into()) as u32;
        }
        let mut random = Self { recent, oldest: 3 };
        (0..310).for_each(|_| _ = random.next());
        random
    }

    pub fn next(&mut self) -> u32 {
        let sum = self.recent[self.oldest].wrapping_add(self.recent[(self.oldest + 28) % 31]);
        self.recent[self.oldest] = sum;
        self.oldest = (self.oldest + 1) % 31;
        sum >> 1
    }
}
