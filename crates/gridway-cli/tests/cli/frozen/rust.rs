//! The Rust API: what each crate's `lib.rs` exports, wherever it is defined.

use std::path::Path;

use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, ImplItem, Item, ItemEnum, ItemImpl, ItemStruct, Token, Visibility};

use super::listing::{self, Lines};
use super::spelling::Speller;
use crate::source::{self, Module, has_attribute};
use crate::support::{Folder, root};

fn is_shown(attributes: &[Attribute]) -> bool {
    !has_attribute(attributes, "doc(hidden)") && !has_attribute(attributes, "cfg(test)")
}

fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && is_shown(attributes)
}

/// The name that an item defines, and whether it is marked as public.
fn definition(item: &Item) -> Option<(String, bool)> {
    let (name, visibility, attributes) = match item {
        Item::Const(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Enum(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Fn(item) => (&item.sig.ident, &item.vis, &item.attrs),
        Item::Mod(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Static(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Struct(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Trait(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Type(item) => (&item.ident, &item.vis, &item.attrs),
        _ => return None,
    };
    Some((name.to_string(), is_public(visibility, attributes)))
}

fn exports(root: &Module) -> Vec<String> {
    let mut names = Vec::new();
    for item in &root.items {
        if let Item::Use(item) = item
            && is_public(&item.vis, &item.attrs)
        {
            names.extend(source::imports(&item.tree).into_iter().map(|import| import.name));
        } else if let Some((name, true)) = definition(item) {
            names.push(name);
        }
    }
    names
}

/// The lines for the crate in `src`, each of which begins with the exported name that it is about.
fn list(src: &Path) -> Lines {
    let modules = source::modules(src);
    let exported = exports(&modules[0]);
    let (mut lines, mut defined, mut internal) = (Lines::new(), Vec::new(), Vec::new());
    for module in &modules {
        for item in &module.items {
            let Some((name, is_public)) = definition(item) else { continue };
            if is_public && exported.contains(&name) {
                lines.extend(item_facts(module, item).iter().map(|fact| format!("{name}  {fact}")));
                defined.push(name);
            } else if matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Trait(_)) {
                internal.push(name);
            }
        }
    }
    for name in &exported {
        let count = defined.iter().filter(|&found| found == name).count();
        assert_eq!(count, 1, "{name} must be exported under its own name, which no other `pub` item has");
        assert!(!internal.contains(name), "rename the internal {name}, or its methods are listed as API");
    }
    for module in &modules {
        for item in &module.items {
            if let Item::Impl(item) = item
                && is_shown(&item.attrs)
            {
                lines.extend(impl_lines(module, item, &exported, &internal));
            }
        }
    }
    lines
}

fn item_facts(module: &Module, item: &Item) -> Vec<String> {
    let speller = &mut Speller::new(module, None);
    match item {
        Item::Struct(item) => struct_facts(item, speller),
        Item::Enum(item) => enum_facts(item, speller),
        Item::Fn(item) => function_facts(&item.sig, speller),
        Item::Const(item) => vec![format!("const: {}", speller.of_type(&item.ty))],
        Item::Type(item) => {
            vec![format!("type{} = {}", speller.of_generics(&item.generics), speller.of_type(&item.ty))]
        }
        _ => panic!("{:?} is a kind of item that the listing cannot describe yet", definition(item)),
    }
}

/// `const` has its own line, because a function may become it.
fn function_facts(signature: &syn::Signature, speller: &mut Speller) -> Vec<String> {
    let mut facts = vec![speller.of_function(signature)];
    if signature.constness.is_some() {
        facts.push(format!("fn {} is const", signature.ident));
    }
    facts
}

fn struct_facts(item: &ItemStruct, speller: &mut Speller) -> Vec<String> {
    let mut facts = derives(&item.attrs, speller);
    facts.push(format!("struct{}", speller.of_generics(&item.generics)));
    facts.extend(field_facts(
        &item.fields,
        &item.attrs,
        |field| is_public(&field.vis, &field.attrs),
        speller,
    ));
    facts
}

fn enum_facts(item: &ItemEnum, speller: &mut Speller) -> Vec<String> {
    let mut facts = derives(&item.attrs, speller);
    facts.push(format!("enum{}", speller.of_generics(&item.generics)));
    for variant in item.variants.iter().filter(|variant| is_shown(&variant.attrs)) {
        if matches!(variant.fields, Fields::Unit) && !has_attribute(&variant.attrs, "non_exhaustive") {
            facts.push(format!("variant {}", variant.ident));
            continue;
        }
        for fact in field_facts(&variant.fields, &variant.attrs, |field| is_shown(&field.attrs), speller) {
            facts.push(format!("variant {} {fact}", variant.ident));
        }
    }
    if has_attribute(&item.attrs, "non_exhaustive") {
        facts.push("non_exhaustive".into());
    } else {
        // Programs may match on all the variants, so a new one must change a line.
        let mut names: Vec<_> = item.variants.iter().map(|variant| variant.ident.to_string()).collect();
        names.sort();
        facts.push(format!("exhaustive {{{}}}", names.join(", ")));
    }
    facts
}

fn field_facts(
    fields: &Fields,
    attributes: &[Attribute],
    is_listed: fn(&syn::Field) -> bool,
    speller: &mut Speller,
) -> Vec<String> {
    let (mut facts, mut names) = (Vec::new(), Vec::new());
    for (index, field) in fields.iter().enumerate().filter(|(_, field)| is_listed(field)) {
        let name = field.ident.as_ref().map_or(index.to_string(), ToString::to_string);
        facts.push(format!("field {name}: {}", speller.of_type(&field.ty)));
        names.push(name);
    }
    if has_attribute(attributes, "non_exhaustive") {
        facts.push("non_exhaustive".into());
    } else if names.len() == fields.len() {
        // Programs may build it from its fields, so a new one must change a line.
        names.sort();
        facts.push(format!("exhaustive {{{}}}", names.join(", ")));
    }
    facts
}

/// Written as an `impl` is, because either may take the other's place.
fn derives(attributes: &[Attribute], speller: &mut Speller) -> Vec<String> {
    let mut facts = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("derive")) {
        for name in &attribute.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated).unwrap()
        {
            facts.push(format!("impl {}", speller.of_path(name)));
        }
    }
    facts
}

/// An `impl` is API if its heading names something exported and nothing internal.
fn impl_lines(module: &Module, item: &ItemImpl, exported: &[String], internal: &[String]) -> Vec<String> {
    let speller = &mut Speller::new(module, Some(&item.self_ty));
    let own_type = speller.of_type(&item.self_ty);
    let implemented = item.trait_.as_ref().map(|(_, name, _)| speller.of_path(name));
    let Some(owner) = speller.names.iter().find(|name| exported.contains(name)).cloned() else {
        return Vec::new();
    };
    if speller.names.iter().any(|name| internal.contains(name)) {
        return Vec::new();
    }
    let mut facts = Vec::new();
    if let Some(implemented) = implemented {
        let mut heading = format!("impl{} {implemented}", speller.of_generics(&item.generics));
        if own_type != owner {
            heading += &format!(" for {own_type}");
        }
        for member in &item.items {
            if let ImplItem::Type(member) = member {
                facts.push(format!("{heading} has {} = {}", member.ident, speller.of_type(&member.ty)));
            }
        }
        facts.push(heading);
    }
    for member in &item.items {
        match member {
            ImplItem::Fn(member) if is_public(&member.vis, &member.attrs) => {
                facts.extend(function_facts(&member.sig, speller));
            }
            ImplItem::Const(member) if is_public(&member.vis, &member.attrs) => {
                facts.push(format!("const {}: {}", member.ident, speller.of_type(&member.ty)));
            }
            _ => {}
        }
    }
    facts.iter().map(|fact| format!("{owner}  {fact}")).collect()
}

#[test]
fn the_rust_api() {
    let mut lines = Lines::new();
    for name in ["gridway", "gridway-io"] {
        for line in list(&root().join("crates").join(name).join("src")) {
            lines.insert(format!("{}::{line}", name.replace('-', "_")));
        }
    }
    listing::expect("rust.txt", &lines);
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

fn sample(files: &[(&str, &str)]) -> Lines {
    list(&Folder::with(files).path(""))
}

#[test]
fn layout_and_spelling_are_no_promise() {
    let plain = sample(&[(
        "lib.rs",
        "use std::io;
         #[derive(Debug)] pub struct Map(u8);
         impl Map {
             pub const MOST: usize = 1;
             pub fn save(self, at: (u8, u8), out: &mut dyn io::Write) -> Result<Self> {}
         }",
    )]);
    let moved = sample(&[
        ("lib.rs", "mod a; mod b; pub use a::map::Map; #[doc(hidden)] pub use b::Secret;"),
        ("a/map.rs", "use std::fmt; pub struct Map(u8); impl fmt::Debug for Map {}"),
        (
            "b.rs",
            "use std::io::Write;
             pub struct Secret; trait Inner {} impl Inner for crate::Map {} impl From<Secret> for crate::Map {}
             impl crate::Map {
                 pub const MOST: usize = 1;
                 pub fn save(mut self, (x, y): (u8, u8), to: &mut dyn Write,) -> Result<crate::Map, Error> {}
                 #[doc(hidden)] pub fn hidden() {}
                 pub(crate) fn inner() {}
             }",
        ),
    ]);
    assert_eq!(plain, moved);
    assert_eq!(
        Vec::from_iter(plain),
        [
            "Map  const MOST: usize",
            "Map  fn save(self, (u8, u8), &mut dyn std::io::Write) -> Result<Map, Error>",
            "Map  impl Debug",
            "Map  struct",
        ]
    );
}

#[test]
fn only_a_break_loses_a_line() {
    for (before, after, is_break) in [
        ("#[derive(Clone)] pub struct A;", "#[derive(Clone, Copy)] pub struct A;", false),
        ("#[derive(Clone, Copy)] pub struct A;", "#[derive(Clone)] pub struct A;", true),
        ("#[non_exhaustive] pub enum A { B }", "#[non_exhaustive] pub enum A { B, C }", false),
        ("pub enum A { B }", "pub enum A { B, C }", true),
        ("pub enum A { B }", "#[non_exhaustive] pub enum A { B }", true),
        ("pub enum A { B }", "pub enum A { B(u8) }", true),
        ("pub enum A { B { c: u8 } }", "pub enum A { B { c: u8, d: u8 } }", true),
        ("pub struct A { pub b: u8, c: u8 }", "pub struct A { pub b: u8, pub d: u8, e: u8 }", false),
        ("pub struct A { pub b: u8 }", "pub struct A { pub b: u8, pub c: u8 }", true),
        ("pub struct A { pub b: u8 }", "pub struct A { pub b: u8, c: u8 }", true),
        ("pub fn a() {}", "pub const fn a() {}", false),
        ("pub const fn a() {}", "pub fn a() {}", true),
        ("pub fn a() {}", "#[doc(hidden)] pub fn a() {}", true),
        ("pub fn a() -> Result<u8> {}", "pub fn a() -> std::io::Result<u8> {}", true),
        (
            "pub struct A; impl A { pub fn b(&self) {} }",
            "pub struct A; impl A { pub fn b(&mut self) {} }",
            true,
        ),
    ] {
        let lost = &sample(&[("lib.rs", before)]) - &sample(&[("lib.rs", after)]);
        assert_eq!(!lost.is_empty(), is_break, "{before} to {after} loses {lost:?}");
    }
}
