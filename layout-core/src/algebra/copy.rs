//! Tiled copies: which thread moves which elements, and in which instruction.

use super::*;

const SOURCE: Int = int(0);
const DESTINATION: Int = int(1);
const REFERENCE: Int = int(2);

/// An atom for elements of `bits`.
pub fn copy_atom(atom: &Tree, bits: &Tree) -> Result<Tree> {
    let parts = fields_of(atom, COPY_ATOM)?;
    let sized = Node(joined(&first_modes(&modes(&parts), int(3)), Cons(bits.clone(), Nil.into()).into()));
    match *atom {
        Record(kind, _) => {
            let result = Record(kind, sized.into());
            check_copy_atom(&result)?;
            Ok(result)
        }
        _ => Ok(Wild),
    }
}

/// The body of a field that is known to be a layout.
pub fn unwrapped(layout: &Tree) -> Tree {
    match *layout {
        Whole(ref body, _) => (**body).clone(),
        _ => layout.clone(),
    }
}

/// An integer stands for the atom in which one thread moves that many values.
fn check_copy_atom(atom: &Tree) -> Result<()> {
    match *atom {
        Leaf(_) => {
            static_integer(atom)?;
            positive(atom)?;
            Ok(())
        }
        _ => {
            let parts = fields_of(atom, COPY_ATOM)?;
            let bits = nth(&modes(&parts), int(3));
            check_operands(
                &first_modes(&modes(&parts), int(3)),
                volume(&mode_0(&unwrapped(&mode_2(&parts)))),
            )?;
            upcast_exact(&mode_0(&parts), &bits)?;
            upcast_exact(&mode_1(&parts), &bits)?;
            upcast_exact(&mode_2(&parts), &bits)?;
            Ok(())
        }
    }
}

/// Then `copy_atom` has made it, and checked it.
fn has_element_bits(atom: &Tree) -> bool {
    kind_of(atom).is(COPY_ATOM) && ONE.below(number(&nth(&modes(&fields(atom)), int(3))))
}

/// One layout of a checked atom, in elements.
fn atom_layout(atom: &Tree, side: Int) -> Result<Tree> {
    match *atom {
        Leaf(values) => Ok(column_major(&pair(Leaf(ONE), Leaf(values)))),
        _ => {
            let parts = modes(&fields(atom));
            widened(&unwrapped(&nth(&parts, side)), number(&nth(&parts, int(3))))
        }
    }
}

/// `thread_values` maps (thread, value) to a 1-D index into `tile`.
pub fn copy_plan(atom: &Tree, thread_values: Tree, tile: Tree) -> Result<Tree> {
    (if has_element_bits(atom) { Ok(()) } else { check_copy_atom(atom) })?;
    let reference = atom_layout(atom, REFERENCE)?;
    let threads = volume(&mode_0(&thread_values));
    let values = volume(&mode_1(&thread_values));
    let atom_threads = volume(&mode_0(&reference));
    let atom_values = volume(&mode_1(&reference));
    require(divides(atom_threads, threads), Why::AtomThreads, threads, atom_threads)?;
    require(divides(atom_values, values), Why::AtomValues, values, atom_values)?;
    check_shared_values(&mode_0(&reference), &mode_0(&thread_values))?;
    // A plan carries both sides, so that the macro works them out and rustc need not.
    let source = side_layout(atom, &reference, &thread_values, SOURCE)?;
    let destination = side_layout(atom, &reference, &thread_values, DESTINATION)?;
    let sides = Cons(pair(bare(source), bare(destination)), Nil.into());
    let printed = modes(&triple(atom.clone(), bare(thread_values), tile));
    Ok(Record(CopyPlan, Node(joined(&printed, sides.into())).into()))
}

/// Copies of tensor memory would otherwise move only their first thread's values.
fn check_shared_values(of_atom: &Tree, threads: &Tree) -> Result<()> {
    if ONE.below(volume(of_atom)) && cosize_of(&flat(of_atom)).is(ONE) {
        let together = compose(threads, &column_major(&Leaf(volume(of_atom))))?;
        require(eq(cosize_of(&flat(&together)), 1), Why::ValuesNotShared, volume(of_atom), 0)
    } else {
        Ok(())
    }
}

pub fn check_numbering(body: &Tree) -> Result<()> {
    let numbered = volume(&inverse_of(body));
    require(truth(is_static(body)), Why::NotFixed, 0, 0)?;
    require(eq(numbered, volume(body)), Why::ThreadsNotCompact, numbered, volume(body))
}

