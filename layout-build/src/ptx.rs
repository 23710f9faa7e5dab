//! Cuts a module's PTX into one for each kernel, so that the driver compiles only those that are launched,
//! and one kernel's new instruction does not bar the others from an old card.

use crate::{Result, panics};
use std::collections::BTreeSet;

/// The driver has these.
const SYSTEM_CALLS: [&str; 4] = ["vprintf", "malloc", "free", "__assertfail"];

pub struct Kernel {
    pub entry: String,
    /// By which `#[kernel]` finds it.
    pub key: String,
    pub text: String,
}

/// The 90 of `sm_90` or `sm_90a`.
pub fn number_of(architecture: &str) -> Result<u32> {
    let number =
        architecture.strip_prefix("sm_").and_then(|rest| rest.trim_end_matches(['a', 'f']).parse().ok());
    Ok(number.ok_or_else(|| {
        format!("`{architecture}` is no architecture; write one such as \"sm_80\", or \"sm_80, sm_90\"")
    })?)
}

fn code(line: &str) -> &str {
    line.split("//").next().unwrap_or_default().trim_end()
}

/// The names in `text`, and no directive, register or number.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.lines().flat_map(|line| {
        code(line).split(|letter: char| !letter.is_alphanumeric() && !"_$.%".contains(letter))
    });
    words.filter(|word| {
        word.starts_with(|letter: char| letter.is_alphabetic() || "_$".contains(letter))
            && *word != "func_retval0"
    })
}

/// The declarations and definitions after the header.
fn items(body: &str) -> Vec<String> {
    let (mut items, mut item, mut depth) = (Vec::new(), String::new(), 0);
    for line in body.lines() {
        if !item.is_empty() || !code(line).is_empty() {
            item.extend([line, "\n"]);
        }
        depth += code(line).matches('{').count() as i64 - code(line).matches('}').count() as i64;
        if depth == 0 && code(line).ends_with([';', '}']) {
            items.push(std::mem::take(&mut item));
        }
    }
    items
}

/// What `entry` needs of `items`, itself included, in their order.
fn reached<'a>(items: &'a [String], entry: &'a str) -> Vec<&'a str> {
    let mut used = BTreeSet::from([entry]);
    loop {
        let found: Vec<_> = items
            .iter()
            .filter(|item| names(item).next().is_some_and(|name| used.contains(name)))
            .map(String::as_str)
            .collect();
        let count = used.len();
        used.extend(found.iter().flat_map(|item| names(item)));
        if used.len() == count {
            return found;
        }
    }
}

fn version_of(text: &str) -> Option<(u32, u32)> {
    let (major, minor) = text.trim().split_once('.')?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}

/// The header, raised to what the comments of the instructions say that they need: `// sm_80 and PTX 7.4`.
fn header(declared: &str, body: &str) -> Option<String> {
    let directive = |name| declared.lines().find_map(|line| line.strip_prefix(name));
    let (mut target, mut version) = (directive(".target ")?, version_of(directive(".version ")?)?);
    let comments = body.lines().filter_map(|line| line.rsplit_once("// ")?.1.split_once(" and PTX "));
    for (architecture, needed) in comments {
        // No later card has the instructions of `sm_90a`.
        let rank = |name: &str| (name == "sm_90a", number_of(name).ok(), name.len());
        target = std::cmp::max_by_key(architecture, target, |name| rank(name));
        version = version.max(version_of(needed).unwrap_or_default());
    }
    Some(format!(".version {}.{}\n.target {target}\n.address_size 64\n", version.0, version.1))
}

/// `asm!` takes only numbers from generic code, so `$spell(number)` stands for the word of those bytes.
fn spelled_out(text: &str) -> Option<String> {
    let mut pieces = text.split("$spell(");
    let mut whole = pieces.next()?.to_string();
    for piece in pieces {
        let (number, rest) = piece.split_once(')')?;
        let bytes = number.parse::<u128>().ok()?.to_le_bytes();
        whole.extend([std::str::from_utf8(&bytes).ok()?.trim_end_matches('\0'), rest]);
    }
    Some(whole)
}

/// `$map(number)` is the parameter that holds a tensor map. rustc can neither name nor align it.
fn with_maps(item: &str, entry: &str) -> String {
    let numbers = item.split("$map(").skip(1).filter_map(|rest| rest.split(')').next());
    numbers.fold(item.into(), |text: String, number| {
        let name = format!("{entry}_param_{number}");
        text.replace(&format!("$map({number})"), &name)
            .replace(&format!(".align 8 .b8 {name}["), &format!(".align 64 .b8 {name}["))
    })
}

