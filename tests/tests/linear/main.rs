//! Linear layouts. The text of the vectors is checked with the others, in `vectors_text.rs`.

mod block_io;
mod compiled;
mod conversion;
mod encodings;
mod factors;
mod laws;
mod matrices;
mod random;
mod refusals;
mod text;
mod typed;
mod vectors;
