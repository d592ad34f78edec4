//! Metamodels in Ecore XMI.

use tracelight_model::{Primitive, Type};

use crate::fixture::{define, features, load, metamodel, values};

const NAMESPACES: &str = "xmlns:xmi='http://www.omg.org/XMI' \
    xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' \
    xmlns:ecore='http://www.eclipse.org/emf/2002/Ecore'";

/// Spells out `<class`, `<attr`, `<ref` and `E#`, which would bury what each test is about.
fn expand(short: &str) -> String {
    [
        ("<class", "<eClassifiers xsi:type='ecore:EClass'"),
        ("<type", "<eClassifiers xsi:type='ecore:EDataType'"),
        ("</class", "</eClassifiers"),
        ("<attr", "<eStructuralFeatures xsi:type='ecore:EAttribute'"),
        ("<ref", "<eStructuralFeatures xsi:type='ecore:EReference'"),
        ("</feature", "</eStructuralFeatures"),
        ("E#", "http://www.eclipse.org/emf/2002/Ecore#"),
    ]
    .iter()
    .fold(short.to_owned(), |text, (short, long)| {
        text.replace(short, long)
    })
}

fn package(name: &str, contents: &str) -> String {
    let top = format!("<ecore:EPackage {NAMESPACES} name='{name}' nsURI='urn:{name}'>");
    expand(&format!("{top}\n{contents}</ecore:EPackage>"))
}

/// The messages without their columns, which count the expanded text.
fn by_line(messages: Vec<String>) -> Vec<String> {
    let cut = |message: &String| {
        let parts: Vec<&str> = message.splitn(4, ':').collect();
        format!("{}:{}", parts[1], parts[3])
    };
    messages.iter().map(cut).collect()
}

#[test]
fn ecore_s_types_are_known_by_any_of_their_uris() {
    let text = package(
        "p",
        "<class name='A' eSuperTypes='E#//EObject'>
           <attr name='a' eType='ecore:EDataType ../../org.eclipse.emf.ecore/model/Ecore.ecore#//EBoolean'/>
           <attr name='b' eType='platform:/plugin/org.eclipse.emf.ecore/model/Ecore.ecore#//EDate'/>
           <attr name='c'><eType xsi:type='ecore:EDataType' href='E#//EInt'/></feature>
           <attr name='d' eType='http://www.eclipse.org/emf/2003/XMLType#//Double' upperBound='-2'/>
           <ref name='e' eType='ecore:EClass E#//EObject' lowerBound='1' upperBound='-1'/>
         </class>",
    );
    let metamodel = metamodel(&[("p.ecore", &text)]);
    assert_eq!(
        features(&metamodel, "A"),
        [
            "a: EBoolean",
            "b: EDate",
            "c: EInt",
            "d: EDouble",
            "e: EObject[1..*]"
        ]
    );
    assert_eq!(metamodel.classes.len(), 1);
}

#[test]
fn ecore_s_classes_can_be_extended_and_contained() {
    let text = package(
        "p",
        "<class name='A' eSuperTypes='E#//ENamedElement'>
           <ref name='map' eType='E#//EStringToStringMapEntry' containment='true' upperBound='-1'/>
         </class>",
    );
    let model =
        "<p:A xmlns:p='urn:p' name='a'><eAnnotations source='s'/><map key='k' value='v'/></p:A>";
    let (model, _) = load(&metamodel(&[("p.ecore", &text)]), &[("a.xmi", model)]).unwrap();
    assert_eq!(values(&model, "a.map"), ["EStringToStringMapEntry"]);
    assert_eq!(values(&model, "a.eAnnotations"), ["EAnnotation"]);
}

