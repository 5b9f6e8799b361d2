//! AWS's names as Rust's. The generator and the importer both ask here.

use std::collections::HashSet;

use heck::{ToSnakeCase, ToUpperCamelCase};
use tropopause_core::{Enum, ResourceTable, Table};
use tropopause_spec::diff::Spelling;

/// These names, for the diff to say what breaks Rust code.
pub const SPELLING: Spelling = Spelling { property_type, setters, accessors, variants };

/// Words whose capitals do not mark where they start, each as heck should see it.
const WORDS: &[(&str, &str)] = &[
    ("IoT", "Iot"),
    ("OAuth", "Oauth"),
    ("FSx", "Fsx"),
    ("vCpu", "Vcpu"),
    ("VCpu", "Vcpu"),
    ("vCPU", "Vcpu"),
    ("KiB", "Kib"),
    ("MiB", "Mib"),
    ("GiB", "Gib"),
    ("TiB", "Tib"),
    ("IpV4", "Ipv4"),
    ("IpV6", "Ipv6"),
    ("LoRaWAN", "Lorawan"),
    ("DDoS", "Ddos"),
    ("IdC", "Idc"),
    ("QnA", "Qna"),
    ("OTel", "Otel"),
    ("ETag", "Etag"),
    ("MySQL", "Mysql"),
    ("PostgreSQL", "Postgresql"),
    ("GraphQL", "Graphql"),
    ("DynamoDB", "Dynamodb"),
];

const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue",
    "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if",
    "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub",
    "ref", "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// `name` with its words marked by capitals alone, and in ASCII.
fn regular(name: &str) -> String {
    let mut name: String =
        name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    // Searching every name for every word would be a fifteenth of a whole run.
    let letters = |text: &str| text.bytes().fold(0u64, |set, byte| set | 1 << (byte % 64));
    let present = letters(&name);
    for (word, plain) in WORDS.iter().filter(|(word, _)| letters(word) & !present == 0) {
        // `IdC` is a word in `IdCInstance`, and not in `IdConfig`.
        let ends_a_word = |at: usize| {
            word.ends_with(char::is_lowercase)
                || !name[at + word.len()..].starts_with(char::is_lowercase)
        };
        if let Some(at) = name.find(word).filter(|&at| ends_a_word(at)) {
            name.replace_range(at..at + word.len(), &format!("_{plain}"));
        }
    }
    // A plural `s` or a version stays with its acronym: `ARNs`, `WAFv2`.
    let mut bytes = name.into_bytes();
    for at in 2..bytes.len() {
        let next = bytes.get(at + 1);
        let is_ending = match bytes[at] {
            b's' => !next.is_some_and(u8::is_ascii_lowercase),
            b'v' => next.is_some_and(u8::is_ascii_digit),
            _ => false,
        };
        if is_ending && bytes[at - 2..at].iter().all(u8::is_ascii_uppercase) {
            bytes[at - 1].make_ascii_lowercase();
            let run =
                bytes[..at - 1].iter().rev().take_while(|byte| byte.is_ascii_uppercase()).count();
            bytes[at - run..at].make_ascii_lowercase();
        }
    }
    bytes.into_iter().map(char::from).collect()
}

/// `name` as a variable, function or module. A keyword gets a `_` after it.
pub fn snake(name: &str) -> String {
    identifier(regular(name).to_snake_case(), "n")
}

/// `name` as a type.
pub fn pascal(name: &str) -> String {
    let name = identifier(regular(name).to_upper_camel_case(), "V");
    // `R1`, `R2` and so on are the parameters for required properties.
    if name.strip_prefix('R').is_some_and(|rest| rest.parse::<u32>().is_ok()) {
        name + "_"
    } else {
        name
    }
}

fn identifier(name: String, prefix: &str) -> String {
    match name.chars().next() {
        None | Some('0'..='9') => format!("{prefix}{name}"),
        _ if KEYWORDS.contains(&name.as_str()) => name + "_",
        _ => name,
    }
}

/// Hands out the names of one scope.
pub struct Scope {
    reserved: &'static [&'static str],
    taken: HashSet<String>,
}

impl Scope {
    /// A scope in which `reserved` already mean something else.
    pub fn new(reserved: &'static [&'static str]) -> Self {
        Self { reserved, taken: HashSet::new() }
    }

    /// `name`, with a `_` if it is reserved, or with a number if it has been handed out.
    pub fn claim(&mut self, mut name: String) -> String {
        if self.reserved.contains(&name.as_str()) {
            name.push('_');
        }
        let stem = name.trim_end_matches('_').len();
        for number in 2.. {
            if self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{}_{number}", &name[..stem]);
        }
        name
    }
}

