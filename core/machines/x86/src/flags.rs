//! The flags, which are evaluated lazily.
//!
//! Most instructions set them and few read them. So an instruction only stores its result and its
//! carries, and a flag is worked out from those when something asks. Values of every size are first
//! shifted to the top of 64 bits, which puts the sign and the last carry in the same place for all.

// These are the flags' bits in EFLAGS.
pub const CARRY: u32 = 1;
pub const PARITY: u32 = 1 << 2;
pub const ZERO: u32 = 1 << 6;
pub const SIGN: u32 = 1 << 7;
pub const OVERFLOW: u32 = 1 << 11;

/// The processor's condition codes. Each odd code is the negation of the even one before it.
pub mod condition {
    pub const OVERFLOW: u8 = 0;
    pub const BELOW: u8 = 2;
    pub const EQUAL: u8 = 4;
    pub const UNEQUAL: u8 = 5;
    pub const BELOW_OR_EQUAL: u8 = 6;
    pub const SIGN: u8 = 8;
    pub const PARITY: u8 = 10;
    pub const LESS: u8 = 12;

    /// The spellings of each condition, in the order of their codes.
    const SPELLINGS: [&str; 16] = [
        "o", "no", "b c nae", "ae nb nc", "e z", "ne nz", "be na", "a nbe", "s", "ns", "p pe",
        "np po", "l nge", "ge nl", "le ng", "g nle",
    ];

    /// The code of the condition that ends a mnemonic such as `jne`.
    pub fn named(ending: &str) -> Option<u8> {
        let has_ending = |spellings: &&str| spellings.split(' ').any(|known| known == ending);
        let code = SPELLINGS.iter().position(has_ending)?;
        Some(code as u8)
    }
}

/// The carry out of each bit of `a + b`, whose result is `sum`.
#[inline(always)]
pub fn carries(a: u64, b: u64, sum: u64) -> u64 {
    a & b | (a | b) & !sum
}

/// The borrow out of each bit of `a - b`. It borrows where the sum that undoes it carries.
#[inline(always)]
pub fn borrows(a: u64, b: u64, difference: u64) -> u64 {
    carries(b, difference, a)
}

/// The carries that give these values to the carry and overflow flags.
#[inline(always)]
pub fn carries_for(carry: bool, overflow: bool) -> u64 {
    u64::from(carry) << 63 | u64::from(carry != overflow) << 62
}

#[derive(Clone, Copy)]
pub struct Flags {
    /// The zero flag is set if this is 0.
    zero: u64,
    /// The sign flag is the top bit of this.
    sign: u64,
    /// The carry out of each bit. The top two give the carry and overflow flags.
    carries: u64,
    /// The parity flag is set if this has an even number of ones.
    low_byte: u8,
}

impl Flags {
    /// The flags of a result and its carries, which have both been moved up by `shift`.
    #[inline(always)]
    pub fn of(result: u64, carries: u64, shift: u8) -> Self {
        Self {
            zero: result,
            sign: result,
            carries,
            low_byte: (result >> (shift % 64)) as u8,
        }
    }

    pub fn from_bits(bits: u32) -> Self {
        let has = |flag| bits & flag != 0;
        Self {
            zero: (!has(ZERO)).into(),
            sign: u64::from(has(SIGN)) << 63,
            carries: carries_for(has(CARRY), has(OVERFLOW)),
            low_byte: (!has(PARITY)).into(),
        }
    }

    /// The flags as EFLAGS holds them.
    pub fn bits(&self) -> u32 {
        let bit = |flag, condition| if self.holds(condition) { flag } else { 0 };
        bit(OVERFLOW, condition::OVERFLOW)
            | bit(CARRY, condition::BELOW)
            | bit(ZERO, condition::EQUAL)
            | bit(SIGN, condition::SIGN)
            | bit(PARITY, condition::PARITY)
    }

    #[inline(always)]
    pub fn carry(&self) -> bool {
        self.carries >> 63 != 0
    }

    /// A signed result overflows when the carries into and out of its top bit differ.
    #[inline(always)]
    pub fn overflow(&self) -> bool {
        (self.carries ^ self.carries << 1) >> 63 != 0
    }

    pub fn set_carry_and_overflow(&mut self, carry: bool, overflow: bool) {
        self.carries = carries_for(carry, overflow);
    }

    #[inline(always)]
    pub fn holds(&self, code: u8) -> bool {
        let zero = self.zero == 0;
        let sign = self.sign >> 63 != 0;
        let is_negated = code & 1 == 1;
        let positive = match code & !1 {
            condition::OVERFLOW => self.overflow(),
            condition::BELOW => self.carry(),
            condition::EQUAL => zero,
            condition::BELOW_OR_EQUAL => self.carry() || zero,
            condition::SIGN => sign,
            condition::PARITY => self.low_byte.count_ones().is_multiple_of(2),
            condition::LESS => sign != self.overflow(),
            // The last condition is less or equal.
            _ => sign != self.overflow() || zero,
        };
        positive != is_negated
    }
}
