//! ATL modules and their contracts.

use std::collections::BTreeMap;

use tracelight::report::{HighlightKind, SnippetPlace};
use tracelight::{MemoryFiles, Transformation, TransformationSetup};

use super::Typed;
use crate::fixture::{self, assert_contains};

const HEAD: &str = "module M; create OUT : Site from IN : Shop; uses Texts;
-- Under ten.
helper context Shop!Item def : cheap : Boolean = self.price < 10;
helper def : all(n : Integer) : Sequence(Shop!Shelf) = Shop!Shelf.allInstances();
lazy rule Logo { from b : String to i : Site!Image (file <- b) }
abstract rule Named { from s : Shop!Named to t : Site!Node, note : Site!Text }
rule Broken { from s : Shop!Item (s. to }
";

const EXTENDED: &str = "-- Every shelf has a menu.
-- Menus
-- SRC Elements
var shelves = Shelf.allInstances;
-- TRG Elements
var menus = Menu.allInstances;
-- CHECK
shelves->forAll(s | menus->one(m | m.title = s.name H1));
-- Other
-- SRC Elements
var hidden = Item.allInstances;
-- CHECK
hidden->forAll(m | m.price > 0 H2)
";

fn open(files: MemoryFiles) -> Transformation {
    Transformation::open(files, &TransformationSetup::default())
}

fn typed(path: &str, text: &str) -> Typed {
    let mut files = BTreeMap::from_iter(tracelight::example_files("atl/shop").unwrap());
    let library = "library Texts; helper context String def : loud : String = self + '!';";
    files.insert("Texts.atl".into(), library.into());
    files.insert(path.into(), text.replace('¦', ""));
    let transformation = open(MemoryFiles::from_iter(files.clone()));
    let offset = text.find('¦').unwrap() as u32;
    let explanation = transformation.explain(path, offset);
    let completions = transformation.completions(path, offset);
    Typed::new(completions, explanation, |file| {
        Some(files.get(file)?.as_str())
    })
}

fn atl(text: &str) -> Typed {
    typed("shop2site.atl", &format!("{HEAD}{text}"))
}

fn extended(text: &str) -> Typed {
    typed("contracts.ocl", &format!("{EXTENDED}{text}"))
}

#[test]
fn modules_and_contracts_are_coloured() {
    use HighlightKind::*;
    let module = "lazy rule A { from s : b!c to t : D!E (\"do\" <- s.rule + 'x', f <- #g -- h";
    let contracts = "-- A b.\n-- A\n-- CHECK\nnot B.c H1";
    for (path, text, kind, expected) in [
        ("a.atl", module, Keyword, "lazy rule from to"),
        ("a.atl", module, Type, "A b c D E"),
        ("a.atl", module, Property, "\"do\" f g"),
        ("a.atl", module, String, "'x'"),
        ("a.ocl", contracts, Keyword, "-- CHECK not"),
        ("a.ocl", contracts, Property, "-- A H1"),
        ("a.ocl", contracts, Comment, "-- A b."),
    ] {
        let highlights = open(MemoryFiles::from_iter([(path, text)])).highlights(path);
        let words = highlights.iter().filter(|own| own.kind == kind);
        let words: Vec<_> =
            (words.map(|own| &text[own.start as usize..own.end as usize])).collect();
        assert_eq!(words.join(" "), expected);
    }
    let shop = open(fixture::example("atl/shop"));
    assert!(!shop.highlights(&shop.inputs().pop().unwrap()).is_empty());
    assert_eq!(
        shop.reference()[1].snippets[0].place,
        SnippetPlace::Contracts
    );
}

#[test]
fn a_rule_offers_what_its_parts_allow() {
    typed("shop2site.atl", "¦").offers("module", "rule");
    typed("shop2site.atl", "module M; create OUT : ¦").offers("Site Shop", "");
    atl("¦").offers("rule helper lazy", "from");
    atl("rule A { ¦").offers("from to do", "helper");
    atl("rule A extends ¦").offers("Named Logo", "A cheap");
    atl("rule A { from s : Shop!¦").offers("Item Shelf", "Page");
    let head = "rule A { from s : Shop!Item to t :";
    assert!(
        atl(&format!("{head} ¦"))
            .usual()
            .starts_with("Site Site!Node")
    );
    let page = |rest: &str| atl(&format!("{head} Site!Page ({rest}"));
    assert_eq!(
        page("title <- s.name, ¦) }").usual(),
        "title style texts logo links"
    );
    assert_eq!(page("style <- #¦").usual(), "plain bold");
    assert_eq!(page("title <- ¦").usual(), "t s thisModule");
    assert_eq!(page("logo <- thisModule.¦").usual(), "all Logo resolveTemp");
    page("title <- s.name) do { ¦").offers("for if t", "");
}

#[test]
fn an_expression_of_a_module_offers_by_type() {
    atl("rule A { from s : Shop!Item (s.¦").offers("price cheap oclIsKindOf", "title all Logo");
    atl("rule A { from s : Shop!Item (s.name.¦").offers("loud toUpper", "cheap");
    atl("rule A extends Named { from s : Shop!Shelf to t : Site!Menu (title <- note.¦")
        .offers("body", "title");
    let helper = |body: &str| {
        atl(&format!(
            "helper context Shop!Shelf def : a(k : Shop!Item) : Boolean = {body}"
        ))
    };
    helper("self.items->¦").offers("select size", "price");
    helper("thisModule.all(1)->exists(x | x.items->exists(y | y.¦").offers("brand cheap", "items");
    assert_eq!(
        helper("let z : Integer = 1 in if z = ¦").usual(),
        "z k thisModule self"
    );
    atl("rule A() { do { for (x in Shop!Item.allInstances()) { if (x.cheap) { x.¦")
        .offers("price", "items");
    atl("rule A { from s : Shop!Item using { u : Shop!Shelf = s.shelf; } to t : Site!Page (title <- u.¦")
        .offers("items", "price");
    typed(
        "Texts.atl",
        "library Texts; helper context Shop!Item def : a : Real = self.¦",
    )
    .offers("price a", "");
}

#[test]
fn a_word_of_a_module_leads_to_its_definition() {
    let rule = |rest: &str| {
        atl(&format!(
            "rule A extends Named {{ from s : Shop!Item {rest}"
        ))
        .hover()
    };
    assert_eq!(
        rule("(s.che¦ap) }"),
        "cheap: Boolean | A helper of `Item`. | Under ten. | shop2site.atl:3 cheap"
    );
    assert_contains(&rule("(s.name.replace¦All("), "one character");
    assert_contains(&rule("(s.name.lo¦ud"), "Texts.atl:1 loud");
    assert_contains(&rule("(s.pri¦ce > 1"), "Shop.emf:18 price");
    assert_contains(
        &rule("(¦s.price"),
        "A source element that holds one `Item`. |  | shop2site.atl:8 s",
    );
    assert_contains(&rule("to t : Site!Pa¦ge"), "Site.emf:19 Page");
    assert_contains(&rule("t¦o t : Site!Page"), "The target elements");
    assert_contains(&rule("to t : Site!Page (lo¦go <- 1)"), "Site.emf:22 logo");
    assert_contains(
        &rule("to t : Site!Page (logo <- thisModule.Lo¦go('a'))"),
        "A lazy rule from `String` to `Image`.",
    );
    assert_contains(
        &rule("(s.related->exists(r |\n¦r.cheap)"),
        "one `Item`. |  | shop2site.atl:8 r",
    );
    assert_contains(
        &atl("rule A extends Na¦med {").hover(),
        "shop2site.atl:6 Named",
    );
}

#[test]
fn a_plain_contract_offers_the_classes_of_both_sides() {
    let plain = |text: &str| typed("contracts.ocl", text);
    plain("¦").offers("SrcItem TrgPage", "SrcPage self");
    plain("1 = 1\n¦").offers("SrcItem", "and");
    plain("1 = 1 ¦").offers("and", "SrcItem");
    plain("broken(((1)\nSrcItem.allInstances()->forAll(i |\n  i.¦").offers("price", "title");
    plain("TrgPage.allInstances()->forAll(p | p.style = Style::¦").offers("bold", "true");
    assert_contains(
        &plain("TrgPa¦ge.allInstances()").hover(),
        "TrgPage: target class",
    );
    typed(
        "inputs/a.xmi",
        "<shop:Catalogue xmlns:shop='urn:tracelight:shop'><¦",
    )
    .offers("shelves", "");
}

#[test]
fn an_extended_contract_sees_what_it_depends_on() {
    extended("-- A depends on ¦").offers("Menus Other", "A");
    extended("-- A\n-- CHECK extends Menus.¦").offers("H1", "H2");
    extended("-- A depends on Menus\n-- CHECK\n¦").offers("shelves menus Item", "hidden");
    extended("-- A depends on Menus\n-- SRC Elements\nvar all = shelves.items.¦")
        .offers("price", "title");
    extended("-- A\n-- SRC Elements\nvar a = 1;\n¦").offers("var", "a");
    extended("-- A\n-- SRC Elements\nvar a = 1;\n-- CHECK\n¦").offers("a", "var");
    let fragment = |text: &str| extended(&format!("-- A\n-- CHECK extends Menus.H1\nand {text}"));
    fragment("m.¦").offers("pages", "price");
    assert_contains(
        &fragment("¦m.title").hover(),
        "one `Menu`. |  | contracts.ocl:8 m",
    );
    assert_contains(&fragment("shel¦ves").hover(), "contracts.ocl:4 shelves");
    assert_eq!(
        extended("-- A depends on Me¦nus").hover(),
        "Menus:  | A contract. It can be extended at `H1`. | Every shelf has a menu. | contracts.ocl:2 Menus"
    );
}

#[test]
fn no_place_in_a_cut_file_is_a_problem() {
    let module = "module M; create O : Site from I : Shop; helper def : é(a : Set(";
    let rule = "rule A extends A { from s : Shop!Item (s.\"é\") to t : distinct B foreach (x in s) (a <- #";
    let contract = "-- A depends on A\n-- SRC\nvar é = ;\n-- CHECK extends A.H1\n1 H1";
    for (path, text) in [("a.atl", module), ("a.atl", rule), ("a.ocl", contract)] {
        let mut answers = 0;
        for (end, _) in text.char_indices() {
            let cut = open(MemoryFiles::from_iter([(path, &text[..end])]));
            answers += usize::from(cut.completions(path, end as u32).is_some());
            cut.explain(path, end as u32);
        }
        assert!(answers > text.len() / 2);
    }
}
