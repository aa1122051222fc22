//! CUDA programs on a simulated GPU.

mod checks;
mod config;
mod devices;
mod driver;
mod examples;
mod heat;
mod job;
mod lanes;
mod launch_form;
mod narration;
mod navigation;
mod output;
mod pinned;
mod profile;
mod results;
mod scene;
mod schedule;
mod sms;
mod stated;
mod timing;
mod variables;
mod working;

use config::Config;
use job::Job;
use lockstep_cuda::CudaMachine;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Lab, Model, Refusal, View, setup};
use lockstep_labs_c::values;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Cursor, Diagnostic, Edit, Margin, Msg, Panel, Stride};
use scene::Scene;
use serde_json::Value;

pub const LAB: Lab = Lab {
    name: "gpu",
    examples: examples::ALL,
    declare: |fields| setup::<Job>(config::declare(fields)),
};

impl Model for Job {
    type Config = Config;
    type Machine = CudaMachine;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        Self::new(config, previous)
    }

    fn start(&self) -> CudaMachine {
        self.start.clone()
    }

    fn results(&self, end: &CudaMachine) -> Value {
        results::results(self, end)
    }

    fn reports(&self, end: &CudaMachine) -> Vec<Diagnostic> {
        end.reports
            .minor
            .iter()
            .map(|report| checks::explain(self, report))
            .chain(output::warnings(self, end))
            .collect()
    }

    fn fault(&self, end: &CudaMachine) -> Option<Diagnostic> {
        end.reports
            .fatal
            .as_ref()
            .map(|report| checks::explain(self, report))
    }

    fn stdout(&self, end: &CudaMachine) -> String {
        end.process.console.text(false)
    }
}

impl View for Job {
    fn forecast(&mut self, end: &CudaMachine) -> Option<Forecast> {
        Some(
            self.outlook
                .forecast(end, &self.files, &end.settings.arguments),
        )
    }

    fn opening_step(&self, end: &CudaMachine) -> u64 {
        navigation::opening_step(self, end)
    }

    fn narration(&self, now: &CudaMachine) -> Vec<Msg> {
        narration::sentences(&Scene::new(self, now, &Lens::default()))
    }

    fn pictures(&self, now: &CudaMachine, end: &CudaMachine, lens: &Lens) -> Vec<Panel> {
        let scene = Scene::new(self, now, lens);
        let panels = [
            lanes::panel(&scene, end),
            sms::panel(&scene),
            variables::panel(&scene),
            checks::panel(self, end),
            lanes::figures(&scene, end),
            heat::panel(&scene),
        ];
        panels.into()
    }

    fn details(&self, end: &CudaMachine, lens: &Lens) -> Vec<Panel> {
        let others = [
            schedule::panel(end, lens),
            pinned::panel(end, lens),
            working::panel(self, end),
        ];
        [output::panel(self, end)]
            .into_iter()
            .chain(others.into_iter().flatten())
            .collect()
    }

    fn findings(&self, end: &CudaMachine) -> Vec<Panel> {
        let others = [profile::table(self, end), timing::launches(end)];
        timing::charts(self, end)
            .into_iter()
            .chain(others.into_iter().flatten())
            .collect()
    }

    /// Which warp runs next is not known until it does, so a breakpoint stops just after its line.
    fn cursor(&self, now: &CudaMachine) -> Cursor {
        let line = Scene::new(self, now, &Lens::default())
            .pos()
            .filter(|pos| pos.file == 0)
            .map(|pos| pos.line);
        Cursor {
            ran: line,
            next: line,
        }
    }

    fn measure(&self, now: &CudaMachine, which: u8) -> u64 {
        navigation::measure(now, which)
    }

    fn strides(&self, now: &CudaMachine) -> Vec<Stride> {
        navigation::strides(now)
    }

    fn follow(&self, now: &CudaMachine, lens: &Lens, key: &str) -> Option<Edit> {
        navigation::follow(now, lens, key)
    }

    fn margins(&self, end: &CudaMachine) -> Vec<Margin> {
        profile::margins(end)
    }
}
