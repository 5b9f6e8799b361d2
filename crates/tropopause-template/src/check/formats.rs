//! Kinds of strings: what tells a role's name from its ARN, and a subnet's id from a VPC's.

use std::net::{Ipv4Addr, Ipv6Addr};

use super::yields::Yield;

pub(super) const GROUP_ID: &str = "AWS::EC2::SecurityGroup.Id";
pub(super) const GROUP_NAME: &str = "AWS::EC2::SecurityGroup.Name";

/// The ARN of anything, where a property takes several kinds of resource.
pub(super) const ANY_ARN: &str = "arn";

/// A format that the checker knows.
pub(super) struct Format {
    name: &'static str,
    /// What it is, in a message.
    pub noun: &'static str,
    class: Class,
    /// A word that is in the name of any type or attribute that can yield it, in lower case.
    hint: &'static str,
    pub fits: fn(&str) -> bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Arn,
    Id,
    /// Chosen by the user, so that it may well be the name of something else too.
    Name,
    /// Not the identifier of a resource.
    Text,
}

macro_rules! formats {
    ($($name:expr, $noun:literal, $class:ident, $hint:literal, $fits:expr;)*) => {
        &[$(Format { name: $name, noun: $noun, class: Class::$class, hint: $hint, fits: $fits }),*]
    };
}

static FORMATS: &[Format] = formats! {
    "AWS::ACM::Certificate.Arn", "a certificate's ARN", Arn, "certificate",
        |text| is_arn(text, "acm", "certificate/") || is_arn(text, "iam", "server-certificate/");
    "AWS::DynamoDB::Table.Name", "a table's name", Name, "table", |_| true;
    "AWS::EC2::Image.Id", "an image's id", Id, "image",
        |text| is_id(text, "ami-") || text.starts_with("resolve:ssm:");
    GROUP_ID, "a security group's id", Id, "group", |text| is_id(text, "sg-");
    GROUP_NAME, "a security group's name", Name, "group",
        |text| is_name(text, 255, " ._-:/()#,@[]+=&;{}!$*");
    "AWS::EC2::Subnet.Id", "a subnet's id", Id, "subnet", |text| is_id(text, "subnet-");
    "AWS::EC2::VPC.Id", "a VPC's id", Id, "vpc", |text| is_id(text, "vpc-");
    "AWS::Events::Rule.Name", "a rule's name", Name, "rule", |_| true;
    "AWS::IAM::Role.Arn", "a role's ARN", Arn, "role", |text| is_arn(text, "iam", "role/");
    "AWS::IAM::Role.Name", "a role's name", Name, "role", |text| is_name(text, 576, "_+=,.@-/");
    "AWS::Kinesis::Stream.Name", "a stream's name", Name, "stream", |_| true;
    "AWS::KMS::Alias.AliasName", "a key's alias", Id, "alias", is_key_alias;
    "AWS::KMS::Key.Arn", "a key's ARN", Arn, "key",
        |text| is_arn(text, "kms", "key/") || is_arn(text, "kms", "alias/");
    "AWS::KMS::Key.Id", "a key's id", Id, "key", |text| is_key_id(text) || is_key_alias(text);
    "AWS::Lambda::Function.Arn", "a function's ARN", Arn, "lambda",
        |text| is_arn(text, "lambda", "function:");
    "AWS::Lambda::Function.Name", "a function's name", Name, "lambda", |_| true;
    "AWS::Logs::LogGroup.Name", "a log group's name", Name, "log",
        |text| is_name(text, 512, "._-/#");
    "AWS::Route53::HostedZone.Id", "a hosted zone's id", Name, "zone", |_| true;
    "AWS::S3::Bucket.Name", "a bucket's name", Name, "bucket", is_bucket_name;
    "AWS::SNS::Topic.Arn", "a topic's ARN", Arn, "topic", |text| is_arn(text, "sns", "");
    "AWS::SQS::Queue.Arn", "a queue's ARN", Arn, "queue", |text| is_arn(text, "sqs", "");
    "AWS::SQS::Queue.Url", "a queue's URL", Id, "queue", |_| true;
    ANY_ARN, "an ARN", Arn, "", |_| true;
    "ipv4-network", "an IPv4 range, such as 10.0.0.0/16", Text, "",
        |text| address_of(text, 32).is_some_and(|address| address.parse::<Ipv4Addr>().is_ok());
    "ipv6-network", "an IPv6 range, such as 2001:db8::/56", Text, "",
        |text| address_of(text, 128).is_some_and(|address| address.parse::<Ipv6Addr>().is_ok());
};

