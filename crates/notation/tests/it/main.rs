//! Tests of grammars, reading and printing, on small languages of their own.

#![allow(clippy::unwrap_used, clippy::panic)]

mod grammars;
mod linking;
mod printing;
mod reading;
mod round_trip;

use std::sync::Arc;

use model::{ElementId, Metamodel, Model};
use syntax::{Diagnostic, MemoryFiles, Sources};
use tracelight_notation::{Grammar, Scopes};

const MACHINES: &str = r#"
@namespace(uri="http://example.org/machines", prefix="machines")
package machines;
class FSM {
  attr String name;
  val State[*]#owningFSM ownedStates;
  ref State[1] initialState;
  ref State finalState;
  ref State currentState;
  attr String unprocessedString;
}
class State {
  attr String name;
  val Transition[*]#source outgoingTransitions;
  ref Transition[*]#target incomingTransitions;
  ref FSM[1]#ownedStates owningFSM;
}
class Transition {
  attr String name;
  attr String input;
  attr String output;
  ref State[1]#outgoingTransitions source;
  ref State[1]#incomingTransitions target;
}
"#;

const MACHINES_GRAMMAR: &str = include_str!("../../../../languages/fsm/fsm.grammar");

const SCRIPTS: &str = r#"
@namespace(uri="http://example.org/scripts", prefix="scripts")
package scripts;
class Script { val Statement[*] statements; attr String[*] tags; attr double version; }
abstract class Statement {}
class Record extends Statement {
  attr String name;
  attr boolean open;
  attr Mood mood;
  val Variable[*] fields;
  ref Record base;
  ref Record[*]#admirers friends;
  ref Record[*]#friends admirers;
  ref Record#rival rivalOf;
  ref Record#rivalOf rival;
}
class Variable extends Statement { attr String name; ref Record type; val Expression value; }
class Sensor extends Statement { attr String name; attr Integer pin = 7; }
class Block extends Statement { val Statement[*] statements; }
class If extends Statement { val Expression condition; val Statement yes; val Statement no; }
class Print extends Statement { val Expression[*] values; }
abstract class Expression {}
class Binary extends Expression {
  val Expression left;
  attr Operator operator;
  val Expression right;
}
class Negation extends Expression { val Expression operand; }
class Number extends Expression { attr int value; }
class Read extends Expression { ref Variable variable; }
class Sample extends Expression { ref Sensor sensor; }
class Select extends Expression { val Expression receiver; ref Variable field; }
class Unwritten extends Expression { attr String note; }
enum Operator { plus; minus; times; }
enum Mood { calm; eager; shy; }
"#;

const SCRIPTS_GRAMMAR: &str = r#"
reserved 'if' 'else' 'print';
Script: ('version' version=REAL ';')? ('tags' tags+=DOTTED (',' tags+=DOTTED)* ';')?
  statements+=Statement*;
Statement:
  Record | Variable | Block
  | {Sensor} 'sensor' name=ID ('at' pin=INT)? ';'
  | {If} 'if' '(' condition=Sum ')' yes=Statement (<space> 'else' no=Statement)?
  | {Print} 'print' values+=Sum (',' values+=Sum)* ';'
  | 'goto' ID error "there is no `goto` in scripts";
Record: {mood=eager} (open?='open' | mood=Mood)* 'record' name=NAME ('extends' base=[Record])?
  Friends? '{' fields+=Variable* '}';
fragment Friends: 'likes' friends+=[Record] (',' friends+=[Record])*;
enum Mood: calm | shy='very shy';
Variable: 'var' name=NAME (':' type=[Record])? ('=' value=Sum)? ';';
Block: '{' statements+=Statement* '}';
Sum returns Expression: Product ({Binary.left=current} operator=Sign right=Product)*;
enum Sign returns Operator: plus='+' | minus='-';
Product returns Expression: Unary ({Binary.left=current} '*' {operator=times} right=Unary)*;
Unary returns Expression:
  Atom ({Select.receiver=current} '.' field=[Variable|ID])* | {Negation} '-' <glue> operand=Unary;
Atom returns Expression:
  '(' Sum ')' | {Number} value=INT | {Read} variable=[Variable?|ID] | {Sample} sensor=[Sensor|ID];
"#;

struct Language {
    sources: Sources,
    metamodel: Arc<Metamodel>,
    grammar: Grammar,
}

impl Language {
    fn machines() -> Language {
        Language::derived(MACHINES).with(MACHINES_GRAMMAR).unwrap()
    }

    fn scripts() -> Language {
        Language::derived(SCRIPTS).with(SCRIPTS_GRAMMAR).unwrap()
    }

    fn derived(emfatic: &str) -> Language {
        let mut sources = Sources::new(Arc::new(MemoryFiles::default()));
        let file = sources.add("language.emf", emfatic);
        let (declarations, _) = model::read_metamodel(&mut sources, &[file]).unwrap();
        let metamodel = Arc::new(Metamodel::new(declarations).unwrap());
        Language {
            grammar: Grammar::derive(&metamodel),
            sources,
            metamodel,
        }
    }

    fn with(mut self, grammar: &str) -> Result<Language, Vec<String>> {
        let file = self.sources.add("g", grammar);
        match Grammar::parse(&self.sources, file, &self.metamodel) {
            Ok(grammar) => Ok(Language { grammar, ..self }),
            Err(errors) => Err(self.describe(&errors)),
        }
    }

    fn read_in(&mut self, text: &str, scopes: &mut dyn Scopes) -> Result<Model, Vec<String>> {
        let file = self.sources.add("m", text);
        let result = self.grammar.read(&mut self.sources, file, scopes);
        result.map_err(|errors| self.describe(&errors))
    }

    fn read(&mut self, text: &str) -> Model {
        self.read_in(text, &mut ()).unwrap()
    }

    fn errors(&mut self, text: &str) -> Vec<String> {
        self.read_in(text, &mut ()).err().unwrap_or_default()
    }

    /// The model's text, which is checked to read back as the same model.
    fn print_in(&mut self, model: &mut Model, scopes: &mut dyn Scopes) -> String {
        let text = self.grammar.print(model, &self.sources, scopes).unwrap();
        let twin = self.read_in(&text, scopes).unwrap();
        assert_eq!(model::difference(model, &twin), None, "{text}");
        text
    }

    fn reprint(&mut self, text: &str) -> String {
        let mut model = self.read(text);
        self.print_in(&mut model, &mut ())
    }

    fn describe(&self, errors: &[Diagnostic]) -> Vec<String> {
        errors
            .iter()
            .map(|error| self.sources.describe(error))
            .collect()
    }
}

fn instances(model: &Model, class: &str) -> Vec<ElementId> {
    let class = model.store.metamodel().class(class).unwrap();
    model.store.instances(class).collect()
}

fn feature(model: &Model, element: ElementId, name: &str) -> model::FeatureId {
    let class = model.store.class(element);
    model.store.metamodel().feature(class, name).unwrap()
}

/// A feature's values, with elements as their fragments.
fn shown(model: &Model, element: ElementId, name: &str) -> String {
    let values = model.store.values(element, feature(model, element, name));
    let each = values.iter().map(|&value| match value.element() {
        Some(target) => model.fragment(target).unwrap(),
        None => model.store.show(value),
    });
    each.collect::<Vec<_>>().join(" ")
}
