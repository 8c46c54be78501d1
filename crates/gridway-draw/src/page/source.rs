//! The page's markup, style and script as one text. Building the command takes no JavaScript tools.

/// They share one scope, so their top-level names must differ and no import may rename one. Each comes after those
/// that it uses as it loads.
const MODULES: &[&str] = &[
    include_str!("../../web/cells.js"),
    include_str!("../../web/numbers.js"),
    include_str!("../../web/colours.js"),
    include_str!("../../web/closures.js"),
    include_str!("../../web/storeys.js"),
    include_str!("../../web/progress.js"),
    include_str!("../../web/impasse.js"),
    include_str!("../../web/scene.js"),
    include_str!("../../web/data.js"),
    include_str!("../../web/reasons.js"),
    include_str!("../../web/camera.js"),
    include_str!("../../web/ground.js"),
    include_str!("../../web/links.js"),
    include_str!("../../web/signs.js"),
    include_str!("../../web/marks.js"),
    include_str!("../../web/routes.js"),
    include_str!("../../web/view.js"),
    include_str!("../../web/steering.js"),
    include_str!("../../web/pace.js"),
    include_str!("../../web/player.js"),
    include_str!("../../web/facts.js"),
    include_str!("../../web/legend.js"),
    include_str!("../../web/front.js"),
    include_str!("../../web/tradeoffs.js"),
    include_str!("../../web/page.js"),
];
const STYLE: &str = concat!(include_str!("../../web/parts.css"), include_str!("../../web/page.css"));

/// With the slot for its data still empty.
pub(super) fn page() -> String {
    let script: Vec<&str> = MODULES.iter().flat_map(|module| without_imports(module)).collect();
    include_str!("../../web/page.html")
        .replace("/* style */", STYLE)
        .replace("/* script */", &script.join("\n"))
}

fn without_imports(module: &str) -> impl Iterator<Item = &str> {
    let mut is_unfinished = false;
    module.lines().filter(move |line| {
        let is_import = is_unfinished || line.starts_with("import ");
        is_unfinished = is_import && !line.ends_with(';');
        !is_import
    })
}

#[cfg(test)]
mod tests {
    use super::without_imports;

    #[test]
    fn imports_of_one_line_or_many_are_dropped() {
        let module = "// One.\nimport { a } from \"./a.js\";\nimport {\n  b,\n} from \"./b.js\";\nb(a);\n";
        assert_eq!(without_imports(module).collect::<Vec<_>>(), ["// One.", "b(a);"]);
    }
}
