//! Drawing the vector mode: the rate, how it comes about, and the bandwidth of other strides.

use super::vector::{Times, Vector, rate};
use super::{MAX_BANKS, chart, prime_from};
use lockstep_lab::View;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Opening};
use lockstep_parts::Machine;
use lockstep_parts::banks::{Banks, Setting, bandwidth, banks_visited};
use lockstep_protocol::{
    Axis, Body, Chart, Edit, Figure, Msg, Note, Panel, Series, Tone, Verdict, Width, msg,
};

impl View for Vector {
    /// The lab opens on the first request of the second half that waits for its bank, or else at
    /// the end.
    fn opening(&self, end: &Banks) -> Opening {
        Opening::best_from(u64::from(end.sent / 2) + 1)
    }

    fn interest(&self, now: &Banks, _: &Banks) -> Interest {
        let latest = now.recent.back();
        let has_waited = latest.is_some_and(|request| request.sent > request.ready);
        Interest::of_kind(has_waited.into())
    }

    fn narration(&self, now: &Banks) -> Vec<Msg> {
        let start = || {
            msg!(
                "banks.say.start",
                count = self.setting.count(),
                stride = self.stride,
                busy = self.setting.busy
            )
        };
        let mut sentences = vec![chart::narration(now, &label).unwrap_or_else(start)];
        if now.halted() {
            sentences.push(msg!("banks.say.done", cycles = now.cycles()));
        }
        sentences
    }

    fn pictures(&self, now: &Banks, end: &Banks, _: &Lens) -> Vec<Panel> {
        vec![chart::panel(now, end, Width::TwoThirds, &label)]
    }

    fn findings(&self, end: &Banks) -> Vec<Panel> {
        vec![self.answer(end), self.working(end), self.bandwidths()]
    }
}

fn label(element: u32) -> String {
    element.to_string()
}

impl Vector {
    fn answer(&self, end: &Banks) -> Panel {
        let visited = banks_visited(self.setting.banks, self.stride);
        let needed = self.banks_needed();
        let verdict = if visited >= needed {
            Note::judged(Verdict::Good, msg!("banks.enough", visited, needed))
        } else {
            Note::judged(Verdict::Bad, msg!("banks.too-few", visited, needed))
        };
        let mut notes = vec![verdict];
        if let Some(fewest) = self.fewest_banks() {
            notes.push(self.suggestion(msg!("banks.fewest", fewest), fewest));
        }
        if let Some(fewest) = self.fewest_power_of_two() {
            notes.push(self.suggestion(msg!("banks.fewest-power", fewest), fewest));
        }
        let figures = Body::Figures(vec![
            Figure::new(rate(end), msg!("banks.figure.rate")),
            Figure::new(end.stalls, msg!("banks.figure.stalls")),
        ]);
        Panel {
            notes,
            ..Panel::new("answer", msg!("array.answer"), Width::Third, figures)
        }
    }

    /// Adds a button that tries this many banks, if that is both new and allowed.
    fn suggestion(&self, text: Msg, banks: u32) -> Note {
        let note = Note::from(text);
        if banks == self.setting.banks || banks > MAX_BANKS {
            return note;
        }
        note.offering(msg!("form.try"), vec![Edit::set("banks", banks)])
    }

    fn working(&self, end: &Banks) -> Panel {
        let Setting {
            banks,
            busy,
            latency,
            ports,
            ..
        } = self.setting;
        let mut lines = Vec::new();
        if let Some(Times { bank_ns, clock_ns }) = self.times {
            lines.push(msg!(
                "banks.work.busy",
                bank = bank_ns,
                clock = clock_ns,
                busy
            ));
        }
        let stride = self.stride;
        let visited = banks_visited(banks, stride);
        let first = self.setting.bank_of(0);
        let last = end.sending() - 1;
        lines.extend([
            msg!("banks.work.visited", banks, stride, visited, first),
            msg!(
                "banks.work.needed",
                busy,
                ports,
                needed = self.banks_needed()
            ),
            msg!("banks.work.cycles", latency, last, cycles = end.cycles()),
        ]);
        let notes = lines.into_iter().map(Note::from).collect();
        Panel::of_notes("working", msg!("speedup.working"), Width::Half, notes)
    }

    /// The bandwidth against the stride, for the user's banks and for the next prime number.
    fn bandwidths(&self) -> Panel {
        let Setting {
            banks, busy, ports, ..
        } = self.setting;
        let last = (2 * banks).clamp(34, 128);
        let mut strides: Vec<u32> = (1..=last).collect();
        if (last + 1..=4 * last).contains(&self.stride) {
            strides.push(self.stride);
        }
        let point = |banks, stride: u32| (stride.into(), bandwidth(banks, busy, ports, stride));
        let curve = |banks: u32, tone| {
            let points = strides.iter().map(|&stride| point(banks, stride)).collect();
            Series::new(msg!("banks.count", banks), tone, points)
        };

        let mut ours = curve(banks, Tone::Main);
        if strides.contains(&self.stride) {
            ours.mark = Some(point(banks, self.stride));
        }
        let mut series = vec![ours];
        let prime = prime_from(banks);
        if prime != banks {
            series.push(curve(prime, Tone::Beside));
        }
        let chart = Body::Chart(Chart {
            x: Axis::new(msg!("banks.field.stride"), false),
            y: Axis::new(msg!("banks.bandwidth-axis"), false),
            series,
            sets: Some("stride".to_owned()),
        });
        Panel::new("bandwidth", msg!("banks.bandwidth"), Width::Half, chart)
    }
}
