//! The metamodels that a module names, read as one.

mod locate;

use std::sync::Arc;

use model::{Class, ClassId, Declarations, ECORE, Metamodel, Package, PackageId, Type};
use script::Ty;
use syntax::{Diagnostic, FileId, Name, Sources, Span};

use crate::ast::Module;
use locate::{Origin, locate};
pub(crate) use locate::{setting, settings};

/// Mentioning one of Ecore's classes brings in all of them.
const USES_ECORE: &str = "package uses; abstract class UsesEcore extends ecore.EPackage {}";

#[derive(Debug)]
pub struct Metamodels {
    pub metamodel: Arc<Metamodel>,
    pub warnings: Vec<Diagnostic>,
    /// Each name with its own packages, and then those that it builds on.
    named: Vec<(String, Vec<PackageId>)>,
    /// The class of `thisModule`.
    pub(crate) module: ClassId,
}

impl Metamodels {
    /// `given` has the path of a metamodel by its name. The others are looked for near the module.
    pub fn load(
        sources: &mut Sources,
        module: &Module,
        given: &[(String, String)],
    ) -> Result<Metamodels, Vec<Diagnostic>> {
        let mut names: Vec<&Name> = Vec::new();
        for model in module.models() {
            if names.iter().all(|own| own.text != model.metamodel.text) {
                names.push(&model.metamodel);
            }
        }
        let (mut origins, mut errors) = (Vec::new(), Vec::new());
        for name in names {
            match locate(sources, name, given) {
                Ok(origin) => origins.push((name.text.clone(), origin)),
                Err(error) => errors.push(error.or_at(name.span)),
            }
        }
        if errors.is_empty() {
            Metamodels::read(sources, origins)
        } else {
            Err(errors)
        }
    }

    /// One metamodel, by its path or as the namespace of Ecore. Its name is `name`.
    pub fn single(
        sources: &mut Sources,
        name: &str,
        path: &str,
    ) -> Result<Metamodels, Vec<Diagnostic>> {
        let origin = Origin::at(sources, path)?;
        Metamodels::read(sources, vec![(name.to_owned(), origin)])
    }

    fn read(
        sources: &mut Sources,
        origins: Vec<(String, Origin)>,
    ) -> Result<Metamodels, Vec<Diagnostic>> {
        let mut file = |origin| match origin {
            Origin::File(file) => file,
            Origin::Ecore => (sources.find("<uses Ecore>"))
                .unwrap_or_else(|| sources.add("<uses Ecore>", USES_ECORE)),
        };
        let files: Vec<FileId> = origins.iter().map(|(_, origin)| file(*origin)).collect();
        let (mut declarations, warnings) = model::read_metamodel(sources, &files)?;
        let named = origins.into_iter().map(|(name, origin)| {
            let own = declarations.package_ids().filter(|&id| match origin {
                Origin::File(file) => file_of(&declarations, id) == Some(file),
                Origin::Ecore => declarations[id].uri == ECORE,
            });
            (name, with_foundations(&declarations, own.collect()))
        });
        let named = named.collect();
        let package = declarations.add_package(Package::default());
        let module = declarations.add_class(Class {
            dynamic: true,
            ..Class::new("thisModule", package)
        });
        Ok(Metamodels {
            metamodel: Arc::new(Metamodel::new(declarations)?),
            warnings,
            named,
            module,
        })
    }

    /// The class that `Metamodel!Class` names.
    pub fn class(&self, written: &str) -> Option<ClassId> {
        let (metamodel, path) = written.split_once('!')?;
        match self.find(self.packages(metamodel)?, path)? {
            Type::Class(class) => Some(class),
            _ => None,
        }
    }

    /// The classes of one metamodel, its own ones first.
    pub fn classes(&self, metamodel: &str) -> Vec<ClassId> {
        let packages = self.packages(metamodel).unwrap_or_default().iter();
        let inside = |&package: &PackageId| {
            (self.metamodel.class_ids()).filter(move |&id| self.metamodel[id].package == package)
        };
        packages.flat_map(inside).collect()
    }

    pub(crate) fn has(&self, metamodel: &str, class: ClassId) -> bool {
        (self.packages(metamodel)).is_some_and(|own| own.contains(&self.metamodel[class].package))
    }

    /// The name of the first metamodel that has a class.
    pub(crate) fn name_of(&self, class: ClassId) -> Option<&str> {
        let mut names = self.named.iter().map(|(name, _)| name.as_str());
        names.find(|name| self.has(name, class))
    }

