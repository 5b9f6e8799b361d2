//! `AWS::CloudFormation::Init`: what `cfn-init` installs, writes and starts on an instance.

use tropopause_core::{IntoValue, Json, MapOf, OneOrMany, Scalar};

use super::builders::{builders, entry, start_empty};

builders! {
    /// The configs of an instance, and the sets that say in which order they run.
    Init {
        /// Adds a set of configs, by their names. `cfn-init` runs the set `default` unless told.
        entry config_set "configSets": Vec<Json>;
    }

    /// One config. Its parts run in this order: packages, groups, users, sources, files, commands,
    /// services.
    Config {
        /// Adds a group.
        entry group "groups": Group;
        /// Adds a user.
        entry user "users": User;
        /// Unpacks the archive at a URL into the folder `name`.
        entry source "sources": String;
        /// Writes the file at the path `name`.
        entry file "files": File;
        /// Runs a command. Commands run in the order of their names.
        entry command "commands": Command;
    }

    /// A group of users.
    Group {
        /// Its number.
        set gid "gid": String;
    }

    /// A user, who cannot log in.
    User {
        /// Its number.
        set uid "uid": String;
        /// The groups that it is in.
        set groups "groups": Vec<String>;
        /// Its home folder.
        set home_dir "homeDir": String;
    }

    /// A file.
    File {
        /// Its text, or data that is written as JSON.
        set content "content": Json;
        /// The URL to fetch it from.
        set source "source": String;
        /// `plain` or `base64`.
        set encoding "encoding": String;
        /// Its owner.
        set owner "owner": String;
        /// Its group.
        set group "group": String;
        /// Six octal digits, such as `000644`.
        set mode "mode": String;
        /// The entry of `AWS::CloudFormation::Authentication` to fetch it with.
        set authentication "authentication": String;
        /// The variables, if it is a Mustache template.
        set context "context": Json;
    }

    /// A command.
    Command {
        /// A line for the shell, or the program and its arguments as a list.
        set command "command": OneOrMany<String>;
        /// Its whole environment.
        set env "env": MapOf<String>;
        /// The folder that it runs in.
        set cwd "cwd": String;
        /// A command that must succeed for this one to run.
        set test "test": OneOrMany<String>;
        /// Whether to go on if it fails.
        set ignore_errors "ignoreErrors": bool;
        /// On Windows, the seconds to wait for a reboot, or `forever`.
        set wait_after_completion "waitAfterCompletion": Scalar;
    }

    /// A service.
    Service {
        /// Whether it starts on boot.
        set enabled "enabled": bool;
        /// Whether it runs once `cfn-init` is done.
        set ensure_running "ensureRunning": bool;
        /// The files whose change restarts it.
        set files "files": Vec<String>;
        /// The source folders whose change restarts it.
        set sources "sources": Vec<String>;
        /// The packages, by manager, whose change restarts it.
        set packages "packages": MapOf<Vec<String>>;
        /// The commands that restart it when they run.
        set commands "commands": Vec<String>;
    }
}

start_empty!(Init, Config, Group, User, File, Command, Service);

impl Init {
    /// Adds a config. Without sets, `cfn-init` runs the one that is called `config`.
    #[track_caller]
    pub fn config(mut self, name: &str, config: impl IntoValue<Config>) -> Self {
        entry(&mut self.0, &[name], config.into_value());
        self
    }
}

impl Config {
    /// Installs a package with `manager`, such as `yum`. `list![]` is the latest version, and `rpm`
    /// and `msi` take a URL.
    #[track_caller]
    pub fn package(
        mut self,
        manager: &str,
        name: &str,
        versions: impl IntoValue<OneOrMany<String>>,
    ) -> Self {
        entry(&mut self.0, &["packages", manager, name], versions.into_value());
        self
    }

    /// Looks after a service of `manager`: `systemd`, `sysvinit` or `windows`.
    #[track_caller]
    pub fn service(mut self, manager: &str, name: &str, service: impl IntoValue<Service>) -> Self {
        entry(&mut self.0, &["services", manager, name], service.into_value());
        self
    }
}
