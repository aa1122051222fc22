//! The closed forms of speedup, and their inverses.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    /// The job is fixed; the serial fraction is of the time on one processor.
    Amdahl,
    /// The time is fixed; the serial fraction is of the time on all processors.
    Gustafson,
}

impl Law {
    /// The parallel part's length beside a serial part of length `serial`: Amdahl's time, Gustafson's work.
    pub fn parallel_part(self, serial: f64, processors: f64) -> f64 {
        match self {
            Self::Amdahl => (1.0 - serial) / processors,
            Self::Gustafson => (1.0 - serial) * processors,
        }
    }

    pub fn speedup(self, serial: f64, processors: f64) -> f64 {
        match self {
            Self::Amdahl => processors / (1.0 + serial * (processors - 1.0)),
            Self::Gustafson => serial + self.parallel_part(serial, processors),
        }
    }

    /// What no number of processors can exceed.
    pub fn ceiling(self, serial: f64) -> Option<f64> {
        (serial == 1.0 || (self == Self::Amdahl && serial > 0.0)).then(|| Self::reciprocal(serial))
    }

    /// 1 / (1/49) is 49, and not a little more.
    fn reciprocal(serial: f64) -> f64 {
        let (reciprocal, whole) = (1.0 / serial, (1.0 / serial).round());
        if 1.0 / whole == serial {
            whole
        } else {
            reciprocal
        }
    }

    /// Needs `1 < processors` and `speedup <= processors`.
    pub fn serial_for(self, speedup: f64, processors: f64) -> f64 {
        match self {
            Self::Amdahl => (processors - speedup) / (speedup * (processors - 1.0)),
            Self::Gustafson => (processors - speedup) / (processors - 1.0),
        }
    }

    /// Needs a `speedup` below the ceiling.
    pub fn processors_for(self, speedup: f64, serial: f64) -> f64 {
        let (Fraction { over: a, under: b }, Fraction { over: c, under: d }) =
            (Fraction::of(speedup), Fraction::of(serial));
        // With S = a/b and s = c/d, these are S(1 − s) / (1 − sS) and (S − s) / (1 − s).
        match self {
            Self::Amdahl => (a * (d - c)) as f64 / (b * d - a * c).max(0) as f64,
            Self::Gustafson => (a * d - b * c) as f64 / (b * (d - c)) as f64,
        }
    }
}

pub fn pipeline_speedup(tasks: f64, stages: f64) -> f64 {
    tasks * stages / (stages + tasks - 1.0)
}

/// The tasks needed given the stages, or the stages given the tasks: the formula is symmetric.
pub fn pipeline_partner(speedup: f64, given: f64) -> f64 {
    let (Fraction { over, under }, given) = (Fraction::of(speedup), given as i128);
    (over * (given - 1)) as f64 / (given * under - over) as f64
}

/// The next whole number, without letting rounding error push 76.00000000001 up to 77.
pub fn whole_enough(count: f64) -> f64 {
    (count * (1.0 - 1e-12)).ceil()
}

/// What a typed number was before it became binary.
///
/// Near its ceiling, a speedup's inverse divides by a small difference, such as 1 − 0.1 × 9.999. In floating point the
/// error in that is enough to make 89,991 processors into 89,992. In whole numbers there is none.
#[derive(Clone, Copy)]
struct Fraction {
    over: i128,
    under: i128,
}

impl Fraction {
    const LARGEST_UNDER: i128 = 1 << 48;

    /// The simplest one that rounds to `value`, which is from 0 to 10⁹: the first such convergent of its continued fraction.
    fn of(value: f64) -> Self {
        const SCALE: i128 = 1 << 90;
        let (mut dividend, mut divisor) = ((value * SCALE as f64) as i128, SCALE);
        let mut before = Self { over: 0, under: 1 };
        let mut latest = Self { over: 1, under: 0 };
        while divisor != 0 {
            let term = dividend / divisor;
            let next = Self {
                over: term * latest.over + before.over,
                under: term * latest.under + before.under,
            };
            if next.under > Self::LARGEST_UNDER {
                break;
            }
            before = latest;
            latest = next;
            if (next.over as f64 / next.under as f64 - value).abs() <= f64::EPSILON * value {
                break;
            }
            (dividend, divisor) = (divisor, dividend % divisor);
        }
        latest
    }
}
