//! Any bytes are read or refused, and what is read survives both writers.

#![no_main]

use tropopause_core::Catalog;
use tropopause_template::{Source, Template};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::from_reader("fuzzed", bytes) else { return };
    source.has_comments();
    let Ok(template) = source.parse(Catalog::EMPTY) else { return };
    template.check();
    for write in [Template::to_json_unchecked, Template::to_yaml_unchecked] {
        let text = write(&template).expect("what was read can be written");
        let again = Template::parse(&text, Catalog::EMPTY).expect("what was written can be read");
        assert_eq!(write(&again), Ok(text));
    }
});
