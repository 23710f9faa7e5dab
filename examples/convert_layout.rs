//! Says what it takes to move a tile from one register layout to another, does it on the CPU, and
//! checks every element.
//!
//! `cargo run --example convert_layout` shows one conversion of each kind. For your own, give two
//! layouts in the notation and, if it is not 2, the bytes of an element:
//!
//! ```text
//! cargo run --example convert_layout -- \
//!     'blocked((1,4),(8,4),(4,1),(1,0),(64,64))' 'blocked((4,1),(4,8),(1,4),(0,1),(64,64))' 4
//! ```

use layout_dsl::linear::{Conversion, DynLinear, Movement, Point, Staging};
use layout_dsl::{layout, limits::LISTED_ELEMENTS};
use std::collections::BTreeSet;
use std::error::Error;
use std::process::ExitCode;

const HARDWARE: [&str; 4] = ["register", "lane", "warp", "block"];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match &arguments[..] {
        [] => show_each_kind(),
        [from, to] => convert_text(from, to, "2"),
        [from, to, bytes] => convert_text(from, to, bytes),
        _ => Err("usage: convert_layout [FROM TO [ELEMENT_BYTES]]".into()),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn convert_text(from: &str, to: &str, bytes: &str) -> Result<(), Box<dyn Error>> {
    convert(&from.parse()?, &to.parse()?, bytes.parse()?).map(drop)
}

fn show_each_kind() -> Result<(), Box<dyn Error>> {
    let from = layout!(blocked((2, 2), (4, 8), (4, 1), (1, 0), (32, 32))).into();
    let cases: [(DynLinear, Movement); 5] = [
        (from, Movement::Nothing),
        (
            layout!(linear(
                register((1, 0), (0, 16), (0, 1)),
                lane((0, 2), (0, 4), (0, 8), (2, 0), (4, 0)),
                warp((8, 0), (16, 0))
            ))
            .into(),
            Movement::WithinThread,
        ),
        (layout!(blocked((1, 4), (8, 4), (4, 1), (1, 0), (32, 32))).into(), Movement::LaneShuffles),
        (layout!(blocked((1, 2), (32, 1), (1, 4), (0, 1), (32, 32))).into(), Movement::SharedMemory),
        (layout!(blocked((1, 1), (32, 1), (1, 4), (0, 1), (32, 32))).into(), Movement::SharedMemory),
    ];
    for (to, expected) in cases {
        assert_eq!(convert(&from, &to, 2)?, expected);
        println!();
    }
    Ok(())
}

fn convert(from: &DynLinear, to: &DynLinear, element_bytes: i64) -> Result<Movement, Box<dyn Error>> {
    let plan = Conversion::try_new(from, to, element_bytes)?;
    println!("from   {from}\nto     {to}");
    println!(
        "needs  {}",
        match plan.movement() {
            Movement::Nothing => "nothing",
            Movement::WithinThread => "moves within each thread",
            Movement::LaneShuffles => "lane shuffles",
            _ => "shared memory",
        }
    );

    // Each register holds its element's coordinate, so a wrong move shows.
    let names: Vec<&str> = from.out_dims().map(|(name, _)| name).collect();
    let (before, expected) = (elements(from)?, elements(&to.transpose_outs(&names))?);
    let mut after = vec![before[0]; expected.len()];
    plan.run(&before, &mut after)?;
    assert_eq!(after, expected);

    if let Some(staging) = plan.staging() {
        describe(staging, element_bytes);
    }
    println!("check  all {} registers hold the right element", after.len());
    Ok(plan.movement())
}

/// What each register holds: `register` varies fastest, then `lane`, `warp` and `block`.
fn elements(layout: &DynLinear) -> Result<Vec<Point>, Box<dyn Error>> {
    let present: Vec<&str> = HARDWARE.into_iter().filter(|name| layout.in_size(name).is_some()).collect();
    let count = layout.in_dims().map(|(_, size)| size).product();
    if count > LISTED_ELEMENTS as i64 {
        return Err(format!("{count} registers are too many to simulate").into());
    }
    let flat = layout.transpose_ins(&present).reshape_ins(&[("index", count)]);
    Ok((0..count).map(|index| flat.apply(&[index])).collect())
}

fn describe(staging: &Staging, element_bytes: i64) {
    println!("shared {}", staging.shared);
    let offsets = staging.shared.try_invert();
    if let Ok(cute) = offsets.and_then(|offsets| offsets.try_to_swizzled_cute(offsets.try_find_swizzle()?)) {
        println!("       in CuTe, {cute:#}");
    }
    let access_bytes = staging.vector * element_bytes;
    let worst =
        [&staging.store, &staging.load].map(|side| words_in_busiest_bank(side, element_bytes, access_bytes));
    assert_eq!(worst, [1, 1]);
    println!("banks  no conflict in the stores or the loads, {access_bytes} bytes a lane");
}

/// Over every access of every warp of a block: 32 banks of 4 bytes, serving 128 bytes at a time.
fn words_in_busiest_bank(offsets: &DynLinear, element_bytes: i64, access_bytes: i64) -> usize {
    let [registers, lanes, warps, _] = HARDWARE.map(|name| offsets.in_size(name).unwrap_or(1));
    let lanes: Vec<i64> = (0..lanes).collect();
    let mut most = 0;
    for (warp, register) in (0..warps).flat_map(|warp| (0..registers).map(move |register| (warp, register))) {
        for together in lanes.chunks((128 / access_bytes).min(32) as usize) {
            let mut banks = [const { BTreeSet::new() }; 32];
            for &lane in together {
                let start = offsets.apply(&[register, lane, warp, 0])[0] * element_bytes / access_bytes
                    * access_bytes;
                for word in start / 4..=(start + access_bytes - 1) / 4 {
                    banks[word as usize % 32].insert(word);
                }
            }
            most = banks.iter().map(BTreeSet::len).fold(most, usize::max);
        }
    }
    most
}

#[test]
fn each_kind_of_conversion_is_found_and_right() {
    show_each_kind().unwrap();
}
