//! Where and when the traveller waits.

use gridway::{Cell, Route};

#[derive(Clone, Copy)]
pub(crate) struct Wait {
    pub cell: Cell,
    pub from: f64,
    pub duration: f64,
}

impl Wait {
    pub fn until(self) -> f64 {
        self.from + self.duration
    }
}

/// In order.
pub(crate) fn waits(route: &Route) -> impl Iterator<Item = Wait> {
    let mut entries = route.times().enumerate();
    route.waits().iter().filter_map(move |&(index, duration)| {
        let (_, from) = entries.find(|&(entered, _)| entered == index)?;
        Some(Wait { cell: route.path()[index], from, duration })
    })
}

pub(crate) fn wait_at(route: &Route, time: f64) -> Option<Wait> {
    waits(route).take_while(|wait| wait.from <= time).find(|wait| time < wait.until())
}
