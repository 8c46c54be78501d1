//! The flag that skips the reason for a missing route.

use gridway::{Error, Explanation, Place};

use crate::searching::Searching;

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// Do not say why a route is missing, which takes more searches
    #[arg(long)]
    no_explain: bool,
}

impl ExplainArgs {
    /// Why there is no route, if that is wanted and within the memory limit.
    pub fn why(&self, searching: &mut Searching) -> Result<Option<Explanation>, Error> {
        if self.no_explain { Ok(None) } else { searching.explain() }
    }

    /// The same for each of some starts, as if it were the only one.
    pub fn why_each(
        &self,
        searching: &mut Searching,
        starts: &[&Place],
    ) -> Result<Vec<Option<Explanation>>, Error> {
        if self.no_explain { Ok(vec![None; starts.len()]) } else { searching.explain_each(starts) }
    }
}
