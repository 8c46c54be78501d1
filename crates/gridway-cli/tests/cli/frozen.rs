//! What programs rely on, compared with the listings in `api/`. Those may gain lines but never lose or change one.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, ImplItem, Item, Type, UseTree, Visibility};

use crate::docs::expect_file;
use crate::support::{Folder, gridway, root};

fn items(folder: &Path) -> Vec<Item> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                items(&path)
            } else {
                syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items
            }
        })
        .collect()
}

fn exported(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => exported(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(exported).collect(),
        UseTree::Name(name) => vec![name.ident.to_string()],
        UseTree::Rename(_) | UseTree::Glob(_) => panic!("export names one by one"),
    }
}

fn text(tokens: &impl ToTokens) -> String {
    let joined = [
        (" :: ", "::"),
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" ,", ","),
        (" :", ":"),
        ("& ", "&"),
        (" (", "("),
        (":(", ": ("),
        ("->(", "-> ("),
        ("mut self", "self"),
        ("&self_", "&mut self"),
    ];
    let spaced = tokens.to_token_stream().to_string().replace("& mut self", "&self_");
    joined.into_iter().fold(spaced, |text, (spaced, tight)| text.replace(spaced, tight))
}

fn promises(attributes: &[Attribute]) -> String {
    let kept = attributes
        .iter()
        .filter(|attribute| ["derive", "non_exhaustive"].iter().any(|name| attribute.path().is_ident(name)));
    kept.map(|attribute| format!(" [{}]", text(&attribute.meta))).collect()
}

/// The lines for an item, and the name under which it would be exported.
fn describe(item: &Item) -> Option<(String, Vec<String>)> {
    let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
    let fields = |fields: &syn::Fields, are_public: bool| {
        let public = fields.iter().filter(|field| are_public || is_public(&field.vis));
        public.map(|field| format!("{}: {}", text(&field.ident), text(&field.ty))).collect::<Vec<_>>()
    };
    Some(match item {
        Item::Struct(item) if is_public(&item.vis) => {
            let lines = fields(&item.fields, false).into_iter().map(|field| format!("field {field}"));
            (item.ident.to_string(), lines.chain([format!("struct{}", promises(&item.attrs))]).collect())
        }
        Item::Enum(item) if is_public(&item.vis) => {
            let lines = item.variants.iter().map(|variant| {
                format!(
                    "variant {} {:?}{}",
                    variant.ident,
                    fields(&variant.fields, true),
                    promises(&variant.attrs)
                )
            });
            (item.ident.to_string(), lines.chain([format!("enum{}", promises(&item.attrs))]).collect())
        }
        Item::Type(item) if is_public(&item.vis) => {
            (item.ident.to_string(), vec![format!("type = {}", text(&item.ty))])
        }
        Item::Fn(item) if is_public(&item.vis) => (item.sig.ident.to_string(), vec![text(&item.sig)]),
        Item::Impl(item) => {
            let Type::Path(own) = &*item.self_ty else { return None };
            let methods = item.items.iter().filter_map(|member| match member {
                ImplItem::Fn(method) if is_public(&method.vis) => Some(text(&method.sig)),
                _ => None,
            });
            (
                text(own),
                methods
                    .chain(item.trait_.iter().map(|(_, name, _)| format!("impl {}", text(name))))
                    .collect(),
            )
        }
        _ => return None,
    })
}

#[test]
fn the_rust_api() {
    let mut listing = BTreeSet::new();
    for name in ["gridway", "gridway-io"] {
        let items = items(&root().join("crates").join(name).join("src"));
        let is_documented =
            |attributes: &[Attribute]| !attributes.iter().any(|attribute| text(attribute).contains("hidden"));
        let public = items.iter().flat_map(|item| match item {
            Item::Use(item) if matches!(item.vis, Visibility::Public(_)) && is_documented(&item.attrs) => {
                exported(&item.tree)
            }
            _ => Vec::new(),
        });
        let public: Vec<String> = public.collect();
        for (owner, lines) in items.iter().filter_map(describe).filter(|(owner, _)| public.contains(owner)) {
            listing.extend(
                lines.into_iter().map(|line| format!("{}::{owner}  {line}\n", name.replace('-', "_"))),
            );
        }
    }
    expect_file(&root().join("api/rust.txt"), &listing.into_iter().collect::<String>());
}

#[test]
fn results_can_cross_threads() {
    fn shared<T: Send + Sync>() -> usize {
        size_of::<T>()
    }
    use gridway::{Error, Field, Flow, Grid, Query, Route};
    let sizes = [
        shared::<Grid>(),
        shared::<Query>(),
        shared::<Route>(),
        shared::<Field>(),
        shared::<Flow>(),
        shared::<Error>(),
    ];
    let mut searcher = gridway::Searcher::new();
    let total = std::thread::spawn(move || {
        searcher.total(&Grid::new(1, sizes.len())?, &Query::between((0, 0), (0, 5)))
    });
    assert_eq!(total.join().unwrap(), Ok(Some(5.0)));
}

#[test]
fn the_help() {
    let commands =
        ["", "route", "tradeoffs", "field", "batch", "info", "judge", "gen", "stress", "completions"];
    let pages = commands.map(|command| {
        let mut help = std::process::Command::new(crate::support::BINARY);
        crate::support::run(help.args(command.split_whitespace()).arg("-h").env_clear(), "").done() + "\n"
    });
    expect_file(&root().join("api/help.txt"), &pages.concat());
    assert!(gridway("completions bash", "").done().contains("--breach-cost"));
}

#[test]
fn the_json() {
    let scenario = "0 m 3 2 0 0 1 0 1\n0 m 3 2 2 0 1 0 1\n";
    let folder = Folder::with(&[
        // No two routes tie, as which of them comes back is not promised.
        ("map", "S.#\nFXG\n"),
        ("pairs", "0,0,0,1\n0,0,1,2\n0,2,0,0\n"),
        ("scenario", scenario),
    ]);
    let commands = [
        "route map --breaches 1 --fire-pace 2.5 --json",
        "route map --json",
        "tradeoffs map --breaches 1 --no-hazard --json",
        "tradeoffs map --json",
        "batch map pairs --json",
        "batch map pairs --json --paths --explain",
        "batch map scenario --json",
        "info map --json",
        "stress boj2206 --json -- echo 7",
    ];
    let printed = commands.map(|command| {
        let ran = folder.gridway(command, "");
        format!("$ gridway {command}\n{}exit status {}\n\n", ran.out, ran.status)
    });
    expect_file(&root().join("api/json.txt"), &printed.concat());
}
