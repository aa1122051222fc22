//! One vector load with a stride.

use super::{MAX_BANKS, chart};
use lockstep_lab::fields::Fields;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, object};
use lockstep_parts::Machine;
use lockstep_parts::banks::{Banks, Pattern, Setting, bandwidth, banks_visited};
use lockstep_protocol::{
    Axis, Body, Chart, Control, Diagnostic, Edit, Figure, Msg, Note, Panel, Series, Tone, Verdict,
    Width, msg,
};
use lockstep_speedup::scaling::whole_enough;
use lockstep_typed::{self as typed, quantity::Unit};
use serde_json::Value;

const MAX_COUNT: u32 = 1 << 20;
const MAX_BUSY: u32 = 1000;
const LISTED_REQUESTS: u32 = 256;

pub struct Vector {
    setting: Setting,
    stride: u32,
    /// The bank's cycle time and the clock, if the busy time was worked out from them.
    times: Option<(f64, f64)>,
}

pub fn declare(fields: &mut Fields, banks: u32) -> Vector {
    let mut nanoseconds = |key| {
        let positive = |text: &str| match typed::number(text) {
            Some(_) => lockstep_lab::fields::real(text, 0.001..=1e6).map(Some),
            None => Unit::Nanoseconds.read(text, 1.0, 0.001..=1e6).map(Some),
        };
        fields
            .field(key)
            .folded()
            .parsed(Control::Number(None), positive)
    };
    let (bank_ns, clock_ns) = (nanoseconds("bank_ns"), nanoseconds("clock_ns"));
    let times = bank_ns.zip(clock_ns);
    let busy = fields.when(times.is_none(), |fields| {
        fields.field("busy").int(6, 1..=MAX_BUSY)
    });
    let busy = times.map_or(busy, |(bank, clock)| whole_enough(bank / clock) as u32);
    if busy > MAX_BUSY {
        fields.reject(
            "bank_ns",
            Diagnostic::error("limit", msg!("banks.error.busy", busy, limit = MAX_BUSY)),
        );
    } else if bank_ns.is_some() != clock_ns.is_some() {
        fields.reject(
            if bank_ns.is_some() {
                "clock_ns"
            } else {
                "bank_ns"
            },
            Diagnostic::error("bad-value", msg!("banks.error.times")),
        );
    }
    let latency = fields.field("latency").int(12, 0..=100_000);
    let count = fields.field("n").int(64, 1..=MAX_COUNT);
    let stride = fields.field("stride").slider(1, 34, 1).int(1, 0..=u32::MAX);
    let start = fields.field("start").folded().int(0, 0..=u32::MAX);
    let ports = fields.field("ports").folded().int(1, 1..=4096);
    Vector {
        setting: Setting {
            banks,
            busy,
            latency,
            ports,
            pattern: Pattern::Stride {
                start,
                stride,
                count,
            },
        },
        stride,
        times,
    }
}

impl Vector {
    /// The banks that a stride must visit for no request ever to wait.
    fn needed(&self) -> u32 {
        self.setting.busy * self.setting.ports
    }

    /// The fewest banks of any number, and of a power of two, that keep this stride at full rate.
    fn fewest(&self) -> [Option<u32>; 2] {
        let enough = |&banks: &u32| banks_visited(banks, self.stride) >= self.needed();
        [
            (self.needed()..self.needed() + 1000).find(enough),
            (0..u32::BITS).map(|power| 1 << power).find(enough),
        ]
    }

    fn answer(&self, end: &Banks) -> Panel {
        let Setting { banks, .. } = self.setting;
        let figures = vec![
            Figure::new(
                f64::from(end.sent) / end.sending() as f64,
                msg!("banks.figure.rate"),
            ),
            Figure::new(end.stalls, msg!("banks.figure.stalls")),
        ];
        let (visited, needed) = (banks_visited(banks, self.stride), self.needed());
        let mut notes = vec![match visited >= needed {
            true => Note::judged(Verdict::Good, msg!("banks.enough", visited, needed)),
            false => Note::judged(Verdict::Bad, msg!("banks.too-few", visited, needed)),
        }];
        for (fewest, text) in self
            .fewest()
            .into_iter()
            .zip([msg!("banks.fewest"), msg!("banks.fewest-power")])
        {
            notes.extend(
                fewest.map(|fewest| match Note::from(text.with("fewest", fewest)) {
                    note if fewest != banks && fewest <= MAX_BANKS => {
                        note.offering(msg!("form.try"), vec![Edit::set("banks", fewest)])
                    }
                    note => note,
                }),
            );
        }
        Panel {
            notes,
            ..Panel::new(
                "answer",
                msg!("array.answer"),
                Width::Third,
                Body::Figures(figures),
            )
        }
    }

