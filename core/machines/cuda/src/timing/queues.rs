//! What the whole GPU does one at a time, so that more SMs do not help.

use crate::first_lane;
use lockstep_gpu::devices::Device;
use lockstep_vm::lanes;

// These three were measured on an H100, and are used for every GPU.
/// How long `printf` holds its warp.
pub const PRINT_NANOSECONDS: u64 = 21_000;
/// How long each call, and each of its threads, keeps other warps from printing.
const PRINT_CALL_NANOSECONDS: u64 = 2000;
const PRINT_THREAD_NANOSECONDS: u64 = 300;
/// Words this far apart share a count, which is harmless until thousands of them are all busy.
const WORDS: usize = 4093;

#[derive(Clone, Default)]
pub struct Queues {
    /// How many atomics there have been on each word of global memory.
    atomics: Vec<u32>,
    print_nanoseconds: u64,
}

impl Queues {
    /// If they are `combinable` and all on one word, the compiler makes one atomic of the warp's.
    pub fn add_atomics(&mut self, at: &[u32; 32], mask: u32, combinable: bool) {
        self.atomics.resize(WORDS, 0);
        let first = at[first_lane(mask)];
        let turns = if combinable && at.iter().all(|&address| address == first) {
            1
        } else {
            32
        };
        for lane in lanes(mask).take(turns) {
            self.atomics[at[lane] as usize / 4 % WORDS] += 1;
        }
    }

    pub fn add_print(&mut self, mask: u32) {
        self.print_nanoseconds +=
            PRINT_CALL_NANOSECONDS + PRINT_THREAD_NANOSECONDS * u64::from(mask.count_ones());
    }

    /// The longest of these queues, and of that of the blocks waiting to be started.
    pub fn cycles(&self, blocks: u64, device: &Device) -> u64 {
        // Assumed: one atomic a cycle on one address, and a ninth of that before Kepler.
        let cycles_per_atomic = if device.capability < 30 { 9 } else { 1 };
        let busiest_word = self.atomics.iter().copied().max().unwrap_or(0);
        let atomics = cycles_per_atomic * u64::from(busiest_word);
        let printing = device.cycles_in(self.print_nanoseconds);
        let starting = device.cycles_in(blocks * u64::from(device.block_picoseconds) / 1000);
        atomics.max(printing).max(starting)
    }
}
