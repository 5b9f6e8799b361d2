//! After any failure the tree is unchanged, and the message names the cause.

use std::time::Duration;

use super::checkout;
use super::checkout::{gzip, schema, specification, zip};
use super::server::{Server, answer, ok};
use crate::update::download::Downloader;

const PAGE: &[u8] = b"\n<!DOCTYPE html><html>Sign in to this network</html>";

fn newer() -> Vec<u8> {
    specification("2.0.0", "Scan").to_string().into_bytes()
}

#[test]
fn a_bad_download_of_the_specification() {
    let checkout = checkout();
    let (whole, packed) = (newer(), gzip(&newer()));
    for (answers, cause) in [
        (vec![answer("404 Not Found", PAGE.len(), PAGE)], "404"),
        (vec![answer("500 Oops", 0, b""); 3], "500"),
        (vec![answer("200 OK", whole.len(), &whole[..40]); 3], "cut after 40 bytes"),
        (vec![answer("200 OK", 1 << 40, b"{")], "larger than the limit of 256 MiB"),
        (vec![ok(PAGE)], "HTML"),
        (vec![ok(b"")], "empty"),
        (vec![ok(&whole[..40])], "EOF while parsing"),
        (vec![ok(&packed[..40])], "cannot unpack the gzip data"),
        (vec![ok(br#"{"message": "Forbidden"}"#)], "no `ResourceTypes`"),
    ] {
        let (attempts, server) = (answers.len(), Server::start(answers));
        checkout.assert_refuses(server.url("/spec.json"), None, cause);
        assert_eq!(server.requests().len(), attempts, "{cause}");
    }
}

#[test]
fn a_server_that_says_nothing() {
    let server = Server::start(vec![Vec::new(); 3]);
    let downloader = Downloader::new(Duration::from_millis(100), None);
    let message = format!("{:#}", downloader.get(&server.url("/spec.json").unwrap()).unwrap_err());
    assert!(message.contains("timeout"), "{message}");
}

#[test]
fn bad_schemas_after_a_good_specification() {
    let checkout = checkout();
    let queue = schema("AWS::SQS::Queue");
    let good = zip(&[("q.json", &queue)]);
    for (bytes, cause) in [
        (PAGE.to_vec(), "HTML"),
        (good[..good.len() - 30].to_vec(), "damaged or cut short"),
        (zip(&[("q.json", &queue), ("../up.json", &queue)]), "\"../up.json\" has an unsafe name"),
        (zip(&[("/top.txt", b"")]), "unsafe name"),
        (zip(&[("C:\\top.json", b"")]), "unsafe name"),
        (with_stated_size(good.clone(), 1 << 31), "larger than the limit"),
        (with_stated_size(good.clone(), 10), "q.json"),
        (zip(&[("README.md", b"")]), "no JSON schemas"),
        (zip(&[("q.json", &queue[..20])]), "q.json: it is not valid JSON"),
        (zip(&[("q.json", &schema("AWS::../..::Up"))]), "not a resource type's name"),
        (zip(&[("a.json", &queue), ("b.json", &queue)]), "second schema of AWS::SQS::Queue"),
        (zip(&[("providers/us-east-1.json", br#"{"AWS::SQS::Queue": "a"}"#)]), "is missing"),
    ] {
        let server = Server::start(vec![ok(&newer()), ok(&bytes)]);
        checkout.assert_refuses(server.url("/spec.json"), server.url("/schemas.zip"), cause);
    }
}

/// Changes the unpacked size in the zip's directory.
fn with_stated_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[directory + 24..directory + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn a_generated_folder_that_cannot_be_written() {
    let checkout = checkout();
    std::fs::remove_dir_all(checkout.root.path().join("generated")).unwrap();
    checkout.write("generated", "a file in the way");
    checkout.assert_refuses(checkout.input("new.json", &newer()), None, "generated");
}

const PATCH: &str = r#"[[patch]]
at = ["AWS::ECR::Repository/Scanning/ScanOnPush"]
reason = "The service asks for it."
expect = "boolean"
change = { required = true }
"#;

#[test]
fn an_obsolete_patch_stops_the_update_until_it_is_mended() {
    let checkout = checkout();
    checkout.write("spec/patches/ecr.toml", PATCH);
    let mut new = specification("2.0.0", "ScanSettings");
    let settings = &mut new["PropertyTypes"]["AWS::ECR::Repository.ScanSettings"];
    settings["Properties"]["ScanOnPush"]["PrimitiveType"] = "String".into();
    let input = checkout.input("new.json", new.to_string().as_bytes());
    checkout.assert_refuses(input, None, "spec/patches/ecr.toml:2");

    checkout.commit();
    checkout.write("spec/patches/ecr.toml", &PATCH.replace("boolean", "string"));
    let diff = checkout.update_to(&new).unwrap();
    assert_eq!(Vec::from_iter(diff.changes.iter().map(|c| c.kind.words().0)), ["retyped"]);
}
