//! The law of each operation, judged by a naive evaluator: exhaustively on small layouts, and on
//! seeded random ones that are larger, in every mix of static and run-time leaves.

mod cases;
mod complement;
mod compose;
mod coordinates;
mod copies;
mod descriptors;
mod divide;
mod inverse;
mod marks;
mod modes;
mod offsets;
mod partition;
mod placed;
mod product;
mod recast;
mod reported;
mod swizzles;
mod words;
