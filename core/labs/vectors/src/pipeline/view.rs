//! The space-time diagram, what happened in the last tick, and the three rates.

use super::model::{Pipeline, Problem};
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::Opening;
use lockstep_lab::{Concealed, View};
use lockstep_parts::counter::Counter;
use lockstep_pipelines::stages::{Schedule, Slot};
use lockstep_protocol::gantt::{Gantt, Span, Transit};
use lockstep_protocol::timelines::LaneTime;
use lockstep_protocol::{Arg, Body, Figure, Interval, Mark, Msg, Note, Panel, Width, msg};

const SHOWN_STEPS: u32 = 36;

impl View for Pipeline {
    /// The lab opens in mid-run, when the most stages work.
    fn opening(&self, _: &Counter) -> Opening {
        Opening::at(u64::from(self.problem.schedule.busiest_tick()) + 1)
    }

    fn narration(&self, now: &Counter) -> Vec<Msg> {
        match now.at {
            0 => vec![msg!(
                "pipeline.say.start",
                tasks = self.problem.schedule.tasks
            )],
            end => self.describe_tick(end - 1, end),
        }
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        let chart = self.space_time(now.at);
        match &self.problem.analysis {
            Some(analysis) => vec![
                analysis.table_panel(),
                analysis.diagram_panel(now.at),
                chart,
            ],
            None => vec![chart],
        }
    }

    /// The reason why tasks wait is the first line of the working.
    fn conceal(&self, _: &Counter, step: &mut Concealed) {
        let reason = self.problem.working.first();
        step.narration.retain(|sentence| Some(sentence) != reason);
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        vec![self.answer(), self.working()]
    }
}

/// One task's whole time in the pipeline.
struct Stay {
    task: u32,
    start: u32,
    end: u32,
}

fn stays(schedule: &Schedule) -> impl DoubleEndedIterator<Item = Stay> {
    let by_task = schedule.slots.chunk_by(|a, b| a.task == b.task);
    by_task.map(|slots| Stay {
        task: slots[0].task,
        start: slots.iter().map(|slot| slot.start).min().unwrap_or(0),
        end: slots.iter().map(|slot| slot.end).max().unwrap_or(0),
    })
}

impl Pipeline {
    fn describe_tick(&self, start: u32, end: u32) -> Vec<Msg> {
        let Problem {
            schedule, clock, ..
        } = &self.problem;
        let is_busy = |slot: &&Slot| (slot.start..slot.end).contains(&start);
        let mut sentences = vec![msg!(
            "pipeline.say.busy",
            start = clock.time(start),
            end = clock.text(end),
            busy = schedule.slots.iter().filter(is_busy).count(),
            lanes = schedule.lanes
        )];
        let last = stays(schedule).next_back();
        if let Some(entering) = stays(schedule).find(|stay| stay.start == start) {
            sentences.push(msg!("pipeline.say.enters", task = entering.task));
        } else if last.is_some_and(|last| last.start > start) {
            // Tasks are waiting and none has entered, so say why.
            sentences.push(self.problem.working[0].clone());
        }
        if let Some(leaving) = stays(schedule).find(|stay| stay.end == end) {
            sentences.push(msg!("pipeline.say.leaves", task = leaving.task));
        }
        sentences
    }

    fn space_time(&self, now: u32) -> Panel {
        let problem = &self.problem;
        let length = self.time.min(SHOWN_STEPS);
        let first = now.saturating_sub(length);
        let last = first + length;
        let slots = problem.schedule.slots.iter();
        let shown = slots.filter(|slot| slot.end > first && slot.start < last);
        let spans = shown.map(|slot| self.span(slot)).collect();
        // The first stage is at the bottom, as the textbooks draw it.
        let lanes = problem.lanes.iter().rev().cloned().collect();
        let axis = match problem.clock.unit_name() {
            Some(unit) => msg!("pipeline.axis-in", unit),
            None => msg!("pipeline.axis"),
        };
        let window = Interval::new(first.into(), last.into());
        let mut gantt = Gantt::new(lanes, window, axis, spans);
        gantt.tick = problem.clock.time(1_u32);
        gantt.now = Some(now.into());
        gantt.transits = self.transits(now);
        if problem.products > 0 {
            gantt.legend = vec![
                Mark::Written.means(msg!("pipeline.multiplying")),
                Mark::Busy.means(msg!("pipeline.adding")),
            ];
        }

        let picture = Body::Gantt(gantt);
        let title = msg!("speedup.pipeline.picture");
        Panel {
            headline: Some(msg!("pipeline.time", time = problem.clock.text(self.time))),
            ..Panel::new("space-time", title, Width::TwoThirds, picture)
        }
    }