#[test]
fn a_metamodel_may_span_files_and_packages() {
    let main = package(
        "main",
        "<class name='A' eSuperTypes='../lib/my%20base.ecore#//Base #//sub/Inner urn:near#//Near'>
           <ref name='parts' eType='platform:/resource/lib/my%20base.ecore#_base' containment='true'
                upperBound='-1' eOpposite='urn:base#//Base/whole'/>
           <ref name='odd' eType='#//@eSubpackages.0/@eClassifiers.1'/>
           <ref name='same' eType='#//sub/Two Words'/>
         </class>
         <eSubpackages name='sub' nsURI='urn:sub'>
           <class name='Inner'><ref name='inner' eType='urn:sub#//Inner'/></class>
           <class><name>Two Words</name></class>
         </eSubpackages>",
    );
    let base = package(
        "base",
        "<class name='Base' xmi:id='_base'><ref name='whole' eType='../main/main.ecore#//A'/></class>",
    );
    let metamodel = metamodel(&[
        ("main/main.ecore", &main),
        ("lib/my base.ecore", &base),
        (
            "main/x.emf",
            "@namespace(uri='urn:near') package near; class Near { attr String name; }",
        ),
    ]);
    assert_eq!(metamodel.name(), "main");
    assert_eq!(
        features(&metamodel, "A"),
        [
            "whole: A#parts",
            "inner: Inner",
            "name: EString",
            "parts: Base[0..*]#whole",
            "odd: Two Words",
            "same: Two Words",
        ]
    );
    let model = "<A xmlns='urn:main' name='a'><parts/></A>";
    let (model, _) = load(&metamodel, &[("a.xmi", model)]).unwrap();
    assert_eq!(values(&model, "a.parts"), ["Base"]);
}

#[test]
fn data_types_go_by_their_java_class_or_else_their_name() {
    let text = expand(&format!(
        "<xmi:XMI {NAMESPACES}><ecore:EPackage name='Families'><class name='Member'>
           <attr name='a' eType='/1/String'/><attr name='b' eType='/1/Integer'/>
           <attr name='c' eType='#/1/Boolean'/><attr name='d' eType='/1/Count'/>
           <attr name='e' eType='/1/Weight'/><attr name='f' eType='/1/Colour'/>
         </class></ecore:EPackage>
         <ecore:EPackage name='PrimitiveTypes'>
           <type name='String'/><type name='Integer'/><type name='Boolean'/>
           <type name='Count' instanceClassName='int'/>
           <type name='Weight' instanceClassName='java.lang.Double'/>
           <type name='Colour' instanceClassName='java.awt.Color'/>
         </ecore:EPackage></xmi:XMI>"
    ));
    let metamodel = metamodel(&[("f.ecore", &text)]);
    let held = metamodel
        .features
        .iter()
        .filter_map(|feature| match feature.ty {
            Type::Data(id) => Some((metamodel[id].primitive, metamodel[id].nullable)),
            _ => None,
        });
    use Primitive::{Boolean, Integer, Real, Text};
    assert_eq!(
        held.collect::<Vec<_>>(),
        [
            (Text, true),
            (Integer, true),
            (Boolean, false),
            (Integer, false),
            (Real, true),
            (Text, true)
        ]
    );
}

#[test]
fn generic_types_are_erased() {
    let text = package(
        "p",
        "<class name='Box'>
           <eTypeParameters name='T'><eBounds eClassifier='#//Thing'/></eTypeParameters>
           <eOperations name='map' upperBound='-1'>
             <eGenericType eTypeParameter='#//Box/map/R'/><eTypeParameters name='R'/>
             <eParameters name='from'><eGenericType eTypeParameter='#//Box/T'/></eParameters>
           </eOperations>
           <ref name='item'><eGenericType eTypeParameter='#//Box/T'/></feature>
           <attr name='list'><eGenericType eClassifier='ecore:EDataType E#//EEList'>
             <eTypeArguments eClassifier='E#//EString'/></eGenericType></feature>
         </class>
         <class name='Thing'><eGenericSuperTypes eClassifier='#//Box'>
           <eTypeArguments eClassifier='#//Thing'/></eGenericSuperTypes></class>",
    );
    let metamodel = metamodel(&[("p.ecore", &text)]);
    assert_eq!(
        features(&metamodel, "Thing"),
        ["item: Thing", "list: EEList"]
    );
    let map = &metamodel.classes[0].operations[0];
    let types = [map.result, map.parameters[0].ty].map(|ty| metamodel.type_name(ty.unwrap()));
    assert_eq!((types, map.many), (["EJavaObject", "Thing"], true));
}

