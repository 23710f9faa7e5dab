//! Linear layouts. The text of the vectors is checked with the others, in `vectors_text.rs`.

mod compiled;
mod conversion;
mod encodings;
mod laws;
mod random;
mod refusals;
mod text;
mod typed;
mod vectors;
