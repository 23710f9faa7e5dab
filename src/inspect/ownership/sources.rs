//! The expressions that share out a tile, each brought to one layout of (thread, value).

use super::{Instruction, Ownership, SHARED_OUT};
use crate::inspect::cover::{Cover, fit, identity, point, walks};
use crate::inspect::expression::{Expression, apply, extents_of, layout_of, refusal, tree_of};
use crate::inspect::{Options, Result, Side};
use crate::linear::DynLinear;
use crate::notation::{Int, Kind, Tree};
use crate::{DynLayout, LayoutLeft, Why, eval};
use alloc::format;
use alloc::vec::Vec;

/// A partition is run once for each thread.
const MOST_THREADS: i64 = 2048;

impl Ownership {
    /// `None` if the expression says nothing of threads.
    pub(in crate::inspect) fn of(expression: &Expression, options: &Options) -> Option<Result<Self>> {
        if let (Some(extents), Some(layout)) = (&options.tile, expression.value.as_layout()) {
            return Some(of_thread_values(&layout, extents));
        }
        if let Some(linear) = expression.value.as_linear() {
            return of_registers(&linear);
        }
        Some(match (expression.name(), expression.words().as_deref()) {
            ("atom", Some(&[name, part @ ("A" | "B" | "C")])) => of_mma_atom(name, part),
            ("atom", Some(&[name, part @ ("SRC" | "DST" | "REF")])) => {
                of_copy_atom(name, part, expression.element_bits(options))
            }
            (
                name @ ("layout_tv" | "layoutS_TV" | "layoutD_TV" | "layoutA_TV" | "layoutB_TV"
                | "layoutC_TV"),
                _,
            ) => {
                let side = match name {
                    "layoutA_TV" => Side::A,
                    "layoutB_TV" => Side::B,
                    "layoutC_TV" => Side::C,
                    _ => Side::Source,
                };
                expression.operands().and_then(|tiled| {
                    let layout =
                        expression.value.as_layout().ok_or_else(|| expression.expected(SHARED_OUT))?;
                    of_thread_values(&layout, &of_side(extents_of(&apply("tile_shape", &tiled)?), side))
                })
            }
            (name @ ("tidfrg_S" | "tidfrg_D"), _) => expression
                .operands()
                .and_then(|operands| of_partition(&name.replace("tidfrg", "partition"), operands)),
            (name, _)
                if name.starts_with("partition_") && !name.contains("shape") || name == "local_partition" =>
            {
                expression.operands().and_then(|operands| of_partition(name, operands))
            }
            _ => match expression.tree()? {
                tiled @ Tree::Record(Kind::CopyPlan, _) => {
                    of_tiled(tiled, options.side.unwrap_or(Side::Source))
                }
                tiled @ Tree::Record(Kind::MmaPlan, _) => of_tiled(tiled, options.side.unwrap_or(Side::C)),
                _ => return None,
            },
        })
    }
}

fn of_thread_values(layout: &DynLayout, extents: &[i64]) -> Result<Ownership> {
    let (cover, rank) = (Cover::of_indices(extents, 0, layout)?, layout.rank());
    let values = match rank {
        0 | 1 => return Err(refusal("ownership", Why::NotThreadsAndValues, [rank as i64, 0], layout)),
        2 => layout.try_get(1)?,
        _ => layout.try_take(1, rank)?,
    };
    let threads = layout.size() / values.size();
    Ok(Ownership { cover, threads, ids: None, values, memory: None, thread: None, instruction: None })
}

fn of_mma_atom(name: &str, part: &str) -> Result<Ownership> {
    let side = match part {
        "A" => Side::A,
        "B" => Side::B,
        _ => Side::C,
    };
    let extents = of_side(extents_of(&eval(&format!("atom({name}, SHAPE)"))?), side);
    let ownership = of_thread_values(&format!("atom({name}, {part})").parse()?, &extents)?;
    let ids = format!("atom({name}, THR)").parse::<DynLayout>()?.try_offsets()?.collect();
    Ok(Ownership { ids: with_gaps(ids), ..ownership })
}

/// The atom numbers its bits along rows of 16 bytes.
fn of_copy_atom(name: &str, part: &str, bits: u32) -> Result<Ownership> {
    // `upcast` would round a width that the atom cannot move.
    let unplaced =
        |error: crate::Error| refusal("copy_atom", error.why(), error.numbers(), format!("{name}, {bits}"));
    eval(&format!("copy_atom({name}, {bits})")).map_err(unplaced)?;
    let layout = format!("atom({name}, {part})").parse::<DynLayout>()?.try_upcast(bits)?;
    let columns = (128 / i64::from(bits)).max(1);
    let rows = layout.cosize() / columns;
    of_thread_values(&DynLayout::new((columns, rows), (rows, 1))?.try_compose(layout)?, &[rows, columns])
}

