//! Reads what `layout-build` has left for a kernel. Its `src/handover.rs` describes the folder.

use proc_macro::Span;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs};

fn folder() -> Option<PathBuf> {
    env::var_os("LAYOUT_DSL_KERNELS").map(PathBuf::from)
}

fn file_of(span: Span) -> Option<PathBuf> {
    span.local_file()?.canonicalize().ok()
}

/// The same on both sides, so that a launch never gets the PTX of a namesake, or of another release.
pub fn key(entry: &str) -> String {
    let place = (file_of(Span::call_site()), Span::call_site().line(), env!("CARGO_PKG_VERSION"));
    format!("{entry}-{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(place))
}

/// An expression for the PTX of each architecture, or for the reason why there is none.
pub fn ptx(entry: &str) -> TokenStream {
    let files = folder().and_then(|folder| fs::read_dir(folder.join(key(entry))).ok());
    let mut files: Vec<_> =
        files.into_iter().flatten().flatten().map(|file| file.path().display().to_string()).collect();
    files.sort();
    if files.is_empty() {
        let reason = folder().and_then(|folder| fs::read_to_string(folder.join("absent")).ok());
        let reason = reason.as_deref().unwrap_or(
            "name its file in build.rs, as in `layout_build::compile(\"src/kernels.rs\", \"sm_80\")`",
        );
        return quote!(::core::result::Result::Err(#reason));
    }
    quote!({
        // Its address names the loaded kernel, and a constant has many.
        static PTX: &[&str] = &[#(::core::include_str!(#files)),*];
        ::core::result::Result::Ok(PTX)
    })
}

/// What shows a failure of the GPU's build, if there was one.
pub fn failure(item: TokenStream) -> Option<TokenStream> {
    let folder = folder()?;
    let lint = folder.join("lint.rs");
    let lint = lint.exists().then(|| lint.display().to_string())?;
    let error = fs::read_to_string(folder.join("error")).ok().and_then(|text| error_here(&text, item));
    Some(quote!(#error const _: () = ::core::include!(#lint);))
}

/// The error, if this is the kernel that is to give it: on the mistake if that is here, and else on the attribute.
fn error_here(text: &str, item: TokenStream) -> Option<TokenStream> {
    let [owner, mistake, brief, whole] = text.splitn(4, '\0').collect::<Vec<_>>()[..] else { return None };
    let place = |span: Span| {
        Some(format!("{}:{}:{}", file_of(span).as_deref().map(Path::display)?, span.line(), span.column()))
    };
    // A macro of the user's may make several kernels of one attribute.
    static IS_GIVEN: AtomicBool = AtomicBool::new(false);
    place(Span::call_site()).filter(|place| place == owner && !IS_GIVEN.swap(true, Ordering::Relaxed))?;
    let error = match leaves(item).into_iter().find(|token| place(token.unwrap()).as_deref() == Some(mistake))
    {
        Some(token) => syn::Error::new(token, brief),
        None => syn::Error::new(Span::call_site().into(), whole),
    };
    Some(error.into_compile_error())
}

fn leaves(tokens: TokenStream) -> Vec<proc_macro2::Span> {
    let of_tree = |tree: TokenTree| match tree {
        TokenTree::Group(group) => [vec![group.span()], leaves(group.stream())].concat(),
        _ => vec![tree.span()],
    };
    tokens.into_iter().flat_map(of_tree).collect()
}
