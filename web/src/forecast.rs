//! Says how long a long run will take. The engine counts the work that is left, and this times it.

use crate::Words;
use crate::command::{Command, Gesture, Send, on};
use crate::icon::{self, button, icon};
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Msg, Outcome, Reply};
use yew::prelude::*;

/// In milliseconds: how often the words may change, and a gap between replies that was no work but a stop.
const REVIEW: f64 = 1000.0;
/// In seconds: nothing is said of a run until it has gone on so long, or will.
const LONG: f64 = 5.0;

#[derive(Default)]
pub struct Forecaster {
    /// The time and the work of the last reply.
    last: (f64, u64),
    /// Milliseconds, and the work done in them. The past counts for less at each review.
    pace: (f64, f64),
    running: f64,
    reviews: f64,
    /// With the seconds that it has left.
    shown: Option<(Forecast, f64)>,
}

impl Forecaster {
    pub fn observe(&mut self, reply: Option<&Reply>, now: f64) {
        let Some(Reply { form, outcome }) = reply else {
            return *self = Self::default();
        };
        let is_cut_short = self
            .shown
            .as_ref()
            .is_some_and(|(forecast, _)| forecast.passes_limit);
        if form.is_some() {
            *self = Self::default();
        }
        match outcome {
            Outcome::Forecast(forecast) => self.time(forecast, now),
            // The advice is still wanted after the limit has ended the run.
            Outcome::Drawn { frame, .. } if is_cut_short && frame.fault.is_some() => {}
            Outcome::Working(_) if is_cut_short => {}
            _ => self.shown = None,
        }
    }

    fn time(&mut self, forecast: &Forecast, now: f64) {
        let (then, spent) = std::mem::replace(&mut self.last, (now, forecast.spent));
        if (0.0..REVIEW).contains(&(now - then)) {
            self.running += now - then;
            self.pace = (
                self.pace.0 + now - then,
                self.pace.1 + forecast.spent.saturating_sub(spent) as f64,
            );
        }
        if self.running < (self.reviews + 2.0) * REVIEW {
            return;
        }
        let seconds =
            forecast.left.unwrap_or(0) as f64 * self.pace.0 / self.pace.1.max(1.0) / 1000.0;
        let is_long = seconds.max(self.running / 1000.0) >= LONG || forecast.passes_limit;
        if (is_long || self.shown.is_some()) && !forecast.sentences.is_empty() {
            self.shown = Some((forecast.clone(), seconds));
        }
        (self.reviews, self.pace) = (self.reviews + 1.0, (self.pace.0 / 2.0, self.pace.1 / 2.0));
    }
}

/// No more exactly than it is known.
fn duration(seconds: f64) -> Msg {
    let (count, unit) = match seconds {
        ..90.0 => (seconds.max(5.0), "seconds"),
        ..5400.0 => (seconds / 60.0, "minutes"),
        ..172_800.0 => (seconds / 3600.0, "hours"),
        _ => (seconds / 86_400.0, "days"),
    };
    let grain = if count >= 20.0 || unit == "seconds" {
        5.0
    } else {
        1.0
    };
    Msg::within("forecast.time", unit).with("count", (count / grain).round() * grain)
}

pub fn view(forecaster: &Forecaster, words: &Words, send: &Send) -> Html {
    let Some((forecast, seconds)) = &forecaster.shown else {
        return Html::default();
    };
    let (mut sentences, mut buttons) = (Vec::new(), Vec::new());
    for sentence in &forecast.sentences {
        sentences.extend([
            words.rich(&sentence.clone().with("time", duration(*seconds))),
            " ".into(),
        ]);
    }
    // The editor hears the click too, and moves its cursor: see web/js/editor/go-to-line.ts.
    for link in &forecast.links {
        let go = button(
            "small",
            "",
            words.text(&link.label),
            on(send, Command::ShowFile(link.file.clone())),
        );
        buttons.push(html!(<div data-go-to-line={link.line.to_string()}>{go}</div>));
    }
    if let Some(edit) = &forecast.raise {
        let raise = on(send, Command::Edit(vec![edit.clone()], Gesture::Done));
        buttons.push(button("small", "", words.get("forecast.raise"), raise));
    }
    html!(<div class="message caution forecast" role="status" aria-atomic="false">{icon(icon::ALERT)}<span>{sentences}</span>{buttons}</div>)
}

#[cfg(test)]
mod tests {
    use super::*;
    use lockstep_protocol::msg;

    /// A reply every 10 ms, at a million instructions a second.
    fn shown_after(milliseconds: u64, total: Option<u64>, stop_at: u64) -> Option<Msg> {
        let mut forecaster = Forecaster::default();
        for time in (0..=milliseconds).step_by(10) {
            let (spent, sentences) = (1000 * time, vec![msg!("forecast.needs")]);
            let forecast = Forecast {
                spent,
                left: total.map(|total| total - spent),
                sentences,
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
        forecaster.shown.map(|(_, seconds)| duration(seconds))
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
