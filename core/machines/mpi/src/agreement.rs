//! Every rank of a communicator must call the same collectives, in the same order, with arguments that agree.

use super::datatype::Items;
use super::reduce::{FIRST_OP, OPS};
use super::reports::{Mistake, Site};
use super::slab::Slab;
use lockstep_protocol::{Msg, msg};
use lockstep_vm::image::Image;
use std::collections::BTreeMap;

/// One rank's call of a collective.
#[derive(Clone)]
pub struct Claim {
    pub rank: u32,
    pub site: Site,
    pub step: u64,
    pub root: i32,
    pub op: i32,
    /// `None` where ranks may differ.
    pub items: Option<Items>,
    /// How many ranks have yet to call it.
    pub absent: u32,
}

fn op_name(op: i32) -> Msg {
    OPS.get(op.wrapping_sub(FIRST_OP) as usize)
        .map_or(msg!("mpi.own-op"), |op| Msg::plain(op.0))
}

impl Claim {
    fn differs(&self, first: &Self, image: &Image) -> Option<Mistake> {
        let items = self.items.as_ref().zip(first.items.as_ref());
        let message = match items {
            _ if self.site.name(image) != first.site.name(image) => msg!("mpi.fault.collective"),
            _ if self.root != first.root => {
                msg!("mpi.fault.root", own = self.root, theirs = first.root)
            }
            _ if self.op != first.op => {
                msg!(
                    "mpi.fault.disagree",
                    own = op_name(self.op),
                    theirs = op_name(first.op)
                )
            }
            Some((own, theirs)) if own.bytes() != theirs.bytes() || own.clash(theirs).is_some() => {
                msg!(
                    "mpi.fault.disagree",
                    own = own.text(),
                    theirs = theirs.text()
                )
            }
            _ => return None,
        };
        Some(
            Mistake::fatal("collective-mismatch", message.with("other", first.rank))
                .with(first.site),
        )
    }
}

/// The first claim on each collective that some ranks have yet to call.
#[derive(Clone, Default)]
pub struct Agreements {
    open: BTreeMap<u128, u32>,
    pub claims: Slab<Claim>,
}

impl Agreements {
    /// `number` counts the collectives of the communicator that has this context.
    pub fn join(
        &mut self,
        context: u32,
        number: u32,
        claim: Claim,
        image: &Image,
    ) -> Option<Mistake> {
        let key = u128::from(context) << 32 | u128::from(number);
        let slot = match self.open.get(&key) {
            Some(&slot) => slot,
            None => self.claims.insert(claim.clone()),
        };
        let first = &mut self.claims[slot];
        let mistake = claim.differs(first, image);
        first.absent -= 1;
        if first.absent == 0 {
            self.open.remove(&key);
            self.claims.remove(slot);
        } else {
            self.open.insert(key, slot);
        }
        mistake
    }
}
