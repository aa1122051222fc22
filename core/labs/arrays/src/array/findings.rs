//! The figures of a finished run, for the page and for the API.

use super::job::Job;
use super::{ArrayLab, unused};
use lockstep_array::ArrayMachine;
use lockstep_lab::object;
use lockstep_lab::programs;
use lockstep_protocol::diagrams::{Gantt, Mark, Picture, Span};
use lockstep_protocol::{Arg, Body, Figure, Msg, Named, Note, Panel, Verdict, Width, msg};
use serde_json::Value;

pub struct Findings<'a> {
    lab: &'a ArrayLab,
    job: &'a Job,
    end: &'a ArrayMachine,
    output: Vec<f64>,
    serial_cycles: u64,
    basis: Basis,
}

/// Where the time on one PE comes from.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    /// The same program ran on one PE, and gave the same output.
    Measured,
    /// It is the work that the results depend on.
    Traced,
    /// It is all the work of all the PEs, some of which may be redundant.
    UpperBound,
}

impl<'a> Findings<'a> {
    pub(super) fn new(lab: &'a ArrayLab, end: &'a ArrayMachine) -> Self {
        let (job, output) = (&lab.job, lab.job.output(end));
        // One PE adds in another order, so its sums round differently.
        let largest = output
            .iter()
            .fold(1.0, |largest: f64, value| largest.max(value.abs()));
        let tolerance = largest
            * if job.hardware.word_bits == 64 {
                1e-9
            } else {
                1e-3
            };
        let agrees = |(machine, serial): &&(ArrayMachine, Job)| {
            let theirs = serial.output(machine);
            machine.fault.is_none()
                && theirs.len() == output.len()
                && theirs
                    .iter()
                    .zip(&output)
                    .all(|(a, b)| (a - b).abs() <= tolerance)
        };
        let serial = if job.hardware.pes() == 1 {
            Some(end)
        } else {
            lab.serial
                .as_ref()
                .filter(agrees)
                .map(|(machine, _)| machine)
        };
        let (serial_cycles, basis) = if let Some(machine) = serial {
            (machine.clock.cycles(), Basis::Measured)
        } else if let Some(work) = lab.serial_work(end) {
            (work.cycles, Basis::Traced)
        } else {
            (end.clock.useful, Basis::UpperBound)
        };
        Self {
            lab,
            job,
            end,
            output,
            serial_cycles,
            basis,
        }
    }

    fn speedup(&self) -> f64 {
        self.serial_cycles as f64 / self.end.clock.cycles().max(1) as f64
    }

    pub fn panels(&self) -> Vec<Panel> {
        let history = [
            "array.history.early",
            "array.history.narrow",
            "array.history.late",
        ]
        .map(Msg::new);
        let about = [Msg::within("array.about", self.job.preset.name())]
            .into_iter()
            .chain(history)
            .map(Note::from)
            .collect();
        let about = Panel::of_notes("history", msg!("array.history"), Width::Full, about);
        if self.end.fault.is_some() {
            return vec![
                programs::output_panel(&[], 1, Some(&self.end.printer), Width::Full),
                about,
            ];
        }
        let across = Some(self.output.len().isqrt())
            .filter(|side| side.pow(2) == self.output.len() && *side <= 8)
            .unwrap_or(8);
        let mut output =
            programs::output_panel(&self.output, across, Some(&self.end.printer), Width::Half);
        for warning in unused::warnings(self.lab, self.end) {
            output
                .notes
                .push(Note::judged(Verdict::Caution, warning.message));
        }
        vec![self.answer(), self.split(), self.working(), output, about]
    }

    fn answer(&self) -> Panel {
        let counts = self.end.counts;
        let caption = match self.basis {
            Basis::UpperBound => msg!("array.figure.speedup-bound"),
            _ => msg!("array.figure.speedup"),
        };
        let figures = vec![
            Figure::new(msg!("speedup.times", speedup = self.speedup()), caption),
            Figure::new(
                Arg::Percent(self.end.utilisation()),
                msg!("array.figure.utilisation"),
            ),
            Figure::new(counts.adds, msg!("array.figure.adds")),
            Figure::new(counts.multiplies, msg!("array.figure.multiplies")),
            Figure::new(counts.hops, msg!("array.figure.hops")),
            Figure::new(counts.fetches, msg!("array.figure.fetches")),
        ];
        Panel::new(
            "answer",
            msg!("array.answer"),
            Width::Half,
            Body::Figures(figures),
        )
    }

