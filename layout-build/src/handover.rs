//! The folder in which `#[kernel]` finds the outcome, named by the variable `LAYOUT_DSL_KERNELS`.
//!
//! | file | holds |
//! |---|---|
//! | `KEY/ARCHITECTURE.ptx` | a kernel |
//! | `absent` | why there is no PTX |
//! | `error` | the four parts of a `Failure`'s error, with NULs between |
//! | `lint.rs` | an expression that fails the crate's build if nothing else has |

use crate::failure::Failure;
use crate::ptx::Kernel;
use crate::{Result, write};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Once;

pub struct Handover(PathBuf);

impl Handover {
    pub fn open(out: &Path) -> Self {
        static FIRST: Once = Once::new();
        let folder = out.join("layout-dsl-kernels");
        FIRST.call_once(|| drop(fs::remove_dir_all(&folder)));
        println!("cargo::rustc-env=LAYOUT_DSL_KERNELS={}", folder.display());
        Handover(folder)
    }

    pub fn ptx(&self, kernel: &Kernel, architecture: &str) -> Result<()> {
        write(&self.0.join(&kernel.key).join(format!("{architecture}.ptx")), &kernel.text)
    }

    pub fn absent(&self, reason: &str) -> Result<()> {
        write(&self.0.join("absent"), reason)
    }

    pub fn failure(&self, failure: &Failure) -> Result<()> {
        if let Some(error) = &failure.error {
            write(&self.0.join("error"), &error.join("\0"))?;
        }
        // rustc reaches this lint only if it has found no error of its own, which would be the same one.
        let lint = "#[deny(unfulfilled_lint_expectations)] #[expect(unused_mut, // the kernels do not build for a GPU";
        write(
            &self.0.join("lint.rs"),
            &format!("{{ {lint}\nreason = {:?})] let _failure = 0; }}", failure.messages),
        )?;
        self.absent(&format!("the build for the GPU failed:\n{}", failure.messages))
    }
}
