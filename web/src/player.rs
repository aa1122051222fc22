//! Plays a run, and turns each move into a request of the driver.

use crate::command::{Command, Move, Send};
use crate::driver::{Driver, Status};
use gloo_timers::callback::Interval;
use lockstep_protocol::debugging::Motion;

/// The speeds on offer, in steps a second.
pub const SPEEDS: [f64; 8] = [0.5, 1.0, 2.0, 5.0, 20.0, 60.0, 600.0, 60_000.0];
const FIRST_SPEED: usize = 2;
/// From this speed on, steps come too fast for any motion between them to be seen.
const RACING_SPEED: f64 = 20.0;
/// A faster run takes several steps a frame.
const MOST_FRAMES_A_SECOND: f64 = 60.0;

/// A step that is taken by hand is animated as if steps came this often.
const MANUAL_PERIOD_MS: f64 = 750.0;
/// The share of the time between steps that an animation takes.
const ANIMATED_SHARE: f64 = 0.8;
const LONGEST_ANIMATION_MS: f64 = 700.0;

pub struct Player {
    /// An index into [`SPEEDS`].
    pub speed: usize,
    timer: Option<Interval>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            speed: FIRST_SPEED,
            timer: None,
        }
    }
}

impl Player {
    fn period_ms(&self) -> f64 {
        1000.0 / SPEEDS[self.speed].min(MOST_FRAMES_A_SECOND)
    }

    fn steps_a_frame(&self) -> u64 {
        (SPEEDS[self.speed] / MOST_FRAMES_A_SECOND).max(1.0) as u64
    }

    /// The style that sets how long a step's animation lasts.
    pub fn beat(&self) -> String {
        let period = if self.is_playing() {
            self.period_ms()
        } else {
            MANUAL_PERIOD_MS
        };
        let duration = (ANIMATED_SHARE * period).min(LONGEST_ANIMATION_MS);
        format!("--beat:{}ms", duration as u32)
    }

    pub fn is_playing(&self) -> bool {
        self.timer.is_some()
    }

    pub fn is_racing(&self) -> bool {
        self.is_playing() && SPEEDS[self.speed] >= RACING_SPEED
    }

    pub fn play(&mut self, send: &Send) {
        let send = send.clone();
        let tick = move || send.emit(Command::Move(Move::Tick));
        self.timer = Some(Interval::new(self.period_ms() as u32, tick));
    }

    pub fn pause(&mut self) {
        self.timer = None;
    }

    /// Pauses at a breakpoint, or when there is nothing more to play.
    pub fn observe(&mut self, driver: &Driver) {
        let frame = driver.drawn_frame();
        let has_ended = frame.is_some_and(|frame| frame.step == frame.steps || frame.at_breakpoint);
        let has_no_run = driver.status == Status::Invalid || driver.status.has_no_engine();
        if driver.is_idle() && (has_ended || has_no_run) {
            self.pause();
        }
    }

    fn go(&mut self, motion: Motion, driver: &mut Driver) {
        self.pause();
        driver.go(motion);
    }

    /// Returns false if nothing changes on the page until the engine replies.
    pub fn obey(&mut self, motion: Move, driver: &mut Driver, send: &Send) -> bool {
        let runs_to_line = match motion {
            Move::Run => driver.has_breakpoints(),
            Move::Go(motion) => matches!(motion, Motion::ToLine(_)),
            _ => false,
        };
        if runs_to_line {
            driver.rewind_for_debugging();
        }
        let step = driver.step().unwrap_or(0);
        let steps = driver.steps();
        match motion {
            // A tick that finds the engine still at work is skipped.
            Move::Tick => {
                if driver.is_idle() && driver.status == Status::Drawn {
                    driver.run_to(step + self.steps_a_frame());
                }
            }
            Move::PlayOrPause if self.is_playing() => self.pause(),
            Move::PlayOrPause => {
                if step >= steps {
                    driver.seek(0);
                } else {
                    driver.run_to(step + self.steps_a_frame());
                }
                self.play(send);
            }
            Move::By(1) if driver.is_debugging() => self.go(Motion::Forward, driver),
            Move::By(-1) if driver.is_debugging() => self.go(Motion::Back, driver),
            Move::Go(motion) => self.go(motion, driver),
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
                if self.is_playing() {
                    self.play(send);
                }
            }
        }
        !matches!(
            motion,
            Move::Tick | Move::By(_) | Move::To(_) | Move::Run | Move::Go(_)
        )
    }
}
