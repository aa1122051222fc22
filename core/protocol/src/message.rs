//! Sentences as data, so that the core needs no prose.

use crate::wire::Codec;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A sentence in no language yet: a catalog key and the values that fill it.
#[derive(Clone, Debug, PartialEq, Codec, Serialize, Deserialize)]
pub struct Msg {
    pub key: Cow<'static, str>,
    pub args: Vec<(Cow<'static, str>, Arg)>,
}

/// A value in a sentence or a table.
#[derive(Clone, Debug, PartialEq, Codec, Serialize, Deserialize)]
pub enum Arg {
    /// Rounded for reading, exact in CSV.
    Number(f64),
    /// A share from 0 to 1.
    Percent(f64),
    /// Shown as it is, never read as a template or as markup.
    Text(String),
    Msg(Msg),
}

impl Msg {
    pub fn new(key: &'static str) -> Self {
        Self {
            key: Cow::Borrowed(key),
            args: Vec::new(),
        }
    }

    /// The message `<prefix>.<name>`.
    pub fn within(prefix: &str, name: &str) -> Self {
        Self {
            key: Cow::Owned([prefix, name].join(".")),
            args: Vec::new(),
        }
    }

    /// A value that reads the same in every language.
    pub fn plain(value: impl Into<Arg>) -> Self {
        Self::new("plain").with("value", value)
    }

    /// The key of [`Self::datum`].
    pub const DATUM: &str = "input.datum";

    /// A value of the user's data, which keeps its digits.
    pub fn datum(value: f64) -> Self {
        Self::new(Self::DATUM).with("value", value)
    }

    pub fn with(self, name: &'static str, value: impl Into<Arg>) -> Self {
        self.push(name, value.into())
    }

    // Inlined at hundreds of call sites, this would be a tenth of the engine's bytes.
    #[inline(never)]
    fn push(mut self, name: &'static str, value: Arg) -> Self {
        self.args.push((Cow::Borrowed(name), value));
        self
    }

    pub fn arg(&self, name: &str) -> Option<&Arg> {
        self.args
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, value)| value)
    }
}

/// `msg!("key", from, to = 36)` builds a [`Msg`]; a bare name stands for the variable of that name.
#[macro_export]
macro_rules! msg {
    ($key:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Msg::new($key)
            $(.with(stringify!($name), $crate::msg!(@value $name $($value)?)))*
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

macro_rules! number_args {
    ($($type:ty),+) => {$(
        impl From<$type> for Arg {
            fn from(value: $type) -> Self {
                Self::Number(value as f64)
            }
        }
    )+};
}
number_args!(u16, u32, u64, usize, i32, f64);

impl From<String> for Arg {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Msg> for Arg {
    fn from(message: Msg) -> Self {
        Self::Msg(message)
    }
}