/// (thread, value) to an index into the tile, and the tile.
fn raked_thread_values(threads: &Tree, values: &Tree) -> Result<Tree> {
    let thread_body = layout_or_shape(threads)?;
    let value_body = layout_or_shape(values)?;
    check_numbering(&thread_body)?;
    check_numbering(&value_body)?;
    let owners = interleaved_product(&thread_body, &value_body, true)?;
    let counts = pair(Leaf(volume(&thread_body)), Leaf(volume(&value_body)));
    let thread_values = compose(&inverse_of(&owners), &column_major(&counts))?;
    Ok(pair(thread_values, Node(volume_of_each(&modes(&owners)))))
}

pub fn make_layout_tv(threads: &Tree, values: &Tree) -> Result<Tree> {
    let parts = raked_thread_values(threads, values)?;
    Ok(bare(mode_0(&parts)))
}

pub fn make_tiled_copy(atom: &Tree, threads: &Tree, values: &Tree) -> Result<Tree> {
    let parts = raked_thread_values(threads, values)?;
    copy_plan(atom, mode_0(&parts), mode_1(&parts))
}

pub fn thread_value_body(layout: &Tree) -> Result<Tree> {
    let body = plain_body(layout)?;
    require(eq(rank_of(&body), 2), Why::RankMismatch, rank_of(&body), 2)?;
    require(le(1, volume(&body)), Why::EmptyTile, 0, 0)?;
    require(truth(is_static(&body)), Why::NotFixed, 0, 0)?;
    Ok(body)
}

/// Only a flat tiler gives a ragged tensor's elements and its coordinates the same top-level modes.
fn check_copy_tilers(tilers: &Trees) -> Result<()> {
    match *tilers {
        Cons(ref tiler, ref rest) => {
            require(truth(is_whole(tiler) || is_integer(tiler)), Why::CopyTiler, 0, 0)?;
            let tile = layout_or_shape(tiler)?;
            require(le(1, volume(&tile)), Why::EmptyTile, 0, 0)?;
            require(truth(is_static(&tile)), Why::NotFixed, 0, 0)?;
            check_copy_tilers(rest)
        }
        Nil => Ok(()),
    }
}

pub fn make_tiled_copy_impl(atom: &Tree, thread_values: &Tree, tiler: &Tree) -> Result<Tree> {
    let body = thread_value_body(thread_values)?;
    require(truth(is_node(tiler)), Why::CopyTiler, 0, 0)?;
    check_copy_tilers(&modes(tiler))?;
    compose_inside(&Mode(volume(&Node(tiler_sizes(&modes(tiler)))), ONE), &body)?;
    copy_plan(atom, body, tiler.clone())
}

/// The values that one thread reads in one instruction.
pub fn source_values(atom: &Tree) -> Result<Int> {
    check_copy_atom(atom)?;
    let source = atom_layout(atom, SOURCE)?;
    Ok(volume(&mode_1(&source)))
}

/// (thread, (value in an instruction, instruction)) to an index into the tile, on one side.
fn side_layout(atom: &Tree, reference: &Tree, thread_values: &Tree, side: Int) -> Result<Tree> {
    let own = atom_layout(atom, side)?;
    let to_reference = compose(&inverse_of(reference), &own)?;
    let per_atom = Node(volume_of_each(&modes(reference)));
    let by_atom = zipped_by(Dividing(true), thread_values, &per_atom)?;
    let seen = by_thread_and_value(&by_atom, &to_reference)?;
    let regrouped = Node(zipped(&modes(&mode_0(&seen)), &modes(&mode_1(&seen))));
    by_mode(Coalescing, &regrouped, &pair(Wild, pair(Wild, Wild)))
}

fn side_of(plan: &Tree, side: Int) -> Tree {
    unwrapped(&nth(&modes(&nth(&modes(plan), int(3))), side))
}

fn copy_share(copy: &Tree, layout: &Tree, thread: &Tree, side: Int, exact: bool) -> Result<Tree> {
    let plan = fields_of(copy, COPY_PLAN)?;
    let body = body_of(layout)?;
    let id = integer(thread)?;
    let thread_values = side_of(&plan, side);
    require(within(id, volume(&mode_0(&thread_values))), Why::NoSuchThread, id, 0)?;
    let tiles = zipped_by(Dividing(exact), &body, &mode_2(&plan))?;
    let divided = by_thread_and_value(&tiles, &thread_values)?;
    share(layout, &divided, &pair(pair(Leaf(id), Wild), wildcards(&mode_1(&divided))), exact)
}

