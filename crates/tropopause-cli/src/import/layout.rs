//! Lays out code in lines, much as rustfmt does.

use std::collections::HashSet;

use super::code::{Code, Statement};

const LINE_WIDTH: usize = 100;
/// The most that a chain of several calls takes of one line.
const CHAIN_WIDTH: usize = 72;
/// The room that a call needs to start on a line.
const CALL_START: usize = 30;
const INDENT: &str = "    ";

/// Writes statements.
pub(super) struct Layout<'a> {
    pub text: String,
    /// The names that the program uses. No other variable is declared.
    pub used: &'a HashSet<&'a str>,
}

impl Layout<'_> {
    /// Writes the `use` lines for the prelude and for these services' modules.
    pub fn imports(&mut self, modules: &[&str]) {
        let prelude = "use tropopause::prelude::*;\n";
        let list = modules.join(", ");
        match modules {
            [] => self.text += prelude,
            [only] if *only < "prelude" => {
                self.text.extend(["use tropopause::", only, ";\n", prelude])
            }
            [only] => self.text.extend([prelude, "use tropopause::", only, ";\n"]),
            _ if list.len() + "use tropopause::{};".len() < LINE_WIDTH => {
                self.text.extend([prelude, "use tropopause::{", &list, "};\n"]);
            }
            _ => {
                self.text.extend([prelude, "use tropopause::{"]);
                for (index, module) in modules.iter().enumerate() {
                    if index == 0 || module.len() >= self.room() {
                        self.new_line(1);
                    } else {
                        self.text.push(' ');
                    }
                    self.text.extend([module, ","]);
                }
                self.text += "\n};\n";
            }
        }
        self.text.push('\n');
    }

    /// Writes `statements`, with a blank line around each that takes several lines.
    pub fn statements(&mut self, statements: &[Statement], depth: usize) {
        let mut was_long = false;
        for (index, statement) in statements.iter().enumerate() {
            let start = self.text.len();
            self.new_line(depth);
            if let Some(variable) =
                statement.variable.as_deref().filter(|it| self.used.contains(it))
            {
                self.text.extend(["let ", variable, " = "]);
            }
            self.code(&statement.code, depth);
            self.text.push(';');
            let is_long = self.text[start + 1..].contains('\n');
            if index > 0 && (is_long || was_long) {
                self.text.insert(start, '\n');
            }
            was_long = is_long;
        }
    }

    fn code(&mut self, code: &Code, depth: usize) {
        if let Some(line) = one_line(code, self.room()) {
            return self.text.push_str(&line);
        }
        match code {
            Code::Atom(text) => self.text.push_str(text),
            Code::Prefixed(prefix, inner) => {
                self.text.push_str(prefix);
                self.code(inner, depth);
            }
            Code::Group(open, items, close) => {
                self.text.push_str(open);
                self.items(open, items, depth);
                self.text.push_str(close);
            }
            Code::Chain(receiver, calls) => self.chain(receiver, calls, depth),
            Code::Closure(parameters, body) => {
                let name =
                    |it: &String| if self.used.contains(&**it) { it.clone() } else { "_".into() };
                let parameters: Vec<String> = parameters.iter().map(name).collect();
                self.text.extend(["|", &parameters.join(", "), "| {"]);
                self.statements(body, depth + 1);
                self.new_line(depth);
                self.text.push('}');
            }
        }
    }

    fn items(&mut self, open: &str, items: &[Code], depth: usize) {
        let Some((last, first)) = items.split_last() else { return };
        let is_call = open.ends_with('(');
        let hugs = match last {
            Code::Atom(text) => text.contains('\n') || first.is_empty() && open == "json!(",
            Code::Group(inner, ..) => {
                first.is_empty() && inner.len() < self.room() || open == "json!("
            }
            Code::Closure(..) => true,
            _ => false,
        };
        let start: Option<String> =
            first.iter().map(|it| Some(one_line(it, self.room())? + ", ")).collect();
        if let Some(start) = start.filter(|start| is_call && hugs && start.len() <= self.room()) {
            self.text.push_str(&start);
            return self.code(last, depth);
        }
        for item in items {
            self.new_line(depth + 1);
            self.code(item, depth + 1);
            // A comma would make a tuple of an expression in parentheses.
            if open != "(" || items.len() > 1 {
                self.text.push(',');
            }
        }
        self.new_line(depth);
    }

    fn chain(&mut self, receiver: &Code, calls: &[Code], depth: usize) {
        let start = self.text.len();
        self.code(receiver, depth);
        // The first call stays with a very short receiver, as does an only call that must be broken.
        let written = &self.text[start..];
        let below = LINE_WIDTH.saturating_sub(INDENT.len() * (depth + 1) + 2);
        let is_broken = matches!(calls, [only] if one_line(only, below).is_none());
        let stays = written.len() < INDENT.len()
            || is_broken && !written.contains('\n') && self.room() > CALL_START;
        let mut inner = depth + 1;
        for (index, call) in calls.iter().enumerate() {
            if index == 0 && stays {
                self.text.push('.');
                self.code(call, depth);
            } else {
                if index == usize::from(stays) && self.line().trim_start().starts_with(')') {
                    inner = depth;
                }
                self.new_line(inner);
                self.text.push('.');
                self.code(call, inner);
            }
        }
    }

    fn new_line(&mut self, depth: usize) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n(INDENT, depth));
    }

    fn line(&self) -> &str {
        self.text.rsplit('\n').next().unwrap_or_default()
    }

    /// What is left of the line, less a place for a comma.
    fn room(&self) -> usize {
        LINE_WIDTH.saturating_sub(self.line().len() + 1)
    }
}

/// The code as one line, if that is no longer than `room`.
fn one_line(code: &Code, room: usize) -> Option<String> {
    let mut line = String::new();
    flatten(code, room, &mut line).map(|()| line)
}

fn flatten(code: &Code, room: usize, line: &mut String) -> Option<()> {
    let push = |line: &mut String, text: &str| {
        (line.len() + text.len() <= room && !text.contains('\n')).then(|| line.push_str(text))
    };
    match code {
        Code::Atom(text) => push(line, text),
        Code::Prefixed(prefix, inner) => {
            push(line, prefix).and_then(|()| flatten(inner, room, line))
        }
        Code::Group(open, items, close) => {
            let padding = if open.ends_with('{') && !items.is_empty() { " " } else { "" };
            push(line, open)?;
            for (index, item) in items.iter().enumerate() {
                push(line, if index == 0 { padding } else { ", " })?;
                flatten(item, room, line)?;
            }
            push(line, padding)?;
            push(line, close)
        }
        Code::Chain(receiver, calls) => {
            let room = if calls.len() > 1 { room.min(line.len() + CHAIN_WIDTH) } else { room };
            flatten(receiver, room, line)?;
            calls
                .iter()
                .try_for_each(|call| push(line, ".").and_then(|()| flatten(call, room, line)))
        }
        Code::Closure(..) => None,
    }
}
