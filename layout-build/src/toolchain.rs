//! The compiler, its flags, and `core` for the GPU.

use crate::{Result, ptx, write};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

pub const TARGET: &str = "nvptx64-nvidia-cuda";

/// The first with LLVM 22, and so with `-opt-disable`.
const OLDEST_MINOR: u32 = 95;

/// Without these, rustc copies barriers into divergent branches, which PTX leaves undefined.
const KEEP_BARRIERS_WHOLE: [&str; 4] = [
    "-Zmir-enable-passes=-JumpThreading",
    "-Cllvm-args=-jump-threading-threshold=0",
    "-Cllvm-args=-simplifycfg-max-small-block-size=0",
    "-Cllvm-args=-opt-disable=callsite-splitting",
];

/// Else LLVM notes on each access which references it cannot alias, and copies those notes with each turn of an
/// unrolled loop. That is half of its time on a large kernel, whose tensors are raw pointers in any case.
const NO_ALIAS_SCOPES: &str = "-Cllvm-args=-enable-noalias-to-md-conversion=false";

/// The one flag beside [`rustflags`](crate::rustflags), which keeps the kernel's line in the error for a
/// refusal inside a closure. Pass it to the kernels' crate alone, after `cargo rustc --`: on the library
/// too, it costs up to 5% more instructions.
pub const KEEP_CALLERS: &str = "-Zinline-mir=no";

pub struct Toolchain {
    /// As in `rustc 1.95.0 (59807616e 2026-04-14)`.
    version: String,
    libraries: PathBuf,
    core: PathBuf,
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// What `command` prints, or else its complaints.
pub fn run(command: &mut Command) -> std::result::Result<String, String> {
    let output = command.env("RUSTC_BOOTSTRAP", "1").output();
    let output =
        output.map_err(|error| format!("cannot run {}: {error}", command.get_program().display()))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).trim().into()),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        let libraries = Path::new(&run(rustc().args(["--print", "sysroot"]))?).join("lib/rustlib");
        let sources = env::var_os("RUST_SRC_PATH").map_or(libraries.join("src/rust/library"), PathBuf::from);
        Ok(Toolchain {
            version: run(rustc().arg("--version"))?,
            libraries,
            core: sources.join("core/src/lib.rs"),
        })
    }

    /// The file that rustup changes when it adds `rust-src`.
    pub fn components(&self) -> Option<PathBuf> {
        Some(self.libraries.join("components")).filter(|list| list.exists())
    }

    /// What to install, if this cannot build for a GPU.
    pub fn lack(&self) -> Option<String> {
        if self.version.split('.').nth(1).and_then(|minor| minor.parse().ok()) < Some(OLDEST_MINOR) {
            return Some(format!(
                "a GPU needs Rust 1.{OLDEST_MINOR}, which can keep barriers whole; run `rustup update`"
            ));
        }
        (!self.core.exists())
            .then(|| "a GPU needs Rust's sources; run `rustup component add rust-src`".into())
    }

    pub fn flags(&self, architecture: &str, cache: &Path) -> Result<Vec<String>> {
        let mut flags = vec![format!("-Ctarget-cpu={architecture}")];
        // Later architectures ask for a later version by themselves.
        if ptx::number_of(architecture)? <= 90 {
            flags.push("-Ctarget-feature=+ptx84".into());
        }
        flags.extend(KEEP_BARRIERS_WHOLE.into_iter().chain([NO_ALIAS_SCOPES]).map(String::from));
        flags.push(format!("--sysroot={}", self.sysroot(architecture, cache)?.display()));
        Ok(flags)
    }

    /// Compiles `core`, with no network, and leaves the installed toolchain as it is.
    fn sysroot(&self, architecture: &str, cache: &Path) -> Result<PathBuf> {
        let root = cache.join(format!(
            "{}{architecture}",
            self.version.replace(|letter: char| !letter.is_alphanumeric(), "-")
        ));
        if root.exists() {
            return Ok(root);
        }
        // LLVM would only warn of a name that it does not know, and build for its oldest.
        let known = run(rustc().args(["--print", "target-cpus", "--target", TARGET]))?;
        if !known.split_whitespace().any(|name| name == architecture) {
            return Err(format!("{} knows no architecture `{architecture}`", self.version).into());
        }
        let new = cache.join(format!("unfinished-{}", process::id()));
        // LLVM expands `memcpy` and 128-bit arithmetic in place here, so this crate can be empty.
        let builtins = new.join("builtins.rs");
        write(&builtins, "#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]")?;
        for (name, source) in [("core", &self.core), ("compiler_builtins", &builtins)] {
            let mut command = rustc();
            command.args([
                "--edition=2024",
                "--crate-type=rlib",
                "-O",
                "--cap-lints=allow",
                "-Zforce-unstable-if-unmarked",
            ]);
            command.args(["--target", TARGET, &format!("-Ctarget-cpu={architecture}"), "--crate-name", name]);
            command
                .arg("--sysroot")
                .arg(&new)
                .arg("--out-dir")
                .arg(new.join("lib/rustlib").join(TARGET).join("lib"));
            run(command.arg(source)).map_err(|errors| {
                let first = errors.lines().next().unwrap_or_default();
                format!(
                    "cannot compile {}; are those the sources of {}?\n{first}",
                    self.core.display(),
                    self.version
                )
            })?;
        }
        // Another build may have been quicker.
        fs::rename(&new, &root).or_else(|_| fs::remove_dir_all(&new))?;
        Ok(root)
    }
}
