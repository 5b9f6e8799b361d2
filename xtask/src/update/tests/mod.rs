//! `update` from end to end, on a small checkout and against a server on loopback.

mod checkout;
mod failures;
mod server;

use serde_json::json;
use tropopause_spec::diff::Kind;

use super::Update;
use checkout::{Checkout, gzip, schema, specification, zip};
use server::{Server, answer, ok};

fn checkout() -> Checkout {
    Checkout::new(&specification("1.0.0", "ScanSettings"))
}

#[test]
fn no_flag_means_the_latest_of_both_and_one_flag_leaves_the_other_source() {
    let (spec, schemas) = Update::default().sources();
    assert!(spec.unwrap().record().contains("/latest/gzip/"));
    assert!(schemas.unwrap().record().ends_with("/latest/schemas-cfn-lint.zip"));
    assert_eq!(Update { spec: Some("2.0.0".into()), ..Update::default() }.sources().1, None);
}

#[test]
fn an_addition_is_pinned_generated_logged_and_gets_a_compatible_version() {
    let checkout = checkout();
    let mut new = specification("2.0.0", "ScanSettings");
    new["ResourceTypes"]["AWS::SQS::Queue"] = json!({"Properties": {}});
    let bytes = new.to_string().into_bytes();
    let server = Server::start(vec![answer("503 Busy", 0, b""), ok(&gzip(&bytes))]);
    checkout.update(server.url("/spec.json?signature=secret"), None).unwrap();

    assert_eq!(server.requests().len(), 2);
    assert_eq!(checkout.files()["spec/CloudFormationResourceSpecification.json"], bytes);
    let sources = checkout.read("spec/sources.toml");
    assert!(
        sources.contains("version = \"2.0.0\"") && sources.contains("/spec.json\""),
        "{sources}"
    );
    assert!(checkout.read("generated/Cargo.toml").contains("sqs"));
    let manifest = checkout.read("Cargo.toml");
    assert!(manifest.contains("version = \"0.3.2\" # all crates"), "{manifest}");
    assert!(
        manifest.contains("\"generated\", version = \"0.3.2\" }\nother = { version = \"0.3.1\"")
    );
    let lock = checkout.read("Cargo.lock");
    assert!(
        lock.contains("other\"\nversion = \"0.3.1") && lock.contains("pause\"\nversion = \"0.3.2")
    );
    let changelog = checkout.read("CHANGELOG.md");
    assert!(changelog.contains("Work.\n\n## 0.3.2\n\nUpdates AWS's data from `1.0.0` to `2.0.0`."));
    assert!(changelog.ends_with("- `AWS::SQS::Queue`\n\n## 0.3.1\n\nOld.\n"), "{changelog}");
}

#[test]
fn a_breaking_change_gets_an_incompatible_version() {
    let checkout = checkout();
    let mut new = specification("2.0.0", "ScanSettings");
    new["ResourceTypes"]["AWS::ECR::Repository"]["Properties"]["Scanning"]["Required"] =
        true.into();
    checkout.update_to(&new).unwrap();
    assert!(checkout.read("Cargo.toml").contains("version = \"0.4.0\""));
    assert!(checkout.read("CHANGELOG.md").contains("Repository.Scanning` is now required"));
}

#[test]
fn the_same_data_changes_nothing_wherever_it_comes_from() {
    let checkout = checkout();
    let before = checkout.files();
    let same = gzip(specification("1.0.0", "ScanSettings").to_string().as_bytes());
    let diff = checkout.update(checkout.input("other.gz", &same), None).unwrap();
    assert_eq!(diff.changes, []);
    assert!(checkout.files() == before);
}

#[test]
fn a_renamed_type_keeps_its_rust_name_through_further_renames() {
    let checkout = checkout();
    let generated = || {
        let mut files = checkout.files();
        files.retain(|path, _| path.starts_with("generated/"));
        files
    };
    let (first, names) = (generated(), checkout.read("spec/names.toml"));
    for (from, to) in [("ScanSettings", "Scan"), ("Scan", "Scans"), ("Scans", "ScanSettings")] {
        let diff = checkout.update_to(&specification("1.0.0", to)).unwrap();
        let [change] = &diff.changes[..] else { panic!("{:#?}", diff.changes) };
        assert_eq!(
            (change.kind, &change.old, &change.new),
            (Kind::TypeRenamed, &json!(from), &json!(to))
        );
        assert!(!diff.breaks() && generated() == first);
        let kept = format!("\n[kept.\"AWS::ECR::Repository\"]\n{to} = \"ScanSettings\"\n");
        let kept = if to == "ScanSettings" { "" } else { &kept };
        assert_eq!(checkout.read("spec/names.toml"), format!("{names}{kept}"));
    }
    assert!(checkout.read("Cargo.toml").contains("version = \"0.3.4\""));
}

