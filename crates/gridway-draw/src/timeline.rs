//! The pace of an animation: which times it shows. Time runs evenly, except through long waits.

use gridway::{Clock, Field, Route};

use crate::Scene;
use crate::waits::waits;

/// A wait of up to so many steps is shown step by step.
const SHORT_WAIT: f64 = 30.0;
/// Of a longer one, so many steps are shown at each end, and the rest passes in so many frames.
const STEPS_AT_AN_END: f64 = 4.0;
const FRAMES_BETWEEN: f64 = 10.0;
/// If frames are short, waits may take this share of them from the walking.
const SHARE_FOR_WAITS: f64 = 0.5;
/// With no route, pauses are looked for between so many equal slices of the time.
const SLICES: usize = 4096;
/// Keeps a time that rounding left just short of a whole step from falling to the step before.
const NEARLY_WHOLE: f64 = 1e-6;

/// From and until, counted from the departure.
type Span = (f64, f64);

/// A stretch of time that passes evenly. It begins where the one before ends.
struct Stretch {
    until: f64,
    frames: f64,
    is_wait: bool,
}

impl Scene<'_> {
    /// At most `most` times from the departure to the end; whole units apart where that is possible.
    pub fn moments(&self, most: usize) -> Vec<f64> {
        let elapsed = match self.pace(most - 1) {
            Some(pace) => self.paced_moments(&pace, most - 1),
            None => self.even_moments(most - 1),
        };
        elapsed.into_iter().map(|elapsed| self.depart + elapsed).chain([self.end()]).collect()
    }

    fn most_moves(&self) -> Option<usize> {
        self.routes.iter().map(|route| route.path().len() - usize::from(!route.exits())).max()
    }

    fn even_moments(&self, most: usize) -> Vec<f64> {
        let duration = self.duration();
        let steps =
            self.most_moves().unwrap_or_else(|| (duration / self.tick() - NEARLY_WHOLE).ceil() as usize);
        let count = steps.clamp(1, most);
        (0..count)
            .map(|index| duration * index as f64 / count as f64)
            .map(|elapsed| if duration >= steps as f64 { elapsed.floor() } else { elapsed })
            .collect()
    }

    fn paced_moments(&self, pace: &[(f64, f64)], most: usize) -> Vec<f64> {
        let mut times = self.routes.iter().flat_map(Route::times);
        let is_whole = self.counts_steps()
            || (!self.routes.is_empty() && times.all(|time| self.elapsed(time).fract() == 0.0));
        let mut moments = Vec::new();
        for pair in pace.windows(2) {
            let ((first, from), (last, until)) = (pair[0], pair[1]);
            for frame in first.ceil() as usize..most.min(last.ceil() as usize) {
                let elapsed = from + (until - from) * ((frame as f64 - first) / (last - first));
                moments.push(if is_whole { (elapsed + NEARLY_WHOLE).floor() } else { elapsed });
            }
        }
        moments.dedup();
        moments
    }

    pub(crate) fn counts_steps(&self) -> bool {
        self.query.is_none_or(|query| query.rules().clock != Clock::Cost)
    }

    /// Pairs of a frame and the time since the departure, between which time runs evenly, for an animation of at most
    /// so many frames after its first. `None` if nobody waits while all else stands still.
    pub(crate) fn pace(&self, frames: usize) -> Option<Vec<(f64, f64)>> {
        let stretches = self.stretches()?;
        let wanted = |of_waits: bool| -> f64 {
            stretches.iter().filter(|next| next.is_wait == of_waits).map(|next| next.frames).sum()
        };
        let (walking, waiting, frames) = (wanted(false), wanted(true), frames as f64);
        let for_waiting = waiting.min((frames - walking).max(SHARE_FOR_WAITS * frames));
        let for_walking = walking.min(frames - for_waiting);
        let (mut pace, mut frame) = (vec![(0.0, 0.0)], 0.0);
        for stretch in stretches.iter().filter(|stretch| stretch.frames > 0.0) {
            frame +=
                stretch.frames * if stretch.is_wait { for_waiting / waiting } else { for_walking / walking };
            pace.push((frame, stretch.until));
        }
        Some(pace)
    }

    /// Each with the frames that it would take if there were no limit.
    fn stretches(&self) -> Option<Vec<Stretch>> {
        self.query.filter(|query| query.may_wait())?;
        let walks = merged(self.reach.map_or_else(|| self.walks(), |reach| self.advances(reach)));
        if walks.len() < 2 {
            return None;
        }
        let walking: f64 = walks.iter().map(|(from, until)| until - from).sum();
        let step = match self.most_moves() {
            Some(moves) if !self.counts_steps() && moves > 0 && walking > 0.0 => walking / moves as f64,
            None if self.tick() > 0.0 => self.tick(),
            _ => 1.0,
        };
        let (mut stretches, mut now) = (Vec::new(), 0.0);
        for (from, until) in walks {
            stretches.extend(pause((now, from), step.min(1.0)));
            stretches.push(Stretch {
                until,
                frames: ((until - from) / step - NEARLY_WHOLE).ceil(),
                is_wait: false,
            });
            now = until;
        }
        Some(stretches)
    }

    /// When each route's traveller is on the move.
    fn walks(&self) -> Vec<Span> {
        let mut walks = Vec::new();
        for route in self.routes {
            let mut from = 0.0;
            for wait in waits(route) {
                walks.push((from, self.elapsed(wait.from).max(from)));
                from = self.elapsed(wait.from) + wait.duration;
            }
            walks.push((from, self.elapsed(self.end_of(route)).max(from)));
        }
        walks
    }

    /// When the cells within reach are growing in number.
    fn advances(&self, reach: &Field) -> Vec<Span> {
        let (duration, mut slices) = (self.duration(), vec![None; SLICES]);
        for (_, time) in reach.finite() {
            let slice = &mut slices[((time / duration * SLICES as f64) as usize).min(SLICES - 1)];
            let (first, last): Span = slice.unwrap_or((time, time));
            *slice = Some((first.min(time), last.max(time)));
        }
        let tick = self.tick();
        slices.into_iter().flatten().map(|(first, last)| (first, last + tick)).collect()
    }
}

/// In order, with those that touch made one.
fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut merged: Vec<Span> = Vec::new();
    for (from, until) in spans {
        match merged.last_mut() {
            Some(last) if from <= last.1 => last.1 = last.1.max(until),
            _ => merged.push((from, until)),
        }
    }
    merged
}

fn pause((from, until): Span, step: f64) -> Vec<Stretch> {
    let stretch = |until, frames| Stretch { until, frames, is_wait: true };
    let steps = ((until - from) / step).ceil();
    if steps <= SHORT_WAIT {
        return vec![stretch(until, steps)];
    }
    vec![
        stretch(from + STEPS_AT_AN_END * step, STEPS_AT_AN_END),
        stretch(until - STEPS_AT_AN_END * step, FRAMES_BETWEEN),
        stretch(until, STEPS_AT_AN_END),
    ]
}
