//! The flags, kept as the values that they will be worked out from if anything asks.

pub const CARRY: u32 = 1;
pub const PARITY: u32 = 1 << 2;
pub const ZERO: u32 = 1 << 6;
pub const SIGN: u32 = 1 << 7;
pub const OVERFLOW: u32 = 1 << 11;

/// The spellings of each condition, in the order of their codes.
pub const CONDITIONS: [&str; 16] = [
    "o", "no", "b c nae", "ae nb nc", "e z", "ne nz", "be na", "a nbe", "s", "ns", "p pe", "np po",
    "l nge", "ge nl", "le ng", "g nle",
];

/// Values of every size are shifted up to the top of 64 bits.
#[derive(Clone, Copy)]
pub struct Flags {
    zero: u64,
    sign: u64,
    /// The carry out of each bit. The top two give the carry and overflow flags.
    carries: u64,
    low: u8,
}

impl Flags {
    #[inline(always)]
    pub fn of(result: u64, carries: u64, shift: u8) -> Self {
        Self {
            zero: result,
            sign: result,
            carries,
            low: (result >> (shift % 64)) as u8,
        }
    }

    #[inline(always)]
    pub fn carries(carry: bool, overflow: bool) -> u64 {
        u64::from(carry) << 63 | u64::from(carry != overflow) << 62
    }

    pub fn from_bits(bits: u32) -> Self {
        let has = |flag| bits & flag != 0;
        let carries = Self::carries(has(CARRY), has(OVERFLOW));
        Self {
            zero: (!has(ZERO)).into(),
            sign: u64::from(has(SIGN)) << 63,
            carries,
            low: (!has(PARITY)).into(),
        }
    }

    /// As in EFLAGS.
    pub fn bits(&self) -> u32 {
        let all = [
            (OVERFLOW, 0),
            (CARRY, 2),
            (ZERO, 4),
            (SIGN, 8),
            (PARITY, 10),
        ];
        all.iter()
            .filter(|(_, condition)| self.holds(*condition))
            .map(|(flag, _)| flag)
            .sum()
    }

    #[inline(always)]
    pub fn carry(&self) -> bool {
        self.carries >> 63 != 0
    }

    #[inline(always)]
    pub fn overflow(&self) -> bool {
        (self.carries ^ self.carries << 1) >> 63 != 0
    }

    pub fn set_carries(&mut self, carry: bool, overflow: bool) {
        self.carries = Self::carries(carry, overflow);
    }

    #[inline(always)]
    pub fn holds(&self, condition: u8) -> bool {
        let (zero, sign) = (self.zero == 0, self.sign >> 63 != 0);
        let positive = match condition / 2 {
            0 => self.overflow(),
            1 => self.carry(),
            2 => zero,
            3 => self.carry() || zero,
            4 => sign,
            5 => self.low.count_ones().is_multiple_of(2),
            6 => sign != self.overflow(),
            _ => sign != self.overflow() || zero,
        };
        positive != (condition % 2 == 1)
    }
}
