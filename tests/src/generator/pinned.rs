//! The pinned data as a whole, and the crate that was generated from it.

use std::sync::LazyLock;

use tropopause::{AWSProperty, CATALOG, Enumeration, Matcher, Presence, Shape, Update, emr};
use tropopause_codegen::Summary;
use tropopause_spec::{Model, Sources};

use crate::support::root;

static MODEL: LazyLock<Model> =
    LazyLock::new(|| Sources::from_dir(&root().join("spec")).unwrap().load().unwrap());

#[test]
fn every_type_of_either_source_is_compiled_in() {
    let specification =
        std::fs::read(root().join("spec").join(tropopause_spec::SPECIFICATION_FILE)).unwrap();
    let specification: serde_json::Value = serde_json::from_slice(&specification).unwrap();
    let mut names: Vec<String> =
        specification["ResourceTypes"].as_object().unwrap().keys().cloned().collect();
    for entry in std::fs::read_dir(root().join("spec/schemas")).unwrap() {
        let schema: serde_json::Value =
            serde_json::from_slice(&std::fs::read(entry.unwrap().path()).unwrap()).unwrap();
        names.push(schema["typeName"].as_str().unwrap().into());
    }
    names.sort();
    names.dedup();
    let mut compiled: Vec<&str> = CATALOG.resources().map(|table| table.name()).collect();
    compiled.sort_unstable();
    assert_eq!(compiled, names);
}

#[test]
fn the_compiled_tables_read_back_as_the_model() {
    let regions = MODEL.regions();
    // The enums are compared as data too, in case reading and writing were wrong alike.
    let facts = |table: &tropopause::ResourceTable| (format!("{:?}", table.enums), table.to_text());
    for (name, resource) in &MODEL.resources {
        assert_eq!(
            facts(CATALOG.resource(name).unwrap()),
            facts(resource.table(name, regions)),
            "{name}"
        );
    }
}

#[test]
fn nearly_every_pattern_runs_in_the_runtimes_engine() {
    let patterns = Summary::of(&MODEL).patterns;
    let unchecked =
        patterns.values().filter(|(matcher, _)| *matcher == Matcher::Unsupported).count();
    assert!(
        unchecked * 100 <= patterns.len() * 3,
        "{unchecked} of {} are not checked",
        patterns.len()
    );
    for (source, (matcher, _)) in patterns {
        if let Matcher::Regex(text) | Matcher::Wider(text) = matcher {
            regex_lite::Regex::new(text)
                .unwrap_or_else(|error| panic!("{source} as {text}: {error}"));
        }
    }
}

#[test]
fn a_type_knows_its_table() {
    let table = emr::cluster::InstanceGroupConfig::<tropopause::Set, tropopause::Set>::table();
    let count = table.prop("InstanceCount").unwrap();
    assert!(matches!(count.ty().shape(), Shape::Integer));
    assert_eq!((count.presence(), count.update()), (Presence::Required, Update::InPlace));
    assert_eq!(emr::cluster::InstanceGroupConfigMarket::OnDemand.as_str(), "ON_DEMAND");
}

#[test]
fn a_builder_clones_and_prints() {
    let spark = emr::cluster::Application::new().name("Spark");
    let with_arguments = spark.clone().args(["-v"]);
    assert_eq!(format!("{spark:?}"), r#"Application { Name: "Spark" }"#);
    assert_eq!(format!("{with_arguments:?}"), r#"Application { Name: "Spark", Args: ["-v"] }"#);
}
