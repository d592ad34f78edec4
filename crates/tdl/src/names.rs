//! The names that TDL's library fixes, and the `_` that frees a name which is taken.

pub(crate) const COMMAND_TYPE: &str = "modelExecutionCommand";
pub(crate) const RUN: &str = "runModel";
pub(crate) const RUN_ASYNCHRONOUSLY: &str = "runModelAsynchronous";
pub(crate) const STOP: &str = "stopModelExecution";
pub(crate) const RESET: &str = "resetModel";
pub(crate) const GET_STATE: &str = "getModelState";
pub(crate) const COMMANDS: [&str; 5] = [RUN, RUN_ASYNCHRONOUSLY, STOP, RESET, GET_STATE];

pub(crate) const QUERY_TYPE: &str = "OCL";
pub(crate) const QUERY: &str = "oclQuery";

/// The short form's name for the model's root.
pub(crate) const ROOT: &str = "self";

/// Annotations that carry what a short test says beyond standard TDL.
pub(crate) const TITLE: &str = "TestTitle";
pub(crate) const IGNORES_LEFT_OVERS: &str = "IgnoresLeftOverEvents";

/// The gates of the library's components, under their present names and their older ones.
pub(crate) const GATES: &[&str] = &[
    "genericGate",
    "oclGate",
    "reactiveGate",
    "genericTestGate",
    "genericMUTGate",
    "oclTestGate",
    "oclMUTGate",
    "dslSpecificTestGate",
    "dslSpecificMUTGate",
];

/// The keywords of TDLan2, most of which no suite here uses, but Eclipse's editor reserves.
const RESERVED: &str = "Action Annotation Collection Component Configuration Constraint Description \
    Exception Function Gate Implementation Import In Map Message Note Objective Out Package \
    Predefined Procedure SUT Signature Test Tester Time Type Use accepts action all alternatively \
    and argument as assert assigned bind bindings break calls component configuration connect \
    constraints containing create default description else every execute extends first for from \
    gate having if in instance interrupt is it label last mapped mod name new not objectives of \
    omit on optional optionally or otherwise out parallel parameter perform previous quiet repeat \
    responds response returned returns run sends set size start stop terminate test time timer \
    times to triggers type uses variable verdict waits where with xor";

/// A name as TDL can spell it: with `_` in front while it is reserved or `taken`.
pub(crate) fn escape(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let mut escaped: String = name
        .chars()
        .map(|c| if c.is_alphanumeric() { c } else { '_' })
        .collect();
    while !syntax::is_name(&escaped)
        || taken(&escaped)
        || RESERVED.split(' ').any(|word| word == escaped)
    {
        if !syntax::is_name(&format!("_{escaped}")) {
            escaped.retain(|character| character.is_ascii_alphanumeric());
        }
        escaped.insert(0, '_');
    }
    escaped
}

/// What a written name may stand for: itself, and then itself with each leading `_` taken off.
pub(crate) fn readings(written: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(written), |name| name.strip_prefix('_'))
}
