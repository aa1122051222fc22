//! The bytes that cross between the page and an engine.
//!
//! A value is its fields in order, with no names or types, since a page and its engines are always
//! of one release. An enum starts with the index of its variant, and a list with its length. An
//! integer wider than a byte is in LEB128, and a float is its bits, little-endian.
//!
//! Decoding never returns early. A [`Reader`] that meets a mistake remembers it, and gives zeros
//! from then on: empty lists and first variants. So the first variant of an enum must not contain
//! that enum. [`decode`] looks for a mistake once, at the end. With serde, every field of every
//! picture has an error path that drops the fields before it, and those paths were a tenth of the
//! page's download.

pub(crate) use lockstep_protocol_derive::Codec;
use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

/// A type that can cross the wire.
pub trait Codec {
    fn encode(&self, output: &mut Vec<u8>);
    fn decode(input: &mut Reader) -> Self;
}

pub fn encode(value: &impl Codec) -> Vec<u8> {
    let mut output = Vec::new();
    value.encode(&mut output);
    output
}

/// Returns `None` unless the bytes are exactly one value.
pub fn decode<T: Codec>(bytes: &[u8]) -> Option<T> {
    let mut input = Reader {
        rest: bytes,
        failed: false,
    };
    let value = T::decode(&mut input);
    if input.failed || !input.rest.is_empty() {
        return None;
    }
    Some(value)
}

/// The bytes that are still to be decoded.
pub struct Reader<'a> {
    rest: &'a [u8],
    failed: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Reads the index of a variant, which is less than `count`.
    pub(crate) fn tag(&mut self, count: u8) -> u8 {
        let tag = u8::decode(self);
        if tag < count { tag } else { self.fail() }
    }

    /// Reads the length of a list. Every item takes a byte or more, which bounds the allocation.
    fn length(&mut self) -> usize {
        let length = usize::decode(self);
        if length <= self.rest.len() {
            length
        } else {
            self.fail()
        }
    }

    fn bytes<const COUNT: usize>(&mut self) -> [u8; COUNT] {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else {
            return [self.fail(); COUNT];
        };
        self.rest = rest;
        *bytes
    }

    /// Records a mistake, and returns a value to go on with.
    fn fail<T: Default>(&mut self) -> T {
        self.failed = true;
        self.rest = &[];
        T::default()
    }
}

impl Codec for u8 {
    fn encode(&self, output: &mut Vec<u8>) {
        output.push(*self);
    }

    fn decode(input: &mut Reader) -> Self {
        Self::from_le_bytes(input.bytes())
    }
}

impl Codec for bool {
    fn encode(&self, output: &mut Vec<u8>) {
        u8::from(*self).encode(output);
    }

    fn decode(input: &mut Reader) -> Self {
        input.tag(2) == 1
    }
}

/// In LEB128, this bit is set in every byte of a number but its last.
const CONTINUES: u8 = 0x80;

impl Codec for u64 {
    fn encode(&self, output: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= u64::from(CONTINUES) {
            output.push(rest as u8 | CONTINUES);
            rest >>= 7;
        }
        output.push(rest as u8);
    }

    fn decode(input: &mut Reader) -> Self {
        let mut value = 0;
        let mut shift = 0;
        while shift < Self::BITS {
            let byte = u8::decode(input);
            value |= Self::from(byte & !CONTINUES) << shift;
            if byte & CONTINUES == 0 {
                return value;
            }
            shift += 7;
        }
        input.fail()
    }
}

macro_rules! narrow_integers {
    ($($type:ty),+) => {$(
        impl Codec for $type {
            fn encode(&self, output: &mut Vec<u8>) {
                (*self as u64).encode(output);
            }

            fn decode(input: &mut Reader) -> Self {
                Self::try_from(u64::decode(input)).unwrap_or_else(|_| input.fail())
            }
        }
    )+};
}
narrow_integers!(u16, u32, usize);

macro_rules! floats {
    ($($type:ty),+) => {$(
        impl Codec for $type {
            fn encode(&self, output: &mut Vec<u8>) {
                output.extend_from_slice(&self.to_le_bytes());
            }

            fn decode(input: &mut Reader) -> Self {
                Self::from_le_bytes(input.bytes())
            }
        }
    )+};
}
floats!(f32, f64);

impl Codec for char {
    fn encode(&self, output: &mut Vec<u8>) {
        u32::from(*self).encode(output);
    }

    fn decode(input: &mut Reader) -> Self {
        Self::from_u32(u32::decode(input)).unwrap_or_else(|| input.fail())
    }
}

fn encode_text(text: &str, output: &mut Vec<u8>) {
    text.len().encode(output);
    output.extend_from_slice(text.as_bytes());
}

