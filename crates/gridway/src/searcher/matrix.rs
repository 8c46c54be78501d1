//! The least total from each start to each goal.

use super::many::{Many, unless_stopped};
use super::queries::Searcher;
use crate::answer::field::Field;
use crate::base::cells::Cells;
use crate::base::error::{Error, Fault, Result};
use crate::grid::map::Grid;
use crate::model::problem::{Direction, Problem};
use crate::model::validate;
use crate::plan::questions;
use crate::query::builder::Query;
use crate::query::place::Place;
use crate::query::rules::Minimize;

impl Searcher {
    /// For each of the query's [starts](Query::starts_in_order), the [`total`](Self::total) to each of its
    /// [goals](Query::goals_in_order), or infinity if there is no route. The edge is one goal, and with no goal the
    /// starts are the goals too. It uses all cores, and mostly one search for a whole row or column.
    ///
    /// ```
    /// use gridway::{Grid, Query, Searcher};
    ///
    /// let towns = Query::new().start([(0, 0), (2, 3)]);
    /// assert_eq!(Searcher::new().matrix(&Grid::new(3, 4)?, &towns)?, [Ok(vec![0.0, 5.0]), Ok(vec![5.0, 0.0])]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route), and with [`nearest`](Query::nearest). A start that is not floor has an error for
    /// its row, and the others go on.
    pub fn matrix(&mut self, grid: &Grid, query: &Query) -> Result<Vec<Result<Vec<f64>, Error>>, Error> {
        if query.rules.nearest {
            return Err(
                Fault::invalid("a matrix has totals to the goals themselves; leave out nearest").into()
            );
        }
        let mut query = query.clone();
        if query.goals.is_empty() && !query.to_edge {
            let goals: Vec<Place> =
                query.starts_in_order().iter().map(|start| start.clone().with_cost(0.0)).collect();
            query = query.goal_places(goals);
        }
        let many = Many::new(self, grid, &query)?;
        let goals = query.goals_in_order();
        let columns = if query.to_edge { 1 } else { goals.len() };
        // It is held by column too, if it is found so.
        self.session.workspace.admit_values::<[f64; 2]>(many.starts.len().saturating_mul(columns))?;
        let towards = |query: Query, column: usize| match goals.get(column) {
            Some(goal) => query.goal_places([goal.clone()]),
            None => query,
        };
        // One search serves several goals only if being a goal changes nothing for the others.
        let are_independent =
            many.avoided == query.avoided().len() && (!query.rules.shelter || query.hazard.is_empty());
        let (ordinary, mut rows) = (many.ordinary(), vec![None; many.starts.len()]);
        if !query.is_threatened()
            && query.rules.facing.is_none()
            && are_independent
            && columns < ordinary.len()
        {
            let starts: Vec<Place> = ordinary.iter().map(|&index| many.starts[index].clone()).collect();
            let jobs: Vec<Query> = (0..columns).map(|column| towards(many.common.clone(), column)).collect();
            let found = self.on_all_cores(&jobs, |searcher, query| searcher.column(grid, query, &starts));
            let found = found.into_iter().collect::<Result<Vec<_>, Error>>()?;
            for (place, &index) in ordinary.iter().enumerate() {
                rows[index] = Some(Ok(found.iter().map(|column| column[place]).collect()));
            }
        }
        let left: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].is_none()).collect();
        let found = self.on_all_cores(&left, |searcher, &index| {
            let own = many.query_of(index);
            if are_independent && columns > 1 {
                return searcher.row(grid, &own, &many.goals);
            }
            let total = |column: usize| match goals.get(column) {
                Some(goal) if goal.cells.is_empty() => Ok(f64::INFINITY),
                _ => Ok(searcher
                    .in_series()?
                    .total(grid, &towards(own.clone(), column))?
                    .unwrap_or(f64::INFINITY)),
            };
            (0..columns).map(total).collect()
        });
        for (index, row) in left.into_iter().zip(found) {
            rows[index] = Some(unless_stopped(row)?);
        }
        Ok(rows.into_iter().flatten().collect())
    }

    fn row(&mut self, grid: &Grid, query: &Query, goals: &[Place]) -> Result<Vec<f64>, Error> {
        self.ask(grid, query, |problem, _, session| {
            validate::starts(problem)?;
            let only_goals = Problem { wanted: &problem.query.goals, ..*problem };
            Ok(totals_at(goals, &questions::field(&only_goals, Direction::FromStarts, session)?, problem))
        })
    }

    fn column(&mut self, grid: &Grid, query: &Query, starts: &[Place]) -> Result<Vec<f64>, Error> {
        let wanted =
            &Cells::from_spans(starts.iter().flat_map(|start| start.cells.spans()).copied().collect());
        self.ask(grid, query, |problem, _, session| {
            let field = questions::field(&Problem { wanted, ..*problem }, Direction::ToGoals, session)?;
            Ok(totals_at(starts, &field, problem))
        })
    }
}

/// With the places' own costs.
fn totals_at(places: &[Place], field: &Field, problem: &Problem) -> Vec<f64> {
    let total = |place: &Place| {
        let least = place.cells.iter().filter_map(|cell| field.get(cell)).fold(f64::INFINITY, f64::min);
        if problem.minimize == Minimize::Cost { least + place.cost } else { least }
    };
    places.iter().map(total).collect()
}
