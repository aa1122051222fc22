//! The examples. Several of them run the word count, on other texts or with failures.

use lockstep_lab::Example;

pub const WORD_COUNT: &str = include_str!("examples/word-count.c");
const INVERTED_INDEX: &str = include_str!("examples/inverted-index.c");
const MEAN: &str = include_str!("examples/mean.c");

/// The text that is used when no other is given.
pub const WEATHER: &str = "\
Rain on the hill,
rain on the sea.
Sun on the hill,
sun on the sea.
Rain or sun,
the sea is the sea.";

const LANDSCAPE: &str = "\
山上有山，
山下有水。
水中有山，
山中有水。
山高水深，
水深山高。";

const ANIMALS: &str = "\
cats chase mice
owls chase mice
mice eat seeds
owls eat mice
cats sleep
owls wake, cats sleep";

const MOSTLY_ONE_WORD: &str = "\
go go go go
go go east
go go go north
go go south
go go go go
go go home";

const TEMPERATURES: &str = "\
Harbin 2
Harbin 4
Harbin 12
Haikou 20
Haikou 24
Haikou 28";

pub const EXAMPLES: &[Example] = &[
    ("word-count", &[("program", WORD_COUNT)]),
    ("chinese", &[("program", WORD_COUNT), ("text", LANDSCAPE)]),
    (
        "inverted-index",
        &[("program", INVERTED_INDEX), ("text", ANIMALS)],
    ),
    (
        "skew",
        &[
            ("program", WORD_COUNT),
            ("text", MOSTLY_ONE_WORD),
            ("reducers", "3"),
            ("combiner", "0"),
        ],
    ),
    ("dead-node", &[("program", WORD_COUNT), ("kill", "1@24")]),
    ("slow-node", &[("program", WORD_COUNT), ("slow", "1x4")]),
    (
        "wrong-combiner",
        &[("program", MEAN), ("text", TEMPERATURES)],
    ),
];
