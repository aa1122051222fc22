//! Play, step, scrub and stop, by button and by key, under the sentence for the step.

use crate::app::App;
use crate::command::{Answering, Command, Direction, Move, on};
use crate::driver::Status;
use crate::form::{Entry, select, value_of};
use crate::markup::{element, text};
use crate::player::SPEEDS;
use crate::{answer, editor, forecast, host, icon, stepping, workbench};
use lockstep_protocol::{Arg, Frame, Language, Msg, Stride, msg, number};
use yew::prelude::*;

/// The keys that take the first two strides.
const STRIDE_KEYS: [(&str, usize, Direction); 4] = [
    ("[", 0, Direction::Back),
    ("]", 0, Direction::Forward),
    ("{", 1, Direction::Back),
    ("}", 1, Direction::Forward),
];
/// With Shift, an arrow key moves this many steps.
const LONG_STEP: i64 = 10;

/// What a key does, unless there is no transport or the focused control has its own use for it.
pub fn shortcut(event: &KeyboardEvent) -> Option<Command> {
    if let Some(command) = stepping::shortcut(event) {
        return Some(command);
    }
    let target = event.target_dyn_into::<web_sys::Element>();
    let is_within = |selector| {
        let closest = target.as_ref().map(|target| target.closest(selector));
        matches!(closest, Some(Ok(Some(_))))
    };
    let has_modifier = event.ctrl_key() || event.meta_key() || event.alt_key();
    let has_transport = matches!(host::document().query_selector(".transport"), Ok(Some(_)));
    if has_modifier
        || event.default_prevented()
        || !has_transport
        || is_within("dialog")
        || (is_within(".cm-editor") && event.key() != "Escape")
    {
        return None;
    }

    let key = event.key();
    let takes_text = is_within("input:not([type=range]), select, textarea");
    for (stride_key, index, direction) in STRIDE_KEYS {
        if key == stride_key && !takes_text {
            return Some(Command::Stride(index, direction));
        }
    }
    if key.eq_ignore_ascii_case(answer::KEY)
        && !is_within("input[type=text], textarea")
        && !event.repeat()
    {
        return Some(Command::Answer(Answering::Toggle));
    }
    let distance = if event.shift_key() { LONG_STEP } else { 1 };
    let motion = match key.as_str() {
        "Escape" => Move::Stop,
        " " if !takes_text && !is_within("button, summary") => Move::PlayOrPause,
        _ if is_within("input, select, textarea, .scrolls") => return None,
        "ArrowRight" => Move::By(distance),
        "ArrowLeft" => Move::By(-distance),
        "Home" => Move::To(0),
        "End" => Move::Run,
        _ => return None,
    };
    Some(Command::Move(motion))
}

pub fn view(app: &App) -> Html {
    let words = &app.words;
    // A run that is playing would keep a screen reader talking without end.
    let live = if app.player.is_playing() {
        "off"
    } else {
        "polite"
    };
    html! {
        <section class="transport" aria-label={words.get("transport.name")}>
            {forecast::view(app)}
            <p class="reading" aria-hidden="true" hidden={!app.driver.is_reading()}>
                {words.get("transport.reading")}
            </p>
            <div class="narration" aria-atomic="true" aria-live={live}>
                {narration(app)}
                {crate::pinning::narration(app)}
            </div>
            {controls(app)}
        </section>
    }
}

fn controls(app: &App) -> Html {
    let compact =
        |strokes, label, motion| app.button("compact", strokes, label, Command::Move(motion));
    let (strokes, label) = if app.player.is_playing() {
        (icon::PAUSE, "transport.pause")
    } else {
        (icon::PLAY, "transport.play")
    };
    let play = Command::Move(Move::PlayOrPause);
    let shown = number::readable(app.driver.shown_step() as f64);
    // The length of a run is often its answer.
    let (steps, scrubber) = if app.driver.is_answer_hidden() {
        ("?".to_owned(), Html::default())
    } else {
        (number::readable(app.driver.steps() as f64), scrubber(app))
    };
    let controls = vec![
        compact(icon::START, "transport.start", Move::To(0)),
        compact(icon::BACK, "transport.back", Move::By(-1)),
        app.button("shrinks primary play", strokes, label, play),
        compact(icon::FORWARD, "transport.forward", Move::By(1)),
        compact(icon::END, "transport.end", Move::Run),
        compact(icon::STOP, "transport.stop", Move::Stop),
        stepping::buttons(app),
        speed_choice(app),
        strides(app),
        answer::toggle(app),
        scrubber,
        text("span", "position", &format!("{shown} / {steps}")),
    ];
    element("div", "controls", controls)
}

