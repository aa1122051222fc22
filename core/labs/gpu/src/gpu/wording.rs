//! How threads, memories, times and shares are written in messages.

use super::metrics::seconds;
use lockstep_cuda::{Shape, ThreadId, traffic};
use lockstep_gpu::devices::Device;
use lockstep_lab::joined;
use lockstep_protocol::{Arg, Msg, msg};
use lockstep_vm::memory::Kind;

/// How many axes are in use: those up to the last that is longer than 1.
fn dimensions(sizes: [u32; 3]) -> usize {
    sizes.iter().rposition(|&size| size > 1).unwrap_or(0) + 1
}

/// An index, as `5` in one dimension and `(5, 2)` in more.
fn coordinates(index: [u32; 3], sizes: [u32; 3]) -> String {
    match dimensions(sizes) {
        1 => index[0].to_string(),
        axes => format!("({})", joined(&index[..axes], ", ")),
    }
}

/// A size, as `256` or `16 × 16`.
pub fn extent(sizes: [u32; 3]) -> String {
    joined(&sizes[..dimensions(sizes)], " × ")
}

pub fn block_name(block: u32, shape: &Shape) -> String {
    coordinates(shape.block_index(block), shape.grid)
}

/// Such as "thread 5 of block 2".
pub fn thread_name(id: ThreadId, shape: &Shape) -> Msg {
    let thread = coordinates(shape.thread_index(id.thread), shape.block);
    msg!("gpu.thread-of", thread, block = block_name(id.block, shape))
}

pub fn memory_name(kind: Kind) -> Msg {
    let name = match kind {
        Kind::Static | Kind::Stack | Kind::Heap | Kind::Literal => "host",
        Kind::Device => "global",
        Kind::Managed => "managed",
        Kind::Pinned => "pinned",
        Kind::Constant | Kind::Argument => "constant",
        Kind::Shared => "shared",
        Kind::Local => "local",
    };
    Msg::within("gpu.space", name)
}

pub fn tenths(value: f64) -> f64 {
    (10.0 * value).round() / 10.0
}

/// Rounds to three significant digits, since the timing model is not good for more.
pub fn rough(value: f64) -> f64 {
    let unit = libm::pow(10.0, libm::floor(libm::log10(value.max(1e-9))) - 2.0);
    if unit < 1.0 {
        (value / unit).round() / (1.0 / unit).round()
    } else {
        (value / unit).round() * unit
    }
}

pub fn whole_percent(share: f64) -> Arg {
    // Anything short of all must not read as 100%.
    if share < 1.0 {
        Arg::Percent((100.0 * share).round().min(99.0) / 100.0)
    } else {
        Arg::Percent(1.0)
    }
}

/// A count of transactions, which newer GPUs call sectors.
pub fn transactions(capability: u32, count: f64) -> Msg {
    let message = if traffic::uses_sectors(capability) {
        msg!("gpu.margin.sectors")
    } else {
        msg!("gpu.margin.transactions")
    };
    message.with("count", tenths(count))
}

pub fn duration(seconds: f64) -> Msg {
    if seconds < 1e-3 {
        msg!("gpu.microseconds", value = rough(1e6 * seconds))
    } else {
        msg!("gpu.milliseconds", value = rough(1e3 * seconds))
    }
}

pub fn time(cycles: u64, device: &Device) -> Msg {
    duration(seconds(cycles, device))
}