#[test]
fn enums_and_annotations_are_kept() {
    let text = package(
        "p",
        "<eClassifiers xsi:type='ecore:EEnum' name='Op'>
           <eLiterals name='ADD' literal='+'/><eLiterals name='NEG' value='4'/></class>
         <class name='A' interface='true'>
           <eAnnotations source='ocl'><details key='rule' value='self.n = 1'/></eAnnotations>
           <attr name='n' eType='#//Op'><eAnnotations source='aspect'/></feature>
         </class>",
    );
    let metamodel = metamodel(&[("p.ecore", &text)]);
    let literals = metamodel.literals.iter().map(|own| (&*own.text, own.value));
    assert!(literals.eq([("+", 0), ("NEG", 4)]));
    let class = &metamodel.classes[0];
    assert!(class.is_abstract && !class.dynamic && metamodel.features[0].dynamic);
    assert_eq!(
        &text[class.annotations[0].details[0].1.span.range()],
        "self.n = 1"
    );
}

#[test]
fn what_eclipse_would_open_loads_with_warnings() {
    let text = package(
        "p",
        "<class name='A'>
           <attr name='group' eType='E#//EFeatureMapEntry' upperBound='-1'/>
           <attr name='untyped'/>
           <ref name='a' eType='#//A' containmnet='true'/>
           <ref name='b' eType='#//A' containment='true' eOpposite='#//A/b'/>
           <attr name='n' eType='E#//EInt' defaultValueLiteral='none'/>
           <eOperations name='run' eType='gone.ecore#//B'/>
         </class>",
    );
    assert_eq!(
        by_line(define(&[("p.ecore", &text)]).unwrap().1),
        [
            "3: warning: `group` is a feature map, which is not supported \
             (it stays empty, and each feature that it groups holds its own values)",
            "4: warning: `untyped` has no type, so it can hold anything",
            "5: warning: `EReference` has no feature `containmnet`, so this is left out \
             (did you mean `containment`?)",
            "6: warning: `b` cannot have the opposite `b`: both ends are containments \
             (it is read as having no opposite)",
            "7: warning: bad default for `n`: `none` is not a whole number that fits in 64 bits \
             (it is read as having no default)",
            "8: warning: there is no file `gone.ecore`",
        ]
    );
}

#[test]
fn mistakes_are_errors_at_their_lines() {
    let errors = |contents| {
        by_line(
            define(&[("p.ecore", &package("p", contents))])
                .err()
                .unwrap(),
        )
    };
    let links = "<class name='State' eSuperTypes='#//Stat'>
        <attr name='a' eType='E#//EStrign'/>
        <ref name='b' eType='http://a.example/m#//B'/>
        <ref name='c' eType='http://a.example/m#//C'/>
        <ref name='d' eType='#//State' eOpposite='#//State'/></class>";
    assert_eq!(
        errors(links),
        [
            "2: `#//Stat` does not exist (did you mean `State`?)",
            "3: Ecore has no type `EStrign` (did you mean `EString`?)",
            "4: no metamodel has the namespace `http://a.example/m` \
             (put its `.ecore` or `.emf` file beside this one)",
            "6: `#//State` is not a reference",
        ]
    );
    let declarations = "<eClassifiers xsi:type='ecore:EClas' name='A'/>
        <class abstract='true'/>
        <class name='B' eSuperTypes='#//A'><attr name='n' upperBound='*'/></class>";
    assert_eq!(
        errors(declarations),
        [
            "2: expected `ecore:EClass` or `ecore:EEnum` or `ecore:EDataType`, found `EClas` \
             (did you mean `EClass`?)",
            "3: this declaration needs a `name`",
            "4: `*` is not a whole number",
        ]
    );
    assert_eq!(
        define(&[("p.ecore", "<Town xmlns='urn:town'/>")])
            .err()
            .unwrap(),
        ["p.ecore:1:1: expected an Ecore `EPackage`, found `Town` (this is a model of `urn:town`)"]
    );
}

#[test]
fn of_two_features_with_one_name_the_first_counts() {
    let text = package(
        "p",
        "<class name='A'><attr name='name' eType='E#//EString'/></class>
         <class name='B' eSuperTypes='#//A'><attr name='name' eType='E#//EInt'/></class>",
    );
    let (metamodel, warnings) = define(&[("p.ecore", &text)]).unwrap();
    assert_eq!(
        by_line(warnings),
        ["3: warning: `B` has two features named `name` (the name means the other one)"]
    );
    let files = [("b.xmi", "<B xmlns='urn:p' name='b'/>")];
    let (model, _) = load(&metamodel.into(), &files).unwrap();
    assert_eq!(values(&model, "b.name"), ["b"]);
}
