//! Changes one setting in a manifest.

use indexmap::IndexMap;
use serde_json::{Map, Value};

/// `key` is a field, or `field.name` for an entry of one. `Value::Null` removes it. The other
/// settings stay in their order, whether this release knows them or not.
pub fn with_setting(manifest: &str, key: &str, value: Value) -> serde_json::Result<String> {
    let mut settings: IndexMap<String, Value> =
        serde_json::from_str(manifest.trim_start_matches('\u{feff}'))?;
    let (field, value) = match key.split_once('.') {
        None => (key, value),
        Some((field, name)) => {
            let entries = settings.get(field).and_then(Value::as_object);
            let mut entries: Map<_, _> = entries.cloned().unwrap_or_default();
            entries.insert(name.into(), value);
            entries.retain(|_, own| !own.is_null());
            (field, Some(entries).filter(|own| !own.is_empty()).into())
        }
    };
    settings.insert(field.into(), value);
    settings.retain(|_, own| !own.is_null());
    Ok(serde_json::to_string_pretty(&settings)? + "\n")
}
