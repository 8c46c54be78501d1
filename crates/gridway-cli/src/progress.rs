//! A progress bar that appears only on a terminal, and only once a run turns out to be long.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::Duration;

use gridway::Searcher;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::interrupt;

const PATIENCE: Duration = Duration::from_millis(500);

/// The bar is cleared when this is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: usize, unit: &'static str) -> Self {
        Self::styled(total, "{bar:32} {human_pos}/{human_len} {msg}, {elapsed}", unit)
    }

    /// Follows the next search. No one can tell how many passes over the map it will take, so the bar fills once
    /// for each.
    pub fn of_search(activity: &'static str, searcher: &mut Searcher) -> Self {
        let progress = Self::styled(1, "{bar:32} {msg}, pass {prefix}, {elapsed}", activity);
        progress.on_report(searcher, |bar, report| {
            bar.update(|state| {
                state.set_len(report.cells);
                state.set_pos(report.visits % report.cells);
            });
            bar.set_prefix((report.visits / report.cells + 1).to_string());
        });
        progress
    }

    /// Keeps the bar's clock running during long searches.
    pub fn tick_during(&self, searcher: &mut Searcher) {
        self.on_report(searcher, |bar, _| bar.tick());
    }

    pub fn advance(&self, done: usize) {
        show_if_due(&self.0);
        self.0.inc(done as u64);
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    fn styled(total: usize, template: &str, message: &'static str) -> Self {
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_message(message))
    }

    fn on_report(&self, searcher: &mut Searcher, update: fn(&ProgressBar, gridway::Progress)) {
        if io::stderr().is_terminal() {
            let bar = self.0.clone();
            searcher.on_progress(move |report| {
                update(&bar, report);
                show_if_due(&bar);
                ControlFlow::Continue(())
            });
        }
    }
}

fn show_if_due(bar: &ProgressBar) {
    if bar.is_hidden() && bar.elapsed() > PATIENCE && io::stderr().is_terminal() {
        interrupt::clear_line_at_end();
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
