//! For a kernel crate that a script builds: prints `CARGO_ENCODED_RUSTFLAGS`, and then the crate's own flag.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, architecture, cache] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: rustflags ARCHITECTURE CACHE".into());
    };
    println!("{}", layout_build::rustflags(architecture, cache.as_ref())?.join("\x1f"));
    println!("{}", layout_build::KEEP_CALLERS);
    Ok(())
}
