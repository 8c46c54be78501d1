//! One spelling for each type and signature, however the source writes it.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{FnArg, Path, PathArguments, Signature, Type, parse_quote};

use crate::source::{Module, Segments, segments};

/// The crates whose types may show in the API. Their paths are written in full, and all others as one name.
const FOREIGN: [&str; 2] = ["std", "gridway"];

/// What `std` gives without an import or by `derive`, and so is written as one name too.
const BARE: [&str; 16] = [
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Eq",
    "From",
    "FromIterator",
    "Hash",
    "IntoIterator",
    "Iterator",
    "Option",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "String",
    "Vec",
];

pub struct Speller<'a> {
    module: &'a Module,
    /// What `Self` stands for.
    own_type: Option<Type>,
    /// The one-word names that it has written.
    pub names: Vec<String>,
}

impl<'a> Speller<'a> {
    pub fn new(module: &'a Module, own_type: Option<&Type>) -> Self {
        Self { module, own_type: own_type.cloned(), names: Vec::new() }
    }

    pub fn of_type(&mut self, written: &Type) -> String {
        let mut written = written.clone();
        self.visit_type_mut(&mut written);
        text(&written)
    }

    pub fn of_path(&mut self, written: &Path) -> String {
        let mut written = written.clone();
        self.visit_path_mut(&mut written);
        text(&written)
    }

    /// The parameters with their bounds, or nothing if there are none.
    pub fn of_generics(&mut self, written: &syn::Generics) -> String {
        let mut written = written.clone();
        self.visit_generics_mut(&mut written);
        let bounds = text(&written.where_clause);
        format!("{} {}", text(&written), bounds.trim_end_matches(',')).trim().into()
    }

    /// Without `const` and the parameters' names, on which no call depends.
    pub fn of_function(&mut self, written: &Signature) -> String {
        let mut inputs = Vec::new();
        for input in &written.inputs {
            inputs.push(match input {
                FnArg::Receiver(receiver) => text(&receiver.ty).replace("Self", "self"),
                FnArg::Typed(parameter) => self.of_type(&parameter.ty),
            });
        }
        let output = match &written.output {
            syn::ReturnType::Default => String::new(),
            syn::ReturnType::Type(_, output) => format!(" -> {}", self.of_type(output)),
        };
        let safety = if written.unsafety.is_some() { "unsafe " } else { "" };
        let generics = self.of_generics(&written.generics);
        format!("{safety}fn {}{generics}({}){output}", written.ident, inputs.join(", "))
    }

    fn usual_path(&self, mut path: Segments) -> Segments {
        if let Some(imported) = self.module.imported(&path[0]) {
            path.splice(..1, imported);
        }
        if path[0] == "core" || path[0] == "alloc" {
            path[0] = "std".into();
        }
        let name = path.last().unwrap();
        let is_bare = BARE.contains(&name.as_str()) || path == ["std", "result", "Result"];
        if FOREIGN.contains(&path[0].as_str()) && !is_bare { path } else { vec![name.clone()] }
    }
}

impl VisitMut for Speller<'_> {
    fn visit_type_mut(&mut self, written: &mut Type) {
        if let Some(own_type) = &self.own_type
            && text(written) == "Self"
        {
            *written = own_type.clone();
        }
        visit_mut::visit_type_mut(self, written);
    }

    fn visit_path_mut(&mut self, written: &mut Path) {
        visit_mut::visit_path_mut(self, written);
        let usual = self.usual_path(segments(written));
        let mut arguments = written.segments.last().unwrap().arguments.clone();
        // Each crate's private `Result<T>` is an alias.
        if usual == ["Result"]
            && let PathArguments::AngleBracketed(types) = &mut arguments
            && types.args.len() == 1
        {
            types.args.push(parse_quote!(Error));
        }
        *written = syn::parse_str(&usual.join("::")).unwrap();
        written.segments.last_mut().unwrap().arguments = arguments;
        if let [name] = &usual[..] {
            self.names.push(name.clone());
        }
    }
}

/// Tokens with about the spaces that rustfmt would leave.
fn text(tokens: &impl ToTokens) -> String {
    let mut text = tokens.to_token_stream().to_string();
    for tight in ["::", "<", ">", ",", ":", ";", "("] {
        text = text.replace(&format!(" {tight}"), tight);
    }
    for tight in ["::", "<", "&"] {
        text = text.replace(&format!("{tight} "), tight);
    }
    text.replace(",>", ">").replace("=(", "= (").replace(",(", ", (").replace("->(", "-> (")
}
