//! What a user is told about a bad XMI file.

use syntax::limits;

use crate::fixture::{load, town, town_file};

fn errors_in(text: &str) -> Vec<String> {
    load(&town(), &[("a", text)]).err().unwrap()
}

fn errors(contents: &str) -> Vec<String> {
    errors_in(&town_file("", contents))
}

#[test]
fn a_foreign_model_names_both_metamodels() {
    assert_eq!(
        errors_in("<arduino:Project xmlns:arduino='urn:arduino'><boards/></arduino:Project>"),
        [
            "a:1:1: this belongs to the metamodel `arduino` (`urn:arduino`), not to `town` (`urn:town`)"
        ]
    );
}

#[test]
fn each_mistake_is_reported_at_its_line() {
    let contents = "<places xsi:type='t:Huose'/>
<places/>
<people nmae='A' age='old'/>
<peeple/>
<places xsi:type='t:House' colour='WHTIE'/>
<people xsi:type='t:Door'/>
<mayor/><mayor/>
<things/>
<things xsi:type='u:Door'/>
<centre name='H'/>";
    assert_eq!(
        errors(contents),
        [
            "a:2:19: `town` has no class `Huose` (did you mean `House`?)",
            "a:3:1: `Place` is abstract (name a subclass in `xsi:type`: `House`, `Park`)",
            "a:4:9: `Person` has no feature `nmae` (did you mean `name`?)",
            "a:4:23: `old` is not a whole number that fits in 64 bits",
            "a:5:1: `Town` has no feature `peeple` (did you mean `people`?)",
            "a:6:36: `WHTIE` is not a value of `Colour` (did you mean `WHITE`?) (its values are `WHITE`, `r&d`)",
            "a:7:1: `people` has the type `Person`, so it cannot hold Door",
            "a:8:9: `mayor` holds one element, and this is a second",
            "a:9:1: `things` holds any class, so it needs `xsi:type`",
            "a:10:19: the prefix `u` is not declared (add `xmlns:u=\"…\"` to the top element)",
            "a:11:1: `centre` refers to elements, and contains none \
             (name the target in `href`, or write the reference as an attribute)",
        ]
    );
}

#[test]
fn a_dangling_reference_says_where_the_search_ended() {
    let contents = "<people name='Anna' friends='Anna Anne'/>
<people spouse='//@people.99999999999999999999999'/>
<people spouse='//@peeple.0'/>
<people spouse='/3'/>
<people home='Anna'/>
<people home='//@places.-1'/>";
    assert_eq!(
        errors(contents),
        [
            "a:2:35: `friends` refers to `Anne`, which does not exist (no element has that ID) (did you mean `Anna`?)",
            "a:3:17: `spouse` refers to `//@people.99999999999999999999999`, which does not exist \
             (`people` of Town has positions 0 to 5)",
            "a:4:17: `spouse` refers to `//@peeple.0`, which does not exist \
             (Town has no feature `peeple`) (did you mean `people`?)",
            "a:5:17: `spouse` refers to `/3`, which does not exist (the list of roots has positions 0 to 0)",
            "a:6:15: `home` has the type `Place`, so it cannot hold Person Anna",
            "a:7:15: `home` refers to `//@places.-1`, which does not exist (`places` of Town is empty)",
        ]
    );
    assert_eq!(
        errors("<people name='A'/><people name='B' spouse='A B'/>"),
        ["a:2:46: `spouse` holds one element, and this is a second"]
    );
    assert_eq!(
        errors("<things href='#/'/>"),
        ["a:2:15: Town would contain itself"]
    );
}

#[test]
fn a_refused_element_causes_no_errors_in_references_to_it() {
    let errors = errors("<places xsi:type='t:Huose'/><people home='//@places.0'/>");
    assert_eq!(errors.len(), 1, "{errors:?}");
}

#[test]
fn malformed_xml_is_explained() {
    for (contents, expected) in [
        (
            "<people></mayor>",
            "a:2:9: expected `</people>`, found `</mayor>`",
        ),
        (
            "<people name=A/>",
            "a:2:14: the value of an attribute needs straight quotes",
        ),
        (
            "<people age='1' age='2'/>",
            "a:2:17: this attribute is given twice",
        ),
        (
            "<people name='A & B'/>",
            "a:2:15: in XML, `&` starts an entity (write it as `&amp;`)",
        ),
        ("  Ann", "a:2:3: expected an XML element, found text"),
        (
            "<name>a<b/></name>",
            "a:2:8: expected text, found the element `b` (write `<` as `&lt;`)",
        ),
    ] {
        assert_eq!(errors(contents), [expected]);
    }
    let open = "<Town xmlns='urn:town'>";
    assert_eq!(errors_in(" "), ["a:1:1: there is no XML element"]);
    assert_eq!(errors_in(open), ["a:1:1: `<Town>` is never closed"]);
    assert_eq!(
        errors_in(&format!("{open}</Town>\n<Town/>")),
        ["a:2:1: XML allows one top element (put several roots inside `<xmi:XMI>`)"]
    );
}

#[test]
fn declared_entities_are_never_expanded() {
    let text = "<!DOCTYPE Town [<!ENTITY big 'ha'>]>\n<Town xmlns='urn:town' name='&big;'/>";
    assert!(errors_in(text)[0].starts_with("a:2:30: the entity `&big;` is not supported"));
}

#[test]
fn limits_are_named() {
    let deep = errors(&"<things xsi:type='t:Town'>".repeat(100_000));
    assert!(deep[0].ends_with("this is nested deeper than the limit of 256 levels"));
    assert_eq!(
        errors(&"<people age='x'/>".repeat(1000)).len(),
        limits::DIAGNOSTICS
    );
}
