//! What each stage of the pipeline did in the last clock.

use lockstep_bsp::{Bsp, Group, Pass};

/// A pass of the memory, with the later passes that the same access still needs.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    pub group: &'a Group,
    pub pass: &'a Pass,
    pub later: &'a [Pass],
}

#[derive(Default)]
pub struct Activity<'a> {
    pub fetch: Option<Access<'a>>,
    /// The words that were fetched a clock earlier are in the input network.
    pub align_in: Option<Access<'a>>,
    pub compute: Option<&'a Group>,
    /// The words that will be stored in the next clock are in the output network.
    pub align_out: Option<Access<'a>>,
    pub store: Option<Access<'a>>,
}

impl<'a> Activity<'a> {
    pub fn of(now: &'a Bsp) -> Self {
        let Some(clock) = now.clocks.checked_sub(1) else {
            return Self::default();
        };
        Self {
            fetch: fetch_at(now, clock),
            align_in: clock
                .checked_sub(1)
                .and_then(|before| fetch_at(now, before)),
            compute: groups(now).find(|group| group.compute.contains(&clock)),
            align_out: store_at(now, clock + 1),
            store: store_at(now, clock),
        }
    }
}

fn groups(now: &Bsp) -> impl Iterator<Item = &Group> {
    now.schedule.groups.iter().map(|group| &**group)
}

pub fn fetch_at(now: &Bsp, clock: u64) -> Option<Access<'_>> {
    groups(now).find_map(|group| access_at(group, &group.fetches, clock))
}

pub fn store_at(now: &Bsp, clock: u64) -> Option<Access<'_>> {
    groups(now).find_map(|group| access_at(group, &group.stores, clock))
}

fn access_at<'a>(group: &'a Group, passes: &'a [Pass], clock: u64) -> Option<Access<'a>> {
    let index = passes.iter().position(|pass| pass.clock == clock)?;
    let pass = &passes[index];
    let rest = &passes[index + 1..];
    let same_operand = rest.iter().take_while(|next| next.operand == pass.operand);
    Some(Access {
        group,
        pass,
        later: &rest[..same_operand.count()],
    })
}

/// The statement to highlight: the one at fault, or just taken up, or last sent into the pipeline.
pub fn current_statement(now: &Bsp) -> Option<usize> {
    if let Some(fault) = now.fault {
        return Some(fault.statement);
    }
    let newest_group = now.schedule.groups.back();
    now.began.or(newest_group.map(|group| group.statement))
}
