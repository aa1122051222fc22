//! What tells a process from the others of its run: its number, its clock and its entropy.

/// Each process starts this many nanoseconds after the one before it, by the calendar, so that
/// ranks which seed a generator from a fine clock draw different numbers. It is whole microseconds,
/// so that no interval changes.
const START_INTERVAL: u64 = 37_000;
/// Knuth's multiplier, which is 2³² divided by the golden ratio.
const GOLDEN: u32 = 2_654_435_761;

#[derive(Clone)]
pub struct System {
    /// The rank in MPI, and otherwise 0.
    pub number: u32,
    /// What `sysconf` tells.
    pub processors: u32,
    draws: u32,
}

impl Default for System {
    fn default() -> Self {
        Self {
            number: 0,
            processors: 1,
            draws: 0,
        }
    }
}

impl System {
    pub(super) fn start_time(&self) -> u64 {
        u64::from(self.number) * START_INTERVAL
    }

    /// The text of `/proc/cpuinfo`, from which timers learn how fast the time stamp counter ticks.
    pub(super) fn cpu_info(&self) -> String {
        let mut text = String::new();
        for number in 0..self.processors {
            text += &format!(
                "processor\t: {number}\nmodel name\t: Lockstep CPU @ 1.00GHz\ncpu MHz\t\t: 1000.000\n\n"
            );
        }
        text
    }

    /// There is no true entropy, since every run of a link must be the same.
    pub(super) fn entropy(&mut self) -> u32 {
        self.draws = self.draws.wrapping_add(1);
        let plain = self.draws.wrapping_mul(GOLDEN);
        if self.number == 0 {
            return plain;
        }
        scramble(plain ^ scramble(self.number))
    }

    pub(super) fn random_byte(&mut self) -> u8 {
        (scramble(self.entropy()) >> 24) as u8
    }
}

/// Makes every bit of the result depend on every bit of `bits`.
fn scramble(mut bits: u32) -> u32 {
    for _ in 0..3 {
        bits = bits.wrapping_mul(GOLDEN);
        bits ^= bits >> 15;
    }
    bits
}
