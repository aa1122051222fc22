//! Says how long a long run will take.
//!
//! The engine counts the work that is done and the work that is left, and the page measures the
//! pace. The estimate is reviewed once a second, and each review halves the weight of the past,
//! so it follows a run that changes pace.

use crate::app::App;
use crate::command::{Command, Gesture, on};
use crate::icon::{self, button, icon};
use crate::markup::element;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Msg, Outcome, Reply};
use yew::prelude::*;

/// The words change no more often than this. A longer gap between replies was a stop, not work.
const REVIEW_MS: f64 = 1000.0;
/// The pace is measured for this long before the first review.
const WARM_UP_MS: f64 = 2000.0;
/// Nothing is said of a run until it has gone on for this long, or will.
const LONG_SECONDS: f64 = 5.0;

#[derive(Default)]
pub struct Forecaster {
    /// When the last reply came, and how much work had been done by then.
    last_time: f64,
    last_spent: u64,
    /// The time that the pace is measured over, and the work that was done in it.
    measured_ms: f64,
    measured_work: f64,
    running_ms: f64,
    reviews: f64,
    shown: Option<Estimate>,
}

struct Estimate {
    forecast: Forecast,
    seconds_left: f64,
}

impl Forecaster {
    pub fn observe(&mut self, reply: Option<&Reply>, now: f64) {
        let Some(Reply { form, outcome }) = reply else {
            *self = Self::default();
            return;
        };
        let shown = self.shown.as_ref();
        let is_cut_short = shown.is_some_and(|estimate| estimate.forecast.passes_limit);
        if form.is_some() {
            *self = Self::default();
        }
        match outcome {
            Outcome::Forecast(forecast) => {
                self.measure(forecast.spent, now);
                if self.running_ms >= WARM_UP_MS + self.reviews * REVIEW_MS {
                    self.review(forecast);
                }
            }
            // The advice is still wanted after the limit has ended the run.
            Outcome::Drawn { frame, .. } if is_cut_short && frame.fault.is_some() => {}
            Outcome::Working(_) if is_cut_short => {}
            _ => self.shown = None,
        }
    }

    fn measure(&mut self, spent: u64, now: f64) {
        let elapsed = now - self.last_time;
        if (0.0..REVIEW_MS).contains(&elapsed) {
            self.running_ms += elapsed;
            self.measured_ms += elapsed;
            self.measured_work += spent.saturating_sub(self.last_spent) as f64;
        }
        self.last_time = now;
        self.last_spent = spent;
    }

    fn review(&mut self, forecast: &Forecast) {
        let work_left = forecast.left.unwrap_or(0) as f64;
        let seconds_left = work_left * self.measured_ms / self.measured_work.max(1.0) / 1000.0;
        let is_long = seconds_left.max(self.running_ms / 1000.0) >= LONG_SECONDS;
        let is_worth_telling = is_long || forecast.passes_limit || self.shown.is_some();
        if is_worth_telling && !forecast.sentences.is_empty() {
            self.shown = Some(Estimate {
                forecast: forecast.clone(),
                seconds_left,
            });
        }
        self.reviews += 1.0;
        self.measured_ms /= 2.0;
        self.measured_work /= 2.0;
    }
}

/// A time in words, told no more exactly than it is known.
fn duration(seconds: f64) -> Msg {
    let (count, unit) = match seconds {
        ..90.0 => (seconds.max(5.0), "seconds"),
        ..5400.0 => (seconds / 60.0, "minutes"),
        ..172_800.0 => (seconds / 3600.0, "hours"),
        _ => (seconds / 86_400.0, "days"),
    };
    let is_rough = count >= 20.0 || unit == "seconds";
    let grain = if is_rough { 5.0 } else { 1.0 };
    Msg::within("forecast.time", unit).with("count", (count / grain).round() * grain)
}

pub fn view(app: &App) -> Html {
    let Some(estimate) = &app.forecaster.shown else {
        return Html::default();
    };
    let forecast = &estimate.forecast;
    let mut sentences = Vec::new();
    for sentence in &forecast.sentences {
        let time = duration(estimate.seconds_left);
        sentences.push(app.words.rich(&sentence.clone().with("time", time)));
        sentences.push(" ".into());
    }

    let mut parts = vec![icon(icon::ALERT), element("span", "", sentences)];
    // The editor hears the click too, and moves its cursor: see web/js/editor/go-to-line.ts.
    for link in &forecast.links {
        let show_file = on(&app.send, Command::ShowFile(link.file.clone()));
        let go = button("small", "", app.words.text(&link.label), show_file);
        parts.push(html!(<div data-go-to-line={link.line.to_string()}>{go}</div>));
    }
    if let Some(edit) = &forecast.raise {
        let raise = Command::Edit(vec![edit.clone()], Gesture::Done);
        parts.push(app.button("small", "", "forecast.raise", raise));
    }
    html!(<div class="message caution forecast" role="status" aria-atomic="false">{parts}</div>)
}

#[cfg(test)]
mod tests {
    use super::*;
    use lockstep_protocol::msg;

    /// A reply every 10 ms, at a million instructions a second.
    fn shown_after(milliseconds: u64, total: Option<u64>, stop_at: u64) -> Option<Msg> {
        let mut forecaster = Forecaster::default();
        for time in (0..=milliseconds).step_by(10) {
            let spent = 1000 * time;
            let forecast = Forecast {
                spent,
                left: total.map(|total| total - spent),
                sentences: vec![msg!("forecast.needs")],
                ..Forecast::default()
            };
            let reply = Reply {
                form: None,
                outcome: Outcome::Forecast(Box::new(forecast)),
            };
            forecaster.observe(
                Some(&reply),
                (time + if time > stop_at { 90_000 } else { 5000 }) as f64,
            );
        }
        forecaster.shown.map(|shown| duration(shown.seconds_left))
    }

    #[test]
    fn ten_minutes_of_work_is_told_after_two_seconds_and_a_stop_is_not_timed() {
        let ten_minutes = Some(msg!("forecast.time.minutes", count = 10));
        assert_eq!(shown_after(1900, Some(600_000_000), u64::MAX), None);
        assert_eq!(shown_after(2100, Some(600_000_000), u64::MAX), ten_minutes);
        assert_eq!(shown_after(2100, Some(600_000_000), 500), ten_minutes);
    }

    #[test]
    fn nothing_is_said_of_a_short_run_and_one_with_no_bound_waits_until_it_is_long() {
        assert_eq!(shown_after(4000, Some(4_500_000), u64::MAX), None);
        assert_eq!(shown_after(4000, None, u64::MAX), None);
        assert!(shown_after(5100, None, u64::MAX).is_some());
    }
}
