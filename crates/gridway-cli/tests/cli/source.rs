//! A crate's source as a list of modules, for the tests that read code.

use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, Item, UseTree};

/// The segments of a path, such as `["crate", "grid", "Grid"]`.
pub type Segments = Vec<String>;

pub struct Module {
    /// From the crate's root, whose own path is empty.
    pub path: Segments,
    /// The modules among them are left empty, as they have entries of their own.
    pub items: Vec<Item>,
}

/// One name that a `use` brings in. A glob is named `*`.
pub struct Import {
    pub name: String,
    pub path: Segments,
}

impl Module {
    /// The path that a `use` of this module gives for `name`.
    pub fn imported(&self, name: &str) -> Option<Segments> {
        for item in &self.items {
            if let Item::Use(item) = item
                && let Some(import) = imports(&item.tree).into_iter().find(|import| import.name == name)
            {
                return Some(import.path);
            }
        }
        None
    }
}

pub fn imports(tree: &UseTree) -> Vec<Import> {
    match tree {
        UseTree::Name(leaf) => {
            vec![Import { name: leaf.ident.to_string(), path: vec![leaf.ident.to_string()] }]
        }
        UseTree::Rename(leaf) => {
            vec![Import { name: leaf.rename.to_string(), path: vec![leaf.ident.to_string()] }]
        }
        UseTree::Glob(_) => vec![Import { name: "*".into(), path: vec!["*".into()] }],
        UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
        UseTree::Path(branch) => {
            let mut found = imports(&branch.tree);
            for import in &mut found {
                if import.path == ["self"] {
                    import.path.clear();
                }
                if import.name == "self" {
                    import.name = branch.ident.to_string();
                }
                import.path.insert(0, branch.ident.to_string());
            }
            found
        }
    }
}

pub fn segments(path: &syn::Path) -> Segments {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

/// Whether one of the attributes is `wanted`, which is written without spaces, as in `cfg(test)`.
pub fn has_attribute(attributes: &[Attribute], wanted: &str) -> bool {
    attributes.iter().any(|attribute| attribute.meta.to_token_stream().to_string().replace(' ', "") == wanted)
}

/// The modules in a `src` folder, except those for tests. It goes by the files and not by the `mod` lines,
/// because a build script writes some of those.
pub fn modules(src: &Path) -> Vec<Module> {
    let mut found = Found::default();
    found.add_folder(src, &[]);
    found.modules.retain(|module| !found.for_tests.iter().any(|tests| module.path.starts_with(tests)));
    found.modules.sort_by(|a, b| a.path.cmp(&b.path));
    found.modules
}

#[derive(Default)]
struct Found {
    modules: Vec<Module>,
    for_tests: Vec<Segments>,
}

impl Found {
    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let file = entry.unwrap().path();
            let name = file.file_stem().unwrap().to_str().unwrap();
            let mut path = parent.to_vec();
            if name != "mod" && name != "lib" {
                path.push(name.into());
            }
            if file.is_dir() {
                self.add_folder(&file, &path);
            } else if file.extension().is_some_and(|extension| extension == "rs") {
                self.add_module(path, syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap().items);
            }
        }
    }

    fn add_module(&mut self, path: Segments, mut items: Vec<Item>) {
        for item in &mut items {
            let Item::Mod(child) = item else { continue };
            let child_path = [&path[..], &[child.ident.to_string()]].concat();
            if has_attribute(&child.attrs, "cfg(test)") {
                self.for_tests.push(child_path.clone());
            }
            if let Some((_, inner)) = child.content.take() {
                self.add_module(child_path, inner);
            }
        }
        self.modules.push(Module { path, items });
    }
}
