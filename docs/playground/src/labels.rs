//! The text in a picture's cells, as a few blocks with a tab stop at each cell. A browser takes several
//! times as long over an SVG element for each.

use layout_dsl::inspect::{Cell, Fill, Picture};
use serde_json::{Value, json};

/// A block for each size and colour that occurs. The page makes a space half a character wide, to centre with.
pub fn blocks(picture: &Picture) -> Value {
    let block = |(is_detail, is_faint): (bool, bool)| {
        let label =
            |cell: &Cell| match (matches!(cell.fill, Fill::Blank | Fill::Padding) == is_faint, is_detail) {
                (true, true) => cell.detail.clone(),
                (true, false) => cell.text.clone(),
                (false, _) => String::new(),
            };
        let longest =
            picture.cells.iter().flatten().map(|cell| label(cell).len()).max().filter(|&most| most > 0)?;
        let row = |cells: &Vec<Cell>| {
            cells.iter().map(|cell| format!("{:>longest$}", label(cell))).collect::<Vec<_>>()
        };
        let text = picture.cells.iter().map(|cells| row(cells).join("\t")).collect::<Vec<_>>().join("\n");
        Some(json!({ "text": text, "longest": longest, "isDetail": is_detail, "isFaint": is_faint }))
    };
    [(false, false), (false, true), (true, false), (true, true)].into_iter().filter_map(block).collect()
}
