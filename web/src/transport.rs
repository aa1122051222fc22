//! Play, step, scrub and stop, by button and by key, under the sentence for the step.

use crate::app::App;
use crate::command::{Command, Move, on};
use crate::driver::Status;
use crate::form::{select, value_of};
use crate::icon::{self, button};
use crate::player::SPEEDS;
use lockstep_protocol::{Arg, Language, Msg, Stride, msg, number};
use yew::prelude::*;

/// Back and forward, for the first two strides.
const STRIDE_KEYS: [[&str; 2]; 2] = [["[", "]"], ["{", "}"]];

/// What a key does, unless the focused control has its own use for it.
pub fn shortcut(event: &KeyboardEvent) -> Option<Command> {
    let within = |selector| {
        event
            .target_dyn_into::<web_sys::Element>()
            .is_some_and(|at| matches!(at.closest(selector), Ok(Some(_))))
    };
    if event.ctrl_key() || event.meta_key() || event.alt_key() || within("dialog, .cm-editor") {
        return None;
    }
    let stride = if event.shift_key() { 10 } else { 1 };
    let key = event.key();
    let stride_key = STRIDE_KEYS
        .as_flattened()
        .iter()
        .position(|known| *known == key);
    if let Some(index) = stride_key.filter(|_| !within("input:not([type=range]), select, textarea"))
    {
        return Some(Command::Stride(index / 2, index % 2 == 1));
    }
    let motion = match key.as_str() {
        "Escape" => Some(Move::Stop),
        " " if !within("button, summary, select, textarea, input:not([type=range])") => {
            Some(Move::PlayOrPause)
        }
        _ if within("input, select, textarea, .scrolls") => None,
        "ArrowRight" => Some(Move::By(stride)),
        "ArrowLeft" => Some(Move::By(-stride)),
        "Home" => Some(Move::To(0)),
        "End" => Some(Move::Run),
        _ => None,
    };
    motion.map(Command::Move)
}

pub fn view(app: &App) -> Html {
    let App {
        words,
        driver,
        player,
        send,
        ..
    } = app;
    let steps = driver.frame.as_ref().map_or(0, |frame| frame.steps);
    let shown = driver.frame.as_ref().map_or(0, |frame| frame.step);
    let control = |class, strokes, key, motion| {
        button(
            class,
            strokes,
            words.get(key),
            on(send, Command::Move(motion)),
        )
    };
    let playing = player.is_playing();
    let (play_icon, play_label) = if playing {
        (icon::PAUSE, "transport.pause")
    } else {
        (icon::PLAY, "transport.play")
    };
    let speeds = SPEEDS.iter().enumerate().map(|(index, &speed)| {
        (
            index.to_string(),
            words.text(&msg!("transport.rate", speed)),
        )
    });
    let choose =
        send.reform(|index: String| Command::Move(Move::Speed(index.parse().unwrap_or(0))));
    let scrub = send
        .reform(|event: InputEvent| Command::Move(Move::To(value_of(&event).parse().unwrap_or(0))));
    let position = [shown, steps]
        .map(|count| number::readable(count as f64))
        .join(" / ");
    let forecast = crate::forecast::view(&app.forecaster, words, send);
    html! {
        <section class="transport" aria-label={words.get("transport.name")}>
            {forecast}
            <p class="reading" aria-hidden="true" hidden={!driver.is_reading()}>{words.get("transport.reading")}</p>
            <div class="narration" aria-atomic="true" aria-live={if playing { "off" } else { "polite" }}>{narration(app)}</div>
            <div class="controls">
                {control("compact", icon::START, "transport.start", Move::To(0))}
                {control("compact", icon::BACK, "transport.back", Move::By(-1))}
                {control("shrinks primary play", play_icon, play_label, Move::PlayOrPause)}
                {control("compact", icon::FORWARD, "transport.forward", Move::By(1))}
                {control("compact", icon::END, "transport.end", Move::Run)}
                {control("compact", icon::STOP, "transport.stop", Move::Stop)}
                <label class="compact">
                    <span class="label">{words.get("transport.speed")}</span>
                    {select("speed", speeds.collect(), &player.speed.to_string(), false, choose)}
                </label>
                {strides(app)}
                // The key renews the slider with its range: a browser would clamp a new value to the old one.
                <span class="scrubber">
                    <input key={steps} type="range" aria-label={words.get("view.field.step")} max={steps.to_string()}
                        value={driver.step().unwrap_or(0).to_string()} oninput={scrub} />
                </span>
                <span class="position">{position}</span>
            </div>
        </section>
    }
}

fn strides(
    App {
        words,
        driver,
        send,
        ..
    }: &App,
) -> Html {
    let Some(frame) = driver
        .frame
        .as_ref()
        .filter(|frame| !frame.strides.is_empty())
    else {
        return Html::default();
    };
    let stride = |(index, stride): (usize, &Stride)| {
        let arrow = |forward: bool| {
            let (strokes, label, edit) = match forward {
                true => (
                    icon::FORWARD,
                    msg!("transport.stride-forward"),
                    &stride.forward,
                ),
                false => (icon::BACK, msg!("transport.stride-back"), &stride.back),
            };
            let key = STRIDE_KEYS
                .get(index)
                .map(|keys| keys[usize::from(forward)]);
            let label = words.text(&label.with("stride", stride.label.clone()));
            let title = key.map_or(label.clone(), |key| format!("{label} ( {key} )"));
            // A disabled button would drop the focus at the end of the run.
            html! {
                <button type="button" {title} aria-label={label} aria-keyshortcuts={key}
                    aria-disabled={edit.is_none().then_some("true")} onclick={on(send, Command::Stride(index, forward))}>
                    {icon::icon(strokes)}
                </button>
            }
        };
        html!(<span class="stride">{arrow(false)}{words.text(&stride.label)}{arrow(true)}</span>)
    };
    html!(<span class="strides">{for frame.strides.iter().enumerate().map(stride)}</span>)
}

fn narration(app: &App) -> Html {
    let App {
        words,
        driver,
        send,
        ..
    } = app;
    let progress = |text: Msg, done: f32| {
        let done = f64::from((done * 100.0) as u32) / 100.0;
        let text = words.text(&text.with("done", Arg::Percent(done)));
        html!(<><progress value={number::exact(done)} aria-label={text.clone()} />{text}</>)
    };
    let resume = || {
        button(
            "small",
            "",
            words.get("transport.resume"),
            on(send, Command::Move(Move::Resume)),
        )
    };
    match (driver.status, &driver.frame) {
        (Status::Working(done), _) => {
            html!(<p class="working" aria-live="off">{progress(msg!("transport.working"), done)}</p>)
        }
        (Status::Stopped(done), _) => {
            html!(<p>{progress(msg!("transport.stopped"), done)}{resume()}</p>)
        }
        (Status::Interrupted, _) => html!(<p>{words.get("transport.interrupted")}{resume()}</p>),
        (Status::Drawn, Some(frame)) => {
            let label = if frame.step == 0 {
                msg!("transport.at-start")
            } else {
                msg!("transport.step", step = frame.step)
            };
            // A Chinese full stop has its own room after it.
            let gap = if app.language == Language::English {
                " "
            } else {
                ""
            };
            html!(<p><strong>{words.text(&label)}</strong>{for frame.narration.iter().map(|sentence| html!(<>{gap}{words.rich(sentence)}</>))}</p>)
        }
        (Status::Invalid, _) => html!(<p>{words.get("transport.invalid")}</p>),
        _ => html!(<p />),
    }
}
