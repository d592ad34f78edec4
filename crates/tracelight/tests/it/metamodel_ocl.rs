//! OCL in a metamodel's annotations.

use crate::fixture::{self, assert_contains, open, refusal, tests};

const SHOP: &str = r#"--- shop.dsl
ecore = shop.emf
ale = shop.ale
--- shop.emf
@namespace(uri="http://example.org/shop", prefix="shop")
package shop;
class Cart {
  val Item[*] items;
  @"http://www.eclipse.org/emf/2002/Ecore/OCL/Pivot"(derivation="items?.price?->sum()")
  derived transient volatile attr int total;
  @"http://www.eclipse.org/emf/2002/Ecore/OCL"(body="items->select(price > least)")
  op Item[*] dearer(int least);
  @"http://www.eclipse.org/emf/2002/Ecore/OCL"(body="items@pre")
  op int exotic();
}
@"http://www.eclipse.org/emf/2002/Ecore/OCL"(priced="price > 0")
class Item { attr String name; attr int price; }
--- shop.ale
behavior shop;
open class Cart { @main @step def void pay() { self.items->first().price += self.total; } }
--- cart.tdl
test "t" { check total = 5 and dearer(2).name = Sequence{"tea"}  run  check total = 10  expect total = 10 }
--- cart.xmi
<shop:Cart xmlns:shop="http://example.org/shop">
  <items name="tea" price="5"/>
  <items name="bag"/>
</shop:Cart>"#;

#[test]
fn derived_features_and_operation_bodies_are_evaluated() {
    let workspace = open(fixture::files(SHOP));
    assert_eq!(fixture::problems(&tests(&workspace)[0]), "");
    assert_contains(
        &workspace.query("exotic()").unwrap_err().to_string(),
        "the OCL of `exotic` has errors",
    );
}

#[test]
fn a_broken_invariant_warns_in_xmi_and_stops_a_text_model() {
    let workspace = open(fixture::files(SHOP));
    let warnings: Vec<String> = workspace
        .diagnostics()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_contains(&warnings[0], "shop.emf:9:");
    assert_eq!(
        warnings[1],
        "cart.xmi:3:3: warning: Item bag breaks the invariant `priced`"
    );
    let text = workspace
        .convert(tracelight::Form::Text, "cart.xmi")
        .unwrap();
    let as_text = open(fixture::files(&format!("{SHOP}\n--- cart.xmi\n{text}")));
    assert_contains(
        &refusal(&as_text),
        ": Item bag breaks the invariant `priced`",
    );
}
