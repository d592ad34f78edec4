//! Ecore's own types as a model, since a model that has types of its own links to `EString`.

use syntax::{Diagnostic, FileId, Parsed, Sources};

use crate::uri::{ECORE, is_in_ecore_plugin};
use crate::xml::{XMI, XSI};
use crate::{ElementId, Metamodel, Model, PackageId, resolve_path};

const PATH: &str = "<Ecore's types>";

/// The file that a link in a model leads to. `written` is the part before its `#`.
pub fn linked_file(
    sources: &mut Sources,
    metamodel: &Metamodel,
    from: FileId,
    written: &str,
) -> Parsed<FileId> {
    if written == ECORE || is_in_ecore_plugin(written, "Ecore.ecore") {
        let mut packages = metamodel.package_ids();
        let package = packages
            .find(|&id| metamodel[id].uri == ECORE)
            .ok_or_else(|| {
                let message =
                    "this links to a type of Ecore, and the metamodel has no class for those";
                Diagnostic::error(None, message).hint("give the reference the type `EClassifier`")
            })?;
        let known = sources.find(PATH);
        return Ok(known.unwrap_or_else(|| sources.add(PATH, text(metamodel, package))));
    }
    if written.contains("://") && !written.starts_with("file:") {
        let message = format!("`{written}` is not a file, and a model can link only to files");
        return Err(Diagnostic::error(None, message));
    }
    sources.load(&resolve_path(sources, from, written))
}

/// The link to an element of Ecore itself. It goes by name, since EMF has them in another order.
pub fn ecore_link(model: &Model, sources: &Sources, element: ElementId) -> Option<String> {
    let id = model.ids.get(&element)?;
    (sources.get(model.span(element)?.file).path == PATH).then(|| format!("{ECORE}#{id}"))
}

/// It has the classifiers, with their names and supertypes.
fn text(metamodel: &Metamodel, package: PackageId) -> String {
    let mut text = format!(
        "<e:EPackage xmlns:e='{ECORE}' xmlns:xmi='{XMI}' xmlns:xsi='{XSI}' xmi:id='/' \
         name='ecore' nsURI='{ECORE}' nsPrefix='ecore'>\n"
    );
    let mut add = |kind: &str, name: &str, more: &str| {
        text +=
            &format!("<eClassifiers xsi:type='e:{kind}' xmi:id='//{name}' name='{name}'{more}/>\n");
    };
    add("EClass", "EObject", "");
    for class in metamodel
        .classes
        .iter()
        .filter(|own| own.package == package)
    {
        let above = class.supertypes.iter();
        let above: Vec<_> = above
            .map(|&id| format!("//{}", metamodel[id].name))
            .collect();
        let more = format!(
            " abstract='{}' eSuperTypes='{}'",
            class.is_abstract,
            above.join(" ")
        );
        add("EClass", &class.name, &more);
    }
    for data_type in metamodel
        .data_types
        .iter()
        .filter(|own| own.package.is_none())
    {
        add("EDataType", &data_type.name, "");
    }
    text + "</e:EPackage>"
}
