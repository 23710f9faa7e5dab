//! Which cells, in pictures of an operation's operands and of its result, are the same element.

use crate::panel::{extents_of, joined, split};
use crate::subject::{Subject, Term};
use layout_dsl::linear::DynLinear;
use layout_dsl::{DynLayout, DynValue, eval};

/// How the cells of a picture are named. Cells with the same name light up together.
#[derive(Clone)]
pub enum Link {
    None,
    /// By what this layout gives at the cell's index, plus an offset.
    Through(i64, DynLayout),
    /// By what this linear layout gives there.
    Outputs(Box<DynLinear>),
    /// By the cell's coordinate in these extents.
    Coordinate(Vec<i64>),
    /// By the cell's text, which is a coordinate.
    Text,
    /// By the offset under the cell's text, and so many from there.
    Detail(i64),
    /// By the cell's index, as this operand of a product.
    Factor(usize),
    /// The cell's text is a thread.
    Thread,
}

impl Link {
    pub fn through(term: &Term) -> Link {
        match term.value.as_ref().and_then(DynValue::as_linear) {
            Some(linear) => Link::Outputs(linear.into()),
            None => term.placed().map_or(Link::None, |(start, layout)| Link::Through(start, layout)),
        }
    }

    /// For the links that go by index.
    pub fn name(&self, index: i64) -> Option<String> {
        match self {
            Link::Through(start, layout) => {
                let place = layout.crd2idx(index).ok()?;
                Some(match place.as_integer() {
                    Some(offset) => offset.checked_add(*start)?.to_string(),
                    None => joined(&place.to_integers()?),
                })
            }
            Link::Outputs(linear) => {
                let extents: Vec<_> = linear.in_dims().map(|(_, size)| size).collect();
                Some(joined(linear.try_apply(&split(index, &extents)).ok()?.as_slice()))
            }
            Link::Coordinate(extents) => Some(joined(&split(index, extents))),
            Link::Factor(operand) => Some(factor(*operand, index)),
            Link::None | Link::Text | Link::Detail(_) | Link::Thread => None,
        }
    }
}

fn factor(operand: usize, index: i64) -> String {
    format!("{operand}#{index}")
}

pub fn of_result(subject: &Subject) -> Link {
    // `slice` leaves out where its part starts.
    let order = match &*subject.name {
        "slice" => Some([0, 1]),
        "slice_" => Some([1, 0]),
        _ => None,
    };
    let placed = order.and_then(|order| {
        let [coordinate, layout] = order.map(|index| &subject.operands[index].notation);
        let notation = format!("slice_and_offset({coordinate}, {layout})");
        eval(&notation).ok().map(|_| Term::derived(&notation))
    });
    Link::through(placed.as_ref().unwrap_or(&subject.whole))
}

pub fn of_operand(subject: &Subject, index: usize) -> Link {
    let (operand, is_last) = (&subject.operands[index], index + 1 == subject.operands.len());
    let linear = |term: &Term| term.value.as_ref().and_then(DynValue::as_linear);
    if let Some(own) = linear(operand) {
        let inputs = || Link::Coordinate(own.in_dims().map(|(_, size)| size).collect());
        let names =
            |linear: &DynLinear| linear.out_dims().map(|(name, _)| name.to_string()).collect::<Vec<_>>();
        return match (&*subject.name, index) {
            ("compose" | "invert_and_compose", 0) => of_result(subject),
            ("invert_and_compose" | "invert" | "pseudoinvert", _) => inputs(),
            ("product" | "mul" | "divide_left" | "divide_right", _) => Link::None,
            _ if linear(&subject.whole).is_some_and(|whole| names(&whole) == names(&own)) => {
                Link::through(operand)
            }
            _ => Link::None,
        };
    }
    match &*subject.name {
        // A tiler's elements are the first ones of the result.
        name if is_last && (name == "composition" || name.ends_with("_divide")) => of_result(subject),
        "placed" | "starting_at" | "make_layout_like" | "get_nonswizzle_portion" => of_result(subject),
        "local_partition" if index == 1 => Link::Thread,
        name if name.ends_with("_inverse") => Link::Coordinate(vec![i64::MAX]),
        _ if subject.source() == Some(index) => Link::through(operand),
        _ if Digits::of(subject).is_some() => Link::Factor(index),
        _ => Link::None,
    }
}

/// The 1-D index of a product as digits, lowest first: the operand that each counts in, and its radix.
#[derive(Clone)]
pub struct Digits(Vec<(usize, i64)>);

impl Digits {
    pub fn of(subject: &Subject) -> Option<Self> {
        let (result, block) = (subject.whole.layout()?, subject.operands.first()?.layout()?);
        let tiler = subject.operands.get(1)?;
        let repeats = result.size().checked_div(block.size())?;
        let by_mode = |is_raked: bool| {
            let (inner, outer) = (extents_of(&block), extents_of(&result));
            let rank = tiler.layout().map_or(outer.len(), |tiler| tiler.rank().max(block.rank()));
            let modes = if rank == 1 { vec![result.size()] } else { outer };
            let pair = |(mode, extent): (usize, i64)| {
                let own = inner.get(mode).copied().unwrap_or(1);
                if is_raked { [(1, extent / own), (0, own)] } else { [(0, own), (1, extent / own)] }
            };
            modes.into_iter().enumerate().flat_map(pair).collect()
        };
        let covers_block = || tiler.value.as_ref()?.as_tuple().map(|modes| modes.len() == block.rank());
        let digits: Vec<_> = match &*subject.name {
            "make_layout" => {
                let sizes = subject.operands.iter().map(|operand| operand.layout().map(|mode| mode.size()));
                sizes.collect::<Option<Vec<_>>>()?.into_iter().enumerate().collect()
            }
            "raked_product" => by_mode(true),
            "blocked_product" | "tile_to_shape" => by_mode(false),
            "logical_product" if covers_block().is_some() => by_mode(false),
            name if name.ends_with("_product") && covers_block() != Some(false) => {
                vec![(0, block.size()), (1, repeats)]
            }
            _ => return None,
        };
        let size = digits.iter().try_fold(1i64, |size, (_, radix)| size.checked_mul(*radix));
        (size == Some(result.size()) && result.size() > 0).then_some(Digits(digits))
    }

    /// The names of the operands' cells that an element of the result comes from.
    pub fn factors(&self, mut index: i64) -> Vec<String> {
        let mut found = vec![(0, 1); self.0.iter().map(|(operand, _)| operand + 1).max().unwrap_or(0)];
        for &(operand, radix) in &self.0 {
            let (own, unit) = found[operand];
            found[operand] = (own + index % radix * unit, unit * radix);
            index /= radix;
        }
        found.into_iter().enumerate().map(|(operand, (own, _))| factor(operand, own)).collect()
    }
}
