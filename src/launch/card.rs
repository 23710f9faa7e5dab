//! What is known of a GPU, and the kernels that are loaded on it.

use super::start::Kernel;
use super::{Cause, Error};
use core::ffi::{CStr, c_void};
use core::{fmt, ptr};
use cudarc::driver::sys::{self, CUdevice_attribute, CUfunction, CUfunction_attribute, CUjit_option};
use cudarc::driver::{CudaContext, DriverError, result};
use layout_core::__private::kernel::PanicRecord;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::{Arc, Mutex, PoisonError};
use std::{boxed::Box, format, string::String, vec, vec::Vec};

pub struct Card {
    context: Arc<CudaContext>,
    name: String,
    /// As in `sm_90`.
    pub architecture: u32,
    pub multiprocessors: u32,
    /// As in 13010 for CUDA 13.1.
    pub driver: i32,
    pub shared_bytes: u32,
    panic: *mut PanicRecord,
    /// By the address of their PTX.
    functions: Mutex<BTreeMap<usize, CUfunction>>,
}

// SAFETY: the driver's handles may be used from any thread, and the host only reads the record.
unsafe impl Sync for Card {}

impl Card {
    /// There is one for each context, so a `Device` is cheap to make and no running kernel is unloaded.
    pub fn of(context: &Arc<CudaContext>) -> Result<&'static Card, Error> {
        static CARDS: Mutex<Vec<&Card>> = Mutex::new(Vec::new());
        let mut cards = CARDS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(card) = cards.iter().find(|card| card.context.cu_ctx() == context.cu_ctx()) {
            return Ok(card);
        }
        let (major, minor) = context.compute_capability()?;
        let shared_bytes =
            context.attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?;
        let (multiprocessors, mut driver) =
            (context.attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)? as u32, 0);
        // SAFETY: it writes one number.
        unsafe { sys::cuDriverGetVersion(&mut driver) }.result()?;
        context.bind_to_thread()?;
        // SAFETY: the record is cleared before anything reads it, and never freed.
        let panic = unsafe {
            let record = result::malloc_host(size_of::<PanicRecord>(), sys::CU_MEMHOSTALLOC_DEVICEMAP)?
                .cast::<PanicRecord>();
            record.write_bytes(0, 1);
            record
        };
        let card = Box::leak(Box::new(Card {
            context: context.clone(),
            name: context.name()?,
            architecture: (10 * major + minor) as u32,
            shared_bytes: shared_bytes as u32,
            multiprocessors,
            driver,
            panic,
            functions: Mutex::default(),
        }));
        cards.push(card);
        Ok(card)
    }

    /// The driver compiles a kernel at its first launch. The context must be bound to the thread.
    pub fn function(&self, kernel: &Kernel) -> Result<CUfunction, Error> {
        let builds = kernel.ptx.map_err(|reason| {
            Error::new(Cause::NotBuilt, format_args!("`{}` has no PTX: {reason}", kernel.name))
        })?;
        let mut functions = self.functions.lock().unwrap_or_else(PoisonError::into_inner);
        let key = builds[0].as_ptr().addr();
        if let Some(&function) = functions.get(&key) {
            return Ok(function);
        }
        let Some(ptx) = newest_for(self.architecture, builds) else {
            let targets = builds.iter().map(|ptx| target_of(ptx)).collect::<Vec<_>>().join(" or ");
            return Err(Error::new(
                Cause::NotBuilt,
                format_args!("`{}` needs {targets}, and cannot run on {self}", kernel.name),
            ));
        };
        let function = self.load(kernel, ptx)?;
        functions.insert(key, function);
        Ok(function)
    }

    fn load(&self, kernel: &Kernel, ptx: &str) -> Result<CUfunction, Error> {
        let text = |text: &str| CString::new(text).expect("PTX has no NUL");
        let (mut module, mut log) = (ptr::null_mut(), vec![0u8; 4096]);
        let mut options =
            [CUjit_option::CU_JIT_ERROR_LOG_BUFFER, CUjit_option::CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES];
        let mut values: [*mut c_void; 2] = [log.as_mut_ptr().cast(), ptr::without_provenance_mut(log.len())];
        // SAFETY: the text ends in a NUL, and the log has the size that is stated.
        let status = unsafe {
            sys::cuModuleLoadDataEx(
                &mut module,
                text(ptx).as_ptr().cast(),
                2,
                options.as_mut_ptr(),
                values.as_mut_ptr(),
            )
        };
        status.result().map_err(|error| {
            match CStr::from_bytes_until_nul(&log).map(CStr::to_string_lossy) {
                Ok(log) if !log.is_empty() => Error::new(
                    Cause::Driver,
                    format_args!("the driver cannot compile `{}`: {log}", kernel.name),
                ),
                _ => self.explain(error),
            }
        })?;

        let (mut record, most_shared) =
            (0, CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
        // SAFETY: the module is loaded. If the kernel can panic, it has this global, which is a pointer.
        unsafe {
            if sys::cuModuleGetGlobal_v2(
                &mut record,
                ptr::null_mut(),
                module,
                c"layout_dsl_panic_record".as_ptr(),
            )
            .result()
            .is_ok()
            {
                result::memcpy_htod_sync(record, &[self.panic])?;
                // The copy may still be under way, and the user's stream need not wait for it.
                result::stream::synchronize(result::stream::null())?;
            }
            let function = result::module::get_function(module, text(kernel.entry))?;
            result::function::set_function_attribute(function, most_shared, kernel.shared_bytes as i32)
                .map_err(|_| {
                    let message = format!(
                        "`{}` and its reductions need more shared memory than {self} gives a block",
                        kernel.name
                    );
                    Error::new(Cause::Limit, message)
                })?;
            Ok(function)
        }
    }

    /// A panic ends a launch by a trap, of which the driver says only that it failed.
    pub fn explain(&self, error: DriverError) -> Error {
        // SAFETY: the record lives for ever, and any bits are one.
        let PanicRecord { line, length, file } = unsafe { self.panic.read_volatile() };
        if line == 0 {
            return error.into();
        }
        let message = format!("a kernel panicked on {self}; launch it on `Device::cpu()` to see why");
        Error::new(Cause::Panic, message)
            .at(&String::from_utf8_lossy(&file[..file.len().min(length as usize)]), line)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} (GPU {}, sm_{})", self.name, self.context.ordinal(), self.architecture)
    }
}

