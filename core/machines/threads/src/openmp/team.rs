//! OpenMP's teams: forking, barriers and joining.

use super::dependences::Dependence;
use super::loops::{Share, TeamLoop};
use super::task_tree::TaskId;
use crate::clock::{Edge, VectorClock};
use crate::lifecycle::Launch;
use crate::log::Cause;
use crate::services::MINUS_ONE;
use crate::{Event, MAX_THREADS, ThreadId, ThreadMachine, Wait, costs};
use lockstep_vm::fault::{Fault, Limit, Outcome};
use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, PartialEq)]
pub struct TeamId(usize);

impl Index<TeamId> for Vec<Team> {
    type Output = Team;

    fn index(&self, team: TeamId) -> &Team {
        &self[team.0]
    }
}

impl IndexMut<TeamId> for Vec<Team> {
    fn index_mut(&mut self, team: TeamId) -> &mut Team {
        &mut self[team.0]
    }
}

/// How deep a team is among parallel regions.
#[derive(Clone, Copy, Default)]
pub struct Nesting {
    pub level: u32,
    /// How many of those levels have more than one thread.
    pub active_level: u32,
    /// The team that its master was in, and the master's number there.
    pub parent: Option<(TeamId, usize)>,
    pub league: League,
}

/// The `teams` construct that a team is inside. Its teams run one after another, as with gcc.
#[derive(Clone, Copy, Default)]
pub struct League {
    /// What `omp_get_team_num` returns.
    pub number: u32,
    /// The number of the last team.
    pub last: u32,
    /// The `thread_limit` clause, or 0 if there is none.
    pub thread_limit: u32,
}

#[derive(Clone, Default)]
pub struct Team {
    /// The threads, by their numbers in the team. The first is the master.
    pub members: Vec<ThreadId>,
    pub nesting: Nesting,
    /// How many `single` constructs some member has reached.
    singles: u64,
    /// The loops that some member is still in, oldest first.
    pub loops: VecDeque<TeamLoop>,
    /// How many loops came before those.
    pub finished_loops: usize,
    /// The tasks that have not been started, oldest first.
    pub task_queue: VecDeque<TaskId>,
    /// How many more are waiting for the tasks that they depend on.
    pub held_tasks: usize,
    pub unfinished_tasks: usize,
    /// What its finished tasks did, which the next barrier orders before all the members.
    pub tasks_clock: VectorClock,
    /// The address that one member is broadcasting to the others.
    pub broadcast_address: u64,
}

/// A thread's place in a team.
#[derive(Clone)]
pub struct Membership {
    pub team: TeamId,
    /// What `omp_get_thread_num` returns.
    pub number: usize,
    /// How many `single` constructs the thread has reached.
    singles: u64,
    /// How many loops the thread has begun.
    pub loops: usize,
    /// Its part in the latest of those loops.
    pub share: Option<Share>,
    /// The tasks that it is in the middle of, starting with its implicit one.
    pub tasks: Vec<TaskId>,
    /// The `depend` clauses of the task that it is about to create.
    pub dependences: Vec<Dependence>,
    /// What `omp_set_num_threads` goes back to after the region.
    outer_team_size: u32,
}

impl ThreadMachine {
    /// A thread's place in its innermost team. Outside any region, it gets a team of its own.
    pub(crate) fn membership(&mut self, thread: ThreadId) -> &mut Membership {
        if self.workers[thread].memberships.is_empty() {
            self.form_team(vec![thread], Nesting::default());
        }
        let memberships = &mut self.workers[thread].memberships;
        memberships.last_mut().expect("it has just joined a team")
    }

    /// A thread's innermost team.
    pub(crate) fn team(&mut self, thread: ThreadId) -> &mut Team {
        let team = self.membership(thread).team;
        &mut self.teams[team]
    }

    /// The members of a thread's innermost team, itself among them.
    pub(crate) fn teammates(&self, thread: ThreadId) -> &[ThreadId] {
        match self.workers[thread].memberships.last() {
            Some(membership) => &self.teams[membership.team].members,
            None => &[],
        }
    }

    fn form_team(&mut self, members: Vec<ThreadId>, nesting: Nesting) {
        let team = self.disbanded.pop().unwrap_or_else(|| {
            self.teams.push(Team::default());
            TeamId(self.teams.len() - 1)
        });
        for (number, &member) in members.iter().enumerate() {
            let implicit_task = self.tasks.add(None, 0);
            let worker = &mut self.workers[member];
            worker.memberships.push(Membership {
                team,
                number,
                singles: 0,
                loops: 0,
                share: None,
                tasks: vec![implicit_task],
                dependences: Vec::new(),
                outer_team_size: worker.team_size,
            });
        }
        self.teams[team] = Team {
            members,
            nesting,
            ..Team::default()
        };
    }