/// The module of the service whose types start with `prefix`: `emr` for `AWS::EMR`, `alexa_ask`.
pub fn service_module(prefix: &str) -> String {
    const RESERVED: &[&str] = &[
        "all",
        "default",
        "init",
        "policy",
        "prelude",
        "rare",
        "read",
        "runtime",
        "std",
        "tables",
        "tropopause",
    ];
    let name =
        prefix.strip_prefix("AWS::").unwrap_or(prefix).replace("::", "_").to_ascii_lowercase();
    Scope::new(RESERVED).claim(identifier(name, "n"))
}

/// What a resource type is called in its service's module.
#[derive(Clone, Debug)]
pub struct ResourceNames {
    /// Its builder: `Cluster`.
    pub builder: String,
    /// The module of its property types and enums: `cluster`.
    pub module: String,
    /// The accessors of its handle: `ClusterAttributes`.
    pub attributes: String,
    /// Its table: `CLUSTER`.
    pub table: String,
}

/// The names of a service's resource types, in their order.
pub fn resources(tables: &[&ResourceTable]) -> Vec<ResourceNames> {
    let mut types = Scope::new(&["Builder"]);
    let mut modules = Scope::new(&[
        "all_types",
        "kind",
        "regions",
        "required",
        "rt",
        "std",
        "tables",
        "tropopause",
    ]);
    let own_names =
        || tables.iter().map(|table| table.name().rsplit("::").next().unwrap_or_default());
    let builders: Vec<String> = own_names().map(|name| types.claim(pascal(name))).collect();
    let names = own_names().zip(builders).map(|(name, builder)| {
        let module = modules.claim(snake(name));
        let attributes = types.claim(format!("{}Attributes", builder.trim_end_matches('_')));
        ResourceNames { builder, table: module.to_ascii_uppercase(), module, attributes }
    });
    names.collect()
}

/// A property type or an enum, in its resource's module.
pub fn property_type(name: &str) -> String {
    pascal(name)
}

/// The setters of a type, in the order of its properties.
pub fn setters(table: &Table) -> Vec<String> {
    let mut scope = Scope::new(&["clone", "get", "new", "set", "unset"]);
    table.props.iter().map(|prop| scope.claim(snake(prop.name()))).collect()
}

/// The accessors of a resource's handle, in the order of its attributes.
pub fn accessors(resource: &ResourceTable) -> Vec<String> {
    let mut scope = Scope::new(&["attribute", "clone", "logical_id", "ref_"]);
    resource.attributes.iter().map(|attribute| scope.claim(snake(attribute.name()))).collect()
}

/// The variants of an enum, in the order of its values.
pub fn variants(list: &Enum) -> Vec<String> {
    let mut scope = Scope::new(&[]);
    list.values.iter().map(|value| scope.claim(variant(value))).collect()
}

fn variant(value: &str) -> String {
    const SIGNS: &[(char, &str)] = &[
        ('*', "Star"),
        ('+', "Plus"),
        ('<', "Less"),
        ('>', "Greater"),
        ('=', "Equal"),
        ('!', "Not"),
    ];
    let spelt = SIGNS.iter().fold(value.to_owned(), |text, (sign, word)| {
        if text.contains(*sign) { text.replace(*sign, &format!(" {word} ")) } else { text }
    });
    let mut name = String::new();
    for word in regular(&spelt).split('_').filter(|word| !word.is_empty()) {
        // `1.2` is not `12`.
        if name.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            name.push('_');
        }
        name.push_str(&word.to_upper_camel_case());
    }
    if value.is_empty() { "Empty".into() } else { identifier(name, "V") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_whole() {
        for (aws, rust) in [
            ("IoT", "iot"),
            ("WAFv2", "wafv2"),
            ("TargetGroupARNs", "target_group_arns"),
            ("MaxvCpus", "max_vcpus"),
            ("SizeInGiB", "size_in_gib"),
            ("IPv4Address", "ipv4_address"),
            ("DBInstanceIdentifier", "db_instance_identifier"),
            ("UserIdConfig", "user_id_config"),
            ("Endpoint.Address", "endpoint_address"),
            ("Type", "type_"),
            ("3d", "n3d"),
            ("größe", "gr_e"),
            ("", "n"),
        ] {
            assert_eq!(snake(aws), rust);
        }
        assert_eq!(pascal("VPCEndpoint"), "VpcEndpoint");
        assert_eq!(pascal("self"), "Self_");
    }

    #[test]
    fn every_value_has_its_own_variant() {
        let values = &["", "*", "1.2", "12", ">=", "ON_DEMAND", "on-demand", "python3.12"];
        let names = variants(&Enum { name: "E", values, any_case: false });
        assert_eq!(
            names,
            [
                "Empty",
                "Star",
                "V1_2",
                "V12",
                "GreaterEqual",
                "OnDemand",
                "OnDemand_2",
                "Python3_12"
            ]
        );
    }
}
