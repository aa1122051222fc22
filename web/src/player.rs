//! Plays a run, and turns each move into a request of the driver.

use crate::command::{Command, Move, Send};
use crate::driver::{Driver, Status};
use gloo_timers::callback::Interval;

/// In steps a second.
pub const SPEEDS: [f64; 8] = [0.5, 1.0, 2.0, 5.0, 20.0, 60.0, 600.0, 60_000.0];
const MOST_FRAMES_A_SECOND: f64 = 60.0;

pub struct Player {
    pub speed: usize,
    timer: Option<Interval>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            speed: 2,
            timer: None,
        }
    }
}

impl Player {
    fn period_ms(&self) -> f64 {
        1000.0 / SPEEDS[self.speed].min(MOST_FRAMES_A_SECOND)
    }

    /// The style that sets how long a step's animation lasts.
    pub fn beat(&self) -> String {
        let period = if self.is_playing() {
            self.period_ms()
        } else {
            400.0
        };
        format!("--beat:{}ms", (0.8 * period).min(700.0) as u32)
    }

    pub fn play(&mut self, send: &Send) {
        let send = send.clone();
        self.timer = Some(Interval::new(self.period_ms() as u32, move || {
            send.emit(Command::Move(Move::Tick))
        }));
    }

    pub fn is_playing(&self) -> bool {
        self.timer.is_some()
    }

    /// Steps come too fast for any motion between them to be seen.
    pub fn is_racing(&self) -> bool {
        self.is_playing() && SPEEDS[self.speed] >= 20.0
    }

    pub fn pause(&mut self) {
        self.timer = None;
    }

    /// Pauses at a breakpoint, or when there is nothing more to play.
    pub fn observe(&mut self, driver: &Driver) {
        let ended = driver.status == Status::Drawn
            && driver
                .frame
                .as_ref()
                .is_some_and(|frame| frame.step == frame.steps || frame.at_breakpoint);
        if driver.is_idle()
            && (ended
                || matches!(
                    driver.status,
                    Status::Invalid | Status::Interrupted | Status::Crashed
                ))
        {
            self.pause();
        }
    }

    /// False if nothing changes on the page until the engine replies.
    pub fn obey(&mut self, motion: Move, driver: &mut Driver, send: &Send) -> bool {
        let playing = self.is_playing();
        let step = driver.step().unwrap_or(0);
        let steps = driver.frame.as_ref().map_or(0, |frame| frame.steps);
        let stride = (SPEEDS[self.speed] / MOST_FRAMES_A_SECOND).max(1.0) as u64;
        match motion {
            Move::Tick if driver.is_idle() && driver.status == Status::Drawn => {
                driver.run_to(step + stride)
            }
            Move::Tick => {}
            Move::PlayOrPause if playing => self.pause(),
            Move::PlayOrPause => {
                if step >= steps {
                    driver.seek(0)
                } else {
                    driver.run_to(step + stride)
                }
                self.play(send);
            }
            Move::By(distance) => {
                self.pause();
                driver.seek(step.saturating_add_signed(distance).min(steps));
            }
            Move::To(step) => {
                self.pause();
                driver.seek(step.min(steps));
            }
            Move::Run => {
                self.pause();
                driver.run_to(steps);
            }
            Move::Stop => {
                self.pause();
                driver.stop();
            }
            Move::Resume => driver.resume(),
            Move::Speed(speed) => {
                self.speed = speed;
                if playing {
                    self.play(send);
                }
            }
        }
        !matches!(motion, Move::Tick | Move::By(_) | Move::To(_) | Move::Run)
    }
}
