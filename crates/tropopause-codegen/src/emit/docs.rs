//! Doc comments, made from the facts. Whatever text comes from a schema stays text.

use proc_macro2::TokenStream;
use quote::quote;
use tropopause_core::{Presence, Prop, ResourceTable, Rule, Shape, Table, Type, Update};
use tropopause_spec::model::{Property, Struct};

use super::builders::required;
use crate::names;

/// How many allowed values a setter lists. Its enum has them all.
const MAX_LISTED: usize = 8;

/// A doc comment of these paragraphs.
pub(super) fn comment(paragraphs: &[String]) -> TokenStream {
    let mut tokens = TokenStream::new();
    for paragraph in paragraphs {
        let (gap, line) =
            ((!tokens.is_empty()).then(|| quote!(#[doc = ""])), format!(" {paragraph}"));
        tokens.extend(quote!(#gap #[doc = #line]));
    }
    tokens
}

pub(super) fn of_type(resource: &ResourceTable, table: &Table, model: &Struct) -> TokenStream {
    let is_resource = table.name == resource.name();
    let name = code(&if is_resource {
        table.name.into()
    } else {
        format!("{}.{}", resource.name(), table.name)
    });
    let mut paragraphs = vec![match model.link.as_deref().filter(|link| is_plain_link(link)) {
        Some(link) => format!("[{name}]({link})"),
        None => name,
    }];
    paragraphs.extend(prose(model.description.as_deref()));

    let needed: Vec<String> =
        required(table).map(|prop| code(&names::snake(prop.name()))).collect();
    let start = if needed.is_empty() {
        "Start with `new()`.".into()
    } else {
        format!("Start with `new()` and set {}.", needed.join(", "))
    };
    paragraphs.push(
        std::iter::once(start)
            .chain(table.rules.iter().filter_map(sentence))
            .collect::<Vec<_>>()
            .join(" "),
    );
    comment(&paragraphs)
}

pub(super) fn of_property(resource: &ResourceTable, prop: &Prop, model: &Property) -> TokenStream {
    let mut facts = String::from(match prop.presence() {
        Presence::Optional => "Optional.",
        Presence::Required => "Required.",
        Presence::Checked => "Required when the template is written.",
    });
    facts.push_str(match prop.update() {
        Update::InPlace => " Updates in place.",
        Update::MayReplace => " A change may replace the resource.",
        Update::Replaces => " A change replaces the resource.",
    });
    add_constraints(resource, prop.ty(), &mut facts);
    let mut paragraphs = prose(model.description.as_deref());
    paragraphs.push(facts);
    comment(&paragraphs)
}

fn add_constraints(resource: &ResourceTable, ty: Type, facts: &mut String) {
    let values = if let Shape::Enum(name) = ty.shape() { resource.enumeration(name) } else { None };
    let sentences = values.map(|list| one_of(list.values)).into_iter().chain(bounds(ty.rules()));
    for sentence in sentences.chain(ty.rules().iter().filter_map(sentence)) {
        facts.push(' ');
        facts.push_str(&sentence);
    }
    match ty.shape() {
        Shape::List(item) | Shape::Map(item) => {
            let mut of_items = String::new();
            add_constraints(resource, *item, &mut of_items);
            if !of_items.is_empty() {
                facts.push_str(" Each item:");
                facts.push_str(&of_items);
            }
        }
        Shape::Either(all) => all.iter().for_each(|ty| add_constraints(resource, *ty, facts)),
        _ => {}
    }
}

fn bounds(rules: &[Rule]) -> impl Iterator<Item = String> {
    let mut ranges = [
        (None, None, ""),
        (None, None, " characters"),
        (None, None, " items"),
        (None, None, " entries"),
    ];
    for rule in rules {
        match *rule {
            Rule::Min(least) => ranges[0].0 = Some(least),
            Rule::Max(most) => ranges[0].1 = Some(most),
            Rule::MinLength(least) => ranges[1].0 = Some(least.into()),
            Rule::MaxLength(most) => ranges[1].1 = Some(most.into()),
            Rule::MinItems(least) => ranges[2].0 = Some(least.into()),
            Rule::MaxItems(most) => ranges[2].1 = Some(most.into()),
            Rule::MinEntries(least) => ranges[3].0 = Some(least.into()),
            Rule::MaxEntries(most) => ranges[3].1 = Some(most.into()),
            _ => {}
        }
    }
    ranges.into_iter().filter_map(|range| match range {
        (Some(least), Some(most), unit) => Some(format!("From {least} to {most}{unit}.")),
        (Some(least), None, unit) => Some(format!("{least} or more{unit}.")),
        (None, Some(most), unit) => Some(format!("At most {most}{unit}.")),
        (None, None, _) => None,
    })
}

fn sentence(rule: &Rule) -> Option<String> {
    Some(match *rule {
        Rule::Values(values) | Rule::ValuesAnyCase(values) => one_of(values),
        Rule::Above(bound) => format!("More than {bound}."),
        Rule::Below(bound) => format!("Less than {bound}."),
        Rule::Format(format) if format.contains("::") => format!("An {}.", code(format)),
        Rule::ExactlyOne(names) => format!("It needs exactly one of {}.", codes(names)),
        Rule::AtLeastOne(names) => format!("It needs at least one of {}.", codes(names)),
        Rule::Hook(hook) => format!("Checked by {}.", code(hook.0)),
        _ => return None,
    })
}

fn one_of(values: &[&str]) -> String {
    match values.split_at_checked(MAX_LISTED) {
        Some((listed, rest)) if !rest.is_empty() => {
            format!("One of {} and {} more.", codes(listed), rest.len())
        }
        _ => format!("One of {}.", codes(values)),
    }
}

fn codes(texts: &[&str]) -> String {
    texts.iter().map(|text| code(text)).collect::<Vec<_>>().join(", ")
}

/// `text` as a code span, or as escaped text where no span could hold it.
pub(super) fn code(text: &str) -> String {
    let is_plain = !text.trim().is_empty() && text.chars().all(|c| c != '`' && is_visible(c));
    if is_plain { format!("`{text}`") } else { escape(&format!("{text:?}")) }
}

/// A description as paragraphs of one line each, so that no indentation makes a code block.
fn prose(description: Option<&str>) -> Vec<String> {
    let lines: Vec<&str> = description.unwrap_or_default().lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| escape(&lines.join(" "))).collect()
}

/// Escapes whatever Markdown or rustdoc would act on.
fn escape(text: &str) -> String {
    let words =
        text.split(|c: char| c.is_whitespace() || !is_visible(c)).filter(|word| !word.is_empty());
    let mut escaped = String::new();
    for word in words {
        let is_first = escaped.is_empty();
        if !is_first {
            escaped.push(' ');
        }
        // rustdoc warns of an address in running text, and a link would be markup.
        if word.contains("://") {
            escaped.push_str(&format!("`{}`", word.replace('`', "'")));
            continue;
        }
        for c in word.chars() {
            let starts_a_block = is_first && "-+=.)".contains(c);
            if starts_a_block || r"\`*_[]<>#|~&!{}$".contains(c) {
                escaped.push('\\');
            }
            escaped.push(c);
        }
    }
    escaped
}

/// Whether `c` is neither a control character nor one that turns the direction of text.
fn is_visible(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_plain_link(link: &str) -> bool {
    let address = link.strip_prefix("https://").or_else(|| link.strip_prefix("http://"));
    address.is_some_and(|address| {
        address.chars().all(|c| c.is_ascii_alphanumeric() || "-._~/#?=%:+".contains(c))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_makes_no_markup() {
        let text = "# Title <b>[x]</b>\n\n    fn main() {}\n```\n\n1. See https://example.com/a_b \u{202E}now";
        assert_eq!(
            prose(Some(text)),
            [
                r"\# Title \<b\>\[x\]\</b\>",
                r"fn main() \{\} \`\`\`",
                r"1\. See `https://example.com/a_b` now"
            ]
        );
    }

    #[test]
    fn a_value_cannot_leave_its_span() {
        assert_eq!(code("a<b>"), "`a<b>`");
        assert_eq!(code("a`\n[b]"), r#""a\`\\n\[b\]""#);
    }
}
