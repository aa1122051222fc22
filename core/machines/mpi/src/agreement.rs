//! Every rank of a communicator must call the same collectives, in the same order, with arguments
//! that agree. The first call of each collective is kept, and the others are compared with it.

use crate::Mistake;
use crate::items::Items;
use crate::reduce::Op;
use crate::reports::Call;
use crate::slab::{Slab, slab_key};
use lockstep_protocol::{Msg, msg};
use lockstep_vm::image::Image;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CollectiveId {
    /// The communicator's context.
    pub context: i32,
    /// How many collectives came before it on that communicator.
    pub number: i32,
}

/// One rank's call of a collective.
#[derive(Clone)]
pub struct CollectiveCall {
    pub call: Call,
    pub root: i32,
    /// The handle of its reduction.
    pub op: i32,
    /// What it sends or receives, unless the ranks may differ in that.
    pub items: Option<Items>,
}

impl CollectiveCall {
    /// Says how this call differs from the first, if it does.
    fn disagreement(&self, first: &Self, image: &Image) -> Option<Msg> {
        if self.call.site.name(image) != first.call.site.name(image) {
            return Some(msg!("mpi.fault.collective"));
        }
        if self.root != first.root {
            return Some(msg!("mpi.fault.root", own = self.root, theirs = first.root));
        }
        let disagree = |own: Msg, theirs: Msg| Some(msg!("mpi.fault.disagree", own, theirs));
        if self.op != first.op {
            return disagree(op_name(self.op), op_name(first.op));
        }
        if let (Some(own), Some(theirs)) = (&self.items, &first.items)
            && !own.match_exactly(theirs)
        {
            return disagree(own.text(), theirs.text());
        }
        None
    }
}

fn op_name(handle: i32) -> Msg {
    match Op::from_handle(handle) {
        Some(op) => Msg::plain(op.name),
        None => msg!("mpi.own-op"),
    }
}

/// A collective that some ranks have called and others have not.
#[derive(Clone)]
pub struct OpenCollective {
    pub first: CollectiveCall,
    /// How many ranks have yet to call it.
    pub absent: u32,
}

slab_key!(Slot);

#[derive(Clone, Default)]
pub struct Agreements {
    slots: BTreeMap<CollectiveId, Slot>,
    open: Slab<Slot, OpenCollective>,
}

impl Agreements {
    /// Counts a call of a collective among `size` ranks, and checks it against the first.
    pub fn join(
        &mut self,
        id: CollectiveId,
        size: u32,
        own: CollectiveCall,
        image: &Image,
    ) -> Option<Mistake> {
        let slot = *self.slots.entry(id).or_insert_with(|| {
            self.open.insert(OpenCollective {
                first: own.clone(),
                absent: size,
            })
        });
        let collective = &mut self.open[slot];
        let first = collective.first.call;
        let disagreement = own.disagreement(&collective.first, image);
        collective.absent -= 1;
        if collective.absent == 0 {
            self.slots.remove(&id);
            self.open.remove(slot);
        }

        let message = disagreement?.with("other", first.rank);
        Some(Mistake::fatal("collective-mismatch", message).involving(first.site))
    }

    pub fn open(&self) -> impl Iterator<Item = &OpenCollective> {
        self.open.iter()
    }

    pub fn bytes(&self) -> usize {
        self.open.bytes()
    }
}