/// Each `#[kernel]` of the module, or what is wrong with one.
pub fn split(module: &str) -> std::result::Result<Vec<Kernel>, String> {
    const STRANGE: &str = "error: layout-build cannot read the PTX of this compiler";
    let (declared, body) = module.split_once(".address_size 64").ok_or(STRANGE)?;
    let items = items(body);
    let mut kernels = Vec::new();
    for item in &items {
        let Some((_, marker)) = item.split_once("// layout-dsl: ") else { continue };
        let (entry, marker) = (names(item).next().ok_or(STRANGE)?, marker.lines().next().unwrap_or_default());
        let [key, x, y, z, blocks, shared, cluster] = marker.split(' ').collect::<Vec<_>>()[..] else {
            return Err(STRANGE.into());
        };

        let needed = reached(&items, entry);
        let mut external = needed
            .iter()
            .filter(|item| item.starts_with(".extern .func"))
            .filter_map(|item| names(item).next());
        if let Some(name) = external.find(|name| !SYSTEM_CALLS.contains(name)) {
            return Err(format!("error: the kernel `{entry}` calls `{name}`, which a GPU does not have"));
        }
        // rustc cannot state launch bounds.
        let occupancy = if blocks == "0" { String::new() } else { format!(".minnctapersm {blocks}\n") };
        let clusters = if cluster == "1" {
            String::new()
        } else {
            format!(".reqnctapercluster {cluster}, 1, 1 // sm_90 and PTX 7.8\n")
        };
        let in_line = item.contains("// sm_90a ").then(|| panics::in_line(item, &needed));
        let bounded = with_maps(in_line.as_ref().unwrap_or(item), entry)
            .replacen("\n{", &format!("\n.reqntid {x}, {y}, {z}\n{occupancy}{clusters}{{"), 1)
            .replacen(marker, entry, 1);
        let body = needed
            .iter()
            .map(|other| if other == item { &bounded } else { *other })
            .collect::<Vec<_>>()
            .join("\n");
        // A swizzled tile must start on its period.
        let body = body
            .replace(".align 128 .b8 layout_dsl_dynamic_shared", ".align 1024 .b8 layout_dsl_dynamic_shared");
        let body = spelled_out(&body).ok_or(STRANGE)?;
        let header = header(declared, &body).ok_or(STRANGE)?;
        let text = format!("// threads {x} {y} {z}\n// shared {shared}\n{header}\n{body}");
        kernels.push(Kernel { entry: entry.into(), key: key.into(), text });
    }
    Ok(kernels)
}

#[cfg(test)]
mod tests {
    use super::split;

    const MODULE: &str = "\
.version 8.4
.target sm_80
.address_size 64
// a comment
.extern .func (.param .b32 func_retval0) sinf
(
.param .b32 sinf_param_0
)
;
.global .align 1 .b8 words[2] = {1, 2};
.func helper()
{
mov.u64 %rd1, words;
}
.visible .entry old()
{
// layout-dsl: old-1f 32 2 1 0 0 1
{ .reg .pred p;
}
call.uni helper, ();
}
.visible .entry new(
.param .align 8 .b8 new_param_0[128]
)
{
// layout-dsl: new-2e 128 1 1 2 4096 4
cvta.param.u64 %rd1, $map(0);
red.$spell(6579297).f32;
stmatrix; // sm_90 and PTX 8.10
bar.warp.sync -1; // sm_30 and PTX 6.0
}
";

    #[test]
    fn a_kernel_gets_only_what_it_reaches_and_needs() {
        let [old, new] = &split(MODULE).unwrap()[..] else { panic!("there are two") };
        assert_eq!((&*old.entry, &*old.key), ("old", "old-1f"));
        assert!(old.text.starts_with("// threads 32 2 1\n// shared 0\n.version 8.4\n.target sm_80\n"));
        assert!(
            old.text.contains("words[2]") && old.text.contains("call.uni") && !old.text.contains("stmatrix")
        );
        assert!(new.text.contains(".version 8.10\n.target sm_90\n") && !new.text.contains("words"));
        assert!(new.text.contains(")\n.reqntid 128, 1, 1\n.minnctapersm 2\n.reqnctapercluster 4, 1, 1"));
        for line in [".align 64 .b8 new_param_0[128]", "%rd1, new_param_0;", "red.add.f32;"] {
            assert!(new.text.contains(line), "{line}");
        }
    }

    #[test]
    fn a_call_of_what_no_gpu_has_is_refused() {
        let error = split(&MODULE.replace("mov.u64 %rd1, words", "call.uni (r), sinf, (x)")).err().unwrap();
        assert_eq!(error, "error: the kernel `old` calls `sinf`, which a GPU does not have");
    }
}
