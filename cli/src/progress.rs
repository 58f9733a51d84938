//! A progress bar for work that takes more than a moment.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use oddsmith_application::Progress;

const PATIENCE: Duration = Duration::from_millis(700);
const FRAME: Duration = Duration::from_millis(100);

struct Bar(ProgressBar);

impl Progress for Bar {
    fn start(&self, total: u64) {
        self.0.set_style(style("{msg} {wide_bar} {percent}%, {eta} left"));
        self.0.set_length(total);
        self.0.set_position(0);
    }

    fn advance(&self, units: u64) {
        self.0.inc(units);
    }
}

/// Runs `work`. If it lasts, a terminal shows a spinner, or a bar once `work` gives its size.
pub fn showing<T>(message: &'static str, work: impl FnOnce(&dyn Progress) -> T) -> T {
    let bar = Bar(ProgressBar::hidden()
        .with_message(message)
        .with_style(style("{spinner} {msg} {elapsed}")));
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let shown = &bar.0;
        scope.spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while finished.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) {
                    shown.tick();
                }
                shown.finish_and_clear();
            }
        });
        let _running = running;
        work(&bar)
    })
}

/// Runs a solver, whose size is not known ahead.
pub fn solving<T>(solve: impl FnOnce() -> T) -> T {
    showing("Solving", |_| solve())
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
