//! What was made up for a listing with no set-up, where the user might have meant something else.

use super::workload::Workload;
use lockstep_protocol::{Msg, msg};
use lockstep_vector::assembler::Named;

/// The assumptions that change the answer. The API reports them too.
pub fn cautions(workload: &Workload) -> Vec<Msg> {
    let mut cautions = Vec::new();
    if !workload.listing.residents.is_empty() {
        let names = workload.listing.residents.join(", ");
        cautions.push(msg!("vector.assumed.residents", names));
    }
    for array in &workload.listing.arrays {
        let Named { count, given, .. } = *array;
        if given > 0 && given < count {
            let name = array.name.as_str();
            cautions.push(msg!("vector.assumed.padded", name, count, given));
        }
    }
    cautions
}

/// Says which names were taken to be scalars, if any were.
pub fn scalars(workload: &Workload) -> Option<Msg> {
    if workload.listing.scalars.is_empty() {
        return None;
    }
    let names = workload.listing.scalars.join(", ");
    Some(msg!("vector.assumed.scalars", names))
}
