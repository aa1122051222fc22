//! MapReduce: the user's `map` and `reduce` on the user's text, across nodes that may die or lag.

mod checks;
mod config;
mod failures;
mod flow;
mod job;
mod listing;
mod narration;
mod nodes;
mod rerun;
mod working;

use config::Config;
use job::Job;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Example, Lab, Model, Refusal, View, setup};
use lockstep_mapreduce::{Event, MapReduceMachine, Plan, Text};
use lockstep_protocol::{Cursor, Diagnostic, Msg, Panel};
use lockstep_typed::excerpt;
use serde_json::Value;

const WORD_COUNT: (&str, &str) = ("program", include_str!("examples/word-count.c"));
const WEATHER: &str = "Rain on the hill,\nrain on the sea.\nSun on the hill,\nsun on the sea.\nRain or sun,\nthe sea is the sea.";

const EXAMPLES: &[Example] = &[
    ("word-count", &[WORD_COUNT]),
    (
        "chinese",
        &[
            WORD_COUNT,
            (
                "text",
                "山上有山，\n山下有水。\n水中有山，\n山中有水。\n山高水深，\n水深山高。",
            ),
        ],
    ),
    (
        "inverted-index",
        &[
            ("program", include_str!("examples/inverted-index.c")),
            (
                "text",
                "cats chase mice\nowls chase mice\nmice eat seeds\nowls eat mice\ncats sleep\nowls wake, cats sleep",
            ),
        ],
    ),
    (
        "skew",
        &[
            WORD_COUNT,
            (
                "text",
                "go go go go\ngo go east\ngo go go north\ngo go south\ngo go go go\ngo go home",
            ),
            ("reducers", "3"),
            ("combiner", "0"),
        ],
    ),
    ("dead-node", &[WORD_COUNT, ("kill", "1@24")]),
    ("slow-node", &[WORD_COUNT, ("slow", "1x4")]),
    (
        "wrong-combiner",
        &[
            ("program", include_str!("examples/mean.c")),
            (
                "text",
                "Harbin 2\nHarbin 4\nHarbin 12\nHaikou 20\nHaikou 24\nHaikou 28",
            ),
        ],
    ),
];

pub const LAB: Lab = Lab {
    name: "mapreduce",
    examples: EXAMPLES,
    declare: |fields| setup::<Job>(config::declare(fields)),
};

/// As `M2` or `R0`.
fn name(plan: &Plan, task: usize) -> String {
    match task.checked_sub(plan.maps()) {
        Some(reducer) => format!("R{reducer}"),
        None => format!("M{task}"),
    }
}

fn whole_text(text: &Text) -> String {
    String::from_utf8_lossy(text).into_owned()
}

fn short_text(text: &Text) -> String {
    excerpt(&String::from_utf8_lossy(&text[..text.len().min(200)]))
}

impl Model for Job {
    type Config = Config;
    type Machine = MapReduceMachine;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        Self::new(config, previous)
    }

    /// The API too is told of a combiner that changes the answer.
    fn prepare(&mut self) -> Option<f32> {
        self.other_combiner
            .as_mut()
            .filter(|_| self.start.plan.combines())?
            .advance()
    }

    fn start(&self) -> MapReduceMachine {
        self.start.clone()
    }

    fn results(&self, end: &MapReduceMachine) -> Value {
        working::results(end)
    }

    fn reports(&self, end: &MapReduceMachine) -> Vec<Diagnostic> {
        end.minor
            .iter()
            .map(|fault| checks::explain(self, fault))
            .chain(checks::combiner(self, end))
            .chain(self.files.warnings(&self.program))
            .collect()
    }

    fn fault(&self, end: &MapReduceMachine) -> Option<Diagnostic> {
        end.fatal.as_ref().map(|fault| checks::explain(self, fault))
    }

    fn stdout(&self, end: &MapReduceMachine) -> String {
        let mut lines = String::new();
        for pair in end.output().first(usize::MAX) {
            lines += &[&whole_text(&pair.key), "\t", &pair.value.text(), "\n"].concat();
        }
        lines
    }
}

impl View for Job {
    fn survey(&mut self, end: &MapReduceMachine) -> Option<f32> {
        let reruns = [
            &mut self.other_combiner,
            &mut self.healthy,
            &mut self.other_backup,
        ];
        reruns
            .into_iter()
            .flatten()
            .filter(|_| end.fatal.is_none())
            .find_map(|rerun| rerun.advance())
    }

    fn narration(&self, now: &MapReduceMachine) -> Vec<Msg> {
        match &now.fatal {
            Some(fault) => vec![checks::explain(self, fault).message],
            None => narration::sentences(now),
        }
    }

    fn pictures(&self, now: &MapReduceMachine, end: &MapReduceMachine, lens: &Lens) -> Vec<Panel> {
        let chosen = config::chosen_task(lens, &now.plan);
        let flow = Panel {
            notes: checks::verdicts(self, end),
            ..flow::panel(now, end, chosen)
        };
        let mut panels = vec![flow, nodes::panel(now, end, chosen)];
        panels.extend(chosen.map(|task| listing::task(now, end, task)));
        panels
    }

    fn findings(&self, end: &MapReduceMachine) -> Vec<Panel> {
        let mut panels = Vec::new();
        if end.fatal.is_none() {
            panels.extend([listing::answer(end), working::panel(self, end)]);
        }
        panels.extend(listing::printed(end));
        panels
    }

    /// The first line of the function that the step is about.
    fn cursor(&self, now: &MapReduceMachine) -> Cursor {
        let pos = match (&now.fatal, &now.event) {
            (Some(fault), _) => Some(fault.pos),
            (_, Event::Working { stage, .. } | Event::Ended { stage, .. }) => {
                now.plan.interface.place(*stage)
            }
            _ => None,
        };
        let line = pos.filter(|pos| pos.file == 0).map(|pos| pos.line);
        Cursor {
            ran: line,
            next: line,
        }
    }
}
