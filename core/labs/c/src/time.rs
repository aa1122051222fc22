//! The unit in which to show a simulated time.

pub struct Unit {
    pub nanoseconds: f64,
    /// What the keys of messages call it.
    pub name: &'static str,
    pub symbol: &'static str,
}

/// Anything shorter is shown in nanoseconds.
pub const MICROSECONDS_FROM: u64 = 20_000;

pub fn unit_for(nanoseconds: u64) -> Unit {
    let (nanoseconds, name, symbol) = match nanoseconds {
        ..MICROSECONDS_FROM => (1.0, "ns", "ns"),
        MICROSECONDS_FROM..10_000_000 => (1e3, "us", "µs"),
        10_000_000..1_000_000_000 => (1e6, "ms", "ms"),
        _ => (1e9, "s", "s"),
    };
    Unit {
        nanoseconds,
        name,
        symbol,
    }
}
