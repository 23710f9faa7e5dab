//! Chooses the picture for an expression.

use super::{Fill, Picture, banks, boxes, hardware, offsets, threads, tiles};
use crate::inspect::expression::{Expression, abridged};
use crate::inspect::ownership::SHARED_OUT;
use crate::inspect::{Options, Ownership, Result, View};
use core::fmt::Display;

/// Draws an expression.
///
/// | the expression | the picture, unless [`Options::view`] says otherwise |
/// |---|---|
/// | whatever [`ownership`](crate::inspect::ownership) takes | [`View::Threads`] |
/// | a divide, or `local_tile` | [`View::Tiles`] |
/// | a swizzled layout, or a linear layout from `offset` | [`View::Banks`] |
/// | a tensor map | [`View::Boxes`] |
/// | any other layout | [`View::Offsets`] |
///
/// Mode 0 runs down the rows, and the other modes together run along the columns. One mode alone is
/// a row. Only the cells within the [crop](Options::crop) are computed, so size costs nothing.
///
/// ```
/// use layout_dsl::inspect::{Options, View, show};
///
/// let picture = show("zipped_divide((4,8):(8,1), (2,4))", &Options::new())?;
/// assert_eq!(picture.view, View::Tiles);
/// let cell = &picture.cells[3][1];
/// assert_eq!((&*cell.text, &*cell.detail), ("25", "#1"));
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If the expression is refused or has no picture of the kind asked for, or the
/// [start](Options::start) is outside it.
pub fn show(expression: impl Display, options: &Options) -> Result<Picture> {
    let expression = Expression::read(expression)?;
    let offsets = || offsets::draw(&expression, options);
    let threads =
        || Some(Ownership::of(&expression, options)?.and_then(|owned| threads::draw(&owned, options)));
    let picture = match options.view {
        Some(View::Offsets) => offsets(),
        Some(View::Tiles) => tiles::draw(&expression, options),
        Some(View::Threads) => threads().unwrap_or_else(|| Err(expression.expected(SHARED_OUT))),
        Some(View::Banks) => banks::draw(&expression, options),
        Some(View::Hardware) => hardware::draw(&expression, options),
        Some(View::Boxes) => boxes::draw(&expression, options),
        None if expression.value.as_tensor_map().is_some() => boxes::draw(&expression, options),
        None => match threads() {
            // Such as an empty partition, which still has its offsets.
            Some(Err(_)) if expression.value.as_placed().is_some() && options.start == [0; 2] => offsets(),
            Some(picture) => picture,
            None if tiles::suits(&expression) => {
                let tiles = tiles::draw(&expression, options).ok();
                let is_in_sight =
                    |tiles: &Picture| tiles.cells.iter().flatten().any(|cell| cell.fill != Fill::Blank);
                tiles.filter(is_in_sight).map_or_else(offsets, Ok)
            }
            None if banks::suits(&expression) => banks::draw(&expression, options),
            None => offsets(),
        },
    };
    Ok(Picture { title: abridged(&expression.text, 240), ..picture? })
}
