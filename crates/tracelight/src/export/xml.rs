//! Indented XML 1.0, for the formats that are made of it.

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

pub(crate) struct Xml(Writer<Vec<u8>>);

/// One with no value is left out.
pub(crate) type Attribute<'a> = (&'a str, Option<&'a str>);

impl Xml {
    pub(crate) fn document(
        root: &str,
        attributes: &[Attribute<'_>],
        fill: impl FnOnce(&mut Xml),
    ) -> String {
        let mut xml = Xml(Writer::new_with_indent(Vec::new(), ' ', 2));
        xml.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        xml.nest(root, attributes, fill);
        String::from_utf8_lossy(&xml.0.into_inner()).into_owned() + "\n"
    }

    pub(crate) fn nest(
        &mut self,
        name: &str,
        attributes: &[Attribute<'_>],
        fill: impl FnOnce(&mut Xml),
    ) {
        self.write(Event::Start(tag(name, attributes)));
        fill(self);
        self.write(Event::End(BytesEnd::new(name)));
    }

    pub(crate) fn empty(&mut self, name: &str, attributes: &[Attribute<'_>]) {
        self.write(Event::Empty(tag(name, attributes)));
    }

    pub(crate) fn text(&mut self, name: &str, attributes: &[Attribute<'_>], text: &str) {
        self.nest(name, attributes, |xml| {
            xml.write(Event::Text(BytesText::new(&legal(text))))
        });
    }

    fn write(&mut self, event: Event<'_>) {
        // Writing to memory cannot fail.
        let _ = self.0.write_event(event);
    }
}

fn tag<'a>(name: &'a str, attributes: &[Attribute<'_>]) -> BytesStart<'a> {
    let mut tag = BytesStart::new(name);
    for (name, value) in attributes {
        if let Some(value) = value {
            tag.push_attribute((*name, legal(value).as_str()));
        }
    }
    tag
}

/// XML 1.0 cannot hold most control characters, even as references.
pub(crate) fn legal(text: &str) -> String {
    let is_illegal =
        |own| matches!(own, ..' ' | '\u{fffe}' | '\u{ffff}') && !"\t\n\r".contains(own);
    text.replace(is_illegal, "\u{fffd}")
}
