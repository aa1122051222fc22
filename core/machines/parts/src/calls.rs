//! The calls that an assembly program has not returned from. A processor does not need them, but a
//! debugger does.

/// A program may call and never return, so beyond this many calls the outer half is forgotten.
const MOST_CALLS: usize = 1 << 16;
/// A return may pass over this many calls that were really jumps.
const MOST_ABANDONED: usize = 8;

/// Both places are indices of instructions.
#[derive(Clone, Copy)]
pub struct Call {
    pub site: u32,
    pub target: u32,
}

#[derive(Clone, Default)]
pub struct Calls {
    /// The outermost comes first.
    pub open: Vec<Call>,
    /// How many more lie around those.
    pub forgotten: u32,
}

impl Calls {
    pub fn depth(&self) -> u32 {
        self.forgotten.saturating_add(self.open.len() as u32)
    }

    pub fn enter(&mut self, site: u32, target: u32) {
        if self.open.len() == MOST_CALLS {
            self.open.drain(..MOST_CALLS / 2);
            self.forgotten = self.forgotten.saturating_add(MOST_CALLS as u32 / 2);
        }
        self.open.push(Call { site, target });
    }

    /// Notes a jump to a computed address. It is a return if it lands just after an open call.
    pub fn jump(&mut self, target: u32) {
        let mut innermost = self.open.iter().rev().take(MOST_ABANDONED);
        if let Some(passed) = innermost.position(|call| call.site + 1 == target) {
            self.open.truncate(self.open.len() - passed - 1);
        } else if self.open.is_empty() {
            self.forgotten = self.forgotten.saturating_sub(1);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.open)
    }
}
