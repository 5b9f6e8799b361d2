//! A schema as it is pinned: facts only, in a layout that keeps diffs quiet and small.

use serde_json::Value;

const PROSE: [&str; 4] = ["description", "title", "examples", "$comment"];
/// Keywords whose keys are the author's names, any of which may be `description`.
const NAMED: [&str; 8] = [
    "properties",
    "patternProperties",
    "definitions",
    "$defs",
    "dependencies",
    "dependentSchemas",
    "dependentRequired",
    "dependentExcluded",
];
/// Keywords that hold values, not schemas.
const LITERAL: [&str; 5] = ["const", "default", "enum", "enumCaseInsensitive", "propertyTransform"];
/// A value this short stays on one line.
const LINE: usize = 120;

pub fn text(mut schema: Value) -> String {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.remove("handlers");
    }
    strip_prose(&mut schema);
    schema.sort_all_objects();
    let mut text = String::new();
    write(&schema, 0, &mut text);
    text + "\n"
}

fn strip_prose(schema: &mut Value) {
    match schema {
        Value::Array(schemas) => schemas.iter_mut().for_each(strip_prose),
        Value::Object(keywords) => {
            keywords.retain(|keyword, _| !PROSE.contains(&keyword.as_str()));
            for (keyword, value) in keywords {
                match value {
                    _ if LITERAL.contains(&keyword.as_str()) => {}
                    Value::Object(named) if NAMED.contains(&keyword.as_str()) => {
                        named.values_mut().for_each(strip_prose);
                    }
                    _ => strip_prose(value),
                }
            }
        }
        _ => {}
    }
}

fn write(value: &Value, depth: usize, out: &mut String) {
    let line = value.to_string();
    let (brackets, members): (_, Vec<_>) = match value {
        Value::Object(map) if line.len() > LINE => {
            let label = |key: &str| format!("{}: ", Value::from(key));
            (['{', '}'], map.iter().map(|(key, member)| (label(key), member)).collect())
        }
        Value::Array(items) if line.len() > LINE => {
            (['[', ']'], items.iter().map(|item| (String::new(), item)).collect())
        }
        _ => return out.push_str(&line),
    };
    out.push(brackets[0]);
    for (index, (label, member)) in members.iter().enumerate() {
        out.push_str(if index == 0 { "\n" } else { ",\n" });
        out.push_str(&"\t".repeat(depth + 1));
        out.push_str(label);
        write(member, depth + 1, out);
    }
    out.push('\n');
    out.push_str(&"\t".repeat(depth));
    out.push(brackets[1]);
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    #[test]
    fn prose_goes_but_names_and_values_that_look_like_it_stay() {
        let facts = json!({
            "definitions": {"title": {"default": {"description": "kept"}}},
            "properties": {
                "description": {"enum": [{"title": "kept"}], "oneOf": [{"type": "string"}]},
                "handlers": {"items": {}},
                "properties": {"properties": {"examples": {}}},
            },
            "dependentRequired": {"description": ["title"]},
        });
        let mut schema = facts.clone();
        schema["handlers"] = json!({"create": {}});
        schema["description"] = json!("prose");
        schema["definitions"]["title"]["title"] = json!("prose");
        schema["properties"]["description"]["oneOf"][0]["$comment"] = json!("prose");
        schema["properties"]["handlers"]["items"]["examples"] = json!(["prose"]);
        schema["properties"]["properties"]["description"] = json!("prose");
        assert_eq!(serde_json::from_str::<Value>(&super::text(schema)).unwrap(), facts);
    }
}
