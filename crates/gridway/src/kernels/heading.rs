//! Tells a queue whether to test neighbours with branches.
//!
//! Where a front turns often, branches are mispredicted and code without them is twice as fast. In straight
//! corridors the opposite holds: the processor guesses every branch and runs ahead of its cache misses.
//! Both ways give the same result.

#[derive(Clone, Copy, Default)]
pub(super) struct Heading {
    leader: usize,
    pub direction: usize,
    straight_steps: usize,
}

impl Heading {
    /// Takes the first slot of each step's front, and the front's size.
    #[inline(always)]
    pub fn is_steady(&mut self, leader: usize, size: usize) -> bool {
        let direction = leader.wrapping_sub(self.leader);
        let straight_steps = (self.straight_steps + 1) * usize::from(direction == self.direction);
        *self = Self { leader, direction, straight_steps };
        straight_steps > 12 && size <= 64
    }
}
