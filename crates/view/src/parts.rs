//! The parts of `@wokwi/elements` that a view may use.
//!
//! A view can come in a stranger's link, so it sets only the properties that are listed here.

use syntax::{Diagnostic, Name};

#[derive(Debug, PartialEq)]
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) properties: &'static [&'static str],
    /// A board is drawn large, and a module on a tile.
    pub(crate) is_board: bool,
}

const LAMPS: &[&str] = &["ledPower", "led13", "ledRX", "ledTX"];
const DIAL: &[&str] = &["value", "min", "max"];

const KINDS: &[Kind] = &[
    board("arduino-uno", LAMPS),
    board("arduino-nano", LAMPS),
    board("arduino-mega", LAMPS),
    module("buzzer", &["hasSignal"]),
    module("dht22", &[]),
    module("esp32-devkit-v1", &["ledPower", "led1"]),
    module("flame-sensor", &["ledPower", "ledSignal"]),
    module("hc-sr04", &[]),
    module("ir-receiver", &[]),
    module("lcd1602", &["text", "backlight"]),
    module("led", &["value", "brightness", "color", "lightColor"]),
    module("neopixel", &["r", "g", "b"]),
    module("photoresistor-sensor", &["ledPower", "ledDO"]),
    module("pir-motion-sensor", &[]),
    module("potentiometer", DIAL),
    module("pushbutton", &["pressed", "color"]),
    module("rgb-led", &["ledRed", "ledGreen", "ledBlue"]),
    module("servo", &["angle", "horn", "hornColor"]),
    module("slide-potentiometer", DIAL),
    module("slide-switch", &["value"]),
    module("small-sound-sensor", &["ledPower", "ledSignal"]),
    module("stepper-motor", &["angle", "arrow"]),
    module("tilt-switch", &[]),
];

const fn module(name: &'static str, properties: &'static [&'static str]) -> Kind {
    Kind {
        name,
        properties,
        is_board: false,
    }
}

const fn board(name: &'static str, properties: &'static [&'static str]) -> Kind {
    Kind {
        name,
        properties,
        is_board: true,
    }
}

impl Kind {
    pub(crate) fn named(name: &Name) -> Result<&'static Kind, Diagnostic> {
        let found = KINDS.iter().find(|kind| kind.name == name.text);
        found.ok_or_else(|| crate::parse::unknown("part", name, KINDS.iter().map(|own| own.name)))
    }
}

/// Whether a property can take a text. A colour goes into a style, where it could name an address.
pub(crate) fn takes(property: &str, text: &str) -> bool {
    property == "text"
        || text
            .chars()
            .all(|own| own.is_ascii_alphanumeric() || own == '#')
}