fn of_registers(linear: &DynLinear) -> Option<Result<Ownership>> {
    const HARDWARE: [&str; 4] = ["lane", "warp", "block", "register"];
    let (registers, _) = (linear.in_size("register")?, linear.in_size("lane")?);
    let order: Vec<_> = HARDWARE.into_iter().filter(|name| linear.in_size(name).is_some()).collect();
    let threads = linear.in_dims().map(|(_, size)| size).product::<i64>() / registers;
    let ordered = linear.try_transpose_ins(&order).ok()?;
    let layout =
        ordered.try_reshape_ins(&[("thread", threads), ("value", registers)]).ok()?.try_to_cute().ok()?;
    let extents: Vec<_> = linear.out_dims().map(|(_, size)| size).collect();
    Some(
        of_thread_values(&layout, &extents)
            .and_then(|ownership| Ok(Ownership { values: DynLayout::new(registers, 1)?, ..ownership })),
    )
}

fn of_side(tile: Vec<i64>, side: Side) -> Vec<i64> {
    match (side, &tile[..]) {
        (Side::A, &[m, _, k]) => [m, k].into(),
        (Side::B, &[_, n, k]) => [n, k].into(),
        (Side::C, &[m, n, _]) => [m, n].into(),
        _ => tile,
    }
}

fn of_tiled(tiled: Tree, side: Side) -> Result<Ownership> {
    let extents = of_side(extents_of(&apply("tile_shape", core::slice::from_ref(&tiled))?), side);
    let name = match side {
        Side::Source => "partition_S",
        Side::Destination => "partition_D",
        Side::A => "partition_A",
        Side::B => "partition_B",
        Side::C => "partition_C",
    };
    let tile = tree_of(DynLayout::new(extents, LayoutLeft)?)?;
    Ok(Ownership { memory: None, ..of_partition(name, [tiled, tile].into())? })
}

/// The thread, which is the third operand, may be left out.
fn of_partition(name: &str, mut operands: Vec<Tree>) -> Result<Ownership> {
    let thread = if let Some(Tree::Leaf(id)) = operands.get(2) { Some(id.value()) } else { None };
    operands.resize(operands.len().max(3), Tree::Leaf(Int::at_run_time(0)));
    let share = |operands: &[Tree]| {
        let placed = apply(name, operands)?;
        placed.as_placed().ok_or_else(|| refusal("ownership", Why::NotALayout, [0, 0], placed))
    };
    let (_, values) = share(&operands)?;
    let tile = usize::from(name != "local_partition");
    let (memory, id_bound) = (layout_of(&operands[tile])?, id_bound(&operands[1 - tile])?);
    let extents = extents_of(&memory.shape());
    operands[tile] = identity(&extents)?;
    let value_walks = walks(&share(&operands)?.1, extents.len())?;

    let (mut ids, mut starts) = (Vec::new(), Vec::new());
    for id in 0..id_bound {
        operands[2] = Tree::Leaf(Int::at_run_time(id));
        match share(&operands) {
            Ok((start, _)) => starts.push(point(&start, extents.len())),
            Err(error) if error.why() == Why::NoSuchThread => continue,
            Err(error) => return Err(error),
        }
        ids.push(id);
    }
    let irregular = || refusal("threads whose first elements form a layout", Why::Expected, [0, 0], "these");
    let all_walks = [fit(&starts).ok_or_else(irregular)?, value_walks].concat();
    let threads = ids.len() as i64;
    threads.checked_mul(values.size()).ok_or_else(|| refusal("ownership", Why::Overflow, [0, 0], &memory))?;
    Ok(Ownership {
        cover: Cover::of_walks(&extents, starts.first().ok_or_else(irregular)?, &all_walks)?,
        threads,
        ids: with_gaps(ids),
        instruction: instruction_of(&operands[0], &values),
        values,
        memory: Some(memory),
        thread,
    })
}

/// `values` is a thread's share under `tiled`, which may be a tiled copy.
fn instruction_of(tiled: &Tree, values: &DynLayout) -> Option<Instruction> {
    let Tree::Record(Kind::CopyPlan, fields) = tiled else { return None };
    let first_mode = values.shape().as_tuple()?.into_iter().next()?;
    Some(Instruction {
        values: *extents_of(&first_mode).first()?,
        is_exact: !matches!(fields.items().next()?, Tree::Leaf(_)),
    })
}

/// One more than the highest id of a tiled copy, a tiled MMA or a layout of threads.
fn id_bound(threads: &Tree) -> Result<i64> {
    let second = |fields: &Tree| layout_of(fields.items().nth(1).unwrap_or(&Tree::Wild));
    let bound = match threads {
        Tree::Record(Kind::CopyPlan, fields) => second(fields)?.try_get(0)?.size(),
        Tree::Record(_, fields) => second(fields)?.try_offset_range()?.end,
        _ => layout_of(threads)?.try_offset_range()?.end,
    };
    if bound > MOST_THREADS {
        return Err(refusal("at most 2048 threads", Why::Expected, [0, 0], bound));
    }
    Ok(bound)
}

fn with_gaps(ids: Vec<i64>) -> Option<Vec<i64>> {
    (0..).zip(&ids).any(|(rank, &id)| rank != id).then_some(ids)
}
