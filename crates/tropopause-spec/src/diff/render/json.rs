//! The report for programs.

use serde_json::json;

use crate::diff::Diff;

impl Diff {
    /// `{"old", "new", "changes": [{"kind", "name", "breaks", ...}]}`, with nothing cut.
    pub fn to_json(&self) -> String {
        let mut changes = Vec::new();
        for change in &self.changes {
            changes.push(json!({
                "kind": change.kind.words().0,
                "name": change.name,
                "breaks": change.breaks.names(),
                "replaces": change.replaces,
                "detail": change.detail,
                "old": change.old,
                "new": change.new,
            }));
        }
        if let Some(uses) = &self.uses {
            let mut touched = vec![Vec::new(); changes.len()];
            for place in &uses.places {
                let at =
                    json!({"file": place.file, "line": place.line, "resource": place.resource});
                touched[place.change].push(at);
            }
            for (change, places) in changes.iter_mut().zip(touched) {
                change["templates"] = places.into();
            }
        }
        format!("{:#}\n", json!({"old": self.old, "new": self.new, "changes": changes}))
    }
}
