//! A swizzled, tiled copy, as a GPU kernel does it, run on the CPU one thread after another.
//!
//! ```sh
//! cargo run --release --example tiled_copy [ROWS COLUMNS]
//! ```

mod tiling;

use layout_dsl::prelude::*;
use layout_dsl::tensor::{Mut, Ref};
use layout_dsl::{Multiple, tiled};
use std::error::Error;
use std::process::ExitCode;
use tiling::{COPY, Matrix, STAGED, Staged, TILE, read_by, written_by};

const THREADS: u32 = 128;
const USAGE: &str = "usage: tiled_copy [ROWS COLUMNS], where COLUMNS is a multiple of 8";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}\n{USAGE}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let number = |text: &String| text.parse::<u32>().map_err(|error| format!("`{text}`: {error}"));
    let (rows, columns) = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => (4000, 3000),
        [rows, columns] => (number(rows)?, number(columns)?),
        _ => return Err("expected two numbers, or none".into()),
    };
    let columns = Multiple::<8>::new(columns)?;

    explain();
    for (rows, columns) in [(128, Multiple::<8>::new(64)?), (rows, columns)] {
        let matrix: Matrix = layout!((rows, columns):(columns, 1));
        let tiles = copy_and_check(matrix)?;
        println!("copied {matrix} in {tiles} tile(s): all {} elements are right", matrix.size());
    }
    Ok(())
}

/// What one block of threads does. Between the two loops a kernel has its barrier.
fn copy_tile(
    source: Tensor<Ref<u16>, impl Layout, impl Edge>,
    shared: &mut Tensor<Mut<u16>, Staged>,
    target: &mut Tensor<Mut<u16>, impl Layout, impl Edge>,
) {
    for thread in 0..THREADS {
        tiled::copy(COPY, &read_by(thread, source), &mut written_by(thread, shared.view_mut()));
    }
    for thread in 0..THREADS {
        tiled::copy(COPY, &read_by(thread, shared.view()), &mut written_by(thread, target.view_mut()));
    }
}

/// Gives the number of tiles.
fn copy_and_check(matrix: Matrix) -> Result<usize, Box<dyn Error>> {
    // Halves are copied as their bits. None is 0, so an element that was never written shows.
    let length = usize::try_from(matrix.size().get())?;
    let input = allocate(length, |index| (index % 65_521) as u16 + 1)?;
    let mut output = allocate(length, |_| 0)?;
    let mut memory = [0; Staged::SPAN];

    let source = Tensor::new(&input, matrix)?;
    let mut shared = Tensor::new(&mut memory, STAGED)?;
    let tiles = Tensor::new(&mut output, matrix)?.ragged_tiles_mut(TILE)?;
    let count = tiles.len();
    for (block, mut target) in tiles.enumerate() {
        copy_tile(source.ragged_tile(TILE, block), &mut shared, &mut target);
    }

    match input.iter().zip(&output).position(|(wanted, found)| wanted != found) {
        Some(index) => Err(format!("element {index} is {}, not {}", output[index], input[index]).into()),
        None => Ok(count),
    }
}

fn allocate(length: usize, value: fn(usize) -> u16) -> Result<Vec<u16>, String> {
    let mut values = Vec::new();
    values.try_reserve_exact(length).map_err(|_| format!("no memory for {length} halves"))?;
    values.extend((0..length).map(value));
    Ok(values)
}

fn explain() {
    let (tile, thread) = (layout!((128, 64):(64, 1)), 5);
    let in_global = partition_S(COPY, tile, thread);
    println!("tile in global memory    {tile}");
    println!("tile in shared memory    {STAGED}");
    println!("(thread, value) -> tile  {}", layout_tv(COPY));
    println!("thread {thread} reads           {in_global}");
    println!("thread {thread} writes          {}", partition_D(COPY, STAGED, thread).layout);
    println!(
        "
A thread's share has the shape {}, and not ((_1,_8),_4,_2), though its
values are 1 row by 8 columns. Mode 0 is not (rows, columns). It is (values per
instruction, instructions): all 8 go in one. Modes 1 and 2 repeat that, 4 times down
the tile and twice across. Thread {thread} owns:
",
        in_global.layout.shape()
    );
    let mine = Tensor::coordinates(TILE).partition_S(COPY, thread);
    for down in 0..mine.extent::<1>().get() {
        let runs = [0, 1].map(|across| [0, 7].map(|value| mine.coordinate::<2, _>((value, down, across))));
        let [[[row, a], [_, b]], [[_, c], [_, d]]] = runs;
        println!("    row {row:3}, columns {a}..={b} and {c}..={d}");
    }
    println!();
}
