//! What went wrong in a run, and whether its answer is that of the runs that it is compared with.

use super::job::Job;
use super::listing::pair_text;
use super::rerun::Difference;
use super::{failures, name, short_text};
use lockstep_labs_c::faults;
use lockstep_mapreduce::{Cause, MAX_EMITTED_BYTES, MAX_PAIRS, MapReduceMachine, Plan, TaskFault};
use lockstep_mapreduce::{Stage, Subject, Value};
use lockstep_protocol::{Diagnostic, Edit, Msg, Named, Note, Severity, Verdict, msg};
use lockstep_typed::excerpt;
use lockstep_vm::fault::{Fault, Limit, Misuse};

fn describe(job: &Job, cause: &Cause) -> (&'static str, Msg) {
    let Plan {
        settings,
        interface,
        ..
    } = &*job.start.plan;
    match cause {
        Cause::Fault(report) => match report.fault {
            Fault::Memory(Misuse::BadFree, _) => ("wrong-memory", msg!("mapreduce.fault.bad-free")),
            Fault::Limit(Limit::Instructions) => (
                "limit",
                msg!("mapreduce.fault.limit", limit = settings.limit),
            ),
            _ => faults::describe(&job.files, report),
        },
        Cause::Unfit(value) => {
            let problem = match value {
                Value::Text(_) => msg!("mapreduce.fault.unfit-text"),
                Value::Real(_) => msg!("mapreduce.fault.unfit-double"),
                _ => msg!("mapreduce.fault.unfit"),
            };
            (
                "bad-emit",
                problem
                    .with("value", excerpt(&value.text()))
                    .with("type", interface.values.name()),
            )
        }
        Cause::NoSuchReducer(reducer) => {
            let (reducer, last) = (reducer.to_string(), settings.reducers - 1);
            (
                "bad-partition",
                msg!("mapreduce.fault.no-reducer", reducer, last),
            )
        }
        Cause::StrayEmit => ("bad-emit", msg!("mapreduce.fault.stray-emit")),
        Cause::Exit => ("bad-call", msg!("mapreduce.fault.exit")),
        Cause::TooMuchEmitted => (
            "limit",
            msg!(
                "mapreduce.fault.too-much",
                pairs = MAX_PAIRS,
                size = MAX_EMITTED_BYTES >> 20
            ),
        ),
    }
}

pub fn explain(job: &Job, fault: &TaskFault) -> Diagnostic {
    let (plan, (code, problem)) = (&job.start.plan, describe(job, &fault.cause));
    let problem = problem
        .with("who", fault.stage.name())
        .with("place", msg!("mapreduce.in-memory"));
    let sentence = match &fault.subject {
        Subject::Nothing => msg!("mapreduce.fault.at-start"),
        Subject::Record(record) => {
            msg!(
                "mapreduce.fault.on-record",
                record = record + 1,
                text = short_text(&plan.records[*record])
            )
        }
        Subject::Key(key) => msg!("mapreduce.fault.on-key", key = short_text(key)),
    };
    job.files.diagnostic(
        code,
        fault.pos,
        sentence
            .with("problem", problem)
            .with("task", name(plan, fault.task)),
    )
}

fn differing(sentence: Msg, difference: &Difference) -> Msg {
    let shown = |side: usize| match &difference[side] {
        Some(pair) => Msg::plain(pair_text(pair)),
        None => msg!("mapreduce.nothing"),
    };
    sentence.with("ours", shown(0)).with("theirs", shown(1))
}

/// A warning, if the combiner is in use and changes the answer.
pub fn combiner(job: &Job, end: &MapReduceMachine) -> Option<Diagnostic> {
    let rerun = job
        .other_combiner
        .as_ref()
        .filter(|_| end.plan.combines())?;
    let problem = differing(
        msg!("mapreduce.verdict.combiner"),
        rerun.compared_with(end)?.as_ref()?,
    );
    let diagnostic = job.files.diagnostic(
        "wrong-combiner",
        end.plan.interface.place(Stage::Combine)?,
        problem,
    );
    Some(Diagnostic {
        severity: Severity::Warning,
        ..diagnostic
    })
}

fn after_failures(job: &Job, end: &MapReduceMachine) -> Option<Note> {
    let healthy = job.healthy.as_ref()?;
    let note = match healthy.compared_with(end)? {
        Some(difference) => Note::judged(
            Verdict::Bad,
            differing(msg!("mapreduce.verdict.differs"), difference),
        ),
        None => {
            let ticks = healthy.totals.as_ref()?.makespan;
            Note::judged(Verdict::Good, msg!("mapreduce.verdict.same", ticks))
        }
    };
    Some(note.offering(
        msg!("mapreduce.heal"),
        vec![Edit::set("kill", ""), Edit::set("slow", "")],
    ))
}

/// Offers the failures that show most: those of the node that ends the job.
fn invitation(end: &MapReduceMachine) -> Note {
    let note = Note::from(msg!("mapreduce.invitation"));
    let Some(last) = end
        .last_done()
        .filter(|_| end.plan.settings.nodes.len() > 1 && end.fatal.is_none())
    else {
        return note;
    };
    let (node, midway) = (last.node, last.start.midpoint(end.now));
    note.offering(
        msg!("mapreduce.kill", node),
        failures::kill(&end.plan, node, Some(midway)),
    )
    .offering(
        msg!("mapreduce.slow", node),
        failures::switch_speed(&end.plan, node),
    )
}

/// What goes under the main picture.
pub fn verdicts(job: &Job, end: &MapReduceMachine) -> Vec<Note> {
    let minor = |fault: &TaskFault| {
        Note::judged(Verdict::Bad, explain(job, fault).message)
            .offering(msg!("editor.go-there"), vec![Edit::step(fault.step)])
    };
    let mut notes: Vec<Note> = end.minor.iter().map(minor).collect();
    for warning in job.files.warnings(&job.program) {
        notes.push(Note::judged(Verdict::Caution, warning.message));
    }
    notes.extend(combiner(job, end).map(|warning| {
        Note::judged(Verdict::Caution, warning.message).offering(
            msg!("mapreduce.no-combiner"),
            vec![Edit::set("combiner", 0)],
        )
    }));
    notes.extend(after_failures(job, end));
    if notes.is_empty() {
        notes.push(invitation(end));
    }
    notes
}
