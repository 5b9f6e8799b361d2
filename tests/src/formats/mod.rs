//! Reading and writing JSON and YAML.

mod cases;
mod libyaml;
mod properties;
mod reading;
mod writing;

use tropopause::{Catalog, Template, Value, json};

/// A template that holds `value` under `Resources`, whatever it is.
fn holding(value: Value) -> Template {
    Template::from_value(json!({ "Resources": value }), Catalog::EMPTY)
}

/// What the reader makes of `yaml` as the value of `Resources`.
fn value_of(yaml: &str) -> Value {
    let template = tropopause::parse(&format!("Resources: {yaml}")).unwrap();
    at(&template, "Resources").clone()
}

fn at<'a>(template: &'a Template, path: &str) -> &'a Value {
    let steps = tropopause::Path::from(path).0;
    template.as_value().get_path(&steps).unwrap_or_else(|| panic!("nothing at {path}"))
}

/// The text of each of the three writers.
fn all_forms(template: &Template) -> [String; 3] {
    [
        template.to_json_unchecked(),
        template.to_json_compact_unchecked(),
        template.to_yaml_unchecked(),
    ]
    .map(Result::unwrap)
}
