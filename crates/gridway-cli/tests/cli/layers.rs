//! No modules import each other in a circle, so that each can be read knowing only those below it.
//!
//! The rule holds among the children of every module. A folder counts as one of them, and so does the
//! parent's own file.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::visit::{self, Visit};

use crate::source::{self, Module, Segments, has_attribute};
use crate::support::{Folder, root};

/// What each module imports from.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// The paths that a module's code names.
#[derive(Default)]
struct Paths(Vec<Segments>);

impl Paths {
    /// A name by itself is a local one, or was counted at its `use`.
    fn add(&mut self, path: Segments) {
        if path.len() > 1 {
            self.0.push(path);
        }
    }

    /// For the insides of macros and attributes, which are not parsed.
    fn scan(&mut self, tokens: TokenStream) {
        let (mut path, mut goes_on) = (Segments::new(), false);
        for token in tokens {
            match token {
                TokenTree::Ident(name) => {
                    if !goes_on {
                        self.add(std::mem::take(&mut path));
                    }
                    path.push(name.to_string());
                    goes_on = false;
                }
                // The first colon of `::` is joined to the second.
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    goes_on |= mark.spacing() == Spacing::Joint
                }
                TokenTree::Group(group) => {
                    self.scan(group.stream());
                    goes_on = false;
                }
                _ => goes_on = false,
            }
        }
        self.add(path);
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if !has_attribute(&item.attrs, "cfg(test)") {
            self.0.extend(source::imports(&item.tree).into_iter().map(|import| import.path));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add(source::segments(path));
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan(call.tokens.clone());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.scan(attribute.tokens.clone());
    }

    /// `pub(in crate::a)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// The module that `path` leads to when it is written in `user`, or `None` if it leaves the crate.
fn target(modules: &[Module], user: &[String], path: &[String]) -> Option<Segments> {
    let mut place = user.to_vec();
    for (index, name) in path.iter().enumerate() {
        let child = [&place[..], &path[index..=index]].concat();
        if name == "crate" {
            place.clear();
        } else if name == "super" {
            place.pop();
        } else if modules.iter().any(|module| module.path.starts_with(&child)) {
            place = child;
        } else if name != "self" {
            // A name that the root or another ancestor only passes on belongs to the module that it is from.
            if user.starts_with(&place)
                && let Some(ancestor) = modules.iter().find(|module| module.path == place)
                && let Some(imported) = ancestor.imported(name)
                && imported[0] != *name
            {
                return target(modules, &place, &[&imported[..], &path[index + 1..]].concat());
            }
            return if index == 0 { None } else { Some(place) };
        }
    }
    // To name an ancestor is not yet to use anything in its file.
    if user.starts_with(&place) { None } else { Some(place) }
}

/// The imports among the children of each module.
fn graphs(modules: &[Module]) -> BTreeMap<Segments, Graph> {
    let mut graphs = BTreeMap::<Segments, Graph>::new();
    for module in modules {
        let mut paths = Paths::default();
        for item in &module.items {
            paths.visit_item(item);
        }
        for path in paths.0 {
            let Some(used) = target(modules, &module.path, &path) else { continue };
            if used == module.path {
                continue;
            }
            let depth = module.path.iter().zip(&used).take_while(|(a, b)| a == b).count();
            let own_file = if depth == 0 { "lib.rs" } else { "mod.rs" };
            let node = |path: &Segments| path.get(depth).map_or(own_file, String::as_str).to_owned();
            let graph = graphs.entry(used[..depth].to_vec()).or_default();
            graph.entry(node(&module.path)).or_default().insert(node(&used));
        }
    }
    graphs
}

/// The shortest way from `start` back to itself, without that last step.
fn circle_through<'a>(graph: &'a Graph, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        let Some(imports) = graph.get(way[way.len() - 1]) else { continue };
        for next in imports {
            if next == start {
                return Some(way);
            }
            if seen.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

/// A shortest circle through each module that is on one, such as `src/a: b -> c -> b`.
fn circles(src: &Path) -> Vec<String> {
    let mut circles = BTreeSet::new();
    for (parent, graph) in graphs(&source::modules(src)) {
        let folder: String = parent.iter().map(|name| format!("/{name}")).collect();
        for start in graph.keys() {
            let Some(mut circle) = circle_through(&graph, start) else { continue };
            // A circle is found from each of its modules, and must read the same every time.
            let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap();
            circle.rotate_left(first);
            circles.insert(format!("src{folder}: {} -> {}", circle.join(" -> "), circle[0]));
        }
    }
    circles.into_iter().collect()
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let (mut found, mut checked) = (Vec::new(), 0);
    for entry in fs::read_dir(root().join("crates")).unwrap() {
        let folder = entry.unwrap().path();
        let name = folder.file_name().unwrap().to_str().unwrap();
        if folder.is_dir() {
            found.extend(circles(&folder.join("src")).iter().map(|circle| format!("{name}/{circle}")));
            checked += 1;
        }
    }
    assert!(checked > 0, "no crate was checked");
    assert!(found.is_empty(), "modules import each other in a circle:\n{}", found.join("\n"));
}

fn sample(files: &[(&str, &str)]) -> Vec<String> {
    circles(&Folder::with(files).path(""))
}

/// The circles of a crate in which `a` imports from `b`, and `b` is as given.
fn with_b(b: &str) -> Vec<String> {
    sample(&[("lib.rs", "mod a; mod b; pub use a::A;"), ("a.rs", "use crate::b::B;"), ("b.rs", b)])
}

#[test]
fn every_way_of_importing_closes_a_circle() {
    for b in [
        "use crate::a::A;",
        "use crate::{A as Other};",
        "use super::a::*;",
        "use crate::a::{self};",
        "fn f() { use crate::A; }",
        "fn f(a: Vec<crate::A>) {}",
        "fn f() { super::a::g() }",
        "fn f() { vec![S { s: (crate::a::g()) }; 2] }",
        "#[arg(value_parser = crate::a::g)] struct B;",
        "mod inner { use super::super::A; }",
    ] {
        assert_eq!(with_b(b), ["src: a -> b -> a"], "{b}");
    }
}

#[test]
fn tests_and_doc_links_close_none() {
    for b in
        ["#[cfg(test)] mod tests { use crate::A; }", "/// See [`crate::A`].\nstruct B;", "use other::a::A;"]
    {
        assert!(with_b(b).is_empty(), "{b}");
    }
}

#[test]
fn circles_are_found_through_folders_and_inside_them() {
    let found = sample(&[
        ("lib.rs", "mod a; mod b; mod c;"),
        ("a/mod.rs", "mod x; mod y; mod z; use self::z::Z; struct Own; fn f() { x::g() }"),
        ("a/x.rs", "use super::Own;"),
        ("a/y.rs", "use super::Z; use crate::b::B;"),
        ("a/z.rs", "use super::y::Y;"),
        ("b.rs", "use crate::c::C;"),
        ("c.rs", "use crate::a::x::X;"),
    ]);
    assert_eq!(found, ["src/a: mod.rs -> x -> mod.rs", "src/a: y -> z -> y", "src: a -> b -> c -> a"]);
}