pub fn partition_s(copy: &Tree, layout: &Tree, thread: &Tree) -> Result<Tree> {
    let part = copy_share(copy, &unplaced(layout), thread, SOURCE, false)?;
    placed_in(layout, part)
}

pub fn partition_d(copy: &Tree, layout: &Tree, thread: &Tree) -> Result<Tree> {
    let part = copy_share(copy, &unplaced(layout), thread, DESTINATION, false)?;
    placed_in(layout, part)
}

pub fn partition_s_exact(layout: &Tree, copy: &Tree, thread: &Tree) -> Result<Tree> {
    copy_share(copy, layout, thread, SOURCE, true)
}

pub fn partition_d_exact(layout: &Tree, copy: &Tree, thread: &Tree) -> Result<Tree> {
    copy_share(copy, layout, thread, DESTINATION, true)
}

/// The shares of all threads: (thread, (value in an instruction, instruction), repeats).
fn copy_shares(copy: &Tree, layout: &Tree, side: Int) -> Result<Tree> {
    let plan = fields_of(copy, COPY_PLAN)?;
    let body = body_of(layout)?;
    let thread_values = side_of(&plan, side);
    let tiles = zipped_by(Dividing(false), &body, &mode_2(&plan))?;
    let divided = by_thread_and_value(&tiles, &thread_values)?;
    rebuilt(layout, triple(mode_0(&mode_0(&divided)), mode_1(&mode_0(&divided)), mode_1(&divided)))
}

pub fn tidfrg_s(copy: &Tree, layout: &Tree) -> Result<Tree> {
    copy_shares(copy, layout, SOURCE)
}

pub fn tidfrg_d(copy: &Tree, layout: &Tree) -> Result<Tree> {
    copy_shares(copy, layout, DESTINATION)
}

/// (thread, value) to a 1-D index into the tile.
pub fn layout_tv(copy: &Tree) -> Result<Tree> {
    let plan = fields_of(copy, COPY_PLAN)?;
    Ok(mode_1(&plan))
}

pub fn layout_s_tv(copy: &Tree) -> Result<Tree> {
    let plan = fields_of(copy, COPY_PLAN)?;
    Ok(bare(side_of(&plan, SOURCE)))
}

pub fn layout_d_tv(copy: &Tree) -> Result<Tree> {
    let plan = fields_of(copy, COPY_PLAN)?;
    Ok(bare(side_of(&plan, DESTINATION)))
}

/// The extents that all threads of a tiled copy or MMA cover together.
pub fn tile_shape(tiled: &Tree) -> Result<Tree> {
    if kind_of(tiled).is(MMA_PLAN) {
        Ok(mma_tile(&fields(tiled)))
    } else {
        let plan = fields_of(tiled, COPY_PLAN)?;
        Ok(Node(tiler_sizes(&modes(&mode_2(&plan)))))
    }
}

/// Regroups a thread's values, `(V, rest…)`, into this copy's instructions.
pub fn retile(layout: &Tree, copy: &Tree) -> Result<Tree> {
    let plan = fields_of(copy, COPY_PLAN)?;
    let body = body_of(layout)?;
    let reference = atom_layout(&mode_0(&plan), REFERENCE)?;
    let thread_values = unwrapped(&mode_1(&plan));
    let group = volume(&mode_0(&body));
    let tile = tile_shape(copy)?;
    let owners = compose_inside(&inverse_of(&thread_values), &column_major(&tile))?;
    // Which of a thread's groups of V values lies at each place in the tile.
    let groups = widened(&owners, volume(&mode_0(&thread_values)) * group)?;
    let in_group = column_major(&Leaf(group));
    let starts = repeats(&in_group, &inverse_of(&groups))?;
    let per_instruction = Leaf(volume(&mode_1(&reference)));
    let order = zipped_by(Dividing(true), &pair(in_group, starts), &per_instruction)?;
    let per_tile = Node(Cons(Leaf(group), volume_of_each(&modes(&groups))).into());
    let tiles = zipped_by(Dividing(true), &body, &per_tile)?;
    let values = compose_inside(&mode_0(&tiles), &order)?;
    viewed(layout, Node(Cons(values, tail(&modes(&mode_1(&tiles)))).into()))
}
