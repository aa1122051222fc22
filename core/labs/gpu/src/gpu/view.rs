//! How the lab is drawn: which panels it has, and in what order.

use super::model::CudaProgram;
use super::scene::Scene;
use super::{
    charts, checks, figures, heat, lanes, margins, narration, navigation, opening, output,
    schedule, sms, summary, tables, working,
};
use lockstep_cuda::CudaMachine;
use lockstep_lab::debugger::Debugger;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_lab::{Concealed, View};
use lockstep_labs_c::folder_panel;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Cursor, Edit, Margin, Msg, Panel, Stride};

impl View for CudaProgram {
    const MARKS: &[Mark] = opening::MARKS;
    lockstep_labs_c::view_variables!();

    fn forecast(&mut self, end: &CudaMachine) -> Option<Forecast> {
        let arguments = &end.settings.arguments;
        Some(self.outlook.forecast(end, &self.files, arguments))
    }

    fn opening(&self, end: &CudaMachine) -> Opening {
        opening::opening(end)
    }

    fn interest(&self, now: &CudaMachine, _: &CudaMachine) -> Interest {
        opening::interest(&Scene::new(self, now, &Lens::default()))
    }

    fn narration(&self, now: &CudaMachine) -> Vec<Msg> {
        narration::sentences(&Scene::new(self, now, &Lens::default()))
    }

    fn pictures(&self, now: &CudaMachine, end: &CudaMachine, lens: &Lens) -> Vec<Panel> {
        let scene = Scene::new(self, now, lens);
        let mut panels = vec![
            lanes::panel(&scene, end),
            sms::panel(&scene),
            checks::panel(self, end),
            figures::panel(&scene, end),
            heat::panel(&scene),
        ];
        let folder = folder_panel::panel(&[&now.process.folder], &[&end.process.folder], lens);
        panels.extend(folder);
        panels
    }

    fn details(&self, end: &CudaMachine, lens: &Lens) -> Vec<Panel> {
        let panels = [
            Some(output::panel(self, end)),
            schedule::panel(end, lens),
            summary::panel(end),
            working::panel(self, end),
        ];
        panels.into_iter().flatten().collect()
    }

    fn conceal(&self, now: &CudaMachine, step: &mut Concealed) {
        step.pictures.push(output::panel(self, now));
    }

    fn findings(&self, end: &CudaMachine) -> Vec<Panel> {
        let panels = [
            charts::latency_hiding(self, end),
            charts::roofline(end),
            tables::lines(self, end),
            tables::launches(end),
        ];
        panels.into_iter().flatten().collect()
    }

    fn cursor(&self, now: &CudaMachine) -> Cursor {
        let line = Scene::new(self, now, &Lens::default())
            .pos()
            .filter(|pos| pos.file == 0)
            .map(|pos| pos.line);
        Cursor {
            ran: line,
            next: None,
        }
    }

    fn debugger(&self) -> Option<&dyn Debugger<CudaMachine>> {
        Some(self)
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
        margins::all(end)
    }
}
