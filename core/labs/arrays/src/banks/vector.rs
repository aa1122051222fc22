//! One vector load with a stride.

use lockstep_lab::fields::{Fields, real};
use lockstep_lab::{Model, Refusal, figures, object};
use lockstep_parts::Machine;
use lockstep_parts::banks::{Banks, Pattern, Setting, banks_visited};
use lockstep_protocol::{Control, Diagnostic, Figure, msg};
use lockstep_speedup::scaling::whole_enough;
use lockstep_typed::quantity::Unit;
use serde_json::Value;

const MAX_COUNT: u32 = 1 << 20;
const MAX_BUSY: u32 = 1000;
const LISTED_REQUESTS: u32 = 256;

pub struct Vector {
    pub setting: Setting,
    pub stride: u32,
    /// The times that the busy time was worked out from, if the user gave them.
    pub times: Option<Times>,
}

#[derive(Clone, Copy)]
pub struct Times {
    pub bank_ns: f64,
    pub clock_ns: f64,
}

pub fn declare(fields: &mut Fields, banks: u32) -> Vector {
    let (busy, times) = declare_busy(fields);
    let latency = fields.field("latency").int(12, 0..=100_000);
    let count = fields.field("n").int(64, 1..=MAX_COUNT);
    let stride = fields.field("stride").slider(1, 34, 1).int(1, 0..=u32::MAX);
    let start = fields.field("start").folded().int(0, 0..=u32::MAX);
    let ports = fields.field("ports").folded().int(1, 1..=4096);
    let pattern = Pattern::Stride {
        start,
        stride,
        count,
    };
    Vector {
        setting: Setting {
            banks,
            busy,
            latency,
            ports,
            pattern,
        },
        stride,
        times,
    }
}

/// The busy time is given in cycles, or else as a bank's cycle time together with the clock's.
fn declare_busy(fields: &mut Fields) -> (u32, Option<Times>) {
    let [bank_ns, clock_ns] = ["bank_ns", "clock_ns"].map(|key| {
        let field = fields.field(key).folded();
        field.parsed(Control::Number(None), |text| nanoseconds(text).map(Some))
    });
    let both = bank_ns.zip(clock_ns);
    let cycles = fields.when(both.is_none(), |fields| {
        fields.field("busy").int(6, 1..=MAX_BUSY)
    });
    if let Some((bank_ns, clock_ns)) = both {
        let busy = whole_enough(bank_ns / clock_ns) as u32;
        if busy > MAX_BUSY {
            let problem = msg!("banks.error.busy", busy, limit = MAX_BUSY);
            fields.reject("bank_ns", Diagnostic::error("limit", problem));
        }
        return (busy, Some(Times { bank_ns, clock_ns }));
    }
    let needs_both = || Diagnostic::error("bad-value", msg!("banks.error.times"));
    if bank_ns.is_some() {
        fields.reject("clock_ns", needs_both());
    } else if clock_ns.is_some() {
        fields.reject("bank_ns", needs_both());
    }
    (cycles, None)
}

/// Reads a bare number, or a time with its unit.
fn nanoseconds(text: &str) -> Result<f64, Diagnostic> {
    let range = 0.001..=1e6;
    if lockstep_typed::number(text).is_some() {
        real(text, range)
    } else {
        Unit::Nanoseconds.read(text, 1.0, range)
    }
}

/// The words sent in a cycle, over the whole run.
pub fn rate(end: &Banks) -> f64 {
    f64::from(end.sent) / end.sending() as f64
}

impl Vector {
    /// The banks that a stride must visit for no request ever to wait.
    pub fn banks_needed(&self) -> u32 {
        self.setting.busy * self.setting.ports
    }

    fn keeps_full_rate(&self, banks: u32) -> bool {
        banks_visited(banks, self.stride) >= self.banks_needed()
    }

    /// The fewest banks that keep this stride at full rate.
    pub fn fewest_banks(&self) -> Option<u32> {
        let needed = self.banks_needed();
        (needed..needed + 1000).find(|&banks| self.keeps_full_rate(banks))
    }

    /// The same, if the number of banks must be a power of two.
    pub fn fewest_power_of_two(&self) -> Option<u32> {
        let mut powers = (0..u32::BITS).map(|power| 1 << power);
        powers.find(|&banks| self.keeps_full_rate(banks))
    }

    /// The first requests. The machine remembers only its latest, so it is run again.
    fn first_requests(&self, count: u32) -> Vec<Value> {
        let mut replay = self.start();
        let mut requests = Vec::new();
        for _ in 0..count {
            replay.step();
            if let Some(request) = replay.recent.back() {
                requests.push(object(vec![
                    ("bank", request.bank.into()),
                    ("cycle", request.sent.into()),
                ]));
            }
        }
        requests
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

    fn figures(&self, end: &Banks) -> Vec<Figure> {
        figures(vec![
            ("cycles", end.cycles().into()),
            ("stalls", end.stalls.into()),
            ("words-a-cycle", rate(end).into()),
        ])
    }

    fn results(&self, end: &Banks) -> Value {
        let requests = self.first_requests(end.sent.min(LISTED_REQUESTS));
        object(vec![
            ("cycles", end.cycles().into()),
            ("stalls", end.stalls.into()),
            ("busy", self.setting.busy.into()),
            ("bandwidth", rate(end).into()),
            ("fewest_banks", self.fewest_banks().into()),
            ("fewest_power_of_two", self.fewest_power_of_two().into()),
            ("requests", requests.into()),
        ])
    }
}