fn target_of(ptx: &str) -> &str {
    ptx.lines().find_map(|line| line.strip_prefix(".target ")).unwrap_or_default()
}

/// PTX runs on later cards too, but that for `sm_90a` only on its own, and that for `sm_100f` in its family.
fn newest_for<'a>(card: u32, builds: &[&'a str]) -> Option<&'a str> {
    let fit = |ptx: &'a str| {
        let target = target_of(ptx).strip_prefix("sm_")?;
        let (number, suffix) = target.split_at(target.trim_end_matches(char::is_alphabetic).len());
        let number: u32 = number.parse().ok()?;
        let runs = match suffix {
            "" => number <= card,
            "f" => number <= card && number / 10 == card / 10,
            _ => number == card,
        };
        runs.then_some((number, suffix.len(), ptx))
    };
    builds.iter().copied().filter_map(fit).max().map(|(.., ptx)| ptx)
}

#[test]
fn a_card_gets_the_newest_ptx_that_it_can_run() {
    let builds = [".target sm_90a", ".target sm_80", ".target sm_100f", ".target sm_90"];
    let chosen = [75, 80, 89, 90, 103, 120].map(|card| newest_for(card, &builds).map(target_of));
    assert_eq!(chosen, [None, Some("sm_80"), Some("sm_80"), Some("sm_90a"), Some("sm_100f"), Some("sm_90")]);
}
