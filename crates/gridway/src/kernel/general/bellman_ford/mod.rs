//! Bellman and Ford's algorithm, where the steps matter as well as another total.
//!
//! After round `k`, each cell has the least total of a safe way of at most `k` steps. Only the cells that the round
//! improved can improve others in the next. So each label that no other dominates is looked at once, with no queue,
//! and all that a cell keeps is its least total for each number of breaches.

mod field;
mod offers;
mod rounds;
mod route;

pub(crate) use self::field::field;
pub(crate) use self::route::route;
