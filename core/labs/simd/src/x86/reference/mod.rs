//! The list of instructions, each of which runs on values that the user edits.

mod config;
mod listing;
mod samples;
mod values;

use crate::shared::{self, Shown, lanes};
use lockstep_lab::fields::Fields;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, Setup, View, figures, object, setup};
use lockstep_parts::counter::Counter;
use lockstep_protocol::simd::Moment;
use lockstep_protocol::{Figure, Msg, Named, Note, Panel, Width, msg};
use lockstep_simd::{Extension, Form, Lanes, Origin};
use serde_json::Value;

/// `latest` is the newest extension that the chosen processor has.
pub fn declare(fields: &mut Fields, latest: Extension) -> Setup {
    setup::<Reference>(config::declare(fields, latest))
}

struct Reference {
    mnemonic: &'static str,
    form: Form,
    shown: Shown,
    latest: Extension,
}

impl Model for Reference {
    type Config = Option<Self>;
    type Machine = Counter;

    fn build(config: Option<Self>, _: Option<&Self>) -> Result<Self, Refusal> {
        config.ok_or(Refusal(Vec::new()))
    }

    fn start(&self) -> Counter {
        Counter::up_to(1)
    }

    fn figures(&self, _: &Counter) -> Vec<Figure> {
        let result = &self.shown.trace.result;
        figures(vec![
            ("lanes", result.count.into()),
            ("lane-bytes", result.lane.bytes().into()),
        ])
    }

    fn results(&self, _: &Counter) -> Value {
        let trace = &self.shown.trace;
        let lanes_that = |did: fn(&Origin) -> bool| {
            (0..trace.origins.len())
                .filter(|&lane| did(&trace.origins[lane]))
                .collect()
        };
        let bytes = &trace.result.value[..trace.result.count * trace.result.lane.bytes()];
        let flags = shared::flags(trace)
            .into_iter()
            .map(|(name, set)| (name, set.into()));
        object(vec![
            ("instruction", self.shown.text.as_str().into()),
            ("extension", self.form.extension.name().into()),
            ("family", trace.family.into()),
            ("lane", trace.result.lane.name().into()),
            ("result", numbers(&trace.result)),
            ("hex", lanes::hexadecimal(bytes).into()),
            ("wrapped", lanes_that(|origin| origin.wrapped)),
            ("saturated", lanes_that(|origin| origin.saturated)),
            ("flags", object(flags.collect())),
        ])
    }
}

impl View for Reference {
    fn narration(&self, now: &Counter) -> Vec<Msg> {
        vec![match now.at {
            0 => msg!("x86.reference.ready", text = self.shown.text.as_str()),
            _ => shared::sentence(&self.shown),
        }]
    }

    fn pictures(&self, now: &Counter, _: &Counter, lens: &Lens) -> Vec<Panel> {
        let wires = match now.at {
            0 => shared::operands(&self.shown, lens, Width::TwoThirds),
            _ => shared::wires(Some(&self.shown), Moment::Now, lens, Width::TwoThirds),
        };
        vec![
            Panel {
                notes: vec![self.facts()],
                ..wires
            },
            listing::panel(self.mnemonic, self.latest, lens),
        ]
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        Vec::new()
    }
}

impl Reference {
    /// The instruction's family and extension, and the alignment that it needs.
    fn facts(&self) -> Note {
        let facts = match self.form.alignment {
            0 | 1 => msg!("x86.reference.facts"),
            alignment => msg!(
                "x86.reference.facts.aligned",
                alignment = u32::from(alignment)
            ),
        };
        let family = Msg::within("x86.family", self.shown.trace.family);
        facts
            .with("family", family)
            .with("extension", listing::title(self.form.extension))
            .into()
    }
}

/// A vector's lanes for JSON. Those that its numbers cannot hold exactly are given as text.
fn numbers(value: &Lanes) -> Value {
    const EXACT_BELOW: f64 = (1_u64 << 53) as f64;
    let json = |bits: u64| {
        let number = lanes::number(value.lane, bits);
        if value.lane.is_float() && number.is_finite() {
            Value::from(number)
        } else if number.abs() < EXACT_BELOW {
            Value::from(number as i64)
        } else {
            Value::from(lanes::exact(value.lane, bits))
        }
    };
    lanes::each_lane(value).map(json).collect()
}
