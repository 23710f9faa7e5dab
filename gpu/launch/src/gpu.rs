//! The device, and the directory of cubins built for it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use cudarc::driver::{CudaContext, CudaModule, CudaStream, sys};
use cudarc::nvrtc::Ptx;

pub struct Gpu {
    /// All work goes here, so it happens in order.
    pub stream: Arc<CudaStream>,
    cubins: PathBuf,
}

impl Gpu {
    pub fn open(cubins: &Path) -> Result<Self> {
        // SAFETY: this only loads NVIDIA's driver library, as the next call would.
        let has_driver = unsafe { sys::is_culib_present() };
        ensure!(has_driver, "no NVIDIA driver: libcuda.so was not found");
        let context = CudaContext::new(0).context("opening the first GPU")?;
        Ok(Self { stream: context.default_stream(), cubins: cubins.to_owned() })
    }

    pub fn name(&self) -> Result<String> {
        let context = self.stream.context();
        let (major, minor) = context.compute_capability()?;
        Ok(format!("{}, sm_{major}{minor}", context.name()?))
    }

    pub fn load_cubin(&self, name: &str) -> Result<Arc<CudaModule>> {
        let path = self.cubins.join(format!("{name}.cubin"));
        let shown = path.display();
        let image = fs::read(&path)
            .with_context(|| format!("reading {shown}, which `gpu/build.sh --peers` makes"))?;
        let module = self.stream.context().load_module(Ptx::from_binary(image));
        module.with_context(|| format!("loading {shown}; was it built for this GPU?"))
    }
}
