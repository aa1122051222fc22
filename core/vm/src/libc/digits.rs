//! The exact decimal digits of a `long double`, which Rust cannot format.

const LIMB: u64 = 1_000_000_000;
const LIMB_DIGITS: usize = 9;

/// A number that is `digits` times ten to the power of `scale`. Zero has no digits.
pub struct Decimal {
    /// They are in ASCII, and the first is not a zero.
    digits: Vec<u8>,
    scale: i32,
}

impl Decimal {
    /// Expands `significand` times two to the power of `exponent`. Dividing by two is multiplying by
    /// five, and moving the point.
    pub fn new(significand: u64, exponent: i32) -> Self {
        if significand == 0 {
            return Self {
                digits: Vec::new(),
                scale: 0,
            };
        }
        let mut limbs = Vec::new();
        multiply_add(&mut limbs, 1, significand);
        let base: u64 = if exponent < 0 { 5 } else { 2 };
        let mut left = exponent.unsigned_abs();
        while left > 0 {
            let now = left.min(13);
            multiply_add(&mut limbs, base.pow(now), 0);
            left -= now;
        }
        let mut text = String::new();
        for limb in limbs.iter().rev() {
            text += &format!("{limb:0LIMB_DIGITS$}");
        }
        Self {
            digits: text.trim_start_matches('0').into(),
            scale: exponent.min(0),
        }
    }

    /// The power of ten of its first digit.
    pub fn exponent(&self) -> i32 {
        self.scale + self.digits.len().max(1) as i32 - 1
    }

    /// Returns the digits down to that of ten to the power of `last`. A tie goes to the even one.
    pub fn rounded(&self, last: i32) -> String {
        let mut digits = self.digits.clone();
        let Ok(kept) = usize::try_from(digits.len() as i32 + self.scale - last) else {
            return String::new();
        };
        let rest = digits.get(kept..).unwrap_or_default();
        let is_tie = rest.first() == Some(&b'5') && rest[1..].iter().all(|&digit| digit == b'0');
        let goes_up = if is_tie {
            kept > 0 && digits[kept - 1] % 2 == 1
        } else {
            rest.first() >= Some(&b'5')
        };
        digits.resize(kept, b'0');
        if goes_up {
            let nines = digits
                .iter()
                .rev()
                .take_while(|&&digit| digit == b'9')
                .count();
            digits[kept - nines..].fill(b'0');
            match digits[..kept - nines].last_mut() {
                Some(digit) => *digit += 1,
                None => digits.insert(0, b'1'),
            }
        }
        String::from_utf8_lossy(&digits).into_owned()
    }
}

/// The lowest limb comes first.
fn multiply_add(limbs: &mut Vec<u64>, factor: u64, mut carry: u64) {
    for limb in limbs.iter_mut() {
        carry += *limb * factor;
        *limb = carry % LIMB;
        carry /= LIMB;
    }
    while carry > 0 {
        limbs.push(carry % LIMB);
        carry /= LIMB;
    }
}
