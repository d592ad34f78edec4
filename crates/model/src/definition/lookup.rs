//! Finds what a URI or a dotted name means.

use syntax::{Diagnostic, limits};

use super::data_types::{BASIC_TYPES, basic_type, schema_type};
use super::files::{Loader, Origin, ecore_class_names};
use super::outline::{Form, Meaning, Mention, NodeId};
use crate::{Type, uri};

/// The error is `None` if it may only follow from one that has been reported.
pub(super) type Found<T> = Result<T, Option<Diagnostic>>;

impl Loader<'_> {
    /// What a mention means, with a type parameter replaced by its bound.
    pub(super) fn erased(&mut self, mention: &Mention) -> Found<Meaning> {
        let mut meaning = self.meaning(mention)?;
        for _ in 0..limits::NESTING {
            let Meaning::Parameter(Some(bound)) = meaning else {
                return Ok(meaning);
            };
            meaning = self.meaning(&bound)?;
        }
        let message = format!("`{}` is its own bound", mention.name.text);
        Err(Some(Diagnostic::error(None, message)))
    }

    fn meaning(&mut self, mention: &Mention) -> Found<Meaning> {
        match mention.form {
            Form::Uri => self.by_uri(mention.scope, &mention.name.text),
            Form::Dotted => self.by_name(mention.scope, &mention.name.text),
        }
    }

    fn by_uri(&mut self, scope: NodeId, written: &str) -> Found<Meaning> {
        let (uri, fragment) = written.split_once('#').unwrap_or(("", written));
        let file = self.outline.scopes(scope).last().ok_or(None)?;
        let last = fragment.rsplit('/').next().unwrap_or(fragment);
        let origin = match self.origin(file, uri)? {
            Origin::Node(node) => node,
            Origin::XmlType => return self.in_ecore(schema_type(last)),
            Origin::Ecore if fragment.matches('/').count() <= 2 => return self.in_ecore(last),
            Origin::Ecore => self.ecore(),
        };
        let outline = &self.outline;
        let file = outline.scopes(origin).last().ok_or(None)?;
        let fragment = uri::decode(fragment);
        let missing = |parent: NodeId, name: &str| {
            let error = Diagnostic::error(None, format!("`{written}` does not exist"));
            (!self.has_gaps).then(|| error.suggest(name, self.names(parent)))
        };
        let node = match fragment.strip_prefix('/') {
            Some(path) => {
                let (root, path) = path.split_once('/').unwrap_or((path, ""));
                let follow = |start| {
                    let mut segments = path.split('/').filter(|segment| !segment.is_empty());
                    segments.try_fold(start, |at, name| outline.member(at, name).ok_or((at, name)))
                };
                let first = outline.member(file, if root.is_empty() { "0" } else { root });
                // After the nsURI of a sub-package, tools start from it or from its file's root.
                follow(origin)
                    .ok()
                    .filter(|_| origin != file)
                    .map_or_else(|| first.ok_or((file, root)).and_then(follow), Ok)
            }
            None => (outline.member(file, &format!("#{fragment}")))
                .or_else(|| outline.member(outline.member(file, "0")?, &fragment))
                .ok_or((file, &*fragment)),
        };
        let node = node.map_err(|(parent, name)| missing(parent, name))?;
        Ok(outline[node].meaning.clone())
    }

    /// The nearest declaration wins; then one in an imported package; then a basic type.
    fn by_name(&mut self, scope: NodeId, written: &str) -> Found<Meaning> {
        let outline = &self.outline;
        let file = outline.scopes(scope).last().ok_or(None)?;
        let follow = |start| {
            let node = (written.split('.')).try_fold(start, |at, name| outline.member(at, name))?;
            let meaning = &outline[node].meaning;
            matches!(meaning, Meaning::Type(_) | Meaning::Parameter(_)).then(|| meaning.clone())
        };
        if let Some(meaning) = outline.scopes(scope).find_map(follow) {
            return Ok(meaning);
        }
        let in_ecore = written.strip_prefix("ecore.").or(basic_type(written));
        if in_ecore.is_some() || self.ecore_names().any(|name| name == written) {
            return self.in_ecore(in_ecore.unwrap_or(written));
        }
        let imported = outline.packages.iter().copied();
        let mut imported = imported.filter(|p| outline[file].members.values().any(|own| own == p));
        if let Some(meaning) = imported.find_map(follow) {
            return Ok(meaning);
        }
        Err((!self.has_gaps).then(|| self.unknown_type(written)))
    }

    fn unknown_type(&self, written: &str) -> Diagnostic {
        let error = Diagnostic::error(None, format!("there is no type `{written}`"));
        let declarations = &self.outline.declarations;
        let classes = declarations
            .classes
            .iter()
            .map(|own| (&*own.name, own.package));
        let enums = declarations
            .enums
            .iter()
            .map(|own| (&*own.name, own.package));
        let mut declared = classes.chain(enums);
        let names = declared.clone().map(|(name, _)| name);
        let last = written.rsplit('.').next().unwrap_or(written);
        match declared.find(|(name, _)| *name == last) {
            Some((_, package)) => {
                let packages = std::iter::successors(Some(package), |&p| declarations[p].parent);
                let path = packages.fold(last.to_owned(), |path, package| {
                    format!("{}.{path}", declarations[package].name)
                });
                error.hint(format!("did you mean `{path}`?"))
            }
            None => {
                let basic = BASIC_TYPES.iter().map(|(name, _)| *name);
                error.suggest(last, names.chain(basic).chain(self.ecore_names()))
            }
        }
    }

    fn in_ecore(&mut self, name: &str) -> Found<Meaning> {
        if name == "EObject" {
            return Ok(Meaning::Type(Type::Element));
        } else if let Some(ty) = self.outline.declarations.ecore_type(name) {
            return Ok(Meaning::Type(ty));
        } else if !ecore_class_names().any(|own| own == name) {
            let error = Diagnostic::error(None, format!("Ecore has no type `{name}`"));
            return Err(Some(error.suggest(name, self.ecore_names())));
        }
        let file = self.ecore();
        let package = self.outline.member(file, "0").ok_or(None)?;
        let class = self.outline.member(package, name).ok_or(None)?;
        Ok(self.outline[class].meaning.clone())
    }

    fn ecore_names(&self) -> impl Iterator<Item = &str> {
        let data_types = self.outline.declarations.data_types.iter();
        let own = data_types.take_while(|data_type| data_type.package.is_none());
        let classes = ecore_class_names()
            .chain(["EObject"])
            .map(|name| -> &str { name });
        own.map(|data_type| &*data_type.name).chain(classes)
    }

    /// The names in a node, sorted so that a suggestion does not depend on hashing.
    fn names(&self, node: NodeId) -> Vec<&str> {
        let members = self.outline[node].members.keys();
        let mut names: Vec<&str> = members.map(|name| name.trim_start_matches('#')).collect();
        names.sort_unstable();
        names
    }
}