#[test]
fn a_specification_that_was_dropped_in_is_compared_with_the_committed_one() {
    let checkout = checkout();
    checkout.commit();
    let new = specification("2.0.0", "Scan");
    checkout.write("spec/CloudFormationResourceSpecification.json", &new.to_string());
    assert_eq!(checkout.update_to(&new).unwrap().changes[0].kind, Kind::TypeRenamed);
}

#[test]
fn new_services_share_a_feature_once_the_features_are_used_up() {
    let with_services = |names: &mut dyn Iterator<Item = String>| {
        let types = names.map(|name| (format!("AWS::{name}::Thing"), json!({"Properties": {}})));
        json!({"ResourceTypes": serde_json::Value::from_iter(types)})
    };
    let old = || (0..280).map(|number| format!("Old{number}"));
    let checkout = Checkout::new(&with_services(&mut old()));
    let mut all = old().chain((0..40).map(|number| format!("New{number}")));
    checkout.update_to(&with_services(&mut all)).unwrap();

    let manifest: toml_edit::DocumentMut = checkout.read("generated/Cargo.toml").parse().unwrap();
    assert_eq!(manifest["features"].as_table().unwrap().len(), 300);
    let names = checkout.read("spec/names.toml");
    assert!(
        names.starts_with("# Our names.") && names.contains("\"new0\"") && !names.contains("old")
    );
}

#[test]
fn every_form_of_the_schemas_pins_the_same_file() {
    let queue = schema("AWS::SQS::Queue");
    let older = br#"{"typeName": "AWS::SQS::Queue", "properties": {}}"#;
    let enhanced = |root: &str, more: &[(&str, &[u8])]| {
        let entries: [(&str, &[u8]); 5] = [
            ("providers/us-east-1.json", br#"{"AWS::SQS::Queue": "a"}"#),
            ("providers/eu-west-1.json", br#"{"AWS::SQS::Queue": "b"}"#),
            ("providers/sam.json", br#"{"AWS::SQS::Queue": "b"}"#),
            ("resources/a.json", &queue),
            ("resources/b.json", older),
        ];
        let entries =
            Vec::from_iter(entries.iter().chain(more).map(|e| (format!("{root}{}", e.0), e.1)));
        zip(&Vec::from_iter(entries.iter().map(|(name, bytes)| (name.as_str(), *bytes))))
    };
    let date = br#"{"schema_date": "2026-12-17T22:10:18Z"}"#;
    let wheel =
        enhanced("cfnlint/data/schemas/", &[("version.json", date), ("other/x.json", b"[]")]);
    let server = Server::start(vec![ok(&enhanced("", &[])), ok(date)]);
    let with_mark = ["\u{feff}".as_bytes(), &queue].concat();

    for form in ["folder", "plain", "enhanced", "wheel"] {
        let checkout = checkout();
        checkout.write(
            "spec/schemas/aws-old-type.json",
            &String::from_utf8_lossy(&schema("AWS::Old::Type")),
        );
        let source = match form {
            "folder" => {
                checkout.input("set/q.json", &with_mark).map(|path| path.replace("q.json", ""))
            }
            "plain" => {
                checkout.input("plain.zip", &zip(&[("q.json", &queue), ("._q.json", b"\0")]))
            }
            "enhanced" => server.url("/latest/schemas.zip"),
            _ => checkout.input("lint.whl", &wheel),
        };
        checkout.update(None, source).unwrap();
        let pinned = r#"{"properties":{"Name":{"type":"string"}},"typeName":"AWS::SQS::Queue"}"#;
        assert_eq!(checkout.read("spec/schemas/aws-sqs-queue.json").trim_end(), pinned, "{form}");
        assert!(!checkout.files().contains_key("spec/schemas/aws-old-type.json"));
        let is_enhanced = matches!(form, "enhanced" | "wheel");
        let regions = checkout.read("spec/regions.json");
        assert_eq!(regions.contains(r#""AWS::SQS::Queue": "eu-west-1 us-east-1""#), is_enhanced);
        assert_eq!(
            checkout.read("spec/sources.toml").contains("date = \"2026-12-17\""),
            is_enhanced
        );
    }
    assert_eq!(server.requests(), ["/latest/schemas.zip", "/latest/version.json"]);
}
