//! What a profiler would count, for each statement of a kernel.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    /// The times that a warp ran the statement.
    pub executions: u64,
    /// The active lanes, summed over those executions.
    pub lanes: u64,
    /// The warps that ran it at least once, and those that diverged in it at least once.
    pub warps: u64,
    pub divergent_warps: u64,
    pub divergences: u64,
    pub global: Traffic,
    pub shared: Traffic,
}

/// The accesses to one kind of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    /// A request is one warp's load, store or atomic.
    pub requests: u64,
    /// Transactions in global memory, and passes in shared memory.
    pub cost: u64,
    /// In global memory, the bytes that were moved and those that were asked for.
    /// In shared memory, the passes again and the fewest possible.
    pub spent: u64,
    pub needed: u64,
    /// The most passes that one request took for each that it needed.
    pub worst: u32,
}

impl Traffic {
    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.requests += other.requests;
        self.cost += other.cost;
        self.spent += other.spent;
        self.needed += other.needed;
        self.worst = self.worst.max(other.worst);
    }

    /// What was added after `earlier`. The worst request is that of all time.
    fn since(self, earlier: Self) -> Self {
        Self {
            requests: self.requests - earlier.requests,
            cost: self.cost - earlier.cost,
            spent: self.spent - earlier.spent,
            needed: self.needed - earlier.needed,
            worst: self.worst,
        }
    }

    pub fn per_request(&self) -> f64 {
        self.cost as f64 / self.requests.max(1) as f64
    }

    pub fn efficiency(&self) -> f64 {
        self.needed as f64 / self.spent.max(1) as f64
    }
}

impl Counts {
    /// Adds the counts of another statement, which the same warps may have run.
    pub fn merge(&mut self, other: &Self) {
        self.executions += other.executions;
        self.lanes += other.lanes;
        self.warps = self.warps.max(other.warps);
        self.divergent_warps = self.divergent_warps.max(other.divergent_warps);
        self.divergences += other.divergences;
        self.global.add(other.global);
        self.shared.add(other.shared);
    }

    /// What a launch added to the counts of all its kernel's statements.
    pub(super) fn of_launch(before: &[Self], after: &[Self]) -> Self {
        let mut total = Self::default();
        for (before, after) in before.iter().zip(after) {
            total.merge(&Self {
                executions: after.executions - before.executions,
                lanes: after.lanes - before.lanes,
                warps: after.warps - before.warps,
                divergent_warps: after.divergent_warps - before.divergent_warps,
                divergences: after.divergences - before.divergences,
                global: after.global.since(before.global),
                shared: after.shared.since(before.shared),
            });
        }
        total
    }

    /// The share of a warp's lanes that were active, on average.
    pub fn lane_use(&self) -> f64 {
        self.lanes as f64 / (32 * self.executions.max(1)) as f64
    }
}
