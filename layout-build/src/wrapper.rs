//! Wraps the user's module in a `no_std` crate, and builds that for a GPU.

use crate::manifest::Manifest;
use crate::toolchain::{KEEP_CALLERS, TARGET, Toolchain, run};
use crate::{Result, folder_of, read, variable, watch, write};
use std::env;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

const PRELUDE: &str = "\
#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)]
#![allow(warnings)]

macro_rules! print { ($($ignored:tt)*) => { () } }
macro_rules! println { ($($ignored:tt)*) => { () } }
macro_rules! eprint { ($($ignored:tt)*) => { () } }
macro_rules! eprintln { ($($ignored:tt)*) => { () } }
macro_rules! dbg { ($($value:expr),* $(,)?) => { ($($value),*) } }
";

pub struct Wrapper {
    pub package: PathBuf,
    pub file: PathBuf,
    manifest: Manifest,
    source: String,
}

/// Declares the module at the path that it has in the user's crate, and its submodules by the usual rules.
fn declaration(package: &Path, module: &Path) -> Result<String> {
    let path = folder_of(module);
    let (folder, nested) = match path.strip_prefix("src") {
        Ok(nested) => (package.join("src"), nested),
        Err(_) => (package.join(&path).with_file_name(""), Path::new(path.file_name().unwrap_or_default())),
    };
    if matches!(nested.to_str(), Some("main" | "lib")) {
        return Err(
            "kernels need a module of their own, such as src/kernels.rs, since it is compiled without `std`"
                .into(),
        );
    }
    let nest = |inner: String, name: &std::ffi::OsStr| format!("{{ pub mod r#{}{inner} }}", name.display());
    Ok(format!("#[path = {folder:?}]\nmod __user {}\nuse __user::*;", nested.iter().rfold(";".into(), nest)))
}

impl Wrapper {
    pub fn new(module: &Path, crates: &[String], out: &Path) -> Result<Self> {
        let package = PathBuf::from(variable("CARGO_MANIFEST_DIR")?);
        let file = package.join(module);
        read(&file)?;
        let manifest = Manifest::new(&package, crates, out)?;
        let handler = format!(
            "fn __panic(panic: &core::panic::PanicInfo) -> ! {{ {}::__private::kernel::end_launch(panic) }}",
            manifest.library
        );
        // Once it is inlined, the message is dead, and no panic needs the stack.
        let source = format!(
            "{PRELUDE}\n{}\n\n#[panic_handler]\n#[inline(always)]\n{handler}\n",
            declaration(&package, module)?
        );
        Ok(Wrapper { package, file, manifest, source })
    }

    /// The PTX of the whole module, or the compiler's messages.
    pub fn build(
        &self,
        toolchain: &Toolchain,
        architecture: &str,
        cache: &Path,
    ) -> Result<std::result::Result<String, String>> {
        let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
        let name = format!(
            "kernels_{:x}",
            BuildHasherDefault::<DefaultHasher>::default().hash_one((&self.file, architecture, &features))
        );
        let (folder, lock) = (cache.join(&name), self.manifest.root.join("Cargo.lock"));
        write(&folder.join("Cargo.toml"), &self.manifest.text(&name))?;
        write(&folder.join("lib.rs"), &self.source)?;
        if let Ok(versions) = read(&lock) {
            watch(&lock);
            write(&folder.join("Cargo.lock"), &versions)?;
        }

        let mut cargo = Command::new(variable("CARGO")?);
        cargo
            .current_dir(&self.manifest.root)
            .env("CARGO_ENCODED_RUSTFLAGS", toolchain.flags(architecture, cache)?.join("\x1f"));
        // Sharing either folder with the cargo that runs us would wait for its lock.
        cargo.env("CARGO_TARGET_DIR", cache).env("CARGO_BUILD_BUILD_DIR", cache);
        // Clippy and rust-analyzer put themselves in the wrappers, and the rest describes the user's package.
        let is_not_ours = |name: &str| {
            ["RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER", "CARGO_FEATURE_", "CARGO_CFG_", "LAYOUT_DSL_KERNELS"]
                .iter()
                .any(|start| name.starts_with(start))
        };
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_not_ours)) {
            cargo.env_remove(name);
        }
        cargo.args(["rustc", "--quiet", "--offline", "--color=never", "--profile=gpu", "--target", TARGET]);
        cargo.arg("--manifest-path").arg(folder.join("Cargo.toml"));
        // rustc parts `--emit` at commas, so the path is relative to the crate.
        cargo.args(["--", KEEP_CALLERS, "--emit=asm=kernels.ptx"]);
        cargo.arg(format!("--remap-path-prefix={}{MAIN_SEPARATOR}=", self.package.display()));
        cargo.args(features.split_terminator(',').map(|feature| format!("--cfg=feature={feature:?}")));
        if let Err(messages) = run(&mut cargo) {
            return Ok(Err(messages));
        }

        let inputs = read(&cache.join(TARGET).join(format!("gpu/lib{name}.d")))?.replace("\\ ", "\0");
        let inputs = inputs.split_whitespace().skip(1).map(|path| PathBuf::from(path.replace('\0', " ")));
        inputs.filter(|input| !input.starts_with(cache)).for_each(|input| watch(&input));
        Ok(Ok(read(&folder.join("kernels.ptx"))?))
    }
}
