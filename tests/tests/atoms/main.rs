//! Every family of atoms against its laws. `vectors/` has the vendors' own answers.

mod elements;
mod laws;
mod names;
mod types;

use layout_dsl::{DynLayout, eval};

#[track_caller]
fn part(atom: &str, part: &str) -> DynLayout {
    format!("atom({atom}, {part})").parse().unwrap()
}

fn shape_of(atom: &str) -> [i64; 3] {
    let sizes = eval(&format!("atom({atom}, SHAPE)")).unwrap().as_tuple().unwrap();
    [0, 1, 2].map(|mode| sizes[mode].as_integer().unwrap())
}

fn exists(atom: &str) -> bool {
    eval(&format!("atom({atom}, THR)")).is_ok()
}
