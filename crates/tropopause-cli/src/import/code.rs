//! The little of Rust's syntax that an imported program uses.
//!
//! It is a tree of its own because prettyplease keeps no blank lines and cannot lay out what stands
//! inside `json!`, `list!` and `map!`, which is much of a program.

/// An expression or a statement.
#[derive(Clone, Debug)]
pub(super) enum Code {
    /// A path, a variable or a literal.
    Atom(String),
    /// Something that stays on the line where the rest starts, such as `&` or a map's key.
    Prefixed(String, Box<Code>),
    /// Items with commas between them: what opens, the items, what closes.
    Group(String, Vec<Code>, &'static str),
    /// A receiver and the calls of its methods.
    Chain(Box<Code>, Vec<Code>),
    /// A closure's parameters and its statements.
    Closure(Vec<String>, Vec<Statement>),
}

/// A statement, and the variable that takes its value if a later one uses that.
#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub variable: Option<String>,
    pub code: Code,
}

impl From<Code> for Statement {
    fn from(code: Code) -> Self {
        Self { variable: None, code }
    }
}

impl Code {
    pub fn atom(text: impl Into<String>) -> Self {
        Self::Atom(text.into())
    }

    pub fn path(segments: &[&str]) -> Self {
        Self::Atom(segments.join("::"))
    }

    /// A string literal. It is raw where that spares escapes and hides nothing.
    pub fn string(text: &str) -> Self {
        let is_visible = |c: char| "\n\t\"'\\".contains(c) || c.escape_debug().len() == 1;
        let hashes_after = |rest: &str| 1 + rest.bytes().take_while(|&byte| byte == b'#').count();
        let hashes = text.split('"').skip(1).map(hashes_after).max().unwrap_or(0);
        let has_lines = text.trim_matches('\n').contains('\n');
        let needs_escapes = has_lines || text.contains(['"', '\\']) && !text.contains('\n');
        if needs_escapes && text.chars().all(is_visible) && hashes <= usize::from(u8::MAX) {
            let fence = "#".repeat(hashes);
            return Self::Atom(["r", &fence, "\"", text, "\"", &fence].concat());
        }
        Self::Atom(quoted(text))
    }

    /// A call of a function, or of a macro whose name ends in `!`.
    pub fn call(path: &[&str], arguments: impl Into<Vec<Self>>) -> Self {
        Self::Group(path.join("::") + "(", arguments.into(), ")")
    }

    /// A call of a method of the template.
    pub fn on_template(method: &str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::atom(TEMPLATE).method(method, arguments)
    }

    pub fn array(items: Vec<Self>) -> Self {
        Self::Group("[".into(), items, "]")
    }

    pub fn tuple(first: Self, second: Self) -> Self {
        Self::call(&[], [first, second])
    }

    /// An entry of `json!` or `map!`.
    pub fn entry(key: &str, separator: &str, value: Self) -> Self {
        Self::Prefixed(quoted(key) + separator, Box::new(value))
    }

    pub fn borrowed(self) -> Self {
        Self::Prefixed("&".into(), Box::new(self))
    }

    /// What a borrow is of, as the receiver of a method needs none.
    pub fn unborrowed(self) -> Self {
        match self {
            Self::Prefixed(prefix, inner) if prefix == "&" => *inner,
            other => other,
        }
    }

    pub fn method(self, name: &str, arguments: impl Into<Vec<Self>>) -> Self {
        let call = Self::call(&[name], arguments);
        match self.unborrowed() {
            Self::Chain(receiver, mut calls) => {
                calls.push(call);
                Self::Chain(receiver, calls)
            }
            receiver => Self::Chain(Box::new(receiver), vec![call]),
        }
    }

    /// Calls `found` with every atom and every start of a call.
    pub fn names<'a>(&'a self, found: &mut dyn FnMut(&'a str)) {
        match self {
            Self::Atom(text) => found(text),
            Self::Prefixed(_, inner) => inner.names(found),
            Self::Group(open, items, _) => {
                found(open);
                items.iter().for_each(|item| item.names(found));
            }
            Self::Chain(receiver, calls) => {
                receiver.names(found);
                calls.iter().for_each(|call| call.names(found));
            }
            Self::Closure(_, body) => body.iter().for_each(|it| it.code.names(found)),
        }
    }
}

/// The variable that holds the template.
pub(super) const TEMPLATE: &str = "t";

fn quoted(text: &str) -> String {
    proc_macro2::Literal::string(text).to_string()
}
