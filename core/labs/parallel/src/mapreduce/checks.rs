//! What went wrong in a run, in words.

use super::MapReduceProgram;
use super::rerun::{Comparison, Difference};
use super::wording::{pair_text, short_text, short_value};
use lockstep_labs_c::faults;
use lockstep_mapreduce::{
    Cause, MAX_EMITTED_BYTES, MAX_PAIRS, MapReduceMachine, Pair, Stage, Subject, TaskFault, Value,
};
use lockstep_protocol::{Diagnostic, Msg, Named, Severity, msg};
use lockstep_vm::fault::{Fault, Limit, Misuse};

/// Says what went wrong, in which task, and on which record or key.
pub fn explain(model: &MapReduceProgram, fault: &TaskFault) -> Diagnostic {
    let (code, problem) = describe(model, &fault.cause);
    let problem = problem
        .with("who", fault.stage.name())
        .with("place", msg!("mapreduce.in-memory"));
    let sentence = match &fault.subject {
        Subject::Nothing => msg!("mapreduce.fault.at-start"),
        &Subject::Record(index) => {
            let text = short_text(&model.start.plan.records[index]);
            msg!("mapreduce.fault.on-record", record = index + 1, text)
        }
        Subject::Key(key) => msg!("mapreduce.fault.on-key", key = short_text(key)),
    };
    let sentence = sentence.with("problem", problem).with("task", fault.task);
    model.files.diagnostic(code, fault.pos, sentence)
}

/// The code and the message, as [`faults::describe`] gives them for any C program.
fn describe(model: &MapReduceProgram, cause: &Cause) -> (&'static str, Msg) {
    let plan = &model.start.plan;
    match cause {
        Cause::Fault(report) => match report.fault {
            Fault::Memory(Misuse::BadFree, _) => ("wrong-memory", msg!("mapreduce.fault.bad-free")),
            Fault::Limit(Limit::Instructions) => {
                let limit = plan.settings.limit;
                ("limit", msg!("mapreduce.fault.limit", limit))
            }
            _ => faults::describe(&model.files, report),
        },
        Cause::Unfit(value) => {
            let problem = match value {
                Value::Text(_) => msg!("mapreduce.fault.unfit-text"),
                Value::Real(_) => msg!("mapreduce.fault.unfit-double"),
                _ => msg!("mapreduce.fault.unfit"),
            };
            let problem = problem
                .with("value", short_value(value))
                .with("type", plan.interface.value_type.name());
            ("bad-emit", problem)
        }
        Cause::NoSuchReducer(reducer) => {
            let reducer = reducer.to_string();
            let last = plan.settings.reducers - 1;
            let problem = msg!("mapreduce.fault.no-reducer", reducer, last);
            ("bad-partition", problem)
        }
        Cause::StrayEmit => ("bad-emit", msg!("mapreduce.fault.stray-emit")),
        Cause::Exit => ("bad-call", msg!("mapreduce.fault.exit")),
        Cause::TooMuchEmitted => {
            let size = MAX_EMITTED_BYTES >> 20;
            let problem = msg!("mapreduce.fault.too-much", pairs = MAX_PAIRS, size);
            ("limit", problem)
        }
    }
}

/// Adds `ours` and `theirs` to a sentence.
pub fn with_difference(sentence: Msg, difference: &Difference) -> Msg {
    let shown = |pair: &Option<Pair>| match pair {
        Some(pair) => Msg::plain(pair_text(pair)),
        None => msg!("mapreduce.nothing"),
    };
    sentence
        .with("ours", shown(&difference.ours))
        .with("theirs", shown(&difference.theirs))
}

/// Warns if the combiner is in use and changes the answer.
pub fn wrong_combiner(model: &MapReduceProgram, end: &MapReduceMachine) -> Option<Diagnostic> {
    if !end.plan.combines() {
        return None;
    }
    let uncombined = model.reruns.other_combiner.as_ref()?;
    let Comparison::Differs(difference) = uncombined.compared_with(end)? else {
        return None;
    };
    let problem = with_difference(msg!("mapreduce.verdict.combiner"), difference);
    let pos = end.plan.interface.pos_of(Stage::Combine)?;
    Some(Diagnostic {
        severity: Severity::Warning,
        ..model.files.diagnostic("wrong-combiner", pos, problem)
    })
}
