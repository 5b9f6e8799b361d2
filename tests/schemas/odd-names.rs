//! Uses the types of `odd-names.json`, and prints a template.

#![deny(warnings)]

pub mod types;

use tropopause::prelude::*;
use types::odd_names::{Builder_, builder};

fn main() -> Result<(), tropopause::Error> {
    let many = builder::Many::new().a("").b("").c("").d("").e("").f("").g("");
    let odd = Builder_::new()
        .foo_bar("one")
        .foo_bar_2("two")
        .new_("three")
        .sign(builder::Sign::Star)
        .use_string(builder::String::new().text("four"))
        .use_many(many.h("").i("").j("").k("").l("").m("").n(""));
    let mut t = Template::new();
    let odd = t.add("Odd", odd);
    t.output("Id", odd.logical_id_());
    print!("{}", t.to_json()?);
    Ok(())
}
