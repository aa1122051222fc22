//! What was made up for a listing with no set-up, where the user might have meant something else.

use super::job::Job;
use lockstep_protocol::{Msg, msg};

/// These change the answer, so the API reports them too.
pub fn cautions(job: &Job) -> Vec<Msg> {
    let mut cautions = Vec::new();
    if !job.listing.residents.is_empty() {
        cautions.push(msg!(
            "vector.assumed.residents",
            names = job.listing.residents.join(", ")
        ));
    }
    for array in job
        .listing
        .arrays
        .iter()
        .filter(|array| (1..array.count).contains(&array.given))
    {
        let name = array.name.as_str();
        cautions.push(msg!(
            "vector.assumed.padded",
            name,
            count = array.count,
            given = array.given
        ));
    }
    cautions
}

pub fn scalars(job: &Job) -> Option<Msg> {
    if job.listing.scalars.is_empty() {
        return None;
    }
    Some(msg!(
        "vector.assumed.scalars",
        names = job.listing.scalars.join(", ")
    ))
}
