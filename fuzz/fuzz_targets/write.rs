//! Any string, in any position, reads back unchanged from every writer.

#![no_main]

use tropopause_core::{Catalog, Function, json};
use tropopause_template::Template;

libfuzzer_sys::fuzz_target!(|strings: (&str, &str)| {
    let (a, b) = strings;
    let root = json!({
        "Resources": { a: b },
        "Items": [a, [b, a], { b: [a] }],
        "Tagged": [{ "Ref": a }, { "Fn::Base64": { "Fn::Sub": b } }, { "Fn::GetAtt": [a, b] }],
        "Arguments": Function::Join.call(json!([a, [b, { "Ref": a }]])),
        "Last": b,
    });
    let template = Template::from_value(root, Catalog::EMPTY);
    let writers = [
        Template::to_json_unchecked,
        Template::to_json_compact_unchecked,
        Template::to_yaml_unchecked,
    ];
    for write in writers {
        let text = write(&template).expect("strings can be written");
        let again = Template::parse(&text, Catalog::EMPTY).expect("what was written can be read");
        assert_eq!(again.as_value(), template.as_value(), "{text}");
    }
});
