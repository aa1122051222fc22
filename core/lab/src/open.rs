//! From parameters to a checked form and a run that is ready to start.

use crate::examples;
use crate::fields::{Change, Fields};
use crate::job::Job;
use crate::lab::{Lab, Labs};
use crate::lens::Lens;
use crate::link::{self, Params};
use crate::pinning::parameter;
use crate::run::Run;
use lockstep_protocol::{
    Diagnostic, Edit, Field, Form, LabId, Language, Named, Presentation, Refusal, Theme, msg,
};
use lockstep_typed::{self as typed, excerpt};
use std::cell::LazyCell;

/// How the parameters came about, and what the run is for.
#[derive(Default)]
pub struct Context<'a> {
    pub edits: &'a [Edit],
    /// The last value that the user gave to each number and choice. It is their own even if it is
    /// the default too.
    pub choices: &'a [Edit],
    pub previous: Option<&'a dyn Run>,
    /// The previous run is right for the parameters as they were before the edits.
    pub previous_fits: bool,
    pub history_bytes: usize,
}

#[derive(Default)]
pub struct Opened {
    /// The form lacks its link, which only some callers need: see [`Opened::link`].
    pub form: Form,
    pub view: Presentation,
    pub lens: Lens,
    /// `None` if the form has an error, or the previous run is to be kept.
    pub run: Option<Box<dyn Run>>,
    /// The previous run is still right: only the lens has changed.
    pub same_run: bool,
    /// Dormant and unknown parameters, which stay in the link.
    extra: Vec<(String, String)>,
    /// The example whose program this is. The link names it instead of holding the text.
    program_of: Option<&'static str>,
}

impl Opened {
    pub fn link(&self) -> String {
        let Some(lab) = self.form.lab else {
            return String::new();
        };
        let example = self.form.example.as_deref().or(self.program_of);
        let mut pairs = Vec::new();
        if let Some(name) = example {
            pairs.push((Edit::EXAMPLE, name));
        }
        for field in &self.form.fields {
            // The example's name stands for its program.
            if field.key != Edit::PROGRAM || example.is_none() {
                pairs.push((&*field.key, field.value.as_str()));
            }
        }
        for (key, value) in &self.extra {
            pairs.push((key, value));
        }
        link::write(lab.name(), pairs.into_iter())
    }
}

impl Job {
    pub fn new(labs: Labs, params: Params, max_steps: u64) -> Self {
        let opened = open(labs, params, &Context::default());
        Self {
            run: opened.run,
            diagnostics: opened.form.diagnostics,
            lens: opened.lens,
            max_steps,
        }
    }
}

/// The link that spells out `params`. Invalid values are kept, so that the page can explain them.
pub fn spell_out(labs: Labs, params: Params) -> Result<String, Vec<Diagnostic>> {
    let readable = params.faults.is_empty();
    let pins = parameter::keys(&params.lab);
    let layout: Vec<_> = params
        .pairs
        .iter()
        .filter(|(key, _)| is_layout(key) || pins.contains(&key.as_str()))
        .cloned()
        .collect();
    let mut opened = open(labs, params, &Context::default());
    opened.extra.extend(layout);
    match opened.form.lab {
        Some(_) if readable => Ok(opened.view.append_to(&opened.link())),
        _ => Err(opened.form.diagnostics),
    }
}

pub fn open(labs: Labs, mut params: Params, context: &Context) -> Opened {
    let mut opened = Opened::default();
    opened.form.diagnostics = std::mem::take(&mut params.faults);
    if params.too_new {
        return opened;
    }
    opened.view = take_view(&mut params, &mut opened.form.diagnostics);
    // A pinned run is only ever shown, so it changes no result.
    let pins = parameter::keys(&params.lab);
    params
        .pairs
        .retain(|(key, _)| !pins.contains(&key.as_str()));
    let Some((id, lab)) = find(labs, &params.lab) else {
        opened.form.diagnostics.push(unknown_lab(&params.lab));
        return opened;
    };
    Opened {
        view: opened.view,
        ..open_lab(id, lab, params, context, &opened.form.diagnostics)
    }
}

