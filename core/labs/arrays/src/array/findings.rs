//! The figures of a finished run, for the page and for the API.

use super::baseline::{Baseline, Basis};
use super::workload::Workload;
use super::{ArrayLab, unused};
use lockstep_array::{ArrayMachine, Clock};
use lockstep_lab::object;
use lockstep_lab::programs;
use lockstep_protocol::gantt::{Gantt, Span};
use lockstep_protocol::{
    Arg, Body, Figure, Interval, Mark, Msg, Named, Note, Panel, Verdict, Width, msg,
};
use serde_json::Value;

/// The output is laid out in rows of at most this many values.
const WIDEST_OUTPUT: usize = 8;

pub struct Findings<'a> {
    lab: &'a ArrayLab,
    workload: &'a Workload,
    end: &'a ArrayMachine,
    output: Vec<f64>,
    baseline: Baseline,
}

impl<'a> Findings<'a> {
    pub(super) fn new(lab: &'a ArrayLab, end: &'a ArrayMachine) -> Self {
        let output = lab.workload.output(end);
        Self {
            lab,
            workload: &lab.workload,
            end,
            baseline: Baseline::new(lab, end, &output),
            output,
        }
    }

    fn speedup(&self) -> f64 {
        self.baseline.cycles as f64 / self.end.clock.cycles().max(1) as f64
    }

    pub fn panels(&self) -> Vec<Panel> {
        if self.end.fault.is_some() {
            let printed = programs::output_panel(&[], 1, Some(&self.end.printer), Width::Full);
            return vec![printed, self.history()];
        }
        vec![
            self.answer(),
            self.time_split(),
            self.working(),
            self.output(),
            self.history(),
        ]
    }

    fn history(&self) -> Panel {
        let paragraphs = [
            Msg::within("array.about", self.workload.preset.name()),
            msg!("array.history.early"),
            msg!("array.history.narrow"),
            msg!("array.history.late"),
        ];
        let notes = paragraphs.map(Note::from).into();
        Panel::of_notes("history", msg!("array.history"), Width::Full, notes)
    }

    fn output(&self) -> Panel {
        let side = self.output.len().isqrt();
        let is_square = side * side == self.output.len();
        let across = if is_square {
            side.min(WIDEST_OUTPUT)
        } else {
            WIDEST_OUTPUT
        };
        let printer = Some(&self.end.printer);
        let mut panel = programs::output_panel(&self.output, across, printer, Width::Half);
        for warning in unused::warnings(self.lab, self.end) {
            let note = Note::judged(Verdict::Caution, warning.message);
            panel.notes.push(note);
        }
        panel
    }
    fn answer(&self) -> Panel {
        let counts = self.end.counts;
        let caption = match self.baseline.basis {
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
        let title = msg!("array.answer");
        Panel::new("answer", title, Width::Half, Body::Figures(figures))
    }

    /// The array's cycles, split into computing, routing and waiting, laid end to end.
    fn time_split(&self) -> Panel {
        let clock = self.end.clock;
        let parts = [
            (clock.compute, Mark::Busy),
            (clock.routing, Mark::Moving),
            (clock.waiting(), Mark::Waiting),
        ];
        let mut spans = Vec::new();
        let mut start = 0;
        for (lane, (cycles, mark)) in (0..).zip(parts) {
            spans.push(Span {
                lane,
                time: Interval::new(start, start + cycles),
                label: cycles.into(),
                mark,
                job: 2 * lane,
                newest: false,
            });
            start += cycles;
        }
        let lanes = vec![
            msg!("array.split.compute"),
            msg!("array.split.routing"),
            msg!("array.split.waiting"),
        ];
        let window = Interval::new(0, clock.cycles().max(1));
        let picture = Body::Gantt(Gantt::new(lanes, window, msg!("array.split.axis"), spans));
        Panel::new("cycles", msg!("array.split"), Width::Half, picture)
    }

    fn working(&self) -> Panel {
        let mut notes = Vec::from(self.derivation().map(Note::from));
        if self.workload.listing.any_size && self.baseline.basis != Basis::Measured {
            notes.push(Note::judged(Verdict::Caution, msg!("array.work.differs")));
        }
        let bits = self.workload.hardware.word_bits;
        let passes = self.workload.hardware.passes;
        if passes > 1 {
            notes.push(msg!("array.work.narrow", bits, passes, squared = passes.pow(2)).into());
        }
        Panel::of_notes("working", msg!("speedup.working"), Width::Half, notes)
    }

    /// How the routing time, the cycles, the utilisation and the speedup come about.
    fn derivation(&self) -> [Msg; 4] {
        let hardware = &self.workload.hardware;
        let clock = self.end.clock;
        let Clock {
            compute,
            routing,
            useful,
            ..
        } = clock;
        let cycles = clock.cycles();
        let waiting = clock.waiting();
        let hops = self.end.counts.hops;
        let hop = hardware.word_time(hardware.timing.hop);
        let setup = routing - hops * hop;
        let pes = hardware.pes();
        let share = Arg::Percent(self.end.utilisation());
        let comparison = match self.baseline.basis {
            Basis::Measured => msg!("array.work.measured"),
            Basis::Traced => msg!("array.work.traced"),
            Basis::UpperBound => msg!("array.work.in-turn"),
        };
        [
            msg!("array.work.routing", hops, hop, setup, routing),
            msg!("array.work.cycles", compute, routing, waiting, cycles),
            msg!("array.work.utilisation", useful, pes, cycles, share),
            comparison
                .with("serial", self.baseline.cycles)
                .with("cycles", cycles)
                .with("speedup", self.speedup()),
        ]
    }
    pub fn figures(self) -> Vec<Figure> {
        let clock = self.end.clock;
        lockstep_lab::figures(vec![
            ("cycles", clock.cycles().into()),
            ("compute-cycles", clock.compute.into()),
            ("routing-cycles", clock.routing.into()),
            ("hops", self.end.counts.hops.into()),
            ("utilisation", Arg::Percent(self.end.utilisation())),
            ("speedup", self.speedup().into()),
        ])
    }

    pub fn results(self) -> Value {
        let clock = self.end.clock;
        let counts = self.end.counts;
        let basis = self.baseline.basis;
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
            ("serial_cycles", self.baseline.cycles.into()),
            ("serial_measured", (basis == Basis::Measured).into()),
            ("serial_is_bound", (basis == Basis::UpperBound).into()),
            ("speedup", self.speedup().into()),
            ("output", self.output.into()),
        ])
    }
}
