//! The flag that skips the reason for a missing route.

use gridway::{Error, Explanation};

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
}
