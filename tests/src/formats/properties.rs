//! Seeded property tests: random documents survive every writer and every reader.

use fastrand::Rng;
use tropopause::{Data, Function, Map, Origin, Value};

use super::{all_forms, holding, libyaml};

const ROUNDS: u64 = 3000;

/// Pieces that mean something to some reader. Strings are made of a few of them.
const PIECES: &[&str] = &[
    "a",
    "Name",
    "é",
    "東",
    "🦀",
    "y",
    "No",
    "ON",
    "true",
    "null",
    "~",
    "<<",
    "=",
    "0",
    "1",
    "08",
    "0x1F",
    "0o7",
    "e3",
    "_",
    ".",
    ".inf",
    ":30",
    "2012-10-17",
    "-",
    "---",
    "...",
    "+",
    " ",
    " ",
    "  ",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\t",
    ":",
    ": ",
    "#",
    " #",
    ",",
    "[",
    "]",
    "{",
    "}",
    "?",
    "!",
    "&",
    "*",
    "|",
    ">",
    "%",
    "@",
    "`",
    "'",
    "\"",
    "\\",
    "/",
    "${A}",
    "\0",
    "\u{1b}",
    "\u{7f}",
    "\u{85}",
    "\u{a0}",
    "\u{2028}",
    "\u{2029}",
    "\u{feff}",
    "\u{ffff}",
];
const NUMBERS: &[&str] = &["0", "-1", "2.0", "1.10", "0.0000001", "18446744073709551616"];

fn string(rng: &mut Rng) -> String {
    let text: String = (0..rng.usize(..5)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
    if rng.u8(..100) == 0 { text.repeat(300) } else { text }
}

fn value(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 6 } else { 14 }) {
        0 => rng.choice([Data::Null, Data::Bool(true), Data::Bool(false)]).unwrap().into(),
        1 => Data::Number(NUMBERS[rng.usize(..NUMBERS.len())].into()).into(),
        2..6 => Value::string(string(rng)),
        6..9 => Value::list((0..rng.usize(..4)).map(|_| value(rng, depth - 1)).collect()),
        9..11 => rng.choice(Function::ALL).unwrap().call(value(rng, depth - 1)),
        11 => Function::GetAtt.call_with(vec![value(rng, 0), value(rng, 0)]),
        _ => {
            let mut map = Map::new();
            for _ in 0..rng.usize(..4) {
                map.insert(string(rng).into(), value(rng, depth - 1));
            }
            map.into()
        }
    }
}

fn documents() -> impl Iterator<Item = tropopause::Template> {
    (0..ROUNDS).map(|seed| holding(value(&mut Rng::with_seed(seed), 5)))
}

#[test]
fn an_independent_parser_reads_our_yaml_as_the_same_data() {
    for template in documents() {
        let yaml = template.to_yaml_unchecked().unwrap();
        assert_eq!(&libyaml::read(&yaml), template.as_value(), "{yaml}");
    }
}

#[test]
fn we_read_json_as_an_independent_parser_writes_it_and_it_reads_ours() {
    for template in documents() {
        let [indented, compact, _] = all_forms(&template);
        let theirs: serde_json::Value = serde_json::from_str(&indented).unwrap();
        let rewritten =
            tropopause::parse(&theirs.to_string()).unwrap().to_json_unchecked().unwrap();
        for text in [compact, rewritten] {
            assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), theirs);
        }
    }
}

#[test]
fn every_form_reads_back_as_the_same_data() {
    for template in documents() {
        for text in all_forms(&template) {
            let again = tropopause::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(again.as_value(), template.as_value(), "{text}");
        }
    }
}

#[test]
fn damaged_text_is_read_or_refused_with_a_line() {
    let mut rng = Rng::with_seed(0);
    for text in documents().take(1000).flat_map(|template| all_forms(&template)) {
        let [start, end] = [(); 2].map(|()| text.floor_char_boundary(rng.usize(..=text.len())));
        let damaged = [&text[..start], &string(&mut rng), &text[end..]].concat();
        if let Err(error) = tropopause::parse(&damaged) {
            let origin = error.0.findings[0].origin;
            assert!(matches!(origin, Origin::File { line: 1.., column: 1.. }), "{damaged}");
        }
    }
}