/// The format of this name. That of a list, such as `AWS::EC2::Subnet.Ids`, is its items'.
pub(super) fn find(name: &str) -> Option<&'static Format> {
    let name = name.strip_suffix('s').unwrap_or(name);
    FORMATS.iter().find(|format| format.name == name)
}

impl Format {
    pub fn is_arn(&self) -> bool {
        self.class == Class::Arn
    }

    pub fn names_a_resource(&self) -> bool {
        self.class != Class::Text
    }

    /// Whether what a reference yields is of this format, or `None` if that cannot be told.
    /// A name that `refers` to a resource, unlike one that is given to it, is as strict as an id.
    pub fn takes(&self, yielded: &Yield<'_>, refers: bool) -> Option<bool> {
        if self.name == ANY_ARN {
            let format = find(yielded.format?)?;
            return (format.names_a_resource() && !format.is_arn()).then_some(false);
        }
        let class = if refers && self.class == Class::Name { Class::Id } else { self.class };
        if let Some(format) = yielded.format.and_then(find) {
            return match (class, format.class) {
                _ if self.name == format.name => Some(true),
                _ if (self.name, format.hint) == ("AWS::KMS::Key.Id", "alias") => Some(true),
                (Class::Name, Class::Name | Class::Text) => None,
                (Class::Name, Class::Id) if self.hint != format.hint => None,
                _ => Some(false),
            };
        }
        // The schemas do not give every attribute its format, so go by the names.
        let (type_name, member) = yielded.source?;
        let (type_name, member) = (type_name.to_ascii_lowercase(), member.to_ascii_lowercase());
        let is_related = type_name.contains(self.hint) || member.contains(self.hint);
        let is_arn = member.ends_with("arn");
        let is_wrong = match class {
            // These hand on whatever they were given.
            _ if member.ends_with("value") || member == "data" => false,
            Class::Arn => !is_related || member.ends_with("name") || member.ends_with("url"),
            Class::Id => !is_related || is_arn,
            Class::Name | Class::Text => is_arn,
        };
        is_wrong.then_some(false)
    }
}

/// Whether `text` is an ARN of `service` whose resource starts with `resource`.
fn is_arn(text: &str, service: &str, resource: &str) -> bool {
    let mut parts = text.splitn(6, ':');
    let mut next = || parts.next().unwrap_or_default();
    let [arn, partition, own_service, _region, account, rest] = std::array::from_fn(|_| next());
    arn == "arn"
        && partition.starts_with("aws")
        && own_service == service
        && is_account(account)
        && rest.strip_prefix(resource).is_some_and(|name| !name.is_empty())
}

pub(super) fn is_account(text: &str) -> bool {
    text.len() == 12 && text.bytes().all(|digit| digit.is_ascii_digit())
}

/// Whether `text` is one of EC2's short or long ids.
fn is_id(text: &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).is_some_and(|id| {
        matches!(id.len(), 8 | 17) && id.bytes().all(|digit| digit.is_ascii_alphanumeric())
    })
}

fn is_name(text: &str, longest: usize, punctuation: &str) -> bool {
    (1..=longest).contains(&text.len())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || punctuation.contains(letter))
}

fn is_key_alias(text: &str) -> bool {
    text.strip_prefix("alias/").is_some_and(|name| is_name(name, 250, ":/_-"))
}

fn is_key_id(text: &str) -> bool {
    let digits = text.strip_prefix("mrk-").unwrap_or(text).bytes().filter(|&digit| digit != b'-');
    digits.clone().count() == 32 && digits.clone().all(|digit| digit.is_ascii_hexdigit())
}

fn is_bucket_name(text: &str) -> bool {
    let is_label = |label: &str| is_name(label, 63, "-") && label.trim_matches('-') == label;
    (3..=63).contains(&text.len())
        && text.split('.').all(is_label)
        && !text.bytes().any(|letter| letter.is_ascii_uppercase())
}

/// The address of a range in CIDR notation.
fn address_of(text: &str, bits: u8) -> Option<&str> {
    let (address, prefix) = text.split_once('/')?;
    (prefix.parse::<u8>().ok()? <= bits).then_some(address)
}