fn find(labs: Labs, name: &str) -> Option<(LabId, &'static Lab)> {
    let id = LabId::from_name(name.trim())?;
    let lab = labs.iter().find(|lab| lab.name == id.name())?;
    Some((id, lab))
}

fn unknown_lab(name: &str) -> Diagnostic {
    let names: Vec<&str> = LabId::ALL.iter().map(|lab| lab.name()).collect();
    let labs = names.join(", ");
    let message = match excerpt(name).as_str() {
        "" => msg!("link.no-lab", labs),
        lab => msg!("link.unknown-lab", lab, labs),
    };
    Diagnostic::error("unknown-lab", message)
}

fn is_layout(key: &str) -> bool {
    Presentation::LAYOUT_KEYS.contains(&key)
}

/// Reads the parameters that say how the lab is presented, and takes them out of `params`. The page
/// passes over a wrong value there, so it is reported here.
fn take_view(params: &mut Params, diagnostics: &mut Vec<Diagnostic>) -> Presentation {
    let mut fields = Fields::new("view", params);
    let mut view = Presentation::default();
    if fields.given("step") {
        view.step = Some(fields.field("step").count(0, 0..=1 << 53));
    }
    if fields.given("statement") {
        view.statement = Some(fields.field("statement").count(1, 1..=1 << 30) as u32);
    }
    if fields.given("lang") {
        view.language = Some(fields.field("lang").choice("view", Language::ALL[0]));
    }
    if fields.given("theme") {
        view.theme = Some(fields.field("theme").choice("view", Theme::ALL[0]));
    }
    view.embed = fields.field("embed").toggle(false);
    view.projector = fields.field("projector").toggle(false);
    diagnostics.append(&mut fields.diagnostics);
    params.pairs.retain(|(key, _)| !Presentation::has_key(key));
    view
}

/// Applies the edits. If one chooses an example, the form starts afresh from that, with only the
/// values that outlast examples. `faults` are those of the link itself.
fn open_lab(
    id: LabId,
    lab: &Lab,
    params: Params,
    context: &Context,
    faults: &[Diagnostic],
) -> Opened {
    let Some(index) = context
        .edits
        .iter()
        .rposition(|edit| edit.key == Edit::EXAMPLE)
    else {
        return apply_edits(id, lab, params, context, faults);
    };
    let choice = &context.edits[index];
    let earlier = Context {
        edits: &context.edits[..index],
        ..*context
    };
    let mut lasting = lasting_values(id, lab, &params, &earlier, choice);
    let context = Context {
        edits: &context.edits[index + 1..],
        previous_fits: false,
        ..*context
    };
    loop {
        let mut example = Params::default();
        for edit in lasting.iter().chain([choice]) {
            example.apply(edit);
        }
        let mut opened = apply_edits(id, lab, example, &context, faults);
        let errors: Vec<&Diagnostic> = opened
            .form
            .diagnostics
            .iter()
            .filter(|fault| fault.is_error())
            .collect();
        if errors.is_empty() || lasting.is_empty() {
            for field in &mut opened.form.fields {
                if field.is_own && lasting.iter().any(|edit| edit.key == field.key) {
                    field.notes.push(msg!("form.kept"));
                }
            }
            return opened;
        }
        // An example must run, so it is tried again without the value that it cannot take, or else
        // without any.
        let is_blamed = |edit: &Edit| {
            errors
                .iter()
                .any(|fault| fault.field.as_ref() == Some(&edit.key))
        };
        match lasting.iter().position(is_blamed) {
            Some(blamed) => drop(lasting.remove(blamed)),
            None => lasting.clear(),
        }
    }
}

/// The user's values that stay when an example is chosen. To choose the same example again is to
/// ask for all of it back.
fn lasting_values(
    id: LabId,
    lab: &Lab,
    params: &Params,
    earlier: &Context,
    choice: &Edit,
) -> Vec<Edit> {
    let mut params = params.clone();
    drop(examples::expand(&mut params, lab));
    for edit in earlier.edits {
        params.apply(edit);
    }
    let fields = declared(id, lab, &params, &[earlier.choices, earlier.edits].concat());
    let chosen = choice.value.as_deref().map(typed::normalised);
    if examples::source(lab, &fields.form).is_some_and(|(name, _)| chosen.as_deref() == Some(name))
    {
        return Vec::new();
    }
    let lasts = |field: &&Field| field.is_own && fields.outlasts_examples(&field.key);
    fields
        .form
        .iter()
        .filter(lasts)
        .map(|field| Edit::set(&field.key, &field.value))
        .collect()
}

