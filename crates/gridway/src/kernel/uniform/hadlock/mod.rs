//! Hadlock's algorithm: fewest steps to one goal, with a budget of breaches, 64 cells at a time.
//!
//! With 4 moves, every move goes towards the goal or away from it, so a route's length is the Manhattan
//! distance plus twice its *detours*, the moves away. Level `n` is what `n` detours reach.
//! Within a level only moves towards the goal are made, and the order does not matter: along a row, the
//! carry of one addition runs through a whole stretch of floor; between rows it is an AND.
//!
//! Each level has a layer for each number of breaches, taken in rising order, so the first layer to reach
//! the goal has the fewest steps and then the fewest breaches. A cell seen with fewer breaches counts as
//! seen with more. The log of what each layer claimed seeds the later ones and gives the path.
//!
//! Where the levels keep growing, as on dense random walls, two searches of half the depth do less
//! work. They are used only between opposite corners of the map: there a move away from one end is, backwards, a
//! move away from the other, so the levels of the two add up to the route's detours.

mod flood;
mod frontier;
mod search;

pub(crate) use self::search::{Outcome, search};