    /// The name by which a module knows Ecore itself, if it does.
    pub(crate) fn ecore(&self) -> Option<&str> {
        let is_ecore = |&first: &PackageId| self.metamodel[first].uri == ECORE;
        let mut named = self.named.iter();
        let (name, _) = named.find(|(_, packages)| packages.first().is_some_and(is_ecore))?;
        Some(name)
    }

    /// The type that `Metamodel!Name` names. An error is at the half that is wrong.
    pub(crate) fn resolve(&self, written: &Name) -> Result<Ty, Diagnostic> {
        let (metamodel, path) = written.text.split_once('!').unwrap_or(("", &written.text));
        let (mut before, mut after): (Span, Span) = (written.span, written.span);
        if written.span.range().len() == written.text.len() && !metamodel.is_empty() {
            before.end = before.start + metamodel.len() as u32;
            after.start = before.end + 1;
        }
        let names: Vec<&str> = self.named.iter().map(|(name, _)| name.as_str()).collect();
        let Some(packages) = self.packages(metamodel) else {
            let message = match metamodel {
                "" => format!("`{path}` needs its metamodel, as in `Metamodel!{path}`"),
                _ => format!("the module declares no metamodel `{metamodel}`"),
            };
            return Err(Diagnostic::error(before, message)
                .suggest(metamodel, &names)
                .hint(format!("its metamodels are `{}`", names.join("`, `"))));
        };
        if let Some(ty) = self.find(packages, path) {
            return Ok(Ty::of(&self.metamodel, ty));
        }
        let error = Diagnostic::error(after, format!("`{metamodel}` has no class `{path}`"));
        let mut others = names.iter().map(|name| format!("{name}!{path}"));
        Err(match others.find(|other| self.class(other).is_some()) {
            Some(other) => error.hint(format!("did you mean `{other}`?")),
            None => {
                let classes = self.classes(metamodel).into_iter();
                error.suggest(path, classes.map(|class| &self.metamodel[class].name))
            }
        })
    }

    fn packages(&self, metamodel: &str) -> Option<&[PackageId]> {
        let (_, packages) = self.named.iter().find(|(name, _)| name == metamodel)?;
        Some(packages)
    }

    /// Finds `Name`, or `package::Name` with any number of the packages around it.
    fn find(&self, packages: &[PackageId], path: &str) -> Option<Type> {
        let all = &*self.metamodel;
        let (around, name) = path.rsplit_once("::").unwrap_or(("", path));
        let is_meant = |package: &PackageId| {
            let mut above = std::iter::successors(Some(*package), |&own| all[own].parent);
            let mut parts = around.rsplit("::").filter(|part| !part.is_empty());
            parts.all(|part| above.next().is_some_and(|own| all[own].name == part))
        };
        let inside = |package: PackageId| {
            let is_enum = |&id: &_| all.type_name(Type::Enum(id)) == name;
            let is_data = |&id: &_| all.type_name(Type::Data(id)) == name;
            let mut enums = all.enum_ids().filter(is_enum);
            let mut data = all.data_type_ids().filter(is_data);
            (all.class_in(package, name).map(Type::Class))
                .or_else(|| enums.find(|&id| all[id].package == package).map(Type::Enum))
                .or_else(|| {
                    Some(Type::Data(
                        data.find(|&id| all[id].package == Some(package))?,
                    ))
                })
        };
        // Ecore's classes go by the name of any metamodel that refers to them.
        let ecore = all.package_ids().filter(|&own| all[own].uri == ECORE);
        let known = packages.iter().copied().chain(ecore);
        let declared = known.filter(is_meant).find_map(inside);
        declared.or_else(|| match name {
            "EObject" => Some(Type::Element),
            _ => all.ecore_type(name),
        })
    }
}

fn file_of(declarations: &Declarations, package: PackageId) -> Option<FileId> {
    declarations[package].span.map(|span| span.file)
}

/// Adds the files whose classes those of the packages extend or contain.
fn with_foundations(all: &Declarations, mut packages: Vec<PackageId>) -> Vec<PackageId> {
    let mut done = 0;
    while let Some(&package) = packages.get(done) {
        let classes = all.classes.iter().filter(|class| class.package == package);
        let above = classes.flat_map(|class| class.supertypes.iter().map(|&id| all[id].package));
        let features = all.features.iter();
        let features = features.filter(|feature| all[feature.owner].package == package);
        let inside = features.filter_map(|feature| match feature.ty {
            Type::Class(class) if feature.containment => Some(all[class].package),
            Type::Enum(of) => Some(all[of].package),
            _ => None,
        });
        for used in above.chain(inside) {
            if !packages.contains(&used) {
                let file = file_of(all, used);
                packages.extend(all.package_ids().filter(|&id| file_of(all, id) == file));
            }
        }
        done += 1;
    }
    packages
}
