//! Finds the class that a tag or an `xsi:type` names.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Parsed, Span};

use crate::{ClassId, Metamodel, Package, PackageId, xml};

/// The names met so far, which hold until a prefix changes its meaning.
#[derive(Default)]
pub(super) struct Classes<'a> {
    known: FxHashMap<Cow<'a, str>, ClassId>,
    bindings: u32,
}

impl<'a> Classes<'a> {
    pub(super) fn find(
        &mut self,
        metamodel: &Metamodel,
        reader: &xml::Reader,
        name: Cow<'a, str>,
        span: Span,
    ) -> Parsed<ClassId> {
        if std::mem::replace(&mut self.bindings, reader.bindings) != reader.bindings {
            self.known.clear();
        }
        if let Some(&class) = self.known.get(&name) {
            return Ok(class);
        }
        let class = look_up(metamodel, reader, name.trim()).map_err(|error| error.or_at(span))?;
        self.known.insert(name, class);
        Ok(class)
    }
}

/// What stands for a package in a model. One with no nsURI goes by its name, as in ATL's files.
pub(super) fn namespace_of(package: &Package) -> &str {
    if package.uri.is_empty() {
        &package.name
    } else {
        &package.uri
    }
}

fn look_up(metamodel: &Metamodel, reader: &xml::Reader, name: &str) -> Parsed<ClassId> {
    let (prefix, local) = xml::split(name);
    let uri = reader.namespace(prefix).filter(|uri| !uri.is_empty());
    if uri.is_none() && !prefix.is_empty() {
        let message = format!("the prefix `{prefix}` is not declared");
        let meant = (metamodel.packages.iter()).find(|package| package.prefix == prefix);
        let uri = meant.map_or("…", namespace_of);
        let hint = format!("add `xmlns:{prefix}=\"{uri}\"` to the top element");
        return Err(Diagnostic::error(None, message).hint(hint));
    }
    let packages: Vec<PackageId> = (metamodel.package_ids())
        .filter(|&package| uri.is_none_or(|uri| namespace_of(&metamodel[package]) == uri))
        .collect();
    let Some(&first) = packages.first() else {
        return Err(foreign(metamodel, prefix, uri.unwrap_or_default()));
    };
    let found = (packages.iter()).find_map(|&package| metamodel.class_in(package, local));
    found.ok_or_else(|| {
        let message = format!("`{}` has no class `{local}`", metamodel[first].name);
        let error = Diagnostic::error(None, message);
        match metamodel.class(local) {
            Some(class) => {
                let package = &metamodel[metamodel[class].package];
                let (name, uri) = (&package.name, namespace_of(package));
                error.hint(format!(
                    "there is one in `{name}`, whose namespace is `{uri}`"
                ))
            }
            None => error.suggest(local, metamodel.class_names()),
        }
    })
}

fn foreign(metamodel: &Metamodel, prefix: &str, uri: &str) -> Diagnostic {
    let theirs = match prefix {
        "" => format!("`{uri}`"),
        _ => format!("`{prefix}` (`{uri}`)"),
    };
    let ours = metamodel.packages.first().map_or("", namespace_of);
    let name = metamodel.name();
    let message = format!("this belongs to the metamodel {theirs}, not to `{name}` (`{ours}`)");
    Diagnostic::error(None, message)
}
