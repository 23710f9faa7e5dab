//! Trees in the notation.

use super::{Int, axis, has_axis, within_axis};
use crate::algebra::{Kind, Tree, Wrap, bare, half_of};
use core::fmt::{Display, Formatter, Result, Write};

/// `{}` prints as CuTe does, and `{:#}` prints input notation.
pub struct Printed<'a>(pub &'a Tree);

/// The operands of a call in input notation, without the optional ones that are left out.
pub struct PrintedOperands<'a>(pub &'a [&'a Tree]);

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Cute,
    Input,
    Bare,
}

impl Display for Printed<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut text = alloc::string::String::new();
        tree(self.0, if f.alternate() { Style::Input } else { Style::Cute }, &mut text)?;
        f.pad(&text)
    }
}

impl Display for PrintedOperands<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut given = self.0;
        while let [before @ .., last] = given
            && !before.is_empty()
            && (**last == Tree::Wild || last.items().next().is_none())
        {
            given = before;
        }
        list(["", ", ", ""], given.iter().copied(), Style::Input, f)
    }
}

fn integer(n: Int, style: Style, out: &mut dyn Write) -> Result {
    if has_axis(n) {
        integer(within_axis(n), style, out)?;
        return write!(out, "@{}", axis(n).value());
    }
    match (style, n.is_run_time()) {
        (Style::Cute, false) => write!(out, "_{}", n.value()),
        (Style::Input, true) => write!(out, "{{{}}}", n.value()),
        _ => write!(out, "{}", n.value()),
    }
}

fn list<'a>(
    [open, between, close]: [&str; 3],
    items: impl Iterator<Item = &'a Tree>,
    style: Style,
    out: &mut dyn Write,
) -> Result {
    out.write_str(open)?;
    for (index, item) in items.enumerate() {
        out.write_str(if index == 0 { "" } else { between })?;
        tree(item, style, out)?;
    }
    out.write_str(close)
}

fn tree(operand: &Tree, style: Style, out: &mut dyn Write) -> Result {
    match operand {
        Tree::Leaf(n) | Tree::Mode(n, _) => integer(*n, style, out),
        Tree::Wild => out.write_char('_'),
        Tree::Node(items) => {
            let is_tiler = items.iter().any(|item| matches!(item, Tree::Whole(..) | Tree::Record(..)));
            let is_projection = items.iter().any(|item| matches!(item, Tree::Record(Kind::Dropped, _)));
            let brackets = if is_tiler && !is_projection { ["<", ",", ">"] } else { ["(", ",", ")"] };
            list(brackets, items.iter(), style, out)
        }
        Tree::Whole(body, wrap) => layout(body, wrap, style, out),
        Tree::Record(kind, fields) => record(*kind, fields, style, out),
    }
}

fn layout(body: &Tree, wrap: &Wrap, style: Style, out: &mut dyn Write) -> Result {
    match wrap {
        Wrap::Bare => {}
        Wrap::Padded(origin, inner) if style == Style::Input => {
            out.write_str("with_origin(")?;
            layout(body, inner, style, out)?;
            return list([", ", "", ")"], [&**origin].into_iter(), style, out);
        }
        Wrap::Padded(_, inner) => return layout(body, inner, style, out),
        Wrap::Under(swizzle, offset) => {
            list(["", " o ", " o "], [&**swizzle, &Tree::Leaf(*offset)].into_iter(), style, out)?;
        }
        Wrap::Moved(start) if style == Style::Input => {
            let operands = [&**start, &bare(body.clone())];
            return list(["starting_at(", ", ", ")"], operands.into_iter(), style, out);
        }
        Wrap::Moved(start) => list(["", "", " + "], [&**start].into_iter(), Style::Bare, out)?,
    }
    list(["", ":", ""], [half_of(body, true), half_of(body, false)].iter(), style, out)
}

fn record(kind: Kind, fields: &Tree, style: Style, out: &mut dyn Write) -> Result {
    let items = fields.items();
    match kind {
        Kind::ElementSwizzle => list(["Sw<", ",", ">"], items, Style::Bare, out),
        Kind::ByteAddressSwizzle => list(["ByteSw<", ",", ">"], items, Style::Bare, out),
        Kind::Placement if style == Style::Input => list(["placed(", ", ", ")"], items.take(2), style, out),
        Kind::Placement => {
            list(["", "", " + "], items.clone().take(1), Style::Bare, out)?;
            list([""; 3], items.skip(1).take(1), style, out)
        }
        Kind::CopyPlan => list(["TiledCopy(", ", ", ")"], items.take(3), style, out),
        Kind::MmaPlan => list(["TiledMma(", ", ", ")"], items, style, out),
        Kind::CopyInstruction(name) => {
            write!(out, "copy_atom({}", name.text().as_str())?;
            list([", ", "", ")"], items.skip(3), style, out)
        }
        Kind::MmaInstruction(name) => out.write_str(name.text().as_str()),
        Kind::Dropped => out.write_char('X'),
        Kind::ColumnOrder => out.write_str("LayoutLeft"),
        Kind::RowOrder => out.write_str("LayoutRight"),
        Kind::Labelled(label) => out.write_str(label.word()),
    }
}