/// The form of `params`, with no run.
fn declared<'a>(id: LabId, lab: &Lab, params: &'a Params, choices: &[Edit]) -> Fields<'a> {
    let mut fields = Fields::new(id.name(), params);
    drop((lab.declare)(&mut fields));
    examples::mark_own(lab, &mut fields.form, choices);
    fields
}

/// Declares the form with the edits applied, and starts its run. None of the edits chooses an
/// example.
fn apply_edits(
    id: LabId,
    lab: &Lab,
    mut params: Params,
    context: &Context,
    faults: &[Diagnostic],
) -> Opened {
    let mut opened = Opened::default();
    opened.form.lab = Some(id);
    opened.form.diagnostics = faults.to_vec();
    if let Err(fault) = examples::expand(&mut params, lab) {
        opened.form.diagnostics.push(fault);
    }

    let unedited = if context.edits.is_empty() {
        Params::default()
    } else {
        params.clone()
    };
    for edit in context.edits {
        params.apply(edit);
    }
    // Few edits need to know how the form stood before, and a long list is slow to read a second
    // time.
    let before = LazyCell::new(|| declared(id, lab, &unedited, context.choices).form);
    let was_own = |key: &str| before.iter().any(|field| field.key == key && field.is_own);
    let edited: Vec<&str> = context.edits.iter().map(|edit| edit.key.as_str()).collect();
    let mut fields = Fields::after(
        Change {
            edited: &edited,
            was_own: &was_own,
        },
        id.name(),
        &params,
    );
    let start = (lab.declare)(&mut fields);
    report_strays(&params, &fields, &mut opened);

    opened.same_run = context.previous_fits && edited.iter().all(|key| fields.is_lens(key));
    let mut is_refused = false;
    if !opened.same_run
        && !fields.has_errors()
        && !opened.form.diagnostics.iter().any(Diagnostic::is_error)
    {
        match start(context.previous, context.history_bytes) {
            Ok(run) => opened.run = Some(run),
            Err(Refusal(faults)) => {
                is_refused = true;
                for fault in faults {
                    fields.reject(&fault.field.clone().unwrap_or_default(), fault);
                }
            }
        }
    }
    let has_files = fields
        .text(Edit::FILES)
        .is_some_and(|files| !files.is_empty());
    if let Some(program) = fields.text(Edit::PROGRAM)
        && let Some(advice) = crate::elsewhere::advice(id.name(), program, has_files, is_refused)
    {
        fields.reject(Edit::PROGRAM, advice);
    }

    examples::mark_own(lab, &mut fields.form, &[]);
    opened.form.examples = examples::choices(id, lab);
    opened.form.example = examples::unedited(id, lab, &fields).map(str::to_owned);
    opened.program_of = examples::of_program(lab, &fields.form).map(|(name, _)| *name);
    if opened.program_of.is_some() {
        opened.form.program_example =
            examples::source(lab, &fields.form).map(|(name, _)| (*name).to_owned());
    }
    opened.form.diagnostics.append(&mut fields.diagnostics);
    opened.form.fields = fields.form;
    opened.form.workbench = fields.workbench;
    opened.form.builtins = fields.builtins.into();
    opened.lens = fields.lens;
    opened
}

/// Reports the parameters that the lab does not have, or does not use with these settings.
fn report_strays(params: &Params, fields: &Fields, opened: &mut Opened) {
    for (key, value) in &params.pairs {
        let diagnostic = if !fields.known.contains(&key.as_str()) {
            let message = msg!(
                "link.unknown-parameter",
                key = excerpt(key),
                known = fields.known.join(", ")
            );
            Diagnostic::error("unknown-parameter", message)
        } else if fields.is_dormant(key) {
            Diagnostic::warning("unused-parameter", msg!("link.unused", key = key.as_str()))
        } else {
            continue;
        };
        opened.form.diagnostics.push(diagnostic.on(key));
        opened.extra.push((key.clone(), value.clone()));
    }
}
