//! An SM fills with the blocks of one kernel until something runs out.

mod advice;
mod charts;
mod config;
mod devices;
mod ptxas;
mod resident;
mod working;

use config::Config;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Lab, Model, Refusal, View, figures, object, setup};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Arg, Diagnostic, Figure, Msg, Panel, Tone, Width, msg};
use resident::Resident;
use serde_json::Value;

pub const LAB: Lab = Lab {
    name: "occupancy",
    examples: &[
        ("registers", &[]),
        ("full", &[("gpu", "a100"), ("registers", "32")]),
        (
            "shared",
            &[
                ("gpu", "t4"),
                ("threads", "128"),
                ("registers", "32"),
                ("shared", "17000"),
            ],
        ),
        (
            "small-blocks",
            &[("gpu", "v100"), ("threads", "32"), ("registers", "24")],
        ),
        (
            "rounding",
            &[
                ("gpu", "rtx4090"),
                ("threads", "200"),
                ("registers", "41"),
                ("shared", "9000"),
            ],
        ),
        (
            "gt200",
            &[
                ("cc", "textbook"),
                ("threads", "128"),
                ("registers", "16"),
                ("shared", "1024"),
            ],
        ),
        ("exam", &[("cc", "custom"), ("registers", "34")]),
        ("impossible", &[("threads", "1024"), ("registers", "72")]),
        ("ptxas", &[("ptxas", PTXAS_SAMPLE)]),
    ],
    declare: |fields| setup::<Occupancy>(config::declare(fields)),
};

struct Occupancy {
    config: Config,
    /// The user's SM, then the one beside it, if any.
    sms: Vec<Resident>,
}

const PTXAS_SAMPLE: &str = "\
ptxas info    : Compiling entry function '_Z9transposePKfPfi' for 'sm_80'
ptxas info    : Used 12 registers, used 1 barriers, 4224 bytes smem, 372 bytes cmem[0]
ptxas info    : Compiling entry function '_Z6matmulILi128EEvPKfPfi' for 'sm_75'
ptxas info    : Used 158 registers, used 0 barriers, 372 bytes cmem[0]";

impl Model for Occupancy {
    type Config = Config;
    /// Each step offers the SM one more block. The last is turned away.
    type Machine = Counter;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let mut sms = Vec::new();
        for (device, tone) in config.devices.iter().zip([Tone::Main, Tone::Beside]) {
            sms.push(Resident::new(device, config.kernel, tone));
        }
        Ok(Self { config, sms })
    }

    fn start(&self) -> Counter {
        let offered = self.sms.iter().map(|sm| sm.fit.blocks + 1);
        Counter::up_to(offered.max().unwrap_or(0))
    }

    fn figures(&self, _: &Counter) -> Vec<Figure> {
        let sm = &self.sms[0];
        figures(vec![
            ("occupancy", Arg::Percent(sm.fit.occupancy())),
            ("blocks-per-sm", sm.fit.blocks.into()),
            ("threads-per-sm", (sm.fit.blocks * sm.kernel.threads).into()),
        ])
    }

    fn results(&self, _: &Counter) -> Value {
        let beside = self.sms.get(1).map(|sm| object(sm.results()));
        let kernels = self.config.compiled.iter().map(ptxas::Entry::result);
        let mut results = self.sms[0].results();
        results.push(("beside", beside.into()));
        results.push(("kernels", kernels.collect()));
        object(results)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.sms[0]
            .obstacles()
            .map(|why| Diagnostic::warning("cannot-launch", why))
            .collect()
    }
}

impl View for Occupancy {
    fn narration(&self, now: &Counter) -> Vec<Msg> {
        // Before the first block, there is the same to say of both SMs.
        if self.sms.len() == 1 || now.at == 0 {
            return vec![self.sms[0].narration(now.at)];
        }
        let say = |sm: &Resident| {
            let what = sm.narration(now.at);
            msg!("occupancy.say.on", device = sm.name.clone(), what)
        };
        self.sms.iter().map(say).collect()
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        let width = if self.sms.len() == 1 {
            Width::TwoThirds
        } else {
            Width::Half
        };
        self.sms
            .iter()
            .map(|sm| sm.picture(now.at, width))
            .collect()
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        let (answer_width, working_width) = if self.sms.len() == 1 {
            (Width::Third, Width::Full)
        } else {
            (Width::Half, Width::Half)
        };
        let answers = self
            .sms
            .iter()
            .map(|sm| advice::answer(sm, &self.config, answer_width));
        let workings = self.sms.iter().map(|sm| working::panel(sm, working_width));
        answers
            .chain(charts::panels(&self.sms))
            .chain(workings)
            .collect()
    }
}
