//! OpenMP's teams: forking, barriers and joining.

use super::clock::Clock;
use super::log::Cause;
use super::loops::{Progress, Share};
use super::worker::{State, Wait};
use super::{Event, MAX_THREADS, ThreadMachine, costs};
use lockstep_vm::fault::{Fault, Limit, Outcome};
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub struct Team {
    pub members: Vec<usize>,
    /// Its level of nesting, and how many of those levels have more than one thread.
    pub levels: (u32, u32),
    pub singles: u64,
    /// The loops that some member is still in, and how many came before them.
    pub loops: VecDeque<Progress>,
    pub loops_over: usize,
    /// Tasks that have not been started, oldest first.
    pub queue: VecDeque<usize>,
    pub unfinished: usize,
    /// What its finished tasks did.
    pub clock: Clock,
    /// The address that is being broadcast.
    pub shared: u64,
}

/// A thread's place in a team.
#[derive(Clone, Default)]
pub struct Seat {
    pub team: usize,
    pub number: usize,
    pub singles: u64,
    pub loops: usize,
    pub share: Option<Share>,
    /// The tasks that it is in the middle of, from its implicit one.
    pub tasks: Vec<usize>,
    /// What `omp_set_num_threads` goes back to after the region.
    team_size: u32,
}

impl ThreadMachine {
    pub(super) fn seat(&mut self, who: usize) -> &mut Seat {
        if self.workers[who].seats.is_empty() {
            self.form_team(vec![who], (0, 0));
        }
        self.workers[who]
            .seats
            .last_mut()
            .expect("it has just been seated")
    }

    pub(super) fn team(&mut self, who: usize) -> &mut Team {
        let team = self.seat(who).team;
        &mut self.teams[team]
    }

    pub(super) fn teammates(&self, who: usize) -> &[usize] {
        self.workers[who]
            .seats
            .last()
            .map_or(&[], |seat| &self.teams[seat.team].members)
    }

    fn form_team(&mut self, members: Vec<usize>, levels: (u32, u32)) {
        let team = self.disbanded.pop().unwrap_or(self.teams.len());
        self.teams
            .resize(self.teams.len().max(team + 1), Team::default());
        for (number, &who) in members.iter().enumerate() {
            let (tasks, team_size) = (vec![self.tasks.add(None, 0)], self.workers[who].team_size);
            self.workers[who].seats.push(Seat {
                team,
                number,
                tasks,
                team_size,
                ..Seat::default()
            });
        }
        self.teams[team] = Team {
            members,
            levels,
            ..Team::default()
        };
    }

    /// Takes a thread out of its innermost team.
    pub(super) fn unseat(&mut self, who: usize) {
        let Some(seat) = self.workers[who].seats.pop() else {
            return;
        };
        if !std::mem::take(&mut self.teams[seat.team].members).is_empty() {
            self.disbanded.push(seat.team);
        }
        self.workers[who].team_size = seat.team_size;
        self.tasks.finish(seat.tasks[0], &Clock::default());
    }

    /// `wanted` is 0 with no `num_threads`.
    pub(super) fn fork(
        &mut self,
        who: usize,
        function: u64,
        environment: u64,
        wanted: i64,
    ) -> Outcome {
        let (level, active) = self.team(who).levels;
        let size = match wanted {
            _ if active >= self.controls.active_levels => 1,
            ..=0 => self.workers[who].team_size as usize,
            1..=256 => wanted as usize,
            _ => MAX_THREADS + 1,
        };
        if size > MAX_THREADS {
            return Err(Fault::Limit(Limit::Threads).into());
        }
        self.check_room_for_task()?;
        self.workers[who].time += costs::FORK;
        let mut members = vec![who];
        for _ in 1..size {
            members.push(self.start(who, function, environment, true)?);
        }
        self.regions += 1;
        self.form_team(members, (level + 1, active + u32::from(size > 1)));
        self.tell(Event::Forks(size));
        Ok(())
    }

    /// Opens the team's barrier if everyone is there, and no task is left.
    pub(super) fn try_barrier(&mut self, who: usize, is_last: bool) {
        let index = self.seat(who).team;
        let (team, state) = (&mut self.teams[index], State::Waiting(Wait::Team(is_last)));
        let is_there = |&member: &usize| {
            let worker = &self.workers[member];
            worker.state == state && worker.seats.last().is_some_and(|seat| seat.team == index)
        };
        if team.unfinished > 0 || !team.members.iter().all(is_there) {
            return;
        }
        let (members, clock) = (team.members.clone(), std::mem::take(&mut team.clock));
        if !is_last {
            return self.open_barrier(&members, clock);
        }
        let (master, last) = (
            members[0],
            members
                .iter()
                .map(|&member| self.workers[member].time)
                .max()
                .unwrap_or(0),
        );
        self.workers[master].clock.join(&clock, true);
        self.wake(master, 0, (master, last), None);
        members.iter().for_each(|&member| self.unseat(member));
        for &member in &members[1..] {
            self.workers[member].time = last;
            self.retire(member, master);
            self.draw_arrow((member, last), master, Cause::Join);
        }
        self.regions -= 1;
        self.events.pop_if(|event| matches!(event, Event::Waits(_)));
        self.tell(Event::Joins(members.len()));
    }

    pub(super) fn single(&mut self, who: usize) -> bool {
        self.seat(who).singles += 1;
        let (own, team) = (self.seat(who).singles, self.team(who));
        let is_first = team.singles < own;
        team.singles = team.singles.max(own);
        self.tell(Event::Single(is_first));
        is_first
    }
}
