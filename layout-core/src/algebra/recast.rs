//! The same memory in wider or narrower elements.

use super::*;

fn factor_of(factor: &Tree) -> Result<Int> {
    static_integer(factor)?;
    positive(factor)
}

pub fn widened(body: &Tree, factor: Int) -> Result<Tree> {
    match *body {
        Mode(n, d) => widened_leaf(n, d, factor),
        _ => {
            let items = each_widened(&modes(body), factor)?;
            Ok(Node(items))
        }
    }
}

fn each_widened(items: &Trees, factor: Int) -> Result<Link<Trees>> {
    match *items {
        Cons(ref item, ref rest) => {
            let others = each_widened(rest, factor)?;
            let part = widened(item, factor)?;
            Ok(Cons(part, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

fn widened_leaf(n: Int, d: Int, factor: Int) -> Result<Tree> {
    let step = abs(d);
    if d.is(0) {
        Ok(Mode(n, d))
    } else if known(d) {
        let aligned = either(divides(factor, step), divides(step, factor));
        require(aligned, Why::SplitsWideElement, d, factor)?;
        Ok(Mode(div_up(n, div_up(factor, step)), with_sign(div_up(step, factor), d)))
    } else {
        require(either(divides(factor, step), le(n, 1)), Why::RunTimeStrideSplits, d, factor)?;
        Ok(Mode(n, with_sign(step / factor, d)))
    }
}

/// How far into one wide element the last coordinates of all leaves reach together.
fn spill(leaves: &Flat, factor: Int) -> Int {
    match *leaves {
        More(n, d, ref rest) => {
            let is_small = known(d) && abs(d).below(factor);
            (if is_small { last_of(n) * abs(d) % factor } else { ZERO }) + spill(rest, factor)
        }
        End => ZERO,
    }
}

pub fn upcast(layout: &Tree, factor: &Tree) -> Result<Tree> {
    let body = integer_body(layout)?;
    let n = factor_of(factor)?;
    let wide = widened(&body, n)?;
    let reach = spill(&flat(&body), n);
    require(within(reach, n), Why::SpillsWideElement, reach, n)?;
    match wrap_of(layout) {
        Under(ref swizzle, offset) => {
            let narrower = widened_swizzle(swizzle, n)?;
            require(divides(n, offset), Why::NotAMultiple, offset, n)?;
            Ok(under_swizzle(&narrower, offset / n, wide))
        }
        _ => Ok(bare(wide)),
    }
}

/// Whether a leaf has the static stride 1; `moving` passes over extents of 1.
fn has_unit_stride(leaves: &Flat, moving: bool) -> bool {
    match *leaves {
        More(n, d, ref rest) => has_unit_stride(rest, moving) || (d.is(1) && !(moving && n.is(1))),
        End => false,
    }
}

/// For a layout that has no stride of 1: says so if it has one of -1.
fn check_forward(body: &Tree) -> Result<()> {
    require(truth(!has_unit_stride(&flat(&scaled(body, ZERO - 1)), true)), Why::BackwardUnitStride, 0, 0)
}

/// Stretches the first leaf of stride 1, if `stretch`, and scales all other strides.
fn narrowed(body: &Tree, factor: Int, stretch: bool, moving: bool) -> Tree {
    match *body {
        Mode(n, d) => {
            if stretch && has_unit_stride(&flat(body), moving) {
                Mode(n * factor, d)
            } else {
                Mode(n, factor * d)
            }
        }
        _ => Node(each_narrowed(&modes(body), factor, stretch, moving)),
    }
}

fn each_narrowed(items: &Trees, factor: Int, stretch: bool, moving: bool) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => {
            let later = stretch && !has_unit_stride(&flat(item), moving);
            Cons(narrowed(item, factor, stretch, moving), each_narrowed(rest, factor, later, moving)).into()
        }
        Nil => Nil.into(),
    }
}

pub fn downcast(layout: &Tree, factor: &Tree) -> Result<Tree> {
    let body = integer_body(layout)?;
    let n = factor_of(factor)?;
    (if n.is(1) || has_unit_stride(&flat(&body), false) {
        Ok(())
    } else {
        check_forward(&body)?;
        require(ZERO, Why::NoUnitStride, 0, 0)
    })?;
    let narrow = narrowed(&body, n, true, has_unit_stride(&flat(&body), true));
    match wrap_of(layout) {
        Under(ref swizzle, offset) => {
            let wider = narrowed_swizzle(swizzle, n)?;
            rebuilt(&under_swizzle(&wider, offset * n, body), narrow)
        }
        _ => built(narrow),
    }
}

pub fn recast_layout(layout: &Tree, from_bits: &Tree, to_bits: &Tree) -> Result<Tree> {
    integer_body(layout)?;
    let from = factor_of(from_bits)?;
    let to = factor_of(to_bits)?;
    let unit = common_divisor(from, to);
    if unit.is(from) {
        if unit.is(to) { Ok(layout.clone()) } else { upcast(layout, &Leaf(to / from)) }
    } else {
        // Rounding up to their common multiple would add whole elements.
        let wide = (if unit.is(to) { Ok(layout.clone()) } else { upcast_exact(layout, &Leaf(to / unit)) })?;
        downcast(&wide, &Leaf(from / unit))
    }
}

/// `upcast` for a tensor: each wide element must be made of whole elements of the layout.
pub fn upcast_exact(layout: &Tree, factor: &Tree) -> Result<Tree> {
    let wide = upcast(layout, factor)?;
    let body = body_of(layout)?;
    let wide_body = body_of(&wide)?;
    let n = number(factor);
    let run = volume(&inverse_of(&body));
    (if run.is(1) && !n.is(1) { check_forward(&body) } else { Ok(()) })?;
    require(divides(n, run), Why::NotAMultiple, run, n)?;
    let count = volume(&without_broadcasts(&body));
    require(eq(volume(&without_broadcasts(&wide_body)) * n, count), Why::NotAMultiple, count, n)?;
    let unit = match wrap_of(layout) {
        Under(ref swizzle, _) => swizzle_unit(swizzle),
        _ => n,
    };
    require(le(n, unit), Why::SwizzleSplitsElement, unit, n)?;
    Ok(wide)
}
