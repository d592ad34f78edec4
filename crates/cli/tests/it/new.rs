//! `new language` and `new --from`.

use crate::lab::{Lab, has};

const SHOP: &str = "@namespace(uri=\"urn:shop\", prefix=\"shop\") package shop;
import \"../base/items.emf\";
class Shop { val items.Item[*] items; }";

fn shop() -> Lab {
    let model = "<shop:Shop xmlns:shop='urn:shop'><items/></shop:Shop>";
    Lab::empty()
        .with("work/shop/shop.emf", SHOP)
        .with("work/shop/corner.xmi", model)
        .with("work/shop/notes.txt", "not needed")
        .with(
            "work/base/items.emf",
            "package items; class Item { attr int price; }",
        )
}

#[test]
fn the_template_is_tested_and_drawn_at_once() {
    let lab = Lab::empty();
    has(
        &lab.run("new language lab", 0).out,
        &["Next: tracelight test lab"],
    );
    has(&lab.run("test lab", 0).out, &["5 passed"]);
    has(&lab.run("diagram lab", 0).out, &["<svg", "Treasury"]);
}

#[test]
fn a_metamodel_is_copied_with_what_it_needs() {
    let lab = shop();
    has(
        &lab.run("new --from work/shop/shop.emf lab", 0).out,
        &["Next: tracelight check lab"],
    );
    assert!(lab.path("lab/shop/corner.xmi").exists() && !lab.path("lab/shop/notes.txt").exists());
    std::fs::remove_dir_all(lab.path("work")).unwrap();
    has(&lab.run("check lab", 0).err, &["no operation is a `@step`"]);
    has(&lab.run("test lab", 0).out, &["1 passed"]);
}

#[test]
fn a_metamodel_in_the_folder_stays_and_a_second_try_writes_nothing() {
    let lab = shop();
    lab.run("new --from work/shop/shop.emf work", 0);
    lab.run("test work", 0);
    let again = lab.run("new --from work/shop/shop.emf work", 2);
    has(&again.err, &["tracelight.json` is already there"]);
    assert!(!lab.path("work/shop-2.dsl").exists());
}

#[test]
fn a_bad_metamodel_is_shown_at_its_line() {
    let lab = Lab::empty().with("a/m.emf", "package m;\nclass A extends Nothing {}");
    has(
        &lab.run("new --from a/m.emf lab", 2).err,
        &["m.emf:2", "class A extends Nothing"],
    );
    has(&lab.run("new --from a/n.emf lab", 2).err, &["n.emf"]);
    lab.run("new --from a/m.emf fsm/turnstile lab", 2);
    assert!(!lab.path("lab").exists());
}
