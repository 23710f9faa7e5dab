//! A picture as SVG.

use super::{Cell, Fill, Picture};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};

/// All are light, so that dark text reads on them in either theme.
const GROUPS: [&str; 8] =
    ["#b3d4fb", "#fcd9a5", "#b5e8b0", "#f9bfd3", "#d5c2f7", "#f4f0a0", "#a8e9e6", "#f8b9a2"];
const SHADES: [&str; 8] =
    ["#fefce0", "#f3f8c0", "#dcf1b8", "#bfe7bd", "#a3ddc8", "#8ed1d9", "#88bfe6", "#91adeb"];

/// The picture brings its own background, since a page's theme may not be the browser's.
const STYLE: &str = "svg{--paper:#fff;--ink:#1f2328;--faint:#646c76;--line:#8c959f}\
    @media(prefers-color-scheme:dark){svg{--paper:#1b1f24;--ink:#e6edf3;--faint:#9da7b3;--line:#59626d}}\
    .paper{fill:var(--paper)}.ink{fill:var(--ink)}.faint{fill:var(--faint)}.line{stroke:var(--line)}";

/// The room for one character of 12-pixel monospace, in tenths of a pixel.
const CHARACTER: usize = 73;
const LINE: usize = 16;
const EDGE: usize = 10;
/// Text wraps at the table's width, or at this many characters if that is more.
const SHORTEST_LINE: usize = 64;

fn pixels(characters: usize) -> usize {
    (characters * CHARACTER).div_ceil(10)
}

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars() {
        match character {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            // XML cannot hold these at all.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => out.push(' '),
            _ => out.push(character),
        }
    }
    out
}

/// Breaks after a space, or failing that after a comma.
fn wrapped(mut text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    while let Some((limit, _)) = text.char_indices().nth(width) {
        let cut = text[..limit].rfind(' ').or_else(|| text[..limit].rfind(',')).map_or(limit, |at| at + 1);
        lines.push(text[..cut].trim_end());
        text = &text[cut..];
    }
    lines.push(text);
    lines
}

/// Where the table lies, in pixels.
struct Table {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Table {
    fn corner(&self, row: usize, column: usize) -> (usize, usize) {
        (self.left + column * self.width, self.top + row * self.height)
    }

    fn outline(&self, row: usize, column: usize, inset: usize) -> String {
        let ((x, y), width) = (self.corner(row, column), self.width - 2 * inset);
        format!("M{} {}h{width}v{}h-{width}z", x + inset, y + inset, self.height - 2 * inset)
    }
}

impl Picture {
    /// A whole SVG document, which follows the viewer's light or dark theme.
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        // Writing to a string never fails.
        let _ = self.write_svg(&mut svg);
        svg
    }

