//! The projects, programs and inputs that the rows measure. All of them live in `target/bench`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, InlineTable, value};
use wait4::Wait4;

const PYTHON_PEERS: [&str; 3] =
    ["troposphere==4.11.1", "cfn-lint==1.64.0", "cloudformation-validate==1.14.0"];
/// How often each of the examples' outputs stands in the folder of templates.
const COPIES: usize = 30;

pub(super) struct Lab {
    pub(super) root: PathBuf,
    pub(super) dir: PathBuf,
    templates: Option<PathBuf>,
}

/// A Cargo project with one dependency, as a user would have it.
pub(super) struct Project(pub(super) PathBuf);

impl Lab {
    pub(super) fn new(root: &Path, templates: Option<PathBuf>) -> Result<Self> {
        let dir = root.join("target/bench");
        fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
        Ok(Self { root: root.into(), dir, templates })
    }

    /// A project that depends on tropopause, with the file `main` of this repository as its program.
    pub(super) fn ours(&self, name: &str, features: &[&str], main: &str) -> Result<Project> {
        let path = self.root.join("generated").display().to_string();
        self.project(name, "tropopause", InlineTable::from_iter([("path", path)]), features, main)
    }

    pub(super) fn stratosphere(&self, name: &str, features: &[&str]) -> Result<Project> {
        self.project(
            name,
            "stratosphere",
            InlineTable::from_iter([("version", "=0.1.0")]),
            features,
            "xtask/peers/batch.rs",
        )
    }

    fn project(
        &self,
        name: &str,
        library: &str,
        mut source: InlineTable,
        features: &[&str],
        main: &str,
    ) -> Result<Project> {
        let mut manifest: DocumentMut =
            "[package]\nname = 'program'\nedition = '2024'\n[workspace]\n[dependencies]\n"
                .parse()?;
        source.insert("features", Array::from_iter(features.iter().copied()).into());
        manifest["dependencies"][library] = value(source);
        let project = Project(self.dir.join(name));
        fs::create_dir_all(project.0.join("src"))?;
        fs::write(project.0.join("Cargo.toml"), manifest.to_string())?;
        fs::copy(self.root.join(main), project.0.join("src/main.rs"))?;
        output(&mut project.cargo(&["fetch"]))?;
        Ok(project)
    }

    /// The program of the `synth` rows, built in the profile `dev` or `release`.
    pub(super) fn queues(&self, profile: &str) -> Result<PathBuf> {
        let project = self.ours("queues", &["sqs"], "examples/benches/queues.rs")?;
        output(&mut project.cargo(&["build", "--profile", profile]))?;
        Ok(project.0.join("target").join(profile.replace("dev", "debug")).join("program"))
    }

    /// The binary `tropopause`, as `cargo install` builds it.
    pub(super) fn cli(&self) -> Result<PathBuf> {
        output(&mut Project(self.root.clone()).cargo(&[
            "build",
            "--release",
            "--package",
            "tropopause-cli",
        ]))?;
        Ok(self.root.join("target/release/tropopause"))
    }

    /// A program of the virtual environment that holds the Python peers.
    pub(super) fn python_peer(&self, program: &str) -> Result<PathBuf> {
        let bin = self.dir.join("venv/bin");
        if !bin.exists() {
            output(Command::new("python3").args(["-m", "venv"]).arg(self.dir.join("venv")))?;
        }
        output(Command::new(bin.join("pip")).args(["install", "--quiet"]).args(PYTHON_PEERS))?;
        Ok(bin.join(program))
    }

    /// The folder of templates to check, and the templates in it.
    pub(super) fn templates(&self) -> Result<(PathBuf, Vec<PathBuf>)> {
        let dir = self.templates.clone().map_or_else(|| self.print_examples(), Ok)?;
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(&dir).sort_by_file_name() {
            let path = entry?.into_path();
            let is_data = path.extension().is_some_and(|ending| {
                ["json", "yaml", "yml", "template"].iter().any(|known| ending == *known)
            });
            if is_data && fs::read_to_string(&path).is_ok_and(|text| text.contains("Resources")) {
                files.push(path);
            }
        }
        ensure!(!files.is_empty(), "{} holds no template", dir.display());
        Ok((dir, files))
    }

    fn print_examples(&self) -> Result<PathBuf> {
        let dir = self.dir.join("templates");
        fs::create_dir_all(&dir)?;
        for example in ["emr", "inbox", "serverless", "vpc", "web"] {
            for (format, flags) in [("json", &[][..]), ("yaml", &["--yaml"])] {
                let run = ["run", "--package", "examples", "--bin", example, "--"];
                let text = output(Project(self.root.clone()).cargo(&run).args(flags))?;
                for copy in 0..COPIES {
                    fs::write(dir.join(format!("{example}-{copy}.{format}")), &text)?;
                }
            }
        }
        Ok(dir)
    }
}

impl Project {
    pub(super) fn cargo(&self, arguments: &[&str]) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.arg("--quiet").args(arguments).current_dir(&self.0);
        cargo.env("CARGO_TARGET_DIR", self.0.join("target")).env("RUSTC_WRAPPER", "");
        cargo
    }
}

/// Runs `command` and gives what it printed.
pub(super) fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

pub(super) struct Usage {
    pub(super) seconds: f64,
    /// The most memory that any one of its processes held, in bytes.
    pub(super) memory: u64,
}

/// Times the whole process of `command`, which must end in a status that is `expected`.
pub(super) fn measure(command: &mut Command, expected: fn(i32) -> bool) -> Result<Usage> {
    let start = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let used = child.with_context(|| format!("cannot run {command:?}"))?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(used.status.code().is_some_and(expected), "{command:?} ended with {}", used.status);
    Ok(Usage { seconds, memory: used.rusage.maxrss })
}

/// The seconds that `command` takes to succeed.
pub(super) fn time(command: &mut Command) -> Result<f64> {
    Ok(measure(command, |status| status == 0)?.seconds)
}

pub(super) fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Removes the folder `dir`, if it is there.
pub(super) fn clear(dir: &Path) -> Result<()> {
    if dir.exists() { Ok(fs::remove_dir_all(dir)?) } else { Ok(()) }
}
