//! A SAM function that fills a table when the stack is created, as a custom resource.

use tropopause::dynamodb::{Table, table};
use tropopause::prelude::*;
use tropopause::serverless::Function;

const SEED: &str = r#"import os

import boto3
import cfnresponse


def handler(event, context):
    status = cfnresponse.FAILED
    names = event["ResourceProperties"]["Names"]
    try:
        if event["RequestType"] != "Delete":
            table = boto3.resource("dynamodb").Table(os.environ["TABLE"])
            for name in names:
                table.put_item(Item={"name": name})
        status = cfnresponse.SUCCESS
    finally:
        cfnresponse.send(event, context, status, {"Count": len(names)}, "seed")
"#;

fn main() -> Result<(), tropopause::Error> {
    let mut t = Template::new();
    t.globals("Function", Function::new().runtime("python3.13").timeout(30));

    let table = t.add(
        "Clouds",
        Table::new()
            .billing_mode("PAY_PER_REQUEST")
            .attribute_definitions([table::AttributeDefinition::new()
                .attribute_name("name")
                .attribute_type("S")])
            .key_schema([table::KeySchema::new().attribute_name("name").key_type("HASH")]),
    );

    let may_write = PolicyDocument::new().statement([Statement::allow()
        .action("dynamodb:PutItem")
        .resource(table.arn())
        .condition("StringEquals", "aws:RequestedRegion", aws::region())]);
    let seeder = t.add(
        "Seeder",
        Function::new()
            .handler("index.handler")
            .inline_code(SEED)
            .environment(json!({ "Variables": { "TABLE": &table } }))
            .policies([may_write]),
    );

    let seed = t.add(
        "Seed",
        Resource::custom("Seed", seeder.arn()).property("Names", ["cirrus", "cumulus", "stratus"]),
    );
    t.output("Seeded", seed.attribute("Count")).description("How many items the table starts with");
    examples::print(&t)
}