impl Codec for String {
    fn encode(&self, output: &mut Vec<u8>) {
        encode_text(self, output);
    }

    fn decode(input: &mut Reader) -> Self {
        let length = input.length();
        let (text, rest) = input.rest.split_at(length);
        input.rest = rest;
        match str::from_utf8(text) {
            Ok(text) => text.to_owned(),
            Err(_) => input.fail(),
        }
    }
}

impl Codec for Cow<'static, str> {
    fn encode(&self, output: &mut Vec<u8>) {
        encode_text(self, output);
    }

    fn decode(input: &mut Reader) -> Self {
        Cow::Owned(String::decode(input))
    }
}

impl<T: Codec> Codec for Option<T> {
    fn encode(&self, output: &mut Vec<u8>) {
        self.is_some().encode(output);
        if let Some(value) = self {
            value.encode(output);
        }
    }

    fn decode(input: &mut Reader) -> Self {
        bool::decode(input).then(|| T::decode(input))
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn encode(&self, output: &mut Vec<u8>) {
        self.len().encode(output);
        for item in self {
            item.encode(output);
        }
    }

    fn decode(input: &mut Reader) -> Self {
        (0..input.length()).map(|_| T::decode(input)).collect()
    }
}

impl<T: Codec, const LENGTH: usize> Codec for [T; LENGTH] {
    fn encode(&self, output: &mut Vec<u8>) {
        for item in self {
            item.encode(output);
        }
    }

    fn decode(input: &mut Reader) -> Self {
        std::array::from_fn(|_| T::decode(input))
    }
}

impl<T: Codec> Codec for Range<T> {
    fn encode(&self, output: &mut Vec<u8>) {
        self.start.encode(output);
        self.end.encode(output);
    }

    fn decode(input: &mut Reader) -> Self {
        T::decode(input)..T::decode(input)
    }
}

macro_rules! pointers {
    ($($pointer:ident),+) => {$(
        impl<T: Codec> Codec for $pointer<T> {
            fn encode(&self, output: &mut Vec<u8>) {
                T::encode(self, output);
            }

            fn decode(input: &mut Reader) -> Self {
                Self::new(T::decode(input))
            }
        }
    )+};
}
pointers!(Box, Rc);

macro_rules! tuple {
    ($($index:tt: $type:ident),+) => {
        impl<$($type: Codec),+> Codec for ($($type),+) {
            fn encode(&self, output: &mut Vec<u8>) {
                $(self.$index.encode(output);)+
            }

            fn decode(input: &mut Reader) -> Self {
                ($($type::decode(input)),+)
            }
        }
    };
}
tuple!(0: A, 1: B);
tuple!(0: A, 1: B, 2: C);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Arg, Axis, Body, Chart, Panel, Series, Tone, Width, msg};

    fn chart(last: f64) -> Panel {
        let label = msg!("轴", count = u64::MAX, inner = msg!("key", text = "é"));
        let points = vec![(0.5, -2.0), (1e300, last)];
        let chart = Chart {
            x: Axis::new(label.clone(), true),
            y: Axis::share(label.clone()),
            series: vec![Series::new(label.clone(), Tone::Other(3), points)],
            sets: Some("size".to_owned()),
        };
        Panel::new("chart", label, Width::Row, Body::Chart(chart))
    }

    fn received(panel: &Panel) -> Panel {
        decode(&encode(panel)).unwrap()
    }

    #[test]
    fn values_arrive_as_they_were_sent() {
        let arrived = Panel {
            fingerprint: 0,
            ..received(&chart(1.0))
        };
        assert_eq!(arrived, chart(1.0));
        for number in [0, 127, 128, 1 << 32, u64::MAX] {
            assert_eq!(decode(&encode(&number)), Some(number));
        }
    }

    #[test]
    fn only_equal_panels_share_a_fingerprint() {
        let fingerprint = |last| received(&chart(last)).fingerprint;
        assert_eq!(fingerprint(1.0), fingerprint(1.0));
        assert_ne!(fingerprint(1.0), fingerprint(-1.0));
    }

    #[test]
    fn damaged_bytes_are_refused() {
        let bytes = encode(&chart(1.0));
        for length in 0..bytes.len() {
            assert_eq!(decode::<Panel>(&bytes[..length]), None);
        }
        assert_eq!(decode::<u8>(&[1, 2]), None);
        assert_eq!(decode::<Arg>(&[9]), None);
        assert_eq!(decode::<String>(&[1, 0xff]), None);
        assert_eq!(decode::<u16>(&encode(&(1_u32 << 16))), None);
        assert_eq!(decode::<Vec<u8>>(&encode(&u32::MAX)), None);
    }
}
