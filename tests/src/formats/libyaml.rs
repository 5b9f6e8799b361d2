//! A second YAML reader, which shares no code with ours: libyaml's parser, and the patterns of the
//! YAML 1.1 and 1.2 specifications. It fails on any bare scalar that the two read differently.

use std::sync::LazyLock;

use libyaml_safer::{EventData, Parser, ScalarStyle};
use regex_lite::Regex;
use tropopause::{Data, Map, Value, json};

static DECIMAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^-?(0|[1-9][0-9]*)(\.[0-9]+)?$").unwrap());

static NOT_A_STRING: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"|~|<<|=|(?i:null|y|n|yes|no|on|off|true|false)",
        r"[-+]?0[box][0-9a-fA-F_]+",
        r"[-+]?[0-9_]+(:[0-5]?[0-9])*(\.[0-9_]*)?([eE][-+]?[0-9]+)?",
        r"[-+]?\.([0-9_]*([eE][-+]?[0-9]+)?|(?i:inf|nan))",
        r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([Tt ].*)?",
    ];
    Regex::new(&format!("^({})$", patterns.join("|"))).unwrap()
});

pub fn read(text: &str) -> Value {
    let mut parser = Parser::new();
    parser.set_input(text.as_bytes());
    let mut events = parser.map(|event| event.unwrap_or_else(|e| panic!("{e} in\n{text}")).data);
    node(&mut events).expect("a document")
}

/// The next node, or `None` at the end of a collection.
fn node(events: &mut impl Iterator<Item = EventData>) -> Option<Value> {
    let (tag, value) = match events.next()? {
        EventData::StreamStart { .. } | EventData::DocumentStart { .. } => return node(events),
        EventData::Scalar { tag: None, value, style: ScalarStyle::Plain, .. } => {
            (None, bare(value))
        }
        EventData::Scalar { tag, value, .. } => (tag, Value::string(value)),
        EventData::SequenceStart { tag, .. } => {
            (tag, Value::list(std::iter::from_fn(|| node(events)).collect()))
        }
        EventData::MappingStart { tag, .. } => {
            let mut map = Map::new();
            while let Some(key) = node(events) {
                map.push(key.as_str().expect("a string key").to_owned().into(), node(events)?);
            }
            (tag, map.into())
        }
        EventData::Alias { .. } => panic!("the writer made an alias"),
        _ => return None,
    };
    Some(match (tag.as_deref().map(|tag| &tag[1..]), value.as_str()) {
        (None, _) => value,
        (Some(name @ ("Ref" | "Condition")), _) => json!({ name: value }),
        (Some("GetAtt"), Some(target)) => {
            let (id, attribute) = target.split_once('.').expect("a dot");
            json!({ "Fn::GetAtt": [id, attribute] })
        }
        (Some(name), _) => json!({ (format!("Fn::{name}")): value }),
    })
}

fn bare(text: String) -> Value {
    match text.as_str() {
        "null" => Data::Null,
        "true" | "false" => Data::Bool(text == "true"),
        _ if DECIMAL.is_match(&text) => Data::Number(text.into()),
        _ if NOT_A_STRING.is_match(&text) => panic!("`{text}` needs quotes"),
        _ => Data::String(text.into()),
    }
    .into()
}
