//! What the program calls a place in memory.

use lockstep_labs_c::elements;
use lockstep_protocol::{Msg, msg};
use lockstep_threads::ThreadMachine;
use lockstep_vm::fault::MemoryAccess;
use lockstep_vm::inspect::Named;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::Kind;

/// Every lock, condition and semaphore is one `int`.
const GATE_BYTES: u64 = 4;

/// As `grid[2][3]` or `queue.count`, given the object's name. Allocated memory counts as an array.
pub fn of_spot(spot: &MemoryAccess, named: Option<&Named>) -> Option<String> {
    let named = named.filter(|_| spot.object.is_some())?;
    let indexed = || format!("{}[{}]", named.name, spot.offset / spot.size.max(1) as i64);
    Some(elements::element(named, spot, 1).unwrap_or_else(indexed))
}

/// A lock, a condition or a semaphore.
pub fn gate(now: &ThreadMachine, address: u64) -> Msg {
    let spot = now.memory.access_at(address, 0, GATE_BYTES, false);
    if spot
        .object
        .is_some_and(|object| object.kind == Kind::Literal)
    {
        let name = Caller::HOST
            .string(&now.memory, address)
            .unwrap_or_default();
        return Msg::plain(if name.is_empty() {
            "critical".to_owned()
        } else {
            format!("critical({name})")
        });
    }
    of_spot(&spot, now.name_at(address).as_ref()).map_or_else(|| msg!("c.unnamed"), Msg::plain)
}
