//! Models in several files.

use tracelight_model::{difference, read_xmi, write_xmi};

use crate::fixture::{load, sources, town, town_file, values};

#[test]
fn files_may_link_to_each_other() {
    let a = town_file(
        "name='A' favourite='t:Person ../my%20lib/b.xmi#Bob'",
        "<people name='Ann'><home href='../my%20lib/b.xmi#//@places.0'/></people>",
    );
    let b = town_file(
        "name='B'",
        "<places xsi:type='t:House' name='H'/>
         <people name='Bob'><friends href='platform:/resource/p/main/a.xmi#Ann'/></people>",
    );
    let files = [("main/a.xmi", &*a), ("my lib/b.xmi", &*b)];
    let (model, mut sources) = load(&town(), &files).unwrap();
    assert_eq!(model.documents.len(), 2);
    assert_eq!(values(&model, "A.favourite"), ["Bob"]);
    assert_eq!(values(&model, "H.residents"), ["Ann"]);
    assert_eq!(values(&model, "Ann.friends"), ["Bob"]);

    let moved = write_xmi(&model, &sources, "c.xmi");
    assert!(moved.contains(r#"<home xsi:type="t:House" href="my%20lib/b.xmi#//@places.0"/>"#));
    assert!(moved.contains(r#"<friends href="my%20lib/b.xmi#Bob"/>"#));
    let file = sources.add("main/a.xmi", write_xmi(&model, &sources, "main/a.xmi"));
    assert_eq!(
        difference(&model, &read_xmi(&mut sources, &town(), file).unwrap()),
        None
    );
}

#[test]
fn a_child_in_another_file_keeps_its_position() {
    let a = town_file(
        "name='A' favourite='//@people.1'",
        "<people href='b.xmi#/'/><people name='Ann'/>",
    );
    let b = "<Person xmlns='urn:town' name='Bob'/>";
    let (model, sources) = load(&town(), &[("a.xmi", &a), ("b.xmi", b)]).unwrap();
    assert_eq!(values(&model, "A.people"), ["Bob", "Ann"]);
    assert_eq!(values(&model, "A.favourite"), ["Ann"]);
    let written = write_xmi(&model, &sources, "a.xmi");
    assert!(written.contains("<people href=\"b.xmi#Bob\"/>\n  <people name=\"Ann\"/>"));
}

#[test]
fn a_long_chain_of_files_loads() {
    let file = |n: usize| {
        let next = format!("<things href='{}.xmi#/'/>", n + 1);
        (
            format!("{n}.xmi"),
            town_file("", if n < 2000 { &next } else { "" }),
        )
    };
    let files: Vec<_> = (0..=2000).map(file).collect();
    let files: Vec<_> = files
        .iter()
        .map(|(path, text)| (&**path, &**text))
        .collect();
    let (model, _) = load(&town(), &files).unwrap();
    assert_eq!(model.store.subtree(model.root().unwrap()).count(), 2001);
}

#[test]
fn a_redirected_file_takes_the_place_of_the_linked_one() {
    let (a, b) = (
        town_file("name='A' favourite='b.xmi#/'", ""),
        town_file("name='B'", ""),
    );
    let mut sources = sources(&[("a.xmi", &a), ("b.xmi", &b)]);
    let mutant = sources.add("mutant.xmi", town_file("name='M'", ""));
    sources.redirect("b.xmi", mutant);
    let file = sources.load("a.xmi").unwrap();
    let model = read_xmi(&mut sources, &town(), file).unwrap();
    assert_eq!(values(&model, "A.favourite"), ["M"]);
    assert_eq!(model.documents[1].file, mutant);
}

#[test]
fn a_missing_file_is_reported_once_and_a_bad_one_at_its_own_line() {
    let a = town_file("", "<people friends='bb.xmi#A bb.xmi#B b.xmi#A'/>");
    let b = town_file("", "<people name='A' age='x'/>");
    assert_eq!(
        load(&town(), &[("a.xmi", &a), ("b.xmi", &b)])
            .err()
            .unwrap(),
        [
            "a.xmi:2:18: there is no file `bb.xmi` (did you mean `b.xmi`?)",
            "b.xmi:2:23: `x` is not a whole number that fits in 64 bits",
        ]
    );
}
