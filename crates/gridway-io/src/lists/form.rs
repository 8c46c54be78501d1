//! What the rows of one kind of table hold.

pub(super) struct Form {
    /// What the rows are, in the plural.
    pub noun: &'static str,
    /// For each position of a row, what messages put before the names of its columns.
    pub ends: &'static [&'static str],
    /// The numbers after the positions.
    pub amounts: &'static [Amount],
}

pub(super) struct Amount {
    /// What its column may be called, as [`squeezed`](crate::column_words::squeezed) gives it. Messages use
    /// the first.
    pub names: &'static [&'static str],
    /// Whether the table must have its column.
    pub is_needed: bool,
    /// What an empty field stands for.
    pub default: f64,
}

impl Form {
    /// The header that names the columns in their usual order, with these two for each position.
    pub fn header(&self, has_storeys: bool, axes: [&str; 2]) -> String {
        let parts = || has_storeys.then_some("storey").into_iter().chain(axes);
        let positions = self.ends.iter().flat_map(|end| parts().map(move |part| format!("{end}{part}")));
        let amounts = self.amounts.iter().map(|amount| amount.names[0].to_owned());
        positions.chain(amounts).collect::<Vec<_>>().join(",")
    }

    /// Says which columns there should be.
    pub fn expectation(&self, has_storeys: bool) -> String {
        let optional = self.amounts.iter().find(|amount| !amount.is_needed);
        let optional = optional.map_or(String::new(), |amount| format!(" ({} is optional)", amount.names[0]));
        format!("{} have the columns {}{optional}", self.noun, self.header(has_storeys, ["row", "col"]))
    }
}