    /// The tasks that entered a stage in the tick before `now`, each from the stage that it left.
    fn transits(&self, now: u32) -> Vec<Transit> {
        let schedule = &self.problem.schedule;
        let place = |slot: &Slot, time: f64| LaneTime {
            lane: schedule.lanes - 1 - slot.lane,
            time,
        };
        let mut transits = Vec::new();
        for slots in schedule.slots.chunk_by(|a, b| a.task == b.task) {
            for entered in slots.iter().filter(|slot| slot.start + 1 == now) {
                let earlier = slots.iter().filter(|slot| slot.end <= entered.start);
                let from = match earlier.max_by_key(|slot| slot.end) {
                    Some(left) => place(left, f64::from(left.end) - 0.5),
                    None => LaneTime {
                        lane: schedule.lanes,
                        time: entered.start.into(),
                    },
                };
                transits.push(Transit {
                    label: entered.task.to_string(),
                    way: vec![from, place(entered, f64::from(now) - 0.5)],
                });
            }
        }
        transits
    }

    fn span(&self, slot: &Slot) -> Span {
        let is_product = slot.task <= self.problem.products;
        Span {
            lane: self.problem.schedule.lanes - 1 - slot.lane,
            time: Interval::new(slot.start.into(), slot.end.into()),
            label: slot.task.to_string().into(),
            mark: if is_product {
                Mark::Written
            } else {
                Mark::Busy
            },
            job: slot.task,
            newest: false,
        }
    }

    fn answer(&self) -> Panel {
        let Problem { serial, clock, .. } = self.problem;
        let speedup = msg!("speedup.times", speedup = self.speedup());
        let efficiency = Arg::Percent(self.efficiency());
        let throughput_label = match clock.unit_name() {
            Some(unit) => msg!("pipeline.figure.throughput-in", unit),
            None => msg!("pipeline.figure.throughput"),
        };
        let figures = Body::Figures(vec![
            Figure::new(speedup, msg!("speedup.figure.speedup")),
            Figure::new(efficiency, msg!("speedup.figure.efficiency")),
            Figure::new(self.throughput(), throughput_label),
            Figure::new(clock.text(serial), msg!("pipeline.figure.serial")),
        ]);
        Panel::new("answer", msg!("speedup.answer"), Width::Third, figures)
    }

    fn working(&self) -> Panel {
        let Schedule { tasks, lanes, .. } = self.problem.schedule;
        let clock = self.problem.clock;
        let time = clock.time(self.time);
        let serial = clock.time(self.problem.serial);
        let busy = clock.time(self.busy);
        let efficiency = Arg::Percent(self.efficiency());
        let throughput: Arg = match clock.unit_name() {
            Some(unit) => msg!("pipeline.per-unit", throughput = self.throughput(), unit).into(),
            None => self.throughput().into(),
        };
        let mut lines = self.problem.working.clone();
        lines.extend([
            msg!("pipeline.work.throughput", tasks, time, throughput),
            msg!(
                "pipeline.work.speedup",
                serial,
                time,
                speedup = self.speedup()
            ),
            msg!("pipeline.work.efficiency", busy, lanes, time, efficiency),
        ]);
        let notes = lines.into_iter().map(Note::from).collect();
        Panel::of_notes("working", msg!("speedup.working"), Width::Full, notes)
    }
}
