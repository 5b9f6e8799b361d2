//! Amazon EC2 and VPC.

use tropopause_core::View;

use crate::checks::Checks;

const TCP_OR_UDP: &[&str] = &["tcp", "udp", "6", "17"];

/// A security group's rule for TCP, UDP or ICMP has ports that make a range.
///
/// Source: the API's `IpPermission.IpProtocol` and `ToPort`; the service's error "Invalid TCP/UDP
/// port range".
pub fn rule_ports(rule: View<'_>) {
    let (protocol, from, to) = (rule.get("IpProtocol"), rule.get("FromPort"), rule.get("ToPort"));
    if protocol.is_any(TCP_OR_UDP) {
        rule.require(&["FromPort", "ToPort"], "for TCP and UDP");
        from.expect_within(0, 65535, "for TCP and UDP");
        to.expect_within(0, 65535, "for TCP and UDP");
        if to.integer().is_some_and(|port| port >= 0) {
            rule.expect_order(&["FromPort", "ToPort"]);
        }
    } else if protocol.is_any(&["icmp", "1"]) {
        rule.require(&["FromPort", "ToPort"], "for ICMP");
        if from.integer() == Some(-1) {
            to.expect_any(&["-1"], "(all codes) with all ICMP types");
        }
    }
}

/// A network ACL's entry for TCP or UDP has ports, and one for ICMP a type and a code.
///
/// Source: the API's `CreateNetworkAclEntryRequest.PortRange` and `IcmpTypeCode`.
pub fn acl_protocol(entry: View<'_>) {
    if entry.get("Protocol").is_any(TCP_OR_UDP) {
        entry.require(&["PortRange"], "for TCP and UDP");
        entry.get("PortRange").expect_order(&["From", "To"]);
    } else if entry.get("Protocol").is("1") {
        entry.require(&["Icmp"], "for ICMP");
    }
}

/// The IPv4 range of a VPC or a subnet is from /16 to /28.
///
/// Source: the API's `CreateSubnet`; the Amazon VPC User Guide, "IPv4 VPC CIDR blocks".
pub fn cidr_size(block: View<'_>) {
    let prefix = block.text().and_then(|text| text.split_once('/')?.1.parse::<u8>().ok());
    // A prefix past 32 is no range at all, which the format reports.
    if matches!(prefix, Some(0..16 | 29..=32)) {
        block.fail("expected a range from /16 to /28");
    }
}

/// A volume's IOPS suit its type.
///
/// Source: the API's `CreateVolumeRequest.Iops` and `EbsBlockDevice.Iops`.
pub fn volume_performance(volume: View<'_>) {
    let (kind, iops) = (volume.get("VolumeType"), volume.get("Iops"));
    let most = match kind.text() {
        Some("io1") => 64_000,
        Some("io2" | "io2a") => 256_000,
        Some("gp3" | "gp3a") => return iops.expect_within(100, 80_000, "for this volume type"),
        _ => return,
    };
    volume.require(&["Iops"], "for a volume with provisioned IOPS");
    iops.expect_within(100, most, "for this volume type");
}

/// A volume's size suits its type.
///
/// Source: the API's `CreateVolumeRequest.Size` and `EbsBlockDevice.VolumeSize`.
pub fn volume_size(volume: View<'_>) {
    let (least, most) = match volume.get("VolumeType").text() {
        Some("standard") => (1, 1024),
        Some("gp2") => (1, 16_384),
        Some("gp3" | "gp3a") => (1, 65_536),
        Some("io1") => (4, 16_384),
        Some("io2" | "io2a") => (4, 65_536),
        Some("st1" | "sc1") => (125, 16_384),
        _ => return,
    };
    for name in ["Size", "VolumeSize"] {
        volume.get(name).expect_within(least, most, "GiB for this volume type");
    }
}

/// An instance has an image, of its own or from a launch template.
///
/// Source: the API's `RunInstancesRequest.ImageId`.
pub fn instance_image(instance: View<'_>) {
    instance.require_any(&["ImageId", "LaunchTemplate"], "to launch an instance");
}

/// An instance with network interfaces has its security groups there.
///
/// Source: the API's `RunInstancesRequest.SecurityGroupIds` and `SecurityGroups`.
pub fn interface_groups(instance: View<'_>) {
    if instance.get("NetworkInterfaces").each().iter().any(|item| item.is_set()) {
        let when = "with `NetworkInterfaces`; put the groups in an interface's `GroupSet`";
        instance.forbid(&["SecurityGroupIds", "SecurityGroups"], when);
    }
}

/// An instance store volume is named `ephemeral0` to `ephemeral23`.
///
/// Source: the API's `BlockDeviceMapping.VirtualName`; for the last number, cfn-lint's E3715.
pub fn virtual_name(mapping: View<'_>) {
    if mapping.get("Ebs").is_absent() {
        let is_valid = |name: &str| {
            matches!(name.strip_prefix("ephemeral").map(str::parse::<u8>), Some(Ok(0..24)))
        };
        mapping.get("VirtualName").expect_text(is_valid, "`ephemeral0` to `ephemeral23`");
    }
}

/// A gateway endpoint has route tables, and an interface endpoint subnets and security groups.
///
/// Source: the API's `CreateVpcEndpointRequest.RouteTableIds`, `SubnetIds` and `SecurityGroupIds`.
pub fn endpoint_type(endpoint: View<'_>) {
    let kind = endpoint.get("VpcEndpointType");
    if kind.is_default_or(&["Gateway"]) {
        let when = "for a gateway endpoint, which is the default `VpcEndpointType`";
        endpoint.forbid(&["SubnetIds", "SecurityGroupIds"], when);
    } else if kind.is("Interface") {
        endpoint.forbid(&["RouteTableIds"], "for an interface endpoint");
    }
}

/// A flow log has a log group only if it goes to CloudWatch Logs.
///
/// Source: the API's `CreateFlowLogsRequest.LogGroupName`.
pub fn flow_log_destination(log: View<'_>) {
    if log.get("LogDestinationType").is_any(&["s3", "kinesis-data-firehose"]) {
        log.forbid(&["LogGroupName"], "unless the destination is CloudWatch Logs");
    }
}

/// A prefix list has no more entries than its maximum.
///
/// Source: the API's `CreateManagedPrefixListRequest.MaxEntries`.
pub fn prefix_list_size(list: View<'_>) {
    let count = list.get("Entries").each().iter().filter(|entry| entry.is_set()).count();
    if list.get("MaxEntries").number().is_some_and(|most| most < count as f64) {
        list.get("MaxEntries").fail(format!("expected at least the number of `Entries` ({count})"));
    }
}
