//! A program compiled, with its machine at the start and the runs that it is compared with.

use super::config::Config;
use super::rerun::Rerun;
use lockstep_cc::ir::Program;
use lockstep_lab::Refusal;
use lockstep_labs_c::faults;
use lockstep_labs_c::files::Files;
use lockstep_mapreduce::{
    Framework, Interface, MapReduceMachine, Node, Plan, Settings, Stage, records,
};
use std::rc::Rc;

pub struct Job {
    pub files: Files,
    pub program: Rc<Program>,
    pub start: MapReduceMachine,
    /// With the combiner switched the other way, with no failure, and with backups switched the other way.
    pub other_combiner: Option<Rerun>,
    pub healthy: Option<Rerun>,
    pub other_backup: Option<Rerun>,
}

impl Job {
    pub fn new(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let mut files = Files::of_program(config.program, config.files);
        // The `main` that is added last depends on which functions the program has.
        let interface = match previous
            .filter(|job| job.files.all[..job.files.all.len() - 1] == files.all)
        {
            Some(same) => same.start.plan.interface.clone(),
            None => Interface::of(&*files.compile(&Framework, false)?)
                .map_err(|problem| files.diagnostic(problem.code, problem.pos, problem.message))?,
        };
        files.add_driver(interface.driver());
        let program = files.compile_unless(
            previous.map(|job| (&job.files, &job.program)),
            &Framework,
            true,
        )?;
        let plan = Plan::new(&program, interface, records(&config.text), config.settings)
            .map_err(faults::too_large)?;
        let rerun = |wanted: bool, change: fn(&mut Settings)| {
            let mut plan = wanted.then(|| plan.clone())?;
            change(&mut plan.settings);
            Some(Rerun::new(plan))
        };
        let nodes = &plan.settings.nodes;
        Ok(Self {
            other_combiner: rerun(plan.interface.place(Stage::Combine).is_some(), |to| {
                to.combiner ^= true
            }),
            healthy: rerun(nodes.iter().any(|node| *node != Node::HEALTHY), |to| {
                to.nodes.fill(Node::HEALTHY)
            }),
            other_backup: rerun(nodes.iter().any(|node| node.slowdown > 1), |to| {
                to.backup ^= true
            }),
            start: MapReduceMachine::new(plan),
            files,
            program,
        })
    }
}
