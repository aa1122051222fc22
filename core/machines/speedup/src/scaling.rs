//! The closed forms of speedup, and their inverses.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    /// The job is fixed; the serial fraction is of the time on one processor.
    Amdahl,
    /// The time is fixed; the serial fraction is of the time on all processors.
    Gustafson,
}

impl Law {
    /// The length of the parallel part, beside a serial part of length `serial`. It is a time for
    /// Amdahl, and an amount of work for Gustafson.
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

    /// The speedup that no number of processors can exceed, if there is one.
    pub fn ceiling(self, serial: f64) -> Option<f64> {
        let is_bounded = serial == 1.0 || (self == Self::Amdahl && serial > 0.0);
        is_bounded.then(|| Self::reciprocal(serial))
    }

    /// Prefers a whole number where one fits, so that 1 / (1/49) is 49 and not a little more.
    fn reciprocal(serial: f64) -> f64 {
        let reciprocal = 1.0 / serial;
        let whole = reciprocal.round();
        if 1.0 / whole == serial {
            whole
        } else {
            reciprocal
        }
    }

    /// The serial fraction that gives `speedup`. It needs `1 < processors` and `speedup <=
    /// processors`.
    pub fn serial_for(self, speedup: f64, processors: f64) -> f64 {
        match self {
            Self::Amdahl => (processors - speedup) / (speedup * (processors - 1.0)),
            Self::Gustafson => (processors - speedup) / (processors - 1.0),
        }
    }

    /// The processors that give `speedup`, which must be below the ceiling.
    pub fn processors_for(self, speedup: f64, serial: f64) -> f64 {
        let Fraction {
            numerator: a,
            denominator: b,
        } = Fraction::of(speedup);
        let Fraction {
            numerator: c,
            denominator: d,
        } = Fraction::of(serial);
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

/// The tasks that `speedup` needs given the stages, or the stages given the tasks. The formula is
/// symmetric.
pub fn pipeline_partner(speedup: f64, given: f64) -> f64 {
    let Fraction {
        numerator,
        denominator,
    } = Fraction::of(speedup);
    let given = given as i128;
    (numerator * (given - 1)) as f64 / (given * denominator - numerator) as f64
}

/// Rounds up, without letting rounding error push 76.00000000001 up to 77.
pub fn whole_enough(count: f64) -> f64 {
    (count * (1.0 - 1e-12)).ceil()
}

/// What a typed number was before it became binary.
///
/// Near its ceiling, a speedup's inverse divides by a small difference, such as 1 − 0.1 × 9.999.
/// In floating point the error in that is enough to make 89,991 processors into 89,992. In whole
/// numbers there is none.
#[derive(Clone, Copy)]
struct Fraction {
    numerator: i128,
    denominator: i128,
}

impl Fraction {
    const LARGEST_DENOMINATOR: i128 = 1 << 48;

    /// The simplest fraction that rounds to `value`, which is from 0 to 10⁹. That is the first such
    /// convergent of its continued fraction, and Euclid's algorithm yields them in order.
    fn of(value: f64) -> Self {
        const SCALE: i128 = 1 << 90;
        let mut dividend = (value * SCALE as f64) as i128;
        let mut divisor = SCALE;
        let mut before = Self {
            numerator: 0,
            denominator: 1,
        };
        let mut latest = Self {
            numerator: 1,
            denominator: 0,
        };
        while divisor != 0 {
            let term = dividend / divisor;
            let next = Self {
                numerator: term * latest.numerator + before.numerator,
                denominator: term * latest.denominator + before.denominator,
            };
            if next.denominator > Self::LARGEST_DENOMINATOR {
                break;
            }
            before = latest;
            latest = next;
            if (next.numerator as f64 / next.denominator as f64 - value).abs()
                <= f64::EPSILON * value
            {
                break;
            }
            let remainder = dividend % divisor;
            dividend = divisor;
            divisor = remainder;
        }
        latest
    }
}
