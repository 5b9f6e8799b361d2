//! A network with two public subnets, whose ids other stacks can import.

use tropopause::ec2;
use tropopause::prelude::*;

fn main() -> Result<(), tropopause::Error> {
    let mut t = Template::new();
    t.description("A VPC with a public subnet in each of two zones");
    t.tag_all([("Team", "network")]);

    let stage = t.parameter("Stage", Parameter::string().allowed_values(["dev", "prod"]));
    let blocks = t.mapping(
        "Blocks",
        [("dev", [("Vpc", "10.10.0.0/16")]), ("prod", [("Vpc", "10.20.0.0/16")])],
    );
    let zones = t.mapping("Zones", [("A", [("Index", 0)]), ("B", [("Index", 1)])]);
    t.rule("ProductionRegion").when(stage.equals("prod")).assert(
        rules::contains(["us-east-1", "eu-west-1"], aws::region()),
        "Production runs in us-east-1 or eu-west-1",
    );

    let vpc = t.add(
        "Vpc",
        ec2::Vpc::new().cidr_block(blocks.find(&stage, "Vpc")).enable_dns_hostnames(true),
    );
    let gateway = t.add("Gateway", ec2::InternetGateway::new());
    let attachment = t.add(
        "Attachment",
        ec2::VpcGatewayAttachment::new().vpc_id(&vpc).internet_gateway_id(&gateway),
    );
    let routes = t.add("Routes", ec2::RouteTable::new().vpc_id(&vpc));
    t.add(
        "ToInternet",
        ec2::Route::new()
            .route_table_id(&routes)
            .destination_cidr_block("0.0.0.0/0")
            .gateway_id(&gateway)
            .depends_on(&attachment),
    );
    t.output("VpcId", &vpc).export(sub("${AWS::StackName}-vpc"));

    // CloudFormation runs this loop, so the template gets the language extensions.
    t.for_each("Subnets", "Zone", ["A", "B"], |t, zone| {
        let index = zones.find(zone, "Index");
        let subnet = t.add(
            "Subnet${Zone}",
            ec2::Subnet::new()
                .vpc_id(&vpc)
                .cidr_block(select(&index, cidr(vpc.cidr_block(), 2, 8)))
                .availability_zone(select(&index, get_azs(""))),
        );
        t.add(
            "Routing${Zone}",
            ec2::SubnetRouteTableAssociation::new().subnet_id(&subnet).route_table_id(&routes),
        );
        t.output("Subnet${Zone}Id", &subnet).export(sub("${AWS::StackName}-subnet-${Zone}"));
    });

    examples::print(&t)
}