    fn split(&self) -> Panel {
        let clock = self.end.clock;
        let parts = [
            (clock.compute, Mark::Busy),
            (clock.routing, Mark::Moving),
            (clock.waiting(), Mark::Waiting),
        ];
        let mut start = 0;
        let span = |(lane, (cycles, mark)): (u32, (u64, Mark))| {
            start += cycles;
            Span {
                lane,
                time: (start - cycles, start),
                label: cycles.into(),
                mark,
                job: 2 * lane,
                newest: false,
            }
        };
        let gantt = Gantt {
            lanes: vec![
                msg!("array.split.compute"),
                msg!("array.split.routing"),
                msg!("array.split.waiting"),
            ],
            spans: (0..).zip(parts).map(span).collect(),
            window: (0, clock.cycles().max(1)),
            axis: msg!("array.split.axis"),
            legend: Vec::new(),
            links: Vec::new(),
            now: None,
        };
        Panel::new(
            "cycles",
            msg!("array.split"),
            Width::Half,
            Picture::Gantt(gantt).into(),
        )
    }

    fn working(&self) -> Panel {
        let (clock, hardware, hops) = (self.end.clock, &self.job.hardware, self.end.counts.hops);
        let (cycles, serial, speedup) = (clock.cycles(), self.serial_cycles, self.speedup());
        let hop = hardware.word_time(hardware.timing.hop);
        let mut notes: Vec<Note> = vec![
            msg!(
                "array.work.routing",
                hops,
                hop,
                setup = clock.routing - hops * hop,
                routing = clock.routing
            )
            .into(),
            msg!(
                "array.work.cycles",
                compute = clock.compute,
                routing = clock.routing,
                waiting = clock.waiting(),
                cycles
            )
            .into(),
            msg!(
                "array.work.utilisation",
                useful = clock.useful,
                pes = hardware.pes(),
                cycles,
                share = Arg::Percent(self.end.utilisation())
            )
            .into(),
        ];
        let comparison = match self.basis {
            Basis::Measured => msg!("array.work.measured"),
            Basis::Traced => msg!("array.work.traced"),
            Basis::UpperBound => msg!("array.work.in-turn"),
        };
        notes.push(
            comparison
                .with("serial", serial)
                .with("cycles", cycles)
                .with("speedup", speedup)
                .into(),
        );
        if self.job.listing.any_size && self.basis != Basis::Measured {
            notes.push(Note::judged(Verdict::Caution, msg!("array.work.differs")));
        }
        if hardware.passes > 1 {
            notes.push(
                msg!(
                    "array.work.narrow",
                    bits = hardware.word_bits,
                    passes = hardware.passes,
                    squared = hardware.passes.pow(2)
                )
                .into(),
            );
        }
        Panel::of_notes("working", msg!("speedup.working"), Width::Half, notes)
    }

    pub fn results(self) -> Value {
        let (clock, counts) = (self.end.clock, self.end.counts);
        object(vec![
            ("hops", counts.hops.into()),
            ("cycles", clock.cycles().into()),
            ("compute_cycles", clock.compute.into()),
            ("routing_cycles", clock.routing.into()),
            ("adds", counts.adds.into()),
            ("multiplies", counts.multiplies.into()),
            ("fetches", counts.fetches.into()),
            ("pe_operations", counts.pe_operations.into()),
            ("utilisation", self.end.utilisation().into()),
            ("serial_cycles", self.serial_cycles.into()),
            ("serial_measured", (self.basis == Basis::Measured).into()),
            ("serial_is_bound", (self.basis == Basis::UpperBound).into()),
            ("speedup", self.speedup().into()),
            ("output", self.output.into()),
        ])
    }
}