    /// Only the table and its numbers, for a page that has the other text and the style. Also gives the corner of
    /// the first cell, and a cell's width and height.
    #[doc(hidden)]
    pub fn bare_svg(&self) -> (String, [usize; 4]) {
        let table = self.table(LINE + 2);
        let (right, bottom) = table.corner(self.rows.len(), self.columns.len());
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}">"#,
            right + EDGE,
            bottom + EDGE
        );
        let _ = self.write_shapes(&mut svg, &table).and_then(|()| self.write_labels(&mut svg, &table, false));
        (svg + "</svg>", [table.left, table.top, table.width, table.height])
    }

    fn table(&self, top: usize) -> Table {
        let labels = self.each_cell().map(|(.., cell)| cell.text.len().max(cell.detail.len()));
        let longest =
            labels.chain(self.columns.iter().map(|number| number.to_string().len())).fold(2, usize::max);
        let height = if self.each_cell().any(|(.., cell)| !cell.detail.is_empty()) { 32 } else { 22 };
        Table { left: EDGE + pixels(self.margin()) + 6, top, width: pixels(longest) + 10, height }
    }

    fn each_cell(&self) -> impl Iterator<Item = (usize, usize, &Cell)> {
        let rows = self.cells.iter().enumerate();
        rows.flat_map(|(row, cells)| cells.iter().enumerate().map(move |(column, cell)| (row, column, cell)))
    }

    fn write_svg(&self, out: &mut String) -> fmt::Result {
        let mut table = self.table(0);
        let (right, _) = table.corner(0, self.columns.len());

        let (line, captions) = (((right - EDGE) * 10 / CHARACTER).max(SHORTEST_LINE), self.captions());
        let title = wrapped(&self.title, line);
        let captions: Vec<_> = captions.iter().flat_map(|caption| wrapped(caption, line)).collect();
        table.top = EDGE + (title.len() + 1) * LINE + 6;
        let (_, bottom) = table.corner(self.rows.len(), 0);
        let text_ends = title.iter().chain(&captions).map(|line| EDGE + pixels(line.chars().count()));
        let width = text_ends.fold(right, usize::max) + EDGE;
        let height = bottom + captions.len() * LINE + EDGE + 4;

        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace" font-size="12">"#
        )?;
        writeln!(out, "<title>{}</title>\n<style>{STYLE}</style>", escaped(&self.title))?;
        writeln!(out, r##"<rect class="paper" fill="#fff" width="{width}" height="{height}" rx="6"/>"##)?;
        for (index, line) in title.iter().enumerate() {
            let y = EDGE + 11 + index * LINE;
            writeln!(
                out,
                r#"<text class="ink" font-weight="bold" x="{EDGE}" y="{y}">{}</text>"#,
                escaped(line)
            )?;
        }
        self.write_shapes(out, &table)?;
        self.write_labels(out, &table, true)?;
        for (index, line) in (1..).zip(&captions) {
            let y = bottom + 2 + index * LINE;
            writeln!(out, r#"<text class="faint" x="{EDGE}" y="{y}">{}</text>"#, escaped(line))?;
        }
        writeln!(out, "</svg>")
    }

    fn write_shapes(&self, out: &mut String, table: &Table) -> fmt::Result {
        let (mut fills, mut marks) = (BTreeMap::<_, String>::new(), String::new());
        for (row, column, cell) in self.each_cell() {
            let paint = match cell.fill {
                Fill::Blank => "none",
                Fill::Padding => "url(#padding)",
                Fill::Group(index) => GROUPS[usize::from(index % 8)],
                Fill::Shade(index) => SHADES[usize::from(index % 8)],
            };
            *fills.entry(paint).or_default() += &table.outline(row, column, 0);
            if cell.is_marked {
                marks += &table.outline(row, column, 1);
            }
        }
        if fills.contains_key("url(#padding)") {
            writeln!(
                out,
                r##"<pattern id="padding" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path class="line" stroke="#8c959f" opacity=".5" d="M3 0v6"/></pattern>"##
            )?;
        }
        for (paint, path) in fills {
            writeln!(
                out,
                r##"<path class="line" stroke="#8c959f" stroke-width=".6" fill="{paint}" d="{path}"/>"##
            )?;
        }
        let ((right, bottom), mut rules) = (table.corner(self.rows.len(), self.columns.len()), String::new());
        for row in (0..self.rows.len()).filter(|&row| self.has_rule(0, row)) {
            write!(rules, "M{} {}H{right}", table.left, table.corner(row, 0).1)?;
        }
        for column in (0..self.columns.len()).filter(|&column| self.has_rule(1, column)) {
            write!(rules, "M{} {}V{bottom}", table.corner(0, column).0, table.top)?;
        }
        for path in [rules, marks].iter().filter(|path| !path.is_empty()) {
            writeln!(out, r##"<path stroke="#1f2328" stroke-width="2" fill="none" d="{path}"/>"##)?;
        }
        Ok(())
    }

    fn write_labels(&self, out: &mut String, table: &Table, in_cells: bool) -> fmt::Result {
        // By whether they lie on the paper, and whether they are details.
        let mut groups = [[String::new(), String::new()], [String::new(), String::new()]];
        let mut put = |on_paper: bool, is_detail: bool, (x, y): (usize, usize), text: &str| match text {
            "" => Ok(()),
            _ => write!(
                groups[usize::from(on_paper)][usize::from(is_detail)],
                r#"<text x="{x}" y="{y}">{}</text>"#,
                escaped(text)
            ),
        };
        for (column, number) in self.columns.iter().enumerate() {
            put(
                true,
                true,
                (table.corner(0, column).0 + table.width / 2, table.top - 5),
                &number.to_string(),
            )?;
        }
        for (row, number) in self.rows.iter().enumerate() {
            let place = ((EDGE + table.left) / 2 - 2, table.corner(row, 0).1 + table.height / 2 + 4);
            put(true, true, place, &number.to_string())?;
        }
        for (row, column, cell) in self.each_cell().filter(|_| in_cells) {
            let ((x, y), on_paper) =
                (table.corner(row, column), matches!(cell.fill, Fill::Blank | Fill::Padding));
            let baseline = if cell.detail.is_empty() { table.height / 2 + 4 } else { 14 };
            put(on_paper, false, (x + table.width / 2, y + baseline), &cell.text)?;
            put(on_paper, true, (x + table.width / 2, y + 26), &cell.detail)?;
        }
        for (paint, sizes) in [r##"fill="#1f2328""##, r#"class="faint""#].into_iter().zip(groups) {
            for (size, texts) in [12, 10].into_iter().zip(sizes).filter(|(_, texts)| !texts.is_empty()) {
                writeln!(out, r#"<g {paint} font-size="{size}" text-anchor="middle">{texts}</g>"#)?;
            }
        }
        Ok(())
    }
}
