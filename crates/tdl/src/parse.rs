//! From a suite's text to its syntax tree.

mod data;
mod short;
mod standard;

use language::Interface;
use script::Dialect;
use syntax::{Diagnostic, FileId, Lexicon, Parsed, Parser};

use crate::ast::Package;

const KEYWORDS: &str = "Package Import all from Annotation Type extends with of type Gate accepts \
    Component having gate Test Configuration Description uses configuration create Tester SUT \
    connect to sends component waits for test on and or xor not implies if then else endif let in \
    true false null self";

/// The tokens are those of OCL, which `check` embeds.
pub fn lexicon() -> Lexicon<'static> {
    Dialect::Ocl.lexicon()
}

/// Whether an editor should show a word as a keyword.
pub fn is_keyword(word: &str, interface: &Interface) -> bool {
    KEYWORDS.split(' ').any(|own| own == word)
        || short::statements(interface).any(|own| own == word)
}

/// A file is one package. In the short form, the `Package` around it is left out.
pub(crate) fn package(
    file: FileId,
    text: &str,
    interface: &Interface,
) -> Result<Package, Vec<Diagnostic>> {
    let mut parser = Parser::new(file, text, &lexicon());
    let package = contents(&mut parser, interface);
    parser.finish(package)
}

/// The name of a file's package, found without parsing the rest.
pub(crate) fn package_name(text: &str) -> Option<&str> {
    let lexicon = lexicon();
    let tokens =
        syntax::tokenize(text, &lexicon).filter(|token| token.kind != syntax::TokenKind::Comment);
    let words: Vec<&str> = tokens
        .take(2)
        .map(|token| &text[token.start as usize..token.end as usize])
        .collect();
    (words.first() == Some(&"Package")).then(|| words.get(1).copied())?
}

fn contents(parser: &mut Parser<'_>, interface: &Interface) -> Parsed<Package> {
    let mut package = Package::default();
    if parser.eat("Package") {
        package.name = Some(parser.name("the package's name")?);
        parser.expect("{")?;
    }
    let mut declarations = 0;
    let mut is_closed = false;
    loop {
        is_closed = is_closed || package.name.is_some() && parser.eat("}");
        // Short tests may follow the package, so that one can be added at the end of any suite.
        if parser.at_end() || is_closed && !short::at_test(parser) {
            break;
        }
        let counts = !parser.at("Import");
        parser.recover(
            |parser| matches!(parser.peek(), "test" | "Test" | "Type"),
            |parser| {
                if short::at_test(parser) {
                    package
                        .tests
                        .push(short::test(parser, declarations, interface)?);
                    return Ok(());
                }
                standard::element(parser, declarations, &mut package)
            },
        );
        declarations += usize::from(counts);
    }
    if package.name.is_some() && !is_closed {
        parser.expect("}")?;
    }
    Ok(package)
}
