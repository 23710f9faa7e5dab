//! The functions that give descriptors and tensor maps, which are no operands of the algebra.

use super::fold::operand;
use super::function::check_count;
use super::{Diagnostic, Expr, Int, Position, Result, Source, Span, Term, Tree, Wrap, atoms, fold};
use crate::algebra::values::{self, PrintedOperands, int};
use crate::algebra::{self, Flat};
use crate::base::error::Why;
use crate::hardware::{Boxes, DescriptorBits, Family, GlobalLeaf, MatrixDescriptor, Outline, TensorMap};
use crate::search::{Finding, Flaw};
use alloc::boxed::Box;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

/// Each has a typed twin of the same name, in `descriptor`.
pub const NAMES: [&str; 5] =
    ["wgmma_descriptor", "tcgen05_descriptor", "descriptor_bits", "tensor_map", "tensor_map_coordinates"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Answer {
    Matrix(MatrixDescriptor),
    Bits(DescriptorBits),
    Map(Box<TensorMap<Tree>>),
}

pub struct Call {
    pub name: &'static str,
    pub operands: Vec<Term>,
    pub span: Span,
    /// Unless it involves a Rust value.
    pub answer: Option<Answer>,
}

pub(super) fn call(name: &'static str, given: &[Expr], span: Span, source: Source) -> Result<Term> {
    let (least, most) = match name {
        "descriptor_bits" => (2, 2),
        "tensor_map" => (4, 5),
        "tensor_map_coordinates" => (1, 1),
        _ => (3, 3),
    };
    check_count(name, least, most, given.len(), span)?;
    let fold_operand = |(index, expr)| match (name, index) {
        ("descriptor_bits", 0) => inner(expr, source, &NAMES[..2], "a matrix descriptor"),
        ("tensor_map_coordinates", _) => inner(expr, source, &["tensor_map"], "a tensor map"),
        ("wgmma_descriptor" | "tcgen05_descriptor", 2) => atoms::keyword_or_rust(expr, &["MN", "K"]),
        (_, 0) | ("tensor_map", 1) => operand(expr, source, Position::Layout),
        _ => operand(expr, source, Position::Operand),
    };
    let mut operands = given.iter().enumerate().map(fold_operand).collect::<Result<Vec<_>>>()?;
    operands.resize_with(most, || Term::Known(Tree::Leaf(int(1))));
    answered(name, operands, given.len(), span)
}

/// Apart from `call`, which recurses, since a tensor map is large.
#[inline(never)]
fn answered(name: &'static str, operands: Vec<Term>, given: usize, span: Span) -> Result<Term> {
    let trees: Vec<_> = operands
        .iter()
        .filter_map(|term| if let Term::Known(tree) = term { Some(tree) } else { None })
        .collect();
    let first = if let Term::Descriptor(call) = &operands[0] { call.answer.as_ref() } else { None };
    let answer = match (name, first, &trees[..]) {
        ("wgmma_descriptor", _, &[layout, bits, major]) => Some(matrix(Family::Wgmma, layout, bits, major)),
        ("tcgen05_descriptor", _, &[layout, bits, major]) => {
            Some(matrix(Family::Tcgen05, layout, bits, major))
        }
        ("tensor_map", _, &[global, shared, tile, bits, blocks]) => {
            Some(map(global, shared, tile, bits, blocks))
        }
        (_, Some(Answer::Matrix(descriptor)), &[address]) => {
            Some(number(address).and_then(|address| descriptor.encode(address)).map(Answer::Bits))
        }
        (_, Some(Answer::Map(map)), _) => {
            return coordinates(map)
                .map(Term::Known)
                .map_err(|fault| Diagnostic::new(span, name, fault, map));
        }
        _ => None,
    };
    let answer = answer.transpose().map_err(|flaw| {
        let written = match first {
            Some(first) => format!("{first}, {}", PrintedOperands(&trees)),
            None if operands.len() == 3 => {
                format!(
                    "{}, {}",
                    PrintedOperands(&trees[..2]),
                    ["MN", "K"][usize::from(*trees[2] == Tree::Leaf(int(1)))]
                )
            }
            None => format!("{}", PrintedOperands(&trees[..given])),
        };
        Diagnostic::new(span, name, flaw.fault, [flaw.witness().as_str(), &written].concat())
    })?;
    Ok(Term::Descriptor(Box::new(Call { name, operands, span, answer })))
}

/// An operand that must come from one of the functions `makers`, or from Rust.
fn inner(expr: &Expr, source: Source, makers: &[&str], expected: &'static str) -> Result<Term> {
    match fold(expr, source, Position::Layout)? {
        Term::Descriptor(call) if makers.contains(&call.name) => Ok(Term::Descriptor(call)),
        rust @ Term::Rust(..) => Ok(rust),
        _ => Err(Diagnostic::syntax(expr.span, Why::Expected, expected, "this operand")),
    }
}

fn number(operand: &Tree) -> Finding<i64> {
    algebra::integer(operand).map(Int::value).map_err(Flaw::of)
}

fn layout(operand: &Tree) -> Finding<&Tree> {
    if algebra::is_whole(operand) { Ok(operand) } else { Err(Flaw::new(Why::NotALayout, 0, 0)) }
}

fn matrix(family: Family, operand: &Tree, bits: &Tree, major: &Tree) -> Finding<Answer> {
    let is_placed = algebra::kind_of(operand).is(algebra::PLACEMENT);
    let front = if is_placed { number(&algebra::mode_0(&algebra::fields(operand)))? } else { 0 };
    let flat = layout(&algebra::unplaced(operand))?.flattened()?;
    MatrixDescriptor::of(family, front, &flat, number(bits)?, number(major)?).map(Answer::Matrix)
}

fn map(global: &Tree, shared: &Tree, tile: &Tree, bits: &Tree, blocks: &Tree) -> Finding<Answer> {
    layout(global)?.flattened()?;
    if let Wrap::Under(..) = algebra::wrap_of(global) {
        return Err(Flaw::new(Why::MapOffset, 0, 0));
    }
    let (mut known, mut whole) = (Outline::EMPTY, Outline::EMPTY);
    for (mode, body) in algebra::unwrapped(global).items().enumerate() {
        let mut leaves = &algebra::flat(body);
        while let Flat::More(extent, stride, rest) = leaves {
            let if_static = |n: &Int| (!n.is_run_time()).then(|| n.value());
            known.push(GlobalLeaf { extent: if_static(extent), stride: if_static(stride), mode })?;
            whole.push(GlobalLeaf { extent: Some(extent.value()), stride: Some(stride.value()), mode })?;
            leaves = rest;
        }
    }
    algebra::check_shape(tile).and_then(|()| algebra::to_layout(tile)).map_err(Flaw::of)?;
    let boxes =
        Boxes::of(&known, &layout(shared)?.flattened()?, &tile.flattened()?, number(bits)?, number(blocks)?)?;
    TensorMap::of(global.clone(), &boxes, &known, &whole).map(|map| Answer::Map(map.into()))
}

fn coordinates(map: &TensorMap<Tree>) -> values::Result<Tree> {
    fn like(shape: &Tree, strides: &mut impl Iterator<Item = Tree>) -> Tree {
        match shape {
            Tree::Node(items) => Tree::node(items.iter().map(|item| like(item, strides)).collect::<Vec<_>>()),
            _ => strides.next().unwrap_or(Tree::Wild),
        }
    }
    let mut strides = vec![];
    for step in map.moves {
        let scale = Tree::Leaf(if step.is_static { int(step.scale) } else { Int::at_run_time(step.scale) });
        strides.push(match step.dim {
            Some(dim) => algebra::basis(&scale, &Tree::Leaf(int(dim.into())))?,
            None => scale,
        });
    }
    let shape = algebra::half_of(&algebra::unwrapped(&map.global), true);
    algebra::strided(&shape, &like(&shape, &mut strides.into_iter()))
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Answer::Matrix(descriptor) => descriptor.fmt(f),
            Answer::Bits(bits) => bits.fmt(f),
            Answer::Map(map) => map.fmt(f),
        }
    }
}
