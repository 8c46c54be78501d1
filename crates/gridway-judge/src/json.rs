//! JSON as LeetCode writes it, without spaces, from values that are text already.

pub(crate) fn array(items: &[String]) -> String {
    format!("[{}]", items.join(","))
}

pub(crate) fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// `rows` are those of all storeys, of which each has `height`.
pub(crate) fn grid(rows: &[String], height: usize, has_storeys: bool) -> String {
    if has_storeys { array(&rows.chunks(height).map(array).collect::<Vec<_>>()) } else { array(rows) }
}
