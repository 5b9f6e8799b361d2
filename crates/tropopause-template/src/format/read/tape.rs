//! The first half of reading YAML: its nodes in a flat list, where an alias is only an index.
//!
//! What the aliases would expand to is measured here, so that too much is refused before any of it
//! is built.

use std::borrow::Cow;
use std::collections::HashMap;

use granit_parser::{ErrorKind, Event, Marker, Parser, ScanError, Span, Tag, options};
use tropopause_core::Origin;

use super::fault::{Fault, MAX_BYTES, place};

pub(super) struct Node<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) origin: Origin,
    pub(super) tag: Option<Box<(Tag, Origin)>>,
}

pub(super) enum Kind<'a> {
    Plain(Cow<'a, str>),
    /// A scalar in quotes or in a block, which is a string for sure.
    Quoted(Cow<'a, str>),
    /// The items follow, up to an `End`.
    List,
    /// Keys and values follow in turn, up to an `End`.
    Map,
    End,
    /// The index of the node that it stands for.
    Alias(usize),
}

/// The nodes of the text's one document.
pub(super) fn record(text: &str) -> Result<Vec<Node<'_>>, Fault> {
    let options = options! { emit_comments: false, block_scalar_eof_without_line_feed: true };
    let mut tape = Tape { room: MAX_BYTES - text.len(), ..Tape::default() };
    tape.nodes.reserve(text.len() / 16);
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) = event.map_err(|error| explain(&error))?;
        tape.event(event, &span)?;
    }
    if tape.nodes.is_empty() {
        return Err(Fault::new(
            "empty-file",
            place(1, 1),
            "the file is empty: it holds no template",
        ));
    }
    Ok(tape.nodes)
}

pub(super) fn has_comments(text: &str) -> bool {
    let options = options! { max_buffered_comment_events: usize::MAX };
    text.contains('#')
        && Parser::new_from_str_with_options(text, options)
            .map_while(Result::ok)
            .any(|(event, _)| matches!(event, Event::Comment { .. }))
}

#[derive(Default)]
struct Tape<'a> {
    nodes: Vec<Node<'a>>,
    /// The nodes that have started and not ended.
    open: Vec<Start>,
    /// The index and the expanded size of each finished node that has an anchor.
    anchors: HashMap<usize, (usize, usize)>,
    /// About how many bytes the nodes so far take, with their aliases expanded.
    size: usize,
    /// How many more bytes aliases may add.
    room: usize,
}

struct Start {
    /// The parser's number for the anchor, or 0.
    anchor: usize,
    index: usize,
    size_before: usize,
}

impl<'a> Tape<'a> {
    fn event(&mut self, event: Event<'a>, span: &Span) -> Result<(), Fault> {
        match event {
            // A stray `---` makes a document of nothing.
            Event::Scalar { style, tag: None, .. }
                if style.is_omitted() && self.open.is_empty() => {}
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let text = if style.is_omitted() { Cow::Borrowed("") } else { value };
                let length = text.len();
                let kind = if style.is_plain() { Kind::Plain(text) } else { Kind::Quoted(text) };
                self.start(kind, anchor_id, tag, span)?;
                self.size += length;
                self.finish();
            }
            Event::SequenceStart { anchor_id, tag, .. } => {
                self.start(Kind::List, anchor_id, tag, span)?;
            }
            Event::MappingStart { anchor_id, tag, .. } => {
                self.start(Kind::Map, anchor_id, tag, span)?;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                self.nodes.push(Node { kind: Kind::End, origin: Origin::Unknown, tag: None });
                self.finish();
            }
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, origin_of(&span.start))?,
            _ => {}
        }
        Ok(())
    }

    fn start(
        &mut self,
        kind: Kind<'a>,
        anchor: usize,
        tag: Option<Cow<Tag>>,
        span: &Span,
    ) -> Result<(), Fault> {
        let origin = origin_of(&span.start);
        if self.open.is_empty() && !self.nodes.is_empty() {
            return Err(Fault::syntax(origin, "a second YAML document starts here")
                .help("a template is one document: remove the `---` above, or split the file"));
        }
        self.open.push(Start { anchor, index: self.nodes.len(), size_before: self.size });
        // Even an empty node takes a separator and a space.
        self.size += 2 + tag.as_ref().map_or(0, |tag| tag.suffix().len());
        let tag_origin = || origin_of(&span.tag_start.unwrap_or(span.start));
        let tag = tag.map(|tag| Box::new((tag.into_owned(), tag_origin())));
        self.nodes.push(Node { kind, origin, tag });
        Ok(())
    }

    fn finish(&mut self) {
        if let Some(start) = self.open.pop().filter(|start| start.anchor != 0) {
            self.anchors.insert(start.anchor, (start.index, self.size - start.size_before));
        }
    }

    fn alias(&mut self, anchor: usize, origin: Origin) -> Result<(), Fault> {
        let Some(&(index, size)) = self.anchors.get(&anchor) else {
            return Err(Fault::syntax(origin, "this alias stands inside the value that it names"));
        };
        let too_large = || Fault::too_large(origin, "with its aliases expanded, the template");
        self.room = self.room.checked_sub(size).ok_or_else(too_large)?;
        self.size += size;
        self.nodes.push(Node { kind: Kind::Alias(index), origin, tag: None });
        Ok(())
    }
}

fn origin_of(marker: &Marker) -> Origin {
    place(marker.line(), marker.col() + 1)
}

fn explain(error: &ScanError) -> Fault {
    use ErrorKind::*;
    let origin = origin_of(error.marker());
    let fault = Fault::syntax(origin, format!("invalid YAML: {}", error.kind()));
    match error.kind() {
        RecursionLimitExceeded => Fault::too_deep(origin),
        UnknownAnchor | MissingAnchorOrAliasName => {
            fault.help("put text that starts with `*` or `&` in quotes")
        }
        MappingValueNotAllowed => {
            fault.help("see to the indentation, or quote text that holds `: `")
        }
        ExpectedBlockMappingKey | ExpectedBlockSequenceEntry => fault.help(
            "see to the indentation, and that no value has two tags: \
             write `Fn::Base64: !Sub`, not `!Base64 !Sub`",
        ),
        UnexpectedCharacter { character: '`' } => {
            fault.help("remove any Markdown fence, and quote text that starts with a backtick")
        }
        TabNotAllowed | TabInBlockIndentation | TabInIndentation | TabInPlainScalar => {
            fault.help("indent YAML with spaces")
        }
        _ => fault,
    }
}
