//! A progress bar for work that takes more than a moment.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use oddsmith_application::Progress;

/// Work that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(700);
const FRAME: Duration = Duration::from_millis(100);

/// While it lives, and if that lasts, a terminal shows a spinner, or a bar once the work gives its
/// size.
pub struct Spinner {
    bar: ProgressBar,
    running: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Spinner {
    pub fn start(message: &'static str) -> Self {
        let bar = ProgressBar::hidden()
            .with_message(message)
            .with_style(style("{spinner} {msg} {elapsed}"));
        // Nothing is ever sent: the thread learns that the work is over when the sender is dropped.
        let (running, finished) = mpsc::channel();
        let shown = bar.clone();
        let drawing = std::thread::spawn(move || {
            if finished.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while finished.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) {
                    shown.tick();
                }
                shown.finish_and_clear();
            }
        });
        Self { bar, running: Some((running, drawing)) }
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        if let Some((running, drawing)) = self.running.take() {
            drop(running);
            drop(drawing.join());
        }
    }
}

impl Progress for Spinner {
    fn start(&self, total: u64) {
        self.bar.set_style(style("{msg} {wide_bar} {percent}%, {eta} left"));
        self.bar.set_length(total);
        self.bar.set_position(0);
    }

    fn advance(&self, units: u64) {
        self.bar.inc(units);
    }
}

/// Runs `work` under a spinner.
pub fn showing<T>(message: &'static str, work: impl FnOnce(&dyn Progress) -> T) -> T {
    work(&Spinner::start(message))
}

/// Runs a solver, whose size is not known ahead.
pub fn solving<T>(solve: impl FnOnce() -> T) -> T {
    showing("Solving", |_| solve())
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