    fn working(&self, end: &Banks) -> Panel {
        let Setting {
            banks,
            busy,
            latency,
            ports,
            ..
        } = self.setting;
        let (stride, visited) = (self.stride, banks_visited(banks, self.stride));
        let times = self
            .times
            .map(|(bank, clock)| msg!("banks.work.busy", bank, clock, busy));
        let lines = [
            msg!(
                "banks.work.visited",
                banks,
                stride,
                visited,
                first = self.setting.bank_of(0)
            ),
            msg!("banks.work.needed", busy, ports, needed = self.needed()),
            msg!(
                "banks.work.cycles",
                latency,
                last = end.sending() - 1,
                cycles = end.cycles()
            ),
        ];
        Panel::of_notes(
            "working",
            msg!("speedup.working"),
            Width::Half,
            times.into_iter().chain(lines).map(Note::from).collect(),
        )
    }

    fn bandwidths(&self) -> Panel {
        let Setting {
            banks, busy, ports, ..
        } = self.setting;
        let last = (2 * banks).clamp(34, 128);
        let strides =
            || (1..=last).chain((last + 1..=4 * last).filter(|&stride| stride == self.stride));
        let series = |banks: u32, tone| {
            let points: Vec<_> = strides()
                .map(|stride| (stride.into(), bandwidth(banks, busy, ports, stride)))
                .collect();
            let mark = points
                .iter()
                .copied()
                .find(|point| tone == Tone::Main && point.0 == f64::from(self.stride));
            Series {
                mark,
                ..Series::new(msg!("banks.count", banks), tone, points)
            }
        };
        let prime = super::matrix::prime_from(banks);
        let chart = Chart {
            x: Axis::new(msg!("banks.field.stride"), false),
            y: Axis::new(msg!("banks.bandwidth-axis"), false),
            series: [series(banks, Tone::Main)]
                .into_iter()
                .chain((prime != banks).then(|| series(prime, Tone::Beside)))
                .collect(),
            sets: Some("stride".to_owned()),
        };
        Panel::new(
            "bandwidth",
            msg!("banks.bandwidth"),
            Width::Half,
            Body::Chart(chart),
        )
    }
}

impl Model for Vector {
    type Config = Self;
    type Machine = Banks;

    fn build(config: Self, _: Option<&Self>) -> Result<Self, Refusal> {
        Ok(config)
    }

    fn start(&self) -> Banks {
        Banks::new(self.setting.clone())
    }

    fn results(&self, end: &Banks) -> Value {
        let mut replay = self.start();
        let request = |_| {
            replay.step();
            replay.recent.back().map(|request| {
                object(vec![
                    ("bank", request.bank.into()),
                    ("cycle", request.sent.into()),
                ])
            })
        };
        let [fewest, power] = self.fewest();
        object(vec![
            ("cycles", end.cycles().into()),
            ("stalls", end.stalls.into()),
            ("busy", self.setting.busy.into()),
            (
                "bandwidth",
                (f64::from(end.sent) / end.sending() as f64).into(),
            ),
            ("fewest_banks", fewest.into()),
            ("fewest_power_of_two", power.into()),
            (
                "requests",
                (0..end.sent.min(LISTED_REQUESTS))
                    .filter_map(request)
                    .collect(),
            ),
        ])
    }
}

impl View for Vector {
    fn narration(&self, now: &Banks) -> Vec<Msg> {
        let start = || {
            msg!(
                "banks.say.start",
                count = self.setting.count(),
                stride = self.stride,
                busy = self.setting.busy
            )
        };
        let done = now
            .halted()
            .then(|| msg!("banks.say.done", cycles = now.cycles()));
        [chart::narration(now, &|element| element.to_string()).unwrap_or_else(start)]
            .into_iter()
            .chain(done)
            .collect()
    }

    fn pictures(&self, now: &Banks, end: &Banks, _: &Lens) -> Vec<Panel> {
        vec![chart::panel(now, end, Width::TwoThirds, &|element| {
            element.to_string()
        })]
    }

    fn findings(&self, end: &Banks) -> Vec<Panel> {
        vec![self.answer(end), self.working(end), self.bandwidths()]
    }
}
