//! The primitives of the algebra, as type functions. `twin!` reads these files and rustc does not;
//! `values` has the same primitives for values.

mod faults;
mod formulas;
mod integers;
mod limits;
mod naturals;
mod storage;
