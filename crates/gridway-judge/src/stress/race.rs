//! The cell at which a race with the hazard is decided.

use gridway::{Cell, Field, Query, Route, Searcher};

use crate::error::Result;
use crate::formula::Value;
use crate::question::{Case, Output, any_path};

/// The head start that turns a tie into a win, and nothing else on a judge's map.
const HAIR: f64 = 1.0 / 64.0;
/// Head starts double from 1 so many times.
const DOUBLINGS: i32 = 24;

/// Cells, each with the time at which it is entered.
type Way = Vec<(Cell, f64)>;

/// A way, with the times of the traveller and the hazard on it.
pub struct Race {
    /// Each cell with the time at which it is entered.
    pub times: Way,
    /// The cell that decides.
    pub cell: Cell,
    /// What happens there, in words.
    pub caption: String,
}

/// A case that a solution got wrong.
pub(super) struct Mistake<'a> {
    pub case: &'a Case<'a>,
    /// Its place in the input, from 1.
    pub number: usize,
    pub output: &'a Output,
    /// What the solution printed, from where this case's output begins.
    pub got: &'a str,
}

impl Mistake<'_> {
    /// Where the way that the solution seems to have taken is lost. If there is none such, where the right `route` comes
    /// closest to the hazard; and without that, where the way that is most nearly won is lost.
    pub fn race(
        &self,
        query: &Query,
        route: Option<&Route>,
        arrival: &Field,
        searcher: &mut Searcher,
    ) -> Result<Option<Race>> {
        let (margin, comes_at) = (query.rules().margin, |cell| arrival.get(cell).unwrap_or(f64::INFINITY));
        let lost =
            |way: Way| Some((way.iter().position(|&(cell, time)| time + margin >= comes_at(cell))?, way));
        let (found, opening) = match (self.way_taken(query, searcher)?.and_then(lost), route) {
            (Some(found), _) => (Some(found), "A way that gives its answer is lost"),
            (None, Some(route)) => {
                let tightest = route.path().iter().position(|&cell| Some(cell) == route.tightest());
                (tightest.map(|index| (index, timed(route, 0.0))), "The fire comes closest")
            }
            (None, None) => {
                (self.with_head_start(query, searcher, |_| true)?.and_then(lost), "The closest race is lost")
            }
        };
        let Some((index, times)) = found else { return Ok(None) };
        let (cell, time) = times[index];
        let [ours, theirs] = [time, comes_at(cell)].map(Value::Number);
        let mut caption = format!(
            "{opening} at {} (counted from 0):\nthe traveller is there at time {ours} and the fire at time {theirs}",
            self.case.ground.name(cell)
        );
        if margin > 0.0 {
            caption += &format!(". The traveller must be more than {} ahead", Value::Number(margin));
        } else if time == comes_at(cell) {
            caption += ". A tie goes to the fire";
        }
        Ok(Some(Race { times, cell, caption }))
    }

    fn way_taken(&self, query: &Query, searcher: &mut Searcher) -> Result<Option<Way>> {
        if let Output::AnyPath = self.output {
            let path = any_path::walk(self.case, self.got);
            return Ok(path.map(|path| path.into_iter().zip((0..).map(f64::from)).collect()));
        }
        let is_printed = |output: &str| {
            output.lines().eq(self.got.lines().map(str::trim_end).take(output.lines().count()))
        };
        self.with_head_start(query, searcher, is_printed)
    }

    /// The route with the least head start that gives such an output, at the times that it would have without.
    fn with_head_start(
        &self,
        query: &Query,
        searcher: &mut Searcher,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Option<Way>> {
        for head_start in [HAIR].into_iter().chain((0..DOUBLINGS).map(|power| 2f64.powi(power))) {
            let early = query.clone().depart(query.rules().depart - head_start);
            if let Some(route) = self.case.route(&early, searcher)?
                && is_wanted(&self.output.of(self.case, &early, self.number, searcher)?)
            {
                return Ok(Some(timed(&route, head_start)));
            }
        }
        Ok(None)
    }
}

fn timed(route: &Route, delay: f64) -> Way {
    route.path().iter().copied().zip(route.times().map(|time| time + delay)).collect()
}
