//! Numbers as `printf` writes them. The digits are Rust's, which are exactly rounded, as glibc's are.

/// A double has no more decimals than this that are not zero.
const EXACT_DECIMALS: usize = 1100;

pub struct Conversion<'a> {
    pub flags: &'a [u8],
    pub width: usize,
    pub precision: Option<usize>,
    pub letter: u8,
}

impl Conversion<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    pub fn integer(&self, negative: bool, magnitude: u64) -> Vec<u8> {
        let (marked, letter) = (self.has(b'#'), self.letter.to_ascii_lowercase());
        let digits = match letter {
            _ if magnitude == 0 => String::new(),
            b'x' => format!("{magnitude:x}"),
            b'o' => format!("{magnitude:o}"),
            _ => magnitude.to_string(),
        };
        let leading = self.precision.unwrap_or(1).saturating_sub(digits.len());
        let digits = "0".repeat(leading.max((marked && letter == b'o').into())) + &digits;
        let prefix = match letter {
            b'd' | b'i' => self.sign(negative),
            b'x' if marked && magnitude != 0 => "0x",
            _ => "",
        };
        self.filled(prefix, &digits, self.precision.is_none())
    }

    pub fn real(&self, value: f64) -> Vec<u8> {
        // Which sign a NaN has is up to the hardware.
        let (sign, size) = (
            self.sign(value.is_sign_negative() && !value.is_nan()),
            value.abs(),
        );
        if !value.is_finite() {
            return self.filled(sign, if value.is_nan() { "nan" } else { "inf" }, false);
        }
        let (letter, precision) = (
            self.letter.to_ascii_lowercase(),
            self.precision.unwrap_or(6),
        );
        let (mut digits, exponent) = match letter {
            b'f' => decimal(size, precision, false),
            b'e' => decimal(size, precision, true),
            b'a' => hexadecimal(size, self.precision),
            _ => general(size, precision.max(1)),
        };
        let marked = self.has(b'#');
        if digits.contains('.')
            && (letter == b'g' && !marked || letter == b'a' && self.precision.is_none())
        {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        digits.extend((marked && !digits.contains('.')).then_some('.'));
        let (mark, suffix) = match exponent {
            Some(exponent) if letter == b'a' => ("0x", format!("p{exponent:+}")),
            Some(exponent) => ("", format!("e{exponent:+03}")),
            None => ("", String::new()),
        };
        self.filled(&[sign, mark].concat(), &(digits + &suffix), true)
    }

    fn sign(&self, negative: bool) -> &'static str {
        match () {
            _ if negative => "-",
            _ if self.has(b'+') => "+",
            _ if self.has(b' ') => " ",
            _ => "",
        }
    }

    /// With the zeros that the `0` flag asks for. Padding with spaces is left to the caller.
    fn filled(&self, prefix: &str, digits: &str, may_fill: bool) -> Vec<u8> {
        let width = if may_fill && self.has(b'0') && !self.has(b'-') {
            self.width
        } else {
            0
        };
        let mut text = [
            prefix,
            &"0".repeat(width.saturating_sub(prefix.len() + digits.len())),
            digits,
        ]
        .concat();
        if self.letter.is_ascii_uppercase() {
            text.make_ascii_uppercase();
        }
        text.into_bytes()
    }
}

/// The digits with their point, and the exponent if there is one.
type Digits = (String, Option<i32>);

fn decimal(size: f64, decimals: usize, scientific: bool) -> Digits {
    let exact = decimals.min(EXACT_DECIMALS);
    let text = if scientific {
        format!("{size:.exact$e}")
    } else {
        format!("{size:.exact$}")
    };
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, ""));
    (
        [digits, &"0".repeat(decimals - exact)].concat(),
        exponent.parse().ok(),
    )
}

fn general(size: f64, significant: usize) -> Digits {
    match decimal(size, significant - 1, true) {
        (_, Some(exponent)) if (-4..significant as i32).contains(&exponent) => {
            decimal(size, (significant as i32 - 1 - exponent) as usize, false)
        }
        scientific => scientific,
    }
}

fn hexadecimal(size: f64, places: Option<usize>) -> Digits {
    let (biased, places) = ((size.to_bits() >> 52) as i32, places.unwrap_or(13));
    let (significand, kept) = (
        size.to_bits() & ((1 << 52) - 1) | u64::from(biased > 0) << 52,
        places.min(13),
    );
    let rounded = libm::rint(significand as f64 / (1_u64 << (52 - 4 * kept)) as f64) as u64;
    let mut digits = format!("{rounded:0width$x}", width = kept + 1) + &"0".repeat(places - kept);
    if places > 0 {
        digits.insert(1, '.');
    }
    (
        digits,
        Some(if size == 0.0 { 0 } else { biased.max(1) - 1023 }),
    )
}
