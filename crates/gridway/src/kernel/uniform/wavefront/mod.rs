//! Lee's wavefront: breadth-first search over floor from many cells, optionally with [links](jumps), and against
//! [deadlines](race) or in lockstep with a fire.
//!
//! A wide front moves by [tiles](front), a thin one [cell by cell](thin). The search runs in epochs, each
//! long enough to pay for a change of form, and picks the form that suits the front between them.
//!
//! In lockstep the fire moves first and then the traveller, and both claim cells from one plane. That is
//! valid at equal pace: fire that follows the traveller's trail can never catch up.

mod corridors;
mod front;
mod jumps;
mod race;
mod search;
mod step_counts;
mod task;
mod thin;
mod wide;

pub(crate) use self::race::Race;
pub(crate) use self::task::Wavefront;
