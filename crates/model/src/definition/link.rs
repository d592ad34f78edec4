//! Gives each use of a name its target.

use rustc_hash::FxHashSet;
use syntax::{Diagnostic, Name, Span, limits};

use super::data_types::{BASIC_TYPES, basic_type, schema_type};
use super::files::{Loader, Origin, ecore_class_names};
use super::outline::{Form, Meaning, Mention, NodeId, Site, Use};
use crate::{FeatureId, Type, uri};

/// The error is `None` if it has been reported already, or follows from one that has.
type Found<T> = Result<T, Option<Diagnostic>>;

impl Loader<'_> {
    /// Linking may read more files, whose imports and uses join the queue.
    pub(super) fn link(&mut self) {
        let (mut imports, mut uses) = (0, 0);
        let mut opposites = Vec::new();
        let (mut errors, mut reported) = (0, FxHashSet::default());
        while errors < limits::DIAGNOSTICS {
            let result =
                if let Some((file, alias, uri)) = self.outline.imports.get(imports).cloned() {
                    imports += 1;
                    self.import(file, alias, &uri)
                } else if let Some(Use(site, mention)) = self.outline.uses.get(uses).cloned() {
                    uses += 1;
                    match site {
                        Site::Opposite(feature) if mention.form == Form::Dotted => {
                            opposites.push((feature, mention.name));
                            continue;
                        }
                        _ => self.apply(site, &mention),
                    }
                } else if let Some((feature, name)) = opposites.pop() {
                    self.opposite_by_name(feature, &name)
                } else {
                    break;
                };
            // One missing file or class is one error, however often it is used.
            if let Err(Some(error)) = result
                && reported.insert((error.is_error(), error.message.clone()))
            {
                errors += usize::from(error.is_error());
                self.outline.diagnostics.push(error);
            }
        }
    }

    /// Makes the packages of another file known by name in this one.
    fn import(&mut self, file: NodeId, alias: Option<String>, uri: &Name) -> Found<()> {
        let origin = self.origin(file, uri.text.trim_end_matches("#/"));
        self.has_gaps |= origin.is_err();
        let Origin::Node(node) = origin.map_err(|error| error.or_at(uri.span))? else {
            return Ok(());
        };
        let outline = &mut self.outline;
        let roots = (0..).map_while(|position| outline.member(node, &position.to_string()));
        let packages: Vec<NodeId> = roots.collect();
        for package in if packages.is_empty() {
            vec![node]
        } else {
            packages
        } {
            if let Meaning::Package(id) = outline[package].meaning {
                let name = alias.as_ref().unwrap_or(&outline.declarations[id].name);
                outline.alias(file, name.clone(), package);
            }
        }
        Ok(())
    }

    fn apply(&mut self, site: Site, mention: &Mention) -> Found<()> {
        let Name { text, span } = &mention.name;
        let error = |message| Some(Diagnostic::error(*span, message));
        let meaning = self.erased(mention).map_err(|error| {
            let mut error = error?.or_at(*span);
            // Nothing runs an operation's signature, so the rest can work without its types.
            if matches!(site, Site::Result(..) | Site::Parameter(..)) && mention.form == Form::Uri {
                error.severity = syntax::Severity::Warning;
            }
            Some(error)
        })?;
        let declarations = &mut self.outline.declarations;
        let ty = match (site, meaning) {
            (Site::Opposite(feature), Meaning::Feature(opposite)) => {
                declarations[feature].opposite = Some(opposite);
                return Ok(());
            }
            (Site::Opposite(_), _) => return Err(error(format!("`{text}` is not a reference"))),
            (_, Meaning::Type(ty)) => ty,
            (Site::Reference(_), Meaning::Parameter(_)) => Type::Element,
            (_, Meaning::Parameter(_)) => declarations.ecore_type("EJavaObject").ok_or(None)?,
            _ => return Err(error(format!("`{text}` is not a type"))),
        };
        let name = declarations.type_name(ty).to_owned();
        let is_class = matches!(ty, Type::Class(_) | Type::Element);
        match (site, ty) {
            (Site::Supertype(class), Type::Class(of)) => declarations[class].supertypes.push(of),
            (Site::Supertype(_), Type::Element) | (Site::Opposite(_), _) => {}
            (Site::Supertype(_), _) => {
                return Err(error(format!(
                    "`{name}` is not a class, so nothing can extend it"
                )));
            }
            (Site::Attribute(_), _) if is_class => {
                let error = error(format!("an attribute cannot hold the class `{name}`"));
                return Err(error.map(|error| {
                    error.hint(match mention.form {
                        Form::Dotted => "use `val` to contain elements, or `ref` to refer to them",
                        Form::Uri => "make it an `EReference`",
                    })
                }));
            }
            (Site::Reference(_), _) if !is_class => {
                let error = error(format!("a reference needs a class, and `{name}` is none"));
                return Err(error.map(|error| {
                    error.hint(match mention.form {
                        Form::Dotted => "use `attr`",
                        Form::Uri => "make it an `EAttribute`",
                    })
                }));
            }
            (Site::Attribute(feature) | Site::Reference(feature) | Site::Entry(feature), _) => {
                declarations[feature].ty = ty;
                if name == "EFeatureMapEntry" {
                    return Err(Some(feature_map(&declarations[feature].name, *span)));
                }
            }
            (Site::Result(class, at), _) => declarations[class].operations[at].result = Some(ty),
            (Site::Parameter(class, at, position), _) => {
                declarations[class].operations[at].parameters[position].ty = Some(ty);
            }
        }
        Ok(())
    }

    /// What a mention means, with a type parameter replaced by its bound.
    fn erased(&mut self, mention: &Mention) -> Found<Meaning> {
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

    /// Emfatic names an opposite among the features that the reference's type has or inherits.
    fn opposite_by_name(&mut self, feature: FeatureId, name: &Name) -> Found<()> {
        let Type::Class(class) = self.outline.declarations[feature].ty else {
            let message = "only a reference to a declared class can have an opposite";
            let is_first = !syntax::has_errors(&self.outline.diagnostics);
            return Err(is_first.then(|| Diagnostic::error(name.span, message)));
        };
        let outline = &mut self.outline;
        let (mut pending, mut seen) = (vec![class], FxHashSet::default());
        while let Some(next) = pending.pop() {
            if !seen.insert(next) {
                continue;
            }
            let member = outline.member(outline.classes[next.index()], &name.text);
            if let Some(Meaning::Feature(found)) = member.map(|node| outline[node].meaning.clone())
            {
                outline.declarations[feature].opposite = Some(found);
                return Ok(());
            }
            pending.extend(&outline.declarations[next].supertypes);
        }
        let declarations = &outline.declarations;
        let known = declarations
            .features
            .iter()
            .filter(|own| seen.contains(&own.owner));
        let message = format!(
            "`{}` has no feature `{}`",
            declarations[class].name, name.text
        );
        let error = Diagnostic::error(name.span, message);
        Err((!self.has_gaps).then(|| error.suggest(&name.text, known.map(|own| &own.name))))
    }
}

fn feature_map(name: &str, span: Span) -> Diagnostic {
    Diagnostic::warning(
        span,
        format!("`{name}` is a feature map, which is not supported"),
    )
    .hint("it stays empty, and each feature that it groups holds its own values")
}
