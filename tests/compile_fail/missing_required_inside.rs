use tropopause::batch::*;
use tropopause::prelude::*;

fn main() {
    let mut t = Template::new();
    let resources = compute_environment::ComputeResources::new().type_("EC2");
    t.add("Compute", ComputeEnvironment::new().type_("MANAGED").compute_resources(resources));
}
