//! A run as a config of another lab. The same config is run here, and opened there.

use super::config::Settings;
use super::machines::{Kind, Runner};
use super::measure::{Measurement, OtherLab};
use super::problem::Problem;
use super::sources::{self, X_PERIOD, Y_PERIOD};
use lockstep_lab::joined;
use lockstep_lab::link::{self, Params};
use lockstep_protocol::{Edit, number};

/// A field's key and its value.
type Parameter = (&'static str, String);

pub struct Recipe {
    lab: OtherLab,
    parameters: Vec<Parameter>,
}

impl Recipe {
    pub fn new(runner: Runner, settings: &Settings, n: u32) -> Self {
        let problem = settings.problem;
        let mut parameters = hardware(runner, settings);
        parameters.extend(input(runner.kind, problem, n));
        parameters.push((Edit::PROGRAM, sources::program(runner, problem, n)));
        Self {
            lab: OtherLab::of(runner.kind),
            parameters,
        }
    }

    pub fn link(&self) -> String {
        let parameters = self.parameters.iter();
        let pairs = parameters.map(|(key, value)| (*key, value.as_str()));
        link::write(self.lab.name, pairs)
    }

    /// Starts the run, which may take over what `previous` has compiled. Returns `None` if the lab
    /// refuses it.
    pub fn start(mut self, previous: Option<&dyn Measurement>) -> Option<Box<dyn Measurement>> {
        // The checks change no figure, and only take time.
        self.parameters.push(("checks", "0".to_owned()));
        let parameters = self.parameters.into_iter();
        let pairs = parameters.map(|(key, value)| (key.to_owned(), value));
        (self.lab.start)(&Params::from_pairs(pairs), previous)
    }
}

/// The parameters that describe the machine.
fn hardware(runner: Runner, settings: &Settings) -> Vec<Parameter> {
    let processors = runner.processors(settings).to_string();
    match runner.kind {
        Kind::Scalar | Kind::Sse => vec![("generation", "sse2".to_owned())],
        Kind::Avx => vec![("generation", "avx".to_owned())],
        Kind::Cray => vec![("convention", "cray1".to_owned())],
        Kind::Illiac => vec![("pes", processors)],
        Kind::Bsp => vec![("elements", processors)],
        // The program's launch says how many threads there are.
        Kind::Gpu => Vec::new(),
        Kind::OpenMp => vec![("threads", processors)],
        Kind::Mpi => vec![
            ("ranks", processors),
            ("latency", number::exact(settings.latency)),
            ("bandwidth", number::exact(settings.bandwidth)),
        ],
    }
}

/// The parameters that give the program its data, or the size of the data that it is to make.
fn input(kind: Kind, problem: Problem, n: u32) -> Vec<Parameter> {
    match kind {
        Kind::Cray | Kind::Illiac => {
            let length = problem.input_length(n);
            let mut lists = vec![("values", periodic_list(X_PERIOD, length))];
            if problem != Problem::Sum {
                lists.push(("weights", periodic_list(Y_PERIOD, length)));
            }
            lists
        }
        // The size is a constant in the program.
        Kind::Bsp => Vec::new(),
        Kind::Scalar | Kind::Sse | Kind::Avx | Kind::Gpu | Kind::OpenMp | Kind::Mpi => {
            vec![("args", n.to_string())]
        }
    }
}

/// A list that counts from 1 to `period` again and again, such as `1 2 3 1 2`.
fn periodic_list(period: u32, length: u32) -> String {
    joined((0..length).map(|index| index % period + 1), " ")
}