    /// Takes a thread out of its innermost team. The first member to leave disbands the team.
    pub(crate) fn leave_team(&mut self, thread: ThreadId) {
        let Some(membership) = self.workers[thread].memberships.pop() else {
            return;
        };
        let members = std::mem::take(&mut self.teams[membership.team].members);
        if !members.is_empty() {
            self.disbanded.push(membership.team);
        }
        self.workers[thread].team_size = membership.outer_team_size;
        let implicit_task = membership.tasks[0];
        self.tasks.forget_places(implicit_task);
        self.tasks.finish(implicit_task, &VectorClock::default());
    }

    /// Begins a `target` region. With no device gcc runs it on the host, as if it were a new
    /// program's first thread.
    pub(crate) fn enter_device(&mut self, thread: ThreadId) {
        self.form_team(vec![thread], Nesting::default());
        self.workers[thread].team_size = self.settings.threads;
    }

    /// The size of the team at `level` that a thread descends from, or its ancestor's number there.
    pub(crate) fn ask_of_ancestor(
        &mut self,
        thread: ThreadId,
        level: u64,
        wants_size: bool,
    ) -> u64 {
        let membership = self.membership(thread);
        let mut next = Some((membership.team, membership.number));
        while let Some((id, number)) = next {
            let team = &self.teams[id];
            if u64::from(team.nesting.level) == level {
                return if wants_size {
                    team.members.len()
                } else {
                    number
                } as u64;
            }
            next = team.nesting.parent;
        }
        MINUS_ONE
    }

    /// Begins a parallel region. `num_threads` is 0 if the directive has no such clause.
    pub(crate) fn fork(
        &mut self,
        master: ThreadId,
        function: u64,
        environment: u64,
        num_threads: i64,
    ) -> Outcome {
        let mut nesting = self.team(master).nesting;
        let mut size = if nesting.active_level >= self.controls.max_active_levels {
            1
        } else if num_threads > 0 {
            num_threads
        } else {
            self.workers[master].team_size.into()
        };
        if nesting.league.thread_limit > 0 {
            size = size.min(nesting.league.thread_limit.into());
        }
        if size > MAX_THREADS as i64 {
            return Err(Fault::Limit(Limit::Threads).into());
        }
        let team_size = size as usize;
        self.check_room_for_task()?;

        self.workers[master].time += costs::FORK;
        let mut members = vec![master];
        for _ in 1..team_size {
            members.push(self.start_thread(master, function, environment, Launch::TeamMember)?);
        }
        self.regions += 1;
        let outer = self.membership(master);
        nesting.parent = Some((outer.team, outer.number));
        nesting.level += 1;
        if team_size > 1 {
            nesting.active_level += 1;
        }
        self.form_team(members, nesting);
        self.tell(Event::Forks { team_size });
        Ok(())
    }

    /// Opens the barrier that a thread waits at, if its whole team is there and no task is left.
    pub(crate) fn try_team_barrier(&mut self, thread: ThreadId, barrier: Wait) {
        let id = self.membership(thread).team;
        let team = &mut self.teams[id];
        let has_arrived = |&member: &ThreadId| {
            let worker = &self.workers[member];
            let innermost = worker.memberships.last();
            worker.wait() == Some(barrier) && innermost.is_some_and(|own| own.team == id)
        };
        if team.unfinished_tasks > 0 || !team.members.iter().all(has_arrived) {
            return;
        }
        let members = team.members.clone();
        let tasks_clock = std::mem::take(&mut team.tasks_clock);
        if barrier == Wait::RegionEnd {
            self.end_region(&members, &tasks_clock);
        } else {
            self.open_barrier(&members, tasks_clock);
        }
    }

    /// The master goes on alone, after all that the team did.
    fn end_region(&mut self, members: &[ThreadId], tasks_clock: &VectorClock) {
        let master = members[0];
        let last_arrival = self.latest_time(members);
        self.workers[master].clock.join(tasks_clock, Edge::Forced);
        self.resume(master, 0, last_arrival);
        for &member in members {
            self.leave_team(member);
        }
        for &member in &members[1..] {
            self.workers[member].time = last_arrival;
            self.retire(member, master);
            self.log_arrow(self.now_of(member), master, Cause::Join);
        }
        self.regions -= 1;
        self.retract_wait();
        self.tell(Event::Joins {
            team_size: members.len(),
        });
    }

    /// Returns whether the thread is the first of its team to reach this `single` construct.
    pub(crate) fn enter_single(&mut self, thread: ThreadId) -> bool {
        let membership = self.membership(thread);
        membership.singles += 1;
        let reached = membership.singles;
        let team = self.team(thread);
        let is_first = reached > team.singles;
        if is_first {
            team.singles = reached;
        }
        self.tell(Event::Single { is_first });
        is_first
    }
}