fn speed_choice(app: &App) -> Html {
    let mut speeds = Vec::new();
    for (index, speed) in SPEEDS.into_iter().enumerate() {
        let label = app.words.text(&msg!("transport.rate", speed));
        speeds.push(Entry::new(&index.to_string(), &label));
    }
    let choose = |index: String| Command::Move(Move::Speed(index.parse().unwrap_or(0)));
    let chosen = app.player.speed.to_string();
    let parts = vec![
        text("span", "label", &app.words.get("transport.speed")),
        select("speed", speeds, &chosen, false, app.send.reform(choose)),
    ];
    element("label", "compact", parts)
}

fn scrubber(app: &App) -> Html {
    let steps = app.driver.steps();
    let step = app.driver.step().unwrap_or(0);
    let oninput = app.send.reform(|event: InputEvent| {
        let step = value_of(&event).parse().unwrap_or(0);
        Command::Move(Move::To(step))
    });
    // The key renews the slider with its range, as a browser would clamp a value to the old one.
    html! {
        <span class="scrubber">
            <input key={steps} type="range" aria-label={app.words.get("view.field.step")}
                max={steps.to_string()} value={step.to_string()} {oninput} />
        </span>
    }
}

fn strides(app: &App) -> Html {
    let strides = app.driver.frame.iter().flat_map(|frame| &frame.strides);
    let mut groups = Vec::new();
    for (index, stride) in strides.enumerate() {
        let parts = vec![
            stride_button(app, index, stride, Direction::Back),
            app.words.text(&stride.label).into(),
            stride_button(app, index, stride, Direction::Forward),
        ];
        groups.push(element("span", "stride", parts));
    }
    if groups.is_empty() {
        return Html::default();
    }
    element("span", "strides", groups)
}

fn stride_button(app: &App, index: usize, stride: &Stride, direction: Direction) -> Html {
    let (strokes, label) = match direction {
        Direction::Back => (icon::BACK, msg!("transport.stride-back")),
        Direction::Forward => (icon::FORWARD, msg!("transport.stride-forward")),
    };
    let label = app.words.text(&label.with("stride", stride.label.clone()));
    let key = STRIDE_KEYS
        .into_iter()
        .find(|&(_, its_index, its_direction)| its_index == index && its_direction == direction)
        .map(|(key, ..)| key);
    let title = match key {
        Some(key) => format!("{label} ( {key} )"),
        None => label.clone(),
    };
    // A button that was really disabled would drop the focus at the end of the run.
    let is_disabled = direction.edit_of(stride).is_none();
    html! {
        <button type="button" {title} aria-label={label} aria-keyshortcuts={key}
            aria-disabled={is_disabled.then_some("true")}
            onclick={on(&app.send, Command::Stride(index, direction))}>
            {icon::icon(strokes)}
        </button>
    }
}

fn narration(app: &App) -> Html {
    let resume = || app.button("small", "", "transport.resume", Command::Move(Move::Resume));
    let parts = match (app.driver.status, &app.driver.frame) {
        (Status::Working(done), _) => {
            let progress = progress(app, msg!("transport.working"), done);
            return html!(<p class="working" aria-live="off">{progress}</p>);
        }
        (Status::Stopped(done), _) => {
            vec![progress(app, msg!("transport.stopped"), done), resume()]
        }
        (Status::Interrupted, _) => vec![app.words.get("transport.interrupted").into(), resume()],
        (Status::Drawn, Some(frame)) => sentences(app, frame),
        (Status::Invalid, _) => vec![mistake(app)],
        _ => Vec::new(),
    };
    element("p", "", parts)
}

/// The program's first error is told here while the list of problems is out of sight.
fn mistake(app: &App) -> Html {
    match editor::errors(&app.driver).next() {
        Some(error) if workbench::hides_dock(app) => app.words.rich(&error.message),
        _ => app.words.get("transport.invalid").into(),
    }
}

fn progress(app: &App, message: Msg, done: f32) -> Html {
    // The share is rounded down, so that it never reads 100% too soon.
    let done = f64::from((done * 100.0) as u32) / 100.0;
    let text = app.words.text(&message.with("done", Arg::Percent(done)));
    html!(<><progress value={number::exact(done)} aria-label={text.clone()} />{text}</>)
}

/// The number of the step, and what the step did.
fn sentences(app: &App, frame: &Frame) -> Vec<Html> {
    let label = match frame.step {
        0 => msg!("transport.at-start"),
        step => msg!("transport.step", step),
    };
    let mut parts = vec![text("strong", "", &app.words.text(&label))];
    for sentence in &frame.narration {
        // A Chinese full stop has its own room after it.
        if app.language == Language::English {
            parts.push(" ".into());
        }
        parts.push(app.words.rich(sentence));
    }
    parts
}
