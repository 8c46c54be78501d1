//! What Java's tools need to be told of a source.

pub(super) struct Names {
    /// What `javac` wants the file to be called.
    pub file: String,
    /// The class with `main`.
    pub main: String,
    package: Option<String>,
}

impl Names {
    pub fn qualified(&self, class: &str) -> String {
        self.package.as_ref().map_or(class.into(), |package| format!("{package}.{class}"))
    }

    /// Where imports can begin.
    pub fn end_of_package(&self, source: &str) -> usize {
        let declaration = self.package.as_ref().map(|package| format!("{package};"));
        declaration.and_then(|declaration| Some(source.find(&declaration)? + declaration.len())).unwrap_or(0)
    }
}

pub(super) fn names(source: &str) -> Names {
    let blocks = source.split("/*").enumerate().map(|(index, part)| {
        if index == 0 { part } else { part.split_once("*/").map_or(part, |(_, code)| code) }
    });
    let lines = blocks.flat_map(str::lines).filter_map(|line| line.split("//").next());
    let code = lines.flat_map(|line| line.split('"').step_by(2)).collect::<Vec<_>>().join(" ");
    let code = code.replace("'{'", "").replace("'}'", "").replace('{', " { ").replace('}', " } ");
    let words: Vec<&str> = code
        .split(|c: char| !c.is_alphanumeric() && !"_$.{}".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let (mut package, mut public, mut class, mut main, mut depth, mut is_public) =
        (None, None, "Main", None, 0, false);
    for pair in words.windows(2) {
        match (pair[0], depth) {
            ("{", _) => (depth, is_public) = (depth + 1, false),
            ("}", _) => depth -= 1,
            ("package", 0) => package = Some(pair[1]),
            ("public", 0) => is_public = true,
            ("class", 0) => (class, public) = (pair[1], public.or(is_public.then_some(pair[1]))),
            ("void", 1) if pair[1] == "main" => main = main.or(Some(class)),
            _ => {}
        }
    }
    let main = main.or(public).unwrap_or("Solution");
    Names { file: public.unwrap_or(main).into(), main: main.into(), package: package.map(Into::into) }
}
